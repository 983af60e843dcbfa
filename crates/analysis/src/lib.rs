//! Class file analysis: main classes, conflicts and reachability.

mod class_file;
mod main_class;

pub use class_file::{ClassFileError, java_version};
pub use main_class::{MainClassError, MainClassScan};
