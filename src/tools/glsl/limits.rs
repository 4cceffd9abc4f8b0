//! How much shader glprimer takes on. Each limit is far above real use, and past it a driver
//! would hang or overflow its stack.

use super::token::Span;

/// Bytes in one shader, with everything that it includes.
pub const SIZE: usize = 2 << 20;
/// Files that include files.
pub const INCLUDE_DEPTH: usize = 32;
/// Brackets, `#if` lines, macros, calls and structs, each within its own kind.
pub const NESTING: usize = 200;
/// Levels of the syntax tree. A chain has one for each operator or `else if`. With a stack of
/// 1 MiB, Mesa overflows at about three times this.
pub const DEPTH: usize = 500;
/// The same for statements that Mesa joins into one. With 8 MiB it overflows at about twice this.
pub const JOINED_DEPTH: usize = 4000;
/// Tokens that macros are given and make.
pub const EXPANSION: usize = 1 << 21;

/// The place where a text passes a limit, and which one.
pub type LimitError = (Span, String);

pub fn nesting(depth: usize, what: &str, span: &Span) -> Result<(), LimitError> {
    match depth {
        0..=NESTING => Ok(()),
        _ => Err((span.clone(), format!("{what} nest deeper than the limit of {NESTING}"))),
    }
}
