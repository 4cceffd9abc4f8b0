use glam::{Vec2, Vec3, vec3};
use glprimer::palette::{AMBER, BLUE};

use crate::common::{Image, Sandbox, ray};

const EYE: Vec3 = vec3(0.0, 7.0, 6.0);

fn draw(solo: u8) -> Image {
    Sandbox::new().draw(&format!(
        "run 10 --size 96x96 --samples 1 --eye 0,7,6 --look-at 0,0,0 --fov 45 --background 0,0,0 \
         --set solo={solo}"
    ))
}

/// The point of the floor that a pixel shows, unless the knot or a bulb could be in the way.
fn floor(at: Vec2) -> Option<Vec3> {
    let ray = ray(EYE, Vec3::ZERO, at, 1.0);
    let point = EYE + ray * (-1.1 - EYE.y) / ray.y;
    let misses = |center: Vec3, radius| (center - EYE).cross(ray).length() > radius;
    let bulb = vec3(2.192 * point.x.signum(), -0.65, 2.192 * point.z.signum());
    (point.abs().max_element() < 3.3 && misses(Vec3::ZERO, 1.35) && misses(bulb, 0.1))
        .then_some(point)
}

/// What the floor gets from a lamp of strength 1.
fn received(lamp: Vec3, point: Vec3) -> f32 {
    (lamp - point).normalize().y / (1.0 + lamp.distance_squared(point))
}

#[test]
fn the_eight_lights_add() {
    let alone: Vec<_> = (1..=8).map(draw).collect();
    for image in &alone {
        assert!(image.pixels().any(|(_, color)| color.max_element() > 0.2));
    }
    for (at, together) in draw(0).pixels() {
        // A bulb is drawn only when it is on, and it hides the floor.
        if floor(at).is_some() || at.distance(Vec2::splat(0.5)) < 0.15 {
            let pixel = (at * 96.0).as_uvec2();
            let sum: Vec3 = alone.iter().map(|image| image.at(pixel.x, pixel.y)).sum();
            // Each of the nine pictures is rounded by up to half a step.
            assert!(together.abs_diff_eq(sum.saturate(), 4.5 / 255.0), "{together} {sum} at {at}");
        }
    }
}

#[test]
fn a_directional_light_is_the_same_everywhere() {
    draw(1).assert_is(|at| floor(at).map(|_| 0.7 * BLUE * vec3(0.2, 0.25, 1.0).normalize().y));
}

#[test]
fn a_point_light_fades_with_distance() {
    let bulb = vec3(2.192, -0.65, 2.192);
    draw(2).assert_is(|at| Some(1.3 * AMBER * received(bulb, floor(at)?)));
}

#[test]
fn a_spotlight_keeps_to_its_cone() {
    let (lamp, middle) = (vec3(0.0, 4.5, -1.0), vec3(0.0, -1.1, -0.1));
    let off_axis = |point: Vec3| (point - lamp).angle_between(middle - lamp).to_degrees();
    let image = draw(7);
    image.assert_is(|at| {
        floor(at).filter(|&p| off_axis(p) < 14.0).map(|p| 20.0 * BLUE * received(lamp, p))
    });
    image.assert_is(|at| floor(at).filter(|&p| off_axis(p) > 15.0).map(|_| Vec3::ZERO));
}
