//! Driving glsl-lang.

use std::cell::Cell;
use std::ops::Range;
use std::{panic, thread};

use glsl_lang::ast;
use glsl_lang::lexer::full::LexicalError;
use glsl_lang::lexer::{HasLexerError, LangLexer, Token as Lexeme};
use glsl_lang::parse::{DefaultLexer, HasParser, LangParser, ParseContext, ParseOptions};

use super::{Syntax, Token, TokenKind, Type, directives, lower, tokens};
use crate::tools::glsl::{Version, limits};

/// glsl-lang's tree is as deep as the longest chain of operators, and is dropped recursively.
/// Only the pages that get used cost anything.
const STACK: usize = 512 << 20;

/// In tokens. glsl-lang recurses along a directive.
const LONGEST_DIRECTIVE: usize = 10_000;

thread_local! {
    static HAS_STACK: Cell<bool> = const { Cell::new(false) };
}

/// Starts a thread that can parse without starting another. While a driver is being loaded, a new
/// thread has to wait for it.
pub fn spawn_reader(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    let reader = || {
        HAS_STACK.set(true);
        work();
    };
    thread::Builder::new().stack_size(STACK).spawn(reader).map(drop)
}

impl Syntax {
    /// Reads a shader. Nothing comes back where the text is not GLSL or is past a limit.
    pub fn parse(text: &str) -> Option<Self> {
        if text.len() > 2 * limits::SIZE {
            return None;
        }
        let tokens = tokens(text);
        limits::check(&tokens).ok()?;
        if directives(&tokens).any(|line| line.arguments.len() > LONGEST_DIRECTIVE) {
            return None;
        }
        let version = Version::in_tokens(&tokens).unwrap_or(Version::DEFAULT);
        let prefix = predefined(version);
        // glsl-lang never returns from a `##` whose line has no end.
        let input = prefix.clone() + &for_the_parser(text, &tokens) + " \n";
        let read = || lower::unit(&parse(&input, version)?, prefix.len());
        if HAS_STACK.get() {
            return panic::catch_unwind(read).ok()?;
        }
        thread::scope(|scope| {
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, read).ok()?.join().ok()?
        })
    }
}

/// The macros that a driver defines and glsl-lang does not. It keeps names that begin with `GL_`
/// for itself, so they begin with `gL_` here and in [`for_the_parser`].
fn predefined(version: Version) -> String {
    let mut lines = format!("{version}\n");
    if version.es {
        lines += "#define gL_ES 1\n";
    }
    if version.es || version.number >= 130 {
        lines += "#define gL_FRAGMENT_PRECISION_HIGH 1\n";
    }
    lines
}

