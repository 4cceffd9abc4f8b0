//! The one place that reads GLSL.
//!
//! [`Syntax::parse`] runs the preprocessor and glsl-lang's parser, and lowers the result into a small
//! tree in which every expression has a type and every variable leads to its declaration.
//! [`tokens`] serves text that does not parse, and what the preprocessor leaves out.
//!
//! A span is a range of bytes in the parsed text. Whatever came out of a macro has the span of the
//! whole macro call, and an expression's span leaves out the brackets around it.

pub mod builtin;
mod expression;
mod lexemes;
mod lower;
mod parse;
pub mod paths;
mod stack;
mod statement;
mod tree;
mod types;
mod walk;

pub use super::token::*;
pub use stack::{spawn_reader, with_large_stack};
pub use tree::*;
pub use types::{Base, Type};

/// The three ways to name the parts of a vector.
pub const SWIZZLES: [&str; 3] = ["xyzw", "rgba", "stpq"];

/// The deepest tree that is built, so that a recursive walk always fits on the stack.
/// The limit on a shader counts neither its leaves nor its commas, so this is a little more.
const MAX_DEPTH: usize = super::limits::DEPTH + 50;
