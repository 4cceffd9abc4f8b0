//! A slow window lowers its resolution while its picture moves.

use crate::common::{Image, Sandbox, is_mesa};
use crate::xvfb::Desktop;

/// The shader is slow and moves. Red is `red`, green is the mouse's place along the width, and blue
/// is 2/255 in a picture that is narrower than the window's, which is too little to be noticed.
fn open<'a>(sandbox: &'a Sandbox, declarations: &str, red: &str) -> Desktop<'a> {
    let shader = format!(
        "uniform float u_time; uniform vec2 u_resolution, u_mouse; {declarations}
        void main() {{
            float x = u_time + gl_FragCoord.x;
            for (int i = 0; i < 1500; i++) x = sin(x + gl_FragCoord.y);
            float blue = u_resolution.x < 256.0 ? 2.0 / 255.0 : 0.0;
            gl_FragColor = vec4({red}, u_mouse.x / u_resolution.x, blue + x * 1e-6, 1.0);
        }}"
    );
    sandbox.write("a.frag", shader);
    let mut desktop = Desktop::new(sandbox);
    desktop.open("view a.frag --size 256x128", &[]);
    desktop.xdotool("mousemove 64 64");
    desktop.until("the mouse is a quarter of the way", || desktop.pixel(99, 99)[1] == 64);
    desktop
}

#[test]
fn a_slow_picture_is_lowered_while_it_moves_but_not_in_a_screenshot_or_at_rest() {
    if !is_mesa() {
        return;
    }
    let sandbox = Sandbox::new();
    let desktop = open(&sandbox, "", "gl_FragCoord.x / u_resolution.x");
    desktop.until("it is lowered", || desktop.pixel(192, 99)[2] == 2);
    let [red, green, ..] = desktop.pixel(192, 99);
    assert!(red.abs_diff(192) <= 2 && green.abs_diff(64) <= 1, "{red} {green}");

    desktop.xdotool("key s");
    desktop.until("it is saved", || desktop.log().contains("saved"));
    let screenshot = Image::open(&sandbox.path("glprimer_0000.png"));
    assert_eq!((screenshot.0.width, screenshot.at(99, 99).z), (256, 0.0));

    desktop.until("it is lowered again", || desktop.pixel(192, 99)[2] == 2);
    desktop.xdotool("key space");
    desktop.until_idle();
    assert_eq!(desktop.pixel(192, 99), [192, 64, 0, 255]);
}

#[test]
fn a_shader_that_counts_in_pixels_or_feeds_back_keeps_its_resolution() {
    let last_frame = "texture2D(u_backbuffer, vec2(0.5)).r * 1e-6 + 0.752";
    for (declarations, red) in
        [("", "gl_FragCoord.x / 256.0"), ("uniform sampler2D u_backbuffer;", last_frame)]
    {
        let sandbox = Sandbox::new();
        let desktop = open(&sandbox, declarations, red);
        // This much processor time is many frames.
        let enough = desktop.ticks() + 120;
        desktop.until("it has drawn for a while", || {
            assert_eq!(desktop.pixel(192, 99), [192, 64, 0, 255], "{red}");
            desktop.ticks() > enough
        });
    }
}
