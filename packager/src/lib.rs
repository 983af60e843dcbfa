//! Packs a JVM application and its jars into one file.
//!
//! A [`package::Package`] is an archive before it is written. Each command opens one from its input,
//! changes it, and writes it.

pub mod argfile;
pub mod build;
mod error;
pub mod native;
mod output;
pub mod package;
mod remote;
pub mod runtime;
pub mod shrink;
mod timestamp;
mod traced;
pub mod unfinished;
pub mod zip_writer;

pub use error::{Error, Result};
pub use output::{Output, is_same_file};
pub use timestamp::Timestamp;
