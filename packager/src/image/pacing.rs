//! The pacing agent, as a file of the image.

use anyhow::Result;
use nestjar_oci::{LayerFiles, Platform};
use nestjar_pace::Task;

use super::java_command::JavaCommand;
use super::staging::Staging;

const AGENT_FILE: &str = "/app/pace.so";

/// Adds the agent to `layer` and to the command, unless Java `java` is not to be paced.
pub fn add(
    platform: &Platform,
    java: u32,
    command: &mut JavaCommand,
    staging: &Staging,
    layer: &mut LayerFiles,
) -> Result<()> {
    let options = [command.defaults.clone(), command.users_options()].concat();
    if let Some(reason) = nestjar_pace::reason_against(java, &options) {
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
    staging.replace(AGENT_FILE, agent, layer)?;
    let option = nestjar_pace::option(AGENT_FILE.as_ref(), Task::Pace);
    command
        .options
        .insert(0, option.to_string_lossy().into_owned());
    Ok(())
}
