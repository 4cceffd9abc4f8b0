//! A shader gets from glprimer what its host would give it.

mod engines;
mod includes;
mod lenient;

use crate::common::Sandbox;

const ORANGE: [f32; 3] = [1.0, 0.5, 0.0];
const THREE_VERTEX: &str =
    "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }";

/// Writes the files, and an image that is red above and blue below.
fn with(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| _ = sandbox.write(name, text));
    let picture = image::RgbImage::from_fn(4, 4, |_, y| match y < 2 {
        true => [255, 0, 0].into(),
        false => [0, 0, 255].into(),
    });
    picture.save(sandbox.path("red_over_blue.png")).unwrap();
    sandbox
}

/// Checks the pixel at 4,4 in a picture of 9 by 9, and gives the messages.
#[track_caller]
fn assert_middle(sandbox: &Sandbox, files: &str, expected: [f32; 3]) -> String {
    let outcome = sandbox.run(&format!("view {files} --size 9x9 --samples 1 --probe 4,4"));
    outcome.expect(0, &[]);
    let found = outcome.stdout.trim().split(' ').skip(1).map(|it| it.parse::<f32>().unwrap());
    let is_near = found.zip(expected).filter(|(a, b)| (a - b).abs() < 0.01).count() == 3;
    assert!(is_near, "{} is not {expected:?}\n{}", outcome.stdout, outcome.stderr);
    outcome.stderr
}

/// Checks a pixel of a 32 by 16 picture, in each kind of context.
#[track_caller]
fn assert_pixel(sandbox: &Sandbox, arguments: &str, (x, y): (u32, u32), expected: [f32; 3]) {
    for profile in ["compat", "core", "es"] {
        let found =
            sandbox.probe(&format!("view {arguments} --size 32x16 --profile {profile}"), x, y);
        let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.002);
        assert!(is_near, "{profile}: {found:?} is not {expected:?}");
    }
}

#[track_caller]
fn assert_toy(globals: &str, body: &str, options: &str, expected: [f32; 3]) {
    let toy = format!("{globals}\nvoid mainImage(out vec4 o, vec2 p) {{\n{body}\n}}");
    println!("{toy}");
    assert_pixel(&with(&[("a.glsl", &toy)]), &format!("a.glsl {options}"), (0, 15), expected);
}

#[test]
fn shadertoy_starts_variables_at_zero() {
    for (globals, body) in [
        ("", "for (int i = 0; i < 4; i++) o += vec4(.125, .0625, 0, 0);"),
        ("", "float a, b = .25; for (float i; i++ < 2.;) a += p.x / 2.; o = vec4(a, b, 0, 1);"),
        ("vec2 g;", "g += p; o = vec4(g.x, g.y / 2., 0, 1);"),
        ("#define V vec3", "V v; v.xy += p; v.y /= 2.; o = vec4(v, 1);"),
        ("#define HALF h = .5", "float HALF; o = vec4(h, h * h, 0, 1);"),
        (
            "void add(out float x, float y) { x += y; }",
            "float x; add(x, p.x); o.xy = vec2(x, .25);",
        ),
        // An `out` parameter keeps its value, unless the function has a prototype.
        (
            "void miss(vec2 p, out vec4 c) { if (p.x < 0.) c = p.xyxy; }",
            "o.xy = p * vec2(1, .5); miss(p, o);",
        ),
        (
            "void add(out float, float); void add(out float x, float y) { x += y; }",
            "o.x = 7.; add(o.x, p.x); o.y += .25;",
        ),
        (
            "const int N = 2; struct S { float a[N], b; vec2 c; };",
            "S s[2]; s[1].a[1] += p.x; s[0].c += p / 2.; o = vec4(s[1].a[1], s[0].c.y, s[0].b, 1);",
        ),
    ] {
        assert_toy(globals, body, "", [0.5, 0.25, 0.0]);
    }
    // What is assigned before it is read stays as it was written.
    let plain = "void mainImage(out vec4 o, vec2 p) { float a; a = p.x; o = vec4(a); }";
    let outcome = with(&[("a.glsl", plain)]).run("view a.glsl --probe 0,0 --print-source");
    assert!(outcome.stdout.contains(plain), "{}", outcome.stdout);
}

