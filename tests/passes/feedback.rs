//! Buffers that read their own last frame.

use super::{assert_near, at, counter, probes, tab};
use crate::common::{Image, Sandbox};

const VIEW: &str = "view toy --size 16x16";

#[test]
fn a_film_starts_from_zero_and_moves_on_once_a_frame_however_it_is_inspected() {
    let sandbox = counter();
    // The loop asks for no trial here, but NaN in the picture sets off the whole diagnosis.
    sandbox.write("toy/image.glsl", tab(&format!("vec4({}.r, sqrt(-p.x), 0, 1)", at(0))));
    for options in ["", "--wireframe --normals", "--blend", "--watch buffer_a.glsl:2:o.r"] {
        let lines =
            probes(&sandbox, &format!("{VIEW} --frames 4 --probe 8,7 --probe 0,0 {options}"));
        let counts: Vec<_> = lines.iter().map(|line| line[0]).collect();
        assert_eq!(counts, [1.0, 1.0, 2.0, 2.0, 3.0, 3.0, 4.0, 4.0], "{options}");
    }
    let lines = probes(&sandbox, &format!("{VIEW} --frames 3 --fps 4 --probe 5,5 --pass A"));
    assert_eq!(lines, [[1.0, 0.0, 0.0, -2.0], [2.0, 1.0, 0.25, -2.0], [3.0, 2.0, 0.5, -2.0]]);
}

#[test]
fn a_still_is_the_frame_that_a_film_has_at_its_time() {
    let sandbox = counter();
    let buffer = |options: &str| sandbox.probe(&format!("{VIEW} --pass A {options}"), 5, 5);
    assert_eq!(buffer(""), [31.0, 30.0, 1.0, -2.0]);
    assert_eq!(buffer("--time 0"), [1.0, 0.0, 0.0, -2.0]);
    assert_eq!(buffer("--time 2 --fps 10"), [21.0, 20.0, 2.0, -2.0]);
    assert_eq!(buffer("--time 20 --fps 60"), [1201.0, 1200.0, 20.0, -2.0]);

    sandbox.run(&format!("{VIEW} --frames 31 --out f.png")).expect(0, &[]);
    let last = Image::open(&sandbox.path("f_0030.png"));
    last.assert_is(|_| Some([0.31, 0.5, 0.0].into()));
    assert_eq!(sandbox.draw(VIEW).difference(&last), 0);
}

#[test]
fn past_the_limit_on_earlier_frames_the_clock_still_starts_at_zero() {
    let sandbox = counter();
    let sums = "vec4(1, iTime < 0.99, iTime > 999.01, 0)";
    sandbox.write("toy/buffer_a.glsl", tab(&format!("{} + {sums}", at(0))));
    let line = format!("{VIEW} --pass A --time 1000");
    assert_eq!(sandbox.probe(&line, 5, 5), [3601.0, 30.0, 30.0, 0.0]);
    sandbox.run(&format!("{line} --out a.png")).expect(0, &["3600 frames", "the clock skipped"]);
}

#[test]
fn a_buffer_reads_this_frame_of_an_earlier_one_and_the_last_frame_of_a_later_one() {
    let sandbox = counter();
    sandbox.write("toy/buffer_a.glsl", tab(&format!("{} + 1.0", at(1))));
    sandbox.write("toy/buffer_b.glsl", tab(&format!("{} * 2.0", at(0))));
    sandbox.write("toy/image.glsl", tab(&format!("vec4({}.r, {}.r, 0, 1)", at(0), at(1))));
    let lines = probes(&sandbox, &format!("{VIEW} --frames 3 --probe 5,5"));
    assert_eq!(lines, [[1.0, 2.0, 0.0, 1.0], [3.0, 6.0, 0.0, 1.0], [7.0, 14.0, 0.0, 1.0]]);
}

#[test]
fn a_buffer_that_calls_a_channel_its_previous_colour_reads_itself() {
    let sandbox = Sandbox::new();
    let text = "void mainImage(out vec4 o, in vec2 p) { vec4 previous = AT; o = previous + 1.0; }";
    sandbox.write("toy/buffer_a.glsl", text.replace("AT", &at(1)));
    sandbox.write("toy/buffer_b.glsl", tab(&format!("{} * 10.0", at(0))));
    sandbox.write("toy/scene.glsl", tab(&at(1))).write("toy/library.glsl", "#define UNUSED");
    assert_eq!(sandbox.probe(&format!("{VIEW} --time 0.1"), 5, 5)[0], 40.0);
}

