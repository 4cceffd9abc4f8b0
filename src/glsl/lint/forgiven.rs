//! What Mesa lets through in GLSL ES, and WebGL refuses.

use super::Unit;
use crate::glsl::advice::Advice;
use crate::glsl::hint::modern_lookup;
use crate::glsl::syntax::{Expr, ExprKind};

pub fn check(unit: &Unit) -> Vec<Advice> {
    let version = unit.shader.version();
    let advise = |expr: &&Expr| {
        let (span, right) = match &expr.kind {
            ExprKind::Call { name, name_span, id: None, .. } if version.has_in_out() => {
                (name_span, Some(modern_lookup(name)).filter(|modern| modern != name)?)
            }
            ExprKind::Float(_) if !version.has_in_out() => {
                let text = unit.spelling(expr);
                (
                    &expr.span,
                    text.strip_suffix(['f', 'F']).filter(|digits| digits.contains('.'))?.into(),
                )
            }
            _ => return None,
        };
        let why = format!("`{version}` has no `{}`", unit.shader.spelling(span));
        let advice =
            Advice::new(span, why).and("this driver allows it, but WebGL and phones do not");
        Some(advice.write(right).lesson("22_tint"))
    };
    unit.expressions.iter().filter(|_| version.es).filter_map(advise).collect()
}
