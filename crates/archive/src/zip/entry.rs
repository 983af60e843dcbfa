//! One entry of a zip, and its bytes.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;

use flate2::bufread::DeflateDecoder;

use super::Zip;
use super::record::{LOCAL_SIGNATURE, Record};
use crate::bytes::{Bytes, u16_at};
use crate::{Error, Problem, Result, limits};

const LOCAL_HEADER_LENGTH: usize = 30;
/// Deflate cannot expand its input further than this.
const MAX_DEFLATE_RATIO: u64 = 1032;
const WRONG_SIZE: Problem = Problem::Damaged("its size is not what the zip directory says");

#[derive(Clone, Copy, Debug)]
pub struct Entry<'z> {
    zip: &'z Zip,
    record_offset: u32,
    record: Record<'z>,
}

impl<'z> Entry<'z> {
    pub(super) fn new(zip: &'z Zip, record_offset: u32, record: Record<'z>) -> Self {
        Self {
            zip,
            record_offset,
            record,
        }
    }

    pub fn name(&self) -> &'z str {
        self.record.name
    }

    pub fn is_folder(&self) -> bool {
        self.name().ends_with('/')
    }

    pub fn is_stored(&self) -> bool {
        self.record.stored
    }

    pub fn size(&self) -> u64 {
        self.record.size
    }

    pub fn compressed_size(&self) -> u64 {
        self.record.compressed_size
    }

    pub fn crc32(&self) -> u32 {
        self.record.crc32
    }

    pub fn comment(&self) -> &'z [u8] {
        self.record.comment
    }

    /// Where its record starts within the zip directory, which also orders entries.
    pub fn record_offset(&self) -> u32 {
        self.record_offset
    }

    /// `ZIP!/NAME`, for messages.
    pub fn location(&self) -> String {
        format!("{}!/{}", self.zip.location(), self.name())
    }

    /// Its bytes as they lie in the zip: still compressed, and unchecked.
    pub fn raw(&self) -> Result<&'z [u8]> {
        Ok(&self.zip.bytes()[self.data_range()?])
    }

    /// Its whole content, checked against its size and CRC-32.
    pub fn read(&self) -> Result<Cow<'z, [u8]>> {
        limits::check("its size", self.size(), limits::WHOLE_ENTRY_BYTES)
            .map_err(|problem| problem.at(self.location()))?;
        let raw = self.raw()?;
        if self.is_stored() {
            self.check(raw.len() as u64, crc32fast::hash(raw))
                .map_err(|problem| problem.at(self.location()))?;
            return Ok(Cow::Borrowed(raw));
        }
        let capacity = self.size().min(raw.len() as u64 * MAX_DEFLATE_RATIO);
        let mut content = Vec::with_capacity(capacity as usize);
        self.reader()?
            .read_to_end(&mut content)
            .map_err(|error| Error::io(self.location(), error))?;
        Ok(Cow::Owned(content))
    }

    /// Its content as a stream, which fails rather than pass its size or end with a wrong CRC-32.
    pub fn reader(&self) -> Result<impl Read + use<'z>> {
        let raw = self.raw()?;
        let content: Box<dyn Read> = match self.is_stored() {
            true => Box::new(raw),
            false => Box::new(DeflateDecoder::new(raw)),
        };
        Ok(CheckedReader {
            entry: *self,
            content,
            size: 0,
            crc32: crc32fast::Hasher::new(),
        })
    }

    /// Checks its size and CRC-32, however large it is.
    pub fn verify(&self) -> Result<()> {
        if self.is_stored() {
            let raw = self.raw()?;
            let checked = self.check(raw.len() as u64, crc32fast::hash(raw));
            return checked.map_err(|problem| problem.at(self.location()));
        }
        let copied = io::copy(&mut self.reader()?, &mut io::sink());
        copied
            .map(drop)
            .map_err(|error| Error::io(self.location(), error))
    }

    /// Opens it as a nested jar: in place if it is stored, else through a nameless temporary file.
    pub fn open_jar(&self) -> Result<Zip> {
        if self.is_stored() {
            return Zip::parse(self.location(), self.zip.0.bytes.slice(self.data_range()?));
        }
        limits::check("its size", self.size(), limits::INFLATED_JAR_BYTES)
            .map_err(|problem| problem.at(self.location()))?;
        let mut reader = io::BufReader::with_capacity(1 << 16, self.reader()?);
        let inflated = tempfile::tempfile()
            .map_err(|error| io::Error::other(format!("cannot create a temporary file: {error}")))
            .and_then(|mut file| io::copy(&mut reader, &mut file).and_then(|_| Bytes::map(&file)))
            .map_err(|error| Error::io(self.location(), error))?;
        Zip::parse(self.location(), inflated)
    }

    pub(super) fn header_position(&self) -> usize {
        let offset = usize::try_from(self.record.header_offset).unwrap_or(usize::MAX);
        offset.saturating_add(self.zip.directory().shift)
    }

    fn data_range(&self) -> Result<Range<usize>> {
        let locate = || {
            let before_directory = &self.zip.bytes()[..self.zip.directory().start];
            let position = self.header_position();
            let header = before_directory
                .get(position..)?
                .get(..LOCAL_HEADER_LENGTH)?;
            let names = usize::from(u16_at(header, 26)) + usize::from(u16_at(header, 28));
            let start = position + LOCAL_HEADER_LENGTH + names;
            let end = start.checked_add(usize::try_from(self.compressed_size()).ok()?)?;
            (header.starts_with(LOCAL_SIGNATURE) && end <= before_directory.len())
                .then_some(start..end)
        };
        locate().ok_or_else(|| {
            Problem::Damaged("it is not where the zip directory says").at(self.location())
        })
    }

    fn check(&self, size: u64, actual: u32) -> Result<(), Problem> {
        let expected = self.crc32();
        if size != self.size() {
            Err(WRONG_SIZE)
        } else if actual != expected {
            Err(Problem::Checksum { expected, actual })
        } else {
            Ok(())
        }
    }
}

struct CheckedReader<'z> {
    entry: Entry<'z>,
    content: Box<dyn Read + 'z>,
    size: u64,
    crc32: crc32fast::Hasher,
}

impl Read for CheckedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self
            .content
            .read(buffer)
            .map_err(|_| Problem::Damaged("its compressed data is invalid"))?;
        self.size += count as u64;
        self.crc32.update(&buffer[..count]);
        if self.size > self.entry.size() {
            return Err(WRONG_SIZE.into());
        }
        if count == 0 && !buffer.is_empty() {
            self.entry.check(self.size, self.crc32.clone().finalize())?;
        }
        Ok(count)
    }
}
