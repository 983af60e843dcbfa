//! The automatic cache: the first launch records, the second starts a builder, later ones use it.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use nestjar_jvm::Jdk;

use super::build::Build;
use super::recording::{Progress, Recording};
use super::{Identity, IfUnusable, memory_limit, missed, options_to_use, record};
use crate::cache::{Cache, Entry};
use crate::launch::Launch;
use crate::options::joined;
use crate::process;
use crate::target::Source;

/// One byte for each background build that has begun since the last that succeeded.
const ATTEMPTS: &str = "attempts";
const MOST_ATTEMPTS: u64 = 3;

/// What the cache adds to one launch.
#[derive(Default)]
pub struct Additions {
    pub options: Vec<OsString>,
    /// For the JVM to hold while it records.
    pub lock: Option<File>,
}

/// Uses the cache, or takes the next step toward one. An error says why this launch goes without.
pub fn prepare(
    launch: &Launch,
    cache: &Cache,
    jar: &Path,
    if_unusable: IfUnusable,
) -> Result<Additions> {
    let identity = Identity::of(launch)?;
    let entry = identity.entry_in(cache, jar)?;
    if record::exists(&entry) {
        match record::verify(&entry, &identity) {
            Ok(()) => {
                tracing::info!("using the start-up cache in {}", entry.path().display());
                entry.mark_used();
                if missed::are_reported(&entry) {
                    match start_builder(launch, &identity, &entry) {
                        Ok(()) => {
                            tracing::info!("adding the classes that it lacks, in the background")
                        }
                        Err(reason) => tracing::info!("it lacks many classes, but {reason:#}"),
                    }
                }
                let options = options_to_use(entry.path(), if_unusable);
                return Ok(Additions {
                    options,
                    lock: None,
                });
            }
            Err(damage) if if_unusable == IfUnusable::Fail => return Err(damage),
            Err(damage) => tracing::info!("{damage:#}"),
        }
    }
    ensure!(
        if_unusable == IfUnusable::CarryOn,
        "none has been built for this archive, JDK and JVM options\nhint: build one with `launcher warm`"
    );

    let recording = Recording::of(cache, &identity);
    let progress = recording.progress();
    if progress == Progress::Done {
        start_builder(launch, &identity, &entry)?;
        bail!(
            "building it in the background, in {}",
            entry.path().display()
        );
    }
    let started = match progress {
        Progress::None => recording.start(&launch.target.name())?,
        _ => None,
    };
    let (options, lock) = started.context("another launch is recording")?;
    tracing::info!("no start-up cache yet: recording this launch");
    cache.evict();
    Ok(Additions {
        options: options.into(),
        lock: Some(lock),
    })
}

fn start_builder(launch: &Launch, identity: &Identity, entry: &Entry) -> Result<()> {
    let refusal = "\nhint: build it with `launcher warm`";
    ensure!(
        env::var_os("CI").is_none_or(|value| value.is_empty()),
        "nothing is built in the background when CI is set{refusal}"
    );
    ensure!(
        !memory_limit::applies(),
        "nothing is built in the background under a memory limit{refusal}"
    );
    ensure!(!entry.is_locked(), "it is being built");
    ensure!(
        attempts(entry) < MOST_ATTEMPTS,
        "{MOST_ATTEMPTS} background builds failed{refusal}"
    );
    // Shows up a read-only or full disk now, rather than in a process for each launch.
    entry.set_label(&label(launch))?;

    // It gets the settings alone: other options may hold secrets, or start agents.
    let mut builder = Command::new(env::current_exe()?);
    for variable in Jdk::OPTION_VARIABLES
        .into_iter()
        .chain(["JAVA_OPTS", "CLASSPATH"])
    {
        builder.env_remove(variable);
    }
    builder
        .args(["warm", "--in-background"])
        .arg(joined("--java=", launch.jdk.java()));
    builder.args(
        identity
            .settings
            .options()
            .iter()
            .map(|option| joined("--jvm-arg=", option)),
    );
    let main = launch.target.chosen_main.iter();
    match &launch.target.source {
        Source::Archive(path) => builder
            .args(main.map(|main| joined("--main-class=", main)))
            .arg(std::path::absolute(path)?),
        Source::ClassPath(text) => builder.arg(joined("--class-path=", text)).args(main),
    };
    process::detach(builder)
}

/// The builder's side. It leaves the work to another builder that is at it or has finished.
pub fn build_in_background(launch: &Launch) -> Result<()> {
    let (cache, identity) = (Cache::open()?, Identity::of(launch)?);
    let jar = launch.loader_entry(&cache)?.jar;
    let entry = identity.entry_in(&cache, &jar)?;
    let Some(_lock) = entry.try_lock()? else {
        return Ok(());
    };
    let is_whole = record::verify(&entry, &identity).is_ok();
    if is_whole && !missed::are_reported(&entry) {
        return Ok(());
    }
    let recording = Recording::of(&cache, &identity);
    let mut trace = recording.trace().unwrap_or_default();
    let cached = missed::cached(&entry);
    let cached_count = cached.len();
    trace
        .classes
        .extend(cached.into_iter().chain(missed::reported(&entry)));
    if trace.classes.is_empty() {
        recording.restart();
        return Ok(());
    }
    entry.write(ATTEMPTS, &vec![b'.'; attempts(&entry) as usize + 1])?;
    let build = Build {
        launch,
        identity: &identity,
        trace: &trace,
        jvm_list: &recording.jvm_list(),
        jar: Some(&jar),
    };
    let count = build_into(&cache, &entry, &build)?;
    // Some classes can never be cached, and must not cause a build after every launch.
    if count > cached_count || !is_whole {
        missed::ask_for_report(&entry)?;
    }
    Ok(())
}

/// Builds into an entry that the caller has locked, and makes room for it.
pub fn build_into(cache: &Cache, entry: &Entry, build: &Build) -> Result<usize> {
    entry.set_label(&label(build.launch))?;
    let classes = build.write_to(entry)?;
    let _ = fs::remove_file(entry.file(ATTEMPTS));
    missed::stop_asking(entry);
    entry.mark_used();
    cache.evict();
    Ok(classes)
}

fn attempts(entry: &Entry) -> u64 {
    entry.file(ATTEMPTS).metadata().map_or(0, |file| file.len())
}

fn label(launch: &Launch) -> String {
    format!("{} on Java {}", launch.target.name(), launch.jdk.version())
}
