//! Which stage of the pipeline a file is for.

use std::fmt;

use super::token::words;
pub use crate::gl::Stage;

impl Stage {
    pub(crate) const ALL: [Self; 6] = [
        Self::Vertex,
        Self::TessControl,
        Self::TessEvaluation,
        Self::Geometry,
        Self::Fragment,
        Self::Compute,
    ];

    /// Whether it comes between the vertex and the fragment stage, and so reads arrays of vertices.
    pub(crate) fn is_optional(self) -> bool {
        !matches!(self, Self::Vertex | Self::Fragment | Self::Compute)
    }

    pub(crate) fn tessellates(self) -> bool {
        matches!(self, Self::TessControl | Self::TessEvaluation)
    }

    /// Every stage that a text holds, in order. There is at least one.
    pub(crate) fn all_in(text: &str) -> Vec<Self> {
        let stages = super::dialect::sections::stages_in(text);
        if stages.is_empty() { vec![Self::from_content(text)] } else { stages }
    }

    /// The stage that a text is written for, by what only that stage may do.
    pub(crate) fn from_content(text: &str) -> Self {
        let words = words(text);
        let any = |names: &[&str]| names.iter().any(|name| words.contains(name));
        if any(&["EmitVertex", "EmitStreamVertex", "max_vertices"]) {
            Self::Geometry
        } else if any(&["local_size_x"]) {
            Self::Compute
        } else if any(&["gl_TessCoord"]) {
            Self::TessEvaluation
        } else if any(&["gl_TessLevelOuter", "gl_out"]) {
            Self::TessControl
        } else if any(&["gl_Position", "gl_Vertex", "ftransform", "attribute", "gl_VertexID"]) {
            Self::Vertex
        } else {
            Self::Fragment
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Vertex => "vertex",
            Self::TessControl => "tessellation control",
            Self::TessEvaluation => "tessellation evaluation",
            Self::Geometry => "geometry",
            Self::Fragment => "fragment",
            Self::Compute => "compute",
        })
    }
}
