//! Polygons, each given as the indices of its corners in order.

use glam::{DVec3, Vec3};

/// The way the front of a polygon faces, even if it is not quite flat. Zero if it has no area.
pub fn normal(positions: &[Vec3], corners: &[u32]) -> Vec3 {
    twice_area(positions, corners).normalize_or_zero().as_vec3()
}

fn twice_area(positions: &[Vec3], corners: &[u32]) -> DVec3 {
    let from_first = |corner: u32| {
        positions[corner as usize].as_dvec3() - positions[corners[0] as usize].as_dvec3()
    };
    corners[1..].windows(2).map(|side| from_first(side[0]).cross(from_first(side[1]))).sum()
}

/// Appends triangles that cover the polygon and face the way it does.
pub fn triangulate(positions: &[Vec3], corners: &[u32], indices: &mut Vec<u32>) {
    if corners.len() == 3 {
        return indices.extend_from_slice(corners);
    }
    let facing = twice_area(positions, corners);
    let is_backwards = |triangle: &[u32; 3]| twice_area(positions, triangle).dot(facing) < 0.0;
    let fan = corners[1..].windows(2).map(|side| [corners[0], side[0], side[1]]);
    // A fan is right unless it folds back over itself, as it may on a concave polygon.
    if fan.clone().any(|triangle| is_backwards(&triangle)) {
        let (x, y) = facing.normalize().any_orthonormal_pair();
        let points = corners.iter().map(|&corner| positions[corner as usize].as_dvec3());
        let flattened: Vec<_> = points.flat_map(|point| [point.dot(x), point.dot(y)]).collect();
        let ears = earcutr::earcut(&flattened, &[], 2).unwrap_or_default();
        for ear in ears.as_chunks::<3>().0 {
            let [a, b, c] = ear.map(|corner| corners[corner]);
            indices.extend(if is_backwards(&[a, b, c]) { [a, c, b] } else { [a, b, c] });
        }
    } else {
        fan.for_each(|triangle| indices.extend_from_slice(&triangle));
    }
}
