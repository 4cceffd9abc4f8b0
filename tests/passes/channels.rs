//! What the channels of loose tabs read: as stated, as guessed, or a stand-in.

use super::{SMALL, assert_near, at, tab};
use crate::common::Sandbox;

#[test]
fn each_channel_gets_what_its_use_calls_for() {
    let sandbox = Sandbox::new();
    // No channel has the number of its buffer, and each is hidden in a macro or a function.
    let common = "#define KEY_UP 38
        bool keyDown(sampler2D keys, int key) { return texelFetch(keys, ivec2(key, 0), 0).x > 0.5; }
        #define noise(x) textureLod(iChannel1, (floor(x) + 0.5) / 256.0, 0.0).x";
    let buffer = "void mainImage(out vec4 o, in vec2 p) {
        vec4 previous = texelFetch(iChannel2, ivec2(p), 0);
        o = iFrame == 0 ? vec4(0) : previous + (keyDown(iChannel0, KEY_UP) ? 100.0 : 1.0);
        o.g = noise(p);
    }";
    sandbox.write("common.glsl", common).write("buffer_a.glsl", buffer);
    sandbox.write("image.glsl", tab(&at(3)));
    let wiring = "the keyboard, iChannel1 = white noise, iChannel2 = Buffer A (last frame)";
    sandbox.run(&format!("view . {SMALL} --out a.png")).expect(0, &[wiring]);
    assert_eq!(sandbox.probe(&format!("view . {SMALL} --time 0.1"), 5, 5)[0], 3.0);
}

#[test]
fn shadertoys_noise_has_its_size_and_repeats_red_in_green() {
    let sandbox = Sandbox::new();
    // Green is what red is 37 texels to the left and 17 down.
    let color = "vec4(textureSize(iChannel0, 0).x,
        texelFetch(iChannel0, ivec2(p), 0).r, texelFetch(iChannel0, ivec2(p) + ivec2(37, 17), 0).g, 1)";
    for (file, side) in [("0a405623", 64.0), ("f735bee5", 256.0)] {
        let remark = format!("// iChannel0: noise /media/a/{file}.png\n");
        sandbox.write("buffer_a.glsl", remark + &tab(color)).write("image.glsl", tab(&at(0)));
        let [first, second] = [5, 6].map(|x| sandbox.probe(&format!("view . {SMALL}"), x, 5));
        assert_eq!((first[0], first[1]), (side, first[2]));
        assert_ne!(first[1], second[1]);
    }
}

#[test]
fn a_guess_that_draws_nothing_gives_way_to_the_next() {
    let sandbox = Sandbox::new();
    // The buffer darkens an image, and stays black if it is taken to read itself.
    let faded = "0.9 * texture(iChannel0, p / iResolution.xy) * p.x / iResolution.x";
    let line = format!("view . {SMALL} --out a.png");
    // The trial drags the mouse and runs the clock on, so a picture that waits for either stays.
    for (extra, is_changed) in [
        ("", true),
        ("* (1.0 + abs(iMouse.z))", true),
        ("+ 0.5", false),
        ("+ step(distance(iMouse.xy, p), 9.0) * max(iMouse.z, 0.0)", false),
        ("+ step(5.0, iTime) * step(p.x, 40.0)", false),
    ] {
        let buffer = format!("vec4 previous = {faded};\no = previous {extra}");
        sandbox.write("buffer_a.glsl", tab(&format!("vec4(0);\n{buffer}")));
        let outcome = sandbox.write("image.glsl", tab(&at(0))).run(&line);
        outcome.expect(0, &["Image     iChannel0 = Buffer A"]);
        assert_eq!(outcome.stderr.contains("another is used"), is_changed, "{extra}");
        let red = sandbox.probe(&format!("view . {SMALL}"), 12, 8)[0];
        assert_eq!(red > 0.0, is_changed || extra == "+ 0.5", "{extra}");
    }
}

#[test]
fn the_table_shows_the_wiring_that_was_kept() {
    let sandbox = Sandbox::new();
    let image = "texture(iChannel0, p / iResolution.xy) * texture(iChannel1, p / iResolution.xy).a";
    sandbox.write("buffer_a.glsl", tab("vec4(0)")).write("image.glsl", tab(image));
    sandbox.write("buffer_b.glsl", tab("vec4(p / iResolution.xy, 0, 1)"));
    let outcome = sandbox.run(&format!("view . {SMALL} --out a.png"));
    outcome.expect(0, &["another is used", "iChannel0    Buffer B"]);
}

