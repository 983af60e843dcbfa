//! Whatever else works on the same JVM.

use super::*;

#[test]
fn flight_recorder_a_debugger_and_another_agent() {
    let sandbox = packaged(&[]);
    let agent = Jar::new().attribute("Premain-Class", "pacing.Agent");
    let class = Classes::compile("pacing/app").patched("pacing.Watch", "g/Watch", "g/Agent");
    let agent = agent.file("pacing/Agent.class", class);
    agent.write(sandbox.path("agent.jar"));
    let options = "-XX:StartFlightRecording:filename=run.jfr -javaagent:agent.jar \
                   -agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0";
    for mut command in both(&sandbox, Jdk::newest(), options) {
        let outcome = command.args(["held", "free"]).succeeds();
        let outcome = outcome.stdout_has("premain").stdout_has("Listening for");
        outcome.stdout_has("held\nfree\n");
        assert!(sandbox.read("run.jfr").starts_with(b"FLR"));
        fs::remove_file(sandbox.path("run.jfr")).unwrap();
    }
}

/// Such a JVM refuses to start with a native agent.
#[test]
fn a_jvm_that_dumps_its_classes_at_exit() {
    let (sandbox, jdk) = (packaged(&[]), Jdk::oldest());
    let dump = "-XX:ArchiveClassesAtExit=own.jsa";
    sandbox.write("options", dump);
    sandbox.write("flags", dump.trim_start_matches("-XX:"));
    let from_files = ["-XX:VMOptionsFile=options", "-XX:Flags=flags"];
    let from_files = from_files.map(|option| launcher(&sandbox, jdk, option));
    for mut command in both(&sandbox, jdk, dump).into_iter().chain(from_files) {
        command.succeeds();
        fs::remove_file(sandbox.path("own.jsa")).unwrap();
    }
}

#[test]
fn a_child_that_inherits_the_options_is_paced_too() {
    let sandbox = packaged(&[]);
    for way in ["--unpack none", "--unpack all"] {
        let mut run = launcher(&sandbox, Jdk::newest(), way);
        run.arg("child").succeeds().prints_only("held\nchild\n");
    }
}
