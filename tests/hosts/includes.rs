//! The ways in which hosts spell an `#include`, and where they look for its file.

use super::{ORANGE, assert_middle, with};

#[test]
fn an_include_may_start_from_the_projects_folder() {
    let sandbox = with(&[
        ("shaders/common/color.glsl", "vec4 color = vec4(1.0, 0.5, 0.0, 1.0);"),
        (
            "shaders/post/a.frag",
            "#import \"shaders/common/color.glsl\"\nvoid main() { gl_FragColor = color; }",
        ),
    ]);
    assert_middle(&sandbox, "shaders/post/a.frag", ORANGE);
}

#[test]
fn an_include_may_have_no_quotes_and_a_semicolon() {
    let sandbox = with(&[
        ("color.glsl", "vec4 color = vec4(1.0, 0.5, 0.0, 1.0);"),
        ("post/a.frag", "#include ../color.glsl;\nvoid main() { gl_FragColor = color; }"),
    ]);
    assert_middle(&sandbox, "post/a.frag", ORANGE);
}

#[test]
fn view_leaves_out_the_second_copy_of_an_unguarded_file() {
    let sandbox = with(&[
        ("color.glsl", "vec4 color() {\n    return vec4(1.0, 0.5, 0.0, 1.0);\n}\n"),
        ("light.glsl", "#include \"color.glsl\"\nvec4 lit() { return color(); }"),
        (
            "a.frag",
            "#include \"color.glsl\"\n#include \"light.glsl\"\nvoid main() { gl_FragColor = lit(); }",
        ),
    ]);
    assert!(
        assert_middle(&sandbox, "a.frag", ORANGE)
            .contains("color.glsl:1: this file is included twice")
    );
}

#[test]
fn an_include_is_found_as_bundlers_and_other_systems_find_it() {
    for line in [
        "#include ../lib/orange;",
        "@import ../lib/Orange;",
        "#include \"../lib/ORANGE.glsl\"",
        "#include \"../../../src/lib/orange.glsl\"",
    ] {
        let sandbox = with(&[
            ("src/lib/orange.glsl", "const vec4 ORANGE = vec4(1.0, 0.5, 0.0, 1.0);"),
            ("src/demo/a.frag", &format!("{line}\nvoid main() {{ gl_FragColor = ORANGE; }}")),
        ]);
        assert_middle(&sandbox, "src/demo/a.frag", ORANGE);
    }
}

#[test]
fn an_include_is_found_in_a_folder_above_and_in_any_case() {
    for (name, place, is_found) in [
        ("color.glsl", "a/color.glsl", true),
        ("color.glsl", "color.glsl", false),
        ("lib/color.glsl", "lib/color.glsl", true),
        ("Lib/Color.glsl", "a/b/c/lib/color.glsl", true),
    ] {
        let text = format!("#include \"{name}\"\nvoid main() {{ gl_FragColor = COLOR; }}");
        let color = "const vec4 COLOR = vec4(1.0, 0.5, 0.0, 1.0);";
        let sandbox = with(&[("a/b/c/a.frag", &text), (place, color)]);
        if is_found {
            assert_middle(&sandbox, "a/b/c/a.frag", ORANGE);
        } else {
            sandbox.run("check a/b/c/a.frag").expect(1, &[name]);
        }
    }
}

#[test]
fn an_included_name_may_be_a_file_address() {
    let text = "#version 330\n#include \"file://./g.glsl\" // green
        out vec4 o; void main() { o = vec4(1, G, 0, 1); }";
    assert_middle(&with(&[("a.frag", text), ("g.glsl", "#define G 0.5")]), "a.frag", ORANGE);
}
