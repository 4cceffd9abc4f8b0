use std::f32::consts::PI;

use glam::{Vec3, vec3};

use crate::common::{Sandbox, ray};

/// The three functions as the literature writes them, in angles where the shader has cosines.
fn specular(row: usize, roughness: f32, n: Vec3, l: Vec3, v: Vec3) -> f32 {
    let (h, alpha) = ((l + v).normalize(), roughness * roughness);
    let tan = |direction: Vec3| n.angle_between(direction).tan();
    let power = 2.0 / alpha.powi(2) - 2.0;
    let d =
        1.0 / (PI * alpha.powi(2) * n.dot(h).powi(4) * (1.0 + (tan(h) / alpha).powi(2)).powi(2));
    let g = |direction| 2.0 / (1.0 + (1.0 + (alpha * tan(direction)).powi(2)).sqrt());
    let f = 0.1 + 0.9 * (1.0 - v.dot(h)).powi(5);
    let blinn_phong = 0.1 * (power + 8.0) / (8.0 * PI) * n.dot(h).powf(power);
    [0.0, blinn_phong, d * f * g(l) * g(v) / (4.0 * n.dot(l) * n.dot(v))][row]
}

#[test]
fn each_row_follows_its_formula_at_set_angles() {
    let (eye, paint) = (Vec3::Z * 3.0, vec3(0.6, 0.4, 0.2));
    let lamps =
        [(vec3(0.5, 0.6, 0.6), Vec3::splat(2.6)), (vec3(-0.7, -0.2, -0.7), vec3(0.5, 1.2, 2.6))];
    // Near the front lamp's highlight, off to its side, and glancing towards the lamp behind.
    for normal in [vec3(0.28, 0.33, 0.9), vec3(0.7, 0.0, 0.7), vec3(-0.85, -0.2, 0.45)] {
        let n = normal.normalize();
        let diamond = "v 1 0 0\nv 0 1 0\nv -1 0 0\nv 0 -1 0\nf 1//1 2//1 3//1 4//1";
        let image = Sandbox::new()
            .write("chip.obj", format!("vn {} {} {}\n{diamond}\n", n.x, n.y, n.z))
            .draw("run brdf chip.obj --no-fit --size 160x100 --samples 1 --eye 0,0,3 --look-at 0,0,0 --fov 45 --set paint=0.6,0.4,0.2 --set reflectance=0.1");
        image.assert_is(|at| {
            let v = -ray(eye, Vec3::ZERO, at, 1.6);
            let cell = (eye - v * eye.z / v.z) / 0.72;
            let (column, row) = ((cell.x.round() + 2.0) as usize, (1.0 - cell.y.round()) as usize);
            let roughness = *[0.2, 0.3, 0.4, 0.55, 0.75].get(column)?;
            let albedo = paint.powf(2.2);
            let lit = |(l, color): (Vec3, Vec3)| match l.normalize() {
                l if n.dot(l) > 0.0 => {
                    color * n.dot(l) * (albedo / PI + specular(row, roughness, n, l, v))
                }
                _ => Vec3::ZERO,
            };
            let on_chip = cell.distance(cell.round()) < 0.28 && cell.y.abs() < 1.5 && cell.x > -2.5;
            (on_chip && n.dot(v) > 0.01)
                .then(|| (0.03 * albedo + lamps.map(lit).iter().sum::<Vec3>()).powf(1.0 / 2.2))
        });
    }
}
