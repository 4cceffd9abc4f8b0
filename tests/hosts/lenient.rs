//! `view` draws what a lenient driver or an engine would, and `check` still refuses it.

use super::{ORANGE, assert_middle, with};
use crate::common::is_mesa;

const THROUGH: &str = "attribute vec2 p; void main() { gl_Position = vec4(p, 0.0, 1.0); }";

#[test]
fn view_draws_what_other_drivers_accept_and_check_refuses_it() {
    // Each has its fault on line 2.
    let core = |second_line: &str, color: &str| {
        format!("#version 330\n{second_line}\nout vec4 o;\nvoid main() {{ o = {color}; }}")
    };
    let orange = "vec4(1, 0.5, 0, 1)";
    let cases = [
        "void main() {\nfloat red = 1;\ngl_FragColor = vec4(red, 0.5, 0.0, 1.0); }".into(),
        "#version 420 core\nvarying vec2 uv;\nvoid main() { gl_FragColor = vec4(1, uv.x, 0, 1); }"
            .into(),
        "#version 330\nsmooth out vec4 o;\nvoid main() { o = vec4(1, 0.5, 0, 1); }".into(),
        "#version 330\nout vec4 o; void main() { o = mix(vec4(0), vec4(1, 0.5, 0, 1), true); }"
            .into(),
        "#version 330\nuniform sampler2D texture; vec4 f() { return texture(texture, vec2(0)); }\n\
         out vec4 o; void main() { o = vec4(1, 0.5, 0, f().a); }"
            .into(),
        core("vec4 c = { 1.0, 0.5, 0.0, 1.0 };", "c"),
        core("#extension GL_XX_unheard_of : require", orange),
        "#version 330\nout vec4 gl_FragColor;\nvoid main() { gl_FragColor = vec4(1, 0.5, 0, 1); }"
            .into(),
        "#version 330\nlayout(location = SLOT) out vec4 o;\nvoid main() { o = vec4(1, 0.5, 0, 1); }".into(),
        core("float g = sin(M_PI / 6.0);", "vec4(1, g, 0, 1)"),
        core("vec3 tint = vec3(1) * vec4(1, 0.5, 0, 0);", "vec4(tint, 1)"),
        core("float g = 0.5 * saturate(7.0);", "vec4(1, g, 0, 1)"),
        core("float packed = 0.5;", "vec4(1, packed, 0, 1)"),
        core("#definitions_follow", orange),
        core("float input = 1f;", "vec4(input, 0.5, 0, 1)"),
        core(
            "vec4 f(float r, float g = min(0.5, 2.0), float b = 1.0) { return vec4(r, g, b, 1); }",
            "f(1.0) - f(0.0, 0.0)",
        ),
        core("#ifndef PASSES\n#error Define PASSES\n#endif", "vec4(1, 2.0 / PASSES, 0, 1)"),
        core(
            "#ifndef KIND\n#error\n#endif\n#if KIND == 0\nfloat g = 0.5;\n#endif",
            "vec4(1, g, 0, 1)",
        ),
        core("float weights[TAPS];", "vec4(1, 2.0 / weights.length(), 0, 1)"),
        "#version 330\nout vec4 o; /*\n*/\n#extension GL_ARB_gpu_shader5 : enable\n\
         void main() { o = vec4(1, fma(0.5, 0.5, 0.25), 0, 1); }"
            .into(),
    ];
    for text in cases.iter().filter(|_| is_mesa()) {
        println!("{text}");
        let sandbox = with(&[("a.frag", text)]);
        let place = match () {
            _ if text.contains("gpu_shader5") => "a.frag:4",
            _ if text.contains("#error") => "a.frag:3",
            _ => "a.frag:2",
        };
        let said = assert_middle(&sandbox, "a.frag", ORANGE);
        assert!(said.contains(&format!("warning: {place}")), "{said}");
        sandbox.run("check a.frag").expect(1, &[]);
    }
}

#[test]
fn an_error_that_asks_for_a_macro_names_the_option() {
    let text = "#ifndef KIND\n#error Define it\n#endif\nvoid main() { gl_FragColor = missing; }";
    with(&[("a.frag", text)]).run("view a.frag --size 9x9 --probe 4,4").expect(1, &["-D KIND="]);
}

