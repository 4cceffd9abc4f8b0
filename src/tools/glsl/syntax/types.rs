//! GLSL's types.

use std::fmt;

/// In the order of implicit conversion: an `Int` and a `Float` make a `Float`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Base {
    Bool,
    Int,
    Uint,
    Float,
    Double,
}

const SPELLINGS: [(Base, &str, &str); 5] = [
    (Base::Bool, "bool", "bvec"),
    (Base::Int, "int", "ivec"),
    (Base::Uint, "uint", "uvec"),
    (Base::Float, "float", "vec"),
    (Base::Double, "double", "dvec"),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Of an undeclared name, or of something made from one.
    Unknown,
    Void,
    Scalar(Base),
    Vector(Base, usize),
    Matrix {
        columns: usize,
        rows: usize,
    },
    /// A sampler or an image, by name.
    Opaque(String),
    /// A struct or an interface block, by name.
    Struct(String),
    Array(Box<Type>, Option<usize>),
}

impl Type {
    pub const BOOL: Self = Self::Scalar(Base::Bool);
    pub const INT: Self = Self::Scalar(Base::Int);
    pub const FLOAT: Self = Self::Scalar(Base::Float);
    pub const VEC2: Self = Self::Vector(Base::Float, 2);
    pub const VEC3: Self = Self::Vector(Base::Float, 3);
    pub const VEC4: Self = Self::Vector(Base::Float, 4);
    pub const MAT3: Self = Self::Matrix { columns: 3, rows: 3 };

    /// The built-in type of that name.
    pub fn named(name: &str) -> Option<Self> {
        let size = |digit: &str| digit.parse().ok().filter(|size| (2..=4).contains(size));
        for (base, scalar, vector) in SPELLINGS {
            if name == scalar {
                return Some(Self::Scalar(base));
            } else if let Some(size) = name.strip_prefix(vector).and_then(size) {
                return Some(Self::Vector(base, size));
            }
        }
        if let Some(shape) = name.strip_prefix("mat").or(name.strip_prefix("dmat")) {
            let (columns, rows) = shape.split_once('x').unwrap_or((shape, shape));
            return Some(Self::Matrix { columns: size(columns)?, rows: size(rows)? });
        }
        let opaque = ["sampler", "isampler", "usampler", "image", "iimage", "uimage"]
            .iter()
            .filter_map(|kind| name.strip_prefix(kind))
            .map(|rest| rest.trim_end_matches("Shadow").trim_end_matches("Array"))
            .any(|shape| ["1D", "2D", "3D", "Cube", "Buffer", "2DRect", "2DMS"].contains(&shape));
        if opaque {
            Some(Self::Opaque(name.into()))
        } else {
            (name == "void").then_some(Self::Void)
        }
    }

    /// A scalar for a size of 1, else a vector.
    pub fn vector(base: Base, size: usize) -> Self {
        if size == 1 { Self::Scalar(base) } else { Self::Vector(base, size) }
    }

    pub fn base(&self) -> Option<Base> {
        match self {
            Self::Scalar(base) | Self::Vector(base, _) => Some(*base),
            Self::Matrix { .. } => Some(Base::Float),
            _ => None,
        }
    }

    /// The components of a scalar or a vector.
    pub fn size(&self) -> Option<usize> {
        match self {
            Self::Scalar(_) => Some(1),
            Self::Vector(_, size) => Some(*size),
            _ => None,
        }
    }

    /// The same shape, of another base.
    pub fn with_base(&self, base: Base) -> Self {
        self.size().map_or(self.clone(), |size| Self::vector(base, size))
    }

    pub fn is_matrix(&self) -> bool {
        matches!(self, Self::Matrix { .. })
    }

    /// What `[i]` gives.
    pub fn element(&self) -> Self {
        match self {
            Self::Array(element, _) => (**element).clone(),
            Self::Matrix { rows, .. } => Self::Vector(Base::Float, *rows),
            Self::Vector(base, _) => Self::Scalar(*base),
            _ => Self::Unknown,
        }
    }

    /// The type with any array brackets taken off.
    pub fn without_arrays(&self) -> &Self {
        match self {
            Self::Array(element, _) => element.without_arrays(),
            _ => self,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("?"),
            Self::Void => f.write_str("void"),
            Self::Scalar(base) => f.write_str(SPELLINGS[*base as usize].1),
            Self::Vector(base, size) => write!(f, "{}{size}", SPELLINGS[*base as usize].2),
            Self::Matrix { columns, rows } if columns == rows => write!(f, "mat{rows}"),
            Self::Matrix { columns, rows } => write!(f, "mat{columns}x{rows}"),
            Self::Opaque(name) | Self::Struct(name) => f.write_str(name),
            Self::Array(element, Some(length)) => write!(f, "{element}[{length}]"),
            Self::Array(element, None) => write!(f, "{element}[]"),
        }
    }
}
