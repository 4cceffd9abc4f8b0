//! The normals, uvs and tangents that are made for a mesh without them.

use glam::{Vec2, Vec3, Vec4, vec3};
use glprimer::mesh::{Mesh, shapes};

use super::{assert_sound, bare_obj, corners, distinct_normals, parse};

#[test]
fn with_no_s_line_a_cube_is_flat_and_a_sphere_is_smooth_across_its_seam() {
    let cube = parse(&bare_obj(&shapes::cube())).mesh;
    for (made, exact) in corners(&cube).zip(corners(&shapes::cube())) {
        assert_eq!(cube.normals[made], shapes::cube().normals[exact]);
    }
    // At the seam, the faces of one side alone would be out by 0.2.
    let sphere = parse(&bare_obj(&shapes::sphere(16, 12))).mesh;
    assert!(corners(&sphere).all(|v| sphere.normals[v].distance(sphere.positions[v]) < 0.03));
}

#[test]
fn a_can_is_smooth_round_its_side_and_sharp_at_its_lid() {
    let ring = |z: u32| (0..8).map(move |n| (Vec2::from_angle(n as f32 * 45_f32.to_radians()), z));
    let vertices: String =
        ring(0).chain(ring(1)).map(|(p, z)| format!("v {} {} {z}\n", p.x, p.y)).collect();
    let sides: String =
        (1..=8).map(|n| format!("f {n} {} {} {}\n", n % 8 + 1, n % 8 + 9, n + 8)).collect();
    let can = parse(&format!("{vertices}{sides}f 9 10 11 12 13 14 15 16")).mesh;
    assert_eq!(can.positions.len(), 24);
    for (corner, vertex) in corners(&can).enumerate() {
        let expected = if corner < 48 { can.positions[vertex].with_z(0.0) } else { Vec3::Z };
        assert!(can.normals[vertex].distance(expected) < 1e-3);
    }
}

#[test]
fn smoothing_groups_overrule_the_angle() {
    let smooth = parse(&format!("s 1\n{}", bare_obj(&shapes::cube()))).mesh;
    assert!(
        corners(&smooth)
            .all(|v| smooth.normals[v].distance(smooth.positions[v].normalize()) < 1e-3)
    );
    let flat = parse(&format!("s 0\n{}", bare_obj(&shapes::sphere(8, 4)))).mesh;
    assert_eq!(distinct_normals(&flat), 8 * 4);
}

#[test]
fn both_sides_of_a_sheet_keep_their_own_normal() {
    for smoothing in ["", "s 1"] {
        let mesh = parse(&format!("{}{smoothing}\nf 1 2 3\nf 3 2 1", super::SHEET)).mesh;
        let normals: Vec<_> = corners(&mesh).map(|vertex| mesh.normals[vertex].z).collect();
        assert_eq!(normals, [1.0, 1.0, 1.0, -1.0, -1.0, -1.0]);
    }
}

#[test]
fn made_uvs_are_neither_smeared_nor_mirrored() {
    let mesh = Mesh { uvs: Vec::new(), ..shapes::sphere(24, 12) }.with_uvs();
    assert_sound(&mesh);
    for triangle in mesh.indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
        let [p, q, r] = triangle.map(|index| mesh.uvs[index as usize]);
        // An image spans 2 units, and no face leans further from an axis than a cube's diagonal.
        let scale = 4.0 * (q - p).perp_dot(r - p) / (b - a).cross(c - a).length();
        assert!((0.577..1.001).contains(&scale), "{scale}");
    }
    assert_eq!(shapes::knot(12, 4).with_uvs(), shapes::knot(12, 4));
}

#[test]
fn tangents_follow_u_and_split_where_it_is_mirrored() {
    let sphere = shapes::sphere(32, 16).with_tangents();
    let tangents = &sphere.tangents;
    for vertex in corners(&sphere).filter(|&vertex| sphere.positions[vertex].y.abs() < 0.9) {
        let east = Vec3::Y.cross(sphere.positions[vertex]).normalize();
        assert!(tangents[vertex].distance(east.extend(1.0)) < 0.11);
    }
    let text =
        "v 0 0 0\nv 0 1 0\nv 1 0 0\nv -1 0 0\nvt 0 0\nvt 0 1\nvt 1 0\nf 1/1 3/3 2/2\nf 1/1 2/2 4/3";
    let mesh = parse(text).mesh.with_tangents();
    let tangents = &mesh.tangents;
    assert_eq!((mesh.positions.len(), tangents.len()), (6, 6));
    let (right, left) = (Vec4::new(1.0, 0.0, 0.0, 1.0), Vec4::new(-1.0, 0.0, 0.0, -1.0));
    let found: Vec<_> = corners(&mesh).map(|vertex| tangents[vertex]).collect();
    assert_eq!(found, [right, right, right, left, left, left]);
}

#[test]
fn tangents_are_a_frame_even_where_uvs_have_no_area() {
    let mesh = Mesh { uvs: vec![Vec2::ZERO; 24], ..shapes::cube() }.with_tangents();
    for (tangent, normal) in mesh.tangents.iter().zip(&mesh.normals) {
        assert!(tangent.truncate().cross(*normal).is_normalized() && tangent.w.abs() == 1.0);
    }
}

#[test]
fn bounds_hold_the_vertices_in_use() {
    let mut mesh = parse(&format!("{}f 1 2 3", super::SHEET)).mesh;
    mesh.positions.push(Vec3::splat(99.0));
    assert_eq!(mesh.bounds(), (vec3(1.0, 1.5, 0.0), 3.25_f32.sqrt()));
}

#[test]
fn tangents_have_no_seam_between_threads_and_survive_a_crowded_point() {
    let torus = shapes::torus(64, 48);
    let mesh = torus.with_tangents();
    let tangents = &mesh.tangents;
    assert_eq!(Mesh { tangents: Vec::new(), ..mesh.clone() }, torus);
    for (position, tangent) in mesh.positions.iter().zip(tangents) {
        assert!(tangent.distance(Vec3::Y.cross(*position).normalize().extend(1.0)) < 0.06);
    }
    // A disc that faces -Z, where `u` runs towards -X, and a triangle that is only a line.
    let rim = (0..600).map(|n| Vec2::from_angle(n as f32 * -0.01) * 9.0);
    let vertices: String = rim.map(|point| format!("v {} {} 0\n", point.x, point.y)).collect();
    let faces: String = (2..=600).map(|n| format!("f 1 {n} {}\n", n + 1)).collect();
    let disc = parse(&format!("v 0 0 0\n{vertices}{faces}f 1 2 2")).mesh.with_tangents();
    let tangents = &disc.tangents;
    let left = Vec3::NEG_X.extend(1.0);
    assert!(corners(&disc).take(3 * 599).all(|vertex| tangents[vertex].distance(left) < 1e-3));
}