#[test]
fn a_mistake_that_no_driver_accepts_is_still_an_error() {
    for text in [
        "#version 330\nsmooth out vec4 o;\nvoid main() { o = missing; }",
        "#version 330\n#defin A 1\nout vec4 o; void main() { o = vec4(1); }",
        "#version 3.3\nout vec4 o; void main() { o = vec4(1); }",
        "#version 330\n#define LIGHTS 2\nfloat a[LIGTHS]; out vec4 o; void main() { o = vec4(1); }",
        "#version 100\nprecision highp float; void main() { float a = 1; gl_FragColor = vec4(a); }",
        "void main() { gl_FragColor = vec4(gl_FragCoord.xy / resolution, 0.0, 1.0); }",
    ] {
        println!("{text}");
        with(&[("a.frag", text)])
            .run("view a.frag --size 9x9 --probe 4,4")
            .expect(1, &["error: a.frag:"]);
    }
}

#[test]
fn one_file_may_hold_both_stages() {
    let vertex = "in vec2 p; out float g; void main() { g = 0.5; gl_Position = vec4(p, 0, 1); }";
    let fragment = "in float g; out vec4 o; void main() { o = vec4(1, g, 0, 1); }";
    for text in [
        format!(
            "#shader vertex\n#version 330\n{vertex}\n#shader fragment\n#version 330\n{fragment}"
        ),
        format!("#version 330\n-- Vertex\n{vertex}\n-- FRAGMENT\n{fragment}\n"),
        format!("#version 330\n#ifdef VS_BUILD\n{vertex}\n#else\n{fragment}\n#endif"),
        format!("#version 330\n#type fragment\n{fragment}\n#type vertex\n{vertex}\n"),
        format!("#version 330\n#if defined VERTEX_SHADER\n{vertex}\n#else\n{fragment}\n#endif"),
    ] {
        let sandbox = with(&[("a.glsl", &text), ("b.glsl", &text.replace("(1, g,", "(1, h,"))]);
        assert_middle(&sandbox, "a.glsl", ORANGE);
        sandbox.run("check a.glsl").expect(0, &[]);
        let line = 1 + text.lines().position(|line| line == fragment).unwrap();
        for command in ["view b.glsl --probe 0,0", "check ."] {
            sandbox.run(command).expect(1, &[&format!("b.glsl:{line}:")]);
        }
    }
}

#[test]
fn a_depth_pass_shows_its_depth() {
    let sandbox = with(&[
        ("a.vert", &THROUGH.replace("0.0", "0.5")),
        ("empty.frag", "void main() {}"),
        ("depth.frag", "#version 330\nvoid main() { gl_FragDepth = 0.25; }"),
        ("forgetful.frag", "void main() { vec4 color = vec4(1.0); }"),
    ]);
    // A z of 0.5, between -1 and 1, is a depth of 0.75.
    assert_middle(&sandbox, "a.vert empty.frag", [0.75; 3]);
    assert_middle(&sandbox, "a.vert depth.frag", [0.25; 3]);
    sandbox
        .run("view a.vert forgetful.frag --out a.png --size 9x9")
        .expect(0, &["never writes a colour"]);
}

#[test]
fn the_add_ons_of_three_get_their_names() {
    let sandbox = with(&[
        (
            "step.frag",
            "void main() { vec2 uv = gl_FragCoord.xy / resolution.xy;
             gl_FragColor = texture2D(state, uv) + vec4(0.0, uv.x, 0.0, 0.0); }",
        ),
        (
            "count.frag",
            "const float width = resolution.x;
             void main() { vec2 uv = gl_FragCoord.xy / resolution;
             gl_FragColor = texture2D(state, uv) + vec4(0.0, (gl_FragCoord.x - 0.5) / width, 0.0, 0.0); }",
        ),
        ("a.vert", "varying float g; void main() { csm_Position *= 0.5; g = length(csm_Position); }"),
        ("unlit.frag", "varying float g; void main() { csm_FragColor = vec4(1.0, g, 0.0, 1.0); }"),
        ("lit.frag", "void main() { csm_DiffuseColor.rgb = vec3(1.0, 0.0, 0.0); csm_Roughness = PI; }"),
    ]);
    sandbox.image("red.png", 2, |_, _| [255, 0, 0, 255]);
    assert_middle(&sandbox, "step.frag red.png", ORANGE);
    // Of its 16 columns, the one that begins in the middle of the picture is number 8.
    let texel = sandbox.probe("view count.frag red.png --size 32x32", 16, 16);
    assert_eq!(texel[..3], ORANGE);
    // sRGB encodes 0.5 as 0.735.
    assert_middle(&sandbox, "a.vert unlit.frag", [1.0, 0.735, 0.0]);
    // Facing the camera, it gets 0.15 + 0.85 * 0.64 of the light, which sRGB encodes as 0.851.
    assert_middle(&sandbox, "a.vert lit.frag", [0.851, 0.0, 0.0]);
}

