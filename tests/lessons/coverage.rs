use std::f32::consts::PI;

use crate::common::{Image, Sandbox};

/// One pixel for each texel, with the petals in red and the ring in green.
fn draw(options: &str) -> Image {
    Sandbox::new().draw(&format!(
        "run coverage --size 112x56 --background 0,0,0 --set petal_color=1,0,0 \
         --set ring_color=0,1,0 {options}"
    ))
}

#[test]
fn the_coverages_add_up_to_the_area() {
    for (width, time) in [(0.06_f32, 0), (0.025, 3), (0.008, 7)] {
        let image = draw(&format!("--set ring_width={width} --time {time}"));
        let right = image.pixels().filter(|(at, _)| at.x > 0.5);
        let area = right.map(|(_, color)| color).sum::<glam::Vec3>() / (28.0 * 28.0);
        // Half the integral of r² round the outline, less the hole.
        let petals = PI * (0.58 * 0.58 + 0.17 * 0.17 / 2.0 - 0.18 * 0.18);
        let ring = PI * (0.9 * 0.9 - (0.9 - width).powi(2));
        assert!((area.x / petals - 1.0).abs() < 0.005, "{area} should have {petals}");
        assert!((area.y / ring - 1.0).abs() < 0.02, "{area} should have {ring}");
    }
}

#[test]
fn each_pixel_of_the_ring_is_near_its_true_coverage() {
    let image = draw("");
    for (at, color) in image.pixels() {
        let center = at.with_x((at.x * 2.0).fract()) * 2.0 - 1.0;
        let offset = |n: u32| (glam::uvec2(n % 16, n / 16).as_vec2() - 7.5) / 16.0 / 28.0;
        let hits = (0..256).filter(|&n| (0.875..0.9).contains(&(center + offset(n)).length()));
        if at.x > 0.5 {
            assert!((color.y - hits.count() as f32 / 256.0).abs() < 0.1, "{color} at {at}");
        } else {
            assert!([0.0, 1.0].contains(&color.y), "{color} at {at}");
        }
    }
}
