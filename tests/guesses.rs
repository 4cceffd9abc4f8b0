//! A guessed value is checked by drawing, and the stand-ins let a shader's effect show.

use std::collections::HashSet;

use glam::Vec3;

use crate::common::{Image, Sandbox};

const VIEW: &str = "view a.frag --size 96x64";
const BLUR: &str = "vec2 tap = vec2(radius / resolution, 0);
    c = (texture(image, uv - tap) + texture(image, uv) + texture(image, uv + tap)) / 3.0;";

fn shader(uniforms: &str, code: &str) -> String {
    format!("#version 330\nin vec2 uv; out vec4 c;\n{uniforms}\nvoid main() {{ {code} }}")
}

fn fragment(uniforms: &str, code: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", shader(uniforms, code));
    sandbox
}

fn colors(picture: &Image) -> usize {
    let bits = |(_, color): (_, Vec3)| color.to_array().map(f32::to_bits);
    picture.pixels().map(bits).collect::<HashSet<_>>().len()
}

/// The value that the table gives for a uniform.
fn chosen(sandbox: &Sandbox, command: &str, name: &str) -> f64 {
    let table = sandbox.run(&format!("{command} --out a.png")).stderr;
    let row = table.lines().find(|row| row.contains(name) && row.ends_with("(guessed by drawing)"));
    row.expect(&table).split_whitespace().nth(2).unwrap().parse().unwrap()
}

#[test]
fn a_radius_in_pixels_is_judged_at_the_real_size() {
    for code in [BLUR.to_owned(), BLUR.replace("uv", "gl_FragCoord.xy / size")] {
        let uniforms =
            "uniform sampler2D image; uniform float radius, resolution; uniform vec2 size;";
        let sandbox = fragment(uniforms, &code);
        for image in ["", "$ROOT/models/landscape.png"] {
            let view = |width| format!("view a.frag {image} --size {width}x200");
            let [small, large] = [200, 2000].map(|width| chosen(&sandbox, &view(width), "radius"));
            assert!(small <= 15.0 && large >= 3.0 * small && large <= 150.0, "{small} {large}");
        }
        assert!(
            sandbox.draw(VIEW).difference(&sandbox.draw(&format!("{VIEW} --set radius=0"))) > 30
        );
    }
}

#[test]
fn a_wave_bends_an_image_by_enough_to_be_seen() {
    let code = "c = texture(image, uv + vec2(k * sin(20.0 * uv.y), 0));";
    let reach = chosen(&fragment("uniform sampler2D image; uniform float k;", code), VIEW, " k ");
    assert!((0.03..=0.1).contains(&reach), "{reach}");
}

#[test]
fn a_choice_is_the_same_at_any_time() {
    let sandbox =
        fragment("uniform float time, reach;", "c = vec4(uv * time * reach / 200.0, 0, 1);");
    let [first, later] =
        [0, 90].map(|time| chosen(&sandbox, &format!("{VIEW} --time {time}"), "reach"));
    assert!(first == later && first >= 50.0, "{first} {later}");
}

#[test]
fn a_switch_takes_the_case_in_which_the_effect_shows() {
    for (uniforms, code) in [
        ("uniform float k;", "c = k == 1.0 ? wanted : vec4(0.5);"),
        ("uniform bool k;", "c = k ? vec4(0.5) : wanted;"),
        ("uniform int k;", "c = k == 1 ? vec4(0) : k == 7 ? wanted : vec4(1);"),
        // Both cases make a good picture, but only one of them uses `edge`.
        (
            "uniform int k; uniform float edge;",
            "c = k < 1 ? wanted : uv.yxxx; c.b = k < 1 ? step(edge, uv.x) : 0.0;",
        ),
    ] {
        let sandbox = fragment(uniforms, &format!("vec4 wanted = vec4(uv, 0, 1); {code}"));
        let [red, green, ..] = sandbox.probe("view a.frag --size 32x32", 24, 24);
        assert_eq!([red, green], [24.5 / 32.0, 7.5 / 32.0], "{code}");
    }
}

#[test]
fn a_value_that_hides_the_picture_is_replaced() {
    for code in [
        "c = mix(vec4(uv, 0, 1), vec4(1), clamp(20.0 * k, 0.0, 1.0));",
        "c = vec4(uv, 0, 1) * k / 100.0;",
        "if (uv.x * 100.0 + 20.0 > k) discard; c = vec4(uv, 0, 1);",
    ] {
        let picture = fragment("uniform float k;", code).draw(VIEW);
        assert!(picture.at(10, 60).y - picture.at(10, 3).y > 0.3, "{code}");
    }
}

#[test]
fn the_ends_of_a_range_begin_apart() {
    let code = "c = texture(image, vec2((uv.x - a) / (b - a), uv.y));";
    let sandbox = fragment("uniform sampler2D image; uniform float a, b;", code);
    assert!(chosen(&sandbox, VIEW, " a ") < chosen(&sandbox, VIEW, " b "));
}

