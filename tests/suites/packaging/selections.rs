//! Options that select libraries or entries: what they take, and what is said when that is nothing.

use nestjar_tests::Sandbox;

use crate::{Packaging, app, descriptor, elements, library, sandbox_with};

fn sandbox() -> Sandbox {
    let sandbox = sandbox_with(&app());
    for name in ["lib/a.jar", "lib/b.jar", "other/a.jar"] {
        library(name).write(sandbox.path(name));
    }
    sandbox.write("empty/notes.txt", "");
    sandbox
}

#[test]
fn an_exclusion_applies_to_added_libraries_too() {
    let archive = sandbox().build("app.jar --lib lib --exclude-lib lib/a.jar");
    assert_eq!(elements(&archive)[1..], ["lib/b.jar"]);
}

#[test]
fn whatever_selects_nothing_is_named() {
    let sandbox = sandbox();
    let build = |options| sandbox.try_build(&format!("app.jar --lib lib -o out.jar {options}"));
    for (options, warning) in [
        (
            "--exclude-lib other/a.jar",
            "`--exclude-lib other/a.jar` has no effect",
        ),
        (
            "--lib-coordinates other/a.jar=g:a:1",
            "`--lib-coordinates other/a.jar` has no effect",
        ),
        (
            "--class-path empty/*",
            "`--class-path empty/*` matches no jar",
        ),
        (
            "--layer web=statik/**",
            "`statik/**` puts no entry in the layer `web`",
        ),
        (
            "--layer all=lib/* --layer late=lib/a.jar",
            "`lib/a.jar` puts no entry in the layer `late`",
        ),
        (
            "--layer all=** --layer-order all,aplication",
            "`--layer-order` lists `aplication`",
        ),
    ] {
        build(options).exits(0).stderr_has(warning);
    }
    for options in [
        "--exclude-lib lib/a.jar --lib-coordinates lib/a.jar=g:a:1 --class-path other/*",
        "--layer all=** --layer-order all,application",
        "--exclude-lib other/a.jar --if-packed other/a.jar",
    ] {
        let outcome = build(options).exits(0);
        assert!(!outcome.stderr.contains("warning"), "{outcome}");
    }
}

#[test]
fn only_all_and_none_overrule_the_need_for_files() {
    let sandbox = sandbox();
    app()
        .class(&crate::CLASSES, "app.Forking")
        .main_class("app.Forking")
        .write(sandbox.path("app.jar"));
    let unpacks_all = |options| descriptor(&sandbox.build(options)).contains("\nunpack-all\t");
    assert!(unpacks_all("app.jar --lib lib"));
    assert!(unpacks_all("app.jar --lib lib --unpack a.jar"));
    assert!(unpacks_all("out.jar --unpack b.jar"));
    assert!(!unpacks_all(
        "app.jar --lib lib --unpack none --unpack a.jar"
    ));
}
