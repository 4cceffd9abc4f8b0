//! A geometry shader from before GLSL 1.50, written for `GL_EXT_geometry_shader4`.

use super::Code;
use super::Mend;
use crate::tools::glsl::Stage;
use crate::tools::glsl::advice::Advice;
use crate::tools::glsl::dialect::after_extensions;
use crate::tools::glsl::syntax::{closing_bracket, directives};

/// The same shader in GLSL 1.50. The host program chose its primitives, so those are guessed.
pub fn in_glsl_150(code: &Code) -> Vec<Mend> {
    let lines: Vec<_> = directives(&code.all).collect();
    let version = lines.iter().find(|line| line.name == "version");
    let extension = lines.iter().find(|line| line.word(0).ends_with("_geometry_shader4"));
    let (Some(version), Some(extension), Stage::Geometry, ..150) =
        (version, extension, code.shader.stage, code.version.number)
    else {
        return Vec::new();
    };
    let mut edits = vec![
        (version.span.clone(), "#version 150 compatibility".to_owned()),
        (extension.span.clone(), String::new()),
    ];
    let mut last_vertex = 0;
    for (index, token) in code.tokens.iter().enumerate() {
        let member = token.text.strip_suffix("In").filter(|it| it.starts_with("gl_"));
        match (token.text, code.word(index + 1)) {
            ("varying", "in" | "out") => edits.push((token.span(), String::new())),
            ("varying", _) => edits.push((token.span(), "out".into())),
            ("gl_VerticesIn", _) => edits.push((token.span(), "gl_in.length()".into())),
            (_, "[")
                if let Some((member, close)) =
                    member.zip(closing_bracket(&code.tokens, index + 1)) =>
            {
                last_vertex = last_vertex.max(code.word(index + 2).parse().unwrap_or(2));
                edits.push((token.span(), "gl_in".into()));
                edits.push((code.tokens[close].span(), format!("].{member}")));
            }
            _ => {}
        }
    }
    let input = ["points", "lines", "triangles", "lines_adjacency"].get(last_vertex);
    let input = input.unwrap_or(&"triangles_adjacency");
    let is_line = code.count("EmitVertex") == 2 && code.count("for") == 0;
    let output = if is_line { "line_strip" } else { "triangle_strip" };
    // With 32 components each, this many vertices fit the least total that OpenGL allows.
    let layouts = format!("layout({input}) in; layout({output}, max_vertices = 32) out;");
    let top = after_extensions(&code.shader.text, &code.all);
    edits.push((top..top, format!("{layouts}\n")));
    let why =
        format!("this driver has no {}, so the shader was read as GLSL 1.50", extension.word(0));
    let guess = format!("its host program chose the primitives, which were guessed: `{layouts}`");
    vec![(Advice::new(&extension.span, why).and(guess), edits)]
}
