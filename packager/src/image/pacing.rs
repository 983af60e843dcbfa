//! The pacing agent, as a file of the image.

use anyhow::Result;
use nestjar_oci::{LayerFiles, Platform};

use super::base_facts::Java;
use super::java_command::JavaCommand;
use super::staging::Staging;

/// A deployment may add an option that dumps a cache, and the JVM would then refuse `-agentpath`.
/// It does accept `-Xrun`, which takes no path and looks among the JVM's own libraries.
const LIBRARY: &str = "nestjarpace";

/// Adds the agent to `layer` and to the command, unless `java` is not to be paced.
pub fn add(
    platform: &Platform,
    java: &Java,
    command: &mut JavaCommand,
    staging: &Staging,
    layer: &mut LayerFiles,
) -> Result<()> {
    let options = [command.defaults.clone(), command.users_options()].concat();
    if let Some(reason) = nestjar_pace::reason_against(java.feature, &options) {
        tracing::info!("not paced: {reason}");
        return Ok(());
    }
    let processor = match platform.architecture.as_str() {
        "amd64" => "x86_64",
        "arm64" => "aarch64",
        other => other,
    };
    let Some(agent) = nestjar_pace::agent_for("linux", processor) else {
        nestjar_cli::warn(format!(
            "the image for {platform} will start more slowly, since this packager has no pacing \
             agent for it; --no-pace accepts that"
        ));
        return Ok(());
    };
    staging.replace(&format!("{}/lib/lib{LIBRARY}.so", java.home), agent, layer)?;
    command.options.insert(0, format!("-Xrun{LIBRARY}"));
    Ok(())
}
