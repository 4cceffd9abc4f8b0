//! Semicolons and brackets. A driver notices these late, so the caret goes back to the cause.

use super::keywords::is_unknown_type;
use super::vocabulary::{CONTROL, QUALIFIERS, TYPES, misspelt};
use super::{Code, Hint};
use crate::tools::glsl::advice::{Advice, among};
use crate::tools::glsl::syntax::{Token, TokenKind, Type, builtin, precedence};

pub fn hints(code: &Code) -> Vec<Hint> {
    let mut hints = placeholders(code);
    if !hints.is_empty() {
        return hints;
    }
    let lacks_opener = code.count("{") < code.count("}");
    // The indices of the brackets and braces that are open.
    let (mut brackets, mut braces) = (Vec::<usize>::new(), Vec::new());
    for (index, token) in code.tokens.iter().enumerate() {
        let before = |opener: usize, by: usize| code.word(opener.wrapping_sub(by));
        let mut ends_a_value = match token.kind {
            TokenKind::Word => is_name(code, index),
            _ => token.kind == TokenKind::Number,
        };
        let header = match (token.text, brackets.last()) {
            (")", Some(&opener)) => code.is_type(before(opener, 2)) && brackets.len() == 1,
            _ => {
                among(before(index, 1), "struct uniform in out")
                    && !among(token.text, QUALIFIERS)
                    && code.is_type(code.word(index + 1))
            }
        };
        if lacks_opener && header && braces.is_empty() && !among(code.word(index + 1), "{ ;") {
            let advice = Advice::new(&token.span(), "the brace that opens this body is missing")
                .append(" {");
            hints.push(Hint::from(advice).noticed(code.to_end(token.start)).fatal());
        }
        match token.text {
            "(" | "[" => brackets.push(index),
            ")" | "]" => match brackets.pop() {
                None => hints.push(unopened(code, index).into()),
                Some(opener) => {
                    let cast = cast(code, opener, index);
                    ends_a_value = cast.is_none()
                        && !among(before(opener, 1), "if for while switch layout")
                        && Type::named(before(opener, 1)).is_none_or(|_| token.text == ")");
                    hints.extend(cast.map(Hint::from));
                }
            },
            ";" if brackets.len() == 1 && before(brackets[0], 1) == "for" => {}
            ";" | "{" | "}" => {
                hints.extend(brackets.first().map(|&opener| unclosed(code, opener, index)));
                brackets.clear();
                braces.extend((token.text == "{").then_some(index));
                if token.text == "}"
                    && let Some(opener) = braces.pop()
                {
                    let declares = among(before(opener, 2), "struct uniform in out");
                    let next = code.word(index + 1);
                    if declares && (code.is_type(next) || among(next, QUALIFIERS)) {
                        hints.push(semicolon(code, index));
                    }
                }
            }
            "++" | "--" => ends_a_value = index > 0 && is_name(code, index - 1),
            _ => hints.extend(stray(code, index).map(Hint::from)),
        }
        if ends_a_value {
            hints.extend(gap(code, index, !brackets.is_empty()));
        }
    }
    hints.extend(unbalanced_brace(code));
    hints
}

/// `${name}` and `{{ name }}`, whose braces would pass for misplaced ones.
fn placeholders(code: &Code) -> Vec<Hint> {
    let found = code.tokens.array_windows().filter(|[first, open, name, close]| {
        among(first.text, "$ {")
            && (open.text, name.kind, close.text) == ("{", TokenKind::Word, "}")
    });
    let hints = found.map(|[first, _, name, close]| {
        let why =
            format!("`{}` is a placeholder in a template, for a program to fill in", name.text);
        Advice::new(&(first.start..close.end()), why).and("write its value in its place").into()
    });
    hints.collect()
}

