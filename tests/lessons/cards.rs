//! For the lessons that lay their picture out as square cards.

use glam::Vec3;
use glprimer::picture::Picture;

use crate::common::{Image, Sandbox};

pub const SIDE: u32 = 64;
const GAP: u32 = SIDE / 16;

/// Draws at the size that makes each card `SIDE` pixels wide, and cuts them out in reading order.
pub fn draw<const N: usize>(sandbox: &Sandbox, line: &str, rows: u32) -> [Image; N] {
    let columns = N as u32 / rows;
    let start = |card: u32| GAP + card * (SIDE + GAP);
    let size = format!("{}x{}", start(columns), start(rows));
    let Image(whole) = sandbox.draw(&format!("{line} --size {size} --background 0,0,0"));
    std::array::from_fn(|card| {
        let (left, bottom) =
            (start(card as u32 % columns), start(rows - 1 - card as u32 / columns));
        Image(Picture::from_fn(SIDE, SIDE, |x, y| whole.pixel(left + x, bottom + y)))
    })
}

/// A sandbox with `ramp.png`, which has a texel for each pixel of a card.
pub fn with_ramp() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.image("ramp.png", SIDE, |x, y| [4 * x as u8, 4 * y as u8, 153, 255]);
    sandbox
}

/// The colour of `ramp.png`: red grows to the right, and green upwards.
pub fn ramp(uv: glam::Vec2) -> Vec3 {
    ((uv * SIDE as f32 - 0.5) * 4.0).extend(153.0) / 255.0
}

/// GLSL's `smoothstep`, as its specification defines it.
pub fn smoothstep(low: f32, high: f32, x: f32) -> f32 {
    let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
