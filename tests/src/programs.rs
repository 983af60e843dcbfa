//! Real programs from Maven Central, each of which does a small piece of work and ends.
//!
//! A program is a folder in `tests/suites/programs`. `program.json` describes it, `src/` and `res/`
//! make the application's jar, and `in/` holds the files of its working folder. With neither `src/`
//! nor `res/`, the first library is the application. `module/src/` and `module/res/` make a second
//! module of the same build, which is packaged as any other library.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use crate::samples::Sample;
use crate::{Jar, Jdk, Run, cached, class_path, files_under, maven, repository};

pub const FOLDER: &str = "tests/suites/programs";

/// The content of `program.json`.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Description {
    /// What it does.
    pub work: String,
    /// Maven coordinates. Their dependencies come too.
    pub libraries: Vec<String>,
    /// The coordinates of annotation processors.
    #[serde(default)]
    pub processors: Vec<String>,
    #[serde(default = "usual_main_class")]
    pub main_class: String,
    #[serde(default)]
    pub jvm_options: Vec<String>,
    #[serde(default)]
    pub arguments: Vec<String>,
    /// The oldest Java that it runs on.
    #[serde(default = "usual_java")]
    pub java: u32,
    /// A linter that finds what it should does not exit with 0.
    #[serde(default)]
    pub exit_code: i32,
    /// Whether it prints times, so that outputs are compared without their digits.
    #[serde(default)]
    pub numbers_vary: bool,
    /// A part of what it prints when it works.
    pub shows: String,
    /// If the packager must choose to unpack it, a part of the reason that it gives.
    pub unpacked_because: Option<String>,
    /// Whether it is unpacked for the sake of a feature that this work does not use.
    #[serde(default)]
    pub works_in_place_too: bool,
}

fn usual_main_class() -> String {
    "demo.Main".to_owned()
}

fn usual_java() -> u32 {
    17
}

impl Description {
    pub fn oldest_jdk(&self) -> &'static Jdk {
        let jdk = Jdk::all().iter().find(|jdk| jdk.version >= self.java);
        jdk.unwrap_or_else(|| panic!("the program needs JDK {} or newer", self.java))
    }

    pub fn of(name: &str) -> Self {
        let file = repository(FOLDER).join(name).join("program.json");
        let parsed = serde_json::from_slice(&fs::read(&file).unwrap());
        parsed.unwrap_or_else(|error| panic!("{}: {error}", file.display()))
    }
}

/// A program that is ready to run or to package.
#[derive(Clone, Debug)]
pub struct Program {
    pub description: Description,
    pub sample: Sample,
}

impl Program {
    /// Fetches its libraries and compiles it, unless that was done before.
    pub fn load(name: &'static str) -> Self {
        let description = Description::of(name);
        let mut libraries = resolve(&description.libraries);
        if let Some(module) = build(name, "module", &description, &libraries) {
            libraries.insert(0, module);
        }
        let jar = build(name, "", &description, &libraries).unwrap_or_else(|| libraries.remove(0));
        let main_class = description.main_class.clone().leak();
        let sample = Sample {
            name,
            main_class,
            jar,
            libraries,
        };
        Self {
            description,
            sample,
        }
    }

    /// The arguments of `packager` that package it with default options; add `-o`.
    pub fn build_arguments(&self) -> Vec<OsString> {
        let mut arguments = self.sample.build_arguments();
        arguments.extend(["--main-class".into(), self.sample.main_class.into()]);
        arguments
    }

    /// Makes a folder for it to run in. Use a new one for each run, since programs write there.
    pub fn prepare(&self, folder: &Path) {
        fs::create_dir_all(folder).unwrap();
        for (name, bytes) in files_in(&repository(FOLDER).join(self.sample.name).join("in")) {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
    }
}

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    if folder.is_dir() {
        files_under(folder)
    } else {
        BTreeMap::new()
    }
}

fn resolve(coordinates: &[String]) -> Vec<PathBuf> {
    if coordinates.is_empty() {
        return Vec::new();
    }
    let mut files = maven::class_path(&Vec::from_iter(coordinates.iter().map(String::as_str)));
    files.retain(|file| file.extension().is_some_and(|it| it == "jar"));
    files
}

/// The jar of `src/` and `res/` in a folder of the program, if it has either.
fn build(program: &str, part: &str, about: &Description, libraries: &[PathBuf]) -> Option<PathBuf> {
    let root = repository(FOLDER).join(program).join(part);
    let (sources, resources) = (files_in(&root.join("src")), files_in(&root.join("res")));
    if sources.is_empty() && resources.is_empty() {
        return None;
    }
    let (name, empty) = match part {
        "" => ("application", Jar::new().main_class(&about.main_class)),
        _ => (part, Jar::new()),
    };
    let (file, processors) = (format!("{name}.jar"), resolve(&about.processors));
    let module = files_in(&root.join("module"));
    let key = (&sources, &resources, module, libraries, &processors);
    let folder = cached(&format!("programs/{program}-{name}"), key, |folder| {
        let classes = folder.join("classes");
        fs::create_dir(&classes).unwrap();
        if !sources.is_empty() {
            javac(about, libraries, &processors)
                .current_dir(root.join("src"))
                .arg("-d")
                .arg(&classes)
                .args(sources.keys())
                .succeeds();
        }
        let files = files_under(classes).into_iter().chain(resources.clone());
        let jar = files.fold(empty, |jar, (name, bytes)| jar.file(&name, bytes));
        jar.write(folder.join(&file));
    });
    Some(folder.join(file))
}

fn javac(about: &Description, libraries: &[PathBuf], processors: &[PathBuf]) -> Command {
    let mut javac = about.oldest_jdk().tool("javac");
    match processors {
        [] => javac.arg("-proc:none"),
        _ => javac.arg("-processorpath").arg(class_path(processors)),
    };
    javac
        .args(["--release", &about.java.to_string(), "-encoding", "UTF-8"])
        .arg("-Xlint:all,-path,-options,-classfile,-processing")
        .args(["-Werror", "-cp"])
        .arg(class_path(libraries));
    javac
}
