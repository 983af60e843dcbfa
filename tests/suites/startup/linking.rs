//! When a cache has linked classes, and when a launch gets them.

use nestjar_tests::*;

use crate::demo::*;
use crate::jvm_loader::SUBTLE;
use crate::support::*;

const TINY_HEAP: &str = "-XX:+UseSerialGC -Xms2m";

/// `launcher` on a Java that links.
fn run(sandbox: &Sandbox, jdk: &Jdk, line: &str) -> Outcome {
    let mut command = launcher(sandbox, line);
    command.env("JAVA_HOME", &jdk.home).succeeds()
}

/// Whether a launch that insists on a cache gets linked classes, by the JVM's own account.
fn is_linked(sandbox: &Sandbox, jdk: &Jdk, line: &str) -> bool {
    let line = format!("run --require-cache -Xlog:aot {line}");
    let outcome = run(sandbox, jdk, &line).stdout_has(GREETING);
    outcome.stdout.contains("Using AOT-linked classes: true")
}

#[test]
fn only_a_launch_that_asks_and_has_room_gets_linked_classes() {
    let Some(jdk) = Jdk::get(25) else {
        return skip("JDK 25 is not installed");
    };
    let sandbox = packaged(&["--unpack", "all"]);
    sandbox.write("app.trace", TRACE);
    run(&sandbox, jdk, "warm app.jar --trace app.trace");
    assert!(cache_files(&sandbox, "linked.jsa").is_empty());

    let tuned = |options: &str| is_linked(&sandbox, jdk, &format!("--tune=startup {options}"));
    assert!(!tuned("app.jar"));
    wait_until("linked classes", || tuned("app.jar").then_some(()));
    wait_for_builder(&sandbox);
    assert!(!is_linked(&sandbox, jdk, "app.jar"));
    assert!(!tuned("-Djdk.attach.allowAttachSelf app.jar"));
    assert!(!tuned(&format!("{TINY_HEAP} app.jar")));
    // Here only a trial start can tell.
    assert!(tuned("-Xms64m -Xmn8m app.jar") && !tuned("-Xms64m -Xmn63m app.jar"));
}

#[test]
fn plain_java_gets_them_only_where_the_archive_settles_the_first_heap() {
    let Some(jdk) = Jdk::get(25) else {
        return skip("JDK 25 is not installed");
    };
    for (option, is_settled) in [("-Xmx64m", false), ("-Xms64m", true)] {
        let sandbox = packaged(&["--unpack", "all", &format!("--jvm-arg={option}")]);
        run(&sandbox, jdk, "warm app.jar --train -o cache");
        assert!(is_linked(&sandbox, jdk, "--cache cache app.jar"));
        let mut java = sandbox.command(jdk.path("java"));
        java.args(TINY_HEAP.split(' '))
            .args([LOG_LOADS, "@cache/args"]);
        java.succeeds().prints_only(GREETING);
        assert!(was_cached(&sandbox, "library.Greeter"));
        let arguments = String::from_utf8(sandbox.read("cache/args")).unwrap();
        assert_eq!(arguments.contains("classes.aot"), is_settled);
    }
}

#[test]
fn a_run_that_patches_a_class_keeps_them_unlinked() {
    let Some(jdk) = Jdk::get(25) else {
        return skip("JDK 25 is not installed");
    };
    for (recording, warming) in [
        ("run app.jar Service", "app.jar"),
        ("trace -o t app.jar Service", "app.jar --trace t"),
        (
            "run --no-cache app.jar Service",
            "app.jar --train -- Service",
        ),
    ] {
        let sandbox = Sandbox::new();
        let jar = Jar::new().main_class("subtle.Patcher");
        let jar = jar.classes(&SUBTLE, |name| name.contains("Patcher"));
        jar.write(sandbox.path("app.jar"));
        run(&sandbox, jdk, recording);
        run(&sandbox, jdk, &format!("warm --tune startup {warming}"))
            .stderr_has("a run defined its own version of subtle.Patcher$Service");
        run(
            &sandbox,
            jdk,
            "run --tune startup --require-cache app.jar Service",
        )
        .prints_only("patched\n");
    }
}

#[test]
fn so_does_a_sign_in_the_class_files_or_an_agent_in_a_run() {
    let Some(jdk) = Jdk::get(25) else {
        return skip("JDK 25 is not installed");
    };
    let agent = "class\tsun.instrument.InstrumentationImpl\tjrt:/java.instrument\n";
    for (class, traced, sign) in [
        ("Attaches", "", "Attaches can attach an agent"),
        ("Patches", "", "can define its own version of subtle.Eager"),
        ("Eager", agent, "a run had an agent"),
    ] {
        let sandbox = packaged(&[]);
        let jar = Jar::new().classes(&SUBTLE, |it| it.contains(class) || it.contains("Eager"));
        jar.write(sandbox.path("more.jar"));
        sandbox.write("app.trace", format!("{TRACE}{traced}"));
        let app = "--tune startup --class-path plain.jar:library.jar:more.jar demo.App";
        run(&sandbox, jdk, &format!("warm --trace app.trace {app}")).stderr_has(sign);
        assert!(!is_linked(&sandbox, jdk, app));
    }
}

#[test]
fn a_dump_that_ignores_the_option_to_link_is_not_believed() {
    let Some(jdk) = Jdk::get(25) else {
        return skip("JDK 25 is not installed");
    };
    let sandbox = packaged(&["--unpack", "all", "--tune", "startup"]);
    sandbox.write("app.trace", TRACE);
    wrap_java(
        &sandbox,
        r#"*-Xshare:dump*) set -- "$@" -XX:-AOTClassLinking"#,
    );
    run(&sandbox, jdk, "warm --java java app.jar --trace app.trace")
        .stderr_has("the classes stay unlinked: the JVM did not link them");
    assert!(cache_files(&sandbox, "linked.jsa").is_empty());
}
