//! Base images, written as OCI layouts.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tar::{EntryType, Header};

use crate::{Jdk, Run, cached, clean_command, files_under};

const JAVA_HOME: &str = "opt/java";
const UTF_8: &str = "usr/lib/locale/C.utf8";

/// A layer's tar. Names are written as they are given, however wrong.
///
/// It is on disk, because the benchmark's own memory would count as that of what it measures.
pub struct Layer(tar::Builder<File>);

impl Default for Layer {
    fn default() -> Self {
        Self(tar::Builder::new(tempfile::tempfile().unwrap()))
    }
}

impl Layer {
    pub fn file(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.add(path, EntryType::Regular, "", content.as_ref())
    }

    pub fn folder(self, path: &str) -> Self {
        self.add(path, EntryType::Directory, "", &[])
    }

    pub fn link(self, path: &str, target: &str) -> Self {
        self.add(path, EntryType::Symlink, target, &[])
    }

    pub fn hard_link(self, path: &str, target: &str) -> Self {
        self.add(path, EntryType::Link, target, &[])
    }

    pub fn owned_folder(mut self, path: &str, owner: u64, mode: u32) -> Self {
        let mut header = Header::new_gnu();
        header.set_entry_type(EntryType::Directory);
        header.set_mode(mode);
        header.set_uid(owner);
        header.set_gid(owner);
        header.set_size(0);
        self.0.append_data(&mut header, path, io::empty()).unwrap();
        self
    }

    fn add(mut self, path: &str, kind: EntryType, target: &str, content: &[u8]) -> Self {
        let mut header = Header::new_gnu();
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_link_name_literal(target).unwrap();
        header.set_entry_type(kind);
        header.set_mode(0o755);
        header.set_uid(0);
        header.set_gid(0);
        header.set_size(content.len() as u64);
        header.set_cksum();
        self.0.append(&header, content).unwrap();
        self
    }
}

/// An image for this machine's processor, with `/opt/java/bin` on its `PATH`.
pub struct BaseImage {
    /// Its whole configuration, for a test to change.
    pub configuration: Value,
    gzipped_layers: Vec<File>,
}

impl BaseImage {
    pub fn empty() -> Self {
        let architecture = if cfg!(target_arch = "aarch64") {
            "arm64"
        } else {
            "amd64"
        };
        let configuration = json!({
            "os": "linux",
            "architecture": architecture,
            "config": {"Env": [format!("PATH=/{JAVA_HOME}/bin:/usr/bin:/bin")]},
            "rootfs": {"type": "layers", "diff_ids": []},
        });
        Self {
            configuration,
            gzipped_layers: Vec::new(),
        }
    }

    /// Its Java has a version and cannot run, which is enough for an image with no start-up cache.
    pub fn with_pretend_java(version: &str) -> Self {
        let java = Layer::default()
            .file(&format!("{JAVA_HOME}/bin/java"), "not a program")
            .file(
                &format!("{JAVA_HOME}/release"),
                format!("JAVA_VERSION=\"{version}\"\n"),
            );
        Self::empty().layer(java)
    }

    /// It has this machine's copies of the libraries that a JDK needs and of a UTF-8 locale, and no Java.
    pub fn with_libraries_for(jdk: &Jdk) -> Self {
        let mut ldd = clean_command("ldd");
        ldd.arg(jdk.path("java"));
        ldd.args(
            ["server/libjvm.so", "libzip.so", "libnet.so"].map(|it| jdk.home.join("lib").join(it)),
        );
        let listing = ldd.succeeds().stdout;
        let words = listing.split_whitespace();
        let paths = words.filter(|it| it.starts_with('/') && !it.ends_with(':'));
        let mut layer = Layer::default().folder("dev/").folder("proc/");
        let mut names = BTreeSet::new();
        for path in paths.map(Path::new) {
            let name = path.file_name().unwrap().to_str().unwrap();
            let is_own = jdk.home.join("lib").join(name).exists() || name == "libjvm.so";
            if !is_own && names.insert(name) {
                layer = layer.file(&format!("usr/lib/{name}"), fs::read(path).unwrap());
            }
        }
        let locale = Path::new("/").join(UTF_8);
        let files = locale.is_dir().then(|| files_under(&locale));
        for (name, content) in files.into_iter().flatten() {
            layer = layer.file(&format!("{UTF_8}/{name}"), content);
        }
        Self::empty().layer(layer.link("lib", "usr/lib").link("lib64", "usr/lib"))
    }

    pub fn layer(self, layer: Layer) -> Self {
        self.tar(layer.0.into_inner().unwrap())
    }

