//! Why a program did not link. These logs have no line numbers, so the shaders supply them.

use std::cell::LazyCell;

use super::vocabulary::misspelt;
use super::{Code, directives, unwritten_position};
use crate::finding::{Finding, Level, nearest};
use crate::tools::glsl::advice::Advice;
use crate::tools::glsl::dialect::defines;
use crate::tools::glsl::log_entry::Entry;
use crate::tools::glsl::syntax::{Expr, ExprKind, Storage, Syntax, Type, Variable};
use crate::tools::glsl::{Shader, Stage};

const MISSING_STAGE: &str = "nor does it write gl_Position: if the program has tessellation or \
    geometry shaders, give those too";

/// Something wrong between shaders, and the name by which a driver would report it.
struct Fault<'a> {
    shader: &'a Shader,
    subject: &'a str,
    advice: Advice,
}

impl Fault<'_> {
    fn is_reported_by(&self, entry: &Entry) -> bool {
        // NVIDIA reports a missing `main` as "no program defined".
        entry.mentions(self.subject) || self.subject == "main" && entry.says("no program defined")
    }
}

/// `within` takes a message that is about one shader and not about how they meet, if it can.
pub fn link(
    entries: Vec<Entry>,
    shaders: &[Shader],
    mut within: impl FnMut(Entry) -> Option<Entry>,
) -> Vec<Finding> {
    let mut faults = LazyCell::new(|| faults(shaders));
    let explain = |entry: Entry| {
        // A warning with a line is a compiler's, whatever it mentions.
        let is_compilers = entry.line.is_some() && entry.level < Level::Error;
        let reported = |fault: &Fault| fault.is_reported_by(&entry);
        match (!is_compilers).then(|| faults.iter().position(reported)).flatten() {
            Some(index) => {
                let Fault { shader, advice, .. } = faults.remove(index);
                Some(advice.under(entry.finding(), shader))
            }
            None => within(entry).map(|entry| unexplained(&entry, shaders)),
        }
    };
    entries.into_iter().filter_map(explain).collect()
}

fn faults(shaders: &[Shader]) -> Vec<Fault<'_>> {
    let mut faults: Vec<_> = shaders.iter().filter_map(|shader| no_main(shader, shaders)).collect();
    faults.extend(inputs(shaders).into_iter().map(|(fault, _)| fault));
    faults.extend(shaders.iter().flat_map(|shader| declarations(shader, shaders)));
    faults.extend(unwritten_position(shaders).map(|(shader, advice)| Fault {
        shader,
        subject: "gl_Position",
        advice,
    }));
    faults
}

/// The errors with which some drivers link a program all the same: a stage with no `main`, and an
/// input that is read and that the stage before does not have.
pub fn overlooked(shaders: &[Shader]) -> Vec<Finding> {
    let shaders = &*Shader::originals(shaders);
    let unfed = inputs(shaders).into_iter().filter(|(_, level)| *level == Level::Error);
    let faults = shaders.iter().filter_map(|shader| no_main(shader, shaders));
    let faults = faults.chain(unfed.map(|(fault, _)| fault));
    faults.map(|fault| fault.advice.alone(Finding::error, fault.shader)).collect()
}

/// Goes to the shader whose stage the message names first, if any.
fn unexplained(entry: &Entry, shaders: &[Shader]) -> Finding {
    let (message, mut finding) = (entry.text.to_lowercase(), entry.finding());
    let own = || shaders.iter().filter(|shader| !shader.supplied);
    if entry.mentions("version") {
        let versions: Vec<_> =
            own().map(|shader| format!("{} has `{}`", shader.name, shader.version())).collect();
        finding = finding.help(format!("{}: give them the same line", versions.join(" and ")));
    }
    let named = own()
        .filter_map(|shader| Some((message.find(&format!("{} shader", shader.stage))?, shader)));
    match named.min_by_key(|(at, _)| *at) {
        Some((_, shader)) => finding.in_file(&shader.name),
        None => finding,
    }
}

