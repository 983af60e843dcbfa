//! The probes that can share a JVM, on each runner with each kind of cache.

use nestjar_tests::Jar;

use crate::fixtures::{PROBES, application, library, marked};
use crate::jar_features::native_library;
use crate::lookups::{oddities, with_own_oddities};
use crate::program::Program;
use crate::ways::{Layout, Runner, Way, with_each_cache};

fn program() -> Program {
    let named = |jar: Jar, name| jar.file("whose.txt", name);
    // A class that attaches an agent would rule a linked cache out.
    let agents = PROBES.iter().map(|(name, _)| name);
    let application = agents
        .filter(|name| name.starts_with("probe/Agents"))
        .filter(|name| application().has(name))
        .fold(application(), |jar, name| jar.without(name));
    let application = with_own_oddities(application).main_class("probe.Probes");
    // Flat finds no such jar beside it. If the link came to life, `a.jar` would beat `z.jar`.
    let linking = library().attribute("Class-Path", "a.jar");
    let titled = marked("zzzz").attribute("Implementation-Title", "z");
    let program = Program::new(&named(application, "app"))
        .library("apart/lib.jar", &named(linking, "lib"))
        .library("z.jar", &named(titled, "z"))
        .library("a.jar", &named(marked("aaaa"), "a"))
        .library("oddities.jar", &oddities().without_folders())
        .library("native.jar", &native_library());
    let outside = Jar::new().file("outside.txt", "outside");
    outside.write(program.sandbox.path("outside.jar"));
    program
        .jvm(&[
            "-ea",
            "-Djava.util.logging.manager=probe.SystemLoader$LibLogManager",
            "-Djava.locale.providers=SPI,CLDR",
            "-Djava.protocol.handler.pkgs=dep",
            "--enable-native-access=ALL-UNNAMED",
        ])
        .arguments(&[
            "SystemLoader",
            "Providers",
            "JvmLoader",
            "Lookups",
            "Urls",
            "JarFiles",
            "Paths",
            "Surroundings",
            "Native",
            "HandlerChanges",
        ])
        .excusing(documented_differences)
        .linking()
}

/// The labels of the lines that `docs/reference/differences.md` says differ.
fn documented_differences(way: Way) -> Vec<&'static str> {
    let mut labels = Vec::new();
    if way.is_on_our_loader() {
        labels.extend([
            "file system nested",
            "loader's name",
            "roots",
            "java.lang is open",
        ]);
    }
    if way.is_on_our_loader() && !way.unpacks() {
        labels.push("class path elements");
        labels.extend((way.layout == Layout::Jar).then_some("paths beside app.txt"));
    }
    if way.runner == Runner::Thin {
        labels.extend(["manifest's Class-Path", "class path elements"]);
    } else {
        labels.push("manifest's Start-Class");
    }
    labels
}

#[test]
fn in_place_under_java_jar() {
    program().agrees(with_each_cache(Runner::Java));
}

#[test]
fn in_place_under_the_launcher() {
    program().agrees(with_each_cache(Runner::Launcher));
}

#[test]
fn unpacked_under_java_jar() {
    program().agrees(with_each_cache(Runner::UnpackedJava));
}

#[test]
fn unpacked_under_the_launcher() {
    program().agrees(with_each_cache(Runner::UnpackedLauncher));
}

#[test]
fn as_a_thin_jar() {
    program().agrees(with_each_cache(Runner::Thin));
}

#[test]
fn as_an_image() {
    program().agrees(with_each_cache(Runner::Image));
}

#[test]
fn as_a_one_file_tool() {
    program().agrees(with_each_cache(Runner::OneFile));
}
