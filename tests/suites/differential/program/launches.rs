//! The command for each way, after the steps that a user takes first.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use nestjar_tests::images::{Container, java_base};
use nestjar_tests::{Jdk, QUICK_JVM, Run};

use super::Program;
use crate::ways::{Cache, Layout, Runner, Way};

/// Where a cached launch's JVM says what it loaded, and from which kind of cache.
const CACHE_LOG: &str = "cache.log";
/// Where no launcher checks the heap, classes are linked only if this is stated.
const FIRST_HEAP: &str = "--jvm-arg=-Xms64m";
const THIN_JAR: &str = "thin.jar";
const BASE_MODULES: &str =
    "java.se,jdk.attach,jdk.compiler,jdk.management,jdk.naming.rmi,jdk.unsupported,jdk.zipfs";

impl Program {
    /// The archive in `layout` that runs in place, packaged on first use.
    pub fn archive(&self, layout: Layout) -> PathBuf {
        // The probes read `java.class.path`, so the packager would choose to unpack them.
        self.package(layout, "", &["--unpack", "none"])
    }

    /// The launch. If it has a cache, the [recording](Self::recording) must have run.
    pub fn packaged(&self, way: Way) -> Command {
        let mut command = match (way.runner, way.cache) {
            (Runner::Image, _) => self.container(way).command(&["LC_ALL=C.UTF-8"]),
            (_, Cache::Off) => self.start(way, &self.target(way)),
            (Runner::Java | Runner::UnpackedJava, _) => {
                let cache = self.scratch(way).join("portable");
                self.warm(way, &["-o", cache.to_str().unwrap()]);
                let mut java = self.sandbox.java(way.jdk);
                java.args(self.options_for(way));
                java.arg(format!("@{}/args", cache.display()));
                java
            }
            _ => {
                self.warm(way, &[]);
                self.start_with_launcher(way)
            }
        };
        command.args(&self.arguments);
        command
    }

    /// Runs `archive` in place of the program's own.
    pub fn command_for(&self, way: Way, archive: PathBuf) -> Command {
        let mut command = self.start(way, &archive);
        command.args(&self.arguments);
        command
    }

    /// The first launch, for a way whose cache is made from what that used.
    pub(super) fn recording(&self, way: Way) -> Option<Command> {
        if way.runner == Runner::Image || matches!(way.cache, Cache::Off | Cache::Trained) {
            return None;
        }
        let mut command = self.start_with_launcher(way);
        command.args(&self.arguments);
        Some(command)
    }

    /// Asserts that the last launch had its cache. Without that a comparison would prove nothing.
    #[track_caller]
    pub(super) fn assert_cached(&self, way: Way) {
        let log = String::from_utf8_lossy(&self.sandbox.read(CACHE_LOG)).into_owned();
        let (package, _) = self.main_class.split_once('.').unwrap();
        let is_cached = |line: &str| {
            line.starts_with(&format!("{package}.")) && line.ends_with("shared objects file")
        };
        assert!(log.lines().any(is_cached), "{way}: no cache in use");
        let found = match log.contains("Using AOT-linked classes: true") {
            true if log.contains("Opened AOT cache") => Cache::Trained,
            true => Cache::Linked,
            false => Cache::General,
        };
        let is_excused = found == Cache::General && !self.must_link;
        assert!(found == way.cache || is_excused, "{way}: {found:?} in use");
    }

    fn start(&self, way: Way, target: &Path) -> Command {
        self.start_with(way.runner, way, target)
    }

    /// A tool is a launcher itself.
    fn start_with_launcher(&self, way: Way) -> Command {
        let runner = match way.runner {
            Runner::OneFile => Runner::OneFile,
            _ => Runner::Launcher,
        };
        self.start_with(runner, way, &self.target(way))
    }

