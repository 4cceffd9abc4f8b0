//! The rules of GLSL ES that browsers enforce and desktop drivers do not.

use rustc_hash::FxHashSet;

use super::Unit;
use crate::tools::glsl::Stage;
use crate::tools::glsl::advice::Advice;
use crate::tools::glsl::syntax::*;

/// Whether the program is written in GLSL ES 1.00, whatever version line it was given here.
pub fn is_version_100(units: &[Unit]) -> bool {
    units.iter().any(|unit| {
        let (shader, syntax) = (unit.shader, unit.syntax);
        let is_own = |span: &Span| shader.origin(span.start).is_some();
        let is_bare = shader.text.find("#version").is_none_or(|at| !is_own(&(at..at)));
        let sets_precision =
            |it: &Statement| matches!(it.kind, StatementKind::Precision(..)) && is_own(&it.span);
        let is_modern = |it: &Variable| matches!(it.qualifiers.storage, Storage::In | Storage::Out);
        // The other hosts compile a shader as GLSL ES 3.00 or as desktop GLSL.
        let keeps_version =
            shader.host.is_none_or(|it| matches!(it.name, "p5.js" | "GLSL Sandbox"));
        unit.version.number == 100
            || is_bare
                && keeps_version
                && syntax.declarations.iter().any(sets_precision)
                && !syntax.globals().any(is_modern)
    })
}

/// The limits on loops and indices in Appendix A of GLSL ES 1.00.
pub fn limits(unit: &Unit) -> Vec<Advice> {
    let (mut counters, mut found) = (FxHashSet::default(), Vec::new());
    for statement in unit.syntax.statements() {
        let StatementKind::Loop { condition, .. } = &statement.kind else { continue };
        counters.extend(statement.counting().map(|(id, ..)| id));
        let is_fixed = |it: &Expr| is_made_of(unit, it, &FxHashSet::default());
        let is_allowed = statement.counting().is_some_and(|(id, first, _, bound)| {
            is_fixed(first) && is_fixed(bound) && unit.accesses.variables[id.0].writes.len() == 2
        });
        if !is_allowed {
            let why = "WebGL 1 allows only a `for` loop that counts from a constant to a constant";
            let advice =
                Advice::new(condition.as_ref().map_or(&statement.span, |it| &it.span), why);
            found.push(advice.and("count to the most that you need, and leave early with `break`"));
        }
    }
    for expr in &unit.expressions {
        let ExprKind::Index(array, index) = &expr.kind else { continue };
        let storage = array.root().variable().map(|id| unit.syntax[id].qualifiers.storage);
        let is_free = unit.shader.stage == Stage::Vertex
            && storage == Some(Storage::Uniform)
            && !matches!(expr.ty, Type::Opaque(_));
        if !is_free && !is_made_of(unit, index, &counters) {
            let why = "WebGL 1 allows only constants and a loop's counter in this index";
            let advice = Advice::new(&index.span, why);
            found.push(
                advice.and("loop over the elements, and pick the one that you need with `if`"),
            );
        }
    }
    found
}

/// Whether the value is made of constants and these variables.
fn is_made_of(unit: &Unit, value: &Expr, variables: &FxHashSet<VariableId>) -> bool {
    value.walk().all(|inner| match inner.kind {
        ExprKind::Variable { id: Some(id), .. } => {
            unit.syntax[id].qualifiers.storage == Storage::Const || variables.contains(&id)
        }
        ExprKind::Call { id, .. } => id.is_none(),
        _ => true,
    })
}

/// A uniform that the fragment shader reads at another precision than the vertex shader.
pub fn precisions(unit: &Unit, units: &[Unit]) -> Vec<Advice> {
    let is_vertex = |other: &&Unit| other.shader.stage == Stage::Vertex;
    let vertex = units.iter().find(is_vertex).filter(|_| unit.shader.stage == Stage::Fragment);
    let advise = |uniform: &Variable| {
        let (vertex, name) = (vertex?, &uniform.name);
        let theirs = precision(vertex, vertex.syntax.uniforms().find(|it| it.name == *name)?)?;
        let own = precision(unit, uniform).filter(|own| *own != theirs)?;
        let why = format!("`{name}` is {own} here, and {theirs} in the vertex shader");
        let advice = Advice::new(&uniform.name_span, why)
            .and("this driver allows it, but WebGL does not link the program")
            .and(format!("declare it as `uniform highp {} {name};` in both", uniform.ty));
        Some(advice.lesson("30_precision"))
    };
    unit.syntax.uniforms().filter_map(advise).collect()
}

fn precision(unit: &Unit, uniform: &Variable) -> Option<&'static str> {
    unit.accesses.variables[uniform.id.0].reads.first()?;
    let base = uniform.ty.without_arrays().base().filter(|base| *base != Base::Bool)?;
    // A desktop driver does not see the statements under `#ifdef GL_ES`.
    let is_hidden = !unit.version.es && unit.shader.text.contains("GL_ES");
    let above = unit.syntax.declarations.iter().filter(|it| it.span.end <= uniform.name_span.start);
    let stated = above.rev().find_map(|statement| match &statement.kind {
        StatementKind::Precision(precision, ty) if ty.base() == Some(base) => Some(*precision),
        _ => None,
    });
    let initial = match unit.shader.stage {
        Stage::Fragment => (base != Base::Float).then_some(Precision::Medium),
        _ => Some(Precision::High),
    };
    Some(match uniform.qualifiers.precision.or(stated.or(initial).filter(|_| !is_hidden))? {
        Precision::Low => "lowp",
        Precision::Medium => "mediump",
        Precision::High => "highp",
    })
}
