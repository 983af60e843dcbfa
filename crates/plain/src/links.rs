//! Keeps a library's `Class-Path` from changing a class path that is already settled.
//!
//! The packager followed each link where the library then lay. The JVM would follow it again from
//! the new place, where it can lead to a neighbour that it did not find before, or to a jar of the
//! machine's that would come before the packed one.

use std::io::{Seek, Write};

use anyhow::Result;
use nestjar_archive::{Tree, Zip};
use percent_encoding::percent_decode_str;
use url::Url;

use crate::writer::write_jar;

/// Stands for the library's folder, wherever that will be.
const FOLDER: &str = "file:///somewhere/in/the/libraries/";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    None,
    /// Alone in a folder, its links lead nowhere and its bytes stay as they are.
    OwnFolder,
    /// A link leaves its folder, so it is copied without them.
    NoLinks,
}

/// `later` are the file names of the jars that follow the library.
pub fn remedy(library: &Zip, later: &[String]) -> Remedy {
    // The JVM skips a jar whose manifest it cannot read.
    let manifest = library.manifest().ok().flatten().unwrap_or_default();
    let items = manifest.get("Class-Path").unwrap_or_default();
    let folder = Url::parse(FOLDER).expect("it is a URL");
    let targets = items
        .split_ascii_whitespace()
        .flat_map(|it| folder.join(it));
    let (mut remedy, mut next) = (Remedy::None, 0);
    for target in targets.filter(|it| it.scheme() == "file") {
        let Some(name) = target.as_str().strip_prefix(FOLDER) else {
            return Remedy::NoLinks;
        };
        let name = percent_decode_str(name).decode_utf8_lossy();
        match later.iter().position(|it| it.eq_ignore_ascii_case(&name)) {
            Some(position) if position == next => next += 1,
            Some(position) if position > next => remedy = Remedy::OwnFolder,
            // The JVM caches no class that follows a folder, but a copy would lose its signature.
            None if name.is_empty() && !library.is_signed() => return Remedy::NoLinks,
            None if name.is_empty() => remedy = Remedy::OwnFolder,
            _ => {}
        }
    }
    remedy
}

pub fn write_without(library: &Zip, output: impl Write + Seek) -> Result<()> {
    let mut manifest = library.manifest()?.unwrap_or_default();
    manifest.main.remove("Class-Path");
    let tree = Tree::Jar(library.clone());
    let files = tree
        .entries()?
        .into_iter()
        .map(|it| (it.name().to_owned(), it));
    write_jar(&manifest.to_bytes(), &files.collect(), output)
}
