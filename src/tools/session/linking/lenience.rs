//! `view`'s second attempt at a program that the driver has refused.

use super::{Session, compile_errors};
use crate::finding::{Finding, Level};
use crate::gl::{self, Profile};
use crate::tools::glsl::Shader;
use crate::tools::glsl::hint::lenient;

impl Session {
    /// The shaders as a lenient driver reads them, if that differs and all of them then compile.
    /// Each fault is reported as a warning.
    pub(super) fn tolerated(&self, shaders: &[Shader]) -> Option<Vec<Shader>> {
        let all = shaders.iter().map(|shader| self.tolerate(shader)).collect::<Option<Vec<_>>>()?;
        let (shaders, warnings): (Vec<_>, Vec<Vec<_>>) = all.into_iter().unzip();
        warnings.iter().flatten().next()?;
        for (shader, warnings) in shaders.iter().zip(warnings).filter(|(_, all)| !all.is_empty()) {
            self.print_source(shader);
            warnings.into_iter().filter(|_| !shader.supplied).for_each(|it| self.report(it));
        }
        Some(shaders)
    }

    fn tolerate(&self, shader: &Shader) -> Option<(Shader, Vec<Finding>)> {
        let refusal =
            |shader: &Shader| match gl::Shader::compile(&self.gl, shader.stage, &shader.text) {
                Err(gl::Error::Compile { log }) => Some(log),
                _ => None,
            };
        if refusal(shader).is_none() {
            return Some((shader.clone(), Vec::new()));
        }
        let (mended, mut warnings) = lenient::mended(shader, &|name| self.gl.has_extension(name));
        let Some(log) = refusal(&mended) else { return Some((mended, warnings)) };
        let compatibility = self.gl.profile() == Profile::Compatibility;
        let later = lenient::in_later_versions(&mended, self.newest_version(), compatibility);
        let later = later.into_iter().find(|shader| refusal(shader).is_none())?;
        warnings.extend(compile_errors(&log, &mended).into_iter().take(3).map(|error| {
            let warning = Finding { level: Level::Warning, ..error }.help(lenient::NOT_PORTABLE);
            warning.help(format!("it was drawn as `{}`", later.version()))
        }));
        Some((later, warnings))
    }
}
