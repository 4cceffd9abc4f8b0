//! A file that holds several stages. Its engine cuts it at lines such as `#shader vertex` and
//! `-- FRAGMENT`, or compiles it once for each stage with a macro such as `VERTEX_SHADER`.

use crate::tools::glsl::names::split_words;
use crate::tools::glsl::syntax::{Directive, directives, tokens};
use crate::tools::glsl::upgrade::on_top;
use crate::tools::glsl::{Shader, Stage};

/// The words that may stand beside the stage's, as in `#pragma stage vertex` or `COMPILING_VS`.
const FILLER: [&str; 10] = [
    "build",
    "shader",
    "type",
    "stage",
    "pragma",
    "program",
    "section",
    "compiling",
    "compile",
    "is",
];

/// The stage that these words name, if they say nothing else.
fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<Stage> {
    let mut words: Vec<_> = names.into_iter().flat_map(split_words).collect();
    words.retain(|word| !FILLER.contains(&word.as_str()));
    match words.join(" ").as_str() {
        "vertex" | "vert" | "vs" => Some(Stage::Vertex),
        "tesscontrol" | "tess control" | "tcs" => Some(Stage::TessControl),
        "tesseval" | "tess eval" | "tess evaluation" | "tes" => Some(Stage::TessEvaluation),
        "geometry" | "geom" | "gs" => Some(Stage::Geometry),
        "fragment" | "frag" | "fs" | "pixel" => Some(Stage::Fragment),
        _ => None,
    }
}

/// The stage whose section begins at this line.
fn heading(line: &Directive) -> Option<Stage> {
    named([line.name, line.word(0), line.word(1)])
}

/// The text with `#` for the dashes that begin a heading. Every offset stays as it was.
fn with_directives(text: &str) -> String {
    let line = |line: &str| match line.strip_prefix("--").filter(|rest| named([*rest]).is_some()) {
        Some(rest) => format!("# {rest}"),
        None => line.to_owned(),
    };
    text.split_inclusive('\n').map(line).collect()
}

/// The macros of stages that this line tests.
fn tested<'a>(line: &Directive<'a>) -> impl Iterator<Item = (Stage, &'a str)> + use<'a> {
    let arguments = if line.name.contains("if") { line.arguments } else { &[] };
    arguments.iter().filter_map(|token| Some((named([token.text])?, token.text)))
}

/// The stages of a file that has more than one, or else none.
pub fn stages_in(text: &str) -> Vec<Stage> {
    if text.matches("main").nth(1).is_none() || !text.contains("gl_Position") {
        return Vec::new();
    }
    let text = with_directives(text);
    let tokens = tokens(&text);
    let mut stages: Vec<_> = directives(&tokens)
        .flat_map(|line| heading(&line).into_iter().chain(tested(&line).map(|(stage, _)| stage)))
        .collect();
    let mains = tokens.windows(2).filter(|pair| (pair[0].text, pair[1].text) == ("void", "main"));
    if stages.is_empty() || mains.count() < 2 {
        return Vec::new();
    }
    // One of these two may be under an `#else`.
    stages.extend([Stage::Vertex, Stage::Fragment]);
    stages.sort();
    stages.dedup();
    stages
}

/// The part of such a file that is for the shader's stage. Adds a phrase to `done`.
pub fn own_section(shader: Shader, done: &mut Vec<String>) -> Shader {
    if stages_in(&shader.text).is_empty() {
        return shader;
    }
    let text = with_directives(&shader.text);
    let tokens = tokens(&text);
    let headings: Vec<_> =
        directives(&tokens).filter_map(|line| Some((heading(&line)?, line.span))).collect();
    let ends = headings.iter().skip(1).map(|(_, span)| span.start).chain([shader.text.len()]);
    let cuts = headings.iter().zip(ends).map(|((stage, span), end)| {
        (span.start..if *stage == shader.stage { span.end } else { end }, String::new())
    });
    let macros = directives(&tokens).flat_map(|line| tested(&line));
    let macros = macros.filter(|(stage, _)| *stage == shader.stage);
    let mut macros: Vec<_> = macros.map(|(_, name)| format!("#define {name} 1\n")).collect();
    macros.dedup();
    done.push(format!("took its {} stage", shader.stage));
    on_top(&shader.edited(cuts), &macros.concat())
}
