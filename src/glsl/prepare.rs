//! From the files of one program to the shaders that the driver gets.

use super::dialect::{self, Company};
use super::include::{self, Read};
use super::syntax::tokens;
use super::{Shader, Source, Version, features, limits, supply};
use crate::finding::Finding;

/// Completes each source as its dialect needs, and supplies a stage that the program lacks.
/// A complete shader comes back byte for byte. `read` fetches the files that `#include` names.
///
/// The shaders are in the order of `sources`, with a supplied one last.
pub fn prepare(sources: &[Source], read: Read) -> Result<Vec<Shader>, Finding> {
    let mut expanded = Vec::new();
    let (mut version, mut stages_with_main) = (None, Vec::new());
    let mut is_three = false;
    for source in sources {
        if source.text.trim().is_empty() {
            let empty = Finding::error("this file is empty").help("has it been saved?");
            return Err(empty.in_file(&source.name));
        }
        let (shader, done) = include::expand(source, read)?;
        let tokens = tokens(&shader.text);
        limits::check(&tokens).map_err(|(span, why)| shader.point(span, Finding::error(why)))?;
        version = version.or(Version::in_tokens(&tokens)).or(features::webgl_only(&tokens));
        is_three |= tokens.iter().any(|token| matches!(token.text, "modelViewMatrix" | "tDiffuse"));
        if dialect::defines(&tokens, "main") {
            stages_with_main.push(source.stage);
        }
        expanded.push((shader, done));
    }
    let mut shaders = Vec::new();
    for (shader, mut done) in expanded {
        let company =
            Company { version, is_three, has_main: stages_with_main.contains(&shader.stage) };
        let mut shader = dialect::complete(shader, company, &mut done);
        if !done.is_empty() {
            shader.note = Some(Finding::note(done.join("; ")).in_file(&shader.name));
        }
        shaders.push(shader);
    }
    shaders.extend(supply::vertex(&shaders));
    shaders.extend(supply::fragment(&shaders));
    Ok(shaders)
}
