//! Polygons, each given as the indices of its corners in order.

use earcut::Earcut;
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

/// For the worst outlines, ear clipping takes time by the square of the number of corners.
pub const MOST_CONCAVE_CORNERS: usize = 50_000;

/// Why a polygon cannot be cut into triangles that match it.
pub enum Fault {
    /// It is concave and has more than [`MOST_CONCAVE_CORNERS`]. No triangles were made.
    TooManyCorners,
    /// Its outline crosses itself, so the triangles that were made do not match it.
    SelfIntersecting,
}

/// Appends triangles that cover the polygon and face the way it does.
pub fn triangulate(
    positions: &[Vec3],
    corners: &[u32],
    indices: &mut Vec<u32>,
) -> Result<(), Fault> {
    if corners.len() == 3 {
        indices.extend_from_slice(corners);
        return Ok(());
    }
    let facing = twice_area(positions, corners);
    let is_backwards = |triangle: &[u32; 3]| twice_area(positions, triangle).dot(facing) < 0.0;
    let fan = corners[1..].windows(2).map(|side| [corners[0], side[0], side[1]]);
    // A fan is right unless it folds back over itself, as it may on a concave polygon.
    if !fan.clone().any(|triangle| is_backwards(&triangle)) {
        fan.for_each(|triangle| indices.extend_from_slice(&triangle));
        return Ok(());
    }
    if corners.len() > MOST_CONCAVE_CORNERS {
        return Err(Fault::TooManyCorners);
    }
    let (x, y) = facing.normalize().any_orthonormal_pair();
    let point = |corner: u32| positions[corner as usize].as_dvec3();
    let points = corners.iter().map(|&corner| point(corner) - point(corners[0]));
    let (mut clipper, mut ears) = (Earcut::new(), Vec::<usize>::new());
    clipper.earcut(points.map(|point| [point.dot(x), point.dot(y)]), &[], &mut ears);
    // The deviation is how far the area of the triangles is from that of the outline.
    let crosses_itself = clipper.last_deviation() > 1e-3;
    if crosses_itself && corners.len() == 4 {
        // A twisted quad has one ear, which alone would leave a hole in the surface.
        indices.extend(fan.flatten());
    } else {
        for ear in ears.as_chunks::<3>().0 {
            let [a, b, c] = ear.map(|corner| corners[corner]);
            indices.extend(if is_backwards(&[a, b, c]) { [a, c, b] } else { [a, b, c] });
        }
    }
    if crosses_itself { Err(Fault::SelfIntersecting) } else { Ok(()) }
}
