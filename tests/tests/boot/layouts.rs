//! What scripts and frameworks expect of the `boot` and `war` layouts, packaged and exploded.

use nestjar_tests::{Jar, Jdk, Run, Sandbox};

use crate::{Start, application, java_jar, library, package, unzip};

const IN_ORDER: &str = "application z a\n";

#[test]
fn every_layout_and_mode_starts_with_its_arguments_and_extracts_nothing() {
    for (layout, mode) in [
        ("boot", "jar"),
        ("war", "war"),
        ("jar", "properties"),
        ("boot", "properties"),
        ("war", "properties"),
    ] {
        let sandbox = Sandbox::new();
        let options = ["--layout", layout, "--mode", mode];
        package(&sandbox, application(), &options);
        let temporary = sandbox.write("temporary/.keep", "");
        for start in Start::BOTH {
            start
                .command(&sandbox, &["-Djava.io.tmpdir=temporary"], "app.jar")
                .args(["read:who.txt", "two  words", "", "--é", "${user.dir}"])
                .succeeds()
                .prints_only("application z a\ntwo  words\n\n--é\n${user.dir}\n");
        }
        assert_eq!(temporary.with_file_name("").read_dir().unwrap().count(), 1);
        assert!(!sandbox.cache().join("unpacked-v1").exists());
    }
}

#[test]
fn an_exploded_archive_keeps_the_packaged_order() {
    for (layout, launcher) in [
        ("jar", "nestjar.loader.JarLauncher"),
        ("boot", "nestjar.loader.JarLauncher"),
        ("war", "WEB-INF.nestjar.loader.WarLauncher"),
    ] {
        let sandbox = Sandbox::new();
        package(&sandbox, application(), &["--layout", layout]);
        unzip(&sandbox, "app.jar", "out");
        let mut java = sandbox.java(Jdk::oldest());
        java.args(["-cp", "out", launcher]);
        for mut command in [java, Start::LauncherRun.command(&sandbox, &[], "out")] {
            let url = format!("file:{}/out/", sandbox.root().display());
            let outcome = command.args(["read:who.txt", "source"]).succeeds();
            outcome.stdout_has(&format!("{IN_ORDER}{url}"));
        }
    }
}

#[test]
fn boots_launcher_names_start_an_archive_and_its_exploded_folder() {
    for (layout, launcher) in [("boot", "JarLauncher"), ("war", "WarLauncher")] {
        let sandbox = Sandbox::new();
        package(&sandbox, application(), &["--layout", layout]);
        unzip(&sandbox, "app.jar", "out");
        let run = |class_path, class: &str| {
            let mut java = sandbox.java(Jdk::oldest());
            java.args(["-Dloader.main=boot.Other", "-cp", class_path, class]);
            java.arg("read:who.txt").succeeds()
        };
        for (class_path, package) in [
            ("app.jar", "org.springframework.boot.loader"),
            ("out", "org.springframework.boot.loader.launch"),
        ] {
            run(class_path, &format!("{package}.{launcher}")).prints_only(IN_ORDER);
            run(class_path, &format!("{package}.PropertiesLauncher")).prints_only("other\n");
        }
    }
}

#[test]
fn urls_and_jar_names_have_the_spelling_of_either_era() {
    let nested = "\
        jar:nested:ROOT/app.jar/!BOOT-INF/classes/!/\n\
        jar:nested:ROOT/app.jar/!BOOT-INF/classes/!/boot/Show.class\n\
        nested:ROOT/app.jar/!BOOT-INF/classes/ ROOT/app.jar!/BOOT-INF/classes/\n\
        jar:nested:ROOT/app.jar/!BOOT-INF/lib/x.jar!/a%20b%23%c3%a9\n\
        nested:ROOT/app.jar/!BOOT-INF/lib/x.jar ROOT/app.jar!/BOOT-INF/lib/x.jar\n";
    let classic = "\
        jar:file:ROOT/app.jar!/BOOT-INF/classes!/\n\
        jar:file:ROOT/app.jar!/BOOT-INF/classes!/boot/Show.class\n\
        jar:file:ROOT/app.jar!/BOOT-INF/classes ROOT/app.jar!/BOOT-INF/classes\n\
        jar:file:ROOT/app.jar!/BOOT-INF/lib/x.jar!/a%20b%23%c3%a9\n\
        jar:file:ROOT/app.jar!/BOOT-INF/lib/x.jar ROOT/app.jar!/BOOT-INF/lib/x.jar\n";
    for (urls, expected) in [("nested", nested), ("classic", classic)] {
        let sandbox = Sandbox::new();
        Jar::new().file("a b#é", "").write(sandbox.path("x.jar"));
        let options = ["--layout", "boot", "--urls", urls, "--lib", "x.jar"];
        package(&sandbox, application(), &options);
        java_jar(&sandbox, &[])
            .args(["source", "url:boot/Show.class", "jar:boot/Show.class"])
            .args(["url:a b#é", "jar:a b#é"])
            .succeeds()
            .prints_only(&expected.replace("ROOT", sandbox.root().to_str().unwrap()));
    }
}

#[test]
fn boots_build_time_jars_are_left_out_and_same_named_libraries_survive() {
    let sandbox = Sandbox::new();
    let mut options = vec!["--layout", "boot"];
    for (path, jar_type) in [
        ("starter.jar", "dependencies-starter"),
        ("processor.jar", "annotation-processor"),
        ("devtools.jar", "development-tool"),
    ] {
        let jar = library(jar_type).attribute("Spring-Boot-Jar-Type", jar_type);
        jar.write(sandbox.path(path));
        options.extend(["--lib", path]);
    }
    for path in ["one/core.jar", "two/core.jar"] {
        library(&path[..3]).write(sandbox.path(path));
        options.extend(["--lib", path]);
    }
    package(&sandbox, application(), &options);

    let outcome = java_jar(&sandbox, &[]).arg("read:who.txt").succeeds();
    outcome.prints_only("application z a one two\n");
    let archive = Jar::read(sandbox.path("app.jar"));
    let index = archive.manifest_value("Spring-Boot-Classpath-Index");
    let lines: Vec<_> = archive.text(&index.unwrap()).lines().collect();
    assert_eq!(lines.len(), 4, "{lines:?}");
    assert_eq!(
        lines[..2],
        [r#"- "BOOT-INF/lib/z.jar""#, r#"- "BOOT-INF/lib/a.jar""#]
    );
}
