//! What the launcher and the loader must agree on: the system properties that steer the loader, and
//! the files that pass between the two. The Java side is `nestjar.loader.launch.Protocol`, and
//! `docs/internals/protocol.md` describes the whole exchange.

use std::ffi::{OsStr, OsString};

/// The uncompressed class copies in a start-up cache's folder, which `replay.Replay` writes.
pub const CLASS_STORE_FILE: &str = "classes.jar";
/// Beside the class store. If it exists and is empty, the loader lists the classes that the store
/// lacks in it.
pub const MISSED_CLASSES_FILE: &str = "missed";
/// The class list that `replay.Replay` writes for the JVM's dump.
pub const REPLAYED_LIST_FILE: &str = "replayed-list";

/// A system property that the loader reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// The jar or folder that the JVM is started on. A loader that comes from another ignores the
    /// other properties: it is in a child JVM that was given a copy of its parent's options.
    StartedOn,
    /// The archive or exploded folder to run, when the JVM is started on the loader jar.
    Archive,
    /// A folder whose descriptor and index replace the archive's own.
    ExternalIndex,
    /// What the application is to find in `java.class.path`.
    ClassPath,
    /// The main class, in place of the manifest's.
    Main,
    /// `all` or `none` overrules the descriptor on whether every library is unpacked.
    Unpack,
    /// A trace to append to.
    Trace,
    /// `false` leaves the JDK's modules out of the trace, which saves the run some time.
    TraceModules,
    /// The start-up cache's [`CLASS_STORE_FILE`].
    ClassStore,
    /// `false` stops the loading of an embedded trace's classes on spare cores.
    Preload,
    /// `false` keeps the loader from pacing the JVM.
    Pace,
    /// `false` leaves the JVM's own loader as the system class loader.
    SystemLoader,
}

impl Property {
    pub const ALL: [Self; 12] = [
        Self::StartedOn,
        Self::Archive,
        Self::ExternalIndex,
        Self::ClassPath,
        Self::Main,
        Self::Unpack,
        Self::Trace,
        Self::TraceModules,
        Self::ClassStore,
        Self::Preload,
        Self::Pace,
        Self::SystemLoader,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::StartedOn => "nestjar.startedOn",
            Self::Archive => "nestjar.application",
            Self::ExternalIndex => "nestjar.externalIndex",
            Self::ClassPath => "nestjar.shownClassPath",
            Self::Main => "nestjar.main",
            Self::Unpack => "nestjar.unpack",
            Self::Trace => "nestjar.trace",
            Self::TraceModules => "nestjar.traceModules",
            Self::ClassStore => "nestjar.classes",
            Self::Preload => "nestjar.preload",
            Self::Pace => "nestjar.pace",
            Self::SystemLoader => "nestjar.systemLoader",
        }
    }

    /// The JVM option that sets this property: `-DNAME=VALUE`.
    pub fn option(self, value: impl AsRef<OsStr>) -> OsString {
        let mut option = OsString::from(format!("-D{}=", self.name()));
        option.push(value);
        option
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn java_declares_the_same_names() {
        let source = include_str!("../java/core/nestjar/loader/launch/Protocol.java");
        let java: BTreeSet<_> = source.split('"').skip(1).step_by(2).collect();
        let files = [CLASS_STORE_FILE, MISSED_CLASSES_FILE, REPLAYED_LIST_FILE];
        let properties = Property::ALL.map(Property::name);
        assert_eq!(java, properties.into_iter().chain(files).collect());
    }
}