#[test]
fn one_shader_reads_its_last_frame_by_directive_by_name_or_by_option() {
    let sandbox = Sandbox::new();
    let plain = |name: &str| {
        format!(
            "uniform sampler2D {name};
             void main() {{ gl_FragColor = 0.5 * texture2D({name}, vec2(0.5)) + 1.0; }}"
        )
    };
    let directive = format!("#iChannel0 \"self\"\n{}", tab(&format!("0.5 * {} + 1.0", at(0))));
    let cases = [
        (directive, ""),
        (plain("backbuffer"), ""),
        (plain("u_prevFrame"), ""),
        (plain("t"), "--texture t=self"),
    ];
    for (text, options) in cases {
        sandbox.write("a.frag", text);
        let lines =
            probes(&sandbox, &format!("view a.frag --size 8x8 --frames 3 --probe 1,1 {options}"));
        assert_eq!(lines, [[1.0; 4], [1.5; 4], [1.75; 4]]);
    }
}

#[test]
fn a_discarded_pixel_keeps_its_last_value() {
    let sandbox = counter();
    let text =
        "void mainImage(out vec4 o, in vec2 p) { if (iFrame > 0) discard; o = iChannel + 50.0; }";
    sandbox.write("toy/buffer_a.glsl", text.replace("iChannel", &at(0)));
    for line in probes(&sandbox, &format!("{VIEW} --frames 4 --probe 5,5")) {
        assert_near(&line, &[0.5], 1e-6);
    }
}

#[test]
fn nan_is_traced_to_its_line_in_a_buffer_and_a_trace_has_each_pass_once() {
    let sandbox = counter();
    let outcome = sandbox.run(&format!("{VIEW} --trace --out a.png"));
    let draws =
        outcome.stdout.lines().filter(|it| it.starts_with("// Pass") || it.starts_with("glDrawE"));
    let draws: Vec<_> = draws.map(|line| line.split('(').next().unwrap()).collect();
    assert_eq!(draws, ["// Pass: Buffer A", "glDrawElements", "// Pass: Image", "glDrawElements"]);

    let text = "void mainImage(out vec4 o, in vec2 p) {\n    float root = sqrt(-p.x);\n    o = vec4(root);\n}";
    sandbox.write("toy/buffer_a.glsl", text);
    sandbox.run(&format!("{VIEW} --out a.png")).expect(0, &["NaN", "buffer_a.glsl:2", "`root`"]);
}

#[test]
fn a_still_leads_up_to_its_frame_with_old_glsl_and_under_a_lesson() {
    let sandbox = Sandbox::new();
    let text = "uniform sampler2D backbuffer;
        void main() { gl_FragColor = texture2D(backbuffer, vec2(0.5)) + 1.0; }";
    sandbox.write("a.frag", text);
    for scene in
        ["view a.frag", "run gouraud --post a.frag", "run gouraud --post a.frag --profile core"]
    {
        assert_eq!(sandbox.probe(&format!("{scene} --size 8x8 --time 0.1"), 1, 1), [4.0; 4]);
    }
}

#[test]
fn a_buffer_that_is_drawn_once_and_then_discards_keeps_its_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("buffer_a.glsl", tab("vec4(7);\nif (iFrame > 0) discard"));
    sandbox.write("image.glsl", tab(&at(0)));
    assert_eq!(sandbox.probe("view . --size 4x4 --time 0.5", 1, 1)[0], 7.0);
}

#[test]
fn the_button_goes_down_at_the_given_place_after_the_first_frame() {
    let sandbox = Sandbox::new();
    let counts = "vec4(iMouse.z > 0.0, iMouse.w > 0.0, distance(iMouse.xy, p) < 1.0, 0)";
    sandbox.write(
        "buffer_a.glsl",
        format!("// iChannel0: self\n{}", tab(&format!("{} + {counts}", at(0)))),
    );
    sandbox.write("image.glsl", tab(&at(0)));
    let line = "view . --size 8x8 --mouse 2,3";
    assert_eq!(sandbox.probe(&format!("{line} --time 0.2"), 2, 3)[..3], [6.0, 1.0, 7.0]);
    let film = probes(&sandbox, &format!("{line} --frames 3 --probe 6,6"));
    assert_eq!(
        film.iter().map(|it| [it[0], it[1]]).collect::<Vec<_>>(),
        [[0.0; 2], [1.0; 2], [2.0, 1.0]]
    );
}
