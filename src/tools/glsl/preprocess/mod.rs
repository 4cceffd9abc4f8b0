//! The preprocessor: from a shader's tokens to those that the compiler gets.
//!
//! It fails only at a limit. A faulty directive is passed over, since the driver reports it.

mod condition;

use std::borrow::Cow;
use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Version;
use super::limits::{self, EXPANSION, LimitError};
use super::token::{Directive, Span, Token, TokenKind, directives};

/// A token after preprocessing. One that came out of a macro has the span of the whole call.
#[derive(Clone, Debug)]
pub struct Expanded<'a> {
    pub kind: TokenKind,
    pub text: Cow<'a, str>,
    pub span: Span,
    /// Whether it names a macro within that macro's own expansion, and so is never replaced.
    is_final: bool,
}

impl<'a> From<&Token<'a>> for Expanded<'a> {
    fn from(token: &Token<'a>) -> Self {
        Self { kind: token.kind, text: token.text.into(), span: token.span(), is_final: false }
    }
}

impl AsRef<str> for Expanded<'_> {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

struct Macro<'a> {
    /// `None` for a macro that is used without brackets.
    parameters: Option<Vec<&'a str>>,
    body: &'a [Token<'a>],
    is_expanding: Cell<bool>,
}

enum Pending<'a> {
    Token(Expanded<'a>),
    EndOfMacro(Rc<Macro<'a>>),
    /// The end of an argument or a condition, which is expanded by itself.
    EndOfInput,
}

/// The state of an open `#if`.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    /// No branch has been taken yet.
    Waiting,
    /// An earlier branch was taken, or the whole `#if` is left out.
    Done,
}

pub struct Preprocessor<'a> {
    source: &'a [Token<'a>],
    version: Version,
    macros: FxHashMap<&'a str, Rc<Macro<'a>>>,
    branches: Vec<Branch>,
    /// What is read before the rest of the source, last first.
    pending: Vec<Pending<'a>>,
    /// How many of `pending` are ends.
    nesting: usize,
    tokens_made: usize,
}