#[test]
fn shadertoy_has_the_functions_and_free_names_of_es() {
    let noise = "float noise2(vec2 p) { return p.x; } vec3 noise3(float x) { return vec3(x); }";
    let body =
        "float packed = noise2(p), row_major = noise3(.25).x; o = vec4(packed, row_major, 0, 1);";
    assert_toy(noise, body, "", [0.5, 0.25, 0.0]);
    assert_toy("", "o = vec4(HW_PERFORMANCE);", "", [1.0; 3]);
    // The bits are those of IEEE 754's binary16, and of the formulas in the specification.
    for claim in [
        "packHalf2x16(vec2(1, -2)) == 0xc0003c00u && packHalf2x16(vec2(65504, 1e9)) == 0x7c007bffu",
        "packHalf2x16(vec2(exp2(-24.), 1. / 3.)) == 0x35550001u",
        "unpackHalf2x16(0xc0000400u) == vec2(6.103515625e-5, -2)",
        "packUnorm2x16(vec2(.25, 2)) == 0xffff4000u && unpackUnorm2x16(0xffff0000u) == vec2(0, 1)",
        "packSnorm2x16(vec2(-1, 1)) == 0x7fff8001u && unpackSnorm2x16(0x7fff8000u) == vec2(-1, 1)",
    ] {
        assert_toy("", &format!("o = vec4({claim});"), "", [1.0; 3]);
    }
    let shortest =
        with(&[("a.glsl", "#define mainImage(o, p) o = vec4(p / iResolution.xy, 0, 1)")]);
    assert_pixel(&shortest, "a.glsl", (0, 15), [0.5 / 32.0, 0.5 / 16.0, 0.0]);
}

#[test]
fn shadertoys_clock_and_mouse_are_as_at_home() {
    assert_toy("", "o = vec4(iMouse.xy, length(iMouse.zw), 1);", "", [0.0; 3]);
    assert_toy("", "o = iMouse.yzwx;", "--mouse 3,5", [11.0, -3.0, -11.0]);
    assert_toy("", "o = vec4(mod(iDate.w, 60.), iDate.yz, 1);", "--time 65", [5.0, 0.0, 1.0]);
    let body = "o = vec4(iFrame, iFrameRate, iTimeDelta, 1);";
    assert_toy("", body, "--time 2 --fps 8", [16.0, 8.0, 0.125]);

    let toy = "void mainImage(out vec4 o, vec2 p) { o = vec4(iTimeDelta, iTime, iFrame, 1); }";
    let lines = "0,0: 0.25 0.0 0.0 1.0\n0,0: 0.25 0.25 1.0 1.0\n0,0: 0.25 0.5 2.0 1.0\n";
    for out in ["", "--out a.png", "--out a.gif"] {
        let line = format!("view a.glsl --size 4x4 --frames 3 --fps 4 --probe 0,0 {out}");
        assert_eq!(with(&[("a.glsl", toy)]).run(line.trim()).stdout, lines);
    }
}

#[test]
fn a_channel_has_the_type_of_the_parameter_that_it_is_passed_to() {
    let size = "o = vec4(depth(iChannel1), iChannelResolution[1].x > 0., 0, 1);";
    let cube = "float depth(samplerCube s) { return sign(texture(s, vec3(0, 1, 0)).b); }";
    assert_toy(cube, size, "", [1.0, 1.0, 0.0]);
    let volume = "float depth(sampler3D s) { return float(textureSize(s, 0).z > 1); }";
    assert_toy(volume, size, "", [1.0, 1.0, 0.0]);
    assert_toy("", "o = vec4(step(2., vec3(textureSize(iChannel0, 0))), 1);", "", [1.0; 3]);
    let overloads = "float depth(sampler2D s, vec2 p) { return 0.; }
        float depth(sampler3D s, vec3 p) { return float(textureSize(s, 0).z > 1); }";
    assert_toy(
        overloads,
        &size.replace("(iChannel1)", "(iChannel1, vec3(0))"),
        "",
        [1.0, 1.0, 0.0],
    );
}

