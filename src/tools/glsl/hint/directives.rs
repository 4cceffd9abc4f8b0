//! Faults that spoil a whole file: the version line, a comment that holds the code, an open `#if`.

use super::vocabulary;
use super::{Code, Hint};
use crate::tools::glsl::Stage;
use crate::tools::glsl::advice::{Advice, among};
use crate::tools::glsl::dialect::defines;
use crate::tools::glsl::log_entry::Entry;
use crate::tools::glsl::syntax::{Directive, Token, TokenKind, directives};

pub const DIRECTIVES: &str =
    "version define undef if ifdef ifndef else elif endif error pragma extension line include";
pub const DESKTOP: &str = "110 120 130 140 150 330 400 410 420 430 440 450 460";
const ES: &str = "300 310 320";

pub fn hints(code: &Code, first: &Entry) -> Vec<Hint> {
    let lines: Vec<_> = directives(&code.all).collect();
    let versions: Vec<_> = lines.iter().filter(|line| line.name == "version").collect();
    let whole_file = swallowed_code(code)
        .or_else(|| versions.iter().find_map(|line| misplaced_version(code, line)))
        .or_else(|| versions.first().and_then(|line| version(code, line, first)))
        .or_else(|| lines.iter().find_map(run_on))
        .or_else(|| lines.iter().find_map(misspelt))
        .or_else(|| open_condition(&lines));
    let whole_file = whole_file.map(|advice| Hint::from(advice).noticed(0..usize::MAX).fatal());
    let semicolons = lines.iter().flat_map(|line| macro_with_punctuation(code, line));
    let hints = whole_file.into_iter().chain(default_precision(code)).chain(semicolons);
    let missing = required_macros(&lines).map(|(name, error)| {
        let why = format!("its engine may set `{name}`: give `-D {name}=…`");
        Hint::from(Advice::new(&error.span, why))
    });
    hints.chain(missing).collect()
}

/// The name in each `#ifndef` that leads straight to an `#error`, with that line.
pub fn required_macros<'a>(
    lines: &'a [Directive],
) -> impl Iterator<Item = (&'a str, &'a Directive<'a>)> {
    let pairs = lines.iter().zip(lines.iter().skip(1));
    let guards = pairs.filter(|(guard, next)| (guard.name, next.name) == ("ifndef", "error"));
    guards.map(|(guard, error)| (guard.word(0), error)).filter(|it| !it.0.starts_with("GL_"))
}

/// A comment that holds `main`, or the end of a function, because it does not stop where it should.
pub fn swallowed_code(code: &Code) -> Option<Advice> {
    let (has_main, unclosed) = (defines(&code.all, "main"), code.count("{") > code.count("}"));
    let comments = || code.all.iter().filter(|token| token.kind == TokenKind::Comment);
    let opening = |comment: &Token| comment.start..comment.start + 2;
    let last = code.all.last().filter(|last| last.kind == TokenKind::Comment);
    if let Some(open) = last.filter(|c| c.text.starts_with("/*") && !c.text.ends_with("*/")) {
        let why = "this comment is never closed, so it holds the rest of the file";
        return Some(Advice::new(&opening(open), why).and("end it with `*/`"));
    }
    let holds_main = |comment: &&Token| {
        let packed: String = comment.text.split_whitespace().collect();
        !has_main && ["voidmain(", "voidmainImage("].iter().any(|main| packed.contains(main))
    };
    let holds_end = |comment: &&Token| {
        let line = code.shader.text[..comment.start].rsplit('\n').next().unwrap_or_default();
        unclosed
            && comment.text.contains(';')
            && comment.text.contains('}')
            && !line.trim().is_empty()
    };
    let (comment, what) = match comments().find(holds_main) {
        Some(comment) => (comment, "`main`"),
        None => (comments().find(holds_end)?, "the rest of the code"),
    };
    let advice = Advice::new(&opening(comment), format!("{what} is inside this comment"));
    Some(match comment.text.starts_with("//") {
        true => advice
            .and("a `//` comment runs to the end of its line; pasted text can lose its line breaks")
            .and("start a new line where the comment should end"),
        false => advice.and("close the comment with `*/` before the code"),
    })
}

fn misplaced_version(code: &Code, line: &Directive) -> Option<Advice> {
    let mut before = code.all.iter().take_while(|token| token.start < line.span.start);
    let first = before.find(|token| token.kind != TokenKind::Comment)?;
    Some(match first.directive_name() {
        Some("version") => Advice::new(&line.span, "a shader has one `#version` line").remove(),
        _ => Advice::new(&line.span, "`#version` must come before everything but comments")
            .and("move it to the first line"),
    })
}