#[test]
fn a_uniform_with_no_effect_gets_a_note() {
    let sandbox = fragment("uniform float k, other;", "c = vec4(uv.x > 2.0 ? k : uv.x * other);");
    sandbox
        .run(&format!("{VIEW} --out a.png"))
        .expect(0, &["note: no value of `k` that was tried"]);
}

#[test]
fn a_search_does_not_make_up_for_a_students_mistake() {
    let uniforms = "uniform sampler2D image; uniform float radius, resolution;";
    let sandbox = fragment(uniforms, BLUR);
    sandbox.write("right.frag", shader(uniforms, &BLUR.replace("radius /", "1.0 * radius /")));
    sandbox.run("view a.frag --size 100x64 --out a.png").expect(0, &[]);
    // Left to itself, this one would be given a radius that draws the solution's picture.
    let radius = chosen(&sandbox, "view a.frag --size 100x64", "radius");
    let wrong = BLUR.replace("radius /", &format!("radius * {radius:?} / 50.0 /"));
    sandbox.write("wrong.frag", shader(uniforms, &wrong));
    assert_eq!(
        sandbox
            .draw("view wrong.frag --size 100x64")
            .difference(&Image::open(&sandbox.path("a.png"))),
        0
    );
    for how in ["--compare a.png", "--against a.frag"] {
        sandbox.run(&format!("check right.frag {how}")).expect(0, &[]);
        let wrong = sandbox.run(&format!("check wrong.frag {how}"));
        assert!(wrong.stdout.contains("FAILED"), "{how}: {}", wrong.stdout);
    }
}

#[test]
fn a_guess_earns_no_warning() {
    for (uniforms, code, level) in [
        ("uniform float k;", "c = vec4(uv, sqrt(uv.x - k), 1);", "note"),
        ("uniform float gamma;", "c = vec4(uv, 0, 1) * step(gamma, 1.5);", "note"),
        (
            "uniform sampler2D shadowMap, image;",
            "c = texture(image, uv) * (1.0 - texture(shadowMap, uv).r);",
            "note",
        ),
        ("uniform float k;", "c = vec4(uv, k * sqrt(uv.x - 0.5), 1);", "warning"),
        ("uniform float k;", "c = vec4(-uv * k * k, 0, 1);", "warning"),
    ] {
        let said = fragment(uniforms, code).run(&format!("{VIEW} --out a.png")).stderr;
        let line =
            said.lines().find(|line| line.contains("holds NaN") || line.contains("is black"));
        assert!(line.is_some_and(|line| line.starts_with(level)), "{code}\n{said}");
        assert_eq!(said.contains("glprimer's guess"), level == "note", "{said}");
    }
}

#[test]
fn vertices_have_colours_where_nothing_else_colours_them() {
    for place in ["vec4(aPos, 1)", "mvp * vec4(aPos, 1)"] {
        let sandbox = fragment("in vec3 shade; uniform sampler2D image;", "c = vec4(shade, 1);");
        sandbox.write(
            "a.vert",
            format!(
                "#version 330\nin vec3 aPos, aColor; uniform mat4 mvp; out vec3 shade; out vec2 uv;
                void main() {{ shade = aColor; uv = aPos.xy; gl_Position = {place}; }}"
            ),
        );
        let view = format!("{VIEW} a.vert");
        assert!(colors(&sandbox.draw(&view)) > 500);
        assert_eq!(sandbox.probe(&format!("{view} --mesh cube"), 48, 32), [1.0; 4]);
        let tint = "c = vec4(shade, ceil(texture(image, uv).g));";
        sandbox.write("a.frag", shader("in vec3 shade; uniform sampler2D image;", tint));
        assert_eq!(sandbox.probe(&view, 48, 32), [1.0; 4]);
    }
}

