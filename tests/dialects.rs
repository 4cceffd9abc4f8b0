//! A shader in any tutorial's dialect draws, unedited, what its maths say.

use glam::{Vec2, Vec3};

use crate::common::{Sandbox, hit_sphere, ray};

/// Views these files, which are written first.
fn view(files: &[(&str, &str)], options: &str) -> crate::common::Image {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| _ = sandbox.write(name, text));
    let named: Vec<_> =
        files.iter().map(|file| file.0).filter(|name| !name.starts_with("lib/")).collect();
    sandbox.draw(&format!("view {} --size 24x24 --samples 1 {options}", named.join(" ")))
}

fn gradient(at: Vec2) -> Option<Vec3> {
    Some(at.extend(0.0))
}

#[test]
fn each_dialect_fills_the_picture() {
    let fragments = [
        "void mainImage(out vec4 c, in vec2 p) { c = vec4(p / iResolution.xy, iTime, 1); }",
        "#ifdef GL_ES\nprecision mediump float;\n#endif\nuniform vec2 u_resolution;\n\
         void main() { gl_FragColor = vec4(gl_FragCoord.xy / u_resolution, 0.0, 1.0); }",
        "#ifdef MODEL_VERTEX_TEXCOORD\nvarying vec2 v_texcoord;\n#endif\n\
         void main() { gl_FragColor = vec4(v_texcoord, 0.0, 1.0); }",
        "#extension GL_OES_standard_derivatives : require\nprecision highp float; varying vec2 vUV;\n\
         void main() { gl_FragColor = vec4(vUV, dFdx(1.0), 1.0); }",
        "#version 100\nprecision mediump float; varying vec2 q; void main() { gl_FragColor = vec4(q, 0, 1); }",
        "#version 300 es\nprecision mediump float; in vec2 uv; out vec4 c; void main() { c = vec4(uv, 0, 1); }",
        "#version 460 core\nlayout(location = 3) in vec2 position; out vec4 c;\n\
         void main() { c = vec4(position * 0.5 + 0.5, 0, 1); }",
        "in Data { vec2 uv; flat int id; } data; out vec4 c; void main() { c = vec4(data.uv, data.id, 1); }",
        "void main() { gl_FragColor = gl_TexCoord[0] * gl_Color; }",
        "varying vec2 uv; void main() { gl_FragColor = vec4(uv.x, gl_TexCoord[0].y, 0.0, 1.0); }",
    ];
    for fragment in fragments {
        println!("{fragment}");
        view(&[("a.frag", fragment)], "").assert_is(gradient);
    }
}

#[test]
fn each_engines_quad_fills_the_picture() {
    let vertices = [
        // p5.js, from 0 to 1.
        "attribute vec3 aPosition; attribute vec2 aTexCoord; varying vec2 q;\n\
         void main() { q = aTexCoord; vec4 p = vec4(aPosition, 1.0); p.xy = p.xy * 2.0 - 1.0; gl_Position = p; }",
        // In pixels.
        "attribute vec2 a; uniform vec2 u_resolution; varying vec2 q;\n\
         void main() { q = a / 24.0; gl_Position = vec4(a / u_resolution * 2.0 - 1.0, 0.0, 1.0); }",
        "attribute vec2 a; varying vec2 q;\n\
         void main() { q = a / 800.0; gl_Position = vec4((a - vec2(400)) / vec2(400), 0.0, 1.0); }",
        // A sprite, with its uv packed behind its position.
        "attribute vec4 vertex; uniform mat4 model, projection; varying vec2 q;\n\
         void main() { q = vertex.zw; gl_Position = projection * model * vec4(vertex.xy, 0.0, 1.0); }",
        // No mesh at all.
        "varying vec2 q;\n\
         void main() { q = vec2(gl_VertexID << 1 & 2, gl_VertexID & 2); gl_Position = vec4(q * 2.0 - 1.0, 1, 1); }",
    ];
    for vertex in vertices {
        println!("{vertex}");
        let fragment = "varying vec2 q; void main() { gl_FragColor = vec4(q, 0.0, 1.0); }";
        view(&[("a.vert", vertex), ("a.frag", fragment)], "").assert_is(gradient);
    }
}

