//! The shape and the size of the mesh, and the camera's planes.

use glam::Vec3;

use super::{FILL, PLACE, VIEW, drawn, program, said};
use crate::common::{Image, Sandbox};

fn spread_of_red(picture: &Image) -> f32 {
    let reds = || drawn(picture).map(|color| color.x);
    reds().fold(0.0, f32::max) - reds().fold(1.0, f32::min)
}

#[test]
fn a_pattern_for_a_large_mesh_gets_one() {
    let code = "c = vec4(mod(floor(at.x / 8.0 + 0.5), 2.0), 0.2, 0.2, 1);";
    let sandbox = program("", &format!("at = position; {PLACE}"), code);
    assert_eq!(spread_of_red(&sandbox.draw(VIEW)), 1.0);
    assert!(said(&sandbox).contains("20 times its usual size"));
    sandbox.run(&format!("{VIEW} --compare a.png")).expect(0, &[]);
    assert_eq!(spread_of_red(&sandbox.draw(&format!("{VIEW} --mesh sphere"))), 0.0);
}

#[test]
fn a_picture_of_the_depth_gets_planes_close_to_the_mesh() {
    let sandbox = program("", PLACE, "c = vec4(vec3(gl_FragCoord.z), 1);");
    assert!(spread_of_red(&sandbox.draw(VIEW)) > 0.3);
    assert!(said(&sandbox).contains("near and far planes"));
}

#[test]
fn terrain_is_level_and_seen_from_above() {
    for (attribute, place) in [
        ("vec2 cell", "vec3(cell.x, 0.1 * sin(9.0 * cell.x), cell.y)"),
        ("vec3 p", "vec3(p.x, 0.1 * sin(9.0 * p.x * p.z), p.z)"),
    ] {
        let sandbox = program("", "", "c = vec4(0.5 + 0.5 * at.z, 0, 0, 1);");
        let vertex = format!(
            "#version 330\nin {attribute}; uniform mat4 mvp; out vec3 at;
            void main() {{ at = {place}; gl_Position = mvp * vec4(at, 1); }}"
        );
        let picture = sandbox.write("a.vert", vertex).draw(VIEW);
        // The far edge is the higher one in the picture.
        assert!(picture.at(32, 26).x - picture.at(32, 38).x > 0.15, "{place}");
        assert!(drawn(&picture).count() > 700, "{place}");
    }
}

#[test]
fn a_shader_that_paints_by_the_pixel_fills_the_picture() {
    let picture = program("", PLACE, "c = vec4(gl_FragCoord.xy / 64.0, 0, 1);").draw(VIEW);
    picture.assert_is(|at| Some(at.extend(0.0)));
}

#[test]
fn a_small_point_size_does_not_ask_for_points() {
    let with = |code: &str| program("", &format!("{PLACE} {code}"), "c = vec4(1);").draw(VIEW);
    assert_eq!(with("gl_PointSize = 1.0;").difference(&with("")), 0);
    assert!(with("gl_PointSize = 5.0;").difference(&with("")) > 0);
}

#[test]
fn an_instance_stays_where_the_mesh_is() {
    let plain = program("", PLACE, "c = vec4(1);").draw(VIEW);
    for (attributes, place) in [
        ("vec3 instancePosition", "vec4(position + instancePosition, 1)"),
        ("vec4 a, b, c, d", "mat4(a, b, c, d) * vec4(position, 1)"),
    ] {
        let vertex = format!(
            "#version 330\nin vec3 position; in {attributes}; uniform mat4 mvp;
            void main() {{ gl_Position = mvp * ({place}); }}"
        );
        let sandbox = program("", "", "c = vec4(1);");
        assert_eq!(sandbox.write("a.vert", vertex).draw(VIEW).difference(&plain), 0, "{place}");
    }
    let counted =
        program("", "gl_Position = mvp * vec4(position + gl_InstanceID, 1);", "c = vec4(1);");
    assert!(said(&counted).contains("only one instance"));
}