#[test]
fn a_channel_that_is_read_by_the_texel_holds_two_layers_of_noise() {
    for step in ["vec2(37, 17)", "vec2(37.0, 239.0)"] {
        let noise = "vec4 noise(vec2 p) { return textureLod(iChannel0, (p + 0.5) / 256.0, 0.0); }";
        // Uniform values have a mean of 1/2, and independent ones differ by 1/3 on average.
        let body = format!(
            "for (int i = 0; i < 4096; i++) {{ vec2 at = vec2(i % 64, i / 64) * 5.0;\n\
             o += abs(vec4(noise(at).r - noise(at + {step}).g, noise(at).r, noise(at).r - noise(at + vec2(1, 0)).r, 0)); }}\n\
             o = round(o / 4096.0 * 12.0);"
        );
        assert_toy(noise, &body, "", [0.0, 6.0, 4.0]);
    }
}

#[test]
fn p5_and_raylib_have_v_at_the_top() {
    let vertex = |position| {
        format!(
            "attribute vec3 aPosition; attribute vec2 aTexCoord; varying vec2 vTexCoord;\n{position}"
        )
    };
    let fragment = |at| {
        format!(
            "precision mediump float; varying vec2 vTexCoord; uniform sampler2D tex0;\n\
             void main() {{ gl_FragColor = texture2D(tex0, {at}); gl_FragColor.g = vTexCoord.y; }}"
        )
    };
    // With no camera, the rectangle is upside down, and the shader turns the image over.
    let bare = vertex(
        "void main() { vTexCoord = aTexCoord; gl_Position = vec4(aPosition.xy * 2.0 - 1.0, 0, 1); }",
    );
    let turning = fragment("vec2(vTexCoord.x, 1.0 - vTexCoord.y)");
    let sandbox = with(&[("a.vert", &bare), ("a.frag", &turning)]);
    let files = "a.vert a.frag red_over_blue.png";
    assert_pixel(&sandbox, files, (16, 3), [1.0, 12.5 / 16.0, 0.0]);
    assert_pixel(&sandbox, &format!("{files} --host none"), (16, 3), [0.0, 12.5 / 16.0, 1.0]);
    for to in ["330", "300es"] {
        sandbox.run(&format!("port {files} --to {to} --out {to}")).expect(0, &[]);
        let ported = format!("{to}/a.vert {to}/a.frag red_over_blue.png");
        assert_pixel(&sandbox, &ported, (16, 3), [1.0, 12.5 / 16.0, 0.0]);
    }

    let raylib = "#version 330\nin vec2 fragTexCoord; out vec4 finalColor;\n\
        uniform sampler2D texture0; uniform vec4 colDiffuse;\n\
        void main() { finalColor = texture(texture0, fragTexCoord) * colDiffuse; finalColor.g = fragTexCoord.y; }";
    for filter in [&fragment("vTexCoord"), raylib] {
        let sandbox = with(&[("a.frag", filter)]);
        assert_pixel(&sandbox, "a.frag red_over_blue.png", (16, 3), [1.0, 3.5 / 16.0, 0.0]);
    }
}

