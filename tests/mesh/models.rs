//! The shapes, and the files in `models/` that are made from them.

#[path = "../../tools/make_models/meshes.rs"]
mod meshes;

use std::f64::consts::PI;

use glam::{Vec3, vec2};
use glprimer::mesh::shapes;
use glprimer::picture::Picture;

use super::{assert_sound, corners, parse};

fn shipped(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/models/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_shipped_meshes_are_not_stale() {
    for (name, shape) in meshes::all() {
        // Meshes are compared rather than text, since sines differ a little between systems.
        let fresh = parse(&meshes::to_obj(&shape)).mesh;
        let file = parse(&String::from_utf8(shipped(&format!("{name}.obj"))).unwrap()).mesh;
        let advice = format!("{name}.obj is stale: run `cargo run --example make_models`");
        assert!(file.indices == fresh.indices && file.triangles() == shape.triangles(), "{advice}");
        for (a, b) in corners(&file).zip(corners(&shape)) {
            assert!(file.positions[a].distance(shape.positions[b]) < 1e-4, "{advice}");
            assert!(file.normals[a].distance(shape.normals[b]) < 1e-3, "{advice}");
            assert!(file.uvs[a].distance(shape.uvs[b]) < 1e-5, "{advice}");
        }
    }
}

#[test]
fn shapes_face_outwards_and_show_images_the_right_way_round() {
    for (name, mesh) in meshes::all() {
        assert_sound(&mesh);
        let mut volume = 0.0;
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
            let [p, q, r] = triangle.map(|index| mesh.uvs[index as usize]);
            let facing = (b - a).cross(c - a).normalize();
            assert!(facing.dot(mesh.normals[triangle[0] as usize]) > 0.95, "{name}");
            assert!((q - p).perp_dot(r - p) > 0.0, "{name}");
            volume += a.dot(b.cross(c));
        }
        assert!(volume >= 0.0, "{name}");
    }
}

#[test]
fn shapes_have_their_stated_size() {
    let sphere = shapes::sphere(64, 32);
    assert!((sphere.area() / (4.0 * PI) - 1.0).abs() < 0.005);
    let right = sphere.positions.iter().position(|p| p.distance(Vec3::X) < 1e-5).unwrap();
    assert_eq!(sphere.uvs[right], vec2(0.75, 0.5));
    assert!((shapes::torus(64, 32).area() / (4.0 * PI * PI * 0.4) - 1.0).abs() < 0.005);
    assert_eq!((shapes::cube().area(), shapes::quad().area()), (24.0, 4.0));

    let knot = shapes::knot(216, 22);
    let reach = knot.positions.iter().map(|position| position.length()).fold(0.0, f32::max);
    assert!((reach - 1.3).abs() < 0.01);
    for ring in knot.positions.chunks(217) {
        assert!(ring[0].distance(ring[216]) < 1e-4, "the knot has a gap");
    }
    // Eight images, each as long as the tube is round.
    let girth = 2.0 * PI * 0.22;
    assert!((knot.area() / (8.0 * girth * girth) - 1.0).abs() < 0.15);
}

#[test]
fn the_shipped_images_are_what_the_lessons_assume() {
    let texels = |name: &str| Picture::decode(name, &shipped(name), 512).unwrap().pixels;
    let mut histogram = [0; 256];
    texels("noise.png").chunks(4).for_each(|texel| histogram[usize::from(texel[0])] += 1);
    assert_eq!(histogram, [256; 256]);
    assert!(texels("grid.png").chunks(4).all(|texel| texel[..3].iter().all(|&value| value > 16)));
    let greenness = |texel: &[u8]| texel[1].saturating_sub(texel[0].max(texel[2]));
    assert!(texels("ground.png").chunks(4).all(|texel| greenness(texel) < 16));
    let sprite = texels("sprite.png");
    for (index, texel) in sprite.chunks(4).enumerate() {
        let inside = [index % 256, index / 256].iter().all(|at| (20..236).contains(at));
        assert!(inside || texel[3] == 0);
    }
}
