//! Warnings about the inputs that glprimer has nothing to give to.

use rustc_hash::FxHashSet;

use super::{Bindings, Sampler, without_indices};
use crate::finding::Finding;
use crate::tools::glsl::Shader;
use crate::tools::glsl::syntax::{Expr, Storage, Variable};

impl Bindings {
    /// A warning for each of these that a shader uses. `is_guessed` says whether a uniform is left
    /// to glprimer and not set by a lesson.
    pub fn unsupplied(&self, shader: &Shader, is_guessed: impl Fn(&str) -> bool) -> Vec<Finding> {
        let uniforms = self.uniforms.iter().map(|(uniform, _)| uniform);
        let empty = uniforms.filter(|u| u.ty.is_sampler() && Sampler::of(u.ty).is_none());
        let empty: FxHashSet<_> = empty.map(|uniform| without_indices(&uniform.name)).collect();
        let Some(syntax) = shader.syntax() else { return Vec::new() };
        let warn = |variable: &Variable| {
            let what = match variable.qualifiers.storage {
                Storage::Buffer => "a storage buffer".into(),
                Storage::Uniform if empty.contains(&variable.name) => {
                    format!("a uniform of type {}", variable.ty.without_arrays())
                }
                _ => return None,
            };
            let is_used =
                || syntax.expressions().filter_map(Expr::variable).any(|id| id == variable.id);
            let message = format!("`{}` is left empty: glprimer cannot fill {what}", variable.name);
            (is_guessed(&variable.name) && is_used())
                .then(|| shader.point(variable.name_span.clone(), Finding::warning(message)))
        };
        let instance = syntax.expressions().find(|it| it.name() == Some("gl_InstanceID"));
        let note = Finding::note("only one instance is drawn, so `gl_InstanceID` is 0");
        let note = instance
            .filter(|_| is_guessed("gl_InstanceID"))
            .map(|it| shader.point(it.span.clone(), note));
        syntax.globals().filter_map(warn).chain(note).collect()
    }
}
