//! The rewrites that glprimer asks for itself, to explain a picture or to draw over it.

use super::gap::{self, Side};
use super::rewrite::Rewrite;
use crate::tools::glsl::syntax::{Base, Expr, ExprKind, Span, StatementKind, Syntax, Type, tokens};
use crate::tools::glsl::{Shader, Stage};

/// Each check for NaN costs Mesa about 100 KB while it compiles.
const MOST_CHECKS: usize = 2500;

/// A place in a program that a pixel can name, by having its index as red.
pub struct Mark {
    /// An index into the program's shaders.
    pub shader: usize,
    pub span: Span,
    pub name: String,
}

/// The program with every fragment in one colour.
pub fn painted(shaders: &[Shader], color: [f32; 3]) -> Vec<Shader> {
    Rewrite::new(shaders).showing_color(color)
}

/// Draws each vertex's `gl_Position` as a colour, at some pixel that is sure to be in view.
pub fn positions(shaders: &[Shader]) -> Vec<Shader> {
    let scatter = "glprimer_see(gl_Position);
        gl_Position.xy = sin(vec2(dot(gl_Position, vec4(12.9, 78.2, 37.7, 5.3)),
            dot(gl_Position, vec4(39.3, 11.1, 83.2, 7.9))));
        gl_Position = vec4(clamp(gl_Position.xy, -0.9, 0.9), 0.0, 1.0);
        gl_PointSize = 2.0;";
    Rewrite::new(shaders).showing_vertex_value([0.0; 3], "gl_Position = vec4(0.0);", scatter)
}

/// Each pixel that would be discarded names the `discard` that it came to.
pub fn discards(shaders: &[Shader]) -> (Vec<Shader>, Vec<Mark>) {
    let mut marks = Vec::new();
    for (shader, text) in fragments(shaders).map(|(index, shader)| (index, &shader.text)) {
        let found = tokens(text).into_iter().filter(|token| token.text == "discard");
        marks.extend(found.map(|token| Mark {
            shader,
            span: token.span(),
            name: token.text.into(),
        }));
    }
    let mut rewrite = Rewrite::new(shaders);
    rewrite.on_discard = "glprimer_see(vec4(n)); glprimer_done = true;";
    (rewrite.showing_fragment_value([0.0; 3]), marks)
}

/// Each pixel names the first of its inputs and variables to be NaN or infinite. Also says whether
/// all of them are checked: of more than [`MOST_CHECKS`], an evenly spaced sample is.
pub fn first_nans(shaders: &[Shader]) -> (Vec<Shader>, Vec<Mark>, bool) {
    let mut values = Vec::new();
    for (shader, syntax) in fragments(shaders).filter_map(|(i, shader)| Some((i, shader.syntax()?)))
    {
        for function in &syntax.functions {
            let Some(body) = &function.body else { continue };
            for gap in gap::all(body) {
                let written = match gap.side {
                    Side::After => written(syntax, &gap.statement.kind),
                    Side::Inside if function.name == "main" && gap.statement.span == body.span => {
                        let inputs = syntax.inputs(Stage::Fragment);
                        inputs.map(|v| (v.name.clone(), &v.ty, v.name_span.clone())).collect()
                    }
                    _ => continue,
                };
                for (name, ty, span) in written {
                    if ty.base() == Some(Base::Float) && ty.size().is_some() {
                        values.push((gap, Mark { shader, span, name }));
                    }
                }
            }
        }
    }
    let (mut rewrite, mut marks) = (Rewrite::new(shaders), Vec::new());
    let step = values.len().div_ceil(MOST_CHECKS).max(1);
    for (gap, mark) in values.into_iter().step_by(step) {
        let code =
            format!("glprimer_check_finite(glprimer_vec4({}), {}.0);", mark.name, marks.len());
        rewrite.edits[mark.shader].extend(gap.fill(&code));
        marks.push(mark);
    }
    (rewrite.showing_fragment_value([0.0; 3]), marks, step == 1)
}

fn fragments(shaders: &[Shader]) -> impl Iterator<Item = (usize, &Shader)> {
    shaders.iter().enumerate().filter(|(_, shader)| shader.stage == Stage::Fragment)
}

/// What a statement gives a value to, with its type and the span of that value.
fn written<'a>(syntax: &'a Syntax, statement: &'a StatementKind) -> Vec<(String, &'a Type, Span)> {
    match statement {
        StatementKind::Declare(variables) => (variables.iter())
            .filter_map(|(id, value)| Some((&syntax[*id], value.as_ref()?)))
            .map(|(variable, value)| (variable.name.clone(), &variable.ty, value.span.clone()))
            .collect(),
        StatementKind::Expr(Expr { kind: ExprKind::Assign(_, target, value), .. }) => {
            path(target).map(|name| (name, &target.ty, value.span.clone())).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

/// `light.color.rgb`, for a target that can be read again with no side effect.
fn path(target: &Expr) -> Option<String> {
    match &target.kind {
        ExprKind::Field(base, field) => Some(format!("{}.{field}", path(base)?)),
        _ => target.name().map(Into::into),
    }
}
