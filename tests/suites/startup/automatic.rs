//! The cache that builds itself.

use std::io::{Read, pipe};

use nestjar_tests::*;

use crate::demo::*;
use crate::support::*;

pub fn records_builds_then_uses(sandbox: &Sandbox, app: &str) {
    let step = || launch(sandbox, &format!("-v {app} describe")).succeeds();
    let first = step().stderr_has("recording this launch");
    let second = step().stderr_has("building it in the background");
    assert_eq!(second.stdout, first.stdout);
    wait_for_builder(sandbox);
    let third = step().stderr_has("using the start-up cache");
    assert_eq!(third.stdout, first.stdout);
    assert!(was_cached(sandbox, "library.Greeter"));
}

#[test]
fn serves_a_nestjar_archive() {
    records_builds_then_uses(&packaged(&[]), "app.jar");
}

#[test]
fn serves_a_boot_archive() {
    let sandbox = Sandbox::new();
    boot_archive(&library("world")).write(sandbox.path("boot.jar"));
    records_builds_then_uses(&sandbox, "boot.jar");
}

#[test]
fn serves_a_class_path_whose_loose_classes_change() {
    let sandbox = packaged(&[]);
    sandbox.write("out/demo/App.class", CLASSES.get("demo.App"));
    let app = "--class-path out:library.jar demo.App";
    records_builds_then_uses(&sandbox, app);
    sandbox.write(
        "out/demo/App.class",
        CLASSES.patched("demo.App", "\u{1}|", "\u{1}+"),
    );
    launch(&sandbox, app)
        .args(["a", "b"])
        .succeeds()
        .prints_only("a+b\n");
}

#[test]
fn grows_when_the_recorded_launch_did_little() {
    let app = "app.jar";
    let (sandbox, (library, names)) = (packaged(&[]), large_library());
    library.write(sandbox.path("library.jar"));
    package(&sandbox, &[]);
    launch(&sandbox, app).succeeds();
    launch(&sandbox, app).succeeds();
    wait_for_builder(&sandbox);

    let load_all = || {
        let mut command = launch(&sandbox, &format!("{app} load"));
        command.args(&names).succeeds().prints_only("")
    };
    load_all();
    assert!(!was_cached(&sandbox, "library.C249"));
    let report = cache_files(&sandbox, "missed").remove(0);
    age(&report);
    launch(&sandbox, app).succeeds().prints_only(GREETING);
    assert!(was_cached(&sandbox, "library.Greeter"));

    wait_until("a new cache", || {
        report.metadata().ok().filter(|file| file.len() == 0)
    });
    load_all();
    assert!(was_cached(&sandbox, "library.C000") && was_cached(&sandbox, "library.C249"));
}

#[test]
fn on_the_jvms_loader_a_launch_writes_no_log_and_a_new_trace_grows_it() {
    let (sandbox, (library, names)) = (packaged(&[]), large_library());
    library.write(sandbox.path("library.jar"));
    let app = "--class-path plain.jar:library.jar demo.App";
    records_builds_then_uses(&sandbox, app);
    let load_all = |mut command: std::process::Command| command.arg("load").args(&names).succeeds();
    let before = files_under(sandbox.cache());
    load_all(launch(&sandbox, app));
    assert!(files_under(sandbox.cache()) == before && !was_cached(&sandbox, "library.C249"));

    load_all(launcher(&sandbox, &format!("trace -o app.trace {app}")));
    launcher(&sandbox, &format!("warm {app}")).succeeds();
    load_all(launch(&sandbox, app));
    assert!(was_cached(&sandbox, "library.C249"));
}

/// Its JVM stalls until told to go on, so nothing here depends on timing.
#[test]
fn the_builder_holds_nothing_up_and_may_be_killed() {
    let sandbox = packaged(&[]);
    wrap_java(
        &sandbox,
        r#"*-Xshare:dump*) test -e "$HERE/go" ||
            { echo $PPID $$ $(nice) > "$HERE/stalled"; exec sleep 600; }"#,
    );
    let step = |arguments: &str| launch(&sandbox, &format!("--java java {arguments}"));
    step("app.jar").succeeds().prints_only(GREETING);

    // The pipe is also open as descriptor 3. It ends only when all who hold it have let go.
    let (mut reader, writer) = pipe().unwrap();
    let mut shell = sandbox.command("sh");
    shell.args([
        "-c",
        r#"exec "$0" run -v --java java app.jar children 3>&1 2>&1"#,
    ]);
    shell.arg(&*LAUNCHER).env_remove("NESTJAR_CACHE");
    assert!(shell.stdout(writer).status().unwrap().success());
    drop(shell);
    let mut output = String::new();
    reader.read_to_string(&mut output).unwrap();
    assert!(
        output.contains("in the background") && output.ends_with("\n0\n"),
        "{output}"
    );

    let read = || std::fs::read_to_string(sandbox.path("stalled")).ok();
    let stalled = wait_until("the builder", || read().filter(|text| text.ends_with('\n')));
    let (processes, niceness) = stalled.trim().rsplit_once(' ').unwrap();
    assert_eq!(niceness, "19");
    step("-v app.jar")
        .succeeds()
        .stderr_has("it is being built");
    sandbox
        .command("sh")
        .args(["-c", &format!("kill -9 {processes}")])
        .succeeds();
    let entry = cache_files(&sandbox, "attempts").remove(0);
    std::fs::File::open(entry.with_file_name("lock"))
        .unwrap()
        .lock()
        .unwrap();

    sandbox.write("go", "");
    step("app.jar").succeeds().prints_only(GREETING);
    wait_for_builder(&sandbox);
    step("app.jar").succeeds().prints_only(GREETING);
    assert!(was_cached(&sandbox, "library.Greeter"));
    let mut files = std::fs::read_dir(entry.parent().unwrap()).unwrap();
    assert!(!files.any(|file| file.unwrap().path().is_dir()));
}

