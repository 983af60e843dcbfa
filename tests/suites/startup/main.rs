//! The start-up cache. Whether it was used is read from the JVM's own log of loaded classes.
#![cfg(unix)]

mod automatic;
#[path = "../launcher/demo.rs"]
mod demo;
mod destination;
mod eviction;
mod jvm_loader;
mod jvm_options;
mod linking;
mod never_hurts;
mod portable;
mod preloading;
mod support;
mod warm;
