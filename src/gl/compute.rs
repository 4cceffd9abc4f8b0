//! Compute shaders, which OpenGL has since 4.3. They run on a grid, with no triangles at all.

use glam::UVec3;
use glow::HasContext;

use super::{Format, Gl, Texture};

impl Gl {
    /// `glDispatchCompute`: runs the current program for each of these work groups. Then
    /// `glMemoryBarrier`, without which later calls might not see what it wrote.
    pub fn dispatch_compute(&self, groups: UVec3) {
        // SAFETY: the context is current.
        unsafe {
            self.raw.dispatch_compute(groups.x, groups.y, groups.z);
            self.raw.memory_barrier(glow::ALL_BARRIER_BITS);
        }
    }
}

impl Texture {
    /// `glBindImageTexture`: lets a shader write single texels, through an `image2D`.
    pub fn bind_image(&self, unit: u32, format: Format) {
        let (raw, id) = (&self.gl.raw, Some(self.id));
        // SAFETY: the context is current, and the id lives as long as `self`.
        unsafe { raw.bind_image_texture(unit, id, 0, false, 0, glow::WRITE_ONLY, format.internal) }
    }
}
