//! The container's user, what it may write, and what stays as the base has it.

use std::collections::BTreeMap;
use std::fs::{self, File};

use flate2::read::GzDecoder;
use nestjar_tests::images::{BaseImage, Container, Layer, has_tools};
use nestjar_tests::{Jar, Jdk, Run, Sandbox, wait_until};
use serde_json::json;

use crate::{CLASSES, image, inspect, layer_digests, sandbox};

/// Builds `oci:out`, and lists what our layers say of each path, as `USER:GROUP MODE`.
fn build(sandbox: &Sandbox, options: &str) -> BTreeMap<String, String> {
    image(sandbox, &format!("--base oci:base --to oci:out {options}")).succeeds();
    let mut listing = BTreeMap::new();
    let of_base = layer_digests(sandbox, "oci:base").len();
    for digest in &layer_digests(sandbox, "oci:out")[of_base..] {
        let blob = File::open(sandbox.path("out/blobs").join(digest.replace(':', "/")));
        let mut tar = tar::Archive::new(GzDecoder::new(blob.unwrap()));
        for entry in tar.entries().unwrap().map(Result::unwrap) {
            let it = entry.header();
            let (user, group, mode) = (it.uid().unwrap(), it.gid().unwrap(), it.mode().unwrap());
            let path = entry.path().unwrap().display().to_string();
            listing.insert(path, format!("{user}:{group} {mode:o}"));
        }
    }
    listing
}

fn with_layer(sandbox: &Sandbox, layer: Layer) {
    let base = BaseImage::with_pretend_java("21").layer(layer);
    base.write(&sandbox.path("base"));
}

#[test]
fn a_user_that_the_base_lacks_gets_a_name_and_a_home() {
    if !has_tools() {
        return;
    }
    let sandbox = sandbox();
    let (users, groups) = (
        "root:x:0:0::/root:/bin/sh\nweb:x:7:8::/srv:",
        "root:x:0:\nweb:x:8:\n",
    );
    with_layer(
        &sandbox,
        Layer::default()
            .file("etc/passwd", users)
            .file("etc/group", groups),
    );
    assert_eq!(build(&sandbox, "")["home/nonroot/"], "65532:65532 755");
    let root = Container::unpack(&sandbox.path("out"), &sandbox.path("root")).root;
    assert_eq!(
        ["etc/passwd", "etc/group"].map(|it| fs::read_to_string(root.join(it)).unwrap()),
        [
            format!("{users}\nnonroot:x:65532:65532::/home/nonroot:/sbin/nologin\n"),
            format!("{groups}nonroot:x:65532:\n")
        ]
    );

    let listing = build(&sandbox, "--user web --writable /data");
    assert_eq!(listing["data/"], "7:8 755");
    assert!(!listing.contains_key("etc/passwd") && !listing.contains_key("home/"));
}

#[test]
fn the_user_may_write_beside_its_code_and_where_it_is_told() {
    if !has_tools() {
        return;
    }
    let sandbox = sandbox();
    sandbox.write("data/seed", "");
    let listing = build(
        &sandbox,
        "--add data:/var/data --writable /var/data/ --writable /app",
    );
    for (path, rights) in [
        ("app/", "0:0 1777"),
        ("app/application.jar", "0:0 644"),
        ("app/lib/", "0:0 755"),
        ("var/", "0:0 755"),
        ("var/data/", "65532:65532 755"),
        ("var/data/seed", "65532:65532 644"),
    ] {
        assert_eq!(listing[path], rights, "{path}");
    }
    for (options, message) in [
        ("--writable /app/application.jar", "is a file"),
        ("--writable /opt/java/release", "is a file"),
        ("--writable /data --user unknown", "does not list"),
    ] {
        let mut build = image(&sandbox, &format!("--base oci:base --to oci:out {options}"));
        build.fails().stderr_has(message);
    }
    let mut relative = image(&sandbox, "--base oci:base --to oci:out --writable data");
    relative.run().exits(2).stderr_has("absolute path");
}

#[test]
fn the_bases_folders_and_links_stay_as_they_are() {
    if !has_tools() {
        return;
    }
    let sandbox = sandbox();
    let folders = Layer::default()
        .owned_folder("srv/app", 1000, 0o750)
        .owned_folder("tmp", 0, 0o1770)
        .link("app", "srv/app")
        .link("lib", "usr/lib");
    with_layer(&sandbox, folders);
    sandbox.write("overlay/tmp/file", "");
    fs::create_dir(sandbox.path("overlay/lib")).unwrap();
    let listing = build(&sandbox, "--add overlay:/");
    assert_eq!(listing["srv/app/"], "1000:1000 750");
    assert_eq!(listing["srv/app/application.jar"], "0:0 644");
    assert_eq!(listing["tmp/"], "0:0 1770");
    let is_in_link = |path: &String| path.starts_with("app/") || path.starts_with("lib/");
    assert!(!listing.keys().any(is_in_link), "{listing:?}");
}

