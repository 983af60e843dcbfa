//! Reads one class file (JVMS chapter 4).

use cafebabe::{ClassFile, ParseOptions};

/// Major version 45 is Java 1.1, and each release since has added one.
const MAJOR_VERSION_OF_JAVA_0: u16 = 44;

#[derive(Debug, thiserror::Error)]
#[error("not a valid class file: {0}")]
pub struct ClassFileError(String);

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
pub(crate) fn parse(class: &[u8]) -> Result<ClassFile<'_>, ClassFileError> {
    cafebabe::parse_class_with_options(class, ParseOptions::default().parse_bytecode(false))
        .map_err(|error| ClassFileError(error.to_string()))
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
