//! Meshes: OBJ and MTL files, what is made when they lack something, and the shipped models.

mod cases;
mod made;
mod materials;
mod models;
#[cfg(target_os = "linux")]
mod names;
mod obj;
mod properties;

use glam::Vec3;
use glprimer::mesh::{self, Loaded, Mesh};

/// The corners of a 2×3 rectangle that faces +Z.
const SHEET: &str = "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\n";

fn parse(text: &str) -> Loaded {
    let loaded = mesh::parse("test.obj", text.as_bytes()).unwrap_or_else(|e| panic!("{text}\n{e}"));
    assert_sound(&loaded.mesh);
    loaded
}

/// What every mesh promises, and what OpenGL needs so as not to read past a buffer.
fn assert_sound(mesh: &Mesh) {
    let vertices = mesh.positions.len();
    assert!(mesh.positions.iter().all(|position| position.is_finite()));
    assert_eq!(mesh.normals.len(), vertices);
    assert!(mesh.normals.iter().all(|normal| (normal.length() - 1.0).abs() < 1e-4));
    assert!([0, vertices].contains(&mesh.uvs.len()) && [0, vertices].contains(&mesh.colors.len()));
    assert!(mesh.indices.iter().all(|&index| (index as usize) < vertices));
    let mut end = 0;
    for part in &mesh.parts {
        assert!(part.indices.start == end && part.indices.len() % 3 == 0);
        assert!(part.material.is_none_or(|material| material < mesh.materials.len()));
        end = part.indices.end;
    }
    assert_eq!(end, mesh.indices.len());
}

/// The vertex at each corner of each triangle.
fn corners(mesh: &Mesh) -> impl Iterator<Item = usize> {
    mesh.indices.iter().map(|&index| index as usize)
}

fn distinct_normals(mesh: &Mesh) -> usize {
    let mut distinct: Vec<Vec3> = Vec::new();
    for normal in corners(mesh).map(|vertex| mesh.normals[vertex]) {
        if distinct.iter().all(|other| other.distance(normal) > 1e-3) {
            distinct.push(normal);
        }
    }
    distinct.len()
}

/// The positions and triangles of a mesh, and nothing else, as OBJ text.
fn bare_obj(mesh: &Mesh) -> String {
    let vertices = mesh.positions.iter().map(|p| format!("v {:.5} {:.5} {:.5}\n", p.x, p.y, p.z));
    let faces =
        mesh.indices.chunks(3).map(|t| format!("f {} {} {}\n", t[0] + 1, t[1] + 1, t[2] + 1));
    vertices.chain(faces).collect()
}
