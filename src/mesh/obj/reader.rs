//! One pass over an OBJ file: its lines, through the filter, into tobj.

use std::io::{self, BufRead, Read};

use super::deal::Hand;
use super::faces::KEYWORDS;
use super::filter::{Filter, Pass, Remarks, read_vertex};
use super::piece::Piece;
use super::words;
use crate::finding::Finding;
use crate::text::Lines;

/// The faces that are this pass's share, and what else the file said.
pub fn read(lines: Lines, pass: Pass, hand: Hand) -> Result<(Vec<Piece>, Remarks), Finding> {
    // Polygons stay whole, because tobj would fan the concave ones too.
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let filter = Filter::new(pass, hand);
    let mut reader = Reader { lines, filter, number: 0, taken: 0, ended: false, failure: None };
    let parsed = tobj::load_obj_buf(&mut reader, &options, |_| Ok(Default::default()));
    let (models, _) = parsed.map_err(|error| reader.explain(error))?;
    let groups = models.into_iter().zip(reader.filter.groups);
    let pieces = groups.map(|(model, (key, styles))| Piece::new(key, model.mesh, &styles));
    Ok((pieces.collect(), reader.filter.remarks))
}

/// The filter's output as a stream, made only as fast as tobj takes it.
struct Reader<'a> {
    lines: Lines<'a>,
    filter: Filter,
    /// The last line that went into the filter.
    number: usize,
    /// How many bytes of the filter's output tobj has had.
    taken: usize,
    ended: bool,
    /// Why the filter stopped, since tobj keeps no error but its own.
    failure: Option<Finding>,
}

impl Reader<'_> {
    fn refill(&mut self) -> Result<(), Finding> {
        self.filter.output.clear();
        self.taken = 0;
        while !self.ended && self.filter.output.is_empty() {
            if let Some((number, line)) = self.lines.next_line().map_err(Finding::unreadable)? {
                self.number = number;
                self.filter.line(number, line)?;
            } else {
                self.ended = true;
                self.filter.end_of_file()?;
            }
        }
        if self.filter.output.is_empty() {
            self.filter.drain();
        }
        Ok(())
    }

    /// Where the filter had no complaint, tobj met a line that only looked plain, like `v 1.2.3 0 0`.
    fn explain(&mut self, error: tobj::LoadError) -> Finding {
        self.failure.take().unwrap_or_else(|| {
            let line = self.filter.output.trim_end();
            let (keyword, rest) = words::keyword(line);
            let slot = KEYWORDS.iter().position(|known| *known == keyword);
            let cause = slot.and_then(|slot| read_vertex(slot, line, rest).err());
            cause.unwrap_or_else(|| Finding::error(error.to_string())).at_line(self.number)
        })
    }
}

impl BufRead for Reader<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.taken == self.filter.output.len()
            && let Err(failure) = self.refill()
        {
            self.failure = Some(failure);
            return Err(io::ErrorKind::InvalidData.into());
        }
        Ok(&self.filter.output.as_bytes()[self.taken..])
    }

    fn consume(&mut self, bytes: usize) {
        self.taken += bytes;
    }

    /// The one method that tobj calls. The default would check the UTF-8 all over again.
    fn read_line(&mut self, line: &mut String) -> io::Result<usize> {
        let length = memchr::memchr(b'\n', self.fill_buf()?).map_or(0, |end| end + 1);
        line.push_str(&self.filter.output[self.taken..self.taken + length]);
        self.consume(length);
        Ok(length)
    }
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
