//! `layers.idx`, which sorts an archive's entries into the layers of a container image.

use std::collections::HashMap;
use std::fmt::Write;

use globset::GlobMatcher;
use nestjar_archive::Tree;
use nestjar_archive::layout::BOOT_LOADER;

use crate::{Error, Result};

/// Spring Boot's layers, which Dockerfiles name, from the least often changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DefaultLayer {
    Dependencies,
    Loader,
    Snapshots,
    Application,
}

impl DefaultLayer {
    fn name(self) -> &'static str {
        match self {
            Self::Dependencies => "dependencies",
            Self::Loader => "spring-boot-loader",
            Self::Snapshots => "snapshot-dependencies",
            Self::Application => "application",
        }
    }
}

#[derive(Debug)]
pub struct Layers {
    order: Vec<String>,
    rules: Rules,
}

#[derive(Debug)]
enum Rules {
    /// Layer names and their patterns. The first match wins.
    Patterns(Vec<(String, GlobMatcher)>),
    /// The position in the order of each path that the input's index lists.
    Inherited {
        paths: HashMap<String, usize>,
        input: Tree,
    },
}

impl Default for Layers {
    fn default() -> Self {
        Self::custom(Vec::new(), Vec::new())
    }
}

impl Layers {
    /// With an empty `order`, new layers go just before the application's.
    pub fn custom(patterns: Vec<(String, GlobMatcher)>, mut order: Vec<String>) -> Self {
        use DefaultLayer::{Application, Dependencies, Loader, Snapshots};
        if order.is_empty() {
            order.extend(
                [Dependencies, Loader, Snapshots, Application].map(|layer| layer.name().to_owned()),
            );
            for (layer, _) in &patterns {
                if !order.contains(layer) {
                    order.insert(order.len() - 1, layer.clone());
                }
            }
        }
        Self {
            order,
            rules: Rules::Patterns(patterns),
        }
    }

    /// Keeps each entry of `input` in the layer where its `index` has it.
    pub(super) fn inherit(index: &[u8], input: Tree) -> Self {
        let (mut order, mut paths) = (Vec::new(), HashMap::new());
        for line in String::from_utf8_lossy(index)
            .trim_start_matches('\u{feff}')
            .lines()
        {
            let Some(item) = line.trim().strip_prefix("- \"") else {
                continue;
            };
            if let Some(layer) = item.strip_suffix("\":") {
                order.push(layer.to_owned());
            } else if let (Some(path), Some(layer)) =
                (item.strip_suffix('"'), order.len().checked_sub(1))
            {
                paths.entry(path.to_owned()).or_insert(layer);
            }
        }
        if order.is_empty() {
            return Self::default();
        }
        Self {
            order,
            rules: Rules::Inherited { paths, input },
        }
    }

    /// The index's text, given each file and empty folder of the archive.
    pub(super) fn index(&self, entries: Vec<(&str, DefaultLayer)>) -> Result<String> {
        let assign = |(name, default)| Ok((name, self.layer_of(name, default)?));
        let mut assigned = entries
            .into_iter()
            .map(assign)
            .collect::<Result<Vec<_>>>()?;
        assigned.sort_unstable();
        let mut paths = vec![Vec::new(); self.order.len()];
        collapse(&assigned, 0, &mut paths);

        let mut text = String::new();
        for (layer, paths) in self.order.iter().zip(paths) {
            let _ = writeln!(text, "- \"{layer}\":");
            for path in paths {
                if path.contains(['\r', '\n']) {
                    return Err(Error::UnlistableName(path.to_owned()));
                }
                let _ = writeln!(text, "  - \"{path}\"");
            }
        }
        Ok(text)
    }

    fn layer_of(&self, name: &str, default: DefaultLayer) -> Result<usize> {
        let position = |layer: &str| self.order.iter().position(|listed| listed == layer);
        match &self.rules {
            Rules::Patterns(patterns) => {
                let matched = patterns.iter().find(|(_, pattern)| pattern.is_match(name));
                let layer = matched.map_or(default.name(), |(layer, _)| layer);
                position(layer).ok_or_else(|| Error::UnorderedLayer {
                    entry: name.to_owned(),
                    layer: layer.to_owned(),
                })
            }
            Rules::Inherited { paths, input } => {
                let listed = |name: &str| {
                    let folders = name.match_indices('/').map(|(slash, _)| &name[..=slash]);
                    folders
                        .chain([name])
                        .filter_map(|path| paths.get(path).copied())
                        .min()
                };
                Ok(input
                    .find(name)
                    .and_then(|_| listed(name))
                    .or_else(|| position(default.name()))
                    .or_else(|| listed(BOOT_LOADER).filter(|_| default == DefaultLayer::Loader))
                    .unwrap_or(self.order.len() - 1))
            }
        }
    }
}

/// Lists sorted entries that share their first `depth` bytes, with one line for a folder whose
/// content is all in one layer.
fn collapse<'n>(entries: &[(&'n str, usize)], depth: usize, paths: &mut [Vec<&'n str>]) {
    let child = |name: &'n str| {
        name[depth..]
            .find('/')
            .map_or(name, |slash| &name[..=depth + slash])
    };
    for group in entries.chunk_by(|(a, _), (b, _)| child(a) == child(b)) {
        let (path, layer) = (child(group[0].0), group[0].1);
        if group.iter().all(|&(_, other)| other == layer) {
            paths[layer].push(path);
        } else {
            // The folder's own entry would claim everything in it.
            let content = group
                .iter()
                .position(|&(name, _)| name != path)
                .unwrap_or(group.len());
            collapse(&group[content..], path.len(), paths);
        }
    }
}
