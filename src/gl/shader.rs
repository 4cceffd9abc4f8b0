//! A shader object: one piece of GLSL, compiled for one stage.

use glow::HasContext;

use super::{Error, Gl, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Stage {
    /// Runs for each vertex, and says where it lands.
    Vertex = glow::VERTEX_SHADER,
    /// Runs for each point, line or triangle, and may emit others in its place.
    Geometry = glow::GEOMETRY_SHADER,
    /// Runs for each pixel that a triangle covers, and says what colour it is.
    Fragment = glow::FRAGMENT_SHADER,
    /// Runs for each cell of a grid, in a program of its own.
    Compute = glow::COMPUTE_SHADER,
}

pub struct Shader {
    gl: Gl,
    pub(super) id: glow::Shader,
}

impl Shader {
    /// `glCreateShader`, `glShaderSource`, `glCompileShader`, then `glGetShaderiv` for the status.
    pub fn compile(gl: &Gl, stage: Stage, source: &str) -> Result<Self> {
        // SAFETY: the context is current, and the id is the one just made.
        unsafe {
            let shader = Self { gl: gl.clone(), id: gl.raw.create_shader(stage as u32)? };
            gl.raw.shader_source(shader.id, source);
            gl.raw.compile_shader(shader.id);
            if !gl.raw.get_shader_compile_status(shader.id) {
                return Err(Error::Compile { log: shader.log() });
            }
            Ok(shader)
        }
    }

    /// `glGetShaderInfoLog`. Read it after a success too: that is where the warnings are.
    pub fn log(&self) -> String {
        // SAFETY: the context is current, and the id lives as long as `self`.
        unsafe { self.gl.raw.get_shader_info_log(self.id) }
    }
}

/// `glDeleteShader`. A program that was linked from it does not need it any more.
impl Drop for Shader {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing uses the id after this.
        unsafe { self.gl.raw.delete_shader(self.id) }
    }
}
