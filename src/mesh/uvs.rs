//! Texture coordinates for a mesh that came without any.

use glam::{Vec2, Vec3, vec2};

use super::{Mesh, box_around};

/// For each side of a box: the way it faces, and which way is up in its image.
const SIDES: [(Vec3, Vec3); 6] = [
    (Vec3::Z, Vec3::Y),
    (Vec3::NEG_Z, Vec3::Y),
    (Vec3::X, Vec3::Y),
    (Vec3::NEG_X, Vec3::Y),
    (Vec3::Y, Vec3::NEG_Z),
    (Vec3::NEG_Y, Vec3::Z),
];

impl Mesh {
    /// A copy that has uvs. If the mesh has none, an image is projected onto it from each side
    /// of a cube around it, and every triangle takes the side that it faces most. That suits
    /// any shape: texels stay nearly square, and no triangle is smeared across a seam.
    pub fn with_uvs(&self) -> Mesh {
        let mut mesh = self.clone();
        let corners = box_around(self.positions.iter().copied()).filter(|_| self.uvs.is_empty());
        let Some((low, high)) = corners else { return mesh };
        let centre = low / 2.0 + high / 2.0;
        let size = (high - low).max_element().max(f32::MIN_POSITIVE);

        const UNSET: u32 = u32::MAX;
        mesh.uvs = vec![Vec2::ZERO; self.positions.len()];
        // The vertex that stands for each of ours on each side.
        let mut on_side = vec![[UNSET; 6]; self.positions.len()];
        for (number, triangle) in self.indices.as_chunks::<3>().0.iter().enumerate() {
            let points = triangle.map(|index| (self.positions[index as usize] - centre) / size);
            let facing = (points[1] - points[0]).cross(points[2] - points[0]);
            let squareness = |side: &usize| facing.dot(SIDES[*side].0);
            let side = (0..6).max_by(|a, b| squareness(a).total_cmp(&squareness(b))).unwrap_or(0);
            let (normal, up) = SIDES[side];
            for (corner, (&index, point)) in triangle.iter().zip(points).enumerate() {
                let vertices = &mut on_side[index as usize];
                if vertices[side] == UNSET {
                    let taken = *vertices != [UNSET; 6];
                    vertices[side] = if taken { mesh.copy_vertex(index) } else { index };
                    let uv = vec2(point.dot(up.cross(normal)), point.dot(up)) + 0.5;
                    mesh.uvs[vertices[side] as usize] = uv;
                }
                mesh.indices[3 * number + corner] = vertices[side];
            }
        }
        mesh
    }
}
