//! Carries a program to GLSL 3.30 or GLSL ES 3.00, keeping its comments, names and layout.
//!
//! Each step edits the text in place. The steps that need no types work on tokens, and so reach
//! into macros and into the branches of an `#if` that are not taken. The others pass over a shader
//! that does not parse: what they would have changed does not compile, and the driver says why.

mod built_ins;
mod conversions;
mod es;
mod from_es;
mod habits;
mod initializers;
mod merge;
mod place;
pub mod remarks;
mod reserved;
mod rewrite;
mod samplers;
mod stages;
mod webgl;
mod words;

pub use built_ins::{as_built_in, built_in_name};
pub use initializers::{LEAD, starting_values, with_initializers};
pub use place::{after_main, before_main, on_top};
pub use reserved::spellings;
pub use webgl::for_webgl;

use super::syntax::{directives, with_large_stack};
use super::{Shader, Stage, Version};
use crate::finding::Finding;

/// How many pixels wide a point is drawn, where the shader does not say.
pub const POINT_SIZE: f32 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// `#version 330 core`.
    Core,
    /// `#version 300 es`.
    Es,
    /// `#version 330 core`, less what SPIR-V and HLSL do not have.
    ForHlsl,
}

impl Target {
    pub fn version(self) -> Version {
        match self {
            Self::Es => Version { es: true, ..Version::desktop(300) },
            Self::Core | Self::ForHlsl => Version::desktop(330),
        }
    }

    /// Whether every driver of this kind takes the program as it is.
    pub fn accepts(self, shaders: &[Shader]) -> bool {
        let count = |stage| shaders.iter().filter(|shader| shader.stage == stage).count();
        let has_stages = [Stage::Vertex, Stage::Fragment]
            .map(count)
            .into_iter()
            .all(|count| count == 1 || count > 1 && self != Self::Es);
        let is_whole = has_stages || count(Stage::Compute) > 0;
        is_whole && shaders.iter().all(|shader| self.speaks(shader))
    }

    pub fn speaks(self, shader: &Shader) -> bool {
        let version = shader.version();
        match self {
            Self::Es => version.es,
            Self::Core | Self::ForHlsl => {
                version.number >= 140
                    && !version.es
                    && !version.compatibility
                    && !words::has_old(shader)
            }
        }
    }
}

/// The program in the target's dialect, with both of its stages. Only [`Target::Core`] lets a
/// stage stay in several files.
pub fn upgrade(shaders: &[Shader], target: Target) -> Result<Vec<Shader>, Finding> {
    with_large_stack(|| apply_steps(shaders, target))
}

fn apply_steps(shaders: &[Shader], target: Target) -> Result<Vec<Shader>, Finding> {
    let is_es = shaders.iter().any(|shader| shader.version().es);
    let restore = |shader| initializers::restore(shader).unwrap_or_else(|| Shader::clone(shader));
    let mut shaders = stages::complete(&shaders.iter().map(restore).collect::<Vec<_>>(), target)?;
    if target != Target::Es {
        shaders = shaders.iter().map(from_es::keep_built_ins).collect();
    }
    shaders = reserved::rename(&shaders, target).iter().map(habits::mend).collect();
    shaders = words::modernize(&shaders, target)?;
    if target != Target::Core {
        shaders = merge::stages(&shaders);
    }
    let each = |shader: Shader| {
        let mut shader = samplers::unroll_choices(&shader)?;
        if target != Target::Core {
            shader = samplers::flatten(&shader, target)?;
        }
        if target == Target::Es { es::from_330(&shader, is_es) } else { Ok(shader) }
    };
    shaders.into_iter().map(each).collect()
}

/// A ported shader with another version line.
pub fn with_version(shader: &Shader, version: Version) -> Shader {
    let tokens = place::code(&shader.text);
    let line = directives(&tokens).find(|line| line.name == "version");
    shader.edited(line.map(|line| (line.span, version.to_string())))
}