/// Whether a word can be the last of a statement.
fn is_name(code: &Code, index: usize) -> bool {
    let word = code.word(index);
    let is_argument = among(code.word(index.wrapping_sub(1)), "( ,")
        && misspelt(word, TYPES.split(' ')).is_none();
    let ends_precision = code.word(index.wrapping_sub(2)) == "precision";
    let leads = code.is_type(word) || among(word, QUALIFIERS) || among(word, CONTROL);
    code.tokens[index].kind == TokenKind::Word
        && (among(word, "break continue discard")
            || ends_precision
            || !leads && (is_argument || !is_unknown_type(code, index)))
}

/// What is missing between the end of a value and a token that cannot follow it.
fn gap(code: &Code, index: usize, in_brackets: bool) -> Option<Hint> {
    let token = code.tokens[index];
    let Some(next) = code.tokens.get(index + 1) else { return Some(semicolon(code, index)) };
    if next.text != "}" && !matches!(next.kind, TokenKind::Word | TokenKind::Number) {
        return None;
    }
    let same_line = !code.shader.text[token.end()..next.start].contains('\n');
    let begins_statement = next.text == "}"
        || among(next.text, CONTROL)
        || among(code.word(index + 2), "= += -= *= /=")
        || code.tokens.get(index + 2).is_some_and(|after| after.kind == TokenKind::Word);
    let advice = |why: &str| Advice::new(&token.span(), why);
    Some(match in_brackets {
        false if begins_statement || !same_line && !is_idle(code, index + 1) => {
            semicolon(code, index)
        }
        false => advice(&format!("an operator is missing before `{}`", next.text)).into(),
        true if among(next.text, "in out uniform") || among(next.text, CONTROL) => {
            advice("a `(` is still open here").append(")").into()
        }
        true => advice(&format!("a comma or an operator is missing before `{}`", next.text)).into(),
    })
}

/// Whether the tokens from here to the next `;` would do nothing as a statement of their own.
fn is_idle(code: &Code, start: usize) -> bool {
    let rest = code.tokens[start..].iter().take_while(|token| token.text != ";");
    let acts = |(token, next): (&Token, &Token)| {
        let is_own = !builtin::is_function(token.text) && !code.is_type(token.text);
        let is_word = token.kind == TokenKind::Word;
        precedence(token.text) == precedence("=")
            || among(token.text, "++ -- { }")
            || is_word && (is_own && next.text == "(" || next.kind == TokenKind::Word)
    };
    !rest.zip(&code.tokens[start + 1..]).take(200).any(acts)
}

fn semicolon(code: &Code, index: usize) -> Hint {
    let token = code.tokens[index];
    let next = code.tokens.get(index + 1).unwrap_or(&token);
    let advice = Advice::new(&token.span(), "the semicolon that ends this statement is missing");
    Hint::from(advice.append(";")).noticed(token.start..next.end())
}

fn unclosed(code: &Code, opener: usize, end: usize) -> Hint {
    let (open, last) = (code.tokens[opener], code.tokens[end - 1]);
    let closer = if open.text == "(" { ")" } else { "]" };
    let why = format!("this statement opens a `{}` that it never closes", open.text);
    let advice = match has_one_grouping(&code.tokens[opener + 1..end]) {
        true => Advice::new(&last.span(), why).append(closer),
        false => Advice::new(&open.span(), why).and(format!("add `{closer}` where it belongs")),
    };
    Hint::from(advice).noticed(open.start..code.tokens[end].end())
}

fn unopened(code: &Code, closer: usize) -> Advice {
    let token = code.tokens[closer];
    let advice = Advice::new(&token.span(), "this closes nothing");
    let statement = code.tokens[..closer].rsplit(|token| among(token.text, "; { } =")).next();
    let follows_closer = code.word(closer.wrapping_sub(1)) == token.text;
    match follows_closer && code.word(closer + 1) == ";" && statement.is_some_and(has_one_grouping)
    {
        true => advice.remove(),
        false => {
            advice.and("take out the bracket that is too many, or add the one that is missing")
        }
    }
}

