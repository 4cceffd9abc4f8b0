//! Which stand-in a channel gets in place of a file that is not here. Nothing is ever fetched.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use glam::{UVec2, UVec3};

use crate::finding::Finding;
use crate::gl::{Format, Texture};
use crate::tools::bind::Image;
use crate::tools::passes::Input;
use crate::tools::session::Session;

/// How the names of some of Shadertoy's files begin, each with what it holds and its width.
const FILES: [(&str, &str, u16); 11] = [
    ("0a405623", "noise", 64),
    ("3083c722", "noise", 64),
    ("0c7bf5fe", "noise", 256),
    ("f735bee5", "noise", 256),
    ("cb49c003", "noise", 1024),
    ("tex10.", "noise", 64),
    ("tex11.", "noise", 64),
    ("tex12.", "noise", 256),
    ("tex16.", "noise", 256),
    ("08b42b43", "font", 1024),
    ("8de3a392", "picture", 512),
];

fn known(address: &str) -> Option<(&'static str, &'static str, u16)> {
    let file = Path::new(address).file_name()?.to_str()?;
    FILES.into_iter().find(|(start, ..)| file.starts_with(start))
}

/// What an input is, as far as its stand-in goes. `kind` is Shadertoy's word for it.
pub fn medium<'a>(kind: &'a str, address: &str) -> &'a str {
    match (kind, known(address)) {
        ("keyboard", _) => kind,
        (_, Some((_, medium, _))) => medium,
        ("volume", _) => "noise",
        ("video" | "webcam", _) => "picture",
        ("musicstream" | "mic", _) => "music",
        _ => kind,
    }
}

/// The finding says what was done.
pub(super) fn of(sampler: &str, kind: &str, address: &str) -> (Input, Finding) {
    let side = known(address).map_or(256, |(.., side)| side);
    let (image, words) = match medium(kind, address) {
        "keyboard" => {
            let note = format!("`{sampler}` is the keyboard, on which no key is ever down");
            return (Input::StandIn(Image::Black), Finding::note(note));
        }
        "noise" => (Image::WhiteNoise(17), "other noise"),
        "font" => (Image::Black, "an empty font"),
        "nothing" => (Image::Black, "black"),
        "cubemap" => (Image::Sky, "a plain sky"),
        "picture" => (Image::SecondColor, "a landscape"),
        _ => (Image::Noise, "smooth noise"),
    };
    let what = if address.is_empty() { format!("its {kind}") } else { address.into() };
    let note = Finding::note(format!("`{sampler}` gets {words} in place of {what}"));
    let help = format!("glprimer fetches nothing: give an image with --texture {sampler}=FILE");
    let is_noise = matches!(image, Image::WhiteNoise(_));
    (if is_noise { Input::WhiteNoise(side.into()) } else { Input::StandIn(image) }, note.help(help))
}

/// Random texels. As in Shadertoy's own, green and alpha repeat red and blue from 37 and 17 texels
/// before, so that one lookup gives two layers of a 3D noise.
pub fn white_noise(session: &Session, side: u32, is_volume: bool) -> Result<Rc<Texture>> {
    let random = |x: u32, y: u32, layer: u32| {
        let mut bits = (x % side + side * (y % side) + (layer << 24)).wrapping_mul(0x9e37_79b9);
        for _ in 0..2 {
            bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
        }
        (bits >> 24) as u8
    };
    if is_volume {
        let (size, layers) = (UVec3::splat(side), 1..=4 * side);
        let slice = |z| (0..side * side).map(move |at| random(at % side, at / side, z));
        let texels: Vec<_> = layers.flat_map(slice).collect();
        let volume =
            Texture::new(&session.gl, glow::TEXTURE_3D, Format::RGBA8, size, Some(&texels))?;
        volume.generate_mipmaps();
        return Ok(volume.into());
    }
    let texel = |index: u32| {
        let (x, y) = (index % side, index / side);
        let (back_x, back_y) = (x + side - 37, y + side - 17);
        [random(x, y, 1), random(back_x, back_y, 1), random(x, y, 2), random(back_x, back_y, 2)]
    };
    let texels: Vec<_> = (0..side * side).flat_map(texel).collect();
    Ok(Texture::image(&session.gl, UVec2::splat(side), &texels)?.into())
}
