//! The images that cover surfaces.

use glam::{Vec2, Vec3, vec2, vec3};
use glprimer::mesh::shapes::terrain_height;
use image::GrayImage;

use crate::paint::{self, AMBER, BLUE, CORAL, INK, PAPER, TEAL, VIOLET};
use crate::paint::{ramp, random, smoothstep, to_line};

/// A test card of coloured tiles. Its badge has an arrow for `u` and one for `v`, each with its
/// letter, so a flip or a turn shows at once.
pub fn grid(point: Vec2) -> Vec3 {
    let slate = INK.lerp(BLUE, 0.22);
    let from_centre = point - 0.5;
    if from_centre.length() < 0.235 {
        let along_u = to_line(from_centre, &[[-0.09, -0.09], [0.125, -0.09]])
            .min(to_line(from_centre, &[[0.085, -0.05], [0.125, -0.09], [0.085, -0.13]]));
        let along_v = to_line(from_centre, &[[-0.09, -0.09], [-0.09, 0.125]])
            .min(to_line(from_centre, &[[-0.05, 0.085], [-0.09, 0.125], [-0.13, 0.085]]));
        let bowl = from_centre - vec2(0.125, 0.012);
        let letter_u = match bowl.y < 0.0 {
            true => (bowl.length() - 0.026).abs(),
            false => to_line(bowl.abs(), &[[0.026, 0.0], [0.026, 0.04]]),
        };
        let letter_v = to_line(from_centre, &[[-0.005, 0.16], [0.025, 0.092], [0.055, 0.16]]);
        return match () {
            () if from_centre.distance(Vec2::splat(-0.09)) < 0.026 => slate,
            () if along_u < 0.014 || letter_u < 0.009 => CORAL,
            () if along_v < 0.014 || letter_v < 0.009 => TEAL.lerp(slate, 0.15),
            () if from_centre.length() > 0.223 => slate,
            () => PAPER,
        };
    }
    let (cell, within) = ((point * 8.0).floor(), (point * 8.0).fract_gl() - 0.5);
    if within.abs().max_element() > 0.475 {
        return PAPER;
    }
    let hues = [BLUE, VIOLET, CORAL, AMBER, TEAL, BLUE, VIOLET, CORAL, AMBER, TEAL];
    let hue = hues[(cell.x / 2.0) as usize + 2 * (cell.y / 2.0) as usize];
    if (cell.x + cell.y) % 2.0 == 0.0 { hue } else { hue.lerp(PAPER, 0.4) }
}

/// Fractal noise in which every grey is equally common, so that a threshold of 0.3 takes away
/// three tenths of it.
pub fn noise(size: u32) -> GrayImage {
    let value = |texel: u32| -> f32 {
        let point = vec2((texel % size) as f32, (texel / size) as f32) / size as f32;
        [4.0, 8.0, 16.0, 32.0, 64.0].iter().map(|&cells| paint::noise(point, cells) / cells).sum()
    };
    let mut ranked: Vec<_> = (0..size * size).map(|texel| (value(texel), texel)).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut image = GrayImage::new(size, size);
    for (rank, (_, texel)) in ranked.iter().enumerate() {
        image.put_pixel(texel % size, texel / size, [(rank * 256 / ranked.len()) as u8].into());
    }
    image
}

/// The terrain as a map would tint it: a band of colour for each height, from a lake to a peak.
pub fn ground(point: Vec2) -> Vec3 {
    const BANDS: f32 = 14.0;
    let height = terrain_height(point.x * 10.0 - 5.0, 5.0 - point.y * 10.0);
    let level = (height + 0.012 * paint::noise(point, 24.0) + 0.36) / 1.85 * BANDS;
    let (lake, sand) = (BLUE.lerp(TEAL, 0.25), PAPER.lerp(AMBER, 0.4));
    let tints = [
        sand,
        AMBER.lerp(sand, 0.2),
        AMBER.lerp(CORAL, 0.6),
        CORAL,
        CORAL.lerp(VIOLET, 0.7),
        VIOLET.lerp(PAPER, 0.3),
        PAPER,
    ];
    let tint = match level.floor() {
        ..0.0 => lake.lerp(INK, 0.15),
        0.0 => lake,
        band => ramp(&tints, (band - 1.0) / (BANDS - 2.0)),
    };
    // Each band darkens a little towards the next, like a step of cut card.
    tint.lerp(INK, 0.08 * smoothstep(0.6, 1.0, level.rem_euclid(1.0)))
}

/// Which brick of the wall a point is nearest to, and how far inside it, in brick heights.
fn brick(point: Vec2) -> (Vec2, f32) {
    let row = (point.y * 8.0).floor();
    let along = point.x * 4.0 + row * 0.5;
    let within = vec2((along.rem_euclid(1.0) - 0.5) * 2.0, point.y * 8.0 - row - 0.5);
    let past_core = within.abs() - vec2(0.82, 0.32);
    let distance = past_core.max(Vec2::ZERO).length() + past_core.max_element().min(0.0);
    (vec2(along.floor().rem_euclid(4.0), row.rem_euclid(8.0)), 0.125 - distance)
}

pub fn bricks(point: Vec2) -> Vec3 {
    let (which, depth) = brick(point);
    if depth < 0.0 {
        return PAPER.lerp(INK, 0.2);
    }
    let clay =
        ramp(&[CORAL.lerp(VIOLET, 0.2) * 0.8, CORAL, CORAL.lerp(AMBER, 0.45)], random(which));
    clay * (0.96 + 0.06 * paint::noise(point, 16.0))
}

/// The wall's normals in tangent space: red leans right, green up and blue out of the wall.
pub fn bricks_normal(point: Vec2) -> Vec3 {
    const STEP: f32 = 0.001;
    let height = |point: Vec2| {
        let face = 0.011 + 0.005 * paint::noise(point, 20.0);
        face * smoothstep(-0.02, 0.15, brick(point).1)
    };
    let slope = |step: Vec2| (height(point + step) - height(point - step)) / (2.0 * STEP);
    vec3(-slope(Vec2::X * STEP), -slope(Vec2::Y * STEP), 1.0).normalize() * 0.5 + 0.5
}
