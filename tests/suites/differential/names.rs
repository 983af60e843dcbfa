//! Awkward characters in install paths, jar names and entry names.

use std::os::unix::fs::symlink;
use std::process::Command;

use nestjar_tests::{Jar, Run};

use crate::fixtures::{MadeClasses, application};
use crate::program::{Program, assert_lines, assert_right};
use crate::ways::{all_in_place, covering, one_way, spread};

const AWKWARD: [&str; 10] = [
    "my dir (x86)",
    "100%",
    "a%20b",
    "a#b",
    "c++",
    "a!b",
    "q?[x];=&'",
    "日本語",
    "Привет",
    "é",
];
const CLASS_SUFFIXES: [&str; 5] = ["a b#", "%20+", "a!%?", "日x", "Яя"];

/// The application and each of `jars` hold a file for every awkward name.
fn program(folder: &str, jars: &[&str]) -> Program {
    holding(&[&AWKWARD[..], &["a:b"]].concat(), folder, jars)
}

fn holding(files: &[&str], folder: &str, jars: &[&str]) -> Program {
    let files: Vec<_> = files
        .iter()
        .map(|name| format!("names/{name}.txt"))
        .collect();
    let fill = |jar: Jar| {
        files
            .iter()
            .fold(jar.file("plain", "plain"), |jar, name| jar.file(name, name))
    };
    let application = fill(application())
        .file("lib.txt", "lib")
        .file("resources", files.join("\n"))
        .file("classes", CLASS_SUFFIXES.join("\n"));
    let mut program = Program::installed_in(folder, &application);
    for (index, name) in jars.iter().enumerate() {
        let own_classes = CLASS_SUFFIXES.iter().skip(index).step_by(jars.len());
        let jar = own_classes.fold(fill(Jar::new()), |jar, suffix| jar.generated(suffix));
        program = program.library(&format!("{name}.jar"), &jar);
    }
    program
        .jvm(&[&format!("-Dcopies={}", jars.len() + 1)])
        .arguments(&["Names"])
}

fn in_the_c_locale(command: &mut Command) -> nestjar_tests::Outcome {
    command.env("LC_ALL", "C").run()
}

#[test]
fn in_the_install_path() {
    program(&AWKWARD.join("/"), &["plain"]).agrees(all_in_place());
}

#[test]
fn in_jar_names() {
    program("app", &AWKWARD).agrees(covering());
}

#[test]
fn with_classic_urls() {
    program(&AWKWARD.join("/"), &AWKWARD)
        .packaged_with(&["--urls", "classic"])
        .jvm(&["-DnoPaths=true"])
        .agrees(spread());
}

#[test]
fn in_unpacked_jars() {
    program("app", &AWKWARD)
        .packaged_with(&["--unpack", "*"])
        .agrees(one_way());
}

#[test]
fn in_entry_names_in_the_c_locale() {
    program("my dir", &["a b"]).compare(spread(), in_the_c_locale, |_, flat| assert_right(flat));
}

/// The JDK's own URLs break at a character outside the basic plane, so only the right values judge.
#[test]
fn emoji_in_jar_and_entry_names() {
    let program = holding(&["😀"], "app", &["😀"]);
    for way in one_way() {
        assert_right(&program.packaged(way).run());
    }
}

/// Flat cannot open such files at all, so only the right values judge.
#[test]
fn in_jar_names_in_the_c_locale() {
    let program = program("app", &["日本語", "Привет"]);
    for way in spread() {
        assert_right(&in_the_c_locale(&mut program.packaged(way)));
    }
}

/// The JDK's own URLs break at a folder that ends in `!`, so only the right values judge.
#[test]
fn a_folder_may_end_or_start_with_an_exclamation_mark() {
    let program = holding(&["wow!/!x"], "wow!/!wow", &["!lib"]).jvm(&["-DnoPaths=true"]);
    for way in spread() {
        assert_lines(
            &program.packaged(way).run(),
            &["names/wow!/!x.txt spelling: wow%21/!x.txt"],
        );
    }
}

#[test]
fn through_symbolic_links_and_relative_paths() {
    let program = program("real dir", &["plain"]);
    symlink("real dir", program.sandbox.path("linked dir")).unwrap();
    for way in spread() {
        let archive = program.archive(way.layout);
        let link = format!("link-{way}");
        let target = format!("linked dir/{}", archive.file_name().unwrap().display());
        symlink(target, program.sandbox.path(&link)).unwrap();
        let relative = format!("./linked dir/../{link}");
        let linked = program.command_for(way, relative.into()).succeeds();
        assert_right(&linked);
        linked.prints_only(&program.flat(way.jdk).succeeds().stdout);
    }
}
