//! The image that another is built on.

use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use oci_spec::image::{
    ANNOTATION_BASE_IMAGE_DIGEST, ANNOTATION_BASE_IMAGE_NAME, Descriptor, Digest, ImageManifest,
    MediaType,
};
use serde::Deserialize;

use crate::image::{Document, Finished};
use crate::layout::Layout;
use crate::registry::Remote;
use crate::{Access, Image, Platform, Reference, Store, digest, store};

/// Twice what the distribution spec asks registries to accept for a manifest.
const DOCUMENT_BYTES: u64 = 8 << 20;
const INDEX_DEPTH: usize = 4;
pub const INDEX_TYPES: [&str; 2] = [
    "application/vnd.oci.image.index.v1+json",
    "application/vnd.docker.distribution.manifest.list.v2+json",
];
pub const IMAGE_TYPES: [&str; 2] = [
    "application/vnd.oci.image.manifest.v1+json",
    "application/vnd.docker.distribution.manifest.v2+json",
];

/// A base image, which may have several platforms.
pub struct Base {
    reference: Reference,
    digest: Digest,
    source: Arc<Source>,
    contents: Contents,
}

enum Contents {
    One(Box<ImageManifest>),
    Several(Vec<(Platform, Digest)>),
}

/// Where a base's blobs are.
pub enum Source {
    Registry(Box<Remote>),
    Layout(Layout),
}

#[derive(Deserialize)]
struct Index {
    manifests: Vec<IndexEntry>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct IndexEntry {
    media_type: String,
    digest: Digest,
    platform: Option<Platform>,
}

impl Base {
    pub fn open(reference: &Reference, access: &Access, store: &Store) -> Result<Self> {
        Self::read(reference, access, store).with_context(|| cannot_read(reference))
    }

    /// The digest that its tag named, which is that of the index if it has one.
    pub fn digest(&self) -> &Digest {
        &self.digest
    }

    /// A copy of it for a platform, with annotations that record where it came from. With no
    /// platform, it is the only one that the base has, or else this machine's.
    pub fn image(&self, platform: Option<&Platform>) -> Result<Image> {
        let chosen = self.choose(platform);
        let mut image = chosen.with_context(|| cannot_read(&self.reference))?;
        let mut annotate = |name: &str, value| image.annotations.insert(name.to_owned(), value);
        annotate(ANNOTATION_BASE_IMAGE_DIGEST, self.digest.to_string());
        // A folder's name would make the digest depend on the machine.
        if let Reference::Registry(name) = &self.reference {
            annotate(ANNOTATION_BASE_IMAGE_NAME, name.to_string());
        }
        Ok(image)
    }

    pub(crate) fn read(reference: &Reference, access: &Access, store: &Store) -> Result<Self> {
        let (digest, source) = match reference {
            Reference::Registry(name) => {
                let remote = Remote::new(name, access, store)?;
                (remote.resolve()?, Source::Registry(Box::new(remote)))
            }
            Reference::Layout { folder, tag } => {
                let layout = Layout::new(folder);
                (layout.find(tag)?, Source::Layout(layout))
            }
        };
        let bytes = source.manifest(&digest)?;
        let contents = match serde_json::from_slice(&bytes) {
            Ok(index) => Contents::Several(source.platforms(index, INDEX_DEPTH)?),
            Err(_) => Contents::One(Box::new(parse_manifest(&bytes)?)),
        };
        Ok(Self {
            reference: reference.clone(),
            digest,
            source: Arc::new(source),
            contents,
        })
    }

    /// The image of each of its platforms, with its documents as they are.
    pub(crate) fn unchanged(&self) -> Result<Vec<Finished>> {
        let read = |digest: &Digest, platform: Option<&Platform>| {
            let bytes = self.source.manifest(digest)?;
            let manifest = parse_manifest(&bytes)?;
            let mut image = Image::read(&manifest, &self.source)?;
            image.platform = platform.cloned().unwrap_or(image.platform);
            let media_type = (manifest.media_type().clone()).unwrap_or(MediaType::ImageManifest);
            let descriptor = Descriptor::new(media_type, bytes.len() as u64, digest.clone());
            Ok(Finished {
                image,
                configuration: Document {
                    descriptor: manifest.config().clone(),
                    bytes: self.source.configuration(manifest.config())?,
                },
                manifest: Document { descriptor, bytes },
            })
        };
        match &self.contents {
            Contents::One(_) => Ok(vec![read(&self.digest, None)?]),
            Contents::Several(offers) => (offers
                .iter()
                .map(|(platform, digest)| read(digest, Some(platform))))
            .collect(),
        }
    }

