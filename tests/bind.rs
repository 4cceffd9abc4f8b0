//! Inputs get their meaning from their names, their types and their use.

use glam::{Vec2, Vec3};

use crate::common::{Sandbox, hit_sphere, ray};

const EYE: Vec3 = Vec3::new(2.0, 1.0, 2.0);
const VIEW: &str = "view a.vert a.frag --size 32x32 --samples 1 --eye 2,1,2";

/// A program whose vertex shader works out `shade`, and whose fragment shader shows it.
fn program(declarations: &str, body: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.vert",
        format!("#version 330\n{declarations}\nout vec3 shade;\nvoid main() {{ {body} }}"),
    );
    sandbox.write(
        "a.frag",
        "#version 330\nin vec3 shade; out vec4 c; void main() { c = vec4(shade, 1); }",
    );
    sandbox
}

/// A fragment shader on its own.
fn fragment(declarations: &str, color: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let main = format!("void main() {{ c = vec4({color}); }}");
    sandbox
        .write("a.frag", format!("#version 400\nin vec2 uv; out vec4 c;\n{declarations}\n{main}"));
    sandbox
}

fn probe(sandbox: &Sandbox, options: &str) -> [f32; 4] {
    sandbox.probe(&format!("view a.frag --size 8x4 {options}"), 2, 2)
}

/// The point of the sphere at a pixel, away from its rim.
fn surface(at: Vec2) -> Option<Vec3> {
    hit_sphere(EYE, ray(EYE, Vec3::ZERO, at, 1.0)).filter(|hit| hit.dot(EYE.normalize()) > 0.7)
}

#[test]
fn matrices_carry_the_mesh_to_the_screen_whatever_they_are_called() {
    for (declarations, placed) in [
        ("uniform mat4 model, view, projection;", "projection * view * model * p"),
        ("uniform mat4 A, B, C;", "A * B * C * p"),
        ("uniform mat4 u_first, u_second;", "u_second * (u_first * p)"),
        ("uniform mat4 transform;", "transform * p"),
        ("uniform mat4 model, projection;", "projection * model * p"),
        ("uniform mat4 camera, spin, stretch, model;", "camera * model * spin * stretch * p"),
        ("uniform mat4 modelToCamera, cameraToClip;", "cameraToClip * modelToCamera * p"),
        ("uniform mat4 world, view, proj;", "p * world * view * proj"),
        ("uniform mat4 camera, lens;", "lens * inverse(camera) * p"),
        ("uniform mat4 lightSpaceMatrix, model;", "lightSpaceMatrix * model * p"),
        ("layout(std140) uniform Camera { mat4 P, V; }; in mat4 instance;", "P * V * instance * p"),
        ("layout(row_major) uniform Block { float pad; mat4 mvp; } block;", "block.mvp * p"),
        (
            "uniform mat4 gWVP, gBones[8]; in ivec4 ids; in vec4 weights;",
            "gWVP * (gBones[ids.x] * weights.x + gBones[ids.y] * weights.y) * p",
        ),
        ("uniform mat4 K; vec4 place(mat4 m, vec4 v) { return m * v; }", "place(K, p)"),
    ] {
        println!("{placed}");
        let body = format!("vec4 p = vec4(a0, 1); gl_Position = {placed}; shade = a0 * 0.5 + 0.5;");
        let sandbox = program(&format!("in vec3 a0; {declarations}"), &body);
        sandbox.draw(VIEW).assert_is(|at| Some(surface(at)? * 0.5 + 0.5));
        assert!(sandbox.run("check a.vert a.frag --json").stdout.contains("\"unbound\": []"));
    }
}

