//! Seeded zips and manifests, on which both the Rust and the Java readers are tested.
//!
//! They are assembled byte by byte, since no zip library writes all the shapes that real jars have.

use std::collections::BTreeMap;
use std::io::Write;

use fastrand::Rng;
use flate2::Compression;
use flate2::write::DeflateEncoder;

const NAME_PARTS: [&str; 12] = [
    "a", "b", "Aa", "BB", "x.class", "my file", "100%", "a#b", "!", "é", "日本", "😀",
];

/// A zip that `java.util.zip` reads.
pub struct Zip {
    pub bytes: Vec<u8>,
    /// Names and contents in directory order, duplicates included.
    pub entries: Vec<(String, Vec<u8>)>,
}

impl Zip {
    pub fn generate(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let entries: Vec<_> = (0..rng.usize(1..12)).map(|_| entry(&mut rng)).collect();
        let is_zip64 = rng.u8(..4) == 0;
        let prefix = pick(&mut rng, &["", "", "#!/bin/sh\nexec java -jar \"$0\"\n"]);
        // The JDK finds a zip64 end record only by an offset that counts the prefix.
        let uncounted = if is_zip64 || rng.bool() {
            0
        } else {
            prefix.len()
        };

        let (mut bytes, mut directory) = (prefix.as_bytes().to_vec(), Vec::new());
        for (name, content) in &entries {
            let header = Header::new(&mut rng, name, content, bytes.len() - uncounted);
            header.write_entry(&mut rng, &mut bytes);
            header.write_record(&mut rng, is_zip64, &mut directory);
        }
        let (count, length, offset) = (entries.len(), directory.len(), bytes.len() - uncounted);
        bytes.extend(directory);
        let end = if is_zip64 {
            let position = bytes.len();
            put(
                &mut bytes,
                b"PK\x06\x06",
                &[(8, 44), (2, 45), (2, 45), (8, 0)],
            );
            put(
                &mut bytes,
                b"",
                &[(8, count), (8, count), (8, length), (8, offset)],
            );
            put(&mut bytes, b"PK\x06\x07", &[(4, 0), (8, position), (4, 1)]);
            [usize::MAX; 3]
        } else {
            [count, length, offset]
        };
        let comment = pick(
            &mut rng,
            &["", "", "a comment", "PK\x05\x06 is not the end of this zip"],
        );
        put(
            &mut bytes,
            b"PK\x05\x06",
            &[(4, 0), (2, end[0]), (2, end[0]), (4, end[1]), (4, end[2])],
        );
        put(&mut bytes, b"", &[(2, comment.len())]);
        bytes.extend(comment.bytes());
        // The JDK forgives padding only where it finds an entry at offset 0.
        if !is_zip64 && uncounted == prefix.len() && rng.u8(..5) == 0 {
            bytes.extend([0; 100]);
        }
        Self { bytes, entries }
    }

    /// What a lookup by name gives: of duplicates, the last.
    pub fn served(&self) -> BTreeMap<&str, &[u8]> {
        self.entries
            .iter()
            .map(|(name, content)| (&**name, &**content))
            .collect()
    }
}

fn entry(rng: &mut Rng) -> (String, Vec<u8>) {
    let parts: Vec<_> = (0..rng.usize(1..3))
        .map(|_| pick(rng, &NAME_PARTS))
        .collect();
    let name = parts.join("/");
    match rng.u8(..6) {
        0 => (name + "/", Vec::new()),
        1 => (name, Vec::new()),
        2 => (name, vec![rng.u8(..); rng.usize(..40_000)]),
        _ => (name, (0..rng.usize(..300)).map(|_| rng.u8(..)).collect()),
    }
}

/// What an entry's local header and its directory record share.
struct Header<'a> {
    name: &'a str,
    flags: usize,
    method: usize,
    time: usize,
    crc32: usize,
    size: usize,
    data: Vec<u8>,
    offset: usize,
}

impl<'a> Header<'a> {
    const HAS_DESCRIPTOR: usize = 1 << 3;
    const UTF8_NAME: usize = 1 << 11;

    fn new(rng: &mut Rng, name: &'a str, content: &[u8], offset: usize) -> Self {
        let mut deflater = DeflateEncoder::new(Vec::new(), Compression::fast());
        deflater.write_all(content).unwrap();
        let (method, data) = pick(
            rng,
            &[(0, content.to_vec()), (8, deflater.finish().unwrap())],
        );
        Self {
            name,
            flags: pick(rng, &[0, Self::HAS_DESCRIPTOR]) | pick(rng, &[0, Self::UTF8_NAME]),
            method,
            time: pick(rng, &[0, 0x5042_6000]),
            crc32: crc32fast::hash(content) as usize,
            size: content.len(),
            data,
            offset,
        }
    }

