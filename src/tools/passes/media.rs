//! Textures that are made here in place of Shadertoy's own, and are laid out as those are.

use std::cell::RefCell;
use std::f32::consts::TAU;
use std::rc::Rc;

use anyhow::Result;
use glam::{IVec2, UVec2, Vec2, vec2};

use crate::gl::Texture;
use crate::lesson::files::Reader;
use crate::picture::Picture;
use crate::tools::session::Session;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medium {
    /// A column for each key, with no key down.
    Keyboard,
    /// A spectrum in row 0 and a waveform in row 1, in red.
    Sound,
    /// A figure that walks and waves, in front of a landscape or of a green screen.
    Video { is_green: bool },
    /// 16 by 16 characters from the top left. Red is the coverage, green and blue are the gradient
    /// of the distance, and alpha is the distance in cells plus 0.5.
    Font,
    /// The 8 by 8 matrix of ordered dithering.
    Bayer,
    /// A mottled surface that tiles, with its mean colour.
    Surface([u8; 3]),
    /// Stones that tile. Their edges show how a shader distorts or filters an image.
    Pebbles,
}

/// The last texture of each medium that changes, with its time.
#[derive(Default)]
pub(super) struct Playback(RefCell<Vec<(Medium, f64, Rc<Texture>)>>);

impl Playback {
    pub fn at(&self, session: &Session, medium: Medium, time: f64) -> Result<Rc<Texture>> {
        let mut kept = self.0.borrow_mut();
        kept.retain(|(_, own, _)| *own == time);
        if let Some((.., texture)) = kept.iter().find(|(own, ..)| *own == medium) {
            return Ok(texture.clone());
        }
        Ok(kept.push_mut((medium, time, medium.texture(session, time)?.into())).2.clone())
    }
}

impl Medium {
    pub(super) fn changes(self) -> bool {
        matches!(self, Self::Sound | Self::Video { .. })
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Keyboard => "the keyboard",
            Self::Sound => "made-up music",
            Self::Video { .. } => "a made-up video",
            Self::Font => "glprimer's font",
            Self::Bayer => "a Bayer matrix",
            Self::Surface(_) => "a mottled surface",
            Self::Pebbles => "pebbles",
        }
    }

    pub(super) fn texture(self, session: &Session, time: f64) -> Result<Texture> {
        // All that changes repeats within a minute, and so keeps its precision.
        let time = time.rem_euclid(60.0) as f32;
        let shipped = |name| session.picture(&session.assets.find("models", name));
        let picture = match self {
            Self::Keyboard => Picture::from_fn(256, 3, |_, _| [0, 0, 0, 255]),
            Self::Sound => Picture::from_fn(512, 2, |x, row| sound(x, row, time)),
            Self::Video { is_green: true } => video(None, time),
            Self::Video { .. } => video(Some(&*shipped("landscape.png")?), time),
            Self::Font => font(&*shipped("font_distance.png")?),
            Self::Bayer => Picture::from_fn(8, 8, |x, y| {
                let digit = |bit: u32| 2 * ((x ^ y) >> bit & 1) + (y >> bit & 1);
                [(64 * digit(0) + 16 * digit(1) + 4 * digit(2)) as u8; 4]
            }),
            Self::Surface(mean) => surface(&*shipped("noise.png")?, mean),
            Self::Pebbles => pebbles(&*shipped("noise.png")?),
        };
        Ok(Texture::of_picture(&session.gl, &picture)?)
    }
}

/// As in most music, the spectrum falls from the bass upwards, and has peaks. They drift, and
/// there are two beats in a second.
fn sound(x: u32, row: u32, time: f32) -> [u8; 4] {
    let wave = |period: f32, rate: f32| (TAU * (x as f32 / period + rate * time)).sin();
    let loudness = 0.7 + 0.4 * (-4.0 * (2.0 * time).fract()).exp();
    let level = match row {
        0 => {
            let peaks = 0.08 * wave(23.0, 0.7) + 0.05 * wave(7.3, -1.9);
            loudness * (0.85 - 0.7 * (x as f32 / 512.0).powf(0.4) + peaks)
        }
        _ => {
            0.5 + loudness
                * (0.15 * wave(256.0, 3.1) + 0.08 * wave(51.2, 7.3) + 0.03 * wave(16.0, 11.7))
        }
    };
    [(255.0 * level) as u8, 0, 0, 255]
}

