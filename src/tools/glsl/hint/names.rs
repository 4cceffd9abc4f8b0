//! Names that the driver does not know: misspelt, declared too late, or from somewhere else.

use super::keywords::too_new;
use super::vocabulary::{self, misspelt};
use super::{Code, hlsl};
use crate::tools::glsl::Stage;
use crate::tools::glsl::advice::{Advice, among};
use crate::tools::glsl::dialect::engine_names;
use crate::tools::glsl::syntax::{
    Expr, Scope, Span, Statement, StatementKind, Syntax, Type, Variable, builtin,
};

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
    let ended = ended_scopes(syntax, span.start);
    let earlier = earlier.filter(|v| !ended.iter().any(|scope| scope.contains(&v.name_span.start)));
    let built_in = builtin::variable_names().filter(|_| name.to_lowercase().starts_with("gl"));
    let built_in = built_in.chain(engine_names(code.shader, syntax));
    let known = earlier.map(|variable| variable.name.as_str()).chain(code.macros.iter().copied());
    let advice = Advice::new(span, format!("nothing here is called `{name}`"));
    // Foreign words such as `matrix` and `half` are also ordinary names of variables.
    if let Some(advice) = translated(code, name, span).filter(|_| name.starts_with("gl_")) {
        advice
    } else if let Some((engine, ty)) = vocabulary::engine_input(name) {
        advice.and(format!("{engine} gives it a value, but declare it: `uniform {ty} {name};`"))
    } else if among(name, "PI M_PI") {
        advice.and(format!("GLSL has no π of its own: declare `const float {name} = 3.14159265;`"))
    } else if let Some(namesake) = namesakes.clone().next() {
        let line = line_of(code, &namesake.name_span);
        advice.and(format!(
            "the one on line {line} belongs to another function: pass it as an argument"
        ))
    } else if let Some(meant) =
        misspelt(name, known.chain(built_in.map(|name| -> &str { name })).chain(["true", "false"]))
    {
        advice.write(meant)
    } else if name.len() > 2 && name == name.to_uppercase() {
        advice.and(format!(
            "its engine may have set it: give `-D {name}=…`, or add a line `#define {name} …`"
        ))
    } else {
        let help = "declare it with its type before this; each shader declares its own inputs";
        or_no_stand_in(code, advice.and(help))
    }
}

/// The blocks and loops that end before this offset, in the function that holds it.
fn ended_scopes(syntax: &Syntax, offset: usize) -> Vec<Span> {
    let functions = syntax.functions.iter().filter(|function| function.span.contains(&offset));
    let statements = functions.flat_map(|function| &function.body).flat_map(Statement::walk);
    let scopes = statements
        .filter(|s| matches!(s.kind, StatementKind::Block(_) | StatementKind::Loop { .. }));
    scopes.map(|scope| scope.span.clone()).filter(|span| span.end <= offset).collect()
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
                    .write(classic_lookup(sampler) + kind)
            }
            _ if modern_lookup(name) != name && code.is_core() => {
                advice("has one function for every kind of sampler").write(modern_lookup(name))
            }
            _ => wrong_stage(code, name, span)
                .or_else(|| too_new(code, name, span))
                .unwrap_or_else(|| match lacks_classic(code, name) {
                    true => retired(code, name, span),
                    false => {
                        Advice::new(span, format!("no form of `{name}` takes these arguments"))
                    }
                }),
        };
    }
    if let Some(advice) = hlsl::call(code, call, name) {
        return advice;
    }
    translated(code, name, span).unwrap_or_else(|| {
        let own = syntax.functions.iter().map(|function| function.name.as_str());
        let built_in = builtin::function_names().chain(vocabulary::TYPES.split(' '));
        let known =
            built_in.map(|name| -> &str { name }).chain(own).chain(code.macros.iter().copied());
        let advice = Advice::new(span, format!("no function is called `{name}`"));
        match misspelt(name, known) {
            Some(meant) if meant.eq_ignore_ascii_case(name) => {
                advice.and("capitals matter in GLSL").write(spelt_for(code, meant))
            }
            Some(meant)
                if strsim::damerau_levenshtein(meant, name) <= 1 + name.len() / 6
                    && !among(name, "noise snoise rand") =>
            {
                advice.write(spelt_for(code, meant))
            }
            _ => {
                let help =
                    "GLSL does not have it built in: define it above, or `#include` its file";
                or_no_stand_in(code, advice.and(help))
            }
        }
    })
}

/// Whether this is a function of GLSL 1.x that the shader does not have, or only with an extension.
fn lacks_classic(code: &Code, name: &str) -> bool {
    let has = |parts: &str| parts.split(' ').any(|part| name.contains(part));
    let is_classic = modern_lookup(name) != name || has("shadow noise ftransform");
    is_classic
        && (code.is_core()
            || has("Rect Array EXT")
            || has("Lod") && code.shader.stage == Stage::Fragment && !code.since(130, 300)
            || has("1D 3D shadow noise ftransform") && code.version.es)
}

/// The stand-ins for a host's pieces of shader hold only their most used names.
fn or_no_stand_in(code: &Code, advice: Advice) -> Advice {
    match code.shader.host.filter(|host| host.chunks.has_any()) {
        Some(host) => {
            advice.and(format!("if {} defines it, glprimer has no stand-in for it", host.name))
        }
        None => advice,
    }
}

fn translated(code: &Code, name: &str, span: &Span) -> Option<Advice> {
    let (language, ours) = vocabulary::foreign(name)?;
    let advice = Advice::new(span, format!("`{name}` is {language}, not OpenGL's GLSL"));
    Some(advice.write(spelt_for(code, &ours)))
}

/// The function's name in the shader's version.
pub fn spelt_for(code: &Code, name: &str) -> String {
    if code.since(140, 300) { modern_lookup(name) } else { name.into() }
}

/// `textureLod`, for `texture2DLod`.
pub fn modern_lookup(name: &str) -> String {
    let old = ["texture1D", "texture2D", "texture3D", "textureCube", "shadow2D"];
    let rest = old.iter().find_map(|old| name.strip_prefix(old));
    let rest = rest.map(|rest| rest.trim_start_matches("Rect").trim_start_matches("Array"));
    rest.map_or(name.into(), |rest| format!("texture{}", rest.trim_end_matches("EXT")))
}

/// `texture2D` for a `sampler2D`, and `shadow2D` for a `sampler2DShadow`.
fn classic_lookup(sampler: &str) -> String {
    match sampler.strip_suffix("Shadow") {
        Some(plain) => plain.replace("sampler", "shadow"),
        None => sampler.replace("sampler", "texture"),
    }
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
            let outputs = code.shader.syntax().into_iter().flat_map(|s| s.outputs(Stage::Fragment));
            match outputs.min_by_key(|output| output.qualifiers.location()) {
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
