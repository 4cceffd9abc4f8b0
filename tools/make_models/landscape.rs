//! A sunset over mountains and a lake, with every hue of the palette in it.

use glam::{Vec2, Vec3, vec2};

use crate::paint::{AMBER, BLUE, CORAL, INK, PAPER, TEAL, VIOLET};
use crate::paint::{in_triangle, noise, ramp, random, to_line};

const SHORE: f32 = 0.3;
const SUN: Vec2 = vec2(0.58, 0.535);

pub fn sunset(point: Vec2) -> Vec3 {
    bank(point).unwrap_or_else(|| if point.y < SHORE { lake(point) } else { distance(point) })
}

/// The sky and the ranges in front of it, each paler towards its foot, where the haze lies.
fn distance(point: Vec2) -> Vec3 {
    let ranges: [(&[[f32; 2]], Vec3, Vec3); 3] = [
        (
            &[[0.02, 0.43], [0.27, 0.385], [0.8, 0.36], [1.0, 0.42]],
            BLUE.lerp(INK, 0.25),
            BLUE.lerp(TEAL, 0.6),
        ),
        (
            &[[0.13, 0.53], [0.42, 0.44], [0.7, 0.42], [0.93, 0.53]],
            VIOLET.lerp(BLUE, 0.2) * 0.85,
            VIOLET.lerp(PAPER, 0.25),
        ),
        (
            &[[0.0, 0.57], [0.29, 0.63], [0.8, 0.57]],
            CORAL.lerp(VIOLET, 0.45),
            CORAL.lerp(AMBER, 0.3),
        ),
    ];
    for (number, (peaks, top, foot)) in ranges.into_iter().enumerate() {
        let steepness = 0.4 + 0.17 * number as f32;
        let outline = |[x, y]: [f32; 2]| y - steepness * (point.x - x).abs();
        let peak = peaks.iter().max_by(|a, b| outline(**a).total_cmp(&outline(**b)));
        let peak = *peak.expect("a range has peaks");
        let rough = |along: f32| noise(vec2(along, 0.31 * number as f32 + 0.1), 14.0);
        if point.y < outline(peak) + 0.016 * rough(point.x) {
            let color = foot.lerp(top, ((point.y - SHORE) / (peak[1] - SHORE)).min(1.0));
            let crest = peak[0] + 0.45 * (peak[1] - point.y) * rough(point.y * 1.5);
            let sunlit = (point.x > crest) == (peak[0] < SUN.x);
            return if sunlit { color.lerp(AMBER.lerp(PAPER, 0.5), 0.13) } else { color };
        }
    }
    sky(point)
}

fn sky(point: Vec2) -> Vec3 {
    let from_sun = point.distance(SUN);
    if from_sun < 0.105 {
        return PAPER.lerp(Vec3::ONE, 0.4);
    }
    let stops = [AMBER, AMBER.lerp(CORAL, 0.3), CORAL, VIOLET, BLUE.lerp(INK, 0.35)];
    let mut color = ramp(&stops, (point.y - 0.42) / 0.58);
    let halo = (4.0 - ((from_sun - 0.105) / 0.045).floor()).max(0.0) / 4.0;
    color = color.lerp(AMBER.lerp(PAPER, 0.35), 0.55 * halo * halo);

    let clouds = [[0.07, 0.27, 0.745], [0.17, 0.36, 0.72], [0.72, 0.92, 0.685], [0.8, 0.97, 0.71]];
    if clouds.iter().any(|&[from, to, y]| to_line(point, &[[from, y], [to, y]]) < 0.0135) {
        color = color.lerp(AMBER.lerp(PAPER, 0.5), 0.55);
    }
    let cell = (point * 14.0).floor();
    let star = (cell + 0.15 + 0.7 * vec2(random(cell + 20.0), random(cell + 40.0))) / 14.0;
    let shines = star.y > 0.84 && point.distance(star) < 0.004 * random(cell) - 0.0008;
    if shines { PAPER } else { color }
}

fn lake(point: Vec2) -> Vec3 {
    let depth = SHORE - point.y;
    let row = (depth / 0.022).floor();
    let reach = (0.035 + 0.07 * random(vec2(row, 3.0))) * (1.0 - row / 12.0);
    let middle = vec2(SUN.x + 0.04 * (random(vec2(row, 9.0)) - 0.5), SHORE - (row + 0.5) * 0.022);
    if row < 10.0 && to_line(point - middle, &[[-reach, 0.0], [reach, 0.0]]) < 0.005 {
        return PAPER.lerp(AMBER, 0.3 + row / 10.0);
    }
    let ripple = 0.004 * (point.y * 260.0).sin();
    let mirrored = distance(vec2(point.x + ripple, SHORE + depth * 1.3));
    ramp(&[TEAL.lerp(PAPER, 0.25), TEAL, TEAL.lerp(BLUE, 0.6) * 0.8], depth / SHORE)
        .lerp(mirrored, 0.16)
}

/// The near bank and its pines.
fn bank(point: Vec2) -> Option<Vec3> {
    let ground =
        |x: f32| 0.02 + 0.14 * (-x * x * 9.0).exp() + 0.09 * (-(1.0 - x).powi(2) * 16.0).exp();
    let pines = [(0.06, 0.33), (0.16, 0.25), (0.245, 0.16), (0.86, 0.15), (0.945, 0.23)];
    let in_pine = |&(x, height): &(f32, f32)| {
        let local = (point - vec2(x, ground(x))) / height;
        let tier = |foot: f32, width: f32| [[-width, foot], [width, foot], [0.0, foot + 0.42]];
        let tiers = [tier(0.08, 0.2), tier(0.25, 0.17), tier(0.42, 0.135), tier(0.58, 0.1)];
        let trunk = local.x.abs() < 0.022 && local.y < 0.2;
        local.x.abs() < 0.2 && (trunk || tiers.iter().any(|tier| in_triangle(local, *tier, 0.0)))
    };
    (point.y < ground(point.x) || pines.iter().any(in_pine))
        .then(|| INK.lerp(TEAL, 0.08 + 0.45 * point.y))
}
