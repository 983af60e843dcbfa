//! Listing the cache, and keeping it within its size.

use std::cmp::Reverse;
use std::time::{Duration, SystemTime};
use std::{env, fs, io};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::{Bucket, Cache, Entry};

const DEFAULT_LIMIT_MEGABYTES: u64 = 2048;

/// A launch that has just chosen a plan must find it there when its JVM starts.
const PLAN_GRACE: Duration = Duration::from_secs(60);
/// A running JVM may open its stub again, and stubs are small.
const STUB_GRACE: Duration = Duration::from_secs(90 * 24 * 60 * 60);

pub struct Usage {
    pub bucket: Bucket,
    pub entry: Entry,
    pub bytes: u64,
    pub idle: Duration,
}

/// In bytes.
pub fn size_limit() -> Result<u64> {
    let megabytes = match env::var("NESTJAR_CACHE_LIMIT").unwrap_or_default().trim() {
        "" => DEFAULT_LIMIT_MEGABYTES,
        text => text.parse().ok().with_context(|| {
            format!("NESTJAR_CACHE_LIMIT cannot be `{text}`: it is a number of MiB")
        })?,
    };
    Ok(megabytes.saturating_mul(1 << 20))
}

impl Cache {
    /// The launcher's entries, most recently used first.
    pub fn usage(&self) -> Vec<Usage> {
        let (now, mut all) = (SystemTime::now(), Vec::new());
        for bucket in [
            Bucket::Startup,
            Bucket::Recordings,
            Bucket::Plans,
            Bucket::Stubs,
        ] {
            let children = fs::read_dir(self.root.join(bucket.folder_name()));
            for child in children.into_iter().flatten().flatten() {
                let entry = Entry::new(child.path(), self.is_writable);
                let files = WalkDir::new(entry.path()).into_iter().flatten();
                let metadata = files
                    .flat_map(|file| file.metadata())
                    .filter(|m| m.is_file());
                let bytes = metadata.map(|metadata| metadata.len()).sum();
                let idle = now.duration_since(entry.last_used()).unwrap_or_default();
                all.push(Usage {
                    bucket,
                    entry,
                    bytes,
                    idle,
                });
            }
        }
        all.sort_by_key(|usage| usage.idle);
        all
    }

    /// Removes the least recently used entries until the rest fit.
    pub fn evict(&self) {
        let limit = size_limit().unwrap_or(DEFAULT_LIMIT_MEGABYTES << 20);
        let mut entries = self.usage();
        let mut total: u64 = entries.iter().map(|usage| usage.bytes).sum();
        entries.sort_by_key(|usage| Reverse(usage.idle));
        for usage in entries {
            let is_fresh = usage.bucket == Bucket::Plans && usage.idle < PLAN_GRACE;
            if total > limit && !is_fresh && usage.remove().unwrap_or(false) {
                tracing::info!("evicted {}", usage.entry.path().display());
                total -= usage.bytes;
            }
        }
    }
}

impl Usage {
    /// Removes the entry unless something running may need it, and says whether it did.
    pub fn remove(&self) -> io::Result<bool> {
        if self.entry.is_locked() || (self.bucket == Bucket::Stubs && self.idle < STUB_GRACE) {
            return Ok(false);
        }
        fs::remove_dir_all(self.entry.path()).map(|()| true)
    }
}
