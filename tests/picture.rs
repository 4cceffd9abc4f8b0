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

/// A gradient under a checkerboard of single pixels, with `y` counting from the top.
fn pattern(x: u32, y: u32) -> [u8; 3] {
    [20 + 4 * x, 30 + 6 * y, 90].map(|value| (value + (x + y) % 2 * 30) as u8)
}

/// The pattern at 40×24, as libjpeg-turbo writes it at quality 95 with no subsampling.
const JPEGS: [(&str, &[u8]); 5] = [
    ("baseline", include_bytes!("cases/jpeg/baseline.jpg")),
    ("cmyk", include_bytes!("cases/jpeg/cmyk.jpg")),
    ("progressive", include_bytes!("cases/jpeg/progressive.jpg")),
    ("progressive_restarts", include_bytes!("cases/jpeg/progressive_restarts.jpg")),
    ("scan_per_component", include_bytes!("cases/jpeg/scan_per_component.jpg")),
];

/// The JPEG with another, end marker and all, in an EXIF segment.
fn with_thumbnail(jpeg: &[u8]) -> Vec<u8> {
    let thumbnail = file(GrayImage::new(8, 8), ImageFormat::Jpeg);
    let length = (thumbnail.len() as u16 + 8).to_be_bytes();
    [&jpeg[..2], b"\xff\xe1", &length, b"Exif\0\0", &thumbnail, &jpeg[2..]].concat()
}

#[test]
fn a_whole_jpeg_loads_whatever_surrounds_its_data() {
    let expected = Picture::from_fn(40, 24, |x, y| {
        let [red, green, blue] = pattern(x, 23 - y);
        [red, green, blue, 255]
    });
    for (name, jpeg) in JPEGS {
        let (data, end) = jpeg.split_at(jpeg.len() - 2);
        let tables = jpeg.windows(2).position(|marker| marker == b"\xff\xdb").unwrap();
        for (form, bytes) in [
            ("as written", jpeg.to_vec()),
            ("no end marker", data.to_vec()),
            ("trailing bytes", [jpeg, &jpeg[..300], &[0; 999]].concat()),
            ("padding", [data, &[0; 40], &[0xff; 3], end].concat()),
            ("stray bytes", [&jpeg[..tables], b"stray bytes", &jpeg[tables..]].concat()),
            ("thumbnail", with_thumbnail(jpeg)),
        ] {
            let picture =
                Picture::decode(name, &bytes, 40).unwrap_or_else(|e| panic!("{form}: {e}"));
            assert!(picture.largest_difference(&expected) <= 8, "{name}: {form}");
        }
    }
}

#[test]
fn a_jpeg_that_lacks_some_of_its_data_is_an_error() {
    for (name, jpeg) in JPEGS {
        let jpeg = with_thumbnail(jpeg);
        let is_refused = |bytes: &[u8]| Picture::decode(name, bytes, 40).is_err();
        for length in 0..jpeg.len() - 2 {
            assert!(is_refused(&jpeg[..length]), "{name}: {length} bytes");
        }
        let most = &jpeg[..jpeg.len() - 20];
        assert!(is_refused(&[most, &[0; 4096]].concat()), "{name}: filled with zeros");
        assert!(is_refused(&[most, b"\xff\xd9"].concat()), "{name}: given an end marker");
    }
}

#[test]
fn the_other_formats_are_whole_or_refused_at_any_length() {
    let image = RgbImage::from_fn(8, 5, |x, y| Rgb(pattern(x, y)));
    let decode = |bytes: &[u8]| Picture::decode("a.tga", bytes, 9);
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Tga] {
        let bytes = file(image.clone(), format);
        // A PNG ends with a chunk of 12 bytes that holds no data.
        let needed = bytes.len() - if format == ImageFormat::Png { 12 } else { 0 };
        assert!((0..needed - 4).all(|length| decode(&bytes[..length]).is_err()), "{format:?}");
        for whole in [&bytes[..needed], &[&bytes[..], b"trailing bytes"].concat()] {
            assert_eq!(decode(whole).unwrap().pixel(7, 0)[..3], pattern(7, 4), "{format:?}");
        }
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
