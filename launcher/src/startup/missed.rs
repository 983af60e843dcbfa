//! Classes that a launch needed and the automatic cache lacked. Without them, a first launch that
//! only printed its help would decide the cache for good.
//!
//! The loader's `MissedClasses` fills an empty file with their entry names, once there are many.

use std::fs;
use std::time::Duration;

use anyhow::Result;
use nestjar_archive::Zip;
use nestjar_archive::trace::Use;

use super::CLASS_STORE;
use crate::cache::Entry;

const FILE: &str = "missed";

/// An application that has loaded nothing for this long has finished starting.
const SETTLED: Duration = Duration::from_secs(10);

pub fn ask_for_report(entry: &Entry) -> Result<()> {
    entry.write(FILE, b"")
}

pub fn stop_asking(entry: &Entry) {
    let _ = fs::remove_file(entry.file(FILE));
}

pub fn are_reported(entry: &Entry) -> bool {
    entry.file(FILE).metadata().is_ok_and(|file| {
        let age = file.modified().ok().and_then(|time| time.elapsed().ok());
        file.len() > 0 && age.is_some_and(|age| age >= SETTLED)
    })
}

/// The classes that the cache has now.
pub fn cached(entry: &Entry) -> Vec<Use> {
    let store = Zip::open(&entry.file(CLASS_STORE));
    let names = store.iter().flat_map(Zip::entries).map(|file| file.name());
    names.filter_map(class).collect()
}

pub fn reported(entry: &Entry) -> Vec<Use> {
    let report = fs::read(entry.file(FILE)).unwrap_or_default();
    String::from_utf8_lossy(&report)
        .lines()
        .filter_map(class)
        .collect()
}

/// A replay needs no source.
fn class(entry_name: &str) -> Option<Use> {
    Some(Use::new(
        entry_name.strip_suffix(".class")?.replace('/', "."),
        "",
    ))
}
