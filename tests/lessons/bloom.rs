use glam::{Vec2, Vec3, vec3};

use crate::common::Sandbox;

#[test]
fn a_threshold_above_the_peak_changes_nothing() {
    let draw = |values| Sandbox::new().draw(&format!("run 34 --size 96x60 --set power=5 {values}"));
    let plain = draw("--set strength=0");
    assert_eq!(draw("--set threshold=5.01").difference(&plain), 0);
    assert!(draw("--set threshold=1").difference(&plain) > 50);
}

#[test]
fn the_halo_is_the_excess_light_under_a_gaussian() {
    let lamp = "#version 330 core\nout vec4 frag;\nvoid main() { frag = vec4(4, 2, 0, 1); }";
    // The quad covers the middle 12 by 12 pixels, and the small framebuffers are of this size too.
    let scene = "--mesh quad --no-fit --size 120x120 --fov 90 --eye 0,0,10 --look-at 0,0,0 --background 0,0,0";
    let values = "--set threshold=1 --set sigma=5 --set strength=0.5";
    let image =
        Sandbox::new().write("lamp.frag", lamp).draw(&format!("run 34 lamp.frag {scene} {values}"));
    image.assert_is(|at| {
        let pixel = (at - 0.5) * 120.0;
        // The whole square, with no use made of the bell's being separable.
        let texels = (0..144).map(|n| Vec2::new((n % 12) as f32, (n / 12) as f32) - 5.5);
        let bell = |texel: Vec2| (-pixel.distance_squared(texel) / 50.0).exp();
        let share = || texels.map(bell).sum::<f32>() / (50.0 * std::f32::consts::PI);
        Some(match pixel.abs().max_element() {
            ..6.0 => vec3(1.0, 1.0, 0.0),
            ..30.0 => 0.5 * vec3(3.0, 1.5, 0.0) * share(),
            _ => Vec3::ZERO,
        })
    });
}
