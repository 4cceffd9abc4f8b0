//! A clock held in a float that may have only 16 bits.

use super::Unit;
use crate::glsl::advice::{Advice, among};
use crate::glsl::names::Name;
use crate::glsl::syntax::{Precision, StatementKind, Storage, Type, Variable};

/// A name with any other word, such as `delta_time` or `fade_time`, is of something that stays small.
const CLOCK: &str = "time|seconds|elapsed|clock";
const BESIDE: &str =
    "time seconds elapsed clock sec secs s ms u i f g m in uniform world current total app";

pub fn check(unit: &Unit) -> Vec<Advice> {
    let (mut usual, mut found) = (Precision::High, Vec::new());
    for statement in &unit.syntax.declarations {
        match &statement.kind {
            StatementKind::Precision(precision, ty) if *ty == Type::FLOAT => usual = *precision,
            StatementKind::Declare(variables) => {
                let variables = variables.iter().map(|(id, _)| &unit.syntax[*id]);
                found.extend(variables.filter_map(|variable| coarse_clock(unit, variable, usual)));
            }
            _ => {}
        }
    }
    found
}

fn coarse_clock(unit: &Unit, variable: &Variable, usual: Precision) -> Option<Advice> {
    let Variable { qualifiers, name, .. } = variable;
    let precision = match qualifiers.precision.unwrap_or(usual) {
        Precision::High => return None,
        Precision::Medium => "mediump",
        Precision::Low => "lowp",
    };
    let words = Name::new(name);
    let is_clock = words.is(CLOCK) && words.0.iter().all(|word| among(word, BESIDE));
    let is_used = !unit.accesses.variables[variable.id.0].reads.is_empty();
    (is_clock && is_used && variable.ty == Type::FLOAT && qualifiers.storage == Storage::Uniform)
        .then(|| {
            let why =
                format!("the clock `{name}` is {precision}, so on a phone it soon moves in steps");
            Advice::new(&(qualifiers.span.start..variable.type_span.end), why)
                .and("a 16-bit float counts in whole seconds after 17 minutes")
                .write("uniform highp float")
                .lesson("30_precision")
        })
}
