//! GLSL's types, and the Rust types that stand for them.

use std::fmt;

use bytemuck::Pod;
use glam::{IVec2, IVec3, IVec4, Mat2, Mat3, Mat4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec4};
use glow as gl;

/// What each component of a value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Float,
    Double,
    Int,
    Uint,
    Bool,
    /// A sampler or an image, with the driver's enum for it, such as `SAMPLER_2D`.
    /// Its value is the number of a texture unit.
    Sampler(u32),
}

/// A `float` is 1 column of 1 row, a `vec3` is 1 column of 3, and a `mat4` is 4 columns of 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    pub scalar: Scalar,
    pub columns: usize,
    pub rows: usize,
}

/// The enums of the scalars and the vectors, by length.
const VECTORS: [(Scalar, [u32; 4]); 5] = [
    (Scalar::Float, [gl::FLOAT, gl::FLOAT_VEC2, gl::FLOAT_VEC3, gl::FLOAT_VEC4]),
    (Scalar::Double, [gl::DOUBLE, gl::DOUBLE_VEC2, gl::DOUBLE_VEC3, gl::DOUBLE_VEC4]),
    (Scalar::Int, [gl::INT, gl::INT_VEC2, gl::INT_VEC3, gl::INT_VEC4]),
    (
        Scalar::Uint,
        [gl::UNSIGNED_INT, gl::UNSIGNED_INT_VEC2, gl::UNSIGNED_INT_VEC3, gl::UNSIGNED_INT_VEC4],
    ),
    (Scalar::Bool, [gl::BOOL, gl::BOOL_VEC2, gl::BOOL_VEC3, gl::BOOL_VEC4]),
];

/// The enums of the matrices: for each number of columns, those with 2, 3 and 4 rows.
const MATRICES: [(Scalar, usize, [u32; 3]); 6] = [
    (Scalar::Float, 2, [gl::FLOAT_MAT2, gl::FLOAT_MAT2x3, gl::FLOAT_MAT2x4]),
    (Scalar::Float, 3, [gl::FLOAT_MAT3x2, gl::FLOAT_MAT3, gl::FLOAT_MAT3x4]),
    (Scalar::Float, 4, [gl::FLOAT_MAT4x2, gl::FLOAT_MAT4x3, gl::FLOAT_MAT4]),
    (Scalar::Double, 2, [gl::DOUBLE_MAT2, gl::DOUBLE_MAT2x3, gl::DOUBLE_MAT2x4]),
    (Scalar::Double, 3, [gl::DOUBLE_MAT3x2, gl::DOUBLE_MAT3, gl::DOUBLE_MAT3x4]),
    (Scalar::Double, 4, [gl::DOUBLE_MAT4x2, gl::DOUBLE_MAT4x3, gl::DOUBLE_MAT4]),
];

impl Type {
    pub const fn new(scalar: Scalar, columns: usize, rows: usize) -> Self {
        Self { scalar, columns, rows }
    }

    /// Reads the enum that `glGetActiveUniform` and `glGetActiveAttrib` give.
    pub(super) fn from_gl(code: u32) -> Self {
        let place = |codes: &[u32]| codes.iter().position(|&other| other == code);
        let vector = VECTORS
            .iter()
            .find_map(|(scalar, codes)| Some(Self::new(*scalar, 1, place(codes)? + 1)));
        let matrix = MATRICES.iter().find_map(|(scalar, columns, codes)| {
            Some(Self::new(*scalar, *columns, place(codes)? + 2))
        });
        vector.or(matrix).unwrap_or(Self::new(Scalar::Sampler(code), 1, 1))
    }

    /// How many numbers one value of this type holds.
    pub fn components(self) -> usize {
        self.columns * self.rows
    }

    pub fn is_sampler(self) -> bool {
        matches!(self.scalar, Scalar::Sampler(_))
    }

    /// Whether a uniform of this type may be set from a value of another. Bools and samplers are
    /// set from ints.
    pub fn accepts(self, given: Self) -> bool {
        let is_set_from_int = self.scalar == Scalar::Bool || self.is_sampler();
        given == if is_set_from_int { Self { scalar: Scalar::Int, ..self } } else { self }
    }
}

/// The name that GLSL gives the type.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (alone, prefix) = match self.scalar {
            Scalar::Float => ("float", ""),
            Scalar::Double => ("double", "d"),
            Scalar::Int => ("int", "i"),
            Scalar::Uint => ("uint", "u"),
            Scalar::Bool => ("bool", "b"),
            Scalar::Sampler(_) => ("sampler", ""),
        };
        match (self.columns, self.rows) {
            (1, 1) => f.write_str(alone),
            (1, rows) => write!(f, "{prefix}vec{rows}"),
            (columns, rows) if columns == rows => write!(f, "{prefix}mat{columns}"),
            (columns, rows) => write!(f, "{prefix}mat{columns}x{rows}"),
        }
    }
}

/// A Rust type that holds the same numbers as a GLSL type, in the same order.
pub trait GlslType: Pod {
    const TYPE: Type;
}

macro_rules! glsl_types {
    ($($rust:ty: $scalar:ident, $columns:literal x $rows:literal;)*) => {$(
        impl GlslType for $rust {
            const TYPE: Type = Type::new(Scalar::$scalar, $columns, $rows);
        }
    )*};
}

glsl_types! {
    f32: Float, 1 x 1;  Vec2: Float, 1 x 2;  Vec3: Float, 1 x 3;  Vec4: Float, 1 x 4;
    i32: Int, 1 x 1;    IVec2: Int, 1 x 2;   IVec3: Int, 1 x 3;   IVec4: Int, 1 x 4;
    u32: Uint, 1 x 1;   UVec2: Uint, 1 x 2;  UVec3: Uint, 1 x 3;  UVec4: Uint, 1 x 4;
                        Mat2: Float, 2 x 2;  Mat3: Float, 3 x 3;  Mat4: Float, 4 x 4;
}
