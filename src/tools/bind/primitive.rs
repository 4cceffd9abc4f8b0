//! What a program wants to be drawn with, and a triangle mesh in that form.

use rustc_hash::FxHashMap;

use super::guess::Guesser;
use crate::mesh::Mesh;
use crate::tools::glsl::syntax::{Expr, ExprKind, Syntax, tokens};
use crate::tools::glsl::{Shader, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    Triangles,
    Points,
    Lines,
    LinesAdjacency,
    TrianglesAdjacency,
    /// With the number of vertices in each: 1, 2, 3, 4 or 16.
    Patches(u8),
}

impl Primitive {
    /// What the geometry shader takes. Without one, a shader that sizes or shades points gets points.
    pub(super) fn wanted_by(shaders: &[Shader], guesser: &Guesser) -> Self {
        if let Some(size) = patch_size(shaders) {
            return Self::Patches(size);
        }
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
            || shaders.iter().any(places_one_point)
            || guesser.mentions("gl_PointSize")
                && (!guesser.reads_surface()
                    || !guesser.reads_normals() && shaders.iter().any(divides_point_size))
                && !guesser.mentions("gl_FragCoord")
                && !shaders.iter().any(sets_specks);
        taken.unwrap_or(if points { Self::Points } else { Self::Triangles })
    }

    pub fn mode(self) -> u32 {
        match self {
            Self::Triangles => glow::TRIANGLES,
            Self::Points => glow::POINTS,
            Self::Lines => glow::LINES,
            Self::LinesAdjacency => glow::LINES_ADJACENCY,
            Self::TrianglesAdjacency => glow::TRIANGLES_ADJACENCY,
            Self::Patches(_) => glow::PATCHES,
        }
    }

    /// How many indices there are for each of the mesh's triangles.
    pub fn per_triangle(self) -> usize {
        match self {
            Self::Triangles | Self::Points | Self::Patches(1) => 3,
            Self::Lines | Self::TrianglesAdjacency | Self::Patches(2) => 6,
            Self::LinesAdjacency => 12,
            Self::Patches(size) => size.into(),
        }
    }

    /// The indices for the mesh's triangles, in their order. Each edge stands for a line.
    pub fn indices(self, mesh: &Mesh) -> Vec<u32> {
        let triangles = mesh.indices.as_chunks::<3>().0.iter();
        let edges = triangles.clone().flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]);
        match self {
            // A quad with its last two corners in one place is the triangle, in either order.
            Self::Patches(4) => triangles.flat_map(|&[a, b, c]| [a, b, c, c]).collect(),
            Self::Patches(16) => {
                let grid = |&[a, b, c]: &[u32; 3]| [[a, a, b, b], [a, a, b, b], [c; 4], [c; 4]];
                triangles.flat_map(grid).flatten().collect()
            }
            Self::Lines | Self::Patches(2) => edges.flat_map(|[a, b, _]| [a, b]).collect(),
            Self::Triangles | Self::Points | Self::Patches(_) => mesh.indices.clone(),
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

/// Whether a shader gives points a constant size at which they would hardly show.
fn sets_specks(shader: &Shader) -> bool {
    let Some(syntax) = shader.syntax() else { return false };
    syntax.expressions().any(|expr| {
        matches!(&expr.kind, ExprKind::Assign("=", target, size) if target.name() == Some("gl_PointSize")
            && syntax.constant(size).is_some_and(|size| size < 4.0))
    })
}

/// How many vertices the host would have put in a patch, if the program tessellates. That is mostly
/// as many as the control shader hands on, but a triangle may gain control points there.
fn patch_size(shaders: &[Shader]) -> Option<u8> {
    let stages = shaders.iter().filter(|shader| shader.stage.tessellates());
    let tokens: Vec<_> = stages.flat_map(|it| tokens(&it.text)).map(|token| token.text).collect();
    tokens.first()?;
    let stated = tokens.windows(3).find(|words| words[..2] == ["vertices", "="]);
    let by_index = tokens.windows(3).any(|words| words == ["gl_in", "[", "gl_InvocationID"]);
    let stated = stated.and_then(|words| words[2].parse().ok());
    Some(match stated {
        Some(1) if by_index => 1,
        _ if tokens.contains(&"triangles") => 3,
        Some(size @ (2 | 3 | 4 | 16)) => size,
        _ => 4,
    })
}

/// Whether points shrink with their distance, which nobody writes just in case.
fn divides_point_size(shader: &Shader) -> bool {
    let mut expressions = shader.syntax().into_iter().flat_map(|syntax| syntax.expressions());
    expressions.any(|expr| {
        matches!(&expr.kind, ExprKind::Assign(_, target, value) if target.name() == Some("gl_PointSize")
            && value.walk().any(|it| matches!(it.kind, ExprKind::Binary("/", ..))))
    })
}

/// Whether a vertex shader declares nothing and reads nothing, as in many a first lesson.
fn places_one_point(shader: &Shader) -> bool {
    let is_constant = |syntax: &Syntax| {
        let names: Vec<_> = syntax.expressions().filter_map(Expr::name).collect();
        names == ["gl_Position"]
            && syntax.globals().next().is_none()
            && !syntax.expressions().any(|it| matches!(it.kind, ExprKind::Call { .. }))
    };
    shader.stage == Stage::Vertex && !shader.supplied && shader.syntax().is_some_and(is_constant)
}
