//! The sprite: a sitting fox in a scarf.

use glam::{Vec2, Vec3, vec2};

use crate::paint::{
    AMBER, BLUE, CORAL, INK, PAPER, TEAL, VIOLET, in_ellipse, in_triangle, to_line,
};

/// The shapes are tried from the front to the back.
pub fn fox(point: Vec2) -> Option<Vec3> {
    let point = point - vec2(0.455, 0.0);
    head(point).or_else(|| scarf(point)).or_else(|| body(point)).or_else(|| tail(point))
}

fn dark() -> Vec3 {
    INK.lerp(VIOLET, 0.3)
}

fn head(point: Vec2) -> Option<Vec3> {
    let half = vec2(point.x.abs(), point.y);
    // The face is where two ellipses overlap, which gives it pointed cheeks.
    let face = in_ellipse(half, [0.0, 0.53], [0.275, 0.235])
        && in_ellipse(half, [0.0, 0.72], [0.33, 0.285]);
    let ear = [[0.07, 0.73], [0.205, 0.865], [0.215, 0.64]];
    let inner_ear = [[0.12, 0.73], [0.19, 0.81], [0.195, 0.68]];
    Some(match () {
        () if in_ellipse(point, [-0.098, 0.598], [0.009; 2]) => PAPER,
        () if in_ellipse(point, [0.116, 0.598], [0.009; 2]) => PAPER,
        () if in_ellipse(half, [0.107, 0.585], [0.025, 0.032]) => dark(),
        () if in_triangle(half, [[-0.016, 0.51], [0.016, 0.51], [0.0, 0.495]], 0.013) => dark(),
        () if in_ellipse(half, [0.168, 0.535], [0.028, 0.016]) => PAPER.lerp(CORAL, 0.4),
        () if face && in_ellipse(half, [0.19, 0.475], [0.185, 0.175]) => PAPER,
        () if face && half.y < 0.5 => PAPER,
        () if face => CORAL,
        () if in_triangle(half, inner_ear, 0.008) => dark(),
        () if in_triangle(half, ear, 0.022) => CORAL,
        () => return None,
    })
}

fn scarf(point: Vec2) -> Option<Vec3> {
    if in_ellipse(point, [0.0, 0.455], [0.155, 0.075]) {
        return Some(TEAL);
    }
    let stripe = (0.305..0.325).contains(&(point.y + 0.35 * (point.x + 0.1)));
    let end = to_line(point, &[[-0.075, 0.4], [-0.11, 0.3]]) < 0.034;
    end.then(|| if stripe { AMBER } else { TEAL.lerp(BLUE, 0.35) })
}

fn body(point: Vec2) -> Option<Vec3> {
    let half = vec2(point.x.abs(), point.y);
    let leg = to_line(half, &[[0.05, 0.14], [0.06, 0.3]]) < 0.034;
    let chest = in_ellipse(half, [0.0, 0.25], [0.14, 0.23]) && half.y > 0.12;
    Some(match () {
        () if in_ellipse(half, [-0.06, 0.39], [0.14, 0.16]) => PAPER,
        () if leg && half.y < 0.175 => dark().lerp(VIOLET, 0.25),
        () if leg || (chest && half.y > 0.23) => CORAL,
        () if in_ellipse(half, [0.145, 0.13], [0.048, 0.024]) => PAPER,
        () if chest || (in_ellipse(half, [0.09, 0.2], [0.1, 0.1]) && half.y > 0.12) => {
            CORAL.lerp(dark(), 0.16)
        }
        () => return None,
    })
}

fn tail(point: Vec2) -> Option<Vec3> {
    // A row of discs along a curve, fat in the middle and thin at the tip.
    let covers = |step: &u32| {
        let t = *step as f32 / 96.0;
        let [root, bend, tip] = [vec2(0.12, 0.17), vec2(0.38, 0.17), vec2(0.37, 0.53)];
        let centre = root.lerp(bend, t).lerp(bend.lerp(tip, t), t);
        point.distance(centre) < 0.006 + (1.0 - t) * (0.03 + 0.28 * t * t.sqrt() + 0.06 * t)
    };
    (0..=96).find(covers)?;
    let zigzag = 0.03 * ((point.x * 18.0).fract() - 0.5).abs() * 2.0;
    Some(if point.y + 0.3 * point.x + zigzag > 0.49 { PAPER } else { CORAL.lerp(AMBER, 0.3) })
}
