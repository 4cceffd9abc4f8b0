//! Game engines, Android, and shaders that are kept inside a program's source.

use super::{assert_pixel, with};

const RED: [f32; 3] = [1.0, 0.0, 0.0];
const BLUE: [f32; 3] = [0.0, 0.0, 1.0];

#[test]
fn game_engines_declare_their_inputs_and_have_v_run_down() {
    for (matrix, image) in [
        ("gm_Matrices[MATRIX_WORLD_VIEW_PROJECTION]", "gm_BaseTexture"),
        ("CC_MVPMatrix", "CC_Texture0"),
    ] {
        let vertex = format!(
            "attribute vec3 a_position; attribute vec2 a_texCoord; varying vec2 uv;
            void main() {{ uv = a_texCoord; gl_Position = {matrix} * vec4(a_position, 1.0); }}"
        );
        let fragment = format!(
            "varying vec2 uv;
            void main() {{ gl_FragColor = texture2D({image}, vec2(0.5, uv.y < 0.5 ? 0.1 : 0.9)); }}"
        );
        let by_v = format!(
            "varying vec2 uv; void main() {{ gl_FragColor = texture2D({image}, vec2(0.5, 0.125)); }}"
        );
        let sandbox = with(&[("a.vsh", &vertex), ("a.fsh", &fragment), ("b.fsh", &by_v)]);
        let files = |fragment| format!("a.vsh {fragment} red_over_blue.png --filter nearest");
        assert_pixel(&sandbox, &files("a.fsh"), (16, 4), RED);
        assert_pixel(&sandbox, &files("a.fsh"), (16, 11), BLUE);
        assert_pixel(&sandbox, &files("b.fsh"), (16, 8), RED);
    }
}

#[test]
fn cocos2d_has_its_clock_at_four_rates() {
    let code = "void main() { gl_FragColor = vec4(CC_Time.xz, CC_SinTime.w, 1.0); }";
    assert_pixel(
        &with(&[("a.fsh", code)]),
        "a.fsh --time 0.25",
        (0, 0),
        [0.025, 0.5, 0.25f32.sin()],
    );
}

#[test]
fn androids_external_image_is_an_ordinary_one() {
    let code = "#extension GL_OES_EGL_image_external : require\nprecision mediump float;
        uniform samplerExternalOES camera; varying vec2 uv;
        void main() { gl_FragColor = texture2D(camera, uv); }";
    assert_pixel(&with(&[("a.frag", code)]), "a.frag red_over_blue.png", (8, 2), RED);
}

#[test]
fn a_shader_in_a_string_literal_keeps_its_lines() {
    for (before, after) in [("export default\n`", "`;\n"), ("\nR\"(", ")\"")] {
        let file = |color| format!("{before}\nvoid main() {{ gl_FragColor = {color}; }}\n{after}");
        let sandbox = with(&[("a.frag", &file("vec4(1, 0, 0, 1)")), ("b.frag", &file("missing"))]);
        assert_pixel(&sandbox, "a.frag", (0, 0), RED);
        sandbox.run("check b.frag").expect(1, &["b.frag:3:"]);
    }
}

#[test]
fn an_effect_for_the_postprocessing_library_moves_the_lookup_and_then_changes_the_colour() {
    let flip = "void mainUv(inout vec2 uv) { uv.y = 1.0 - uv.y; }\n";
    let color = |depth: &str, green: &str| {
        format!(
            "void mainImage(const in vec4 inputColor, const in vec2 uv, {depth} out vec4 outputColor) {{
            outputColor = vec4(inputColor.r, {green}, inputColor.b, 1.0); }}"
        )
    };
    // The pixel is in the top row, where the image is red.
    for (text, expected) in [
        (flip.to_owned(), [0.0, 0.0, 1.0]),
        (color("", "resolution.x / 64.0"), [1.0, 0.5, 0.0]),
        (flip.to_owned() + &color("", "step(uv.y, 0.5)"), [0.0, 1.0, 1.0]),
        (color("const in float depth,", "step(getViewZ(depth), 0.0)"), [1.0, 1.0, 0.0]),
    ] {
        let sandbox = with(&[("a.glsl", &text)]);
        assert_pixel(&sandbox, "a.glsl --texture inputBuffer=red_over_blue.png", (5, 0), expected);
    }
}
