//! Uniform blocks: uniforms that are read from a buffer, where each has its offset.

use glow::HasContext;

use super::{Buffer, Program, Scalar, Variable};

#[derive(Clone, Debug)]
pub struct Block {
    pub name: String,
    /// How many bytes its buffer must hold.
    pub size: usize,
    pub members: Vec<Member>,
    index: u32,
}

/// A uniform in a block, and where the driver expects its bytes.
#[derive(Clone, Debug)]
pub struct Member {
    pub variable: Variable,
    offset: usize,
    array_stride: usize,
    matrix_stride: usize,
    row_major: bool,
}

impl Member {
    /// Puts numbers into the block's bytes, starting at one element of the array.
    pub fn write(&self, bytes: &mut [u8], first: usize, numbers: &[f64]) {
        let Variable { ty, len, .. } = self.variable;
        for (element, numbers) in (first..len).zip(numbers.chunks(ty.components())) {
            for (component, &number) in numbers.iter().enumerate() {
                let number: &[u8] = match ty.scalar {
                    Scalar::Double => &number.to_ne_bytes(),
                    Scalar::Float => &(number as f32).to_ne_bytes(),
                    Scalar::Int => &(number as i32).to_ne_bytes(),
                    _ => &(number as u32).to_ne_bytes(),
                };
                let (column, row) = (component / ty.rows, component % ty.rows);
                let (major, minor) = if self.row_major { (row, column) } else { (column, row) };
                let at = self.offset
                    + element * self.array_stride
                    + major * self.matrix_stride
                    + minor * number.len();
                bytes[at..][..number.len()].copy_from_slice(number);
            }
        }
    }
}

impl Program {
    /// `glGetActiveUniformBlockiv` and `glGetActiveUniformsiv`: each block and its layout.
    pub fn blocks(&self) -> Vec<Block> {
        let (raw, id) = (&self.gl.raw, self.id);
        // SAFETY: the context is current, and every index is below the count that the driver gave.
        unsafe {
            let ask = |uniform: usize, question| {
                raw.get_active_uniforms_parameter(id, &[uniform as u32], question)[0]
            };
            let member = |(uniform, variable): (usize, &Variable)| Member {
                variable: variable.clone(),
                offset: ask(uniform, glow::UNIFORM_OFFSET) as usize,
                array_stride: ask(uniform, glow::UNIFORM_ARRAY_STRIDE) as usize,
                matrix_stride: ask(uniform, glow::UNIFORM_MATRIX_STRIDE) as usize,
                row_major: ask(uniform, glow::UNIFORM_IS_ROW_MAJOR) != 0,
            };
            let block = |index: u32| Block {
                name: raw.get_active_uniform_block_name(id, index),
                size: raw.get_active_uniform_block_parameter_i32(
                    id,
                    index,
                    glow::UNIFORM_BLOCK_DATA_SIZE,
                ) as usize,
                members: (self.uniforms().iter().enumerate())
                    .filter(|&(uniform, _)| ask(uniform, glow::UNIFORM_BLOCK_INDEX) == index as i32)
                    .map(member)
                    .collect(),
                index,
            };
            (0..raw.get_program_parameter_i32(id, glow::ACTIVE_UNIFORM_BLOCKS) as u32)
                .map(block)
                .collect()
        }
    }

    /// `glUniformBlockBinding`: the block reads from the same buffer as another program's.
    pub fn share_block(&self, block: &Block, other: &Block) {
        // SAFETY: the context is current, and the id lives as long as `self`.
        unsafe { self.gl.raw.uniform_block_binding(self.id, block.index, other.index) }
    }

    /// `glUniformBlockBinding` and `glBindBufferBase`: the block reads from `buffer`.
    pub fn bind_block(&self, block: &Block, buffer: &Buffer) {
        assert!(buffer.size() >= block.size, "the buffer is smaller than block `{}`", block.name);
        // SAFETY: the context is current, both objects are alive, and the buffer is large enough.
        unsafe {
            self.gl.raw.uniform_block_binding(self.id, block.index, block.index);
            self.gl.raw.bind_buffer_base(glow::UNIFORM_BUFFER, block.index, Some(buffer.id));
        }
    }
}