#[test]
fn a_three_js_pass_fills_the_picture_through_its_camera() {
    let vertex = "varying vec2 vUv;\n\
        void main() { vUv = uv; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }";
    let fragment = "#include <common>\nuniform sampler2D tDiffuse; varying vec2 vUv;\n\
        void main() { gl_FragColor = vec4(saturate(vUv), luminance(texture(tDiffuse, vUv).rgb), 1.0);\n\
        #include <tonemapping_fragment>\n}";
    view(&[("a.vert", vertex), ("a.frag", fragment)], "--bind tDiffuse=black").assert_is(gradient);
}

#[test]
fn files_of_one_stage_and_their_includes_link_together() {
    let main = "#version 330\nin vec2 uv; out vec4 c; vec3 paint(vec2 p); void main() { c = vec4(paint(uv), 1); }";
    let helper =
        "#version 330\n#include \"lib/zero.glsl\"\nvec3 paint(vec2 p) { return vec3(p, ZERO); }";
    let files = [("a.frag", main), ("b.frag", helper), ("lib/zero.glsl", "#define ZERO 0.0")];
    view(&files, "").assert_is(gradient);
}

#[test]
#[cfg(unix)]
fn includes_follow_symbolic_links_as_in_c() {
    let sandbox = Sandbox::new();
    sandbox.write("far/lib/a.glsl", "#include \"../k.glsl\"").write("k.glsl", "float k = 0.0;");
    sandbox.write("far/k.glsl", "#pragma once\nfloat k = 1.0;");
    std::os::unix::fs::symlink("far/lib", sandbox.path("lib")).unwrap();
    let includes = "#include \"lib/a.glsl\"\n#include \"far/k.glsl\"";
    sandbox.write("a.frag", with_x(330, includes, "x *= k;"));
    sandbox.draw("view a.frag --size 8x8").assert_is(gradient);

    sandbox.write("far/k.glsl", "#include \"lib/a.glsl\"");
    let chain = "includes itself: a.frag → lib/a.glsl → lib/../k.glsl → lib/../lib/a.glsl";
    sandbox.run("check a.frag").expect(1, &["error: lib/../k.glsl:1", chain]);
}

#[test]
fn an_error_in_an_included_file_points_there() {
    let sandbox = Sandbox::new();
    sandbox.write("lib.glsl", "// one\nfloat f() { return slip; }\n");
    sandbox.write(
        "a.frag",
        "#include \"lib.glsl\"\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(iTime); }",
    );
    sandbox.run("view a.frag --out a.png").expect(1, &["lib.glsl:2", "slip"]);
}

#[test]
fn a_supplied_vertex_shader_gives_each_input_its_space() {
    let eye = Vec3::new(3.0, 0.0, 0.0);
    // From +X, the camera's right is -Z.
    let to_eye = |v: Vec3| Vec3::new(-v.z, v.y, v.x);
    type AtHit<'a> = &'a dyn Fn(Vec3) -> Vec3;
    let cases: [(&str, &str, AtHit); 4] = [
        ("in vec3 normal;", "normalize(normal)", &|hit| hit),
        ("in vec3 normal_eye;", "normalize(normal_eye)", &to_eye),
        ("in vec3 normal, view_dir;", "normalize(view_dir) * ceil(length(normal) - 0.5)", &|hit| {
            (eye - hit).normalize()
        }),
        // Only its use says that `a` is a normal, and that `vPos` is measured with the eye at the origin.
        ("in vec3 a, vPos;", "vec3(dot(normalize(a), normalize(-vPos)))", &|hit| {
            Vec3::splat(hit.dot((eye - hit).normalize()))
        }),
    ];
    for (inputs, value, expected) in cases {
        let fragment =
            format!("{inputs} out vec4 c; void main() {{ c = vec4({value} * 0.5 + 0.5, 1); }}");
        println!("{fragment}");
        view(&[("a.frag", &fragment)], "--eye 3,0,0").assert_is(|at| {
            let hit = hit_sphere(eye, ray(eye, Vec3::ZERO, at, 1.0)).filter(|hit| hit.x > 0.7)?;
            Some(expected(hit) * 0.5 + 0.5)
        });
    }
}