#[test]
fn p5s_eye_space_has_y_pointing_down() {
    let vertex = "attribute vec3 aPosition, aNormal; attribute vec2 aTexCoord; varying vec4 at;\n\
        uniform mat4 uModelViewMatrix, uProjectionMatrix; uniform mat3 uNormalMatrix;\n\
        void main() { at = vec4(aTexCoord, (uNormalMatrix * aNormal).xy * 0.5 + 0.5);\n\
        gl_Position = uProjectionMatrix * uModelViewMatrix * vec4(aPosition, 1.0); }";
    // Both a texture and a matcap are the right way up.
    for at in ["at.xy", "at.zw"] {
        let fragment = format!(
            "precision mediump float; varying vec4 at; uniform sampler2D image;\n\
             void main() {{ gl_FragColor = texture2D(image, {at}); }}"
        );
        let sandbox = with(&[("a.vert", vertex), ("a.frag", &fragment)]);
        let [red, _, blue, _] =
            sandbox.probe("view a.vert a.frag red_over_blue.png --size 64x64", 32, 16);
        assert!(red > 0.9 && blue < 0.1, "{at}: {red} {blue}");
    }
}

#[test]
fn three_js_encodes_with_the_srgb_curve() {
    let linear = [0.002, 0.01, 0.2];
    let encoded = linear.map(|c: f32| match c <= 0.0031308 {
        true => 12.92 * c,
        false => 1.055 * c.powf(1.0 / 2.4) - 0.055,
    });
    for (body, expected) in [
        (
            "gl_FragColor = c;\n#include <tonemapping_fragment>\n#include <colorspace_fragment>",
            encoded,
        ),
        ("pc_fragColor = linearToOutputTexel(c);", encoded),
        ("gl_FragColor = sRGBTransferEOTF(sRGBTransferOETF(c));", linear),
    ] {
        let fragment = format!("void main() {{ vec4 c = vec4(0.002, 0.01, 0.2, 1);\n{body}\n}}");
        let sandbox = with(&[("a.vert", THREE_VERTEX), ("a.frag", &fragment)]);
        assert_pixel(&sandbox, "a.vert a.frag", (16, 8), expected);
    }
}

#[test]
fn a_piece_with_no_stand_in_is_named() {
    for (piece, host) in [("lights_fragment_begin", "three.js"), ("lightFragment", "Babylon.js")] {
        let fragment = format!("void main() {{\n#include <{piece}>\ngl_FragColor = vec4(1.0); }}");
        let words = ["a.frag:2", &format!("<{piece}> is a piece of {host}")];
        with(&[("a.frag", &fragment)]).run("check a.frag").expect(1, &words);
    }
    let lacking = "#include <packing>\nvoid main() { gl_FragColor = pack2HalfToRGBA(vec2(0.5)); }";
    with(&[("a.frag", lacking)]).run("check a.frag").expect(1, &["three.js", "no stand-in"]);
}

#[test]
fn each_hosts_names_have_its_values() {
    let processing = "#define PROCESSING_TEXTURE_SHADER\nuniform sampler2D texture; uniform vec2 texOffset;\n\
        void main() { gl_FragColor = vec4(texOffset, texture2D(texture, vec2(0.5, 0.125)).b, 1); }";
    let sandbox = "precision mediump float; varying vec2 surfacePosition; uniform vec2 mouse;\n\
        void main() { gl_FragColor = vec4(surfacePosition, mouse.x, 1); }";
    let viewer = "uniform float u_time, u_delta; uniform int u_frame;\n\
        void main() { gl_FragColor = vec4(u_time, u_delta, u_frame, 1); }";
    let babylon = "precision highp float;\n#include<helperFunctions>\n#include<fogFragmentDeclaration>\n\
        void main() { glFragColor = vec4(toLinearSpace(vec3(0.5)), 1); }";
    for (fragment, expected) in [
        (processing, [0.25, 0.25, 1.0]),
        (sandbox, [-15.5 / 16.0, -7.5 / 16.0, 0.5]),
        (viewer, [2.0, 0.25, 8.0]),
        (babylon, [0.5f32.powf(2.2); 3]),
    ] {
        let arguments = "a.frag red_over_blue.png --time 2 --fps 4";
        assert_pixel(&with(&[("a.frag", fragment)]), arguments, (0, 15), expected);
    }
}

