//! Meshes made from a formula. Each has normals and uvs, and its fronts face outwards.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::{Mesh, Part};

/// Radius 1, with the poles on Y. The uv seam is at the back, and `u` grows to the right.
pub fn sphere(segments: u32, rings: u32) -> Mesh {
    sheet(segments, rings, |uv| {
        let (longitude, from_south) = ((uv.x - 0.5) * TAU, uv.y * PI);
        // sin(PI) is not quite 0 in f32, and a pole has to be one point.
        let radius = from_south.sin().max(0.0);
        let position = vec3(radius * longitude.sin(), -from_south.cos(), radius * longitude.cos());
        (position, position)
    })
}

/// From -1 to 1 on each axis. Every face shows a whole image, upright on the four sides.
pub fn cube() -> Mesh {
    let sides = [Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X].map(|normal| (normal, Vec3::Y));
    let lids = [(Vec3::Y, Vec3::NEG_Z), (Vec3::NEG_Y, Vec3::Z)];
    let mut mesh = Mesh::default();
    for (normal, up) in sides.into_iter().chain(lids) {
        add_sheet(&mut mesh, 1, 1, |uv| {
            let across = uv * 2.0 - 1.0;
            (normal + across.x * up.cross(normal) + across.y * up, normal)
        });
    }
    mesh
}

/// From -1 to 1 in X and Y, facing +Z: with no camera it fills the picture.
pub fn quad() -> Mesh {
    sheet(1, 1, |uv| ((uv * 2.0 - 1.0).extend(0.0), Vec3::Z))
}

/// A ring of radius 1 about the Y axis, made of a tube of radius 0.4.
pub fn torus(segments: u32, sides: u32) -> Mesh {
    sheet(segments, sides, |uv| {
        let angles = (uv - 0.5) * TAU;
        let outwards = vec3(angles.x.sin(), 0.0, angles.x.cos());
        let normal = outwards * angles.y.cos() + Vec3::Y * angles.y.sin();
        (outwards + 0.4 * normal, normal)
    })
}

/// A trefoil knot of radius 1.3 that faces +Z. `v` goes once round the tube, and `u` from 0 to 8
/// along it, which keeps texels nearly square.
pub fn knot(segments: u32, sides: u32) -> Mesh {
    const TUBE: f32 = 0.22;
    let curve = |t: f32| {
        // A small circle, and a large one that goes round twice as fast the other way.
        let (once, twice) = (Vec2::from_angle(t), 2.0 * Vec2::from_angle(-2.0 * t));
        0.36 * vec3(once.y - twice.y, twice.x - once.x, 1.2 * (3.0 * t).sin())
    };
    let heading = |t: f32| (curve(t + 0.01) - curve(t - 0.01)).normalize();
    let steps = evenly_spaced(curve, segments);

    // Carry one direction along the curve without turning it, so that the texture does not shear.
    let mut across = vec![Vec3::Y];
    for pair in steps.windows(2) {
        let bend = Quat::from_rotation_arc(heading(pair[0]), heading(pair[1]));
        across.push((bend * across[across.len() - 1]).normalize());
    }
    // It comes home turned by some angle, which is shared out along the whole length.
    let home = across[segments as usize];
    let twist = home.cross(Vec3::Y).dot(heading(0.0)).atan2(home.y);

    let mut mesh = sheet(segments, sides, |uv| {
        let step = (uv.x * segments as f32).round() as usize;
        let turn = Quat::from_axis_angle(heading(steps[step]), twist * uv.x - TAU * uv.y);
        let normal = (turn * across[step]).normalize();
        (curve(steps[step]) + TUBE * normal, normal)
    });
    mesh.uvs.iter_mut().for_each(|uv| uv.x *= 8.0);
    mesh
}

/// Rolling hills from -5 to 5 in X and Z. Seen from above with -Z away, an image is upright.
pub fn terrain(cells: u32) -> Mesh {
    sheet(cells, cells, |uv| {
        let (x, z) = (uv.x * 10.0 - 5.0, 5.0 - uv.y * 10.0);
        let rise = |dx, dz| terrain_height(x + dx, z + dz) - terrain_height(x - dx, z - dz);
        let normal = vec3(-rise(0.01, 0.0), 0.02, -rise(0.0, 0.01)).normalize();
        (vec3(x, terrain_height(x, z), z), normal)
    })
}

/// The height of [`terrain`] over a point: a few round hills on gentle waves.
pub fn terrain_height(x: f32, z: f32) -> f32 {
    let hill = |at: Vec2, width: f32, height: f32| {
        height * (-vec2(x, z).distance_squared(at) / (width * width)).exp()
    };
    hill(vec2(-2.4, -2.5), 1.6, 1.5)
        + hill(vec2(2.9, -1.6), 1.3, 1.1)
        + hill(vec2(-3.0, 1.9), 1.2, 0.7)
        + hill(vec2(1.7, 3.0), 1.1, 0.5)
        + hill(vec2(0.1, 0.3), 1.7, -0.35)
        + 0.13 * (1.3 * x + 0.6 * z).sin() * (1.1 * z - 0.4 * x + 1.0).cos()
        + 0.04 * (2.7 * x - 1.0).sin() * (2.3 * z + 0.5).sin()
}

/// The parameters from 0 to 2π that cut a closed curve into pieces of one length.
fn evenly_spaced(curve: impl Fn(f32) -> Vec3, pieces: u32) -> Vec<f32> {
    const SAMPLES: usize = 1024;
    let parameter = |sample: f32| sample / SAMPLES as f32 * TAU;
    let mut lengths = vec![0.0];
    for sample in 0..SAMPLES {
        let [from, to] = [sample, sample + 1].map(|sample| curve(parameter(sample as f32)));
        lengths.push(lengths[sample] + from.distance(to));
    }
    let cut = |piece: u32| {
        let length = lengths[SAMPLES] * piece as f32 / pieces as f32;
        let sample = lengths.partition_point(|&l| l < length).clamp(1, SAMPLES) - 1;
        let within = (length - lengths[sample]) / (lengths[sample + 1] - lengths[sample]);
        parameter(sample as f32 + within)
    };
    (0..=pieces).map(cut).collect()
}

/// A grid over the unit square, bent by `surface`, which gives the position and normal at a uv.
pub fn sheet(columns: u32, rows: u32, surface: impl Fn(Vec2) -> (Vec3, Vec3)) -> Mesh {
    let mut mesh = Mesh::default();
    add_sheet(&mut mesh, columns, rows, surface);
    mesh
}

fn add_sheet(mesh: &mut Mesh, columns: u32, rows: u32, surface: impl Fn(Vec2) -> (Vec3, Vec3)) {
    let first = mesh.positions.len() as u32;
    for row in 0..=rows {
        for column in 0..=columns {
            let uv = vec2(column as f32 / columns as f32, row as f32 / rows as f32);
            let (position, normal) = surface(uv);
            mesh.positions.push(position);
            mesh.normals.push(normal);
            mesh.uvs.push(uv);
        }
    }
    for row in 0..rows {
        for column in 0..columns {
            let below = first + row * (columns + 1) + column;
            let above = below + columns + 1;
            for triangle in [[below, below + 1, above + 1], [below, above + 1, above]] {
                let [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
                // At a pole one side of the cell has no length, and one triangle is enough.
                if a != b && b != c {
                    mesh.indices.extend(triangle);
                }
            }
        }
    }
    mesh.parts = vec![Part { indices: 0..mesh.indices.len(), material: None }];
}
