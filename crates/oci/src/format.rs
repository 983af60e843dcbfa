//! OCI's names for the parts of an image, and Docker's.

use anyhow::{Result, bail};
use oci_spec::image::{Descriptor, MediaType};

/// The format of the manifests that are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Oci,
    /// Version 2, schema 2, which has no annotations.
    Docker,
}

impl Format {
    /// This format's name for one of OCI's types.
    pub(crate) fn media_type(self, oci: &MediaType) -> Result<MediaType> {
        let name = match oci {
            _ if self == Self::Oci => return Ok(oci.clone()),
            MediaType::ImageIndex => "distribution.manifest.list.v2+json",
            MediaType::ImageManifest => "distribution.manifest.v2+json",
            MediaType::ImageConfig => "container.image.v1+json",
            MediaType::ImageLayer => "image.rootfs.diff.tar",
            MediaType::ImageLayerGzip => "image.rootfs.diff.tar.gzip",
            other => bail!("the base has a layer of the type {other}, which Docker's format lacks"),
        };
        Ok(MediaType::Other(format!("application/vnd.docker.{name}")))
    }

    pub(crate) fn layer(self, oci: &Descriptor) -> Result<Descriptor> {
        Ok(match self {
            Self::Oci => oci.clone(),
            Self::Docker => Descriptor::new(
                self.media_type(oci.media_type())?,
                oci.size(),
                oci.digest().clone(),
            ),
        })
    }
}
