//! Warns of classes that two jars hold with different bytes.

use nestjar_analysis::{Catalog, hazards};
use nestjar_archive::{Element, Tree};

use crate::Result;
use crate::package::Package;

/// Reads the inputs and not the output, so that it can run while the archive is being written.
pub fn warning(package: &Package) -> Result<Option<String>> {
    let classes = Element::Classes(package.layout.locations().classes.to_owned());
    let places: Vec<_> = package
        .class_path()
        .filter_map(|part| match part {
            Some(library) => Some((
                library.element(package.layout),
                Tree::Jar(library.jar()?.clone()),
            )),
            None => Some((classes.clone(), package.input_classes()?)),
        })
        .collect();
    let places = places.iter().map(|(element, tree)| (element, tree));
    Ok(hazards::conflict_warning(&Catalog::new(
        &package.source,
        places.collect(),
    )?)?)
}
