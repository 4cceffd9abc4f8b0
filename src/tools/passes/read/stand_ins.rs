//! Which stand-in a channel gets in place of a file that is not here. Nothing is ever fetched.

use std::path::Path;

use crate::finding::Finding;
use crate::tools::bind::Image;
use crate::tools::passes::{Input, Medium};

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

/// The same for its images of materials, each with a colour that suits it.
const SURFACES: [(&str, [u8; 3]); 9] = [
    ("1f7dca9c", [140, 85, 45]),   // wood
    ("95b90082", [120, 90, 70]),   // rusty metal
    ("fb918796", [110, 115, 90]),  // lichen
    ("10eb4fe0", [125, 120, 110]), // rock tiles
    ("e6e5631c", [25, 25, 35]),    // stars
    ("cd4c518b", [125, 95, 70]),   // the four organic ones
    ("92d7758c", [140, 105, 75]),
    ("79520a3d", [130, 110, 85]),
    ("3871e838", [115, 100, 75]),
];
/// The videos that were filmed in front of a green screen.
const GREEN_SCREENS: [&str; 2] = ["35c87bcb", "e81e818a"];
const BAYER: &str = "85a6d686";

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
    let made = |medium: Medium| (Input::Medium(medium), medium.description());
    let image = |image, words| (Input::StandIn(image), words);
    let (input, words) = match medium(kind, address) {
        "keyboard" => {
            let note = format!("`{sampler}` is the keyboard, on which no key is ever down");
            return (Input::Medium(Medium::Keyboard), Finding::note(note));
        }
        "noise" => image(Image::WhiteNoise { side, rise: 17 }, "other noise"),
        "font" => made(Medium::Font),
        "music" => made(Medium::Sound),
        "nothing" => image(Image::Black, "black"),
        "cubemap" => image(Image::Sky, "a plain sky"),
        _ if matches!(kind, "video" | "webcam") => {
            made(Medium::Video { is_green: GREEN_SCREENS.iter().any(|it| address.contains(it)) })
        }
        "picture" => image(Image::SecondColor, "a test image"),
        _ if kind == "dither" || address.contains(BAYER) => made(Medium::Bayer),
        _ => {
            let surface = SURFACES.into_iter().find(|(start, _)| address.contains(start));
            made(surface.map_or(Medium::Pebbles, |(_, color)| Medium::Surface(color)))
        }
    };
    let what = if address.is_empty() { format!("its {kind}") } else { address.into() };
    let note = Finding::note(format!("`{sampler}` gets {words} in place of {what}"));
    let help = format!("glprimer fetches nothing: give an image with --texture {sampler}=FILE");
    (input, note.help(help))
}