    fn write_entry(&self, rng: &mut Rng, zip: &mut Vec<u8>) {
        let sizes = [(4, self.crc32), (4, self.data.len()), (4, self.size)];
        let has_descriptor = self.flags & Self::HAS_DESCRIPTOR != 0;
        let extra = extra_field(rng);
        put(
            zip,
            b"PK\x03\x04",
            &[(2, 20), (2, self.flags), (2, self.method), (4, self.time)],
        );
        put(zip, b"", if has_descriptor { &[(4, 0); 3] } else { &sizes });
        put(zip, b"", &[(2, self.name.len()), (2, extra.len())]);
        zip.extend([self.name.as_bytes(), &extra, &self.data].concat());
        if has_descriptor {
            put(zip, b"PK\x07\x08", &sizes);
        }
    }

    fn write_record(&self, rng: &mut Rng, is_zip64: bool, directory: &mut Vec<u8>) {
        let mut extra = extra_field(rng);
        let mut numbers = [self.size, self.data.len(), self.offset];
        // Both sizes, the offset alone, or all three, as writers really do it.
        let wide = if is_zip64 {
            pick(rng, &[0..2, 2..3, 0..3])
        } else {
            0..0
        };
        if is_zip64 {
            put(&mut extra, b"\x01\x00", &[(2, 8 * wide.len())]);
        }
        for number in &mut numbers[wide] {
            put(
                &mut extra,
                b"",
                &[(8, std::mem::replace(number, usize::MAX))],
            );
        }
        let comment = pick(rng, &["", "", "a comment"]);
        put(
            directory,
            b"PK\x01\x02",
            &[(2, 45), (2, 45), (2, self.flags), (2, self.method)],
        );
        put(
            directory,
            b"",
            &[
                (4, self.time),
                (4, self.crc32),
                (4, numbers[1]),
                (4, numbers[0]),
            ],
        );
        put(
            directory,
            b"",
            &[(2, self.name.len()), (2, extra.len()), (2, comment.len())],
        );
        put(directory, b"", &[(8, 0), (4, numbers[2])]);
        directory.extend([self.name.as_bytes(), &extra, comment.as_bytes()].concat());
    }
}

fn extra_field(rng: &mut Rng) -> Vec<u8> {
    let (mut field, length) = (Vec::new(), rng.usize(..9));
    if rng.bool() {
        put(&mut field, b"\xfe\xca", &[(2, length), (length, 0)]);
    }
    field
}

/// Appends `start`, then little-endian numbers, each given as its width and its value.
fn put(bytes: &mut Vec<u8>, start: &[u8], numbers: &[(usize, usize)]) {
    bytes.extend(start);
    for &(width, number) in numbers {
        bytes.extend(&(number as u64).to_le_bytes()[..width]);
    }
}

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// Damages a file in one way, most often near its end, where a zip keeps its structure.
pub fn mutate(original: &[u8], seed: u64) -> Vec<u8> {
    let mut rng = Rng::with_seed(seed);
    let mut bytes = original.to_vec();
    let reach = pick(&mut rng, &[60, 400, usize::MAX]);
    let at = rng.usize(bytes.len().saturating_sub(reach)..bytes.len());
    let end = bytes.len().min(at + pick(&mut rng, &[1, 2, 4, 8]));
    match rng.u8(..6) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(at..end)),
        2 => bytes.insert(at, rng.u8(..)),
        3 => bytes[at..end].fill(pick(&mut rng, &[0, 0x7f, 0xff])),
        _ => bytes[at] ^= 1 << rng.u8(..8),
    }
    bytes
}

/// A manifest with folded lines, sections and mixed line ends. About one in four is malformed.
pub fn manifest(seed: u64) -> Vec<u8> {
    const NAMES: [&str; 5] = ["Main-Class", "main-class", "Sealed", "X_1", "Multi-Release"];
    const VALUES: [&str; 6] = ["", "true", " padded ", "a: b", "é日本😀", "a/b/"];
    const MISTAKES: [&str; 7] = [
        "No colon",
        "Tight:x",
        "Bad name: x",
        ": x",
        "\u{feff}A: b",
        "\nA: b",
        "\n x",
    ];
    let mut rng = Rng::with_seed(seed);
    let mut bytes = Vec::new();
    for _ in 0..rng.usize(1..10) {
        let end = pick(&mut rng, &["\n", "\r\n", "\r"]);
        let value = pick(&mut rng, &VALUES).repeat(pick(&mut rng, &[1, 1, 1, 30]));
        let head = match rng.u8(..30) {
            0 => format!("{}{end}A: ", pick(&mut rng, &MISTAKES)),
            1 => format!("Long: {}{end}A: ", "x".repeat(pick(&mut rng, &[500, 520]))),
            2..6 => "\r\nName: ".to_owned(),
            _ => format!("{}: ", pick(&mut rng, &NAMES)),
        };
        let pieces: Vec<_> = value.as_bytes().chunks(rng.usize(1..70)).collect();
        bytes.extend(head.bytes());
        bytes.extend(pieces.join(format!("{end} ").as_bytes()));
        bytes.extend(end.bytes());
    }
    bytes.extend(pick(&mut rng, &["", "\n", "\r\n\r\n", "Unended: x"]).bytes());
    bytes
}