/// The figure is a few lines with round ends, in units of the picture's height.
fn video(backdrop: Option<&Picture>, time: f32) -> Picture {
    const SIZE: UVec2 = UVec2::new(320, 180);
    const GREEN: [u8; 4] = [13, 163, 37, 255];
    let mut picture = Picture::from_fn(SIZE.x, SIZE.y, |x, y| {
        backdrop.map_or(GREEN, |it| it.pixel(x * it.width / SIZE.x, y * it.height / SIZE.y))
    });
    let swing = |period: f32| (TAU * time / period).sin();
    let hip = vec2(0.89 + 0.35 * swing(5.0), 0.36);
    let neck = hip + vec2(0.04 * swing(1.5), 0.27);
    let (skin, shirt, trousers) = ([240, 190, 160], [200, 40, 50], [30, 40, 110]);
    let mut lines = vec![(neck + vec2(0.0, 0.15), neck + vec2(0.0, 0.17), 0.075, skin)];
    for side in [-1.0, 1.0] {
        let foot = hip + vec2(side * (0.1 + 0.07 * swing(0.75)), -0.33);
        let hand = neck + 0.3 * Vec2::from_angle(0.9 * side * swing(1.5)) * vec2(side, 1.0);
        lines.extend([(hip, foot, 0.045, trousers), (neck, hand, 0.035, skin)]);
    }
    lines.push((hip + vec2(0.0, 0.05), neck, 0.085, shirt));
    for (from, to, radius, color) in lines {
        let (from, to, radius) = (from * SIZE.y as f32, to * SIZE.y as f32, radius * SIZE.y as f32);
        let low = (from.min(to) - radius).as_uvec2();
        let high = (from.max(to) + radius + 1.0).as_uvec2().min(SIZE);
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let (at, line) = (vec2(x as f32, y as f32) - from, to - from);
            let off = at - line * (at.dot(line) / line.length_squared()).clamp(0.0, 1.0);
            if off.length() < radius {
                let light = 0.8 + 0.2 * (off.y - off.x) / radius;
                let pixel = &mut picture.pixels[4 * (y * SIZE.x + x) as usize..][..3];
                pixel.copy_from_slice(&color.map(|it: u8| (f32::from(it) * light) as u8));
            }
        }
    }
    picture
}

/// `atlas` is that of lesson 55: 16 by 6 cells from the space, with the distance over 12 texels.
fn font(atlas: &Picture) -> Picture {
    const SIDE: u32 = 32;
    const CELL: Vec2 = vec2(32.0, 56.0);
    // The height of the atlas's cell fills the square, and so a letter is half as wide as that.
    let distance = |code: u32, within: Vec2| {
        let texel = (within - 0.5) * CELL.y + vec2(16.0, 30.0);
        let cell = vec2((code % 16) as f32, (7 - code / 16) as f32);
        let level = bilinear(atlas, cell * CELL + texel.clamp(Vec2::ONE, CELL - 1.0));
        (0.5 - level) * 12.0 / CELL.y + ((within.x - 0.5).abs() - 0.27).max(0.0)
    };
    Picture::from_fn(16 * SIDE, 16 * SIDE, |x, y| {
        let code = x / SIDE + 16 * (15 - y / SIDE);
        if !(32..128).contains(&code) {
            return [0, 128, 128, 192];
        }
        let within = ((UVec2::new(x, y) % SIDE).as_vec2() + 0.5) / SIDE as f32;
        let here = distance(code, within);
        let slope = |step: Vec2| distance(code, within + 0.01 * step) - here;
        let gradient = vec2(slope(Vec2::X), slope(Vec2::NEG_Y)).normalize_or_zero() * 0.5;
        [-here * SIDE as f32, gradient.x, gradient.y, here].map(|it| (255.0 * it + 128.0) as u8)
    })
}

/// The red of a picture, from 0 to 1, at a place in texels that is not on its border.
fn bilinear(picture: &Picture, at: Vec2) -> f32 {
    let (corner, share) = ((at - 0.5).as_uvec2(), (at - 0.5).fract());
    let red = |x, y| f32::from(picture.pixel(corner.x + x, corner.y + y)[0]) / 255.0;
    let row = |y| red(0, y) + (red(1, y) - red(0, y)) * share.x;
    row(0) + (row(1) - row(0)) * share.y
}

/// The slope of the noise adds fine detail, and each colour has noise from another place.
fn surface(noise: &Picture, mean: [u8; 3]) -> Picture {
    let level = |x, y| f32::from(noise.pixel(x % noise.width, y % noise.height)[0]) / 255.0 - 0.5;
    Picture::from_fn(noise.width, noise.height, |x, y| {
        let brightness = 1.0 + level(x, y) + 3.0 * (level(y, x) - level(y + 1, x + 1));
        let color = |channel: u32| {
            let tint = 0.25 * level(2 * x + 80 * channel, 2 * y + 50 * channel);
            (f32::from(mean[channel as usize]) * (brightness + tint)) as u8
        };
        [color(0), color(1), color(2), 255]
    })
}

/// The cells of a Voronoi diagram, each with its own brightness, and dark where two meet.
fn pebbles(noise: &Picture) -> Picture {
    const CELLS: i32 = 8;
    let random = |cell: IVec2| {
        let [x, y] = cell.rem_euclid(IVec2::splat(CELLS)).to_array();
        let bits = ((x + CELLS * y + 1) as u32).wrapping_mul(0x9e37_79b9);
        (bits ^ bits >> 15).wrapping_mul(0x85eb_ca6b).to_be_bytes().map(|it| f32::from(it) / 255.0)
    };
    let mottled = surface(noise, [125; 3]);
    Picture::from_fn(noise.width, noise.height, |x, y| {
        let at = vec2(x as f32 / noise.width as f32, y as f32 / noise.height as f32) * CELLS as f32;
        let mut near: [_; 9] = std::array::from_fn(|index| {
            let cell = at.as_ivec2() + IVec2::new(index as i32 % 3, index as i32 / 3) - 1;
            let [x, y, shade, _] = random(cell);
            (at.distance(cell.as_vec2() + 0.1 + 0.8 * vec2(x, y)), shade)
        });
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let light = (0.8 + 0.7 * near[0].1) * (0.2 + 4.0 * (near[1].0 - near[0].0)).min(1.0);
        let [red, green, blue, _] =
            mottled.pixel(x, y).map(|it| ((80.0 + 0.4 * f32::from(it)) * light) as u8);
        [red, green, blue, 255]
    })
}
