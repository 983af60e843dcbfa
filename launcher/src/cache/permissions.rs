//! Who may write to a cache. It holds code, so whoever can write to it can run code as its user.
//! On Windows the folder inherits the access list of the user's profile.

use std::fs::DirBuilder;
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::Path;

use tempfile::TempDir;

pub fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(folder)
}

pub fn private_temporary_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(PermissionsExt::from_mode(0o700));
    builder.prefix("nestjar-").tempdir()
}

pub fn check_private(folder: &Path) -> io::Result<()> {
    #[cfg(unix)]
    // SAFETY: `geteuid` has no preconditions.
    if folder.metadata()?.uid() != unsafe { libc::geteuid() } {
        return Err(io::Error::other("it belongs to another user"));
    }
    check_one_writer(folder)
}

pub fn check_one_writer(folder: &Path) -> io::Result<()> {
    let metadata = folder.metadata()?;
    #[cfg(unix)]
    if metadata.mode() & 0o022 != 0 {
        return Err(io::Error::other("others can write to it"));
    }
    match metadata.is_dir() {
        true => Ok(()),
        false => Err(io::ErrorKind::NotADirectory.into()),
    }
}

/// Lets every user read a folder and its files, and only the owner write, whatever the umask.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn share_with_all_users(folder: &Path) -> io::Result<()> {
    #[cfg(unix)]
    for found in walkdir::WalkDir::new(folder) {
        let found = found?;
        let mode = if found.file_type().is_dir() {
            0o755
        } else {
            0o644
        };
        std::fs::set_permissions(found.path(), PermissionsExt::from_mode(mode))?;
    }
    Ok(())
}
