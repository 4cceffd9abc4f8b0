//! Shadertoy's Cube A.

use serde_json::json;

use super::{assert_near, at, tab};
use crate::common::Sandbox;

fn cube(body: &str) -> String {
    format!("void mainCubemap(out vec4 o, vec2 p, vec3 origin, vec3 ray) {{\n    {body}\n}}\n")
}

#[test]
fn each_direction_of_the_cube_holds_what_was_drawn_for_it() {
    let sandbox = Sandbox::new();
    // Each of six columns looks at a face, away from its centre.
    let image = "vec3 way = vec3(0.3, -0.5, 0.6);
        int face = int(p.x);
        way[face / 2] = face % 2 == 0 ? 1.0 : -1.0;
        vec4 found = texture(iChannel2, way);
        o = vec4(distance(found.xyz, normalize(way)), found.w, textureSize(iChannel2, 0).x, 1)";
    sandbox.write("Image.glsl", tab(&format!("vec4(0);\n{image}")));
    for (extra, side) in [("", 256.0), ("+ 0.0 * 1024.0", 1024.0)] {
        sandbox.write("Cube A.glsl", cube(&format!("o = vec4(ray, iResolution.y {extra});")));
        for profile in ["core", "es"] {
            let probes = (0..6).map(|x| format!(" --probe {x},0")).collect::<String>();
            let found =
                super::probes(&sandbox, &format!("view . --size 6x1 --profile {profile}{probes}"));
            assert_eq!(found.len(), 6);
            found.iter().for_each(|it| assert_near(it, &[0.0, side, side], 0.002));
        }
    }
}

#[test]
fn a_cube_reads_its_last_frame_and_a_buffer_in_an_export_and_in_a_folder() {
    let sandbox = Sandbox::new();
    let adding = cube(&format!("o = texture(iChannel0, ray) + {};", at(1).replace("(p)", "(0)")));
    let (buffer, image) = (tab("vec4(2)"), tab("texture(iChannel3, vec3(1, 2, 3))"));
    let input =
        |channel: u32, id: u32, ty: &str| json!({ "channel": channel, "id": id, "ctype": ty });
    let export = json!({ "renderpass": [
        { "type": "image", "code": image, "inputs": [input(3, 41, "cubemap")] },
        { "type": "cubemap", "code": adding, "outputs": [{ "id": 41 }],
          "inputs": [input(0, 41, "cubemap"), input(1, 257, "buffer")] },
        { "type": "buffer", "code": buffer, "outputs": [{ "id": 257 }] },
    ]});
    sandbox.write("a.json", export.to_string()).write("toy/buffer_a.glsl", buffer);
    let remarks = "// iChannel0: Cubemap A\n// iChannel1: Buffer A\n".to_owned();
    sandbox.write("toy/cube_a.glsl", remarks + &adding).write("toy/image.glsl", image);
    for project in ["a.json", "toy"] {
        // Frames 0 to 3 add 2 each.
        assert_eq!(sandbox.probe(&format!("view {project} --size 4x4 --time 0.1"), 1, 1)[0], 8.0);
    }
}
