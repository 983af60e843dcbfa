//! Lists the texts in a class file's constant pool (JVMS 4.4), which is far quicker than parsing it.

use std::io::Read;

use nestjar_archive::{TreeEntry, limits};

/// The texts, up to any damage.
pub(crate) struct Texts<'b> {
    /// One more than those that are left, as the class file counts them.
    slots: u16,
    rest: &'b [u8],
}

impl<'b> Texts<'b> {
    pub fn of(class: &'b [u8]) -> Self {
        let (slots, rest) = match class {
            [_, _, _, _, _, _, _, _, high, low, rest @ ..] => {
                (u16::from_be_bytes([*high, *low]), rest)
            }
            _ => (u16::MAX, &[][..]),
        };
        Self { slots, rest }
    }

    fn are_all_there(mut self) -> bool {
        self.by_ref().for_each(drop);
        self.slots <= 1
    }
}

impl<'b> Iterator for Texts<'b> {
    type Item = &'b [u8];

    fn next(&mut self) -> Option<&'b [u8]> {
        while self.slots > 1 {
            let (size, slots) = match *self.rest {
                [1, high, low, ..] => (3 + usize::from(u16::from_be_bytes([high, low])), 1),
                [7 | 8 | 16 | 19 | 20, ..] => (3, 1),
                [15, ..] => (4, 1),
                [3 | 4 | 9..=12 | 17 | 18, ..] => (5, 1),
                [5 | 6, ..] => (9, 2),
                _ => return None,
            };
            let constant = self.rest.split_off(..size)?;
            self.slots -= slots;
            if let [1, _, _, text @ ..] = constant {
                return Some(text);
            }
        }
        None
    }
}

/// The start of a class file, with all its constants. The code after them is about half of the
/// work of inflating it.
pub(crate) fn read_start(class: &TreeEntry) -> Option<Vec<u8>> {
    let size = class.size().min(limits::WHOLE_ENTRY_BYTES) as usize;
    let (mut reader, mut start) = (class.reader().ok()?, Vec::new());
    for eighths in 5..=8 {
        let length = start.len();
        start.resize(size * eighths / 8, 0);
        reader.read_exact(&mut start[length..]).ok()?;
        if Texts::of(&start).are_all_there() {
            break;
        }
    }
    Some(start)
}
