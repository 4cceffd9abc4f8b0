//! Arguments that do not fit a function or a constructor.

use super::Code;
use super::conversions::{convert, fourth, padding};
use super::names::spelt_for;
use crate::tools::glsl::advice::{Advice, among};
use crate::tools::glsl::syntax::{Base, Expr, Function, Span, Syntax, Type};

/// The parameters of built-in functions. `v` is a float or vector of one size throughout, `s` is
/// that or a float, `f` is a float, and `3` is a vec3.
const SIGNATURES: &[(&str, &str)] = &[
    (
        "v",
        "radians degrees sin cos tan asin acos atan exp log exp2 log2 sqrt inversesqrt abs sign \
         floor ceil fract length normalize dFdx dFdy fwidth round trunc sinh cosh tanh",
    ),
    ("vv", "pow atan dot distance reflect"),
    ("vs", "mod min max"),
    ("sv", "step"),
    ("vss", "clamp"),
    ("vvs", "mix"),
    ("ssv", "smoothstep"),
    ("vvv", "faceforward"),
    ("vvf", "refract"),
    ("33", "cross"),
];

pub fn built_in(code: &Code, name: &str, span: &Span, arguments: &[Expr]) -> Option<Advice> {
    if let [Expr { ty: Type::Opaque(sampler), .. }, coordinate, rest @ ..] = arguments {
        return lookup(code, name, span, sampler, coordinate, rest);
    }
    let mut signatures = SIGNATURES.iter().filter(|(_, names)| among(name, names));
    let usual = signatures.clone().next()?.0;
    let Some((signature, _)) = signatures.find(|(signature, _)| signature.len() == arguments.len())
    else {
        return Some(wrong_count(span, name, usual.len(), arguments.len()));
    };
    let all_whole = arguments.iter().all(|argument| argument.ty.base() < Some(Base::Float));
    if all_whole && among(name, "abs sign min max clamp") && code.since(130, 300) {
        return None;
    }
    let sizes = arguments.iter().filter_map(|argument| argument.ty.size());
    let size = sizes.filter(|&size| size > 1).min().unwrap_or(1);
    signature.chars().zip(arguments).find_map(|(parameter, argument)| {
        let size = match parameter {
            '3' => 3,
            'f' => 1,
            's' if argument.ty.size() == Some(1) => 1,
            _ => size,
        };
        let selects =
            name == "mix" && argument.ty.base() == Some(Base::Bool) && code.since(130, 300);
        convert(code, argument, &Type::vector(Base::Float, size), &format!("`{name}`"))
            .filter(|_| !selects)
    })
}

/// A read from a texture, whose coordinate must suit the sampler.
fn lookup(
    code: &Code,
    name: &str,
    span: &Span,
    sampler: &str,
    coordinate: &Expr,
    rest: &[Expr],
) -> Option<Advice> {
    let size = match sampler {
        "sampler1D" => 1,
        "sampler2D" | "sampler2DRect" => 2,
        "sampler3D" | "samplerCube" | "sampler2DArray" => 3,
        _ => return None,
    };
    let own = sampler.replace("sampler", "texture");
    if among(name, "texture1D texture2D texture3D textureCube") && name != own {
        return Some(
            Advice::new(span, format!("`{name}` cannot read a {sampler}"))
                .write(spelt_for(code, &own)),
        );
    }
    let base = match name.strip_suffix("Lod").unwrap_or(name) {
        "texelFetch" if rest.is_empty() => return Some(wrong_count(span, name, 3, 2)),
        "texelFetch" => Base::Int,
        plain if plain == "texture" || plain == own => Base::Float,
        _ => return None,
    };
    // A conversion would compile, and read the wrong texels.
    let is_in_pixels = code.shader.spelling(&coordinate.span).contains("gl_FragCoord");
    let is_other_unit = match base {
        Base::Int => coordinate.ty.base() == Some(Base::Float) && !is_in_pixels,
        _ => coordinate.ty.base() == Some(Base::Int) && size > 1 && !sampler.ends_with("Rect"),
    };
    if is_other_unit {
        let why =
            "`texture` takes floats from 0 to 1, and `texelFetch` takes ints that count texels";
        return Some(
            Advice::new(&coordinate.span, why).and("`textureSize` gives the factor between them"),
        );
    }
    let taker = format!("`{name}`");
    convert(code, coordinate, &Type::vector(base, size), &taker)
        .or_else(|| convert(code, rest.first()?, &Type::Scalar(base), &taker))
}

/// A call of one of the shader's own functions, measured against the overload that is nearest.
pub fn own(
    code: &Code,
    syntax: &Syntax,
    name: &str,
    span: &Span,
    arguments: &[Expr],
) -> Option<Advice> {
    let overloads = syntax.functions.iter().filter(|function| function.name == name);
    let faults = |function: &Function| -> Vec<_> {
        let pairs = function.parameters.iter().zip(arguments);
        pairs
            .filter_map(|(&id, argument)| {
                convert(code, argument, &syntax[id].ty, &format!("`{name}`"))
            })
            .collect()
    };
    let fitting = overloads.clone().filter(|function| function.parameters.len() == arguments.len());
    match fitting.map(faults).min_by_key(Vec::len) {
        Some(faults) => faults.into_iter().next(),
        None => Some(wrong_count(
            span,
            name,
            overloads.clone().next()?.parameters.len(),
            arguments.len(),
        )),
    }
}

fn wrong_count(span: &Span, name: &str, wanted: usize, given: usize) -> Advice {
    let plural = if wanted == 1 { "" } else { "s" };
    Advice::new(
        span,
        format!("`{name}` takes {wanted} argument{plural}, and this gives it {given}"),
    )
}

/// A vector made of too few numbers, or too many.
pub fn constructor(code: &Code, whole: &Expr, arguments: &[Expr]) -> Option<Advice> {
    let Type::Vector(base, wanted) = whole.ty else { return None };
    let sizes: Vec<_> =
        arguments.iter().map(|argument| argument.ty.size()).collect::<Option<_>>()?;
    let (given, last) = (sizes.iter().sum::<usize>(), *sizes.last()?);
    let why = format!("a {} is made of {wanted} numbers, and these are {given}", whole.ty);
    let advice = Advice::new(&whole.span, why);
    let mut parts: Vec<_> =
        arguments.iter().map(|argument| code.shader.spelling(&argument.span)).collect();
    let last_value = code.shader.syntax().and_then(|syntax| syntax.constant(arguments.last()?));
    let ends_with_w = wanted == 4 && last_value == Some(1.0);
    if ends_with_w && sizes == [2, 1] {
        parts.insert(1, "0.0".into());
    } else if ends_with_w && sizes == [1, 1] {
        parts[0] = format!("{}({})", Type::vector(base, 3), parts[0]);
    } else if given > 1 && given < wanted && (sizes[0] > 1 || given == 3) {
        parts.extend(padding(given, wanted, fourth(code, &arguments[0])).map(String::from));
    } else if given > 1 && given < wanted {
        return Some(advice);
    } else if given - last < wanted {
        return None;
    } else if sizes == [4, 1] && wanted == 4 {
        parts[0] = code.shader.operand(&arguments[0]) + ".xyz";
    } else {
        return Some(advice);
    }
    Some(advice.write(format!("{}({})", whole.ty, parts.join(", "))))
}
