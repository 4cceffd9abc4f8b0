//! Branches within so many others that llvmpipe draws them wrongly, and says nothing.

use super::Unit;
use crate::tools::glsl::advice::Advice;
use crate::tools::glsl::syntax::{Statement, StatementKind};

/// The most conditions that llvmpipe keeps track of at once, in Mesa 22.3 and in 26.2.
const MOST: usize = 79;

pub fn check(unit: &Unit) -> Vec<Advice> {
    let bodies = unit.syntax.functions.iter().flat_map(|function| &function.body);
    let advice = |branch: &Statement| {
        let why =
            format!("this branch is tried only after {MOST} others, so llvmpipe runs it wrongly");
        let head = branch.own_expressions().first().map_or(&branch.span, |it| &it.span).clone();
        Advice::new(&head, why)
            .and("that is the driver of most machines with no GPU")
            .and("keep a table in an array, or split the branches among functions")
    };
    bodies.filter_map(|body| too_deep(body, 0)).map(advice).collect()
}

/// The first branch that is past the limit, in a statement under this many conditions.
fn too_deep(statement: &Statement, mut depth: usize) -> Option<&Statement> {
    use StatementKind::{Break, Case, Continue, If, Loop, Return, Switch};
    match statement.kind {
        If { .. } | Case(Some(_)) if depth >= MOST => return Some(statement),
        If { .. } => depth += 1,
        _ => {}
    }
    let is_list = !matches!(statement.kind, If { .. });
    statement.children().into_iter().find_map(|child| {
        let found = too_deep(child, depth);
        // What follows a jump runs only where the jump was not taken.
        let jumps = || child.walk().any(|it| matches!(it.kind, Return(_) | Break | Continue));
        depth +=
            usize::from(is_list && !matches!(child.kind, Loop { .. } | Switch { .. }) && jumps());
        found
    })
}
