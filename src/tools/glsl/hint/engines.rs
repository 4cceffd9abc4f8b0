//! What an engine defines before it compiles a shader, for `view`'s second attempt.

use rustc_hash::FxHashSet;

use super::directives::required_macros;
use super::vocabulary::misspelt;
use super::{Code, Mend};
use crate::tools::glsl::advice::{Advice, among};
use crate::tools::glsl::dialect::{after_extensions, defines};
use crate::tools::glsl::syntax::{ExprKind, Span, Token, TokenKind, directives};

/// A macro that an engine defines: the length of an array or a loop, or one without which the
/// shader stops at an `#error`.
pub(super) fn counts(code: &Code) -> Vec<Mend> {
    let own = code.shader.interface();
    let declared =
        || own.variables.iter().map(|it| it.name.as_str()).chain(code.macros.iter().copied());
    let top = after_extensions(&code.shader.text, &code.all);
    let define = |span: &Span, name: &str, value: u8| {
        let why = format!("nothing defines `{name}`, so it was taken to be {value}");
        let advice =
            Advice::new(span, why).and(format!("its engine may set it: give `-D {name}=…`"));
        (advice, vec![(top..top, format!("#define {name} {value}\n"))])
    };
    let count = |name: &str| if name.contains("LIGHT") { 1 } else { 4 };
    let (mut mends, mut defined) = (Vec::new(), FxHashSet::default());
    let lines: Vec<_> = directives(&code.all).collect();
    for (name, error) in required_macros(&lines) {
        if !code.macros.contains(name) && defined.insert(name) {
            // One that `#if` tests is the number of a variant.
            let is_tested = lines.iter().any(|it| it.name == "if" && it.word(0) == name);
            mends.push(define(&error.span, name, if is_tested { 0 } else { count(name) }));
        }
    }
    for (index, token) in code.tokens.iter().enumerate() {
        let (name, before) = (token.text, |steps| code.word(index.wrapping_sub(steps)));
        let is_count = match (before(1), code.word(index + 1)) {
            ("[", "]") => code.is_type(before(3)),
            ("<" | "<=", ";" | "+" | "-") => before(3) == ";",
            _ => false,
        };
        if !is_count
            || token.kind != TokenKind::Word
            || name.len() < 3
            || name.contains(char::is_lowercase)
            || declared().any(|other| other == name)
            || misspelt(name, declared()).is_some()
            || !defined.insert(name)
        {
            continue;
        }
        mends.push(define(&token.span(), name, count(name)));
    }
    mends
}

/// A location or a binding that is a macro of the engine's. Inputs are bound by name here.
pub(super) fn locations(code: &Code) -> Vec<Mend> {
    let mends = code.tokens.array_windows().filter_map(|[layout, _, key, _, name, end]| {
        let uses = |pair: &[Token]| pair[1].text == name.text && code.is_type(pair[0].text);
        let is_open = (layout.text, end.text, name.kind) == ("layout", ")", TokenKind::Word)
            && among(key.text, "location binding")
            && !code.macros.contains(name.text)
            && !code.tokens.windows(2).any(uses);
        is_open.then(|| {
            let why = format!("nothing defines `{}`, so this qualifier was left out", name.text);
            (Advice::new(&name.span(), why), vec![(layout.start..end.end(), String::new())])
        })
    });
    mends.collect()
}

/// What many engines define, and so their shaders do not.
pub(super) fn common_macros(code: &Code) -> Vec<Mend> {
    const MACROS: [(&str, &str, &str); 3] = [
        ("PI", " 3.14159265", "be π"),
        ("M_PI", " 3.14159265", "be π"),
        ("saturate", "(x) clamp(x, 0.0, 1.0)", "clamp to the range from 0 to 1"),
    ];
    let top = after_extensions(&code.shader.text, &code.all);
    let mends = MACROS.into_iter().filter_map(|(name, definition, meaning)| {
        let first = code.tokens.iter().position(|token| token.text == name)?;
        let why = format!("nothing defines `{name}`, so it was taken to {meaning}");
        let edits = vec![(top..top, format!("#define {name}{definition}\n"))];
        let is_defined = code.macros.contains(name)
            || code.word(first + 1) == "="
            || code.is_type(code.word(first.wrapping_sub(1)));
        (!is_defined).then(|| (Advice::new(&code.tokens[first].span(), why), edits))
    });
    mends.collect()
}

/// A function for smooth noise, which many programs put before the shader's own text.
pub(super) fn noise_functions(code: &Code) -> Vec<Mend> {
    const STAND_IN: &str = "#ifdef GL_ES
precision highp float;
#endif
float NOISE(vec3 p) {
    p += 0.6 * sin(2.1 * p.yzx + 1.3);
    p += 0.3 * sin(4.3 * p.zxy + 4.0);
    return 0.6 * dot(sin(2.3 * p), cos(1.7 * p.yzx));
}
float NOISE(vec2 p) { return NOISE(vec3(p, 0.5)); }
float NOISE(vec4 p) { return NOISE(p.xyz + p.w * vec3(0.6, -0.8, 0.3)); }
";
    let top = after_extensions(&code.shader.text, &code.all);
    let mut defined = FxHashSet::default();
    let expressions = code.shader.syntax().into_iter().flat_map(|syntax| syntax.expressions());
    let mends = expressions.filter_map(|expr| {
        let ExprKind::Call { name, name_span, id: None, .. } = &expr.kind else { return None };
        let is_missing = name.to_lowercase().contains("noise")
            && !among(name, "noise1 noise2 noise3 noise4")
            && !defines(&code.tokens, name)
            && defined.insert(name);
        let why = format!("nothing defines `{name}`, so a smooth noise from -1 to 1 stands in");
        let advice = Advice::new(name_span, why).and("give the file that defines it too");
        is_missing.then(|| (advice, vec![(top..top, STAND_IN.replace("NOISE", name))]))
    });
    mends.collect()
}
