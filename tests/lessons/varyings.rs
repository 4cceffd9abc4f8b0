use std::f32::consts::PI;

use glam::{Mat3, Vec2, Vec3, vec2, vec3};

use crate::common::{Sandbox, hit_sphere, ray};

const EYE: Vec3 = vec3(1.0, 1.0, 9.0);
const TARGET: Vec3 = vec3(0.0, -2.6, 2.5);

/// The uvs of the floor's two triangles, each with its provoking vertex last.
const TRIANGLES: [[Vec2; 3]; 2] =
    [[Vec2::ZERO, Vec2::X, Vec2::ONE], [Vec2::ZERO, Vec2::ONE, Vec2::Y]];

/// Where a corner of the floor lands in the picture, and its depth.
fn project(uv: Vec2) -> (Vec2, f32) {
    let offset = vec3(3.2 * uv.x - 1.6, -2.6, 5.2 - 7.2 * uv.y) - EYE;
    let forward = (TARGET - EYE).normalize();
    let right = forward.cross(Vec3::Y).normalize();
    let across = vec2(offset.dot(right), offset.dot(right.cross(forward)));
    let depth = offset.dot(forward);
    (across / depth / 22.5_f32.to_radians().tan() / 2.0 + 0.5, depth)
}

/// The chequerboard, away from the edges of its squares.
fn pattern(uv: Vec2) -> Option<Vec3> {
    let waves = (PI * vec2(6.0, 10.0) * uv).map(f32::sin);
    let color = if waves.x * waves.y > 0.0 { vec3(0.95, 0.92, 0.85) } else { paint(uv) };
    (waves.abs().min_element() > 0.15).then_some(color)
}

fn paint(uv: Vec2) -> Vec3 {
    let (coral, amber, violet) =
        (vec3(0.95, 0.40, 0.29), vec3(0.96, 0.72, 0.25), vec3(0.54, 0.39, 0.82));
    coral.lerp(amber, uv.x).lerp(violet.lerp(coral, uv.x), uv.y)
}

#[test]
fn each_qualifier_matches_its_formula() {
    let [smooth, flat, noperspective] = Sandbox::new()
        .draw("run 5 --size 384x128 --samples 1 --eye 1,1,9 --look-at 0,-2.6,2.5 --fov 45")
        .panes();
    for uvs in TRIANGLES {
        let [a, b, c] = uvs.map(project);
        let on_screen = |at: Vec2| {
            let corners = Mat3::from_cols(a.0.extend(1.0), b.0.extend(1.0), c.0.extend(1.0));
            let weights = corners.inverse() * at.extend(1.0);
            let is_clear = hit_sphere(EYE, ray(EYE, TARGET, at, 1.0)).is_none();
            (is_clear && weights.min_element() > 0.01).then_some(weights)
        };
        let blend = |weights: Vec3| {
            (uvs[0] * weights.x + uvs[1] * weights.y + uvs[2] * weights.z) / weights.element_sum()
        };
        smooth.assert_is(|at| pattern(blend(on_screen(at)? / vec3(a.1, b.1, c.1))));
        flat.assert_is(|at| on_screen(at).map(|_| paint(uvs[2])));
        noperspective.assert_is(|at| pattern(blend(on_screen(at)?)));
    }
}
