//! Pacing holds the JVM's optimising compiler back while an application starts, and then lets it go.
//!
//! A start spends about half of its processor time on that compiler and on the profiling that feeds
//! it, and is over before either pays. This crate holds the native agent that paces a JVM which we
//! start. Under plain `java -jar` the loader's `pace` package does the same.

// `build.rs` compiles the agent by itself. Here it is only tested and linted.
#[cfg(test)]
mod agent;
#[cfg(not(test))]
#[path = "agent/rivals.rs"]
mod rivals;

use std::env::consts::{ARCH, DLL_SUFFIX, OS};
use std::ffi::OsString;
use std::path::Path;

#[cfg(test)]
use agent::rivals;
pub use rivals::RELEASES;

const AGENTS: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/agents.rs"));

/// The JVM refuses to start with a native agent beside one of these.
const FORBID_AGENTS: [&str; 5] = [
    "-Xshare:dump",
    "-XX:+AutoCreateSharedArchive",
    "-XX:+RecordDynamicDumpInfo",
    "-XX:ArchiveClassesAtExit",
    "-XX:AOTMode=create",
];

/// Each names a file of more options, which may be among those.
const OPTION_FILES: [&str; 3] = ["@", "-XX:Flags=", "-XX:VMOptionsFile="];

/// The short forms of flags that choose a compiler.
const MODES: [&str; 3] = ["-Xint", "-Xcomp", "-Xbatch"];

/// What the agent is to do.
#[derive(Clone, Copy)]
pub enum Task {
    Pace,
    /// Pace, and say on stderr why if it cannot.
    PaceAndExplain,
    /// End the JVM at once. It succeeds if it could pace that JVM, and otherwise says why.
    Check,
}

/// The agent for a platform, in Rust's words, if this build has one.
pub fn agent_for(system: &str, processor: &str) -> Option<&'static [u8]> {
    let found = AGENTS.iter().find(|it| (it.0, it.1) == (system, processor));
    found.map(|it| it.2)
}

/// This machine's agent, with a name for its file.
pub fn own_agent() -> Option<(String, &'static [u8])> {
    Some((format!("pace{DLL_SUFFIX}"), agent_for(OS, ARCH)?))
}

pub fn option(agent: &Path, task: Task) -> OsString {
    let mut option = OsString::from("-agentpath:");
    option.push(agent);
    option.push(match task {
        Task::Pace => "",
        Task::PaceAndExplain => "=explain",
        Task::Check => "=check",
    });
    option
}

/// Why a JVM of release `java` with `options` is not to be given the agent, if that is so. The
/// agent looks for itself too, since a deployment or a child JVM can add options.
pub fn reason_against(java: u32, options: &[String]) -> Option<String> {
    if !RELEASES.contains(&java) {
        return Some(format!("it has not been tested on Java {java}"));
    }
    let is_rival = |option: &&String| {
        let flag = option.strip_prefix("-XX:");
        flag.is_some_and(|it| rivals::is_rival(it.trim_start_matches(['+', '-']).as_bytes()))
            || MODES.contains(&option.as_str())
            || FORBID_AGENTS.iter().any(|it| option.starts_with(it))
            || OPTION_FILES.iter().any(|it| option.starts_with(it))
            || *option == "-XX:-UsePerfData"
    };
    let name = options.iter().find(is_rival)?.split('=').next()?;
    Some(format!("the JVM options have {name}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_options_that_concern_the_compilers_or_forbid_an_agent_are_against_it() {
        let is_against = |option: &str| reason_against(21, &[option.to_owned()]).is_some();
        let rivals = "-XX:TieredStopAtLevel=4 -XX:-TieredCompilation -Xint -XX:CompileThreshold=1 \
                      -XX:+UseJVMCICompiler -XX:ArchiveClassesAtExit=a -XX:AOTCacheOutput=a";
        assert!(rivals.split_whitespace().all(is_against));
        let others = "-Xmx1g -XX:+UseZGC -DTiered=1 -XX:AOTCache=a -XX:+PrintCompilation";
        assert!(!others.split_whitespace().any(is_against));
        assert!(reason_against(26, &[]).is_some());
    }

    #[test]
    fn the_loader_has_the_same_lists() {
        let source = include_str!("../../../loader/java/jdk/java/lang/NestjarFlags.java");
        let java = String::from_iter(source.split_whitespace());
        let list = |name: &str, items: Vec<String>| format!("{name}={{{}}};", items.join(","));
        let held = agent::flags::HELD;
        for declaration in [
            format!("OLDEST_RELEASE={};", RELEASES.start()),
            format!("NEWEST_RELEASE={};", RELEASES.end()),
            list("RIVALS", rivals::RIVALS.map(|it| format!("{it:?}")).into()),
            list("FLAGS", held.map(|it| format!("{:?}", it.0)).into()),
            list("DEFAULTS", held.map(|it| it.1.to_string()).into()),
            list("HELD", held.map(|it| it.2.to_string()).into()),
        ] {
            assert!(java.contains(&declaration), "{declaration}");
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn the_agent_is_small_and_names_no_c_library() {
        let (_, agent) = own_agent().unwrap();
        assert!(agent.len() < 16 << 10);
        for name in [&b"libc."[..], b"GLIBC"] {
            assert!(!agent.windows(name.len()).any(|it| it == name));
        }
    }
}
