//! Prints an answer for people or for programs.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result};
use serde::Serialize;

#[derive(Debug, clap::Args)]
pub struct Format {
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

impl Format {
    pub fn print(&self, report: &(impl Display + Serialize)) -> Result<()> {
        let text = match self.json {
            true => serde_json::to_string_pretty(report)? + "\n",
            false => report.to_string(),
        };
        until_closed(io::stdout().write_all(text.as_bytes())).context("cannot write the report")
    }
}

/// A reader such as `head` closes the pipe when it has enough, which is no failure.
pub fn until_closed(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Lays rows out in columns. Those in `right` are aligned to the right.
pub fn table<const N: usize>(rows: &[[String; N]], right: &[usize]) -> String {
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    });
    let mut text = String::new();
    for row in rows {
        let cells = row
            .iter()
            .zip(widths)
            .enumerate()
            .map(|(column, (cell, width))| match right.contains(&column) {
                true => format!("{cell:>width$}"),
                false => format!("{cell:width$}"),
            });
        text += Vec::from_iter(cells).join("  ").trim_end();
        text.push('\n');
    }
    text
}

/// `1 class`, `2 classes`.
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
