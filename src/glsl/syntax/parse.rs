//! Driving glsl-lang.

use glsl_lang::ast;
use glsl_lang::lexer::{HasLexerError, LangLexer, Token as Lexeme};
use glsl_lang::parse::{DefaultLexer, HasParser, LangParser, ParseContext, ParseOptions};

use super::{Syntax, Token, TokenKind, directives, lower, tokens};
use crate::glsl::{Version, limits};

/// glsl-lang's tree is as deep as the longest chain of operators, and is dropped recursively.
/// Only the pages that get used cost anything.
const STACK: usize = 512 << 20;

impl Syntax {
    /// Reads a shader. Nothing comes back where the text is not GLSL or is past a limit.
    pub fn parse(text: &str) -> Option<Self> {
        if text.len() > 2 * limits::SIZE {
            return None;
        }
        let tokens = tokens(text);
        limits::check(&tokens).ok()?;
        let version = Version::in_tokens(&tokens).unwrap_or(Version::DEFAULT);
        let prefix = predefined(version);
        let input = prefix.clone() + &for_the_parser(text, &tokens);
        std::thread::scope(|scope| {
            let read = || lower::unit(&parse(&input, version)?, prefix.len());
            let thread = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, read);
            thread.ok()?.join().ok()?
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
        if matches!(directive.name, "version" | "pragma" | "line" | "error") {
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
        if token.kind == TokenKind::Comment {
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
        let (start, lexeme, end) = item?;
        // glsl-lang takes a struct's name for a type everywhere, but `Light Light;` and
        // `scene.Light` are GLSL.
        let lexeme = match lexeme {
            Lexeme::TypeName(name) if follows_type => Lexeme::Identifier(name),
            other => as_name(&other, version).map_or(other, |name| Lexeme::Identifier(name.into())),
        };
        follows_type = matches!(
            lexeme,
            Lexeme::TypeName(_) | Lexeme::Dot | Lexeme::Float | Lexeme::Vec3 | Lexeme::Vec4
        );
        Ok((start, lexeme, end))
    }));
    let parser = <<ast::TranslationUnit as HasParser>::Parser as LangParser>::new();
    LangParser::parse(&parser, context, &mut lexemes).ok()
}

/// glsl-lang has the newest keywords in every version. In an older one they are plain names.
fn as_name(lexeme: &Lexeme, version: Version) -> Option<&'static str> {
    let (name, desktop, es) = match lexeme {
        Lexeme::Centroid => ("centroid", 120, 300),
        Lexeme::Flat => ("flat", 130, 100),
        Lexeme::Layout => ("layout", 130, 300),
        Lexeme::Smooth => ("smooth", 130, 300),
        Lexeme::Sample => ("sample", 400, 320),
        Lexeme::Patch => ("patch", 400, 320),
        Lexeme::Precise => ("precise", 400, 320),
        Lexeme::Buffer => ("buffer", 420, 310),
        Lexeme::Shared => ("shared", 420, 310),
        _ => return None,
    };
    (version.number < if version.es { es } else { desktop }).then_some(name)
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
