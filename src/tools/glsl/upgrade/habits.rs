//! What GLSL 1.10 or a lenient driver allows, and later versions do not.

use super::place::{Edit, code, insert, remove};
use crate::tools::glsl::Shader;
use crate::tools::glsl::syntax::{Token, TokenKind, Type};

/// Drops the semicolons that end nothing, and moves prototypes out of functions and structs out
/// of structs.
pub fn mend(shader: &Shader) -> Shader {
    let mut tokens = code(&shader.text);
    tokens.retain(Token::is_code);
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let next = |from: usize, symbol| (from..tokens.len()).find(|&index| text(index) == symbol);
    let mut edits: Vec<Edit> = Vec::new();
    // For each open brace, the token before it.
    let mut braces = Vec::new();
    let (mut outermost, mut is_between) = (0, true);
    for (index, token) in tokens.iter().enumerate() {
        let (before, is_first) = (text(index.wrapping_sub(1)), std::mem::take(&mut is_between));
        if is_first {
            outermost = token.start;
        }
        let is_prototype = || {
            matches!(before, ";" | "{" | "}")
                && tokens.get(index + 1).is_some_and(|name| name.kind == TokenKind::Word)
                && text(index + 2) == "("
                && Type::named(token.text).is_some()
        };
        match token.text {
            "{" => braces.push(before),
            "}" => is_between = braces.pop() == Some(")") && braces.is_empty(),
            ";" if braces.is_empty() => {
                edits.extend(is_first.then(|| remove(&shader.text, token.span())));
                is_between = true;
            }
            "struct" if matches!(braces[..], [head] if head != ")") && text(index + 1) != "{" => {
                let Some(end) = next(index, "}") else { continue };
                let span = token.start..tokens[end].end();
                edits.push(insert(outermost, format!("{};\n", &shader.text[span.clone()])));
                edits.push((span, text(index + 1).into()));
            }
            _ if !braces.is_empty() && is_prototype() => {
                let Some(end) = next(index, ")").filter(|end| text(end + 1) == ";") else {
                    continue;
                };
                let span = token.start..tokens[end + 1].end();
                edits.push(insert(outermost, format!("{}\n", &shader.text[span.clone()])));
                edits.push(remove(&shader.text, span));
            }
            _ => {}
        }
    }
    if edits.is_empty() { shader.clone() } else { shader.edited(edits) }
}
