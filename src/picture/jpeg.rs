//! JPEG files. By default the decoder fills in whatever is missing or damaged and reports nothing.
//! Its strict mode reports most such faults, but it also refuses some harmless ones.

use anyhow::{Context, Result, anyhow};
use image::{DynamicImage, GrayImage, RgbImage, metadata::Orientation};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

const BASELINE_FRAME: u8 = 0xc0;
const PROGRESSIVE_FRAME: u8 = 0xc2;
const RESTART: u8 = 0xd0;
const START_OF_IMAGE: u8 = 0xd8;
const END_OF_IMAGE: u8 = 0xd9;
const START_OF_SCAN: u8 = 0xda;

/// The image and its orientation. `check_size` may refuse it before any of it is unpacked.
pub fn decode(
    bytes: &[u8],
    check_size: impl Fn(u32, u32) -> Result<()>,
) -> Result<(DynamicImage, Option<Orientation>)> {
    let bytes = normalized(bytes).context("cannot read this image: the file is cut short")?;
    let damaged = |cause| {
        anyhow!("cannot read this image: it is cut short, damaged or a rare kind of JPEG\n{cause}")
    };
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let options = options.set_strict_mode(true);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().map_or((0, 0), |(w, h)| (w as u32, h as u32));
    check_size(width, height)?;
    let image = if decoder.input_colorspace() == Some(ColorSpace::Luma) {
        decoder.set_options(options.jpeg_set_out_colorspace(ColorSpace::Luma));
        GrayImage::from_raw(width, height, decoder.decode().map_err(damaged)?).map(Into::into)
    } else {
        RgbImage::from_raw(width, height, decoder.decode().map_err(damaged)?).map(Into::into)
    };
    let image = image.context("cannot read this image: its colour space is not supported")?;
    Ok((image, decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif))))
}

/// A copy of the file that strict mode judges rightly, or `None` if a whole scan is missing.
/// It has an end marker, and no stray bytes between its segments.
fn normalized(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut copy = vec![0xff, START_OF_IMAGE];
    copy.reserve(bytes.len() + 4096);
    // For each component, a bit for each of the 64 coefficients that has yet to arrive in full.
    let mut awaited = [0_u64; 256];
    let mut is_progressive = false;
    let mut rest = without_zero_fill(bytes).get(2..)?;
    while let [_, marker, after @ ..] = &rest[next_marker(rest)..] {
        if *marker == END_OF_IMAGE {
            // A progressive encoder may leave out the finest scans on purpose.
            if is_progressive {
                awaited.fill(0);
            }
            break;
        }
        let length = after.first_chunk().map(|length| u16::from_be_bytes(*length).into());
        let Some(segment) = length.and_then(|length| after.get(..length)) else { break };
        copy.extend([0xff, *marker].iter().chain(segment));
        rest = &after[segment.len()..];
        match (*marker, segment) {
            // The length, precision, size and count come before three bytes for each component.
            (BASELINE_FRAME..=PROGRESSIVE_FRAME, [_, _, _, _, _, _, _, _, components @ ..]) => {
                is_progressive = *marker == PROGRESSIVE_FRAME;
                components.iter().step_by(3).for_each(|&id| awaited[usize::from(id)] = u64::MAX);
            }
            // The length and count come before two bytes for each component.
            (START_OF_SCAN, [_, _, _, components @ .., first, last, approximation]) => {
                let is_last_bit = approximation & 0xf == 0;
                let completes = |index: &u8| {
                    !is_progressive || (is_last_bit && (first..=last).contains(&index))
                };
                let band = (0..64).filter(completes).fold(0, |band, index| band | 1 << index);
                components.iter().step_by(2).for_each(|&id| awaited[usize::from(id)] &= !band);
                let data;
                (data, rest) = rest.split_at(next_marker(rest));
                copy.extend_from_slice(data);
                // Past the end of a progressive scan even strict mode reads zeros. No Huffman
                // code is all ones, so with these bits a scan that is too short is an error.
                // They follow a restart marker too, for a scan that stops just before one.
                if is_progressive {
                    let ones = [0xff, 0x00].repeat(128);
                    copy.extend([&ones[..], &[0xff, RESTART], &ones].concat());
                }
            }
            _ => {}
        }
    }
    copy.extend([0xff, END_OF_IMAGE]);
    (awaited == [0; 256]).then_some(copy)
}

/// The index of the next marker other than a restart marker, or else the length.
fn next_marker(bytes: &[u8]) -> usize {
    let is_marker = |index: &usize| matches!(bytes.get(index + 1), Some(0xc0..=0xcf | 0xd8..=0xfe));
    memchr::memchr_iter(0xff, bytes).find(is_marker).unwrap_or(bytes.len())
}

/// An unfinished download may have its full size, with zeros for the rest. They would decode.
fn without_zero_fill(bytes: &[u8]) -> &[u8] {
    const DISK_SECTOR: usize = 512;
    let zeros = bytes.iter().rev().take_while(|&&byte| byte == 0).count();
    // The first zero may be the one that follows 0xff in a scan.
    if zeros < DISK_SECTOR { bytes } else { &bytes[..=bytes.len() - zeros] }
}
