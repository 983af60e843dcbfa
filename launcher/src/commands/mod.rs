//! One module for each command that starts a JVM or manages the cache.

pub mod cache;
pub mod extract;
pub mod run;
pub mod trace;
pub mod warm;
