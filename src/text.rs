//! Bytes into text, for every kind of file that glprimer reads.

use std::io::{self, Read};

/// Reads UTF-8, or UTF-16 where a byte order mark says so. Bytes that are neither, such as a
/// Latin-1 name in a comment, become U+FFFD.
pub fn read(bytes: impl Read) -> io::Result<String> {
    let mut decoded = Vec::new();
    decoder(bytes).read_to_end(&mut decoded)?;
    Ok(String::from_utf8_lossy(&decoded).into())
}

fn decoder(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(bytes)
}

/// A file a line at a time, for files too large to hold. UTF-16 becomes UTF-8 as it does in
/// [`read`], but all other bytes are kept, so that names in other encodings stay distinct.
/// A line ends at LF, CRLF or CR.
pub struct Lines<'a> {
    source: Box<dyn Read + 'a>,
    /// Whole lines, of which those from `next` on are still to come.
    block: Vec<u8>,
    next: usize,
    /// What was read after the last whole line.
    rest: Vec<u8>,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(bytes: impl Read + 'a) -> Self {
        let source = Box::new(decoder(bytes));
        Self { source, block: Vec::new(), next: 0, rest: Vec::new(), number: 0 }
    }

    /// The next line without its ending, and its number, which counts from 1.
    pub fn next_line(&mut self) -> io::Result<Option<(usize, &[u8])>> {
        if self.next >= self.block.len() {
            self.read_block()?;
            if self.block.is_empty() {
                return Ok(None);
            }
        }
        let text = &self.block[self.next..];
        let end = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
        self.next += end + if matches!(text[end..], [b'\r', b'\n', ..]) { 2 } else { 1 };
        self.number += 1;
        Ok(Some((self.number, &text[..end])))
    }

    fn read_block(&mut self) -> io::Result<()> {
        const BLOCK: usize = 1 << 16;
        let mut bytes = std::mem::take(&mut self.block);
        bytes.clear();
        bytes.append(&mut self.rest);
        loop {
            let start = bytes.len();
            bytes.reserve(BLOCK);
            if self.source.by_ref().take(BLOCK as u64).read_to_end(&mut bytes)? < BLOCK {
                break;
            }
            // A CR at the very end may be half of a CRLF.
            let fresh = &bytes[start..];
            let fresh = fresh.strip_suffix(b"\r").unwrap_or(fresh);
            if let Some(end) = memchr::memrchr2(b'\n', b'\r', fresh) {
                self.rest = bytes.split_off(start + end + 1);
                break;
            }
        }
        (self.block, self.next) = (bytes, 0);
        Ok(())
    }
}
