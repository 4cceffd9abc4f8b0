//! Samplers that the target lacks, or lets a shader choose between less freely.

use super::place::{code, on_top};
use super::rewrite::{operand, print, rewrite};
use super::{Target, remarks};
use crate::finding::Finding;
use crate::tools::glsl::Shader;
use crate::tools::glsl::syntax::{Expr, ExprKind, Syntax, Type};

/// Since GLSL 1.30 only a constant may index an array of samplers. A call that takes `maps[i]`
/// becomes one call for each element, with `i` choosing among them.
pub fn unroll_choices(shader: &Shader) -> Result<Shader, Finding> {
    let tokens = code(&shader.text);
    let has_array = tokens.split(|token| token.text == ";").any(|statement| {
        let mut after_type = statement.iter().skip_while(|token| !token.text.contains("sampler"));
        after_type.any(|token| token.text == "[")
    });
    let Some(syntax) = has_array.then(|| shader.syntax()).flatten() else {
        return Ok(shader.clone());
    };
    rewrite(shader, &|expr, _, parts| {
        let ExprKind::Call { arguments, .. } = &expr.kind else { return None };
        let mut places = arguments.iter().enumerate();
        let (at, (index, length)) = places.find_map(|(at, a)| Some((at, choice(syntax, a)?)))?;
        let (array, chosen) = parts[at].strip_suffix(']')?.split_once('[')?;
        let call = |element: usize| {
            let mut parts = parts.to_vec();
            parts[at] = format!("{array}[{element}]");
            print(expr, &parts)
        };
        let chosen = operand(index, chosen);
        let tests = (0..length - 1).map(|n| format!("{chosen} == {n} ? {} : ", call(n)));
        Some(format!("({}{})", tests.collect::<String>(), call(length - 1)))
    })
}

/// The index and the array's length, if this picks a sampler while the shader runs.
fn choice<'a>(syntax: &Syntax, expr: &'a Expr) -> Option<(&'a Expr, usize)> {
    let (ExprKind::Index(array, index), Type::Opaque(_)) = (&expr.kind, &expr.ty) else {
        return None;
    };
    let Type::Array(_, Some(length @ 1..=64)) = array.ty else { return None };
    syntax.constant(index).is_none().then_some((index, length))
}

/// Makes 2D samplers of rectangle ones, and for ES of 1D ones, whose image is then one row high.
pub fn flatten(shader: &Shader, target: Target) -> Result<Shader, Finding> {
    let flat_type = |ty: &str| {
        Type::named(ty).filter(|ty| matches!(ty, Type::Opaque(_)))?;
        let is_1d = target == Target::Es && ty.contains("1D") && !ty.contains("Array");
        (is_1d || ty.contains("Rect")).then(|| ty.replace("1D", "2D").replace("Rect", ""))
    };
    if code(&shader.text).iter().all(|token| flat_type(token.text).is_none()) {
        return Ok(shader.clone());
    }
    let Some(syntax) = shader.syntax() else { return Ok(shader.clone()) };
    let remarks = syntax.uniforms().filter_map(|uniform| {
        let ty = uniform.ty.without_arrays().to_string();
        flat_type(&ty).map(|_| remarks::was_a(&uniform.name, &ty) + "\n")
    });
    let remarks: String = remarks.collect();
    let shader = rewrite(shader, &|expr, _, parts| {
        let ExprKind::Call { name, id: None, arguments, .. } = &expr.kind else { return None };
        let sampler = arguments.first()?.ty.to_string();
        flat_type(&sampler)?;
        let mut parts = parts.to_vec();
        if sampler.contains("Rect") {
            from_texels(name, arguments, &mut parts)?;
        } else if name == "textureSize" {
            return Some(print(expr, &parts) + ".x");
        } else {
            onto_a_row(name, arguments, &mut parts)?;
        }
        Some(print(expr, &parts))
    })?;
    let tokens = code(&shader.text);
    let types = tokens.iter().filter_map(|token| Some((token.span(), flat_type(token.text)?)));
    Ok(on_top(&shader.edited(types), &remarks))
}

/// A rectangle's coordinates count texels, and it has no levels.
fn from_texels(function: &str, arguments: &[Expr], parts: &mut Vec<String>) -> Option<()> {
    match function {
        "textureSize" => parts.push("0".into()),
        "texelFetch" | "texelFetchOffset" => parts.insert(2.min(parts.len()), "0".into()),
        _ => {
            let (at, size) = (arguments.get(1)?, format!("textureSize({}, 0)", parts[0]));
            let count = at.ty.size()?;
            let ones = ", 1.0".repeat(count.checked_sub(2)?);
            parts[1] = format!("{} / vec{count}({size}{ones})", operand(at, &parts[1]));
        }
    }
    Some(())
}

fn onto_a_row(function: &str, arguments: &[Expr], parts: &mut [String]) -> Option<()> {
    let at = arguments.get(1)?;
    parts[1] = match at.ty.size()? {
        1 if function.starts_with("texelFetch") => format!("ivec2({}, 0)", parts[1]),
        1 => format!("vec2({}, 0.5)", parts[1]),
        2 => format!("{}.xyy", operand(at, &parts[1])),
        3 => format!("{}.xxz", operand(at, &parts[1])),
        _ => format!("{}.xwzw", operand(at, &parts[1])),
    };
    for slope in parts.iter_mut().skip(2).take(2).filter(|_| function.contains("Grad")) {
        *slope = format!("vec2({slope}, 0.0)");
    }
    Some(())
}