#[test]
fn a_lone_filter_gets_the_coordinates_of_its_neighbors() {
    let named = "varying vec2 vUv, vL, vR, topLeftCoord;
        void main() { gl_FragColor = 9.0 * vec4((vR - vL).x / 2.0, (topLeftCoord - vUv).y / 2.0, (topLeftCoord - vL).x, 1.0); }";
    let array = "varying vec2 taps[5];
        void main() { gl_FragColor = vec4(9.0 * (taps[1] - taps[0]).x, taps[2].x, 0.0, 1.0); }";
    for text in [named, array] {
        assert_middle(&with(&[("a.frag", text)]), "a.frag", ORANGE);
    }
}

#[test]
fn a_program_without_its_tessellation_stages_is_told_so() {
    let sandbox = with(&[
        ("a.vert", "#version 330\nin vec3 p; out vec3 corner; void main() { corner = p; }"),
        ("a.frag", "#version 330\nin vec2 uv; out vec4 o; void main() { o = uv.xyxy; }"),
    ]);
    sandbox.run("view a.vert a.frag --probe 0,0").expect(1, &["tessellation or geometry shaders"]);
}

#[test]
fn a_geometry_shader_for_the_old_extension_draws() {
    let geometry = "#version 120\n#extension GL_EXT_geometry_shader4 : enable
        varying in float green[3]; varying out vec4 color;
        void main() { for (int i = 0; i < gl_VerticesIn; i++) {
            color = vec4(1, green[i], 0, 1); gl_Position = gl_PositionIn[i]; EmitVertex(); } }";
    let sandbox = with(&[
        ("a.vert", "varying float green; void main() { green = 0.5; gl_Position = gl_Vertex; }"),
        ("a.geom", geometry),
        ("a.frag", "varying vec4 color; void main() { gl_FragColor = color; }"),
    ]);
    if is_mesa() {
        let said = assert_middle(&sandbox, "a.vert a.geom a.frag", ORANGE);
        assert!(said.contains("a.geom:2") && said.contains("layout(triangles) in"), "{said}");
    }
}

#[test]
fn a_noise_function_that_nothing_defines_gets_a_stand_in_and_a_warning() {
    let code = "precision mediump float;
        void main() { float n = snoise(gl_FragCoord.xy) + snoise(gl_FragCoord.xyz);
        gl_FragColor = vec4(1.0, abs(n) <= 2.0 && n != 0.0 ? 0.5 : 0.0, 0.0, 1.0); }";
    let sandbox = with(&[("a.frag", code)]);
    assert!(assert_middle(&sandbox, "a.frag", ORANGE).contains("nothing defines `snoise`"));
    sandbox.run("check a.frag").expect(1, &["snoise"]);
}

#[test]
fn what_a_browser_takes_needs_no_warning() {
    for code in [
        "void main() { const float g = sqrt(0.25); gl_FragColor = vec4(1.0, g, 0.0, 1.0); }",
        "void main() { gl_FragColor = vec4(1.0, gl_FragCoord.x / iResolution.x, iGlobalTime, 1.0); }",
    ] {
        let said = assert_middle(&with(&[("a.frag", code)]), "a.frag", ORANGE);
        assert!(!said.contains("warning"), "{said}");
    }
}

#[test]
fn view_draws_what_is_undefined_as_most_gpus_do_and_warns() {
    for code in [
        "vec3 sum; for (int i = 0; i < n; i++) sum += vec3(0.5, 0.25, 0); o = vec4(sum, 1);",
        "for (int i = 0; i < n; i++) o += vec4(0.5, 0.25, 0, 0.5);",
        "o = vec4(smoothstep(4.5, 4.5, gl_FragCoord.x), 0.5, 0, 1);",
    ] {
        let text =
            format!("#version 330\nuniform int n = 2; out vec4 o;\nvoid main() {{ {code} }}");
        let said = assert_middle(&with(&[("a.frag", &text)]), "a.frag", ORANGE);
        assert_eq!(said.matches("warning: a.frag:3").count(), 1, "{said}");
        assert!(said.contains("as most GPUs draw it"), "{said}");
    }
}

