use glam::{Quat, Vec2, Vec3, vec3};
use glprimer::palette::{CORAL, PAPER};

use crate::common::{Image, Sandbox, hit_sphere, ray};

const EYE: Vec3 = vec3(1.0, 4.0, 3.0);
const SUN: Vec3 = vec3(-0.6, 0.8, 0.0);

/// A ball of radius 1, on a floor at y = -1.
fn draw(options: &str) -> Image {
    Sandbox::new().draw(&format!(
        "run shadow_map --mesh sphere --no-fit --size 320x200 --samples 1 --eye 1,4,3 --look-at 0,0,0 --fov 45 {options}"
    ))
}

fn light(normal: Vec3, sunlight: f32) -> Vec3 {
    vec3(0.3, 0.33, 0.48) * (0.8 + 0.3 * normal.y) + vec3(0.82, 0.76, 0.56) * sunlight
}

/// The point that a pixel shows, if it is on the part of the floor that has not begun to fade.
fn floor(at: Vec2) -> Option<Vec3> {
    let ray = ray(EYE, Vec3::ZERO, at, 1.6);
    let point = EYE - ray * (EYE.y + 1.0) / ray.y;
    (hit_sphere(EYE / 1.02, ray).is_none() && point.with_y(0.0).length() < 1.35).then_some(point)
}

#[test]
fn the_shadow_falls_where_the_ball_hides_the_sun() {
    for time in [0.0, 3.0, 8.0] {
        let to_sun = Quat::from_rotation_y(0.3 * time) * SUN;
        let image = draw(&format!("--time {time}"));
        let miss = |at| Some(floor(at)?.reject_from(to_sun).length());
        image.assert_is(|at| (miss(at)? < 0.98).then(|| PAPER * light(Vec3::Y, 0.0)));
        image.assert_is(|at| (miss(at)? > 1.02).then(|| PAPER * light(Vec3::Y, to_sun.y)));
    }
}

#[test]
fn bias_cures_acne() {
    let spots = |options| {
        let is_spot = |&(at, color): &(Vec2, Vec3)| {
            hit_sphere(EYE, ray(EYE, Vec3::ZERO, at, 1.6)).is_some_and(|normal| {
                let clean = (CORAL * light(normal, normal.dot(SUN).max(0.0))).saturate();
                normal.dot(EYE.normalize()) > 0.4 && !color.abs_diff_eq(clean, 0.03)
            })
        };
        draw(options).pixels().filter(is_spot).count()
    };
    assert_eq!(spots(""), 0);
    assert!(spots("--set bias=0") > 100);
}

#[test]
fn filtering_puts_half_tones_on_the_edge() {
    let half_tones = |options| {
        let image = draw(options);
        image
            .pixels()
            .filter(|&(at, color)| floor(at).is_some() && (0.35..0.9).contains(&color.x))
            .count()
    };
    assert_eq!(half_tones("--set map_size=128 --set filtered=false"), 0);
    assert!(half_tones("--set map_size=128") > 20);
}
