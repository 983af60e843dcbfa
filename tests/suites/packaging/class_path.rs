//! Which libraries are packed, in what order, and under what names.

use std::fs;

use nestjar_tests::{Jar, Jdk, Run, Sandbox, class_path};

use crate::{
    CLASSES, Packaging, app, assert_attribute, descriptor, elements, library, sandbox_with,
};

#[test]
fn options_keep_their_order_and_a_jar_counts_once() {
    let sandbox = sandbox_with(&app());
    for name in [
        "z.jar",
        "y.zip",
        "folder/b.jar",
        "folder/a.jar",
        "star/d.JAR",
        "star/c.jar",
        "last.jar",
    ] {
        library(name).write(sandbox.path(name));
    }
    sandbox.write("folder/notes.txt", "not a jar");
    sandbox.write("loose/who.txt", "loose");
    let mut packager = sandbox.packager();
    packager.args([
        "build",
        "app.jar",
        "-o",
        "out.jar",
        "--lib",
        "z.jar",
        "--class-path",
    ]);
    packager.arg(class_path(["y.zip", "loose", "star/*", "app.jar"]));
    packager
        .args([
            "--lib",
            "folder",
            "--lib",
            "./z.jar",
            "--provided",
            "last.jar",
        ])
        .succeeds();
    assert_eq!(
        sandbox.served("who.txt"),
        [
            "z.jar",
            "y.zip",
            "loose",
            "star/c.jar",
            "star/d.JAR",
            "folder/a.jar",
            "folder/b.jar",
            "last.jar"
        ]
    );
}

#[test]
fn class_path_attributes_are_followed_in_the_jdks_order() {
    let attribute = "lib/one.jar config/ lib/two%20b.jar gone.jar";
    let sandbox = sandbox_with(&app().attribute("Class-Path", attribute));
    library("one")
        .attribute("Class-Path", "../deep.jar optional.jar ../app.jar")
        .write(sandbox.path("lib/one.jar"));
    library("deep")
        .attribute("Class-Path", "lib/one.jar")
        .write(sandbox.path("deep.jar"));
    library("two").write(sandbox.path("lib/two b.jar"));
    library("given").write(sandbox.path("given.jar"));
    sandbox.write("config/secret.txt", "secret");

    let built = sandbox
        .try_build("app.jar --lib given.jar --lib deep.jar -o out.jar")
        .exits(0);
    built
        .stderr_has("Packed from Class-Path: one.jar, deep.jar, two b.jar\n")
        .stderr_has("`Class-Path: config/ gone.jar`");
    let archive = Jar::read(sandbox.path("out.jar"));
    assert_attribute(&archive, "Class-Path", "config/ gone.jar");
    assert_eq!(elements(&archive).len(), 5);

    let mut flat = sandbox.java(Jdk::oldest());
    flat.arg("-cp")
        .arg(class_path(["app.jar", "given.jar", "deep.jar"]));
    let flat = flat.args(["app.Main", "who.txt"]).succeeds().stdout;
    assert_eq!(sandbox.served("who.txt"), flat.lines().collect::<Vec<_>>());
}

#[test]
fn a_class_path_item_that_was_given_from_elsewhere_is_dropped() {
    let sandbox = sandbox_with(&app().attribute("Class-Path", "lib/a.jar"));
    library("a").write(sandbox.path("repository/a.jar"));
    assert_eq!(
        sandbox
            .build("app.jar --lib repository")
            .manifest_value("Class-Path"),
        None
    );
}

#[test]
fn libraries_with_one_name_all_survive() {
    let sandbox = sandbox_with(&app());
    for path in ["a/core.jar", "b/core.jar", "c/Core.jar", "d/core_2.jar"] {
        library(path).write(sandbox.path(path));
    }
    let archive = sandbox.build("app.jar --lib a --lib b --lib c --lib d");
    assert_eq!(
        elements(&archive)[1..],
        [
            "lib/core.jar",
            "lib/core_3.jar",
            "lib/Core_4.jar",
            "lib/core_2.jar"
        ]
    );
    assert_eq!(
        Jar::from_bytes(archive.get("lib/core_3.jar")).text("who.txt"),
        "b/core.jar"
    );

    let renamed = sandbox.build("app.jar --lib a --lib b --lib-name b/core.jar=b-core.jar");
    assert_eq!(elements(&renamed)[1..], ["lib/core.jar", "lib/b-core.jar"]);
}

