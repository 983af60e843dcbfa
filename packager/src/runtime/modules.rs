//! Chooses the JDK modules that an archive needs.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use nestjar_analysis::reachability::packages_mentioned;
use nestjar_analysis::{Catalog, Item};
use nestjar_archive::trace::Trace;
use nestjar_archive::{Tree, limits};

use super::image::Contents;
use crate::package::Package;

/// Modules that no class file names, because the module before them finds them as services.
const PROVIDERS: [(&str, &str); 9] = [
    ("java.base", "jdk.charsets"),
    ("java.base", "jdk.crypto.ec"),
    ("java.base", "jdk.crypto.mscapi"),
    ("java.base", "jdk.localedata"),
    ("java.base", "jdk.random"),
    ("java.base", "jdk.zipfs"),
    ("java.management", "jdk.management"),
    ("java.naming", "jdk.naming.dns"),
    ("java.security.jgss", "jdk.security.jgss"),
];

/// JVM options, by how they start, that do not work without a module.
const OPTIONS: [(&str, &str); 4] = [
    ("-javaagent:", "java.instrument"),
    ("-agentlib:jdwp", "jdk.jdwp.agent"),
    ("-Dcom.sun.management", "jdk.management.agent"),
    ("-XX:StartFlightRecording", "jdk.jfr"),
];

/// Every class counts, reachable or not: the whole archive is shipped, and reflection can load any.
pub fn needed(
    package: &Package,
    catalog: &Catalog,
    trace: &Trace,
    jdk: &Contents,
    added: &[String],
) -> Result<BTreeSet<String>> {
    for module in added {
        ensure!(
            jdk.modules.contains(module),
            "`--add-modules`: the JDK has no module `{module}`"
        );
    }
    let mut modules = BTreeSet::from(["java.base"]);
    modules.extend(added.iter().chain(&trace.modules).map(String::as_str));
    modules.extend(trace.classes.iter().filter_map(|class| class.jdk_module()));

    let loader = package
        .source
        .root
        .as_ref()
        .map(Tree::entries)
        .transpose()?
        .unwrap_or_default();
    let loader = loader
        .iter()
        .filter(|entry| entry.name().ends_with(".class"));
    let is_settings = |item: &Item| {
        catalog.places()[item.place].is_application()
            && item.entry.size() <= limits::WHOLE_ENTRY_BYTES
    };
    let items = catalog
        .items()
        .iter()
        .filter(|it| !it.entry.is_folder() && (it.class().is_some() || is_settings(it)));
    let packages = packages_mentioned(&Vec::from_iter(items.map(|it| &it.entry).chain(loader)))?;
    modules.extend(
        packages
            .iter()
            .filter_map(|it| Some(jdk.module_of_package.get(it)?.as_str())),
    );

    for option in &package.jvm_args {
        let implied = OPTIONS
            .iter()
            .filter(|(start, _)| option.starts_with(start));
        modules.extend(implied.map(|(_, module)| *module));
        // As in `--add-opens=java.desktop/sun.font=ALL-UNNAMED`. Other words are dropped below.
        modules.extend(option.split(['=', ',', '/']));
    }
    for (user, provider) in PROVIDERS {
        if modules.contains(user) {
            modules.insert(provider);
        }
    }
    // The table and the traces can be about another release or system.
    Ok(jdk
        .modules
        .iter()
        .filter(|it| modules.contains(it.as_str()))
        .cloned()
        .collect())
}
