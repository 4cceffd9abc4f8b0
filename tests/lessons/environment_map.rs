use glam::{Vec3, vec2, vec3};
use glprimer::palette::{AMBER, BLUE, CORAL, PAPER, TEAL, VIOLET};

use crate::common::{Sandbox, hit_sphere, ray};

/// The colour of the face that a ray hits, unless it is near an edge of the cube.
fn face(ray: Vec3) -> Option<Vec3> {
    let axis = ray.abs().max_position();
    let runner_up = (ray.abs() * (1.0 - Vec3::AXES[axis])).max_element();
    let colors = [[CORAL, TEAL], [PAPER, VIOLET], [AMBER, BLUE]][axis];
    (runner_up < 0.85 * ray[axis].abs()).then(|| colors[usize::from(ray[axis] < 0.0)])
}

/// Snell's law: the part along the surface shrinks by the ratio, and the length stays 1.
fn bend(ray: Vec3, onwards: Vec3, ratio: f32) -> Vec3 {
    let along = ray.reject_from(onwards) * ratio;
    along + onwards * (1.0 - along.length_squared()).sqrt()
}

#[test]
fn each_ray_hits_the_face_that_it_should() {
    for eye in [vec3(0.0, 0.2, 3.0), vec3(1.0, 2.0, -2.5)] {
        let image = Sandbox::new().draw(&format!(
            "run environment_map --size 160x100 --samples 1 --set show_faces=true --fov 45 --eye {},{},{}",
            eye.x, eye.y, eye.z
        ));
        image.assert_is(|at| {
            let ray = ray(eye, Vec3::ZERO, at, 1.6);
            let hit = |x: f32, radius: f32| hit_sphere((eye - Vec3::X * x) / radius, ray);
            let Some(x) = [0.78, -0.78].into_iter().find(|&x| hit(x, 0.68).is_some()) else {
                return face(ray);
            };
            let normal = hit(x, 0.66).filter(|normal| normal.dot(ray) < -0.4)?;
            let mirrored = face(ray - 2.0 * ray.project_onto(normal))?;
            if x < 0.0 {
                return Some(mirrored);
            }
            let inside = bend(ray, -normal, 1.0 / 1.5);
            let exit = hit_sphere(normal + 3.0 * inside, -inside)?;
            let fresnel = 0.04 + 0.96 * (1.0 + ray.dot(normal)).powi(5);
            Some(face(bend(inside, exit, 1.5))?.lerp(mirrored, fresnel))
        });
    }
}

#[test]
fn the_scenery_stands_upright_wherever_the_camera_is() {
    let image = Sandbox::new()
        .image("ramp.png", 256, |x, y| [x as u8, y as u8, 0, 255])
        .draw("run environment_map ramp.png --size 32x32 --fov 45 --eye 3,1,-5 --look-at 3,1,-6");
    image.assert_is(|at| {
        let ray = ray(Vec3::ZERO, Vec3::NEG_Z, at, 1.0);
        Some((vec2(ray.x, ray.y) / -ray.z * 0.5 + 0.5).extend(0.0))
    });
}
