//! A program that watches its own JVM being paced.

use std::process::Command;

use crate::{Classes, Jar, Outcome, Run};

/// `pacing.Watch`, with the copies of a class that it loads.
pub fn application() -> Jar {
    let classes = Classes::compile("pacing/app");
    let add_copy = |jar: Jar, number| {
        let name = format!("pacing/C{number}");
        let copy = classes.patched("pacing.C0000", "pacing/C0000", &name);
        jar.stored(&format!("{name}.class"), copy)
    };
    let jar = Jar::new().classes(&classes, |_| true);
    (1001..=1500).fold(jar.main_class("pacing.Watch"), add_copy)
}

/// Has the program take `steps`, and asserts that it printed them and nothing else.
#[track_caller]
pub fn takes(command: &mut Command, steps: &str) -> Outcome {
    let outcome = command.args(steps.split(' ')).succeeds();
    outcome.prints_only(&(steps.replace(' ', "\n") + "\n"))
}
