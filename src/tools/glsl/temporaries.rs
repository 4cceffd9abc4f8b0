//! Mesa writes a variable that is set once and read once into the expression that reads it. A run
//! of those becomes one expression, as deep as all of theirs together.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::limits::{DEPTH, JOINED_DEPTH, LimitError};
use super::preprocess::Expanded;
use super::token::{Span, TokenKind};

#[derive(Default)]
struct Variable {
    span: Span,
    /// How often it is named after it has got its first value.
    uses: usize,
    has_value: bool,
    /// Of the statement that gives it that value: the operators, and the variables that it reads.
    operators: usize,
    reads: Vec<usize>,
}

#[derive(Default)]
pub struct Temporaries<'a> {
    /// In the order of their declarations, and by name the latest.
    all: Vec<Variable>,
    named: FxHashMap<Cow<'a, str>, usize>,
    /// The variable that is getting its first value.
    target: Option<usize>,
}

impl<'a> Temporaries<'a> {
    pub fn read(&mut self, previous: &Expanded<'a>, token: &Expanded<'a>) {
        match (token.kind, &*token.text) {
            (TokenKind::Word, _)
                if previous.kind == TokenKind::Word && previous.text != "return" =>
            {
                self.named.insert(token.text.clone(), self.all.len());
                self.all.push(Variable { span: token.span.clone(), ..Variable::default() });
            }
            (TokenKind::Word, name) => {
                if let Some(&index) = self.named.get(name).filter(|&&it| self.all[it].has_value) {
                    self.all[index].uses += 1;
                    self.target.iter().for_each(|&target| self.all[target].reads.push(index));
                }
            }
            (_, "=") if self.target.is_none() => {
                self.target =
                    self.named.get(&previous.text).copied().filter(|&it| !self.all[it].has_value);
            }
            (_, ";") => self.target.take().iter().for_each(|&it| self.all[it].has_value = true),
            (TokenKind::Symbol, ")" | "]" | ",") => {}
            (TokenKind::Symbol, _) => {
                self.target.iter().for_each(|&it| self.all[it].operators += 1)
            }
            _ => {}
        }
    }

    pub fn check(self) -> Result<(), LimitError> {
        let mut depths = vec![0; self.all.len()];
        for (index, variable) in self.all.iter().enumerate() {
            let joined = variable.reads.iter().filter(|&&read| self.all[read].uses == 1);
            let deepest = joined.map(|&read| depths[read]).max().unwrap_or(0);
            depths[index] = deepest + variable.operators.min(DEPTH);
            if depths[index] > JOINED_DEPTH {
                let why = format!(
                    "variables that are each read once pass a value through more than the limit of {JOINED_DEPTH} operators"
                );
                return Err((variable.span.clone(), why));
            }
        }
        Ok(())
    }
}
