//! Runs the Java downloader. Its `Main` class describes the protocol.

use std::ffi::OsString;
use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use indicatif::{ProgressBar, ProgressStyle};
use nestjar_jvm::{Jdk, options_in_variable};
use nestjar_loader::{Placement, SourceSet};
use tempfile::{NamedTempFile, TempPath};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::{Error, Location};

const BAR: &str = "Downloading {wide_bar} {bytes}/{total_bytes} {bytes_per_sec}";
const COUNTER: &str = "Downloading {bytes} {bytes_per_sec}";

/// A verified file in the cache.
#[derive(Clone, Debug)]
pub struct Download {
    pub file: PathBuf,
    /// Its SHA-256, in lower-case hexadecimal.
    pub pin: String,
}

/// Fetches in parallel, with a progress bar on a terminal, and returns the files in the order given.
///
/// `jvm_options` are the user's. Only the proxy, TLS and other network properties apply, among them
/// and in the variables that every JVM reads.
pub fn fetch(
    jdk: &Jdk,
    jvm_options: &[OsString],
    locations: &[Location],
) -> Result<Vec<Download>, Error> {
    let Some(first) = locations.first() else {
        return Ok(Vec::new());
    };
    tracing::debug!("fetching {locations:?}");
    let [tool, launcher, last] = Jdk::OPTION_VARIABLES.map(options_in_variable);
    let options = [tool?, launcher?, jvm_options.to_vec(), last?].concat();
    match ask(jdk, &request(&options, locations)) {
        Ok(Answer {
            error: Some(message),
            ..
        }) => Err(Error::Download(message)),
        Ok(answer) if answer.downloads.len() == locations.len() => Ok(answer.downloads),
        other => Err(Error::Downloader {
            url: first.to_string(),
            source: other.map_or_else(|error| error, |answer| io::Error::other(answer.last_line)),
        }),
    }
}

#[derive(Default)]
struct Answer {
    downloads: Vec<Download>,
    error: Option<String>,
    /// What the JVM itself said last, in case it is all that there is.
    last_line: String,
}

fn request(jvm_options: &[OsString], locations: &[Location]) -> String {
    let words = jvm_options
        .iter()
        .map(|option| option.to_string_lossy().into_owned())
        .filter(|option| option.starts_with("-D"))
        .chain(locations.iter().map(Location::expose));
    words.map(|word| word + "\0").collect::<String>() + "\0"
}

fn ask(jdk: &Jdk, request: &str) -> io::Result<Answer> {
    let classes = write_classes()?;
    let (mut downloader, output) = start(jdk, &classes)?;
    // Closing stdin cancels the download, so it stays open until `wait`.
    let mut input = downloader.stdin.as_ref().expect("stdin is piped");
    // Once it reports, the JVM has the jar open. Where the system lets the file go so soon, Ctrl-C
    // cannot leave it behind.
    let on_progress = || drop(fs::remove_file(&classes));
    let answer = input
        .write_all(request.as_bytes())
        .and_then(|()| read_answer(output, on_progress));
    downloader.wait()?;
    answer
}

fn write_classes() -> io::Result<TempPath> {
    let mut jar = ZipWriter::new(NamedTempFile::with_prefix("nestjar-")?);
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for file in Placement::Root.files(&[SourceSet::Core, SourceSet::Fetch]) {
        jar.start_file(file.name, stored)?;
        jar.write_all(&file.bytes)?;
    }
    Ok(jar.finish()?.into_temp_path())
}

fn start(jdk: &Jdk, classes: &Path) -> io::Result<(Child, impl Read + use<>)> {
    let (output, writer) = io::pipe()?;
    let mut command = Command::new(jdk.java());
    // They may start agents or open debug ports. Their properties travel in the request.
    for variable in Jdk::OPTION_VARIABLES {
        command.env_remove(variable);
    }
    command
        .args(["-Xmx64m", "-XX:+UseSerialGC", "-cp"])
        .arg(classes)
        .arg(Placement::Root.class_name("fetch.Main"))
        .arg("--allow-unpinned")
        .stdin(Stdio::piped())
        .stdout(writer.try_clone()?)
        .stderr(writer);
    Ok((command.spawn()?, output))
}

fn read_answer(output: impl Read, on_progress: impl Fn()) -> io::Result<Answer> {
    let mut answer = Answer::default();
    let mut bar = None;
    for line in BufReader::new(output).split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        match line.trim_end().splitn(3, '\t').collect::<Vec<_>>()[..] {
            ["progress", received, total] => {
                on_progress();
                if let (Ok(received @ 1..), Ok(total)) = (received.parse(), total.parse()) {
                    show(
                        bar.get_or_insert_with(ProgressBar::no_length),
                        received,
                        total,
                    );
                }
            }
            ["file", pin, path] => answer.downloads.push(Download {
                file: path.into(),
                pin: pin.into(),
            }),
            ["error", message] => answer.error = Some(message.into()),
            _ => answer.last_line = line.trim().into(),
        }
    }
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }
    Ok(answer)
}

/// `indicatif` draws on stderr, and only if that is a terminal.
fn show(bar: &ProgressBar, received: u64, total: u64) {
    let template = if total == 0 { COUNTER } else { BAR };
    bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    bar.update(|state| {
        state.set_len(total);
        state.set_pos(received);
    });
}
