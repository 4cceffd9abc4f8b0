//! Filling in a shader's [`Accesses`], as the walk of its paths comes to each expression.

use rustc_hash::FxHashSet;

use super::{Access, Accesses, Exit, History, Output, Write};
use crate::tools::glsl::advice::among;
use crate::tools::glsl::syntax::paths::{Cause, Tracker, Walk};
use crate::tools::glsl::syntax::*;

/// A bit for each component. An array or a struct is all one.
const WHOLE: u8 = 0b1111;

struct Recorder<'a> {
    all: Accesses<'a>,
    function: FunctionId,
    walk: Walk<'a, FxHashSet<Output>>,
}

pub fn accesses(syntax: &Syntax) -> Accesses<'_> {
    let variables = syntax.variables.iter().map(|_| History::default()).collect();
    let (frag_color, compared, exits, conditional_calls) = Default::default();
    let all = Accesses { syntax, variables, frag_color, compared, exits, conditional_calls };
    let mut recorder = Recorder { all, function: FunctionId(0), walk: Walk::default() };
    syntax.declarations.iter().for_each(|part| recorder.statement(part));
    for function in &syntax.functions {
        recorder.function = function.id;
        function.body.iter().for_each(|body| recorder.function(body));
    }
    recorder.all
}

impl<'a> Tracker<'a> for Recorder<'a> {
    /// The outputs that have been written.
    type State = FxHashSet<Output>;

    fn syntax(&self) -> &'a Syntax {
        self.all.syntax
    }

    fn walk(&mut self) -> &mut Walk<'a, Self::State> {
        &mut self.walk
    }

    fn join(a: Self::State, b: Self::State) -> Self::State {
        &a & &b
    }

    fn declare(&mut self, id: VariableId, value: Option<&'a Expr>) {
        let Some(value) = value else { return };
        self.visit(value);
        self.write(Some(id), None, Some(value), value);
    }

    fn exit(&mut self, by: Option<&'a Statement>) {
        by.into_iter().flat_map(Statement::own_expressions).for_each(|value| self.visit(value));
        let (function, statement) = (self.function, by.map(|by| &by.span));
        let (branch, written) = (self.walk.branch.clone(), self.walk.state.take());
        self.all.exits.extend(written.map(|written| Exit { function, statement, branch, written }));
    }

    fn visit(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Variable { .. } | ExprKind::Field(..) | ExprKind::Index(..) => {
                self.under(expr);
                let branch = self.walk.branch.clone();
                let read = Access { path: expr, components: components(expr), branch };
                if let Some(id) = followed(expr) {
                    self.history(id).reads.push(read);
                }
            }
            ExprKind::Assign("=", target, value) => {
                self.visit(value);
                self.store(target, Some(value), expr);
            }
            ExprKind::Assign(_, target, _)
            | ExprKind::Unary("++" | "--", target)
            | ExprKind::Postfix(_, target) => {
                expr.children().into_iter().for_each(|inner| self.visit(inner));
                let value = matches!(expr.kind, ExprKind::Assign(..)).then_some(expr);
                self.store(target, value, expr);
            }
            ExprKind::Ternary(first, ..) | ExprKind::Binary("&&" | "||", first, _) => {
                self.visit(first);
                for side in &expr.children()[1..] {
                    self.within(&side.span, Cause::Test(first, false), |it| it.visit(side));
                }
            }
            ExprKind::Call { name, .. } if name == ".length" => {}
            ExprKind::Call { name, id, arguments, .. } => self.call(expr, name, *id, arguments),
            kind => {
                if let ExprKind::Binary("<" | ">" | "<=" | ">=", ..) = kind {
                    self.compare(expr);
                }
                expr.children().into_iter().for_each(|inner| self.visit(inner));
            }
        }
    }
}

