//! `packager runtime`.

use std::fs;

use nestjar_tests::*;
use walkdir::WalkDir;

use crate::{CLASSES, package};

/// Only the trace can tell that its module is needed.
const BY_NAME: &str = "java.net.http.HttpClient";
const PACKAGED: &str = "-Dpackaged=it's $HOME `x`";

fn size_of(folder: impl AsRef<std::path::Path>) -> u64 {
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .flatten();
    entries.map(|entry| entry.metadata().unwrap().len()).sum()
}

#[cfg(unix)]
#[test]
fn the_folder_runs_anywhere_with_no_other_java() {
    for jdk in [Jdk::oldest(), Jdk::newest()] {
        let sandbox = Sandbox::new();
        Jar::new()
            .class(&CLASSES, "app.Platform")
            .write(sandbox.path("plain.jar"));
        let build = [
            "build",
            "plain.jar",
            "-o",
            "app.jar",
            &format!("--jvm-arg={PACKAGED}"),
        ];
        sandbox.packager().args(build).succeeds();
        let mut launcher = sandbox.launcher();
        launcher
            .env("JAVA_HOME", &jdk.home)
            .args(["trace", "-o", "run.trace", "-Dgiven=a b"]);
        let expected = launcher
            .args(["app.jar", BY_NAME, "two words"])
            .succeeds()
            .stdout_has("Oktober")
            .stdout;

        let mut packager = sandbox.packager();
        packager
            .args([
                "runtime",
                "app.jar",
                "-o",
                "out/image",
                "--trace",
                "run.trace",
                "--java",
            ])
            .arg(&jdk.home)
            .succeeds();
        fs::rename(sandbox.path("out/image"), sandbox.path("moved $image")).unwrap();
        fs::remove_file(sandbox.path("app.jar")).unwrap();
        std::os::unix::fs::symlink("../moved $image/start", sandbox.path("out/link")).unwrap();

        // `-Xshare:on` fails without a class data archive.
        let options = "-Xshare:on '-Dgiven=a b'";
        let mut direct = sandbox.command(sandbox.path("moved $image/start"));
        direct.env_clear().env("PATH", "/missing");
        for command in [&mut direct, &mut sandbox.command(sandbox.path("out/link"))] {
            command
                .env("JAVA_OPTS", options)
                .args([BY_NAME, "two words"])
                .succeeds()
                .prints_only(&expected);
        }

        let mut java = sandbox.command(sandbox.path("moved $image/runtime/bin/java"));
        let modules = java.arg("--list-modules").succeeds().stdout;
        assert!(
            !modules.contains("java.desktop") && !modules.contains("jdk.compiler"),
            "{modules}"
        );
        assert!(size_of(sandbox.path("moved $image")) < size_of(&jdk.home) / 2);
    }
}

#[cfg(unix)]
#[test]
fn providers_that_the_application_asks_for_need_no_trace() {
    let sandbox = Sandbox::new();
    Jar::new()
        .class(&CLASSES, "app.Providers")
        .write(sandbox.path("plain.jar"));
    sandbox
        .packager()
        .args(["build", "plain.jar", "-o", "app.jar"])
        .succeeds();
    let jdk = Jdk::newest();
    let flat = sandbox
        .java(jdk)
        .args(["-cp", "plain.jar", "app.Providers"])
        .succeeds();

    let mut packager = sandbox.packager();
    packager.args(["runtime", "-v", "app.jar", "-o", "image", "--java"]);
    let log = packager
        .arg(&jdk.home)
        .arg("--add-modules=jdk.management")
        .succeeds()
        .stderr;
    assert!(
        log.contains("--compress=") && !log.contains("deprecated"),
        "{log}"
    );
    sandbox
        .command(sandbox.path("image/start"))
        .succeeds()
        .prints_only(&flat.stdout);

    // Linking is slow, so the same runtime shows that it is paced.
    nestjar_tests::pacing::application().write(sandbox.path("watch.jar"));
    let build = ["build", "watch.jar", "-o", "image/app.jar"];
    sandbox.packager().args(build).succeeds();
    let mut start = sandbox.command(sandbox.path("image/start"));
    nestjar_tests::pacing::takes(&mut start, "held free");
}

#[test]
fn a_mistake_is_named_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    package(&sandbox, &[]);
    sandbox.write("used/file", "mine");
    let before = files_under(sandbox.root());
    for (arguments, message) in [
        ("app.jar -o used", "used exists, and is not an empty folder"),
        ("app.jar -o app.jar", "app.jar exists"),
        (
            "app.jar -o new --add-modules java.sql,java.sequel",
            "no module `java.sequel`",
        ),
    ] {
        sandbox
            .packager()
            .arg("runtime")
            .args(arguments.split(' '))
            .fails()
            .stderr_has(message);
    }
    assert!(files_under(sandbox.root()) == before && !sandbox.path("new").exists());
}
