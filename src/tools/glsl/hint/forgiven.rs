//! The mistakes that no driver sees, because the upgrade to a later version makes them right.

use super::{Code, Hint, expressions, vocabulary};
use crate::tools::glsl::Shader;
use crate::tools::glsl::advice::Advice;
use crate::tools::glsl::syntax::Syntax;

/// What there would be to say if a driver had got this shader in its own version.
pub fn forgiven(shader: &Shader, syntax: &Syntax) -> Vec<Advice> {
    let code = Code::new(shader);
    if code.version.has_in_out() && !code.version.es {
        return Vec::new();
    }
    // An extension may add any function.
    let has_extension = shader.text.contains("#extension");
    // Every built-in name has a hint, in case the driver lacks it.
    let is_too_new = |name: &str| {
        !has_extension
            && vocabulary::arrival(name).is_some_and(|(desktop, es)| !code.since(desktop, es))
    };
    let hints = expressions::hints(&code, syntax).into_iter();
    let sure = hints.filter(|hint| hint.subject.as_deref().is_none_or(is_too_new));
    let note = "this passes only because the shader was upgraded for this context";
    sure.map(|Hint { advice, .. }| advice.and(note)).collect()
}
