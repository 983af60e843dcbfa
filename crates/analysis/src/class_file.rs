//! Reads one class file (JVMS chapter 4).

use std::fmt::Display;
use std::panic;
use std::sync::Once;

use cafebabe::{ClassFile, ParseOptions};
use nestjar_archive::Problem;

/// Major version 45 is Java 1.1, and each release since has added one.
const MAJOR_VERSION_OF_JAVA_0: u16 = 44;

/// The oldest Java release that loads a class file, or `None` if it is not one.
///
/// Only the first eight bytes are read.
pub fn java_version(class: &[u8]) -> Option<u32> {
    let [0xCA, 0xFE, 0xBA, 0xBE, _, _, high, low, ..] = *class else {
        return None;
    };
    let major = u16::from_be_bytes([high, low]);
    major.checked_sub(MAJOR_VERSION_OF_JAVA_0).map(u32::from)
}

/// Parses all but the instructions: the constant pool already names whatever they use.
pub(crate) fn parse(class: &[u8]) -> Result<ClassFile<'_>, Problem> {
    parse_with(class, ParseOptions::default().parse_bytecode(false))
}

pub(crate) fn parse_with_instructions(class: &[u8]) -> Result<ClassFile<'_>, Problem> {
    parse_with(class, &ParseOptions::default())
}

/// The parser panics on a name that is not UTF-8, as damage and obfuscators both make.
fn parse_with<'a>(class: &'a [u8], options: &ParseOptions) -> Result<ClassFile<'a>, Problem> {
    static QUIET: Once = Once::new();
    QUIET.call_once(silence_the_parsers_panics);
    let parsed = panic::catch_unwind(|| cafebabe::parse_class_with_options(class, options));
    let invalid =
        |reason: &dyn Display| Problem::Invalid(format!("not a valid class file: {reason}"));
    let parsed = parsed.map_err(|_| invalid(&"a constant cannot be read"))?;
    parsed.map_err(|error| invalid(&error))
}

fn silence_the_parsers_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |report| {
        if !report
            .location()
            .is_some_and(|it| it.file().contains("cafebabe"))
        {
            usual(report);
        }
    }));
}

/// The superclass, then the interfaces.
pub(crate) fn supertypes<'c>(class: &'c ClassFile) -> impl Iterator<Item = &'c str> {
    class
        .super_class
        .iter()
        .chain(&class.interfaces)
        .map(|name| &**name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_header_gives_the_java_release() {
        assert_eq!(java_version(b"\xCA\xFE\xBA\xBE\0\0\0\x34"), Some(8));
        assert_eq!(java_version(b"\xCA\xFE\xBA\xBE\xFF\xFF\0\x45..."), Some(25));
    }

    #[test]
    fn other_bytes_have_no_release() {
        assert_eq!(java_version(b"\xCA\xFE\xBA\xBE\0\0\0"), None);
        assert_eq!(java_version(b"public class A {}"), None);
        // A Mach-O universal binary has the same magic number, then a small count.
        assert_eq!(java_version(b"\xCA\xFE\xBA\xBE\0\0\0\x02"), None);
    }
}
