//! `packager build`, as a user runs it.

mod application;
mod bad_input;
mod class_path;
mod for_builds;
mod layers;
mod layouts;
mod modules;
mod output;
mod root;
#[cfg(unix)]
mod script;
mod selections;
#[cfg(unix)]
mod signed;
#[cfg(unix)]
mod strain;
mod text_files;

use std::sync::LazyLock;

use nestjar_tests::{Classes, Jar, Jdk, Outcome, Run, Sandbox};

static CLASSES: LazyLock<Classes> = LazyLock::new(|| Classes::compile("packaging"));

/// An application that prints each resource named in its arguments.
fn app() -> Jar {
    Jar::new().class(&CLASSES, "app.Main")
}

/// A library whose `who.txt` holds `name`.
fn library(name: &str) -> Jar {
    Jar::new().file("who.txt", name)
}

fn sandbox_with(app: &Jar) -> Sandbox {
    let sandbox = Sandbox::new();
    app.write(sandbox.path("app.jar"));
    sandbox
}

trait Packaging {
    /// Runs `packager build` with arguments that are separated by spaces.
    fn try_build(&self, arguments: &str) -> Outcome;

    /// Builds `out.jar`, and returns it.
    fn build(&self, arguments: &str) -> Jar;

    /// The lines that `out.jar` prints for a resource.
    fn served(&self, resource: &str) -> Vec<String>;
}

impl Packaging for Sandbox {
    fn try_build(&self, arguments: &str) -> Outcome {
        self.packager()
            .arg("build")
            .args(arguments.split(' '))
            .run()
    }

    fn build(&self, arguments: &str) -> Jar {
        self.try_build(&format!("{arguments} -o out.jar")).exits(0);
        Jar::read(self.path("out.jar"))
    }

    fn served(&self, resource: &str) -> Vec<String> {
        let outcome = self
            .java(Jdk::oldest())
            .args(["-jar", "out.jar", resource])
            .succeeds();
        outcome.stdout.lines().map(str::to_owned).collect()
    }
}

fn descriptor(archive: &Jar) -> &str {
    archive.text("META-INF/nestjar/descriptor")
}

/// The names of the descriptor's class path elements.
fn elements(archive: &Jar) -> Vec<&str> {
    let lines = descriptor(archive).lines();
    let lines = lines.map(|line| line.split_once('\t').unwrap_or((line, line)));
    let is_element = |keyword| ["application", "classes", "jar", "unpack"].contains(&keyword);
    lines
        .filter_map(|(keyword, name)| is_element(keyword).then_some(name))
        .collect()
}

#[track_caller]
fn assert_attribute(archive: &Jar, name: &str, expected: &str) {
    assert_eq!(
        archive.manifest_value(name).as_deref(),
        Some(expected),
        "{name}"
    );
}
