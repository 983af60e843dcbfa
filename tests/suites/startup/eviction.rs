//! The size bound, and `launcher cache`.

use std::fs::File;
use std::time::{Duration, UNIX_EPOCH};

use nestjar_tests::*;

use crate::demo::*;
use crate::support::*;

/// Adds a start-up cache of 1 MiB that was last used on that day of 1970.
fn add_entry(sandbox: &Sandbox, name: &str, day: u64) {
    let entry = sandbox.cache().join("startup-v1").join(name);
    sandbox.write(entry.join("classes.jsa"), vec![0; 1 << 20]);
    sandbox.write(entry.join("nestjar-cache"), "");
    sandbox.write(entry.join("label"), name);
    let used = File::create(entry.join("used")).unwrap();
    used.set_modified(UNIX_EPOCH + Duration::from_secs(day * 86_400))
        .unwrap();
    set_mode(sandbox.cache(), 0o700);
}

/// The kind and the label on each line of `cache list`.
fn listed(sandbox: &Sandbox) -> Vec<String> {
    let list = launcher(sandbox, "cache list").succeeds().stdout;
    let ends = |line: &str| {
        Some(format!(
            "{} {}",
            line.split(' ').next()?,
            line.rsplit(' ').next()?
        ))
    };
    list.lines().filter_map(ends).collect()
}

#[test]
fn evicts_the_least_recently_used() {
    let sandbox = packaged(&[]);
    for (name, day) in [("second", 2), ("first", 1), ("fourth", 4), ("third", 3)] {
        add_entry(&sandbox, name, day);
    }
    launch(&sandbox, "--no-pace app.jar")
        .env("NESTJAR_CACHE_LIMIT", "3")
        .succeeds()
        .prints_only(GREETING);
    assert_eq!(
        listed(&sandbox),
        ["recording app.jar", "start-up fourth", "start-up third"]
    );

    launcher(&sandbox, "cache clean")
        .succeeds()
        .stderr_has("freed 2.");
    assert!(listed(&sandbox).is_empty());
    let outcome = launcher(&sandbox, "cache list")
        .env("NESTJAR_CACHE_LIMIT", "lots")
        .fails();
    outcome.stderr_has("NESTJAR_CACHE_LIMIT cannot be `lots`");
}

#[cfg(target_os = "linux")]
#[test]
fn the_folder_follows_the_environment() {
    let sandbox = Sandbox::new();
    let mut command = launcher(&sandbox, "cache dir");
    command.env("HOME", "/home/a").env("XDG_CACHE_HOME", "/xdg");
    command
        .succeeds()
        .prints_only(&format!("{}\n", sandbox.cache().display()));
    command
        .env_remove("NESTJAR_CACHE_DIR")
        .succeeds()
        .prints_only("/xdg/nestjar\n");
    command
        .env("XDG_CACHE_HOME", "")
        .succeeds()
        .prints_only("/home/a/.cache/nestjar\n");
}
