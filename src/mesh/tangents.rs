//! Tangents by the MikkTSpace convention, which the tools that bake normal maps follow too.

use bevy_mikktspace::{Geometry, TangentSpace};
use glam::{Vec3, Vec4};
use rustc_hash::FxHashMap;

use super::Mesh;

impl Mesh {
    /// A copy that has uvs, and a tangent for each of its vertices: `xyz` points the way `u`
    /// grows, and `w * cross(normal, xyz)` the way `v` grows. A vertex is split where its
    /// triangles disagree, as they do where a texture is mirrored.
    pub fn with_tangents(&self) -> Mesh {
        let mut mesh = self.with_uvs();
        let at_corners = corner_tangents(&mesh);

        let mut tangents = vec![Vec4::ZERO; mesh.positions.len()];
        let mut copies = FxHashMap::default();
        for (corner, tangent) in at_corners.into_iter().enumerate() {
            let index = mesh.indices[corner];
            let shared = &mut tangents[index as usize];
            if *shared == Vec4::ZERO {
                *shared = tangent;
            } else if *shared != tangent && tangent != Vec4::ZERO {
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
        Mesh { tangents, ..mesh }
    }
}

/// The tangent at each corner of each triangle, or zero where two of its corners are one point.
///
/// MikkTSpace takes time by the square of the number of such triangles, and of the number that
/// meet at a point. So it is not given the first kind, and is given a crowd one at a time.
fn corner_tangents(mesh: &Mesh) -> Vec<Vec4> {
    const CROWD: u32 = 500;
    let (point_at, count) = mesh.points();
    let points = |triangle: usize| [0, 1, 2].map(|corner| point_at[3 * triangle + corner] as usize);
    let mut meeting = vec![0; count];
    point_at.iter().for_each(|&point| meeting[point as usize] += 1);
    let (ordinary, crowded): (Vec<_>, Vec<_>) = (0..mesh.triangles())
        .filter(|&triangle| matches!(points(triangle), [a, b, c] if a != b && b != c && c != a))
        .partition(|&triangle| points(triangle).iter().all(|&point| meeting[point] < CROWD));

    let shares = super::share_out(ordinary.len() > 4096, |share, shares| {
        let own = &ordinary[ordinary.len() * share / shares..ordinary.len() * (share + 1) / shares];
        // A tangent depends on all the triangles round its point, whichever share they are in.
        let mut needed = vec![false; count];
        own.iter().flat_map(|&triangle| points(triangle)).for_each(|point| needed[point] = true);
        let is_near = |triangle: &usize| points(*triangle).iter().any(|&point| needed[point]);
        let near: Vec<_> = ordinary.iter().copied().filter(is_near).collect();
        let before = near.partition_point(|triangle| Some(triangle) < own.first());
        let mut tangents = solve(mesh, &near);
        tangents.drain(..before);
        (own, tangents)
    });
    let alone = crowded.chunks(1).map(|triangle| (triangle, solve(mesh, triangle)));

    let mut all = vec![[Vec4::ZERO; 3]; mesh.triangles()];
    for (triangles, tangents) in shares.into_iter().chain(alone) {
        triangles.iter().zip(tangents).for_each(|(&triangle, corners)| all[triangle] = corners);
    }
    all.into_flattened()
}

fn solve(mesh: &Mesh, triangles: &[usize]) -> Vec<[Vec4; 3]> {
    let mut corners = Corners { mesh, triangles, tangents: vec![[Vec4::ZERO; 3]; triangles.len()] };
    // Its error type has no values.
    let _ = bevy_mikktspace::generate_tangents(&mut corners);
    corners.tangents
}

/// Some triangles as MikkTSpace sees them, with room for an answer at each corner.
struct Corners<'a> {
    mesh: &'a Mesh,
    triangles: &'a [usize],
    tangents: Vec<[Vec4; 3]>,
}

impl Corners<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.mesh.indices[3 * self.triangles[face] + corner] as usize
    }
}

impl Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.triangles.len()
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
        self.tangents[face][corner] = space.unwrap_or_default().tangent_encoded().into();
    }
}
