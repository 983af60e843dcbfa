//! Jars written and read by the `zip` crate, independently of the code under test.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufReader, Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};

use crate::Classes;
use crate::classes::entry_name;

const MANIFEST: &str = "META-INF/MANIFEST.MF";

/// A jar in memory. Entries keep their order, and their folders get entries too.
#[derive(Clone, Debug, Default, Hash)]
pub struct Jar {
    entries: Vec<Entry>,
    omits_folders: bool,
}

#[derive(Clone, Debug, Hash)]
struct Entry {
    name: String,
    bytes: Vec<u8>,
    is_stored: bool,
}

impl Jar {
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a compressed file, or a folder if the name ends in a slash.
    pub fn file(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.push(name, bytes.as_ref(), false)
    }

    /// Adds an uncompressed file, as nested jars are.
    pub fn stored(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.push(name, bytes.as_ref(), true)
    }

    /// Adds a class such as `probe.Say`, with its nested classes.
    pub fn class(self, classes: &Classes, class: &str) -> Self {
        let nested = format!("{}$", class.replace('.', "/"));
        self.file(&entry_name(class), classes.get(class))
            .classes(classes, |name| name.starts_with(&nested))
    }

    /// Adds the classes whose entry names, such as `probe/Say.class`, are wanted.
    pub fn classes(self, classes: &Classes, is_wanted: impl Fn(&str) -> bool) -> Self {
        let wanted = classes.iter().filter(|(name, _)| is_wanted(name));
        wanted.fold(self, |jar, (name, bytes)| jar.file(name, bytes))
    }

    /// Appends an attribute to the manifest, which is created as the first entry if need be.
    pub fn attribute(mut self, name: &str, value: &str) -> Self {
        if !self.has(MANIFEST) {
            self = self.file(MANIFEST, "Manifest-Version: 1.0\r\n");
            self.entries.rotate_right(1);
        }
        let line = format!("{name}: {value}");
        let pieces: Vec<_> = line.as_bytes().chunks(70).collect();
        let manifest = self.manifest_bytes();
        manifest.extend(pieces.join(&b"\r\n "[..]));
        manifest.extend(b"\r\n");
        self
    }

    /// Starts the manifest section that later attributes go in. Add a main attribute first.
    pub fn section(mut self, name: &str) -> Self {
        self.manifest_bytes().extend(b"\r\n");
        self.attribute("Name", name)
    }

    pub fn main_class(self, class: &str) -> Self {
        self.attribute("Main-Class", class)
    }

    pub fn without(mut self, name: &str) -> Self {
        assert!(self.has(name), "no entry {name}");
        self.entries.retain(|entry| entry.name != name);
        self
    }

    /// Writes no entries for folders.
    pub fn without_folders(mut self) -> Self {
        self.entries.retain(|entry| !entry.name.ends_with('/'));
        self.omits_folders = true;
        self
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let time = DateTime::from_date_and_time(2020, 2, 2, 12, 0, 0).unwrap();
        let options = SimpleFileOptions::default().last_modified_time(time);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let mut folders = HashSet::new();
        for entry in &self.entries {
            for (slash, _) in entry.name.match_indices('/') {
                let folder = &entry.name[..=slash];
                if !self.omits_folders && folders.insert(folder) {
                    zip.add_directory(folder, options).unwrap();
                }
            }
            if !entry.name.ends_with('/') {
                let method = match entry.is_stored {
                    true => CompressionMethod::Stored,
                    false => CompressionMethod::Deflated,
                };
                let options = options.compression_method(method);
                zip.start_file(&entry.name, options).unwrap();
                zip.write_all(&entry.bytes).unwrap();
            }
        }
        zip.finish().unwrap().into_inner()
    }

    /// Writes the jar and any missing folders, and gives the path back.
    pub fn write(&self, path: impl AsRef<Path>) -> PathBuf {
        let path = path.as_ref();
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, self.to_bytes()).unwrap();
        path.to_owned()
    }

    pub fn read(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let file = File::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        Self::from_reader(BufReader::new(file))
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::from_reader(Cursor::new(bytes))
    }

    pub fn names(&self) -> Vec<&str> {
        self.entries.iter().map(|entry| &*entry.name).collect()
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| entry.name == name)
    }

    #[track_caller]
    pub fn get(&self, name: &str) -> &[u8] {
        &self.entry(name).bytes
    }

    #[track_caller]
    pub fn text(&self, name: &str) -> &str {
        str::from_utf8(self.get(name)).unwrap()
    }

    #[track_caller]
    pub fn is_stored(&self, name: &str) -> bool {
        self.entry(name).is_stored
    }

    /// An attribute of the manifest's main section.
    pub fn manifest_value(&self, name: &str) -> Option<String> {
        let text = String::from_utf8_lossy(self.get(MANIFEST));
        let unfolded = text.replace("\r\n", "\n").replace("\n ", "");
        let mut main_section = unfolded.lines().take_while(|line| !line.is_empty());
        main_section.find_map(|line| Some(line.strip_prefix(name)?.strip_prefix(": ")?.to_owned()))
    }

    fn from_reader(reader: impl Read + Seek) -> Self {
        let mut zip = ZipArchive::new(reader).unwrap();
        let entries = (0..zip.len()).map(|index| {
            let mut file = zip.by_index(index).unwrap();
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes).unwrap();
            Entry {
                name: String::from_utf8_lossy(file.name_raw()).into_owned(),
                is_stored: file.compression() == CompressionMethod::Stored,
                bytes,
            }
        });
        Self {
            entries: entries.collect(),
            omits_folders: false,
        }
    }

    fn push(mut self, name: &str, bytes: &[u8], is_stored: bool) -> Self {
        self.entries.push(Entry {
            name: name.to_owned(),
            bytes: bytes.to_owned(),
            is_stored,
        });
        self
    }

    #[track_caller]
    fn entry(&self, name: &str) -> &Entry {
        let found = self.entries.iter().find(|entry| entry.name == name);
        found.unwrap_or_else(|| panic!("no entry {name} among {:#?}", self.names()))
    }

    fn manifest_bytes(&mut self) -> &mut Vec<u8> {
        let found = self.entries.iter_mut().find(|entry| entry.name == MANIFEST);
        &mut found.expect("the jar has no manifest").bytes
    }
}
