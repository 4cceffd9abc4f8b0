//! Pictures that would be washed out, dark or flat with the usual images, colours and light.

use glam::{Vec2, Vec3};

use super::{PLACE, VIEW, copy, drawn, filter, program, said};
use crate::common::{Image, Sandbox};

fn mean(picture: &Image, of: fn(Vec3) -> f32) -> f32 {
    drawn(picture).map(of).sum::<f32>() / drawn(picture).count() as f32
}

fn white(color: Vec3) -> f32 {
    f32::from(color == Vec3::ONE)
}

fn saturation(color: Vec3) -> f32 {
    color.max_element() - color.min_element()
}

#[test]
fn tone_mapping_gets_linear_light_and_keeps_the_colours() {
    let code = "vec3 t = texture(image, uv).rgb;
        c = vec4(pow(1.0 - exp(-t * exposure), vec3(1.0 / 2.2)), 1);";
    let sandbox = filter("uniform sampler2D image; uniform float exposure;", code);
    assert!(mean(&sandbox.draw(VIEW), saturation) > 0.8 * mean(&copy(), saturation));
    assert!(said(&sandbox).contains("high dynamic range"));
}

#[test]
fn a_bright_pass_above_one_finds_highlights() {
    let code = "c = vec4(max(texture(image, uv).rgb - 1.0, 0.0), 1);";
    let share = mean(&filter("uniform sampler2D image;", code).draw(VIEW), white);
    assert!((0.005..0.2).contains(&share), "{share}");
}

#[test]
fn bloom_adds_light_around_the_highlights_alone() {
    let code = "c = texture(scene, uv) + texture(bloomBlur, uv);";
    let (picture, plain) = (filter("uniform sampler2D scene, bloomBlur;", code).draw(VIEW), copy());
    let gains = picture.pixels().zip(plain.pixels()).map(|(a, b)| (a.1 - b.1).max_element());
    let brighter = gains.filter(|gain| *gain > 0.05).count();
    assert!((20..64 * 64 / 3).contains(&brighter), "{brighter}");
}

#[test]
fn a_sum_that_would_be_white_is_dimmed() {
    let images = "c = texture(first, uv) + texture(second, uv);";
    let color = "c = texture(first, uv) + backgroundColor;";
    for (code, what) in [(images, "test images are"), (color, "guessed colours are")] {
        let uniforms = "uniform sampler2D first, second; uniform vec4 backgroundColor;";
        let sandbox = program(uniforms, &format!("uv = texcoord; {PLACE}"), code);
        assert!(mean(&sandbox.draw(VIEW), white) < 0.1, "{code}");
        assert!(said(&sandbox).contains(what), "{code}");
    }
}

#[test]
fn a_light_comes_from_the_front_wherever_the_minus_sign_is() {
    let draw = |lit: &str, options: &str| {
        let code = format!("vec3 n = normalize(at); c = vec4(max({lit}, 0.0), 0, 0, 1);");
        let uniforms = "uniform vec3 lightDirection;";
        program(uniforms, &format!("at = normal; {PLACE}"), &code)
            .draw(&format!("{VIEW} {options}"))
    };
    let (plain, negated) = (draw("dot(n, lightDirection)", ""), "-dot(n, lightDirection)");
    assert!(draw(negated, "").difference(&plain) <= 1);
    assert!(mean(&draw(negated, "--bind lightDirection=to_light"), |it| it.x) < 0.1);
}

#[test]
fn a_light_faces_a_normal_map_of_any_name() {
    let code = "vec3 n = normalize(texture(second, uv).xyz * 2.0 - 1.0);
        c = vec4(dot(n, lightDir), 0, 0, 1);";
    let sandbox = filter("uniform sampler2D second; uniform vec3 lightDir;", code);
    assert!(mean(&sandbox.draw(VIEW), |it| it.x) > 0.5);
}

#[test]
fn a_colour_matrix_tints_the_luma() {
    for (ty, product) in [("mat3", "vec4(grade * t.rgb, 1)"), ("mat4", "grade * t")] {
        let uniforms = format!("uniform sampler2D image; uniform {ty} grade;");
        let picture = filter(&uniforms, &format!("vec4 t = texture(image, uv); c = {product};"));
        let picture = picture.draw(VIEW);
        for ((_, graded), (_, plain)) in picture.pixels().zip(copy().pixels()) {
            let luma = plain.dot(Vec3::new(0.299, 0.587, 0.114));
            assert!((graded.y - 0.95 * luma).abs() < 0.01 && graded.x > graded.z, "{graded}");
        }
    }
}

#[test]
fn numbered_colour_maps_differ() {
    let code = "c = abs(texture(diffuse1, uv) - texture(diffuse2, uv)); c.a = 1.0;";
    let picture = filter("uniform sampler2D diffuse1, diffuse2;", code).draw(VIEW);
    assert!(mean(&picture, Vec3::max_element) > 0.1);
}

