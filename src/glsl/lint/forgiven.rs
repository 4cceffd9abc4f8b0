//! What Mesa lets through in GLSL ES, and WebGL refuses.

use std::cell::LazyCell;

use super::Unit;
use crate::glsl::advice::Advice;
use crate::glsl::hint::modern_lookup;
use crate::glsl::syntax::{Expr, ExprKind};

pub fn check(unit: &Unit) -> Vec<Advice> {
    let version = LazyCell::new(|| unit.shader.version());
    let advise = |expr: &&Expr| {
        let (span, right, is_modern) = match &expr.kind {
            ExprKind::Call { name, name_span, id: None, .. } if name.starts_with("texture") => {
                (name_span, Some(modern_lookup(name)).filter(|modern| modern != name)?, true)
            }
            ExprKind::Float(_) => {
                let text = unit.shader.text.get(expr.span.clone())?;
                (
                    &expr.span,
                    text.strip_suffix(['f', 'F']).filter(|digits| digits.contains('.'))?.into(),
                    false,
                )
            }
            _ => return None,
        };
        if !version.es || version.has_in_out() != is_modern {
            return None;
        }
        let why = format!("`{}` has no `{}`", *version, unit.shader.spelling(span));
        let advice =
            Advice::new(span, why).and("this driver allows it, but WebGL and phones do not");
        Some(advice.write(right).lesson("22_tint"))
    };
    unit.expressions.iter().filter_map(advise).collect()
}
