//! Which JVM options a start-up cache depends on, and which rule one out.

use std::collections::BTreeMap;
use std::ffi::OsString;

use anyhow::{Result, bail};
use nestjar_archive::Zip;
use nestjar_jvm::{Jdk, options_in_variable};

/// Options that do their own class data sharing, that the JVM cannot combine with it, or that name
/// a file of further options.
const RULED_OUT_BY: [&str; 19] = [
    "-Xshare:off",
    "-Xshare:dump",
    "-XX:SharedArchiveFile",
    "-XX:ArchiveClassesAtExit",
    "-XX:+AutoCreateSharedArchive",
    "-XX:+RecordDynamicDumpInfo",
    "-XX:DumpLoadedClassList",
    "-XX:AOT",
    "-XX:-UseCompressedClassPointers",
    "-Xverify:all",
    "-Xbootclasspath",
    "--patch-module",
    "--upgrade-module-path",
    "--limit-modules",
    "-Djava.system.class.loader",
    "-Dnestjar.trace",
    "-XX:VMOptionsFile",
    "-XX:Flags",
    "@",
];

/// Flags that change the layout of objects, each with its default.
const LAYOUT_FLAGS: [(&str, &str); 4] = [
    ("CompactStrings", "+"),
    ("ObjectAlignmentInBytes", "8"),
    ("UseCompactObjectHeaders", "-"),
    ("UseCompressedOops", "+"),
];

/// Slightly under 32 GiB with the default alignment, as the JVM keeps a little for itself.
const LARGEST_COMPRESSED_HEAP: u64 = (32 << 30) - (32 << 20);

/// The options that the JVM which writes a cache must share with those that use it. The collector,
/// heap size, agents and opened modules matter only as far as they show here, so one cache serves
/// most ways to run an application.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings(Vec<String>);

impl Settings {
    pub fn of(jdk: &Jdk, command_line: &[OsString]) -> Result<Self> {
        let all = all_options(command_line)?;
        if let Some(agent) = all
            .iter()
            .find_map(|option| agent_on_boot_class_path(option))
        {
            bail!("the agent {agent} has a Boot-Class-Path");
        }
        Self::from_options(jdk.feature(), all.iter().map(String::as_str))
    }

    pub(super) fn from_recorded(options: Vec<String>) -> Self {
        Self(options)
    }

    pub fn options(&self) -> &[String] {
        &self.0
    }

    fn from_options<'a>(feature: u32, options: impl Iterator<Item = &'a str>) -> Result<Self> {
        let (mut flags, mut has_preview) = (BTreeMap::new(), false);
        for option in options {
            if let Some(found) = RULED_OUT_BY
                .iter()
                .find(|start| option.starts_with(**start))
            {
                bail!(
                    "the JVM options have {}",
                    if *found == "@" { option } else { found }
                );
            }
            has_preview |= option == "--enable-preview";
            flags.extend(flag(option));
        }
        let heap = flags
            .get("MaxHeapSize")
            .and_then(|size| bytes(size))
            .unwrap_or(0);
        let alignment = flags
            .get("ObjectAlignmentInBytes")
            .and_then(|n| bytes(n))
            .unwrap_or(8);
        if flags.get("UseZGC") == Some(&"+")
            || heap / (alignment / 8).max(1) > LARGEST_COMPRESSED_HEAP
        {
            flags.insert("UseCompressedOops", "-");
        }

        let mut settings = Vec::from_iter(has_preview.then(|| "--enable-preview".to_owned()));
        for (name, default) in LAYOUT_FLAGS {
            // Later releases may change a default, so there what is given is passed on.
            match flags
                .get(name)
                .filter(|&&value| value != default || feature > 25)
            {
                Some(&sign @ ("+" | "-")) => settings.push(format!("-XX:{sign}{name}")),
                Some(value) => settings.push(format!("-XX:{name}={value}")),
                None => {}
            }
        }
        Ok(Self(settings))
    }
}

/// Every option that a JVM will get, from its own environment variables too, in their order.
pub fn all_options(command_line: &[OsString]) -> Result<Vec<String>> {
    let [tool, launcher, overriding] = Jdk::OPTION_VARIABLES.map(options_in_variable);
    let all = [tool?, launcher?, command_line.to_vec(), overriding?].concat();
    Ok(all
        .iter()
        .map(|option| option.to_string_lossy().into())
        .collect())
}

/// The JVM would refuse our archive, and then do without its default one too.
fn agent_on_boot_class_path(option: &str) -> Option<&str> {
    let jar = option.strip_prefix("-javaagent:")?.split('=').next()?;
    let manifest = Zip::open(jar.as_ref()).ok()?.manifest().ok()??;
    manifest.get("Boot-Class-Path").map(|_| jar)
}

/// A flag's name and its value or sign.
fn flag(option: &str) -> Option<(&str, &str)> {
    if let Some(size) = option.strip_prefix("-Xmx") {
        return Some(("MaxHeapSize", size));
    }
    let flag = option.strip_prefix("-XX:")?;
    let signed = || flag.split_at_checked(1).map(|(sign, name)| (name, sign));
    flag.split_once('=').or_else(signed)
}

fn bytes(size: &str) -> Option<u64> {
    let digits = size.trim_end_matches(char::is_alphabetic);
    let power = ["", "k", "m", "g", "t"]
        .iter()
        .position(|unit| size[digits.len()..].eq_ignore_ascii_case(unit))?;
    digits.parse::<u64>().ok()?.checked_mul(1 << (10 * power))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(options: &str) -> String {
        match Settings::from_options(25, options.split(' ')) {
            Ok(settings) => settings.0.join(" "),
            Err(reason) => reason.to_string(),
        }
    }

    #[test]
    fn most_options_do_not_matter() {
        let options = "-Xmx31g -XX:+UseSerialGC -Dpassword=x -javaagent:a.jar -XX: -Xmxé \
                       -agentlib:jdwp=address=5005 -XX:+UseCompressedOops";
        assert_eq!(settings(options), "");
    }

    #[test]
    fn whatever_turns_compressed_pointers_off_is_one_setting() {
        for option in [
            "-Xmx32G",
            "-XX:MaxHeapSize=40000m",
            "-XX:+UseZGC",
            "-XX:-UseCompressedOops",
        ] {
            assert_eq!(settings(option), "-XX:-UseCompressedOops");
        }
        let aligned = "-XX:ObjectAlignmentInBytes=16";
        assert_eq!(settings(&format!("-Xmx40g {aligned}")), aligned);
    }

    #[test]
    fn the_last_option_wins() {
        assert_eq!(settings("-Xmx64g -XX:+UseZGC -XX:-UseZGC -Xmx1g"), "");
    }

    #[test]
    fn the_users_own_archive_rules_ours_out() {
        assert_eq!(
            settings("-XX:SharedArchiveFile=own.jsa"),
            "the JVM options have -XX:SharedArchiveFile"
        );
    }
}
