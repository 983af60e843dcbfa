//! What `launcher warm -o` does to its folder.

use std::collections::BTreeMap;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::{fs, thread};

use nestjar_tests::*;

use crate::demo::*;
use crate::support::*;

const WARM: &str = "warm app.jar --trace app.trace -o cache";

fn with_trace() -> Sandbox {
    let sandbox = packaged(&["--jvm-arg=-Down=option"]);
    sandbox.write("app.trace", TRACE);
    sandbox
}

/// Each file's mode and content, and each folder's mode.
fn snapshot(sandbox: &Sandbox) -> BTreeMap<String, (u32, Vec<u8>)> {
    let found = walkdir::WalkDir::new(sandbox.root()).into_iter().flatten();
    let describe = |found: walkdir::DirEntry| {
        let name = found.path().strip_prefix(sandbox.root()).unwrap();
        let mode = found
            .path()
            .symlink_metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777;
        let content = fs::read(found.path()).unwrap_or_default();
        (name.display().to_string(), (mode, content))
    };
    found.map(describe).collect()
}

#[test]
fn a_second_run_changes_nothing_and_neither_writes_a_secret() {
    let sandbox = with_trace();
    let warm = |umask: &str| {
        let options = "-Ddb.password=SECRET -Dspring.context.exit=onRefresh -Xmx1g";
        let script = format!(r#"umask {umask} && "$0" {WARM} {options}"#);
        let mut shell = sandbox.command("sh");
        shell.args(["-c", &script]).arg(product("launcher"));
        shell.env("JAVA_HOME", &Jdk::newest().home).succeeds();
    };
    warm("027");
    for (name, (mode, content)) in snapshot(&sandbox) {
        let text = String::from_utf8_lossy(&content);
        assert!(
            !text.contains("SECRET") && !text.contains("onRefresh"),
            "{name}"
        );
        assert!(
            !name.starts_with("cache/") || mode == if content.is_empty() { 0o750 } else { 0o640 },
            "{name} has {mode:o}"
        );
    }
    let arguments = String::from_utf8(sandbox.read("cache/args")).unwrap();
    assert!(arguments.contains("-Down=option") && !arguments.contains("-Xmx"));

    sandbox.write("cache/work/orders.db", "data");
    for (name, mode) in [
        ("cache/.env", 0o600),
        ("cache/start.sh", 0o755),
        ("key", 0o600),
    ] {
        set_mode(&sandbox.write(name, "mine"), mode);
    }
    symlink("../key", sandbox.path("cache/key")).unwrap();
    set_mode(&sandbox.path("cache/classes.jsa"), 0o400);
    let before = snapshot(&sandbox);
    warm("000");
    let after = snapshot(&sandbox);
    let changed = Vec::from_iter(after.keys().filter(|it| before.get(*it) != after.get(*it)));
    assert!(
        changed.is_empty() && before.len() == after.len(),
        "{changed:?}"
    );
}

#[test]
fn only_its_own_files_are_replaced_and_removed() {
    let sandbox = with_trace();
    launcher(&sandbox, &format!("{WARM} --unpack all")).succeeds();
    sandbox.write("cache/unpacked-v1/notes.txt", "mine");
    let blocking = sandbox.write("cache/classes.jar", "mine");
    let before = snapshot(&sandbox);
    let outcome = launcher(&sandbox, WARM).fails();
    outcome.stderr_has("classes.jar is in the way");
    assert!(snapshot(&sandbox) == before);

    fs::remove_file(blocking).unwrap();
    launcher(&sandbox, WARM).succeeds();
    let files = files_under(sandbox.path("cache")).into_keys();
    let (copies, others): (Vec<_>, Vec<_>) = files.partition(|name| name.starts_with("app/"));
    assert_eq!(copies.len(), 1);
    assert_eq!(
        others,
        [
            "args",
            "classes.jar",
            "classes.jsa",
            "nestjar-cache",
            "unpacked-v1/notes.txt"
        ]
    );
}

#[test]
fn several_at_once_take_turns() {
    let sandbox = with_trace();
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| launcher(&sandbox, &format!("{WARM} --unpack all")).succeeds());
        }
    });
    launch(
        &sandbox,
        "--require-cache --unpack all --cache cache app.jar",
    )
    .succeeds();
    assert!(was_cached(&sandbox, "library.Greeter") && was_lambda_cached(&sandbox, "demo.App"));
}

#[test]
fn ctrl_c_leaves_no_file_and_no_jvm() {
    let sandbox = with_trace();
    wrap_java(
        &sandbox,
        r#"*-Xshare:dump*) echo $$ > "$HERE/stalled"; exec sleep 600"#,
    );
    let warm = Server::start(&mut launcher(
        &sandbox,
        &format!("{WARM} --unpack all --java java"),
    ));
    let read = || fs::read_to_string(sandbox.path("stalled")).ok();
    let jvm = wait_until("the dump", || read().filter(|text| text.ends_with('\n')));
    warm.stop("TERM").exits(130);
    assert_eq!(fs::read_dir(sandbox.path("cache")).unwrap().count(), 0);
    let mut signal = sandbox.command("sh");
    signal
        .args(["-c", &format!("kill -0 {jvm}")])
        .run()
        .exits(1);
}

#[test]
fn a_full_disk_is_named_and_nothing_is_left() {
    let sandbox = with_trace();
    let script = r#"
        mkdir small
        for size in 4k 2m; do
            mount -t tmpfs -o size=$size none small
            "$LAUNCHER" warm app.jar --trace app.trace -o small/cache 2>&1 | grep -c -i 'no space left'
            ls -A small
        done
    "#;
    let Some(outcome) = with_own_mounts(&sandbox, script) else {
        return skip("mount namespaces are not allowed");
    };
    outcome.exits(0).prints_only("1\n1\n");
}
