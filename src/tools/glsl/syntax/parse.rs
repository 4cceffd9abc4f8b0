//! Driving glsl-lang's parser.

use std::borrow::Cow;
use std::panic::{self, AssertUnwindSafe};

use glsl_lang::ast;
use glsl_lang::lexer::HasLexerError;
use glsl_lang::parse::{HasParser, LangParser, ParseContext};

use super::lexemes::{self, Error};
use super::{Span, Syntax, TokenKind, lower, tokens, with_clamped_depth, with_large_stack};
use crate::tools::glsl::preprocess::Expanded;
use crate::tools::glsl::{Version, depth, limits};

impl Syntax {
    /// Reads a shader, or gives the place where it stops being GLSL or passes a limit.
    pub fn parse(text: &str) -> Result<Self, Span> {
        read(text, |reader, code| reader.parse(code))
    }

    /// Reads what it can of the declarations outside functions, for a shader that does not parse.
    pub fn parse_declarations(text: &str) -> Self {
        let declarations = |reader: &Reader, code: &[Expanded]| {
            let (mut items, mut start, mut is_function) = (Vec::new(), 0, false);
            for (index, (token, depth)) in with_clamped_depth(code).enumerate() {
                is_function |= (depth, &*token.text) == (1, "{")
                    && code[..index].last().is_some_and(|last| last.text == ")");
                if depth == 0 && token.text == if is_function { "}" } else { ";" } {
                    if !std::mem::take(&mut is_function) {
                        items.extend(reader.parse(&code[start..=index]).unwrap_or_default());
                    }
                    start = index + 1;
                }
            }
            Ok(items)
        };
        read(text, declarations).unwrap_or_default()
    }
}

type Items = Result<Vec<ast::ExternalDeclaration>, Span>;

fn read(text: &str, parse: impl Fn(&Reader, &[Expanded]) -> Items + Sync) -> Result<Syntax, Span> {
    let work = || {
        let tokens = tokens(text);
        let version = Version::in_tokens(&tokens).unwrap_or(Version::DEFAULT);
        let mut code = Vec::with_capacity(tokens.len());
        depth::check(&tokens, version, |token| code.push(token.clone())).map_err(|(at, _)| at)?;
        blank_subroutines(&mut code, version);
        let reader = Reader { source: text, version, context: ParseContext::new() };
        let syntax = lower::unit(&parse(&reader, &code)?).ok_or(0..0)?;
        let calls = code.chunk_by(|a, b| a.span == b.span);
        let calls = calls
            .filter(|call| call.iter().filter(|token| token.kind != TokenKind::Symbol).count() > 1);
        Ok(Syntax { macro_calls: calls.map(|call| call[0].span.clone()).collect(), ..syntax })
    };
    let is_small = text.len() <= 2 * limits::SIZE;
    // A panic in glsl-lang costs only the tree.
    let work = || panic::catch_unwind(AssertUnwindSafe(work)).ok();
    is_small.then(|| with_large_stack(work)).flatten().unwrap_or(Err(0..0))
}

/// glsl-lang reads no subroutines. Without the word, they are prototypes and functions.
fn blank_subroutines(code: &mut [Expanded], version: Version) {
    for index in 0..code.len() {
        let last = match &code[index..] {
            [word, ..] if word.text != "subroutine" => continue,
            [_, next, ..] if next.text == "uniform" => ";",
            [_, next, ..] if next.kind == TokenKind::Word => "subroutine",
            [_, next, ..] if next.text == "(" && !version.es => ")",
            _ => continue,
        };
        let length = code[index..].iter().take(64).position(|token| token.text == last);
        // The `;` stays, to end a `layout` that may come before.
        let length = length.map_or(1, |length| length + usize::from(last != ";"));
        code[index..][..length].iter_mut().for_each(|token| token.text = Cow::Borrowed(""));
    }
}

struct Reader<'a> {
    source: &'a str,
    version: Version,
    /// The names of the structs so far.
    context: ParseContext,
}

impl Reader<'_> {
    /// glsl-lang reads text, so the tokens are written out, and each lexeme gets its span back.
    fn parse(&self, code: &[Expanded]) -> Items {
        let mut text = format!("{}\n", self.version);
        let (mut ends, mut previous) = (Vec::with_capacity(code.len()), 0);
        for token in code {
            // glsl-lang's own preprocessor would act on these.
            if token.text.starts_with(['#', '"', '\\']) {
                return Err(token.span.clone());
            }
            // A line continuation can split a token.
            if !matches!(self.source.get(previous..token.span.start), Some("\\\n" | "\\\r\n")) {
                text.push(' ');
            }
            text += &token.text;
            ends.push(text.len());
            previous = token.span.end;
        }
        text.push('\n');
        let mut index = 0;
        let mut span_at = |offset: usize| {
            index += ends[index..].iter().take_while(|&&end| end <= offset).count();
            code.get(index).map_or(0..0, |token| token.span.clone())
        };
        let mut last = 0..0;
        let lexemes =
            lexemes::of(&text, self.version, self.context.clone()).map(|(span, lexeme)| {
                last = span_at(span.start).start..span_at(span.end.saturating_sub(1)).end;
                let [start, end] = [last.start, last.end]
                    .map(|at| ast::NodeSpan::new_end(Default::default(), at).end());
                Ok((start, lexeme?, end))
            });
        let parser = <<ast::TranslationUnit as HasParser>::Parser as LangParser>::new();
        let unit = LangParser::parse(&parser, self.context.clone(), &mut Lexemes(lexemes)).ok();
        unit.map(|unit| unit.0).ok_or(last)
    }
}

/// Any iterator of lexemes as the parser's input.
struct Lexemes<I>(I);

impl<I> HasLexerError for Lexemes<I> {
    type Error = Error;
}

impl<I: Iterator> Iterator for Lexemes<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }
}