#[test]
fn a_light_lands_in_the_space_that_it_is_measured_in() {
    let lit = |declarations: &str, lambert: &str| {
        let body = format!("vec4 p = vec4(a, 1); gl_Position = mvp * p; shade = vec3({lambert});");
        program(&format!("in vec3 a, b; uniform mat4 mvp; {declarations}"), &body).draw(VIEW)
    };
    let point = lit("uniform vec3 lightPos;", "dot(b, normalize(lightPos - a))");
    for (declarations, lambert) in [
        (
            "uniform mat4 modelView; uniform mat3 normalMatrix; uniform vec4 L;",
            "dot(normalMatrix * b, normalize(vec3(L - modelView * p)))",
        ),
        (
            "uniform mat4 model; uniform mat3 normalMatrix; uniform vec3 q;",
            "dot(normalMatrix * b, normalize(q - vec3(model * p)))",
        ),
        (
            "uniform mat4 V, MV; uniform vec3 lamp;",
            "dot(mat3(MV) * b, normalize(vec3(V * vec4(lamp, 1) - MV * p)))",
        ),
        (
            "struct S { vec3 at; }; uniform S s[2]; vec3 to(S one) { return normalize(one.at - a); }",
            "dot(b, to(s[0]))",
        ),
    ] {
        assert!(lit(declarations, lambert).difference(&point) <= 1, "{lambert}");
    }
    let parallel = lit("uniform vec3 lightDir;", "dot(b, lightDir)");
    for (declarations, lambert) in [
        ("uniform vec3 lightDir;", "dot(b, -lightDir)"),
        ("uniform vec3 d; uniform mat3 normalMatrix;", "dot(normalMatrix * b, normalize(-d))"),
    ] {
        assert!(lit(declarations, lambert).difference(&parallel) <= 1, "{lambert}");
    }
    // Both light the side that the camera sees, and the upper right most.
    for picture in [point, parallel] {
        assert!(
            picture.at(21, 22).x > 0.9 && picture.at(16, 16).x > 0.5 && picture.at(9, 9).x < 0.4
        );
    }
}

#[test]
fn a_light_is_bright_enough_however_it_fades() {
    for (declarations, brightness) in [
        ("uniform vec3 lightColor;", "lightColor / (d * d)"),
        (
            "uniform vec3 lightColor; uniform float lightPower;",
            "lightColor * lightPower / pow(d, 2.0)",
        ),
        (
            "uniform float constant, linear, quadratic;",
            "vec3(1.0 / (constant + linear * d + quadratic * d * d))",
        ),
        ("uniform int numLights; uniform vec3 lightColors[8];", "lightColors[numLights - 1] / d"),
        (
            "uniform vec3 spotDir; uniform float cutOff;",
            "vec3(step(cutOff, dot(normalize(lightPos - a * 0.2), -spotDir)))",
        ),
    ] {
        let body = format!(
            "gl_Position = mvp * vec4(a, 1); float d = length(lightPos - a); shade = {brightness};"
        );
        let sandbox = program(
            &format!("in vec3 a; uniform mat4 mvp; uniform vec3 lightPos; {declarations}"),
            &body,
        );
        // On a mesh of the user's, no drawing corrects the light.
        let [red, ..] = sandbox.probe(&format!("{VIEW} --mesh sphere"), 18, 14);
        assert!((0.7..1.3).contains(&red), "{brightness}: {red}");
    }
}

#[test]
fn the_camera_is_where_the_user_put_it() {
    for (declarations, value) in [
        ("uniform vec3 viewPos;", "viewPos"),
        ("uniform mat4 osg_ViewMatrixInverse;", "osg_ViewMatrixInverse[3].xyz"),
    ] {
        let color = probe(&fragment(declarations, &format!("{value}, 1")), "--eye 2,1,2");
        assert!(Vec3::from_slice(&color).abs_diff_eq(EYE, 1e-4), "{value}: {color:?}");
    }
}

#[test]
fn live_values_come_in_the_units_that_the_shader_wants() {
    for (declarations, color, expected) in [
        ("uniform float uTime, uFrame;", "uTime, uFrame, 0, 0", [2.0, 120.0, 0.0, 0.0]),
        ("uniform vec2 extent;", "gl_FragCoord.xy / extent, extent", [0.3125, 0.375, 8.0, 4.0]),
        ("uniform vec2 mouse;", "mouse, 0, 0", [0.5, 0.5, 0.0, 0.0]),
        ("uniform vec2 mouse, resolution;", "mouse / resolution, 0, 0", [0.5, 0.5, 0.0, 0.0]),
        (
            "uniform vec2 texelSize; uniform float aspect;",
            "texelSize, aspect, 0",
            [0.125, 0.25, 2.0, 0.0],
        ),
        (
            "uniform float weights[4];",
            "weights[0] + weights[1] + weights[2] + weights[3]",
            [1.0; 4],
        ),
    ] {
        assert_eq!(probe(&fragment(declarations, color), "--time 2"), expected, "{color}");
    }
}

#[test]
fn an_initialiser_stands_unless_it_is_set() {
    let sandbox = fragment(
        "uniform float time = 0.0, gamma = 7.0, k[2] = float[](3.0, 4.0);",
        "time, gamma, k[0], k[1]",
    );
    assert_eq!(probe(&sandbox, "--time 5"), [0.0, 7.0, 3.0, 4.0]);
    assert_eq!(probe(&sandbox, "--set gamma=1 --set k[1]=9"), [0.0, 1.0, 3.0, 9.0]);
}

