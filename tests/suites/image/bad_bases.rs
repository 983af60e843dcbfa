//! Bases that cannot be used, and layers that lead elsewhere.

use std::fs;

use nestjar_tests::images::{BaseImage, Layer};
use nestjar_tests::{Jar, Run, Sandbox, files_under};

use crate::{CLASSES, image, package, sandbox};

const TRACE: &str = "nestjar-trace 1\nstart\timage.Report\nclass\timage.Report\tclasses/\n";

#[track_caller]
fn assert_refused(sandbox: &Sandbox, arguments: &str, message: &str) {
    let outcome = image(sandbox, &format!("--to oci:out {arguments}")).fails();
    assert_eq!(
        outcome.stderr_has(message).stderr.matches("error:").count(),
        1
    );
    assert!(!sandbox.path("out").exists());
}

#[test]
fn a_base_needs_a_java_that_is_new_enough() {
    let sandbox = sandbox();
    let removed = Layer::default().file("opt/.wh.java", "");
    for (base, message) in [
        (BaseImage::empty(), "it has no Java"),
        (
            BaseImage::with_pretend_java("25").layer(removed),
            "`--runtime`",
        ),
        (
            BaseImage::with_pretend_java("1.8.0_412"),
            "Java 1.8.0_412 is too old",
        ),
    ] {
        base.write(&sandbox.path("other"));
        assert_refused(&sandbox, "--base oci:other", message);
    }

    let mut class = CLASSES.get("image.Report").to_vec();
    class[7] = 69;
    let jar = Jar::new().file("image/Report.class", class);
    package(&sandbox, &jar.main_class("image.Report"), &[]);
    assert_refused(&sandbox, "--base oci:base", "a base with Java 25 or newer");
}

#[test]
fn a_missing_tag_and_a_wrong_digest_are_named() {
    let sandbox = sandbox();
    assert_refused(
        &sandbox,
        "--base oci:base:2",
        "no tag `2`; its tags are: latest",
    );
    assert_refused(&sandbox, "--base oci:missing", "missing/index.json");
    assert_refused(
        &sandbox,
        "--base oci:base --platform linux/s390x",
        "not for linux/s390x",
    );
    let blobs = sandbox.path("base/blobs/sha256");
    for (name, bytes) in files_under(&blobs) {
        fs::write(blobs.join(&name), [&bytes[..], b" "].concat()).unwrap();
        assert_refused(
            &sandbox,
            "--base oci:base",
            &format!("wrong digest: expected sha256:{name}"),
        );
        fs::write(blobs.join(&name), bytes).unwrap();
    }
}

#[test]
fn a_java_that_cannot_run_here_gets_no_cache_and_the_build_says_so() {
    let sandbox = sandbox();
    sandbox.write("trace", TRACE);
    let mut foreign = BaseImage::with_pretend_java("25");
    foreign.configuration["architecture"] = "s390x".into();
    foreign.write(&sandbox.path("foreign"));
    for base in ["base", "foreign"] {
        let arguments = format!("--base oci:{base} --to oci:out --trace trace");
        let outcome = image(&sandbox, &arguments).succeeds();
        outcome.stderr_has("has no start-up cache: its Java cannot run here");
    }
}

#[test]
fn a_runtime_needs_a_base_with_its_libraries() {
    let sandbox = sandbox();
    BaseImage::empty().write(&sandbox.path("scratch"));
    assert_refused(&sandbox, "--base oci:scratch --runtime", "libc.so.6");
}

#[test]
fn a_layer_writes_nothing_outside_its_folder() {
    let sandbox = sandbox();
    sandbox.write("trace", TRACE);
    let precious = sandbox.write("outside/precious", "precious");
    let [outside, precious] =
        [&sandbox.path("outside"), &precious].map(|it| it.display().to_string());
    // The base's Java is unpacked to `tmp/SCRATCH/java`, so each of these aims at `outside`.
    let layer = Layer::default()
        .file("opt/java/../../../outside/by-path", "")
        .file(&format!("{outside}/by-absolute-path"), "")
        .link("opt/java/absolute", &outside)
        .file("opt/java/absolute/by-link", "")
        .link("opt/java/relative", "../../../outside")
        .file("opt/java/relative/by-link", "")
        .link("opt/java/file", &precious)
        .file("opt/java/file", "changed")
        .hard_link("opt/java/hard", &precious)
        .file("opt/java/hard", "changed");
    let base = BaseImage::with_pretend_java("25").layer(layer);
    base.write(&sandbox.path("base"));
    fs::create_dir(sandbox.path("tmp")).unwrap();

    let before = files_under(sandbox.root());
    let mut build = image(&sandbox, "-v --base oci:base --to oci:out --trace trace");
    let outcome = build.env("TMPDIR", sandbox.path("tmp")).succeeds();
    // So it was unpacked.
    outcome.stderr_has("/java/bin/java");
    fs::remove_dir_all(sandbox.path("out")).unwrap();
    assert!(files_under(sandbox.root()) == before);
}
