//! The samples, packaged by `packager build` and used as their users would.

use std::env::consts::EXE_SUFFIX;
use std::process::Command;

use nestjar_tests::samples::{self, Sample, service};
use nestjar_tests::{Jdk, QUICK_JVM, Run, Sandbox, repository};

fn packaged(sample: &Sample, options: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let mut packager = sandbox.packager();
    packager.args(sample.build_arguments()).args(options);
    packager.args(["-o", "app.jar"]).succeeds();
    sandbox
}

fn java_jar(sandbox: &Sandbox, jdk: &Jdk) -> Command {
    let mut command = sandbox.java(jdk);
    command.args(["-jar", "app.jar"]);
    command
}

fn launcher_run(sandbox: &Sandbox, jdk: &Jdk) -> Command {
    let mut command = sandbox.launcher_run(jdk);
    command.arg("app.jar");
    command
}

fn check_service(mut command: Command) {
    let (server, url) = service::start(&mut command);
    service::check(&url);
    service::check_errors(&url);
    server.stop("TERM").stdout_has("Graceful shutdown complete");
}

fn check_service_on_each_jdk(start: fn(&Sandbox, &Jdk) -> Command) {
    let sandbox = packaged(&samples::service(), &[]);
    for jdk in Jdk::all() {
        check_service(start(&sandbox, jdk));
    }
}

#[test]
fn service_works_under_java_jar() {
    check_service_on_each_jdk(java_jar);
}

#[test]
fn service_works_under_launcher_run() {
    check_service_on_each_jdk(launcher_run);
}

/// The `image` suite runs it as an image.
#[test]
fn service_works_unpacked_as_a_thin_jar_and_as_one_file() {
    let (service, jdk) = (samples::service(), Jdk::newest());
    let unpacked = packaged(&service, &["--unpack", "all"]);
    check_service(java_jar(&unpacked, jdk));
    check_service(launcher_run(&unpacked, jdk));

    let sandbox = packaged(&service, &[]);
    sandbox.launcher().args(["extract", "app.jar"]).succeeds();
    let mut thin = sandbox.java(jdk);
    thin.args(["-jar", "app/app.jar"]);
    check_service(thin);

    let file = sandbox.path(format!("notes{EXE_SUFFIX}"));
    let mut packager = sandbox.packager();
    packager.args(["runtime", "app.jar", "--one-file", "-o"]);
    packager.arg(&file).succeeds();
    let mut tool = sandbox.command(file);
    tool.env("JAVA_OPTS", QUICK_JVM.join(" "));
    check_service(tool);
}

#[test]
fn hello_converts_a_file() {
    let sandbox = packaged(&samples::hello(), &[]);
    for jdk in Jdk::all() {
        for start in [java_jar, launcher_run] {
            start(&sandbox, jdk)
                .arg("convert")
                .arg(repository("samples/hello/planets.csv"))
                .args(["--to", "yaml", "--select", "$[*].name"])
                .succeeds()
                .prints_only("---\n- \"Earth\"\n- \"Mars\"\n");
        }
    }
}
