//! What only our loader acts on, and so a plain launch would ignore.

use anyhow::Result;
use nestjar_archive::{Application, Mode};
use nestjar_loader::protocol::Property;

const STEERING: [Property; 3] = [Property::Main, Property::Trace, Property::Unpack];
const SETTINGS_FILE: &str = "loader.properties";

/// The names of such settings, in the archive and in `jvm_options`. Their values may be secret.
pub fn loader_settings(application: &Application, jvm_options: &[String]) -> Result<Vec<String>> {
    let is_properties_mode = application.mode() == Some(Mode::Properties);
    let properties = jvm_options
        .iter()
        .filter_map(|it| it.strip_prefix("-D")?.split_once('='));
    let steering = properties.filter(|(name, value)| {
        *name == "jarmode"
            || STEERING.iter().any(|it| it.name() == *name)
            || *name == "java.system.class.loader" && value.contains("nestjar.loader.")
            || is_properties_mode && name.starts_with("loader.")
    });
    let mut settings = Vec::from_iter(steering.map(|(name, _)| format!("-D{name}")));
    if is_properties_mode {
        let attributes = application.manifest.main.iter().map(|(name, _)| name);
        let attributes = attributes.filter(|it| it.to_ascii_lowercase().starts_with("loader-"));
        settings.extend(attributes.map(str::to_owned));
        settings.extend(has_settings_file(application)?.then(|| SETTINGS_FILE.to_owned()));
    }
    Ok(settings)
}

fn has_settings_file(application: &Application) -> Result<bool> {
    for (position, element) in application.elements().iter().enumerate() {
        if element.is_application()
            && let Some(tree) = application.tree(position)?
            && tree.find(SETTINGS_FILE).is_some()
        {
            return Ok(true);
        }
    }
    Ok(false)
}
