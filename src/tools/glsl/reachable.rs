//! A long shader is mostly a library, of which `main` calls a little. The rest need not be parsed.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Shader;
use super::syntax::{Span, Token, TokenKind, tokens, with_depth};

/// A shader of more lines than this is read without the functions that it never calls.
const LONG: usize = 1000;

/// The program as binding and the lints read it. The driver still gets all of it.
pub fn reachable(shaders: &[Shader]) -> Vec<Shader> {
    let shorten = |shader: &Shader| {
        // Another file of the stage might call any of its functions.
        let is_alone = shaders.iter().filter(|other| other.stage == shader.stage).count() == 1;
        let cut = || {
            let spans = uncalled(&tokens(&shader.text)).filter(|spans| !spans.is_empty())?;
            let mut cut = shader.edited(spans.into_iter().map(|span| (span, String::new())));
            let original = shader.original.as_deref().map(std::slice::from_ref);
            cut.original = original.and_then(|original| reachable(original).pop()).map(Into::into);
            Some(cut)
        };
        let is_worth_it = is_alone && shader.origins.len() > LONG;
        let shortened = is_worth_it.then(|| shader.derived.reachable.get_or_init(cut).as_ref());
        shortened.flatten().unwrap_or(shader).clone()
    };
    shaders.iter().map(shorten).collect()
}

/// The functions that nothing leads to. `None` where the tokens alone cannot tell.
fn uncalled(tokens: &[Token]) -> Option<Vec<Span>> {
    if tokens.iter().any(|token| matches!(token.text, "##" | "subroutine")) {
        return None;
    }
    // Every name is followed that stands outside the plain functions: in a macro, for one.
    let (mut waiting, mut done) = (Vec::new(), 0);
    let mut unseen = FxHashMap::<_, Vec<_>>::default();
    for (name, function) in plain_functions(tokens)? {
        waiting.extend((done < function.start).then_some(done..function.start));
        done = function.end;
        unseen.entry(name).or_default().push(function);
    }
    waiting.push(done..tokens.len());
    waiting.extend(unseen.remove("main").unwrap_or_default());
    while let Some(range) = waiting.pop() {
        let words = tokens[range].iter().filter(|token| token.kind == TokenKind::Word);
        waiting.extend(words.filter_map(|word| unseen.remove(word.text)).flatten());
    }
    let span = |range: Range<usize>| tokens[range.start].start..tokens[range.end - 1].end();
    Some(unseen.into_values().flatten().map(span).collect())
}

/// The name and the tokens of each `type name(…) { … }` that has no preprocessor line in it.
fn plain_functions<'a>(tokens: &[Token<'a>]) -> Option<Vec<(&'a str, Range<usize>)>> {
    let (mut functions, mut is_balanced) = (Vec::new(), true);
    // Where the present declaration starts.
    let mut start = None;
    for (index, (token, depth)) in with_depth(tokens, "{").enumerate() {
        match token.text {
            // A macro with a brace in it may open or close anything.
            "{" | "}" if token.in_directive => return None,
            _ if !token.is_code() => continue,
            _ if depth < 0 => return None,
            _ => is_balanced = depth == 0,
        }
        let range = *start.get_or_insert(index)..index + 1;
        if depth == 0 && matches!(token.text, ";" | "}") {
            start = None;
            if let [_, name, open, ..] = &tokens[range.clone()]
                && (name.kind, open.text, token.text) == (TokenKind::Word, "(", "}")
                && tokens[range.clone()].iter().all(|token| !token.in_directive)
            {
                functions.push((name.text, range));
            }
        }
    }
    is_balanced.then_some(functions)
}
