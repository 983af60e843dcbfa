//! Renames classes and packages inside the loader's own class files.

/// The bytes before the first constant: magic, two version numbers and the constant count.
const HEADER: usize = 10;

/// Replaces the internal name `from` with `to` in every string of the constant pool (JVMS 4.4), in
/// both its slashed and its dotted spelling.
pub(crate) fn rename(class: &[u8], from: &str, to: &str) -> Vec<u8> {
    let u16_at = |at: usize| usize::from(u16::from_be_bytes([class[at], class[at + 1]]));
    let dotted = |name: &str| name.replace('/', ".");
    let mut renamed = class[..HEADER].to_vec();
    let (mut at, mut slot) = (HEADER, 1);
    while slot < u16_at(HEADER - 2) {
        let tag = class[at];
        let length = match tag {
            1 => 3 + u16_at(at + 1),
            7 | 8 | 16 | 19 | 20 => 3,
            15 => 4,
            3 | 4 | 9..=12 | 17 | 18 => 5,
            5 | 6 => 9,
            _ => panic!("javac wrote the unknown constant tag {tag}"),
        };
        let constant = &class[at..at + length];
        match str::from_utf8(&constant[3..]) {
            Ok(text) if tag == 1 => {
                let text = text.replace(from, to).replace(&dotted(from), &dotted(to));
                let length = u16::try_from(text.len()).expect("the loader's strings are short");
                renamed.push(tag);
                renamed.extend(length.to_be_bytes());
                renamed.extend(text.bytes());
            }
            _ => renamed.extend(constant),
        }
        at += length;
        slot += if matches!(tag, 5 | 6) { 2 } else { 1 };
    }
    renamed.extend(&class[at..]);
    renamed
}