    /// A layer that stops at the last byte of its one file.
    pub fn unpadded_layer(self, path: &str, content: &str) -> Self {
        let tar = Layer::default().file(path, content).0.into_inner().unwrap();
        tar.set_len(512 + content.len() as u64).unwrap();
        self.tar(tar)
    }

    fn tar(mut self, tar: File) -> Self {
        let diff_ids = self.configuration["rootfs"]["diff_ids"].as_array_mut();
        diff_ids.unwrap().push(digest(&tar).into());
        let mut gzip = GzEncoder::new(tempfile::tempfile().unwrap(), Compression::fast());
        copy_whole(&tar, &mut gzip);
        self.gzipped_layers.push(gzip.finish().unwrap());
        self
    }

    /// Writes a layout, in which it has the tag `latest`.
    pub fn write(&self, folder: &Path) {
        write_index(folder, self.write_manifest(folder));
    }

    /// The same for an index of several, which also lists an attestation, as BuildKit's do.
    pub fn write_index(images: &[Self], folder: &Path) {
        let mut attestation = Self::empty();
        attestation.configuration["os"] = "unknown".into();
        attestation.configuration["architecture"] = "unknown".into();
        let manifests = [&attestation].into_iter().chain(images).map(|image| {
            let mut entry = image.write_manifest(folder);
            let [os, architecture] = ["os", "architecture"].map(|key| &image.configuration[key]);
            entry["platform"] = json!({"os": os, "architecture": architecture});
            entry
        });
        let index = json!({"manifests": Vec::from_iter(manifests)});
        write_index(folder, write_document(folder, "index.v1+json", index));
    }

    fn write_manifest(&self, folder: &Path) -> Value {
        let configuration = self.configuration.to_string();
        let layers = self.gzipped_layers.iter();
        let manifest = json!({
            "config": write_blob(folder, "config.v1+json", Cursor::new(configuration)),
            "layers": Vec::from_iter(layers.map(|it| write_blob(folder, "layer.v1.tar+gzip", it))),
        });
        write_document(folder, "manifest.v1+json", manifest)
    }
}

/// The layout of a base that runs: a runtime of `jdk` with these modules, and its default class data.
pub fn java_base(jdk: &Jdk, modules: &str) -> PathBuf {
    let name = format!(
        "images/base-{}-{:08x}",
        jdk.version,
        crc32fast::hash(modules.as_bytes())
    );
    cached(&name, (jdk, include_str!("base.rs")), |folder| {
        let scratch = tempfile::tempdir().unwrap();
        let home = scratch.path().join("java");
        let mut jlink = jdk.tool("jlink");
        jlink.args([
            "--no-header-files",
            "--no-man-pages",
            "--add-modules",
            modules,
        ]);
        jlink.arg("--output").arg(&home).succeeds();
        let mut dump = clean_command(home.join("bin/java"));
        dump.arg("-Xshare:dump").succeeds();
        let mut java = Layer::default();
        java.0.append_dir_all(JAVA_HOME, &home).unwrap();
        BaseImage::with_libraries_for(jdk).layer(java).write(folder);
    })
}

fn write_index(folder: &Path, mut entry: Value) {
    entry["annotations"] = json!({"org.opencontainers.image.ref.name": "latest"});
    let index = json!({"schemaVersion": 2, "manifests": [entry]});
    fs::write(folder.join("index.json"), index.to_string()).unwrap();
    fs::write(
        folder.join("oci-layout"),
        r#"{"imageLayoutVersion":"1.0.0"}"#,
    )
    .unwrap();
}

fn write_document(folder: &Path, kind: &str, mut document: Value) -> Value {
    document["schemaVersion"] = 2.into();
    document["mediaType"] = format!("application/vnd.oci.image.{kind}").into();
    write_blob(folder, kind, Cursor::new(document.to_string()))
}

fn write_blob(folder: &Path, kind: &str, mut content: impl Read + Seek) -> Value {
    let digest = digest(&mut content);
    fs::create_dir_all(folder.join("blobs/sha256")).unwrap();
    let file = File::create(folder.join("blobs").join(digest.replace(':', "/")));
    let size = copy_whole(content, file.unwrap());
    json!({"mediaType": format!("application/vnd.oci.image.{kind}"), "digest": digest, "size": size})
}

fn digest(content: impl Read + Seek) -> String {
    let mut hasher = Sha256::new();
    copy_whole(content, &mut hasher);
    format!("sha256:{:x}", hasher.finalize())
}

fn copy_whole(mut from: impl Read + Seek, mut to: impl Write) -> u64 {
    from.rewind().unwrap();
    io::copy(&mut from, &mut to).unwrap()
}