#[test]
fn an_attribute_can_be_set() {
    let sandbox = program("", &format!("at = center; {FILL}"), "c = vec4(at, 1);");
    let picture = sandbox.draw(&format!("{VIEW} --set center=1,0,1"));
    picture.assert_is(|_| Some(Vec3::new(1.0, 0.0, 1.0)));
    sandbox.run(&format!("{VIEW} --set center=1,0 --out a.png")).expect(2, &["vec3"]);
}

#[test]
fn a_picture_of_one_colour_comes_with_its_range() {
    let with = |code| said(&program("", &format!("uv = texcoord; {FILL}"), code));
    let bright = with("c = vec4(2.0 + uv.x, 1, 0, 1);");
    assert!(bright.contains("one colour") && bright.contains("red runs from 2.00"), "{bright}");
    for code in ["c = vec4(1, 1, 0, 1);", "c = vec4(uv, 0, 1);"] {
        assert!(!with(code).contains("one colour"), "{code}");
    }
}

#[test]
fn a_two_sided_shader_shows_both_sides() {
    let picture = program("", PLACE, "c = vec4(gl_FrontFacing, !gl_FrontFacing, 0, 1);").draw(VIEW);
    let count = |color| drawn(&picture).filter(|it| *it == color).count();
    assert!(count(Vec3::Y) > 200 && count(Vec3::X) > 2 * count(Vec3::Y));
}

#[test]
fn a_viewport_is_a_corner_and_a_size() {
    let sandbox = program("uniform vec4 viewport;", FILL, "c = viewport;");
    assert_eq!(sandbox.probe(VIEW, 0, 0), [0.0, 0.0, 64.0, 64.0]);
}

#[test]
fn a_filter_that_makes_depth_linear_gets_planes_close_together() {
    let code = "float z = near * far / (far - texture(depthMap, uv).r * (far - near));
        c = vec4(vec3((z - near) / (far - near)), 1);";
    let uniforms = "uniform sampler2D depthMap; uniform float near, far;";
    assert!(
        spread_of_red(&program(uniforms, &format!("uv = texcoord; {FILL}"), code).draw(VIEW)) > 0.3
    );
}

#[test]
fn points_that_fade_to_black_are_added_to_what_is_behind() {
    let code = "c = vec4(max(0.0, 1.0 - 2.0 * distance(gl_PointCoord, vec2(0.5))), 0, 0, 1);";
    let picture = program("", &format!("{PLACE} gl_PointSize = 8.0;"), code).draw(VIEW);
    assert!(picture.pixels().all(|(_, color)| color.z == 1.0));
    assert!(drawn(&picture).any(|color| color.x > 0.8));
}

#[test]
fn a_depth_that_is_made_linear_with_constants_gets_a_far_plane_behind_the_mesh() {
    let code =
        "float z = 0.1 * 100.0 / (100.0 - gl_FragCoord.z * 99.9); c = vec4(z / 100.0, 0, 0, 1);";
    let picture = program("", PLACE, code).draw(VIEW);
    assert!(drawn(&picture).all(|it| it.x > 0.3) && spread_of_red(&picture) > 0.1);
}

#[test]
fn terrain_that_is_raised_far_gets_a_wider_plane_and_not_a_distant_camera() {
    let vertex = "at = vec3(position.x, 10.0 * texture(heightMap, texcoord).r, position.z);
        gl_Position = mvp * vec4(at, 1);";
    let sandbox =
        program("uniform sampler2D heightMap;", vertex, "c = vec4(dFdx(at.y), at.y / 10.0, 0, 1);");
    assert!(said(&sandbox).contains("times its usual size"));
    assert!(drawn(&sandbox.draw(VIEW)).count() > 400);
}

