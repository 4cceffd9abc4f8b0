//! Query objects: questions that only the GPU can answer.

use glow::HasContext;

use super::context::Gl;
use super::error::Result;

pub struct Query {
    gl: Gl,
    id: glow::Query,
}

impl Query {
    /// `glGenQueries`, then `glBeginQuery` and `glEndQuery` around `draws`.
    ///
    /// The target says what to count: `TIME_ELAPSED` in nanoseconds, `SAMPLES_PASSED`, or
    /// `PRIMITIVES_GENERATED`.
    pub fn measure<T>(gl: &Gl, target: u32, draws: impl FnOnce() -> T) -> Result<(Self, T)> {
        // SAFETY: the context is current, and the id is the one just made.
        unsafe {
            let query = Self { gl: gl.clone(), id: gl.raw.create_query()? };
            gl.raw.begin_query(target, query.id);
            let outcome = draws();
            gl.raw.end_query(target);
            Ok((query, outcome))
        }
    }

    /// `glGetQueryObjectuiv`. The GPU runs behind the CPU, so this waits for it to catch up.
    pub fn result(&self) -> u32 {
        // SAFETY: the context is current, and the id lives as long as `self`.
        unsafe { self.gl.raw.get_query_parameter_u32(self.id, glow::QUERY_RESULT) }
    }
}

/// `glDeleteQueries`.
impl Drop for Query {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing uses the id after this.
        unsafe { self.gl.raw.delete_query(self.id) }
    }
}
