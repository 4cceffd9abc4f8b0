//! Why no triangle covers a pixel, from where the vertex shader put their corners.

use glam::Vec4;

use super::{about, shaders_of};
use crate::finding::Finding;
use crate::tools::glsl::Stage;
use crate::tools::glsl::syntax::{Expr, ExprKind, Storage, Syntax, Type, VariableId};
use crate::tools::session::LinkedProgram;

const ORDER: &str = "the usual order is projection * view * model * vec4(position, 1.0)";
const SIZE: &str =
    "the shader may be written for a mesh of another size: give one, or move the camera with --eye";

/// `positions` is a sample of the values of `gl_Position`.
pub fn explain(program: &LinkedProgram, positions: &[Vec4]) -> Finding {
    let (what, help) = describe(positions);
    let finding = Finding::warning(format!("nothing is drawn: {what}"));
    let example = positions
        .get(positions.len() / 2)
        .filter(|position| position.is_finite() && **position != Vec4::ZERO);
    let with_example = |finding: Finding| {
        match example.map(Vec4::to_array) {
        Some([x, y, z, w]) => finding.help(format!(
            "one is ({x:.3}, {y:.3}, {z:.3}, {w:.3}); to be in view, x, y and z must lie between -w and w"
        )),
        None => finding,
    }
    };
    for shader in shaders_of(program, Stage::Vertex).filter(|shader| !shader.supplied) {
        let Some(syntax) = shader.syntax().filter(|s| s.function("main").is_some()) else {
            continue;
        };
        let sources = sources_of_position(syntax);
        if let Some(direction) = direction_for_point(syntax, &sources) {
            let help = "w = 0 makes this a direction, which no matrix can move: a point needs 1.0";
            return shader.point(direction.span.clone(), with_example(finding.help(help)));
        } else if let Some(value) = sources.first() {
            let help = if help == ORDER && has_one_matrix(&sources) { SIZE } else { help };
            return shader.point(value.span.clone(), with_example(finding.help(help)));
        } else if syntax.expressions().all(|expr| expr.name() != Some("gl_Position")) {
            let finding = Finding::warning("nothing is drawn: gl_Position is never written");
            return finding.help(ORDER).in_file(&shader.name);
        }
    }
    about(program, Stage::Vertex, with_example(finding.help(help)))
}

fn describe(positions: &[Vec4]) -> (&'static str, &'static str) {
    let all = |test: &dyn Fn(&Vec4) -> bool| !positions.is_empty() && positions.iter().all(test);
    let on_screen = |p: &Vec4| p.truncate().truncate() / p.w;
    if all(&|p| !p.is_finite()) {
        ("gl_Position is NaN or infinite for every vertex", "look for a division by zero")
    } else if all(&|p| *p == Vec4::ZERO) {
        ("gl_Position is (0, 0, 0, 0) for every vertex", "look for a matrix or factor that is zero")
    } else if all(&|p| p.w == 0.0) {
        ("gl_Position has w = 0 for every vertex", "x, y and z are divided by w: a point needs 1.0")
    } else if all(&|p| p.w < 0.0) {
        ("gl_Position puts every vertex behind the camera (w < 0)", ORDER)
    } else if all(&|p| on_screen(p) == on_screen(&positions[0])) {
        (
            "gl_Position puts all the vertices at one point",
            "it must depend on the vertex's position",
        )
    } else if all(&|p| p.z > p.w) {
        ("gl_Position puts every vertex beyond the far plane (z > w)", ORDER)
    } else if all(&|p| p.z < -p.w) {
        ("gl_Position puts every vertex in front of the near plane (z < -w)", ORDER)
    } else if positions.iter().any(|p| p.truncate().abs().max_element() < p.w) {
        ("gl_Position gives triangles too flat or too small to cover a pixel", ORDER)
    } else {
        ("gl_Position puts no vertex in view", ORDER)
    }
}

/// The values that are assigned to `gl_Position`, the last first, then those that they are made of.
fn sources_of_position(syntax: &Syntax) -> Vec<&Expr> {
    let assigned = syntax.expressions().filter_map(|expr| match &expr.kind {
        ExprKind::Assign(_, target, value) => Some((target.root().name()?, &**value)),
        _ => None,
    });
    let initialised = syntax.initializers().map(|(id, value)| (syntax[id].name.as_str(), value));
    let mut waiting: Vec<_> = initialised.chain(assigned).collect();
    waiting.reverse();
    let (mut names, mut sources) = (vec!["gl_Position"], Vec::new());
    while let Some(name) = names.pop() {
        for (_, value) in waiting.extract_if(.., |(target, _)| *target == name) {
            names.extend(value.walk().filter_map(Expr::name));
            sources.push(value);
        }
    }
    sources
}

/// Whether the only product with a matrix is `mvp * vector`, which leaves no order to get wrong.
fn has_one_matrix(sources: &[&Expr]) -> bool {
    let factors = sources.iter().flat_map(|it| it.walk()).filter_map(|expr| match &expr.kind {
        ExprKind::Binary("*", a, b) if a.ty.is_matrix() || b.ty.is_matrix() => Some(a.name()),
        _ => None,
    });
    matches!(factors.collect::<Vec<_>>()[..], [Some(name)]
        if ["mvp", "modelviewprojection"].iter().any(|it| name.to_lowercase().contains(it)))
}

/// A `vec4(…, 0.0)` on the way to `gl_Position`, where there is no `vec4(…, 1.0)`.
fn direction_for_point<'a>(syntax: &Syntax, sources: &[&'a Expr]) -> Option<&'a Expr> {
    let w = |expr: &Expr| match &expr.kind {
        ExprKind::Construct(parts) if expr.ty == Type::VEC4 && parts.len() > 1 => {
            syntax.constant(parts.last()?)
        }
        _ => None,
    };
    let parts = || sources.iter().flat_map(|value| value.walk());
    let varies = |expr: &Expr| {
        let is_fixed = |id: VariableId| {
            matches!(syntax[id].qualifiers.storage, Storage::Uniform | Storage::Const)
        };
        expr.name().is_some() && !expr.variable().is_some_and(is_fixed)
    };
    parts()
        .find(|expr| w(expr) == Some(0.0) && expr.walk().any(varies))
        .filter(|_| parts().all(|expr| w(expr) != Some(1.0)))
}
