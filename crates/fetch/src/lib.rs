//! Pinned URLs, and calling the Java downloader. No Rust code touches the network.

mod downloader;
mod error;
mod location;

pub use downloader::{Download, fetch};
pub use error::Error;
pub use location::Location;
