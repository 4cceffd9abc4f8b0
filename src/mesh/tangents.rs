//! Tangents by the MikkTSpace convention, which the tools that bake normal maps follow too.

use bevy_mikktspace::{Geometry, TangentSpace};
use glam::{Vec3, Vec4};
use rustc_hash::FxHashMap;

use super::Mesh;

impl Mesh {
    /// A copy that has uvs, and a tangent for each of its vertices: `xyz` points the way `u`
    /// grows, and `w * cross(normal, xyz)` the way `v` grows. A vertex is split where its
    /// triangles disagree, as they do where a texture is mirrored.
    pub fn with_tangents(&self) -> (Mesh, Vec<Vec4>) {
        let mut mesh = self.with_uvs();
        let mut corners = Corners { tangents: vec![Vec4::ZERO; mesh.indices.len()], mesh: &mesh };
        // Its error type has no values.
        let _ = bevy_mikktspace::generate_tangents(&mut corners);

        let mut tangents = vec![Vec4::ZERO; mesh.positions.len()];
        let mut copies = FxHashMap::default();
        for (corner, tangent) in corners.tangents.into_iter().enumerate() {
            let index = mesh.indices[corner];
            let shared = &mut tangents[index as usize];
            if *shared == Vec4::ZERO {
                *shared = tangent;
            } else if *shared != tangent {
                let key = (index, tangent.to_array().map(f32::to_bits));
                mesh.indices[corner] = *copies.entry(key).or_insert_with(|| {
                    tangents.push(tangent);
                    mesh.copy_vertex(index)
                });
            }
        }
        // Where the uvs have no area there is no answer, and a shader still needs a whole frame.
        for (tangent, normal) in tangents.iter_mut().zip(&mesh.normals) {
            let along = tangent.truncate().reject_from_normalized(*normal);
            let usable = along.length_squared() > 0.01;
            let along = if usable { along.normalize() } else { normal.any_orthonormal_vector() };
            *tangent = Vec3::extend(along, tangent.w.signum());
        }
        (mesh, tangents)
    }
}

/// The mesh as MikkTSpace sees it, with room for an answer at each corner of each triangle.
struct Corners<'a> {
    mesh: &'a Mesh,
    tangents: Vec<Vec4>,
}

impl Corners<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.mesh.indices[3 * face + corner] as usize
    }
}

impl Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.mesh.triangles()
    }

    fn num_vertices_of_face(&self, _face: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.positions[self.vertex(face, corner)].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.normals[self.vertex(face, corner)].into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        self.mesh.uvs[self.vertex(face, corner)].into()
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        self.tangents[3 * face + corner] = space.unwrap_or_default().tangent_encoded().into();
    }
}
