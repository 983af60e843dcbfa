//! The jars that the cases share.
//!
//! A probe's nested classes named `Lib*` go in a library, those named `Out*` in a jar outside the
//! archive, and the rest in the application.

use std::sync::LazyLock;

use nestjar_tests::{Classes, Jar};

use crate::program::Program;

pub static PROBES: LazyLock<Classes> = LazyLock::new(|| Classes::compile("probe"));

const SERVICES: [(&str, &str); 7] = [
    (
        "java.util.function.Supplier",
        "probe.SystemLoader$LibService",
    ),
    (
        "java.nio.charset.spi.CharsetProvider",
        "probe.Providers$LibCharsets",
    ),
    (
        "java.util.spi.CurrencyNameProvider",
        "probe.Providers$LibCurrencies",
    ),
    (
        "java.nio.file.spi.FileTypeDetector",
        "probe.Providers$LibFileTypes",
    ),
    (
        "java.net.spi.URLStreamHandlerProvider",
        "probe.Providers$LibUrlHandlers",
    ),
    ("java.nio.file.spi.FileSystemProvider", "dep.FileSystems"),
    ("java.sql.Driver", "dep.Driver"),
];

/// The usual application, with `lib.jar`, `z.jar` and `a.jar`.
pub fn probes(names: &[&str]) -> Program {
    with_libraries(&application()).arguments(names)
}

pub fn with_libraries(application: &Jar) -> Program {
    let program = Program::new(application)
        .library("lib.jar", &library())
        .library(
            "z.jar",
            &marked("zzzz").attribute("Implementation-Title", "z"),
        )
        .library("a.jar", &marked("aaaa"));
    let outside = Jar::new().file("outside.txt", "outside");
    outside.write(program.sandbox.path("outside.jar"));
    program
}

pub fn application() -> Jar {
    let is_own =
        |name: &str| name.starts_with("probe/") && !name.contains("$Lib") && !name.contains("$Out");
    tree("apptree")
        .attribute("Implementation-Title", "app")
        .classes(&PROBES, is_own)
        .file("app.txt", "app")
        .file("shared.txt", "application")
        .file(
            "META-INF/services/java.util.function.Supplier",
            "probe.SystemLoader$OwnService",
        )
}

pub fn library() -> Jar {
    let is_library = |name: &str| {
        name.contains("$Lib")
            || (name.starts_with("dep/") && name != "dep/Value.class" && !name.contains("$Out"))
    };
    let jar = tree("libtree")
        .attribute("Implementation-Title", "lib")
        .classes(&PROBES, is_library)
        .file("lib.txt", "lib");
    SERVICES.iter().fold(jar, |jar, (service, provider)| {
        jar.file(&format!("META-INF/services/{service}"), provider)
    })
}

/// A library whose `dep.Value` and `mark.txt` give a four-letter mark. Its `shared.txt` holds the
/// mark's first letter, as does a file named after that letter.
pub fn marked(mark: &str) -> Jar {
    let letter = &mark[..1];
    Jar::new()
        .file("dep/Value.class", PROBES.patched("dep.Value", "MARK", mark))
        .file("mark.txt", mark)
        .file("shared.txt", letter)
        .file(&format!("{letter}.txt"), letter)
}

/// `gen.C0000` and its successors.
pub fn numbered(count: usize) -> Jar {
    (0..count).fold(Jar::new(), |jar, number| {
        jar.generated(&format!("{number:04}"))
    })
}

/// An agent's jar, with the `Out*` classes of one probe.
pub fn agent(probe: &str, class: &str) -> Jar {
    let name = format!("probe.{probe}${class}");
    Jar::new()
        .attribute("Premain-Class", &name)
        .attribute("Agent-Class", &name)
        .classes(&PROBES, |entry| {
            entry.starts_with(&format!("probe/{probe}$Out"))
        })
}

fn tree(name: &str) -> Jar {
    Jar::new()
        .file(&format!("{name}/sub/a.txt"), "a".repeat(1000))
        .file(&format!("{name}/sub/b.txt"), "b")
        .file(&format!("{name}/c.txt"), "c")
        .file("d.txt", name)
}

/// A class that gives a four-letter mark. Its name has 13 bytes, like `variant/Value`.
pub fn supplier(name: &str, mark: &str) -> Vec<u8> {
    let renamed = PROBES.patched("variant.Value", "variant/Value", name);
    replaced(renamed, b"MARK", mark.as_bytes())
}

/// `bytes` with every `from` replaced by `to`, of the same length.
pub fn replaced(mut bytes: Vec<u8>, from: &[u8], to: &[u8]) -> Vec<u8> {
    let windows = bytes.windows(from.len()).enumerate();
    let starts: Vec<_> = windows
        .filter(|(_, window)| *window == from)
        .map(|(start, _)| start)
        .collect();
    assert!(!starts.is_empty(), "no {from:?} to replace");
    for start in starts {
        bytes[start..start + from.len()].copy_from_slice(to);
    }
    bytes
}

pub trait MadeClasses {
    /// Adds a [`supplier`] for each name.
    fn suppliers(self, names: &[&str]) -> Self;

    /// Adds `gen.CSUFFIX`, which gives its four-byte suffix.
    fn generated(self, suffix: &str) -> Self;
}

impl MadeClasses for Jar {
    fn suppliers(self, names: &[&str]) -> Self {
        names.iter().fold(self, |jar, name| {
            jar.file(&format!("{name}.class"), supplier(name, "MARK"))
        })
    }

    fn generated(self, suffix: &str) -> Self {
        let class = PROBES.patched("gen.C0000", "0000", suffix);
        self.file(&format!("gen/C{suffix}.class"), class)
    }
}
