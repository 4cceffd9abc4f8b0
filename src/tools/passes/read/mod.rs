//! From the files of the command line to a draft of each pass. Nothing is compiled here.

mod common;
mod directives;
mod export;
mod file_names;
mod folder;
mod glsl_viewer;
pub mod guess;
mod manifest;
mod remarks;
pub mod stand_ins;
mod tabs;

use std::path::{Path, PathBuf};

use anyhow::Result;

pub use directives::named_files;
pub use export::is_export;
pub use file_names::{Tab, projects};
pub use folder::without_folders;

use self::file_names::may_be_shader;
use super::{Channel, Input, Kind, SCENE, Size};
use crate::finding::{Finding, UsageError};
use crate::lesson::Asset;
use crate::tools::glsl::{Prelude, Source, Stage};
use crate::tools::session::{Inputs, Session};

/// The most passes in one frame.
const MOST_PASSES: usize = 64;

/// A pass whose program has not been linked yet.
#[derive(Clone, Default)]
pub(super) struct Draft {
    pub name: String,
    pub kind: Kind,
    pub sources: Vec<Source>,
    pub prelude: Prelude,
    pub channels: Vec<Channel>,
    pub size: Size,
    /// Whether it filters the picture so far.
    pub is_filter: bool,
    /// Whether it is in the list only because another pass names its file.
    pub is_only_read: bool,
}

impl Draft {
    fn new(name: impl Into<String>, kind: Kind, sources: Vec<Source>) -> Self {
        Self { name: name.into(), kind, sources, ..Self::default() }
    }

    /// Gives a sampler its input, in place of any that it had.
    fn connect(&mut self, channel: Channel) {
        self.channels.retain(|other| other.sampler != channel.sampler);
        self.channels.push(channel);
    }

    fn is_from(&self, file: &Path) -> bool {
        let is_it = |name: &str| same_file::is_same_file(name, file).unwrap_or(false);
        self.sources.iter().any(|source| source.stage == Stage::Fragment && is_it(&source.name))
    }
}

/// The passes that `view` draws for these shaders, in their order. One of them is the scene.
pub(super) fn scene(session: &Session, sources: Vec<Source>) -> Result<Vec<Draft>> {
    let mut drafts = if let Some(file) = sources.iter().find(|source| is_export(source)) {
        export::read(session, file)?
    } else if let Some(drafts) = tabs::read(session, &sources)? {
        drafts
    } else {
        glsl_viewer::read(session, Draft::new(SCENE, Kind::Scene, sources))?
    };
    finish(session, &mut drafts)?;
    Ok(drafts)
}

/// The passes of `--post`.
pub(super) fn filters(session: &Session) -> Result<Vec<Draft>> {
    let mut drafts = Vec::<Draft>::new();
    for path in &session.inputs.posts {
        if Inputs::is_image(path) || Stage::from_name(path).is_some_and(|it| it != Stage::Fragment)
        {
            let complaint = format!("--post {}: a filter is a fragment shader", path.display());
            return Err(UsageError(complaint).into());
        }
        let source = session.source(Stage::Fragment, &Asset::on_disk(path))?;
        let earlier = drafts.iter().filter(|draft| draft.is_from(path)).count();
        let again = if earlier > 0 { format!(" {}", earlier + 1) } else { String::new() };
        let draft = Draft::new(source.name.clone() + &again, Kind::Fill, vec![source]);
        drafts.push(Draft { is_filter: true, ..draft });
    }
    finish(session, &mut drafts)?;
    Ok(drafts)
}

/// Applies directives and then `--texture`, and adds a pass for each further file that they name.
fn finish(session: &Session, drafts: &mut Vec<Draft>) -> Result<()> {
    let mut index = 0;
    while index < drafts.len() {
        let mut files = directives::read(session, &mut drafts[index])?;
        let is_hosted = !files.is_empty();
        overrule(session, drafts, index, &mut files);
        for (sampler, file) in files {
            if !drafts.iter().any(|draft| draft.is_from(&file)) {
                let source = session.source(Stage::Fragment, &Asset::on_disk(&file))?;
                let draft = Draft::new(source.name.clone(), Kind::Fill, vec![source]);
                let prelude = Prelude { is_hosted, ..Prelude::default() };
                drafts.push(Draft { is_only_read: true, prelude, ..draft });
            }
            let read = drafts.iter().find(|draft| draft.is_from(&file)).map(|it| it.name.clone());
            let channel = drafts[index].channels.iter_mut().find(|it| it.sampler == sampler);
            if let (Some(channel), Some(read)) = (channel, read) {
                channel.input = Input::Pass(read);
            }
        }
        if drafts.len() > MOST_PASSES {
            return Err(Finding::error(format!("there are more than {MOST_PASSES} passes")).into());
        }
        index += 1;
    }
    directives::sort(drafts);
    Ok(())
}

/// Applies `--texture [PASS:]SAMPLER=INPUT` to one pass. `files` holds the samplers that are to
/// read the pass of a shader file.
fn overrule(
    session: &Session,
    drafts: &mut [Draft],
    index: usize,
    files: &mut Vec<(String, PathBuf)>,
) {
    for (sampler, _) in &session.inputs.textures {
        drafts[index].channels.retain(|channel| channel.sampler != *sampler);
    }
    for (name, given) in &session.inputs.channels {
        let (reader, sampler) = name.rsplit_once(':').unwrap_or(("", name));
        if !reader.is_empty() && !is_called(&drafts[index].name, reader) {
            continue;
        }
        files.retain(|(other, _)| other != sampler);
        let word = given.to_string_lossy();
        let known = drafts.iter().find(|draft| is_called(&draft.name, &word));
        let input = match (&*word, known) {
            ("self", _) => Input::Pass(drafts[index].name.clone()),
            (_, Some(draft)) => Input::Pass(draft.name.clone()),
            _ if Inputs::is_image(given) => Input::File(given.clone()),
            _ if given.is_file() => {
                let mut texts = drafts[index].sources.iter().map(|source| &source.text);
                if texts.any(|text| text.contains(sampler)) {
                    files.push((sampler.to_owned(), given.clone()));
                }
                Input::Pass(drafts[index].name.clone())
            }
            // Whether there is such a pass shows once the list is whole.
            _ => Input::Pass(word.into()),
        };
        drafts[index].connect(Channel::new(sampler, input));
    }
}

/// Whether what `--texture` gives is a pass or its shader, and no image.
pub fn may_be_pass(given: &Path) -> bool {
    let is_word = given.extension().is_none() && !given.exists() && given.components().count() == 1;
    is_word || may_be_shader(given)
}

/// Whether the user means this pass: by its name, its file's name, or a buffer's letter.
pub(super) fn is_called(name: &str, word: &str) -> bool {
    let tab = |name: &str| Tab::of(Path::new(name)).filter(|it| it.1.is_empty()).map(|it| it.0);
    name.eq_ignore_ascii_case(word)
        || Path::new(name).ends_with(word)
        || tab(name).is_some_and(|own| {
            own.to_string() == name
                && [word, &format!("buffer {word}")].map(tab).contains(&Some(own))
        })
}
