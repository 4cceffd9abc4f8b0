//! Writes the benchmark's ball as GLB, PLY and STL.

use bytemuck::cast_slice;
use glprimer::mesh::Mesh;
use serde_json::json;

use super::inputs::{self, Kind};
use crate::common::Sandbox;

/// Writes a file of each format, and gives the format's name with the file's.
pub fn meshes(sandbox: &Sandbox, triangles: usize) -> [(&'static str, String); 4] {
    let obj = sandbox.path(&inputs::mesh(sandbox, Kind::Plain, triangles));
    let mesh = glprimer::mesh::load(&obj, &|_, _| ()).unwrap().mesh;
    type Encoder = fn(&Mesh) -> Vec<u8>;
    let formats: [(&str, &str, Encoder); 4] = [
        ("GLB", "glb", glb),
        ("binary PLY", "binary.ply", binary_ply),
        ("text PLY", "text.ply", text_ply),
        ("STL", "stl", stl),
    ];
    formats.map(|(format, ending, encode)| {
        let name = format!("{triangles}.{ending}");
        sandbox.write(&name, encode(&mesh));
        (format, name)
    })
}

fn glb(mesh: &Mesh) -> Vec<u8> {
    let arrays: [&[u8]; 3] =
        [cast_slice(&mesh.positions), cast_slice(&mesh.normals), cast_slice(&mesh.indices)];
    let (data, vertices) = (arrays.concat(), mesh.positions.len());
    // The indices come last, after two arrays of one length.
    let view = |index: usize| json!({"buffer": 0, "byteOffset": index * arrays[0].len(), "byteLength": arrays[index].len()});
    let document = json!({
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [
            {"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2},
        ]}],
        "accessors": [
            {"bufferView": 0, "componentType": glow::FLOAT, "count": vertices, "type": "VEC3",
                "min": [-1.05, -1.05, -1.05], "max": [1.05, 1.05, 1.05]},
            {"bufferView": 1, "componentType": glow::FLOAT, "count": vertices, "type": "VEC3"},
            {"bufferView": 2, "componentType": glow::UNSIGNED_INT, "count": mesh.indices.len(),
                "type": "SCALAR"},
        ],
        "bufferViews": [view(0), view(1), view(2)],
        "buffers": [{"byteLength": data.len()}],
    });
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let [version, whole, first, second] = [2, 28 + text.len() + data.len(), text.len(), data.len()]
        .map(|number| (number as u32).to_le_bytes());
    [b"glTF", &version[..], &whole, &first, b"JSON", &text, &second, b"BIN\0", &data].concat()
}

fn ply_header(mesh: &Mesh, format: &str) -> String {
    let floats = ["x", "y", "z", "nx", "ny", "nz"].map(|name| format!("property float {name}\n"));
    format!(
        "ply\nformat {format} 1.0\nelement vertex {}\n{}element face {}\n\
         property list uchar int vertex_indices\nend_header\n",
        mesh.positions.len(),
        floats.concat(),
        mesh.indices.len() / 3
    )
}

fn binary_ply(mesh: &Mesh) -> Vec<u8> {
    let mut bytes = ply_header(mesh, "binary_little_endian").into_bytes();
    for (&position, &normal) in mesh.positions.iter().zip(&mesh.normals) {
        bytes.extend_from_slice(cast_slice(&[position, normal]));
    }
    for corners in mesh.indices.chunks(3) {
        bytes.push(3);
        bytes.extend_from_slice(cast_slice(corners));
    }
    bytes
}

fn text_ply(mesh: &Mesh) -> Vec<u8> {
    let mut text = ply_header(mesh, "ascii");
    for (at, normal) in mesh.positions.iter().zip(&mesh.normals) {
        text += &format!("{} {} {} {} {} {}\n", at.x, at.y, at.z, normal.x, normal.y, normal.z);
    }
    for [a, b, c] in mesh.indices.as_chunks().0 {
        text += &format!("3 {a} {b} {c}\n");
    }
    text.into_bytes()
}

fn stl(mesh: &Mesh) -> Vec<u8> {
    let mut bytes = vec![0; 80];
    bytes.extend((mesh.indices.len() as u32 / 3).to_le_bytes());
    for corners in mesh.indices.as_chunks::<3>().0 {
        let [a, b, c] = corners.map(|index| mesh.positions[index as usize]);
        bytes.extend_from_slice(cast_slice(&[(b - a).cross(c - a).normalize_or_zero(), a, b, c]));
        bytes.extend([0, 0]);
    }
    bytes
}
