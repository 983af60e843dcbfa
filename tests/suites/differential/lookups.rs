//! Classes and resources by name, by URL and by path.

use std::fs;

use nestjar_tests::{Jar, Jdk, Run, class_path};

use crate::fixtures::{
    MadeClasses, application, library, marked, probes, supplier, with_libraries,
};
use crate::program::{Program, assert_lines, assert_right};
use crate::ways::{
    Layout, Runner, all_in_place, at_least, covering, each_runner, one_way, only, spread,
};

/// Adds what `probe.Lookups` expects of the application.
pub fn with_own_oddities(application: Jar) -> Jar {
    application
        .file("META-INF/own.txt", "own")
        .file("META-INF/maven/g/a/pom.properties", "version=1")
        .file("lib/own.txt", "own")
        .file("digits/own", digits())
}

/// What `probe.Lookups` expects of a library.
pub fn oddities() -> Jar {
    Jar::new()
        .file("hash/Aa", "Aa")
        .file("hash/BB", "BB")
        .file("empty.txt", "")
        .file("digits/compressed", digits())
        .stored("digits/stored", digits())
        .file("dep/beside.txt", "beside")
        .file("dep/words_fr.properties", "greeting=bonjour")
        .file("misplaced/Value.class", supplier("variant/Value", "MARK"))
        .file("misplaced/Text.class", "text")
        .file("java/abc/Value.class", supplier("java/ab/Value", "MARK"))
        .file("org/w3c/dom/Node.class", "shadowed")
        .file("org/w3c/dom/Add.class", "shadowed")
}

fn digits() -> String {
    "0123456789".repeat(10_000)
}

#[test]
fn names_find_the_same_classes_and_resources() {
    with_libraries(&with_own_oddities(application()))
        .library("oddities.jar", &oddities())
        .jvm(&["-ea"])
        .arguments(&["Lookups"])
        .agrees(all_in_place());
}

#[test]
fn urls_jar_files_and_paths_behave_alike() {
    probes(&["Urls", "JarFiles", "Paths", "HandlerChanges"]).agrees(all_in_place());
}

#[test]
fn the_application_may_touch_url_handlers_first() {
    probes(&["HandlerChanges", "Urls"]).agrees(at_least(spread()));
    probes(&["ParsedFirst", "Urls"]).agrees(each_runner());
}

#[test]
fn classic_urls_behave_alike() {
    probes(&["Urls", "JarFiles", "HandlerChanges"])
        .packaged_with(&["--urls", "classic"])
        .agrees(spread());
}

#[test]
fn urls_as_keys_look_no_names_up() {
    let looks_up = |names: &[&str], way| {
        let program =
            probes(names).jvm(&["-Xlog:class+load:file=loaded", "-Djdk.net.hosts.file=hosts"]);
        program.sandbox.write("hosts", "127.0.0.1 probe.invalid\n");
        assert_right(&program.packaged(way).run());
        let loaded = String::from_utf8(program.sandbox.read("loaded")).unwrap();
        loaded.contains("InetAddress$NameServiceAddresses")
    };
    for way in one_way() {
        assert!(looks_up(&["NameLookups"], way));
        assert!(!looks_up(&["Urls", "JarFiles"], way));
    }
}

/// Flat has these folders only when the application is a folder, so that is the oracle.
#[test]
fn the_applications_folders_can_be_listed_even_if_it_was_zipped_without_them() {
    let mut program = with_libraries(&application().without_folders()).arguments(&["Folders"]);
    for layout in Layout::ALL {
        program.archive(layout);
    }
    let mut unzip = program.sandbox.command("unzip");
    unzip
        .arg(&program.class_path[0])
        .args(["-d", "classes"])
        .succeeds();
    program.class_path[0] = program.sandbox.path("classes");
    program.agrees(spread());
}

#[test]
fn streaming_the_application_as_a_jar_takes_linear_work() {
    let application = (0..10_000).fold(application(), |jar, number| {
        jar.stored(&format!("many/{number}"), number.to_string())
    });
    Program::new(&application)
        .arguments(&["Work$Streaming"])
        .agrees(only(Layout::Boot, 25, Runner::Java));
}

const FIRST_WINS: [&str; 2] = ["dep.Value: zzzz", "shared.txt: [application, z, a]"];
const SHOW_ORDER: [&str; 2] = ["-Dclasses=dep.Value", "-Dresources=shared.txt"];

#[test]
fn the_first_jar_wins_in_properties_mode() {
    probes(&["Contents"])
        .jvm(&SHOW_ORDER)
        .packaged_with(&["--mode", "properties"])
        .agrees_on(spread(), &FIRST_WINS);
}

#[test]
fn the_first_jar_wins_when_exploded() {
    let program = probes(&["Contents"]).jvm(&SHOW_ORDER);
    for way in spread() {
        let (archive, folder) = (
            program.archive(way.layout),
            program.sandbox.path("exploded"),
        );
        let mut unzip = program.sandbox.command("unzip");
        unzip.arg(&archive).arg("-d").arg(&folder).succeeds();
        let outcome = match way.runner {
            Runner::Java => {
                let entry_point = Jar::read(archive).manifest_value("Main-Class").unwrap();
                let mut java = program.sandbox.java(way.jdk);
                java.args(SHOW_ORDER)
                    .args(["-cp", "exploded", &entry_point, "Contents"])
                    .run()
            }
            _ => program.command_for(way, folder.clone()).run(),
        };
        assert_lines(&outcome, &FIRST_WINS);
        fs::remove_dir_all(folder).unwrap();
    }
}

#[test]
fn the_launcher_runs_a_plain_class_path_as_java_does() {
    let names = ["Urls", "JarFiles", "Paths", "Contents", "HandlerChanges"];
    let program = probes(&names).jvm(&SHOW_ORDER);
    let jdk = Jdk::newest();
    let flat = program.flat(jdk).run();
    assert_lines(&flat, &FIRST_WINS);
    let mut launcher = program.sandbox.launcher_run(jdk);
    launcher
        .args(SHOW_ORDER)
        .arg("--class-path")
        .arg(class_path(&program.class_path));
    launcher
        .arg("probe.Probes")
        .args(names)
        .succeeds()
        .prints_only(&flat.stdout);
}

#[test]
fn libraries_with_one_file_name_both_load() {
    Program::new(&application())
        .library("lib.jar", &library())
        .library("z/core-1.jar", &marked("zzzz"))
        .library(
            "a/core-1.jar",
            &marked("aaaa").suppliers(&["second2/Value"]),
        )
        .jvm(&[
            "-Dclasses=dep.Value,second2.Value",
            "-Dresources=shared.txt",
        ])
        .arguments(&["Contents"])
        .agrees_on(
            covering(),
            &[FIRST_WINS[0], FIRST_WINS[1], "second2.Value: MARK"],
        );
}
