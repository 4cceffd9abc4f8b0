//! The filter between an OBJ file and tobj. Plain lines pass as they are, others are rewritten
//! as plain ones, and what cannot be mended is reported with its line, which tobj does not know.

use std::fmt::Write;

use bstr::ByteSlice;
use glam::DVec3;
use rustc_hash::FxHashMap;

use super::excerpt::{Excerpt, Vertices};
use super::faces::{self, Batch, Batches, KEYWORDS, Key, NOUNS, Style, Triple};
use super::{names, words};
use crate::finding::{Finding, Level};
use crate::mesh::normals::Smoothing;

/// Statements of the format that add nothing to a picture of triangles.
const IGNORED: &str = "o g vp mg cstype deg bmat step curv2 parm trim hole scrv sp \
    end con bevel c_interp d_interp lod maplib usemap shadow_obj trace_obj ctech stech vc";

/// How to go through a file once.
#[derive(Clone, Copy, Default)]
pub struct Pass {
    /// Subtracted from every position, before it is rounded to `f32`.
    pub origin: DVec3,
    /// tobj needs a colour on every vertex or on none.
    pub colored: bool,
    /// How many vertices in a row have their faces batched together.
    pub window: u32,
}

/// A name from a `usemtl` or `mtllib` line.
pub struct Mention {
    pub name: Vec<u8>,
    pub line: usize,
}

/// What a file says besides its geometry.
#[derive(Default)]
pub struct Remarks {
    pub libraries: Vec<Mention>,
    pub materials: Vec<Mention>,
    /// The first of each kind.
    pub warnings: Vec<Finding>,
    /// The first line with a position that is infinite or not a number.
    pub not_finite: Option<usize>,
    /// A colour turned up after vertices without one, so the pass has to be run again.
    pub late_color: bool,
    pub counts: Triple,
}

#[derive(Default)]
pub struct Filter {
    pub remarks: Remarks,
    pass: Pass,
    line: usize,
    /// The start of a statement that goes on in the next line.
    continued: Vec<u8>,
    style: Style,
    material_numbers: FxHashMap<Vec<u8>, u32>,
    vertices: Vertices,
    /// Those of the face in hand.
    corners: Vec<Triple>,
    batches: Batches,
    finished: Option<Batch>,
    /// Indices that pointed past everything before them, with their lines, in rising order.
    ahead: [Vec<(u32, usize)>; 3],
}

impl Filter {
    pub fn new(pass: Pass) -> Self {
        Self { pass, ..Self::default() }
    }

    pub fn line(&mut self, number: usize, line: &[u8]) -> Result<(), Finding> {
        if self.continued.is_empty() {
            self.line = number;
            if self.pass_if_plain(line) {
                return Ok(());
            }
        }
        if let Some(start) = without_continuation(line) {
            self.continued.extend(start.iter().chain(b" "));
            return Ok(());
        }
        let mut statement = std::mem::take(&mut self.continued);
        statement.extend_from_slice(line);
        self.mend(&statement).map_err(|error| error.at_line(self.line))
    }

    /// Checks what only the whole file can tell.
    pub fn end_of_file(&mut self) -> Result<(), Finding> {
        self.line(self.line, b"")?;
        for slot in 0..3 {
            let (count, noun, keyword) = (self.remarks.counts[slot], NOUNS[slot], KEYWORDS[slot]);
            let Some(&(index, line)) = self.ahead[slot].iter().find(|(index, _)| *index > count)
            else {
                continue;
            };
            if slot == 0 || count > 0 {
                let message = format!("there is no {noun} {index}: the file has {count}");
                return Err(Finding::error(message).at_line(line));
            }
            self.line = line;
            self.warn(&format!("faces refer to {noun}s, but the file has no `{keyword}` line"));
        }
        Ok(())
    }

    /// What the last line has made ready for tobj.
    pub fn finished(&mut self) -> Option<Excerpt> {
        Some(self.vertices.excerpt(self.finished.take()?))
    }

