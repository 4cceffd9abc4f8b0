use glam::{Vec2, vec2};
use glprimer::palette::{AMBER, BLUE, CORAL, TEAL, VIOLET};

use crate::common::Sandbox;

#[test]
fn the_bind_pose_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox
        .write("still.vert", "varying vec3 normal_eye; void main() { normal_eye = gl_NormalMatrix * gl_Normal; gl_Position = ftransform(); }")
        .write("normal.frag", NORMAL);
    let draw = |more| sandbox.draw(&format!("run skinning normal.frag --size 160x100 {more}"));
    let unskinned = draw("still.vert");
    assert!(draw("--set bend=0").difference(&unskinned) <= 1);
    assert!(draw("").difference(&unskinned) > 100);
}

const NORMAL: &str = "varying vec3 normal_eye;
    void main() { gl_FragColor = vec4(normalize(normal_eye) * 0.5 + 0.5, 1.0); }";

/// From so far off that there is no perspective, at 80 pixels to a unit.
fn view(sandbox: &Sandbox, options: &str) -> impl Fn(Vec2) -> glam::Vec3 + use<> {
    let fov = 2.0 * 0.03_f32.atan().to_degrees();
    let image = sandbox.draw(&format!(
        "run skinning show.frag --size 800x480 --eye 0,2.5,100 --look-at 0,2.5,0 --fov {fov} {options}"
    ));
    move |point| image.at((400.0 + 80.0 * point.x) as u32, (40.0 + 80.0 * point.y) as u32)
}

#[test]
fn joints_land_where_a_walk_along_the_bones_ends() {
    let sandbox = Sandbox::new();
    sandbox
        .write("show.frag", "varying vec3 paint; void main() { gl_FragColor = vec4(paint, 1.0); }");
    let color_at = view(&sandbox, "--set bend=20");
    let colors = [BLUE, TEAL, AMBER, CORAL, VIOLET];
    let mut joint = Vec2::Y;
    for bone in 1..5 {
        let along = Vec2::from_angle((90.0 - 20.0 * bone as f32).to_radians());
        let supple = color_at(vec2(1.1, 0.0) + joint);
        assert!(supple.abs_diff_eq(colors[bone - 1].midpoint(colors[bone]), 0.03), "{supple}");
        let rigid = color_at(vec2(-2.0, 0.0) + joint + along / 2.0);
        assert!(rigid.abs_diff_eq(colors[bone], 0.01), "{rigid}");
        joint += along;
    }
}

#[test]
fn the_skin_lies_at_the_weighted_average_of_three_bones() {
    let sandbox = Sandbox::new();
    sandbox.write("show.frag", "void main() { gl_FragColor = vec4(1.0); }");
    let color_at = view(&sandbox, "--set bend=60");
    let along = |bone: f32| Vec2::from_angle((90.0 - 60.0 * bone).to_radians());
    let joint = vec2(1.1, 1.0) + along(1.0);
    // Halfway up the third bone the radius is 0.3, and each neighbour has an eighth of the say.
    for side in [-1.0, 1.0] {
        let by =
            |bone, from: Vec2, up: f32| from + along(bone) * up + along(bone).perp() * 0.3 * side;
        let edge = 0.75 * by(2.0, joint, 0.5)
            + 0.125 * (by(1.0, joint, 0.5) + by(3.0, joint + along(2.0), -0.5));
        let margin = along(2.0).perp() * side * 0.025;
        assert!(color_at(edge - margin).x > 0.9 && color_at(edge + margin).x < 0.1, "{edge}");
    }
}

#[test]
fn normals_turn_with_their_bone() {
    let sandbox = Sandbox::new();
    sandbox.write("show.frag", NORMAL);
    let color_at = view(&sandbox, "--set bend=90");
    // The second bone now points along +x, so its upper side faces up.
    let normal = color_at(vec2(-1.5, 1.3)) * 2.0 - 1.0;
    assert!(normal.y > 0.6 && normal.x.abs() < 0.2, "{normal}");
}
