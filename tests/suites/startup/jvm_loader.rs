//! The cache for launches on the JVM's own loader.

use std::fs;
use std::sync::LazyLock;

use nestjar_tests::*;

use crate::automatic::records_builds_then_uses;
use crate::demo::*;
use crate::support::*;

pub static SUBTLE: LazyLock<Classes> = LazyLock::new(|| Classes::compile("startup"));

fn java_option(jdk: &Jdk) -> String {
    format!("--java={}", jdk.home.display())
}

#[test]
fn serves_each_form_with_its_lambdas_and_never_a_stale_class() {
    let forms = [
        "--class-path plain.jar:library.jar demo.App",
        "thin.jar",
        "--unpack all app.jar",
    ];
    for (app, jdk) in forms.into_iter().zip(Jdk::all().iter().cycle()) {
        let sandbox = packaged(&[]);
        let thin = application().attribute("Class-Path", "library.jar conf/ gone.jar");
        thin.write(sandbox.path("thin.jar"));
        sandbox.write("conf/settings", "");
        let app = format!("{} {app}", java_option(jdk));
        records_builds_then_uses(&sandbox, &app);
        assert!(was_lambda_cached(&sandbox, "demo.App"), "{app}");

        let library = sandbox.path("library.jar");
        let time = library.metadata().unwrap().modified().unwrap();
        changed_library("world").write(&library);
        fs::File::open(library).unwrap().set_modified(time).unwrap();
        package(&sandbox, &[]);
        launch(&sandbox, &app)
            .succeeds()
            .prints_only("Howdy, world\n");
    }
}

/// The JVM itself would initialise the interfaces of each lambda that it dumps.
#[test]
fn a_traces_lambdas_are_dumped_unless_that_would_run_code() {
    let jdk = Jdk::oldest();
    let jar = Jar::new()
        .main_class("subtle.Eager")
        .classes(&SUBTLE, |_| true);
    let [recording, elsewhere] = [(); 2].map(|()| Sandbox::new());
    for sandbox in [&recording, &elsewhere] {
        jar.write(sandbox.path("app.jar"));
    }
    launcher(&recording, "trace -o app.trace app.jar").succeeds();
    let trace = String::from_utf8(recording.read("app.trace")).unwrap();
    assert!(trace.starts_with("nestjar-trace 2\n") && trace.contains("\nlambda\tsubtle.Eager\t"));

    elsewhere.write("app.trace", trace);
    launcher(
        &elsewhere,
        &format!("warm {} app.jar --trace app.trace", java_option(jdk)),
    )
    .succeeds();
    assert!(!elsewhere.path("initialised").exists());
    launch(&elsewhere, "--require-cache app.jar")
        .succeeds()
        .prints_only("Hello\n");
    assert!(was_lambda_cached(&elsewhere, "subtle.Eager$Plain"));
    assert!(elsewhere.path("initialised").exists());
}

/// A number that names no constant is fatal to the JVM's dump.
#[test]
fn the_constants_of_a_class_that_has_changed_are_left_out() {
    let Some(jdk) = Jdk::get(25) else {
        return skip("JDK 25 is not installed");
    };
    let (sandbox, java) = (Sandbox::new(), java_option(jdk));
    let jar = Jar::new()
        .main_class("subtle.Eager")
        .classes(&SUBTLE, |name| name.contains("Eager"));
    jar.write(sandbox.path("app.jar"));
    launcher(&sandbox, &format!("trace {java} -o app.trace app.jar")).succeeds();
    fs::remove_dir(sandbox.path("initialised")).unwrap();
    let trace = String::from_utf8(sandbox.read("app.trace")).unwrap();
    let line = trace
        .lines()
        .find(|it| it.starts_with("constants\tsubtle.Eager$Plain\t"));
    let line = line.expect("the trace has the class's constants");
    sandbox.write("app.trace", trace.replace(line, &format!("{line} 60000")));

    let name = "subtle/Eager$Plain.class";
    let changed = SUBTLE.patched("subtle.Eager$Plain", "Hello", "Howdy");
    jar.without(name)
        .file(name, changed)
        .write(sandbox.path("app.jar"));
    let warmed = launcher(
        &sandbox,
        &format!("warm -v --tune startup {java} app.jar --trace app.trace"),
    )
    .succeeds();
    assert!(!warmed.stderr.contains("dumping again"), "{warmed}");
    assert!(!sandbox.path("initialised").exists());
    let outcome = launch(&sandbox, &format!("-v {java} --tune startup app.jar")).succeeds();
    assert_eq!(outcome.stderr_has("with linked classes").stdout, "Howdy\n");
    assert!(was_lambda_cached(&sandbox, "subtle.Eager$Plain"));

    // An agent has to see the classes being loaded.
    agent().write(sandbox.path("agent.jar"));
    let line = format!("-v {java} --tune startup -javaagent:agent.jar=visits app.jar");
    let outcome = launch(&sandbox, &line).succeeds();
    assert!(!outcome.stderr.contains("with linked classes"), "{outcome}");
    assert!(was_cached(&sandbox, "subtle.Eager$Plain"));
}

#[test]
fn serves_beside_open_telemetrys_agent() {
    let Some(jdk) = Jdk::get(25) else {
        return skip("JDK 25 is not installed");
    };
    let sandbox = packaged(&[]);
    sandbox.write("app.trace", TRACE);
    fs::copy(open_telemetry(), sandbox.path("agent.jar")).unwrap();
    let options = format!(
        "{} --unpack all --tune startup -javaagent:agent.jar",
        java_option(jdk)
    );
    for (recipe, is_linked) in [("", false), (" -Xbootclasspath/a:agent.jar", true)] {
        let app = format!("{options}{recipe} app.jar");
        launcher(&sandbox, &format!("warm {app} --trace app.trace")).succeeds();
        let mut command = launch(&sandbox, &format!("-v --require-cache {app}"));
        let outcome = command.envs(OFFLINE_AGENT).succeeds();
        assert_eq!(outcome.stderr.contains("with linked classes"), is_linked);
        assert!(
            outcome.stdout == GREETING && was_cached(&sandbox, "library.Greeter"),
            "{outcome}"
        );
    }
}

/// Picocli's class files are for Java 5.
#[test]
fn holds_classes_that_are_older_than_java_6() {
    let (sandbox, hello) = (Sandbox::new(), samples::hello());
    let app = format!(
        "{} --class-path {} {}",
        java_option(Jdk::newest()),
        hello.class_path().display(),
        hello.main_class
    );
    launcher(&sandbox, &format!("trace -o app.trace {app}")).succeeds();
    launcher(&sandbox, &format!("warm --trace app.trace {app}")).succeeds();
    launch(&sandbox, &format!("--require-cache {app}"))
        .succeeds()
        .prints_only("Hello, world!\n");
    // The application has a lambda of the second one.
    for class in ["CommandLine", "CommandLine$IExecutionExceptionHandler"] {
        assert!(was_cached(&sandbox, &format!("picocli.{class}")), "{class}");
    }
}
