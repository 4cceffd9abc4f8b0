//! From GLSL to HLSL.

use anyhow::Result;

use super::tools::{WorkDir, ending};
use crate::finding::Finding;
use crate::tools::glsl::syntax::{Type, tokens, words};
use crate::tools::glsl::upgrade::{self, Target, remarks};
use crate::tools::glsl::{Shader, Stage};

/// Direct3D 10 dropped point sprites. These pass as ordinary values, under semantics of their own:
/// the built-in, its declaration, its name and its semantic.
const POINTS: [[&str; 4]; 2] = [
    ["gl_PointSize", "out float", "ff_PointSize", "PSIZE"],
    ["gl_PointCoord", "in vec2", "ff_PointCoord", "POINTCOORD"],
];

/// The usual semantic for each attribute that has one. Any other is a `TEXCOORD`.
const SEMANTICS: [(&str, &[&str]); 4] = [
    ("POSITION", &["ff_Vertex", "position"]),
    ("NORMAL", &["ff_Normal", "normal"]),
    ("COLOR", &["ff_Color", "color"]),
    ("TANGENT", &["tangent"]),
];

/// What the same code does differently on Direct3D, which no translator can mend.
const CAVEATS: [(&str, &str); 5] = [
    ("gl_PointSize", "Direct3D has no point size: draw each point as a quad that large"),
    ("gl_PointCoord", "Direct3D has no point sprites: feed POINTCOORD from the corners of a quad"),
    ("gl_FragCoord", "on Direct3D the pixel's y counts from the top, not from the bottom"),
    ("dFdy", "on Direct3D y runs downwards, so ddy has the opposite sign"),
    ("gl_FrontFacing", "on Direct3D the front is the clockwise side, unless you say otherwise"),
];

/// The vertex and the pixel shader of a program, for Shader Model 5. Each has a `main`.
/// `warn` hears of what will need care on Direct3D.
pub fn from_glsl(shaders: &[Shader], warn: &mut dyn FnMut(Finding)) -> Result<Vec<Shader>> {
    let stages = upgrade::upgrade(shaders, Target::ForHlsl)?;
    for shader in shaders {
        let tokens = tokens(&shader.text);
        for (word, caveat) in CAVEATS {
            if let Some(token) = tokens.iter().find(|token| token.text == word) {
                warn(shader.point(token.span(), Finding::warning(caveat)));
            }
        }
    }
    stages.iter().try_for_each(refuse_nested_samplers)?;
    let stages: Vec<_> = stages.iter().map(without_points).collect();
    let work_dir = WorkDir::new()?;
    work_dir.glslang(&["-G", "--auto-map-locations", "--auto-map-bindings", "-l"], &stages)?;

    let mut passed = Vec::new();
    let mut translate = |shader: &Shader| {
        let module = format!("{}.spv", ending(shader.stage));
        let mut options = vec![&*module, "--hlsl", "--shader-model", "50"];
        let words = words(&shader.text);
        for (semantic, names) in SEMANTICS {
            if let Some(name) = names.iter().find(|name| words.contains(*name)) {
                options.extend(["--set-hlsl-named-vertex-input-semantic", name, semantic]);
            }
        }
        let hlsl = work_dir.spirv_cross(&options, &shader.name)?;
        let mut lines: Vec<_> = hlsl.trim_end().lines().map(with_point_semantics).collect();
        keep_order_of_uniforms(&mut lines, shader);
        // SPIRV-Cross makes each column a row. With this, a matrix takes the bytes that it did.
        if words.iter().any(|word| Type::named(word).is_some_and(|ty| ty.is_matrix())) {
            lines.insert(0, "#pragma pack_matrix(row_major)".into());
        }
        match shader.stage {
            Stage::Vertex => {
                passed = members(&lines, "Output").map(|at| lines[at].clone()).collect()
            }
            _ => take_inputs(&mut lines, &passed),
        }
        let remarks: String = remarks::all(&shader.text).map(|line| format!("{line}\n")).collect();
        let mut ported =
            Shader::new(&shader.name, shader.stage, remarks + &lines.join("\n") + "\n");
        ported.supplied = shader.supplied;
        Ok(ported)
    };
    stages.iter().map(&mut translate).collect()
}

