use glam::{Vec3, vec3};

use crate::common::{Sandbox, ray};

/// Looks at a level floor, and checks it against a walk along each line of sight.
fn assert_fog(height: f32, haze: f32, mist: f32) {
    let image = Sandbox::new()
        .write("floor.obj", "v -5 0 5\nv 5 0 5\nv 5 0 -5\nv -5 0 -5\nf 1 2 3 4\n")
        .draw(&format!(
            "run fog floor.obj --no-fit --size 32x32 --samples 1 --eye 0,{height},3 --look-at 0,0,0 --fov 45 \
             --set haze_color=1,0,0 --set haze_density={haze} \
             --set mist_color=0,1,0 --set mist_density={mist} --set mist_top=1.5"
        ));
    let eye = vec3(0.0, height, 3.0);
    let clear = vec3(0.0, 0.05, 0.25).lerp(vec3(0.2, 0.36, 0.85), 0.48);
    image.assert_is(|at| {
        let ray = ray(eye, Vec3::ZERO, at, 1.0);
        let length = -eye.y / ray.y;
        let step = length / 1000.0;
        let misty_steps = (0..1000).filter(|&n| eye.y + ray.y * step * n as f32 <= 1.5).count();
        let misted = Vec3::Y.lerp(clear, (1.0 - mist * step).powi(misty_steps as i32));
        (0.0..6.0).contains(&length).then(|| Vec3::X.lerp(misted, (1.0 - haze * step).powi(1000)))
    });
}

#[test]
fn density_0_changes_nothing() {
    assert_fog(3.0, 0.0, 0.0);
}

#[test]
fn haze_follows_beer_lambert() {
    assert_fog(3.0, 0.2, 0.0);
}

#[test]
fn mist_counts_only_the_way_through_it() {
    assert_fog(3.0, 0.1, 0.5);
    assert_fog(1.0, 0.0, 0.3);
}