    fn start_with(&self, runner: Runner, way: Way, target: &Path) -> Command {
        let mut command;
        match runner {
            Runner::Java | Runner::UnpackedJava | Runner::Thin => {
                command = self.sandbox.java(way.jdk);
                command.args(self.options_for(way)).arg("-jar").arg(target);
            }
            Runner::Launcher | Runner::UnpackedLauncher => {
                command = self.launcher(way, "run");
                command.arg(target);
            }
            Runner::OneFile => {
                let options = self.quick_options_for(way).map(|it| format!("'{it}'"));
                command = self.with_cache(way, self.sandbox.command(target));
                command.env("JAVA_OPTS", Vec::from_iter(options).join(" "));
            }
            Runner::Image => panic!("an image runs only what it was built from"),
        }
        command
    }

    fn launcher(&self, way: Way, subcommand: &str) -> Command {
        let mut launcher = self.with_cache(way, self.sandbox.launcher());
        launcher.env("JAVA_HOME", &way.jdk.home).arg(subcommand);
        launcher.args(self.jvm_arguments(way));
        launcher
    }

    /// Each cached way has a cache folder of its own, so that none finds another's.
    fn with_cache(&self, way: Way, mut command: Command) -> Command {
        if way.cache != Cache::Off {
            command.env_remove("NESTJAR_CACHE");
            command.env("NESTJAR_CACHE_DIR", self.scratch(way).join("cache"));
        }
        command
    }

    fn warm(&self, way: Way, options: &[&str]) {
        let (target, mut warm) = (self.target(way), self.launcher(way, "warm"));
        if way.runner == Runner::OneFile {
            warm.arg("--java").arg(self.runtime_of(way, &target));
        }
        warm.args(options).arg(target);
        if way.cache == Cache::Trained {
            warm.args(["--train", "--"]).args(&self.arguments);
        }
        warm.succeeds();
    }

    /// Has a tool unpack its Java, and gives that home.
    fn runtime_of(&self, way: Way, tool: &Path) -> String {
        let mut command = self.with_cache(way, self.sandbox.command(tool));
        command.env("NESTJAR_CACHE", "off");
        command.env("JAVA_OPTS", "-XshowSettings:properties -version");
        let settings = command.succeeds().stderr;
        let mut homes = settings
            .lines()
            .filter_map(|it| it.split_once("java.home = "));
        homes.next().expect(&settings).1.to_owned()
    }

    fn options_for(&self, way: Way) -> impl Iterator<Item = String> {
        let tags = if way.jdk.version >= 25 {
            "cds,aot"
        } else {
            "cds"
        };
        let file = self.sandbox.path(CACHE_LOG);
        let log = format!(
            "-Xlog:class+load,{tags}:file={}:none:filecount=0",
            file.display()
        );
        let own = self.jvm_options.iter().chain(&self.packaged_jvm_options);
        own.cloned().chain((way.cache != Cache::Off).then_some(log))
    }

    fn quick_options_for(&self, way: Way) -> impl Iterator<Item = String> {
        let quick = QUICK_JVM.into_iter().map(str::to_owned);
        quick.chain(self.options_for(way))
    }

    /// The options as the launcher and the packager take them.
    fn jvm_arguments(&self, way: Way) -> impl Iterator<Item = String> {
        let options = self.quick_options_for(way);
        let tuning = (way.cache == Cache::Linked).then(|| "--tune=startup".to_owned());
        options.map(|it| format!("--jvm-arg={it}")).chain(tuning)
    }

    fn scratch(&self, way: Way) -> PathBuf {
        let folder = self.sandbox.path(format!("{}-{way}", self.main_class));
        fs::create_dir_all(&folder).unwrap();
        folder
    }

