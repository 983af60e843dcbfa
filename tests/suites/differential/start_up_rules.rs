//! What the loader must not do before `main`, because every launch would pay for it.

use nestjar_tests::{Jdk, Run};

use crate::fixtures::probes;
use crate::ways::{Cache, Layout, Runner, Way, spread};

const MAIN_CLASS: &str = "probe.Mains$Hidden";

/// Parts of the names of classes that cost milliseconds, or that only some applications need.
const COSTLY: [&str; 12] = [
    "$$Lambda",
    "StringConcatFactory",
    "java.util.regex.",
    "java.util.stream.",
    "java.nio.file.",
    "java.nio.channels.",
    "sun.nio.fs.",
    "jdk.nio.zipfs.",
    "nestjar.loader.nio.",
    "nestjar.loader.cache.",
    "JarConnection",
    "JarView",
];

/// `Lookup.defineClass` uses it on Java 25, where it comes ready-made from the JDK's own cache.
const ARCHIVED_LAMBDA: &str = "jdk.internal.classfile.impl.ClassFileImpl$$Lambda";

/// Each takes about a third of a millisecond. Raise this only for a good reason.
const MOST_OWN_CLASSES: usize = 35;

#[test]
fn no_lambda_or_file_system_class_loads_before_main() {
    let program = probes(&[])
        .main_class(MAIN_CLASS)
        .jvm(&["-Xlog:class+load:file=loaded:none"]);
    for way in spread() {
        program
            .packaged(Way {
                runner: Runner::Java,
                ..way
            })
            .succeeds();
        let log = String::from_utf8(program.sandbox.read("loaded")).unwrap();
        assert!(log.contains(MAIN_CLASS), "{log}");
        let ours: Vec<_> = (log.lines().filter_map(|line| line.split(' ').next()))
            .skip_while(|class| !class.contains("nestjar.loader."))
            .take_while(|class| *class != MAIN_CLASS)
            .filter(|class| !class.starts_with(ARCHIVED_LAMBDA))
            .collect();
        let is_costly = |class: &&&str| COSTLY.iter().any(|part| class.contains(part));
        let costly: Vec<_> = ours.iter().filter(is_costly).collect();
        assert!(costly.is_empty(), "{way}: {costly:?}");
        let own = ours.iter().filter(|class| class.contains("nestjar."));
        assert!(
            (10..=MOST_OWN_CLASSES).contains(&own.count()),
            "{way}: {ours:#?}"
        );
    }
}

/// The JVM profiles a method once it has compiled it, and has room for two receivers at each call.
/// If a launch's keys take both, the application's own `hashCode` is never inlined.
#[test]
fn a_launch_leaves_the_profile_of_hash_map_to_the_application() {
    let Some(jdk) = Jdk::get(25) else { return };
    let options = ["-Xbatch", "-XX:+PrintCompilation"];
    let program = probes(&[]).main_class(MAIN_CLASS).jvm(&options);
    let way = Way {
        layout: Layout::Jar,
        jdk,
        runner: Runner::Java,
        cache: Cache::Off,
    };
    let compiled = program.packaged(way).succeeds().stdout;
    assert!(compiled.contains("java.lang.String::"), "{compiled}");
    assert!(!compiled.contains("java.util.HashMap::hash"), "{compiled}");
}
