//! The commands that look inside an archive or a class path. None of them starts a JVM.

mod cat;
mod check;
mod damage;
mod inspect;
mod nearest;
mod report;
mod subject;
mod which;

use std::process::ExitCode;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Show an application's layout, start class and libraries
    Inspect(inspect::Args),
    /// Show which jar serves a class or resource, and which copies it hides
    Which(which::Args),
    /// Look for damage, and for what would break at run time
    Check(check::Args),
    /// Print the bytes behind a `jar:nested:` or `jar:file:` URL
    Cat(cat::Args),
}

impl Command {
    pub fn run(&self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Inspect(args) => inspect::run(args),
            Self::Which(args) => which::run(args),
            Self::Check(args) => check::run(args),
            Self::Cat(args) => cat::run(args),
        }
    }
}
