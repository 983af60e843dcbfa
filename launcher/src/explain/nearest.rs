//! Suggests what a name that is not on the class path was meant to be.

use nestjar_analysis::{Catalog, Item};
use nestjar_archive::names::file_name;

const MOST_SUGGESTIONS: usize = 5;

/// Names whose last part is nearly right, however wrong the package or folder is. Closest first.
pub fn nearest(catalog: &Catalog, asked: &str) -> Vec<String> {
    let asked = asked.trim_matches('/').to_lowercase();
    let asked = asked.strip_suffix(".class").unwrap_or(&asked);
    let (as_class, as_resource) = (simple_name(asked), file_name(asked));
    let mut ranked = Vec::new();
    for item in catalog.by_name().map(|copies| &copies[0]) {
        let slips = match item.class() {
            Some(class) => slips_between(as_class, simple_name(class)),
            None => slips_between(as_resource, file_name(item.name())),
        };
        if let Some(slips) = slips {
            let name = spelling(item);
            let whole = strsim::osa_distance(
                &asked.replace('/', "."),
                &name.to_lowercase().replace('/', "."),
            );
            ranked.push((slips.min(whole), whole, name));
        }
    }
    ranked.sort_unstable();
    ranked
        .into_iter()
        .take(MOST_SUGGESTIONS)
        .map(|(_, _, name)| name)
        .collect()
}

/// The typing mistakes from one to the other, if they are few for its length.
fn slips_between(asked: &str, candidate: &str) -> Option<usize> {
    let allowed = (asked.len() / 4).clamp(1, 3);
    // Lengths rule out most names far more cheaply than the distance does.
    if candidate.is_empty() || asked.len().abs_diff(candidate.len()) > allowed {
        return None;
    }
    Some(strsim::osa_distance(asked, &candidate.to_lowercase())).filter(|slips| *slips <= allowed)
}

/// People write `Outer.Inner` for `Outer$Inner`, and Scala's `Name$` is `Name`.
fn simple_name(class: &str) -> &str {
    let class = class.trim_end_matches('$');
    class.rsplit(['.', '/', '$']).next().unwrap_or(class)
}

fn spelling(item: &Item) -> String {
    item.class_name().unwrap_or_else(|| item.name().to_owned())
}