impl<'a> Preprocessor<'a> {
    pub fn new(source: &'a [Token<'a>], version: Version) -> Self {
        let (macros, branches, pending) = Default::default();
        Self { source, version, macros, branches, pending, nesting: 0, tokens_made: 0 }
    }

    /// The next token that the compiler gets.
    #[inline]
    pub fn next_token(&mut self) -> Result<Option<Expanded<'a>>, LimitError> {
        while let Some(mut token) = self.take()? {
            if token.kind != TokenKind::Word || token.is_final {
                return Ok(Some(token));
            }
            let Some(called) = self.macros.get(&*token.text).cloned() else {
                if let Some(value) = predefined(&token.text, self.version) {
                    (token.kind, token.text) = (TokenKind::Number, value.to_string().into());
                }
                return Ok(Some(token));
            };
            token.is_final = called.is_expanding.get();
            if token.is_final || !self.replace(called, token.span.clone())? {
                return Ok(Some(token));
            }
        }
        Ok(None)
    }

    /// The next token as it is, even if it names a macro.
    #[inline(always)]
    fn take(&mut self) -> Result<Option<Expanded<'a>>, LimitError> {
        while let Some(next) = self.pending.pop_if(|next| !matches!(next, Pending::EndOfInput)) {
            match next {
                Pending::Token(token) => return Ok(Some(token)),
                Pending::EndOfMacro(ended) => ended.is_expanding.set(false),
                Pending::EndOfInput => {}
            }
            self.nesting -= 1;
        }
        while let ([token, rest @ ..], []) = (self.source, &self.pending[..]) {
            let line = std::mem::replace(&mut self.source, rest);
            if token.is_code() && self.is_live() {
                return Ok(Some(token.into()));
            } else if token.kind == TokenKind::Directive {
                directives(line).take(1).try_for_each(|directive| self.obey(&directive))?;
            }
        }
        Ok(None)
    }

    fn is_live(&self) -> bool {
        self.branches.last().is_none_or(|branch| *branch == Branch::Taken)
    }

    fn obey(&mut self, line: &Directive<'a>) -> Result<(), LimitError> {
        match line.name {
            "if" | "ifdef" | "ifndef" => {
                let branch = if self.is_live() { self.test(line)? } else { Branch::Done };
                self.branches.push(branch);
                limits::nesting(self.branches.len(), "`#if` lines", &line.span)?;
            }
            "elif" | "else" => {
                let branch = match self.branches.pop() {
                    Some(Branch::Waiting) => self.test(line)?,
                    Some(_) => Branch::Done,
                    None => return Ok(()),
                };
                self.branches.push(branch);
            }
            "endif" => _ = self.branches.pop(),
            "define" if self.is_live() => {
                let (parameters, body) = line.macro_parts();
                let defined = Macro { parameters, body, is_expanding: Cell::new(false) };
                self.macros.insert(line.word(0), defined.into());
            }
            "undef" if self.is_live() => _ = self.macros.remove(line.word(0)),
            _ => {}
        }
        Ok(())
    }

    fn test(&mut self, line: &Directive<'a>) -> Result<Branch, LimitError> {
        let holds = match line.name {
            "else" => true,
            "ifdef" | "ifndef" => self.is_defined(line.word(0)) == (line.name == "ifdef"),
            _ => {
                let written = line.arguments.iter().filter(|t| t.kind != TokenKind::Comment);
                condition::holds(&self.expand(
                    written.map(Into::into).collect(),
                    true,
                    &line.span,
                )?)
            }
        };
        Ok(if holds { Branch::Taken } else { Branch::Waiting })
    }

    fn is_defined(&self, name: &str) -> bool {
        self.macros.contains_key(name) || predefined(name, self.version).is_some()
    }

    /// Expands an argument or a condition by itself.
    fn expand(
        &mut self,
        tokens: Vec<Expanded<'a>>,
        is_condition: bool,
        span: &Span,
    ) -> Result<Vec<Expanded<'a>>, LimitError> {
        self.put_back(tokens, Pending::EndOfInput, span)?;
        let mut expanded = Vec::new();
        while let Some(mut token) = self.next_token()? {
            if is_condition && token.text == "defined" {
                let mut name = self.take()?;
                // The bracket stays, to pair with the one after the name.
                if let Some(bracket) = name.take_if(|name| name.text == "(") {
                    expanded.push(bracket);
                    name = self.take()?;
                }
                let is_defined = name.is_some_and(|name| self.is_defined(&name.text));
                token.text = if is_defined { "1" } else { "0" }.into();
            }
            expanded.push(token);
        }
        self.pending.pop();
        self.nesting -= 1;
        Ok(expanded)
    }

    /// Replaces a call of a macro. False if it takes arguments and none follow.
    fn replace(&mut self, called: Rc<Macro<'a>>, mut span: Span) -> Result<bool, LimitError> {
        let arguments = match called.parameters {
            Some(_) => self.arguments(&mut span)?,
            None => Some(Vec::new()),
        };
        let Some(arguments) = arguments else { return Ok(false) };
        let mut expanded = vec![None; arguments.len()];
        let mut body = called.body.iter().filter(|t| t.kind != TokenKind::Comment).peekable();
        let mut result: Vec<Expanded> = Vec::new();
        // Where the left operand of a `##` starts in `result`, and whether one has just been read.
        let (mut left, mut pastes) = (0, false);
        while let Some(token) = body.next() {
            if token.text == "##" {
                pastes = true;
                continue;
            }
            let start = result.len();
            let index = called.parameters.iter().flatten().position(|name| *name == token.text);
            match index.map(|index| (index, arguments.get(index))) {
                None => result.push(token.into()),
                Some((_, None)) => {}
                Some((_, Some(written)))
                    if pastes || body.peek().is_some_and(|t| t.text == "##") =>
                {
                    result.extend_from_slice(written)
                }
                Some((index, Some(written))) => {
                    if expanded[index].is_none() {
                        expanded[index] = Some(self.expand(written.clone(), false, &span)?);
                    }
                    result.extend(expanded[index].iter().flatten().cloned());
                }
            }
            self.count(&result[start..], &span)?;
            if !std::mem::take(&mut pastes) {
                left = start;
            } else if left < start && start < result.len() {
                let right = result.remove(start);
                *result[start - 1].text.to_mut() += &right.text;
            }
        }
        result.iter_mut().for_each(|token| token.span = span.clone());
        called.is_expanding.set(true);
        self.put_back(result, Pending::EndOfMacro(called), &span).map(|()| true)
    }

    /// The arguments in the brackets that come next, if any do. `call` grows to hold them.
    fn arguments(&mut self, call: &mut Span) -> Result<Option<Vec<Vec<Expanded<'a>>>>, LimitError> {
        let next = self.take()?;
        if next.as_ref().is_none_or(|next| next.text != "(") {
            self.pending.extend(next.map(Pending::Token));
            return Ok(None);
        }
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0);
        while let Some(token) = self.take()? {
            call.end = call.end.max(token.span.end);
            self.count(std::slice::from_ref(&token), call)?;
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            match (depth, &*token.text) {
                (-1, _) => break,
                (0, ",") => arguments.push(std::mem::take(&mut argument)),
                _ => argument.push(token),
            }
        }
        arguments.push(argument);
        Ok(Some(arguments))
    }

    fn put_back(
        &mut self,
        tokens: Vec<Expanded<'a>>,
        end: Pending<'a>,
        span: &Span,
    ) -> Result<(), LimitError> {
        self.pending.push(end);
        self.pending.extend(tokens.into_iter().rev().map(Pending::Token));
        self.nesting += 1;
        limits::nesting(self.nesting, "macros", span)
    }

    /// A very long token counts as several, because `##` can double one again and again.
    fn count(&mut self, made: &[Expanded], call: &Span) -> Result<(), LimitError> {
        self.tokens_made += made.iter().map(|token| 1 + token.text.len() / 32).sum::<usize>();
        if self.tokens_made > EXPANSION {
            let message = format!("macros expand past the limit of {EXPANSION} tokens");
            return Err((call.clone(), message));
        }
        Ok(())
    }
}

/// The value of a macro that the driver defines.
fn predefined(name: &str, version: Version) -> Option<u16> {
    let Version { number, es, compatibility } = version;
    let is_defined = match name {
        _ if !name.starts_with(['G', '_']) => false,
        "__VERSION__" => return Some(number),
        "__FILE__" => return Some(0),
        "__LINE__" => true,
        "GL_ES" => es,
        "GL_FRAGMENT_PRECISION_HIGH" => es || number >= 130,
        "GL_core_profile" => !es && number >= 150 && !compatibility,
        "GL_compatibility_profile" => compatibility,
        // Only the driver knows its extensions. Most have the ratified ones.
        _ => name.starts_with(if es { "GL_OES_" } else { "GL_ARB_" }),
    };
    is_defined.then_some(1)
}
