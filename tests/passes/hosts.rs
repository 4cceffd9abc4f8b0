//! How Shadertoy, VS Code's shader-toy and glslViewer state their passes.

use serde_json::json;

use super::{SMALL, assert_near, at, tab};
use crate::common::Sandbox;

#[test]
fn common_goes_before_every_tab_and_keeps_its_own_lines() {
    let sandbox = Sandbox::new();
    sandbox.write("common.glsl", "#define LEVEL 0.25\nfloat twice(float x) { return 2.0 * x; }");
    sandbox.write("image.glsl", tab("vec4(LEVEL, twice(LEVEL), 0, 1)"));
    for files in ["common.glsl image.glsl", "image.glsl common.glsl", "image.glsl", "."] {
        assert_eq!(sandbox.probe(&format!("view {files} {SMALL}"), 5, 5), [0.25, 0.5, 0.0, 1.0]);
    }
    sandbox.write("image.glsl", tab("vec4(LEVL)"));
    sandbox.run("view . --out a.png").expect(1, &["image.glsl:2", "LEVL"]);
    sandbox.write("common.glsl", "\n\nfloat twice(float x) { return y; }");
    sandbox.run("view . --out a.png").expect(1, &["common.glsl:3"]);
}

#[test]
fn buffers_run_in_order_and_hold_any_float_under_every_usual_name() {
    for names in [
        ["buffer_a.glsl", "buffer_b.glsl", "image.glsl"],
        ["Buffer A.glsl", "Buffer B.glsl", "Image.glsl"],
        ["sea-BufA.frag", "sea-BufB.frag", "sea.frag"],
        ["1_bufferA.txt", "2_bufferB.txt", "0_main.txt"],
    ] {
        let sandbox = Sandbox::new();
        let texts = [
            tab("vec4(-3, 1000, 0.1, 7)"),
            tab(&format!("2.0 * {}", at(0))),
            tab(&format!("vec4({}.xw, {}.z, 0)", at(1), at(0))),
        ];
        for (name, text) in names.iter().zip(texts) {
            sandbox.write(&format!("toy/{name}"), text);
        }
        for profile in ["compat", "core", "es"] {
            let line = format!("view toy {SMALL} --profile {profile}");
            assert_eq!(sandbox.probe(&line, 5, 5), [-6.0, 14.0, 0.1, 1.0], "{names:?}");
        }
        let shown = sandbox.probe(&format!("view toy {SMALL} --pass B"), 5, 5);
        assert_eq!(shown, [-6.0, 2000.0, 0.2, 14.0]);
    }
}

#[test]
fn a_guessed_channel_is_noted_and_gives_way_to_a_comment_and_to_the_option() {
    let sandbox = Sandbox::new();
    sandbox.write("buffer_a.glsl", tab("vec4(0.25, 0.5, 0, 1)"));
    sandbox.write("buffer_b.glsl", tab("vec4(2)")).write("image.glsl", tab(&at(0)));
    sandbox.image("red.png", 16, |_, _| [255, 0, 0, 255]);
    let red = |options: &str| sandbox.probe(&format!("view . {SMALL} {options}"), 5, 5)[0];
    sandbox
        .run("view . --out a.png")
        .expect(0, &["guessed from their use", "Image     iChannel0 = Buffer"]);
    assert_eq!(red("--texture iChannel0=A"), 0.25);
    for given in ["iChannel0=B", "iChannel0=buffer_b.glsl", "image:iChannel0=bufferB"] {
        assert_eq!(red(&format!("--texture {given}")), 2.0);
    }
    assert_eq!(red("--texture iChannel0=red.png"), 1.0);
    assert_eq!(red("--texture image:iChannel0=red.png"), 1.0);
    sandbox.run("view . -o a.png --texture iChannel0=C").expect(2, &["Buffer A, Buffer B, Image"]);
    sandbox.run("view . -o a.png --texture A:iChannel0=B").expect(2, &["no sampler `iChannel0`"]);
    sandbox.run("view . -o a.png --pass C").expect(2, &["there is no pass"]);

    for (letter, level) in [('A', 0.25), ('B', 2.0)] {
        sandbox.write("image.glsl", format!("// iChannel0: Buffer {letter}\n{}", tab(&at(0))));
        assert_eq!(red(""), level);
    }
    sandbox.write("image.glsl", tab(&at(0)));
    sandbox.write(
        "README.md",
        "# Buffer A\n* iChannel0: Buffer A\n# Image\n* **iChannel0**: Buffer B",
    );
    assert_eq!(red(""), 2.0);
    sandbox.write("README.md", "");
    // A buffer that works on another is not left unread.
    sandbox
        .write("image.glsl", tab(&at(0)))
        .write("buffer_b.glsl", tab(&format!("3.0 * {}", at(0))));
    assert_eq!(red(""), 0.75);
}

