//! The one walk of a function's paths: where they part, where they meet, and where they end.
//!
//! Every statement is visited once, so both sides of a branch are taken and a loop makes one turn.
//! A [`Tracker`] says what expressions do, and may follow a call by walking that function.

use std::mem::replace;
use std::rc::Rc;

use super::*;

/// Code that may be skipped or repeated. The outermost one is the whole shader.
pub struct Branch<'a> {
    pub span: Span,
    pub cause: Cause<'a>,
    pub outer: Option<Rc<Self>>,
}

pub enum Cause<'a> {
    /// The condition of an `if`, `?:`, `&&` or `||`, and whether it is of an `if` with no `else`.
    Test(&'a Expr, bool),
    /// All that a loop repeats: its condition and its step, as well as its body.
    Loop(Span),
    Switch,
    Shader,
}

impl Branch<'_> {
    /// This branch and those around it, innermost first.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |branch| branch.outer.as_deref())
    }

    pub fn is_in_loop(&self) -> bool {
        self.chain().any(|branch| matches!(branch.cause, Cause::Loop(_)))
    }
}

/// Where a walk is.
pub struct Walk<'a, State> {
    pub branch: Rc<Branch<'a>>,
    /// What holds on every path to here, or `None` where no path leads.
    pub state: Option<State>,
    /// The same for the `break`s of the innermost loop or `switch`.
    at_breaks: Option<State>,
}

impl<State> Default for Walk<'_, State> {
    fn default() -> Self {
        let branch = Rc::new(Branch { span: 0..usize::MAX, cause: Cause::Shader, outer: None });
        Self { branch, state: None, at_breaks: None }
    }
}

pub trait Tracker<'a>: Sized {
    /// What is kept apart for each path.
    type State: Clone + Default;

    fn syntax(&self) -> &'a Syntax;
    fn walk(&mut self) -> &mut Walk<'a, Self::State>;
    /// What holds where two paths meet.
    fn join(a: Self::State, b: Self::State) -> Self::State;
    fn declare(&mut self, id: VariableId, value: Option<&'a Expr>);
    fn visit(&mut self, expr: &'a Expr);
    /// A `return`, or with none the function's last brace. Its value has not been visited.
    fn exit(&mut self, by: Option<&'a Statement>);

    fn switch(&mut self, value: &'a Expr, _body: &'a [Statement]) {
        self.visit(value);
    }

    fn loop_condition(&mut self, condition: &'a Expr) {
        self.visit(condition);
    }

    /// The condition is `None` if it can never end the loop.
    fn after_loop(&mut self, _condition: Option<&'a Expr>) {}

    // The rest is the walk itself, which no tracker replaces.

    fn function(&mut self, body: &'a Statement) {
        let caller = self.walk().state.replace(Self::State::default());
        self.statement(body);
        self.exit(None);
        self.walk().state = caller;
    }

    fn statement(&mut self, whole: &'a Statement) {
        match &whole.kind {
            StatementKind::Declare(variables) => {
                variables.iter().for_each(|(id, value)| self.declare(*id, value.as_ref()));
            }
            StatementKind::Expr(expr) => self.visit(expr),
            StatementKind::Block(body) => body.iter().for_each(|inner| self.statement(inner)),
            StatementKind::If { condition, then, otherwise } => {
                self.visit(condition);
                let before = self.walk().state.clone();
                let cause = || Cause::Test(condition, otherwise.is_none());
                self.within(&then.span, cause(), |it| it.statement(then));
                let after_then = replace(&mut self.walk().state, before);
                if let Some(otherwise) = otherwise {
                    self.within(&otherwise.span, cause(), |it| it.statement(otherwise));
                }
                match self.syntax().constant(condition) {
                    Some(0.0) => {}
                    Some(_) => self.walk().state = after_then,
                    None => self.meet(after_then),
                }
            }
            // A loop is taken to make at least one turn.
            StatementKind::Loop { init, condition, step, body, is_do } => {
                init.iter().for_each(|init| self.statement(init));
                let start = init.as_ref().map_or(whole.span.start, |init| init.span.end);
                let end = condition.as_ref().filter(|it| self.syntax().constant(it) != Some(1.0));
                self.breakable(&body.span, Cause::Loop(start..whole.span.end), |it| {
                    condition.iter().filter(|_| !is_do).for_each(|test| it.loop_condition(test));
                    it.statement(body);
                    step.iter().for_each(|step| it.visit(step));
                    condition.iter().filter(|_| *is_do).for_each(|test| it.loop_condition(test));
                    it.walk().state.take_if(|_| end.is_none());
                });
                self.after_loop(end);
            }
            // Some case is taken to match.
            StatementKind::Switch { value, body } => {
                self.switch(value, body);
                let before = self.walk().state.clone();
                self.breakable(&whole.span, Cause::Switch, |it| {
                    for part in body {
                        match part.kind {
                            StatementKind::Case(_) => it.meet(before.clone()),
                            _ => it.within(&part.span, Cause::Switch, |it| it.statement(part)),
                        }
                    }
                });
            }
            StatementKind::Break => {
                let at_breaks = self.walk().at_breaks.take();
                self.meet(at_breaks);
                self.walk().at_breaks = self.walk().state.take();
            }
            StatementKind::Return(_) => {
                self.exit(Some(whole));
                self.walk().state = None;
            }
            StatementKind::Discard => self.walk().state = None,
            _ => {}
        }
    }

    /// Does some work inside a further branch.
    fn within(&mut self, span: &Span, cause: Cause<'a>, work: impl FnOnce(&mut Self)) {
        let outer = self.walk().branch.clone();
        let inner = Branch { span: span.clone(), cause, outer: Some(outer.clone()) };
        self.walk().branch = inner.into();
        work(self);
        self.walk().branch = outer;
    }

    /// The same, where the paths from its `break`s meet the one from its end.
    fn breakable(&mut self, span: &Span, cause: Cause<'a>, work: impl FnOnce(&mut Self)) {
        let outer = self.walk().at_breaks.take();
        self.within(span, cause, work);
        let at_breaks = replace(&mut self.walk().at_breaks, outer);
        self.meet(at_breaks);
    }

    fn meet(&mut self, other: Option<Self::State>) {
        let state = &mut self.walk().state;
        *state = state.take().into_iter().chain(other).reduce(Self::join);
    }
}
