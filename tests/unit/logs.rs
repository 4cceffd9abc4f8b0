//! The logs of drivers that are not here, written in the shapes that their bug reports show.

use crate::tools::glsl::{Shader, Stage, hint, lint, log};

use super::dialects::{ALL, variants};
use crate::finding::{Finding, Level};

const SHADER: &str = "#version 330 core
uniform vec4 tint;
out vec4 color;
void main() {
    vec3 base = tnit.rgb;
    float shade = base.r;
    vec2 flat_part = tint;
    color = vec4(base * shade, tnit.a);
}
";

fn caret(finding: &Finding) -> &str {
    finding.excerpt.as_ref().map_or("", |excerpt| &excerpt.text[excerpt.span.clone()])
}

fn read(log: &str) -> Vec<Finding> {
    log::read(log, &Shader::new("a.frag", Stage::Fragment, SHADER))
}

#[test]
fn every_driver_gives_the_same_two_causes() {
    let nvidia = "0(5) : error C1503: undefined variable \"tnit\"\n0(7) : error C7011: implicit cast from \"vec4\" to \"vec2\"\n0(8) : error C1503: undefined variable \"tnit\"\n";
    let amd = "Fragment shader failed to compile with the following errors:\nERROR: 0:5: error(#143) Undeclared identifier: tnit\nERROR: 0:5: error(#216) Vector field selection out of range \"rgb\"\nERROR: 0:7: error(#160) Cannot convert from: \"vec4\" to: \"vec2\"\nERROR: error(#273) 3 compilation errors.  No code generated\n\n\0";
    let intel = "WARNING: 0:? : 'a' : redundant qualifier\r\nERROR: 0:5: 'tnit' : undeclared identifier \r\nERROR: 0:5: 'rgb' :  field selection requires structure, vector, or matrix on left hand side \r\nERROR: 0:5: '=' :  cannot convert from 'float' to '3-component vector of float'\r\nERROR: 0:7: '=' :  cannot convert from '4-component vector of float' to '2-component vector of float'\r\nERROR: 0:7: '' : compilation terminated \r\n";
    let apple = "ERROR: 0:5: Use of undeclared identifier 'tnit'\nERROR: 0:6: Use of undeclared identifier 'base'\nERROR: 0:7: Incompatible types in initialization\nERROR: 0:8: Use of undeclared identifier 'base'\nERROR: 0:8: Use of undeclared identifier 'shade'\nERROR: 0:8: Use of undeclared identifier 'tnit'\n";
    for (log, own_words) in [
        (nvidia, "C1503: undefined variable"),
        (amd, "(#143) Undeclared"),
        (intel, "'tnit' : undeclared"),
        (apple, "Use of undeclared"),
    ] {
        let found = read(log);
        let places: Vec<_> = found.iter().map(|finding| (finding.line, caret(finding))).collect();
        assert_eq!(places, [(Some(5), "tnit"), (Some(7), "tint")], "{log}");
        assert!(found[0].message.contains(own_words) && found[0].message.contains("write `tint`"));
        assert!(found[1].message.contains("`tint.xy`"));
    }
}

#[test]
fn a_version_that_the_driver_lacks_is_the_only_error() {
    let shader = Shader::new("a.frag", Stage::Fragment, SHADER.replace("330", "460"));
    for log in [
        "0(1) : error C0201: unsupported version 460\n0(3) : error C5060: out can't be used with non-varying color\n",
        "ERROR: 0:1: '' :  version '460' is not supported\nERROR: 0:2: '' :  #version required and missing.\n",
    ] {
        let [one] = &log::read(log, &shader)[..] else { panic!("{log}") };
        assert!(one.line == Some(1) && one.message.contains("write `#version 330`"), "{one}");
    }
}

#[test]
fn a_log_in_no_known_shape_is_shown_whole() {
    let log = "Compile failed.\n<source> at 5, near tnit: no such thing\n1 compilation error";
    let [one] = &read(log)[..] else { panic!() };
    assert_eq!((one.level, one.message.as_str()), (Level::Error, log));
}

#[test]
fn remarks_on_a_correct_shader_are_not_warnings() {
    for log in [
        "No errors.\n",
        "Fragment shader was successfully compiled to run on hardware.\n",
        "0(3) : warning C7533: global variable gl_FragColor is deprecated after version 120\n",
        "0(6) : warning C7050: \"base\" might be used before being initialized\n",
        "WARNING: 0:1: '' : #version directive missing\n",
        "WARNING: Output of vertex shader 'fog' not read by fragment shader\n",
    ] {
        assert!(read(log).iter().all(|finding| finding.level == Level::Note), "{log}");
    }
    assert_eq!(
        read("0(7) : warning C7011: implicit cast from \"vec4\" to \"vec2\"")[0].level,
        Level::Warning
    );
}

