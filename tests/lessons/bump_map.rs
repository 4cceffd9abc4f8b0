use glam::{Vec3, vec3};

use crate::common::{Sandbox, ray};

#[test]
fn a_flat_map_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.image("flat.png", 4, |_, _| [128, 128, 255, 255]);
    let draw = |more| sandbox.draw(&format!("run bump_map --size 128x80 {more}"));
    let smooth = draw("--set depth=0");
    assert!(draw("--swap bricks_normal.png=flat.png").difference(&smooth) <= 3);
    assert!(draw("").difference(&smooth) > 60);
}

#[test]
fn a_stored_normal_leans_the_way_that_u_and_v_run() {
    let stored = vec3(204.0, 102.0, 230.0) / 127.5 - 1.0;
    // The image upright, turned by a quarter, and mirrored.
    for (uvs, u, v) in [
        ("vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1", Vec3::X, Vec3::Y),
        ("vt 0 1\nvt 0 0\nvt 1 0\nvt 1 1", Vec3::Y, -Vec3::X),
        ("vt 1 0\nvt 0 0\nvt 0 1\nvt 1 1", -Vec3::X, Vec3::Y),
    ] {
        let wall = format!("v -2 -2 0\nv 2 -2 0\nv 2 2 0\nv -2 2 0\n{uvs}\nf 1/1 2/2 3/3 4/4\n");
        let image = Sandbox::new()
            .write("wall.obj", wall)
            .image("paint.png", 4, |_, _| [255, 153, 51, 255])
            .image("lean.png", 4, |_, _| [204, 102, 230, 255])
            .draw("run bump_map wall.obj --no-fit paint.png lean.png --size 64x32 --eye 0,0,3 --look-at 0,0,0 --fov 45");
        let (paint, to_light) = (vec3(1.0, 0.6, 0.2), vec3(0.6, 0.6, 0.5).normalize());
        let bumped = (u * stored.x + v * stored.y + Vec3::Z * stored.z).normalize();
        image.assert_is(|at| {
            let normal = if at.x < 0.5 { Vec3::Z } else { bumped };
            let sight = ray(Vec3::Z * 3.0, Vec3::ZERO, at.with_x((at.x * 2.0).fract()), 1.0);
            let specular = normal.dot((to_light - sight).normalize()).powi(40);
            Some(0.2 * paint + normal.dot(to_light).max(0.0) * (0.9 * paint + 0.3 * specular))
        });
    }
}
