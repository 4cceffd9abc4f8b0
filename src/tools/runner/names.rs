//! Checks the names given to `--set`, `--texture` and their like against what the shaders have.

use crate::finding::Finding;
use crate::finding::UsageError;
use crate::gl::Variable;
use crate::tools::glsl::syntax::{Type, words};
use crate::tools::glsl::upgrade::spellings;
use crate::tools::glsl::{Shader, Stage};
use crate::tools::session::{LinkedProgram, Session};

pub fn check(session: &Session) -> Result<(), UsageError> {
    let controls = session.controls.borrow();
    let programs = session.programs();
    for (option, name) in session.inputs.names() {
        let is_for_samplers = !matches!(option, "--set" | "--bind");
        let attributes =
            programs.iter().flat_map(|p| p.program.attributes()).filter(|_| !is_for_samplers);
        let active: Vec<_> = programs.iter().filter_map(|linked| find(linked, name)).collect();
        if is_for_samplers && active.first().is_some_and(|uniform| !uniform.ty.is_sampler()) {
            let ty = active[0].ty;
            return Err(UsageError(format!(
                "{option}: `{name}` is a {ty}, not a sampler\ngive it a value with --set"
            )));
        } else if !active.is_empty()
            || attributes.clone().any(|attribute| attribute.name == *name)
            || option == "--set" && controls.sliders.contains(name)
        {
            continue;
        }
        let mut shaders = programs.iter().flat_map(|linked| &linked.shaders);
        if shaders.any(|shader| declares(shader, name, !is_for_samplers)) {
            let why = "since it does not affect the picture";
            session.report(Finding::note(format!(
                "{option} {name}: the driver optimised `{name}` away, {why}"
            )));
            continue;
        }
        let inputs =
            programs.iter().flat_map(|linked| linked.program.uniforms()).map(|input| &input.name);
        let known = (inputs.chain(attributes.map(|input| &input.name)).chain(&controls.sliders))
            .map(String::as_str)
            .filter(|name| !name.starts_with("gl_"));
        let kind = if option == "--bind" { "attribute or uniform" } else { "uniform" };
        return Err(UsageError::unknown(
            format!("{option}: there is no {kind} `{name}`"),
            name,
            known,
        ));
    }
    Ok(())
}

/// The active uniform that a name refers to, if the name stays within its array.
fn find<'a>(linked: &'a LinkedProgram, name: &str) -> Option<&'a Variable> {
    let name = &linked.spelling(name);
    let uniform = linked.program.uniform(name)?;
    let index = name[uniform.name.len()..].trim_matches(['[', ']']);
    (index.is_empty() || index.parse().is_ok_and(|index: usize| index < uniform.len))
        .then_some(uniform)
}

/// Whether the shader declares such an input, down to its members and the lengths of its arrays.
fn declares(shader: &Shader, name: &str, may_be_attribute: bool) -> bool {
    let mut parts = name.split(['.', '[', ']']).filter(|part| !part.is_empty());
    let root = parts.next().unwrap_or_default();
    let Some(syntax) = shader.syntax() else { return words(&shader.text).contains(root) };
    let attributes =
        syntax.inputs(Stage::Vertex).filter(|_| may_be_attribute && shader.stage == Stage::Vertex);
    let declared = syntax
        .uniforms()
        .chain(attributes)
        .find(|variable| spellings(root).contains(&variable.name));
    let step = |ty: &Type, part: &str| match (ty, part.parse::<usize>()) {
        (Type::Array(element, length), Ok(index)) => {
            length.is_none_or(|n| index < n).then(|| (**element).clone())
        }
        (Type::Struct(structure), Err(_)) => syntax
            .structure(structure)?
            .fields
            .iter()
            .find(|f| f.name == part)
            .map(|f| f.ty.clone()),
        _ => None,
    };
    let ty = declared
        .and_then(|variable| parts.try_fold(variable.ty.clone(), |ty, part| step(&ty, part)));
    ty.is_some_and(|ty| !matches!(ty.without_arrays(), Type::Struct(_)))
}