#[test]
fn link_errors_are_given_a_line() {
    let vertex = "#version 330\nout vec3 shade;\nvoid main() { shade = vec3(1.0); gl_Position = vec4(1.0); }";
    let fragment =
        "#version 330\nout vec4 color;\nin vec3 shdae;\nvoid main() { color = shdae.xyzz; }";
    let shaders = [
        Shader::new("a.vert", Stage::Vertex, vertex),
        Shader::new("a.frag", Stage::Fragment, fragment),
    ];
    for log in [
        "ERROR: Input of fragment shader 'shdae' not written by vertex shader\n",
        "Fragment info\n-------------\n(0) : error C5133: \"shdae\" not declared as an output from the previous stage\n",
        "Fragment info\n-------------\n0(4) : error C5133: \"shdae\" not declared as an output from the previous stage\n",
        "The fragment shader uses varying shdae, but previous shader does not write to it.\n",
    ] {
        let [one] = &log::read_link(log, &shaders)[..] else { panic!("{log}") };
        assert!(one.line == Some(3) && one.message.contains("`shade`"), "{one}");
    }
}

fn fragment(text: &str) -> [Shader; 1] {
    [Shader::new("a.frag", Stage::Fragment, text)]
}

/// The logs here and in the next test are those of NVIDIA's driver 580.
#[test]
fn a_line_that_nvidia_leaves_out_or_miscounts_is_found() {
    for (text, log, line, under) in [
        (
            "void main() {\n oops;\n}",
            "0(2) : warning C1503: undefined variable \"oops\"\n(0) : error C1008: undefined variable \"oops\"\n",
            2,
            "oops",
        ),
        (
            "#version 120\nvoid main() { gl_FragColor = vec4(max(1, 3)); }",
            "0(2) : error C1101: ambiguous overloaded function reference \"max(int, int)\"\n    (0) : vec1 max(vec1, float)\n",
            2,
            "max",
        ),
        (
            "\nvoid main() {\n",
            "(0) : error C0000: syntax error, unexpected $end at token \"<EOF>\"\n",
            2,
            "{",
        ),
        (
            "#version 330\n#extension GL_made_up : require\n\nvoid main() {}",
            "0(3) : error C0202: extension made_up not supported\n",
            2,
            "#extension GL_made_up : require",
        ),
    ] {
        let [one] = &log::read(log, &fragment(text)[0])[..] else { panic!("{log}") };
        assert_eq!((one.level, one.line, caret(one)), (Level::Error, Some(line), under));
        assert!(!one.message.contains("does not have") && !one.message.contains("vec1"), "{one}");
    }
}

#[test]
fn a_compile_error_in_a_link_log_gets_its_hint() {
    let text = "#version 110\nvoid main() {\n gl_FragColor = vec4(1.0);\n gl_FragColor.a *= 2;\n}";
    let log = "Fragment info\n-------------\n0(4) : error C7011: implicit cast from \"int\" to \"float\"\n";
    let [one] = &log::read_link(log, &fragment(text))[..] else { panic!() };
    assert!(one.line == Some(4) && one.message.contains("write `2.0`"), "{one}");
}

#[test]
fn what_nvidia_links_in_silence_is_still_reported() {
    let commented = fragment("// red void main() { gl_FragColor = vec4(1.0); }");
    assert!(hint::overlooked(&commented)[0].message.contains("`main` is inside this comment"));
    for (dialects, case, under) in [
        (ALL, "OUT = vec4(gl_FragCoord.xg, 0.0, 1.0);", "xg"),
        ("110 120 100", "in vec3 tint; | OUT = vec4(tint, 1.0);", "in"),
        ("300", "varying vec3 tint; | OUT = vec4(tint, 1.0);", "varying"),
        ("300", "gl_FragColor = vec4(1.0);", "gl_FragColor"),
    ] {
        for text in variants(dialects, case) {
            let [one] = &lint::program(&fragment(&text), &[])[..] else { panic!("{text}") };
            assert!(caret(one) == under && one.message.contains("others do not"), "{one}");
        }
    }
}

#[test]
fn damaged_shaders_never_panic() {
    let mut random = fastrand::Rng::with_seed(5);
    let pieces = [
        "(",
        ")",
        "{",
        "}",
        ";",
        ".",
        "\n#define A ",
        "\n#version ",
        "é",
        "/*",
        "//",
        "[",
        ",",
        " in ",
        " pow(",
        "1f",
        " ",
    ];
    for _ in 0..400 {
        let mut text = SHADER.to_owned();
        for _ in 0..random.usize(1..4) {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let end = text.floor_char_boundary(start + random.usize(..6));
            text.replace_range(start..end, random.choice(pieces).unwrap());
        }
        let shaders = [Shader::new("a.frag", Stage::Fragment, text)];
        let log =
            format!("0:{}({}): error: syntax error `tnit'", random.usize(..12), random.usize(..40));
        let found = log::read(&log, &shaders[0]);
        assert!(found[0].render(false).contains("syntax error"));
        assert_eq!(log::read_link("error: no main", &shaders).len(), 1);
        lint::program(&shaders, &[]);
    }
}
