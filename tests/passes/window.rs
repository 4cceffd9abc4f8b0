//! Feedback in the window, under Xvfb.

use super::{at, tab};
use crate::common::Sandbox;
use crate::xvfb::Desktop;

#[test]
fn a_buffer_runs_until_it_is_paused_and_starts_again_after_an_edit_or_a_resize() {
    let sandbox = Sandbox::new();
    let buffer = |step: &str| tab(&format!("{} + {step}", at(0)));
    // Red and green hold the count.
    let image = |blue: u8| {
        tab(&format!("vec4(mod({0}.r, 256.0), floor({0}.r / 256.0), {blue}, 1) / 255.0", at(0)))
    };
    sandbox.write("buffer_a.glsl", buffer("1.0")).write("image.glsl", image(1));
    let mut desktop = Desktop::new(&sandbox);
    desktop.open("view . --size 400x300 --no-panel", &[]);
    let shown = || {
        let [low, high, blue, _] = desktop.pixel(290, 20).map(u32::from);
        (256 * high + low, blue)
    };
    desktop.until("it counts by itself", || matches!(shown(), (10.., 1)));

    desktop.xdotool("mousemove 50 50 key space");
    desktop.until_idle();
    let (paused, _) = shown();
    desktop.step_by_step(&["key w", "mousemove 90 90", "key w"]);
    desktop.until_idle();
    assert_eq!(shown(), (paused, 1));

    sandbox.write("image.glsl", image(2));
    desktop.until("an edit of the Image keeps the buffer", || shown() == (paused, 2));
    sandbox.write("buffer_a.glsl", buffer("oops"));
    desktop.until("the error is printed", || desktop.log().contains("buffer_a.glsl:2"));
    desktop.until_idle();
    assert_eq!(shown(), (paused, 2));
    sandbox.write("buffer_a.glsl", buffer("iResolution.y"));
    desktop.until("an edit of the buffer starts it again", || shown() == (300, 2));
    desktop.xdotool("search --name glprimer windowsize 400 250");
    desktop.until("and so does a new size", || shown() == (250, 2));
}

#[test]
fn a_save_shows_in_whichever_pass_of_one_file_it_changes() {
    let sandbox = Sandbox::new();
    let text = |red: u8, green: u8, blue: u8| {
        format!(
            "#define BLUE {blue}.0\nuniform sampler2D u_buffer0;\nvoid main() {{
            #ifdef BUFFER_0\n gl_FragColor = vec4({red}, 0, BLUE, 255) / 255.0;
            #else\n gl_FragColor = texture2D(u_buffer0, vec2(0.5)) + vec4(0, {green}, 0, 0) / 255.0;
            #endif\n}}"
        )
    };
    sandbox.write("a.frag", text(10, 20, 30));
    let mut desktop = Desktop::new(&sandbox);
    desktop.open("view a.frag --size 400x300 --no-panel", &[]);
    for [red, green, blue] in [[10, 20, 30], [11, 20, 30], [11, 21, 30], [11, 21, 31], [10, 20, 30]]
    {
        sandbox.write("a.frag", text(red, green, blue));
        desktop.until("the save shows", || desktop.pixel(290, 20)[..3] == [red, green, blue]);
    }
}
