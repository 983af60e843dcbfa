//! An application that needs its library as a real file, and the two things that can unpack it.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use nestjar_tests::{Classes, Jar, Jdk, Outcome, Run, Sandbox};

pub static CLASSES: LazyLock<Classes> = LazyLock::new(|| Classes::compile("cache/programs"));

#[derive(Clone, Copy, Debug)]
pub enum Unpacker {
    Loader,
    Launcher,
}

impl Unpacker {
    pub const BOTH: [Self; 2] = [Self::Loader, Self::Launcher];

    /// Its temporary folder is the sandbox's `tmp`.
    pub fn run(self, sandbox: &Sandbox, archive: &str) -> Command {
        let temporary = sandbox.path("tmp");
        let mut command = match self {
            Self::Loader => sandbox.java(Jdk::oldest()),
            Self::Launcher => sandbox.launcher_run(Jdk::oldest()),
        };
        match self {
            Self::Loader => command.args(["-Djava.io.tmpdir=tmp", "-jar"]),
            Self::Launcher => command.args(["--unpack", "all"]).env("TMPDIR", temporary),
        };
        command.arg(archive);
        command
    }
}

pub fn library(word: &str) -> Jar {
    Jar::new().stored("word.txt", word)
}

/// Packs `cached.Reader` with these bytes as `words.jar`.
pub fn package(sandbox: &Sandbox, archive: &str, library: &[u8]) {
    let application = Jar::new()
        .class(&CLASSES, "cached.Reader")
        .class(&CLASSES, "cached.Late");
    application
        .main_class("cached.Reader")
        .write(sandbox.path("app.jar"));
    sandbox.write("words.jar", library);
    let mut command = sandbox.packager();
    command.args(["build", "app.jar", "--lib", "words.jar"]);
    command
        .args(["--unpack", "none", "--unpack", "words.jar", "-o", archive])
        .succeeds();
}

/// The rest of the line that starts with `label`.
pub fn printed<'o>(outcome: &'o Outcome, label: &str) -> &'o str {
    let mut lines = outcome.stdout.lines();
    let found = lines.find_map(|line| line.strip_prefix(label));
    found.unwrap_or_else(|| panic!("no {label:?} in\n{outcome}"))
}

/// Runs to the end, checks the word that the library holds, and gives the library's file.
#[track_caller]
pub fn reads(mut command: Command, word: &str) -> PathBuf {
    let outcome = command.succeeds();
    assert_eq!(printed(&outcome, "word 0: "), word, "{outcome}");
    assert_eq!(outcome.stderr, "");
    printed(&outcome, "file: ").into()
}
