//! The start-up cache, which the image's own JVM dumps on this machine.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use nestjar_archive::trace::Trace;
use nestjar_jvm::Jdk;
use nestjar_oci::{Image, LayerFiles};
use nestjar_startup::{
    Dump, Dumped, HelperJvm, IfUnusable, Settings, heap, option_for_agent, prove,
};

use super::java_command::JavaCommand;
use super::staging::{APP_FOLDER, Staging};

const CACHE_FILE: &str = "/app/startup.jsa";
/// Left to itself on a very large node, the JVM takes a heap that these pointers cannot reach, and
/// then refuses the cache. Told to keep them, it stops the heap just short of 32 GB.
const COMPRESSED_POINTERS: &str = "-XX:+UseCompressedOops";
const AGENT: &str = "-javaagent:";
const BOOT_CLASS_PATH: &str = "-Xbootclasspath/a:";

const CHOICES: &str = "\
hint: build the image on a machine, or in a container, where the base's Java runs
hint: or take Java from this machine with `--runtime`, on a Linux base for its processor
hint: or leave the cache out with `--no-cache`, and accept a slower start";

/// Fails before any layer is pulled.
pub fn require_runnable(base: &Image) -> Result<()> {
    ensure!(
        base.platform.runs_here(),
        "the start-up cache must come from the image's own Java, and one for {} cannot run here\n{CHOICES}",
        base.platform
    );
    Ok(())
}

/// Adds the cache to `layer` and to the command. Returns how many of the application's classes it has.
pub fn add(
    jdk: &Jdk,
    trace: &Trace,
    is_tuned: bool,
    command: &mut JavaCommand,
    staging: &Staging,
    layer: &mut LayerFiles,
) -> Result<usize> {
    let mut trial = HelperJvm::new(jdk);
    trial.args(["-Xint", "-version"]);
    trial.run().with_context(|| {
        format!(
            "the start-up cache must come from the image's own Java, which cannot run here \
             (one for musl, or for a newer C library, cannot)\n{CHOICES}"
        )
    })?;
    let classes = dump(jdk, trace, is_tuned, command, staging)
        .context("cannot make the start-up cache\nhint: `--no-cache` leaves it out, at the cost of a slower start")?;
    staging.add(CACHE_FILE, false, layer)?;
    Ok(classes)
}

fn dump(
    jdk: &Jdk,
    trace: &Trace,
    is_tuned: bool,
    command: &mut JavaCommand,
    staging: &Staging,
) -> Result<usize> {
    nestjar_startup::jdk_key(jdk)?;
    require_plain_path(jdk, &staging.path(APP_FOLDER))?;
    let options_here = |command: &JavaCommand| {
        let users = command
            .users_options()
            .into_iter()
            .map(|it| as_staged(it, staging));
        let ours = [COMPRESSED_POINTERS.to_owned()]
            .into_iter()
            .chain(command.defaults.clone());
        Vec::from_iter(ours.chain(users))
    };
    if let Some(option) = option_for_agent(&options_here(command)) {
        let root = staging.path("").display().to_string();
        let option = option.replace(&root, "/");
        if !command.users_options().contains(&option) {
            command.options.push(option);
        }
    }
    let settings = Settings::of(jdk, &options_here(command))?;
    if !settings
        .shared()
        .iter()
        .any(|it| it == "-XX:-UseCompressedOops")
    {
        command.defaults.push(COMPRESSED_POINTERS.to_owned());
    }

    let unpacked = command.unpacked;
    if unpacked.own_jars < unpacked.class_path.len() {
        nestjar_cli::warn(
            "the start-up cache leaves out the libraries, which follow what the manifest's `Class-Path` names",
        );
    }
    // The JVM records these paths, and later checks the files that they then lead to. Relative ones
    // lead to the right files both here and in the image.
    let relative = Vec::from_iter(
        unpacked.class_path[..unpacked.own_jars]
            .iter()
            .map(|it| from_app_folder(it).into()),
    );
    let working_folder = &staging.path(APP_FOLDER);
    let file = staging.path(CACHE_FILE);
    ensure!(!file.exists(), "the image would have {CACHE_FILE} twice");
    let dump = Dump {
        jdk,
        settings: &settings,
        working_folder,
        class_path: &relative,
        trace,
        recorded_list: &[],
    };
    let unlinked = |reason: &_| tracing::info!("the classes stay unlinked: {reason:#}");
    let linked = is_tuned.then(|| write_linked(&dump, command, &file).inspect_err(unlinked));
    let dumped = match linked {
        Some(Ok(dumped)) => dumped,
        _ => dump.write(&file)?,
    };

    // The image spells its class path in full, so that it also starts in another folder.
    let absolute: Vec<PathBuf> = unpacked
        .class_path
        .iter()
        .map(|it| staging.path(it))
        .collect();
    let mut options = dumped.data.options_to_try(&file);
    options.extend(settings.harmless().iter().map(Into::into));
    prove(jdk, working_folder, &absolute, &options)?;

    let options = dumped
        .data
        .options_to_use(Path::new(CACHE_FILE), IfUnusable::CarryOn);
    command.cache_options = options
        .iter()
        .map(|it| it.to_string_lossy().into_owned())
        .collect();
    Ok(dumped.classes)
}

/// A JVM exits if its heap starts too small for linked classes, and a container can have any size.
/// So the image's own command must settle that heap, which a deployment's variables cannot overrule.
fn write_linked(dump: &Dump, command: &JavaCommand, file: &Path) -> Result<Dumped> {
    let first_heap = heap::stated(&command.options).min(heap::stated(&command.users_options()));
    let first_heap =
        first_heap.context("the JVM options do not settle the first heap with -Xms")?;
    let dumped = dump.write_linked(file)?;
    let needed = dumped.data.first_heap;
    ensure!(
        first_heap >= needed,
        "they need -Xms{}m",
        needed.div_ceil(1 << 20)
    );
    Ok(dumped)
}

/// Java 17 silently leaves out the classes of a jar whose URL has an escape in it.
fn require_plain_path(jdk: &Jdk, folder: &Path) -> Result<()> {
    let real = fs_err::canonicalize(folder)?;
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"/+-._@~".contains(byte);
    ensure!(
        jdk.feature() >= 21 || real.as_os_str().as_encoded_bytes().iter().all(is_plain),
        "Java {} caches no class from {}\nhint: set TMPDIR to a folder with a plain ASCII name and no spaces",
        jdk.feature(),
        real.display()
    );
    Ok(())
}

/// An option, with the image's paths in it leading to the staged files.
fn as_staged(option: String, staging: &Staging) -> String {
    if let Some(agent) = option.strip_prefix(AGENT) {
        let folder = if agent.starts_with('/') {
            ""
        } else {
            APP_FOLDER
        };
        let path = staging.path(&format!("{folder}/{agent}"));
        format!("{AGENT}{}", path.display())
    } else if let Some(paths) = option.strip_prefix(BOOT_CLASS_PATH) {
        let paths = Vec::from_iter(paths.split(':').map(from_app_folder));
        format!("{BOOT_CLASS_PATH}{}", paths.join(":"))
    } else {
        option
    }
}

fn from_app_folder(path: &str) -> String {
    match path
        .strip_prefix(APP_FOLDER)
        .and_then(|it| it.strip_prefix('/'))
    {
        Some(inside) => inside.to_owned(),
        None if path.starts_with('/') => format!("..{path}"),
        None => path.to_owned(),
    }
}
