//! `--unpack all`: the JVM's own loader runs the application from real files.

use std::fs;
use std::path::PathBuf;

use nestjar_tests::*;

use crate::OBSERVERS;
use crate::demo::*;

const JVM_LOADER: &str = "jdk.internal.loader.ClassLoaders$AppClassLoader\ntrue\ntrue\n";

/// The class path that `describe` prints.
fn files(outcome: &Outcome) -> Vec<PathBuf> {
    std::env::split_paths(outcome.stdout.lines().nth(3).unwrap()).collect()
}

#[test]
fn any_archive_runs_on_the_jvms_loader_from_real_files() {
    let sandbox = packaged(&["--layout", "war"]);
    fs::rename(sandbox.path("app.jar"), sandbox.path("app.war")).unwrap();
    package(&sandbox, &[]);
    boot_archive(&library("world")).write(sandbox.path("boot.jar"));
    explode(&sandbox, "app.jar", "exploded");
    explode(&sandbox, "boot.jar", "exploded-boot");
    for app in [
        "app.jar",
        "app.war",
        "boot.jar",
        "exploded",
        "exploded-boot",
    ] {
        let outcome = run(&sandbox, &format!("--unpack all {app} describe")).succeeds();
        assert!(outcome.stdout.starts_with(JVM_LOADER), "{outcome}");
        let class_path = files(&outcome);
        assert!(
            class_path.iter().all(|it| it.is_absolute() && it.exists()),
            "{outcome}"
        );
        let library = class_path.last().unwrap();
        assert_eq!(fs::read(library).unwrap(), sandbox.read("library.jar"));
        assert_eq!(
            library.starts_with(sandbox.cache()),
            !app.starts_with("exploded")
        );
        let library = library.display();
        assert_eq!(outcome.stderr, "");
        outcome.stdout_has(&format!(
            "\nfile:{library}\n1.2\njar:file:{library}!/greeting.txt\n{GREETING}"
        ));
    }
}

#[test]
fn the_application_is_a_jar_of_its_own_and_no_packaging_shows() {
    let sandbox = packaged(&[]);
    let names = [
        "lib/library.jar",
        "nestjar/own.txt",
        "META-INF/services/java.sql.Driver",
        "ordinary.txt",
    ];
    let application = Jar::new()
        .main_class("observe.Resources")
        .attribute("Implementation-Version", "7")
        .class(&OBSERVERS, "observe.Resources");
    let with_file = |jar: Jar, name: &&str| jar.file(name, format!("#{name}"));
    (names.iter().fold(application, with_file)).write(sandbox.path("plain.jar"));
    package(&sandbox, &[]);
    let mut flat = sandbox.java(Jdk::oldest());
    let hidden = [
        "nestjar/loader/JarLauncher.class",
        "META-INF/nestjar/descriptor",
    ];
    let flat = flat
        .args(["-jar", "plain.jar"])
        .args(names)
        .args(hidden)
        .succeeds();
    let ours = run(&sandbox, "--unpack all app.jar")
        .args(names)
        .args(hidden)
        .succeeds();
    let [(source, ours), (_, flat)] = [&ours, &flat].map(|it| it.stdout.split_once('\n').unwrap());
    assert!(source.ends_with("/application.jar"), "{source}");
    assert_eq!(ours, flat);
}

#[test]
fn a_boot_archive_keeps_its_root_files_its_version_and_its_class_path() {
    let sandbox = Sandbox::new();
    sandbox.write("conf/outside.txt", "outside");
    boot_archive(&library("world"))
        .attribute("Implementation-Version", "7")
        .attribute("Class-Path", "conf/ missing.jar")
        .file(
            "BOOT-INF/classes/observe/Resources.class",
            OBSERVERS.get("observe.Resources"),
        )
        .file("META-INF/build-info.properties", "built")
        .write(sandbox.path("boot.jar"));
    let mut command = run(
        &sandbox,
        "--unpack all --main-class observe.Resources boot.jar",
    );
    command.args([
        "META-INF/build-info.properties",
        "outside.txt",
        "BOOT-INF/lib/library.jar",
    ]);
    command
        .succeeds()
        .stdout_has(".jar\n7\nbuilt\noutside\nnull\n");
}

