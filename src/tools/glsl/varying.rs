//! What a value at a vertex stands for, whether it comes from the mesh or from the stage before.

use super::flow::{Flow, Usage};
use super::names::Name;

/// The spaces that a vertex passes through, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Space {
    Model,
    World,
    Eye,
    Clip,
}

impl Space {
    /// The space that a vector's name states. "Camera" and "view" count only at the end or before
    /// the noun, so this is for names that are not about the camera itself.
    pub fn named(name: &Name) -> Option<Self> {
        name.look_up(&[
            ("world|w|wc", Self::World),
            ("eye|view|camera|mv", Self::Eye),
            ("local|model", Self::Model),
        ])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Varying {
    Position,
    Normal,
    Uv,
    Color,
    Tangent,
    Bitangent,
    ToCamera,
    ToLight,
}

impl Varying {
    /// What the name of a vector with this many components says.
    pub fn named(name: &Name, size: usize) -> Option<Self> {
        match size {
            0 | 1 => None,
            2 => name.look_up(&[("uv|texture|coord", Self::Uv), ("position", Self::Position)]),
            _ => name.look_up(&[
                ("color|tint|diffuse", Self::Color),
                ("uv", Self::Uv),
                ("normal", Self::Normal),
                ("light|l !position|space", Self::ToLight),
                ("view|eye|camera direction|to|ray !position", Self::ToCamera),
                ("bitangent", Self::Bitangent),
                ("tangent !position|space", Self::Tangent),
                ("position|vertex", Self::Position),
                ("texture", Self::Uv),
                ("view|eye|camera !n", Self::ToCamera),
            ]),
        }
    }

    /// What the program's use of an input says.
    pub fn used(flow: &Flow, input: &str, size: usize) -> Option<Self> {
        let is = |usage| flow.is(input, usage);
        let is_plain = |usage| flow.facts(input, usage).any(|fact| fact.others.len() <= 1);
        match size {
            0 | 1 => None,
            2 => Some(Self::Uv),
            // The normal comes first, as it has a part in a tangent that is made square to it.
            _ if is(Usage::Axis(2)) => Some(Self::Normal),
            _ if is(Usage::Axis(0)) => Some(Self::Tangent),
            _ if is(Usage::Axis(1)) => Some(Self::Bitangent),
            _ if is(Usage::Dotted) && !is(Usage::Output) && !is(Usage::Summed) => {
                Some(Self::Normal)
            }
            _ if is(Usage::Coordinate) && !is(Usage::Normalized) => Some(Self::Uv),
            _ if is(Usage::Output) && !is(Usage::Normalized) => Some(Self::Color),
            _ if is_plain(Usage::Normalized) && !is(Usage::Summed) => Some(Self::Normal),
            _ => None,
        }
    }
}