#[test]
fn webgl_1_has_its_extensions() {
    for version in ["", "#version 100"] {
        let fragment = format!(
            "{version}\n#extension GL_EXT_shader_texture_lod : require\n\
             #extension GL_OES_standard_derivatives : enable\n#extension GL_EXT_frag_depth : enable\n\
             precision highp float; uniform sampler2D image; varying vec2 uv;\n\
             void main() {{ float filter = fwidth(uv.x) * 8.0; gl_FragDepthEXT = 0.5;\n\
             gl_FragColor = texture2DLodEXT(image, uv, 2.0);\n\
             #if defined(GL_OES_standard_derivatives)\ngl_FragColor.g = filter;\n#endif\n}}"
        );
        // The last mipmap is the mean of red and blue.
        let sandbox = with(&[("a.frag", &fragment)]);
        assert_pixel(&sandbox, "a.frag red_over_blue.png", (0, 0), [0.5, 0.25, 0.5]);
    }
}

#[test]
#[rustfmt::skip]
fn a_dialect_that_is_not_run_gets_one_error_with_its_name() {
    for (name, file, text) in [
        ("ISF", "a.fs", "/*{ \"INPUTS\": [{ \"NAME\": \"level\" }] }*/\nvoid main() { gl_FragColor = vec4(level); }"),
        ("ISF", "a.fs", "void main() { gl_FragColor = vec4(isf_FragNormCoord, TIME, 1.0); }"),
        ("LÖVE", "a.glsl", "extern number k;\nvec4 effect(vec4 c, Image t, vec2 uv, vec2 p) { return Texel(t, uv) * k; }"),
        ("gl-transitions", "a.glsl", "vec4 transition(vec2 p) { return mix(getFromColor(p), getToColor(p), progress); }"),
        ("glslify", "a.frag", "#pragma glslify: n = require(glsl-noise/simplex/2d)\nvoid main() { gl_FragColor = vec4(n(vec2(1))); }"),
        ("Vulkan", "a.frag", "#version 450\nlayout(set = 0, binding = 1) uniform sampler2D t;\nlayout(location = 0) out vec4 c;\nvoid main() { c = texture(t, vec2(0)); }"),
        ("Vulkan", "a.vert", "#version 450\nlayout(push_constant) uniform P { vec4 p; };\nvoid main() { gl_Position = p; }"),
        ("Vulkan", "a.vert", "#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex); }"),
        ("Godot", "a.gdshader", "shader_type canvas_item;\nvoid fragment() { COLOR = vec4(UV, 0.0, 1.0); }"),
        ("Unity", "a.shader", "Shader \"Red\" { SubShader { Pass {\nCGPROGRAM\n#include \"UnityCG.cginc\"\nENDCG\n} } }"),
    ] {
        for command in ["check", "view --out a.png"] {
            let outcome = with(&[(file, text)]).run(&format!("{command} {file}"));
            outcome.expect(1, &[name, "which glprimer does not run"]);
            let errors = (outcome.stderr + &outcome.stdout).matches("error:").count();
            assert_eq!(errors, 1, "{command} {text}");
        }
    }
}

#[test]
#[rustfmt::skip]
fn plain_glsl_is_not_taken_for_such_a_dialect() {
    for globals in [
        "// From ISF: RENDERSIZE, CGPROGRAM, shader_type spatial, #pragma glslify: a\n",
        "/*{ \"INPUTS\": [] }*/ uniform vec2 RENDERSIZE;",
        "#define RENDERSIZE vec2(1)\nvec2 size() { return RENDERSIZE; }",
        "#ifdef VULKAN\nlayout(push_constant) uniform P { int set; };\n#endif",
        "vec4 getFromColor(vec2 p) { return p.xyxy; } vec4 transition(vec2 p) { return getFromColor(p); }",
        "struct Image { int set, binding; }; vec4 effect(Image i) { return vec4(i.set); }",
    ] {
        let text = format!("{globals}\nvoid main() {{ gl_FragColor = vec4(slip); }}");
        with(&[("a.frag", &text)]).run("check a.frag").expect(1, &["nothing here is called `slip`"]);
    }
}

