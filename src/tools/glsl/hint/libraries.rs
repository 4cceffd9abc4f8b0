//! Functions that a shader calls, and that its program pastes in or links from another file.

use rustc_hash::FxHashSet;

use crate::finding::Finding;
use crate::tools::glsl::Shader;
use crate::tools::glsl::advice::Advice;
use crate::tools::glsl::syntax::{Token, closing_bracket, directives, tokens};

/// A file's name and its text.
pub type File = (String, String);

/// The shader with the files that define what it lacks, and a warning for each. A function that
/// two files define is taken from neither.
pub fn with_libraries(shader: &Shader, files: &[File]) -> (Shader, Vec<Finding>) {
    let defined: Vec<_> = files.iter().map(|(_, text)| definitions(text)).collect();
    let libraries = || (0..files.len()).filter(|&file| !defined[file].contains("main"));
    let (own, mut taken, mut warnings) = (definitions(&shader.text), Vec::new(), Vec::new());
    let source_of = |name: &str| {
        let mut sources = libraries().filter(|&file| defined[file].contains(name));
        sources.next().filter(|_| sources.next().is_none() && !own.contains(name))
    };
    let mut seen = FxHashSet::default();
    for call in calls(&shader.text) {
        let Some(file) = source_of(call.text).filter(|file| !seen.contains(file)) else { continue };
        take(file, files, &source_of, &mut seen, &mut taken);
        let why = format!("`{}` is not defined, so {} was put before it", call.text, files[file].0);
        let advice = Advice::new(&call.span(), why).and("its program may do so: `#include` it");
        warnings.push(advice.alone(Finding::warning, shader));
    }
    let functions = shader.syntax().into_iter().flat_map(|syntax| &syntax.functions);
    match functions.filter(|it| it.body.is_some()).map(|it| it.span.start).min() {
        Some(first) if !taken.is_empty() => {
            (shader.edited([(first..first, format!("\n{}\n", taken.join("\n")))]), warnings)
        }
        _ => (shader.clone(), Vec::new()),
    }
}

/// Adds a file's text without its `#version`, after that of the files that it needs.
fn take(
    file: usize,
    files: &[File],
    source_of: &dyn Fn(&str) -> Option<usize>,
    seen: &mut FxHashSet<usize>,
    taken: &mut Vec<String>,
) {
    let text = &files[file].1;
    if seen.insert(file) {
        for needed in calls(text).iter().filter_map(|call| source_of(call.text)) {
            take(needed, files, source_of, seen, taken);
        }
        let all = tokens(text);
        let version = directives(&all).find(|line| line.name == "version");
        taken.push(text[version.map_or(0, |line| line.span.end)..].to_owned());
    }
}

fn code(text: &str) -> Vec<Token<'_>> {
    tokens(text).into_iter().filter(Token::is_code).collect()
}

/// Every name that comes before a `(`.
fn calls(text: &str) -> Vec<Token<'_>> {
    code(text).array_windows().filter(|[_, open]| open.text == "(").map(|[name, _]| *name).collect()
}

fn definitions(text: &str) -> FxHashSet<&str> {
    let code = code(text);
    let (mut depth, mut names) = (0, FxHashSet::default());
    for (index, token) in code.iter().enumerate().skip(1) {
        let has_body = || Some(code.get(closing_bracket(&code, index)? + 1)?.text == "{");
        match token.text {
            "{" => depth += 1,
            "}" => depth -= 1,
            "(" if depth == 0 && has_body() == Some(true) => _ = names.insert(code[index - 1].text),
            _ => {}
        }
    }
    names
}
