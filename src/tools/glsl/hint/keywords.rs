//! Keywords and types: misspelt, from another version of GLSL, or from another language.

use super::vocabulary::{self, CONTROL, NEVER, QUALIFIERS, RESERVED, TYPES, misspelt};
use super::{Code, Hint};
use crate::tools::glsl::advice::{Advice, among};
use crate::tools::glsl::syntax::{Span, TokenKind, with_depth};
use crate::tools::glsl::{Stage, Version};

pub fn hints(code: &Code) -> Vec<Hint> {
    let mut hints = Vec::new();
    let parses = code.shader.syntax().is_some();
    for (index, (token, brackets)) in with_depth(&code.tokens, "(").enumerate() {
        if code.macros.contains(token.text) || among(token.text, "( ) , ; . = * + - { }") {
            continue;
        }
        let advice = reserved(code, index)
            .or_else(|| storage(code, index).filter(|_| brackets == 0))
            .or_else(|| suffix(code, index))
            .or_else(|| layout(code, index))
            .or_else(|| too_new_keyword(code, index))
            .or_else(|| (!parses).then(|| unknown_type(code, index)).flatten());
        hints.extend(advice.map(Hint::from));
    }
    hints
}

fn reserved(code: &Code, index: usize) -> Option<Advice> {
    let token = code.tokens[index];
    (among(token.text, RESERVED) && code.is_type(code.word(index.wrapping_sub(1)))).then(|| {
        let why = format!("GLSL keeps the word `{}` for itself", token.text);
        Advice::new(&token.span(), why)
            .and(format!("give this another name everywhere, such as `{}_value`", token.text))
    })
}

/// `attribute` and `varying` against `in` and `out`.
fn storage(code: &Code, index: usize) -> Option<Advice> {
    let (token, is_vertex) = (code.tokens[index], code.shader.stage == Stage::Vertex);
    let (language, modern) = (code.language(), code.version.has_in_out());
    let advice = |why: String| Advice::new(&token.span(), why);
    let old = || advice(format!("{language} has `attribute` and `varying`, not `in` and `out`"));
    let new = || advice(format!("{language} has `in` and `out`, not `attribute` and `varying`"));
    let advice = match token.text {
        _ if code.shader.stage.is_optional() => return None,
        "attribute" if !is_vertex => {
            let why = "only a vertex shader has attributes; it must pass this one on";
            return Some(
                advice(why.into())
                    .write(if modern { "in" } else { "varying" })
                    .lesson("05_varyings"),
            );
        }
        "in" | "out" if !modern && code.word(index.wrapping_sub(1)) == "varying" => old().remove(),
        "in" if !modern => old().write(if is_vertex { "attribute" } else { "varying" }),
        "out" if !modern && is_vertex => old().write("varying"),
        "out" if !modern => old().and(format!(
            "drop this line and write the colour to `gl_FragColor`, or begin with `{}`",
            version_with(code, 330, 300)?
        )),
        "attribute" | "varying" if code.is_core() => {
            new().write(if is_vertex && token.text == "varying" { "out" } else { "in" })
        }
        _ => return None,
    };
    Some(advice.lesson("22_tint"))
}

/// A slip in `layout(location = …)`.
fn layout(code: &Code, index: usize) -> Option<Advice> {
    let token = code.tokens[index];
    let meant = match [index.wrapping_sub(2), index + 1, index + 2].map(|index| code.word(index)) {
        ["layout", "=", _] => "location",
        [_, "(", "location"] => "layout",
        _ => return None,
    };
    let is_near = (1..=2).contains(&strsim::damerau_levenshtein(token.text, meant));
    is_near.then(|| Advice::new(&token.span(), "this word is misspelt").write(meant))
}

/// `1.0f` before it was allowed, and `1f`, which never was.
fn suffix(code: &Code, index: usize) -> Option<Advice> {
    let token = code.tokens[index];
    let digits =
        token.text.strip_suffix(['f', 'F', 'h']).filter(|_| token.kind == TokenKind::Number)?;
    if digits.parse::<u64>().is_ok() {
        return Some(
            Advice::new(&token.span(), "a float needs a point").write(format!("{digits}.0")),
        );
    }
    let refused = !code.since(120, 300) || token.text.ends_with('h');
    let why = format!("{} has no such suffix on a float", code.language());
    (refused && digits.parse::<f64>().is_ok())
        .then(|| Advice::new(&token.span(), why).write(digits))
}

