//! `view`'s second attempt at a program that the driver has refused, or would draw leftovers for.

use std::path::{Path, PathBuf};

use super::{Session, compile_errors};
use crate::finding::{Finding, Level};
use crate::gl::{self, Profile};
use crate::lesson::Asset;
use crate::output::folder_of;
use crate::tools::glsl::hint::{lenient, libraries};
use crate::tools::glsl::{Shader, lint, reachable, storage};

impl Session {
    /// The shaders as a lenient driver reads them, if that differs and all of them then compile.
    /// Each fault is reported as a warning.
    pub(super) fn tolerated(&self, shaders: &[Shader]) -> Option<Vec<Shader>> {
        let tolerate = |shader: &Shader| {
            let is_alone = !shader.supplied && is_whole_stage(shader, shaders);
            let files = if is_alone { self.files_beside(shader) } else { Vec::new() };
            let (shader, taken) = libraries::with_libraries(shader, &files);
            let (shader, others) = self.tolerate(&shader)?;
            Some((shader, [taken, others].concat()))
        };
        let all = shaders.iter().map(tolerate).collect::<Option<Vec<_>>>()?;
        let (shaders, warnings): (Vec<_>, Vec<Vec<_>>) = all.into_iter().unzip();
        warnings.iter().flatten().next()?;
        for (shader, warnings) in shaders.iter().zip(warnings).filter(|(_, all)| !all.is_empty()) {
            self.print_source(shader);
            warnings.into_iter().filter(|_| !shader.supplied).for_each(|it| self.report(it));
        }
        Some(shaders)
    }

    /// Mesa may link a varying that has a location in one stage alone, and then leave it unwritten.
    pub(super) fn match_by_name(&self, shaders: &mut [Shader]) {
        let short = reachable(shaders);
        for index in 0..shaders.len() {
            let matched = |it| lenient::matched_by_name(it, &short);
            if let Some((shader, warnings)) =
                matched(&short[index]).and_then(|_| matched(&shaders[index]))
            {
                warnings.into_iter().for_each(|warning| self.report(warning));
                self.print_source(&shader);
                shaders[index] = shader;
            }
        }
    }

    /// The shaders with what they leave undefined settled, if there is any such thing.
    pub(super) fn as_usually_run(&self, shaders: &[Shader]) -> Option<Vec<Shader>> {
        let mut usual = None;
        // A long shader is parsed whole only if what `main` reaches needs a change.
        let short = reachable(shaders);
        for (index, shader) in shaders.iter().enumerate().filter(|(_, it)| !it.supplied) {
            let settle = |it| lint::as_usually_run(it, is_whole_stage(shader, shaders));
            if let Some((settled, findings)) = settle(&short[index]).and_then(|_| settle(shader))
                && gl::Shader::compile(&self.gl, settled.stage, &settled.text).is_ok()
            {
                self.print_source(&settled);
                findings.into_iter().for_each(|finding| self.report(finding));
                usual.get_or_insert_with(|| shaders.to_vec())[index] = settled;
            }
        }
        usual
    }

    /// The program with uniform blocks for its storage buffers, if it has any and only reads them.
    pub(super) fn without_storage(shaders: &[Shader]) -> Option<(Vec<Shader>, Vec<Finding>)> {
        let (mut all, mut notes) = (shaders.to_vec(), Vec::new());
        for shader in &mut all {
            if let Some((changed, note)) = storage::with_uniform_blocks(shader) {
                *shader = changed;
                notes.push(note);
            }
        }
        (!notes.is_empty()).then_some((all, notes))
    }

    /// The shaders in the same folder, unless there are over 200.
    fn files_beside(&self, shader: &Shader) -> Vec<libraries::File> {
        let is_shader = |path: &PathBuf| {
            let ending = path.extension().unwrap_or_default();
            path.is_file()
                && (["glsl", "inc"].iter().any(|it| ending == *it)
                    || Path::new(&shader.name).extension() == Some(ending))
        };
        let entries = folder_of(Path::new(&shader.name)).read_dir().into_iter().flatten().flatten();
        let paths: Vec<_> = entries.map(|it| it.path()).filter(is_shader).take(201).collect();
        let read = |path: &PathBuf| {
            let text = self.text_at(&Asset::on_disk(path)).ok()?;
            Some((path.file_name()?.display().to_string(), text))
        };
        paths.iter().filter(|_| paths.len() <= 200).filter_map(read).collect()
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

fn is_whole_stage(shader: &Shader, shaders: &[Shader]) -> bool {
    shaders.iter().filter(|it| it.stage == shader.stage).count() == 1
}
