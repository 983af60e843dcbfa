//! Starts a launch that has no start-up cache.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use nestjar_cache::Cache;

use super::Launch;
use crate::process;

impl Launch {
    /// Becomes the JVM. `ours` are as for [`Launch::command`].
    pub fn start_uncached(&self, ours: &[OsString], arguments: &[OsString]) -> Result<ExitCode> {
        let start = |route| process::replace(self.command(ours, &route, arguments));
        let from_cache = || self.route(&Cache::open()?);
        let reason = match self.route_without_cache().map_or_else(from_cache, Ok) {
            Ok(route) => return start(route),
            Err(reason) => reason,
        };
        if let Some(route) = self.plain_route().filter(|_| self.way.has_our_loader()) {
            tracing::info!("{} is left to plain java: {reason:#}", self.target.name());
            return start(route);
        }
        tracing::info!("using a temporary folder: {reason:#}");
        let spare = Cache::spare().and_then(|cache| self.route(&cache));
        // The archive's own loader then finds the same, says so, and runs it in place.
        let in_place = || self.plain_route().filter(|_| self.is_precaution);
        start(spare.or_else(|error| in_place().ok_or(error))?)
    }
}
