//! Unusual but valid zips, as libraries and as applications.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};

use nestjar_tests::{Jar, Run, cached};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::fixtures::{application, marked, replaced, supplier};
use crate::program::{Program, assert_lines};
use crate::ways::{covering, one_way};

/// 2020-02-02 12:00, the time of a [`Jar`]'s entries, as a zip spells it.
const DOS_TIME: [u8; 4] = [0x00, 0x60, 0x42, 0x50];

fn showing(program: Program, classes: &str, resources: &str) -> Program {
    let options = [
        format!("-Dclasses={classes}"),
        format!("-Dresources={resources}"),
    ];
    program
        .jvm(&[&options[0], &options[1]])
        .arguments(&["Contents"])
}

fn stored() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_method(CompressionMethod::Stored)
}

#[test]
fn duplicates_zero_dates_descriptors_prefixes_and_comments() {
    let twice = |jar: Jar, name: &str| {
        let bytes = jar
            .file(&format!("{name}-1"), "first")
            .file(&format!("{name}-2"), "last")
            .to_bytes();
        let bytes = replaced(
            bytes,
            format!("{name}-2").as_bytes(),
            format!("{name}-1").as_bytes(),
        );
        replaced(bytes, &DOS_TIME, &[0; 4])
    };
    let mut streamed = ZipWriter::new_stream(Vec::new());
    streamed.set_comment("a comment").unwrap();
    streamed
        .start_file("streamed", SimpleFileOptions::default())
        .unwrap();
    streamed.write_all(b"has a descriptor").unwrap();
    let streamed = streamed.finish().unwrap().into_inner();
    let prefixed = [b"#!/bin/sh\n", &*marked("pppp").to_bytes()].concat();

    let program = Program::new(&Jar::new())
        .library_bytes("twice.jar", &twice(Jar::new(), "lib"))
        .library_bytes("streamed.jar", &streamed)
        .library_bytes("prefixed.jar", &prefixed)
        .library("empty.jar", &Jar::new());
    fs::write(&program.class_path[0], twice(application(), "own")).unwrap();
    showing(program, "dep.Value", "own-1,lib-1,streamed,p.txt").agrees_on(
        covering(),
        &[
            "dep.Value: pppp",
            "own-1: [last]",
            "lib-1: [last]",
            "streamed: [has a descriptor]",
            "p.txt: [p]",
        ],
    );
}

#[test]
fn seventy_thousand_entries_behind_a_script() {
    let inputs = cached("differential/crowded", application(), |folder| {
        let numbers = || (0..70_000).map(|number: u32| number.to_string());
        let own = numbers().fold(application(), |jar, number| {
            jar.stored(&format!("own/{number}"), number)
        });
        own.write(folder.join("app.jar"));

        // The JDK opens a zip64 file behind a script only if its offsets count the script.
        let mut file = BufWriter::new(File::create(folder.join("lib.jar")).unwrap());
        file.write_all(b"#!/bin/sh\n").unwrap();
        let mut zip = ZipWriter::new(file);
        let files = numbers().map(|number| (format!("lib/{number}"), number.into_bytes()));
        let class = (
            "thelast/Value.class".to_owned(),
            supplier("thelast/Value", "MARK"),
        );
        for (name, bytes) in files.chain([class]) {
            zip.start_file(name, stored()).unwrap();
            zip.write_all(&bytes).unwrap();
        }
        zip.finish().unwrap().flush().unwrap();
    });
    let mut program = Program::new(&Jar::new()).packaged_with(&["--executable"]);
    program.class_path = vec![inputs.join("app.jar"), inputs.join("lib.jar")];
    showing(program, "thelast.Value", "own/69999,lib/69999").agrees_on(
        one_way(),
        &[
            "thelast.Value: MARK",
            "own/69999: [69999]",
            "lib/69999: [69999]",
        ],
    );
}

static PADDING: [u8; 1 << 20] = [0; 1 << 20];

/// Leaves a hole in the file for each write of [`PADDING`].
struct Sparse(File);

impl Write for Sparse {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes != PADDING {
            return self.0.write(bytes);
        }
        self.0.seek_relative(bytes.len() as i64)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Seek for Sparse {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}

#[test]
fn classes_past_two_and_four_gibibytes_load_in_a_small_heap() {
    let program = Program::new(&application());
    let huge = program.sandbox.path("huge.jar");
    let mut zip = ZipWriter::new(Sparse(File::create(&huge).unwrap()));
    for package in ["pasttwo", "pastfor"] {
        zip.start_file(format!("{package}/padding"), stored())
            .unwrap();
        for _ in 0..2049 {
            zip.write_all(&PADDING).unwrap();
        }
        zip.start_file(format!("{package}/Value.class"), stored())
            .unwrap();
        zip.write_all(&supplier(&format!("{package}/Value"), "MARK"))
            .unwrap();
    }
    zip.start_file("far.txt", stored()).unwrap();
    zip.write_all(b"far").unwrap();
    zip.finish().unwrap();

    let program = program
        .library_files([huge])
        .library("z.jar", &marked("zzzz"))
        .jvm(&["-Xmx24m"]);
    let program = showing(
        program,
        "pasttwo.Value,pastfor.Value,dep.Value",
        "far.txt,z.txt",
    );
    let lines = [
        "pasttwo.Value: MARK",
        "pastfor.Value: MARK",
        "dep.Value: zzzz",
        "far.txt: [far]",
        "z.txt: [z]",
    ];
    for way in one_way() {
        let outcomes = [program.flat(way.jdk).run(), program.packaged(way).run()];
        // Now, so that a failure does not leave it behind.
        fs::remove_file(program.archive(way.layout)).unwrap();
        for outcome in outcomes {
            assert_lines(&outcome, &lines);
        }
    }
}
