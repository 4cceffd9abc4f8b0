//! A shader that declares a shadow map gets a real one.

use glam::{Vec2, Vec3};

use crate::common::{Sandbox, ray};

/// A floor, and at height 1 a square roof from -0.5 to 0.5.
const SCENE: &str = "v -3 0 -3\nv -3 0 3\nv 3 0 3\nv 3 0 -3\nf 1 2 3 4
v -.5 1 -.5\nv -.5 1 .5\nv .5 1 .5\nv .5 1 -.5\nf 5 6 7 8\n";

fn write(sandbox: &Sandbox, matrix: &str, sampler: &str, lit: &str) {
    let vertex = format!(
        "#version 330
        in vec3 position;
        uniform mat4 model, view, projection, {matrix};
        out vec4 seen;
        out vec3 world;
        void main() {{
            world = (model * vec4(position, 1.0)).xyz;
            seen = {matrix} * vec4(world, 1.0);
            gl_Position = projection * view * vec4(world, 1.0);
        }}"
    );
    let fragment = format!(
        "#version 330
        in vec4 seen;
        in vec3 world;
        uniform {sampler} shadowMap;
        uniform vec3 lightPos;
        out vec4 frag;
        void main() {{
            vec3 at = seen.xyz / seen.w * 0.5 + 0.5;
            frag = vec4({lit}, 1.0, step(1e6, distance(lightPos, world)), 1.0);
        }}"
    );
    sandbox.write("a.vert", vertex).write("a.frag", fragment).write("scene.obj", SCENE);
}

#[test]
fn the_shadow_of_a_roof_lies_where_the_light_throws_it() {
    let sandbox = Sandbox::new();
    let eye = Vec3::new(0.0, 8.0, 0.5);
    for (matrix, sampler, lit) in [
        ("lightSpaceMatrix", "sampler2D", "step(at.z, texture(shadowMap, at.xy).r)"),
        ("ShadowMatrix", "sampler2DShadow", "textureProj(shadowMap, seen)"),
        ("lightSpaceMatrix", "sampler2DShadow", "texture(shadowMap, at)"),
        (
            "lightMatrix",
            "sampler2D",
            "step(seen.z / seen.w, texture(shadowMap, seen.xy / seen.w).r)",
        ),
    ] {
        write(&sandbox, matrix, sampler, lit);
        for profile in ["compat", "es"] {
            // Seen from the scene's centre, the light is 1.5 along x for each 1 of height.
            let image = sandbox.draw(&format!(
                "view a.vert a.frag scene.obj --eye 0,8,0.5 --look-at 0,0,0 --size 96x96 \
                 --set lightPos=1500,1000,0 --profile {profile}"
            ));
            let floor = |at: Vec2| {
                let way = ray(eye, Vec3::ZERO, at, 1.0);
                let point = eye - way * eye.y / way.y;
                (point.abs().max_element() < 2.8).then(|| (point.x + 1.5).abs().max(point.z.abs()))
            };
            image.assert_is(|at| floor(at).filter(|from| *from < 0.4).map(|_| Vec3::Y));
            image.assert_is(|at| {
                floor(at).filter(|from| *from > 0.6).map(|_| Vec3::new(1.0, 1.0, 0.0))
            });
        }
    }
}

#[test]
fn a_supplied_vertex_shader_leads_into_the_shadow_map() {
    let sandbox = Sandbox::new();
    sandbox.write("scene.obj", SCENE);
    for (seen, at) in [("FragPosLightSpace", "0.5 * $.xyz + 0.5"), ("v_lightCoord", "$.xyz")] {
        let text = "varying vec4 $;\nvarying vec3 v_position;\nuniform vec3 u_light;
            uniform sampler2D u_lightShadowMap;
            void main() {
                vec3 at = AT;
                float lit = step(at.z, texture2D(u_lightShadowMap, at.xy).r);
                gl_FragColor = vec4(lit, step(1.0, distance(u_light, v_position)), 0.0, 1.0);
            }";
        sandbox.write("a.frag", text.replace("AT", at).replace('$', seen));
        let line = "view a.frag scene.obj --size 65x65 --set u_light=1500,1000,0 --eye 0,8,0.5";
        let lit = |x: f32| sandbox.probe(&format!("{line} --look-at {x},0,0"), 32, 32)[0];
        assert_eq!([lit(-1.5), lit(1.5)], [0.0, 1.0], "{seen}");
    }
}

#[test]
fn with_no_mesh_there_is_a_floor_to_take_the_shadow_and_an_array_gets_a_warning() {
    let sandbox = Sandbox::new();
    write(
        &sandbox,
        "lightSpaceMatrix",
        "sampler2D",
        "world.y < -0.99 ? step(at.z, texture(shadowMap, at.xy).r) : 1.0",
    );
    let image = sandbox.draw("view a.vert a.frag --size 96x96");
    assert!(image.pixels().filter(|(_, color)| *color == Vec3::Y).count() > 20);

    write(&sandbox, "lightSpaceMatrix", "sampler2DArray", "step(at.z, texture(shadowMap, at).r)");
    sandbox.run("view a.vert a.frag --out a.png").expect(0, &["warning", "a.frag:4", "left empty"]);
}

#[test]
fn a_point_light_throws_shadows_to_all_sides() {
    let sandbox = Sandbox::new();
    let eye = Vec3::new(0.0, 8.0, 0.5);
    // Soft shadows also divide a distance by the far plane.
    let soft = "$ * far_plane + 0.001 * length(world) / far_plane";
    for (stored, profile) in
        [("$", "compat"), ("$ * far_plane", "es"), ("$ * 25.0", "core"), (soft, "core")]
    {
        let stored = stored.replace('$', "texture(shadowMap, world - lightPos).r");
        let lit = format!("distance(world, lightPos) > {stored} ? 0.0 : 1.0");
        write(&sandbox, "lightSpaceMatrix", "float far_plane; uniform samplerCube", &lit);
        // Each shadow reaches over the edge between two faces.
        for light in [[1.0, 2.0, 0.2], [-1.0, 2.0, 0.3], [0.2, 2.0, 1.0], [-0.3, 2.0, -1.0]] {
            let ([x, y, z], light) = (light, Vec3::from(light));
            let image = sandbox.draw(&format!(
                "view a.vert a.frag scene.obj --eye 0,8,0.5 --look-at 0,0,0 --size 96x96 \
                 --set lightPos={x},{y},{z} --profile {profile}"
            ));
            // How far from the roof's centre the ray to the light passes, which is half way up.
            let passes = |at: Vec2| {
                let way = ray(eye, Vec3::ZERO, at, 1.0);
                let point = eye - way * eye.y / way.y;
                let is_floor = (0.8..2.8).contains(&point.abs().max_element());
                is_floor.then(|| point.midpoint(light).with_y(0.0).abs().max_element())
            };
            image.assert_is(|at| passes(at).filter(|from| *from < 0.45).map(|_| Vec3::Y));
            image.assert_is(|at| {
                passes(at).filter(|from| *from > 0.55).map(|_| Vec3::new(1.0, 1.0, 0.0))
            });
        }
    }
}
