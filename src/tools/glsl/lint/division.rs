//! Integer division where a fraction was meant.

use rustc_hash::FxHashMap;

use super::{Unit, arithmetic};
use crate::tools::glsl::advice::Advice;
use crate::tools::glsl::syntax::{
    Base, Expr, ExprKind, Statement, StatementKind, Type, VariableId,
};

pub fn check(unit: &Unit) -> Vec<Advice> {
    let is_float = |ty: &Type| ty.base() >= Some(Base::Float);
    let mut as_floats: Vec<&Expr> = Vec::new();
    for expr in unit.expressions.iter().filter(|expr| is_float(&expr.ty)) {
        // These take whole numbers on purpose.
        match &expr.kind {
            ExprKind::Index(..) => {}
            ExprKind::Call { name, .. } if name.starts_with("tex") => {}
            ExprKind::Call { id: Some(id), arguments, .. } => {
                let pairs = unit.syntax[*id].parameters.iter().zip(arguments);
                as_floats.extend(
                    pairs
                        .filter(|(id, _)| is_float(&unit.syntax[**id].ty))
                        .map(|(_, argument)| argument),
                );
            }
            _ => as_floats.extend(expr.children()),
        }
    }
    as_floats.extend(
        unit.syntax
            .initializers()
            .filter(|(id, _)| is_float(&unit.syntax[*id].ty))
            .map(|(_, value)| value),
    );
    for function in unit.syntax.functions.iter().filter(|function| is_float(&function.returns)) {
        let statements = function.body.iter().flat_map(|body| body.walk());
        let returns =
            statements.filter(|statement| matches!(statement.kind, StatementKind::Return(_)));
        as_floats.extend(returns.flat_map(|statement| statement.own_expressions()));
    }
    let bounds = loop_bounds(unit);
    let mut found = Vec::new();
    while let Some(expr) = as_floats.pop() {
        match &expr.kind {
            _ if expr.ty != Type::INT => {}
            ExprKind::Binary("/", ..) => found.extend(truncated(unit, expr, &bounds)),
            ExprKind::Unary("-", _) | ExprKind::Binary("+" | "-" | "*", ..) => {
                as_floats.extend(expr.children())
            }
            _ => {}
        }
    }
    found.sort_by_key(|advice| advice.span.start);
    found
}

fn truncated(unit: &Unit, whole: &Expr, bounds: &FxHashMap<VariableId, &Expr>) -> Option<Advice> {
    let (_, left, right) = arithmetic(whole)?;
    let number = |expr: &Expr| {
        unit.syntax.constant(expr).or_else(|| unit.syntax.constant(unit.accesses.value(expr)?))
    };
    let is_literal = |expr: &Expr| unit.spelling(expr).parse::<i64>().is_ok();
    let counts_up_to = |bound: &&Expr| {
        unit.spelling(bound) == unit.spelling(right)
            || number(bound).zip(number(right)).is_some_and(|(bound, divisor)| bound <= divisor)
    };
    let gives = match (number(left), number(right)) {
        (Some(a), Some(b)) if a != 0.0 && a.abs() < b.abs() => "0".to_owned(),
        (Some(a), Some(b)) if b != 0.0 && a % b != 0.0 && is_literal(left) && is_literal(right) => {
            (a / b).trunc().to_string()
        }
        (Some(1.0), None) => "0 for any divisor above 1".into(),
        _ if left.variable().and_then(|id| bounds.get(&id)).is_some_and(counts_up_to) => {
            "0 on every turn of the loop".into()
        }
        _ => return None,
    };
    let why = format!("`{}` is integer division, which gives {gives}", unit.spelling(whole));
    let right_way = format!("{} / {}", unit.shader.as_float(left), unit.shader.as_float(right));
    let advice =
        Advice::new(&whole.span, why).and("the fraction is lost before the result becomes a float");
    Some(advice.write(right_way).lesson("31_noise"))
}

/// The `n` of each `for (int i = 0; i < n; i++)`, by its `i`.
fn loop_bounds<'a>(unit: &Unit<'a>) -> FxHashMap<VariableId, &'a Expr> {
    let loops = unit.syntax.statements().filter_map(Statement::counting);
    let rising = loops
        .filter(|&(_, first, test, _)| test == "<" && unit.syntax.constant(first) >= Some(0.0));
    rising.map(|(id, .., bound)| (id, bound)).collect()
}
