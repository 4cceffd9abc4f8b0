use glam::{Vec2, Vec3};
use glprimer::palette::TEAL;

use super::cards::smoothstep;
use crate::common::Sandbox;

/// The scene is a quad of this colour on the lesson's teal.
const PLAIN: &str =
    "#version 330 core\nout vec4 frag;\nvoid main() { frag = vec4(1, 0.8, 0.2, 1); }";

fn assert_shaded(values: &str, light: impl Fn(Vec2) -> f32) {
    // With a right angle of view from 2 units away, the quad is half as high as the picture.
    let scene = "--mesh quad --no-fit --swap body.frag=plain.frag --size 96x64 --fov 90 --eye 1,0.5,2 --look-at 1,0.5,0";
    let image = Sandbox::new().write("plain.frag", PLAIN).draw(&format!("run 27 {scene} {values}"));
    image.assert_is(|at| {
        let world = (at - 0.5) * Vec2::new(6.0, 4.0) + Vec2::new(1.0, 0.5);
        let color = if world.abs().max_element() < 1.0 { Vec3::new(1.0, 0.8, 0.2) } else { TEAL };
        Some(color * light(at))
    });
}

#[test]
fn strength_0_changes_nothing() {
    assert_shaded("--set strength=0", |_| 1.0);
}

#[test]
fn the_light_falls_smoothly_towards_the_corners() {
    assert_shaded("--set strength=0.8 --set radius=0.2 --set softness=0.5", |at| {
        let share_of_way = at.distance(Vec2::splat(0.5)) / Vec2::splat(0.5).length();
        1.0 - 0.8 * smoothstep(0.2, 0.7, share_of_way)
    });
}
