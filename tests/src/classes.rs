//! The tests' Java programs, compiled once and kept under `target/`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::{Jdk, Run, cached, class_path, files_under, repository};

/// Class files by entry name, such as `probe/Say.class`.
#[derive(Clone, Debug)]
pub struct Classes {
    folder: PathBuf,
    files: BTreeMap<String, Vec<u8>>,
}

impl Classes {
    /// Compiles every source under `tests/java/SOURCES` for Java 17.
    pub fn compile(sources: &str) -> Self {
        Self::compile_with(sources, 17, &[])
    }

    /// Compiles for Java `release`, which must be installed, against jars or folders.
    pub fn compile_with(sources: &str, release: u32, libraries: &[PathBuf]) -> Self {
        let source_folder = repository("tests/java").join(sources);
        let source_files = files_under(&source_folder);
        let folders = libraries.iter().filter(|library| library.is_dir());
        let library_files: Vec<_> = folders.map(files_under).collect();
        let jdk = Jdk::all().iter().find(|jdk| jdk.version >= release);
        let jdk = jdk.unwrap_or_else(|| panic!("{sources} needs JDK {release}"));

        let name = format!("classes/{}-{release}", sources.replace('/', "-"));
        let key = (&source_files, libraries, library_files, jdk);
        let folder = cached(&name, key, |output| {
            jdk.tool("javac")
                .current_dir(&source_folder)
                .args(["--release", &release.to_string()])
                .args(["-encoding", "UTF-8", "-proc:none", "-parameters"])
                .args(["-Xlint:all,-path,-options,-classfile", "-Werror"])
                // Indified string concatenation would cost every test's JVM some 20 ms.
                .args(["-XDstringConcat=inline", "-d"])
                .arg(output)
                .arg("-cp")
                .arg(class_path(libraries.iter().chain([&output.to_owned()])))
                .args(source_files.keys().filter(|name| name.ends_with(".java")))
                .succeeds();
        });
        let files = files_under(&folder);
        Self { folder, files }
    }

    /// Where all the classes are. Tests share it, so leave it as it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The class file of a class such as `probe.Say`.
    pub fn get(&self, class: &str) -> &[u8] {
        let found = self.files.get(&entry_name(class));
        found.unwrap_or_else(|| panic!("no class {class} in {}", self.folder.display()))
    }

    /// A class file with every `from` replaced by `to`, of the same length. It makes variants and
    /// renamed copies of a class without compiling again.
    pub fn patched(&self, class: &str, from: &str, to: &str) -> Vec<u8> {
        assert_eq!(from.len(), to.len(), "{from:?} and {to:?} differ in length");
        let mut bytes = self.get(class).to_vec();
        for start in 0..=bytes.len() - from.len() {
            if bytes[start..].starts_with(from.as_bytes()) {
                bytes[start..start + to.len()].copy_from_slice(to.as_bytes());
            }
        }
        assert!(
            from == to || bytes != self.get(class),
            "no {from:?} in {class}"
        );
        bytes
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(name, bytes)| (&**name, &**bytes))
    }
}

pub(crate) fn entry_name(class: &str) -> String {
    format!("{}.class", class.replace('.', "/"))
}
