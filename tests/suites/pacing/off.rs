//! Each way of turning it off.

use super::*;

const RIVAL: &str = "-XX:Tier3DelayOn=5";

/// The launcher has been given `-v`.
#[track_caller]
fn is_unpaced_since(command: &mut Command, reason: &str) {
    let outcome = command.arg("unpaced").succeeds().stdout_has("unpaced");
    outcome.stderr_has(&format!("not paced: {reason}"));
}

#[test]
fn by_the_option() {
    let (sandbox, jdk) = (packaged(&[]), Jdk::oldest());
    let mut run = launcher(&sandbox, jdk, "-v --no-pace");
    is_unpaced_since(&mut run, "--no-pace is given");

    let sandbox = packaged(&["--no-pace"]);
    let mut run = launcher(&sandbox, jdk, "-v");
    is_unpaced_since(&mut run, "it was packaged with --no-pace");
    takes(&mut java(&sandbox, jdk, ""), "unpaced");
}

#[test]
fn by_the_variable() {
    let (sandbox, jdk) = (packaged(&[]), Jdk::oldest());
    let run = || launcher(&sandbox, jdk, "-v");
    is_unpaced_since(run().env("NESTJAR_PACE", "Off"), "NESTJAR_PACE is off");
    takes(
        java(&sandbox, jdk, "").env("NESTJAR_PACE", "Off"),
        "unpaced",
    );
    let outcome = run().env("NESTJAR_PACE", "no").fails();
    outcome.stderr_has("NESTJAR_PACE cannot be `no`");
}

#[test]
fn by_a_compiler_option_from_any_source() {
    let (sandbox, jdk) = (packaged(&[]), Jdk::oldest());
    sandbox.write("options", RIVAL);
    sandbox.write("flags", RIVAL.trim_start_matches("-XX:"));
    for option in [RIVAL, "-XX:VMOptionsFile=options", "-XX:Flags=flags"] {
        let mut run = launcher(&sandbox, jdk, &format!("-v {option}"));
        is_unpaced_since(&mut run, "the JVM options");
        takes(&mut java(&sandbox, jdk, option), "unpaced");
    }
    let all_at_once = "-Xcomp -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*Watch::hot";
    takes(&mut java(&sandbox, jdk, all_at_once), "unpaced");
    for variable in ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"] {
        let [mut run, mut java] = [launcher(&sandbox, jdk, "-v"), java(&sandbox, jdk, "")];
        is_unpaced_since(run.env(variable, RIVAL), "the JVM options");
        java.env(variable, RIVAL).arg("unpaced").succeeds();
    }
    let mut run = launcher(&sandbox, jdk, "-v");
    is_unpaced_since(run.env("JAVA_OPTS", RIVAL), "the JVM options");
    let sandbox = packaged(&[&format!("--jvm-arg={RIVAL}")]);
    is_unpaced_since(&mut launcher(&sandbox, jdk, "-v"), "the JVM options");
}

/// A child JVM or a deployment can add options that the launcher never saw.
#[test]
fn the_agent_looks_at_the_options_itself() {
    let sandbox = packaged(&[]);
    launcher(&sandbox, Jdk::oldest(), "").succeeds();
    let mut files = files_under(sandbox.cache()).into_keys();
    let agent = files.find(|name| name.contains("/pace.")).unwrap();
    let check = format!("-agentpath:{}=check", sandbox.cache().join(agent).display());
    for jdk in Jdk::all() {
        let checked = |option| {
            java(&sandbox, jdk, option)
                .env("_JAVA_OPTIONS", &check)
                .run()
        };
        checked("-Xmx64m").exits(0);
        for option in ["-XX:TieredStopAtLevel=4", "-Xcomp", "-Xbatch"] {
            let outcome = checked(option).exits(1);
            outcome.stderr_has("not paced: the JVM options");
        }
    }
}

#[test]
fn by_a_jvm_without_counters() {
    let (sandbox, jdk) = (packaged(&[]), Jdk::newest());
    let mut run = launcher(&sandbox, jdk, "-v -XX:-UsePerfData");
    is_unpaced_since(&mut run, "the JVM options have -XX:-UsePerfData");
    takes(&mut java(&sandbox, jdk, "-XX:-UsePerfData"), "unpaced");
}