#[test]
fn a_brdf_table_reflects_all_of_a_mirror_and_adds_most_at_a_grazing_angle() {
    let at = |place: &str| {
        let sandbox =
            filter("uniform sampler2D brdfLUT;", &format!("c = texture(brdfLUT, {place});"));
        Vec2::from_slice(&sandbox.probe(VIEW, 0, 0))
    };
    // Schlick's approximation is F0 * (1 - f) + f, where f = (1 - cos)^5.
    assert!(at("vec2(1, 0)").distance(Vec2::X) < 0.02);
    assert!(at("vec2(0.25, 0)").distance(Vec2::new(0.763, 0.237)) < 0.02);
}

#[test]
fn a_stored_position_projects_onto_its_own_pixel() {
    let code = "vec4 clip = projection * vec4(texture(gPosition, uv).xyz, 1);
        c = vec4(clip.xy / clip.w * 0.5 + 0.5, 0, 1);";
    let sandbox = filter("uniform sampler2D gPosition; uniform mat4 projection;", code);
    let view = "view a.vert a.frag --size 100x50 --samples 1";
    for (x, y) in [(45, 20), (90, 40)] {
        let expected = Vec2::new((x as f32 + 0.5) / 100.0, 1.0 - (y as f32 + 0.5) / 50.0);
        let found = Vec2::from_slice(&sandbox.probe(view, x, y));
        assert!(found.distance(expected) < 0.01, "{found}");
    }
}

#[test]
fn a_toon_ramp_is_brighter_where_there_is_more_light() {
    let code = "float lit = max(dot(normalize(at), lightDir), 0.0);
        c = vec4(texture(image, vec2(clamp(lit, 0.05, 0.95), 0.5)).g, lit, 0, 1);";
    let uniforms = "uniform sampler2D image; uniform vec3 lightDir;";
    let picture = program(uniforms, &format!("at = normal; {PLACE}"), code).draw(VIEW);
    assert!(drawn(&picture).all(|it| (it.x - it.y * it.y).abs() < 0.11));
}

#[test]
fn a_lit_surface_that_tests_alpha_keeps_most_of_itself() {
    let draw = |test: &str| {
        let code = format!("{test} c = vec4(texture(image, uv).rg * normalize(at).z, 0, 1);");
        let vertex = format!("at = normal; uv = texcoord; {PLACE}");
        // Only the faces in front are drawn, so that the holes show the background.
        let code = format!("if (at.z < 0.35) discard; {code}");
        program("uniform sampler2D image;", &vertex, &code).draw(VIEW)
    };
    let (cut, whole) = (draw("if (texture(image, uv).a < 0.5) discard;"), draw(""));
    let kept = drawn(&cut).count() as f32 / drawn(&whole).count() as f32;
    assert!((0.8..0.95).contains(&kept), "{kept}");
    let mut pairs = cut.pixels().zip(whole.pixels()).filter(|(cut, _)| cut.1 != Vec3::Z);
    assert!(pairs.all(|(cut, whole)| cut.1.distance(whole.1) < 0.05));
}

#[test]
fn a_pointer_that_flattens_the_picture_rests_elsewhere() {
    let sandbox = filter("uniform vec2 mouse;", "c = vec4(mix(mouse.x, mouse.y, uv.x), 0, 0, 1);");
    let red = |view: &str, x| sandbox.probe(view, x, 0)[0];
    assert!(red(VIEW, 0) - red(VIEW, 63) > 0.5 && said(&sandbox).contains("--mouse moves it"));
    assert!((red(&format!("{VIEW} --mouse 16,16"), 0) - 0.25).abs() < 0.02);
}

#[test]
fn a_fade_in_alpha_is_blended() {
    let picture = filter("uniform float fade;", "c = vec4(1, 0, 0, fade);").draw(VIEW);
    assert!(
        picture
            .pixels()
            .all(|(_, it)| it.x > 0.05 && it.z > 0.05 && (it.x + it.z - 1.0).abs() < 0.01)
    );
}

#[test]
fn the_numbers_of_a_filter_that_wait_for_each_other_are_raised_together() {
    let code = "vec2 step = vec2(min(reach, limit) * 0.5, 0);
        c = (texture(image, uv) + texture(image, uv + step) + texture(image, uv - step)) / 3.0;";
    let picture = filter("uniform sampler2D image; uniform float reach, limit;", code).draw(VIEW);
    let (plain, count) = (copy(), 64.0 * 64.0);
    let squares =
        picture.pixels().zip(plain.pixels()).map(|(a, b)| (a.1 - b.1).abs().max_element().powi(2));
    assert!((squares.sum::<f32>() / count).sqrt() > 0.04);
}

