//! Buffer objects: arrays that live in the GPU's memory.

use std::rc::Rc;

use glow::HasContext;

use super::context::Gl;
use super::error::{Error, Result};
use super::types::{GlslType, Scalar, Type};

/// Plain bytes. What they mean is up to whoever binds the buffer.
pub struct Buffer {
    gl: Gl,
    id: glow::Buffer,
}

impl Buffer {
    /// `glGenBuffers`, `glBindBuffer` and `glBufferData`.
    pub fn new(gl: &Gl, bytes: &[u8]) -> Result<Self> {
        // glow counts offsets into a buffer in an `i32`.
        if i32::try_from(bytes.len()).is_err() {
            return Err(Error::Refused("a buffer cannot be larger than 2 GiB".to_owned()));
        }
        // SAFETY: the context is current, and the driver copies just the slice's bytes.
        unsafe {
            let buffer = Self { gl: gl.clone(), id: gl.raw.create_buffer()? };
            gl.raw.bind_buffer(glow::ARRAY_BUFFER, Some(buffer.id));
            gl.raw.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STATIC_DRAW);
            // If the driver ran out of memory, the buffer is shorter than a draw would expect.
            gl.check().map(|()| buffer)
        }
    }

    /// The name that OpenGL knows it by, for raw calls.
    pub fn raw(&self) -> glow::Buffer {
        self.id
    }
}

/// `glDeleteBuffers`.
impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing uses the id after this.
        unsafe { self.gl.raw.delete_buffer(self.id) }
    }
}

/// One attribute's values: a number or a vector for each vertex.
pub struct VertexBuffer {
    pub(super) buffer: Rc<Buffer>,
    pub(super) vertices: usize,
    pub(super) components: i32,
    /// `FLOAT`, `INT` or `UNSIGNED_INT`.
    pub(super) component_type: u32,
}

impl VertexBuffer {
    /// Copies the values to the GPU, with `glBufferData`.
    pub fn new<T: GlslType>(gl: &Gl, values: &[T]) -> Result<Self> {
        const { assert!(matches!(T::TYPE, Type { columns: 1, rows: 1..=4, .. })) };
        const { assert!(size_of::<T>() == 4 * T::TYPE.rows) };
        Ok(Self {
            buffer: Buffer::new(gl, bytemuck::cast_slice(values))?.into(),
            vertices: values.len(),
            components: T::TYPE.rows as i32,
            component_type: match T::TYPE.scalar {
                Scalar::Int => glow::INT,
                Scalar::Uint => glow::UNSIGNED_INT,
                _ => glow::FLOAT,
            },
        })
    }
}

/// Vertex numbers, three to a triangle, so that neighbouring triangles can share their corners.
pub struct IndexBuffer {
    pub(super) buffer: Buffer,
    pub(super) count: usize,
    pub(super) vertices_needed: usize,
}

impl IndexBuffer {
    /// Copies the indices to the GPU, with `glBufferData`.
    pub fn new(gl: &Gl, indices: &[u32]) -> Result<Self> {
        Ok(Self {
            buffer: Buffer::new(gl, bytemuck::cast_slice(indices))?,
            count: indices.len(),
            vertices_needed: indices.iter().copied().max().map_or(0, |last| last as usize + 1),
        })
    }
}
