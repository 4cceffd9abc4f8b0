//! Corrections to glsl-lang's lexer, which refuses some GLSL that drivers take.

use glsl_lang::lexer::full::LexicalError;
use glsl_lang::lexer::{HasLexerError, LangLexer, Token as Lexeme};
use glsl_lang::parse::{DefaultLexer, ParseContext, ParseOptions};

use super::{Span, Type, integer};
use crate::tools::glsl::Version;
use crate::tools::glsl::advice::among;

pub type Error = <DefaultLexer<'static> as HasLexerError>::Error;

/// Each lexeme with its bytes in `text`.
pub fn of(
    text: &str,
    version: Version,
    context: ParseContext,
) -> impl Iterator<Item = (Span, Result<Lexeme, Error>)> {
    let options = ParseOptions { default_version: version.number, ..ParseOptions::default() };
    let mut previous = "";
    DefaultLexer::new(text, &options).run(context).map(move |item| {
        let span: Span = match &item {
            Ok((start, _, end)) => start.offset.into()..end.offset.into(),
            Err(LexicalError::Token { pos, .. }) => pos.range().into(),
            Err(_) => 0..0,
        };
        let written = text.get(span.clone()).unwrap_or_default();
        let rest = text.get(span.end..).unwrap_or_default().trim_start();
        let lexeme = match item {
            Ok((_, lexeme, _)) => Ok(reclassify(lexeme, version, previous, written, rest)),
            Err(error) => refused(written).ok_or(error),
        };
        // A name that follows a struct's is a variable, as is one that follows a dot.
        previous = if matches!(lexeme, Ok(Lexeme::TypeName(_))) { "." } else { written };
        (span, lexeme)
    })
}

/// glsl-lang refuses an integer that overflows, of which GLSL keeps the low bits. It also refuses
/// some words that are plain names in GLSL 1.x, and doubles that come from an extension.
fn refused(written: &str) -> Option<Lexeme> {
    Some(match integer(written) {
        Some(bits) if written.contains(['u', 'U']) => Lexeme::UIntConstant(bits as u32),
        Some(bits) => Lexeme::IntConstant(bits as i32),
        None if among(written, "active common defined filter partition resource superp") => {
            Lexeme::Identifier(written.into())
        }
        None if is_extension_type(written) => Lexeme::TypeName(written.into()),
        None => return None,
    })
}

/// Tells names from types and keywords where glsl-lang does not. `rest` is all the text that follows.
fn reclassify(
    lexeme: Lexeme,
    version: Version,
    previous: &str,
    written: &str,
    rest: &str,
) -> Lexeme {
    let precedes_word = rest.starts_with(|next: char| next.is_alphabetic() || next == '_');
    let (desktop, es) = match lexeme {
        // A variable or a member may have the name of a struct.
        Lexeme::TypeName(name)
            if previous == "."
                || Type::named(previous).is_some()
                || !precedes_word && !rest.starts_with(['(', '[']) =>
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
        Lexeme::Identifier(name) if precedes_word && is_extension_type(&name) => {
            return Lexeme::TypeName(name);
        }
        // The parser knows `invariant name;`, and the tree keeps neither word.
        Lexeme::Precise if precedes_word && is_last_word(rest) => return Lexeme::Invariant,
        Lexeme::Centroid | Lexeme::Invariant => (120, 300),
        Lexeme::Flat | Lexeme::Precision => (130, 100),
        Lexeme::LowPrecision | Lexeme::MediumPrecision | Lexeme::HighPrecision => (130, 100),
        Lexeme::Layout if !rest.starts_with('(') => (140, 300),
        Lexeme::Smooth | Lexeme::NoPerspective => (130, 300),
        Lexeme::Sample | Lexeme::Patch | Lexeme::Precise | Lexeme::Subroutine => (400, 320),
        Lexeme::Coherent | Lexeme::Restrict | Lexeme::ReadOnly | Lexeme::WriteOnly => (420, 310),
        Lexeme::Buffer | Lexeme::Shared => (430, 310),
        _ => return lexeme,
    };
    // In a version before the keyword's, only an extension can make it a qualifier.
    let is_older = version.number < if version.es { es } else { desktop };
    if is_older && !precedes_word { Lexeme::Identifier(written.into()) } else { lexeme }
}

/// Samplers, doubles and 64-bit integers.
fn is_extension_type(name: &str) -> bool {
    match Type::named(name) {
        Some(ty) => matches!(ty, Type::Opaque(_)) || name.starts_with('d'),
        None => name.ends_with("int64_t") || name.contains("64vec"),
    }
}

fn is_last_word(rest: &str) -> bool {
    rest.split(' ').nth(1).is_some_and(|next| next.starts_with(';'))
}
