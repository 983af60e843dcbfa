//! The record of a start-up cache: what it is for, and its checksum. It is written last.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use memmap2::Mmap;
use nestjar_archive::Problem;
use nestjar_archive::text::{Format, push_line};

use super::{CLASS_DATA, Identity, Settings};
use crate::cache::Entry;

pub const FILE: &str = "nestjar-cache";
const FORMAT: Format = Format {
    name: "nestjar-cache",
    version: 1,
};

pub fn write(entry: &Entry, identity: &Identity) -> Result<()> {
    let mut text = FORMAT.header();
    push_line(&mut text, "application", &[&identity.application]);
    push_line(&mut text, "jdk", &[&identity.jdk]);
    for option in identity.settings.options() {
        push_line(&mut text, "option", &[option]);
    }
    push_line(
        &mut text,
        "checksum",
        &[&checksum(&entry.file(CLASS_DATA))?],
    );
    entry.write(FILE, text.as_bytes())
}

pub fn exists(entry: &Entry) -> bool {
    entry.file(FILE).is_file()
}

/// Fails, with the reason, unless `entry` has a whole start-up cache for `wanted`.
pub fn verify(entry: &Entry, wanted: &Identity) -> Result<()> {
    let folder = entry.path().display();
    let bytes =
        fs::read(entry.file(FILE)).with_context(|| format!("{folder} has no start-up cache"))?;
    let (found, sum) = parse(&bytes).map_err(|problem| problem.at(entry.file(FILE).display()))?;
    ensure!(
        found.application == wanted.application,
        "{folder} was built for another archive or class path"
    );
    ensure!(
        found.jdk == wanted.jdk,
        "{folder} was built for another JDK"
    );
    ensure!(
        found.settings == wanted.settings,
        "{folder} was built for the JVM options {:?}, and these amount to {:?}",
        found.settings.options(),
        wanted.settings.options()
    );
    // The JVM notices a truncated file, but a corrupted one crashes it.
    let class_data = entry.file(CLASS_DATA);
    let is_whole = checksum(&class_data).is_ok_and(|actual| actual == sum);
    ensure!(is_whole, "{} is damaged", class_data.display());
    Ok(())
}

fn parse(bytes: &[u8]) -> Result<(Identity, String), Problem> {
    let (mut application, mut jdk, mut options, mut sum) = Default::default();
    for line in FORMAT.parse(bytes)? {
        let line = line?;
        let value = line.expect_fields().map(|[value]| value.to_owned())?;
        match line.keyword {
            "application" => application = value,
            "jdk" => jdk = value,
            "option" => Vec::push(&mut options, value),
            "checksum" => sum = value,
            _ => return Err(line.unknown_keyword()),
        }
    }
    let settings = Settings::from_recorded(options);
    Ok((
        Identity {
            application,
            jdk,
            settings,
        },
        sum,
    ))
}

fn checksum(path: &Path) -> io::Result<String> {
    // SAFETY: cache files are replaced by rename and never changed in place.
    let bytes = unsafe { Mmap::map(&File::open(path)?)? };
    Ok(format!("{}:{:08x}", bytes.len(), crc32fast::hash(&bytes)))
}
