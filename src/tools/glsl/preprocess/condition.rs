//! The arithmetic of `#if` and `#elif`.

use super::Expanded;
use crate::tools::glsl::limits::DEPTH;
use crate::tools::glsl::token::{integer, precedence};

/// Whether a condition is true, once its macros are expanded. A faulty one is false.
pub fn holds(mut tokens: &[Expanded]) -> bool {
    value(&mut tokens, 0, 0).is_some_and(|value| value != 0)
}

/// Reads an expression, up to an operator whose precedence is not above `lowest`.
fn value(tokens: &mut &[Expanded], lowest: u8, depth: usize) -> Option<i64> {
    let first = tokens.split_off_first().filter(|_| depth < DEPTH)?;
    let mut left = match &*first.text {
        "(" => value(tokens, 0, depth + 1).filter(|_| tokens.split_off_first().is_some())?,
        "+" => value(tokens, u8::MAX, depth + 1)?,
        "-" => value(tokens, u8::MAX, depth + 1)?.wrapping_neg(),
        "~" => !value(tokens, u8::MAX, depth + 1)?,
        "!" => i64::from(value(tokens, u8::MAX, depth + 1)? == 0),
        // A name that is not a macro counts as 0.
        text => integer(text).unwrap_or(0) as i64,
    };
    while let Some(rank) = tokens.first().and_then(|t| precedence(&t.text)).filter(|&r| r > lowest)
    {
        let operator = tokens.split_off_first()?;
        left = apply(&operator.text, left, value(tokens, rank, depth + 1)?)?;
    }
    Some(left)
}

fn apply(operator: &str, a: i64, b: i64) -> Option<i64> {
    Some(match operator {
        "||" => (a != 0 || b != 0).into(),
        "&&" => (a != 0 && b != 0).into(),
        "|" => a | b,
        "^" => a ^ b,
        "&" => a & b,
        "==" => (a == b).into(),
        "!=" => (a != b).into(),
        "<" => (a < b).into(),
        ">" => (a > b).into(),
        "<=" => (a <= b).into(),
        ">=" => (a >= b).into(),
        "<<" => a.wrapping_shl(b as u32),
        ">>" => a.wrapping_shr(b as u32),
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        // Some drivers allow a division by zero on the side of `||` or `&&` that is not needed.
        "/" => a.checked_div(b).unwrap_or(0),
        "%" => a.checked_rem(b).unwrap_or(0),
        _ => return None,
    })
}
