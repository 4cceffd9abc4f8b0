//! STL: a list of flat triangles, in binary or as text.

use std::path::Path;

use glam::{DVec3, Vec3};

use super::draft::{Draft, check_count};
use super::text::{self, Words};
use crate::finding::Finding;
use crate::mesh::polygon;

/// The bytes before the count of triangles, and the bytes of each triangle, in a binary file.
const HEADER: usize = 80;
const TRIANGLE: u64 = 50;

pub fn parse(bytes: &[u8], _: &Path, origin: DVec3) -> Result<Draft, Finding> {
    let mut draft = Draft::default();
    let count =
        bytes.get(HEADER..).and_then(|rest| rest.first_chunk()).map(|n| u32::from_le_bytes(*n));
    let room = bytes.len().saturating_sub(HEADER + 4) as u64 / TRIANGLE;
    // Many binary files start with `solid` too. Four characters would make a count beyond any room.
    draft.mesh.positions = match count {
        Some(count) if u64::from(count) <= room => binary(bytes, count, origin)?,
        _ => match (text::decoded(bytes)?, count) {
            (text, Some(count)) if text.iter().take(2 * HEADER).any(|byte| *byte == 0) => {
                let message =
                    format!("the file is cut short: it has {room} of its {count} triangles");
                return Err(Finding::error(message));
            }
            (text, _) => ascii(&text, origin)?,
        },
    };
    let mesh = &mut draft.mesh;
    mesh.indices = (0..mesh.positions.len() as u32).collect();
    // The file's own normals are often zero or stale, and the order of the corners says the same.
    for corners in mesh.indices.chunks(3) {
        mesh.normals.extend([polygon::normal(&mesh.positions, corners).normalize_or(Vec3::Z); 3]);
    }
    Ok(draft)
}

fn binary(bytes: &[u8], count: u32, origin: DVec3) -> Result<Vec<Vec3>, Finding> {
    check_count(count.into(), "triangles")?;
    // Each is a normal, three corners and two spare bytes.
    let triangles = bytes[HEADER + 4..].as_chunks::<{ TRIANGLE as usize }>().0;
    let mut positions = Vec::with_capacity(3 * count as usize);
    for triangle in &triangles[..count as usize] {
        let numbers = triangle.as_chunks().0;
        let corner = |at: usize| {
            Vec3::from_array([0, 1, 2].map(|axis| f32::from_le_bytes(numbers[at + axis])))
        };
        positions.extend([3, 6, 9].map(|at| (corner(at).as_dvec3() - origin).as_vec3()));
    }
    Ok(positions)
}

fn ascii(text: &[u8], origin: DVec3) -> Result<Vec<Vec3>, Finding> {
    let (mut words, mut positions) = (Words::new(text, 0), Vec::new());
    // How many corners the current facet has, and whether a solid has yet to end.
    let (mut corners, mut is_open) = (0, false);
    while words.next_line() {
        let keyword = words.word().unwrap_or_default();
        let is = |name: &str| keyword.eq_ignore_ascii_case(name.as_bytes());
        if is("vertex") {
            let position = DVec3::new(words.number()?, words.number()?, words.number()?);
            positions.push((position - origin).as_vec3());
            corners += 1;
        } else if is("endloop") || is("endfacet") || is("end") {
            if !matches!(std::mem::take(&mut corners), 0 | 3) {
                return Err(words.error("this facet does not have three vertices"));
            }
            is_open &=
                !is("end") || words.word().is_some_and(|it| !it.eq_ignore_ascii_case(b"solid"));
        } else if is("solid") || is("endsolid") {
            is_open = is("solid");
        } else if !(is("facet") || is("outer") || is("color")) {
            return Err(words.error("this is not a line of an STL file"));
        }
    }
    if is_open || corners > 0 {
        return Err(Finding::error("the file is cut short: it has no `endsolid`"));
    }
    check_count(positions.len() as u64 / 3, "triangles")?;
    Ok(positions)
}
