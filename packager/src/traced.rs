//! A packaged application and the traces of its runs, which `shrink`, `runtime` and `native` take.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use nestjar_analysis::Catalog;
use nestjar_archive::trace::Trace;
use nestjar_archive::{Application, Element, Kind, Tree};

use crate::package::{Package, Role};
use crate::{Error, Timestamp, is_same_file, remote};

/// The input's class path, which stays as it was while its package changes.
pub struct Source {
    pub application: Arc<Application>,
    remote: HashMap<Element, Tree>,
}

pub fn refuse_to_overwrite(app: &Path, traces: &[PathBuf], output: &Path) -> Result<(), Error> {
    let mut inputs = traces.iter().map(PathBuf::as_path).chain([app]);
    match inputs.any(|input| is_same_file(input, output)) {
        true => Err(Error::OutputIsInput(output.to_owned())),
        false => Ok(()),
    }
}

/// Opens an archive that can be run, and fetches its remote libraries.
pub fn open(path: &Path) -> Result<(Package, Source)> {
    let mut package = Package::open(path, Timestamp::from_environment()?)?;
    ensure!(
        matches!(package.source.kind, Kind::Nestjar | Kind::SpringBoot),
        "{}: not a Nestjar or Spring Boot archive\nhint: package it first, with `packager build`",
        path.display()
    );
    remote::fetch(&mut package)?;
    let remote = package
        .libraries
        .iter()
        .filter(|it| matches!(it.role, Role::Remote(_)));
    let remote = remote.filter_map(|it| Some((it.origin.clone()?, Tree::Jar(it.jar()?.clone()))));
    let source = Source {
        application: Arc::clone(&package.source),
        remote: remote.collect(),
    };
    Ok((package, source))
}

impl Source {
    pub fn catalog(&self) -> Result<Catalog<'_>> {
        let mut places = Vec::new();
        for (position, element) in self.application.elements().iter().enumerate() {
            let tree = self
                .application
                .tree(position)?
                .or(self.remote.get(element));
            places.extend(tree.map(|tree| (element, tree)));
        }
        Ok(Catalog::new(&self.application, places)?)
    }
}

/// Merges traces, and refuses those of another application.
///
/// Some may be runs of another main class of the archive, but not all.
pub fn read_traces(paths: &[PathBuf], package: &Package, catalog: &Catalog) -> Result<Trace> {
    let start_class = package.start_class();
    let another = |path: &Path, class: &str| {
        let own = start_class
            .as_ref()
            .map(|own| format!(", and this archive starts `{own}`"));
        format!(
            "{}: it is a trace of `{class}`{}",
            path.display(),
            own.unwrap_or_default()
        )
    };
    let mut merged = Trace::default();
    for path in paths {
        let trace = Trace::read(path)?;
        ensure!(
            !trace.start_classes.is_empty(),
            "{}: the trace records no run",
            path.display()
        );
        for class in &trace.start_classes {
            ensure!(catalog.class(class).is_some(), another(path, class));
        }
        check_classes(path, &trace, catalog)?;
        merged.merge(trace);
    }
    if let Some((own, other)) = start_class.as_ref().zip(merged.start_classes.first()) {
        ensure!(
            merged.start_classes.contains(own),
            another(&paths[0], other)
        );
    }
    Ok(merged)
}

/// Two applications can share a main class's name. A few missing classes only mean an upgrade.
fn check_classes(path: &Path, trace: &Trace, catalog: &Catalog) -> Result<()> {
    // An absolute path is a jar from outside, such as one on `loader.path`.
    let packed = trace
        .classes
        .iter()
        .filter(|it| it.jdk_module().is_none() && !Path::new(&it.source).is_absolute());
    let (present, missing): (Vec<_>, Vec<_>) =
        packed.partition(|it| catalog.class(&it.name).is_some());
    let Some(example) = missing.first() else {
        return Ok(());
    };
    let finding = format!(
        "the archive lacks {} of its {} classes, such as `{}`",
        missing.len(),
        missing.len() + present.len(),
        example.name
    );
    let path = path.display();
    ensure!(
        missing.len() < present.len(),
        "{path}: it is a trace of another application: {finding}"
    );
    eprintln!("warning: {path}: it is out of date: {finding}");
    Ok(())
}
