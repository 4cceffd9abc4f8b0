//! The shaders that the four tutorials print, unedited, against their maths. They are other
//! people's work and live outside the project, so these tests run only with `--ignored`.

use glam::{Vec2, Vec3, vec2, vec3};

use crate::common::{Image, Sandbox, hit_sphere, ray};
use crate::lessons::gouraud;

/// `@` in a command stands for the folder of the shaders.
fn draw(line: &str) -> Image {
    let sandbox = Sandbox::new();
    sandbox.write("corner.obj", gouraud::CORNER);
    sandbox.write("floor.obj", "v -5 0 5\nv 5 0 5\nv 5 0 -5\nv -5 0 -5\nf 1 2 3 4\n");
    sandbox.image("ramp.png", 64, |x, y| [x as u8 * 4, y as u8 * 4, 100, 255]);
    sandbox
        .image("noise.png", 64, |x, _| [x as u8 * 4; 4])
        .image("blue.png", 1, |_, _| [0, 0, 255, 255]);
    sandbox.draw(&line.replace('@', "$ROOT/../shared/documents/shaders/"))
}

const FLAT: &str = "--size 64x64 --samples 1 --background 0,0,0";

fn ramp(uv: Vec2) -> Vec3 {
    ((uv * 64.0).floor() * 4.0).extend(100.0) / 255.0
}

#[test]
#[ignore = "needs ../shared"]
fn gouraud() {
    gouraud::assert_gouraud(&draw(&format!("view @gouraud.vert @gouraud.frag {}", gouraud::SCENE)));
}

#[test]
#[ignore = "needs ../shared"]
fn selection_circle() {
    let eye = vec3(0.0, 8.0, 4.0);
    draw(&format!(
        "view @selection.vert @selection.frag floor.obj blue.png {FLAT} --eye 0,8,4 --look-at 0,0,0"
    ))
    .assert_is(|at| {
        let ray = ray(eye, Vec3::ZERO, at, 1.0);
        let radius = (eye - ray * eye.y / ray.y).length();
        let off_middle = (radius - 3.25).abs();
        (radius < 4.9 && (off_middle - 0.25).abs() > 0.01).then_some(if off_middle < 0.25 {
            Vec3::Y
        } else {
            Vec3::Z
        })
    });
}

#[test]
#[ignore = "needs ../shared"]
fn red_sprite_and_hue_shift() {
    draw(&format!("view @red.frag {FLAT}")).assert_is(|_| Some(Vec3::X));
    draw(&format!("view @sprite.frag ramp.png {FLAT}")).assert_is(|uv| Some(ramp(uv)));
    // A third of a turn hands red to green, green to blue and blue to red.
    draw(&format!("view @hue_shift.frag ramp.png {FLAT} --set HSVShift=120,0,0,0"))
        .assert_is(|uv| Some(vec3(ramp(uv).z, ramp(uv).x, ramp(uv).y)));
}

#[test]
#[ignore = "needs ../shared"]
fn tint_and_scroll() {
    draw(&format!("view @tint.frag ramp.png {FLAT} --set tint=0.5,1,0.25,1"))
        .assert_is(|uv| Some(ramp(uv) * vec3(0.5, 1.0, 0.25)));
    draw(&format!("view @scroll.frag ramp.png {FLAT} --set scroll_speed=0.125,0.25 --time 2"))
        .assert_is(|uv| Some(ramp((uv + vec2(0.25, 0.5)).fract())));
}

#[test]
#[ignore = "needs ../shared"]
fn dissolve_keeps_its_initialiser_unless_it_is_set() {
    for (setting, edge) in [("", 0.05), ("--set edge=0.3", 0.3)] {
        let inputs = "--texture tex=ramp.png --texture noise_tex=noise.png --set amount=0.5 --set edge_color=1,1,0,1";
        draw(&format!("view @dissolve.frag {FLAT} {inputs} {setting}")).assert_is(|uv| {
            let above_cut = (ramp(uv).x - (0.5 * (1.0 + edge) - edge)) / edge;
            let t = above_cut.min(1.0);
            Some(if t <= 0.0 {
                Vec3::ZERO
            } else {
                vec3(1.0, 1.0, 0.0).lerp(ramp(uv), t * t * (3.0 - 2.0 * t))
            })
        });
    }
}

#[test]
#[ignore = "needs ../shared"]
fn fresnel() {
    let eye = vec3(1.0, 1.0, 3.0);
    draw(&format!("view @fresnel.frag {FLAT} --set rim_color=1,0.5,0 --eye 1,1,3 --look-at 0,0,0"))
        .assert_is(|at| {
            let ray = ray(eye, Vec3::ZERO, at, 1.0);
            let facing = hit_sphere(eye, ray)?.dot(-ray);
            // At the very rim, the mesh's flat triangles part from the true sphere.
            (facing > 0.45).then(|| vec3(1.0, 0.5, 0.0) * (1.0 - facing).powi(3))
        });
}

#[test]
#[ignore = "needs ../shared"]
fn each_swaps_into_its_lesson_with_the_same_picture() {
    for (lesson, files) in [
        (1, "@red.frag"),
        (6, "@sprite.frag"),
        (7, "@hue_shift.frag"),
        (8, "@gouraud.vert @gouraud.frag"),
        (11, "@selection.vert @selection.frag"),
        (22, "@tint.frag"),
        (23, "@scroll.frag"),
        (24, "@dissolve.frag"),
        (25, "@fresnel.frag"),
    ] {
        for time in [0.0, 1.3] {
            let own = format!("run {lesson} --size 160x100 --time {time}");
            let difference = draw(&own).difference(&draw(&format!("{own} {files}")));
            assert!(difference <= 2, "lesson {lesson} differs by {difference} at time {time}");
        }
    }
}
