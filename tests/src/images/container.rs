//! Runs an image with `bubblewrap`, after `umoci` has unpacked it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use super::tool;
use crate::{Run, clean_command};

/// An unpacked image.
pub struct Container {
    pub root: PathBuf,
    /// The `config` part of the image's configuration.
    pub config: Value,
    shared: Option<PathBuf>,
}

impl Container {
    /// Unpacks the tag `latest` of a layout into a new folder.
    pub fn unpack(layout: &Path, folder: &Path) -> Self {
        let image = format!("{}:latest", layout.display());
        let mut umoci = clean_command(tool("umoci"));
        umoci.args(["raw", "unpack", "--rootless", "--image", &image]);
        umoci.arg(folder).succeeds();
        let mut skopeo = clean_command(tool("skopeo"));
        skopeo.args(["inspect", "--config", "--raw", &format!("oci:{image}")]);
        let mut configuration: Value = serde_json::from_str(&skopeo.succeeds().stdout).unwrap();
        // A runtime makes the mount point of a volume.
        fs::create_dir_all(folder.join("tmp")).unwrap();
        Self {
            root: folder.to_owned(),
            config: configuration["config"].take(),
            shared: None,
        }
    }

    /// Lets it write to a folder of this machine, and takes this machine's network away.
    pub fn sharing(mut self, folder: &Path) -> Self {
        fs::create_dir_all(self.root.join(folder.strip_prefix("/").unwrap())).unwrap();
        self.shared = Some(folder.to_owned());
        self
    }

    /// Its entry point as process 1 and as its user, with only its own environment and `variables`.
    /// Nothing but `/tmp` can be written. The network is this machine's.
    pub fn command(&self, variables: &[&str]) -> Command {
        let texts = |key: &str| {
            let items = self.config[key].as_array().into_iter().flatten();
            Vec::from_iter(items.map(|item| item.as_str().unwrap()))
        };
        let text = |key: &str, default| {
            self.config[key]
                .as_str()
                .filter(|it| !it.is_empty())
                .unwrap_or(default)
        };
        let mut bwrap = clean_command(tool("bwrap"));
        bwrap.arg("--ro-bind").arg(&self.root).arg("/");
        bwrap.args(["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]);
        if let Some(folder) = &self.shared {
            bwrap
                .args(["--unshare-net", "--bind"])
                .args([folder, folder]);
        }
        bwrap.args([
            "--unshare-pid",
            "--as-pid-1",
            "--die-with-parent",
            "--clearenv",
        ]);
        bwrap.args([
            "--unshare-user",
            "--uid",
            text("User", "0").split(':').next().unwrap(),
        ]);
        bwrap.args(["--chdir", text("WorkingDir", "/")]);
        for pair in texts("Env").iter().chain(variables) {
            let (name, value) = pair.split_once('=').unwrap();
            bwrap.args(["--setenv", name, value]);
        }
        bwrap.args(texts("Entrypoint"));
        bwrap
    }
}