#[test]
fn a_sky_that_fades_over_many_units_is_large() {
    let code = "c = mix(vec4(0.5), texture(sky, at), clamp(at.y / 30.0, 0.0, 1.0));";
    let sandbox = program("uniform samplerCube sky;", &format!("at = position; {PLACE}"), code);
    // At its usual size, the box would show a thirtieth of the sky's colour.
    assert!(drawn(&sandbox.draw(VIEW)).any(|it| it.z > 0.7));
}

#[test]
fn parallax_moves_a_lookup_by_a_small_part_of_the_image() {
    let code = "vec2 moved = uv - normalize(viewPos - at).xy * (texture(heightMap, uv).r * depth);
        c = vec4(texture(image, moved).r, length(moved - uv), 0, 1);";
    let uniforms = "uniform sampler2D heightMap, image; uniform vec3 viewPos; uniform float depth;";
    let vertex = format!("at = position + 0.001 * normal; uv = texcoord; {PLACE}");
    let picture = program(uniforms, &vertex, code).draw(VIEW);
    assert!((0.003..0.1).contains(&drawn(&picture).map(|it| it.y).fold(0.0, f32::max)));
}

#[test]
fn points_that_shrink_with_distance_are_points_and_do_not_merge() {
    let vertex = format!("uv = texcoord; {PLACE} gl_PointSize = 300.0 * size / gl_Position.w;");
    let view = VIEW.replace("64x64", "200x200");
    let picture = program("uniform float size;", &vertex, "c = vec4(uv, 0, 1);").draw(&view);
    assert!((100..200 * 200 * 2 / 5).contains(&drawn(&picture).count()));
}

#[test]
fn a_depth_pass_that_only_discards_is_shown_in_grey() {
    let sandbox = program("", &format!("at = position; {PLACE}"), "");
    sandbox.write("a.frag", "#version 330\nin vec3 at; void main() { if (at.x > 0.0) discard; }");
    let picture = sandbox.draw(VIEW);
    assert!(drawn(&picture).count() > 500);
    assert!(drawn(&picture).all(|it| it.x == it.y && it.y == it.z && it.x > 0.1));
}

#[test]
fn noise_that_moves_vertices_is_coarser_than_the_mesh() {
    let vertex = "at = vec3(floor(position.x * frequency));
        gl_Position = mvp * vec4(position.x, 0.2 * sin(at.x), position.z, 1);";
    let sandbox = program(
        "uniform float frequency;",
        vertex,
        "c = vec4(at.x / 100.0, mod(at.x, 2.0), 0.2, 1);",
    );
    // The plane has 32 cells from its middle to its edge.
    assert!(drawn(&sandbox.draw(VIEW)).all(|it| 100.0 * it.x < 8.0));
}

#[test]
fn a_vertex_shader_with_no_inputs_draws_one_point() {
    let sandbox = Sandbox::new();
    sandbox.write("a.vert", "#version 330\nvoid main() { gl_Position = vec4(0, 0, 0.5, 1); }");
    sandbox.write("a.frag", "#version 330\nout vec4 c; void main() { c = vec4(1); }");
    assert_eq!(drawn(&sandbox.draw(VIEW)).count(), 32 * 32);
}

#[test]
fn a_flag_with_a_shadow_map_gets_a_floor() {
    let vertex = "vec3 p = position; p.z += 0.1 * sin(4.0 * p.x); at = p;
        uv = (lightSpaceMatrix * vec4(p, 1)).xy * 0.5 + 0.5; gl_Position = mvp * vec4(p, 1);";
    // The flag stays within 0.1 of z = 0, so whatever is farther is the floor.
    let code = "c = vec4(abs(at.z) > 0.5, texture(shadowMap, uv).r < 0.5, 0, 1);";
    let uniforms = "uniform mat4 lightSpaceMatrix; uniform sampler2D shadowMap;";
    let picture = program(uniforms, vertex, code).draw(VIEW);
    assert!(drawn(&picture).filter(|it| it.x == 1.0).count() > 100);
}
