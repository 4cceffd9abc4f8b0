//! The stand-in mesh, images, camera and light suit the shader, so that its effect shows.

mod images;
mod light;
mod scene;

use glam::Vec3;

use crate::common::{Image, Sandbox};

const VIEW: &str = "view a.vert a.frag --size 64x64 --samples 1 --background 0,0,1";
const PLACE: &str = "gl_Position = mvp * vec4(position, 1);";
const FILL: &str = "gl_Position = vec4(position, 1);";

/// Both stages get the declarations of the uniforms.
fn program(uniforms: &str, vertex: &str, fragment: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let stage = |varyings: &str, code: &str| {
        format!("#version 330\n{varyings}\nuniform mat4 mvp; {uniforms}\nvoid main() {{ {code} }}")
    };
    let varyings = "in vec3 position, normal, center; in vec2 texcoord; in float aRandom;
        out vec2 uv; out vec3 at;";
    sandbox.write("a.vert", stage(varyings, vertex));
    sandbox.write("a.frag", stage("in vec2 uv; in vec3 at; out vec4 c;", fragment));
    sandbox
}

fn filter(uniforms: &str, code: &str) -> Sandbox {
    program(uniforms, &format!("uv = texcoord; {FILL}"), code)
}

fn copy() -> Image {
    filter("uniform sampler2D image;", "c = texture(image, uv);").draw(VIEW)
}

fn said(sandbox: &Sandbox) -> String {
    sandbox.run(&format!("{VIEW} --out a.png")).stderr
}

fn drawn(picture: &Image) -> impl Iterator<Item = Vec3> {
    picture.pixels().map(|(_, color)| color).filter(|color| *color != Vec3::Z)
}

#[test]
fn a_table_of_six_faces_gets_a_cube() {
    let code = "const float RED[6] = float[](0.5, 0.6, 0.7, 0.8, 0.9, 1.0);
        c = vec4(RED[gl_PrimitiveID / 2], float(gl_PrimitiveID > 11), 0, 1);";
    let picture = program("", PLACE, code).draw(VIEW);
    assert!(drawn(&picture).count() > 200);
    assert!(drawn(&picture).all(|color| color.x > 0.49 && color.y == 0.0));
}

#[test]
fn a_switch_that_replaces_the_lighting_is_off() {
    let code = "c = vec4(heights ? at.y : dot(at, normalize(light_position - at)), 0, 0, 1);";
    let uniforms = "uniform bool heights; uniform vec3 light_position;";
    let sandbox = program(uniforms, &format!("at = position; {PLACE}"), code);
    let with = |value| sandbox.draw(&format!("{VIEW} --set heights={value}"));
    let picture = sandbox.draw(VIEW);
    assert!(picture.difference(&with(0)) == 0 && picture.difference(&with(1)) > 30);
}

#[test]
fn a_bright_pass_filter_gets_no_sprite() {
    let code = "vec4 t = texture(image, uv); vec4 kept = 0.3 * t.r > 0.1 ? t : vec4(0);
        c = vec4(t.a, kept.a > 0.0, 0, 1);";
    let sandbox = program("uniform sampler2D image;", &format!("uv = texcoord; {FILL}"), code);
    assert!(sandbox.draw(VIEW).pixels().all(|(_, color)| color.x == 1.0));
}

#[test]
fn a_single_matrix_is_not_blamed_for_its_order() {
    let sandbox = program("", "gl_Position = mvp * vec4(position.xy, 200, 1);", "c = vec4(1);");
    let said = sandbox.run(&format!("{VIEW} --out a.png")).stderr;
    assert!(said.contains("a mesh of another size") && !said.contains("usual order"), "{said}");
}

#[test]
fn a_second_position_is_marked_as_a_guess() {
    let sandbox = program("", PLACE, "c = vec4(1);");
    let vertex = "#version 330\nin vec3 position, pos_point; uniform mat4 mvp;
        void main() { gl_Position = mvp * vec4(mix(position, pos_point, 0.5), 1); }";
    sandbox.write("a.vert", vertex);
    sandbox.write("a.frag", "#version 330\nout vec4 c; void main() { c = vec4(1); }");
    sandbox.run(&format!("{VIEW} --out a.png")).expect(0, &["position  (guessed from its use)"]);
}

#[test]
fn an_effect_that_is_in_alpha_alone_is_blended() {
    for (code, options, is_blended) in [
        ("c = vec4(1, 0, 0, uv.x);", "", true),
        ("c = vec4(1, 0, 0, 1); c.a *= uv.x;", "", true),
        ("vec4 ink = vec4(1, 1, 1, uv.x); c = vec4(1, 0, 0, 1) * ink;", "", true),
        ("c = vec4(1, 0, 0, uv.x);", "--no-blend", false),
        // Alpha is only scaled along with the colour, or is not meant at all.
        ("c = vec4(9, 0, 0, 1) * uv.x;", "", false),
        ("vec4 ink = vec4(1, 0, 0, uv.x); c = vec4(ink.rgb, 0.5); c.g = 0.0;", "", false),
    ] {
        let sandbox = program("", &format!("uv = texcoord; {FILL}"), code);
        let alpha = 16.5 / 64.0;
        let expected = if is_blended { Vec3::Z.lerp(Vec3::X, alpha) } else { Vec3::X };
        let seen = sandbox.draw(&format!("{VIEW} {options}")).at(16, 9);
        assert!(seen.abs_diff_eq(expected, 0.01), "{code} {options}: {seen}");
        if is_blended {
            assert_eq!(sandbox.probe(VIEW, 16, 9), [1.0, 0.0, 0.0, alpha]);
        }
    }
}

