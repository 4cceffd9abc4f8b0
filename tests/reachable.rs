//! Long shaders, which are bound and linted without the functions that they never call.

use crate::common::Sandbox;

/// 1,200 lines that nothing calls, each function with a fault that a lint knows.
fn library() -> String {
    let function =
        |n| format!("float spare{n}(float x) {{\n return smoothstep(0.9, 0.1, x);\n}}\n");
    (0..400).map(function).collect()
}

#[test]
fn findings_and_bindings_are_those_of_the_called_part() {
    let sandbox = Sandbox::new();
    let main = "varying vec2 uv; uniform float u_time;
        void main() { gl_FragColor = vec4(uv, u_time, 1.0 + 0.0 * spare300(uv.x)); }";
    sandbox.write("a.frag", library() + main);
    let outcome = sandbox.run("view a.frag --size 2x2 --time 0.5 --probe 1,1");
    assert_eq!(outcome.stdout, "1,1: 0.75 0.25 0.5 1.0\n");
    outcome.expect(0, &["warning: a.frag:902", "return smoothstep(0.9, 0.1, x);"]);
    assert_eq!(outcome.stderr.matches("warning").count(), 1, "{}", outcome.stderr);

    // The driver still reads all of it.
    sandbox.write("a.frag", library().replacen("0.1, x", "0.1, y", 1) + main);
    sandbox.run("check a.frag").expect(1, &["error: a.frag:2", "`y`"]);
}

#[test]
fn a_long_shader_gives_the_picture_of_a_short_one_and_shows_even_one_nan() {
    let sandbox = Sandbox::new();
    let main = "void main() { vec2 p = gl_FragCoord.xy - 0.5;
        gl_FragColor = vec4(p / 300.0 - 0.1, length(normalize(p - 7.0)) * 0.3, 1.0); }";
    sandbox.write("short.frag", main).write("long.frag", "// Room.\n".repeat(300) + main);
    let [short, long] =
        ["short", "long"].map(|name| sandbox.draw(&format!("view {name}.frag --size 400x400")));
    assert_eq!(short.difference(&long), 0);
    sandbox.run("view long.frag --size 400x400 --out a.png").expect(0, &["in 1 of 160000 pixels"]);
}
