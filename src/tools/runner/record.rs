//! Writes pictures to disk: a screenshot, a numbered sequence or a GIF.

use std::collections::VecDeque;
use std::io::{BufWriter, Seek};
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::Result;
use glam::UVec2;
use indicatif::{ProgressBar, ProgressStyle};

use crate::finding::Finding;
use crate::output::{folder_of, write_new};
use crate::picture::Picture;
use crate::window::write_file;

/// Writes to the first of `STEM_0000.png`, `STEM_0001.png`… that is not taken.
pub fn screenshot(stem: &str, picture: &Picture) -> Result<PathBuf> {
    let (png, mut number) = (picture.encode_png(), 0);
    loop {
        let path = numbered(Path::new(&format!("{stem}.png")), number);
        match write_new(&path, &png) {
            Ok(false) => number += 1,
            Ok(true) => return Ok(path),
            Err(error) => return Err(Finding::unwritable(&path, error).into()),
        }
    }
}

/// `f.png` as `f_0007.png`.
pub fn numbered(path: &Path, frame: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_{frame:04}.png"));
    path.with_file_name(name)
}

pub fn sequence(path: &Path, frames: u32, draw: impl FnMut(u32) -> Result<Picture>) -> Result<()> {
    pipeline(
        frames,
        draw,
        |frame, picture| write_file(&numbered(path, frame), &picture.encode_png()[..]),
        |written| Ok(written?),
    )
}

pub fn gif(
    path: &Path,
    size: UVec2,
    frames: u32,
    fps: f64,
    draw: impl FnMut(u32) -> Result<Picture>,
) -> Result<()> {
    let (width, height) = (size.x as u16, size.y as u16);
    let unwritable = |error: &dyn std::fmt::Display| Finding::unwritable(path, error);
    // A film takes long, so it grows in a file with no name, which no kind of ending leaves behind.
    let file = tempfile::tempfile_in(folder_of(path)).map_err(|error| unwritable(&error.kind()))?;
    let mut encoder = gif::Encoder::new(BufWriter::new(file), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // A GIF counts in hundredths of a second. Rounding the clock, not each delay, keeps the pace.
    let clock = |frame: u32| (f64::from(frame) * 100.0 / fps).round();
    let encode = |number, picture: Picture| {
        let rows = picture.pixels.rchunks(size.x as usize * 4);
        let opaque = rows.flat_map(|row| row.as_chunks().0).map(|&[r, g, b, _]| [r, g, b, 255]);
        let mut frame = gif::Frame::from_rgba_speed(
            width,
            height,
            &mut opaque.collect::<Vec<_>>().into_flattened(),
            20,
        );
        frame.delay = (clock(number + 1) - clock(number)) as u16;
        frame.make_lzw_pre_encoded();
        frame
    };
    pipeline(frames, draw, encode, |frame| {
        Ok(encoder.write_lzw_pre_encoded_frame(&frame).map_err(|error| unwritable(&error))?)
    })?;
    let mut file = encoder.into_inner().map_err(|error| unwritable(&error))?;
    file.rewind().map_err(|error| unwritable(&error))?;
    Ok(write_file(path, file.get_ref())?)
}

/// Draws on this thread, which has the context, and encodes on others. Only a frame for each
/// core is in flight, so memory does not grow with the length of the film.
fn pipeline<Encoded: Send>(
    frames: u32,
    mut draw: impl FnMut(u32) -> Result<Picture>,
    encode: impl Fn(u32, Picture) -> Encoded + Sync,
    mut write: impl FnMut(Encoded) -> Result<()>,
) -> Result<()> {
    let bar = ProgressBar::new(frames.into())
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?);
    let cores = crate::threads::cores();
    thread::scope(|scope| {
        let (mut in_flight, encode) = (VecDeque::new(), &encode);
        for frame in 0..frames {
            let picture = draw(frame)?;
            in_flight.push_back(scope.spawn(move || encode(frame, picture)));
            let may_stay = if frame + 1 == frames { 0 } else { cores };
            for oldest in in_flight.drain(..in_flight.len().saturating_sub(may_stay)) {
                write(oldest.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))?;
                bar.inc(1);
            }
        }
        bar.finish_and_clear();
        Ok(())
    })
}
