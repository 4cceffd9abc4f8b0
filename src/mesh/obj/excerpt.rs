//! A batch of faces as an OBJ text of its own, with just the vertices that it uses.
//!
//! tobj wants every vertex up to a face's highest. With the faces renumbered, threads can parse
//! different batches and no vertex is parsed by all of them.

use super::faces::{Batch, Key, Style};

/// Plain lines that tobj can read with nothing before them.
pub struct Excerpt {
    pub key: Key,
    pub text: String,
    pub styles: Vec<Style>,
}

/// The `v`, `vt` and `vn` lines so far, still as text.
#[derive(Default)]
pub struct Vertices {
    lists: [List; 3],
    numerals: Numerals,
}

#[derive(Default)]
struct List {
    text: Vec<u8>,
    ends: Vec<usize>,
    /// Each line's number in the excerpt being written, or 0.
    numbers: Vec<u32>,
    /// The lines that have one.
    used: Vec<usize>,
}

impl Vertices {
    pub fn add(&mut self, slot: usize, line: &[u8]) {
        let list = &mut self.lists[slot];
        list.text.extend_from_slice(line);
        list.text.push(b'\n');
        list.ends.push(list.text.len());
        list.numbers.push(0);
    }

    /// Every index of the batch must be known, unless there is no line of its kind at all.
    pub fn excerpt(&mut self, batch: Batch) -> Excerpt {
        let Batch { key, corners, styles } = batch;
        let has = |slot: usize, wanted: bool| wanted && !self.lists[slot].ends.is_empty();
        let (uvs, normals) = (has(1, key.form.0), has(2, key.form.1));
        let Self { lists: [v, vt, vn], numerals } = self;
        let mut text = Vec::with_capacity(40 * corners.len());
        let (mut faces, mut rest) = (Vec::with_capacity(20 * corners.len()), &corners[..]);
        for style in &styles {
            let face;
            (face, rest) = rest.split_at(style.corners);
            faces.push(b'f');
            for &[position, uv, normal] in face {
                numerals.write(b' ', v.number(position, &mut text), &mut faces);
                if uvs {
                    numerals.write(b'/', vt.number(uv, &mut text), &mut faces);
                } else if normals {
                    faces.push(b'/');
                }
                if normals {
                    numerals.write(b'/', vn.number(normal, &mut text), &mut faces);
                }
            }
            faces.push(b'\n');
        }
        for List { numbers, used, .. } in &mut self.lists {
            used.drain(..).for_each(|line| numbers[line] = 0);
        }
        text.append(&mut faces);
        let text = String::from_utf8(text).expect("plain lines are ASCII");
        Excerpt { key, text, styles }
    }
}

impl List {
    /// A line's number in the excerpt, into which it is copied when first used.
    #[inline(always)]
    fn number(&mut self, index: u32, excerpt: &mut Vec<u8>) -> usize {
        let line = index as usize - 1;
        if self.numbers[line] == 0 {
            let start = if line == 0 { 0 } else { self.ends[line - 1] };
            excerpt.extend_from_slice(&self.text[start..self.ends[line]]);
            self.used.push(line);
            self.numbers[line] = self.used.len() as u32;
        }
        self.numbers[line] as usize
    }
}

/// Each number so far, spelt once: a place for a separator, its digits, and how long the two are.
#[derive(Default)]
struct Numerals(Vec<([u8; 11], u8)>);

impl Numerals {
    #[inline(always)]
    fn write(&mut self, separator: u8, number: usize, text: &mut Vec<u8>) {
        while self.0.len() <= number {
            self.spell_next();
        }
        // To copy a fixed length and take some back is several times faster than an exact copy.
        let ((bytes, length), start) = (&self.0[number], text.len());
        text.extend_from_slice(bytes);
        text[start] = separator;
        text.truncate(start + usize::from(*length));
    }

    #[cold]
    fn spell_next(&mut self) {
        let (digits, mut bytes) = (self.0.len().to_string(), [0; 11]);
        bytes[1..=digits.len()].copy_from_slice(digits.as_bytes());
        self.0.push((bytes, 1 + digits.len() as u8));
    }
}
