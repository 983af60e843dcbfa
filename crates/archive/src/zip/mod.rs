//! A zip that is read in place, with the JDK's reading of prefixes and duplicate names.
//!
//! The index hands the loader raw positions within each jar's directory, so this reader has to find
//! the same directory as `java.util.zip` in every file. General-purpose readers do not.

mod directory;
mod entry;
mod record;

use std::fmt;
use std::fs::File;
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub(crate) use directory::Directory;
pub use entry::Entry;
use record::Record;

use crate::bytes::Bytes;
use crate::{Error, Manifest, Problem, Result, limits, names};

/// An open zip whose directory is known to be well formed. Clones share it.
#[derive(Clone)]
pub struct Zip(Arc<Shared>);

struct Shared {
    location: String,
    bytes: Bytes,
    directory: Directory,
    /// Where each record starts, from the start of the directory.
    records: Vec<u32>,
    /// The same, sorted by name, with only the last of each name.
    by_name: OnceLock<Vec<u32>>,
    manifest_record: Option<u32>,
}

impl Zip {
    pub fn open(path: &Path) -> Result<Self> {
        let map = || {
            // Opening a pipe would wait for a writer.
            if !path.metadata()?.is_file() {
                return Err(Problem::NotZip.into());
            }
            Bytes::map(&File::open(path)?)
        };
        let bytes = map().map_err(|error| Error::io(path.display(), error))?;
        Self::parse(path.display().to_string(), bytes)
    }

    /// `location` names the zip in errors.
    pub fn from_file(location: &str, file: &File) -> Result<Self> {
        let bytes = Bytes::map(file).map_err(|error| Error::io(location, error))?;
        Self::parse(location.to_owned(), bytes)
    }

    pub fn from_bytes(location: impl Into<String>, bytes: Vec<u8>) -> Result<Self> {
        Self::parse(location.into(), Bytes::new(bytes))
    }

    fn parse(location: String, bytes: Bytes) -> Result<Self> {
        let directory = Directory::locate(&bytes).map_err(|problem| problem.at(&location))?;
        let (records, manifest_record) =
            scan(&bytes[directory.range()]).map_err(|problem| problem.at(&location))?;
        Ok(Self(Arc::new(Shared {
            location,
            bytes,
            directory,
            records,
            by_name: OnceLock::new(),
            manifest_record,
        })))
    }

    /// Its path, followed by `!/NAME` for each level of nesting.
    pub fn location(&self) -> &str {
        &self.0.location
    }

    /// The whole file, with any prefix.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The zip directory. It holds every name and CRC-32, so it identifies the content cheaply.
    pub fn directory_bytes(&self) -> &[u8] {
        &self.bytes()[self.0.directory.range()]
    }

    pub(crate) fn directory(&self) -> Directory {
        self.0.directory
    }

    /// What precedes the first entry, such as a launch script.
    pub fn prefix(&self) -> &[u8] {
        let first = self.entries().map(|entry| entry.header_position()).min();
        let directory_start = self.0.directory.start;
        &self.bytes()[..first.map_or(directory_start, |at| at.min(directory_start))]
    }

    /// Every entry in directory order, duplicates included.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> + DoubleEndedIterator {
        self.0.records.iter().map(|&at| self.entry_at(at))
    }

    /// The entries whose names start with `prefix`, by name. Of duplicates, only the last.
    pub fn entries_under<'z>(&'z self, prefix: &str) -> impl Iterator<Item = Entry<'z>> + use<'z> {
        let (sorted, prefix) = (self.by_name(), prefix.as_bytes());
        let rest = &sorted[sorted.partition_point(|&at| self.name_at(at) < prefix)..];
        let count = rest.partition_point(|&at| self.name_at(at).starts_with(prefix));
        rest[..count].iter().map(|&at| self.entry_at(at))
    }

    /// The last entry with exactly this name.
    pub fn find(&self, name: &str) -> Option<Entry<'_>> {
        self.entries_under(name)
            .next()
            .filter(|entry| entry.name() == name)
    }

    /// The manifest's entry, whose name the JDK accepts in any letter case.
    pub fn manifest_entry(&self) -> Option<Entry<'_>> {
        self.0.manifest_record.map(|at| self.entry_at(at))
    }

    pub fn manifest(&self) -> Result<Option<Manifest>> {
        let parse = |entry: Entry| {
            Manifest::parse(&entry.read()?).map_err(|problem| problem.at(entry.location()))
        };
        self.manifest_entry().map(parse).transpose()
    }

    pub fn is_signed(&self) -> bool {
        names::is_signed(self.entries().map(|entry| entry.name()))
    }

    fn entry_at(&self, at: u32) -> Entry<'_> {
        let record = Record::parse(&self.directory_bytes()[at as usize..]);
        Entry::new(self, at, record.expect("opening checks every record"))
    }

    fn name_at(&self, at: u32) -> &[u8] {
        record::name(&self.directory_bytes()[at as usize..])
    }

    fn by_name(&self) -> &[u32] {
        self.0.by_name.get_or_init(|| {
            let records = self.0.records.iter().rev();
            let mut named: Vec<_> = records.map(|&at| (self.name_at(at), at)).collect();
            named.sort_by_key(|&(name, _)| name);
            named.dedup_by_key(|&mut (name, _)| name);
            named.into_iter().map(|(_, at)| at).collect()
        })
    }
}

/// Checks each record, and returns where they start and which is the manifest. Like the JDK it
/// ignores the declared count, which old tools let overflow.
fn scan(directory: &[u8]) -> Result<(Vec<u32>, Option<u32>), Problem> {
    let (mut records, mut manifest, mut at) = (Vec::new(), None, 0);
    while at < directory.len() {
        let record = Record::parse(&directory[at..])?;
        if record.name.eq_ignore_ascii_case(names::MANIFEST) {
            manifest = Some(at as u32);
        }
        records.push(at as u32);
        at += record.length;
    }
    limits::check(
        "the number of entries",
        records.len() as u64,
        limits::ENTRIES,
    )?;
    Ok((records, manifest))
}

impl fmt::Debug for Zip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Zip").field(&self.location()).finish()
    }
}
