//! The search for a camera and a light at which the stand-in mesh is seen whole and well lit. No
//! OpenGL here.

use glam::vec2;

use super::Tuned;
use super::sample::{GOOD_QUALITY, SEEN, Sample};
use crate::finding::Finding;
use crate::tools::session::{Adjustments, Planes};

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
pub const WIDE_DEPTH: &str = "wide depth";
pub const IMAGE_BRIGHTNESS: &str = "image brightness";
pub const COLOR_BRIGHTNESS: &str = "colour brightness";
pub const HDR_IMAGES: &str = "HDR images";
pub const POINTER_ASIDE: &str = "pointer aside";
pub const REVERSED_LIGHT: &str = "reversed light";
pub const FROM_BEHIND: &str = "camera behind";
pub const ALL: [&str; 16] = [
    FROM_BEHIND,
    REVERSED_LIGHT,
    WIDE_DEPTH,
    IMAGE_BRIGHTNESS,
    COLOR_BRIGHTNESS,
    HDR_IMAGES,
    POINTER_ASIDE,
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
        planes: match () {
            _ if tuned.contains_key(TIGHT_DEPTH) => Planes::Tight,
            _ if tuned.contains_key(WIDE_DEPTH) => Planes::Wide,
            _ => Planes::Usual,
        },
        image_brightness: factor(IMAGE_BRIGHTNESS) as f32,
        reverses_light: tuned.contains_key(REVERSED_LIGHT),
        looks_from_behind: tuned.contains_key(FROM_BEHIND),
        color_brightness: factor(COLOR_BRIGHTNESS) as f32,
        has_hdr_images: tuned.contains_key(HDR_IMAGES),
        pointer: if tuned.contains_key(POINTER_ASIDE) { vec2(0.7, 0.1) } else { vec2(0.5, 0.5) },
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
/// A mesh that moves much farther than its own size was probably meant to be larger.
pub fn frame(may_grow: bool, now: &Sample, draw: Draw) -> Option<Change> {
    let back = |factor| (CAMERA_DISTANCE, factor);
    let larger = [5.0, 20.0, 200.0].map(|factor| (MESH_SIZE, factor));
    let steps = [1.3, 1.7, 2.4].map(back).into_iter();
    let steps = steps.chain(larger.into_iter().filter(|_| may_grow));
    let mut steps = steps.chain([3.5, 6.0, 12.0, 30.0].map(back)).filter(|_| !now.is_framed);
    steps.find(|&step| draw(Some(step)).is_some_and(|it| it.is_framed))
}

/// The first change that is good enough, or else the one with the highest score above `least`.
fn best(
    changes: impl Iterator<Item = Change>,
    (mut least, enough): (f32, f32),
    score: impl Fn(Sample) -> f32,
    draw: Draw,
) -> Option<Change> {
    let mut best = None;
    for change in changes {
        if let Some(score) = draw(Some(change)).map(&score).filter(|score| *score > least) {
            (best, least) = (Some(change), score);
            if score > enough {
                break;
            }
        }
    }
    best
}

/// Dims what a shader adds up, if the picture is washed out and that mends it.
pub fn dim(what: &'static str, now: &Sample, draw: Draw) -> Option<Change> {
    let changes = [0.6, 0.3, 0.1].into_iter().filter(|_| now.white > 0.1).map(|it| (what, it));
    let score = |it: Sample| if it.peak > 0.5 { 1.0 - it.white } else { 0.0 };
    best(changes, (1.0 - now.white / 2.0, 0.92), score, draw)
}

/// Reverses the light or the camera, if the picture is darker than `dark` and that gives much more
/// light.
pub fn reverse((what, dark): (&'static str, f32), now: &Sample, draw: Draw) -> Option<Change> {
    let change = (what, 1.0);
    (now.is_framed && now.mean < dark && draw(Some(change))?.mean > 1.5 * now.mean + 0.05)
        .then_some(change)
}

/// Changes the light if the picture is dark or washed out, and that mends it.
pub fn expose(now: &Sample, draw: Draw) -> Option<Change> {
    let changes: &[_] = match () {
        _ if now.white > 0.1 => {
            &[0.6, 0.3, 0.17, 0.1, 0.03, 0.01].map(|factor| (BRIGHTNESS, factor))
        }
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

/// A change that gives a flat picture contrast, or brings an empty or a dark one back.
pub fn mend(changes: &[Change], now: &Sample, draw: Draw) -> Option<Change> {
    let changes = changes.iter().copied().filter(|_| now.quality < GOOD_QUALITY / 2.0);
    let enough = if now.quality == 0.0 { SEEN / 2.0 } else { GOOD_QUALITY };
    let score = |it: Sample| {
        let is_brighter = now.quality > 0.0 && now.peak < 0.2 && it.peak > 0.5;
        it.quality + if is_brighter { SEEN / 2.0 } else { 0.0 }
    };
    best(changes, (now.quality + SEEN / 2.0, enough), score, draw)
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
                WIDE_DEPTH => "the depth hardly varied, so the far plane is just behind the mesh".into(),
                IMAGE_BRIGHTNESS => format!(
                    "the picture was washed out, so the test images are {factor} times as bright as usual"
                ),
                COLOR_BRIGHTNESS => format!(
                    "the picture was washed out, so the guessed colours are {factor} times as bright as usual"
                ),
                HDR_IMAGES => "the shader expects high dynamic range, so the test images hold linear light, with highlights above 1".into(),
                POINTER_ASIDE => "the picture was flat with the pointer in the middle, so it rests at the lower right; --mouse moves it".into(),
                REVERSED_LIGHT => "the light came from behind, so its direction is the opposite of what the table says".into(),
                FROM_BEHIND => "the shader's own light is behind the mesh, so the camera looks from that side; --eye moves it".into(),
                ADDS => "the shader shades its points, so their colours are added to each other".into(),
                BLENDS => "the effect needs blending, so that is on; --no-blend turns it off".into(),
                REPEATS_IMAGES => "the shader reads beyond the edges of the test images, so they repeat".into(),
                _ => "the shader turns v over, so the test images are loaded top row first".into(),
            })
        },
    )
}