    /// All that is left at the end of the file.
    pub fn rest(&mut self) -> impl Iterator<Item = Excerpt> {
        let batches =
            self.finished.take().into_iter().chain(std::iter::from_fn(|| self.batches.take()));
        batches.map(|batch| self.vertices.excerpt(batch))
    }

    /// Takes the line as it stands if tobj will get it right, as it does nearly every line.
    fn pass_if_plain(&mut self, line: &[u8]) -> bool {
        let (slot, numbers, fewest, most) = match line {
            [b'f', b' ' | b'\t', corners @ ..] => {
                self.corners.clear();
                let read = faces::plain_corners(corners, self.remarks.counts, &mut self.corners);
                return read.map(|()| self.face()).is_some();
            }
            [b'v', b' ' | b'\t', numbers @ ..] if self.pass.origin == DVec3::ZERO => {
                if self.pass.colored { (0, numbers, 6, 6) } else { (0, numbers, 3, 3) }
            }
            [b'v', b't', b' ' | b'\t', numbers @ ..] => (1, numbers, 2, 3),
            [b'v', b'n', b' ' | b'\t', numbers @ ..] => (2, numbers, 3, 3),
            _ => return false,
        };
        let plain =
            matches!(words::count_plain_numbers(numbers), Some(n) if n == fewest || n == most);
        if plain {
            self.remarks.counts[slot] += 1;
            self.vertices.add(slot, line);
        }
        plain
    }

    fn face(&mut self) {
        let first = match self.corners[..] {
            [] => return,
            [_] | [_, _] => return self.warn("faces with fewer than three corners are left out"),
            [[first, ..], ..] => first,
        };
        // It has uvs only if every corner has, and normals likewise.
        let highest: Triple = std::array::from_fn(|slot| {
            let mut indices = self.corners.iter().map(|corner| corner[slot]);
            indices.try_fold(0, |most, index| (index != 0).then(|| index.max(most))).unwrap_or(0)
        });
        let mut all_known = true;
        for (slot, ahead) in self.ahead.iter_mut().enumerate() {
            let (count, furthest) = (self.remarks.counts[slot], ahead.last().map_or(0, |a| a.0));
            if highest[slot] > count && highest[slot] > furthest {
                ahead.push((highest[slot], self.line));
            }
            all_known &= highest[slot] <= count && furthest <= count;
        }
        let key =
            Key { window: first / self.pass.window, form: (highest[1] != 0, highest[2] != 0) };
        self.style.line = self.line as u32;
        self.finished = self.batches.add(key, &self.corners, self.style, all_known);
    }

    fn mend(&mut self, bytes: &[u8]) -> Result<(), Finding> {
        let line = &*bytes.to_str_lossy();
        let (keyword, rest) = words::keyword(line);
        match &*keyword {
            "v" => self.vertex(0, line, rest)?,
            "vt" => self.vertex(1, line, rest)?,
            "vn" => self.vertex(2, line, rest)?,
            "f" | "fo" => {
                self.corners = faces::corners(line, rest, self.remarks.counts)?;
                self.face();
            }
            "s" => self.style.smoothing = smoothing(words::split(rest).next().unwrap_or("off")),
            "usemtl" => self.use_material(names::after_keyword(bytes)),
            "mtllib" => {
                let name = names::after_keyword(bytes).into();
                self.remarks.libraries.push(Mention { name, line: self.line });
            }
            "p" | "l" | "curv" | "surf" => {
                self.remark(Level::Note, "points, lines, curves and curved surfaces are left out");
            }
            other if other.is_empty() || other.starts_with(['#', '$']) => {}
            other if IGNORED.split(' ').any(|known| known == other) => {}
            _ => self.warn("this is not an OBJ statement; it and any like it are left out"),
        }
        Ok(())
    }