#[test]
fn every_kind_of_sampler_has_something_to_show() {
    for (sampler, lookup) in [
        ("sampler1D s", "texture(s, uv.x)"),
        ("sampler2D s[2]", "texture(s[1], uv)"),
        ("sampler3D s", "texture(s, uv.xyx)"),
        ("samplerCube s", "texture(s, uv.xyx)"),
        ("sampler2DRect s", "texture(s, uv)"),
        ("sampler1DArray s", "texture(s, uv)"),
        ("sampler2DArray s", "texture(s, uv.xyx)"),
        ("samplerCubeArray s", "texture(s, uv.xyxy)"),
        ("sampler2DShadow s", "texture(s, uv.xyx)"),
        ("samplerCubeShadow s", "texture(s, uv.xyxy)"),
        ("sampler2DArrayShadow s", "texture(s, uv.xyxy)"),
        ("isampler2D s", "texture(s, uv)"),
        ("usampler3D s", "texture(s, uv.xyx)"),
    ] {
        // A second sampler of another kind must not share its unit.
        let sandbox = fragment(
            &format!("uniform {sampler}; uniform sampler2D other;"),
            &format!("vec3({lookup}), texture(other, uv).a"),
        );
        let [red, green, blue, alpha] = probe(&sandbox, "");
        assert!(red.max(green).max(blue) > 0.1 && alpha == 1.0, "{sampler}");
    }
}

#[test]
fn images_go_to_the_samplers_that_they_are_meant_for() {
    let declarations = "uniform sampler2D noiseMap, u_tex0; uniform samplerCube sky; uniform vec2 u_tex0Resolution;";
    let sandbox = fragment(
        declarations,
        "texture(u_tex0, uv).r, texture(sky, vec3(1)).g, u_tex0Resolution.x, ceil(texture(noiseMap, vec2(0.5)).g)",
    );
    sandbox
        .image("red.png", 3, |_, _| [255, 0, 0, 255])
        .image("green.png", 2, |_, _| [0, 255, 0, 255]);
    assert_eq!(probe(&sandbox, "red.png --texture sky=green.png"), [1.0, 1.0, 3.0, 1.0]);
}

#[test]
fn a_mesh_brings_its_own_material() {
    let sandbox = fragment(
        "struct M { vec3 Kd; float shininess; }; uniform M material;",
        "material.Kd, material.shininess",
    );
    sandbox.write("a.mtl", "newmtl a\nKd 0.25 0.5 0.75\nNs 40\n");
    sandbox.write("a.obj", "mtllib a.mtl\nusemtl a\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n");
    assert_eq!(sandbox.probe("view a.frag a.obj --size 9x9", 4, 4), [0.25, 0.5, 0.75, 40.0]);
}

#[test]
fn a_sky_surrounds_the_camera() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.vert",
        "in vec3 p; uniform mat4 view, projection; out vec3 way;\n\
        void main() { way = p; gl_Position = (projection * view * vec4(p, 1)).xyww; }",
    );
    sandbox.write(
        "a.frag",
        "in vec3 way; uniform samplerCube s; out vec4 c;\n\
        void main() { c = vec4(normalize(way) * 0.5 + 0.5, 1) * texture(s, way); }",
    );
    let picture = sandbox.draw(&format!("{VIEW} --bind s=white"));
    picture.assert_is(|at| Some(ray(EYE, Vec3::ZERO, at, 1.0) * 0.5 + 0.5));
}

#[test]
fn a_geometry_shader_gets_the_primitive_that_it_takes() {
    for primitive in ["points", "lines", "lines_adjacency", "triangles", "triangles_adjacency"] {
        let sandbox = program(
            "in vec3 position; uniform mat4 mvp;",
            "gl_Position = mvp * vec4(position, 1);",
        );
        sandbox.write("a.frag", "#version 330\nout vec4 c; void main() { c = vec4(1); }");
        sandbox.write(
            "a.geom",
            format!(
                "#version 330\nlayout({primitive}) in; layout(points, max_vertices = 1) out;\n\
            void main() {{ gl_Position = gl_in[0].gl_Position; gl_PointSize = 2.0; EmitVertex(); }}"
            ),
        );
        let picture = sandbox.draw(&format!("{VIEW} a.geom"));
        picture.assert_is(|at| surface(at).map(|_| Vec3::ONE));
    }
}

#[test]
fn a_subroutine_uniform_calls_the_pass_that_is_seen() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.frag",
        "#version 400\nlayout(location = 0) out vec4 color; layout(location = 1) out vec4 stored;\n\
        subroutine void Pass(); subroutine uniform Pass pass;\n\
        subroutine(Pass) void store() { stored = vec4(1); }\n\
        subroutine(Pass) void show() { color = vec4(0.5); }\n\
        void main() { color = vec4(0); pass(); }",
    );
    assert_eq!(probe(&sandbox, ""), [0.5; 4]);
}

