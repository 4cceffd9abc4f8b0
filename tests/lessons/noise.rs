use glam::Vec3;

use super::cards::{self, SIDE, smoothstep};
use crate::common::{Image, Sandbox};

fn heights(values: &str) -> [Image; 6] {
    cards::draw(&Sandbox::new(), &format!("run 31 --set colored=false {values}"), 2)
}

#[test]
fn heights_spread_over_0_to_1_and_octaves_average_within_that() {
    // A pixel near the middle of each cell mixes its four corners. If those are even over 0..1
    // and unrelated, the mean is 1/2, and the variance is 1/12 of the sum of the squared weights.
    let [first, ..] = heights("--set cells=16");
    let middles: Vec<_> = (0..256).map(|n| first.at(n % 16 * 4 + 2, n / 16 * 4 + 2).x).collect();
    let mean = middles.iter().sum::<f32>() / 256.0;
    let variance = middles.iter().map(|height| (height - mean).powi(2)).sum::<f32>() / 256.0;
    assert!((mean - 0.5).abs() < 0.05, "{mean}");
    // An eighth of a cell off the middle, the weights are 0.32 and 0.68: (0.32² + 0.68²)² / 12.
    assert!((variance / 0.0268 - 1.0).abs() < 0.25, "{variance}");

    // Nothing was clipped, even when all the octaves weigh the same.
    for card in &heights("--set gain=1")[1..] {
        assert!(card.pixels().all(|(_, height)| height.x > 0.0 && height.x < 1.0));
    }
}

#[test]
fn a_cell_is_a_smooth_blend_of_its_corners() {
    // The blend is level at the corners, so the pixels next to them show their values.
    let [card, ..] = heights("--set cells=2");
    let [a, b, c, d] = [(0, 0), (31, 0), (0, 31), (31, 31)].map(|(x, y)| card.at(x, y));
    assert!((a.max(b).max(c).max(d) - a.min(b).min(c).min(d)).x > 0.3);
    card.assert_is(|uv| {
        let blend = uv.map(|along| smoothstep(0.0, 0.5, along.min(1.0 - along)));
        Some(a.lerp(b, blend.x).lerp(c.lerp(d, blend.x), blend.y))
    });
}

#[test]
fn the_second_octave_is_twice_as_fine_and_half_as_strong() {
    let ([coarse, both, ..], [fine, ..]) = (heights("--set cells=3"), heights("--set cells=6"));
    both.assert_is(|uv| {
        let [x, y] = (uv * SIDE as f32).as_uvec2().to_array();
        Some((coarse.at(x, y) + 0.5 * fine.at(x, y)) / 1.5)
    });
}

#[test]
fn it_tiles_without_a_seam() {
    let [.., tile, four] = heights("--set cells=3");
    four.assert_is(|uv| {
        let [x, y] = (uv * SIDE as f32).as_uvec2().to_array();
        Some(four.at(x % (SIDE / 2), y % (SIDE / 2)))
    });
    // Every octave is level at the tile's edge, so opposite edges nearly agree.
    let meet = |a: Vec3, b: Vec3| assert!(a.abs_diff_eq(b, 0.03), "{a} meets {b}");
    for along in 0..SIDE {
        meet(tile.at(0, along), tile.at(SIDE - 1, along));
        meet(tile.at(along, 0), tile.at(along, SIDE - 1));
    }
}
