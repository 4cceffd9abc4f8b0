//! How to turn a value of one type into another.

use super::Code;
use crate::tools::glsl::advice::Advice;
use crate::tools::glsl::names::Name;
use crate::tools::glsl::syntax::{Base, Expr, ExprKind, SWIZZLES, Span, Type};

pub fn unindexed(span: &Span, text: &str) -> Advice {
    Advice::new(span, format!("`{text}` is an array, so it needs an index"))
}

/// How to make a value into the type that `taker` wants, unless it already will do.
pub fn convert(code: &Code, value: &Expr, wanted: &Type, taker: &str) -> Option<Advice> {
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
        advice = unindexed(&value.span, &text);
        (text, operand) = (format!("{text}[0]"), format!("{operand}[0]"));
        if given == wanted {
            return Some(advice.write(text));
        }
        advice =
            advice.and(format!("{taker} needs {}, and each element is {}", a(wanted), a(given)));
    }
    let words = Name::new(&text);
    Some(match (given.size(), wanted.size()) {
        _ if *wanted == Type::BOOL => match &value.kind {
            ExprKind::Assign("=", ..) => {
                advice.and("`=` assigns, and `==` compares").write(text.replacen('=', "==", 1))
            }
            _ if given.size() == Some(1) => advice
                .write(format!("{operand} != {}", if from == Base::Float { "0.0" } else { "0" })),
            _ => advice,
        },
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
            advice.write(format!("{operand}.{}", &SWIZZLES[set][..size]))
        }
        (Some(given @ 2..), Some(size)) if given < size => {
            let w = if words.is("normal|tangent|direction") { "0.0" } else { "1.0" };
            let padding: Vec<_> = padding(given, size, w).collect();
            advice.write(format!("{wanted}({text}, {})", padding.join(", ")))
        }
        (Some(_), Some(_)) | (None, None) => advice.write(format!("{wanted}({text})")),
        _ => advice,
    })
}

/// The components that a short vector lacks: zeros, but `w` for the fourth.
pub fn padding(given: usize, wanted: usize, w: &str) -> impl Iterator<Item = &str> {
    (given..wanted).map(move |index| if index == 3 { w } else { "0.0" })
}