#[test]
fn a_post_process_is_clamped_and_a_tiled_image_repeats() {
    // The top row of the picture lies a quarter of a texel beyond the centre of the red row.
    for (lookup, options, red) in [
        ("uv", "", 1.0),
        ("uv + vec2(0, 0.25)", "", 1.0),
        ("uv + vec2(0, time)", "--time 0.375", 0.0),
        ("uv * 1.5", "", 0.125),
        ("uv", "--wrap repeat", 0.75),
        ("uv + vec2(0, 0.875)", "--wrap image=mirror --wrap repeat", 0.0),
        ("uv", "--wrap repeat --filter image=nearest", 1.0),
    ] {
        let sandbox = fragment(
            "uniform sampler2D image; uniform float time;",
            &format!("c = texture(image, {lookup});"),
        );
        sandbox.image("a.png", 2, |_, y| if y == 1 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
        let [seen, ..] = sandbox.probe(&format!("view a.frag a.png --size 4x4 {options}"), 1, 0);
        assert!((seen - red).abs() < 0.04, "{lookup} {options}: {seen}");
    }
    let sandbox = fragment("uniform sampler2D image;", "c = texture(image, uv);");
    sandbox.run("view a.frag --wrap imgae=clamp --out a.png").expect(2, &["did you mean `image`"]);
    sandbox.run("view a.frag --wrap tile --out a.png").expect(2, &["repeat, mirror, clamp"]);
}

#[test]
fn a_post_process_reads_a_picture_of_the_windows_size() {
    let code = "c = vec4(textureSize(scene, 0), textureSize(gPosition, 0));";
    let sandbox = fragment("uniform sampler2D scene, gPosition;", code);
    assert_eq!(sandbox.probe(VIEW, 0, 0), [96.0, 64.0, 96.0, 64.0]);
}

#[test]
fn a_mask_or_a_test_of_alpha_lets_some_pixels_through() {
    for (sampler, channel) in [("mask", "r"), ("mask", "a"), ("alphaMap", "a"), ("image", "a")] {
        let code = format!("c = vec4(texture({sampler}, uv).{channel} < 0.5);");
        let picture = fragment(&format!("uniform sampler2D {sampler};"), &code).draw(VIEW);
        let white = picture.pixels().filter(|(_, color)| color.x == 1.0).count();
        assert!((1000..5000).contains(&white), "{sampler}.{channel}: {white}");
    }
}

#[test]
fn point_sprites_are_large_and_stand_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("a.vert", "#version 330\nin vec3 position; uniform mat4 mvp;\nvoid main() { gl_Position = mvp * vec4(position, 1); }");
    sandbox.write(
        "a.frag",
        "#version 330\nout vec4 c; void main() { c = vec4(gl_PointCoord, 1, 1); }",
    );
    let picture = sandbox.draw("view a.vert a.frag --size 400x400 --samples 1");
    let drawn = picture.pixels().filter(|(_, color)| color.z == 1.0).count();
    // One sprite of 32 by 32 pixels has that many colours, and the sphere covers 100,000 pixels.
    assert!(colors(&picture) > 1000 && drawn < 40_000, "{drawn}");
}

#[test]
fn a_shader_that_is_written_for_a_plane_gets_one() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.frag", "#version 330\nin vec3 at; out vec4 c; void main() { c = vec4(at, 1); }");
    for (code, flat_axis) in [
        ("pos.y += 0.1 * sin(9.0 * pos.x);", Some(1)),
        ("pos.z = 0.1 * sin(9.0 * pos.x);", Some(2)),
        ("vec2 uv = pos.xz;", Some(1)),
        ("pos.y = -pos.y;", None),
        ("pos.xz *= 1.0 + 0.1 * sin(pos.y);", None),
    ] {
        let vertex = format!(
            "#version 330\nin vec3 position; out vec3 at; uniform mat4 mvp;
            void main() {{ vec3 pos = at = position; {code} gl_Position = mvp * vec4(pos, 1); }}"
        );
        sandbox.write("a.vert", vertex);
        let [x, y, z, alpha] = sandbox.probe("view a.vert a.frag --size 64x64", 38, 27);
        let at = Vec3::new(x, y, z);
        let is_on_it = match flat_axis {
            Some(axis) => at[axis] == 0.0,
            None => (at.length() - 1.0).abs() < 0.02,
        };
        assert!(is_on_it && x > 0.05 && alpha == 1.0, "{code}: {at}");
    }
}

#[test]
fn images_go_to_samplers_by_their_names_and_shapes() {
    let code = "c = vec4(texture(albedoMap, uv).r, texture(normalMap, uv).r, \
        texture(roughnessMap, uv).r, texture(env, vec3(1)).r) * 255.0;";
    let sandbox = fragment(
        "uniform sampler2D albedoMap, normalMap, roughnessMap; uniform samplerCube env;",
        code,
    );
    let files = ["metal_ao.png", "metal_rough_1k.png", "metal_nor_gl.png", "metal_diff.png"];
    for (red, name) in (1..).zip(files) {
        sandbox.image(name, 2, |_, _| [red, 0, 0, 255]);
    }
    let panorama = image::RgbImage::from_pixel(8, 4, image::Rgb([9, 0, 0]));
    panorama.save(sandbox.path("park.png")).unwrap();
    let view = format!("{VIEW} park.png {}", files.join(" "));
    assert_eq!(sandbox.probe(&view, 1, 1).map(f32::round), [4.0, 3.0, 2.0, 9.0]);
    let said = ["normalMap     metal_nor_gl.png", "metal_ao.png: no sampler takes this image"];
    sandbox.run(&format!("{view} --out a.png")).expect(0, &said);
}
