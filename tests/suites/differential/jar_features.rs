//! Packages, sealing, multi-release jars, signatures, native code and unpacking.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use nestjar_tests::{Jar, Jdk, Run, Server, cached, files_under, repository};

use crate::fixtures::{
    MadeClasses, application, library, marked, numbered, probes, supplier, with_libraries,
};
use crate::program::{Program, assert_lines, assert_right};
use crate::ways::{at_least, covering, one_way, spread, uncached};

pub fn packages() -> Program {
    let application = application()
        .attribute("Implementation-Version", "1.0")
        .section("ownsect/")
        .attribute("Implementation-Version", "1.1")
        .attribute("Sealed", "true")
        .suppliers(&["ownpack/Value", "ownsect/Value"]);
    let described = Jar::new()
        .attribute("Implementation-Title", "lib")
        .attribute("implementation-version", "2.0")
        .attribute("Implementation-Vendor", "Library")
        .attribute("Specification-Title", "spec");
    let with_sections = (described.clone().section("libsect/"))
        .attribute("Implementation-Version", "2.1")
        .section("sealone/")
        .attribute("Sealed", "true")
        .suppliers(&["libsect/Value", "sealone/Value"]);
    let sealed = Jar::new().attribute("Sealed", "TRUE");
    let with_exception = sealed
        .clone()
        .section("sealnot/")
        .attribute("Sealed", "false");
    let additions = [
        "nothing/Value",
        "sealall/Added",
        "sealnot/Added",
        "sealone/Added",
        "sealate/Added",
        "ownsect/Added",
    ];
    Program::new(&application)
        .library("described.jar", &described.suppliers(&["libpack/Value"]))
        .library("sections.jar", &with_sections)
        .library(
            "sealed.jar",
            &sealed.suppliers(&["sealall/Value", "sealall/Other", "sealate/Value"]),
        )
        .library(
            "exception.jar",
            &with_exception.suppliers(&["sealnot/Value"]),
        )
        .library("additions.jar", &Jar::new().suppliers(&additions))
        .arguments(&["Packages"])
}

#[test]
fn packages_take_their_attributes_and_seals_from_the_right_manifest() {
    packages().agrees(covering());
}

fn with_variants(mut jar: Jar, package: &str) -> Jar {
    for (folder, mark) in [
        ("META-INF/versions/21/", "v021"),
        ("", "base"),
        ("META-INF/versions/99/", "v099"),
        ("META-INF/versions/17/", "v017"),
    ] {
        let class = supplier(&format!("{package}/Value"), mark);
        jar = jar
            .file(&format!("{folder}{package}/Value.class"), class)
            .file(&format!("{folder}{package}/value.txt"), mark)
            .file(&format!("{folder}META-INF/{package}/value.txt"), mark);
    }
    jar.file(&format!("META-INF/versions/21/{package}/new.txt"), "new")
}

pub fn multi_release() -> Program {
    let versioned =
        |jar: Jar, package| with_variants(jar.attribute("Multi-Release", "true"), package);
    Program::new(&versioned(application(), "ownvary"))
        .library("versioned.jar", &versioned(Jar::new(), "libvary"))
        .library("unmarked.jar", &with_variants(Jar::new(), "notvary"))
        .arguments(&["MultiRelease"])
}

#[test]
fn multi_release_jars_serve_the_highest_supported_variant() {
    multi_release().agrees(covering());
}

/// These switches rule a start-up cache out.
#[test]
fn multi_release_jars_follow_the_jdks_switches() {
    for switch in [
        "-Djdk.util.jar.version=11",
        "-Djdk.util.jar.enableMultiRelease=false",
    ] {
        multi_release()
            .jvm(&[switch])
            .agrees(uncached(at_least(one_way())));
    }
}

/// Signs a jar in place with a throw-away key.
pub fn sign(jar: &Path) {
    const STORE: [&str; 3] = ["-storepass", "throw-away", "-keystore"];
    let jdk = Jdk::oldest();
    let keys = cached("differential/keys", (), |folder| {
        jdk.tool("keytool")
            .args([
                "-genkeypair",
                "-alias",
                "probe",
                "-dname",
                "CN=Probe",
                "-keyalg",
                "RSA",
                "-validity",
                "36500",
            ])
            .args(STORE)
            .arg(folder.join("keys.p12"))
            .succeeds();
    });
    jdk.tool("jarsigner")
        .args(STORE)
        .arg(keys.join("keys.p12"))
        .arg(jar)
        .arg("probe")
        .succeeds();
}

fn signed(name: &str, jar: &Jar) -> PathBuf {
    let folder = cached(&format!("differential/{name}"), jar, |folder| {
        sign(&jar.write(folder.join("signed.jar")));
    });
    folder.join("signed.jar")
}

