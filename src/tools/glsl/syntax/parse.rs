//! Driving glsl-lang's parser.

use std::panic::{self, AssertUnwindSafe};

use glsl_lang::ast;
use glsl_lang::lexer::{HasLexerError, Token as Lexeme};
use glsl_lang::parse::{DefaultLexer, HasParser, LangParser, ParseContext};

use super::lexemes::Lexicon;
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
        depth::check(&tokens, version, |token| append(&mut code, token, text)).map_err(|e| e.0)?;
        remove_subroutines(&mut code, version);
        let reader = Reader { lexicon: Lexicon::new(&code, version), context: ParseContext::new() };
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

/// Adds a token as the parser needs it.
fn append<'a>(code: &mut Vec<Expanded<'a>>, token: &Expanded<'a>, source: &str) {
    // A line continuation can split a word or a number.
    if let Some(last) = code.last_mut()
        && matches!(source.get(last.span.end..token.span.start), Some("\\\n" | "\\\r\n"))
        && let joined = format!("{}{}", last.text, token.text)
        && tokens(&joined).len() == 1
    {
        (last.text, last.span.end) = (joined.into(), token.span.end);
    } else {
        code.push(token.clone());
    }
}

/// glsl-lang reads no subroutines. Without the word, they are prototypes and functions.
fn remove_subroutines(code: &mut Vec<Expanded>, version: Version) {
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
        code[index..][..length].iter_mut().for_each(|token| token.text = "".into());
    }
    code.retain(|token| !token.text.is_empty());
}

struct Reader<'a> {
    lexicon: Lexicon<'a>,
    /// The names of the structs so far.
    context: ParseContext,
}

impl Reader<'_> {
    fn parse(&self, code: &[Expanded]) -> Items {
        let position = |offset| ast::NodeSpan::new_end(Default::default(), offset).end();
        let mut last = 0..0;
        let lexemes = code.iter().enumerate().map(|(index, token)| {
            last = token.span.clone();
            // No rule of the grammar takes white space, so it stands for what is not GLSL.
            let lexeme = self.lexicon.get(code, index, &self.context).unwrap_or(Lexeme::Whitespace);
            match lexeme {
                Lexeme::LeftBrace => self.context.push_scope(),
                Lexeme::RightBrace => self.context.pop_scope(),
                _ => {}
            }
            Ok((position(last.start), lexeme, position(last.end)))
        });
        let parser = <<ast::TranslationUnit as HasParser>::Parser as LangParser>::new();
        let unit = LangParser::parse(&parser, self.context.clone(), &mut Lexemes(lexemes)).ok();
        unit.map(|unit| unit.0).ok_or(last)
    }
}

/// Any iterator of lexemes as the parser's input.
struct Lexemes<I>(I);

impl<I> HasLexerError for Lexemes<I> {
    type Error = <DefaultLexer<'static> as HasLexerError>::Error;
}

impl<I: Iterator> Iterator for Lexemes<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }
}
