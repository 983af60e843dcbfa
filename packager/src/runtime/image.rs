//! Reads a JDK's run-time image, and links a smaller one.

use std::collections::{BTreeSet, HashMap};
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use nestjar_jvm::Jdk;

/// Large modules of which a start loads few classes, if any. The rest are not worth inflating.
const COMPRESSED: &str = "glob:/java.desktop/**,glob:/jdk.*/**";
const TRUST_STORE: &str = "lib/security/cacerts";
const SHORT_LIVED: [&str; 2] = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"];

/// What a JDK holds.
#[derive(Default)]
pub struct Contents {
    pub modules: BTreeSet<String>,
    /// By internal name, such as `java/sql`.
    pub module_of_package: HashMap<String, String>,
}

impl Contents {
    /// Asks `jimage`, because a JDK from 24 on may have no `jmods` folder.
    pub fn of(jdk: &Jdk) -> Result<Self> {
        let mut jimage = Command::new(jdk.tool("jimage")?);
        let listing = run(jimage
            .args(SHORT_LIVED)
            .arg("list")
            .arg(jdk.home().join("lib/modules")))?;
        let mut contents = Self::default();
        for section in listing.split("\nModule: ").skip(1) {
            let mut lines = section.lines().map(str::trim);
            let module = lines.next().unwrap_or_default();
            let classes = lines.filter_map(|line| line.strip_suffix(".class")?.rsplit_once('/'));
            let packages = classes.map(|(package, _)| (package.to_owned(), module.to_owned()));
            contents.module_of_package.extend(packages);
            contents.modules.insert(module.to_owned());
        }
        ensure!(
            contents.modules.contains("java.base"),
            "`jimage list` names no java.base"
        );
        Ok(contents)
    }
}

/// Writes a runtime with these modules, those that they require, and a class data archive.
pub fn link(jdk: &Jdk, modules: &BTreeSet<String>, home: &Path) -> Result<()> {
    run(Command::new(jdk.tool("jlink")?)
        .args(SHORT_LIVED)
        .args(["--no-header-files", "--no-man-pages", "--add-modules"])
        .arg(Vec::from_iter(modules.iter().map(String::as_str)).join(","))
        .arg(format!("--compress=2:filter={COMPRESSED}"))
        .arg("--output")
        .arg(home))?;

    // jlink takes the roots that the JDK shipped with, not those that were installed since.
    let roots = jdk.home().join(TRUST_STORE);
    let copied = fs::read(&roots).and_then(|roots| fs::write(home.join(TRUST_STORE), roots));
    copied.with_context(|| format!("cannot copy {}", roots.display()))?;

    // jlink can do this only from 18 on, and then writes one for each heap layout.
    run(Command::new(home.join(format!("bin/java{EXE_SUFFIX}"))).arg("-Xshare:dump")).map(drop)
}

/// Returns what the tool printed. The options that the user set are for the application.
fn run(command: &mut Command) -> Result<String> {
    for variable in Jdk::OPTION_VARIABLES {
        command.env_remove(variable);
    }
    tracing::debug!("running {command:?}");
    let tool = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output();
    let output = output.with_context(|| format!("cannot run {tool}"))?;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    ensure!(
        output.status.success(),
        "{tool} failed: {}",
        format!("{stdout}{stderr}").trim()
    );
    Ok(stdout.into_owned())
}
