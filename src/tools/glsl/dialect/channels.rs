//! On Shadertoy a menu makes a channel a cube map or a volume. Here the shader's use of it does.

use crate::tools::glsl::syntax::{Expr, ExprKind, Syntax, Type};
use crate::tools::glsl::{Shader, reachable};

/// The shader with the right type for each channel that was declared for it as a `sampler2D`.
pub fn with_types(shader: Shader) -> Shader {
    let declared = shader.text.match_indices("sampler2D iChannel");
    let declared: Vec<_> = declared.filter(|(at, _)| shader.origin(*at).is_none()).collect();
    if declared.is_empty() {
        return shader;
    }
    // Unless a type changes, this is the tree that binding and the lints read later.
    let read = reachable(std::slice::from_ref(&shader)).remove(0);
    let Some(syntax) = read.syntax() else { return shader };
    let edit = |&(at, _): &(usize, &str)| {
        let (span, name) = (at..at + 9, shader.text.get(at + 10..at + 19)?);
        let uses: Vec<_> = syntax.expressions().filter_map(|e| wanted(syntax, e, name)).collect();
        let ty = ["sampler3D", "samplerCube"].into_iter().find(|ty| uses.contains(ty))?;
        Some((span, ty.to_owned()))
    };
    let edits: Vec<_> = declared.iter().filter_map(edit).collect();
    if edits.is_empty() { shader } else { shader.edited(edits) }
}

/// The type that a call needs this channel to have, unless it is `sampler2D`.
fn wanted(syntax: &Syntax, call: &Expr, channel: &str) -> Option<&'static str> {
    // Only the size of a volume has the three numbers that `vec3(textureSize(…))` needs.
    if let ExprKind::Construct(parts) = &call.kind
        && let [Expr { kind: ExprKind::Call { name, arguments, .. }, .. }] = &parts[..]
    {
        let is_size = name == "textureSize" && arguments.first()?.name() == Some(channel);
        return (is_size && call.ty.size() == Some(3)).then_some("sampler3D");
    }
    let ExprKind::Call { name, arguments, .. } = &call.kind else { return None };
    let index = arguments.iter().position(|argument| argument.name() == Some(channel))?;
    let own = syntax.functions.iter().filter(|function| function.name == *name);
    // The sizes of the other arguments choose among overloads.
    let own = own.filter(|function| {
        let sizes = function.parameters.iter().map(|&id| syntax[id].ty.size());
        let fits = |(size, given): (_, &Expr)| given.ty == Type::Unknown || size == given.ty.size();
        sizes.len() == arguments.len() && sizes.zip(arguments).all(fits)
    });
    let types: Vec<_> = own.map(|f| syntax[f.parameters[index]].ty.to_string()).collect();
    if !types.is_empty() {
        return ["samplerCube", "sampler3D"].into_iter().find(|ty| types.iter().all(|t| t == ty));
    }
    match (name.as_str(), arguments.get(1)?.ty.size()?) {
        ("texture" | "textureLod" | "textureGrad" | "textureCube", 3) => Some("samplerCube"),
        ("texelFetch", 3) => Some("sampler3D"),
        _ => None,
    }
}
