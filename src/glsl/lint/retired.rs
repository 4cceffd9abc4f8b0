//! Functions that GLSL ES 3.00 no longer has, and that Mesa lets through.

use super::Unit;
use crate::glsl::advice::Advice;
use crate::glsl::hint::modern_lookup;
use crate::glsl::syntax::{Expr, ExprKind};

pub fn check(unit: &Unit) -> Vec<Advice> {
    let advise = |call: &&Expr| {
        let ExprKind::Call { name, name_span, id: None, .. } = &call.kind else { return None };
        let modern = modern_lookup(name);
        let why =
            || format!("GLSL ES 3.00 has no `{name}`: this driver allows it, and WebGL does not");
        (modern != *name).then(|| Advice::new(name_span, why()).write(modern).lesson("22_tint"))
    };
    let version = unit.shader.version();
    let calls = unit.expressions.iter().filter(|_| version.es && version.has_in_out());
    calls.filter_map(advise).collect()
}
