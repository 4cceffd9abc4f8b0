//! How much shader glprimer takes on. Each limit is far above real use, and past it a driver
//! would hang or overflow its stack.

use rustc_hash::FxHashMap;

use super::token::{Directive, Span, Token, TokenKind, directives, with_clamped_depth};

/// Bytes in one shader, with everything that it includes.
pub const SIZE: usize = 2 << 20;
/// Files that include files.
pub const INCLUDE_DEPTH: usize = 32;
/// Brackets within brackets, `#if` within `#if`, and macros within macros.
pub const NESTING: usize = 200;
/// Tokens after macros are expanded.
pub const EXPANSION: usize = 1 << 21;

/// The place where a text passes a limit, and which one.
pub type LimitError = (Span, String);

pub fn check(tokens: &[Token]) -> Result<(), LimitError> {
    let mut conditions = 0usize;
    for (token, brackets) in with_clamped_depth(tokens) {
        match token.directive_name() {
            Some("if" | "ifdef" | "ifndef") => conditions += 1,
            Some("endif") => conditions = conditions.saturating_sub(1),
            _ => {}
        }
        if conditions.max(brackets as usize) > NESTING {
            return Err((token.span(), format!("nested deeper than the limit of {NESTING}")));
        }
    }
    let mut macros = Macros::default();
    for define in directives(tokens).filter(|directive| directive.name == "define") {
        macros.definitions.entry(define.word(0)).or_default().push(define);
    }
    let mut in_define = false;
    let expanded = tokens.iter().filter(|token| {
        in_define = token.directive_name().map_or(in_define, |name| name == "define");
        !(in_define && token.in_directive) && token.kind != TokenKind::Comment
    });
    macros.measure(expanded, &[], 0).map(drop)
}

/// What a macro can grow to, found without expanding it.
#[derive(Clone, Copy)]
struct Growth {
    tokens: usize,
    /// How many copies it makes of an argument.
    copies: usize,
}

const PLAIN: Growth = Growth { tokens: 1, copies: 1 };

#[derive(Default)]
struct Macros<'a> {
    definitions: FxHashMap<&'a str, Vec<Directive<'a>>>,
    known: FxHashMap<&'a str, Growth>,
}

impl<'a> Macros<'a> {
    fn growth(&mut self, name: &Token<'a>, depth: usize) -> Result<Growth, LimitError> {
        if let Some(&growth) = self.known.get(name.text) {
            return Ok(growth);
        }
        // Taking the definitions out also stops a macro that names itself.
        let Some(definitions) = self.definitions.remove(name.text) else { return Ok(PLAIN) };
        if depth > NESTING {
            return Err((name.span(), format!("macros nest deeper than the limit of {NESTING}")));
        }
        let mut most = PLAIN;
        for definition in definitions {
            let (parameters, body) = definition.macro_parts();
            let growth = self.measure(body.iter(), &parameters, depth + 1)?;
            most.tokens = most.tokens.max(growth.tokens);
            most.copies = most.copies.max(growth.copies);
        }
        self.known.insert(name.text, most);
        Ok(most)
    }

    fn measure(
        &mut self,
        tokens: impl Iterator<Item = &'a Token<'a>>,
        parameters: &[&str],
        depth: usize,
    ) -> Result<Growth, LimitError> {
        let mut total = 0usize;
        let mut copies = vec![0usize; parameters.len()];
        // How many times the text inside each open bracket is copied.
        let mut weights = Vec::new();
        let mut previous = PLAIN;
        for token in tokens {
            let weight: usize = weights.last().copied().unwrap_or(1);
            match token.text {
                "(" => weights.push(weight.saturating_mul(previous.copies)),
                ")" => drop(weights.pop()),
                _ => {}
            }
            previous = PLAIN;
            if let Some(index) = parameters.iter().position(|name| *name == token.text) {
                copies[index] = copies[index].saturating_add(weight);
            } else if token.kind == TokenKind::Word {
                previous = self.growth(token, depth)?;
            }
            total = total.saturating_add(weight.saturating_mul(previous.tokens));
            if total > EXPANSION {
                let message = format!("macros expand past the limit of {EXPANSION} tokens");
                return Err((token.span(), message));
            }
        }
        let copies = copies.into_iter().max().unwrap_or(previous.copies);
        Ok(Growth { tokens: total, copies })
    }
}
