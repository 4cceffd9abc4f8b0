use glam::{Vec2, Vec3};

use super::cards::{self, SIDE};
use crate::common::Sandbox;

#[test]
fn both_ways_give_the_same_pixels() {
    let sandbox = Sandbox::new();
    sandbox.image("fading.png", SIDE, |x, _| [255, 0, 0, 4 * x as u8]);
    let line = "run 29 fading.png --set cutoff=0.75 --set dark_color=0,0,1 --set light_color=0,1,0";
    let [branching, arithmetic] = cards::draw(&sandbox, line, 1);
    assert_eq!(branching.difference(&arithmetic), 0);
    branching.assert_is(|uv| {
        let is_dark = (uv.distance(Vec2::splat(0.5)) * SIDE as f32) % 10.0 < 5.0;
        let ring = if is_dark { Vec3::Z } else { Vec3::Y };
        Some(if uv.x > 0.75 { Vec3::X } else { ring })
    });
}

#[test]
fn each_shader_is_timed_once() {
    let outcome = Sandbox::new().run("run 29 --size 64x32 --frames 3 --out f.png");
    outcome
        .expect(0, &["if.frag took ", "discard.frag took ", "step.frag took ", "blend.frag took "]);
    assert_eq!(outcome.stderr.matches(" ms\n").count(), 4);
}
