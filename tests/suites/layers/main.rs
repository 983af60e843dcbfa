//! Layers and extraction: the jar modes, `launcher extract`, Dockerfiles and scanners.

mod dockerfiles;
mod extraction;
mod files;
mod layer_index;
mod manifests;
mod plain_launch;
mod refusals;
mod scanners;
mod thin_jar;

use std::process::Command;
use std::sync::LazyLock;

use nestjar_tests::{Classes, Jar, Jdk, Run, Sandbox};

static CLASSES: LazyLock<Classes> = LazyLock::new(|| Classes::compile("boot"));

/// What `boot.Show read:who.txt` prints.
const IN_ORDER: &str = "application z snapshot\n";

fn application() -> Jar {
    let classes = Jar::new().classes(&CLASSES, |_| true);
    classes
        .main_class("boot.Show")
        .file("who.txt", "application")
}

/// A sandbox whose `app.jar` is `application` with a released and a snapshot library.
fn packaged(application: Jar, options: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let inputs = Sandbox::new();
    let mut build = sandbox.packager();
    build.arg("build");
    build.arg(application.write(inputs.path("app.jar")));
    for (name, who) in [("z #1.jar", "z"), ("a-1-SNAPSHOT.jar", "snapshot")] {
        let library = Jar::new().file("who.txt", who).write(inputs.path(name));
        build.arg("--lib").arg(library);
    }
    build.args(options).args(["-o", "app.jar"]).succeeds();
    sandbox
}

/// `java -Djarmode=MODE -jar app.jar ARGUMENTS`, with no module but `java.base`.
fn jar_mode(sandbox: &Sandbox, mode: &str, arguments: &str) -> Command {
    let mut java = sandbox.java(Jdk::oldest());
    java.args(["--limit-modules=java.base", &format!("-Djarmode={mode}")]);
    java.args(["-jar", "app.jar"]);
    java.args(arguments.split_whitespace());
    java
}

fn tools(sandbox: &Sandbox, arguments: &str) -> Command {
    jar_mode(sandbox, "tools", arguments)
}

/// The sorted names directly in a folder.
fn children(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = sandbox.path(folder).read_dir().unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}
