//! Text as web pages and word processors leave it, back into the text that was meant.

use std::borrow::Cow;

use super::syntax::{TokenKind, tokens};

const ENTITIES: [(&str, &str); 4] = [("&lt;", "<"), ("&gt;", ">"), ("&nbsp;", " "), ("&amp;", "&")];
const FENCES: [&str; 4] = ["```", "~~~", "<script", "</script"];

/// The text with typographic characters, HTML escapes and the lines that fenced it in made plain.
/// Comments stay as they are, and every line keeps its number.
pub fn clean(text: &str) -> Cow<'_, str> {
    if let Some(shader) = out_of_literal(text) {
        return clean(&shader).into_owned().into();
    } else if is_plain(text) {
        return text.into();
    }
    let lines = plain_line_ends(text);
    let mut cleaned = String::with_capacity(lines.len());
    let mut done = 0;
    for comment in tokens(&lines).iter().filter(|token| token.kind == TokenKind::Comment) {
        cleaned += &plain_code(&lines[done..comment.start]);
        cleaned += comment.text;
        done = comment.end();
    }
    cleaned += &plain_code(&lines[done..]);
    if cleaned == text { text.into() } else { cleaned.into() }
}

/// The shader in a file that is one string literal of JavaScript or C++.
fn out_of_literal(text: &str) -> Option<String> {
    let literal = text.trim_end().trim_end_matches(';');
    let (before, shader) = match literal.strip_suffix('`') {
        Some(rest) => rest.split_once('`').filter(|it| it.0.trim_start().starts_with("export"))?,
        None => {
            literal.strip_suffix(")\"")?.split_once("R\"(").filter(|it| it.0.trim().is_empty())?
        }
    };
    let is_one = !shader.contains("R\"(") && !before.contains(';');
    is_one.then(|| "\n".repeat(before.matches('\n').count()) + shader)
}

/// A quick look that passes nearly every shader.
fn is_plain(text: &str) -> bool {
    let is_printable = |line: &str| line.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t'));
    let mut marks = ENTITIES.iter().map(|(entity, _)| entity).chain(&FENCES);
    text.lines().all(is_printable) && !marks.any(|mark| text.contains(mark))
}

fn plain_line_ends(text: &str) -> String {
    let has_line_feeds = text.contains('\n');
    let mut characters = text.chars().peekable();
    let mut plain = String::with_capacity(text.len());
    while let Some(character) = characters.next() {
        match character {
            '\r' if characters.peek() == Some(&'\r') && has_line_feeds => {}
            '\r' if characters.peek() != Some(&'\n') => plain.push('\n'),
            '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            // A driver would take either for the end of the text.
            '\0' | '\u{1a}' => {}
            _ => plain.push(character),
        }
    }
    plain
}

fn plain_code(code: &str) -> String {
    let is_fence = |line: &str| FENCES.iter().any(|mark| line.trim_start().starts_with(mark));
    let mut plain = String::with_capacity(code.len());
    for line in code.split_inclusive('\n') {
        let kept = if is_fence(line) { &line[line.trim_end().len()..] } else { line };
        for character in kept.chars() {
            match character {
                _ if character.is_ascii() => plain.push(character),
                _ if character.is_whitespace() => plain.push(' '),
                '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => {}
                '\u{2060}' | '\u{feff}' => {}
                '\u{2010}'..='\u{2015}' | '\u{2212}' => plain.push('-'),
                '×' | '∗' => plain.push('*'),
                '“' | '”' | '„' => plain.push('"'),
                '≤' => plain += "<=",
                '≥' => plain += ">=",
                '≠' => plain += "!=",
                'ﬀ' => plain += "ff",
                'ﬁ' => plain += "fi",
                'ﬂ' => plain += "fl",
                // The full-width forms of an East Asian keyboard are ASCII, shifted.
                '！'..='～' => plain.extend(char::from_u32(character as u32 - 0xfee0)),
                _ => plain.push(character),
            }
        }
    }
    ENTITIES.iter().fold(plain, |plain, (entity, meant)| plain.replace(entity, meant))
}