fn refuse_nested_samplers(shader: &Shader) -> Result<(), Finding> {
    let Some(syntax) = shader.syntax() else { return Ok(()) };
    let arrays = syntax.uniforms().filter(|uniform| matches!(uniform.ty, Type::Array(..)));
    let fields = syntax.structs.iter().flat_map(|structure| &structure.fields);
    let mut nested =
        arrays.map(|a| (&a.ty, &a.name_span)).chain(fields.map(|f| (&f.ty, &f.name_span)));
    let why = "cannot port this: SPIRV-Cross cannot carry a sampler in an array or a struct";
    let refusal = Finding::error(why).help("give each sampler a uniform of its own");
    let sampler = nested.find(|(ty, _)| matches!(ty.without_arrays(), Type::Opaque(_)));
    sampler.map_or(Ok(()), |(_, span)| Err(shader.point(span.clone(), refusal)))
}

fn without_points(shader: &Shader) -> Shader {
    POINTS.iter().fold(shader.clone(), |shader, [built_in, declaration, name, _]| {
        let uses = tokens(&shader.text).into_iter().filter(|token| token.text == *built_in);
        let edits: Vec<_> = uses.map(|token| (token.span(), name.to_string())).collect();
        match edits.is_empty() {
            true => shader,
            false => upgrade::on_top(&shader.edited(edits), &format!("{declaration} {name};")),
        }
    })
}

fn with_point_semantics(line: &str) -> String {
    let declares = |[.., name, _]: &&[&str; 4]| line.contains(&format!(" {name} : "));
    match (POINTS.iter().find(declares), line.split_once(" : ")) {
        (Some([.., semantic]), Some((member, _))) => format!("{member} : {semantic};"),
        _ => line.to_owned(),
    }
}

/// SPIRV-Cross lists textures in the order of their first use, but `view` hands out images in the
/// order of the declarations. Each texture's line is followed by its sampler's.
fn keep_order_of_uniforms(lines: &mut [String], glsl: &Shader) {
    let starts: Vec<_> = (0..lines.len()).filter(|&at| lines[at].starts_with("Texture")).collect();
    let mut pairs: Vec<_> = starts.iter().map(|&at| lines[at..at + 2].to_vec()).collect();
    let tokens = tokens(&glsl.text);
    pairs.sort_by_cached_key(|pair| {
        let name = pair[0].split([' ', '[']).nth(1).unwrap_or_default().trim_matches('_');
        tokens.iter().position(|token| token.text.trim_matches('_') == name)
    });
    for (at, pair) in starts.into_iter().zip(pairs) {
        lines[at..at + 2].clone_from_slice(&pair);
    }
}

/// The lines that declare the varyings of `SPIRV_Cross_Input` or `SPIRV_Cross_Output`.
fn members<'a>(lines: &'a [String], which: &str) -> impl Iterator<Item = usize> + use<'a> {
    let head = lines.iter().position(|line| *line == format!("struct SPIRV_Cross_{which}"));
    let inside = (head.unwrap_or(lines.len())..lines.len()).take_while(|&at| lines[at] != "};");
    inside.filter(|&at| lines[at].contains(" : TEXCOORD"))
}

/// GLSL's stages meet by name, and Direct3D's by order and semantic. So the pixel shader's inputs
/// become a copy of the vertex shader's outputs.
fn take_inputs(lines: &mut Vec<String>, passed: &[String]) {
    let name = |line: &str| {
        let declarator = line.split([':', '[']).next().unwrap_or_default();
        declarator.split_whitespace().last().unwrap_or_default().to_owned()
    };
    let own: Vec<_> = members(lines, "Input").collect();
    let Some(head) = lines.iter().position(|line| line == "struct SPIRV_Cross_Input") else {
        return;
    };
    let own: Vec<_> = own.into_iter().rev().map(|at| lines.remove(at)).collect();
    lines.splice(head + 2..head + 2, passed.iter().cloned());
    for unfed in own.iter().map(|line| name(line)).filter(|n| passed.iter().all(|p| name(p) != *n))
    {
        lines.retain(|line| !line.ends_with(&format!(" = stage_input.{unfed};")));
    }
}