    fn choose(&self, wanted: Option<&Platform>) -> Result<Image> {
        let offers = match &self.contents {
            Contents::Several(offers) => offers,
            Contents::One(manifest) => {
                let image = Image::read(manifest, &self.source)?;
                return match wanted {
                    Some(wanted) if !wanted.accepts(&image.platform) => {
                        bail!("it is for {}, and not for {wanted}", image.platform)
                    }
                    _ => Ok(image),
                };
            }
        };
        let wanted = match (wanted, &offers[..]) {
            (Some(wanted), _) | (None, [(wanted, _)]) => wanted.clone(),
            (None, _) => Platform::linux_here(),
        };
        let exact = offers.iter().find(|(offered, _)| *offered == wanted);
        let found = exact.or_else(|| offers.iter().find(|(offered, _)| wanted.accepts(offered)));
        let Some((platform, digest)) = found else {
            let offered = Vec::from_iter(offers.iter().map(|(platform, _)| platform.to_string()));
            bail!(
                "it has no image for {wanted}, only for: {}",
                offered.join(", ")
            );
        };
        let manifest = parse_manifest(&self.source.manifest(digest)?)?;
        let mut image = Image::read(&manifest, &self.source)?;
        // A configuration often leaves out the variant that the index gives.
        image.platform.clone_from(platform);
        Ok(image)
    }
}

impl Source {
    pub fn configuration(&self, blob: &Descriptor) -> Result<Vec<u8>> {
        match self {
            Self::Registry(remote) => remote.configuration(blob),
            Self::Layout(layout) => {
                checked(blob.digest(), read_document(layout.open(blob.digest())?)?)
            }
        }
    }

    /// A file that is known to hold the blob. One from a registry is kept at the path `kept` gives.
    pub fn blob_file(
        &self,
        blob: &Descriptor,
        kept: impl Fn() -> Result<PathBuf>,
    ) -> Result<PathBuf> {
        let digest = blob.digest();
        let fetch = || match self {
            Self::Layout(layout) => {
                digest::copy_checked(blob, layout.open(digest)?, std::io::sink())?;
                Ok(layout.blob_path(digest))
            }
            Self::Registry(remote) => {
                let file = kept()?;
                if !store::holds(&file, blob) {
                    tracing::info!("pulling {digest}");
                    remote.save(blob, &file)?;
                }
                anyhow::Ok(file)
            }
        };
        fetch().context("cannot get a layer of the base")
    }

    fn manifest(&self, digest: &Digest) -> Result<Vec<u8>> {
        match self {
            Self::Registry(remote) => remote.manifest(digest),
            Self::Layout(layout) => checked(digest, read_document(layout.open(digest)?)?),
        }
    }

    /// Attestations have the platform `unknown/unknown`, or none. Unknown types are passed over.
    fn platforms(&self, index: Index, depth: usize) -> Result<Vec<(Platform, Digest)>> {
        ensure!(depth > 0, "its indexes are nested over {INDEX_DEPTH} deep");
        let mut offers = Vec::new();
        let is_alone = index.manifests.len() == 1;
        for entry in index.manifests {
            if INDEX_TYPES.contains(&&*entry.media_type) {
                let inner = serde_json::from_slice(&self.manifest(&entry.digest)?)?;
                offers.extend(self.platforms(inner, depth - 1)?);
            } else if IMAGE_TYPES.contains(&&*entry.media_type) {
                let platform = match entry.platform {
                    None if is_alone => self.configured_platform(&entry.digest)?,
                    listed => listed,
                };
                let platform = platform.filter(|it| it.os != "unknown");
                offers.extend(platform.map(|platform| (platform, entry.digest)));
            }
        }
        Ok(offers)
    }

    /// An index need not give the platform of its only image.
    fn configured_platform(&self, manifest: &Digest) -> Result<Option<Platform>> {
        let manifest = parse_manifest(&self.manifest(manifest)?)?;
        Ok(serde_json::from_slice(&self.configuration(manifest.config())?).ok())
    }
}

/// Reads a manifest, a configuration or a token whole.
pub fn read_document(from: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    from.take(DOCUMENT_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= DOCUMENT_BYTES,
        "a manifest or configuration is over the limit of {} MiB",
        DOCUMENT_BYTES >> 20
    );
    Ok(bytes)
}

pub fn checked(expected: &Digest, bytes: Vec<u8>) -> Result<Vec<u8>> {
    digest::copy_matching(expected, &bytes[..], std::io::sink()).map(|()| bytes)
}

fn parse_manifest(bytes: &[u8]) -> Result<ImageManifest> {
    serde_json::from_slice(bytes).context("its manifest is neither OCI's nor Docker's version 2")
}

fn cannot_read(reference: &Reference) -> String {
    format!("cannot use the base {reference}")
}
