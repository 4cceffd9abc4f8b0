use glam::Vec3;

use crate::common::Sandbox;

#[test]
fn the_shape_is_exactly_red() {
    let image = Sandbox::new().draw("run 1 --size 64x64 --samples 1 --background 0,0,1");
    let red = image.pixels().filter(|(_, color)| *color == Vec3::X).count();
    let background = image.pixels().filter(|(_, color)| *color == Vec3::Z).count();
    assert!(red > 500, "{red}");
    assert_eq!(red + background, 64 * 64);
}

#[test]
fn both_info_logs_reach_the_user() {
    let sandbox = Sandbox::new();
    sandbox.write("typo.frag", "void main() {\n    gl_FragColor = missing;\n}\n");
    sandbox.run("run 1 typo.frag --out a.png").expect(1, &["typo.frag:2", "missing"]);
    sandbox.write("unlinked.frag", "vec4 absent();\nvoid main() { gl_FragColor = absent(); }\n");
    sandbox.run("run 1 unlinked.frag --out a.png").expect(1, &["absent"]);
}
