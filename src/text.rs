//! Bytes into text, for every kind of file that glprimer reads.

use std::io::{self, Read};

/// Reads UTF-8, or UTF-16 where a byte order mark says so. Bytes that are neither, such as a
/// Latin-1 name in a comment, become U+FFFD.
pub fn read(bytes: impl Read) -> io::Result<String> {
    let mut decoded = Vec::new();
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .build(bytes)
        .read_to_end(&mut decoded)?;
    Ok(String::from_utf8_lossy(&decoded).into_owned())
}
