//! Operands that do not suit their operator, and operators that are used as in algebra.

use super::Code;
use super::conversions::convert;
use crate::tools::glsl::advice::{Advice, among};
use crate::tools::glsl::syntax::{Base, Expr, ExprKind, Type};

const COMPARISONS: &str = "< > <= >= == !=";

pub fn operands(
    code: &Code,
    whole: &Expr,
    operator: &str,
    left: &Expr,
    right: &Expr,
) -> Option<Advice> {
    let taker = format!("this `{operator}`");
    let (a, b) = (left.ty.without_arrays().base()?, right.ty.without_arrays().base()?);
    if let Some(advice) = misread(code, whole) {
        return Some(advice);
    }
    let each = |wanted: &dyn Fn(&Type) -> Type| {
        [left, right]
            .into_iter()
            .find_map(|side| convert(code, side, &wanted(side.ty.without_arrays()), &taker))
    };
    match (operator, &left.ty, &right.ty) {
        ("," | "<<" | ">>", ..) => None,
        ("&&" | "||" | "^^", ..) => each(&|_| Type::BOOL),
        ("%", ..) if a.max(b) >= Base::Float => {
            let right = format!("mod({}, {})", number(code, left), number(code, right));
            Some(Advice::new(&whole.span, "`%` is for integers").write(right))
        }
        ("^", ..) if a.max(b) >= Base::Float => Some(power(code, whole, left, right)),
        ("<" | ">" | "<=" | ">=", Type::Vector(..), _)
        | ("<" | ">" | "<=" | ">=", _, Type::Vector(..)) => {
            let advice = Advice::new(&whole.span, format!("`{operator}` compares single numbers"));
            Some(advice.and("pick one component, or use the likes of `all(lessThan(a, b))`"))
        }
        ("*", Type::Matrix { columns: size, .. }, Type::Vector(..)) => {
            convert(code, right, &Type::vector(Base::Float, *size), "this matrix")
        }
        ("*", Type::Vector(..), Type::Matrix { rows: size, .. }) => {
            convert(code, left, &Type::vector(Base::Float, *size), "this matrix")
        }
        (_, Type::Matrix { .. }, Type::Matrix { .. }) => convert(code, right, &left.ty, &taker),
        (_, Type::Vector(_, m), Type::Vector(_, n)) => each(&|_| Type::vector(a.max(b), *m.min(n))),
        _ => each(&|ty| ty.with_base(a.max(b))),
    }
}

/// An argument for a function of floats.
fn number(code: &Code, expr: &Expr) -> String {
    match expr.ty {
        Type::INT => code.shader.as_float(expr),
        _ => code.shader.spelling(&expr.span),
    }
}

/// `a < b < c`, `a == 1 || 2` and `a & 2 == 2`. A conversion would make each compile, and be wrong.
fn misread(code: &Code, whole: &Expr) -> Option<Advice> {
    let ExprKind::Binary(operator, left, right) = &whole.kind else { return None };
    let text = |expr: &Expr| code.shader.operand(expr);
    let advice = |why: String, right: String| Some(Advice::new(&whole.span, why).write(right));
    let is_number = |expr: &Expr| expr.ty.base() > Some(Base::Bool);
    let is_constant =
        |expr| code.shader.syntax().and_then(|syntax| syntax.constant(expr)).is_some();
    let before = comparison(left).filter(|_| left.span.start == whole.span.start);
    let after = comparison(right).filter(|_| right.span.end == whole.span.end);
    let first = code.shader.spelling(&left.span);
    match (before, *operator, after) {
        (Some((_, _, middle)), _, _) if among(operator, COMPARISONS) && is_number(right) => advice(
            "a comparison takes two values, so join two comparisons with `&&`".into(),
            format!("{first} && {} {operator} {}", text(middle), text(right)),
        ),
        (Some((test @ "==", value, _)), "||", _) | (Some((test @ "!=", value, _)), "&&", _)
            if is_number(right) && is_constant(right) =>
        {
            advice(
                format!("each side of `{operator}` must be a whole comparison"),
                format!("{first} {operator} {} {test} {}", text(value), text(right)),
            )
        }
        (_, "&&" | "||", _) if is_number(right) && is_constant(right) => Some(Advice::new(
            &right.span,
            format!("each side of `{operator}` must be a whole comparison"),
        )),
        (_, "&" | "|" | "^", Some((test, mask, value)))
            if left.ty.base() < Some(Base::Float) && is_number(left) =>
        {
            advice(
                format!("`{test}` is worked out before `{operator}`"),
                format!("({} {operator} {}) {test} {}", text(left), text(mask), text(value)),
            )
        }
        _ => None,
    }
}

fn comparison(expr: &Expr) -> Option<(&str, &Expr, &Expr)> {
    match &expr.kind {
        ExprKind::Binary(operator, left, right) if among(operator, COMPARISONS) => {
            Some((operator, left, right))
        }
        _ => None,
    }
}

/// `x ^ 2`. In algebra a power binds most tightly, and in GLSL `^` binds less tightly than `+`.
fn power(code: &Code, whole: &Expr, mut base: &Expr, mut exponent: &Expr) -> Advice {
    // An operand whose span stops short of its parent's is in brackets.
    let mut span = whole.span.clone();
    while let (ExprKind::Binary(_, _, last) | ExprKind::Unary(_, last), true) =
        (&base.kind, base.span.start == span.start)
    {
        let before = code.within(&(base.span.start..last.span.start));
        let brackets = before.iter().rev().take_while(|token| token.text == "(").last();
        (span.start, base) = (brackets.map_or(last.span.start, |open| open.start), last);
    }
    while let (ExprKind::Binary(_, first, _), true) =
        (&exponent.kind, exponent.span.end == span.end)
    {
        let after = code.within(&(first.span.end..exponent.span.end));
        let brackets = after.iter().take_while(|token| token.text == ")").last();
        (span.end, exponent) = (brackets.map_or(first.span.end, |close| close.end()), first);
    }
    // `pow` is undefined for a negative base.
    let power = code.shader.syntax().and_then(|syntax| syntax.constant(exponent));
    let right = match (power, &base.ty, exponent.ty.size()) {
        (Some(count @ (2.0 | 3.0 | 4.0)), ..) => {
            format!("({})", vec![code.shader.operand(base); count as usize].join(" * "))
        }
        (_, ty @ Type::Vector(..), Some(1)) => {
            format!("pow({}, {ty}({}))", number(code, base), number(code, exponent))
        }
        _ => format!("pow({}, {})", number(code, base), number(code, exponent)),
    };
    Advice::new(&span, "`^` is not a power").write(right)
}
