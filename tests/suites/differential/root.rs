//! The application at the archive's root, where the JVM's own loader can read it too.

use nestjar_tests::Run;

use crate::fixtures::{MadeClasses, agent, application, with_libraries};
use crate::program::{Program, assert_right};
use crate::ways::{Layout, at_the_root, covering, one_way};

/// The usual program, with files that have the names of Nestjar's own, and a JDK service.
pub fn colliding(probes: &[&str]) -> Program {
    let names = [
        "lib/z.jar",
        "lib/own.txt",
        "nestjar/own.txt",
        "META-INF/nestjar/index",
    ];
    let application = names
        .iter()
        .fold(application(), |jar, name| jar.file(name, "own"));
    let application = application
        .suppliers(&["lib/abc/Value"])
        .file("META-INF/services/java.sql.Driver", "probe.Root$OwnDriver");
    with_libraries(&application).arguments(probes)
}

fn with_agent(program: Program, class: &str) -> Program {
    agent("Root", class).write(program.sandbox.path("agent.jar"));
    program.jvm(&["-javaagent:agent.jar"])
}

#[test]
fn its_files_keep_their_names_and_ours_are_hidden() {
    colliding(&["Root", "Root$Zipped"]).agrees(at_the_root());
}

#[test]
fn its_files_keep_their_names_on_each_runner() {
    let mut ways = covering();
    ways.retain(|way| way.layout == Layout::Jar);
    colliding(&["Root"]).agrees(ways);
}

#[test]
fn its_files_keep_their_names_when_exploded() {
    let program = colliding(&["Root"]);
    let mut unzip = program.sandbox.command("unzip");
    unzip
        .arg(program.archive(Layout::Jar))
        .args(["-d", "exploded"])
        .succeeds();
    let mut java = program.sandbox.java(one_way()[0].jdk);
    assert_right(
        &java
            .args(["-cp", "exploded", "nestjar.loader.JarLauncher", "Root"])
            .run(),
    );
}

#[test]
fn an_agent_that_looks_for_the_jdks_services_does_not_stop_the_jvm() {
    with_agent(colliding(&["Root"]), "OutServices").agrees(at_the_root());
}

#[test]
fn a_class_that_an_agent_loaded_before_main_is_not_defined_again() {
    with_agent(colliding(&["Root$Early"]), "OutEarly").agrees(at_the_root());
}