#[test]
fn an_empty_picture_names_the_input_that_it_may_wait_for() {
    let sandbox = Sandbox::new();
    let paint = format!("{} + max(iMouse.z, 0.0) + {}.r", at(0), at(1));
    let remarks = "// iChannel0: Buffer A\n// iChannel1: keyboard\n".to_owned();
    sandbox.write("buffer_a.glsl", remarks + &tab(&paint)).write("image.glsl", tab(&at(0)));
    let line = format!("view . {SMALL} --out a.png");
    sandbox.run(&line).expect(0, &["give --mouse X,Y", "it reads the keyboard"]);
    // Alpha does not show, however it varies.
    sandbox.write(
        "buffer_a.glsl",
        tab(&format!("vec4({}.rgb + max(iMouse.z, 0.0), step(3.0, p.x))", at(0))),
    );
    sandbox.run(&format!("{line} --pass A --time 1")).expect(0, &["it reads the mouse"]);
    assert!(!sandbox.run(&(line + " --mouse 5,5")).stderr.contains("reads the mouse"));
}

#[test]
fn stand_ins_are_laid_out_as_shadertoys_textures_are() {
    let sandbox = Sandbox::new();
    let probe = |remark: &str, color: &str| {
        let buffer = format!("// iChannel0: {remark}\n{}", tab(color));
        sandbox.write("buffer_a.glsl", buffer).write("image.glsl", tab(&at(0)));
        sandbox.probe(&format!("view . {SMALL}"), 5, 5)
    };
    // `|` is 124, so it is in column 12, and in row 8 from the bottom. Its stroke is in the middle.
    let cell = |x: f32| format!("textureLod(iChannel0, vec2({x:?}, 8.5) / 16.0, 0.0)");
    let (on, beside) = (cell(12.5), cell(12.625));
    let font = probe("font", &format!("vec4({on}.r, {beside}.r, {beside}.a, 1)"));
    assert_near(&font, &[1.0, 0.0, 0.5 + 0.125 - 2.0 / 56.0], 0.01);

    let sound = "vec4(textureSize(iChannel0, 0), texture(iChannel0, vec2(0.02, 0.25)).r
        > 2.0 * texture(iChannel0, vec2(0.9, 0.25)).r, 1)";
    assert_near(&probe("music", sound), &[512.0, 2.0, 1.0], 0.0);

    // The matrix's first row begins with 0, 32, 8 and 40 of 64.
    let entries = [1, 2, 3].map(|x| format!("texelFetch(iChannel0, ivec2({x}, 0), 0).r"));
    let bayer = probe("texture /media/a/85a6d686.png", &format!("vec4({}, 1)", entries.join(",")));
    assert_near(&bayer, &[0.5, 0.125, 0.625], 0.005);
}

/// The red of a project whose Image shows channel 1, with 1 in Buffer A and 2 in Buffer B.
fn red_with(files: &[(&str, &str)], comment: &str) -> f32 {
    let sandbox = Sandbox::new();
    sandbox.write("buffer_a.glsl", tab("vec4(1)")).write("buffer_b.glsl", tab("vec4(2)"));
    sandbox.write("image.glsl", format!("{comment}\n{}", tab(&at(1))));
    sandbox.image("rock.png", 16, |_, _| [51, 0, 0, 255]);
    sandbox.write("maps/notes.txt", "").image("maps/moss.png", 16, |_, _| [102, 0, 0, 255]);
    files.iter().for_each(|(name, text)| _ = sandbox.write(name, text));
    sandbox.probe(&format!("view . {SMALL}"), 5, 5)[0]
}

