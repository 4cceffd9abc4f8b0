//! What to tell someone about a place in their shader. Hints and lints are both made of this.

use std::fmt::Display;

use super::Shader;
use super::syntax::{Expr, ExprKind, Span};
use crate::finding::Finding;

#[derive(Clone, Debug)]
pub struct Advice {
    /// What gets the caret.
    pub span: Span,
    lines: Vec<String>,
    fix: Option<Fix>,
    lesson: Option<&'static str>,
    /// For what GLSL leaves undefined or forbids, the edit that does what many drivers do.
    pub usual: Option<(Span, String)>,
}

#[derive(Clone, Debug)]
enum Fix {
    Write(String),
    Append(&'static str),
    Remove,
}

impl Advice {
    pub fn new(span: &Span, why: impl Into<String>) -> Self {
        Self { span: span.clone(), lines: vec![why.into()], fix: None, lesson: None, usual: None }
    }

    /// A further line of explanation.
    pub fn and(mut self, line: impl Into<String>) -> Self {
        self.lines.push(line.into());
        self
    }

    /// The right spelling of what has the caret.
    pub fn write(self, replacement: impl Display) -> Self {
        Self { fix: Some(Fix::Write(replacement.to_string())), ..self }
    }

    /// What is missing just after the caret.
    pub fn append(self, missing: &'static str) -> Self {
        Self { fix: Some(Fix::Append(missing)), ..self }
    }

    pub fn remove(self) -> Self {
        Self { fix: Some(Fix::Remove), ..self }
    }

    pub fn usually(self, usual: Option<(Span, String)>) -> Self {
        Self { usual, ..self }
    }

    /// The lesson that explains it, as in `09_phong`.
    pub fn lesson(self, lesson: &'static str) -> Self {
        Self { lesson: Some(lesson), ..self }
    }

    /// Adds the advice to what a driver said.
    pub fn under(&self, said: Finding, shader: &Shader) -> Finding {
        let finding = self.help(shader).into_iter().fold(said, Finding::help);
        shader.point(self.span.clone(), finding)
    }

    /// The advice as a finding of its own: [`Finding::warning`] or [`Finding::error`].
    pub fn alone(&self, level: fn(String) -> Finding, shader: &Shader) -> Finding {
        shader.point(self.span.clone(), level(self.help(shader).join("\n")))
    }

    fn help(&self, shader: &Shader) -> Vec<String> {
        let old = shader.spelling(&self.span);
        let fix = self.fix.as_ref().map(|fix| match fix {
            Fix::Write(_) if shader.has_macro_at_edge(&self.span) => {
                "the fault may be inside the macro that is called here".into()
            }
            Fix::Write(new) => format!("write `{new}` in place of `{old}`"),
            Fix::Append(missing) => format!("add `{missing}` after `{old}`"),
            Fix::Remove => format!("remove `{old}`"),
        });
        let lesson = self.lesson.map(|name| format!("for more, run `glprimer show {name}`"));
        self.lines.iter().cloned().chain(fix).chain(lesson).collect()
    }
}

impl Shader {
    /// Whether the text of this span may hold more than the expression that has it.
    pub(super) fn has_macro_at_edge(&self, span: &Span) -> bool {
        let mut calls = self.syntax().into_iter().flat_map(|syntax| &syntax.macro_calls);
        calls.any(|call| call.start == span.start || call.end == span.end)
    }

    /// These bytes of the text on one line, without the comments that would swallow the rest.
    pub(super) fn spelling(&self, span: &Span) -> String {
        let lines = self.text.get(span.clone()).unwrap_or_default().lines();
        let lines = lines.map(|line| line.split("//").next().unwrap_or_default().trim());
        lines.collect::<Vec<_>>().join(" ")
    }

    /// An expression, in brackets if it needs them before a `.` or beside an operator.
    pub(super) fn operand(&self, expr: &Expr) -> String {
        match expr.kind {
            ExprKind::Binary(..) | ExprKind::Ternary(..) | ExprKind::Assign(..) => {
                format!("({})", self.spelling(&expr.span))
            }
            _ => self.spelling(&expr.span),
        }
    }

    /// An integer expression as a float: `2.0` for `2`, and `float(n)` for `n`.
    pub(super) fn as_float(&self, expr: &Expr) -> String {
        let text = self.spelling(&expr.span);
        // Not so for `010`, which is octal.
        let is_decimal = text.parse::<i64>().is_ok_and(|number| number.to_string() == text);
        if is_decimal { text + ".0" } else { format!("float({text})") }
    }
}

/// Whether `word` is in a list that spaces separate.
pub fn among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
