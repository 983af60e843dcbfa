//! Why an archive could not be written.

use std::io;
use std::path::PathBuf;

use nestjar_analysis::MainClassError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Each displays as one line. [`Error::hint`] has the next step.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Input(#[from] nestjar_archive::Error),
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{input}: the entry `{}` would lead outside the archive", name.escape_debug())]
    EscapingName { input: String, name: String },
    #[error("{input}: {cause}")]
    MainClass {
        input: String,
        cause: MainClassError,
    },
    #[error("{input}: the main class `{class}` is not in the application or its libraries")]
    MissingMainClass {
        input: String,
        class: String,
        similar: Option<String>,
    },
    #[error("{input}: it is started by a custom launcher, `{launcher}`")]
    CustomLauncher { input: String, launcher: String },
    #[error("{input}: only the war layout has a place for web content such as `{name}`")]
    WebContent { input: String, name: String },
    #[error("{} is an input, and would be overwritten", .0.display())]
    OutputIsInput(PathBuf),
    #[error("`{option} {value}` matches no library")]
    NoSuchLibrary { option: &'static str, value: String },
    #[error("`{entry}` belongs to the layer `{layer}`, which `--layer-order` leaves out")]
    UnorderedLayer { entry: String, layer: String },
    #[error("the layer index cannot list `{}`, which has a line break", .0.escape_debug())]
    UnlistableName(String),
    #[error("{setting}: {reason}")]
    Setting { setting: String, reason: String },
}

impl Error {
    pub fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::MissingMainClass {
                similar: Some(class),
                ..
            } => {
                return Some(format!("did you mean `{class}`?"));
            }
            Self::MissingMainClass { .. } => {
                "add its jar with `--lib`, or choose another with `--main-class`"
            }
            Self::MainClass {
                cause: MainClassError::None,
                ..
            } => "if it is in a library, name it with `--main-class`",
            Self::MainClass { .. } => "choose one with `--main-class`",
            Self::CustomLauncher { .. } => "to replace it with one of Nestjar's, give `--mode`",
            Self::OutputIsInput(_) => "choose the output with `-o`",
            Self::UnorderedLayer { .. } => "list that layer, or match the entry with `--layer`",
            Self::UnlistableName(_) => "rename it, or give `--no-layers`",
            _ => return None,
        };
        Some(hint.to_owned())
    }
}
