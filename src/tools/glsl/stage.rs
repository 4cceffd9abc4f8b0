//! Which stage of the pipeline a file is for.

use std::fmt;

use super::token::words;
pub use crate::gl::Stage;

impl Stage {
    /// The stage that a text is written for, by what only that stage may do.
    pub(crate) fn from_content(text: &str) -> Self {
        let words = words(text);
        let any = |names: &[&str]| names.iter().any(|name| words.contains(name));
        if any(&["EmitVertex", "EmitStreamVertex", "max_vertices"]) {
            Self::Geometry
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
            Self::Geometry => "geometry",
            Self::Fragment => "fragment",
        })
    }
}