#[test]
fn an_export_states_its_channels_and_what_it_lacks_gets_a_stand_in() {
    let sandbox = Sandbox::new();
    let export = |kind: &str, path: &str, ids: [serde_json::Value; 2]| {
        let buffer = |channel: u32, id, filter: &str, wrap: &str| {
            json!({ "channel": channel, "id": id, kind: "buffer",
                    "sampler": { "filter": filter, "wrap": wrap } })
        };
        // The buffer holds x at the centre of each of its 16 texels.
        let image = "vec4(texture(iChannel2, vec2(1.25, 0.5)).r, texture(iChannel0, vec2(0.27)).r,\n\
                     texture(iChannel1, vec2(0.5)).r + texture(iChannel3, vec2(0.5)).g, 1)";
        json!({ "ver": "0.1", "renderpass": [
            { "name": "Image", "type": "image", "code": tab(image), "inputs": [
                buffer(2, &ids[1], "linear", "repeat"), buffer(0, &ids[1], "nearest", "clamp"),
                { "channel": 3, kind: "texture", path: "/media/a/green.png" } ] },
            { "name": "Buffer B", "type": "buffer", "code": tab("vec4(SCALE * p.x)"),
              "outputs": [{ "id": ids[1] }] },
            { "name": "Buffer A", "type": "buffer", "code": tab("vec4(9)"),
              "outputs": [{ "id": ids[0] }] },
            { "name": "Common", "type": "common", "code": "#define SCALE 2.0" },
            { "name": "Sound", "type": "sound", "code": "vec2 mainSound(int s, float t);" },
        ]})
    };
    let site = export("type", "filepath", [json!("4dXGR8"), json!("XsXGR8")]);
    let api = json!({ "Shader": export("ctype", "src", [json!(257), json!(258)]) });
    sandbox.write("a.json", site.to_string());
    let words = ["in place of /media/a/green.png", "plays no sound"];
    sandbox.run("view a.json --out a.png").expect(0, &words);
    sandbox.image("green.png", 2, |_, _| [0, 255, 0, 255]);
    for json in [site.clone(), json!([site]), api] {
        sandbox.write("a.json", json.to_string());
        assert_near(&sandbox.probe(&format!("view a.json {SMALL}"), 5, 5), &[8.0, 9.0, 1.0], 1e-4);
    }
    sandbox.write("a.json", site.to_string().replace("vec4(9)", "vec4(nine)"));
    sandbox.run("view a.json --out a.png").expect(1, &["a.json/Buffer A:2", "nine"]);
    for (text, why) in
        [("{\n,", "a.json:2"), ("[]", "no `renderpass`"), ("{\"renderpass\":[]}", "no Image")]
    {
        sandbox.write("a.json", text).run("view a.json --out a.png").expect(1, &[why]);
    }
}

