//! Which stage of the pipeline a file is for.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::token::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Stage {
    Vertex,
    Geometry,
    Fragment,
}

impl Stage {
    /// The stage that a name states: `a.vert`, `a.FS`, `a.vert.glsl`, `a_vs.glsl`, `vertex.txt`.
    pub fn from_name(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let (stem, ending) = name.rsplit_once('.')?;
        if !matches!(ending, "glsl" | "txt" | "essl" | "hlsl" | "shader") {
            return Self::from_word(ending);
        }
        let stem = stem.trim_end_matches(".glsl").trim_end_matches("shader");
        stem.trim_end_matches(['_', '-']).rsplit(['.', '_', '-']).next().and_then(Self::from_word)
    }

    fn from_word(word: &str) -> Option<Self> {
        match word {
            "vert" | "vs" | "vsh" | "vp" | "vertex" | "vertexshader" | "glslv" | "vshader" => {
                Some(Self::Vertex)
            }
            "geom" | "gs" | "gsh" | "gp" | "geometry" | "geometryshader" | "glslg" => {
                Some(Self::Geometry)
            }
            "frag" | "fs" | "fsh" | "fp" | "fragment" | "fragmentshader" | "glslf" | "fshader" => {
                Some(Self::Fragment)
            }
            _ => None,
        }
    }

    /// The stage that a text is written for, by what only that stage may do.
    pub fn from_content(text: &str) -> Self {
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
