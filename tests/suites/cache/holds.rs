//! Cleaning and eviction, which spare what a running application holds.

use nestjar_tests::{Run, Sandbox, Server, files_under};

use crate::fixtures::{Unpacker, library, package, reads};

/// Packs each word in a library of 1 MiB and a little, as `WORD.jar`.
fn packaged(words: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for word in words {
        let jar = library(word).stored("padding", vec![0; 1 << 20]);
        package(&sandbox, &format!("{word}.jar"), &jar.to_bytes());
    }
    sandbox
}

#[test]
fn cleaning_spares_a_running_application_and_takes_the_rest() {
    let sandbox = packaged(&["idle", "running"]);
    let cache = |action: &str| sandbox.launcher().args(["cache", action]).succeeds();
    for unpacker in Unpacker::BOTH {
        let idle = reads(unpacker.run(&sandbox, "idle.jar"), "idle");
        // The launch that holds it is not the one that wrote it.
        let held = reads(unpacker.run(&sandbox, "running.jar"), "running");
        let mut running = Server::start(&mut unpacker.run(&sandbox, "running.jar"));
        running.wait_for("word 0: ");
        let list = cache("list").stderr_has("2.0").stdout;
        let is_library = |line: &&str| line.starts_with("unpacked") && line.ends_with(" words.jar");
        assert_eq!(list.lines().filter(is_library).count(), 2, "{list}");

        cache("clean")
            .stderr_has("freed 1.0")
            .stderr_has("kept 1.0");
        assert_eq!([idle.exists(), held.exists()], [false, true]);
        running.send_line("");
        assert_eq!(running.wait_for("word 1: "), "running");

        running.stop("KILL");
        cache("clean");
        assert!(files_under(sandbox.cache()).keys().eq(["holds"]));
    }
}

#[test]
fn the_least_recently_used_library_that_is_not_held_is_evicted() {
    let sandbox = packaged(&["held", "reused", "stale", "new"]);
    for [holder, evictor] in [Unpacker::BOTH, [Unpacker::Launcher, Unpacker::Loader]] {
        let run = |word: &str| {
            let mut command = evictor.run(&sandbox, &format!("{word}.jar"));
            command.env("NESTJAR_CACHE_LIMIT", "4");
            reads(command, word)
        };
        let mut running = Server::start(&mut holder.run(&sandbox, "held.jar"));
        running.wait_for("word 0: ");
        let files = ["reused", "stale", "reused", "new"].map(run);
        assert_eq!(files.map(|file| file.exists()), [true, false, true, true]);
        running.send_line("");
        assert_eq!(running.wait_for("word 1: "), "held");
        running.wait();
        std::fs::remove_dir_all(sandbox.cache()).unwrap();
    }
}

#[test]
fn a_launch_survives_a_cache_that_is_cleaned_while_it_starts() {
    let sandbox = packaged(&["word"]);
    for unpacker in Unpacker::BOTH.repeat(2) {
        let mut starting = Server::start(&mut unpacker.run(&sandbox, "word.jar"));
        nestjar_tests::wait_until("the launch", || {
            sandbox.launcher().args(["cache", "clean"]).succeeds();
            let so_far = starting.so_far();
            (so_far.code.is_some() || so_far.stdout.contains("word 0")).then_some(())
        });
        starting.send_line("");
        starting.wait().exits(0).stdout_has("word 1: word");
    }
}

/// A child holds nothing, and opens a jar only when it first needs a class from it.
#[test]
#[cfg(target_os = "linux")]
fn a_child_that_outlives_its_parent_keeps_its_class_path() {
    let sandbox = packaged(&["child", "idle", "other"]);
    for (unpacker, uses_variable) in Unpacker::BOTH.into_iter().zip([false, true]) {
        let file = reads(unpacker.run(&sandbox, "child.jar"), "child");
        let idle = reads(unpacker.run(&sandbox, "idle.jar"), "idle");
        let class_path = format!("app.jar:{}", file.display());
        let mut java = sandbox.java(nestjar_tests::Jdk::oldest());
        match uses_variable {
            true => java.env("CLASSPATH", class_path),
            false => java.args(["-cp", &class_path]),
        };
        let mut child = Server::start(java.arg("cached.Late"));
        child.wait_for("waiting");

        let mut evicting = unpacker.run(&sandbox, "other.jar");
        evicting.env("NESTJAR_CACHE_LIMIT", "0");
        reads(evicting, "other");
        assert!(!idle.exists());
        sandbox.launcher().args(["cache", "clean"]).succeeds();
        child.wait().exits(0).stdout_has("word 0: child");

        sandbox.launcher().args(["cache", "clean"]).succeeds();
        assert!(!file.exists());
    }
}

#[test]
fn looking_creates_no_cache() {
    let sandbox = Sandbox::new();
    for action in ["list", "clean"] {
        sandbox.launcher().args(["cache", action]).succeeds();
    }
    assert!(!sandbox.cache().exists());
}
