//! Real programs do the same work packaged, with default options, as on a flat class path.
//!
//! Each folder here is a program; `nestjar_tests::programs` describes them. `make test` runs a
//! share of them, and `make test-programs` runs all.

mod choice;
mod share;
mod table;

use std::process::Command;

use nestjar_tests::programs::Program;
use nestjar_tests::*;

/// What the packager's summary says before its reason for unpacking.
const UNPACKED: &str = "every library, because ";

macro_rules! programs {
    ($($_weight:ident: $($name:ident)*;)*) => {
        /// The heavy ones come first, so that they are dealt evenly among the shares.
        const PROGRAMS: &[&str] = &[$($(stringify!($name),)*)*];
        $($(#[test]
        #[ignore = "`make test-programs` runs it"]
        fn $name() {
            works_as_flat(stringify!($name));
        })*)*
    };
}

programs! {
    heavy: asciidoctorj calcite camel cxf detekt drools groovy hibernate jasperreports jmeter_dsl
        jruby jython kotlin ktlint module_liquibase pmd scala scalac spotbugs tomcat;
    light: activemq ant antlr archunit aspectj beanshell byte_buddy cfr checkstyle child_jvm
        chronicle classgraph clojure cucumber deltaspike derby ecj eclipselink flyway fop
        forbiddenapis google_java_format guava helidon janino javac javacc javalin javassist jersey
        jetty jmh joor jshell jte junit lazysodium library_file lucene micronaut module_grizzly
        module_guava module_javac module_spring mybatis nashorn openwebbeans querydsl reflections
        rhino saxon sqlite testng undertow vertx weld wiremock;
}

fn works_as_flat(name: &'static str) {
    let (program, sandbox) = (Program::load(name), Sandbox::new());
    let about = &program.description;
    let run = |folder: &str, command: &mut Command| {
        program.prepare(&sandbox.path(folder));
        command
            .current_dir(sandbox.path(folder))
            .args(&about.arguments)
            .run()
    };
    let java = || {
        let mut java = sandbox.java(about.oldest_jdk());
        java.args(&about.jvm_options);
        java
    };
    let flat = run(
        "flat",
        java()
            .arg("-cp")
            .arg(program.sample.class_path())
            .arg(&about.main_class),
    );
    let flat = flat.exits(about.exit_code).stdout_has(&about.shows);
    let comparable = |folder: &str, outcome: &Outcome| {
        // Some print the path of their working folder.
        let mut text = outcome.stdout.replace(&format!("/{folder}/"), "/");
        text.retain(|it| !(about.numbers_vary && it.is_ascii_digit()));
        (outcome.code, text)
    };
    let is_as_flat =
        |folder: &str, outcome: &Outcome| comparable(folder, outcome) == comparable("flat", &flat);
    let check = |folder: &str, command: &mut Command| {
        let outcome = run(folder, command);
        assert!(
            is_as_flat(folder, &outcome),
            "flat printed:\n{}\n{outcome}",
            flat.stdout
        );
    };
    let package = |options: &[&str]| {
        sandbox
            .packager()
            .args(program.build_arguments())
            .args(options)
            .succeeds()
    };

    let summary = package(&["-o", "app.jar"]);
    match &about.unpacked_because {
        None => assert!(!summary.stderr.contains(UNPACKED), "{summary}"),
        Some(reason) => {
            summary.stderr_has(UNPACKED).stderr_has(reason);
            package(&["--unpack", "none", "-o", "in-place.jar"]);
            let in_place = run("in-place", java().args(["-jar", "../in-place.jar"]));
            assert_eq!(
                is_as_flat("in-place", &in_place),
                about.works_in_place_too,
                "{in_place}"
            );
        }
    }
    check("java-jar", java().args(["-jar", "../app.jar"]));

    let launcher = |command: &str| {
        let mut launcher = sandbox.launcher();
        launcher
            .env_remove("NESTJAR_CACHE")
            .env("JAVA_HOME", &Jdk::newest().home);
        launcher
            .arg(command)
            .args(QUICK_JVM)
            .args(&about.jvm_options);
        launcher
    };
    if about.exit_code == 0 {
        let train = ["--train", "../app.jar", "--"];
        run("training", launcher("warm").args(train)).exits(0);
    } else {
        // A training run that does not exit with 0 is refused.
        let trace = ["-o", "../app.trace", "../app.jar"];
        check("tracing", launcher("trace").args(trace));
        launcher("warm")
            .args(["--trace", "app.trace", "app.jar"])
            .succeeds();
    }
    // A JVM that the program starts with its own options writes a log of its own.
    let log = "-Xlog:class+load=info:file=loads-%p.log:none:filecount=0";
    check("warm", launcher("run").args([log, "../app.jar"]));
    let cached = format!("{} source: shared objects file", about.main_class);
    let mut files = files_under(sandbox.path("warm")).into_values();
    assert!(
        files.any(|it| String::from_utf8_lossy(&it).contains(&cached)),
        "the launch was not warm"
    );
}
