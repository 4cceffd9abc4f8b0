//! The search for a camera and a light at which the stand-in mesh is seen whole and well lit. No
//! OpenGL here.

use super::Tuned;
use super::sample::{GOOD_QUALITY, SEEN, Sample};
use crate::finding::Finding;
use crate::tools::session::Adjustments;

/// The adjustments are kept among the tuned values, under names that no uniform can have.
pub const CAMERA_DISTANCE: &str = "camera distance";
pub const LIGHT_DISTANCE: &str = "light distance";
pub const BRIGHTNESS: &str = "light brightness";
pub const BLENDS: &str = "alpha blending";
pub const ADDS: &str = "additive blending";
pub const FLIPS_IMAGES: &str = "flipped images";
pub const REPEATS_IMAGES: &str = "repeated images";
pub const MESH_SIZE: &str = "mesh size";
pub const TIGHT_DEPTH: &str = "tight depth";
pub const ALL: [&str; 9] = [
    MESH_SIZE,
    TIGHT_DEPTH,
    CAMERA_DISTANCE,
    LIGHT_DISTANCE,
    BRIGHTNESS,
    BLENDS,
    ADDS,
    FLIPS_IMAGES,
    REPEATS_IMAGES,
];

/// A factor for one of them.
pub type Change = (&'static str, f64);
pub type Draw<'a> = &'a mut dyn FnMut(Option<Change>) -> Option<Sample>;

pub fn adjustments(tuned: &Tuned) -> Adjustments {
    let factor = |name| tuned.get(name).copied().unwrap_or(1.0);
    Adjustments {
        mesh_size: factor(MESH_SIZE) as f32,
        has_tight_depth: tuned.contains_key(TIGHT_DEPTH),
        camera_distance: factor(CAMERA_DISTANCE) as f32,
        light_distance: factor(LIGHT_DISTANCE) as f32,
        brightness: factor(BRIGHTNESS),
        blends: tuned.contains_key(BLENDS),
        adds: tuned.contains_key(ADDS),
        repeats_images: tuned.contains_key(REPEATS_IMAGES),
        flips_images: tuned.contains_key(FLIPS_IMAGES),
    }
}

/// Steps back until all that is drawn is in the picture. A sky never is, and is left as it was.
pub fn frame(now: &Sample, draw: Draw) -> Option<Change> {
    let steps = [1.3, 1.7, 2.4, 3.5, 6.0, 12.0, 30.0].map(|factor| (CAMERA_DISTANCE, factor));
    let mut steps = steps.into_iter().filter(|_| !now.is_framed);
    steps.find(|&step| draw(Some(step)).is_some_and(|it| it.is_framed))
}

/// Changes the light if the picture is dark or washed out, and that mends it.
pub fn expose(now: &Sample, draw: Draw) -> Option<Change> {
    let changes: &[_] = match () {
        _ if now.white > 0.1 => &[0.6, 0.3, 0.17, 0.1, 0.03].map(|factor| (BRIGHTNESS, factor)),
        // Where the light fades with distance, a brighter one would mostly add ambient light.
        _ if now.peak < 0.4 => &[
            (LIGHT_DISTANCE, 0.5),
            (LIGHT_DISTANCE, 0.35),
            (LIGHT_DISTANCE, 0.27),
            (BRIGHTNESS, 2.0),
            (BRIGHTNESS, 4.0),
            (BRIGHTNESS, 10.0),
        ],
        _ => &[],
    };
    let is_good =
        |it: Sample| it.white < 0.08 && it.peak > 0.5 && it.quality > now.quality.min(GOOD_QUALITY);
    changes.iter().copied().find(|&change| draw(Some(change)).is_some_and(is_good))
}

/// The first of some changes that turns a flat picture into a good one, or an empty one into any.
pub fn mend(changes: &[Change], now: &Sample, draw: Draw) -> Option<Change> {
    let mut changes = changes.iter().copied().filter(|_| now.quality < GOOD_QUALITY / 2.0);
    let least = if now.quality == 0.0 { SEEN / 2.0 } else { GOOD_QUALITY };
    changes.find(|&change| draw(Some(change)).is_some_and(|it| it.quality > least))
}

/// What to tell the user of each adjustment that was made.
pub fn notes(tuned: &Tuned) -> impl Iterator<Item = Finding> {
    let made = ALL.into_iter().filter_map(|name| Some((name, *tuned.get(name)?)));
    made.map(
        |(name, factor)| {
            Finding::note(match name {
                CAMERA_DISTANCE => format!(
                    "the shader moves the mesh out of the picture, so the camera is {factor} times as far away"
                ),
                LIGHT_DISTANCE => format!(
                    "the picture was dark, so the light is at {factor} of its usual distance"
                ),
                BRIGHTNESS => format!(
                    "the picture was {}, so the light is {factor} times as bright as usual",
                    if factor > 1.0 { "dark" } else { "washed out" }
                ),
                MESH_SIZE => format!(
                    "the shader seems to be written for a larger mesh, so this one is {factor} times its usual size"
                ),
                TIGHT_DEPTH => "the depth hardly varied, so the near and far planes are close to the mesh".into(),
                ADDS => "the shader shades its points, so their colours are added to each other".into(),
                BLENDS => "the effect needs blending, so that is on; --no-blend turns it off".into(),
                REPEATS_IMAGES => "the shader reads beyond the edges of the test images, so they repeat".into(),
                _ => "the shader turns v over, so the test images are loaded top row first".into(),
            })
        },
    )
}
