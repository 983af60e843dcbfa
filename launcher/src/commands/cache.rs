use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Subcommand;
use indicatif::{HumanBytes, HumanDuration};

use crate::cache::{self, Bucket};

/// Show or clean the cache
#[derive(Subcommand)]
pub enum Cache {
    /// Print the cache folder
    Dir,
    /// List start-up caches, recordings and indexes, most recently used first
    List,
    /// Remove them. Downloaded and unpacked jars stay: a running application may need them
    Clean,
}

impl Cache {
    pub fn run(self) -> Result<ExitCode> {
        let text = match self {
            Self::Dir => format!("{}\n", cache::Cache::location()?.display()),
            Self::List => list()?,
            Self::Clean => return clean(),
        };
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(ExitCode::SUCCESS),
        }
    }
}

fn list() -> Result<String> {
    let (entries, limit) = (cache::Cache::open()?.usage(), cache::size_limit()?);
    let mut text = String::new();
    for usage in &entries {
        let kind = match usage.bucket {
            Bucket::Startup if crate::startup::is_built(&usage.entry) => "start-up",
            Bucket::Startup => "unfinished",
            Bucket::Recordings => "recording",
            Bucket::Plans => "index",
            Bucket::Stubs => "loader",
        };
        let size = HumanBytes(usage.bytes).to_string();
        let idle = format!("{} ago", HumanDuration(usage.idle));
        let line = format!("{kind:<10} {size:>11}  {idle:<15} {}", usage.entry.label());
        text.extend([line.trim_end(), "\n"]);
    }
    let total = entries.iter().map(|usage| usage.bytes).sum();
    eprintln!("{} of {} used", HumanBytes(total), HumanBytes(limit));
    Ok(text)
}

fn clean() -> Result<ExitCode> {
    let mut freed = 0;
    for usage in cache::Cache::open()?.usage() {
        let cannot = || format!("cannot remove {}", usage.entry.path().display());
        if usage.remove().with_context(cannot)? {
            freed += usage.bytes;
        }
    }
    eprintln!("freed {}", HumanBytes(freed));
    Ok(ExitCode::SUCCESS)
}
