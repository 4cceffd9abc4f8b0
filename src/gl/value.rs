//! Rust's numbers, vectors and matrices as values for uniforms.

use glam::*;

use super::{Scalar, Type};

/// One value of a GLSL type, or an array of them.
///
/// glam has no type for a `mat3x2`: write one out with [`Value::new`].
#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    pub ty: Type,
    /// Column after column. An `f64` holds every `float`, `int` and `uint` exactly.
    pub numbers: Vec<f64>,
}

impl Value {
    pub fn new<N: Into<f64>>(ty: Type, numbers: impl IntoIterator<Item = N>) -> Self {
        Self { ty, numbers: numbers.into_iter().map(Into::into).collect() }
    }
}

/// A Rust type that stands for one GLSL type.
pub trait Uniform: Copy {
    const TYPE: Type;
    fn numbers(self) -> impl Iterator<Item = f64>;
}

impl<T: Uniform> From<T> for Value {
    fn from(value: T) -> Self {
        Self::new(T::TYPE, value.numbers())
    }
}

impl<T: Uniform> From<&[T]> for Value {
    fn from(array: &[T]) -> Self {
        Self::new(T::TYPE, array.iter().flat_map(|element| element.numbers()))
    }
}

impl<T: Uniform, const N: usize> From<[T; N]> for Value {
    fn from(array: [T; N]) -> Self {
        array.as_slice().into()
    }
}

/// Each row below reads: Rust type, scalar, columns, rows, and how to get at the numbers.
macro_rules! uniforms {
    ($($rust:ty: $scalar:ident, $columns:literal, $rows:literal, $numbers:expr;)*) => {$(
        impl Uniform for $rust {
            const TYPE: Type = Type::new(Scalar::$scalar, $columns, $rows);
            fn numbers(self) -> impl Iterator<Item = f64> {
                $numbers(&self).into_iter().map(f64::from)
            }
        }
    )*};
}

fn alone<T: Copy>(number: &T) -> [T; 1] {
    [*number]
}

fn flags<T: Copy + Into<[bool; N]>, const N: usize>(vector: &T) -> [bool; N] {
    (*vector).into()
}

uniforms! {
    f32: Float, 1, 1, alone;
    Vec2: Float, 1, 2, Vec2::to_array;
    Vec3: Float, 1, 3, Vec3::to_array;
    Vec4: Float, 1, 4, Vec4::to_array;
    Mat2: Float, 2, 2, Mat2::to_cols_array;
    Mat3: Float, 3, 3, Mat3::to_cols_array;
    Mat4: Float, 4, 4, Mat4::to_cols_array;
    f64: Double, 1, 1, alone;
    DVec2: Double, 1, 2, DVec2::to_array;
    DVec3: Double, 1, 3, DVec3::to_array;
    DVec4: Double, 1, 4, DVec4::to_array;
    DMat2: Double, 2, 2, DMat2::to_cols_array;
    DMat3: Double, 3, 3, DMat3::to_cols_array;
    DMat4: Double, 4, 4, DMat4::to_cols_array;
    i32: Int, 1, 1, alone;
    IVec2: Int, 1, 2, IVec2::to_array;
    IVec3: Int, 1, 3, IVec3::to_array;
    IVec4: Int, 1, 4, IVec4::to_array;
    u32: Uint, 1, 1, alone;
    UVec2: Uint, 1, 2, UVec2::to_array;
    UVec3: Uint, 1, 3, UVec3::to_array;
    UVec4: Uint, 1, 4, UVec4::to_array;
    bool: Bool, 1, 1, alone;
    BVec2: Bool, 1, 2, flags;
    BVec3: Bool, 1, 3, flags;
    BVec4: Bool, 1, 4, flags;
}
