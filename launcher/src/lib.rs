//! Runs, caches and explains Nestjar archives.
