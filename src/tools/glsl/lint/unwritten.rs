//! What is read before anything has been written to it.

use super::accesses::{Access, History, Write};
use super::{Unit, arithmetic};
use crate::tools::glsl::advice::Advice;
use crate::tools::glsl::syntax::paths::{Branch, Cause};
use crate::tools::glsl::syntax::{Base, Expr, ExprKind, Scope, Span, Storage, Type, Variable};

/// `is_whole_stage` says that no other file can write to this one's globals.
pub fn reads(unit: &Unit, is_whole_stage: bool) -> Vec<Advice> {
    let main = unit.syntax.function("main").map_or(0..0, |main| main.span.clone());
    // Across functions the order of the text is not the order of events.
    let global = |history: &History| {
        let in_main = history.reads.iter().all(|read| main.contains(&read.path.span.start))
            && history.writes.iter().all(|write| main.contains(&(write.end - 1)));
        is_whole_stage && (in_main || history.writes.iter().all(|write| write.updates))
    };
    let variables = unit.syntax.variables.iter().zip(&unit.accesses.variables);
    let starts_empty = variables.filter(|(variable, history)| {
        match (variable.scope, variable.qualifiers.storage) {
            (Scope::Local(_), _) | (Scope::Parameter(_), Storage::Out) => true,
            (Scope::Global, Storage::None | Storage::Out) => {
                !variable.name.starts_with("gl_") && global(history)
            }
            _ => false,
        }
    });
    let mut found: Vec<_> = starts_empty
        .filter_map(|(variable, history)| check(unit, history, Some(variable)))
        .collect();
    found.extend(
        check(unit, &unit.accesses.frag_color, None).filter(|_| global(&unit.accesses.frag_color)),
    );
    found
}

fn check(unit: &Unit, history: &History, variable: Option<&Variable>) -> Option<Advice> {
    let declared = variable.map_or(0, |variable| variable.name_span.start);
    let (mut written, mut writes) = (0, history.writes.iter().peekable());
    let (read, what) = history.reads.iter().enumerate().find_map(|(index, read)| {
        while let Some(write) = writes.next_if(|write| write.after_reads <= index) {
            written |= write.components;
        }
        let missing = read.components & !written;
        let is_indexed = matches!(read.path.kind, ExprKind::Index(..));
        let is_vector = matches!(read.path.root().ty, Type::Vector(..)) && !is_indexed;
        let what = match written {
            0 => "before anything has been written to it".to_owned(),
            _ if missing != 0 && is_vector => {
                let letters: String = "xyzw"
                    .char_indices()
                    .filter(|(at, _)| missing >> at & 1 == 1)
                    .map(|(_, letter)| letter)
                    .collect();
                format!("before its `.{letters}` has been written")
            }
            _ if may_be_skipped(&history.writes, read) => {
                "although the `if` that writes it may be skipped".into()
            }
            _ => return None,
        };
        Some((read, what))
    })?;
    if history.writes.iter().any(|write| is_loop_carried(write, read, declared)) {
        return None;
    }
    let root = read.path.root();
    let name = root.name()?;
    let advice = Advice::new(&root.span, format!("`{name}` is read {what}"))
        .and("it starts as zero on some GPUs and as leftovers on others, which show as specks");
    let is_declared_here = variable.is_some_and(|v| v.qualifiers.storage == Storage::None);
    let advice = match starting_value(history, read) {
        Some(value) if is_declared_here => {
            advice.and(format!("declare it as `{} {name} = {value};`", root.ty))
        }
        Some(value) => advice.and(format!("begin with `{name} = {value};`")),
        None => advice.and("give all of it a value first"),
    };
    Some(advice.usually(zero(unit, root, variable)).lesson("10_many_lights"))
}

/// The edit that starts a number or a vector at zero.
fn zero(unit: &Unit, root: &Expr, variable: Option<&Variable>) -> Option<(Span, String)> {
    let (name, ty) = (root.name()?, root.ty.size().and(Some(&root.ty))?);
    let (after, expected, text) = match variable.map(|it| (it.scope, &it.name_span)) {
        Some((Scope::Parameter(_), _)) => return None,
        Some((Scope::Local(_), span)) => (span.clone(), name, format!(" = {ty}(0)")),
        _ => {
            let start = unit.syntax.function("main")?.body.as_ref()?.span.start;
            (start..start + 1, "{", format!(" {name} = {ty}(0);"))
        }
    };
    // It may have come out of a macro.
    (unit.shader.text.get(after.clone())? == expected).then_some((after.end..after.end, text))
}

/// Whether the only write is under an `if` with no `else`, and the read is just after that `if`.
fn may_be_skipped(writes: &[Write], read: &Access) -> bool {
    let [only] = writes else { return false };
    let Branch { cause: Cause::Test(_, true), outer: Some(outer), .. } = &*only.branch else {
        return false;
    };
    outer.span == read.branch.span && !outer.is_in_loop()
}

/// Whether an earlier turn of a loop can have done this write, with the read left out of that turn.
fn is_loop_carried(write: &Write, read: &Access, declared: usize) -> bool {
    let encloses = |branch: &Branch| {
        let Cause::Loop(all) = &branch.cause else { return false };
        declared < all.start && all.contains(&(write.end - 1)) && branch.span != read.branch.span
    };
    !write.updates && read.branch.chain().any(encloses)
}

/// The inputs that are read, and that the stage before declares but never writes.
pub fn inputs(unit: &Unit, units: &[Unit]) -> Vec<Advice> {
    let Some(before) = unit.stage_before(units) else { return Vec::new() };
    let is_empty = |input: &&Variable| {
        let writers = units.iter().filter(|writer| writer.shader.stage == before);
        let mut unwritten = writers
            .filter_map(|writer| {
                Some(writer.accesses.is_never_written(writer.syntax.global(&input.name)?.id))
            })
            .peekable();
        let is_read = !unit.accesses.variables[input.id.0].reads.is_empty();
        is_read
            && input.qualifiers.location().is_none()
            && input.ty.base().is_some()
            && unwritten.peek().is_some()
            && unwritten.all(|is| is)
    };
    let advise = |input: &Variable| {
        Advice::new(&input.name_span, format!("the {before} shader never writes `{}`", input.name))
            .and(
                "give it a value there: until then it is zero on some GPUs and leftovers on others",
            )
            .lesson("05_varyings")
    };
    unit.syntax.inputs(unit.shader.stage).filter(is_empty).map(advise).collect()
}

/// Zero for a sum and one for a product. For any other use, the source does not show the value.
fn starting_value(history: &History, read: &Access) -> Option<String> {
    let root = read.path.root();
    let write = history.writes.iter().find(|write| write.end > root.span.start)?;
    let is_read = |side: &Expr| std::ptr::eq(side, read.path);
    let digit = match write.value.and_then(arithmetic) {
        Some((operator, left, right)) if is_read(left) || is_read(right) => match operator {
            "+" | "-" | "|" => 0,
            "*" | "/" => 1,
            _ => return None,
        },
        // This is `++` or `--`.
        None if write.updates && write.path.is_some_and(is_read) => 0,
        _ => return None,
    };
    let ty = &root.ty;
    let number = match ty.base()? {
        Base::Bool => return None,
        Base::Int => format!("{digit}"),
        Base::Uint => format!("{digit}u"),
        Base::Float | Base::Double => format!("{digit}.0"),
    };
    Some(if ty.size() == Some(1) { number } else { format!("{ty}({number})") })
}
