use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};

use crate::common::{Image, Sandbox};

const SCENE: &str = "run 23 waves.png --size 128x64 --set tiles=1 --set scroll_speed=0.3,-0.1";

/// It tiles, and is darker along its edges than on average.
fn waves(uv: Vec2) -> Vec3 {
    (0.5 - 0.4 * (uv * TAU).map(f32::cos)).extend(0.0)
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.image("waves.png", 64, |x, y| {
        let color = waves((vec2(x as f32, y as f32) + 0.5) / 64.0);
        (color.extend(1.0) * 255.0).round().to_array().map(|channel| channel as u8)
    });
    sandbox
}

fn uv_after(seconds: f32, at: Vec2) -> Vec2 {
    vec2(0.96, -0.28).rotate((at - 0.5) * vec2(2.0, 1.0)) + seconds * vec2(0.3, -0.1)
}

#[test]
fn the_image_moves_by_speed_times_time_and_only_fract_has_a_seam() {
    let image = sandbox().draw(&format!("{SCENE} --time 1.5"));
    let is_on_seam = |at: Vec2| {
        let uv = uv_after(1.5, at);
        at.x < 0.5 && (uv - uv.round()).abs().min_element() < 1.5 / 64.0
    };
    image.assert_is(|at| (!is_on_seam(at)).then(|| waves(uv_after(1.5, at))));

    let average = Vec3::new(0.5, 0.5, 0.0);
    let seam =
        image.pixels().filter(|&(at, color)| is_on_seam(at) && color.abs_diff_eq(average, 0.02));
    assert!(seam.count() > 40);
}

#[test]
fn the_picture_is_the_same_at_any_frame_rate() {
    let sandbox = sandbox();
    let [slow, fast] = [2, 8].map(|fps| {
        sandbox
            .run(&format!("{SCENE} --fps {fps} --frames {} --out f.png", fps + 1))
            .expect(0, &[]);
        Image::open(&sandbox.path(&format!("f_{fps:04}.png")))
    });
    assert_eq!(slow.difference(&fast), 0);
    fast.assert_is(|at| (at.x > 0.5).then(|| waves(uv_after(1.0, at))));
}
