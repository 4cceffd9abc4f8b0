//! Which stand-in a channel gets in place of a file that is not here. Nothing is ever fetched.

use std::path::Path;

use crate::finding::Finding;
use crate::tools::bind::Image;
use crate::tools::passes::Input;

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
        "noise" => (Image::WhiteNoise { side, rise: 17 }, "other noise"),
        "font" => (Image::Black, "an empty font"),
        "nothing" => (Image::Black, "black"),
        "cubemap" => (Image::Sky, "a plain sky"),
        "picture" => (Image::SecondColor, "a test image"),
        _ => (Image::Noise, "smooth noise"),
    };
    let what = if address.is_empty() { format!("its {kind}") } else { address.into() };
    let note = Finding::note(format!("`{sampler}` gets {words} in place of {what}"));
    let help = format!("glprimer fetches nothing: give an image with --texture {sampler}=FILE");
    (Input::StandIn(image), note.help(help))
}
