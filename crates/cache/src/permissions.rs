//! Who may write to a cache. It holds code, so whoever can write to it can run code as its user.
//! On Windows the folder inherits the access list of the user's profile.

use std::fs::DirBuilder;
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::Path;

pub fn create_private(folder: &Path) -> io::Result<()> {
    private_folder().recursive(true).create(folder)
}

pub fn private_folder() -> DirBuilder {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder
}

/// Fails unless only this user, and root, can write to the folder.
pub fn check_private(folder: &Path) -> io::Result<()> {
    #[cfg(unix)]
    {
        let metadata = folder.metadata()?;
        check_owner(metadata.uid(), rustix::process::geteuid().as_raw())?;
    }
    check_one_writer(folder)
}

/// Whether it is a real folder that this user owns, and so not one that another has planted.
pub fn is_own(folder: &Path) -> bool {
    let found = folder.symlink_metadata();
    #[cfg(unix)]
    let found = found
        .ok()
        .filter(|it| it.uid() == rustix::process::geteuid().as_raw());
    found.iter().any(|it| it.is_dir()) && check_one_writer(folder).is_ok()
}

pub fn check_one_writer(folder: &Path) -> io::Result<()> {
    let metadata = folder.metadata()?;
    #[cfg(unix)]
    check_mode(metadata.mode())?;
    match metadata.is_dir() {
        true => Ok(()),
        false => Err(io::ErrorKind::NotADirectory.into()),
    }
}

#[cfg(unix)]
fn check_owner(owner: u32, user: u32) -> io::Result<()> {
    match owner == user || owner == 0 {
        true => Ok(()),
        false => Err(io::Error::other("it belongs to another user")),
    }
}

#[cfg(unix)]
fn check_mode(mode: u32) -> io::Result<()> {
    match mode & 0o022 {
        0 => Ok(()),
        _ => Err(io::Error::other("others can write to it")),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_loader() {
        let table = include_str!("../../../tests/fixtures/contract/cache-trust.tsv");
        let id = |name| ["root", "user", "other"].iter().position(|it| *it == name);
        for row in table.lines().filter(|row| !row.starts_with('#')) {
            let [mode, owner, verdict] = row.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{row}");
            };
            let checked = check_owner(id(owner).unwrap() as u32, 1)
                .and(check_mode(u32::from_str_radix(mode, 8).unwrap()));
            assert_eq!(checked.is_ok(), verdict == "trusted", "{row}");
        }
    }
}