#[test]
fn the_camera_steps_back_from_a_mesh_that_the_shader_enlarges() {
    let sandbox = program("", "gl_Position = mvp * vec4(position + normal, 1);", "c = vec4(1);");
    let picture = sandbox.draw(VIEW);
    assert!(picture.at(32, 0) == Vec3::Z && drawn(&picture).count() > 1000);
    sandbox.run(&format!("{VIEW} --out a.png")).expect(0, &["times as far away"]);
    sandbox.run(&format!("{VIEW} --compare a.png")).expect(0, &[]);
    for own in ["--mesh sphere", "--eye 0,0,3"] {
        assert_eq!(sandbox.draw(&format!("{VIEW} {own}")).at(32, 0), Vec3::ONE, "{own}");
    }
}

#[test]
fn a_light_is_changed_if_the_picture_is_dark_or_washed_out() {
    for (strength, said) in [
        ("1.0 / (1.0 + 3.0 * dot(l, l))", "of its usual distance"),
        ("0.1", "was dark"),
        ("6.0", "was washed out"),
    ] {
        let code = format!(
            "vec3 l = lightPos - at;
            c = vec4(lightColor * max(dot(normalize(at), normalize(l)), 0.0) * {strength}, 1);"
        );
        let vertex = format!("at = position; {PLACE}");
        let sandbox = program("uniform vec3 lightPos, lightColor;", &vertex, &code);
        let shares = |options: &str| {
            let picture = sandbox.draw(&format!("{VIEW} {options}"));
            let all = drawn(&picture).count() as f32;
            [0.5, 0.99].map(|level| drawn(&picture).filter(|it| it.x > level).count() as f32 / all)
        };
        let is_good = |[bright, white]: [f32; 2]| bright > 0.03 && white < 0.1;
        assert!(is_good(shares("")) && !is_good(shares("--mesh sphere")), "{strength}");
        sandbox.run(&format!("{VIEW} --out a.png")).expect(0, &[said]);
    }
}

#[test]
fn a_test_image_is_upright_under_a_vertex_shader_that_turns_v_over() {
    let [plain, flipped] = ["texcoord", "vec2(texcoord.x, 1.0 - texcoord.y)"].map(|uv| {
        let vertex = format!("uv = {uv}; {FILL}");
        program("uniform sampler2D image;", &vertex, "c = texture(image, uv);").draw(VIEW)
    });
    assert!(plain.difference(&flipped) <= 2);
}

#[test]
fn a_billboard_is_a_square_whatever_its_attributes_are_called() {
    let vertex = "uv = position.xy + 0.5;
        gl_Position = mvp * vec4(center + cameraRight * position.x + cameraUp * position.y, 1);";
    for names in [["position", "center"], ["corner", "position"]] {
        let sandbox = program("uniform vec3 cameraRight, cameraUp;", vertex, "c = vec4(uv, 0, 1);");
        let text = std::fs::read_to_string(sandbox.path("a.vert")).unwrap();
        sandbox.write("a.vert", text.replace("position", names[0]).replace("center", names[1]));
        let picture = sandbox.draw(VIEW);
        // On a sphere, u and v would be past 1 over a wide area.
        let corner = drawn(&picture).filter(|it| it.x + it.y > 1.9).count();
        assert!((1..20).contains(&corner), "{names:?}: {corner}");
    }
}

#[test]
fn particles_are_round_and_in_space_though_they_ask_for_the_resolution() {
    let vertex = format!("{PLACE} gl_PointSize = size * resolution.y / gl_Position.w;");
    let uniforms = "uniform vec2 resolution; uniform float size; uniform sampler2D image;";
    let sandbox = program(uniforms, &vertex, "c = vec4(1, 0, 0, texture(image, gl_PointCoord).r);");
    let picture = sandbox.draw(VIEW);
    let soft = drawn(&picture).filter(|it| (0.1..0.9).contains(&it.x)).count();
    assert!(soft > 100 && drawn(&picture).count() < 2000, "{soft}");
}

#[test]
fn a_random_attribute_differs_from_vertex_to_vertex() {
    let vertex = format!("uv = vec2(aRandom); {PLACE}");
    let picture = program("", &vertex, "c = vec4(uv, 0, 1);").draw(VIEW);
    let count =
        |range: std::ops::Range<f32>| drawn(&picture).filter(|it| range.contains(&it.x)).count();
    assert!(count(0.0..0.3) > 100 && count(0.7..1.0) > 100);
}

