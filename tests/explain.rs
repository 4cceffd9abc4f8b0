//! The reasons that are given for a picture that is empty, black or NaN.

use crate::common::{Sandbox, is_mesa};

/// A vertex shader whose line 6 gives `gl_Position`.
fn placing(position: &str) -> String {
    format!(
        "#version 330\nin vec3 position;\nuniform mat4 model, view, projection;\nvoid main() {{
        vec4 p = vec4(position, 1.0);\n gl_Position = {position};\n}}"
    )
}

/// A fragment shader whose body starts on line 3.
fn shading(body: &str) -> String {
    format!("varying vec2 uv; uniform float u_time, gain;\nvoid main() {{\n{body}\n}}")
}

fn view(files: &[(&str, &str)], options: &str) -> String {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| _ = sandbox.write(name, text));
    let names: Vec<_> = files.iter().map(|(name, _)| *name).collect();
    let size = if options.contains("--size") { "" } else { "--size 32x32" };
    let outcome = sandbox.run(&format!("view {} {size} {options} --out a.png", names.join(" ")));
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    outcome.stderr
}

#[track_caller]
fn assert_says(said: &str, words: &[&str]) {
    assert!(words.iter().all(|word| said.contains(word)), "not all of {words:?} in:\n{said}");
}

#[test]
fn lost_vertices_are_traced_to_their_cause() {
    let white = "#version 330\nout vec4 color; void main() { color = vec4(1.0); }";
    for (position, why) in [
        ("projection * view * model * vec4(position, 0)", "w = 0 makes this a direction"),
        ("projection * (p + vec4(0.0, 0.0, 9.0, 0.0))", "behind the camera"),
        ("vec4(0.2, 0.1, 0.0, 1.0)", "at one point"),
        ("p + vec4(0.0, 0.0, 9.0, 0.0)", "beyond the far plane"),
        ("p + vec4(9.0, 0.0, 0.0, 0.0)", "no vertex in view"),
        ("p * vec4(0.5, 0.0, 0.5, 1.0)", "too flat"),
        ("p * sqrt(p.x - 9.0)", "NaN"),
    ] {
        let said = view(&[("a.vert", &placing(position)), ("a.frag", white)], "");
        assert_says(&said, &["warning: a.vert:6", "gl_Position", why]);
    }
    // NVIDIA stretches these triangles over the whole picture.
    if is_mesa() {
        let said = view(&[("a.vert", &placing("vec4(position, 0.0)")), ("a.frag", white)], "");
        assert_says(&said, &["warning: a.vert:6", "w = 0 for every vertex"]);
    }
    let classic = "void main() {\n vec4 v = vec4(gl_Vertex.xyz, 0.);\n gl_Position = gl_ModelViewProjectionMatrix * v;\n gl_FrontColor = vec4(1.0); }";
    assert_says(&view(&[("a.vert", classic)], ""), &["a.vert:2", "gl_Position", "direction"]);
}

#[test]
fn the_discard_that_is_reached_is_the_one_named() {
    let body = "if (uv.x > 2.0) discard;\nif (uv.x < 2.0)\n discard;\ngl_FragColor = vec4(1.0);";
    assert_says(
        &view(&[("a.frag", &shading(body))], ""),
        &["a.frag:5", "every fragment is discarded"],
    );
    let helper = "#version 300 es\nprecision mediump float; out vec3 c;\nvoid cut(float x) {
        if (x > 0.0) { discard; }\n}\nvoid main() { cut(gl_FragCoord.x); c = vec3(1); }";
    assert_says(&view(&[("a.frag", helper)], "--profile es"), &["a.frag:4", "discarded"]);
}

#[test]
fn unseen_pixels_have_a_cause() {
    for (body, options, words) in [
        ("gl_FragColor = vec4(uv, 1.0, 0.0);", "--blend", "alpha is 0"),
        ("gl_FragColor = vec4(uv * gain, 0.0, 1.0);", "--set gain=0", "`gain` is zero"),
        ("gl_FragColor = vec4(-uv, 0.0, 1.0);", "", "negative"),
        ("gl_FragColor = vec4(uv * 1e-4, 0.0, 1.0);", "", "brightest"),
        ("gl_FragColor = vec4(uv * floor(uv) * u_time, 0.0, 1.0);", "", "exactly 0"),
        ("vec4 color = vec4(uv, 0.0, 1.0);", "", "never writes"),
    ] {
        assert_says(&view(&[("a.frag", &shading(body))], options), &["warning: a.frag", words]);
    }
}

