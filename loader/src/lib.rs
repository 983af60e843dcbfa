//! The compiled Java that runs inside an application's JVM, ready to be written into an archive.

mod rename;

use std::borrow::Cow;

use rename::rename;

const CLASSES: &[(SourceSet, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/classes.rs"));

const PACKAGE: &str = "nestjar/loader";
const PROVIDER_LIST: &str = "META-INF/services/java.nio.file.spi.FileSystemProvider";

/// Classes that are packed only under another name.
const AGENT_TEMPLATE: &str = "nestjar/loader/ForwardingAgent";
const PROVIDER_TEMPLATE: &str = "nestjar/loader/nio/WarFileSystemProvider";

/// A part of the loader with one job. Every other set needs `Core`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceSet {
    /// The class loader, `JarLauncher` and `WarLauncher`.
    Core,
    /// `PropertiesLauncher`.
    Properties,
    /// Forwarding classes under the names of Spring Boot's launchers.
    Boot,
    /// The jar modes: `-Djarmode=tools` and `-Djarmode=layertools`.
    Tools,
    /// The downloader.
    Fetch,
    /// Builds the start-up cache from a trace.
    Replay,
}

/// Where in an archive the loader lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// In the package `nestjar.loader`.
    Root,
    /// In the package `WEB-INF.nestjar.loader`, which no web server serves.
    WebInf,
}

/// One archive entry. Store it uncompressed: inflating would cost every launch.
#[derive(Clone, Debug)]
pub struct LoaderFile {
    pub name: String,
    pub bytes: Cow<'static, [u8]>,
}

impl Placement {
    /// The entries that make up `sets`, in a fixed order.
    pub fn files(self, sets: &[SourceSet]) -> Vec<LoaderFile> {
        let is_template = |name: &str| {
            [AGENT_TEMPLATE, PROVIDER_TEMPLATE].contains(&name.trim_end_matches(".class"))
        };
        let mut files: Vec<_> = CLASSES
            .iter()
            .filter(|(set, name, _)| sets.contains(set) && !is_template(name))
            .map(|(_, name, bytes)| self.place(name, Cow::Borrowed(bytes)))
            .collect();
        if sets.contains(&SourceSet::Core) {
            files.extend(self.file_system_registration());
        }
        files
    }

    /// The binary name of a loader class, given its name within the loader's package, such as
    /// `JarLauncher` or `fetch.Main`.
    pub fn class_name(self, name: &str) -> String {
        format!("{}.{name}", self.package().replace('/', "."))
    }

    /// Whether an entry of an archive with this placement belongs to the loader's package or is its
    /// service registration.
    pub fn owns(self, entry: &str) -> bool {
        match self {
            Self::Root => entry.starts_with("nestjar/") || entry == PROVIDER_LIST,
            Self::WebInf => entry.starts_with("WEB-INF/nestjar/"),
        }
    }

    /// The class to name as `Premain-Class`, `Agent-Class` or `Launcher-Agent-Class`, and its entry.
    ///
    /// The JVM finds an agent by class name alone, so two archives in one JVM need different names.
    /// Derive `id` from the names of the application's own agent classes.
    pub fn forwarding_agent(self, id: u32) -> (String, LoaderFile) {
        let name = format!("{AGENT_TEMPLATE}{id:08x}");
        let bytes = rename(template(AGENT_TEMPLATE), AGENT_TEMPLATE, &name);
        let file = self.place(&format!("{name}.class"), Cow::Owned(bytes));
        (file.name.trim_end_matches(".class").replace('/', "."), file)
    }

    fn package(self) -> &'static str {
        match self {
            Self::Root => PACKAGE,
            Self::WebInf => "WEB-INF/nestjar/loader",
        }
    }

    fn place(self, name: &str, bytes: Cow<'static, [u8]>) -> LoaderFile {
        LoaderFile {
            name: name.replacen(PACKAGE, self.package(), 1),
            bytes: match self {
                Self::Root => bytes,
                Self::WebInf => Cow::Owned(rename(&bytes, PACKAGE, self.package())),
            },
        }
    }

    fn file_system_registration(self) -> Vec<LoaderFile> {
        let provider_list = |folder: &str, class: &str| LoaderFile {
            name: format!("{folder}{PROVIDER_LIST}"),
            bytes: Cow::Owned(format!("{class}\n").into_bytes()),
        };
        if self == Self::Root {
            return vec![provider_list(
                "",
                &self.class_name("nio.NestedFileSystemProvider"),
            )];
        }
        // ServiceLoader refuses a name with a hyphen, so the class loader serves a subclass with a
        // legal name from a folder of its own.
        let (folder, class) = (
            "WEB-INF/nestjar/provider/",
            "nestjar/war/FileSystemProvider",
        );
        let bytes = rename(template(PROVIDER_TEMPLATE), PROVIDER_TEMPLATE, class);
        vec![
            provider_list(folder, &class.replace('/', ".")),
            self.place(&format!("{folder}{class}.class"), Cow::Owned(bytes)),
        ]
    }
}

fn template(class: &str) -> &'static [u8] {
    let found = CLASSES
        .iter()
        .find(|(_, name, _)| name.strip_suffix(".class") == Some(class));
    found.expect("the build compiles every template").2
}
