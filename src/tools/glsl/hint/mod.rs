//! The likely fix for each of a driver's errors.
//!
//! Drivers agree on little but the line, so the hints come from the source. Once a driver has
//! refused a shader, everything in it that looks wrong is listed. Each error then takes the hint
//! that lies in its statement, and an error that only follows from an earlier one is left out.
//! A hint that no error takes is never shown.

mod calls;
mod code;
mod conversions;
mod directives;
mod engines;
mod expressions;
mod forgiven;
mod geometry_extension;
mod hlsl;
mod keywords;
pub mod lenient;
pub mod libraries;
mod link;
mod names;
mod operators;
mod position;
mod punctuation;
mod vocabulary;

pub(super) use forgiven::forgiven;
pub(super) use link::link;
pub use link::overlooked;
pub(super) use names::modern_lookup;
pub(super) use position::unwritten_position;

use std::ops::ControlFlow;

use self::code::Code;
use super::Shader;
use super::advice::Advice;
use super::log_entry::Entry;
use super::syntax::{Span, Syntax, with_large_stack};
use crate::finding::{Finding, Level};

/// How many of a log's messages are read, and how many findings are made of them.
const READ: usize = 200;
const SHOWN: usize = 20;

/// What Mesa says of an expression that holds an earlier error.
const CASCADED: &str = "type error|`error'|(error|error)|, error,|must be numeric|non-numeric|\
    type mismatch";

/// What NVIDIA says where it has the function, and cannot choose among its overloads.
const AMBIGUOUS: &str = "ambiguous overloaded";

struct Hint {
    advice: Advice,
    /// Where a driver may report it.
    noticed: Span,
    /// A word that the driver's message must have. It is explained once, however often it is used.
    subject: Option<String>,
    /// Whether nothing that the driver says after this can be trusted.
    is_fatal: bool,
}

/// A fault, and the edits that say what its author meant.
type Mend = (Advice, Vec<(Span, String)>);

impl Hint {
    fn about(self, subject: &str) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    fn noticed(self, noticed: Span) -> Self {
        Self { noticed, ..self }
    }

    fn fatal(self) -> Self {
        Self { is_fatal: true, ..self }
    }
}

impl From<Advice> for Hint {
    fn from(advice: Advice) -> Self {
        Self { noticed: advice.span.clone(), advice, subject: None, is_fatal: false }
    }
}

/// The findings for the messages of one compile.
pub(super) fn compile(entries: &[Entry], shader: &Shader) -> Vec<Finding> {
    if entries.is_empty() {
        return Vec::new();
    }
    let code = Code::new(shader);
    if entries.iter().all(|entry| entry.level == Level::Note) {
        return entries.iter().take(SHOWN).map(|entry| code.unexplained(entry)).collect();
    }
    let mut hints = keywords::hints(&code);
    if entries[0].level == Level::Error {
        hints.extend(directives::hints(&code, &entries[0]));
    }
    match shader.syntax() {
        Some(syntax) => hints.extend(with_large_stack(|| expressions::hints(&code, syntax))),
        None => hints.extend(punctuation::hints(&code)),
    }
    let mut triage =
        Triage { code, hints, findings: vec![], failed: vec![], explained: vec![], lost: false };
    for entry in entries.iter().filter(|entry| entry.level > Level::Note).take(READ) {
        if triage.findings.len() == SHOWN || triage.take(entry).is_break() {
            break;
        }
    }
    triage.findings
}

/// What there would be to say if a driver had refused these bytes of a shader that parses.
pub(super) fn at(shader: &Shader, syntax: &Syntax, span: &Span) -> Option<Advice> {
    let code = Code::new(shader);
    let hints = keywords::hints(&code).into_iter().chain(expressions::hints(&code, syntax));
    hints.map(|hint| hint.advice).find(|advice| overlap(&advice.span, span))
}

/// Sorts a log's errors into causes and consequences.
struct Triage<'a> {
    code: Code<'a>,
    hints: Vec<Hint>,
    findings: Vec<Finding>,
    /// The statements that have had an error, and the names that have been explained.
    failed: Vec<Span>,
    explained: Vec<String>,
    /// Whether there has been a syntax error, after which a driver reads on by guesswork.
    lost: bool,
}

impl Triage<'_> {
    fn take(&mut self, entry: &Entry) -> ControlFlow<()> {
        let place = self.code.statement_of(entry);
        let again = match &place {
            Some(place) => self.failed.iter().any(|failed| overlap(failed, place)),
            None => false,
        };
        self.failed.extend(place.clone());
        let is_cascaded = entry.says(CASCADED) && !self.findings.is_empty();
        if again && is_cascaded {
            return ControlFlow::Continue(());
        }
        if let Some(hint) = self.hint_for(entry, place.unwrap_or(0..0)) {
            if hint.subject.as_ref().is_none_or(|subject| !self.explained.contains(subject)) {
                let said =
                    Finding::new(entry.level, entry.text.trim_end_matches("; candidates are:"));
                self.findings.push(hint.advice.under(said, self.code.shader));
            }
            self.explained.extend(hint.subject);
            self.lost |= self.code.shader.syntax().is_none();
            if hint.is_fatal {
                return ControlFlow::Break(());
            }
        } else if entry.says(AMBIGUOUS) {
            let help = "give each argument the very type that is meant, such as `3.0` for `3`";
            self.findings.push(self.code.unexplained(entry).help(help));
        } else if !(again || is_cascaded || self.lost || self.lost_its_declaration(entry)) {
            self.findings.push(self.code.unexplained(entry));
        }
        self.lost |= entry.says("syntax error");
        ControlFlow::Continue(())
    }

    /// The hint about the name that the error gives, or else the first in its statement.
    fn hint_for(&mut self, entry: &Entry, place: Span) -> Option<Hint> {
        let near = self.hints.iter().enumerate().filter(|(_, hint)| overlap(&hint.noticed, &place));
        let ranked = near.filter_map(|(index, hint)| match &hint.subject {
            _ if hint.is_fatal => Some((0, index)),
            Some(_) if entry.says(AMBIGUOUS) => None,
            Some(subject) => entry.mentions(subject).then_some((1, index)),
            None => Some((2, index)),
        });
        let (_, index) = ranked.min()?;
        Some(self.hints.remove(index))
    }

    /// Apple's compiler forgets a variable whose declaration had an error in it.
    fn lost_its_declaration(&self, entry: &Entry) -> bool {
        let Some(name) = entry.quoted().filter(|_| entry.says("undeclared|undefined")) else {
            return false;
        };
        let declares = |statement: &Span| {
            let mut pairs = self.code.within(statement).windows(2);
            pairs.any(|pair| pair[1].text == name && self.code.is_type(pair[0].text))
        };
        self.failed.iter().rev().skip(1).any(declares)
    }
}

fn overlap(a: &Span, b: &Span) -> bool {
    a.start < b.end && b.start < a.end
}
