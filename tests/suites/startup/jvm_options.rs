//! JVM options that bear on the cache, and `--tune startup`.

use std::fs;
use std::os::unix::fs::symlink;

use nestjar_tests::*;

use crate::demo::*;
use crate::jvm_loader::SUBTLE;
use crate::support::*;

/// `-XX:MaxRAM` makes the JVM take this for a large machine.
#[test]
fn the_jvm_is_asked_once_whether_it_compresses_pointers() {
    let sandbox = packaged(&[]);
    sandbox.write("app.trace", TRACE);
    wrap_java(
        &sandbox,
        r#"*PrintFlagsFinal*) echo asked >> "$HERE/questions""#,
    );
    let app = "--java java -XX:MaxRAM=128g -XX:MaxRAMPercentage=75 app.jar";
    launcher(&sandbox, &format!("warm {app} --trace app.trace")).succeeds();
    let outcome = launch(&sandbox, &format!("--require-cache {app}")).succeeds();
    assert!(outcome.stdout == GREETING && was_cached(&sandbox, "library.Greeter"));
    let outcome = launch(&sandbox, "--require-cache --java java -Xmx1g app.jar").fails();
    outcome.stderr_has("none has been built");
    assert_eq!(sandbox.read("questions"), b"asked\n");
}

#[test]
fn a_cache_that_the_jvm_refuses_is_not_published() {
    let sandbox = packaged(&[]);
    sandbox.write("app.trace", TRACE);
    wrap_java(
        &sandbox,
        "*-Xshare:on*-Xss2m*) echo not with that stack; exit 1",
    );
    let outcome = launcher(
        &sandbox,
        "warm --java java -Xss2m app.jar --trace app.trace",
    )
    .fails();
    outcome.stderr_has("the JVM does not accept the cache: not with that stack");
    assert!(cache_files(&sandbox, "classes.jsa").is_empty());
}

#[test]
fn without_verification_a_cached_launch_runs_what_an_uncached_one_does() {
    let sandbox = Sandbox::new();
    let name = "subtle/Unverified$Child.class";
    let child = SUBTLE.patched("subtle.Unverified$Child", "$Parent", "$Second");
    let jar = Jar::new()
        .main_class("subtle.Unverified")
        .classes(&SUBTLE, |_| true);
    jar.without(name)
        .file(name, child)
        .write(sandbox.path("plain.jar"));
    sandbox
        .packager()
        .args(["build", "plain.jar", "-o", "app.jar"])
        .succeeds();
    launch(&sandbox, "--no-cache app.jar")
        .run()
        .stderr_has("VerifyError");

    launcher(&sandbox, "warm -Xverify:none app.jar --train").succeeds();
    let outcome = launch(&sandbox, "--require-cache -Xverify:none app.jar").succeeds();
    assert_eq!(outcome.stdout, "linked\n");

    fs::create_dir(sandbox.path("out")).unwrap();
    let line = "--require-cache -Xverify:none --class-path out:plain.jar subtle.Unverified";
    launch(&sandbox, line)
        .fails()
        .stderr_has("classes come from outside an archive");
}

/// Today's newest JDK, which says that it is Java 28 and has lost the `cds` log tag.
#[test]
fn a_jvm_without_the_old_log_tag_is_not_given_it() {
    let (sandbox, jdk) = (packaged(&[]), Jdk::newest());
    sandbox.write("app.trace", TRACE);
    wrap_java(&sandbox, "*-Xlog:cds*) echo \"Invalid tag 'cds'\"; exit 1");
    sandbox.write("next/release", "JAVA_VERSION=\"28\"\n");
    symlink(jdk.home.join("lib"), sandbox.path("next/lib")).unwrap();
    fs::create_dir(sandbox.path("next/bin")).unwrap();
    fs::rename(sandbox.path("java"), sandbox.path("next/bin/java")).unwrap();
    for line in [
        "warm --java next app.jar --trace app.trace",
        &format!("run {LOG_LOADS} --java next --require-cache app.jar"),
    ] {
        launcher(&sandbox, line)
            .env("JAVA_HOME", &jdk.home)
            .succeeds();
    }
    assert!(was_cached(&sandbox, "library.Greeter"));
}

