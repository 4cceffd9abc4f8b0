use glam::{Vec3, vec2, vec3};
use glprimer::palette::BLUE;

use crate::common::Sandbox;

#[test]
fn each_pixel_is_texel_times_colour_blended_by_alpha() {
    // A different texel in each quarter, one of them partly clear.
    let texel = |right: bool, top: bool| match (right, top) {
        (false, false) => [255, 255, 255, 255],
        (true, false) => [200, 100, 50, 255],
        (false, true) => [30, 220, 140, 255],
        (true, true) => [250, 200, 240, 102],
    };
    let image = Sandbox::new()
        .image("quarters.png", 64, |x, y| texel(x >= 32, y >= 32))
        .draw("run 6 quarters.png --size 320x200 --background 0,0,1 --set tint=0.9,0.5,0.3");

    // Each sprite's middle, and its colours at the bottom and at the top.
    let tint = vec3(0.9, 0.5, 0.3);
    for (x, bottom, top) in
        [(-1.11, Vec3::ONE, Vec3::ONE), (-0.37, tint, tint), (1.11, BLUE, Vec3::ONE)]
    {
        image.assert_is(|at| {
            let within = ((at * 2.0 - 1.0) * vec2(1.6, 1.0) - vec2(x, 0.28)) / 0.44;
            let [r, g, b, a] = texel(within.x > 0.0, within.y > 0.0).map(|n| n as f32 / 255.0);
            let product = vec3(r, g, b) * bottom.lerp(top, within.y / 2.0 + 0.5);
            let is_clear = within.abs().min_element() > 0.1 && within.abs().max_element() < 0.6;
            is_clear.then(|| Vec3::Z.lerp(product, a))
        });
    }
}
