//! When the packager chooses to unpack, and when it must not.

use nestjar_analysis::real_files::{CLASS_RULES, Evidence, FILE_RULES, VOUCHED};
use nestjar_tests::programs::Description;
use nestjar_tests::samples::{self, Sample};
use nestjar_tests::*;

use crate::{PROGRAMS, UNPACKED};

/// Classes in `tests/java/signs`, for the signs that need no particular library.
const SIGNS: [(&str, &str); 10] = [
    ("ManagementBean", "asks JMX for the class path"),
    ("ToolByName", "uses the Java compiler"),
    ("CompilerMain", "uses the Java compiler"),
    ("LocationOfAny", "uses a library's location as a file"),
    ("SecondLoader", "uses a library's location as a file"),
    ("JarOfResource", "uses the jar that a resource is in"),
    ("LocationInOptional", "uses a library's location as a file"),
    ("JarName", "uses the name of a resource's `JarFile`"),
    ("CutUrl", "cuts a URL at `!/`"),
    ("ClassPathProperty", "reads `java.class.path`"),
];

/// Writes `plain.jar` with one class of `signs`, and `library.jar`, which has signs of its own.
fn write_jars(sandbox: &Sandbox, class: &str) {
    let classes = Classes::compile("signs");
    let class = format!("signs.{class}");
    Jar::new()
        .main_class(&class)
        .class(&classes, &class)
        .write(sandbox.path("plain.jar"));
    Jar::new()
        .attribute("Implementation-Version", "1")
        .file("library/notes.txt", "")
        .classes(&classes, |name| name.starts_with("library/"))
        .write(sandbox.path("library.jar"));
    sandbox.write("User.java", "class User extends library.Library {}");
}

/// Returns the summary, and whether the archive works.
fn package_and_run(sandbox: &Sandbox, arguments: &str) -> (String, bool) {
    let mut packager = sandbox.packager();
    let summary = packager
        .args(["build", "-o", "app.jar"])
        .args(arguments.split(' '))
        .succeeds();
    let outcome = sandbox.java(Jdk::oldest()).args(["-jar", "app.jar"]).run();
    (summary.stderr, outcome.stdout == "true\n")
}

#[test]
fn each_general_sign_unpacks_a_program_that_fails_in_place() {
    for (class, reason) in SIGNS {
        let sandbox = Sandbox::new();
        write_jars(&sandbox, class);
        let (summary, works) = package_and_run(&sandbox, "plain.jar --lib library.jar");
        let sentence = format!("`signs.{class}` {reason}");
        assert!(works && summary.contains(&sentence), "{class}: {summary}");
        for command in ["inspect", "check"] {
            let report = sandbox.launcher().args([command, "app.jar"]).succeeds();
            assert!(report.to_string().contains(&sentence), "{report}");
        }
        let (summary, works) =
            package_and_run(&sandbox, "plain.jar --lib library.jar --unpack none");
        assert!(!works && !summary.contains(UNPACKED), "{class}: {summary}");
        let report = sandbox.launcher().args(["check", "app.jar"]).succeeds();
        report.stdout_has(&format!("Runs in place, although {sentence}"));
    }
}

#[test]
fn a_sign_in_a_library_that_is_called_is_a_precaution_and_in_a_module_a_need() {
    let sandbox = Sandbox::new();
    write_jars(&sandbox, "CallsScanner");
    let sentence = "in `library.jar` reads `java.class.path` (`--unpack none` overrules this)";
    // All of a module's code counts, whether it is called or not.
    let cases = [
        ("", "Scanner", true),
        (" --project-lib library.jar", "Library", false),
    ];
    for (option, class, is_precaution) in cases {
        let arguments = format!("plain.jar --lib library.jar{option}");
        let (summary, works) = package_and_run(&sandbox, &arguments);
        assert!(
            works && summary.contains(&format!("`library.{class}` {sentence}")),
            "{summary}"
        );
        let archive = nestjar_archive::Application::open(&sandbox.path("app.jar")).unwrap();
        assert_eq!(archive.descriptor.is_precaution, is_precaution);
    }
    let (summary, _) = package_and_run(&sandbox, "plain.jar --lib library.jar --layout boot");
    assert!(!summary.contains(UNPACKED), "{summary}");
}

#[test]
fn its_own_location_and_signs_that_are_logged_or_never_called_leave_a_program_in_place() {
    for class in ["OwnLocation", "PrintedLocation", "LoggedClassPath"] {
        let sandbox = Sandbox::new();
        write_jars(&sandbox, class);
        let (summary, works) = package_and_run(&sandbox, "plain.jar --lib library.jar");
        assert!(works && !summary.contains(UNPACKED), "{class}: {summary}");
    }
}

#[test]
fn a_library_that_holds_the_main_class_counts_as_the_application() {
    let sandbox = Sandbox::new();
    write_jars(&sandbox, "OwnLocation");
    let (summary, works) = package_and_run(
        &sandbox,
        "plain.jar --lib library.jar --main-class library.Library",
    );
    assert!(
        works && summary.contains("`library.Library` in `library.jar` reads"),
        "{summary}"
    );
}

#[test]
fn the_samples_and_a_spring_boot_archive_stay_in_place() {
    let calculator = Sample::build("calculator", "example.calculator.Shell");
    let built = [
        samples::hello(),
        calculator,
        samples::service(),
        samples::spark(),
    ];
    let converted = vec!["build".into(), samples::service().boot_archive().into()];
    for arguments in built.iter().map(Sample::build_arguments).chain([converted]) {
        let sandbox = Sandbox::new();
        let summary = sandbox
            .packager()
            .args(arguments)
            .args(["-o", "app.jar"])
            .succeeds();
        assert!(!summary.stderr.contains(UNPACKED), "{summary}");
    }
}

#[test]
fn every_rule_has_a_case() {
    let programs = PROGRAMS
        .iter()
        .map(|name| Description::of(name))
        .filter_map(|it| it.unpacked_because.filter(|_| !it.works_in_place_too));
    let cases = Vec::from_iter(programs.chain(SIGNS.map(|(_, reason)| reason.to_owned())));
    let reasons = CLASS_RULES.iter().map(|it| it.reason);
    let reasons = Vec::from_iter(reasons.chain(FILE_RULES.iter().map(|it| it.reason)));
    for reason in &reasons {
        assert!(
            cases.iter().any(|case| reason.contains(case)),
            "no case for: {reason}"
        );
    }
}

#[test]
fn every_vouching_row_has_its_evidence() {
    for row in VOUCHED {
        let holds = match row.evidence {
            Evidence::Harmless(reason) => reason.ends_with('.'),
            // A test above keeps these in place.
            Evidence::Program("service" | "spark") => true,
            Evidence::Program(name) => Description::of(name).unpacked_because.is_none(),
        };
        assert!(holds, "{row:?}");
    }
}
