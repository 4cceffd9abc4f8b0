//! The names of materials and files. OBJ declares no encoding, so they stay bytes.

use bstr::ByteSlice;
use rustc_hash::FxHashMap;

use super::words::is_blank;

/// What follows the keyword of a line.
pub fn after_keyword(line: &[u8]) -> &[u8] {
    let rest = line.trim_start_with(is_blank).trim_start_with(|c| !is_blank(c));
    // In another encoding, the bytes of a no-break space may be a letter.
    let is_utf8 = rest.is_utf8();
    rest.trim_with(|c| is_blank(c) && (is_utf8 || c.is_ascii()))
}

pub fn without_comment(name: &[u8]) -> &[u8] {
    name.split_once_str("#").map_or(name, |(before, _)| before.trim_ascii_end())
}

/// Whether the byte at `index` could be the second half of a character. In Shift-JIS, GBK and
/// Big5 such a trail byte can be any from `@` up, which includes the letters, `_` and `\`.
pub fn may_be_trail_byte(name: &[u8], index: usize) -> bool {
    index > 0 && !name[index - 1].is_ascii() && name[index] >= b'@'
}

/// The name in lower case, without the `ignored` characters. Possible trail bytes are unchanged.
pub fn folded(name: &[u8], ignored: &[char]) -> Vec<u8> {
    if let Ok(text) = name.to_str() {
        return text.to_lowercase().replace(ignored, "").into();
    }
    let fold = |(index, &byte): (usize, &u8)| match may_be_trail_byte(name, index) {
        true => Some(byte),
        false => (!ignored.contains(&byte.into())).then(|| byte.to_ascii_lowercase()),
    };
    name.iter().enumerate().filter_map(fold).collect()
}

/// The name for a message: as it is if it is UTF-8, and otherwise with escapes such as `\xe9`.
pub fn shown(name: &[u8]) -> String {
    name.to_str().map_or_else(|_| name.escape_ascii().to_string(), str::to_owned)
}

/// A table in which a name that is given several values has none, so that no guess is made.
pub fn unique<T>(entries: impl Iterator<Item = (Vec<u8>, T)>) -> FxHashMap<Vec<u8>, Option<T>> {
    let mut table = FxHashMap::default();
    for (name, value) in entries {
        table.entry(name).and_modify(|value| *value = None).or_insert(Some(value));
    }
    table
}
