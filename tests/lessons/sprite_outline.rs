use glam::{Vec2, Vec3};

use super::cards::{self, SIDE};
use crate::common::{Image, Sandbox};

/// Outlines a red square in green. The square is of the size that gives each texel one pixel.
fn outlined(width: u32) -> [Image; 3] {
    let solid = width + 1..SIDE - width - 1;
    let sandbox = Sandbox::new();
    sandbox.image("square.png", SIDE, |x, y| {
        [255, 0, 0, if solid.contains(&x) && solid.contains(&y) { 255 } else { 0 }]
    });
    cards::draw(
        &sandbox,
        &format!("run 26 square.png --set width={width} --set outline_color=0,1,0"),
        1,
    )
}

#[test]
fn the_outline_is_as_many_texels_wide_as_asked_and_nothing_bleeds_in() {
    for width in [3, 8] {
        let [_, _, right] = outlined(width);
        right.assert_is(|uv: Vec2| {
            // From the nearest solid texel, centre to centre.
            let past = (uv - 0.5).abs() * SIDE as f32 - (30.5 - width as f32);
            let (distance, width) = (past.max(Vec2::ZERO).length(), width as f32);
            let is_at_corner = past.min_element() > 0.0;
            match distance {
                ..0.01 => Some(Vec3::X),
                // Twelve samples make only a rough circle.
                _ if is_at_corner && (distance - width).abs() < 1.5 => None,
                _ => Some(if distance < width + 0.5 { Vec3::Y } else { Vec3::ZERO }),
            }
        });
    }
}

#[test]
fn the_first_two_tries_show_their_faults() {
    let [cut_off, bleeding, _] = outlined(8);
    // The square ends at column 9, so its outline should reach column 1.
    assert_eq!([cut_off.at(8, 32), cut_off.at(7, 32)], [Vec3::Y, Vec3::ZERO]);
    // Past the two clear borders, the next square begins.
    assert_eq!([bleeding.at(7, 32), bleeding.at(6, 32)], [Vec3::Y, Vec3::X]);
}
