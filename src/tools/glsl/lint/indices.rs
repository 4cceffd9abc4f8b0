//! A loop that indexes past the end of an array.

use super::Unit;
use super::accesses::Access;
use crate::tools::glsl::advice::Advice;
use crate::tools::glsl::syntax::{Expr, ExprKind, Statement, StatementKind, Type, VariableId};

/// How many turns of a loop are followed.
const MAX_TURNS: usize = 1024;

pub fn check(unit: &Unit) -> Vec<Advice> {
    unit.syntax.statements().filter_map(|statement| check_loop(unit, statement)).collect()
}

/// Follows a loop that counts from a constant in constant steps, and that nothing leaves early.
fn check_loop(unit: &Unit, whole: &Statement) -> Option<Advice> {
    use StatementKind::{Break, Continue, Discard, Loop, Return};
    let Loop { condition: Some(condition), body, is_do: false, .. } = &whole.kind else {
        return None;
    };
    if body.walk().any(|inner| matches!(inner.kind, Break | Continue | Discard | Return(_))) {
        return None;
    }
    let mut variables = condition.walk().filter_map(Expr::variable);
    let counter = variables.find(|&id| unit.syntax[id].constant.is_none())?;
    let history = &unit.accesses.variables[counter.0];
    let writes_by = |end| history.writes.iter().filter(move |write| write.end <= end);
    let (start, update) =
        (writes_by(condition.span.start).next_back()?, writes_by(whole.span.end).next_back()?);
    let is_plain = writes_by(whole.span.end).count() == writes_by(condition.span.start).count() + 1
        && start.branch.span.contains(&whole.span.start)
        && update.branch.span == body.span
        && update.end > condition.span.end;
    let step = whole.expressions().find_map(|expr| step(unit, expr, counter));
    let (first, step) = (unit.syntax.constant(start.value?)?, step.filter(|_| is_plain)?);

    let at = |expr, count| evaluate(unit, expr, counter, count);
    let counts = (0..MAX_TURNS).map(|turn| first + step * turn as f64);
    let counts: Vec<_> = counts.take_while(|&count| at(condition, count) == Some(1.0)).collect();
    body.expressions().find_map(|element| {
        let ExprKind::Index(array, index) = &element.kind else { return None };
        let Type::Array(_, Some(length @ 1..)) = array.ty else { return None };
        // An index under an `if` may be guarded by it.
        let is_its_read = |read: &Access| {
            index.span.contains(&read.path.span.start) && read.branch.span == body.span
        };
        let is_after_update = history.reads.iter().position(is_its_read)? >= update.after_reads;
        let shift = if is_after_update { step } else { 0.0 };
        let mut indices = counts.iter().filter_map(|count| at(index, count + shift));
        let outside = indices.find(|index| !(0.0..length as f64).contains(index))?;
        let (array, last) = (unit.spelling(array), length - 1);
        let why = format!("the loop reaches `{array}[{outside}]`, which is outside the array");
        let advice = Advice::new(&element.span, why)
            .and(format!("the indices of `{array}` run from 0 to {last}"))
            .and("GLSL leaves any other undefined: it gives zero on some GPUs and leftovers on others");
        Some(advice.lesson("10_many_lights"))
    })
}

/// What `i++`, `i--`, `i += 2` or `i = i + 2` adds to the counter.
fn step(unit: &Unit, expr: &Expr, counter: VariableId) -> Option<f64> {
    expr.children().first()?.variable().filter(|&id| id == counter)?;
    match &expr.kind {
        ExprKind::Unary("++", _) | ExprKind::Postfix("++", _) => Some(1.0),
        ExprKind::Unary("--", _) | ExprKind::Postfix("--", _) => Some(-1.0),
        ExprKind::Assign("+=", _, amount) => unit.syntax.constant(amount),
        ExprKind::Assign("-=", _, amount) => Some(-unit.syntax.constant(amount)?),
        ExprKind::Assign("=", _, sum) => evaluate(unit, sum, counter, 0.0)
            .filter(|step| evaluate(unit, sum, counter, 1.0) == Some(step + 1.0)),
        _ => None,
    }
}

/// The value of a sum or a comparison of constants and an integer counter. True is 1.
fn evaluate(unit: &Unit, expr: &Expr, counter: VariableId, count: f64) -> Option<f64> {
    if expr.variable() == Some(counter) {
        return (expr.ty == Type::INT).then_some(count);
    }
    let ExprKind::Binary(operator, left, right) = &expr.kind else {
        return unit.syntax.constant(expr);
    };
    let (a, b) = (evaluate(unit, left, counter, count)?, evaluate(unit, right, counter, count)?);
    Some(match *operator {
        "+" => a + b,
        "-" => a - b,
        "<" => f64::from(a < b),
        "<=" => f64::from(a <= b),
        ">" => f64::from(a > b),
        ">=" => f64::from(a >= b),
        "!=" => f64::from(a != b),
        _ => return None,
    })
}
