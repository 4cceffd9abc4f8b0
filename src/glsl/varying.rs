//! What a value that passes between two stages stands for.

use super::names::Name;
use super::syntax::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Model,
    World,
    Eye,
}

impl Space {
    /// The space that a name states.
    pub fn named(name: &Name) -> Option<Self> {
        if name.has("world w") {
            Some(Self::World)
        } else if name.has("local model") {
            Some(Self::Model)
        } else {
            name.has("eye view camera mv").then_some(Self::Eye)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Varying {
    Uv,
    Color,
    Position,
    Normal,
    Tangent,
    Bitangent,
    ToCamera,
    ToLight,
    Other,
}

impl Varying {
    pub fn guess(name: &Name, ty: &Type) -> Self {
        let Some(size @ 2..) = ty.size() else { return Self::Other };
        if name.has("color tint diffuse") && size > 2 {
            Self::Color
        } else if size == 2 || name.has("uv texture") {
            Self::Uv
        } else if name.has("normal n") {
            Self::Normal
        } else if name.has("light l") {
            Self::ToLight
        } else if name.has("tangent") {
            Self::Tangent
        } else if name.has("bitangent") {
            Self::Bitangent
        } else if name.has("view eye camera") && !name.has("position") {
            Self::ToCamera
        } else if size == 4 && !name.has("position") {
            Self::Color
        } else {
            Self::Position
        }
    }
}