fn no_main<'a>(shader: &'a Shader, shaders: &[Shader]) -> Option<Fault<'a>> {
    // The tree sees through macros, and the tokens into a branch that only the driver takes.
    let has_main = |other: &Shader| {
        other.syntax().is_some_and(|syntax| syntax.function("main").is_some())
            || defines(&Code::new(other).all, "main")
    };
    if shaders.iter().filter(|other| other.stage == shader.stage).any(has_main) {
        return None;
    }
    let advice = directives::swallowed_code(&Code::new(shader)).or_else(|| {
        let functions = &shader.syntax()?.functions;
        let why = "a shader starts at `void main()`, and this one has none";
        let last = functions.last()?;
        let meant = if last.parameters.len() == 2 { "mainImage" } else { "main" };
        Some(
            misspelt(&last.name, [meant])
                .filter(|_| last.returns == Type::Void && matches!(last.parameters.len(), 0 | 2))
                .into_iter()
                .fold(Advice::new(&last.name_span, why), Advice::write),
        )
    })?;
    Some(Fault { shader, subject: "main", advice })
}

/// Each input that the stage before does not feed, and how bad that is if the driver lets it pass.
fn inputs(shaders: &[Shader]) -> Vec<(Fault<'_>, Level)> {
    let mut faults = Vec::new();
    for shader in shaders.iter().filter(|shader| !shader.supplied) {
        let stages = shaders.iter().map(|other| other.stage);
        let Some(before) = stages.filter(|&stage| stage < shader.stage).max() else { continue };
        let writers = shaders.iter().filter(|other| other.stage == before && !other.supplied);
        let writers: Option<Vec<_>> = writers.map(Shader::syntax).collect();
        let (Some(syntax), Some(writers @ [_, ..])) = (shader.syntax(), writers.as_deref()) else {
            continue;
        };
        let outputs: Vec<_> = writers.iter().flat_map(|writer| writer.outputs(before)).collect();
        for input in syntax.inputs(shader.stage).filter(|input| !input.name.starts_with("gl_")) {
            let unlike = unlike_block(input, syntax, writers).map(|advice| (advice, Level::Note));
            let fault = unlike.or_else(|| unfed(input, (shader.stage, syntax), (before, &outputs)));
            faults.extend(fault.map(|(mut advice, level)| {
                if before == Stage::Vertex && stage_is_missing(shaders) {
                    advice = advice.and(MISSING_STAGE);
                }
                (
                    Fault {
                        shader,
                        subject: link_name(input),
                        advice: advice.lesson("05_varyings"),
                    },
                    level,
                )
            }));
        }
    }
    faults
}

/// A vertex shader that leaves `gl_Position` alone was written for a further stage.
fn stage_is_missing(shaders: &[Shader]) -> bool {
    let mut vertex = shaders.iter().filter(|shader| shader.stage == Stage::Vertex);
    shaders.iter().all(|shader| !shader.stage.tessellates())
        && vertex.all(|shader| !shader.text.contains("gl_Position"))
        && shaders.iter().all(|shader| shader.stage != Stage::Geometry)
}

/// Blocks meet by the block's name, not the instance's.
fn link_name(variable: &Variable) -> &str {
    match variable.ty.without_arrays() {
        Type::Struct(block) => block,
        _ => &variable.name,
    }
}

/// The first member in which a block differs from its namesake in the stage before.
fn unlike_block(input: &Variable, syntax: &Syntax, writers: &[&Syntax]) -> Option<Advice> {
    let name = link_name(input);
    let theirs = writers.iter().find_map(|writer| writer.structure(name))?;
    let mut pairs = syntax.structure(name)?.fields.iter().zip(&theirs.fields);
    let (ours, theirs) = pairs.find(|(a, b)| (&a.name, &a.ty) != (&b.name, &b.ty))?;
    let why = format!(
        "the stage before has `{} {}` here: the blocks must be alike",
        theirs.ty, theirs.name
    );
    Some(Advice::new(&ours.name_span, why))
}

