//! `packager runtime`: a folder that runs an archive on a machine with no Java.

mod image;
mod modules;
mod start;

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use indicatif::DecimalBytes;
use nestjar_archive::Layout;
use nestjar_jvm::Jdk;
use walkdir::WalkDir;

use crate::package::Package;
use crate::{Error, traced};

const OLDEST_JAVA: u32 = 17;
const RUNTIME_FOLDER: &str = "runtime";

/// Write a folder with the archive, a start script, and only the parts of Java that it needs
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A Nestjar or Spring Boot archive
    app: PathBuf,
    /// The folder to write. It must be new or empty
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// Traces from `launcher trace`, for modules that no class file names
    #[arg(long, value_name = "FILE", num_args = 1..)]
    trace: Vec<PathBuf>,
    /// More JDK modules, such as `java.instrument` for an agent
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    add_modules: Vec<String>,
    /// The JDK to take the runtime from: its folder or its `java`
    #[arg(long, value_name = "PATH")]
    java: Option<PathBuf>,
}

/// Returns the summary.
pub fn run(args: &Args) -> Result<String> {
    let (app, target) = (&args.app, &args.output);
    let is_free = !target.exists() || target.read_dir().is_ok_and(|mut it| it.next().is_none());
    ensure!(
        is_free,
        "{} exists, and is not an empty folder",
        target.display()
    );
    ensure!(
        !app.is_dir(),
        "{}: it is a folder\nhint: package it first, with `packager build`",
        app.display()
    );
    let (package, source) = traced::open(app)?;
    let catalog = source.catalog()?;
    let trace = traced::read_traces(&args.trace, &package, &catalog)?;

    let start_class = package
        .start_class()
        .and_then(|class| catalog.class(&class));
    let needed = start_class.map_or(Ok(None), |class| class.java_version())?;
    let jdk = Jdk::find(args.java.as_deref(), needed.unwrap_or(0).max(OLDEST_JAVA))?;
    let available = image::Contents::of(&jdk)?;
    let modules = modules::needed(&package, &catalog, &trace, &available, &args.add_modules)?;

    let cannot_write = |cause| Error::Write {
        path: target.clone(),
        cause,
    };
    let staging = staging_folder(target).map_err(cannot_write)?;
    // A temporary folder is private, so the one that will be published is made inside it.
    let folder = staging.path().join("folder");
    image::link(&jdk, &modules, &folder.join(RUNTIME_FOLDER))?;
    let script = add_application(app, &package, &folder).map_err(cannot_write)?;
    let java_size = size_of(&folder.join(RUNTIME_FOLDER))?;
    fs::rename(&folder, target).map_err(cannot_write)?;
    Ok(format!(
        "Wrote {}: start it with {}\n  Java {} ({}): {}\n",
        target.display(),
        target.join(script).display(),
        jdk.version(),
        DecimalBytes(java_size),
        Vec::from_iter(modules).join(", "),
    ))
}

fn staging_folder(target: &Path) -> io::Result<tempfile::TempDir> {
    let target = std::path::absolute(target)?;
    let parent = target.parent().unwrap_or(&target);
    fs::create_dir_all(parent)?;
    crate::unfinished::create(|| tempfile::TempDir::with_prefix_in(".nestjar-", parent))
}

/// Returns the script's name.
fn add_application(app: &Path, package: &Package, folder: &Path) -> io::Result<&'static str> {
    // Spring Boot finds a war's web content by its extension.
    let is_war = package.layout == Layout::War;
    let archive = if is_war { "app.war" } else { "app.jar" };
    fs::copy(app, folder.join(archive))?;
    start::write(folder, archive, &package.jvm_args)
}

fn size_of(folder: &Path) -> Result<u64> {
    let sizes = WalkDir::new(folder)
        .into_iter()
        .map(|entry| Ok(entry?.metadata()?.len()));
    sizes
        .sum::<Result<u64, walkdir::Error>>()
        .context("cannot measure the runtime")
}
