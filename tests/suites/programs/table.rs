//! The list of programs is the same in the folder, in the tests and in the docs.

use std::collections::BTreeSet;
use std::fs;

use nestjar_tests::programs::{Description, FOLDER};
use nestjar_tests::repository;

use crate::PROGRAMS;

#[test]
fn every_folder_is_a_test() {
    let entries = fs::read_dir(repository(FOLDER))
        .unwrap()
        .map(Result::unwrap);
    let folders = entries
        .filter(|it| it.path().is_dir())
        .map(|it| it.file_name());
    let tested = PROGRAMS.iter().map(Into::into);
    assert_eq!(BTreeSet::from_iter(folders), BTreeSet::from_iter(tested));
}

#[test]
fn the_docs_list_every_program() {
    let page = fs::read_to_string(repository("docs/reference/programs.md")).unwrap();
    let page = Vec::from_iter(page.split_whitespace()).join(" ");
    for (way, unpacked) in [("In place", false), ("Unpacked", true)] {
        let mut names = PROGRAMS.to_vec();
        names.retain(|name| Description::of(name).unpacked_because.is_some() == unpacked);
        names.sort_unstable();
        let list = format!("**{way} ({}):** {}.", names.len(), names.join(", "));
        assert!(page.contains(&list), "the list must be:\n{list}");
    }
}
