//! `launcher warm -o`, used as containers use it.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::Command;

use nestjar_tests::*;

use crate::demo::*;
use crate::support::*;

const NOBODY: u32 = 65_534;

/// Builds in one sandbox, and copies the archive, the cache and the launcher to another, where they
/// have new times and are read-only.
fn image(jdk: &Jdk, build: &Sandbox) -> Sandbox {
    image_made_by(jdk, build, "--trace app.trace", "-R")
}

/// The same, with options for `warm` and for `cp`.
fn image_made_by(jdk: &Jdk, build: &Sandbox, warm: &str, copying: &str) -> Sandbox {
    build.write("app.trace", TRACE);
    let mut warm = launcher(build, &format!("warm app.jar {warm} -o"));
    warm.arg("start \"up\"")
        .env("JAVA_HOME", &jdk.home)
        .succeeds();

    let image = Sandbox::new();
    let mut copy = build.command("cp");
    copy.args([copying, "app.jar", "start \"up\""])
        .arg(product("launcher"))
        .arg(image.root())
        .succeeds();
    image
        .command("sh")
        .args(["-c", "find . -type f -exec chmod a-w {} +"])
        .succeeds();
    set_mode(&image.write("loads.log", ""), 0o666);
    set_mode(image.root(), 0o755);
    set_mode(image.root().parent().unwrap(), 0o755);
    image
}

/// A command with no home, on one processor and, where the tests may, under another user id.
fn contained(image: &Sandbox, jdk: &Jdk, program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = image.command(program);
    command.env_clear().env("JAVA_HOME", &jdk.home);
    if runs_as_nobody(jdk) {
        command.uid(NOBODY).gid(NOBODY);
    }
    command
}

/// That takes root, and a JDK outside root's home folder.
fn runs_as_nobody(jdk: &Jdk) -> bool {
    jdk.java()
        .arg("--full-version")
        .uid(NOBODY)
        .output()
        .is_ok()
}

/// Both ways to use the cache.
fn starts(image: &Sandbox, jdk: &Jdk, launcher_options: &[&str]) -> [Command; 2] {
    let options = [LOG_LOADS, "-XX:ActiveProcessorCount=1"];
    let mut by_launcher = contained(image, jdk, image.path("launcher"));
    by_launcher.arg("run").args(options).args(launcher_options);
    by_launcher.args(["--cache", "start \"up\"", "app.jar"]);
    let mut by_java = contained(image, jdk, jdk.path("java"));
    by_java.args(options).arg("@start \"up\"/args");
    [by_launcher, by_java]
}

#[track_caller]
fn warns_in_one_line(start: &mut Command, reason: &str) {
    let outcome = start.succeeds().stderr_has(reason);
    let is_warning = outcome.stderr.starts_with("warning: no start-up cache: ");
    let is_one_line = outcome.stderr.lines().count() == 1;
    assert!(
        is_warning && is_one_line && outcome.stdout == GREETING,
        "{outcome}"
    );
}

#[test]
fn serves_a_container_and_survives_damage_on_every_jdk() {
    let agent = open_telemetry();
    if !Jdk::all().iter().any(runs_as_nobody) {
        skip("using a portable cache under another user id");
    }
    for jdk in Jdk::all() {
        let image = image(jdk, &packaged(&["--jvm-arg=-Da=\"b\" \\c #d"]));
        for mut start in starts(&image, jdk, &["--require-cache"]) {
            start
                .args(["properties", "a"])
                .succeeds()
                .prints_only("\"b\" \\c #d\n");
            assert!(was_cached(&image, "demo.App"), "{jdk}");
        }

        set_mode(&image.write("agent.jar", fs::read(&agent).unwrap()), 0o444);
        let [by_launcher, by_java] = starts(&image, jdk, &["--require-cache"]);
        let mut start = if jdk == Jdk::newest() {
            by_launcher
        } else {
            by_java
        };
        start
            .env(
                "JAVA_TOOL_OPTIONS",
                "-XX:TieredStopAtLevel=1 -javaagent:agent.jar",
            )
            .envs(OFFLINE_AGENT);
        assert_eq!(start.succeeds().stdout, GREETING);
        assert!(was_cached(&image, "library.Greeter"), "{jdk}");

        for other in Jdk::all().iter().filter(|&other| other != jdk) {
            let [mut by_launcher, mut by_java] = starts(&image, other, &[]);
            by_java.succeeds().prints_only(GREETING);
            warns_in_one_line(&mut by_launcher, "was built for another JDK");
            let [mut required, _] = starts(&image, other, &["--require-cache"]);
            required.fails().stderr_has("was built for another JDK");
        }
        for damage in [corrupt, truncate] {
            damage(&image.path("start \"up\"/classes.jsa"));
            let [mut by_launcher, mut by_java] = starts(&image, jdk, &[]);
            by_java.succeeds().prints_only(GREETING);
            assert!(!was_cached(&image, "demo.App"));
            warns_in_one_line(&mut by_launcher, "classes.jsa is damaged");
            assert!(!was_cached(&image, "demo.App"));
        }
    }
}