fn unfed(
    input: &Variable,
    (stage, syntax): (Stage, &Syntax),
    (before, outputs): (Stage, &[&Variable]),
) -> Option<(Advice, Level)> {
    let name = link_name(input);
    let span = if name == input.name { &input.name_span } else { &input.type_span };
    if let Some(output) = outputs.iter().find(|output| link_name(output) == name) {
        // Between the tessellation stages, only what belongs to the whole patch is no array.
        let is_same = match before {
            Stage::TessControl => input.ty.without_arrays() == output.ty.without_arrays(),
            _ if stage.is_optional() => input.ty.element() == output.ty,
            _ => input.ty == output.ty,
        };
        let advice = if !is_same {
            Advice::new(
                &input.type_span,
                format!("the {before} shader gives `{name}` as a {}", output.ty),
            )
            .and("declare it with one type in both")
        } else if input.qualifiers.interpolation != output.qualifiers.interpolation {
            Advice::new(
                span,
                "`flat`, `smooth` and `noperspective` must be the same in both shaders",
            )
        } else if has_location(input) != has_location(output) {
            Advice::new(span, format!("only one of the two shaders gives `{name}` a location"))
                .and("give it the same `layout(location = …)` in both, or in neither")
        } else {
            Advice::new(
                span,
                format!("the {before} shader must declare `{name}` alike, and give it a value"),
            )
        };
        return Some((advice, Level::Note));
    }
    let mut advice =
        Advice::new(span, format!("the {before} shader has no output called `{name}`"));
    let is_spare = |output: &&str| !syntax.inputs(stage).any(|input| link_name(input) == *output);
    let spare = outputs.iter().filter(|output| is_spare(&link_name(output)));
    let alike: Vec<_> = spare.clone().filter(|output| output.ty == input.ty).collect();
    advice = match (nearest(name, spare.map(|output| link_name(output))), &alike[..]) {
        (Some(meant), _) => advice.and(format!(
            "stages meet by name, and it has `{meant}`: use that name throughout this shader"
        )),
        (None, [only]) => advice
            .and(format!("stages meet by name; its only other {} is `{}`", only.ty, only.name)),
        (None, _) => {
            let storage =
                if input.qualifiers.storage == Storage::Varying { "varying" } else { "out" };
            advice.and(format!(
                "declare `{}{storage} {} {};` there, and give it a value",
                input.qualifiers.interpolation.map_or(String::new(), |word| format!("{word} ")),
                if stage.is_optional() { input.ty.element() } else { input.ty.clone() },
                input.name
            ))
        }
    };
    let is_read = syntax.expressions().any(|expr| expr.variable() == Some(input.id));
    let goes_by_name =
        input.qualifiers.location().is_none() && name == input.name && input.block.is_none();
    Some((advice, if is_read && goes_by_name { Level::Error } else { Level::Note }))
}

/// Functions that have no body anywhere, and uniforms that another shader declares differently.
fn declarations<'a>(shader: &'a Shader, shaders: &'a [Shader]) -> Vec<Fault<'a>> {
    let Some(syntax) = shader.syntax().filter(|_| !shader.supplied) else { return Vec::new() };
    let others = || shaders.iter().filter(|other| !std::ptr::eq(*other, shader));
    let is_called = |name: &str| {
        syntax.expressions().any(|expr: &Expr| matches!(&expr.kind, ExprKind::Call { name: called, .. } if called == name))
    };
    let prototypes = syntax
        .functions
        .iter()
        .filter(|function| function.body.is_none() && is_called(&function.name));
    let mut faults: Vec<_> = prototypes
        .map(|function| {
            let advice = Advice::new(
                &function.name_span,
                "this is declared, but has no body with these parameters",
            )
            .and("write one, or also give the file that has it")
            .lesson("07_hue_shift");
            Fault { shader, subject: &function.name, advice }
        })
        .collect();
    for uniform in syntax.uniforms() {
        let namesake = |other: &'a Shader| {
            Some((other, other.syntax()?.uniforms().find(|u| u.name == uniform.name)?))
        };
        if let Some((other, theirs)) =
            others().filter(|other| other.stage < shader.stage).find_map(namesake)
        {
            let why = match theirs.ty == uniform.ty {
                true => format!(
                    "{} has this uniform too: give both one precision and one initial value",
                    other.name
                ),
                false => format!(
                    "{} has this uniform as a {}: give both one type, or rename one",
                    other.name, theirs.ty
                ),
            };
            faults.push(Fault {
                shader,
                subject: &uniform.name,
                advice: Advice::new(&uniform.name_span, why),
            });
        }
    }
    faults
}

pub(super) fn has_location(variable: &Variable) -> bool {
    variable.qualifiers.layout.iter().any(|(name, _)| name == "location")
}