#[test]
fn directives_name_images_other_shaders_and_how_to_sample_them() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "lib/first.glsl",
        "void main() { gl_FragColor = vec4(iResolution.x / 8.0, 0, 0, 5); }",
    );
    sandbox.image("lib/half.png", 2, |x, _| [255 * x as u8, 0, 0, 255]);
    let second = "#iChannel5 \"file://first.glsl\"\n\
                  void main() { gl_FragColor = 3.0 * texture(iChannel5, 1.0 / iResolution.xy); }";
    sandbox.write("lib/second.glsl", second);
    let main = "#iChannel0 \"file://lib/second.glsl\"\n#iChannel1 'file://./lib/half.png' // note\n\
                #iChannel1::WrapMode \"Mirror\"\n#iChannel1::MagFilter \"Nearest\"\n\
                #iUniform float gain = 0.5 in { 0.0, 2.0 } step 0.1\n#iKeyboard\n";
    let color = "vec4(texture(iChannel0, p).ra * gain, texture(iChannel1, vec2(1.4, 0.0)).r, \
                 isKeyDown(Key_A))";
    sandbox.write("a.glsl", main.to_owned() + &tab(color));
    assert_eq!(sandbox.probe(&format!("view a.glsl {SMALL}"), 5, 5), [3.0, 7.5, 1.0, 1.0]);
    assert_eq!(sandbox.probe(&format!("view . {SMALL} --set gain=2"), 5, 5)[0], 12.0);

    sandbox.write("b.glsl", format!("\n#iChannel0 \"file://gone.glsl\"\n{}", tab(&at(0))));
    sandbox.run("view b.glsl --out a.png").expect(1, &["b.glsl:2", "gone.glsl"]);
}

#[test]
fn an_address_on_the_web_is_never_fetched() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let address = format!("http://{}/a.png", server.local_addr().unwrap());
    let sandbox = Sandbox::new();
    sandbox.write("a.glsl", format!("#iChannel0 \"{address}\"\n{}", tab(&at(0))));
    sandbox.run("view a.glsl --out a.png").expect(0, &["a.glsl:1", "fetches nothing"]);
    assert!(server.accept().is_err());
}

#[test]
fn six_files_make_a_cube_map() {
    let sandbox = Sandbox::new();
    for (index, face) in ["px", "nx", "py", "ny", "pz", "nz"].iter().enumerate() {
        let texel = |_, y| [51 * index as u8, 255 * (y / 4) as u8, 0, 255];
        sandbox.image(&format!("sky_{face}.png"), 8, texel);
    }
    let head = "#iChannel0 \"file://sky_{}.png\"\n#iChannel0::Type \"CubeMap\"\n";
    sandbox.write("a.glsl", head.to_owned() + &tab("texture(iChannel0, vec3(0, 0.5, 1))"));
    assert_near(&sandbox.probe(&format!("view a.glsl {SMALL}"), 5, 5), &[0.8, 1.0], 1e-3);
}

#[test]
fn glslviewers_macros_make_buffers_of_stated_sizes_and_a_filter() {
    let sandbox = Sandbox::new();
    let text = "uniform vec2 u_resolution;
        uniform sampler2D u_buffer0; // 0.25
        uniform sampler2D u_buffer1; // 3x5
        uniform sampler2D u_doubleBuffer0;
        uniform sampler2D u_scene;
        void main() {
            vec2 uv = gl_FragCoord.xy / u_resolution;
        #if defined(BUFFER_0)
            gl_FragColor = vec4(u_resolution.x);
        #elif defined( BUFFER_1 )
            gl_FragColor = texture2D(u_buffer0, uv) * u_resolution.y;
        #elif defined(DOUBLE_BUFFER_0)
            gl_FragColor = texture2D(u_doubleBuffer0, uv) + texture2D(u_buffer1, uv);
        #elif defined(POSTPROCESSING)
            gl_FragColor = -texture2D(u_scene, uv);
        #else
            gl_FragColor = texture2D(u_doubleBuffer0, uv) + 0.5;
        #endif
        }";
    sandbox.write("a.frag", text);
    // Each of the 4 frames adds 16 / 4 × 5.
    let line = format!("view a.frag {SMALL} --time 0.1");
    assert_eq!(sandbox.probe(&line, 5, 5), [-80.5; 4]);
    assert_eq!(sandbox.probe(&format!("{line} --pass BUFFER_1"), 5, 5), [20.0; 4]);
    let watched =
        sandbox.probe(&format!("{line} --watch a.frag:13:texture2D(u_buffer1,uv).r"), 5, 5);
    assert_eq!(watched[0], 20.0);
    sandbox.write("a.frag", text.replace("3x5", "99999x99999"));
    sandbox.run("view a.frag --out a.png").expect(1, &["limit"]);
}

