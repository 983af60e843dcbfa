//! Writes a jar from files of other jars and folders.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Seek, Write};

use anyhow::{Context, Result};
use nestjar_archive::{TreeEntry, names};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// Stored, because the JVM would inflate a class on every launch.
const STORED: SimpleFileOptions =
    SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);

/// By their names in the new jar.
pub type Files<'a> = BTreeMap<String, TreeEntry<'a>>;

/// Every folder gets an entry, since frameworks scan from those.
pub fn write_jar(manifest: &[u8], files: &Files, output: impl Write + Seek) -> Result<()> {
    let mut jar = ZipWriter::new(output);
    let mut folders = HashSet::from(["META-INF/"]);
    jar.add_directory("META-INF/", STORED)?;
    jar.start_file(names::MANIFEST, STORED)?;
    jar.write_all(manifest)?;
    for (name, entry) in files.iter().filter(|(name, _)| !describes_its_zip(name)) {
        for folder in name.match_indices('/').map(|(slash, _)| &name[..=slash]) {
            if folders.insert(folder) {
                jar.add_directory(folder, STORED)?;
            }
        }
        if !entry.is_folder() {
            jar.start_file(name, STORED.large_file(entry.size() >= u32::MAX.into()))?;
            io::copy(&mut entry.reader()?, &mut jar)
                .with_context(|| format!("cannot copy {}", entry.location()))?;
        }
    }
    Ok(jar.finish()?.flush()?)
}

/// Such a file would be wrong in another zip.
fn describes_its_zip(name: &str) -> bool {
    name.eq_ignore_ascii_case(names::MANIFEST)
        || names::is_signature(name)
        || name == names::JAR_INDEX
}
