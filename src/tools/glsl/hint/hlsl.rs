//! Calls of HLSL's functions that take more than a new name to become GLSL.

use super::Code;
use super::names::spelt_for;
use super::vocabulary::foreign;
use crate::tools::glsl::advice::Advice;
use crate::tools::glsl::syntax::{Expr, Type};

pub fn call(code: &Code, call: &Expr, name: &str) -> Option<Advice> {
    let arguments = call.children();
    let advice =
        Advice::new(&call.span, format!("`{}` is HLSL, not GLSL", name.trim_start_matches('.')));
    let whole = |index: usize| code.shader.spelling(&arguments[index].span);
    let operand = |index: usize| code.shader.operand(arguments[index]);
    let is_vector = |index: usize| matches!(arguments[index].ty, Type::Vector(..));
    let right = match (name, arguments.len()) {
        ("saturate", 1) => format!("clamp({}, 0.0, 1.0)", whole(0)),
        ("mul", 2) if is_vector(0) && is_vector(1) => format!("dot({}, {})", whole(0), whole(1)),
        ("mul", 2) => format!("({} * {})", operand(0), operand(1)),
        ("mad", 3) => format!("({} * {} + {})", operand(0), operand(1), operand(2)),
        (".Sample", count @ (2 | 3)) => {
            format!("{}({}, {})", spelt_for(code, "texture2D"), whole(0), whole(count - 1))
        }
        ("rcp", 1) => format!("(1.0 / {})", operand(0)),
        ("log10", 1) => format!("(log({}) / log(10.0))", whole(0)),
        ("clip", 1) if is_vector(0) => {
            format!("if (any(lessThan({}, {}(0.0)))) discard", whole(0), arguments[0].ty)
        }
        ("clip", 1) => format!("if ({} < 0.0) discard", operand(0)),
        ("fmod", 2) => {
            let right = format!("(sign({0}) * mod(abs({0}), abs({1})))", whole(0), whole(1));
            return Some(
                advice.and("`mod` is the same where no argument is negative").write(right),
            );
        }
        (_, count @ 2..) => {
            let (_, ours) = foreign(name)?;
            let Type::Matrix { columns, rows } = Type::named(&ours)? else { return None };
            let advice =
                advice.and(format!("it is filled row by row, and a `{ours}` column by column"));
            let parts: Vec<_> = (0..count).map(whole).collect();
            let transposed = Type::Matrix { columns: rows, rows: columns };
            return Some(match code.since(120, 300) {
                true => advice.write(format!("transpose({transposed}({}))", parts.join(", "))),
                false => advice,
            });
        }
        _ => return None,
    };
    Some(advice.write(right))
}
