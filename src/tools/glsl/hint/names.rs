//! Names that the driver does not know: misspelt, declared too late, or from somewhere else.

use super::keywords::too_new;
use super::{Code, vocabulary};
use crate::finding::nearest;
use crate::tools::glsl::Stage;
use crate::tools::glsl::advice::{Advice, among};
use crate::tools::glsl::syntax::{Expr, Scope, Span, Syntax, Type, Variable, builtin};

const VERTEX_ONLY: &str = "gl_Position gl_PointSize gl_Vertex gl_Normal gl_VertexID \
    gl_InstanceID gl_FrontColor gl_MultiTexCoord0 gl_MultiTexCoord1 ftransform";
const FRAGMENT_ONLY: &str = "gl_FragColor gl_FragData gl_FragCoord gl_FragDepth gl_FrontFacing gl_PointCoord dFdx dFdy fwidth";

pub fn variable(code: &Code, syntax: &Syntax, name: &str, span: &Span) -> Advice {
    if builtin::variable(name).is_some() {
        return wrong_stage(code, name, span)
            .or_else(|| too_new(code, name, span))
            .unwrap_or_else(|| retired(code, name, span));
    }
    let visible = |variable: &&Variable| match variable.scope {
        Scope::Global => true,
        Scope::Local(id) | Scope::Parameter(id) => syntax[id].span.contains(&span.start),
    };
    let namesakes = syntax.variables.iter().filter(|variable| variable.name == name);
    if let Some(namesake) = namesakes.clone().find(visible) {
        let line = line_of(code, &namesake.name_span);
        return Advice::new(
            span,
            match namesake.name_span.start > span.start {
                true => format!("`{name}` is not declared until line {line}: move that above this"),
                false => format!(
                    "the `{name}` of line {line} ends with its block: declare it before that block"
                ),
            },
        );
    }
    let statement = code.shader.text[..span.start].rfind([';', '{']).unwrap_or(0);
    let earlier = syntax.variables.iter().filter(visible).filter(|v| v.name_span.end <= statement);
    let built_in = builtin::variable_names().filter(|_| name.to_lowercase().starts_with("gl"));
    let is_shadertoy = syntax.function("mainImage").is_some();
    let built_in = built_in.chain(vocabulary::SHADERTOY.split(' ').filter(|_| is_shadertoy));
    let known = earlier.map(|variable| variable.name.as_str()).chain(code.macros.iter().copied());
    let advice = Advice::new(span, format!("nothing here is called `{name}`"));
    if let Some(advice) = translated(code, name, span) {
        advice
    } else if let Some((engine, ty)) = vocabulary::engine_input(name) {
        advice.and(format!("{engine} gives it a value, but declare it: `uniform {ty} {name};`"))
    } else if among(name, "PI M_PI") {
        advice.and(format!("GLSL has no π of its own: declare `const float {name} = 3.14159265;`"))
    } else if let Some(meant) =
        nearest(name, known.chain(built_in.map(|name| -> &str { name })).chain(["true", "false"]))
    {
        advice.write(meant)
    } else if let Some(namesake) = namesakes.clone().next() {
        let line = line_of(code, &namesake.name_span);
        advice.and(format!(
            "the one on line {line} belongs to another function: pass it as an argument"
        ))
    } else if name.len() > 2 && name == name.to_uppercase() {
        advice.and(format!(
            "its engine may have set it: add a line `#define {name} …` with its value"
        ))
    } else {
        advice.and("declare it with its type before this; each shader declares its own inputs")
    }
}

