//! `launcher cat`: the bytes behind a resource URL.

use std::fs::File;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use nestjar_archive::{Error, JarUrl, Problem, Tree, TreeEntry};

use super::report::until_closed;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A URL as a log prints it, in single quotes: a shell expands `!`
    url: String,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let url = JarUrl::parse(&args.url)?;
    match (url.nested.as_deref(), url.entry.as_str()) {
        (None, "") => {
            let location = url.file.display().to_string();
            print(
                File::open(&url.file).map_err(|error| Error::io(&location, error))?,
                &location,
            )?;
        }
        (None, name) | (Some(name), "") => print_entry(&Tree::open(&url.file)?, name)?,
        (Some(nested), name) => print_entry(&open_nested(&Tree::open(&url.file)?, nested)?, name)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn open_nested(root: &Tree, name: &str) -> Result<Tree> {
    match folder(root, name) {
        Some(folder) => Ok(folder),
        None => Ok(Tree::Jar(find(root, name)?.open_jar()?)),
    }
}

fn print_entry(tree: &Tree, name: &str) -> Result<()> {
    if folder(tree, name).is_some() {
        bail!("{}: `{name}` is a folder", tree.location());
    }
    let entry = find(tree, name)?;
    print(entry.reader()?, &entry.location())
}

fn folder(tree: &Tree, name: &str) -> Option<Tree> {
    tree.folder(&format!("{}/", name.trim_end_matches('/')))
}

fn find<'t>(tree: &'t Tree, name: &str) -> Result<TreeEntry<'t>, Error> {
    let missing = || Problem::Invalid(format!("it has no entry `{name}`")).at(tree.location());
    tree.find(name).ok_or_else(missing)
}

fn print(mut content: impl Read, location: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let copied = io::copy(&mut content, &mut stdout).and_then(|_| stdout.flush());
    until_closed(copied).with_context(|| format!("cannot print {location}"))
}