#[test]
fn serves_a_boot_archive_and_notices_when_it_changes() {
    let (build, jdk) = (Sandbox::new(), Jdk::oldest());
    boot_archive(&library("world")).write(build.path("app.jar"));
    let image = image(jdk, &build);
    for mut start in starts(&image, jdk, &["--require-cache"]) {
        start.succeeds().prints_only(GREETING);
        assert!(was_cached(&image, "library.Greeter"));
    }

    fs::remove_file(image.path("app.jar")).unwrap();
    set_mode(
        &boot_archive(&changed_library("again")).write(image.path("app.jar")),
        0o444,
    );
    let [mut required, mut by_java] = starts(&image, jdk, &["--require-cache"]);
    required.fails().stderr_has("was built for another archive");
    by_java.succeeds().prints_only(GREETING);
}

#[test]
fn args_runs_the_version_that_was_warmed_whatever_becomes_of_the_archive() {
    let sandbox = packaged(&[]);
    sandbox.write("app.trace", TRACE);
    let warm = |app: &str| {
        launcher(&sandbox, &format!("warm --trace app.trace -o cache {app}")).succeeds()
    };
    let by_java = || {
        sandbox
            .command(Jdk::oldest().path("java"))
            .arg("@cache/args")
            .succeeds()
    };
    warm("app.jar").stderr_has("runs the folder's own copy");
    changed_library("world").write(sandbox.path("library.jar"));
    package(&sandbox, &[]);
    by_java().prints_only(GREETING);

    warm("app.jar");
    fs::remove_file(sandbox.path("app.jar")).unwrap();
    by_java().prints_only("Howdy, world\n");
    assert_eq!(files_under(sandbox.path("cache/app")).len(), 1);
    warm("--class-path plain.jar:library.jar demo.App").stderr_has("needs plain.jar");
}

/// Images keep the times of files, and the JVM insists on those of its own class path.
#[test]
fn holds_the_unpacked_libraries_and_their_lambdas() {
    // Java 17 caches nothing from a jar with a space in its path.
    for jdk in Jdk::all().iter().filter(|jdk| jdk.version > 17) {
        let build = packaged(&["--manifest", "Add-Opens=java.base/java.io"]);
        let image = image_made_by(jdk, &build, "--unpack all --trace app.trace", "-Rp");
        drop(build);
        for mut start in starts(&image, jdk, &["--unpack=all", "--require-cache"]) {
            let outcome = start.args(["opens", "java.io"]).succeeds();
            assert_eq!(outcome.stdout, "true\n");
            // The trace has version 1, which names no lambdas.
            assert!(was_cached(&image, "demo.App"), "{jdk}");
            assert!(was_lambda_cached(&image, "demo.App"), "{jdk}");
        }
        let [mut in_place, _] = starts(&image, jdk, &[]);
        warns_in_one_line(&mut in_place, "was built for a launch that runs unpacked");

        let jars = walkdir::WalkDir::new(image.root()).into_iter().flatten();
        let ours = jars.filter(|it| it.file_name() == "app.jar" || it.file_name() == "library.jar");
        ours.for_each(|jar| age(jar.path()));
        let [mut by_launcher, mut by_java] = starts(&image, jdk, &["--unpack=all"]);
        by_java.succeeds().prints_only(GREETING);
        let outcome = by_launcher.succeeds().stdout_has(GREETING);
        let has_warned = outcome.stderr.starts_with("warning: no start-up cache");
        assert!(has_warned != was_cached(&image, "demo.App"), "{outcome}");
    }
}

#[test]
fn training_puts_method_profiles_in_it() {
    let Some(jdk) = Jdk::get(25) else {
        return skip("JDK 25 is not installed");
    };
    for unpack in ["--unpack=none", "--unpack=all"] {
        let options = format!("{unpack} -Dgreeting=secret --train");
        let image = image_made_by(jdk, &packaged(&[]), &options, "-Rp");
        let [mut by_launcher, mut by_java] =
            starts(&image, jdk, &[unpack, "--require-cache", "-v"]);
        by_launcher.succeeds().stderr_has("with its AOT cache");
        let outcome = by_java.args(["properties", "greeting"]).succeeds();
        assert!(
            outcome.stdout == "null\n" && was_cached(&image, "demo.App"),
            "{outcome}"
        );
    }
}

#[test]
fn serves_extracted_layers() {
    let (sandbox, jdk) = (packaged(&["--layout", "boot"]), Jdk::newest());
    launcher(&sandbox, "trace -o app.trace app.jar").succeeds();
    for (number, (option, app)) in [("", "app.jar"), ("--launcher", ".")]
        .into_iter()
        .enumerate()
    {
        let script = format!(
            r#"java="$JAVA_HOME/bin/java" && mkdir {number} && cd {number}
            "$java" -Djarmode=tools -jar ../app.jar extract --layers {option} --destination layers
            mkdir built && cp -Rp layers/*/. built && cd built
            "$0" warm {app} --trace ../../app.trace -o cache
            cd .. && mv built moved && cd moved
            "$java" {LOG_LOADS} @cache/args && cp loads.log ../.."#
        );
        let mut shell = sandbox.command("sh");
        shell.args(["-ec", &script]).arg(product("launcher"));
        let outcome = shell.env("JAVA_HOME", &jdk.home).succeeds();
        assert!(
            outcome.stdout == GREETING && was_cached(&sandbox, "library.Greeter"),
            "{outcome}"
        );
    }
}
