//! `smoothstep` with its upper edge first.

use std::collections::BTreeMap;

use super::{Budget, Unit, arithmetic, powers};
use crate::tools::glsl::advice::Advice;
use crate::tools::glsl::syntax::{Expr, ExprKind};

pub fn check(unit: &Unit) -> Vec<Advice> {
    let advise = |(call, arguments): (&Expr, &[Expr])| {
        let [first, second, x] = arguments else { return None };
        let is_step = match is_reversed(unit, first, second)? {
            Edges::Reversed => false,
            Edges::Equal => true,
        };
        let [first, second, x] = [first, second, x].map(|argument| unit.spelling(argument));
        let (why, right) = match is_step {
            true => ("the edges of this smoothstep are equal", format!("step({first}, {x})")),
            false => (
                "the edges of this smoothstep are reversed",
                format!("(1.0 - smoothstep({second}, {first}, {x}))"),
            ),
        };
        let advice = Advice::new(&call.span, why)
            .and("GLSL leaves the result undefined unless the first edge is the lower");
        let usual = is_step.then(|| (call.span.clone(), right.clone()));
        let advice = advice.usually(usual.filter(|_| !unit.shader.has_macro_at_edge(&call.span)));
        Some(advice.write(right).lesson("27_vignette"))
    };
    unit.calls("smoothstep").filter_map(advise).collect()
}

enum Edges {
    Reversed,
    Equal,
}

/// Takes the first edge from the second. If all that is left is taken away, as with `r` and
/// `r - blur`, they are reversed: nobody writes that of a blur that is negative.
fn is_reversed(unit: &Unit, first: &Expr, second: &Expr) -> Option<Edges> {
    if let (ExprKind::Construct(a), ExprKind::Construct(b)) = (&first.kind, &second.kind)
        && a.len() == b.len()
        && a.len() > 1
    {
        let edges: Option<Vec<_>> = a.iter().zip(b).map(|(a, b)| is_reversed(unit, a, b)).collect();
        return edges?.pop();
    }
    let mut gap = Sum { unit, terms: BTreeMap::new(), budget: Budget::full() };
    gap.add(second, 1.0)?;
    gap.add(first, -1.0)?;
    gap.terms.retain(|_, (factor, _)| factor.abs() > 1e-12);
    let is_taken_away = |(factor, term): &(f64, Option<&Expr>)| {
        *factor < 0.0 && !term.is_some_and(|term| powers::goes_negative(unit, term))
    };
    // `smoothstep(a, -1.0, x)` may be in order, where `smoothstep(a, 0.0, x)` hardly is.
    let is_clear = gap.terms.len() == 1
        || !gap.terms.contains_key("")
        || unit.syntax.constant(second).is_none();
    match gap.terms.len() {
        0 => Some(Edges::Equal),
        _ => (is_clear && gap.terms.values().all(is_taken_away)).then_some(Edges::Reversed),
    }
}

/// A sum of terms, each with its factor, by its spelling. The plain number has no spelling.
struct Sum<'a> {
    unit: &'a Unit<'a>,
    terms: BTreeMap<String, (f64, Option<&'a Expr>)>,
    budget: Budget,
}

impl<'a> Sum<'a> {
    fn add(&mut self, expr: &'a Expr, factor: f64) -> Option<()> {
        self.budget.spend()?;
        let constant = |expr| self.unit.syntax.constant(expr);
        if let Some(number) = constant(expr) {
            self.terms.entry(String::new()).or_default().0 += factor * number;
            return Some(());
        }
        // Two terms out of one macro have one spelling.
        if expr.children().iter().any(|inner| inner.span == expr.span) {
            return None;
        }
        match (&expr.kind, arithmetic(expr)) {
            (ExprKind::Assign(..), _) => self.term(expr, factor),
            (ExprKind::Unary("-", operand), _) => self.add(operand, -factor),
            (ExprKind::Construct(only), _) if only.len() == 1 => self.add(&only[0], factor),
            (_, Some((sign @ ("+" | "-"), left, right))) => {
                self.add(left, factor)?;
                self.add(right, if sign == "+" { factor } else { -factor })
            }
            (_, Some((operator @ ("*" | "/"), left, right))) => {
                match (operator, constant(left), constant(right)) {
                    ("*", Some(number), _) => self.add(right, factor * number),
                    ("*", _, Some(number)) => self.add(left, factor * number),
                    ("/", _, Some(number)) => self.add(left, factor / number),
                    _ => self.term(expr, factor),
                }
            }
            _ => match self.unit.accesses.value(expr) {
                Some(value) => self.add(value, factor),
                None => self.term(expr, factor),
            },
        }
    }

    fn term(&mut self, expr: &'a Expr, factor: f64) -> Option<()> {
        let text = self.unit.spelling(expr);
        if expr.name().is_some_and(|name| name != text) {
            return None;
        }
        self.terms.entry(text.replace(' ', "")).or_insert((0.0, Some(expr))).0 += factor;
        Some(())
    }
}
