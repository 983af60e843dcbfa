//! Agents at start, attached later, and inside the archive.

use nestjar_tests::{Jar, Run};

use crate::fixtures::{PROBES, agent, application, probes, with_libraries};
use crate::program::{Program, assert_lines};
use crate::ways::{Runner, Way, all_in_place, covering, each_runner, spread};

/// JDK 21 and newer warn of an agent that is attached later, and name its file.
const ATTACH_WARNING: &str = "A Java agent has been loaded dynamically";

fn with_weaver(names: &[&str]) -> Program {
    let program = probes(names);
    agent("Agents", "OutWeaver")
        .class(&PROBES, "probe.Agents$LibShared")
        .file("agent.txt", "agent")
        .file("lib.txt", "agent")
        .write(program.sandbox.path("agent.jar"));
    program
}

#[test]
fn an_agent_at_start_shares_classes_with_the_application() {
    with_weaver(&["Agents"])
        .jvm(&["-javaagent:agent.jar"])
        .agrees(covering());
}

#[test]
fn an_attached_agent_shares_classes_with_the_application() {
    with_weaver(&["Agents$Attach", "Agents"])
        .jvm(&["-Djdk.attach.allowAttachSelf", "-Dagent=agent.jar"])
        .ignoring(ATTACH_WARNING)
        .agrees(each_runner());
}

fn own_agent(attribute: &str) -> Program {
    let application = application()
        .attribute(attribute, "probe.OwnAgent")
        .attribute("Can-Retransform-Classes", "true");
    with_libraries(&application).arguments(&["OwnAgent"])
}

#[test]
fn the_archive_is_its_own_agent_at_start() {
    for way in all_in_place() {
        let program = own_agent("Premain-Class");
        let option = |jar: &std::path::Path| format!("-javaagent:{}=options", jar.display());
        let mut flat = program.flat(way.jdk);
        let flat = flat
            .env("JDK_JAVA_OPTIONS", option(&program.class_path[0]))
            .run();
        assert_lines(&flat, &["calls: premain options zzzz"]);

        let option = option(&program.archive(way.layout));
        program
            .packaged_jvm(&[&option])
            .packaged(way)
            .succeeds()
            .prints_only(&flat.stdout);
    }
}

#[test]
fn the_archive_is_its_own_attached_agent() {
    for way in spread() {
        let program = own_agent("Agent-Class");
        let archive = format!("-Dagent={}", program.archive(way.layout).display());
        program
            .arguments(&["Agents$Attach", "OwnAgent"])
            .jvm(&["-Djdk.attach.allowAttachSelf", "-Dagent=app/app.jar"])
            .packaged_jvm(&[&archive])
            .ignoring(ATTACH_WARNING)
            .agrees_on(vec![way], &["calls: agentmain attached zzzz true"]);
    }
}

/// Only `java -jar` starts such an agent, so there is no flat run to compare with.
#[test]
fn the_archives_launcher_agent_runs_before_main() {
    let program = own_agent("Launcher-Agent-Class");
    for way in spread() {
        for runner in [Runner::Java, Runner::Launcher] {
            let outcome = program.packaged(Way { runner, ..way }).run();
            assert_lines(&outcome, &["calls: agentmain  zzzz true"]);
        }
    }
}

/// The usual program, with the JDK's remote management agent started before `main`.
pub fn with_jmx(probe: &str) -> Program {
    let program = probes(&[probe]);
    agent("Jmx", "OutStarter").write(program.sandbox.path("jmx.jar"));
    program.jvm(&[
        "-javaagent:jmx.jar",
        "--add-modules=jdk.management.agent",
        "--add-opens=jdk.management.agent/jdk.internal.agent=ALL-UNNAMED",
    ])
}

#[test]
fn remote_jmx_carries_a_librarys_types() {
    with_jmx("Jmx").agrees(each_runner());
}

/// The JVM's own loader finds the agent's class at the root, but cannot give it its libraries.
#[test]
fn an_archive_is_an_agent_of_another_application() {
    let program = own_agent("Premain-Class");
    let host = Jar::new().class(&PROBES, "probe.Mains$Hidden");
    host.write(program.sandbox.path("host.jar"));
    for way in spread() {
        let mut java = program.sandbox.java(way.jdk);
        java.arg(format!(
            "-javaagent:{}=print",
            program.archive(way.layout).display()
        ))
        .args(["-cp", "host.jar", "probe.Mains$Hidden"])
        .succeeds()
        .prints_only("premain print zzzz\nclass not public\n");
    }
}