#[test]
fn tuning_is_asked_for_shown_and_overruled() {
    let sandbox = packaged(&[]);
    let flags = |options: &str, variable: &str| {
        let line = format!("run -v --no-cache -XX:+PrintCommandLineFlags {options}app.jar");
        launcher(&sandbox, &line)
            .env("JAVA_TOOL_OPTIONS", variable)
            .succeeds()
    };
    assert!(!flags("", "-Da=b").stdout.contains("TieredStopAtLevel"));
    let tuned = flags("--tune startup ", "-Da=b").stdout_has("-XX:TieredStopAtLevel=1");
    tuned.stderr_has("tuned for start-up with -XX:TieredStopAtLevel=1");
    let overruled = flags("--tune startup -XX:+UseG1GC ", "-XX:TieredStopAtLevel=3");
    overruled
        .stdout_has("-XX:TieredStopAtLevel=3")
        .stdout_has("-XX:+UseG1GC");

    sandbox.write("app.trace", TRACE);
    launcher(
        &sandbox,
        "warm --tune startup app.jar --trace app.trace -o cache",
    )
    .succeeds();
    let by_java = |options: &[&str]| {
        let mut java = sandbox.command(Jdk::oldest().path("java"));
        java.arg("-XX:+PrintCommandLineFlags").args(options);
        java.arg("@cache/args").succeeds()
    };
    by_java(&[]).stdout_has("-XX:TieredStopAtLevel=1");
    by_java(&["-XX:TieredStopAtLevel=3", "-XX:+UseG1GC"]).stdout_has("-XX:TieredStopAtLevel=3");
}

#[test]
fn a_switch_that_chooses_other_class_files_rules_it_out() {
    let sandbox = packaged(&[]);
    let variant = CLASSES.patched("library.Greeter", "Hello, ", "Howdy, ");
    library("world")
        .attribute("Multi-Release", "true")
        .file("META-INF/versions/11/library/Greeter.class", variant)
        .write(sandbox.path("library.jar"));
    let app = "--class-path plain.jar:library.jar demo.App";
    launcher(&sandbox, &format!("warm --train {app}"))
        .succeeds()
        .stdout_has("Howdy");
    sandbox.write("options", "-Djdk.util.jar.version=9");
    for (variable, option) in [
        ("JAVA_OPTS", "-Djdk.util.jar.enableMultiRelease=false"),
        ("JAVA_TOOL_OPTIONS", "-Djdk.util.jar.version=9"),
        ("JDK_JAVA_OPTIONS", "@options"),
    ] {
        let outcome = launch(&sandbox, app).env(variable, option).succeeds();
        assert_eq!(outcome.stdout, GREETING, "{option}");
    }
}

#[test]
fn a_changed_boot_jar_of_the_same_size_and_time_meets_no_old_cache() {
    let sandbox = packaged(&[]);
    let write = |greeting| {
        let class = CLASSES.patched("library.Greeter", "Hello, ", greeting);
        let jar = library("world").without("library/Greeter.class");
        let path = jar
            .stored("library/Greeter.class", class)
            .write(sandbox.path("boot.jar"));
        age(&path);
        path.metadata().unwrap().len()
    };
    let size = write("Hello, ");
    let app = "-Xbootclasspath/a:boot.jar plain.jar";
    launcher(&sandbox, &format!("warm --train {app}")).succeeds();
    launcher(&sandbox, &format!("warm -o cache {app}")).succeeds();
    assert_eq!(write("Howdy, "), size);
    for cache in ["", "--cache cache "] {
        let mut command = launch(&sandbox, &format!("{cache}{app}"));
        assert_eq!(
            command.env("CI", "true").succeeds().stdout,
            "Howdy, world\n"
        );
    }
}