#[test]
fn view_takes_a_missing_function_from_the_one_file_beside_that_has_it() {
    for prototype in ["", "vec4 paint();"] {
        let text = format!(
            "#version 330\nconst float RED = 1.0; out vec4 o; {prototype}\nvoid main() {{ o = paint(); }}"
        );
        let paint = "#version 330\nvec4 paint() { return vec4(RED, halved(1.0), 0, 1); }";
        let sandbox = with(&[
            ("a.frag", &text),
            ("paint.glsl", paint),
            ("maths.glsl", "float halved(float x) { return x / 2.0; }"),
            ("other.frag", "vec4 paint() { return vec4(0); } void main() {}"),
        ]);
        assert!(assert_middle(&sandbox, "a.frag", ORANGE).contains("paint.glsl"));
        sandbox.run("check a.frag").expect(1, &["paint"]);
        sandbox.write("second.glsl", paint).run("view a.frag --probe 0,0").expect(1, &["paint"]);
    }
}

#[test]
fn a_varying_with_a_location_in_one_stage_alone_is_matched_by_name() {
    let vertex = "#version 410\nlayout(location = 3) out float g; in vec4 p;
        void main() { g = 0.5; gl_Position = p; }";
    let fragment = "#version 410\nin float g; out vec4 o; void main() { o = vec4(1, g, 0, 1); }";
    let sandbox = with(&[("a.vert", vertex), ("a.frag", fragment)]);
    assert!(assert_middle(&sandbox, "a.vert a.frag", ORANGE).contains("gives `g` no location"));
}

#[test]
fn a_supplied_vertex_shader_matches_a_block_that_is_sampled_at_the_centroid() {
    let text = "#version 330\nin Block { centroid vec2 uv; } from; out vec4 o;
        void main() { o = vec4(1, from.uv.x, 0, 1); }";
    assert_middle(&with(&[("a.frag", text)]), "a.frag", ORANGE);
}

#[test]
fn smooth_in_one_stage_alone_is_the_same_as_no_qualifier() {
    let vertex = "#version 330\nsmooth out float g; in vec4 p;
        void main() { g = 0.5; gl_Position = p; }";
    let fragment = "#version 330\nin float g; out vec4 o; void main() { o = vec4(1, g, 0, 1); }";
    let sandbox = with(&[("a.vert", vertex), ("a.frag", fragment)]);
    assert!(assert_middle(&sandbox, "a.vert a.frag", ORANGE).contains("gives `g` no `smooth`"));
}

#[test]
fn a_prototype_may_leave_a_struct_parameter_unnamed() {
    let text = "#version 330\nstruct Lamp { float g; }; float f(Lamp, int); float g(int, Lamp);
        float f(Lamp lamp, int i) { return lamp.g; }
        out vec4 o; void main() { o = vec4(1, f(Lamp(0.5), 1), 0, 1); }";
    assert!(!assert_middle(&with(&[("a.frag", text)]), "a.frag", ORANGE).contains("cannot parse"));
}

#[test]
fn the_position_may_be_declared_again() {
    let vertex = "#version 330\nin vec4 p; out vec4 gl_Position; void main() { gl_Position = p; }";
    let fragment = "#version 330\nout vec4 o; void main() { o = vec4(1, 0.5, 0, 1); }";
    assert_middle(&with(&[("a.vert", vertex), ("a.frag", fragment)]), "a.vert a.frag", ORANGE);
}

#[test]
fn attribute_and_varying_may_follow_a_newer_qualifier() {
    for (version, place, pass) in
        [(120, "attribute", "smooth varying"), (330, "layout(location = 0) attribute", "varying")]
    {
        let vertex = format!(
            "#version {version}\n{place} vec2 p; {pass} float g;
            void main() {{ g = 0.5; gl_Position = vec4(p, 0.0, 1.0); }}"
        );
        let fragment = format!(
            "#version {version}\n{pass} float g; void main() {{ gl_FragColor = vec4(1, g, 0, 1); }}"
        );
        assert_middle(
            &with(&[("a.vert", &vertex), ("a.frag", &fragment)]),
            "a.vert a.frag",
            ORANGE,
        );
    }
}

#[test]
fn the_lowest_output_is_shown_if_none_is_at_location_0() {
    let fragment = "#version 330\nlayout(location = 3) out vec4 b; layout(location = 2) out vec4 a;
        void f(out vec4 v) { v = vec4(1, 0.5, 0, 1); } void main() { f(a); b = vec4(0, 0, 1, 1); }";
    let sandbox = with(&[("a.vert", THROUGH), ("a.frag", fragment)]);
    assert!(assert_middle(&sandbox, "a.vert a.frag", ORANGE).contains("that at 2 is shown"));
}

#[test]
fn a_fragment_shader_may_end_in_gs() {
    let sandbox = with(&[("a.gs", "void main() { gl_FragColor = vec4(1.0, 0.5, 0.0, 1.0); }")]);
    assert_middle(&sandbox, "a.gs", ORANGE);
}
