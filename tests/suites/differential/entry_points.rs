//! How `main` is chosen, and how it ends.

use nestjar_tests::{Jdk, Run};

use crate::fixtures::probes;
use crate::ways::{Cache, Way, covering, each_runner, spread, without};

const NEVER: u32 = u32::MAX;

/// Each shape, the first JDK to accept it, and what it prints.
const MAINS: [(&str, u32, &str); 14] = [
    ("Inherited", 17, "initialised\ninherited static\n"),
    ("Hidden", 17, "class not public\n"),
    ("Interface", 17, "in an interface\n"),
    ("PackagePrivate", 25, "package-private\n"),
    ("NoArguments", 25, "static, no arguments\n"),
    ("Instance", 25, "instance\n"),
    ("InstanceNoArguments", 25, "instance, no arguments\n"),
    ("InheritedInstance", 25, "instance, no arguments\n"),
    ("InheritedDefault", 25, "default method\n"),
    ("Both", 25, "the one with arguments\n"),
    ("PrivateFirst", 25, "the visible one\n"),
    ("NotVoid", NEVER, ""),
    ("Abstract", NEVER, ""),
    ("PrivateConstructor", NEVER, ""),
];

#[test]
fn main_is_chosen_as_the_jdk_chooses() {
    let mut program = probes(&[]);
    for (shape, since, output) in MAINS {
        program = program.main_class(&format!("probe.Mains${shape}"));
        for way in spread() {
            for mut command in [program.flat(way.jdk), program.packaged(way)] {
                if way.jdk.version >= since {
                    command.succeeds().prints_only(output);
                } else {
                    assert_eq!(command.fails().stderr_has("Mains$").stdout, "");
                }
            }
        }
    }
}

#[test]
fn jdk_21_previews_the_newer_mains() {
    let Some(jdk) = Jdk::get(21) else { return };
    let ways = || vec![Way { jdk, ..spread()[0] }];
    let mut program = probes(&[]).jvm(&["--enable-preview"]);
    // There, a static main comes before an instance main, whatever their parameters.
    for (shape, output) in [
        ("InheritedInstance", "instance, no arguments"),
        ("Both", "the one without arguments"),
    ] {
        program = program.main_class(&format!("probe.Mains${shape}"));
        program.agrees_on(ways(), &[output]);
    }
}

/// A run that fails trains no cache.
fn untrained(ways: Vec<Way>) -> Vec<Way> {
    without(&[Cache::Trained], ways)
}

#[test]
fn an_exception_from_main_looks_the_same() {
    let program = probes(&[]).main_class("probe.Endings$Throwing");
    program.compare(untrained(covering()), Run::run, |_, flat| {
        let start = "Exception in thread \"main\" java.io.IOException: from main";
        flat.clone().exits(1).stderr_has(start);
    });
    program.arguments(&["with a live thread"]).compare(
        untrained(each_runner()),
        Run::run,
        |_, flat| {
            flat.clone().exits(1).stdout_has("survivor: zzzz");
        },
    );
}

#[test]
fn the_applications_handler_gets_the_original_exception() {
    probes(&[]).main_class("probe.Endings$Handled").compare(
        untrained(each_runner()),
        Run::run,
        |_, flat| {
            flat.clone()
                .exits(1)
                .prints_only("main threw java.io.IOException: from main\n");
        },
    );
}

#[test]
fn a_failing_initialiser_looks_the_same() {
    probes(&[])
        .main_class("probe.Endings$FailingInitialiser")
        .compare(untrained(each_runner()), Run::run, |_, flat| {
            flat.clone()
                .exits(1)
                .stderr_has("ExceptionInInitializerError");
        });
}

#[test]
fn arguments_input_hooks_and_the_exit_code_are_the_applications() {
    let output = "arguments: [, two words, --help, -Dx=y, @file, *, é]\ninput: typed\n\
                  properties of ours: []\nhook: zzzz [lib]\n";
    probes(&["", "two words", "--help", "-Dx=y", "@file", "*", "é"])
        .main_class("probe.Endings$Exiting")
        .compare(
            untrained(covering()),
            |command| command.run_with_input("typed"),
            |_, flat| {
                flat.clone().exits(42).prints_only(output);
            },
        );
}
