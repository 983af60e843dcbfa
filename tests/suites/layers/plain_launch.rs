//! The plain launch and the thin jar follow the same tables.

use std::fs;
use std::io::Cursor;

use nestjar_archive::Application;
use nestjar_plain::PlainLaunch;
use nestjar_tests::{Jar, Jdk, Run, Sandbox, repository};
use url::Url;

use crate::{application, packaged};

const BOOT_LAUNCHERS: &str = "org.springframework.boot.loader.launch";

fn rows(table: &str) -> Vec<[String; 3]> {
    let text = fs::read_to_string(repository("tests/fixtures/contract").join(table)).unwrap();
    let rows = text.lines().filter(|row| !row.starts_with('#'));
    let cells = |row: &str| Vec::from_iter(row.split('\t').map(str::to_owned));
    rows.map(|row| cells(row).try_into().unwrap()).collect()
}

/// Each side's jars for the sandbox's `app.jar`, with their paths, in class path order.
fn both_sides(sandbox: &Sandbox) -> [Vec<(String, Jar)>; 2] {
    let opened = Application::open(&sandbox.path("app.jar")).unwrap();
    let plain = PlainLaunch::of(&opened, None).unwrap();
    let rust = plain.jars().unwrap().into_iter().map(|jar| {
        let mut bytes = Cursor::new(Vec::new());
        jar.write(&mut bytes).unwrap();
        (jar.path, Jar::from_bytes(bytes.get_ref()))
    });

    sandbox.launcher().args(["extract", "app.jar"]).succeeds();
    let folder = Url::from_directory_path(sandbox.path("app")).unwrap();
    let file = |link| folder.join(link).unwrap().to_file_path().unwrap();
    let read = |link| (String::from(link), Jar::read(file(link)));
    let links = read("app.jar").1.manifest_value("Class-Path").unwrap();
    let java = ["app.jar"].into_iter().chain(links.split_whitespace());
    [rust.collect(), java.map(read).collect()]
}

fn boot_archive(launcher: &str) -> Jar {
    let jar = Jar::new().main_class(&format!("{BOOT_LAUNCHERS}.{launcher}"));
    jar.attribute("Start-Class", "boot.Show")
        .attribute("Spring-Boot-Classpath-Index", "BOOT-INF/classpath.idx")
        .attribute("Spring-Boot-Layers-Index", "BOOT-INF/layers.idx")
}

#[test]
fn the_applications_jar_has_its_files_and_none_of_the_packaging() {
    for [kind, files, expected] in rows("application-files.tsv") {
        let with_files = |jar| files.split(' ').fold(jar, |jar: Jar, it| jar.file(it, it));
        let sandbox = match kind.as_str() {
            "packaged" => packaged(with_files(application()), &[]),
            launcher => {
                let sandbox = Sandbox::new();
                with_files(boot_archive(launcher)).write(sandbox.path("app.jar"));
                sandbox
            }
        };
        let common = application();
        let sides = both_sides(&sandbox).map(|jars| {
            let jar = &jars[0].1;
            let mut names = jar.names();
            names.sort();
            let own = names
                .iter()
                .filter(|it| !it.ends_with('/') && !common.has(it));
            let spelled = Vec::from_iter(own.map(|it| format!("{it}={}", jar.text(it))));
            assert_eq!(spelled.join(" "), expected, "{}", jars[0].0);
            names.join(" ")
        });
        assert_eq!(sides[0], sides[1]);
    }
}

#[test]
fn a_librarys_links_cannot_change_the_class_path() {
    for [links, path, fate] in rows("links.tsv") {
        let sandbox = Sandbox::new();
        let mut archive = boot_archive("JarLauncher").file("BOOT-INF/classes/own", "");
        for name in ["first", "a", "b", "c"] {
            let library = Jar::new().file("who.txt", name);
            let library = if name == "a" {
                library.attribute("Class-Path", &links)
            } else {
                library
            };
            archive = archive.stored(&format!("BOOT-INF/lib/{name}.jar"), library.to_bytes());
        }
        archive.write(sandbox.path("app.jar"));
        for jars in both_sides(&sandbox) {
            let (found, jar) = &jars[2];
            assert_eq!((found, jar.text("who.txt")), (&path, "a"), "{links}");
            let kept = jar.manifest_value("Class-Path");
            assert_eq!(kept, (fate == "kept").then(|| links.clone()));
        }
    }
}

#[test]
fn neither_a_dead_link_nor_the_machines_jar_changes_what_is_found() {
    let (sandbox, who) = (Sandbox::new(), |text| Jar::new().file("who.txt", text));
    let shared = who("packed").write(sandbox.path("machine/shared.jar"));
    application().write(sandbox.path("plain.jar"));
    who("a")
        .attribute("Class-Path", "c.jar")
        .write(sandbox.path("a/a.jar"));
    who("b")
        .attribute("Class-Path", shared.to_str().unwrap())
        .write(sandbox.path("b/b.jar"));
    who("c").write(sandbox.path("c/c.jar"));
    let build = "build plain.jar --lib a --lib b --lib c -o app.jar";
    sandbox.packager().args(build.split(' ')).succeeds();
    who("changed").write(shared);

    sandbox.launcher().args(["extract", "app.jar"]).succeeds();
    let mut thin = sandbox.java(Jdk::oldest());
    thin.args(["-jar", "app/app.jar"]);
    let mut unpacked = sandbox.launcher_run(Jdk::oldest());
    unpacked.args(["--unpack", "all", "app.jar"]);
    for mut command in [thin, unpacked] {
        let outcome = command.arg("read:who.txt").succeeds();
        outcome.prints_only("application a b packed c\n");
    }
}

#[test]
fn a_converted_boot_archives_root_still_comes_before_its_classes() {
    let sandbox = Sandbox::new();
    let class = |name: &str| crate::CLASSES.get(name);
    boot_archive("JarLauncher")
        .file("who.txt", "root")
        .file("BOOT-INF/classes/who.txt", "classes")
        .file("BOOT-INF/classes/boot/Show.class", class("boot.Show"))
        .write(sandbox.path("boot.jar"));
    sandbox
        .packager()
        .args(["build", "boot.jar", "-o", "app.jar"])
        .succeeds();
    sandbox.launcher().args(["extract", "app.jar"]).succeeds();
    let mut thin = sandbox.java(Jdk::oldest());
    let outcome = thin
        .args(["-jar", "app/app.jar", "read:who.txt"])
        .succeeds();
    assert!(outcome.stdout.starts_with("root"), "{outcome}");
}
