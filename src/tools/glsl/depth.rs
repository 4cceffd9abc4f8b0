//! How deeply a compiler will recurse on a shader. This is measured on its preprocessed tokens, so
//! that neither a parser nor the driver sees a shader that is past a limit.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::Version;
use super::limits::{self, DEPTH, LimitError};
use super::preprocess::{Expanded, Preprocessor};
use super::temporaries::Temporaries;
use super::token::{Span, Token, TokenKind, precedence};

/// Preprocesses a shader and gives each token to `each`, unless it passes a limit.
pub fn check<'a>(
    tokens: &'a [Token<'a>],
    version: Version,
    mut each: impl FnMut(&Expanded<'a>),
) -> Result<(), LimitError> {
    let mut preprocessor = Preprocessor::new(tokens, version);
    let (mut tree, mut definitions) = (Tree::default(), Definitions::default());
    let (mut previous, mut temporaries) = (None, Temporaries::default());
    while let Some(token) = preprocessor.next_token()? {
        if let Some(previous) = &previous {
            definitions.read(previous, &token, tree.brackets);
            temporaries.read(previous, &token);
        }
        tree.read(&token)?;
        each(&token);
        previous = Some(token);
    }
    definitions.check().and(temporaries.check())
}

/// The ranks around those of [`precedence`].
const BRACKET: u8 = 0;
const STATEMENT: u8 = 1;
const CONDITIONAL: u8 = 3;
const PREFIX: u8 = 20;
const POSTFIX: u8 = 21;

/// Operators of one rank that follow each other, or an open bracket.
struct Chain {
    rank: u8,
    links: usize,
    deepest_operand: usize,
}

/// The depth of the syntax tree so far. A list with commas is flat, however long it is.
#[derive(Default)]
struct Tree {
    /// Innermost last.
    open: Vec<Chain>,
    /// The depth of the operand that is being read.
    operand: usize,
    brackets: usize,
    follows_value: bool,
    follows_statement: bool,
}

impl Tree {
    fn read(&mut self, token: &Expanded) -> Result<(), LimitError> {
        let text = &*token.text;
        if std::mem::take(&mut self.follows_statement) {
            self.separate(if text == "else" { STATEMENT } else { BRACKET });
        }
        let is_symbol = token.kind == TokenKind::Symbol;
        let follows_value = std::mem::replace(&mut self.follows_value, !is_symbol);
        match text {
            "if" | "for" | "while" | "do" => self.link(STATEMENT),
            _ if !is_symbol => return Ok(()),
            "(" | "[" | "{" => {
                if text == "[" {
                    self.link(POSTFIX);
                }
                self.begin(BRACKET);
                self.brackets += 1;
                limits::nesting(self.brackets, "brackets", &token.span)?;
            }
            ")" | "]" | "}" if self.brackets > 0 => {
                self.separate(BRACKET);
                self.operand = self.open.pop().map_or(0, |inside| inside.deepest_operand + 1);
                self.brackets -= 1;
                (self.follows_value, self.follows_statement) = (true, text == "}");
            }
            ";" => {
                self.end_above(STATEMENT);
                self.follows_statement = true;
            }
            "," => self.separate(STATEMENT),
            ":" => self.separate(CONDITIONAL),
            "." | "++" | "--" if follows_value => {
                self.link(POSTFIX);
                self.follows_value = true;
            }
            "+" | "-" | "!" | "~" | "++" | "--" if !follows_value => self.link(PREFIX),
            _ => precedence(text).into_iter().for_each(|rank| self.link(rank)),
        }
        let chain = self.open.last().map_or(0, |chain| chain.links + chain.deepest_operand);
        if chain.max(self.operand) > DEPTH {
            let message = format!(
                "operators and branches chain deeper than the limit of {DEPTH}\n\
                 use a loop, or split this into several statements"
            );
            return Err((token.span.clone(), message));
        }
        Ok(())
    }

    fn link(&mut self, rank: u8) {
        self.end_above(rank);
        match self.open.last_mut().filter(|chain| chain.rank == rank) {
            Some(chain) => {
                chain.links += 1;
                self.separate(rank);
            }
            None => self.begin(rank),
        }
    }

    fn begin(&mut self, rank: u8) {
        let deepest_operand = std::mem::take(&mut self.operand);
        self.open.push(Chain { rank, links: 1, deepest_operand });
    }

    /// Ends an operand of the innermost chain that has at most this rank.
    fn separate(&mut self, rank: u8) {
        self.end_above(rank);
        let operand = std::mem::take(&mut self.operand);
        if let Some(chain) = self.open.last_mut() {
            chain.deepest_operand = chain.deepest_operand.max(operand);
        }
    }

    fn end_above(&mut self, rank: u8) {
        while let Some(chain) = self.open.pop_if(|chain| chain.rank > rank) {
            self.operand = chain.links + chain.deepest_operand.max(self.operand);
        }
    }
}

/// Which functions and structs name which others. A compiler puts each inside the one that uses it.
#[derive(Default)]
struct Definitions<'a> {
    /// Overloads share one entry.
    indices: FxHashMap<Cow<'a, str>, usize>,
    /// Where each is declared, and those that it uses.
    uses: Vec<(Span, Vec<usize>)>,
    current: Option<usize>,
}

impl<'a> Definitions<'a> {
    fn read(&mut self, name: &Expanded<'a>, next: &Expanded, brackets: usize) {
        if brackets == 0 && name.text == ";" {
            self.current = None;
        } else if name.kind != TokenKind::Word {
        } else if brackets == 0 && matches!(&*next.text, "(" | "{") {
            let index = *self.indices.entry(name.text.clone()).or_insert(self.uses.len());
            self.uses.extend((index == self.uses.len()).then(|| (name.span.clone(), Vec::new())));
            self.current = Some(index);
        } else if brackets > 0
            && (next.kind == TokenKind::Word || matches!(&*next.text, "(" | "["))
            && let (Some(current), Some(&used)) = (self.current, self.indices.get(&name.text))
        {
            self.uses[current].1.push(used);
        }
    }

    fn check(&self) -> Result<(), LimitError> {
        let mut depths = vec![None; self.uses.len()];
        (0..self.uses.len()).try_for_each(|index| self.depth(index, 0, &mut depths).map(drop))
    }

    /// The length of the longest chain from this one down. `above` is that of the chain to it.
    fn depth(
        &self,
        index: usize,
        above: usize,
        depths: &mut [Option<usize>],
    ) -> Result<usize, LimitError> {
        let (span, uses) = &self.uses[index];
        limits::nesting(above + depths[index].unwrap_or(1), "calls or structs", span)?;
        if let Some(depth) = depths[index] {
            return Ok(depth);
        }
        // An overload may call its namesake.
        depths[index] = Some(0);
        let mut deepest = 0;
        for &used in uses {
            deepest = deepest.max(self.depth(used, above + 1, depths)?);
        }
        Ok(*depths[index].insert(deepest + 1))
    }
}
