//! The spare cache, in the temporary folder, which stands in for one that cannot be used.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, SystemTime};

use nestjar_tests::{Run, Sandbox, files_under};

use crate::fixtures::{Unpacker, library, package, printed, reads};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

fn packaged_with_no_usable_cache() -> Sandbox {
    let sandbox = Sandbox::new();
    package(&sandbox, "a.jar", &library("one").to_bytes());
    fs::write(sandbox.cache(), "a file, not a folder").unwrap();
    fs::create_dir(sandbox.path("tmp")).unwrap();
    sandbox
}

#[test]
fn a_cache_that_cannot_be_used_gets_one_line_if_it_was_named() {
    let sandbox = packaged_with_no_usable_cache();
    for unpacker in Unpacker::BOTH {
        let mut run = unpacker.run(&sandbox, "a.jar");
        let outcome = run.env("NESTJAR_CACHE", "on").succeeds();
        assert_eq!(outcome.stderr.lines().count(), 1, "{outcome}");
        outcome.stderr_has(sandbox.cache().to_str().unwrap());

        run.env_remove("NESTJAR_CACHE_DIR");
        let outcome = run.env("XDG_CACHE_HOME", sandbox.cache()).succeeds();
        assert_eq!(outcome.stderr, "");
    }
}

fn homeless(unpacker: Unpacker, sandbox: &Sandbox) -> Command {
    let mut command = unpacker.run(sandbox, "a.jar");
    command.env_remove("NESTJAR_CACHE_DIR");
    command.env("XDG_CACHE_HOME", sandbox.cache());
    command
}

#[test]
fn it_is_private_and_shared_and_outlasts_the_launch() {
    let sandbox = packaged_with_no_usable_cache();
    let [first, second] = Unpacker::BOTH.map(|it| reads(homeless(it, &sandbox), "one"));
    assert_eq!(first, second);
    assert_eq!(fs::read(first).unwrap(), sandbox.read("words.jar"));
    let folders = fs::read_dir(sandbox.path("tmp")).unwrap().flatten();
    let modes = folders.map(|folder| folder.metadata().unwrap().mode() & 0o777);
    assert_eq!(modes.collect::<Vec<_>>(), [0o700]);
}

#[test]
fn a_folder_that_another_could_have_planted_is_passed_over() {
    let sandbox = packaged_with_no_usable_cache();
    let [link, open, file, ours] =
        [0, 1, 2, 3].map(|n| sandbox.path(format!("tmp/nestjar-spare-{n}")));
    symlink(sandbox.root(), link).unwrap();
    fs::create_dir(&open).unwrap();
    fs::set_permissions(&open, Permissions::from_mode(0o777)).unwrap();
    fs::write(file, "").unwrap();
    for unpacker in Unpacker::BOTH {
        assert!(reads(homeless(unpacker, &sandbox), "one").starts_with(&ours));
    }
}

#[test]
fn a_cleaner_of_old_files_finds_none_after_a_launch() {
    for unpacker in Unpacker::BOTH {
        let sandbox = packaged_with_no_usable_cache();
        let archive = File::open(sandbox.path("a.jar")).unwrap();
        archive.set_modified(SystemTime::now() - 30 * DAY).unwrap();
        for _first_and_later_launch in 0..2 {
            reads(homeless(unpacker, &sandbox), "one");
            for name in files_under(sandbox.path("tmp")).keys() {
                let file = File::open(sandbox.path("tmp").join(name)).unwrap();
                let age = file.metadata().unwrap().modified().unwrap().elapsed();
                assert!(age.unwrap_or_default() < DAY, "{unpacker:?}: {name}");
                file.set_modified(SystemTime::now() - 30 * DAY).unwrap();
            }
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn it_serves_a_home_that_java_cannot_spell_and_no_other() {
    let sandbox = packaged_with_no_usable_cache();
    let (home, temporary) = (sandbox.path("josé"), sandbox.path("tmp"));
    for (locale, place) in [
        ("C", &temporary),
        ("xx_XX.UTF-8", &temporary),
        ("C.UTF-8", &home),
    ] {
        for unpacker in Unpacker::BOTH {
            let mut command = homeless(unpacker, &sandbox);
            command.env_remove("XDG_CACHE_HOME").env("HOME", &home);
            let outcome = command.env("LC_ALL", locale).succeeds();
            assert_eq!(printed(&outcome, "word 0: "), "one");
            let file = PathBuf::from(printed(&outcome, "file: "));
            assert!(file.starts_with(place), "{locale}\n{outcome}");
        }
    }
}
