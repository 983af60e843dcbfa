//! Which of a class path's files an application can use.

mod graph;
mod mentions;
mod metadata;
mod selection;
mod verifier;

use std::collections::BTreeSet;

use nestjar_archive::{Result, TreeEntry};
use rayon::prelude::*;

use mentions::Mentions;
pub use selection::{Policy, Selection, Uses};

/// The internal names of the packages that class files or other files could look into.
pub fn packages_mentioned(files: &[&TreeEntry]) -> Result<BTreeSet<String>> {
    let packages_in = |file: &&TreeEntry| {
        let bytes = file.read()?;
        let Mentions { classes, words } = Mentions::of_file(file.name(), &bytes);
        let names = classes.iter().chain(&words);
        let packages = names.filter_map(|name| Some(name.rsplit_once(['.', '/'])?.0));
        let packages = BTreeSet::from_iter(packages).into_iter();
        Ok(packages.map(|package| package.replace('.', "/")).collect())
    };
    files
        .par_iter()
        .map(packages_in)
        .try_reduce(BTreeSet::new, |mut all, more| {
            all.extend(more);
            Ok(all)
        })
}
