//! How to turn a value of one type into another.

use super::Code;
use crate::tools::glsl::Stage;
use crate::tools::glsl::advice::Advice;
use crate::tools::glsl::names::Name;
use crate::tools::glsl::syntax::{Base, Expr, ExprKind, SWIZZLES, Span, Type};

/// Only for a built-in array, such as `gl_TexCoord`, is the first element sure to be the one meant.
pub fn unindexed(span: &Span, text: &str, with_first: String) -> Advice {
    let advice = Advice::new(span, format!("`{text}` is an array, so it needs an index"));
    if text.starts_with("gl_") { advice.write(with_first) } else { advice }
}

/// How to make a value into the type that `taker` wants, unless it already will do.
pub fn convert(code: &Code, value: &Expr, wanted: &Type, taker: &str) -> Option<Advice> {
    if let (Type::Void, ExprKind::Call { name, .. }, Some(_)) =
        (&value.ty, &value.kind, wanted.base())
    {
        let why = format!("{taker} needs a value, and `{name}` is declared to return `void`");
        return Some(Advice::new(&value.span, why));
    }
    let given = value.ty.without_arrays();
    let (from, to) = (given.base()?, wanted.base()?);
    let converts = Base::Bool < from && from < to && !code.version.es && code.version.number >= 120;
    if value.ty == *wanted || converts && value.ty.with_base(to) == *wanted {
        return None;
    }
    let (mut text, mut operand) = (code.shader.spelling(&value.span), code.shader.operand(value));
    let a = |ty: &Type| format!("{} {ty}", if ty.base() == Some(Base::Int) { "an" } else { "a" });
    let why = format!("{taker} needs {}, and this is {}", a(wanted), a(given));
    let mut advice = Advice::new(&value.span, why.clone());
    if *given != value.ty {
        advice = unindexed(&value.span, &text, format!("{text}[0]"));
        if given == wanted || !text.starts_with("gl_") {
            return Some(advice);
        }
        (text, operand) = (format!("{text}[0]"), format!("{operand}[0]"));
        advice =
            advice.and(format!("{taker} needs {}, and each element is {}", a(wanted), a(given)));
    }
    let words = Name::new(&text);
    let constant = |expr: &Expr| code.shader.syntax()?.constant(expr);
    Some(match (given.size(), wanted.size()) {
        _ if *wanted == Type::BOOL => match &value.kind {
            ExprKind::Assign("=", ..) => {
                advice.and("`=` assigns, and `==` compares").write(text.replacen('=', "==", 1))
            }
            _ if given.size() == Some(1) => {
                let zero = ["false", "0", "0u", "0.0", "0.0"][from as usize];
                advice.write(format!("{operand} != {zero}"))
            }
            _ => advice,
        },
        _ if to < Base::Float && constant(value).is_some_and(|number| number.fract() != 0.0) => {
            advice.and("only a float can hold a fraction")
        }
        _ if from < Base::Float && to >= Base::Float && divides(value) => {
            let advice =
                advice.and("`/` of two ints drops the fraction: to keep it, convert each side");
            match &value.kind {
                ExprKind::Binary("/", a, b)
                    if *wanted == Type::FLOAT
                        && [a, b].iter().all(|side| matches!(side.kind, ExprKind::Int(_))) =>
                {
                    advice.write(format!(
                        "{} / {}",
                        code.shader.as_float(a),
                        code.shader.as_float(b)
                    ))
                }
                _ => advice,
            }
        }
        _ if (given, wanted) == (&Type::INT, &Type::FLOAT) => advice
            .and(format!(
                "{} does not turn an int into a float by itself: one is `1.0`, not `1`",
                code.language()
            ))
            .write(code.shader.as_float(value)),
        (Some(given), Some(size)) if given > size && from == to => {
            let set = match () {
                () if text.starts_with("gl_TexCoord") || text.starts_with("gl_MultiTexCoord") => 2,
                () if words.is("color|texture !coord|position") => 1,
                () => 0,
            };
            let shorter = format!("{operand}.{}", &SWIZZLES[set][..size]);
            advice.write(&shorter).usually(Some((value.span.clone(), shorter)))
        }
        (Some(given @ 2..), Some(size)) if given < size => {
            let padding: Vec<_> = padding(given, size, fourth(code, value)).collect();
            advice.write(format!("{wanted}({text}, {})", padding.join(", ")))
        }
        (None, None) if !code.since(120, 100) => advice,
        (Some(_), Some(_)) | (None, None) => advice.write(format!("{wanted}({text})")),
        _ => advice,
    })
}

/// Whether a sum or a product has a division in it.
fn divides(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Binary("/", ..) => true,
        ExprKind::Binary("+" | "-" | "*", ..) | ExprKind::Unary(..) => {
            expr.children().into_iter().any(divides)
        }
        _ => false,
    }
}

/// The `w` of a vector: 0 for a direction, and 1 for a position or a colour.
pub fn fourth(code: &Code, vector: &Expr) -> &'static str {
    let words = Name::new(&code.shader.spelling(&vector.span));
    let before = code.within(&(0..vector.span.start)).iter().rev().map(|token| token.text);
    // In a fragment shader, a direction that no matrix turns is shown as a colour.
    let is_turned = before.take(3).any(|text| text == "*") || code.shader.stage != Stage::Fragment;
    let is_sum = matches!(vector.kind, ExprKind::Binary("+" | "-", ..));
    let is_direction = words.is("normal|tangent|direction !position|color") && is_turned && !is_sum;
    if is_direction { "0.0" } else { "1.0" }
}

/// The components that a short vector lacks: zeros, but `w` for the fourth.
pub fn padding(given: usize, wanted: usize, w: &str) -> impl Iterator<Item = &str> {
    (given..wanted).map(move |index| if index == 3 { w } else { "0.0" })
}
