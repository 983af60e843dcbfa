//! Finding a JDK, reading its version and running its tools.

mod error;
mod jdk;
mod search;

pub use error::Error;
pub use jdk::Jdk;
pub use search::Search;
