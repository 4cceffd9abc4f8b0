//! The corners of GLSL 1.10 and 1.20, each of which must come through with the same picture.

use super::{SMALL, assert_has, assert_ports, holding, port_everywhere};
use crate::common::is_mesa;

const PLACE: (&str, &str) = (
    "a.vert",
    "varying vec2 uv;\nvoid main() { uv = gl_MultiTexCoord0.st; gl_Position = ftransform(); }",
);

fn fragment(text: &str) -> [String; 3] {
    port_everywhere(&[PLACE, ("a.frag", text)])
}

#[test]
fn comments_names_and_layout_stay() {
    let [core, es, _] = fragment(
        "// Stripes. No varying or gl_FragColor here changes.\n\nvarying vec2 uv;   // mine\n\n\
         void main()\n{\n\tgl_FragColor = vec4( uv, 0.5, 1.0 );\n}\n",
    );
    let kept =
        "in vec2 uv;   // mine\n\nvoid main()\n{\n\tff_FragColor = vec4( uv, 0.5, 1.0 );\n}\n";
    for text in [core, es] {
        assert_has(&text, &["// Stripes. No varying or gl_FragColor here changes.\n\n", kept]);
    }
}

#[test]
fn colours_are_clamped_at_the_vertices_even_after_a_return() {
    let show = "void main() { gl_FragColor = 0.4 * (gl_Color + gl_SecondaryColor.bgra); }";
    for ending in ["", "if (gl_Vertex.x > 0.0) return; gl_FrontColor *= 2.0;"] {
        let vertex = format!(
            "void main() {{ gl_Position = ftransform(); gl_ClipVertex = gl_Vertex;
                gl_FrontColor = 3.0 * vec4(gl_Normal, 1.0); gl_BackColor = gl_Color;
                gl_FrontSecondaryColor = gl_SecondaryColor + 2.0 * gl_Vertex;
                gl_BackSecondaryColor = vec4(gl_FogCoord); {ending} }}"
        );
        port_everywhere(&[("a.vert", &vertex), ("a.frag", show)]);
    }
}

#[test]
fn either_fixed_stage_is_written_out() {
    let vertex =
        "void main() { gl_Position = ftransform(); gl_FrontColor = vec4(gl_Normal, 1.0); }";
    port_everywhere(&[("a.vert", vertex)]);
    let fragment = "void main() { gl_FragColor = 0.2 * gl_Color + gl_SecondaryColor
        + vec4(gl_TexCoord[0].st, 0.2 * abs(gl_FogFragCoord) + 0.3 * gl_TexCoord[2].q, 0.0); }";
    let (sandbox, _) = holding(&[("a.frag", fragment)]);
    for (options, target) in [("", "330"), ("--mesh torus", "300es"), ("--mesh knot", "hlsl")] {
        assert_ports(&sandbox, "a.frag", options, target);
    }
}

#[test]
fn texture_coordinates_by_a_loop_with_a_stated_size_or_never_written() {
    let [core, ..] = port_everywhere(&[
        ("a.vert", "varying vec4 gl_TexCoord[3];\nvoid main() { gl_Position = ftransform();
            for (int i = 0; i < 3; i++) gl_TexCoord[i] = gl_TextureMatrix[i] * gl_MultiTexCoord1 * float(i); }"),
        ("a.frag", "void main() { gl_FragData[1] = vec4(1.0); gl_FragData[0] = gl_TexCoord[1] + gl_TexCoord[2].tspq * 0.2; }"),
    ]);
    assert_has(&core, &["out vec4 ff_TexCoord[3];", "in vec4 ff_TexCoord[3];"]);
    fragment(
        "varying vec2 uv; void main() { gl_FragColor = vec4(uv, 0.5 - gl_TexCoord[1].s, 1.0); }",
    );
    let vertex = "void main() { gl_TexCoord[0].st = gl_Vertex.xy; gl_Position = ftransform(); }";
    port_everywhere(&[
        ("a.vert", vertex),
        ("a.frag", "void main() { gl_FragColor = 0.5 + gl_TexCoord[0]; }"),
    ]);
}

