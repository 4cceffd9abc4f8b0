//! Uniforms: the inputs of a program that stay the same for a whole draw.

use bytemuck::cast_slice;
use glow::{HasContext, UniformLocation};

use super::context::Gl;
use super::types::{GlslType, Scalar, Type};

impl Gl {
    /// The `glUniform*v` that fits the value: C has no overloading, so each type has its own.
    ///
    /// It writes to the program in use. As with C's -1, `None` is passed over. If the shader
    /// declares another type, OpenGL sets nothing, and [`Gl::check`] reports an error.
    pub fn uniform<V: Uniform>(&self, location: Option<UniformLocation>, value: V) {
        let Type { scalar, columns, rows } = V::Element::TYPE;
        let (raw, at, elements) = (&self.raw, location.as_ref(), value.elements());
        let values = elements.as_ref();
        // SAFETY: the context is current, and each call takes its count from the slice's length.
        unsafe {
            match (scalar, columns, rows) {
                (Scalar::Float, 1, 1) => raw.uniform_1_f32_slice(at, cast_slice(values)),
                (Scalar::Float, 1, 2) => raw.uniform_2_f32_slice(at, cast_slice(values)),
                (Scalar::Float, 1, 3) => raw.uniform_3_f32_slice(at, cast_slice(values)),
                (Scalar::Float, 1, _) => raw.uniform_4_f32_slice(at, cast_slice(values)),
                (Scalar::Uint, 1, 1) => raw.uniform_1_u32_slice(at, cast_slice(values)),
                (Scalar::Uint, 1, 2) => raw.uniform_2_u32_slice(at, cast_slice(values)),
                (Scalar::Uint, 1, 3) => raw.uniform_3_u32_slice(at, cast_slice(values)),
                (Scalar::Uint, 1, _) => raw.uniform_4_u32_slice(at, cast_slice(values)),
                (_, 1, 1) => raw.uniform_1_i32_slice(at, cast_slice(values)),
                (_, 1, 2) => raw.uniform_2_i32_slice(at, cast_slice(values)),
                (_, 1, 3) => raw.uniform_3_i32_slice(at, cast_slice(values)),
                (_, 1, _) => raw.uniform_4_i32_slice(at, cast_slice(values)),
                // glam stores a matrix column after column, as OpenGL does: no transposing.
                (_, 2, _) => raw.uniform_matrix_2_f32_slice(at, false, cast_slice(values)),
                (_, 3, _) => raw.uniform_matrix_3_f32_slice(at, false, cast_slice(values)),
                (_, _, _) => raw.uniform_matrix_4_f32_slice(at, false, cast_slice(values)),
            }
        }
    }
}

/// A value for a uniform: a number, a `bool`, a vector, a matrix, or an array or slice.
pub trait Uniform {
    type Element: GlslType;
    fn elements(self) -> impl AsRef<[Self::Element]>;
}

impl<T: GlslType> Uniform for T {
    type Element = T;
    fn elements(self) -> impl AsRef<[T]> {
        [self]
    }
}

impl<T: GlslType, const N: usize> Uniform for [T; N] {
    type Element = T;
    fn elements(self) -> impl AsRef<[T]> {
        self
    }
}

impl<T: GlslType> Uniform for &[T] {
    type Element = T;
    fn elements(self) -> impl AsRef<[T]> {
        self
    }
}

/// OpenGL has no call for a `bool`, and takes 0 or 1.
impl Uniform for bool {
    type Element = i32;
    fn elements(self) -> impl AsRef<[i32]> {
        [self.into()]
    }
}

/// To Rust, a plain `1.0` is an `f64`.
impl Uniform for f64 {
    type Element = f32;
    fn elements(self) -> impl AsRef<[f32]> {
        [self as f32]
    }
}
