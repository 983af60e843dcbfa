//! When unpacking is only a precaution, and when it is only suggested.

use std::fs;

use nestjar_tests::{Jar, Jdk, Run, Sandbox};

use crate::fixtures::{CLASSES, library};

const DESCRIPTOR: &str = "META-INF/nestjar/descriptor";
const HINT: &str = "package it with --unpack all";

fn packaged(options: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let application = Jar::new().class(&CLASSES, "cached.AsFile");
    application
        .main_class("cached.AsFile")
        .write(sandbox.path("plain.jar"));
    library("one").write(sandbox.path("words.jar"));
    let mut packager = sandbox.packager();
    packager.args(["build", "plain.jar", "--lib", "words.jar", "-o", "app.jar"]);
    packager.args(options).succeeds();
    sandbox
}

#[test]
fn with_no_folder_to_write_only_a_precaution_is_dropped() {
    let sandbox = packaged(&["--unpack=all"]);
    let needy = Jar::read(sandbox.path("app.jar"));
    let descriptor = format!("{}precaution\ttrue\n", needy.text(DESCRIPTOR));
    let cautious = needy.without(DESCRIPTOR).file(DESCRIPTOR, descriptor);
    cautious.write(sandbox.path("cautious.jar"));
    fs::write(sandbox.cache(), "a file, not a folder").unwrap();

    let run = |is_launcher: bool, arguments: &str| {
        let mut command = match is_launcher {
            true => sandbox.launcher_run(Jdk::oldest()),
            false => sandbox.java(Jdk::oldest()),
        };
        command.env_remove("NESTJAR_CACHE_DIR");
        command.envs(["XDG_CACHE_HOME", "TMPDIR"].map(|it| (it, sandbox.cache())));
        command.arg(format!("-Djava.io.tmpdir={}", sandbox.cache().display()));
        command.args((!is_launcher).then_some("-jar"));
        command.args(arguments.split(' ')).arg("plain.jar").run()
    };
    for is_launcher in [false, true] {
        let outcome = run(is_launcher, "cautious.jar").exits(0);
        assert_eq!(outcome.stderr.lines().count(), 1, "{outcome}");
        outcome.stderr_has("running in place");
        run(is_launcher, "app.jar")
            .exits(1)
            .stderr_has("can be used");
    }
    run(true, "--unpack all cautious.jar")
        .exits(1)
        .stderr_has("can be used");
}

#[test]
fn an_exception_that_shows_a_need_for_files_gets_one_hint() {
    let hints = |sandbox: &Sandbox, failure: &str| {
        let mut java = sandbox.java(Jdk::oldest());
        let outcome = java.args(["-jar", "app.jar", failure]).run().exits(1);
        outcome.stderr.matches(HINT).count()
    };
    for urls in ["--urls=nested", "--urls=classic"] {
        let sandbox = packaged(&["--unpack=none", urls]);
        let failures = ["uri", "path", "name", "missing.txt"];
        assert_eq!(
            failures.map(|it| hints(&sandbox, it)),
            [1, 1, 1, 0],
            "{urls}"
        );
    }
    assert_eq!(hints(&packaged(&["--unpack=all"]), "nested:missing"), 0);
}