#[test]
fn a_lone_vertex_shader_shows_the_colour_that_it_writes() {
    let vertex = "#version 330\nin vec2 position; out vec3 color;\n\
        void main() { color = vec3(position * 0.5 + 0.5, 0); gl_Position = vec4(position, 0, 1); }";
    view(&[("a.vert", vertex)], "").assert_is(gradient);
}

#[test]
fn a_shadertoy_channel_that_is_read_by_direction_is_a_cube_map() {
    let toy = "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, vec3(0, 1, 0)); }";
    let sky = view(&[("a.glsl", toy)], "").at(3, 3);
    assert!(sky.z > 0.7 && sky.x < 0.4, "{sky}");
}

/// A shader that draws [`gradient`] if `x`, which starts as `uv.x`, ends as that.
fn with_x(version: u16, globals: &str, body: &str) -> String {
    format!(
        "#version {version}\n{globals}\nin vec2 uv; out vec4 c;\n\
         void main() {{ float x = uv.x;\n{body}\nc = vec4(x, uv.y, 0, 1); }}"
    )
}

#[test]
#[rustfmt::skip]
fn unusual_glsl_is_parsed() {
    let branches: String = (0..260).map(|n| format!("else if (x > {n}.0 + 1.0) x = 0.0;\n")).collect();
    for (version, globals, body) in [
        (330, "", "if (-2147483648 > 0 || 3000000000 != -1294967296) x = 0.0;"),
        (330, "#define BITS 0XFFFFFFFF", "x *= float(BITS * 037777777777);"),
        (330, "#if 3000000000 > 1\n#define K 1.0\n#elif\n#endif", "x *= K;"),
        (330, "#define F(a) a\n#define G F\n#define JOIN(a, b) a ## b", "x = G(JOIN(x,));"),
        (330, &format!("#define ONES {}1", "1, ".repeat(6000)), "x *= float(int[](ONES)[7]);"),
        (330, "", "float restrict = x, subroutine = restrict, defined = subroutine; x = defined;"),
        (400, "float g; precise g;", "g = x; x = g;"),
        (420, "", "flo\\\nat one = 1.\\\n0; x *= one;"),
        (330, "", &format!("if (x < 0.0) x = 1.0; {branches}")),
        (330, "", &format!("x = x{};", " + -uv.x * 0.5 + uv.x * 0.5".repeat(150))),
        (330, "", &format!("x = {}x;", "x > 2.0 ? 0.0 : ".repeat(300))),
        (330, "", &format!("{}x = uv.x;", "x = 0.0, ".repeat(3000))),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("a.frag", with_x(version, globals, body));
        let outcome = sandbox.run("view a.frag --size 8x8 --out a.png");
        assert!(outcome.code == 0 && !outcome.stderr.contains("parse"), "{body}\n{}", outcome.stderr);
        crate::common::Image::open(&sandbox.path("a.png")).assert_is(gradient);
    }
}

#[test]
fn a_shader_that_does_not_parse_gets_its_inputs_and_a_warning() {
    let sandbox = Sandbox::new();
    // The parser takes `Pair[0]` for a type.
    let body = "float Pair[2]; Pair[0] = data.uv.x; x = 0.5 * (x + Pair[0]);";
    sandbox.write("a.frag", with_x(330, "struct Pair { float a; }; in B { vec2 uv; } data;", body));
    sandbox.draw("view a.frag --size 8x8").assert_is(gradient);
    sandbox.run("check a.frag").expect(0, &["warning: a.frag:5", "cannot parse", "no lints"]);
}

