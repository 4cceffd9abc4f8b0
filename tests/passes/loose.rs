//! Projects as they are found in repositories: which file is which tab, and code for other hosts.

use super::{SMALL, assert_near, at, tab};
use crate::common::Sandbox;

#[test]
fn tabs_may_be_saved_as_cpp() {
    let sandbox = Sandbox::new();
    sandbox.write("Buffer A.cpp", tab("vec4(3)")).write("Image.cpp", tab(&at(0)));
    sandbox.write("main.cpp", "int main() {}");
    assert_eq!(sandbox.probe(&format!("view . {SMALL}"), 5, 5)[0], 3.0);
}

#[test]
fn a_hosts_own_cpp_is_not_taken_for_a_tab() {
    let sandbox = Sandbox::new();
    sandbox.write("bufferA.glsl", tab("vec4(3)")).write("image.glsl", tab(&at(0)));
    sandbox.write("common.cpp", "#include <vector>").write("image.cpp", "#include <vector>");
    assert_eq!(sandbox.probe(&format!("view . {SMALL}"), 5, 5)[0], 3.0);
    sandbox.run("check .").expect(0, &[]);
}

#[test]
fn a_buffer_with_a_remark_in_its_name_joins_the_others() {
    let sandbox = Sandbox::new();
    let reads = |buffer, color: &str| format!("// iChannel0: Buffer {buffer}\n{}", tab(color));
    sandbox.write("BufferA (scene).glsl", tab("vec4(3)"));
    sandbox.write("BufferB.glsl", reads('A', &(at(0) + "* 2.0")));
    sandbox.write("Image.glsl", reads('B', &at(0)));
    assert_eq!(sandbox.probe(&format!("view . {SMALL}"), 5, 5)[0], 6.0);
}

#[test]
fn a_letter_names_a_buffer_beside_its_image() {
    for [image, a, b] in [["sea", "sea_A", "sea_B"], ["Image", "BA", "BB"]] {
        let sandbox = Sandbox::new();
        let reads = |buffer, color: &str| format!("// iChannel0: Buffer {buffer}\n{}", tab(color));
        sandbox.write(&format!("{a}.frag"), tab("vec4(3)"));
        sandbox.write(&format!("{b}.frag"), reads('A', &(at(0) + "* 2.0")));
        sandbox.write(&format!("{image}.frag"), reads('B', &(at(0) + "+ 1.0")));
        let red = |files: &str| sandbox.probe(&format!("view {files} {SMALL}"), 5, 5)[0];
        for files in
            [".".into(), format!("{image}.frag"), format!("{image}.frag {a}.frag {b}.frag")]
        {
            assert_eq!(red(&files), 7.0, "{files}");
        }
        assert_eq!(red(&format!("{b}.frag")), 6.0);
    }
}

#[test]
fn tabs_may_have_no_ending() {
    let sandbox = Sandbox::new();
    sandbox.write("BufferA", tab("vec4(3)")).write("Image", tab(&at(0))).write("main", "\x7fELF");
    assert_eq!(sandbox.probe(&format!("view . {SMALL}"), 5, 5)[0], 3.0);
}