#[test]
fn a_matrix_that_leads_into_a_shadow_map_is_the_lights() {
    let vertex = format!("at = (S * vec4(position, 1)).xyz; {PLACE}");
    let fragment = "c = vec4(texture(shadowMap, at));";
    let sandbox = program("uniform mat4 S; uniform sampler2DShadow shadowMap;", &vertex, fragment);
    sandbox.run(&format!("{VIEW} --out a.png")).expect(0, &["shadow_matrix", "shadowMap = shadow"]);
}

#[test]
fn a_matrix_is_said_to_hold_another_only_if_the_lesson_does_not_set_it() {
    let vertex = "gl_Position = projection * model * vec4(position, 1);";
    let sandbox = program("uniform mat4 projection, model;", vertex, "c = vec4(1);");
    for (command, is_said) in [("view", true), ("run 17", false)] {
        let said = sandbox.run(&format!("{command} a.vert a.frag --size 8x8 --out a.png")).stderr;
        assert_eq!(said.contains("`model` holds that too"), is_said, "{said}");
    }
}

#[test]
fn a_supplied_direction_has_unit_length_unless_the_shader_normalises_it() {
    let sandbox = Sandbox::new();
    let code = "c = vec4(length(lightDir), dot(normal, lightDir), 0, 1);";
    let head = "#version 330\nin vec3 normal, lightDir; out vec4 c;";
    sandbox.write("a.frag", format!("{head} void main() {{ {code} }}"));
    let [length, ..] = sandbox.probe("view a.frag --size 16x16", 8, 8);
    assert!((length - 1.0).abs() < 0.01, "{length}");
}

#[test]
fn a_pattern_made_from_the_uv_is_seen_whole_on_a_square() {
    let picture = program("", &format!("uv = texcoord; {PLACE}"), "c = vec4(uv, 0, 1);").draw(VIEW);
    // On a flat square, equal steps across the picture are equal steps of u and of v.
    let at = |x, y| picture.at(x, y);
    let (first, second) = (at(20, 32).x - at(8, 32).x, at(32, 32).x - at(20, 32).x);
    assert!(first > 0.15 && (first - second).abs() < 0.01, "{first} {second}");
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::X + Vec3::Y];
    assert!(corners.iter().all(|it| drawn(&picture).any(|color| color.distance(*it) < 0.05)));
}

#[test]
fn a_rectangle_texture_is_read_in_texels() {
    let plain = program(
        "uniform sampler2D image;",
        &format!("uv = texcoord; {FILL}"),
        "c = texture(image, uv);",
    );
    let image = "$ROOT/models/grid.png --filter linear";
    let expected = plain.draw(&format!("{VIEW} {image}"));
    for place in [
        "uv = texcoord;",
        "uv = position.xy;",
        "vec2 size = textureSize(image); uv = texcoord * size;",
    ] {
        let vertex = format!("{place} {PLACE}");
        let sandbox = program("uniform sampler2DRect image;", &vertex, "c = texture(image, uv);");
        assert!(sandbox.draw(&format!("{VIEW} {image}")).difference(&expected) <= 2, "{place}");
    }
}

#[test]
fn a_filter_that_turns_v_over_shows_the_test_image_upright_and_yours_as_it_is() {
    let filter =
        |code| program("uniform sampler2D image;", &format!("uv = texcoord; {FILL}"), code);
    let plain = filter("c = texture(image, uv);");
    let turning = filter("c = texture(image, uv * vec2(1, -1) + vec2(0, 1));");
    assert!(turning.draw(VIEW).difference(&plain.draw(VIEW)) <= 2);
    let own = format!("{VIEW} $ROOT/models/landscape.png");
    assert!(turning.draw(&own).difference(&plain.draw(&own)) > 100);
    // A negative is not a picture upside down.
    let negative = filter("c = vec4(1.0 - texture(image, uv).rgb, 1);");
    assert!(!negative.run(&format!("{VIEW} --out a.png")).stderr.contains("turns v over"));
}

#[test]
fn a_filter_that_reads_only_beyond_the_edges_gets_an_image_that_repeats() {
    let filter =
        |code| program("uniform sampler2D image;", &format!("uv = texcoord; {FILL}"), code);
    let beyond = filter("c = textureLod(image, uv + 3.0, 0.0);").draw(VIEW);
    assert!(beyond.difference(&filter("c = textureLod(image, uv, 0.0);").draw(VIEW)) <= 2);
}

#[test]
fn light_from_a_missing_vertex_shader_falls_off_around_the_sphere() {
    let sandbox = Sandbox::new();
    let code =
        "varying vec3 vLightWeighting; void main() { gl_FragColor = vec4(vLightWeighting, 1.0); }";
    sandbox.write("a.frag", code);
    let picture = sandbox.draw(&VIEW.replace("a.vert ", ""));
    // Ambient light is 0.2, and the rest is Lambert's.
    assert!(drawn(&picture).all(|color| color.x > 0.19 && color.x == color.y));
    assert!(drawn(&picture).any(|it| it.x < 0.25) && drawn(&picture).any(|it| it.x > 0.95));
}
