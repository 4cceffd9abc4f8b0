//! From the files of one program to the shaders that the driver gets.

use std::path::PathBuf;

use super::defines::with_defines;
use super::dialect::{self, Code, Host, ProgramInfo};
use super::include::{self, Read};
use super::pass::{self, Prelude};
use super::syntax::tokens;
use super::{Shader, Source, Stage, depth, reachable, supply};
use crate::finding::Finding;

/// What the user has said about the shaders' text.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `-D`: a macro, with any parameters, and its value.
    pub defines: Vec<(String, String)>,
    /// `-I`: where to look for an included file that is not beside the shader.
    pub folders: Vec<PathBuf>,
    /// `--host`: the host to take the program for, whatever its words suggest.
    pub host: Option<&'static Host>,
    /// Whether to draw what can be drawn of a program that `check` refuses or finds empty.
    pub is_lenient: bool,
    /// What is added for one pass of several.
    pub prelude: Prelude,
}

/// Completes each source, and supplies a stage that the program lacks. The shaders are in the
/// order of `sources`, with a supplied one last.
pub fn prepare(sources: &[Source], options: &Options, read: Read) -> Result<Vec<Shader>, Finding> {
    let mut shaders = complete(sources, options, read)?;
    if options.is_lenient && options.prelude == Prelude::default() {
        supply::show_target(&mut shaders);
    }
    shaders.extend(supply::vertex(&reachable(&shaders)));
    shaders.extend(supply::fragment(&reachable(&shaders)));
    Ok(shaders)
}

/// Adds to each source what its dialect takes for granted. A complete shader comes back byte for
/// byte. `read` fetches the files that `#include` names.
pub fn complete(sources: &[Source], options: &Options, read: Read) -> Result<Vec<Shader>, Finding> {
    let expand = |source: &Source| match source.text.trim() {
        "" => Err(Finding::error("this file is empty")
            .help("has it been saved?")
            .in_file(&source.name)),
        _ => {
            let expand = |source| include::expand(source, &options.folders, read);
            let Prelude { lines, common, is_hosted, .. } = &options.prelude;
            let common = common.iter().filter(|_| source.stage == Stage::Fragment);
            let common = common.map(|it| Ok(expand(it)?.0)).collect::<Result<_, Finding>>()?;
            let (shader, mut done) = expand(source)?;
            let shader = dialect::sections::own_section(shader, &mut done);
            let shader = pass::with_prelude(shader, lines, common);
            let shader = pass::without_editor_lines(shader, *is_hosted, &mut done);
            let shader = with_defines(shader, &options.defines, &mut done);
            Ok((pass::without_dead_main(shader), done))
        }
    };
    let mut expanded = sources.iter().map(expand).collect::<Result<Vec<_>, _>>()?;
    if options.host.is_none_or(|host| host.name == "three.js") {
        dialect::add_ons::complete(&mut expanded);
    }
    let all_tokens: Vec<_> = expanded.iter().map(|(shader, _)| tokens(&shader.text)).collect();
    let files = expanded.iter().zip(&all_tokens);
    let files: Vec<_> =
        files.map(|((shader, _), tokens)| (shader, Code::new(tokens.iter().copied()))).collect();
    let program = ProgramInfo::new(&files, options.host);
    let mut shaders = Vec::new();
    for (((shader, done), tokens), (_, code)) in expanded.iter().zip(&all_tokens).zip(&files) {
        let mut done = done.clone();
        let mut completed = dialect::complete(shader, (tokens, code), &program, &mut done);
        if options.prelude.is_buffer {
            completed = pass::keeping_alpha(completed);
        }
        depth::check(tokens, completed.version(), |_| {})
            .map_err(|(span, why)| shader.point(span, Finding::error(why)))?;
        if !done.is_empty() {
            completed.note = Some(Finding::note(done.join("; ")).in_file(&shader.name));
        }
        shaders.push(completed);
    }
    Ok(shaders)
}
