//! Finds a zip's directory from its end records (APPNOTE 4.3.14 to 4.3.16).

use std::ops::Range;

use super::record::{LOCAL_SIGNATURE, RECORD_SIGNATURE};
use crate::bytes::{u16_at, u32_at, u64_at};
use crate::{Problem, limits};

const END_SIGNATURE: &[u8] = b"PK\x05\x06";
const END_LENGTH: usize = 22;
const END64_SIGNATURE: &[u8] = b"PK\x06\x06";
const END64_LENGTH: usize = 56;
const LOCATOR_SIGNATURE: &[u8] = b"PK\x06\x07";
const LOCATOR_LENGTH: usize = 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Directory {
    pub start: usize,
    pub length: usize,
    /// What to add to local header offsets: the length of a prefix that they do not count.
    pub shift: usize,
}

/// What an end record says. The directory ends where the record starts.
struct End {
    position: usize,
    count: u64,
    length: u64,
    offset: u64,
}

impl Directory {
    pub fn locate(zip: &[u8]) -> Result<Self, Problem> {
        if zip.is_empty() {
            return Err(Problem::Empty);
        }
        let after_last = (zip.len() + 1).saturating_sub(END_LENGTH);
        let first = after_last.saturating_sub(usize::from(u16::MAX) + 1);
        for at in (first..after_last).rev() {
            if !zip[at..].starts_with(END_SIGNATURE) {
                continue;
            }
            let end = End::read(zip, at);
            let ends_file = at + END_LENGTH + usize::from(u16_at(zip, at + 20)) == zip.len();
            match end.directory() {
                Some(directory) if ends_file || directory.has_signatures(zip) => {
                    limits::check("the number of entries", end.count, limits::ENTRIES)?;
                    limits::check("its directory's size", end.length, limits::DIRECTORY_BYTES)?;
                    if directory.is_of_nested_jar(zip, at) {
                        return Err(Problem::Truncated);
                    }
                    return Ok(directory);
                }
                None if ends_file => {
                    return Err(Problem::Damaged("its directory lies outside the file"));
                }
                _ => {}
            }
        }
        let is_zip = zip.starts_with(LOCAL_SIGNATURE) || has_entry_after_script(zip);
        Err(if is_zip {
            Problem::Truncated
        } else {
            Problem::NotZip
        })
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.length
    }

    /// The JDK's test for an end record that padding follows.
    fn has_signatures(self, zip: &[u8]) -> bool {
        zip[self.start..].starts_with(RECORD_SIGNATURE)
            && zip[self.shift..].starts_with(LOCAL_SIGNATURE)
    }

    /// A truncated archive ends in one of its stored jars, which would pass for a zip with a long
    /// prefix. That jar's own local header, just before it, gives it away.
    fn is_of_nested_jar(self, zip: &[u8], end_position: usize) -> bool {
        let longest_header = 30 + 2 * usize::from(u16::MAX);
        let size =
            end_position + END_LENGTH + usize::from(u16_at(zip, end_position + 20)) - self.shift;
        (self.shift.saturating_sub(longest_header)..self.shift.saturating_sub(29)).any(|at| {
            zip[at..].starts_with(LOCAL_SIGNATURE) && {
                let names = usize::from(u16_at(zip, at + 26)) + usize::from(u16_at(zip, at + 28));
                let declared = u32_at(zip, at + 18);
                at + 30 + names == self.shift
                    && (declared as usize == size || [0, u32::MAX].contains(&declared))
            }
        })
    }
}

fn has_entry_after_script(zip: &[u8]) -> bool {
    let head = &zip[..zip.len().min(1 << 16)];
    zip.starts_with(b"#!") && head.windows(4).any(|bytes| bytes == LOCAL_SIGNATURE)
}

impl End {
    fn read(zip: &[u8], position: usize) -> Self {
        let end = Self {
            position,
            count: u16_at(zip, position + 10).into(),
            length: u32_at(zip, position + 12).into(),
            offset: u32_at(zip, position + 16).into(),
        };
        end.zip64(zip).unwrap_or(end)
    }

    /// The zip64 end record, if there is one that agrees with this one.
    fn zip64(&self, zip: &[u8]) -> Option<Self> {
        let locator = self.position.checked_sub(LOCATOR_LENGTH)?;
        if !zip[locator..].starts_with(LOCATOR_SIGNATURE) {
            return None;
        }
        // A prepended script moves the record away from where the locator says it is.
        let adjacent = locator.checked_sub(END64_LENGTH)?;
        let declared = usize::try_from(u64_at(zip, locator + 8)).ok()?;
        let position = [declared, adjacent]
            .into_iter()
            .find(|&at| at <= adjacent && zip[at..].starts_with(END64_SIGNATURE))?;
        let wide = Self {
            position,
            count: u64_at(zip, position + 32),
            length: u64_at(zip, position + 40),
            offset: u64_at(zip, position + 48),
        };
        let agrees = [wide.count, u16::MAX.into()].contains(&self.count)
            && [wide.length, u32::MAX.into()].contains(&self.length)
            && [wide.offset, u32::MAX.into()].contains(&self.offset);
        agrees.then_some(wide)
    }

    fn directory(&self) -> Option<Directory> {
        let length = usize::try_from(self.length).ok()?;
        let start = self.position.checked_sub(length)?;
        let shift = start.checked_sub(usize::try_from(self.offset).ok()?)?;
        Some(Directory {
            start,
            length,
            shift,
        })
    }
}
