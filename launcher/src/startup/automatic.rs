//! The automatic cache: the first launch records, the second starts a builder, later ones use it.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::recording::{Progress, Recording};
use super::{Identity, IfUnusable, aot, builder, missed, options_to_use, record};
use crate::cache::{Cache, Entry};
use crate::launch::Launch;

/// What the cache adds to one launch.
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
    if let Some(options) = aot::options_to_use(launch, &identity, &entry, if_unusable) {
        tracing::info!(
            "using the start-up cache in {}, with its AOT cache",
            entry.path().display()
        );
        entry.mark_used();
        return Ok(Additions {
            options,
            lock: None,
        });
    }
    if record::exists(&entry) {
        match record::verify(&entry, &identity) {
            Ok(()) => return Ok(use_cache(launch, &identity, &entry, if_unusable)),
            Err(damage) if if_unusable == IfUnusable::Fail => return Err(damage),
            Err(damage) => tracing::info!("{damage:#}"),
        }
    }
    ensure!(
        if_unusable == IfUnusable::CarryOn,
        "none has been built for this archive, JDK and JVM options\n\
         hint: build one with `launcher warm`"
    );

    let recording = Recording::of(cache, &identity);
    let started = match recording.progress() {
        Progress::None => recording.start(&launch.target.name())?,
        Progress::Underway => None,
        Progress::Done => {
            builder::start(launch, &identity, &entry)?;
            bail!("building it in the background");
        }
    };
    let (options, lock) = started.context("another launch is recording")?;
    tracing::info!("no start-up cache yet: recording this launch");
    cache.evict();
    Ok(Additions {
        options: options.into(),
        lock: Some(lock),
    })
}

fn use_cache(
    launch: &Launch,
    identity: &Identity,
    entry: &Entry,
    if_unusable: IfUnusable,
) -> Additions {
    tracing::info!("using the start-up cache in {}", entry.path().display());
    entry.mark_used();
    if missed::are_reported(entry) {
        match builder::start(launch, identity, entry) {
            Ok(()) => tracing::info!("adding the classes that it lacks, in the background"),
            Err(reason) => tracing::info!("it lacks many classes, but {reason:#}"),
        }
    }
    Additions {
        options: options_to_use(entry.path(), if_unusable),
        lock: None,
    }
}
