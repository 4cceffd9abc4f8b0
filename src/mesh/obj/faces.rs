//! Face lines on their way to tobj: checked, and gathered in batches that it reads well.
//!
//! tobj misaligns its arrays when some corners of a group have a uv or a normal and others do
//! not, so a batch has faces of one form. It is fastest on small groups of neighbours, so a
//! large file has a batch for each window of vertices, in whatever order its faces come.

use std::collections::BTreeMap;

use super::words;
use crate::finding::Finding;
use crate::mesh::normals::Smoothing;

/// One number each for positions, uvs and normals.
pub type Triple = [u32; 3];

/// Far more vertices than fit in memory.
const HIGHEST_INDEX: u32 = 999_999_999;

pub const NOUNS: [&str; 3] = ["vertex", "texture coordinate", "normal"];
pub const KEYWORDS: [&str; 3] = ["v", "vt", "vn"];

/// A face's size and line, and what the lines before it say about it.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub corners: usize,
    pub line: u32,
    /// Counts the file's material names from 1. Before the first `usemtl` it is 0.
    pub material: u32,
    pub smoothing: Smoothing,
}

/// Which faces go in one batch, and the order in which batches go in the mesh.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub window: u32,
    /// Whether the corners have uvs, and whether they have normals.
    pub form: (bool, bool),
}

#[derive(Default)]
pub struct Batch {
    pub key: Key,
    pub corners: Vec<Triple>,
    pub styles: Vec<Style>,
}

#[derive(Default)]
pub struct Batches {
    current: Batch,
    /// How many faces in a row have gone into `current`.
    run: usize,
    waiting: BTreeMap<Key, Batch>,
}

impl Batches {
    /// Files a face away. If `may_finish`, it may return a batch that is unlikely to grow.
    pub fn add(
        &mut self,
        key: Key,
        corners: &[Triple],
        style: Style,
        may_finish: bool,
    ) -> Option<Batch> {
        const LONG_RUN: usize = 512;
        const FULL: usize = 1 << 15;
        let mut finished = None;
        if key != self.current.key || (self.run >= FULL && may_finish) {
            let next = self.waiting.remove(&key).unwrap_or(Batch { key, ..Batch::default() });
            let last = std::mem::replace(&mut self.current, next);
            if self.run >= LONG_RUN && may_finish {
                finished = Some(last);
            } else if !last.styles.is_empty() {
                self.waiting.insert(last.key, last);
            }
            self.run = 0;
        }
        self.current.corners.extend_from_slice(corners);
        self.current.styles.push(Style { corners: corners.len(), ..style });
        self.run += 1;
        finished
    }

    /// One of the batches that are left at the end of the file.
    pub fn take(&mut self) -> Option<Batch> {
        let batch = self.waiting.pop_first().map(|(_, batch)| batch);
        let batch = batch.unwrap_or_else(|| std::mem::take(&mut self.current));
        (!batch.styles.is_empty()).then_some(batch)
    }
}

/// Does what [`corners`] does, only faster, for a face that needs no mending.
pub fn plain_corners(mut text: &[u8], counts: Triple, corners: &mut Vec<Triple>) -> Option<()> {
    let (mut corner, mut slot) = ([0; 3], 0);
    loop {
        (corner[slot], text) = leading_index(text, counts[slot])?;
        match text {
            [b'/', ..] if slot < 2 && corner[0] != 0 => slot += 1,
            [] | [b' ' | b'\t', ..] => {
                if corner[0] != 0 {
                    corners.push(corner);
                }
                (corner, slot) = ([0; 3], 0);
            }
            _ => return None,
        }
        let [_, after @ ..] = text else { return Some(()) };
        text = after;
    }
}

/// The index at the start of `text`, or 0 if there is none, and what follows it.
fn leading_index(text: &[u8], count: u32) -> Option<(u32, &[u8])> {
    let (backwards, mut text) = match text {
        [b'1'..=b'9', ..] => (false, text),
        [b'-', b'1'..=b'9', ..] => (true, &text[1..]),
        _ => return Some((0, text)),
    };
    let mut index = 0;
    while let [digit @ b'0'..=b'9', after @ ..] = text {
        if index > HIGHEST_INDEX / 10 {
            return None;
        }
        (index, text) = (index * 10 + (*digit - b'0') as u32, after);
    }
    Some((if backwards { count.checked_sub(index)? + 1 } else { index }, text))
}

/// The corners of any face, with indices that count from the start of the file, and 0 for none.
/// `counts` are the vertices, uvs and normals so far.
pub fn corners(line: &str, text: &str, counts: Triple) -> Result<Vec<Triple>, Finding> {
    let corner = |word: &str| {
        let error =
            |message: String| Finding::error(message).quoting(line, words::span(line, word));
        let malformed = || {
            error(format!("`{}` is not a corner of a face", word.escape_debug()))
                .help("a corner is v, v/vt, v//vn or v/vt/vn, in whole numbers")
        };
        let mut corner = [0; 3];
        for (slot, digits) in word.trim_end_matches('/').split('/').enumerate() {
            let (&count, noun) = counts.get(slot).zip(NOUNS.get(slot)).ok_or_else(malformed)?;
            if slot > 0 && digits.is_empty() {
                continue;
            }
            // numpy writes indices as `3.0` or `3.000e+00` unless it is told not to.
            let spelled = || words::number(digits).filter(|index| index.fract() == 0.0);
            let index = digits.parse::<i32>().ok().map(f64::from).or_else(spelled);
            let index = index.ok_or_else(malformed)?;
            let absolute = if index < 0.0 { f64::from(count) + 1.0 + index } else { index };
            corner[slot] = match index {
                // Some exporters write 0 or -1 for what they do not have.
                ..=0.0 if slot > 0 && count == 0 => 0,
                0.0 => Err(error(format!("there is no {noun} 0")).help("OBJ counts from 1"))?,
                _ if absolute < 1.0 => {
                    Err(error(format!("there is no {noun} {digits}: only {count} come before it")))?
                }
                _ if absolute > HIGHEST_INDEX.into() => {
                    Err(error(format!("there is no {noun} {digits}")))?
                }
                _ => absolute as u32,
            };
        }
        Ok(corner)
    };
    words::split(text).map(corner).collect()
}