#[test]
fn state_structs_passed_whole_and_indexed_in_loops() {
    port_everywhere(&[(
        "a.vert",
        "uniform float gain;
        vec4 lit(gl_LightSourceParameters light, gl_MaterialParameters surface, vec3 n) {
            return gain * light.diffuse * surface.diffuse * max(dot(n, normalize(light.position.xyz)), 0.0);
        }
        void main() {
            gl_FogParameters fog = gl_Fog;
            gl_FrontColor = gl_FrontLightModelProduct.sceneColor + 0.2 * fog.color * gl_DepthRange.diff;
            for (int i = 0; i < gl_MaxLights; ++i)
                gl_FrontColor += lit(gl_LightSource[i], gl_FrontMaterial, gl_NormalMatrix * gl_Normal);
            gl_Position = ftransform() * 2.0;
        }",
    )]);
}

#[test]
fn every_kind_of_texture_lookup() {
    fragment(
        "#version 120
        #extension GL_ARB_shader_texture_lod : require
        uniform sampler2D plain; uniform sampler3D volume; uniform samplerCube sky;
        varying vec2 uv;
        void main() {
            vec4 p = vec4(uv, 0.5, 2.0);
            gl_FragColor = (texture2D(plain, uv, 1) + texture2DProj(plain, p) + texture2DLod(plain, uv, 2)
                + texture2DGradARB(plain, uv, vec2(0.01), vec2(0.02)) + texture3D(volume, p.xyz)
                + texture3DProjLod(volume, p, 0.0) + textureCube(sky, p.xyz - 0.5)) / 7;
        }",
    );
}

#[test]
fn shadow_lookups_still_give_a_colour() {
    let [core, ..] = fragment(
        "uniform sampler2DShadow map; varying vec2 uv;
        void main() {
            vec4 lit = shadow2D(map, vec3(uv, 0.5));
            gl_FragColor = vec4(uv * lit.gb, 0.5 * lit.a * shadow2DProj(map, vec4(uv, 0.1, 1.0)).r, 1.0);
        }",
    );
    assert_has(&core, &["vec4(vec3(texture(map, vec3(uv, 0.5))), 1.0)", "0.1, 1.0)), 1.0);"]);
}

#[test]
fn one_dimensional_and_rectangle_samplers() {
    fragment(
        "#extension GL_ARB_texture_rectangle : enable
        uniform sampler1D ramp; uniform sampler2DRect image; varying vec2 uv;
        vec4 tone(sampler1D of, float x) { return texture1D(of, x); }
        void main() {
            gl_FragColor = 0.25 * (tone(ramp, uv.x) + texture1DProj(ramp, uv + 0.5)
                + texture2DRect(image, uv * 300.0 + 1.0) + texture2DRectProj(image, vec3(uv * 200.0, 2.0)));
        }",
    );
}

#[test]
fn a_rectangle_sampler_whose_uv_counts_texels() {
    fragment(
        "#extension GL_ARB_texture_rectangle : enable
        uniform sampler2DRect image; varying vec2 uv;
        void main() { gl_FragColor = texture2DRect(image, uv); }",
    );
}

#[test]
fn an_array_of_samplers_indexed_by_a_loop() {
    let text = "uniform sampler2D layers[3]; varying vec2 uv;
        void main() {
            gl_FragColor = vec4(0.0);
            for (int i = 0; i < 3; i++) gl_FragColor += texture2D(layers[i], uv * float(i + 1)) / 3.0;
        }";
    let (sandbox, names) = holding(&[PLACE, ("a.frag", text)]);
    assert_ports(&sandbox, &names, "", "330");
    assert_ports(&sandbox, &names, "", "300es");
    sandbox
        .run(&format!("port {names} --to hlsl --out new"))
        .expect(1, &["a.frag:1", "cannot port"]);
}

