use glam::{Vec2, Vec3, vec2, vec3};

use crate::common::Sandbox;

#[test]
fn the_panels_add_multiply_and_peel() {
    let sandbox = Sandbox::new();
    sandbox
        .image("wall.png", 4, |_, _| [204, 102, 153, 255])
        .image("mural.png", 256, |x, y| [x as u8, y as u8, 51, 255])
        .image("mask.png", 64, |x, _| [[0, 120, 255, 255][x as usize / 16]; 4]);
    let image = sandbox.draw(
        "run multitexture wall.png mural.png mask.png --size 192x128 --set wear=0.5 --set sag=0.1",
    );
    let (wall, mural) = (vec3(0.8, 0.4, 0.6), |uv: Vec2| uv.extend(0.2));
    image.assert_is(|at| {
        let in_pane = vec2((at.x * 3.0).fract() * 2.0 - 1.0, at.y * 4.0 - 2.0);
        let uv = (in_pane + vec2(0.0, 0.34)) / 0.93 / 2.0 + 0.5;
        if (uv - 0.5).abs().max_element() > 0.45 {
            return None;
        }
        let color: Vec3 = match ((at.x * 3.0) as u32, uv.x) {
            (0, _) => 0.4 * wall + mural(uv),
            (1, _) => wall * mural(uv),
            (_, ..0.2) => wall,
            (_, 0.3..0.45) => vec3(0.95, 0.92, 0.85),
            (_, 0.55..) => mural(uv * 0.9 + 0.1 * wall.z) * 0.85,
            _ => return None,
        };
        Some(color)
    });
}
