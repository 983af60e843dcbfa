//! The names of images.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Error, Result, anyhow, bail, ensure};
use oci_spec::distribution;

const DEFAULT_TAG: &str = "latest";

/// Where an image can be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reference {
    Registry(distribution::Reference),
    /// `oci:FOLDER[:TAG]`.
    Layout {
        folder: PathBuf,
        tag: String,
    },
}

/// Where an image can be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Tag(Reference),
    /// `tar:FILE`, for `docker load` and `podman load`.
    Tar(PathBuf),
}

/// Parses a name such as `ghcr.io/acme/shop:1.2`, with Docker's defaults. The error does not repeat
/// the text, which may hold a password.
pub fn registry_reference(text: &str) -> Result<distribution::Reference> {
    let parsed = text.parse().ok().filter(|_| text.is_ascii());
    parsed.ok_or_else(|| {
        anyhow!(
            "expected [REGISTRY/]NAME[:TAG][@DIGEST], with the name in lower case, \
             and with no scheme or password"
        )
    })
}

impl Reference {
    /// Its name, if it is in a registry.
    pub fn name(&self) -> Option<&distribution::Reference> {
        match self {
            Self::Registry(name) => Some(name),
            Self::Layout { .. } => None,
        }
    }
}

impl Target {
    /// Its name, if it is in a registry.
    pub fn name(&self) -> Option<&distribution::Reference> {
        match self {
            Self::Tag(reference) => reference.name(),
            Self::Tar(_) => None,
        }
    }
}

impl FromStr for Reference {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.starts_with("tar:") {
            bail!("`tar:` is only a target; a base is in a registry or in `oci:FOLDER`");
        }
        let Some(rest) = text.strip_prefix("oci:") else {
            return registry_reference(text).map(Self::Registry);
        };
        // The colon of a Windows drive is followed by a separator, which no tag has.
        let (folder, tag) = (rest.rsplit_once(':'))
            .filter(|(_, tag)| !tag.contains(['/', '\\']))
            .unwrap_or((rest, DEFAULT_TAG));
        ensure!(
            !folder.is_empty() && !tag.is_empty(),
            "expected oci:FOLDER or oci:FOLDER:TAG"
        );
        Ok(Self::Layout {
            folder: folder.into(),
            tag: tag.into(),
        })
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(file) = text.strip_prefix("tar:") {
            ensure!(!file.is_empty(), "expected tar:FILE");
            return Ok(Self::Tar(file.into()));
        }
        match text.parse()? {
            Reference::Registry(name) if name.digest().is_some() => {
                bail!("a target has a tag and no digest, since the image decides its digest")
            }
            reference => Ok(Self::Tag(reference)),
        }
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Registry(name) => name.fmt(formatter),
            Self::Layout { folder, tag } => write!(formatter, "oci:{}:{tag}", folder.display()),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Tag(reference) => reference.fmt(formatter),
            Self::Tar(file) => write!(formatter, "tar:{}", file.display()),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn defaults_are_filled_in() {
        for (text, whole) in [
            ("temurin", "docker.io/library/temurin:latest"),
            ("localhost:5000/a/b:1", "localhost:5000/a/b:1"),
            ("oci:out", "oci:out:latest"),
            ("oci:a/out:1.0", "oci:a/out:1.0"),
            (r"oci:C:\out", r"oci:C:\out:latest"),
            (r"tar:C:\a.tar", r"tar:C:\a.tar"),
        ] {
            assert_eq!(text.parse::<Target>().unwrap().to_string(), whole);
        }
    }

    #[test]
    fn a_wrong_target_is_refused_without_being_repeated() {
        let pinned = format!("a@sha256:{:064}", 0);
        for text in [
            "",
            "oci:",
            "oci:a:",
            "tar:",
            "Shop",
            "me:SECRET@host/a",
            &pinned,
        ] {
            let error = text.parse::<Target>().unwrap_err();
            assert!(!error.to_string().contains("SECRET"));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn what_is_printed_reads_back(text in r"(oci:|tar:)?[a-c1:/.\\]{0,10}") {
            if let Ok(target) = text.parse::<Target>() {
                prop_assert_eq!(target.to_string().parse::<Target>().unwrap(), target);
            }
        }
    }
}
