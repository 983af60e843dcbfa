//! A test's own working folder and Nestjar cache.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use tempfile::TempDir;

use crate::jdk::{Jdk, QUICK_JVM, clean_command};
use crate::product;

/// A temporary folder. Its commands run in it, so tests can use short relative paths.
///
/// They have their own cache folder, the oldest JDK as `JAVA_HOME`, and `NESTJAR_CACHE=off`, so
/// that no background build outlives the test. A failing test leaves the folder for inspection.
pub struct Sandbox {
    root: PathBuf,
    cache: PathBuf,
    temporary: TempDir,
}

impl Sandbox {
    pub fn new() -> Self {
        let temporary = TempDir::with_prefix("nestjar-test-").unwrap();
        let base = temporary.path().canonicalize().unwrap();
        fs::create_dir(base.join("work")).unwrap();
        Self {
            root: base.join("work"),
            cache: base.join("cache"),
            temporary,
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// `NESTJAR_CACHE_DIR`. It is outside [`Self::root`], and missing until something creates it.
    pub fn cache(&self) -> &Path {
        &self.cache
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.root.join(relative)
    }

    /// Writes a file and any missing folders, and gives its absolute path.
    pub fn write(&self, relative: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, relative: impl AsRef<Path>) -> Vec<u8> {
        let path = self.path(relative);
        fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    }

    pub fn packager(&self) -> Command {
        self.command(product("packager"))
    }

    pub fn launcher(&self) -> Command {
        self.command(product("launcher"))
    }

    /// `launcher run` on `jdk`, with the options in [`QUICK_JVM`].
    pub fn launcher_run(&self, jdk: &Jdk) -> Command {
        let mut command = self.launcher();
        command.env("JAVA_HOME", &jdk.home);
        command.arg("run").args(QUICK_JVM);
        command
    }

    /// `java` with the options in [`QUICK_JVM`].
    pub fn java(&self, jdk: &Jdk) -> Command {
        let mut command = self.command(jdk.path("java"));
        command.env("JAVA_HOME", &jdk.home).args(QUICK_JVM);
        command
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = clean_command(program);
        command
            .current_dir(&self.root)
            .env("JAVA_HOME", &Jdk::oldest().home)
            .env("NESTJAR_CACHE_DIR", &self.cache)
            .env("NESTJAR_CACHE", "off");
        command
    }
}

impl Default for Sandbox {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        if thread::panicking() {
            self.temporary.disable_cleanup(true);
            eprintln!("kept {}", self.root.display());
        }
    }
}
