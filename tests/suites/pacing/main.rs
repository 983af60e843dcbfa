//! Pacing, by the native agent and by the loader. Images and runtimes are in their own suites.
#![cfg(unix)]

mod company;
mod off;
mod places;

use std::fs;
use std::path::Path;
use std::process::Command;

use nestjar_loader::{Placement, SourceSet, loader_jar};
use nestjar_tests::pacing::{application, takes};
use nestjar_tests::*;

/// A sandbox with `app.jar`.
fn packaged(options: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    application().write(sandbox.path("plain.jar"));
    let build = ["build", "plain.jar", "-o", "app.jar"];
    sandbox.packager().args(build).args(options).succeeds();
    sandbox
}

/// `launcher run`, which paces with the agent.
fn launcher(sandbox: &Sandbox, jdk: &Jdk, options: &str) -> Command {
    let mut command = sandbox.launcher();
    command.env("JAVA_HOME", &jdk.home).arg("run");
    command.args(options.split_whitespace()).arg("app.jar");
    command
}

/// `java -jar`, which paces with the loader.
fn java(sandbox: &Sandbox, jdk: &Jdk, options: &str) -> Command {
    let mut command = sandbox.command(jdk.path("java"));
    command.args(options.split_whitespace());
    command.args(["-jar", "app.jar"]);
    command
}

fn both(sandbox: &Sandbox, jdk: &Jdk, options: &str) -> [Command; 2] {
    [launcher, java].map(|way| way(sandbox, jdk, options))
}

#[test]
fn it_holds_and_lets_go_in_silence_and_a_hot_method_then_reaches_c2() {
    let sandbox = packaged(&[]);
    let log = "-Xlog:jit+compilation=debug:file=jit.log:none:filecount=0";
    for jdk in Jdk::all() {
        let unpacked = launcher(&sandbox, jdk, &format!("--unpack all {log}"));
        for mut command in both(&sandbox, jdk, log).into_iter().chain([unpacked]) {
            takes(&mut command, "held sealed free held free optimised");
            fs::remove_file(sandbox.path("jit.log")).unwrap();
        }
    }
}

#[test]
fn the_jvm_does_not_wait_for_it() {
    let sandbox = packaged(&[]);
    for mut command in both(&sandbox, Jdk::oldest(), "") {
        command.arg("hook").succeeds().prints_only("hook\nheld\n");
    }
}

#[test]
fn each_kind_of_cache_stays_in_use() {
    let sandbox = packaged(&[]);
    let log = "-Xlog:class+load:file=loads.log:none:filecount=0";
    let was_cached = |class: &str| {
        let log = String::from_utf8(sandbox.read("loads.log")).unwrap();
        log.contains(&format!("{class} source: shared objects file"))
    };
    for mut command in both(&sandbox, Jdk::newest(), log) {
        takes(&mut command, "held");
        assert!(was_cached("java.lang.Object"));
    }

    let trace = ["trace", "-o", "trace", "app.jar"];
    sandbox.launcher().args(trace).succeeds();
    let mut kinds = vec![
        (Jdk::oldest(), "--unpack=none", "--trace=trace"),
        (Jdk::newest(), "--unpack=all", "--trace=trace"),
    ];
    kinds.extend(Jdk::get(25).map(|jdk| (jdk, "--unpack=all", "--train")));
    for (jdk, way, source) in kinds {
        let mut warm = sandbox.launcher();
        warm.env("JAVA_HOME", &jdk.home).env_remove("NESTJAR_CACHE");
        warm.args(["warm", way, source, "app.jar"]).succeeds();
        let mut run = launcher(&sandbox, jdk, &format!("--require-cache {way} {log}"));
        takes(run.env_remove("NESTJAR_CACHE"), "held free");
        assert!(was_cached("pacing.C1001"), "{jdk} {way} {source}");
    }
}

#[test]
fn the_loaders_policy_follows_the_table() {
    let bytes = loader_jar(None, &Placement::Root.files(&[SourceSet::Core])).unwrap();
    let write = |folder: &Path| fs::write(folder.join("a.jar"), &bytes).unwrap();
    let loader = cached("pacing-contract", &bytes, write).join("a.jar");
    let classes = Classes::compile_with("pacing/contract", 17, std::slice::from_ref(&loader));
    let table = repository("tests/fixtures/contract/pacing.tsv");
    let mut java = Jdk::oldest().java();
    java.arg("-cp").arg(class_path([classes.folder(), &loader]));
    java.arg("nestjar.loader.pace.Contract").arg(&table);
    let rows = fs::read_to_string(table).unwrap();
    java.succeeds().prints_only(&rows);
}
