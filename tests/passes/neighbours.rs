//! Which of the files around a shader are read with it.

use super::{at, tab};
use crate::common::{Outcome, Sandbox};

const HALF: &str = "float level() { return 0.5; }\n";

fn red(sandbox: &Sandbox, file: &str) -> f32 {
    sandbox.probe(&format!("view {file} --size 16x16"), 5, 5)[0]
}

#[test]
fn a_whole_shader_is_not_given_a_common_that_is_for_others() {
    let sandbox = Sandbox::new();
    sandbox.write("common.glsl", "uniform mat4 mvp;\nfloat level() { return 1.0; }\n");
    sandbox.write("main.frag", HALF.to_owned() + &tab("vec4(level())"));
    assert_eq!(red(&sandbox, "main.frag"), 0.5);
    // A switch is a use too, though the shader would compile without it.
    sandbox.write("common.glsl", "#define DIM\n");
    sandbox.write("main.frag", tab("\n#ifdef DIM\n0.25 *\n#endif\nvec4(1)"));
    assert_eq!(red(&sandbox, "main.frag"), 0.25);
}

#[test]
fn a_common_that_comes_through_another_file_is_not_added_again() {
    let sandbox = Sandbox::new();
    sandbox.write("common.glsl", HALF).write("lib.glsl", "#include \"common.glsl\"\n");
    let head = "#include \"lib.glsl\"\n".to_owned();
    sandbox.write("main.frag", head.clone() + &tab("vec4(level())"));
    assert_eq!(red(&sandbox, "main.frag"), 0.5);
    sandbox.write("buffer_a.glsl", tab("vec4(level())"));
    sandbox.write("main.frag", head + &tab(&format!("level() * {}", at(0))));
    assert_eq!(red(&sandbox, "main.frag"), 0.25);
}

#[test]
fn a_picture_that_is_named_like_the_sound_tab_is_drawn_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("image.frag", tab("vec4(0.5)")).write("sound.frag", tab("vec4(0.25)"));
    assert_eq!(red(&sandbox, "sound.frag"), 0.25);
    assert_eq!(red(&sandbox, "image.frag"), 0.5);
}

#[test]
fn a_remark_may_end_in_any_character() {
    let sandbox = Sandbox::new();
    sandbox.write("buffer_a.glsl", tab("vec4(1)"));
    for what in ["buffered noise\u{3002}", "rgba-noise-medium"] {
        sandbox.write("image.glsl", format!("// iChannel0: {what}\n{}", tab(&at(0))));
        sandbox.run("view . --size 16x16 --out a.png").expect(0, &["iChannel0 = white noise"]);
    }
}

#[test]
fn a_directive_finds_a_file_above_the_working_directory() {
    let sandbox = Sandbox::new();
    sandbox.write("first.glsl", tab("vec4(0.25)"));
    sandbox.write("shaders/a.glsl", format!("#iChannel0 \"file://first.glsl\"\n{}", tab(&at(0))));
    assert_eq!(red(&sandbox, "shaders/a.glsl"), 0.25);
    let mut view = sandbox.command("view a.glsl --size 16x16 --probe 5,5");
    let outcome = Outcome::of(view.current_dir(sandbox.path("shaders")));
    assert!(outcome.stdout.starts_with("5,5: 0.25"), "{}", outcome.stderr);
}

#[test]
fn marking_does_not_show_which_files_lie_above_a_submission() {
    let sandbox = Sandbox::new();
    sandbox.write("solution/a.frag", tab("vec4(1)")).write("class/bob/a.frag", tab("vec4(1)"));
    sandbox.write("class/ada/a.frag", format!("#iChannel0 \"file://x.glsl\"\n{}", tab(&at(0))));
    let mark = || sandbox.run("check class --against solution");
    let without = mark();
    without.expect(1, &["x.glsl", "cannot read"]);
    sandbox.write("x.glsl", tab("vec4(1)"));
    let with = mark();
    assert_eq!((with.stdout, with.stderr), (without.stdout, without.stderr));
}