#[test]
fn names_that_became_keywords_or_functions() {
    let [core, es, _] = fragment(
        "#version 110
        uniform sampler2D texture; uniform float filter; varying vec2 uv;
        struct Look { float smooth, flat; };
        float round(float x) { return floor(x * 4.0) / 4.0; }
        mat2 transpose(mat2 m) { return m * 0.5; }
        float mix(float a, float b) { return a * b; }
        const float step = 0.3;
        void main() {
            vec4 sample = texture2D(texture, transpose(mat2(1.0)) * uv);
            float layout = 0.2 * filter, distance = distance(uv, vec2(0.5));
            float max = max(uv.x, uv.y);
            Look look = Look(round(uv.x), min(max, step));
            gl_FragColor = vec4(sample.r * 0.9, mix(look.smooth, look.flat) + layout, distance + 0.1, 1.0);
        }",
    );
    assert_has(
        &core,
        &["texture(texture_,", "vec4 sample =", "distance = distance(", "float step ="],
    );
    assert_has(&es, &["vec4 sample_ =", "float step_ ="]);
}

#[test]
fn built_ins_in_macros_and_in_branches_not_taken() {
    let [core, ..] = fragment(
        "#version 110
        #define OUT gl_FragColor
        #define LOOK(at) \\
            texture2D(image, at)
        uniform sampler2D image;
        #if __VERSION__ >= 130
        in vec2 uv;
        #error the wrong branch
        #else
        varying vec2 uv;
        #endif
        void main() {
        #if FOGGY
            OUT = gl_Fog.color;
        #else
            OUT = LOOK(uv);
        #endif
        }",
    );
    assert_has(&core, &["OUT = ff_Fog.color;", "uniform ff_FogParameters ff_Fog;"]);
}

#[test]
fn several_files_in_a_stage() {
    let shared = "struct Tone { vec3 color; };\nuniform Tone tone;\nconst float HALF = 0.5;\n";
    let library = format!(
        "#define K 1.0\n{shared}varying vec2 uv;\nuniform float gain;
        void paint(float blue) {{ gl_FragColor = vec4(uv * tone.color.rg * K * gain, blue * HALF, 1.0); }}"
    );
    let main = format!(
        "#define K 0.7\n{shared}uniform float gain, blue;\nvoid paint(float);
        void main() {{ paint(K * blue * gain); }}"
    );
    port_everywhere(&[PLACE, ("a.frag", &main), ("paint.frag", &library)]);
}

#[test]
fn whole_numbers_become_floats_wherever_the_desktop_makes_them_so() {
    let [_, es, _] = fragment(
        "#version 120
        #define N 4
        #define SCALED(x) x * 2 / N
        #define ADD(x) sum += x;
        struct Pair { float a; vec2 b; };
        varying vec2 uv;
        float half_of(float x) { return x / 2; }
        void main() {
            float sum = 0, list[2] = float[](1, 2);
            Pair pair = Pair(1, ivec2(1, 0));
            for (int i = 0; i < N; i++) sum += (i > 1 ? i : 0.5) * pow(uv.x, 2) / (N + i);
            ADD(1)
            sum = clamp(sum - 1, 0, 1) * (7 / 2) * pair.a / list[1];
            gl_FragColor = vec4(sum, SCALED(uv.y) + (uv.x < 1 ? 0 : 1), half_of(1) * max(1.0, 3.0) / 4, 1);
        }",
    );
    assert_has(&es, &["sum - 1.0", "pow(uv.x, 2.0)", "float(N + i)", "float(7 / 2)", "i < N;"]);
}

