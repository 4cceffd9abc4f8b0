//! What goes wrong on only some of the paths through a function.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::accesses::{Exit, History, Output, Write};
use super::{Budget, Unit};
use crate::tools::glsl::Stage;
use crate::tools::glsl::advice::{Advice, among};
use crate::tools::glsl::syntax::paths::{Branch, Cause};
use crate::tools::glsl::syntax::*;

const HIDDEN: &str = "some drivers use another path's value there, and others zero or leftovers";

/// A function that can reach its last brace without having returned a value.
pub fn results(unit: &Unit) -> Vec<Advice> {
    let advise = |exits: &[Exit]| {
        let function = &unit.syntax[exits.last().filter(|it| it.statement.is_none())?.function];
        let branches = exits.iter().map(|exit| &*exit.branch);
        let why = format!("`{}` can reach its end without returning a value", function.name);
        let advice =
            Advice::new(&function.name_span, why).and(HIDDEN).and("end it with a `return`");
        (function.returns != Type::Void && !may_cover_all_cases(unit, branches)).then_some(advice)
    };
    unit.accesses.exits.chunk_by(|a, b| a.function == b.function).filter_map(advise).collect()
}

/// An `out` parameter or a fragment's colour that one path writes and another does not.
pub fn outputs(unit: &Unit, is_whole_stage: bool) -> Vec<Advice> {
    let (syntax, mut seen, mut found) = (unit.syntax, FxHashSet::default(), Vec::new());
    for exit in &unit.accesses.exits {
        let function = &syntax[exit.function];
        let storage = |id: &VariableId| syntax[*id].qualifiers.storage;
        let filled = function
            .parameters
            .iter()
            .filter(|id| matches!(storage(id), Storage::Out | Storage::InOut));
        // A result, or a second parameter, may tell the caller not to read the first.
        if function.returns != Type::Void || filled.clone().count() > 1 {
            continue;
        }
        let mut due: Vec<Output> =
            filled.filter(|id| storage(id) == Storage::Out).map(|id| Some(*id)).collect();
        if function.name == "main" && is_whole_stage && unit.shader.stage == Stage::Fragment {
            due.extend(unit.outputs.iter().copied().map(Some).chain([None]));
        }
        for output in due.into_iter().filter(|output| !exit.written.contains(output)) {
            let history =
                output.map_or(&unit.accesses.frag_color, |id| &unit.accesses.variables[id.0]);
            if let Some(advice) = skipped(unit, exit, history).filter(|_| seen.insert(output)) {
                found.push(advice);
            }
        }
    }
    found
}

fn skipped(unit: &Unit, exit: &Exit, history: &History) -> Option<Advice> {
    let function = &unit.syntax[exit.function];
    let target = history.writes.first()?.path?.root();
    // A write in a loop, or in another function, may be certain for reasons that are not seen here.
    let is_plain = |it: &Write| function.span.contains(&(it.end - 1)) && !it.branch.is_in_loop();
    let is_here = history.writes.iter().all(is_plain);
    // A variable that is also read has the lint for a read before a write.
    let is_read_first = history.writes[0].after_reads > 0;
    let branches = history.writes.iter().map(|write| &*write.branch).chain([&*exit.branch]);
    if !is_here || is_read_first || may_cover_all_cases(unit, branches) {
        return None;
    }
    let name = target.name()?;
    let why = format!("`{}` can end without writing `{name}`", function.name);
    let advice = Advice::new(exit.statement.unwrap_or(&target.span), why).and(HIDDEN);
    Some(advice.and(format!("give `{name}` a value before the first branch")))
}

/// Whether these branches may be all that ever run. A `switch`, or a test of integers, of equality
/// or of a global setting, has as many cases as its caller needs. Two tests of one variable may be
/// opposites, and a loop that uses its counter may be a search that always succeeds.
fn may_cover_all_cases<'a>(unit: &Unit, branches: impl Iterator<Item = &'a Branch<'a>>) -> bool {
    let (mut seen, mut tested) = (FxHashSet::default(), FxHashSet::default());
    let is_setting =
        |id: VariableId| unit.syntax[id].scope == Scope::Global && !unit.inputs.contains(&id);
    let is_choice = |it: &Expr| match &it.kind {
        ExprKind::Binary(test, left, _) => {
            *test == "==" || it.ty == Type::BOOL && left.ty == Type::INT
        }
        _ => false,
    };
    branches.flat_map(Branch::chain).any(|branch| match branch.cause {
        Cause::Test(test, _) if seen.insert(&test.span) => {
            let names: FxHashSet<_> = test.walk().filter_map(Expr::name).collect();
            test.walk().any(is_choice)
                || test.walk().find_map(Expr::variable).is_some_and(is_setting)
                || names.into_iter().any(|name| !tested.insert(name))
        }
        Cause::Loop(ref all) if seen.insert(all) => unit.accesses.variables.iter().any(|history| {
            let head = all.start..=branch.span.start;
            history.writes.iter().any(|write| head.contains(&write.end))
                && history.reads.iter().any(|read| branch.span.contains(&read.path.span.start))
        }),
        _ => matches!(branch.cause, Cause::Switch),
    })
}

/// A derivative, or a lookup that needs one, in a branch that neighbouring pixels may not take.
///
/// Only a texture with mipmaps needs one, and the source does not say which has them. So a lookup
/// counts only where the branch multiplies an input to tile the image.
pub fn derivatives(unit: &Unit) -> Vec<Advice> {
    let advise = |(call, branch): &(&Expr, Rc<Branch>)| {
        let ExprKind::Call { name, arguments, .. } = &call.kind else { return None };
        let tiles = |it: &Expr| {
            matches!(&it.kind, ExprKind::Binary("*", left, right) if [(left, right), (right, left)]
                .iter()
                .any(|(a, b)| unit.is_input(a) && unit.syntax.constant(b).is_some_and(|k| k > 1.0)))
        };
        let fix = match arguments.as_slice() {
            [value]
                if among(name, "dFdx dFdy fwidth") && varies(unit, value, &mut Budget::full()) =>
            {
                "work it out before the branch"
            }
            [_, at] if among(name, "texture texture2D") && tiles(at) => {
                "look it up before the branch, or the mipmap level is undefined along its edge"
            }
            _ => return None,
        };
        let test = branch.chain().find_map(|branch| match branch.cause {
            Cause::Test(test, _) => varies(unit, test, &mut Budget::full()).then_some(test),
            _ => None,
        })?;
        let why =
            format!("`{name}` compares neighbouring fragments, which may not all run this line");
        let test = format!("`{}` differs between fragments", unit.spelling(test));
        Some(Advice::new(&call.span, why).and(test).and(fix))
    };
    let calls = unit.accesses.conditional_calls.iter();
    calls.filter(|_| unit.shader.stage == Stage::Fragment).filter_map(advise).collect()
}

/// Whether the value can be traced to one that changes across a triangle.
fn varies(unit: &Unit, value: &Expr, budget: &mut Budget) -> bool {
    value.walk().any(|inner| match inner.variable() {
        None => inner.name() == Some("gl_FragCoord"),
        Some(_) if budget.spend().is_none() => false,
        Some(id) if unit.inputs.contains(&id) => {
            let input = &unit.syntax[id];
            input.qualifiers.interpolation != Some("flat") && input.ty.base() == Some(Base::Float)
        }
        Some(id) => {
            let given = unit.accesses.variables[id.0].arguments.iter().copied();
            let mut sources = given.chain(unit.accesses.value(inner));
            sources.any(|source| varies(unit, source, budget))
        }
    })
}
