//! Runs, caches and explains Nestjar archives.
//!
//! A command opens a `Target` (what to run), prepares a `Launch` (which Java, and how it gets into
//! the application), lets `startup` add the start-up cache, and hands the result to `process`.

mod cache;
mod cli;
mod commands;
mod explain;
mod key;
mod launch;
mod missing_main;
mod options;
mod plan;
mod process;
mod remote;
mod startup;
mod stub;
mod target;
mod traced_run;

pub use cli::Cli;