#[test]
fn a_pass_that_cannot_be_supplied_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("lone.glsl", tab(&at(0)));
    sandbox
        .run("view lone.glsl --out a.png")
        .expect(0, &["warning", "`iChannel0` seems to read a pass"]);
    // A filter of an image and one of a buffer look alike.
    sandbox.write("lone.glsl", tab("texture(iChannel1, p / iResolution.xy)"));
    let said = "`iChannel1` gets a stand-in, but it may be meant for a buffer";
    sandbox.run("view lone.glsl --out a.png").expect(0, &[said, "--texture iChannel1=self"]);
    assert!(
        !sandbox.run("view lone.glsl --texture iChannel1=a.png --probe 0,0").stderr.contains(said)
    );
    let text = "uniform sampler2D u_pyramid0;\nvoid main() { gl_FragColor = texture2D(u_pyramid0, vec2(0)); }";
    sandbox
        .write("a.frag", text)
        .run("view a.frag --out a.png")
        .expect(0, &["warning", "a.frag:1"]);
    sandbox.write("a.frag", text.replace("u_pyramid0", "backbuffer"));
    sandbox.run("run gouraud a.frag --out a.png").expect(0, &["`backbuffer` wants a pass"]);
}

#[test]
fn check_takes_each_project_of_a_folder_for_one_program() {
    let sandbox = super::counter();
    sandbox.write("toy/common.glsl", "#define UNUSED").write("other/back.glsl", tab("vec4(1)"));
    sandbox.write("other/front.glsl", format!("#iChannel0 \"file://back.glsl\"\n{}", tab(&at(0))));
    let export = json!({ "renderpass": [{ "type": "image", "code": tab("vec4(1)") }] });
    sandbox.write("other/export.json", export.to_string()).write("other/package.json", "{}");
    let outcome = sandbox.run("check . --json");
    outcome.expect(0, &[]);
    let report: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
    let programs = report["programs"].as_array().unwrap();
    assert_eq!(programs.len(), 3, "{report}");
    assert!(programs.iter().all(|program| program["visible"] == true), "{report}");

    sandbox.write("toy/buffer_a.glsl", tab("vec4(wrong)"));
    sandbox.run("check toy").expect(1, &["buffer_a.glsl:2"]);
    sandbox.write("toy/buffer_a.glsl", tab("vec4(1)")).write("toy/image.glsl", tab("wrong"));
    assert!(sandbox.run("check toy").stdout.contains("does not link"));
}

#[test]
fn lines_for_another_host_count_only_in_a_branch_that_is_taken() {
    let sandbox = Sandbox::new();
    let guarded = |color: &str| {
        format!(
            "#ifdef OTHER\n#include <common.glsl>\n#endif\n{}#ifdef OTHER
            out vec4 o; void main() {{ mainImage(o, gl_FragCoord.xy); }}\n#endif\n",
            tab(color)
        )
    };
    sandbox.write("common.glsl", "float half_of(float x) { return 0.5 * x; }");
    sandbox.write("buffer-a.glsl", guarded("vec4(iResolution.x)"));
    sandbox.write("image.glsl", guarded(&format!("vec4(half_of({}.a))", at(0))));
    assert_eq!(sandbox.probe(&format!("view . {SMALL}"), 5, 5)[0], 8.0);
    sandbox.run("check .").expect(0, &[]);
}

#[test]
fn a_folder_opens_its_image_although_it_has_a_pass_that_nothing_reads() {
    let sandbox = Sandbox::new();
    let reader = |color: &str| format!("#iChannel0 \"file://flow.glsl\"\n{}", tab(color));
    sandbox.write("sea/flow.glsl", tab("vec4(0.25)")).write("sea/old.glsl", reader("vec4(1)"));
    sandbox.write("sea/Image.glsl", reader(&format!("2.0 * {}", at(0))));
    assert_eq!(sandbox.probe(&format!("view sea {SMALL}"), 5, 5)[0], 0.5);
}
