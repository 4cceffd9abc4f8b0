//! Which moment a still shows, where the usual one is nearly flat.

use super::{at, tab};
use crate::common::{Image, Sandbox};

/// The picture of a buffer with this colour, which may read its last frame, and what was said about it.
fn still(color: &str, options: &str) -> (Image, String) {
    let sandbox = Sandbox::new();
    sandbox.write("buffer_a.glsl", format!("// iChannel0: self\n{}", tab(color)));
    sandbox.write("image.glsl", tab(&at(0)));
    let line = format!("view . --size 32x32 {options}");
    let outcome = sandbox.run(&format!("{line} --out a.png"));
    outcome.expect(0, &[]);
    sandbox.run(&format!("{line} --compare a.png")).expect(0, &[]);
    (Image::open(&sandbox.path("a.png")), outcome.stderr)
}

#[test]
fn a_fade_from_black_is_waited_for_unless_the_time_is_stated() {
    let fade = "vec4(step(p.x, 12.0) * smoothstep(3.0, 5.0, iTime))";
    for color in [fade.to_owned(), format!("max({}, {fade})", at(0))] {
        let (chosen, said) = still(&color, "");
        assert!(said.contains("this is the one at --time 4"), "{said}");
        assert_eq!(chosen.difference(&still(&color, "--time 4").0), 0);
        let (stated, said) = still(&color, "--time 1");
        stated.assert_is(|_| Some([0.0; 3].into()));
        assert!(!said.contains("nearly flat"), "{said}");
        assert!(chosen.difference(&stated).abs_diff(128) <= 1);
    }
}

#[test]
fn a_paint_program_is_dragged_over_unless_the_mouse_is_stated() {
    let paint = format!("{} + float(iMouse.z > 0.0 && distance(iMouse.xy, p) < 2.0)", at(0));
    let (painted, said) = still(&paint, "");
    assert!(said.contains("made-up drag"), "{said}");
    let (stated, said) = still(&paint, "--mouse 5,5");
    stated.assert_is(|_| Some([0.0; 3].into()));
    assert!(!said.contains("made-up drag"), "{said}");
    assert_eq!(painted.difference(&stated), 255);
}

#[test]
fn the_usual_moment_stays_if_it_shows_enough_or_no_other_shows_more() {
    for shape in ["step(p.x, 8.0 * iTime)", "step(length(p - 16.0), 3.0) / iTime"] {
        let color = format!("vec4({shape}, 0, {}.b, 1)", at(0));
        let (picture, said) = still(&color, "");
        assert!(!said.contains("nearly flat"), "{said}");
        assert_eq!(picture.difference(&still(&color, "--time 1").0), 0);
    }
}
