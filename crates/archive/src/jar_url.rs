//! Resource URLs in both of Spring Boot's spellings.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use url::Url;

use crate::{Problem, Result};

/// A `jar:nested:`, `nested:`, `jar:file:` or `file:` URL, decoded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JarUrl {
    /// The file on disk.
    pub file: PathBuf,
    /// A nested jar or folder in it, as the URL spells it: a classic folder has no trailing slash.
    pub nested: Option<String>,
    /// The entry in the innermost of those. Empty for its root.
    pub entry: String,
}

impl JarUrl {
    pub fn parse(url: &str) -> Result<Self> {
        let expected =
            "expected a URL that starts with `jar:nested:`, `jar:file:`, `nested:` or `file:`";
        Self::split(url.trim()).ok_or_else(|| Problem::Invalid(expected.into()).at(url))
    }

    fn split(url: &str) -> Option<Self> {
        let url = url.split_once('#').map_or(url, |(url, _fragment)| url);
        let (location, entry) = match strip_scheme(url, "jar:") {
            Some(inner) => inner.split_once("!/").unwrap_or((inner, "")),
            None => (url, ""),
        };
        let (file, nested, entry) = match strip_scheme(location, "nested:") {
            Some(location) => match location.rsplit_once("/!") {
                Some((file, nested)) => (file, Some(nested), entry),
                None => (location, None, entry),
            },
            None => match (strip_scheme(location, "file:")?, entry.split_once("!/")) {
                (file, Some((nested, entry))) => (file, Some(nested), entry),
                (file, None) => (file, None, entry),
            },
        };
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        Some(Self {
            file: Url::parse(&format!("file:{file}"))
                .ok()?
                .to_file_path()
                .ok()?,
            nested: nested.map(decode),
            entry: decode(entry),
        })
    }
}

fn strip_scheme<'u>(url: &'u str, scheme: &str) -> Option<&'u str> {
    let (start, rest) = url.split_at_checked(scheme.len())?;
    start.eq_ignore_ascii_case(scheme).then_some(rest)
}
