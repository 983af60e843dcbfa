//! The system and processor that an image is for.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail};
use oci_spec::image::Arch;
use serde::{Deserialize, Serialize};

/// `OS/ARCH[/VARIANT]`, in Go's words, such as `linux/arm64`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Platform {
    pub os: String,
    pub architecture: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<String>,
}

impl Platform {
    /// Linux on this machine's processor.
    pub fn linux_here() -> Self {
        Self {
            os: "linux".into(),
            architecture: Arch::default().to_string(),
            variant: None,
        }
    }

    /// Whether this machine can run its programs.
    pub fn runs_here(&self) -> bool {
        cfg!(target_os = "linux") && Self::linux_here().accepts(self)
    }

    /// Whether `offered` is this platform. With no variant, it accepts any.
    pub(crate) fn accepts(&self, offered: &Self) -> bool {
        (&self.os, &self.architecture) == (&offered.os, &offered.architecture)
            && (self.variant.is_none() || self.variant() == offered.variant())
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.accepts(other) && self.variant() == other.variant()
    }

    /// Images leave out the variant of the first 64-bit Arm as often as they give it.
    fn variant(&self) -> Option<&str> {
        let implied = (self.architecture == "arm64").then_some("v8");
        self.variant.as_deref().or(implied)
    }
}

impl FromStr for Platform {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_ascii_lowercase();
        let parts: Vec<_> = text.split('/').collect();
        if !(2..=3).contains(&parts.len()) || parts.contains(&"") {
            bail!("expected OS/ARCH, such as linux/amd64 or linux/arm64");
        }
        let architecture = match parts[1] {
            "x86_64" => "amd64",
            "aarch64" => "arm64",
            other => other,
        };
        Ok(Self {
            os: parts[0].into(),
            architecture: architecture.into(),
            variant: parts.get(2).map(|&variant| variant.into()),
        })
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.os, self.architecture)?;
        (self.variant.iter()).try_for_each(|variant| write!(formatter, "/{variant}"))
    }
}
