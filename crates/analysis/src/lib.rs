//! Class file analysis: main classes, conflicts and reachability.