#[test]
fn macros_and_folders_come_from_the_command_line() {
    let fragment = "#version 330\n#include <tone.glsl>\n#define BLUE 1.0\nout vec4 c;\n\
        void main() {\n#if ON\nc = vec4(TWICE(RED), GREEN, BLUE, 1);\n#endif\n}";
    let sandbox = with(&[
        ("a.frag", fragment),
        ("one/tone.glsl", "#include \"green.glsl\""),
        ("two/tone.glsl", "#error the first folder comes first"),
        ("two/green.glsl", "const float GREEN = 0.25;"),
    ]);
    let options = "-I one -Itwo -D ON -DRED=9 -D TWICE(x)=2.0*x -D BLUE=0.5 -D RED=0.375";
    assert_pixel(&sandbox, &format!("a.frag {options}"), (0, 0), [0.75, 0.25, 0.5]);
    sandbox.run(&format!("check a.frag {options}")).expect(0, &[]);
    sandbox.run("check a.frag").expect(1, &["cannot include tone.glsl", "-I DIR"]);
    sandbox.run(&format!("port a.frag --to 300es --out web {options}")).expect(0, &[]);
    assert_pixel(&sandbox, "web/a.frag", (0, 0), [0.75, 0.25, 0.5]);
    let in_lesson = sandbox.probe(&format!("run gouraud a.frag --size 32x32 {options}"), 16, 16);
    assert_eq!(in_lesson, [0.75, 0.25, 0.5, 1.0]);

    sandbox.run(&format!("check a.frag {options} -D RED=slip")).expect(1, &["a.frag:7", "slip"]);
    sandbox.write("two/green.glsl", "\nconst float GREEN = slip;");
    sandbox.run(&format!("check a.frag {options}")).expect(1, &["two/green.glsl:2"]);
    sandbox.run("check a.frag -D 2A").expect(2, &["a macro's name"]);
    sandbox.run("check a.frag -I three").expect(2, &["no such folder"]);
    sandbox.run("check a.frag --host unreal").expect(2, &["Shadertoy"]);
}

#[test]
fn plain_glsl_has_no_host() {
    for (vertex, fragment) in [
        // p5.js's names, in a desktop tutorial.
        (
            "#version 330\nin vec3 aPosition; in vec2 aTexCoord; out vec2 vTexCoord;\n\
             void main() { vTexCoord = aTexCoord; gl_Position = vec4(aPosition, 1); }",
            "#version 330\nin vec2 vTexCoord; out vec4 c; void main() { c = vec4(vTexCoord, 0, 1); }",
        ),
        // three.js's, declared by the shader.
        (
            "uniform mat4 modelViewMatrix, projectionMatrix; attribute vec3 position;\n\
             void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1); }",
            "uniform float time; void main() { gl_FragColor = vec4(time); }",
        ),
    ] {
        let sandbox = with(&[("a.vert", vertex), ("a.frag", fragment)]);
        let outcome = sandbox.run("view a.vert a.frag --size 8x8 --probe 4,4");
        assert!(outcome.code == 0 && !outcome.stderr.contains("(as in"), "{}", outcome.stderr);
    }
}

#[test]
fn a_broken_shadertoy_shader_of_any_length_is_refused() {
    for piece in ["float a[; ", "a a (", "for (float a = ", "out float a, ", "struct S {\n#if 1\n}"]
    {
        let toy = format!("void mainImage(out vec4 o, vec2 p) {{}}\n{} {{", piece.repeat(10_000));
        with(&[("a.glsl", &toy)]).run("view a.glsl --probe 0,0").expect(1, &["error"]);
    }
}
