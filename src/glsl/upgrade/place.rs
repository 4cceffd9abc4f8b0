//! Where in a shader new text goes.

use crate::finding::Finding;
use crate::glsl::syntax::{Span, StatementKind, Syntax, Token, TokenKind, tokens};
use crate::glsl::{Shader, dialect};

pub type Edit = (Span, String);

pub fn insert(at: usize, text: impl Into<String>) -> Edit {
    (at..at, text.into())
}

/// Takes out a span, and its line with it if nothing else is there.
pub fn remove(text: &str, span: Span) -> Edit {
    let start = text[..span.start].trim_end_matches([' ', '\t']).len();
    let rest = text[span.end..].trim_start_matches([' ', '\t', '\r']);
    let is_alone = (start == 0 || text[..start].ends_with('\n')) && rest.starts_with('\n');
    (if is_alone { start..text.len() - rest.len() + 1 } else { span }, String::new())
}

/// The tokens that are not comments.
pub fn code(text: &str) -> Vec<Token<'_>> {
    let mut tokens = tokens(text);
    tokens.retain(|token| token.kind != TokenKind::Comment);
    tokens
}

/// The tree, for a step that cannot do without it.
pub fn tree(shader: &Shader) -> Result<&Syntax, Finding> {
    let unread = || Finding::error("cannot port this shader: glprimer cannot read its syntax");
    shader.syntax().ok_or_else(|| unread().in_file(&shader.name))
}

pub fn refuse(shader: &Shader, span: Span, why: impl std::fmt::Display) -> Finding {
    shader.point(span, Finding::error(format!("cannot port this: {why}")))
}

/// Adds a paragraph above the shader's own code: under the version, the extensions, and any
/// comment that heads the whole file.
pub fn on_top(shader: &Shader, paragraph: &str) -> Shader {
    if paragraph.is_empty() {
        return shader.clone();
    }
    let (text, tokens) = (&shader.text, tokens(&shader.text));
    let mut at = dialect::after_extensions(text, &tokens);
    let mut gap_start = at.saturating_sub(1);
    let mut gap = "\n";
    for token in tokens.iter().filter(|token| token.start >= at).collect::<Vec<_>>() {
        let space = &text[gap_start..token.start];
        if space.matches('\n').count() > 1 {
            (at, gap) = (gap_start + space.rfind('\n').unwrap_or(0) + 1, "");
        }
        if token.kind != TokenKind::Comment {
            break;
        }
        gap_start = token.end();
    }
    shader.edited([insert(at, format!("{gap}{}\n\n", paragraph.trim_end()))])
}

/// The statements, each on a line of its own and indented as the body of a function is.
fn indented(body: &str, statements: &[String]) -> String {
    let first = body.lines().skip(1).find(|line| line.starts_with([' ', '\t'])).unwrap_or("    ");
    let indent = &first[..first.len() - first.trim_start_matches([' ', '\t']).len()];
    statements.iter().map(|statement| format!("\n{indent}{statement}")).collect()
}

/// The edit that runs these statements first in the `main` whose body is `body`.
pub fn first_in(shader: &Shader, body: Span, statements: &[String]) -> Edit {
    insert(body.start + 1, indented(&shader.text[body], statements))
}

/// Runs these statements once `main` is done, if this file has the `main`.
pub fn after_main(shader: &Shader, statements: &[String]) -> Result<Shader, Finding> {
    if statements.is_empty() || !dialect::defines(&tokens(&shader.text), "main") {
        return Ok(shader.clone());
    }
    let Some(main) = tree(shader)?.function("main") else { return Ok(shader.clone()) };
    let Some(body) = &main.body else { return Ok(shader.clone()) };
    let lines = indented(&shader.text[body.span.clone()], statements);
    if body.walk().any(|statement| matches!(statement.kind, StatementKind::Return(_))) {
        let call = indented(&shader.text[body.span.clone()], &["ff_main();".into()]);
        let outer = format!("\n\nvoid main() {{{call}{lines}\n}}");
        let renamed = (main.name_span.clone(), "ff_main".into());
        return Ok(shader.edited([renamed, insert(body.span.end, outer)]));
    }
    let inside = shader.text[..body.span.end - 1].trim_end().len();
    let break_line = if shader.text[inside..body.span.end].contains('\n') { "" } else { "\n" };
    Ok(shader.edited([insert(inside, lines + break_line)]))
}
