//! Where in a shader new text goes.

use crate::finding::Finding;
use crate::tools::glsl::syntax::{Span, Statement, StatementKind, Token, TokenKind, tokens};
use crate::tools::glsl::{Shader, dialect};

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

/// Runs these statements first in `main`, if this file has the `main`.
pub fn before_main(shader: &Shader, statements: &[String]) -> Shader {
    let tokens = code(&shader.text);
    let names = (0..tokens.len()).filter(|&at| tokens[at].text == "main" && !statements.is_empty());
    let ends = names.filter_map(|at| tokens[at..].iter().find(|t| matches!(t.text, "{" | ";")));
    shader.edited(ends.filter(|end| end.text == "{").map(|brace| {
        let body = &shader.text[brace.end()..];
        let line_end =
            if body.trim_start_matches([' ', '\t', '\r']).starts_with('\n') { "" } else { "\n" };
        insert(brace.end(), indented(body, statements) + line_end)
    }))
}

/// Runs these statements once `main` is done, if this file has the `main`.
pub fn after_main(shader: &Shader, statements: &[String]) -> Shader {
    let (text, tokens) = (&shader.text, code(&shader.text));
    if statements.is_empty() || !dialect::defines(&tokens, "main") {
        return shader.clone();
    }
    let body = shader.syntax().and_then(|syntax| syntax.function("main")?.body.as_ref());
    let returns = |statement: &Statement| matches!(statement.kind, StatementKind::Return(_));
    let Some(body) = body.filter(|body| !body.walk().any(returns)) else {
        let outer = format!("\nvoid main() {{\n    ff_main();{}\n}}\n", indented("", statements));
        let names = tokens.iter().filter(|token| token.text == "main");
        let renamed = names.map(|token| (token.span(), "ff_main".into()));
        return shader.edited(renamed.chain([insert(text.len(), outer)]));
    };
    let inside = text[..body.span.end - 1].trim_end().len();
    let line_end = if text[inside..body.span.end].contains('\n') { "" } else { "\n" };
    shader.edited([insert(inside, indented(&text[body.span.clone()], statements) + line_end)])
}