#[test]
fn a_remark_counts_for_the_tab_that_it_is_listed_under() {
    // `X` is the Image's input, and `Y` is that of another tab.
    let forms = [
        ("readme.txt", "bufa:\n\tiChannel1 - buffer Y\nimage:\n\tiChannel1 - buffer X"),
        ("README.md", "### 1. **Image Shader (image.glsl)**\n- **iChannel1** = *Buffer X*"),
        ("README.md", "- Buffer A: iChannel1 = Buffer Y\n- Image: iChannel1 = Buffer X"),
        ("README.md", "In Image, set iChannel1 to 'Misc/Buffer X'"),
        ("common.glsl", "// Inputs of Image\n//   iChannel1: Buffer X\nconst int one = 1;"),
        ("channels.json", r#"{"buf_a": {"iChannel1": "buf_Y"}, "image": {"iChannel1": "buf_X"}}"#),
        ("config.json", r#"[{"name": "Image", "channels": {"1": {"source": "BufferX"}}}]"#),
        ("config.json", r#"{"image": {"inputs": [{"channel": 1, "id": "Buffer X"}]}}"#),
        ("shadertoy.json", r#"{"image": {"channels": {"1": {"source": "buffer_X"}}}}"#),
        ("image.host.json", r#"{"passes": {"Image": {"iChannel1": "BufferX"}}}"#),
    ];
    for (own, other, level) in [("A", "B", 1.0), ("B", "A", 2.0)] {
        let fill = |text: &str| text.replace('X', own).replace('Y', other);
        for (name, text) in forms {
            assert_eq!(red_with(&[(name, &fill(text))], ""), level, "{text}");
        }
        let header = "// Buffer A\n//  iChannel1: Buffer Y\n// Image\n//  iChannel1: Buffer X";
        assert_eq!(red_with(&[], &fill(header)), level);
        assert_eq!(
            red_with(&[], &fill("// Reads iChannel0 (Buffer Y), iChannel1 (Buffer X)")),
            level
        );
    }
    assert_near(&[red_with(&[], "// iChannel1: textures/rock.png")], &[0.2], 1e-3);
    assert_near(&[red_with(&[], "// iChannel1: ./maps/moss.png")], &[0.4], 1e-3);
    assert_near(&[red_with(&[], "// iChannel1: ../maps/rock.png")], &[0.2], 1e-3);
}

#[test]
fn an_export_beside_the_tabs_that_were_saved_from_it_states_their_channels() {
    for (id, level) in [("4dXGR8", 1.0), ("XsXGR8", 2.0)] {
        let export = |first: &str| {
            serde_json::json!({ "renderpass": [
                { "type": "image", "code": "", "inputs": [{ "channel": 1, "id": id, "type": "buffer" }] },
                { "type": "buffer", "code": tab(first), "outputs": [{ "id": "4dXGR8" }] },
                { "type": "buffer", "code": tab("vec4(7)"), "outputs": [{ "id": "XsXGR8" }] },
            ] })
            .to_string()
        };
        assert_eq!(red_with(&[("saved.json", &export("vec4(1)"))], ""), level);
        // This one is of another project.
        assert_eq!(red_with(&[("saved.json", &export("vec4(6)"))], ""), red_with(&[], ""));
    }
}

#[test]
fn the_one_json_file_of_a_folder_is_read_unless_it_is_named_after_another_file() {
    for (letter, level) in [("A", 1.0), ("B", 2.0)] {
        let json = format!(r#"{{"image": {{"iChannel1": "Buffer {letter}"}}}}"#);
        assert_eq!(red_with(&[("sea.json", &json)], ""), level);
        assert_eq!(red_with(&[("sea.json", &json), ("sea.md", "")], ""), red_with(&[], ""));
    }
}

#[test]
fn a_hosts_json_may_name_the_file_of_each_tab() {
    let sandbox = Sandbox::new();
    sandbox.write("sea/sea.glsl", tab(&format!("vec4({}.r, {}.r, 0, 1)", at(0), at(1))));
    sandbox.write("sea/waves.glsl", tab("vec4(HALF)")).write("lib/foam.glsl", tab("vec4(0.25)"));
    sandbox.write("lib/numbers.glsl", "const float HALF = 0.5;");
    let passes = serde_json::json!({ "passes": {
        "Image": { "inputs": { "iChannel0": "BufferC", "iChannel1": "BufferA" } },
        "common": { "path": "../lib/numbers.glsl" },
        "BufferA": { "path": "waves.glsl" },
        "BufferC": { "path": "@/lib/foam.glsl" },
    } });
    sandbox.write("sea/sea.sha.json", passes.to_string());
    for project in ["sea", "sea/sea.glsl"] {
        assert_eq!(sandbox.probe(&format!("view {project} {SMALL}"), 5, 5)[..2], [0.25, 0.5]);
    }
    // Another shader in the folder is not its Image.
    sandbox.write("sea/filter.glsl", tab(&at(0)));
    let said = sandbox.run(&format!("view sea/filter.glsl {SMALL} --out a.png")).stderr;
    assert!(!said.contains("Buffer"), "{said}");
}

#[test]
fn u_channel_reads_the_buffer_of_its_number() {
    let sandbox = Sandbox::new();
    sandbox.write("Buf0.glsl", tab("vec4(0.25)")).write("Buf1.glsl", tab("vec4(0.5)"));
    let names = "#define iChannel0 u_channel1\n#define iChannel1 u_channel0\n";
    let image = tab(&format!("vec4({}.r, {}.r, texture(iTexture0, p).b, 1)", at(0), at(1)));
    sandbox.write("main_img.glsl", names.to_owned() + &image).write("other.glsl", tab("vec4(1)"));
    sandbox.image("blue.png", 4, |_, _| [0, 0, 255, 255]);
    let line = format!("view . {SMALL} --texture iTexture0=blue.png");
    assert_eq!(sandbox.probe(&line, 5, 5)[..3], [0.5, 0.25, 1.0]);
}

#[test]
fn a_hosts_json_gives_the_filter_and_the_wrapping_of_a_channel() {
    let sandbox = Sandbox::new();
    // Each texel holds its column. The lookup is one width past the first quarter of column 3.
    sandbox.write("buffer_a.glsl", tab("floor(p).xxxx"));
    sandbox.write("image.glsl", tab("texture(iChannel0, vec2(1.0 + 3.25 / 16.0, 0.5))"));
    for (filter, wrap, red) in
        [("linear", "clamp", 15.0), ("linear", "repeat", 2.75), ("nearest", "repeat", 3.0)]
    {
        let channel = serde_json::json!({ "source": "Buffer A", "filter": filter, "wrap": wrap });
        sandbox.write("config.json", format!(r#"{{"image": {{"iChannel0": {channel}}}}}"#));
        assert_near(&sandbox.probe("view . --size 16x16", 5, 5), &[red], 0.01);
    }
}

#[test]
fn a_black_picture_is_put_down_to_its_channels_only_where_they_are_guessed() {
    for (remark, is_doubted) in [("", true), ("// iChannel0: Buffer A\n", false)] {
        let sandbox = Sandbox::new();
        sandbox.write("buffer_a.glsl", tab("vec4(0)"));
        let color = format!("{0} * step(1.5, {0}.r)", at(0));
        sandbox.write("image.glsl", remark.to_owned() + &tab(&color));
        let said = sandbox.run(&format!("view . {SMALL} --out a.png")).stderr;
        assert!(said.contains("black"), "{said}");
        assert_eq!(said.contains("a wrongly guessed channel"), is_doubted, "{said}");
    }
}

#[test]
fn the_image_reads_a_buffer_whatever_else_its_code_suggests() {
    for body in [
        "vec4 old = texture(iChannel0, p / iResolution.xy); o = texture(iChannel2, p / 16.0);",
        "vec4 noise = textureLod(iChannel1, (floor(p) + 0.5) / 256.0, 0.0); o = noise;",
        "if (p.x < 0.0) o = vec4(0); else o = texelFetch(iChannel0, ivec2(p), 0);",
        "vec4 self = texelFetch(iChannel0, ivec2(p), 0); o = self;",
    ] {
        let sandbox = Sandbox::new();
        let image = format!("void mainImage(out vec4 o, in vec2 p) {{ {body} }}");
        sandbox.write("buffer_a.glsl", tab("vec4(3)")).write("image.glsl", image);
        assert_eq!(sandbox.probe(&format!("view . {SMALL}"), 5, 5)[0], 3.0, "{body}");
    }
}

#[test]
fn video_and_music_change_with_the_time_and_repeat() {
    let sandbox = Sandbox::new();
    let draw = |remark: &str, time: f32| {
        let buffer = tab("texture(iChannel0, p / iResolution.xy)");
        sandbox.write("buffer_a.glsl", format!("// iChannel0: {remark}\n{buffer}"));
        sandbox.write("image.glsl", tab(&at(0))).draw(&format!("view . --size 32x32 --time {time}"))
    };
    for (remark, changes) in [("webcam", true), ("music", true), ("texture", false)] {
        let first = draw(remark, 0.0);
        assert_eq!(first.difference(&draw(remark, 0.0)), 0);
        assert_eq!(first.difference(&draw(remark, 0.3)) > 20, changes, "{remark}");
    }
    sandbox.run("view . --size 32x32 --out a.png").expect(0, &["iChannel0 = pebbles"]);
    draw("video /media/a/e81e818a.webm", 0.0);
    let [red, green, blue, _] = sandbox.probe("view . --size 32x32", 1, 1);
    assert!(green > 3.0 * red.max(blue), "a chroma key should remove {red} {green} {blue}");
}

#[test]
fn a_directive_that_names_a_sound_or_a_video_gets_one() {
    let sandbox = Sandbox::new();
    for (file, stand_in) in
        [("song.OGG", "made-up music"), ("clip.mp4", "a made-up video"), ("a.png", "a test image")]
    {
        sandbox.write("a.glsl", format!("#iChannel0 \"file://{file}\"\n{}", tab(&at(0))));
        let outcome = sandbox.run(&format!("view a.glsl {SMALL} --out drawn.png"));
        outcome.expect(0, &[&format!("gets {stand_in} in place of file://{file}")]);
    }
}

#[test]
fn an_image_is_tried_for_a_channel_that_is_fetched_like_a_buffer() {
    let sandbox = Sandbox::new();
    let count = "float count = 0.0;
        for (int x = 0; x < 3; x++) for (int y = 0; y < 3; y++) {
            if (texelFetch(iChannel0, ivec2(x, y), 0).r > 0.0 && textureSize(iChannel0, 0).y > 3) count++;
        }
        o = vec4(count == 9.0 && p.x < 8.0)";
    sandbox.write("buffer_a.glsl", tab(&format!("vec4(0);\n{count}")));
    let outcome =
        sandbox.write("image.glsl", tab(&at(0))).run(&format!("view . {SMALL} --probe 1,1"));
    outcome.expect(0, &["another is used"]);
    assert!(outcome.stdout.starts_with("1,1: 1.0"), "{}", outcome.stdout);
}