/// The text, with every byte where it was, less what only a driver has a use for.
fn for_the_parser(text: &str, tokens: &[Token]) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for directive in directives(tokens) {
        if matches!(
            directive.name,
            "version" | "extension" | "pragma" | "line" | "error" | "include"
        ) {
            bytes[directive.span].fill(b' ');
        }
    }
    // glsl-lang reads no subroutines. Without the word, they are prototypes and functions.
    for (index, _) in tokens.iter().enumerate().filter(|(_, token)| token.text == "subroutine") {
        let last = match tokens.get(index + 1).map(|token| token.text) {
            Some("(") => ")",
            Some("uniform") => ";",
            _ => "subroutine",
        };
        let end = tokens[index..].iter().take(64).find(|token| token.text == last);
        bytes[tokens[index].start..end.map_or(tokens[index].end(), Token::end)].fill(b' ');
    }
    for token in tokens {
        // An open quote would hide the ends of lines.
        if token.kind == TokenKind::Comment || token.text == "\"" {
            bytes[token.span()].fill(b' ');
        } else if matches!(token.text, "GL_ES" | "GL_FRAGMENT_PRECISION_HIGH") {
            bytes[token.start] = b'g';
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn parse(text: &str, version: Version) -> Option<ast::TranslationUnit> {
    let options = ParseOptions { default_version: version.number, ..ParseOptions::default() };
    let context = ParseContext::new();
    let mut follows_type = false;
    let mut lexemes = Lexemes(DefaultLexer::new(text, &options).run(context.clone()).map(|item| {
        let (start, lexeme, end) = item.or_else(|error| {
            refused(text, error).map(|(span, lexeme)| (span.start(), lexeme, span.end()))
        })?;
        let (written, rest) = text.split_at_checked(end.offset.into()).unwrap_or_default();
        let written = written.get(start.offset.into()..).unwrap_or_default();
        let lexeme = reclassify(lexeme, version, follows_type, written, rest.trim_start());
        follows_type = matches!(
            lexeme,
            Lexeme::TypeName(_) | Lexeme::Dot | Lexeme::Float | Lexeme::Vec3 | Lexeme::Vec4
        );
        Ok((start, lexeme, end))
    }));
    let parser = <<ast::TranslationUnit as HasParser>::Parser as LangParser>::new();
    LangParser::parse(&parser, context, &mut lexemes).ok()
}

/// glsl-lang refuses `0xffffffff`, which GLSL reads as the bits of an `int`, and some words that
/// are plain names in GLSL 1.x.
fn refused(text: &str, error: Error) -> Result<(ast::NodeSpan, Lexeme), Error> {
    let LexicalError::Token { pos, .. } = &error else { return Err(error) };
    let written = text.get(Range::<usize>::from(pos.range())).unwrap_or_default();
    match written.strip_prefix("0x").map(|digits| u32::from_str_radix(digits, 16)) {
        Some(Ok(bits)) => Ok((*pos, Lexeme::IntConstant(bits as i32))),
        _ if matches!(written, "active" | "common" | "filter" | "partition" | "resource") => {
            Ok((*pos, Lexeme::Identifier(written.into())))
        }
        _ => Err(error),
    }
}

/// Tells names from types and keywords where glsl-lang does not. `written` is the text that the
/// lexeme came from, which may be a macro, and `rest` is all that follows.
fn reclassify(
    lexeme: Lexeme,
    version: Version,
    follows_type: bool,
    written: &str,
    rest: &str,
) -> Lexeme {
    let precedes_word = rest.starts_with(|next: char| next.is_alphabetic() || next == '_');
    let (name, desktop, es) = match lexeme {
        // A variable or a member may have the name of a struct.
        Lexeme::TypeName(name)
            if follows_type
                || name == written && !precedes_word && !rest.starts_with(['(', '[']) =>
        {
            return Lexeme::Identifier(name);
        }
        // The struct of a built-in uniform.
        Lexeme::Identifier(name)
            if name.starts_with("gl_")
                && !rest.starts_with('{')
                && (name.ends_with("Parameters") || name.ends_with("Products")) =>
        {
            return Lexeme::TypeName(name);
        }
        // A sampler of an extension.
        Lexeme::Identifier(name)
            if name.starts_with("sampler") && precedes_word && Type::named(&name).is_some() =>
        {
            return Lexeme::TypeName(name);
        }
        Lexeme::Centroid => ("centroid", 120, 300),
        Lexeme::Flat => ("flat", 130, 100),
        Lexeme::Layout if !rest.starts_with('(') => ("layout", 140, 300),
        Lexeme::Smooth => ("smooth", 130, 300),
        Lexeme::Sample => ("sample", 400, 320),
        Lexeme::Patch => ("patch", 400, 320),
        Lexeme::Precise => ("precise", 400, 320),
        Lexeme::Buffer => ("buffer", 430, 310),
        Lexeme::Shared => ("shared", 430, 310),
        _ => return lexeme,
    };
    // In a version before the keyword's, only an extension can make it a qualifier.
    let is_older = version.number < if version.es { es } else { desktop };
    if is_older && !(name == written && precedes_word) {
        Lexeme::Identifier(name.into())
    } else {
        lexeme
    }
}

type Error = <DefaultLexer<'static> as HasLexerError>::Error;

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