#[test]
fn a_still_that_is_empty_at_first_is_taken_later_unless_a_time_is_given() {
    let sandbox = filter("uniform float time;", "c = vec4(uv.x * sin(time), 0, 0, 1);");
    let reddest = |options: &str| {
        drawn(&sandbox.draw(&format!("{VIEW} {options}"))).map(|it| it.x).fold(0.0, f32::max)
    };
    assert!((reddest("") - 1.3_f32.sin()).abs() < 0.02 && reddest("--time 0") == 0.0);
    assert!(said(&sandbox).contains("the one at --time 1.3"));
    sandbox.run(&format!("{VIEW} --compare a.png")).expect(0, &[]);
    // One that shows something at first stays there.
    let sandbox = filter("uniform float time;", "c = vec4(uv.x, sin(time), 0, 1);");
    assert!(drawn(&sandbox.draw(VIEW)).all(|it| it.y == 0.0));
}

#[test]
fn a_vertex_colour_that_is_added_to_an_image_is_dimmed() {
    let sandbox = Sandbox::new();
    let vertex = "void main() { gl_Position = ftransform(); gl_FrontColor = gl_Color;
        gl_TexCoord[0] = gl_MultiTexCoord0; }";
    let fragment = "uniform sampler2D image;
        void main() { gl_FragColor = gl_Color + texture2D(image, gl_TexCoord[0].st); }";
    sandbox.write("a.vert", vertex).write("a.frag", fragment);
    assert!(mean(&sandbox.draw(VIEW), white) < 0.1);
}

#[test]
fn a_viewports_scale_leaves_the_picture_whole() {
    let code = "c = texture(image, uv * viewportScale);";
    let picture = filter("uniform sampler2D image; uniform vec2 viewportScale;", code).draw(VIEW);
    assert_eq!(picture.difference(&copy()), 0);
}

#[test]
fn an_image_that_is_doubled_and_dotted_with_a_light_is_a_normal_map() {
    let code = "vec3 n = 2.0 * texture(second, uv).xyz - 1.0;
        c = vec4(dot(n, normalize(at)), length(n), 0, 1);";
    let vertex = format!("at = normal; uv = texcoord; {PLACE}");
    let picture = program("uniform sampler2D second;", &vertex, code).draw(VIEW);
    assert!(drawn(&picture).all(|it| it.y > 0.7) && mean(&picture, |it| it.x) > 0.5);
}

#[test]
fn ambient_light_is_dimmed_too_where_the_shader_amplifies_it() {
    let code = "float lit = max(dot(normalize(at), lightDirection), 0.0);
        c = vec4(40.0 * (ambientLight + lit * lightColor), 1);";
    let uniforms = "uniform vec3 ambientLight, lightColor, lightDirection;";
    let sandbox = program(uniforms, &format!("at = normal; {PLACE}"), code);
    assert!(mean(&sandbox.draw(VIEW), white) < 0.1);
}

#[test]
fn two_switches_that_hide_the_effect_together_are_both_changed() {
    let code = "c = vec4(0.5); if (!plain && !solid) c = vec4(normalize(at) * 0.5 + 0.5, 1);";
    let sandbox = program("uniform bool plain, solid;", &format!("at = normal; {PLACE}"), code);
    assert!(mean(&sandbox.draw(VIEW), saturation) > 0.2);
}

#[test]
fn a_matrix_of_weights_keeps_the_brightness_of_a_picture() {
    let code = "c = vec4(0, 0, 0, 1);
        for (int i = 0; i < 9; i++) c.rgb += k[i / 3][i % 3] * texture(image, uv).rgb;";
    assert!(
        filter("uniform sampler2D image; uniform mat3 k;", code).draw(VIEW).difference(&copy())
            <= 1
    );
}

#[test]
fn a_light_that_the_shader_puts_behind_the_mesh_is_seen_from_that_side() {
    let lit_from = |z: i32| {
        let code = format!("c = vec4(vec3(dot(normalize(at), vec3(0, 0, {z}))), 1);");
        program("", &format!("at = normal; {PLACE}"), &code)
    };
    let (front, behind) = (lit_from(1), lit_from(-1));
    let level = |it: &Sandbox, command| mean(&it.draw(command), Vec3::max_element);
    assert!((level(&front, VIEW) - level(&behind, VIEW)).abs() < 0.01);
    assert!(said(&behind).contains("from that side") && !said(&front).contains("from that side"));
    assert!(level(&behind, &format!("{VIEW} --eye 0,0,4")) < 0.01);
}

#[test]
fn the_weights_of_a_blur_sum_to_one_however_they_are_indexed() {
    for sum in [
        "for (int i = 0; i < 3; i++) s += weight[i];",
        "s = weight[0] + weight[1] + weight[2];",
        "s = weight[0]; for (int i = 1; i < 3; i++) s += 2.0 * weight[i];",
        "for (int i = -2; i < 3; i++) s += weight[abs(i)];",
        "s = weight[2] + weight[1] + weight[0] + weight[1] + weight[2];",
    ] {
        let code = format!("float s = 0.0; {sum} c = s * texture(image, uv);");
        let picture = filter("uniform sampler2D image; uniform float weight[3];", &code).draw(VIEW);
        assert!(picture.difference(&copy()) <= 1, "{sum}");
    }
}
