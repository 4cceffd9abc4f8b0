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
    let dot = stated.pixels().filter(|(_, color)| color.x > 0.0).count();
    assert!((9..=13).contains(&dot), "a circle of radius 2 has about 12 pixels, not {dot}");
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

#[test]
fn a_picture_that_later_trials_do_not_beat_comes_back_unchanged() {
    // Red counts the frames. The bar is too thin to be enough, and comes at 3 seconds.
    let color = format!("vec4({}.r + 1.0 / 255.0, step(p.x, 2.0) * step(3.0, iTime), 0, 1)", at(0));
    let (picture, said) = still(&color, "");
    assert!(said.contains("the one at --time 4"), "{said}");
    picture.assert_is(|at| Some([121.0 / 255.0, f32::from(at.x < 2.0 / 32.0), 0.0].into()));
}

#[test]
fn the_rate_of_a_trial_follows_from_the_code_and_not_from_the_clock() {
    let sandbox = Sandbox::new();
    sandbox.write("image.glsl", tab(&at(0)));
    // The loop is never entered, so it takes no time.
    let rate = |rounds: u32| {
        let idle =
            format!("if (iTime < 0.0) for (int i = 0; i < {rounds}; i++) o = sin(o + iTime)");
        let color = format!("{} + step(p.x, 12.0) * step(3.0, iTime);\n{idle}", at(0));
        sandbox.write("buffer_a.glsl", format!("// iChannel0: self\n{}", tab(&color)));
        let said = sandbox.run("view . --size 32x32 --out a.png").stderr;
        let line = said.lines().find(|line| line.contains("the one at --time 4")).expect(&said);
        line.split_once("--fps ").map_or(30, |(_, rate)| rate.parse().unwrap())
    };
    let [light, heavy, heavier] = [100, 150_000, 300_000].map(rate);
    assert!(light == 30 && heavy < 30 && heavier == heavy / 2, "{light} {heavy} {heavier}");
}

#[test]
fn a_later_time_is_suggested_unless_one_is_stated_or_nothing_feeds_back() {
    let waiting = format!("vec4(p / 32.0, {}.b + step(100.0, iTime), 1)", at(0));
    assert_eq!(still(&waiting, "").1.matches("--time 20 --fps 60").count(), 1);
    assert!(!still(&waiting, "--time 1").1.contains("--time 20"));
    assert!(!still("vec4(p / 32.0, 0, 1)", "").1.contains("--time 20"));
}

#[test]
fn a_simulation_that_holds_its_first_state_for_some_frames_is_waited_for() {
    // Blue counts the frames since the last one of the first state.
    let (first, next) = ("vec4(p / 32.0, 0, 1)", format!("{} + vec4(0, 0, 1, 0) / 255.0", at(0)));
    for (color, options, count) in [
        (format!("iFrame < 10 ? {first} : {next}"), "", 30 - 9),
        (format!("iFrame < 30 ? {first} : {next}"), "", 60 - 29),
        (format!("float(iFrame) > 2.0 * 60.0 ? {next} : {first}"), "", 150 - 120),
        (format!("iFrame <= 120 ? {first} : {next}"), "--fps 60", 180 - 120),
        (format!("iFrame < 60 ? {first} : {next}"), "--time 1", 0),
        (format!("iFrame < 1 ? {first} : iFrame < 5000 ? {next} : vec4(0)"), "", 30),
    ] {
        still(&color, options).0.assert_is(|at| Some(at.extend(count as f32 / 255.0)));
    }
}

#[test]
fn a_paint_program_that_ignores_the_first_click_gets_another() {
    let dot = "iFrame >= 60 && iMouse.w > 0.0 && distance(iMouse.xy, p) < 8.0";
    let (picture, said) = still(&format!("{} + float({dot})", at(0)), "");
    assert!(said.contains("after 4.2 seconds of a made-up drag"), "{said}");
    assert_eq!((picture.at(16, 16).x, picture.at(2, 2).x), (1.0, 0.0));
}

#[test]
fn a_buffer_at_rest_under_a_full_picture_is_dragged_over_unless_it_only_keeps_the_mouse() {
    let drag = |reach: f32, walls: &str| {
        let sandbox = Sandbox::new();
        let touch = format!("float(iMouse.z > 0.0 && distance(iMouse.xy, p) < {reach:.1})");
        sandbox.write(
            "buffer_a.glsl",
            format!(
                "// iChannel0: self\n{}",
                tab(&format!("vec4({}.r + {touch}, {walls}, 0, 1)", at(0)))
            ),
        );
        sandbox.write("image.glsl", tab(&format!("vec4(step(p.x, 16.0), {}.r, 0, 1)", at(0))));
        let stderr = sandbox.run("view . --size 32x32 --out a.png").stderr;
        let is_touched = Image::open(&sandbox.path("a.png")).pixels().any(|(_, it)| it.y > 0.0);
        (stderr.contains("nothing moves without the mouse"), is_touched)
    };
    assert_eq!(drag(4.0, "0"), (true, true));
    assert_eq!(drag(4.0, "p.y < 4.0"), (true, true));
    assert_eq!(drag(4.0, "int(p.y) == iFrame"), (false, false));
    assert_eq!(drag(4.0, "p.x + p.y < 2.0"), (false, false));
    assert_eq!(drag(0.8, "0"), (false, false));
}

#[test]
fn faint_ripples_under_a_nearly_flat_picture_are_kept() {
    let touch = "float(iMouse.z > 0.0 && distance(iMouse.xy, p) < 4.0)";
    let color = format!("vec4(step(p.x, 2.0), {}.g + 0.0005 * {touch}, 0, 1)", at(0));
    let (picture, said) = still(&color, "");
    assert!(said.contains("after 2.2 seconds of a made-up drag"), "{said}");
    assert!(picture.pixels().any(|(_, it)| it.y > 0.0));
}

#[test]
fn a_buffer_that_has_filled_with_nan_is_named() {
    let sandbox = Sandbox::new();
    let color = format!("{} + vec4(sqrt(5.0 - float(iFrame)))", at(0));
    sandbox.write("buffer_a.glsl", format!("// iChannel0: self\n{}", tab(&color)));
    sandbox.write("image.glsl", tab(&format!("vec4({}.r > 0.0)", at(0))));
    let words =
        ["warning: Buffer A holds NaN or infinity in 64 of its texels", "--pass 'Buffer A'"];
    sandbox.run("view . --size 8x8 --out a.png").expect(0, &words);
}

#[test]
fn one_spoilt_variable_is_found_under_a_picture_that_shows_a_few_others() {
    let sandbox = Sandbox::new();
    let color = format!("ivec2(p) == ivec2(4, 0) ? sqrt({} - 1.0) : vec4(0)", at(0));
    sandbox.write("buffer_a.glsl", format!("// iChannel0: self\n{}", tab(&color)));
    let camera = "texelFetch(iChannel0, ivec2(4, 0), 0).r";
    sandbox.write("image.glsl", tab(&format!("vec4(p.x + p.y < 1.5 || {camera} > 0.0)")));
    let outcome = sandbox.run("view . --size 100x100 --time 1 --out a.png");
    outcome.expect(0, &["in 1 of its texels", "--probe 4,99"]);
}
