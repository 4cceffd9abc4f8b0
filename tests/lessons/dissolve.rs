use glam::Vec3;

use super::cards::{self, SIDE, ramp, smoothstep};
use crate::common::Image;

/// The noise of a column: exactly 0 in the first few, and exactly 1 in the last few.
fn noise(x: u32) -> u8 {
    (5 * x.saturating_sub(6)).min(255) as u8
}

fn dissolved(amount: f32, edge: f32) -> Image {
    let sandbox = cards::with_ramp();
    sandbox.image("noise.png", SIDE, |x, _| [noise(x), noise(x), noise(x), 255]);
    let values = format!("--set amount={amount} --set edge={edge} --set edge_color=1,1,0,1");
    let [_, card] = cards::draw(&sandbox, &format!("run 24 ramp.png noise.png {values}"), 1);
    card
}

#[test]
fn there_is_no_speck_at_0_and_nothing_left_at_1() {
    for edge in [0.05, 0.12, 0.3] {
        dissolved(0.0, edge).assert_is(|uv| Some(ramp(uv)));
        dissolved(1.0, edge).assert_is(|_| Some(Vec3::ZERO));
    }
}

#[test]
fn a_band_above_the_cut_glows() {
    // Halfway from -0.3 to 1 is 0.35.
    dissolved(0.5, 0.3).assert_is(|uv| {
        let height = f32::from(noise((uv.x * SIDE as f32) as u32)) / 255.0;
        let glowing = Vec3::new(1.0, 1.0, 0.0).lerp(ramp(uv), smoothstep(0.35, 0.65, height));
        Some(if height <= 0.35 { Vec3::ZERO } else { glowing })
    });
}