#[test]
fn builders_that_fail_or_are_killed_only_pause_it() {
    for (ending, message) in [
        (
            "echo no luck; exit 1",
            "failed, so the next waits a day: cannot replay the trace: no luck",
        ),
        (
            "kill -9 $PPID; exit",
            "were killed, so the next waits ten minutes",
        ),
    ] {
        let sandbox = packaged(&[]);
        wrap_java(&sandbox, &format!("*replay.Replay*) {ending}"));
        let step = || launch(&sandbox, "-v --java java app.jar").succeeds();
        let wait_for_attempt = |number: u8| {
            let file = wait_until("an attempt", || {
                let file = cache_files(&sandbox, "attempts").pop()?;
                let is_begun = std::fs::read(&file).ok()?.starts_with(&[b'0' + number]);
                is_begun.then_some(file)
            });
            let lock = std::fs::File::open(file.with_file_name("lock")).unwrap();
            lock.lock().unwrap();
            file
        };
        step();
        let files = [1, 2, 3].map(|number| {
            step().stderr_has("building it in the background");
            wait_for_attempt(number)
        });
        step().stderr_has(message);
        age(&files[0]);
        step().stderr_has("building it in the background");
        wait_for_attempt(4);
    }
}

#[test]
fn a_jvm_that_is_process_1_gets_no_child() {
    let sandbox = packaged(&[]);
    let script = r#"
        mount -t tmpfs none /sys/fs/cgroup
        for launch in records would-build; do unshare -pf --mount-proc "$LAUNCHER" run -v app.jar children; done
    "#;
    let Some(outcome) = with_own_mounts(&sandbox, script) else {
        return skip("mount namespaces are not allowed");
    };
    let outcome = outcome.exits(0).stderr_has("when the JVM is process 1");
    assert_eq!(outcome.stdout, "0\n0\n");
    assert!(cache_files(&sandbox, "attempts").is_empty());
}

#[test]
fn waits_for_a_recording_that_is_underway() {
    let sandbox = packaged(&[]);
    let mut server = Server::start(&mut launcher(&sandbox, "run --no-pace app.jar end wait"));
    server.wait_for("process ");
    let used = std::fs::File::open(cache_files(&sandbox, "used").remove(0)).unwrap();
    used.set_modified(std::time::SystemTime::now()).unwrap();
    let step = || launch(&sandbox, "-v app.jar").env("CI", "true").succeeds();
    step().stderr_has("another launch is recording");

    // A server that has been up for a while has recorded enough.
    used.set_modified(std::time::UNIX_EPOCH).unwrap();
    step().stderr_has("nothing is built in the background when CI is set");
    assert!(!sandbox.cache().join("startup-v1").exists());
}

#[test]
fn builds_nothing_under_a_memory_limit() {
    let sandbox = packaged(&[]);
    let script = r#"
        mount -t tmpfs none /sys/fs/cgroup
        mkdir /sys/fs/cgroup/memory
        echo 1073741824 | tee /sys/fs/cgroup/memory.max > /sys/fs/cgroup/memory/memory.limit_in_bytes
        "$LAUNCHER" run app.jar
        "$LAUNCHER" run -v app.jar
    "#;
    let Some(outcome) = with_own_mounts(&sandbox, script) else {
        return skip("mount namespaces are not allowed");
    };
    outcome
        .exits(0)
        .stderr_has("nothing is built in the background under a memory limit");
    assert!(!sandbox.cache().join("startup-v1").exists());
}

#[test]
fn can_be_turned_off() {
    let sandbox = packaged(&[]);
    launch(&sandbox, "--no-pace --no-cache app.jar")
        .succeeds()
        .prints_only(GREETING);
    launch(&sandbox, "--no-pace app.jar")
        .env("NESTJAR_CACHE", "Off")
        .succeeds()
        .prints_only(GREETING);
    launcher(&sandbox, "trace -o app.trace app.jar")
        .env("NESTJAR_CACHE", "off")
        .succeeds();
    assert!(!sandbox.cache().exists());
}
