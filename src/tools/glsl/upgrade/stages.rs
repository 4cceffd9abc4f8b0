//! The stages that the fixed-function pipeline used to provide, written out in GLSL 1.10.

use rustc_hash::FxHashSet;

use super::built_ins::Usage;
use super::place::{code, on_top, refuse};
use super::{Target, remarks};
use crate::finding::Finding;
use crate::tools::glsl::advice::among;
use crate::tools::glsl::syntax::{directives, words};
use crate::tools::glsl::{Shader, Stage};

/// The program with a vertex and a fragment stage.
pub fn complete(shaders: &[Shader], target: Target) -> Result<Vec<Shader>, Finding> {
    if let Some(shader) = shaders.iter().find(|shader| shader.stage.is_optional())
        && target != Target::Core
    {
        let why = match target {
            Target::Es => format!("OpenGL ES 3.0 has no {} shaders", shader.stage),
            _ => format!("SPIRV-Cross does not write {} shaders in HLSL", shader.stage),
        };
        let emit = code(&shader.text).into_iter().find(|token| token.text == "EmitVertex");
        return Err(refuse(shader, emit.map_or(0..0, |token| token.span()), &why));
    }
    shaders.iter().try_for_each(refuse_unknown_version)?;
    let mark = |shader: &Shader| {
        let mut marked =
            if shader.supplied { on_top(shader, remarks::SUPPLIED) } else { shader.clone() };
        marked.original = Some(shader.original().clone().into());
        marked
    };
    let mut whole: Vec<_> = shaders.iter().map(mark).collect();
    let lacks = |stage| shaders.iter().all(|shader| shader.stage != stage);
    if lacks(Stage::Vertex) {
        whole.push(stand_in(Stage::Vertex, &fixed_vertex(shaders)));
    }
    if lacks(Stage::Fragment) {
        whole.push(stand_in(Stage::Fragment, &["gl_FragColor = gl_Color;".into()]));
    }
    Ok(whole)
}

/// The upgrade replaces the version line, so no driver would see that it is wrong.
fn refuse_unknown_version(shader: &Shader) -> Result<(), Finding> {
    let tokens = code(&shader.text);
    let known = "100 110 120 130 140 150 300 310 320 330 400 410 420 430 440 450 460";
    let line =
        directives(&tokens).find(|line| line.name == "version" && !among(line.word(0), known));
    let why = "GLSL has no such version: write one such as `#version 120` or `#version 330 core`";
    line.map_or(Ok(()), |line| Err(shader.point(line.span, Finding::error(why))))
}

/// What the fixed vertex stage does with lighting off, as far as the fragment shader can tell.
fn fixed_vertex(shaders: &[Shader]) -> Vec<String> {
    let read: FxHashSet<_> = shaders.iter().flat_map(|shader| words(&shader.text)).collect();
    let mut lines = vec!["gl_Position = ftransform();".to_owned()];
    for (input, line) in [
        ("gl_Color", "gl_FrontColor = gl_Color;"),
        ("gl_SecondaryColor", "gl_FrontSecondaryColor = gl_SecondaryColor;"),
        ("gl_FogFragCoord", "gl_FogFragCoord = abs((gl_ModelViewMatrix * gl_Vertex).z);"),
    ] {
        lines.extend(read.contains(input).then(|| line.to_owned()));
    }
    // A mesh has one set of coordinates, and it is the first unit's.
    for unit in 0..Usage::of(shaders).length("gl_TexCoord") {
        lines.push(match unit {
            0 => "gl_TexCoord[0] = gl_TextureMatrix[0] * gl_MultiTexCoord0;".into(),
            _ => format!("gl_TexCoord[{unit}] = vec4(0.0, 0.0, 0.0, 1.0);"),
        });
    }
    lines
}

fn stand_in(stage: Stage, body: &[String]) -> Shader {
    let text = format!("{}\n\nvoid main() {{\n    {}\n}}\n", remarks::FIXED, body.join("\n    "));
    let mut shader = Shader::new(format!("(fixed {stage} stage)"), stage, text);
    shader.supplied = true;
    shader
}