#[test]
fn the_manifest_opens_what_it_names_and_no_more_without_warnings() {
    let opens = "Add-Opens=java.base/java.util java.base/no.such no.such/module";
    let sandbox = packaged(&["--manifest", opens]);
    for jdk in [Jdk::oldest(), Jdk::newest()] {
        for (package, is_open) in [("java.util", "true\n"), ("java.lang", "false\n")] {
            let mut command = sandbox.launcher_run(jdk);
            command.args(["--unpack", "all", "app.jar", "opens", package]);
            command.succeeds().prints_only(is_open);
        }
    }
}

#[test]
fn the_archives_own_agents_start() {
    let sandbox = packaged(&[
        "--manifest=Launcher-Agent-Class=demo.Agent",
        "--manifest=Premain-Class=demo.Agent",
    ]);
    let outcome = run(
        &sandbox,
        "--unpack all -javaagent:app.jar=seen app.jar describe",
    )
    .succeeds();
    assert!(outcome.stdout.starts_with("agent\n"), "{outcome}");
    assert!(sandbox.path("seen").is_dir());
    outcome.stdout_has(&format!("\nfile:{}", sandbox.cache().display()));
    let outcome = run(&sandbox, "--unpack all app.jar describe").succeeds();
    outcome.stdout_has(&format!("agent\n{JVM_LOADER}"));
}

#[test]
fn the_archives_mark_decides_unless_the_option_overrules_it() {
    let sandbox = packaged(&["--unpack", "all"]);
    let marked = run(&sandbox, "app.jar describe").succeeds();
    assert!(marked.stdout.starts_with(JVM_LOADER), "{marked}");
    let overruled = run(&sandbox, "--unpack none app.jar describe").succeeds();
    overruled.stdout_has("\njar:nested:");
    let mut tools = run(&sandbox, "-Djarmode=tools app.jar list-layers");
    tools.succeeds().stdout_has("application\n");
}

#[test]
fn the_way_follows_the_options_of_the_environment_too() {
    let sandbox = packaged(&["--unpack", "all"]);
    let mut traced = run(&sandbox, "app.jar");
    traced
        .env("JAVA_TOOL_OPTIONS", "-Dnestjar.trace=app.trace")
        .succeeds();
    assert!(!sandbox.read("app.trace").is_empty());
}

#[test]
fn what_jmx_looks_up_before_main_makes_it_run_unpacked() {
    let is_unpacked = |sandbox: &Sandbox, options: &str| {
        let mut command = run(sandbox, "app.jar describe");
        let outcome = command.env("JDK_JAVA_OPTIONS", options).succeeds();
        outcome.stdout.starts_with(JVM_LOADER)
    };
    let (jmx, manager) = (
        "-Dcom.sun.management.jmxremote",
        "-Djava.util.logging.manager=java.util.logging.LogManager",
    );
    let sandbox = packaged(&[]);
    assert!(is_unpacked(&sandbox, &format!("{jmx} {manager}")));
    assert!(!is_unpacked(&sandbox, jmx));
    assert!(!is_unpacked(&sandbox, manager));
    let finder = library("world").file("META-INF/services/java.lang.System$LoggerFinder", "");
    finder.write(sandbox.path("library.jar"));
    package(&sandbox, &[]);
    assert!(is_unpacked(&sandbox, jmx));
}

#[test]
fn properties_mode_keeps_our_loader_over_real_files() {
    let sandbox = packaged(&["--mode", "properties"]);
    library("first").write(sandbox.path("extra/first.jar"));
    let outcome = run(
        &sandbox,
        "--unpack all -Dloader.path=extra app.jar describe",
    )
    .succeeds();
    assert!(
        files(&outcome)
            .iter()
            .any(|it| it.starts_with(sandbox.cache())),
        "{outcome}"
    );
    outcome.stdout_has("Hello, first\n");
}

