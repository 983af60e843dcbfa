//! `@FILE` arguments, for class paths too long for a command line.

use std::ffi::OsString;
use std::fs;

use nestjar_archive::Problem;

use crate::Result;

pub const HELP: &str = "@FILE stands for the lines of FILE, one argument a line, taken literally.";

/// Replaces each `@FILE` with the lines of that file. `@@x` stands for the argument `@x`.
pub fn expand(arguments: impl IntoIterator<Item = OsString>) -> Result<Vec<OsString>> {
    let mut expanded = Vec::new();
    for argument in arguments {
        match argument.to_str().and_then(|text| text.strip_prefix('@')) {
            None => expanded.push(argument),
            Some(literal) if literal.starts_with('@') => expanded.push(literal.into()),
            Some(path) => {
                let text =
                    fs::read_to_string(path).map_err(|error| Problem::from(error).at(path))?;
                let lines = text.trim_start_matches('\u{feff}').split(['\r', '\n']);
                expanded.extend(
                    lines
                        .filter(|line| !line.trim().is_empty())
                        .map(OsString::from),
                );
            }
        }
    }
    Ok(expanded)
}
