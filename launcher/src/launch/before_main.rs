//! Agents and JMX run before `main`, and so before our loader exists. Whatever they make the JDK
//! look up on the class path is settled then, for good.

use anyhow::Result;
use nestjar_archive::{Application, Tree};

const EARLY_OPTIONS: [&str; 3] = [
    "-javaagent:",
    "-Dcom.sun.management",
    "-XX:StartFlightRecording",
];

/// Each names classes, or a file that does.
const PROPERTIES: [&str; 6] = [
    "java.util.logging.manager",
    "java.util.logging.config.class",
    "java.util.logging.config.file",
    "java.nio.channels.spi.SelectorProvider",
    "java.security.properties",
    "javax.management.builder.initial",
];

/// The JDK looks for their providers only once.
const SERVICES: [&str; 3] = [
    "java.lang.System$LoggerFinder",
    "java.net.spi.InetAddressResolverProvider",
    "java.nio.channels.spi.SelectorProvider",
];

/// Why the class path must be whole from the JVM's start, if it must.
pub fn needs_class_path(application: &Application, options: &[String]) -> Result<Option<String>> {
    let has_option = |start: &str| options.iter().any(|it| it.starts_with(start));
    if !EARLY_OPTIONS.into_iter().any(has_option) {
        return Ok(None);
    }
    let mut needed = PROPERTIES
        .into_iter()
        .find(|it| has_option(&format!("-D{it}=")));
    if needed.is_none() {
        let class_path = application.class_path()?;
        needed = class_path.iter().find_map(|(_, tree)| service_in(tree));
    }
    Ok(needed.map(|name| format!("an agent or JMX may need its {name} before `main`")))
}

fn service_in(tree: &Tree) -> Option<&'static str> {
    const FOLDER: &str = "META-INF/services/";
    let Some(jar) = tree.as_jar() else {
        return SERVICES
            .into_iter()
            .find(|it| tree.find(&format!("{FOLDER}{it}")).is_some());
    };
    // A search by name would first sort every name.
    let mut listed = jar
        .entries()
        .filter_map(|it| it.name().strip_prefix(FOLDER));
    listed.find_map(|name| SERVICES.into_iter().find(|it| *it == name))
}
