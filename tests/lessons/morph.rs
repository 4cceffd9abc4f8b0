use glam::{Vec2, Vec3, vec3};

use crate::common::{Image, Sandbox};

/// In the plane z = 0, on the crest of a ridge, the sculptor only stretches y and twists.
const FIRST: [Vec3; 3] = [vec3(0.1, -0.4, 0.0), vec3(1.0, 0.1, 0.0), vec3(0.2, 0.4, 0.0)];

fn next(point: Vec3) -> Vec3 {
    let (sin, cos) = (1.3 * point.y).sin_cos();
    vec3(point.x * cos, point.y * 2.4, -point.x * sin)
}

/// Draws a triangle with a fragment shader that shows `color`.
fn draw(corners: [Vec3; 3], color: &str, options: &str) -> Image {
    let vertices = corners.map(|Vec3 { x, y, z }| format!("v {x} {y} {z}\n")).concat();
    let main = format!("void main() {{ gl_FragColor = vec4({color}, 1.0); }}");
    Sandbox::new()
        .write("key.obj", vertices + "f 1 2 3\n")
        .write("show.frag", format!("varying vec3 paint, normal_eye; {main}"))
        .draw(&format!("run morph key.obj --no-fit show.frag --samples 1 {options}"))
}

#[test]
fn the_ends_are_the_keyframes_and_the_rest_lie_evenly_between() {
    let image = draw(
        FIRST,
        "paint",
        "--size 320x64 --eye 0,0,3 --look-at 0,0,0 --fov 45 --background 0,0,0 \
         --set first_color=1,0,0 --set next_color=0,1,0",
    );
    image.assert_is(|at| {
        let blend = (at.x * 5.0).floor() / 4.0;
        let pixel = (at.with_x((at.x * 5.0).fract()) * 2.0 - 1.0) * 22.5_f32.to_radians().tan();
        let [a, b, c]: [Vec2; 3] = FIRST
            .map(|first| first.lerp(next(first), blend))
            .map(|corner| corner.truncate() / (3.0 - corner.z));
        let side = |(from, to): (Vec2, Vec2)| (to - from).normalize().perp_dot(pixel - from);
        let inside = Vec3::from([(a, b), (b, c), (c, a)].map(side)).min_element();
        let color = if inside > 0.0 { Vec3::X.lerp(Vec3::Y, blend) } else { Vec3::ZERO };
        (inside.abs() > 0.001).then_some(color)
    });
}

#[test]
fn the_normals_turn_with_the_shape() {
    // Small enough to stay flat: at (1, 0, 0) the step up y becomes (0, 2.4, -1.3).
    let corners = [vec3(0.99, -0.005, 0.0), vec3(1.01, -0.005, 0.0), vec3(1.0, 0.005, 0.0)];
    let image = draw(corners, "normalize(normal_eye) * 0.5 + 0.5", "--size 85x17");
    for (x, normal) in [(8, Vec3::Z), (76, vec3(0.0, 1.3, 2.4).normalize())] {
        // The camera looks down a little.
        let seen = glam::Quat::from_rotation_x(2.0_f32.atan2(13.0)) * normal;
        assert!((image.at(x, 8) * 2.0 - 1.0).abs_diff_eq(seen, 0.02), "{}", image.at(x, 8));
    }
}
