//! Pins what `docs/reference/differences.md` lists, so that the page stays true.

use nestjar_tests::{Jar, Jdk, Run};

use crate::fixtures::{PROBES, agent, application, probes, replaced};
use crate::jar_features::sign;
use crate::program::{Program, assert_lines};
use crate::system_loader::from_the_start;
use crate::ways::{Way, one_way, spread};

/// Each difference is a label, its value on flat, and its value when packaged.
#[track_caller]
fn differs(program: &Program, ways: Vec<Way>, differences: &[(&str, &str, &str)]) {
    for way in ways {
        let (flat, packaged) = (program.flat(way.jdk).run(), program.packaged(way).run());
        for (label, on_flat, when_packaged) in differences {
            assert_lines(&flat, &[&format!("{label}: {on_flat}")]);
            assert_lines(&packaged, &[&format!("{label}: {when_packaged}")]);
        }
    }
}

#[test]
fn what_a_program_can_notice() {
    let versioned = Jar::new()
        .attribute("Multi-Release", "true")
        .file("versioned.txt", "");
    let damaged = replaced(
        Jar::new().stored("damaged.txt", "right").to_bytes(),
        b"right",
        b"wrong",
    );
    let program = probes(&["Differences"])
        .library("versioned.jar", &versioned)
        .library_bytes("damaged.jar", &damaged);
    differs(
        &program,
        spread(),
        &[
            ("java.lang is open", "false", "true"),
            ("a URLClassLoader", "false", "true"),
            ("loader's name", "app", "null"),
            ("class path elements", "6", "1"),
            ("command names main", "true", "false"),
            ("main is the outermost frame", "true", "false"),
            ("code source", "file", "jar"),
            ("roots", "0", "1"),
            ("manifest's Start-Class", "null", "probe.Probes"),
            ("isMultiRelease", "true", "false"),
            ("nested file system", "false", "true"),
            ("handler packages", "false", "true"),
            ("damaged entry", "wrong", "throws ZipException"),
        ],
    );
}

#[test]
fn lookups_before_main_need_the_system_loader_option() {
    let early = || {
        let program = probes(&["Differences$Early"]).jvm(&["-javaagent:early.jar"]);
        agent("Differences", "OutEarly").write(program.sandbox.path("early.jar"));
        program
    };
    let copy = || {
        let program = probes(&["Differences$Copy"]).jvm(&["-javaagent:copy.jar"]);
        let own_copy = PROBES.patched("dep.Value", "MARK", "copy");
        agent("Differences", "OutCopy")
            .file("dep/Value.class", own_copy)
            .write(program.sandbox.path("copy.jar"));
        program
    };
    for way in one_way() {
        for (program, difference) in [
            (early(), ("found before main", "true", "false")),
            (copy(), ("copy", "zzzz", "copy")),
        ] {
            differs(&program, vec![way], &[difference]);
            let (label, on_flat, _) = difference;
            let outcome = from_the_start(program, way).packaged(way).run();
            assert_lines(&outcome, &[&format!("{label}: {on_flat}")]);
        }
    }
}

#[test]
fn an_in_process_compiler_does_not_see_nested_jars() {
    let difference = ("compiles against a library", "true", "false");
    differs(
        &probes(&["Differences$Compiling"]),
        one_way(),
        &[difference],
    );
}

#[test]
fn classic_urls_are_not_paths() {
    let program = probes(&["Differences$AsPath"]).packaged_with(&["--urls", "classic"]);
    differs(
        &program,
        one_way(),
        &[("resource as a path", "lib", "fails")],
    );
}

#[test]
fn under_a_folder_that_ends_in_an_exclamation_mark_resources_are_not_paths_either_way() {
    let program = Program::installed_in("wow!", &application().file("lib.txt", "lib"));
    let difference = ("resource as a path", "fails", "fails");
    differs(
        &program.arguments(&["Differences$AsPath"]),
        one_way(),
        &[difference],
    );
}

#[test]
fn the_application_jars_own_signature_is_dropped() {
    let program = probes(&["Differences$OwnSigners"]);
    sign(&program.class_path[0]);
    differs(
        &program,
        one_way(),
        &[("application is signed", "true", "false")],
    );
}

#[test]
fn a_security_managers_default_policy_stops_the_loader() {
    let Some(jdk) = Jdk::get(17) else { return };
    let program = probes(&[])
        .main_class("probe.Mains$Hidden")
        .jvm(&["-Djava.security.manager"]);
    program.flat(jdk).succeeds();
    let outcome = program
        .packaged(Way {
            jdk,
            ..one_way()[0]
        })
        .run();
    outcome.exits(1).stderr_has("access denied");
}
