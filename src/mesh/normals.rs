//! Normals for a mesh that came without them.
//!
//! A normal is the average of the faces that meet smoothly at a point, each weighted by the
//! angle of its corner there, so that it does not matter how a surface was cut into triangles.

use glam::Vec3;

use super::Mesh;

/// Where a file does not say, faces meet in a crease if they differ by more than this. The
/// sides of a hexagonal nut are 60° apart, and those of a rough, eight-sided pipe 45°.
const CREASE_DEGREES: f32 = 55.0;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Smoothing {
    /// Smooth except at creases.
    #[default]
    ByAngle,
    /// Smooth with the faces of the same group, however sharply they meet.
    Group(u32),
    Flat,
}

/// What a triangle knows of the polygon that it was cut from.
#[derive(Clone, Copy, Default)]
pub struct Facet {
    /// Zero if the polygon has no area.
    pub normal: Vec3,
    pub smoothing: Smoothing,
}

/// All the faces at one point in space, which several vertices share along a uv seam.
#[derive(Clone, Copy, Default)]
struct Point {
    normal: Vec3,
    smoothing: Option<Smoothing>,
    /// Whether its corners may need different normals.
    creased: bool,
}

/// Replaces every normal that is zero, and splits vertices where their corners need several.
pub fn fill(mesh: &mut Mesh, facets: &[Facet]) {
    let all_angles = || (0..mesh.indices.len()).map(|corner| angle(mesh, corner)).collect();
    let (angles, (point_at, count)): (Vec<_>, _) =
        super::both(facets.len(), all_angles, || mesh.points());
    let smooth_corners = || {
        let smooth =
            |facet: &Facet| facet.smoothing != Smoothing::Flat && facet.normal != Vec3::ZERO;
        let triangles = facets.iter().enumerate().filter(move |(_, facet)| smooth(facet));
        triangles.flat_map(|(triangle, facet)| [0, 1, 2].map(|at| (3 * triangle + at, facet)))
    };

    // Most points are smooth all round, and one sum does for them.
    let mut points = vec![Point::default(); count];
    smooth_corners().for_each(|(corner, facet)| {
        let point = &mut points[point_at[corner] as usize];
        point.normal += facet.normal * angles[corner];
        point.creased |= *point.smoothing.get_or_insert(facet.smoothing) != facet.smoothing;
    });
    points.iter_mut().for_each(|point| point.normal = point.normal.normalize_or_zero());
    let near = (CREASE_DEGREES / 2.0).to_radians().cos();
    smooth_corners().for_each(|(corner, facet)| {
        let point = &mut points[point_at[corner] as usize];
        point.creased |=
            facet.smoothing == Smoothing::ByAngle && facet.normal.dot(point.normal) < near;
    });

    let mut setter = Setter::new(mesh);
    let mut creased = Vec::new();
    for (corner, &at) in point_at.iter().enumerate() {
        let (facet, point) = (&facets[corner / 3], &points[at as usize]);
        if facet.smoothing == Smoothing::Flat {
            setter.set(mesh, corner, [facet.normal, point.normal]);
        } else if point.creased && facet.normal != Vec3::ZERO {
            creased.push((at, corner as u32));
        } else {
            setter.set(mesh, corner, [point.normal, facet.normal]);
        }
    }
    creased.sort_unstable();
    for around in creased.chunk_by(|a, b| a.0 == b.0) {
        let corners = around.iter().map(|&(_, corner)| corner as usize).collect();
        for patch in patches(corners, facets, &point_at).chunk_by(|a, b| a.0 == b.0) {
            let weighted = |&(_, corner): &(_, usize)| facets[corner / 3].normal * angles[corner];
            let normal = patch.iter().map(weighted).sum::<Vec3>().normalize_or_zero();
            for &(_, corner) in patch {
                setter.set(mesh, corner, [normal, facets[corner / 3].normal]);
            }
        }
    }
    mesh.normals.iter_mut().filter(|normal| **normal == Vec3::ZERO).for_each(|n| *n = Vec3::Z);
}

/// The corner that is `steps` further round the same triangle.
fn further(corner: usize, steps: usize) -> usize {
    corner - corner % 3 + (corner + steps) % 3
}

fn angle(mesh: &Mesh, corner: usize) -> f32 {
    let position = |corner: usize| mesh.positions[mesh.indices[corner] as usize];
    let side = |steps| position(further(corner, steps)) - position(corner);
    let angle = side(1).angle_between(side(2));
    if angle.is_finite() { angle } else { 0.0 }
}

/// Sorts the corners at one point into patches that are smooth within themselves, and returns
/// each with the number of its patch.
fn patches(mut corners: Vec<usize>, facets: &[Facet], point_at: &[u32]) -> Vec<(usize, usize)> {
    let smooth = CREASE_DEGREES.to_radians().cos();
    // Two corners share an edge if one leaves the point along the edge by which the other arrives.
    let edge = |corner: usize, steps| match facets[corner / 3].smoothing {
        Smoothing::ByAngle => (Smoothing::ByAngle, point_at[further(corner, steps)]),
        group => (group, 0),
    };
    corners.sort_unstable_by_key(|&corner| edge(corner, 1));

    let mut leaders: Vec<_> = (0..corners.len()).collect();
    let leader = |leaders: &mut [usize], mut member: usize| {
        while leaders[member] != member {
            leaders[member] = leaders[leaders[member]];
            member = leaders[member];
        }
        member
    };
    for (this, &corner) in corners.iter().enumerate() {
        let facet = facets[corner / 3];
        let first = corners.partition_point(|&other| edge(other, 1) < edge(corner, 2));
        // A double-sided sheet has two faces there, and a mesh with many more has no right answer.
        let sharing = (first..corners.len()).take(4);
        for other in sharing.filter(|&other| edge(corners[other], 1) == edge(corner, 2)) {
            let gentle = facet.normal.dot(facets[corners[other] / 3].normal) > smooth;
            if gentle || facet.smoothing != Smoothing::ByAngle {
                let (a, b) = (leader(&mut leaders, this), leader(&mut leaders, other));
                leaders[a] = b;
            }
        }
    }
    let numbered = corners.iter().enumerate().map(|(i, &corner)| (leader(&mut leaders, i), corner));
    let mut patches: Vec<_> = numbered.collect();
    patches.sort_unstable();
    patches
}

/// Gives corners their normals, copying a vertex when it already has another.
struct Setter {
    /// The last copy of each vertex, or nothing if the file gave it a normal.
    latest: Vec<Option<u32>>,
}

impl Setter {
    fn new(mesh: &Mesh) -> Self {
        let lacking = |(index, normal): (u32, &Vec3)| (*normal == Vec3::ZERO).then_some(index);
        Self { latest: (0..).zip(&mesh.normals).map(lacking).collect() }
    }

    /// Takes the first choice unless it is zero, as it is where two faces cancel out.
    fn set(&mut self, mesh: &mut Mesh, corner: usize, [first, second]: [Vec3; 2]) {
        let normal = if first == Vec3::ZERO { second } else { first };
        let Some(vertex) = &mut self.latest[mesh.indices[corner] as usize] else { return };
        let present = mesh.normals[*vertex as usize];
        if normal != present && normal != Vec3::ZERO {
            if present != Vec3::ZERO {
                *vertex = mesh.copy_vertex(*vertex);
            }
            mesh.normals[*vertex as usize] = normal;
        }
        mesh.indices[corner] = *vertex;
    }
}