pub fn tampered_signatures() -> Program {
    let original = Jar::new()
        .attribute("Multi-Release", "true")
        .suppliers(&["signed1/Value", "signed1/Other", "signed3/Value"])
        .file(
            "META-INF/versions/17/signed3/Value.class",
            supplier("signed3/Value", "v017"),
        )
        .file("intact.txt", "signed")
        .file("changed.txt", "signed");
    let tampered = Jar::read(signed("entries", &original))
        .without("signed1/Other.class")
        .file("signed1/Other.class", supplier("signed1/Other", "EVIL"))
        .without("changed.txt")
        .file("changed.txt", "forged")
        .suppliers(&["signed1/Added", "signed2/Added"]);

    let manifest = "META-INF/MANIFEST.MF";
    let other = Jar::new()
        .attribute("Title", "true")
        .suppliers(&["signed4/Value"]);
    let other = Jar::read(signed("manifest", &other));
    let forged = other.text(manifest).replace("Title: true", "Title: fake");
    probes(&["Signed"])
        .library("tampered.jar", &tampered)
        .library(
            "forged.jar",
            &other.without(manifest).file(manifest, forged),
        )
}

#[test]
fn signers_are_visible_and_tampering_is_refused() {
    tampered_signatures().agrees(covering());
}

#[test]
fn verification_takes_linear_work() {
    probes(&["Work$Verifying"])
        .library_files([signed("large", &numbered(2000))])
        .agrees(at_least(one_way()));
}

#[test]
fn only_a_signed_jar_that_is_used_pays_for_verification() {
    let verifies = |class: &str, way| {
        let program = probes(&["Contents"])
            .library_files([signed("large", &numbered(2000))])
            .jvm(&[
                "-Xlog:class+load:file=loaded",
                "-Dresources=missing",
                &format!("-Dclasses={class}"),
            ]);
        assert_right(&program.packaged(way).run());
        let loaded = String::from_utf8(program.sandbox.read("loaded")).unwrap();
        loaded.contains("sun.security.pkcs.PKCS7 ")
    };
    for way in one_way() {
        assert!(verifies("gen.C0001", way));
        assert!(!verifies("dep.Value", way));
    }
}

/// The usual program, with the native half of `probe.Native` in a library.
pub fn with_native_code(probe: &str) -> Program {
    probes(&[probe]).library("native.jar", &native_library())
}

pub fn native_library() -> Jar {
    let source = repository("tests/fixtures/differential/native.c");
    let folder = cached(
        "differential/native",
        fs::read(&source).unwrap(),
        |folder| {
            let include = Jdk::oldest().home.join("include");
            let mut compiler = Command::new("cc");
            for headers in ["", "linux", "darwin"] {
                compiler.arg("-I").arg(include.join(headers));
            }
            compiler.args(["-shared", "-fPIC", "-pthread", "-o"]);
            compiler
                .arg(folder.join("probe.so"))
                .arg(&source)
                .succeeds();
        },
    );
    let code = fs::read(folder.join("probe.so")).unwrap();
    Jar::new().file("native/probe.so", code)
}

fn unpacking() -> Program {
    probes(&["Unpacked"]).packaged_with(&["--unpack", "z*.jar"])
}

#[test]
fn an_unpacked_library_is_a_real_file() {
    unpacking().agrees_on(spread(), &["from its own file: z"]);
}

#[test]
fn unpacking_does_not_grow_over_twenty_starts_and_kills() {
    for way in one_way() {
        let program = unpacking().jvm(&["-Djava.io.tmpdir=tmp"]);
        fs::create_dir(program.sandbox.path("tmp")).unwrap();
        let start_and_kill = || {
            let mut running = Server::start(&mut program.packaged(way));
            assert_eq!(running.wait_for("from its own file: "), "z");
            running.stop("KILL");
            files_under(program.sandbox.cache())
        };
        let first = start_and_kill();
        for _ in 1..20 {
            assert!(start_and_kill() == first, "the cache changed");
        }
        let library = program.sandbox.read("app/z.jar");
        assert_eq!(first.values().filter(|file| **file == library).count(), 1);
        assert!(files_under(program.sandbox.path("tmp")).is_empty());
        let permissions = fs::metadata(program.sandbox.cache()).unwrap().permissions();
        assert_eq!(
            permissions.mode() & 0o022,
            0,
            "others can write to the cache"
        );
    }
}

#[test]
fn unpacked_libraries_of_one_name_are_told_apart_by_content() {
    let changed = marked("zzzz").without("z.txt").file("z.txt", "Z");
    let second = Program::new(&application())
        .library("lib.jar", &library())
        .library("z.jar", &changed)
        .library("a.jar", &marked("aaaa"))
        .packaged_with(&["--unpack", "z*.jar"]);
    let first = unpacking();
    for way in one_way() {
        assert_lines(&first.packaged(way).run(), &["from its own file: z"]);
        let outcome = first.command_for(way, second.archive(way.layout)).run();
        assert_lines(&outcome, &["from its own file: Z"]);
    }
}

#[test]
fn without_a_usable_cache_unpacking_shares_one_temporary_folder() {
    let program = with_libraries(&application())
        .packaged_with(&["--unpack", "z*.jar"])
        .jvm(&["-Djava.io.tmpdir=tmp"])
        .ignoring("unpacking into a temporary folder")
        .arguments(&["Unpacked"]);
    fs::write(program.sandbox.cache(), "a file, not a folder").unwrap();
    fs::create_dir(program.sandbox.path("tmp")).unwrap();
    program.agrees_on(spread(), &["from its own file: z"]);
    let left = fs::read_dir(program.sandbox.path("tmp")).unwrap();
    assert_eq!(left.count(), 1);
}
