//! What `port` reports, and what it will not overwrite.

use super::{SMALL, TARGETS, assert_ports, holding};
use crate::common::{Outcome, Sandbox};

const SPRITE: (&str, &str) = (
    "a.frag",
    "uniform sampler2D texture; uniform float flat;
    void main() { gl_FragColor = flat * texture2D(texture, gl_TexCoord[0].st); }",
);

fn port(sandbox: &Sandbox, rest: &str) -> Outcome {
    sandbox.run(&format!("port {rest} {SMALL}"))
}

#[test]
fn a_port_that_draws_another_picture_fails_and_writes_nothing() {
    let text = "void main() {\n#ifdef GL_ES\ngl_FragColor = vec4(0.6);\n#else\ngl_FragColor = vec4(0.4);\n#endif\n}";
    let (sandbox, _) = holding(&[("a.frag", text)]);
    port(&sandbox, "a.frag --to 300es --out new")
        .expect(1, &["another picture", "51/255", "GL_ES"]);
    assert!(!sandbox.path("new").exists());
}

#[test]
fn a_difference_that_shows_only_later_is_found() {
    let text = "uniform float time;\nvoid main() { gl_FragColor = vec4(0.4);\n#ifdef GL_ES\ngl_FragColor += time;\n#else\ngl_FragColor -= time;\n#endif\n}";
    port(&holding(&[("a.frag", text)]).0, "a.frag --to 300es --out new")
        .expect(1, &["another picture"]);
}

#[test]
fn an_empty_picture_is_no_proof() {
    let (sandbox, _) = holding(&[("a.frag", "void main() { discard; }")]);
    let outcome = port(&sandbox, "a.frag --to 330 --out new");
    outcome.expect(0, &["proves nothing"]);
    assert!(outcome.stdout.contains("not proved"));
}

#[test]
fn nothing_of_the_users_is_overwritten() {
    let (sandbox, _) = holding(&[SPRITE, ("other/a.vert", "mine")]);
    let read = |name| std::fs::read_to_string(sandbox.path(name)).unwrap();
    port(&sandbox, "a.frag --to 330 --out .").expect(1, &["is an input"]);
    port(&sandbox, "a.frag --to 330 --out other").expect(1, &["did not write it"]);
    assert_eq!([read("a.frag"), read("other/a.vert")], [SPRITE.1, "mine"]);
    assert!(!sandbox.path("a.vert").exists() && !sandbox.path("other/a.frag").exists());

    port(&sandbox, "a.frag --to 330 --out new").expect(0, &[]);
    port(&sandbox, "a.frag --to 300es --out new").expect(0, &[]);
    let ported = read("new/a.frag");
    for edited in [ported.replace("highp", "mediump"), format!("{ported}// mine\n")] {
        sandbox.write("new/a.frag", &edited);
        port(&sandbox, "a.frag --to 330 --out new").expect(1, &["has been edited"]);
        assert_eq!(read("new/a.frag"), edited);
    }
}

#[test]
fn a_broken_shader_gets_the_drivers_message_on_any_context() {
    let (sandbox, _) = holding(&[("a.frag", "void main() {\n gl_FragColor = gl_Color\n}\n")]);
    port(&sandbox, "a.frag --to 330 --out new").expect(1, &["a.frag:", "syntax error"]);
    for profile in ["core", "es"] {
        sandbox
            .run(&format!("view a.frag --profile {profile} --probe 0,0"))
            .expect(1, &["syntax error"]);
    }
    port(&sandbox, "--to 330 --out new").expect(2, &["nothing to port"]);
}

#[test]
fn renamed_uniforms_answer_to_their_old_names() {
    let (sandbox, _) = holding(&[SPRITE]);
    sandbox.image("cyan.png", 2, |_, _| [0, 255, 255, 255]);
    let options = "--texture texture=cyan.png --set flat=0.25";
    for target in TARGETS {
        assert_ports(&sandbox, "a.frag", options, target);
    }
    let outcome = sandbox.run(&format!("view a.frag {options} --profile core --probe 1,1"));
    outcome.expect(0, &["upgraded to #version 330"]);
    assert_eq!(outcome.stdout, "1,1: 0.0 0.25 0.25 0.25\n");
}

#[test]
fn a_port_can_be_ported_again() {
    let text = "#version 120\nuniform float level = 0.3;\nvoid main() { gl_FragColor = level + gl_TexCoord[0]; }";
    let (sandbox, _) = holding(&[("a.frag", text)]);
    assert_ports(&sandbox, "a.frag", "", "300es");
    assert_ports(&sandbox, "300es/a.vert 300es/a.frag", "", "hlsl");
    assert_ports(&sandbox, "hlsl/a.vert.hlsl hlsl/a.frag.hlsl", "", "330");
    let [first, last] =
        ["a.frag", "330/a.vert 330/a.frag"].map(|f| sandbox.draw(&format!("view {f} {SMALL}")));
    assert!(first.difference(&last) <= 1);
}

#[test]
fn missing_tools_are_named() {
    let (sandbox, _) = holding(&[SPRITE]);
    let without = |to| {
        Outcome::of(
            sandbox.command(&format!("port a.frag {SMALL} --to {to} --out new")).env("PATH", ""),
        )
    };
    without("hlsl").expect(1, &["glslang-tools"]);
    without("330").expect(0, &["glslangValidator is not installed"]);
}

#[test]
fn a_program_that_writes_no_colour_is_proved_by_its_depth_and_is_not_visible() {
    let sandbox = Sandbox::new();
    let vertex = "void main() {\ngl_Position = ftransform();\n#ifdef GL_ES\ngl_Position.z -= NEARER;\n#endif\n}";
    sandbox.write("a.frag", "void main() {}").write("a.vert", vertex.replace("NEARER", "0.0"));
    let outcome = sandbox.run("port a.vert a.frag --to 300es --out same --size 64x40");
    assert!(outcome.stdout.contains("\nproved: it writes no colour"), "{outcome:?}");

    let report: serde_json::Value =
        serde_json::from_str(&sandbox.run("check a.vert a.frag --json").stdout).unwrap();
    assert_eq!(report["programs"][0]["visible"], false);

    sandbox.write("a.vert", vertex.replace("NEARER", "0.01"));
    sandbox
        .run("port a.vert a.frag --to 300es --out other --size 64x40")
        .expect(1, &["depth difference"]);
}
