//! Each commit runs its own share of the programs, so that all are covered in time.

use std::fs;
use std::process::Command;

use nestjar_tests::{product, repository};

use crate::{PROGRAMS, works_as_flat};

const PROGRAMS_IN_A_SHARE: usize = 8;
const SHARES: usize = PROGRAMS.len().div_ceil(PROGRAMS_IN_A_SHARE);

fn share(version: &[u8]) -> impl Iterator<Item = &'static str> + use<> {
    let first = crc32fast::hash(version) as usize % SHARES;
    PROGRAMS.iter().copied().skip(first).step_by(SHARES)
}

/// The commit's hash or, outside a git checkout, the packager itself.
fn version() -> Vec<u8> {
    let mut git = Command::new("git");
    git.current_dir(repository("."))
        .args(["--git-dir=.git", "rev-parse", "HEAD"]);
    match git.output() {
        Ok(commit) if commit.status.success() => commit.stdout,
        _ => fs::read(product("packager")).unwrap(),
    }
}

#[test]
fn this_commits_share_works() {
    for name in share(&version()) {
        println!("Running {name}; to run it alone: make test-programs ONLY={name}");
        works_as_flat(name);
    }
}

#[test]
fn a_hundred_commits_cover_every_program() {
    let commits = (0..100).map(|number| format!("{number:040x}"));
    let covered = Vec::from_iter(commits.flat_map(|it| share(it.as_bytes())));
    assert!(covered.len() <= 100 * PROGRAMS_IN_A_SHARE);
    for name in PROGRAMS {
        assert!(covered.contains(name), "{name} is in no share");
    }
}