#[test]
#[cfg_attr(target_vendor = "apple", ignore = "needs OpenGL 4.3")]
fn an_input_that_cannot_be_supplied_is_reported() {
    let passes = "subroutine vec4 Pass(); subroutine(Pass) vec4 red() { return vec4(1, 0, 0, 1); }";
    let [one, two] = ["a", "a; subroutine uniform Pass b"]
        .map(|names| format!("{passes} subroutine uniform Pass {names};"));
    let empty = "warning: a.frag:2: `a` is left empty";
    for (declaration, value, words) in [
        ("uniform samplerBuffer a;", "texelFetch(a, 0)", empty),
        ("uniform sampler2DMS a[2];", "texelFetch(a[1], ivec2(0), 0)", empty),
        ("layout(rgba8) uniform image2D a;", "imageLoad(a, ivec2(0))", empty),
        ("buffer B { vec4 a[]; };", "a[0]++", empty),
        (&one, "a()", "note: a.frag: the subroutine uniform `a` calls `red`"),
        (&two, "a() + b()", "warning: a.frag:2: the driver chooses"),
    ] {
        let main = format!("out vec4 c; void main() {{ c = 0.5 + {value}; }}");
        let sandbox = Sandbox::new();
        sandbox.write("a.frag", format!("#version 430\n{declaration}\n{main}"));
        sandbox.run("view a.frag --size 8x8 --out a.png").expect(0, &[words]);
    }
}

#[test]
#[cfg_attr(target_vendor = "apple", ignore = "needs OpenGL 4.3")]
fn a_storage_buffer_that_is_only_read_is_filled_like_a_uniform_block() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.frag",
        "#version 430\nstruct Item { vec3 pad; float level; };
        layout(std430, binding = 2) readonly buffer B { float time; Item items[]; };
        out vec4 c; void main() { c = vec4(time, items[1].level, items.length(), 1); }",
    );
    let command = "view a.frag --size 8x8 --time 3 --set items[1].level=5";
    assert_eq!(sandbox.probe(command, 1, 1), [3.0, 5.0, 4.0, 1.0]);
    sandbox.run(&format!("{command} --out a.png")).expect(0, &["a.frag:3", "uniform block"]);
}

#[test]
fn the_user_overrules_a_guess() {
    let sandbox = fragment(
        "uniform float knob; uniform Block { vec2 pad; float inner[2]; };",
        "knob, inner[1], 0, 0",
    );
    assert_eq!(probe(&sandbox, "--time 3 --bind knob=time --set inner[1]=5"), [3.0, 5.0, 0.0, 0.0]);
    let sandbox = program(
        "in vec3 position, color; uniform mat4 mvp;",
        "gl_Position = mvp * vec4(position, 1); shade = color;",
    );
    sandbox.draw(&format!("{VIEW} --bind color=normal")).assert_is(surface);
}

#[test]
fn a_wrong_name_or_role_is_a_wrong_call() {
    let sandbox =
        fragment("uniform float amount, unused; uniform vec2 k[2]; // remark", "amount, k[1], 0");
    let run = |options: &str| sandbox.run(&format!("view a.frag --size 2x2 --out a.png {options}"));
    run("--set amuont=1").expect(2, &["did you mean `amount`"]);
    run("--bind amuont=time").expect(2, &["did you mean `amount`"]);
    run("--bind amount=tiem").expect(2, &["did you mean `time`"]);
    run("--bind amount=projection").expect(2, &["not a role"]);
    run("--set remark=1").expect(2, &["no uniform `remark`"]);
    run("--set k[2]=1,1").expect(2, &["no uniform `k[2]`"]);
    run("--texture amount=a.frag").expect(2, &["not a sampler"]);
    run("--set unused=1").expect(0, &["optimised `unused` away"]);
}

#[test]
fn view_says_what_it_bound_and_check_what_it_could_not() {
    let sandbox =
        fragment("uniform float time, amount; uniform mat2 riddle;", "riddle[0], time, amount");
    let outcome = sandbox.run("view a.frag --size 2x2 --out a.png --set amount=2");
    outcome
        .expect(0, &["time    time", "amount  2  (--set)", "riddle  identity  (no meaning found)"]);
    let report: serde_json::Value =
        serde_json::from_str(&sandbox.run("check a.frag --json").stdout).unwrap();
    assert_eq!(report["programs"][0]["unbound"], serde_json::json!(["riddle"]));
}
