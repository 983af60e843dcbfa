//! The table of code that is known to work in place, whatever signs it shows.
//!
//! The search does not enter it, and so also passes over what only that code uses. A test in
//! `tests/suites/programs` checks the evidence of each row.

use Evidence::{Harmless, Program};

#[derive(Debug)]
pub struct Vouched {
    /// The start of its classes' internal names.
    pub code: &'static str,
    pub evidence: Evidence,
}

#[derive(Debug)]
pub enum Evidence {
    /// This program in `tests/suites/programs`, or this sample, uses it in place.
    Program(&'static str),
    /// Why its signs do no harm.
    Harmless(&'static str),
}

const fn row(code: &'static str, evidence: Evidence) -> Vouched {
    Vouched { code, evidence }
}

#[rustfmt::skip]
pub static VOUCHED: &[Vouched] = &[
    // Whole frameworks
    row("org/springframework/", Program("service")),
    row("org/apache/spark/", Program("spark")),
    row("org/jruby/", Program("jruby")),
    row("org/jboss/weld/", Program("weld")),

    // Scanners and servers that understand a jar within a jar, or fall back on its URL
    row("com/tngtech/archunit/core/importer/", Program("archunit")),
    row("io/cucumber/core/resource/", Program("cucumber")),
    row("io/github/classgraph/", Program("classgraph")),
    row("io/undertow/server/handlers/resource/URLResource", Program("undertow")),
    row("net/bytebuddy/agent/ByteBuddyAgent", Program("byte_buddy")),
    row("org/codehaus/groovy/vmplugin/", Program("groovy")),
    row("org/drools/compiler/kie/builder/impl/", Program("drools")),
    row("org/kie/memorycompiler/", Program("drools")),
    row("org/eclipse/jetty/util/resource/", Program("jetty")),
    row("org/eclipse/persistence/internal/jpa/deployment/", Program("eclipselink")),
    row("org/flywaydb/core/internal/util/ClassUtils", Program("flyway")),
    row("org/glassfish/jersey/server/internal/scanning/", Program("jersey")),
    row("org/junit/platform/commons/", Program("junit")),
    row("org/reflections/vfs/", Program("reflections")),

    row("io/vertx/core/impl/launcher/",
        Harmless("It reads the class path to name the program in its help, and to redeploy in development.")),
    row("io/vertx/core/impl/verticle/CompilingClassLoader",
        Harmless("It runs only for a verticle that is deployed as a `.java` file.")),
    row("kotlinx/coroutines/internal/FastServiceLoader",
        Harmless("When it fails, it falls back on `ServiceLoader`.")),
    row("org/apache/logging/log4j/core/config/ConfigurationSource",
        Harmless("It only asks the jar for its time, to see whether the settings have changed.")),
    row("org/apache/logging/log4j/core/config/plugins/util/ResolverUtil",
        Harmless("It reads a `jar:` URL through its connection, and cuts only the others.")),
    row("org/h2/util/SourceCompiler",
        Harmless("It runs only for SQL that holds Java source, and finds the JDK's classes in place.")),
];

pub(super) fn covers(entry: &str) -> bool {
    VOUCHED.iter().any(|it| entry.starts_with(it.code))
}
