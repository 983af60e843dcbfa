//! Code that opens the application's jar by itself finds the application's files, and only those.

use crate::root::colliding;
use crate::ways::{Layout, Runner, at_the_root, with_each_cache};

#[test]
fn its_folders_list_its_own_files() {
    colliding(&["OwnJar"]).agrees(at_the_root());
}

#[test]
fn a_self_executing_archive_can_be_streamed() {
    colliding(&["OwnJar"])
        .packaged_with(&["--executable"])
        .agrees(at_the_root());
}

#[test]
fn unpacked_it_has_nothing_of_the_packaging() {
    let mut ways = with_each_cache(Runner::UnpackedJava);
    ways.retain(|way| way.layout == Layout::Jar);
    colliding(&["OwnJar$Alone", "Root"]).agrees(ways);
}
