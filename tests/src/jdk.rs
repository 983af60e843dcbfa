//! The JDKs that the tests run on.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use crate::{skip, tools_folder};

const VERSIONS: [u32; 3] = [17, 21, 25];

/// JVM options that save processor time in a short run.
pub const QUICK_JVM: [&str; 2] = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];

/// Variables of the developer's own that would change what a JVM or our commands do.
const AMBIENT_VARIABLES: [&str; 10] = [
    "CI",
    "CLASSPATH",
    "JAVA_OPTS",
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVA_OPTIONS",
    "_JAVA_OPTIONS",
    "NESTJAR_LOG",
    "NESTJAR_OFFLINE",
    "NESTJAR_PACE",
    "SOURCE_DATE_EPOCH",
];

static INSTALLED: LazyLock<Vec<Jdk>> = LazyLock::new(|| {
    let found: Vec<Jdk> = candidate_homes().filter_map(Jdk::at).collect();
    let pick = |version| {
        let jdk = found.iter().find(|jdk| jdk.version == version);
        if jdk.is_none() {
            skip(&format!("JDK {version} is not installed"));
        }
        jdk.cloned()
    };
    let installed: Vec<Jdk> = VERSIONS.into_iter().filter_map(pick).collect();
    assert!(!installed.is_empty(), "no JDK of {VERSIONS:?} is installed");
    installed
});

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Jdk {
    pub version: u32,
    pub home: PathBuf,
}

impl Jdk {
    /// Those of 17, 21 and 25 that are installed, oldest first. A missing one is reported.
    pub fn all() -> &'static [Jdk] {
        &INSTALLED
    }

    pub fn get(version: u32) -> Option<&'static Jdk> {
        Self::all().iter().find(|jdk| jdk.version == version)
    }

    pub fn oldest() -> &'static Jdk {
        Self::all().first().unwrap()
    }

    pub fn newest() -> &'static Jdk {
        Self::all().last().unwrap()
    }

    /// The path of a tool such as `java` or `jarsigner`.
    pub fn path(&self, tool: &str) -> PathBuf {
        let name = format!("{tool}{}", env::consts::EXE_SUFFIX);
        self.home.join("bin").join(name)
    }

    /// `java` with the options in [`QUICK_JVM`].
    pub fn java(&self) -> Command {
        let mut command = clean_command(self.path("java"));
        command.args(QUICK_JVM);
        command
    }

    /// A tool other than `java`, with the options in [`QUICK_JVM`].
    pub fn tool(&self, tool: &str) -> Command {
        let mut command = clean_command(self.path(tool));
        command.args(QUICK_JVM.map(|option| format!("-J{option}")));
        command
    }

    fn at(home: PathBuf) -> Option<Self> {
        let release = fs::read_to_string(home.join("release")).ok()?;
        let (_, version) = release.split_once("JAVA_VERSION=\"")?;
        let feature = version.split(|c: char| !c.is_ascii_digit()).next()?;
        let jdk = Self {
            version: feature.parse().ok()?,
            home: home.canonicalize().ok()?,
        };
        jdk.path("javac").is_file().then_some(jdk)
    }
}

impl fmt::Display for Jdk {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "JDK {}", self.version)
    }
}

fn candidate_homes() -> impl Iterator<Item = PathBuf> {
    let variables = VERSIONS.map(|version| format!("JAVA{version}_HOME"));
    let named = variables.into_iter().chain(["JAVA_HOME".to_owned()]);

    let installed = [
        (PathBuf::from("/usr/lib/jvm"), ""),
        ("/Library/Java/JavaVirtualMachines".into(), "Contents/Home"),
        (tools_folder(), "lib/jvm"),
    ];
    let listed = installed.into_iter().flat_map(|(parent, home)| {
        let entries = fs::read_dir(parent).into_iter().flatten().flatten();
        let mut homes: Vec<_> = entries.map(|entry| entry.path().join(home)).collect();
        homes.sort();
        homes
    });
    named.filter_map(env::var_os).map(Into::into).chain(listed)
}

/// A command with no input, a UTF-8 locale and none of the developer's Java settings.
pub fn clean_command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for variable in AMBIENT_VARIABLES {
        command.env_remove(variable);
    }
    command.env("LC_ALL", "C.UTF-8").stdin(Stdio::null());
    command
}

/// Joins paths as `java -cp` takes them.
pub fn class_path(elements: impl IntoIterator<Item = impl AsRef<Path>>) -> OsString {
    env::join_paths(elements.into_iter().map(|path| path.as_ref().to_owned())).unwrap()
}