    /// The file that is started.
    fn target(&self, way: Way) -> PathBuf {
        let archive = match (way.unpacks(), way.runner) {
            (true, Runner::OneFile) => {
                self.package(way.layout, "-tuned", &["--unpack=all", "--tune=startup"])
            }
            (true, Runner::UnpackedJava) if way.cache.links() => {
                self.package(way.layout, "-with-heap", &["--unpack=all", FIRST_HEAP])
            }
            (true, _) => self.package(way.layout, "-unpacked", &["--unpack=all"]),
            (false, _) => self.archive(way.layout),
        };
        match way.runner {
            Runner::Thin => self.thin_jar(way.jdk, &archive),
            Runner::OneFile => self.tool(way, &archive),
            _ => archive,
        }
    }

    fn package(&self, layout: Layout, suffix: &str, options: &[&str]) -> PathBuf {
        let (name, extension) = (layout.name(), layout.extension());
        let name = format!("{}-{name}{suffix}.{extension}", self.main_class);
        let archive = self.folder.join(name);
        if !archive.exists() {
            let mut packager = self.sandbox.packager();
            packager.arg("build").arg(&self.class_path[0]).args(options);
            for library in &self.class_path[1..] {
                packager.arg("--lib").arg(library);
            }
            packager
                .args(["--layout", layout.name(), "--main-class", &self.main_class])
                .args(&self.packager_options)
                .arg("-o")
                .arg(&archive)
                .succeeds();
        }
        archive
    }

    fn thin_jar(&self, jdk: &Jdk, archive: &Path) -> PathBuf {
        let folder = archive.with_extension("extracted");
        if !folder.exists() {
            let mut java = self.sandbox.java(jdk);
            java.args(["-Djarmode=tools", "-jar"]).arg(archive);
            java.args(["extract", "--destination"]).arg(&folder);
            java.args(["--application-filename", THIN_JAR]).succeeds();
        }
        folder.join(THIN_JAR)
    }

    fn tool(&self, way: Way, archive: &Path) -> PathBuf {
        let tool =
            archive.with_extension(format!("{}.{}", way.jdk.version, way.layout.extension()));
        if !tool.exists() {
            let mut packager = self.sandbox.packager();
            packager.arg("runtime").arg(archive).arg("--one-file");
            packager.arg("--java").arg(&way.jdk.home);
            packager.args(["--add-modules", modules_by_name(way.jdk)]);
            packager.arg("-o").arg(&tool).succeeds();
        }
        tool
    }

    fn container(&self, way: Way) -> Container {
        let (archive, scratch) = (self.archive(way.layout), self.scratch(way));
        let modules = format!("{BASE_MODULES},{}", modules_by_name(way.jdk));
        let mut packager = self.sandbox.packager();
        packager.arg("image").arg(&archive);
        packager.arg(format!(
            "--base=oci:{}",
            java_base(way.jdk, &modules).display()
        ));
        packager.arg(format!("--to=oci:{}/image", scratch.display()));
        packager.args(self.jvm_arguments(way));
        // Agents and other jars that a program expects in its working folder.
        for file in fs::read_dir(self.sandbox.root())
            .unwrap()
            .map(|it| it.unwrap().path())
        {
            if file.extension().is_some_and(|it| it == "jar") {
                packager.arg(format!("--add={}:/app/", file.display()));
            }
        }
        if way.cache != Cache::Off {
            let trace = scratch.join("trace");
            let mut launcher = self.launcher(way, "trace");
            launcher.args(["--unpack=all", "-o"]).arg(&trace);
            launcher.arg(&archive).args(&self.arguments).run();
            packager.arg("--trace").arg(trace);
            packager.args(way.cache.links().then_some(FIRST_HEAP));
        }
        packager.succeeds();
        let root = tempfile::tempdir_in(&scratch).unwrap().keep().join("root");
        Container::unpack(&scratch.join("image"), &root).sharing(self.sandbox.root())
    }
}

/// The modules that probes and agents reach by name alone, which a user would add likewise.
fn modules_by_name(jdk: &Jdk) -> &'static str {
    match jdk.version {
        ..25 => "java.instrument,jdk.jartool,jdk.management.agent,jdk.random",
        _ => "java.instrument,jdk.jartool,jdk.management.agent",
    }
}
