//! From the files of one program to the shaders that the driver gets.

use super::dialect::{self, ProgramInfo};
use super::include::{self, Read};
use super::syntax::tokens;
use super::{Shader, Source, Version, depth, features, reachable, supply};
use crate::finding::Finding;

/// Completes each source, and supplies a stage that the program lacks. The shaders are in the
/// order of `sources`, with a supplied one last.
pub fn prepare(sources: &[Source], read: Read) -> Result<Vec<Shader>, Finding> {
    let mut shaders = complete(sources, read)?;
    shaders.extend(supply::vertex(&reachable(&shaders)));
    shaders.extend(supply::fragment(&reachable(&shaders)));
    Ok(shaders)
}

/// Adds to each source what its dialect takes for granted. A complete shader comes back byte for
/// byte. `read` fetches the files that `#include` names.
pub fn complete(sources: &[Source], read: Read) -> Result<Vec<Shader>, Finding> {
    let expand = |source: &Source| match source.text.trim() {
        "" => Err(Finding::error("this file is empty")
            .help("has it been saved?")
            .in_file(&source.name)),
        _ => include::expand(source, read),
    };
    let expanded = sources.iter().map(expand).collect::<Result<Vec<_>, _>>()?;
    let all_tokens: Vec<_> = expanded.iter().map(|(shader, _)| tokens(&shader.text)).collect();
    let (mut version, mut stages_with_main) = (None, Vec::new());
    let mut is_three = false;
    for ((shader, _), tokens) in expanded.iter().zip(&all_tokens) {
        version = version.or(Version::in_tokens(tokens)).or(features::webgl_only(tokens));
        is_three |= tokens.iter().any(|token| matches!(token.text, "modelViewMatrix" | "tDiffuse"));
        if dialect::defines(tokens, "main") {
            stages_with_main.push(shader.stage);
        }
    }
    let mut shaders = Vec::new();
    for ((shader, done), tokens) in expanded.iter().zip(all_tokens) {
        let program =
            ProgramInfo { version, is_three, has_main: stages_with_main.contains(&shader.stage) };
        let mut done = done.clone();
        let mut completed = dialect::complete(shader, &tokens, program, &mut done);
        depth::check(&tokens, completed.version(), |_| {})
            .map_err(|(span, why)| shader.point(span, Finding::error(why)))?;
        if !done.is_empty() {
            completed.note = Some(Finding::note(done.join("; ")).in_file(&shader.name));
        }
        shaders.push(completed);
    }
    Ok(shaders)
}
