//! Text files as Notepad and PowerShell save them.

use nestjar_tests::Run;

use crate::{Packaging, app, assert_attribute, sandbox_with};

fn encodings(text: &str) -> [Vec<u8>; 3] {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    [
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        text.clone().into_bytes(),
    ]
}

#[test]
fn an_argument_file_gives_the_clean_result_or_names_its_encoding() {
    let sandbox = sandbox_with(&app());
    let saved = encodings("app.jar\n--manifest=Vendor=Müller 日本\n");
    for bytes in &saved {
        sandbox.write("args", bytes);
        assert_attribute(&sandbox.build("@args"), "Vendor", "Müller 日本");
    }
    for bytes in [&b"--manifest=Vendor=M\xFCller"[..], b"a\0p\0p\0"] {
        sandbox.write("args", bytes);
        let refused = sandbox.try_build("@args").exits(1);
        refused.stderr_has("args: it is not UTF-8 text\nhint: save it as UTF-8");
    }
}

#[test]
fn a_manifest_gives_the_clean_result_and_a_command_that_reads_as_java_does_names_the_mark() {
    for bytes in encodings("Main-Class: app.Main\nVendor: Müller\n") {
        let sandbox = sandbox_with(&app().file("META-INF/MANIFEST.MF", bytes));
        assert_attribute(&sandbox.build("app.jar"), "Vendor", "Müller");
        let refused = sandbox.launcher().args(["inspect", "app.jar"]).fails();
        refused.stderr_has("MANIFEST.MF: line 1: it starts with a byte order mark");
    }
}

#[test]
fn a_trace_gives_the_clean_result_or_names_its_encoding() {
    let sandbox = sandbox_with(&app());
    let [utf16, _, utf8] = encodings("nestjar-trace 1\nstart\tapp.Main\n");
    sandbox.write("trace", utf8);
    let archive = sandbox.build("app.jar --trace trace");
    assert!(
        archive
            .text("META-INF/nestjar/trace")
            .ends_with("\nstart\tapp.Main\n")
    );
    sandbox.write("trace", utf16);
    let refused = sandbox.try_build("app.jar --trace trace").exits(1);
    refused.stderr_has("trace: not a nestjar-trace file: it is not UTF-8 text");
}

#[test]
fn bare_carriage_returns_end_lines() {
    let build = |end: &str| {
        let saved = |text: &str| text.replace('\n', end);
        let boot = nestjar_tests::Jar::new()
            .main_class("org.springframework.boot.loader.launch.JarLauncher")
            .file(
                "BOOT-INF/classes/app/Main.class",
                crate::CLASSES.get("app.Main"),
            )
            .stored("BOOT-INF/lib/a.jar", crate::library("a").to_bytes())
            .stored("BOOT-INF/lib/b.jar", crate::library("b").to_bytes())
            .file(
                "BOOT-INF/classpath.idx",
                saved("- \"BOOT-INF/lib/b.jar\"\n- \"BOOT-INF/lib/a.jar\"\n"),
            )
            .file(
                "BOOT-INF/layers.idx",
                saved("- \"one\":\n  - \"BOOT-INF/lib/\"\n- \"two\":\n"),
            );
        let sandbox = sandbox_with(&boot);
        sandbox.write(
            "trace",
            saved("nestjar-trace 2\nstart\tapp.Main\nmodule\tjava.sql\n"),
        );
        sandbox.write(
            "log",
            saved("java.lang.Object source: jrt:/java.base\napp.Main source: file:/a/\n"),
        );
        sandbox.write("args", saved("app.jar\n--trace trace\n--class-log log\n"));
        let archive = sandbox.build("@args");
        assert!(
            archive
                .text("META-INF/nestjar/trace")
                .contains("java.lang.Object")
        );
        sandbox.read("out.jar")
    };
    assert!(build("\r") == build("\n"));
}
