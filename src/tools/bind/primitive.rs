//! What a program wants to be drawn with, and a triangle mesh in that form.

use rustc_hash::FxHashMap;

use super::guess::Guesser;
use crate::mesh::Mesh;
use crate::tools::glsl::syntax::tokens;
use crate::tools::glsl::{Shader, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    Triangles,
    Points,
    Lines,
    LinesAdjacency,
    TrianglesAdjacency,
}

impl Primitive {
    /// What the geometry shader takes. Without one, a shader that sizes or shades points gets points.
    pub(super) fn wanted_by(shaders: &[Shader], guesser: &Guesser) -> Self {
        let geometry = shaders.iter().filter(|shader| shader.stage == Stage::Geometry);
        let tokens: Vec<_> =
            geometry.flat_map(|shader| tokens(&shader.text)).map(|token| token.text).collect();
        let layouts = tokens.split(|&text| text == ";").filter(|line| line.ends_with(&[")", "in"]));
        let taken = layouts.flatten().find_map(|word| match *word {
            "points" => Some(Self::Points),
            "lines" => Some(Self::Lines),
            "lines_adjacency" => Some(Self::LinesAdjacency),
            "triangles" => Some(Self::Triangles),
            "triangles_adjacency" => Some(Self::TrianglesAdjacency),
            _ => None,
        });
        // Many shaders set a point size just in case, and light a surface all the same.
        let points = guesser.mentions("gl_PointCoord")
            || guesser.mentions("gl_PointSize") && !guesser.reads_surface();
        taken.unwrap_or(if points { Self::Points } else { Self::Triangles })
    }

    pub fn mode(self) -> u32 {
        match self {
            Self::Triangles => glow::TRIANGLES,
            Self::Points => glow::POINTS,
            Self::Lines => glow::LINES,
            Self::LinesAdjacency => glow::LINES_ADJACENCY,
            Self::TrianglesAdjacency => glow::TRIANGLES_ADJACENCY,
        }
    }

    /// How many indices there are for each of the mesh's own.
    pub fn growth(self) -> usize {
        match self {
            Self::Triangles | Self::Points => 1,
            Self::Lines | Self::TrianglesAdjacency => 2,
            Self::LinesAdjacency => 4,
        }
    }

    /// The indices for the mesh's triangles, in their order. Each edge stands for a line.
    pub fn indices(self, mesh: &Mesh) -> Vec<u32> {
        let triangles = mesh.indices.as_chunks::<3>().0.iter();
        let edges = triangles.flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]);
        match self {
            Self::Triangles | Self::Points => mesh.indices.clone(),
            Self::Lines => edges.flat_map(|[a, b, _]| [a, b]).collect(),
            Self::LinesAdjacency => edges.flat_map(|[a, b, c]| [c, a, b, c]).collect(),
            Self::TrianglesAdjacency => {
                // By position, since a seam in the uvs is no gap in the surface.
                let at = |index: u32| {
                    (mesh.positions[index as usize] + 0.0).to_array().map(f32::to_bits)
                };
                let across: FxHashMap<_, _> =
                    edges.clone().map(|[a, b, c]| ([at(b), at(a)], c)).collect();
                edges
                    .flat_map(|[a, b, c]| [a, *across.get(&[at(a), at(b)]).unwrap_or(&c)])
                    .collect()
            }
        }
    }
}