#[test]
fn initialisers_of_uniforms_and_globals() {
    let text = "#version 120
        struct Lamp { vec3 color; float power; };
        const float BASE = 0.2;
        uniform vec3 way = normalize(vec3(1, 2, 2)) * BASE; // a comment
        uniform float a = -BASE, weights[] = float[](0.3, /* second */ 0.6);
        uniform mat2 turn = mat2(0.5);
        uniform bool on = true;
        uniform Lamp lamp = Lamp(vec3(0.1, 0.2, 0.3), 2);
        varying vec2 uv;
        vec2 turned = turn * uv;
        vec3 base = vec3(turned, -a) + way;
        void main() { gl_FragColor = vec4(on ? base * weights[1] + lamp.color * lamp.power : vec3(0), 1); }";
    let [_, es, _] = fragment(text);
    assert_has(&es, &["uniform mat2 turn /* starts as mat2(0.5) */;", "vec2 turned;"]);
    // They are uniforms still.
    let (sandbox, names) = holding(&[PLACE, ("a.frag", text)]);
    for target in ["300es", "hlsl"] {
        assert_ports(&sandbox, &names, "--set a=-1 --set lamp.power=0.5", target);
    }
}

#[test]
fn habits_that_later_versions_frown_on() {
    fragment(
        "struct Outer { struct Inner { float x; } inner; };
        uniform struct { vec3 color; } light;
        float twice(float x) { return 2.0 * x; }
        float third() { return 0.3; };
        varying vec2 uv;
        void main() {
            Outer outer = Outer(Inner(third()));
            gl_FragColor = vec4(light.color * vec3(uv, twice(outer.inner.x)), 1.0);
        }",
    );
}

#[test]
fn what_nvidia_refuses_in_the_original() {
    if is_mesa() {
        let twice = "float twice(float abs) { return 2.0 * abs(abs); }";
        let body = "float twice(float); float char = 0.1, max = 0.2, uint = twice(max(max, char));";
        let main = format!("void main() {{ {body} gl_FragColor = vec4(uint); }}");
        fragment(&format!("#version 110\n{twice} {main}"));
        fragment("#version 120\nvoid main() { gl_FragColor = vec4(0.5 * max(1, 3) / 4); }");
    }
}

#[test]
fn a_uniform_block_under_a_comment_with_a_drawing() {
    fragment(
        "#version 120\n#extension GL_ARB_uniform_buffer_object : enable\n/* /\\\n  /__\\\n*/
        layout(std140) uniform Look { vec3 color; };
        varying vec2 uv; void main() { gl_FragColor = vec4(color * uv.xyx, 1.0); }",
    );
}

#[test]
fn a_test_for_an_extension_that_became_core_still_holds() {
    fragment(
        "#if defined(GL_ARB_texture_rectangle) && !GL_MADE_UP\n#define BLUE 0.8\n#endif
        varying vec2 uv; void main() { gl_FragColor = vec4(uv, BLUE, 1.0); }",
    );
}

#[test]
fn points_and_depth() {
    port_everywhere(&[
        ("a.vert", "void main() { gl_Position = ftransform(); }"),
        (
            "a.frag",
            "#version 120\nvoid main() { gl_FragDepth = gl_FragCoord.z;
            gl_FragColor = vec4(gl_PointCoord, gl_FragCoord.w, 1); }",
        ),
    ]);
}

#[test]
fn webgl_1_with_its_extensions() {
    let vertex = "#version 100\nattribute vec3 position; varying vec2 p;
        void main() { p = position.xy; gl_Position = vec4(position, 1.0); }";
    let fragment = "#version 100\n#extension GL_OES_standard_derivatives : enable
        precision highp float; varying vec2 p;
        void main() { gl_FragColor = vec4(p, 9.0 * fwidth(p.x), 1.0); }";
    port_everywhere(&[("a.vert", vertex), ("a.frag", fragment)]);
}

#[test]
fn what_a_target_lacks_is_refused_with_its_line() {
    let noise = "varying vec2 uv;\nvoid main() {\n gl_FragColor = vec4(uv, noise1(uv), 1.0); }";
    let (sandbox, names) = holding(&[PLACE, ("a.frag", noise)]);
    for target in ["300es", "hlsl"] {
        let outcome = sandbox.run(&format!("port {names} {SMALL} --to {target} --out new"));
        outcome.expect(1, &["a.frag:3", "cannot port"]);
    }
    assert!(!sandbox.path("new").exists());
}