fn too_new_keyword(code: &Code, index: usize) -> Option<Advice> {
    let (token, next) = (code.tokens[index], code.tokens.get(index + 1)?);
    let is_keyword = match token.kind {
        TokenKind::Word if next.text == "(" => among(token.text, "layout switch"),
        TokenKind::Word => next.kind == TokenKind::Word,
        _ => true,
    };
    let advice = too_new(code, token.text, &token.span()).filter(|_| is_keyword)?;
    Some(match token.text {
        "%" | "%=" => advice.and("or use floats and `mod(a, b)`, which every version has"),
        "precision" => advice.and("or put the line between `#ifdef GL_ES` and `#endif`"),
        "layout" => advice.and("or leave out `layout(…)`, and the driver chooses the location"),
        _ => advice,
    })
}

/// For a word that came into GLSL after the shader's version.
pub fn too_new(code: &Code, word: &str, span: &Span) -> Option<Advice> {
    let (desktop, es) =
        vocabulary::arrival(word).filter(|&(desktop, es)| !code.since(desktop, es))?;
    let advice = Advice::new(span, format!("{} has no `{word}`", code.language()));
    Some(match version_with(code, desktop, es) {
        Some(version) => advice.and(format!("it needs `{version}` or later on the first line")),
        None => advice,
    })
}

fn version_with(code: &Code, desktop: u16, es: u16) -> Option<Version> {
    let number = if code.version.es { es } else { desktop };
    (number != NEVER).then_some(Version { number, compatibility: false, ..code.version })
}

/// Whether this word begins a declaration or a statement, where GLSL has no such word.
pub fn is_unknown_type(code: &Code, index: usize) -> bool {
    let (word, before) = (code.word(index), code.word(index.wrapping_sub(1)));
    let is_word = |index: usize| code.tokens.get(index).is_some_and(|t| t.kind == TokenKind::Word);
    is_word(index)
        && (is_word(index + 1)
            || code.tokens.get(index + 1).is_some_and(|t| t.kind == TokenKind::Number))
        && (before.is_empty() || among(before, "; { } ( ) ,") || among(before, QUALIFIERS))
        && !(code.is_type(word) || among(word, QUALIFIERS) || among(word, CONTROL))
}

fn unknown_type(code: &Code, index: usize) -> Option<Advice> {
    if !is_unknown_type(code, index) {
        return None;
    }
    let (word, span) = (code.word(index), code.tokens[index].span());
    if let Some((language, ours)) = vocabulary::foreign(word) {
        return Some(Advice::new(&span, format!("`{word}` is {language}, not GLSL")).write(ours));
    }
    let advice = Advice::new(&span, format!("GLSL has no type or keyword `{word}`"));
    let (next, before) = (code.word(index + 1), code.word(index.wrapping_sub(1)));
    let known = match word {
        "static" | "inline" => return Some(advice.remove()),
        "version" => return Some(advice.write("#version")),
        "define" => return Some(advice.write("#define")),
        "Texture2D" => return Some(advice.write("sampler2D")),
        "unsigned" | "signed" | "long" | "short" | "char" => {
            return Some(advice.and("its whole numbers are `int` and `uint`"));
        }
        "let" | "var" | "auto" => {
            return Some(advice.and("give the type, such as `float` or `vec3`"));
        }
        // In `f(a b)` it is the comma that is missing.
        _ if among(before, "( ,") && misspelt(word, TYPES.split(' ')).is_none() => return None,
        _ if code.is_type(next) || among(next, QUALIFIERS) => [QUALIFIERS, ""],
        _ => [CONTROL, TYPES],
    };
    let known = known.iter().flat_map(|list| list.split(' ')).chain(code.structs.iter().copied());
    Some(match misspelt(word, known) {
        _ if among(word, RESERVED) => advice,
        Some(meant) => advice.write(meant),
        None => advice.and("a struct must be declared above its first use"),
    })
}