/// Whether a bracket that is missing or spare among these tokens can only be at their end.
fn has_one_grouping(tokens: &[Token]) -> bool {
    let has = |texts| tokens.iter().any(|token| among(token.text, texts));
    !(has("+ - * / % ? && ||") || has(",") && has("( ["))
}

/// `(float) count`, as in C.
fn cast(code: &Code, opener: usize, closer: usize) -> Option<Advice> {
    let (ty, value) = (code.word(opener + 1), code.tokens.get(closer + 1)?);
    let is_cast = closer == opener + 2 && code.is_type(ty) && ty != "void";
    let span = code.tokens[opener].start..value.end();
    let advice = Advice::new(&span, format!("GLSL has no casts: it converts with `{ty}(…)`"));
    match (value.text, code.word(closer + 2)) {
        _ if !is_cast || among(value.text, "{ ;") => None,
        (_, "(" | "[" | "." | "++" | "--") => Some(advice),
        _ if value.kind == TokenKind::Symbol => Some(advice),
        (value, _) => Some(advice.write(format!("{ty}({value})"))),
    }
}

fn stray(code: &Code, index: usize) -> Option<Advice> {
    let (token, next) = (code.tokens[index], code.tokens.get(index + 1));
    let advice = |why: &str| Advice::new(&token.span(), why);
    let semantic = ["SV_", "POSITION", "COLOR", "TEXCOORD", "NORMAL"];
    Some(match (token.text, next) {
        (":", Some(next)) if semantic.iter().any(|word| next.text.starts_with(word)) => {
            let why = "semantics are HLSL; GLSL has global `in` and `out` variables";
            Advice::new(&(token.start..next.end()), why).remove().lesson("22_tint")
        }
        ("=", _) if is_parameter(code, index.wrapping_sub(1)) => {
            advice("GLSL has no default arguments: give the value at each call")
        }
        (",", Some(next)) if next.text == ")" => {
            advice("no comma follows the last argument").remove()
        }
        ("\"" | "'", _) => advice("GLSL has no strings; these may be left from the host program"),
        ("`", _) => advice("this is left from the page or program that held the shader").remove(),
        ("#", _) => advice("a `#` line must begin its own line, and comments begin with `//`"),
        (text, _)
            if token.kind == TokenKind::Symbol && (!text.is_ascii() || among(text, "@ $ \\")) =>
        {
            advice("GLSL does not have this character")
        }
        _ => return None,
    })
}

fn is_parameter(code: &Code, name: usize) -> bool {
    let before = |by| code.word(name.wrapping_sub(by));
    code.is_type(before(1)) && among(before(2), "( ,") && before(3) != "for"
}

/// The brace that lacks a partner. Counting shows that there is one, and indentation shows which.
fn unbalanced_brace(code: &Code) -> Option<Hint> {
    let unclosed = code.count("{") > code.count("}");
    if code.count("{") == code.count("}") {
        return None;
    }
    let (mut open, mut culprit) = (Vec::<(&Token, usize)>::new(), None);
    let (mut end, mut indent) = (0, 0);
    for token in &code.tokens {
        let space = code.shader.text[end..token.start].rsplit_once('\n');
        (end, indent) = (token.end(), space.map_or(indent, |(_, space)| space.len()));
        match (token.text, open.last()) {
            ("{", _) => open.push((token, indent)),
            ("}", None) => culprit = Some(token),
            ("}", Some(&(opener, depth))) if unclosed && indent < depth => culprit = Some(opener),
            ("}", Some(&(_, depth))) if !unclosed && indent > depth && space.is_some() => {
                culprit = Some(token);
            }
            ("}", _) => drop(open.pop()),
            _ => {}
        }
        if culprit.is_some() {
            break;
        }
    }
    let culprit = culprit.or(open.last().map(|&(opener, _)| opener))?;
    let why = match culprit.text {
        "{" => "this `{` is never closed: add a `}` where its block should end",
        _ => "this `}` has no `{`: remove it, or add the `{` that is missing above",
    };
    Some(Hint::from(Advice::new(&culprit.span(), why)).noticed(code.to_end(culprit.start)))
}
