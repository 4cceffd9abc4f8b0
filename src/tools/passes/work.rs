//! How much work a frame is, estimated from its code, so that a budget is the same on any machine.
//!
//! One core of llvmpipe mostly does 20 to 70 thousand million of these operations in a second.

use glam::UVec2;

use super::{Pass, Passes};
use crate::tools::glsl::syntax::{
    Expr, ExprKind, Statement, StatementKind, Syntax, with_large_stack,
};

/// What a pixel takes beside its shader, and what a lookup in a texture takes, in operations.
const PIXEL: f64 = 100.0;
const LOOKUP: f64 = 40.0;
/// The rounds of a loop whose bounds are not constants.
const ROUNDS: f64 = 8.0;

impl Passes {
    /// The operations in one of the frames that lead up to a picture of this size.
    pub fn work(&self, picture: UVec2) -> f64 {
        let work = |pass: &Pass| {
            let shader: f64 = pass.trees().map(|syntax| with_large_stack(|| of_main(syntax))).sum();
            (PIXEL + shader) * pass.size.in_pixels(picture).as_dvec2().element_product()
        };
        self.fed_back().iter().map(work).sum()
    }
}

fn of_main(syntax: &Syntax) -> f64 {
    // A function mostly comes after those that it calls.
    let mut functions = Vec::new();
    for function in &syntax.functions {
        functions
            .push(function.body.as_ref().map_or(0.0, |it| of_statement(syntax, &functions, it)));
    }
    syntax.function("main").map_or(0.0, |main| functions[main.id.0])
}

/// Both branches of an `if` count, since neighbouring pixels run together.
fn of_statement(syntax: &Syntax, functions: &[f64], statement: &Statement) -> f64 {
    let operation = |expr: &Expr| match &expr.kind {
        ExprKind::Call { id: Some(id), .. } => functions.get(id.0).copied().unwrap_or(LOOKUP),
        ExprKind::Call { name, .. } if name.starts_with("tex") => LOOKUP,
        ExprKind::Call { .. } => 8.0,
        ExprKind::Binary(..) | ExprKind::Assign(..) => expr.ty.size().unwrap_or(1) as f64,
        _ => 0.0,
    };
    let own = statement.own_expressions().into_iter().flat_map(Expr::walk).map(operation);
    let inner = statement.children().into_iter().map(|it| of_statement(syntax, functions, it));
    let once: f64 = own.chain(inner).sum();
    let StatementKind::Loop { step, .. } = &statement.kind else { return once };
    let stride = match step.as_ref().map(|step| &step.kind) {
        Some(ExprKind::Assign("+=" | "-=", _, stride)) => syntax.constant(stride),
        Some(ExprKind::Assign(..)) => None,
        _ => Some(1.0),
    };
    let counted = statement.counting().and_then(|(_, first, _, bound)| {
        let first = syntax.constant(first).unwrap_or_default();
        Some(((syntax.constant(bound)? - first) / stride?).abs() + 0.5).filter(|it| it.is_finite())
    });
    let rounds = counted.unwrap_or(ROUNDS);
    let leaves =
        |it: &Statement| matches!(it.kind, StatementKind::Break | StatementKind::Return(_));
    once * if statement.walk().any(leaves) { rounds.min(2.0 * rounds.sqrt()) } else { rounds }
}
