//! From our tokens to the lexemes that glsl-lang's parser takes. Its lexer refuses some GLSL that
//! drivers accept, and that is corrected here.

use glsl_lang::lexer::full::LexicalError;
use glsl_lang::lexer::{LangLexer, Token as Lexeme};
use glsl_lang::parse::{DefaultLexer, ParseContext, ParseOptions};
use rustc_hash::FxHashMap;

use super::{Type, integer};
use crate::tools::glsl::Version;
use crate::tools::glsl::advice::among;
use crate::tools::glsl::preprocess::Expanded;

/// The lexeme of each spelling in a shader. The lexer is slow, so it reads each only once.
pub struct Lexicon<'a> {
    lexemes: FxHashMap<&'a str, Option<Lexeme>>,
    version: Version,
}

impl<'a> Lexicon<'a> {
    pub fn new(code: &'a [Expanded], version: Version) -> Self {
        let (mut text, mut lexemes) = (format!("{version}\n"), FxHashMap::default());
        // glsl-lang's own preprocessor would act on these.
        for token in code.iter().filter(|token| !token.text.starts_with(['#', '"', '\\'])) {
            lexemes.entry(&*token.text).or_insert_with(|| {
                text.extend([&token.text, " "]);
                None
            });
        }
        let options = ParseOptions { default_version: version.number, ..ParseOptions::default() };
        for item in DefaultLexer::new(&text, &options).run(ParseContext::new()) {
            let (span, lexeme) = match item {
                Ok((start, lexeme, end)) => (start.offset.into()..end.offset.into(), Some(lexeme)),
                Err(LexicalError::Token { pos, .. }) => (pos.range().into(), None),
                Err(_) => continue,
            };
            let written: &str = text.get::<std::ops::Range<usize>>(span).unwrap_or_default();
            if let Some(entry) = lexemes.get_mut(written) {
                *entry = lexeme.or_else(|| refused(written));
            }
        }
        Self { lexemes, version }
    }

    /// The lexeme of `code[index]`. `context` has the names of the structs that are in scope.
    pub fn get(&self, code: &[Expanded], index: usize, context: &ParseContext) -> Option<Lexeme> {
        let word = |by| code.get(index.wrapping_add_signed(by)).map_or("", |token| &token.text);
        let is_struct = |name: &str| context.is_type_name(name);
        Some(match self.lexemes.get(word(0))?.clone()? {
            // A variable or a member may have the name of a struct.
            Lexeme::Identifier(name) if is_struct(&name) => {
                let follows_type = is_struct(word(-1)) || Type::named(word(-1)).is_some();
                let leads = is_word(word(1))
                    || matches!(word(1), "(" | "[")
                    || is_unnamed_parameter(code, index);
                match leads && !follows_type && word(-1) != "." {
                    true => Lexeme::TypeName(name),
                    false => Lexeme::Identifier(name),
                }
            }
            lexeme => reclassify(lexeme, self.version, [0, 1, 2].map(word)),
        })
    }
}

/// Whether a word stands alone in the list of a prototype, as in `vec3 shade(Light, vec3);`.
fn is_unnamed_parameter(code: &[Expanded], index: usize) -> bool {
    let mut before = code[..index].iter().rev().map(|token| &*token.text).take(64);
    code.get(index + 1).is_some_and(|next| matches!(&*next.text, "," | ")"))
        && before.any(|word| word == "(")
        && matches!((before.next(), before.next()), (Some(name), Some(ty))
            if is_word(name) && is_word(ty) && !among(ty, "return else do"))
}

fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphabetic() || first == '_')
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

/// Tells names from types and keywords where glsl-lang does not.
fn reclassify(lexeme: Lexeme, version: Version, [written, next, after]: [&str; 3]) -> Lexeme {
    let precedes_word = is_word(next);
    let (desktop, es) = match lexeme {
        // The struct of a built-in uniform.
        Lexeme::Identifier(name)
            if name.starts_with("gl_")
                && next != "{"
                && (name.ends_with("Parameters") || name.ends_with("Products")) =>
        {
            return Lexeme::TypeName(name);
        }
        Lexeme::Identifier(name) if precedes_word && is_extension_type(&name) => {
            return Lexeme::TypeName(name);
        }
        // The parser knows `invariant name;`, and the tree keeps neither word.
        Lexeme::Precise if precedes_word && after == ";" => return Lexeme::Invariant,
        Lexeme::Centroid | Lexeme::Invariant => (120, 300),
        Lexeme::Flat | Lexeme::Precision => (130, 100),
        Lexeme::LowPrecision | Lexeme::MediumPrecision | Lexeme::HighPrecision => (130, 100),
        Lexeme::Layout if next != "(" => (140, 300),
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