#[test]
fn tabs_may_have_a_main_of_their_own() {
    let whole = |sampler: &str, color: &str| {
        format!(
            "#version 300 es\nprecision highp float;\nuniform sampler2D {sampler};\nout vec4 o;
            void main() {{ o = texelFetch({sampler}, ivec2(gl_FragCoord.xy), 0) {color}; }}"
        )
    };
    let wrapped = |color: String| {
        tab(&color) + "out vec4 color;\nvoid main() { mainImage(color, gl_FragCoord.xy); }"
    };
    for (buffer, image, name) in [
        (whole("iChannel0", "+ 1.0"), whole("iChannel0", "* 2.0"), "imageShader.glsl"),
        (whole("u_previous", "+ 1.0"), whole("u_bufferA", "* 2.0"), "fragment.glsl"),
        (wrapped(at(0) + "+ 1.0"), wrapped(at(0) + "* iResolution.x / 8.0"), "image.glsl"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("bufferA.glsl", buffer).write(name, image);
        sandbox.write("vertex.glsl", "void main() { gl_Position = vec4(0); }");
        // Each of the 4 frames adds 1.
        assert_eq!(sandbox.probe(&format!("view . {SMALL} --time 0.1"), 5, 5)[0], 8.0, "{name}");
    }
}

#[test]
fn a_path_on_the_authors_machine_is_found_by_its_end() {
    let sandbox = Sandbox::new();
    sandbox.write("src/first.glsl", tab("vec4(0.25)")).write("toy/first.glsl", tab("vec4(1)"));
    for path in ["D:/work/src/First.glsl", "/home/ada/src/first.glsl"] {
        sandbox.write("toy/a.glsl", format!("#iChannel0 \"file://{path}\"\n{}", tab(&at(0))));
        assert_eq!(sandbox.probe(&format!("view toy/a.glsl {SMALL}"), 5, 5)[0], 0.25);
    }
}

#[test]
fn a_directive_declares_a_uniform_under_glsl_es_too() {
    let uniforms =
        "#iUniform float gain = 0.5 in { 0.0, 2.0 }\n#iUniform color3 tint = color3(1, 0.5, 0)\n";
    let main = "precision mediump float;\nout vec4 o;
        void main() { o = vec4(gain * tint.rg, iResolution.x, 1); }";
    let version = "#version 300 es\n";
    let sandbox = Sandbox::new();
    for (text, options, red) in [
        ([version, uniforms, main].concat(), "", 0.5),
        ([version, uniforms, main].concat(), "--profile core --set gain=2", 2.0),
        ([uniforms, version, main].concat(), "--profile es", 0.5),
    ] {
        let found =
            sandbox.write("a.glsl", text).probe(&format!("view a.glsl {SMALL} {options}"), 5, 5);
        assert_near(&found, &[red, red / 2.0, 16.0], 1e-3);
    }
}

#[test]
fn declarations_for_an_editor_and_overloads_for_a_volume_compile() {
    let sandbox = Sandbox::new();
    let common = "#ifndef HW_PERFORMANCE\nuniform vec4 iResolution;\n#endif
        float depth(sampler3D image, vec3 at) { return float(textureSize(image, 0).z); }
        float depth(sampler2D image, vec2 at) { return 0.0; }\n";
    let color = "vec4(iResolution.x, depth(iChannel0, 0.1 * p.xyy) > 0.0, 0, 1)";
    sandbox.write("a.glsl", common.to_owned() + &tab(color));
    assert_near(&sandbox.probe(&format!("view a.glsl {SMALL}"), 5, 5), &[16.0, 1.0], 0.0);
}

#[test]
fn a_folder_of_several_projects_names_each() {
    let sandbox = Sandbox::new();
    sandbox.write("sea.glsl", tab("vec4(1)")).write("sky.glsl", tab("vec4(1)"));
    sandbox.run("view . --out a.png").expect(1, &["2 projects", "sea.glsl", "sky.glsl"]);
}

#[test]
fn one_file_may_hold_all_tabs_under_headings() {
    let sandbox = Sandbox::new();
    let text = |image: &str| {
        let buffer = tab(&format!("{} + STEP", at(0)));
        format!("#define STEP 2.0\n// IMAGE\n{}/* -- Buffer A -- */\n{buffer}", tab(image))
    };
    sandbox.write("toy.glsl", text(&format!("{} + STEP / 4.0", at(0))));
    assert_eq!(sandbox.probe(&format!("view toy.glsl {SMALL} --time 0.1"), 5, 5)[0], 8.5);
    sandbox.write("toy.glsl", text("missing"));
    sandbox.run("view toy.glsl --out a.png").expect(1, &["toy.glsl:4"]);
}

#[test]
fn a_macro_may_negate_a_negative_argument_and_define_the_editors_keys() {
    let sandbox = Sandbox::new();
    let keys = "#ifdef EDITOR\n#iKeyboard\n#else\nconst int Key_A = 65, Key_B = 66;\n#endif\n";
    let text = format!(
        "{keys}#define LESS(a, b) a-b\n#define TWICE(x) x*2.\n{}",
        tab("vec4(LESS(1., -.5), Key_B, -TWICE(-3.), 1)")
    );
    sandbox.write("a.glsl", text);
    assert_near(&sandbox.probe(&format!("view a.glsl {SMALL}"), 5, 5), &[1.5, 66.0, 6.0], 0.0);
}

#[test]
fn a_tab_may_have_the_elifdef_of_c() {
    let sandbox = Sandbox::new();
    for (defined, expected) in [("A", 1.0), ("B", 2.0), ("C", 4.0), ("D", 3.0)] {
        let branches = "#ifdef A\n#define N 1\n#elifdef B\n#define N 2\n#elifndef C\n#define N 3\n\
            #else\n#define N 4\n#endif";
        sandbox.write("a.glsl", format!("#define {defined}\n{branches}\n{}", tab("vec4(N)")));
        assert_eq!(sandbox.probe(&format!("view a.glsl {SMALL}"), 5, 5)[0], expected);
    }
}

#[test]
fn an_empty_buffer_and_a_common_that_no_tab_needs_are_left_out() {
    let sandbox = Sandbox::new();
    sandbox.write("a/Buffer A.txt", "\n").write("a/Image.txt", tab("vec4(3)"));
    let outcome = sandbox.run(&format!("view a {SMALL} --probe 1,1"));
    outcome.expect(0, &["Buffer A.txt: left out: this file is empty"]);
    assert!(outcome.stdout.starts_with("1,1: 3.0"), "{}", outcome.stdout);

    let own =
        |head: &str, color: &str| format!("{head}\nvoid main() {{ gl_FragColor = {color}; }}");
    sandbox.write("b/common.glsl", "uniform vec3 iResolution;\nconst float HALF = 0.5;");
    sandbox.write("b/bufferA.glsl", own("uniform vec2 iResolution;", "iResolution.xyxy"));
    let image = own("uniform sampler2D iChannel0;", "HALF * texture2D(iChannel0, vec2(0.5))");
    assert_eq!(
        sandbox.write("b/image.glsl", image).probe(&format!("view b {SMALL}"), 1, 1)[0],
        8.0
    );
}

#[test]
fn a_directive_may_name_a_shader_with_any_ending() {
    for (ending, project) in [("wgsl", "."), ("c", "image.c")] {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("flow.{ending}"), tab("vec4(0.25)"));
        let image = format!("#iChannel0 \"flow.{ending}\"\n{}", tab(&at(0)));
        sandbox.write(&format!("image.{ending}"), image);
        assert_eq!(sandbox.probe(&format!("view {project} {SMALL}"), 5, 5)[0], 0.25);
    }
}
