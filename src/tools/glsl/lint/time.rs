//! A clock held in a float that may have only 16 bits.

use super::Unit;
use crate::tools::glsl::advice::{Advice, among};
use crate::tools::glsl::names::Name;
use crate::tools::glsl::syntax::{
    Expr, ExprKind, Precision, Scope, StatementKind, Storage, Type, Variable,
};

/// A name with any other word, such as `delta_time` or `fade_time`, is of something that stays small.
const CLOCK: &str = "time|seconds|elapsed|clock";
const BESIDE: &str =
    "time seconds elapsed clock sec secs s ms u i f g m in uniform world current total app";

pub fn check(unit: &Unit) -> Vec<Advice> {
    let (mut usual, mut found) = (Precision::High, Vec::new());
    for statement in unit.syntax.statements() {
        match &statement.kind {
            StatementKind::Precision(precision, ty) if *ty == Type::FLOAT => usual = *precision,
            StatementKind::Declare(variables) => {
                for (id, value) in variables {
                    let variable = &unit.syntax[*id];
                    let precision = match (variable.scope, variable.qualifiers.precision, value) {
                        (Scope::Global, own, _) if is_clock(variable) => own.unwrap_or(usual),
                        (_, Some(own), Some(value)) if grows_with_time(unit, value) => own,
                        _ => Precision::High,
                    };
                    found.extend(advise(unit, variable, precision));
                }
            }
            _ => {}
        }
    }
    found
}

fn is_clock(variable: &Variable) -> bool {
    variable.ty == Type::FLOAT && variable.qualifiers.storage == Storage::Uniform && {
        let words = Name::new(&variable.name);
        words.is(CLOCK) && words.0.iter().all(|word| among(word, BESIDE))
    }
}

/// Whether this is the clock, or a multiple of it.
fn grows_with_time(unit: &Unit, value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Binary("*" | "+", left, right) => {
            grows_with_time(unit, left) || grows_with_time(unit, right)
        }
        _ => value.variable().is_some_and(|id| is_clock(&unit.syntax[id])),
    }
}

fn advise(unit: &Unit, variable: &Variable, precision: Precision) -> Option<Advice> {
    let precision = match precision {
        Precision::Medium => "mediump",
        Precision::Low => "lowp",
        Precision::High => return None,
    };
    unit.accesses.variables[variable.id.0].reads.first()?;
    let why = format!(
        "the time in `{}` is {precision}, so on a phone it soon moves in steps",
        variable.name
    );
    let span = variable.qualifiers.span.start..variable.type_span.end;
    let qualifiers = unit.shader.spelling(&variable.qualifiers.span).replace(precision, "");
    let words: Vec<_> = qualifiers.split_whitespace().chain(["highp"]).collect();
    let advice = Advice::new(&span, why)
        .and("a 16-bit float counts in whole seconds after 17 minutes")
        .write(format!("{} {}", words.join(" "), variable.ty));
    Some(advice.lesson("30_precision"))
}