#[test]
fn an_entry_point_that_wraps_is_kept_and_any_other_is_reported() {
    if !has_tools() {
        return;
    }
    let sandbox = sandbox();
    for (kept, replaced) in [
        ("/wrap.sh", ""),
        ("tini -p SIGTERM -- /bin/sh /wrap.sh", ""),
        ("/usr/bin/dumb-init", "java -jar old.jar"),
        ("", "/serve.sh"),
        ("", "./wrap.sh"),
    ] {
        let scripts = Layer::default()
            .file("wrap.sh", "#!/bin/sh\nprepare\nexec \"$@\"\n\n")
            .file("serve.sh", "#!/bin/sh\nexec server \"$@\"\n");
        let mut base = BaseImage::with_pretend_java("21").layer(scripts);
        let words = Vec::from_iter(kept.split_whitespace().chain(replaced.split_whitespace()));
        base.configuration["config"]["Entrypoint"] = json!(words);
        base.write(&sandbox.path("base"));
        let said = image(&sandbox, "--base oci:base --to oci:out")
            .succeeds()
            .stderr;
        let report = format!("entry point `{replaced}` is replaced");
        assert_eq!(said.contains(&report), !replaced.is_empty(), "{said}");
        let ours = inspect(&sandbox, "--config oci:out")["config"]["Entrypoint"].take();
        let ours: Vec<String> = serde_json::from_value(ours).unwrap();
        let expected = format!("{kept} /opt/java/bin/java ");
        assert!(
            ours.join(" ").starts_with(expected.trim_start()),
            "{ours:?}"
        );
    }
}

#[test]
fn a_linked_release_file_in_an_unpadded_layer_is_read() {
    let sandbox = sandbox();
    BaseImage::with_pretend_java("17")
        .layer(Layer::default().link("opt/java/release", "/etc/java"))
        .unpadded_layer("etc/java", "JAVA_VERSION=\"21.0.9\"")
        .write(&sandbox.path("base"));
    let outcome = image(&sandbox, "--base oci:base --to oci:out").succeeds();
    outcome.stderr_has("Java 21.0.9");
}

#[test]
fn a_runtime_has_a_locale_and_the_modules_of_an_agent() {
    if !has_tools() {
        return;
    }
    let sandbox = sandbox();
    let no_locale = Layer::default().file("usr/lib/.wh.locale", "");
    let base = BaseImage::with_libraries_for(Jdk::oldest()).layer(no_locale);
    base.write(&sandbox.path("base"));
    let helper = CLASSES.get("image.AgentHelper");
    Jar::new()
        .class(&CLASSES, "image.Agent")
        .file("inst/Helper.classdata", helper)
        .attribute("Premain-Class", "image.Agent")
        .write(sandbox.path("agent.jar"));
    sandbox.write("é.txt", "ü");
    let agent = "--add agent.jar:/opt/ --env JAVA_TOOL_OPTIONS=-javaagent:/opt/agent.jar=a";
    build(&sandbox, &format!("--runtime --add é.txt:/ {agent}"));
    let container = Container::unpack(&sandbox.path("out"), &sandbox.path("root"));
    let facts = ["file:/é.txt", "property:agent", "property:user.home"];
    let outcome = container.command(&[]).args(facts).succeeds();
    assert_eq!(outcome.stdout, "hello\nü\npremain\n/home/nonroot\n");
    let release = fs::read_to_string(container.root.join("opt/runtime/release")).unwrap();
    assert!(release.contains("java.prefs"), "{release}");
}

#[test]
fn our_temporary_files_are_never_packed_and_the_next_build_removes_a_killed_ones() {
    if !has_tools() {
        return;
    }
    let sandbox = sandbox();
    sandbox.write("work/nestjar-build-mine/kept", "");
    let names = || {
        let entries = fs::read_dir(sandbox.path("work")).unwrap();
        Vec::from_iter(entries.map(|it| it.unwrap().file_name()))
    };
    let build_in_work = |options: &str| {
        let mut build = image(&sandbox, &format!("--base oci:base {options}"));
        build.env("TMPDIR", sandbox.path("work"));
        build
    };
    // It stops for good at reading its base's layer, with its temporary files made.
    BaseImage::with_pretend_java("25").write(&sandbox.path("stuck"));
    let layer = layer_digests(&sandbox, "oci:stuck")[0].replace(':', "/");
    let layer = sandbox.path("stuck/blobs").join(layer);
    fs::remove_file(&layer).unwrap();
    sandbox.command("mkfifo").arg(layer).succeeds();
    let mut stuck = image(&sandbox, "--base oci:stuck --to tar:work/stuck.tar");
    let mut stuck = stuck.env("TMPDIR", sandbox.path("work")).spawn().unwrap();
    wait_until("its temporary files", || (names().len() == 3).then_some(()));

    let beside_it = build_in_work("--to tar:work/app.tar").output();
    let while_alive = names().len();
    stuck.kill().unwrap();
    stuck.wait().unwrap();
    assert!(beside_it.unwrap().status.success());
    assert_eq!(while_alive, 4);

    build_in_work("--to tar:work/app.tar oci:out --add work:/work").succeeds();
    let root = Container::unpack(&sandbox.path("out"), &sandbox.path("root")).root;
    assert_eq!(fs::read_dir(root.join("work")).unwrap().count(), 2);
    assert_eq!(names().len(), 2, "{:?}", names());
}