#[test]
fn an_argument_file_is_read_as_an_editor_saves_it() {
    let sandbox = sandbox_with(&app());
    library("a").write(sandbox.path("my dir/#a \u{e9}.jar"));
    sandbox.write(
        "arguments",
        "\u{feff}--lib\r\nmy dir/#a é.jar\r\n\r\n  \r\n--manifest=Note=\"$x\" \\n \t",
    );
    let archive = sandbox.build("app.jar @arguments");
    assert_eq!(elements(&archive)[1..], ["lib/#a é.jar"]);
    assert_attribute(&archive, "Note", r#""$x" \n"#);
}

#[test]
fn quotes_in_an_argument_file_keep_any_text() {
    let sandbox = sandbox_with(&app());
    sandbox.write(
        "arguments",
        r#""app.jar" '--manifest=Note=it'"'"'s "$x" ' "#,
    );
    assert_attribute(&sandbox.build("@arguments"), "Note", r#"it's "$x" "#);
}

#[test]
fn an_argument_file_may_have_a_value_beside_its_option() {
    let sandbox = sandbox_with(&app());
    library("a").write(sandbox.path("my dir/a.jar"));
    library("b").write(sandbox.path("b.jar"));
    library("c").write(sandbox.path("c.jar"));
    let lines = "app.jar \n  --lib 'my dir/a.jar' --lib\tb.jar \n--lib \n c.jar\t\n";
    sandbox.write("arguments", lines);
    let archive = sandbox.build("@arguments");
    assert_eq!(
        elements(&archive)[1..],
        ["lib/a.jar", "lib/b.jar", "lib/c.jar"]
    );

    sandbox.write("arguments", "--lib \"b.jar\n");
    let refused = sandbox.try_build("app.jar @arguments").exits(1);
    assert_eq!(
        refused.stderr,
        "error: arguments: a quote is not closed in `--lib \"b.jar`\n"
    );
}

#[test]
fn unpack_matches_a_name_or_a_path_and_must_match() {
    let sandbox = sandbox_with(&app());
    for name in ["jruby-9.jar", "native.jar", "plain.jar"] {
        library(name).write(sandbox.path("lib").join(name));
    }
    let archive = sandbox.build("app.jar --lib lib --unpack jruby-* --unpack **/native.jar");
    assert!(
        descriptor(&archive)
            .contains("unpack\tlib/jruby-9.jar\nunpack\tlib/native.jar\njar\tlib/plain.jar\n")
    );
    let typo = sandbox
        .try_build("app.jar --lib lib --unpack jrubi-*")
        .exits(1);
    assert_eq!(
        typo.stderr,
        "error: `--unpack jrubi-*` matches no library\n"
    );
}

#[test]
fn a_signed_library_is_untouched_and_marks_the_archive() {
    let sandbox = sandbox_with(&app());
    let signed = library("a")
        .file("META-INF/A.SF", "")
        .file("META-INF/A.EC", "")
        .write(sandbox.path("a.jar"));
    let archive = sandbox.build("app.jar --lib a.jar");
    assert_eq!(archive.get("META-INF/BOOT.SF"), b"");
    assert_eq!(archive.get("lib/a.jar"), fs::read(signed).unwrap());
    assert!(
        !sandbox
            .build("out.jar --exclude-lib a.jar")
            .has("META-INF/BOOT.SF")
    );
}

#[test]
fn a_class_with_two_bodies_is_warned_of() {
    let sandbox = sandbox_with(&app());
    app().write(sandbox.path("same.jar"));
    Jar::new()
        .file("app/Main.class", CLASSES.get("tool.Tool"))
        .write(sandbox.path("other.jar"));
    assert!(
        !sandbox
            .try_build("app.jar --lib same.jar")
            .exits(0)
            .stderr
            .contains("warning")
    );
    let built = sandbox.try_build("app.jar --lib other.jar").exits(0);
    built.stderr_has(
        "warning: the class app.Main has different bytes in `application` and `lib/other.jar`",
    );
}

#[test]
fn a_folder_that_a_library_names_stays_on_the_class_path() {
    let sandbox = sandbox_with(&app());
    let links = library("a").attribute("Class-Path", ". my%20conf/ gone/");
    links.write(sandbox.path("lib/a.jar"));
    sandbox.write("lib/my conf/who.txt", "conf");
    let mut flat = sandbox.java(Jdk::oldest());
    flat.arg("-cp").arg(class_path(["app.jar", "lib/a.jar"]));
    flat.args(["app.Main", "who.txt"])
        .succeeds()
        .prints_only("a\nconf\n");

    let built = sandbox.try_build("app.jar --lib lib -o out.jar").exits(0);
    built.stderr_has("beside the archive for `Class-Path: lib/ lib/my%20conf/`");
    let mut served = sandbox.served("who.txt");
    served.sort();
    assert_eq!(served, ["a", "conf"]);

    app().write(sandbox.path("elsewhere/app.jar"));
    let built = sandbox.try_build("elsewhere/app.jar --lib lib").exits(0);
    built.stderr_has("my conf, which is left out\nhint: to pack it");
}

#[test]
fn a_folder_that_a_manifest_names_is_packed_when_it_is_given_too() {
    let sandbox = sandbox_with(&app().attribute("Class-Path", "own/"));
    library("a")
        .attribute("Class-Path", "../conf/ .")
        .write(sandbox.path("lib/a.jar"));
    library("b").write(sandbox.path("lib/b.jar"));
    for folder in ["own", "conf"] {
        sandbox.write(format!("{folder}/who.txt"), folder);
    }
    let archive = sandbox.build("app.jar --lib lib --class-path conf --class-path own");
    assert_eq!(archive.manifest_value("Class-Path"), None);
    assert_eq!(sandbox.served("who.txt"), ["own", "a", "conf", "b"]);
}

#[test]
fn a_library_that_the_input_has_lost_is_refused_until_it_is_excluded() {
    let sandbox = sandbox_with(&app());
    for name in ["a", "b"] {
        library(name).write(sandbox.path(format!("lib/{name}.jar")));
    }
    let archive = sandbox.build("app.jar --lib lib");
    archive.without("lib/a.jar").write(sandbox.path("cut.jar"));
    sandbox
        .try_build("cut.jar")
        .exits(1)
        .stderr_has("cut.jar: the descriptor lists `lib/a.jar`, but it is not in the archive")
        .stderr_has("`--exclude-lib a.jar`");
    assert_eq!(
        elements(&sandbox.build("cut.jar --exclude-lib a.jar"))[1..],
        ["lib/b.jar"]
    );
}

#[test]
fn two_entries_of_one_name_are_warned_of() {
    let twice = |jar: Jar| {
        let mut bytes = jar
            .stored("twin-1", "first")
            .stored("twin-2", "last")
            .to_bytes();
        for at in 0..bytes.len() {
            if bytes[at..].starts_with(b"twin-2") {
                bytes[at + 5] = b'1';
            }
        }
        bytes
    };
    let sandbox = Sandbox::new();
    sandbox.write("app.jar", twice(app()));
    sandbox.write("a.jar", twice(library("a")));
    sandbox
        .try_build("app.jar --lib a.jar -o out.jar")
        .exits(0)
        .stderr_has("warning: app.jar: two different entries are named `twin-1`")
        .stderr_has("warning: a.jar: two different entries are named `twin-1`");
    assert_eq!(sandbox.served("twin-1"), ["last", "last"]);
}

#[test]
fn the_unpack_mark_is_given_with_its_reason_kept_and_overruled() {
    let sandbox = sandbox_with(&app());
    library("a").write(sandbox.path("a.jar"));
    sandbox
        .try_build("app.jar --lib a.jar --unpack all -o all.jar")
        .exits(0)
        .stderr_has("Unpacked at launch: every library, because `--unpack all` was given");
    let marks = |arguments| {
        let archive = sandbox.build(arguments);
        ["\nunpack-all\t", "\nunpack\t"].map(|line| descriptor(&archive).contains(line))
    };
    assert_eq!(marks("all.jar"), [true, false]);
    assert_eq!(marks("all.jar --unpack a.jar"), [true, true]);
    assert_eq!(marks("all.jar --unpack a.jar --unpack none"), [false, true]);
    assert_eq!(marks("out.jar --unpack none"), [false, false]);
    assert_eq!(marks("all.jar --unpack none"), [false, false]);
}
