//! The JVM's own loader, which agents, JMX and native threads hold, forwards to ours.

use nestjar_tests::Run;

use crate::agents::with_jmx;
use crate::fixtures::{PROBES, agent, numbered, probes};
use crate::jar_features::with_native_code;
use crate::program::assert_lines;
use crate::system_loader::from_the_start;
use crate::ways::{Runner, Way, all_in_place, spread};

#[test]
fn it_gives_our_classes_and_resources_and_is_not_our_parent() {
    probes(&["JvmLoader"]).agrees(all_in_place());
}

#[test]
fn the_forwarding_passes_the_verifier() {
    probes(&["JvmLoader"])
        .jvm(&["-Xverify:all"])
        .agrees(spread());
}

#[test]
fn both_loaders_can_be_asked_at_once() {
    probes(&["JvmLoader$Race"])
        .library("numbered.jar", &numbered(200))
        .agrees(spread());
}

#[test]
fn a_native_thread_finds_a_library() {
    with_native_code("Native$OwnThread")
        .jvm(&["--enable-native-access=ALL-UNNAMED"])
        .agrees_on(spread(), &["FindClass on a native thread: true"]);
}

#[test]
fn jmx_creates_a_librarys_bean_by_name() {
    with_jmx("Jmx$CreateByName").agrees_on(spread(), &["created: probe:name=created"]);
}

#[test]
fn an_agents_class_can_join_a_librarys_package() {
    let program = probes(&["JvmLoader$Guest"]).jvm(&["-javaagent:agent.jar"]);
    agent("JvmLoader", "OutLogger")
        .class(&PROBES, "dep.Guests$OutGuest")
        .write(program.sandbox.path("agent.jar"));
    program.agrees(spread());
}

#[test]
fn a_log_manager_that_was_needed_too_early_is_reported_with_advice_that_works() {
    let manager = "-Djava.util.logging.manager=probe.SystemLoader$LibLogManager";
    let logging = || {
        let program = probes(&["SystemLoader"]).jvm(&[manager, "-javaagent:agent.jar"]);
        agent("JvmLoader", "OutLogger").write(program.sandbox.path("agent.jar"));
        program
    };
    for way in spread() {
        let runner = Runner::Java;
        let way = Way { runner, ..way };
        let lost = logging().packaged(way).run();
        let advice = Vec::from_iter(lost.stderr.lines().filter(|it| it.starts_with("nestjar:")));
        assert!(
            matches!(advice[..], [line] if line.contains("-Djava.util.logging.manager")
                && line.ends_with("nestjar.loader.SystemClassLoader")),
            "{lost}"
        );
        let kept = from_the_start(logging(), way).packaged(way).run();
        assert_lines(&kept, &["log manager: LibLogManager"]);
        assert!(!kept.stderr.contains("nestjar: "), "{kept}");
    }
}
