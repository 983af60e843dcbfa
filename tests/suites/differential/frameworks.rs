//! Real frameworks and agents, unmodified.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use nestjar_tests::{Classes, Jar, Run, maven, repository};

use crate::fixtures::{MadeClasses, PROBES, marked, probes};
use crate::program::{Program, assert_lines, assert_right};
use crate::ways::{
    Layout, Runner, at_least, covering, each_layout, each_runner, one_way, only, uncached,
};

static SCANNERS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    maven::class_path(&[
        "org.slf4j:slf4j-nop:2.0.17",
        "org.springframework:spring-context:7.1.0",
        "io.github.classgraph:classgraph:4.8.200",
        "com.tngtech.archunit:archunit:1.5.1",
        "org.hibernate.orm:hibernate-core:7.4.17.Final",
        "org.hibernate.orm:hibernate-scan-jandex:7.4.17.Final",
        "org.flywaydb:flyway-core:13.13.0",
        "org.liquibase:liquibase-core:4.33.0",
        "com.h2database:h2:2.5.252",
    ])
});
static MOCKITO: LazyLock<Vec<PathBuf>> =
    LazyLock::new(|| maven::class_path(&["org.mockito:mockito-core:5.24.0"]));
static BOUNCY_CASTLE: LazyLock<[PathBuf; 1]> =
    LazyLock::new(|| maven::jars(["org.bouncycastle:bcprov-jdk18on:1.87"]));

static USERS: LazyLock<Classes> = LazyLock::new(|| {
    let probes = [PROBES.folder().to_owned()];
    let libraries = [&probes[..], &SCANNERS, &MOCKITO, &*BOUNCY_CASTLE].concat();
    Classes::compile_with("frameworks", 17, &libraries)
});

fn application(main_class: &str) -> Jar {
    Jar::new()
        .class(&PROBES, "probe.Say")
        .class(&USERS, main_class)
}

fn fixture(name: &str) -> String {
    fs::read_to_string(repository("tests/fixtures/differential").join(name)).unwrap()
}

/// Adds something for each scanner to find.
fn with_finds(jar: Jar, owner: &str, migration: u32) -> Jar {
    let change = format!("--liquibase formatted sql\n--changeset probe:{owner}\nSELECT 1;\n");
    jar.classes(&USERS, |name| {
        name.starts_with(&format!("scanned/{owner}/"))
    })
    .file(&format!("scanned/{owner}/note.txt"), owner)
    .file(&format!("{owner}.root"), owner)
    .file(
        "META-INF/persistence.xml",
        fixture("persistence.xml").replace("OWNER", owner),
    )
    .file(
        &format!("db/migration/V{migration}__{owner}.sql"),
        "SELECT 1;",
    )
    .file(&format!("changes/{owner}.sql"), change)
}

fn scanning(main_class: &str) -> Program {
    let application = application(main_class).file("changelog.xml", fixture("changelog.xml"));
    Program::new(&with_finds(application, "own", 1))
        .library("finds.jar", &with_finds(Jar::new(), "lib", 2))
        .library_files(SCANNERS.clone())
        .main_class(main_class)
        .jvm(&["-Dliquibase.analytics.enabled=false"])
}

#[test]
fn scanners_find_what_they_find_on_flat() {
    let war_in_place = only(Layout::War, 21, Runner::Java);
    scanning("real.Scanners").agrees([each_runner(), war_in_place].concat());
}

#[test]
fn liquibase_finds_a_folder_of_changes() {
    let program = scanning("real.ChangeLogs");
    let (wars, jars) = each_layout()
        .into_iter()
        .partition(|way| way.layout == Layout::War);
    program.agrees_on(jars, &["by itself: [lib, own]"]);
    // It opens the archive itself, and refuses any name but *.jar and *.zip.
    for way in wars {
        assert_lines(
            &program.packaged(way).run(),
            &["by itself: throws ChangeLogParseException"],
        );
    }
}

#[test]
fn mockito_and_byte_buddy_attach_and_redefine() {
    Program::new(&application("real.Mocks"))
        .library("z.jar", &marked("zzzz").suppliers(&["variant/Value"]))
        .library_files(MOCKITO.clone())
        .main_class("real.Mocks")
        // The JDK's warnings name the agent's file, which is a temporary one for a nested jar.
        .ignoring("WARNING: ")
        .agrees(each_runner());
}

#[test]
fn bouncy_castle_keeps_its_signers_and_encrypts() {
    Program::new(&application("real.Cryptography"))
        .library_files(BOUNCY_CASTLE.clone())
        .main_class("real.Cryptography")
        .agrees(at_least(one_way()));
}

#[test]
fn jacoco_covers_the_application_and_its_libraries() {
    let [agent] = maven::jars(["org.jacoco:org.jacoco.agent:0.8.16:runtime"]);
    let program = probes(&["Coverage"]).jvm(&["-javaagent:jacoco.jar=output=none"]);
    fs::copy(agent, program.sandbox.path("jacoco.jar")).unwrap();
    // It changes every class, so none would come from a cache.
    program.agrees(uncached(covering()));
}

#[test]
fn opentelemetry_traces_a_librarys_method() {
    let [agent] = maven::jars(["io.opentelemetry.javaagent:opentelemetry-javaagent:2.34.0"]);
    let program = probes(&["Contents", "Urls"]).jvm(&[
        &format!("-javaagent:{}", agent.display()),
        "-Dclasses=dep.Value",
        "-Dresources=lib.txt",
        "-Dotel.instrumentation.methods.include=dep.Value[get]",
        "-Dotel.traces.exporter=logging",
        "-Dotel.metrics.exporter=none",
        "-Dotel.logs.exporter=none",
        "-Dotel.resource.providers.aws.enabled=false",
        "-Dotel.resource.providers.azure.enabled=false",
        "-Dotel.resource.providers.gcp.enabled=false",
    ]);
    let run = |command: &mut std::process::Command| {
        let mut outcome = command.run().stderr_has("'Value.get'");
        // Its lines have times and random identifiers, so only complaints are compared.
        let complaints = outcome
            .stderr
            .lines()
            .filter(|line| !line.contains("] INFO "));
        outcome.stderr = complaints
            .filter(|line| !line.starts_with("WARNING: "))
            .collect();
        outcome
    };
    program.compare(one_way(), run, |_, flat| assert_right(flat));
}