    fn vertex(&mut self, slot: usize, line: &str, rest: &str) -> Result<(), Finding> {
        let mut numbers = read_vertex(slot, line, rest)?;
        if slot == 0 {
            // A fourth number is a weight for curves and a seventh is alpha.
            if numbers.len() >= 6 && !self.pass.colored {
                self.pass.colored = self.remarks.counts[0] == 0;
                self.remarks.late_color = !self.pass.colored;
            }
            if numbers.len() < 6 || !self.pass.colored {
                numbers.truncate(3);
            }
            numbers.resize(if self.pass.colored { 6 } else { 3 }, f64::NAN);
            (0..3).for_each(|axis| numbers[axis] -= self.pass.origin[axis]);
            if !DVec3::from_slice(&numbers).as_vec3().is_finite() {
                self.remarks.not_finite.get_or_insert(self.line);
            }
        } else {
            numbers.resize(slot + 1, 0.0);
        }
        self.remarks.counts[slot] += 1;
        let mut plain = KEYWORDS[slot].to_owned();
        for number in numbers {
            let _ = write!(plain, " {:e}", number as f32);
        }
        self.vertices.add(slot, plain.as_bytes());
        Ok(())
    }

    fn use_material(&mut self, name: &[u8]) {
        self.style.material = self.material_numbers.get(name).copied().unwrap_or_else(|| {
            self.remarks.materials.push(Mention { name: name.into(), line: self.line });
            self.material_numbers.insert(name.into(), self.remarks.materials.len() as u32);
            self.remarks.materials.len() as u32
        });
    }

    fn warn(&mut self, message: &str) {
        self.remark(Level::Warning, message);
    }

    fn remark(&mut self, level: Level, message: &str) {
        if self.remarks.warnings.iter().all(|warning| warning.message != message) {
            self.remarks.warnings.push(Finding::new(level, message).at_line(self.line));
        }
    }
}

/// The line up to its final backslash, if that continues the statement in the next line.
fn without_continuation(line: &[u8]) -> Option<&[u8]> {
    let start = line.trim_end_with(char::is_whitespace).strip_suffix(b"\\")?;
    // A comment or a name may well end in a Windows folder.
    let is_prose = line.contains(&b'#')
        || matches!(&*words::keyword(&line.to_str_lossy()).0, "o" | "g" | "usemtl");
    let ends_a_character = !line.is_utf8() && names::may_be_trail_byte(line, start.len());
    (!is_prose && !ends_a_character).then_some(start)
}

/// The numbers of a `v`, `vt` or `vn` line, of which `rest` is what follows the keyword.
pub fn read_vertex(slot: usize, line: &str, rest: &str) -> Result<Vec<f64>, Finding> {
    let error = |message, word| Finding::error(message).quoting(line, words::span(line, word));
    let rest = words::unhash(rest);
    let numbers = words::numbers(&rest)
        .map_err(|word| error(format!("`{}` is not a number", word.escape_debug()), word))?;
    let needs = match (slot, numbers.len()) {
        (0, 3 | 4 | 6 | 7) | (1, 1..=4) | (2, 3 | 4) => return Ok(numbers),
        (0, _) => "x y z, or x y z r g b",
        (1, _) => "u v",
        _ => "x y z",
    };
    let (noun, count) = (NOUNS[slot], numbers.len());
    Err(error(format!("a {noun} is {needs}, but the count of numbers here is {count}"), ""))
}

fn smoothing(word: &str) -> Smoothing {
    match word.parse::<u64>() {
        Ok(0) => Smoothing::Flat,
        // 3ds Max writes its groups as 32 flags, sometimes with a sign.
        Ok(group) => Smoothing::Group(group as u32),
        Err(_) if word.eq_ignore_ascii_case("off") => Smoothing::Flat,
        Err(_) => Smoothing::Group(word.parse::<i32>().unwrap_or(1).cast_unsigned()),
    }
}