/// Every kind of chain, with this many links.
fn chains(links: usize) -> Vec<String> {
    let chain = |start: &str, link: &str, end: &str| [start, &link.repeat(links), end].concat();
    let bodies = [
        chain("x = x", " + 0 * x", ";"),
        chain("if (x < 2.0", " && x < 2.0", ") x = uv.x;"),
        chain("", "if (x > 2.0) {} else ", "x = uv.x;"),
        chain("", "if (x < 2.0) ", "x = uv.x;"),
        chain("x = ", "x > 2.0 ? 0.0 : ", "x;"),
        chain("x = abs(", "- ", "x);"),
        chain("x = uv", ".xy", ".x;"),
        chain("", "x = ", "x;"),
    ];
    let mut shaders = bodies.map(|body| with_x(330, "", &body)).to_vec();
    shaders.push(with_x(330, "#define ADD(a) + 0.0 * a", &chain("x = x", " ADD(x)", ";")));
    shaders.push(with_x(330, "#define OR else if (x > 2.0)", &chain("if (false);", " OR;", "")));
    shaders
}

#[test]
fn a_chain_past_the_limit_is_refused() {
    let sandbox = Sandbox::new();
    let calls: String = (0..201).map(|n| format!("void f{}() {{ f{n}(); }}\n", n + 1)).collect();
    let structs: String = (0..201).map(|n| format!("struct S{} {{ S{n} s; }};\n", n + 1)).collect();
    let mut shaders = [chains(501), chains(20_000)].concat();
    shaders.push(with_x(330, &format!("void f0() {{}}\n{calls}"), "f201();"));
    shaders.push(with_x(330, &format!("struct S0 {{ float a; }};\n{structs}"), ""));
    shaders.push(with_x(430, &format!("float a{};", "[1]".repeat(501)), ""));
    for shader in shaders {
        sandbox.write("a.frag", shader).run("view a.frag --out a.png").expect(1, &["the limit of"]);
    }
}

/// 1 MiB is what Windows gives the main thread.
#[test]
#[cfg(unix)]
fn a_chain_within_the_limit_fits_in_a_small_stack() {
    let sandbox = Sandbox::new();
    for shader in chains(495) {
        sandbox.write("a.frag", &shader);
        // The port to ES walks the whole tree again.
        for profile in ["compat", "es"] {
            let mut shell = std::process::Command::new("sh");
            shell.args([
                "-c",
                "ulimit -s 1024 && exec \"$@\"",
                "sh",
                env!("CARGO_BIN_EXE_glprimer"),
            ]);
            shell.args("view a.frag --size 8x8 --out a.png --profile".split(' ')).arg(profile);
            let outcome = crate::common::Outcome::of(shell.current_dir(sandbox.path("")));
            assert!(outcome.code == 0 && !outcome.stderr.contains("parse"), "{}", outcome.stderr);
            crate::common::Image::open(&sandbox.path("a.png")).assert_is(gradient);
        }
    }
}

#[test]
fn statements_that_the_driver_joins_have_a_limit() {
    let sandbox = Sandbox::new();
    let relay = |count: usize, step: &str| {
        let steps = (0..count)
            .map(|n| format!("float a{} = {};\n", n + 1, step.replace('@', &format!("a{n}"))));
        let start = "#version 330\nout vec4 color; void main() { float a0 = gl_FragCoord.x;\n";
        sandbox.write(
            "a.frag",
            format!("{start}{}color = vec4(a{count}); }}", steps.collect::<String>()),
        );
    };
    relay(3900, "@ + a0");
    assert_eq!(sandbox.probe("view a.frag --size 1x1", 0, 0)[0], 0.5 * 3901.0);
    relay(20_000, "@ + a0");
    sandbox.run("view a.frag --size 1x1 --probe 0,0").expect(1, &["limit of 4000"]);
    // A variable that is read twice ends the run.
    relay(4100, "max(@, -@)");
    assert_eq!(sandbox.probe("view a.frag --size 1x1", 0, 0)[0], 0.5);
}
