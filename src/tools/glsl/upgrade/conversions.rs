//! Whole numbers that desktop GLSL turns into floats without being asked.

use rustc_hash::FxHashMap;

use super::rewrite::rewrite;
use crate::finding::Finding;
use crate::tools::glsl::Shader;
use crate::tools::glsl::syntax::{Base, Expr, ExprKind, StatementKind, Syntax, Type};

/// The functions that have had a form for whole numbers since GLSL 1.30.
const ANY_NUMBER: [&str; 5] = ["abs", "sign", "min", "max", "clamp"];

/// Writes out every conversion, since GLSL ES makes none.
pub fn make_explicit(shader: &Shader) -> Result<Shader, Finding> {
    let Some(syntax) = shader.syntax() else { return Ok(shader.clone()) };
    let wanted: FxHashMap<_, _> = (expectations(syntax).into_iter())
        .filter(|(expr, base)| expr.ty.base().is_some_and(|own| own != Base::Bool && own < *base))
        .map(|(expr, base)| (std::ptr::from_ref(expr), base))
        .collect();
    rewrite(shader, &|expr, text, _| {
        let base = *wanted.get(&std::ptr::from_ref(expr))?;
        Some(match text.parse::<i32>() {
            // Not so for `010`, which is octal.
            Ok(number) if base == Base::Float && number.to_string() == text => format!("{text}.0"),
            _ => format!("{}({text})", expr.ty.with_base(base)),
        })
    })
}

/// Each expression whose place asks for a certain kind of number, with that kind.
fn expectations(syntax: &Syntax) -> Vec<(&Expr, Base)> {
    let mut all: Vec<_> = syntax.initializers().map(|(id, e)| (e, syntax[id].ty.base())).collect();
    for function in &syntax.functions {
        for statement in function.body.iter().flat_map(|body| body.walk()) {
            if let StatementKind::Return(Some(value)) = &statement.kind {
                all.push((value, function.returns.base()));
            }
        }
    }
    for expr in syntax.expressions() {
        let children = expr.children();
        let bases = (0..children.len()).map(|index| expected(syntax, expr, &children, index));
        all.extend(children.iter().copied().zip(bases));
    }
    all.into_iter().filter_map(|(expr, base)| Some((expr, base?))).collect()
}

fn expected(syntax: &Syntax, parent: &Expr, children: &[&Expr], index: usize) -> Option<Base> {
    let widest = || children.iter().filter_map(|child| child.ty.base()).max();
    match &parent.kind {
        ExprKind::Binary("," | "<<" | ">>", ..) | ExprKind::Assign("<<=" | ">>=", ..) => None,
        ExprKind::Binary(..) => widest(),
        ExprKind::Assign(..) => parent.ty.base(),
        ExprKind::Ternary(..) if index > 0 => parent.ty.base(),
        ExprKind::Construct(_) => match &parent.ty {
            Type::Array(element, _) => element.base(),
            Type::Struct(name) => syntax.structure(name)?.fields.get(index)?.ty.base(),
            _ => None,
        },
        ExprKind::Call { id: Some(id), .. } => {
            syntax[*syntax[*id].parameters.get(index)?].ty.base()
        }
        ExprKind::Call { name, .. } => match name.as_str() {
            name if ANY_NUMBER.contains(&name) || name.contains("Than") => widest(),
            "equal" | "notEqual" => widest(),
            "textureSize" | "texelFetch" | "texelFetchOffset" => None,
            name if name.contains("BitsToFloat") || name.starts_with("unpack") => None,
            "textureOffset" | "textureProjOffset" if index == 2 => None,
            "textureLodOffset" | "textureProjLodOffset" if index == 3 => None,
            "textureGradOffset" | "textureProjGradOffset" if index == 4 => None,
            _ => Some(Base::Float),
        },
        _ => None,
    }
}
