use glam::Vec3;

use crate::common::{Image, Sandbox, ray};

pub const SCENE: &str =
    "corner.obj --no-fit --size 64x64 --samples 1 --eye 0.5,1,4 --look-at 0,0,0";

/// One triangle in the plane z = 0, with three different normals.
pub const CORNER: &str = "v -1 -1 0\nv 1 -1 0\nv -1 1 0\nvn -0.6 0 0.8\nvn 0.36 0.48 0.8\nvn 0 0.6 0.8\nf 1//1 2//2 3//3\n";

/// The light at each corner, blended by where the pixel's ray meets the triangle.
pub fn assert_gouraud(image: &Image) {
    let eye = Vec3::new(0.5, 1.0, 4.0);
    let light = |position: Vec3, normal: Vec3| {
        let to_light = (Vec3::splat(4.0) - position).normalize();
        let bounce = 2.0 * normal.dot(to_light) * normal - to_light;
        Vec3::X * normal.dot(to_light).max(0.0)
            + bounce.dot((eye - position).normalize()).max(0.0).powi(6)
    };
    let a = light(Vec3::new(-1.0, -1.0, 0.0), Vec3::new(-0.6, 0.0, 0.8));
    let b = light(Vec3::new(1.0, -1.0, 0.0), Vec3::new(0.36, 0.48, 0.8));
    let c = light(Vec3::new(-1.0, 1.0, 0.0), Vec3::new(0.0, 0.6, 0.8));
    image.assert_is(|at| {
        let ray = ray(eye, Vec3::ZERO, at, 1.0);
        let hit = (eye - ray * eye.z / ray.z + 1.0) / 2.0;
        let weights = Vec3::new(1.0 - hit.x - hit.y, hit.x, hit.y);
        (weights.min_element() > 0.01).then(|| a * weights.x + b * weights.y + c * weights.z)
    });
}

#[test]
fn light_is_worked_out_at_the_corners_and_blended() {
    assert_gouraud(&Sandbox::new().write("corner.obj", CORNER).draw(&format!("run 8 {SCENE}")));
}
