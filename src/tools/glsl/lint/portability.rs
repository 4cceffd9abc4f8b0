//! What one driver lets through, and the specification and other drivers refuse.

use super::{MAX_PER_KIND, Unit};
use crate::tools::glsl::Shader;
use crate::tools::glsl::advice::{Advice, among};
use crate::tools::glsl::hint::{self, modern_lookup};
use crate::tools::glsl::syntax::{Expr, ExprKind, SWIZZLES, Storage, Type, tokens};

/// The words that every version of GLSL reserves and has no use for.
const RESERVED: &str = "asm cast class enum extern external fixed goto half inline input interface \
    long namespace noinline output public short sizeof static template this typedef union \
    unsigned using";

/// What NVIDIA's compiler keeps from its language Cg. This reads tokens, since not all of it parses.
pub fn borrowed_from_cg(shader: &Shader) -> Vec<Advice> {
    let (mut found, mut before, mut conditionals) = (Vec::new(), ["", ""], 0);
    for token in tokens(&shader.text) {
        let word = token.text;
        match word.strip_prefix('#').map(str::trim) {
            Some("if" | "ifdef" | "ifndef") => conditionals += 1,
            Some("endif") => conditionals -= 1,
            _ => {}
        }
        // The driver may not have read what is under an `#if`.
        if !token.is_code() || conditionals > 0 {
            continue;
        }
        let is_type = |word| Type::named(word).is_some();
        let digits = word.strip_suffix(['f', 'F']).filter(|it| it.parse::<u64>().is_ok());
        let advise = |why: String| {
            Advice::new(&token.span(), why).and("this driver allows it, but others do not")
        };
        if let Some(digits) = digits {
            found.push(
                advise(format!("`{word}` needs a decimal point")).write(format!("{digits}.0")),
            );
        } else if word == "="
            && is_type(before[0])
            && shader.parsed().as_ref().err() == Some(&token.span())
        {
            found.push(advise("GLSL has no default arguments".into()).and("write an overload"));
        } else if is_type(before[1])
            && among(word, RESERVED)
            && !shader.text.contains(&format!("define {word}"))
        {
            found.push(advise(format!("`{word}` is a reserved word")).and("choose another name"));
        }
        before = [before[1], word];
    }
    found
}

/// NVIDIA takes the words of one version of GLSL in another, and swizzles such as `.xg`.
pub fn allowed_by_nvidia(unit: &Unit) -> Vec<Advice> {
    let (version, stage) = (unit.version, unit.shader.stage);
    let is_es_3 = version.es && version.has_in_out();
    let misnamed = unit.syntax.globals().filter(|global| match global.qualifiers.storage {
        Storage::In | Storage::Out => !version.has_in_out() && !stage.is_optional(),
        Storage::Attribute | Storage::Varying => is_es_3,
        _ => false,
    });
    let misspelt = unit.expressions.iter().filter_map(|expr| match &expr.kind {
        ExprKind::Variable { name, id: None } if is_es_3 && name == "gl_FragColor" => {
            Some(expr.span.clone())
        }
        ExprKind::Field(base, letters) if base.ty.size().is_some() => {
            let holds = |set: &&str| letters.chars().all(|letter| set.contains(letter));
            (!SWIZZLES.iter().any(holds)).then_some(base.span.end..expr.span.end)
        }
        _ => None,
    });
    let spans =
        misnamed.map(|global| global.qualifiers.span.clone()).chain(misspelt).take(MAX_PER_KIND);
    let advice = spans.filter_map(|span| hint::at(unit.shader, unit.syntax, &span));
    advice.map(|advice| advice.and("this driver allows it, but others do not")).collect()
}

/// Mesa takes a little of desktop GLSL in GLSL ES.
pub fn allowed_by_mesa(unit: &Unit) -> Vec<Advice> {
    let version = unit.version;
    let advise = |expr: &&Expr| {
        let (span, right, is_modern) = match &expr.kind {
            ExprKind::Call { name, name_span, id: None, .. } if name.starts_with("texture") => {
                (name_span, Some(modern_lookup(name)).filter(|modern| modern != name)?, true)
            }
            ExprKind::Float(_) => {
                let text = unit.shader.text.get(expr.span.clone())?;
                (
                    &expr.span,
                    text.strip_suffix(['f', 'F']).filter(|digits| digits.contains('.'))?.into(),
                    false,
                )
            }
            _ => return None,
        };
        if !version.es || version.has_in_out() != is_modern {
            return None;
        }
        let why = format!("`{version}` has no `{}`", unit.shader.spelling(span));
        let advice =
            Advice::new(span, why).and("this driver allows it, but WebGL and phones do not");
        Some(advice.write(right).lesson("22_tint"))
    };
    unit.expressions.iter().filter_map(advise).collect()
}
