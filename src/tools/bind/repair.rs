//! What `view` makes up for in a program that would not draw as it stands.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// Each helps an early tutorial to draw, and would hide a student's mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Repair {
    /// One of these three matrices is folded into another.
    Model,
    View,
    Projection,
    /// The matrices are transposed, for `position * matrix`.
    Transpose,
    VertexShader,
    FragmentShader,
    /// A version line or an engine's declarations are added.
    Declarations,
}

pub type Repairs = BTreeSet<Repair>;

impl Repair {
    /// In the order in which they apply.
    pub const MATRICES: [Self; 3] = [Self::Model, Self::View, Self::Projection];

    /// What is wrong with a program that needs it.
    pub fn fault(self) -> &'static str {
        match self {
            Self::Model => "the position does not go through the model matrix exactly once",
            Self::View => "the position never goes through the view matrix",
            Self::Projection => "the position never goes through the projection matrix",
            Self::Transpose => "the position is on the left of a matrix, and not on its right",
            Self::VertexShader => "there is no vertex shader",
            Self::FragmentShader => "there is no fragment shader",
            Self::Declarations => "a #version line or a declaration is missing",
        }
    }
}
