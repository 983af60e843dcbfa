//! Compiles `src/agent` into a library of its own: for the target, and for each processor that
//! Linux images may have and this Rust can build for.

use std::env;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const FOR_IMAGES: [&str; 2] = ["x86_64", "aarch64"];

/// Set for a release, which must lack no agent.
const NEEDS_ALL: &str = "PACE_NEEDS_ALL_AGENTS";

fn main() {
    println!("cargo::rerun-if-changed=src/agent");
    println!("cargo::rerun-if-env-changed={NEEDS_ALL}");
    let variable = |name| env::var(name).expect("cargo sets it");
    let out = PathBuf::from(variable("OUT_DIR"));
    let [system, processor] = ["CARGO_CFG_TARGET_OS", "CARGO_CFG_TARGET_ARCH"].map(variable);
    let mut platforms = vec![(system.as_str(), processor.as_str(), variable("TARGET"))];
    for other in FOR_IMAGES
        .into_iter()
        .filter(|it| (system.as_str(), *it) != ("linux", &processor))
    {
        platforms.push(("linux", other, format!("{other}-unknown-linux-gnu")));
    }

    let mut table = String::from("&[\n");
    for (system, processor, target) in platforms {
        let library = out.join(format!("{system}-{processor}"));
        if FOR_IMAGES.contains(&processor) && compile(system, &target, &library) {
            writeln!(
                table,
                "({system:?}, {processor:?}, include_bytes!({library:?})),"
            )
            .unwrap();
        } else if env::var_os(NEEDS_ALL).is_some() {
            panic!(
                "the pacing agent cannot be built for {target}: try `rustup target add {target}`"
            );
        } else if variable("PROFILE") == "release" && target == variable("TARGET") {
            println!("cargo::warning=the pacing agent cannot be built for {target}");
        }
    }
    fs::write(out.join("agents.rs"), table + "]").expect("write the table of agents");
}

fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").expect("cargo sets RUSTC"))
}

fn compile(system: &str, target: &str, library: &Path) -> bool {
    let mut rustc = rustc();
    rustc.args([
        "src/agent/mod.rs",
        "--crate-name=nestjar_pace",
        "--crate-type=cdylib",
    ]);
    rustc.args(["--edition=2024", "--cfg=standalone", "--target", target]);
    rustc.args(["-Copt-level=s", "-Cpanic=abort", "-Clto", "-Cstrip=symbols"]);
    // The JVM has loaded a C library, whichever it is, so the agent names none.
    match (system, bundled_linker()) {
        ("linux", Some(linker)) => {
            rustc.args(["-Clinker-flavor=ld.lld", "-Ctarget-feature=-crt-static"]);
            rustc.arg(format!("-Clinker={}", linker.display()))
        }
        ("linux", None) => rustc.args(["-Clink-arg=-nostdlib", "-Ctarget-feature=-crt-static"]),
        ("windows", Some(linker)) => {
            rustc.args(["-Clinker-flavor=lld-link", "-Clink-arg=/NOENTRY"]);
            rustc.args(["-Clink-arg=/NODEFAULTLIB", "-Clink-arg=/Brepro"]);
            rustc.arg(format!("-Clinker={}", linker.display()))
        }
        ("macos", _) => {
            // Otherwise it is named by its path on the machine that built it.
            rustc.arg("-Clink-arg=-Wl,-install_name,pace.dylib");
            rustc.args(env::var("RUSTC_LINKER").map(|it| format!("-Clinker={it}")))
        }
        _ => return false,
    };
    let status = rustc.arg("-o").arg(library).status();
    status.is_ok_and(|it| it.success())
}

/// Rust's own linker, which links for any processor. A distribution's Rust may lack it.
fn bundled_linker() -> Option<PathBuf> {
    let printed = rustc().arg("--print=target-libdir").output().ok()?.stdout;
    let libraries = PathBuf::from(str::from_utf8(&printed).ok()?.trim_end());
    let name = format!("bin/rust-lld{}", env::consts::EXE_SUFFIX);
    Some(libraries.with_file_name(name)).filter(|it| it.is_file())
}
