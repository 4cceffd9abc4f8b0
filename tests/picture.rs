//! Image files into pixels and back.

use std::io::Cursor;

use glprimer::picture::Picture;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GrayImage, ImageBuffer, ImageEncoder, ImageFormat, Luma, Rgb, RgbImage};

fn file(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn every_format_comes_out_bottom_row_first_at_an_odd_width() {
    let image = RgbImage::from_fn(5, 3, |x, y| Rgb([100 + 4 * x as u8, 100 + 8 * y as u8, 50]));
    let expected = Picture::from_fn(5, 3, |x, y| [100 + 4 * x as u8, 116 - 8 * y as u8, 50, 255]);
    for (name, format, tolerance) in [
        ("a.png", ImageFormat::Png, 0),
        ("really a png.jpg", ImageFormat::Png, 0),
        ("a.bmp", ImageFormat::Bmp, 0),
        ("A.TGA", ImageFormat::Tga, 0),
        ("no extension", ImageFormat::Jpeg, 6),
    ] {
        let picture = Picture::decode(name, &file(image.clone(), format), 5).unwrap();
        assert!(picture.largest_difference(&expected) <= tolerance, "{name}");
    }
}

#[test]
fn an_uncompressed_tga_is_not_taken_for_a_cursor_file() {
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 24, 0];
    let picture =
        Picture::decode("a.tga", &[&header[..], &[3, 2, 1, 6, 5, 4]].concat(), 9).unwrap();
    assert_eq!(picture.pixels, [1, 2, 3, 255, 4, 5, 6, 255]);
}

#[test]
fn grey_and_sixteen_bits_become_rgba() {
    let grey = file(GrayImage::from_pixel(3, 1, Luma([7])), ImageFormat::Png);
    assert_eq!(Picture::decode("a.png", &grey, 9).unwrap().pixel(2, 0), [7, 7, 7, 255]);
    let deep =
        file(ImageBuffer::from_pixel(1, 1, Rgb([0xffff_u16, 0x8080, 0x0101])), ImageFormat::Png);
    assert_eq!(Picture::decode("a.png", &deep, 9).unwrap().pixels, [255, 128, 1, 255]);
}

#[test]
fn a_photograph_is_turned_as_its_exif_says() {
    // Orientation 6 is a quarter turn clockwise, which takes the white left half to the top.
    let image = GrayImage::from_fn(16, 8, |x, _| Luma([if x < 8 { 255 } else { 0 }]));
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new(&mut jpeg);
    encoder
        .set_exif_metadata(
            b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".into(),
        )
        .unwrap();
    image.write_with_encoder(encoder).unwrap();
    let expected = Picture::from_fn(8, 16, |_, y| [if y < 8 { 0 } else { 255 }; 4]);
    assert!(Picture::decode("a.jpg", &jpeg, 16).unwrap().largest_difference(&expected) < 3);
}

#[test]
fn a_file_that_cannot_be_used_is_named_with_the_cause() {
    let png = file(GrayImage::new(16384, 2), ImageFormat::Png);
    assert_eq!(Picture::decode("a.png", &png, 16384).unwrap().width, 16384);
    let cut_short = &png[..png.len() - 30];
    for (name, bytes, limit, cause) in [
        ("a.png", cut_short, 4096, "16384×2 pixels, and the limit is 4096"),
        ("a.png", cut_short, 16384, "cannot read this image"),
        ("a.png", b"RIFF\0\0\0\0WEBPVP8 ", 9, "webp"),
        ("a.png", b"<html>", 9, "not an image"),
        ("a.jpg", b"", 9, "not an image"),
    ] {
        let error = Picture::decode(name, bytes, limit).unwrap_err();
        assert!(error.message.contains(cause) && error.file.as_deref() == Some(name), "{error}");
    }
}

#[test]
fn a_png_is_opaque_and_has_its_top_row_first() {
    let picture = Picture::from_fn(3, 2, |x, y| [x as u8, y as u8, 9, 0]);
    let written = image::load_from_memory(&picture.encode_png()).unwrap();
    assert_eq!(written, RgbImage::from_fn(3, 2, |x, y| Rgb([x as u8, 1 - y as u8, 9])).into());
}

#[test]
fn the_largest_difference_ignores_alpha_but_not_size() {
    let grey = |width| Picture::from_fn(width, 2, |_, _| [100; 4]);
    let other = Picture::from_fn(2, 2, |x, y| [101, 100, 100 - 7 * (x * y) as u8, 0]);
    assert_eq!((grey(2).largest_difference(&other), grey(3).largest_difference(&other)), (7, 255));
}

#[test]
fn mipmaps_are_means_down_to_one_pixel() {
    let picture =
        Picture::from_fn(4, 2, |x, y| [x as u8 * 10, y as u8 * 200, 255, 3 + x as u8 % 2]);
    assert_eq!(picture.halved().unwrap().pixels, [5, 100, 255, 4, 25, 100, 255, 4]);
    for (width, height) in [(1, 7), (3, 3), (37, 5), (64, 1)] {
        let first = Picture::from_fn(width, height, |_, _| [1, 2, 254, 255]);
        let chain: Vec<_> = std::iter::successors(Some(first), Picture::halved).collect();
        assert_eq!(chain.len() as u32, width.max(height).ilog2() + 1);
        assert_eq!(chain.last().unwrap().pixels, [1, 2, 254, 255]);
    }
}