#[test]
fn nan_is_counted_traced_and_can_be_probed() {
    // The left quarter is NaN in one channel, and the picture looks ordinary.
    let body = "float x = uv.x - 0.25;\nfloat root = sqrt(x);\ngl_FragColor = vec4(root, uv, 1.0);";
    let said = view(&[("a.frag", &shading(body))], "--size 400x400");
    assert_says(&said, &["warning: a.frag:4", "NaN", "in 40000 of 160000 pixels", "`root`"]);
    let pixel = said.split("--probe ").nth(1).unwrap().split_whitespace().next().unwrap();
    let (x, y) = pixel.split_once(',').unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", shading(body));
    assert!(
        sandbox.probe("view a.frag --size 400x400", x.parse().unwrap(), y.parse().unwrap())[0]
            .is_nan()
    );

    let toy = "void mainImage(out vec4 c, vec2 p) {\n c = vec4(0.5 / floor(p.x)); }";
    assert_says(&view(&[("a.glsl", toy)], ""), &["a.glsl:2", "infinity in 32 of 1024"]);
}

#[test]
fn nan_is_traced_in_a_long_shader() {
    let uncalled = format!("void spare(float x) {{ {} }}", "x = x;\n".repeat(3000));
    let body = |steps| {
        let steps = "x = x + 0.0;\n".repeat(steps);
        shading(&format!(
            "float x = uv.x;\n{steps}x = sqrt(x - 0.5);\n{steps}gl_FragColor = vec4(x);"
        ))
    };
    let said = view(&[("a.frag", &format!("{}\n{uncalled}", body(100)))], "");
    assert_says(&said, &["a.frag:104:", "`x` is the first value"]);
    assert_says(&view(&[("a.frag", &body(1300))], ""), &["a.frag:130", "too long to check every"]);
}

#[test]
fn fine_pictures_raise_no_alarm() {
    for body in [
        "gl_FragColor = vec4(uv * sin(u_time), 0.0, 1.0);",
        "if (uv.x >= u_time) discard;\ngl_FragColor = vec4(1.0);",
        "gl_FragColor = vec4(uv * u_time / u_time, 1.0, 1.0);",
        "gl_FragColor = vec4(uv, 1.0, 0.0);",
        "gl_FragColor = vec4(uv.x > 0.5 ? sqrt(uv.x - 0.5) : 0.0);",
        "gl_FragColor = vec4(step(gl_FragCoord.x + gl_FragCoord.y, 1.5));",
    ] {
        let said = view(&[("a.frag", &shading(body))], "");
        assert!(!said.contains("warning"), "{body}\n{said}");
    }
}

#[test]
fn a_picture_that_is_black_for_now_gets_only_a_note() {
    let said = view(&[("a.frag", &shading("gl_FragColor = vec4(u_time);"))], "--time 0");
    assert_says(&said, &["note: a.frag: nothing shows at this moment", "--time 0.7"]);
}

#[test]
fn a_shader_swapped_into_a_lesson_is_explained_too() {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", "#version 330\nvoid main() {\n discard;\n}");
    sandbox.run("run 1 a.frag --size 32x32 --out a.png").expect(0, &["a.frag:3", "discarded"]);
}

#[test]
fn one_pixel_of_nan_is_found() {
    let sandbox = Sandbox::new();
    let center = "void main() { gl_FragColor = vec4(0.6 + 0.3 * normalize(gl_FragCoord.xy - vec2(301.5, 200.5)).xyy, 1.0); }";
    let outcome = sandbox.write("a.frag", center).run("view a.frag --out a.png");
    outcome.expect(0, &["in 1 of 576000 pixels", "--probe 301,399"]);
}
