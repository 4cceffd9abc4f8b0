//! A `//` comment that ends in a backslash, and so takes in the next line.

use super::Shader;
use super::advice::Advice;
use super::token::{Token, TokenKind, tokens};
use crate::finding::Finding;

const MOST_WARNINGS: usize = 5;

/// A warning for each such comment that hides code.
pub fn continued_comments(shader: &Shader) -> Vec<Finding> {
    if !shader.text.contains('\\') {
        return Vec::new();
    }
    let advise = |comment: &Token| {
        let mut breaks = comment.text.match_indices('\n').map(|(at, _)| at);
        let at =
            breaks.find(|&at| has_code(comment.text[at + 1..].lines().next().unwrap_or("")))?;
        let (before, _) = comment.text[..at].rsplit_once('\\')?;
        let backslash = comment.start + before.len();
        let why = "this comment ends in a backslash, so the next line is a comment too";
        let advice = Advice::new(&(backslash..backslash + 1), why);
        Some(match before.ends_with(|last: char| !last.is_ascii()) {
            true => advice
                .and("in Shift-JIS, GBK and Big5, the last byte of some characters is a backslash")
                .and("save the file as UTF-8, or add a full stop to the comment"),
            false => advice.and("remove the backslash, or add a full stop after it"),
        })
    };
    let tokens = tokens(&shader.text);
    let comments = tokens.iter().filter(|token| token.text.starts_with("//"));
    let advice = comments.filter_map(advise).take(MOST_WARNINGS);
    advice.map(|advice| advice.alone(Finding::warning, shader)).collect()
}

/// The start of a comment of several lines counts, since the rest of it becomes code.
fn has_code(line: &str) -> bool {
    tokens(line.trim_end_matches('\\')).iter().any(|token| {
        token.kind != TokenKind::Comment
            || token.text.starts_with("/*") && !token.text.ends_with("*/")
    })
}
