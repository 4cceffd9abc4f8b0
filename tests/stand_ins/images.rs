//! Images that are not pictures: a video's planes, tables of colours, and letters.

use super::{FILL, VIEW, copy, filter, program};

#[test]
fn the_planes_of_a_video_give_back_the_test_image() {
    // BT.601 over the full range, as JFIF states it.
    let to_rgb = "c = vec4(p.x + 1.402 * p.z, p.x - 0.34414 * p.y - 0.71414 * p.z,
        p.x + 1.772 * p.y, 1);";
    let three = "vec3(texture(yTex, uv).r, texture(uTex, uv).r, texture(vTex, uv).r)";
    let two = |channels| format!("vec3(texture(yTex, uv).r, texture(uvTex, uv).{channels})");
    let centered = |planes: &str| format!("vec3 p = {planes} - vec3(0, 0.5, 0.5); {to_rgb}");
    let uniforms =
        "uniform sampler2D yTex, uTex, vTex, uvTex; uniform mat3 M; uniform vec3 offset;";
    let by_matrix = format!("c = vec4(M * ({three} + offset), 1);");
    for code in [centered(three), centered(&two("rg")), centered(&two("ra")), by_matrix] {
        assert!(filter(uniforms, &code).draw(VIEW).difference(&copy()) <= 4, "{code}");
    }
}

#[test]
fn a_table_of_colours_changes_the_picture_and_keeps_its_shapes() {
    let curves =
        "c = vec4(texture(table, t.rr).r, texture(table, t.gg).g, texture(table, t.bb).b, 1);";
    let strip = "float layer = floor(t.b * 15.0 + 0.5);
        c = texture(table, vec2((layer + (t.r * 15.0 + 0.5) / 16.0) / 16.0, t.g));";
    let tiles =
        "float layer = floor(t.b * 63.0); vec2 tile = vec2(mod(layer, 8.0), floor(layer / 8.0));
        c = texture(table, (tile + (t.rg * 63.0 + 0.5) / 64.0) / 8.0);";
    for (ty, code) in
        [("2D", curves), ("2D", strip), ("2D", tiles), ("3D", "c = texture(table, t);")]
    {
        let uniforms = format!("uniform sampler2D image; uniform sampler{ty} table;");
        let graded = filter(&uniforms, &format!("vec3 t = texture(image, uv).rgb; {code}"));
        let difference = graded.draw(VIEW).difference(&copy());
        assert!((10..80).contains(&difference), "{code}: {difference}");
    }
}

#[test]
fn a_fragment_shader_that_turns_v_over_shows_the_test_image_upright() {
    let on_mesh = |at: &str| {
        let vertex = "uv = texcoord; at = normal; gl_Position = mvp * vec4(position, 1);";
        let code = format!("c = texture(image, {at}) * at.z;");
        program("uniform sampler2D image;", vertex, &code).draw(VIEW)
    };
    assert!(on_mesh("vec2(uv.x, 1.0 - uv.y)").difference(&on_mesh("uv")) <= 6);
}

#[test]
fn a_colour_for_text_asks_for_letters() {
    let uniforms = "uniform sampler2D image; uniform vec3 textColor;";
    let sandbox = filter(uniforms, "vec3 t = texture(image, uv).rgb; c = vec4(t * textColor, 1);");
    let picture = sandbox.draw(&format!("{VIEW} --set textColor=1,1,1"));
    assert!(picture.pixels().all(|(_, color)| color.x == color.y && color.y == color.z));
    assert!(picture.pixels().any(|(_, color)| color.x > 0.5));
}

#[test]
fn a_note_tells_of_a_filter_that_changes_nothing() {
    for (step, is_said) in [("1e-6", true), ("0.2", false)] {
        let code = "c = (texture(image, uv) + texture(image, uv + k)) / 2.0;";
        let sandbox = filter("uniform sampler2D image; uniform float k;", code);
        let said = sandbox.run(&format!("{VIEW} --set k={step} --out a.png"));
        assert_eq!(said.stderr.contains("hardly changes"), is_said, "{}", said.stderr);
    }
}

#[test]
fn an_offset_that_is_taken_from_the_uv_does_not_turn_it_over() {
    let vertex = format!("uv = texcoord; at = position; {FILL}");
    let sandbox =
        program("uniform sampler2D image;", &vertex, "c = texture(image, uv - 0.01 * at.xy);");
    assert!(
        !sandbox.run(&format!("{VIEW} --mesh quad --out a.png")).stderr.contains("turns v over")
    );
}

#[test]
fn an_array_of_samplers_has_two_pictures() {
    let code = "c = abs(texture(images[0], uv) - texture(images[1], uv));";
    let picture = filter("uniform sampler2D images[2];", code).draw(VIEW);
    assert!(picture.pixels().filter(|(_, color)| color.max_element() > 0.2).count() > 2000);
}

#[test]
fn a_shader_that_shows_only_alpha_gets_letters() {
    let picture =
        filter("uniform sampler2D image;", "c = vec4(vec3(texture(image, uv).a), 1);").draw(VIEW);
    let count = |is_it: fn(f32) -> bool| picture.pixels().filter(|it| is_it(it.1.x)).count();
    assert!(count(|level| level < 0.1) > 1000 && count(|level| level > 0.5) > 100);
}
