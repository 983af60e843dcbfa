//! Running a command to its end, with a deadline.

use std::fmt;
use std::fs;
use std::io::{Seek, Write};
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

/// Far beyond any real run, so that only a hang reaches it, even on a loaded machine.
const DEADLINE: Duration = Duration::from_secs(600);

/// How a command ended.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub command: String,
    /// `None` when a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert!(self.code == Some(code), "expected exit {code}\n{self}");
        self
    }

    #[track_caller]
    pub fn stdout_has(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "stdout lacks {text:?}\n{self}");
        self
    }

    #[track_caller]
    pub fn stderr_has(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "stderr lacks {text:?}\n{self}");
        self
    }

    /// Asserts that stdout is exactly `text` and that stderr is empty.
    #[track_caller]
    pub fn prints_only(self, text: &str) -> Self {
        let is_right = self.stdout == text && self.stderr.is_empty();
        assert!(is_right, "expected only:\n{text}\n{self}");
        self
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "--- command\n{}", self.command)?;
        writeln!(formatter, "--- exit code {:?}", self.code)?;
        writeln!(formatter, "--- stdout\n{}", self.stdout)?;
        writeln!(formatter, "--- stderr\n{}", self.stderr)
    }
}

/// Ways to run a [`Command`] and capture its output.
pub trait Run {
    fn run(&mut self) -> Outcome;

    fn run_with_input(&mut self, input: impl AsRef<[u8]>) -> Outcome;

    /// Runs, and asserts exit code 0.
    #[track_caller]
    fn succeeds(&mut self) -> Outcome {
        self.run().exits(0)
    }

    /// Runs, and asserts an orderly failure: exit code 1, no panic and no Java stack trace.
    #[track_caller]
    fn fails(&mut self) -> Outcome {
        let outcome = self.run().exits(1);
        let crashed = outcome.stderr.contains("\n\tat ") || outcome.stderr.contains("panicked at");
        assert!(!crashed, "expected a plain error message\n{outcome}");
        outcome
    }
}

impl Run for Command {
    fn run(&mut self) -> Outcome {
        Process::start(self).wait()
    }

    fn run_with_input(&mut self, input: impl AsRef<[u8]>) -> Outcome {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        self.stdin(file).run()
    }
}

/// Polls until `check` gives a value. `what` completes "gave up waiting for".
#[track_caller]
pub fn wait_until<T>(what: &str, check: impl FnMut() -> Option<T>) -> T {
    poll(check).unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

fn poll<T>(mut check: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < DEADLINE {
        if let Some(value) = check() {
            return Some(value);
        }
        thread::sleep((start.elapsed() / 20).min(Duration::from_millis(100)));
    }
    None
}

/// A child whose output goes to files, so that it never blocks. It is killed when dropped.
pub(crate) struct Process {
    pub child: Child,
    command: String,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let [stdout, stderr] = [(); 2].map(|()| NamedTempFile::new().unwrap());
        command.stdout(stdout.reopen().unwrap());
        command.stderr(stderr.reopen().unwrap());
        let words = [command.get_program()]
            .into_iter()
            .chain(command.get_args());
        let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
        let text = words.join(" ");
        Self {
            child: command
                .spawn()
                .unwrap_or_else(|error| panic!("cannot start {text}: {error}")),
            command: text,
            stdout,
            stderr,
        }
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    pub fn so_far(&mut self) -> Outcome {
        let read = |file| String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned();
        Outcome {
            command: self.command.clone(),
            code: self.child.try_wait().unwrap().and_then(|end| end.code()),
            stdout: read(&self.stdout),
            stderr: read(&self.stderr),
        }
    }

    /// Polls the running child until `check` gives a value.
    pub fn wait_for<T>(&mut self, what: &str, mut check: impl FnMut(&mut Self) -> Option<T>) -> T {
        poll(|| check(self))
            .unwrap_or_else(|| panic!("gave up waiting for {what}\n{}", self.so_far()))
    }

    pub fn wait(mut self) -> Outcome {
        self.wait_for("the end", |process| process.has_ended().then_some(()));
        self.so_far()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if the child is already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
