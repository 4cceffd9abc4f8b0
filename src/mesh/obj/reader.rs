//! One pass over an OBJ file: its lines go through the filter, and its excerpts through tobj.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, TrySendError};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::excerpt::Excerpt;
use super::faces::KEYWORDS;
use super::filter::{Filter, Pass, Remarks, read_vertex};
use super::piece::Piece;
use super::words;
use crate::finding::Finding;
use crate::text::Lines;

/// The file's faces, and what else it said. This thread filters, and `helpers` more parse.
pub fn read(lines: Lines, pass: Pass, helpers: usize) -> Result<(Vec<Piece>, Remarks), Finding> {
    let (sender, queue) = mpsc::sync_channel(3 * helpers);
    let (queue, parsed) = (Mutex::new(queue), Mutex::new(Vec::new()));
    let work = |(order, excerpt): (usize, Excerpt)| {
        let piece = parse(excerpt);
        parsed.lock().unwrap_or_else(PoisonError::into_inner).push((order, piece));
    };
    let help = || std::iter::from_fn(|| queue.lock().ok()?.recv().ok()).for_each(work);
    let remarks = thread::scope(|scope| {
        (0..helpers).for_each(|_| drop(scope.spawn(help)));
        let mut order = 0;
        let remarks = filter(lines, pass, |excerpt| {
            order += 1;
            // Sooner than wait for a helper, it parses one itself.
            if let Err(TrySendError::Full(job)) = sender.try_send((order, excerpt)) {
                work(job);
            }
        });
        drop(sender);
        help();
        remarks
    })?;
    let mut parsed = parsed.into_inner().unwrap_or_else(PoisonError::into_inner);
    parsed.sort_by_key(|(order, _)| *order);
    Ok((parsed.into_iter().map(|(_, piece)| piece).collect::<Result<_, _>>()?, remarks))
}

fn filter(mut lines: Lines, pass: Pass, mut send: impl FnMut(Excerpt)) -> Result<Remarks, Finding> {
    let mut filter = Filter::new(pass);
    while let Some((number, line)) = lines.next_line().map_err(Finding::unreadable)? {
        filter.line(number, line)?;
        if let Some(excerpt) = filter.finished() {
            send(excerpt);
        }
    }
    filter.end_of_file()?;
    filter.rest().for_each(send);
    Ok(filter.remarks)
}

/// An error in a vertex quotes its line, but does not know its number.
fn parse(excerpt: Excerpt) -> Result<Piece, Finding> {
    // Polygons stay whole, because tobj would fan the concave ones too.
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let mut text = Text { rest: &excerpt.text, last_line: "" };
    let parsed = tobj::load_obj_buf(&mut text, &options, |_| Ok(Default::default()));
    // The filter had no complaint, so tobj met a line that only looked plain, like `v 1.2.3 0 0`.
    let (mut models, _) = parsed.map_err(|error| {
        fault(text.last_line.trim_end_matches('\n')).unwrap_or(Finding::error(error.to_string()))
    })?;
    let mesh = models.pop().map(|model| model.mesh).unwrap_or_default();
    Piece::new(excerpt.key, mesh, &excerpt.styles)
}

/// What is wrong with a `v`, `vt` or `vn` line.
pub fn fault(line: &str) -> Option<Finding> {
    let (keyword, rest) = words::keyword(line);
    read_vertex(KEYWORDS.iter().position(|known| *known == keyword)?, line, rest).err()
}

/// Text as a stream that knows where it stopped.
struct Text<'a> {
    rest: &'a str,
    last_line: &'a str,
}

impl BufRead for Text<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        Ok(self.rest.as_bytes())
    }

    fn consume(&mut self, bytes: usize) {
        (self.last_line, self.rest) = self.rest.split_at(bytes);
    }

    /// The one method that tobj calls. The default would check the UTF-8 all over again.
    fn read_line(&mut self, line: &mut String) -> io::Result<usize> {
        self.consume(memchr::memchr(b'\n', self.rest.as_bytes()).map_or(0, |end| end + 1));
        line.push_str(self.last_line);
        Ok(self.last_line.len())
    }
}

impl Read for Text<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
