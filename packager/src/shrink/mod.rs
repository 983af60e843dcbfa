//! `packager shrink`: the same archive without the files that it does not use.

mod summary;
mod uses;

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use globset::Glob;
use nestjar_analysis::reachability::{Policy, Selection};
use nestjar_analysis::{Catalog, ProviderList};
use nestjar_archive::{Element, Tree, layout};
use rayon::prelude::*;

use crate::package::{Content, Files, Library, Package};
use crate::{Output, traced};
pub use summary::Summary;

/// Write a smaller archive, without the library classes that it cannot use
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A Nestjar or Spring Boot archive
    app: PathBuf,
    /// Traces from `launcher trace`
    #[arg(long, value_name = "FILE", required = true, num_args = 1..)]
    trace: Vec<PathBuf>,
    /// The archive to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Also keep these classes (`a.b.*`), resources (`a/*.txt`) or libraries (`h2-*.jar`)
    #[arg(long, value_name = "GLOB")]
    keep: Vec<Glob>,
    /// Keep only the classes and resources that were traced. Any other path will fail
    #[arg(long)]
    exact: bool,
}

pub fn run(args: &Args) -> Result<Summary> {
    traced::refuse_to_overwrite(&args.app, &args.trace, &args.output)?;
    let (mut package, source) = traced::open(&args.app)?;
    let catalog = source.catalog()?;
    let trace = traced::read_traces(&args.trace, &package, &catalog)?;

    let uses = uses::gather(&package, &catalog, trace, &args.keep)?;
    let policy = if args.exact {
        Policy::Exact
    } else {
        Policy::Reachable
    };
    let selection = Selection::new(&catalog, &uses, policy)?;

    let mut summary = Summary::before(&package, &args.output);
    thin_application(&mut package, &catalog, &selection);
    thin_libraries(&mut package, &catalog, &selection)?;
    list_removed(&mut package, &selection)?;

    let output = Output::create(&args.output, package.is_executable)?;
    package.write(&output)?;
    summary.after(
        &package,
        output.file().metadata()?.len(),
        selection.removed_classes.len(),
    );
    output.publish()?;
    Ok(summary)
}

fn thin_application(package: &mut Package, catalog: &Catalog, selection: &Selection) {
    let places = catalog.places().iter().zip(&selection.kept);
    let own = places.filter(|(place, _)| place.is_application());
    let kept: HashSet<&str> = own.flat_map(|(_, kept)| kept).copied().collect();
    let mut emptied_folders = BTreeSet::new();
    package.application.retain(|name, _| {
        let stays = kept.contains(name.as_str());
        if !stays {
            let folders = name.match_indices('/').map(|(slash, _)| &name[..=slash]);
            emptied_folders.extend(folders.filter_map(|folder| kept.get(folder)).copied());
        }
        stays
    });
    let folder = |name: &str| (name.to_owned(), Content::Stored(Cow::Borrowed(&[])));
    package
        .application
        .extend(emptied_folders.into_iter().map(folder));
}

fn thin_libraries(package: &mut Package, catalog: &Catalog, selection: &Selection) -> Result<()> {
    let places = catalog.places().iter().zip(&selection.kept);
    let by_element: HashMap<&Element, _> = places
        .map(|(place, kept)| (place.element, (place.tree, kept)))
        .collect();
    let thin = |mut library: Library| -> Result<Option<Library>> {
        let Some((tree, kept)) = library.origin.as_ref().and_then(|it| by_element.get(it)) else {
            return Ok(Some(library));
        };
        if kept.is_empty() {
            return Ok(None);
        }
        if let Some(files) = remaining_files(tree, kept, &selection.removed_classes)? {
            library.replace_files(&files, package.timestamp)?;
        }
        Ok(Some(library))
    };
    let libraries = std::mem::take(&mut package.libraries).into_par_iter();
    package.libraries = libraries
        .filter_map(|it| thin(it).transpose())
        .collect::<Result<_>>()?;
    Ok(())
}

/// `None` if the jar loses nothing, and so stays byte for byte.
fn remaining_files(
    jar: &Tree,
    kept: &HashSet<&str>,
    removed: &BTreeSet<String>,
) -> Result<Option<Files>> {
    let shared = Arc::new(jar.clone());
    let (mut files, mut is_changed) = (Files::new(), false);
    for entry in jar.entries()? {
        let name = entry.name();
        if !kept.contains(name) {
            is_changed = true;
            continue;
        }
        let mut content = Content::Input(Arc::clone(&shared), name.to_owned());
        if let Some(format) = ProviderList::named(name) {
            let list = entry.read()?;
            let providers = format.providers(&list);
            if providers.iter().any(|class| removed.contains(class)) {
                is_changed = true;
                if providers.iter().all(|class| removed.contains(class)) {
                    continue;
                }
                content = Content::Deflated(format.retain(&list, |class| !removed.contains(class)));
            }
        }
        files.insert(name.to_owned(), content);
    }
    Ok(is_changed.then_some(files))
}

/// The loader reads this list to explain a missing class. An earlier shrinking's list carries over.
fn list_removed(package: &mut Package, selection: &Selection) -> Result<()> {
    let earlier = package.root.remove(layout::REMOVED);
    let earlier = earlier
        .as_ref()
        .map(Content::read)
        .transpose()?
        .unwrap_or_default();
    let earlier = String::from_utf8_lossy(&earlier);
    let now = selection.removed_classes.iter().map(String::as_str);
    let classes = BTreeSet::from_iter(now.chain(earlier.lines()));
    let list: String = classes
        .into_iter()
        .flat_map(|class| [class, "\n"])
        .collect();
    package.root.insert(
        layout::REMOVED.to_owned(),
        Content::Deflated(list.into_bytes()),
    );
    Ok(())
}