fn version(code: &Code, line: &Directive, error: &Entry) -> Option<Advice> {
    let last = line.arguments.iter().rfind(|token| token.kind != TokenKind::Comment);
    let span = line.span.start..last.map_or(line.span.end, Token::end);
    if !line.word(3).is_empty() {
        let why = "`#version` must have its line to itself; pasted text can lose its line breaks";
        let end = line.arguments[usize::from(among(line.word(1), "core es compatibility"))].end();
        return Some(Advice::new(&(span.start..end), why).and("start a new line after it"));
    }
    let number = format!("{:0<3}", line.word(0).replace('.', ""));
    let profile = match line.word(1) {
        _ if among(&number, ES) => " es",
        "core" if number.as_str() >= "150" => " core",
        "compatibility" if number.as_str() >= "150" => " compatibility",
        _ => "",
    };
    let exists = among(&number, DESKTOP) || among(&number, ES) || number == "100";
    // `#version 3.2` and `#version 320 core` give the version of OpenGL, not that of GLSL ES.
    let is_desktop = line.word(0).contains('.') || among(line.word(1), "core compatibility");
    let is_classic =
        ["attribute", "varying", "gl_FragColor"].iter().any(|word| code.count(word) > 0);
    let right = match line.word(1) {
        "es" if !among(&number, ES) && is_classic => "#version 100".into(),
        "es" if !among(&number, ES) && number != "100" => "#version 300 es".into(),
        word if exists && (word == "es" || !is_desktop || !among(&number, ES)) => {
            format!("#version {number}{profile}")
        }
        _ if is_classic => "#version 120".into(),
        _ => "#version 330".into(),
    };
    let written = format!("#version {} {} {}", line.word(0), line.word(1), line.word(2));
    if written.trim_end() != right {
        let why = format!("the versions are {DESKTOP}; for ES, 100, 300 es, 310 es and 320 es");
        return Some(Advice::new(&span, why).write(right));
    }
    let at_line = error.line.and_then(|line| code.shader.driver_line(line));
    let here = at_line.is_none_or(|at| at.contains(&span.start));
    (here && error.says("support")).then(|| {
        let why = format!("this driver or this kind of context has no {}", code.language());
        let older = match code.version.number {
            340.. => Some("#version 330"),
            310 | 320 => Some("#version 300 es"),
            _ => None,
        };
        let advice = Advice::new(&span, why);
        match older {
            Some(older) => advice.and("few shaders need all that it adds").write(older),
            None => advice.and("try another `--profile`, or convert it with `glprimer port`"),
        }
    })
}

/// A preprocessor line with the lines that should follow it run on.
fn run_on(line: &Directive) -> Option<Advice> {
    let why = "this needs a line to itself; pasted text can lose its line breaks";
    let is_run_on = line.name != "define" && line.arguments.iter().any(|token| token.text == "{");
    is_run_on.then(|| Advice::new(&(line.span.start..line.arguments[0].end()), why))
}

fn misspelt(line: &Directive) -> Option<Advice> {
    if line.name.is_empty() || among(line.name, DIRECTIVES) {
        return None;
    }
    let word = line.name.trim_end_matches(|c: char| c.is_ascii_digit());
    let meant = format!(
        "#{} {}",
        vocabulary::misspelt(word, DIRECTIVES.split(' '))?,
        &line.name[word.len()..]
    );
    let head = line.span.start..line.span.start + 1 + line.name.len();
    Some(Advice::new(&head, "the preprocessor has no such word").write(meant.trim_end()))
}

fn open_condition(lines: &[Directive]) -> Option<Advice> {
    let mut open = Vec::new();
    for line in lines {
        match line.name {
            "if" | "ifdef" | "ifndef" => open.push(line),
            "endif" if open.pop().is_none() => {
                return Some(Advice::new(&line.span, "no `#if` is open here").remove());
            }
            _ => {}
        }
    }
    Some(Advice::new(&open.pop()?.span, "this is never closed: end it with a line `#endif`"))
}

/// `#define PI 3.14;` and `#define PI = 3.14` fail wherever `PI` is used.
fn macro_with_punctuation(code: &Code, line: &Directive) -> Option<Hint> {
    let mut body = line.macro_parts().1.iter().filter(|token| token.kind != TokenKind::Comment);
    let (first, last) = (body.next().filter(|_| line.name == "define")?, body.next_back()?);
    let stray =
        [(first, "="), (last, ";")].into_iter().find(|(token, text)| token.text == *text)?;
    let name = line.word(0);
    let misused = |pair: &&[Token]| pair[0].text == name && (stray.1 == "=" || pair[1].text != ";");
    let used = code.tokens.windows(2).find(misused).filter(|_| code.shader.syntax().is_none())?;
    let why = format!("`#define` pastes all of this wherever `{name}` is used, `{}` too", stray.1);
    Some(Hint::from(Advice::new(&stray.0.span(), why).remove()).noticed(used[0].span()).fatal())
}

/// The same hint for every declaration that lacks a precision.
fn default_precision(code: &Code) -> Vec<Hint> {
    let stated = code.tokens.windows(3).find(|w| w[0].text == "precision" && w[2].text == "float");
    let before = &code.within(&(0..stated.map_or(usize::MAX, |words| words[0].start)));
    let needs_one = |token: &&Token| among(token.text, "float vec2 vec3 vec4 mat2 mat3 mat4");
    let is_es_fragment = code.version.es && code.shader.stage == Stage::Fragment;
    let hint = |token: &Token| {
        let why = "in GLSL ES, a fragment shader must say how precise its floats are";
        let advice = Advice::new(&token.span(), why)
            .and("put `precision highp float;` on the line after `#version`")
            .lesson("30_precision");
        Hint::from(advice).about("precision")
    };
    before.iter().filter(|token| is_es_fragment && needs_one(token)).map(hint).collect()
}
