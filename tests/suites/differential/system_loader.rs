//! Code that finds the application through the system class loader.

use nestjar_tests::{Classes, Jdk, Run};

use crate::fixtures::probes;
use crate::program::{Program, assert_lines};
use crate::ways::{Layout, Runner, Way, all_in_place, spread};

/// What the JVM prints when `java.system.class.loader` is set.
const SHARING_WARNING: &str = "java.system.class.loader property is specified";

fn system_lookups() -> Program {
    probes(&["SystemLoader", "Providers"]).jvm(&[
        "-Djava.util.logging.manager=probe.SystemLoader$LibLogManager",
        "-Djava.locale.providers=SPI,CLDR",
        "-Djava.protocol.handler.pkgs=dep",
    ])
}

/// `program` with our loader as the JVM's own from the start.
pub fn from_the_start(program: Program, way: Way) -> Program {
    let package = match way.layout {
        Layout::War => "WEB-INF.nestjar.loader",
        _ => "nestjar.loader",
    };
    let option = format!("-Djava.system.class.loader={package}.SystemClassLoader");
    // The warning goes to stdout unless it is sent elsewhere.
    program
        .packaged_jvm(&[&option, "-Xlog:disable", "-Xlog:all=warning:stderr"])
        .ignoring(SHARING_WARNING)
}

#[test]
fn the_jdk_finds_the_application_and_its_libraries() {
    system_lookups().agrees(all_in_place());
}

#[test]
fn ours_can_be_the_system_loader_from_the_start() {
    for way in spread() {
        from_the_start(system_lookups(), way).agrees(vec![way]);
    }
}

#[test]
fn either_switch_leaves_the_system_loader_alone() {
    let program = || probes(&["ContextLoader", "Urls", "JarFiles"]);
    let by_property = program().jvm(&["-Dnestjar.systemLoader=false"]);
    let by_option = program().packaged_with(&["--no-system-loader"]);
    for way in spread() {
        for program in [&by_property, &by_option] {
            assert_lines(
                &program.packaged(way).run(),
                &["is the system loader: false"],
            );
        }
    }
}

/// Java 27 moves the field to `ClassLoader$Holder`. A patch does the same to Java 25.
#[test]
fn the_system_loaders_field_may_move() {
    let Some(jdk) = Jdk::get(25) else { return };
    let patcher = Classes::compile_with("patch25", 25, &[]);
    let program = probes(&["ContextLoader"]).jvm(&["--patch-module=java.base=patch"]);
    let run_with_field_in = |class: &str| {
        let mut java = program.sandbox.java(jdk);
        java.arg("-cp")
            .arg(patcher.folder())
            .args(["patch.MoveSystemLoader", "patch", class])
            .succeeds();
        program
            .packaged(Way {
                layout: Layout::Jar,
                jdk,
                runner: Runner::Java,
                cache: crate::ways::Cache::Off,
            })
            .run()
    };
    let moved = run_with_field_in("Elsewhere").stderr_has("cannot become the system class loader");
    assert_lines(&moved, &["is the system loader: false"]);
    assert_eq!(moved.stderr.lines().count(), 1, "{moved}");

    let in_holder = run_with_field_in("ClassLoader$Holder");
    assert_lines(&in_holder, &["is the system loader: true"]);
    assert_eq!(in_holder.stderr, "");
}