pub fn function(code: &Code, syntax: &Syntax, call: &Expr, name: &str, span: &Span) -> Advice {
    let arguments = call.children();
    if let Some(later) = syntax.functions.iter().find(|function| function.name == name) {
        let types: Vec<_> = later
            .parameters
            .iter()
            .map(|&id| {
                let parameter = &syntax[id];
                format!("{} {}", code.shader.spelling(&parameter.qualifiers.span), parameter.ty)
                    .trim()
                    .to_owned()
            })
            .collect();
        let prototype = format!("{} {name}({});", later.returns, types.join(", "));
        let line = line_of(code, &later.name_span);
        return Advice::new(span, format!("`{name}` is not declared until line {line}"))
            .and(format!("move it above this function, or put `{prototype}` there"));
    }
    if builtin::is_function(name) {
        let (sampler, lookup) =
            (arguments.first().map(|first| &first.ty), name.strip_prefix("texture"));
        let advice =
            |why: &str| Advice::new(span, format!("{} {why}", code.language())).lesson("22_tint");
        return match (sampler, lookup) {
            (Some(Type::Opaque(sampler)), Some(kind @ ("" | "Proj")))
                if !code.version.has_in_out() =>
            {
                advice("has a function for each kind of sampler")
                    .write(sampler.replace("sampler", "texture") + kind)
            }
            _ if modern_lookup(name) != name && code.version.has_in_out() => {
                advice("has one function for every kind of sampler").write(modern_lookup(name))
            }
            _ => wrong_stage(code, name, span)
                .or_else(|| too_new(code, name, span))
                .unwrap_or_else(|| retired(code, name, span)),
        };
    }
    let hlsl = |right: String| {
        Advice::new(&call.span, format!("`{}` is HLSL, not GLSL", name.trim_start_matches('.')))
            .write(right)
    };
    let whole = |index: usize| code.shader.spelling(&arguments[index].span);
    let operand = |index: usize| code.shader.operand(arguments[index]);
    match (name, arguments.len()) {
        ("saturate", 1) => return hlsl(format!("clamp({}, 0.0, 1.0)", whole(0))),
        ("mul", 2) => return hlsl(format!("({} * {})", operand(0), operand(1))),
        ("mad", 3) => return hlsl(format!("({} * {} + {})", operand(0), operand(1), operand(2))),
        (".Sample", count @ (2 | 3)) => {
            return hlsl(format!(
                "{}({}, {})",
                spelt_for(code, "texture2D"),
                whole(0),
                whole(count - 1)
            ));
        }
        ("rcp", 1) => return hlsl(format!("(1.0 / {})", operand(0))),
        ("log10", 1) => return hlsl(format!("(log({}) / log(10.0))", whole(0))),
        ("clip", 1) => return hlsl(format!("if ({} < 0.0) discard", operand(0))),
        _ => {}
    }
    translated(code, name, span).unwrap_or_else(|| {
        let own = syntax.functions.iter().map(|function| function.name.as_str());
        let built_in = builtin::function_names().chain(vocabulary::TYPES.split(' '));
        let known =
            built_in.map(|name| -> &str { name }).chain(own).chain(code.macros.iter().copied());
        let advice = Advice::new(span, format!("no function is called `{name}`"));
        match nearest(name, known) {
            Some(meant) if meant.eq_ignore_ascii_case(name) => {
                advice.and("capitals matter in GLSL").write(spelt_for(code, meant))
            }
            Some(meant)
                if strsim::damerau_levenshtein(meant, name) <= 1 + name.len() / 6
                    && !among(name, "noise snoise rand") =>
            {
                advice.write(spelt_for(code, meant))
            }
            _ => advice
                .and("GLSL does not have it built in: define it above, or `#include` its file"),
        }
    })
}

fn translated(code: &Code, name: &str, span: &Span) -> Option<Advice> {
    let (language, ours) = vocabulary::foreign(name)?;
    let advice = Advice::new(span, format!("`{name}` is {language}, not OpenGL's GLSL"));
    let advice = match name {
        "fmod" => {
            advice.and("for a negative number, `mod` counts up from zero where `fmod` counts down")
        }
        _ => advice,
    };
    Some(advice.write(spelt_for(code, &ours)))
}

/// The function's name in the shader's version.
fn spelt_for(code: &Code, name: &str) -> String {
    if code.since(140, 300) { modern_lookup(name) } else { name.into() }
}

/// `textureLod`, for `texture2DLod`.
pub fn modern_lookup(name: &str) -> String {
    let old = ["texture1D", "texture2D", "texture3D", "textureCube", "shadow2D"];
    let rest = old.iter().find_map(|old| name.strip_prefix(old));
    rest.map_or(name.into(), |rest| format!("texture{}", rest.trim_end_matches("EXT")))
}

fn wrong_stage(code: &Code, name: &str, span: &Span) -> Option<Advice> {
    let advice = |stage| {
        Advice::new(
            span,
            format!(
                "only a {stage} shader has `{name}`, and this is a {} shader",
                code.shader.stage
            ),
        )
    };
    match code.shader.stage {
        Stage::Fragment if among(name, VERTEX_ONLY) => Some(
            advice(Stage::Vertex)
                .and("to use its value here, pass it on in a varying")
                .lesson("05_varyings"),
        ),
        Stage::Vertex if among(name, FRAGMENT_ONLY) => Some(advice(Stage::Fragment)),
        _ => None,
    }
}

/// A built-in of the fixed-function pipeline, where there is none.
fn retired(code: &Code, name: &str, span: &Span) -> Advice {
    let advice = Advice::new(span, format!("{} does not have `{name}` here", code.language()));
    let ty = builtin::variable(name).unwrap_or(Type::Unknown);
    let advice = match (name, &ty) {
        ("gl_FragColor" | "gl_FragData", _) => {
            let syntax = code.shader.syntax();
            match syntax.and_then(|syntax| syntax.outputs(Stage::Fragment).next()) {
                Some(output) if name == "gl_FragColor" => advice.write(&output.name),
                _ => advice.and("declare `out vec4 color;` above `main`, and write to that"),
            }
        }
        (_, Type::Matrix { .. }) => advice.and(format!("declare a `uniform {ty}` of your own")),
        (_, Type::Unknown) => advice,
        _ => advice.and("declare an input, output or uniform of your own in its place"),
    };
    match code.version.es || code.version.number < 150 {
        true => advice.lesson("22_tint"),
        false => advice
            .and(format!("or begin with `#version {} compatibility`", code.version.number))
            .lesson("22_tint"),
    }
}

pub fn line_of(code: &Code, span: &Span) -> usize {
    code.shader.origin(span.start).map_or(0, |origin| origin.line)
}