#[test]
fn with_no_cache_folder_the_launches_share_a_spare_one() {
    let sandbox = packaged(&[]);
    let (not_a_folder, temporary) = (sandbox.write("file", ""), sandbox.path("tmp"));
    fs::create_dir(&temporary).unwrap();
    let command = |line: &str| {
        let mut command = run(&sandbox, &format!("--unpack all app.jar {line}"));
        command
            .env("NESTJAR_CACHE_DIR", &not_a_folder)
            .env("TMPDIR", &temporary);
        command
    };
    let outcome = command("describe").succeeds();
    assert!(
        files(&outcome).last().unwrap().starts_with(&temporary),
        "{outcome}"
    );
    command("end exit").run().exits(7);
    if cfg!(unix) {
        let mut server = Server::start(&mut command("end wait"));
        server.wait_for("process ");
        server.stop("TERM").exits(143).stdout_has("CHAR");
    }
    assert_eq!(temporary.read_dir().unwrap().count(), 1);
}

#[test]
fn files_are_written_once_and_again_when_damaged() {
    let sandbox = Sandbox::new();
    boot_archive(&library("world")).write(sandbox.path("boot.jar"));
    let launch = || {
        run(&sandbox, "--unpack all boot.jar describe")
            .succeeds()
            .stdout_has(GREETING)
    };
    let class_path = files(&launch());
    let links = Vec::from_iter(class_path.iter().enumerate().map(|(number, file)| {
        let link = sandbox.path(number.to_string());
        fs::hard_link(file, &link).unwrap();
        link
    }));
    launch();
    for link in &links {
        fs::write(link, vec![0; link.metadata().unwrap().len() as usize]).unwrap();
    }
    // The second launch replaced no file, or the links would no longer lead to them.
    assert!(class_path.iter().all(|it| fs::read(it).unwrap()[0] == 0));
    assert_eq!(files(&launch()), class_path);
}

#[test]
fn a_class_path_that_is_too_long_for_a_command_line_goes_in_a_file() {
    let sandbox = Sandbox::new();
    let empty = Jar::new().file("a", "").to_bytes();
    let add = |jar: Jar, number| jar.stored(&format!("BOOT-INF/lib/{number:0190}.jar"), &empty);
    (0..600)
        .fold(boot_archive(&library("world")), add)
        .write(sandbox.path("boot.jar"));
    let outcome = run(&sandbox, "--unpack all boot.jar describe").succeeds();
    assert_eq!(files(&outcome).len(), 602);
}

#[test]
fn a_missing_library_and_a_custom_launcher_are_named() {
    let sandbox = packaged(&[]);
    let whole = Jar::read(sandbox.path("app.jar"));
    whole
        .without("lib/library.jar")
        .write(sandbox.path("cut.jar"));
    let outcome = run(&sandbox, "--unpack all cut.jar").fails();
    outcome.stderr_has("its library `lib/library.jar` is missing");
    Jar::new()
        .main_class("demo.Other")
        .attribute("Start-Class", "demo.App")
        .file("BOOT-INF/classes/demo/App.class", CLASSES.get("demo.App"))
        .write(sandbox.path("custom.jar"));
    let outcome = run(&sandbox, "--unpack all custom.jar").fails();
    outcome.stderr_has("it has a custom launcher");
}

#[test]
fn the_splash_screen_becomes_an_option() {
    let sandbox = Sandbox::new();
    boot_archive(&library("world"))
        .attribute("SplashScreen-Image", "logo.gif")
        .file("logo.gif", "picture")
        .write(sandbox.path("boot.jar"));
    // There is no screen to show it on, so `java` is asked to print its arguments.
    let mut command = run(&sandbox, "--unpack all boot.jar");
    let outcome = command.env("_JAVA_LAUNCHER_DEBUG", "1").succeeds();
    let option = outcome
        .stdout
        .lines()
        .find_map(|it| it.split_once("-splash:"));
    assert_eq!(fs::read(option.unwrap().1).unwrap(), b"picture");
}
