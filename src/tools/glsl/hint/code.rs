//! A refused shader as tokens, which it has even when it does not parse.

use rustc_hash::FxHashSet;

use crate::finding::Finding;
use crate::tools::glsl::log_entry::Entry;
use crate::tools::glsl::syntax::{Span, Token, TokenKind, Type, tokens};
use crate::tools::glsl::{Shader, Version};

pub struct Code<'a> {
    pub shader: &'a Shader,
    pub version: Version,
    /// With the comments and the preprocessor's lines, and without.
    pub all: Vec<Token<'a>>,
    pub tokens: Vec<Token<'a>>,
    pub macros: FxHashSet<&'a str>,
    pub structs: FxHashSet<&'a str>,
}

impl<'a> Code<'a> {
    pub fn new(shader: &'a Shader) -> Self {
        let all = tokens(&shader.text);
        let tokens: Vec<_> = all.iter().copied().filter(Token::is_code).collect();
        let after = |is_it: fn(&Token) -> bool| {
            all.windows(2).filter(|pair| is_it(&pair[0])).map(|pair| pair[1].text).collect()
        };
        let macros = after(|token| token.directive_name() == Some("define"));
        let structs = after(|token| token.text == "struct");
        let version = Version::in_tokens(&all).unwrap_or(Version::DEFAULT);
        Self { shader, version, all, tokens, macros, structs }
    }

    /// The text of a token of code, or nothing past either end.
    pub fn word(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    pub fn count(&self, text: &str) -> usize {
        self.tokens.iter().filter(|token| token.text == text).count()
    }

    pub fn is_type(&self, word: &str) -> bool {
        Type::named(word).is_some() || self.structs.contains(word)
    }

    pub fn within(&self, span: &Span) -> &[Token<'a>] {
        let index = |offset| self.tokens.partition_point(|token| token.start < offset);
        &self.tokens[index(span.start)..index(span.end)]
    }

    /// The span of a name. Where it is an argument of a macro, the tree has that of the whole call.
    pub fn narrow(&self, span: &Span, name: &str) -> Span {
        self.within(span).iter().find(|token| token.text == name).map_or(span.clone(), Token::span)
    }

    pub fn to_end(&self, from: usize) -> Span {
        from..self.shader.text.len()
    }

    /// Whether the shader's version is at least the one given for its kind.
    pub fn since(&self, desktop: u16, es: u16) -> bool {
        self.version.number >= if self.version.es { es } else { desktop }
    }

    /// Whether the shader's version has dropped the keywords and functions of GLSL 1.x.
    pub fn is_core(&self) -> bool {
        self.since(140, 300) && !self.version.compatibility
    }

    /// `GLSL 1.10` or `GLSL ES 3.00`.
    pub fn language(&self) -> String {
        let Version { number, es, .. } = self.version;
        format!("GLSL {}{}.{:02}", if es { "ES " } else { "" }, number / 100, number % 100)
    }

    /// The whole statement that a message is about, or all those on its line.
    pub fn statement_of(&self, entry: &Entry) -> Option<Span> {
        let line = self.line_of(entry)?;
        let place = self.at_column(&line, entry.column).map_or(line, |token| token.span());
        let ([first, ..], [.., last]) = (self.within(&place), self.within(&place)) else {
            return Some(place.start..place.end + 1);
        };
        let ends = |token: &&Token| matches!(token.text, ";" | "{" | "}");
        let start = self.within(&(0..first.start)).iter().rfind(ends).unwrap_or(&self.tokens[0]);
        let end = self.within(&self.to_end(last.start)).iter().find(ends).unwrap_or(last);
        Some(if ends(&start) { start.end().min(first.start) } else { start.start }..end.end())
    }

    /// NVIDIA gives no line for a shader that ends too soon.
    fn line_of(&self, entry: &Entry) -> Option<Span> {
        let end = self.all.last().filter(|_| entry.says("unexpected $end")).map(Token::span);
        entry.line.map_or(end, |line| self.shader.driver_line(line))
    }

    /// Mesa counts columns after its preprocessor, which leaves one space for each gap.
    fn at_column(&self, line: &Span, column: Option<usize>) -> Option<&Token<'a>> {
        let (column, tokens) = (column?, self.within(line));
        if tokens.iter().any(|token| self.macros.contains(token.text)) {
            return None;
        }
        let (mut counted, mut end) = (0, line.start);
        tokens.iter().find(|token| {
            counted += usize::from(token.start > end) + token.text.len();
            end = token.end();
            counted >= column
        })
    }

    /// A message that has no hint, with the caret on the name that it quotes, else at its column.
    pub fn unexplained(&self, entry: &Entry) -> Finding {
        let Some(line) = self.line_of(entry) else {
            return entry.finding().in_file(&self.shader.name);
        };
        let at_column = self.at_column(&line, entry.column);
        let named = self
            .within(&line)
            .iter()
            .filter(|token| Some(token.text) == entry.quoted() && token.kind != TokenKind::Symbol);
        let from = at_column.map_or(line.start, |token| token.start);
        match (named.min_by_key(|token| token.start.abs_diff(from)).or(at_column), entry.line) {
            (Some(token), _) => self.shader.point(token.span(), entry.finding()),
            (None, Some(number)) => self.shader.locate(number, None, entry.finding()),
            (None, None) => self.shader.point(line, entry.finding()),
        }
    }
}