impl<'a> Recorder<'a> {
    fn call(&mut self, call: &'a Expr, name: &str, id: Option<FunctionId>, arguments: &'a [Expr]) {
        let syntax = self.syntax();
        if id.is_none() && self.walk.branch.outer.is_some() {
            self.all.conditional_calls.push((call, self.walk.branch.clone()));
        }
        let (parameters, mut filled) = (id.map_or(&[][..], |id| &syntax[id].parameters), vec![]);
        for (index, argument) in arguments.iter().enumerate() {
            let fills = match parameters.get(index) {
                Some(&parameter) => {
                    self.all.variables[parameter.0].arguments.push(argument);
                    matches!(syntax[parameter].qualifiers.storage, Storage::Out | Storage::InOut)
                }
                None => index > 0 && (name == "modf" || !builtin::is_function(name)),
            };
            if fills { filled.push(argument) } else { self.visit(argument) }
        }
        filled.into_iter().for_each(|argument| self.store(argument, None, call));
    }

    /// A test of an angle is also a test of the vectors that it lies between, and a test of a
    /// clamped value is one of the value.
    fn compare(&mut self, test: &Expr) {
        let passes_on = |it: &&Expr| matches!(&it.kind, ExprKind::Call { name, id: None, .. } if among(name, "dot max clamp"));
        for id in test.walk().filter_map(Expr::variable) {
            let source = self.all.variables[id.0].writes.last().and_then(|write| write.value);
            let calls = source.into_iter().flat_map(Expr::walk).filter(passes_on);
            for id in calls.flat_map(Expr::walk).filter_map(Expr::variable).chain([id]) {
                self.all.compared.entry(id).or_insert(test.span.start);
            }
        }
    }

    /// What a path reads on the way: its indices, and a root that is not a variable.
    fn under(&mut self, path: &'a Expr) {
        match &path.kind {
            ExprKind::Variable { .. } => {}
            ExprKind::Field(base, _) => self.under(base),
            ExprKind::Index(base, index) => {
                self.under(base);
                self.visit(index);
            }
            _ => self.visit(path),
        }
    }

    fn store(&mut self, path: &'a Expr, value: Option<&'a Expr>, by: &Expr) {
        if !updates(by) {
            self.under(path);
        }
        let Some(id) = followed(path) else { return };
        self.write(id, Some(path), value, by);
        if id.is_none_or(|id| self.syntax()[id].qualifiers.storage == Storage::Out) {
            self.walk.state.iter_mut().for_each(|written| _ = written.insert(id));
        }
    }

    fn write(&mut self, id: Output, path: Option<&'a Expr>, value: Option<&'a Expr>, by: &Expr) {
        let (branch, history) = (self.walk.branch.clone(), self.history(id));
        let (components, after_reads) = (path.map_or(WHOLE, components), history.reads.len());
        let (end, updates) = (by.span.end, path.is_some() && updates(by));
        history.writes.push(Write { path, components, value, updates, end, after_reads, branch });
    }

    fn history(&mut self, id: Option<VariableId>) -> &mut History<'a> {
        id.map_or(&mut self.all.frag_color, |id| &mut self.all.variables[id.0])
    }
}

fn updates(write: &Expr) -> bool {
    !matches!(write.kind, ExprKind::Assign("=", ..) | ExprKind::Call { .. })
}

/// The variable under a path, if it has a history. That of `gl_FragColor` has no id.
fn followed(path: &Expr) -> Option<Option<VariableId>> {
    let root = path.root();
    (root.variable().is_some() || root.name() == Some("gl_FragColor")).then(|| root.variable())
}

fn components(path: &Expr) -> u8 {
    match (&path.kind, &path.ty) {
        (ExprKind::Field(base, letters), _)
            if base.variable().is_some() && base.ty.size().is_some() =>
        {
            let bit = |letter| "xyzwrgbastpq".find(letter).map_or(0, |at| 1 << (at % 4));
            letters.chars().map(bit).fold(0, |all, bit| all | bit)
        }
        (ExprKind::Variable { .. }, Type::Vector(_, size)) => (1 << size) - 1,
        _ => WHOLE,
    }
}
