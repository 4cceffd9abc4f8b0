use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use glprimer::mesh::shapes::terrain_height;

use crate::common::{Image, Sandbox, ray};

/// Draws with a texture of one colour, on the terrain or on the mesh in `options`.
fn draw(eye: Vec3, options: &str) -> Image {
    let Vec3 { x, y, z } = eye;
    let wall = "v -5 -5 2\nv 5 -5 2\nv 5 5 2\nv -5 5 2\nf 1 2 3 4\n";
    Sandbox::new().write("wall.obj", wall).image("plain.png", 4, |_, _| [204, 51, 153, 255]).draw(
        &format!(
            "run 11 plain.png {options} --set cube=0 --size 160x160 --samples 1 --fov 45 \
             --eye {x},{y},{z} --look-at 0,0,0"
        ),
    )
}

/// Checks the band and both its sides, to within `margin` of its edges.
fn assert_band(image: &Image, margin: f32, hit: impl Fn(Vec2) -> Vec3) {
    let ground = vec3(0.8, 0.2, 0.6);
    for (from, to, color) in [(0.0, 3.0, ground), (3.0, 3.5, Vec3::Y), (3.5, 4.5, ground)] {
        let radii = from + margin..to - margin;
        image.assert_is(|at| {
            let point = hit(at);
            (point.y.abs() < 4.5 && radii.contains(&point.xz().length())).then_some(color)
        });
    }
}

#[test]
fn the_ring_keeps_its_radii_over_the_hills() {
    let eye = vec3(0.0, 12.0, 1.0);
    assert_band(&draw(eye, ""), 0.02, |at| {
        // Seen from so steeply above, each guess at the height gives a better one.
        let ray = ray(eye, Vec3::ZERO, at, 1.0);
        (0..12).fold(Vec3::ZERO, |p, _| eye + ray * (terrain_height(p.x, p.z) - eye.y) / ray.y)
    });
}

#[test]
fn on_a_wall_the_ring_is_two_upright_stripes() {
    let eye = Vec3::Z * 12.0;
    assert_band(&draw(eye, "wall.obj --no-fit"), 0.002, |at| {
        let ray = ray(eye, Vec3::ZERO, at, 1.0);
        eye + ray * (2.0 - eye.z) / ray.z
    });
}
