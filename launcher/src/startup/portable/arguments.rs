//! The files that let plain `java @FOLDER/args` use a portable cache.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use nestjar_jvm::{argument_file, join_values, joined};
use nestjar_startup::{IfUnusable, Kind, tune, with_environment};

use crate::launch::{Launch, Route};
use crate::startup::inventory::Inventory;
use crate::startup::stored;

pub const ARGUMENTS: &str = "args";
const TUNING: &str = "tuning";

/// Each file's name and content. They hold what the cache depends on, the archive's own options and
/// our tuning. The other options that `warm` was given may be secret, or meant for training alone.
pub fn files(
    launch: &Launch,
    route: &Route,
    inventory: &Inventory,
    folder: &Path,
) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let best = &inventory.class_data[0];
    let mut arguments = stored::options_to_use(folder, inventory, best, IfUnusable::CarryOn);
    // With no launcher to check the file, the JVM has to.
    arguments.push("-XX:+VerifySharedSpaces".into());

    let mut files = Vec::new();
    if let Some(flags) = tune::flags_file(&launch.tuning) {
        arguments.push(joined("-XX:Flags=", folder.join(TUNING)));
        files.push((TUNING, flags.into_bytes()));
    }

    let own = join_values(&launch.target.application.descriptor.jvm_args);
    arguments.extend(own);
    let ending = route.arguments();
    let linking = (inventory.linking_options.iter()).filter(|_| best.data.kind != Kind::General);
    // A boot class path adds up, so one from the environment must not come a second time.
    let ambient = with_environment(&[])?;
    for option in inventory.shared_options.iter().chain(linking) {
        let is_ambient = option.starts_with("-Xbootclasspath") && ambient.contains(option);
        let option = OsString::from(option);
        if !is_ambient && !arguments.contains(&option) && !ending.contains(&option) {
            arguments.push(option);
        }
    }
    arguments.extend(ending);
    files.push((ARGUMENTS, argument_file(&arguments)?));
    Ok(files)
}
