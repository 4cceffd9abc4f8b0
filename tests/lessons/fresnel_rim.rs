use glam::{Vec3, vec3};

use crate::common::{Sandbox, ray};

const SCENE: &str = "--size 65x65 --samples 1 --set rim_color=1,0.5,0.25";

#[test]
fn there_is_no_rim_head_on() {
    let line =
        format!("run 25 --mesh sphere --no-fit {SCENE} --set body_color=0,0,0 --set power=1");
    let [red, ..] = Sandbox::new().probe(&format!("{line} --eye 0,0,3 --look-at 0,0,0"), 32, 32);
    assert!(red.abs() < 1e-3, "{red}");
}

#[test]
fn the_rim_follows_the_formula_and_adds_to_the_body() {
    // The normals are far apart, so that their blend is much too short until it is normalised.
    let corner = "v -1 -1 0\nv 1 -1 0\nv -1 1 0\nvn -0.96 0 0.28\nvn 0.96 0 0.28\nvn 0 0.96 0.28\nf 1//1 2//2 3//3\n";
    let eye = vec3(1.0, -0.5, 3.0);
    let sandbox = Sandbox::new();
    sandbox.write("corner.obj", corner);
    sandbox.write(
        "blue.frag",
        "#version 330 core\nout vec4 frag;\nvoid main() { frag = vec4(0, 0, 0.5, 1); }",
    );
    let line =
        format!("run 25 corner.obj --no-fit {SCENE} --swap body.frag=blue.frag --set power=1.5");
    sandbox.draw(&format!("{line} --eye 1,-0.5,3 --look-at 0,0,0")).assert_is(|at| {
        let ray = ray(eye, Vec3::ZERO, at, 1.0);
        let hit = (eye - ray * eye.z / ray.z + 1.0) / 2.0;
        let weights = vec3(1.0 - hit.x - hit.y, hit.x, hit.y);
        let normal = vec3(0.96 * (weights.y - weights.x), 0.96 * weights.z, 0.28).normalize();
        let rim = (1.0 - normal.dot(-ray).clamp(0.0, 1.0)).powf(1.5);
        (weights.min_element() > 0.01).then(|| rim * vec3(1.0, 0.5, 0.25) + 0.5 * Vec3::Z)
    });
}
