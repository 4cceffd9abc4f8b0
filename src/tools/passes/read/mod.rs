//! From the files of the command line to a draft of each pass. Nothing is compiled here.

mod directives;
mod export;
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
pub use tabs::{Tab, projects};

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
    is_word || tabs::may_be_shader(given)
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

/// The paths, with the files of its one project in place of each folder.
pub fn without_folders(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let files =
        |path: &PathBuf| if path.is_dir() { files_of_folder(path) } else { Ok(vec![path.clone()]) };
    Ok(paths.iter().map(files).collect::<Result<Vec<_>>>()?.concat())
}

fn files_of_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        folder.read_dir().map_err(|it| Finding::unreadable(it).in_file(folder.display()))?;
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    files.retain(|path| path.is_file() && (tabs::may_be_shader(path) || export::may_be_one(path)));
    files.sort();
    let text = |path: &Path| Asset::on_disk(path).shader_text().unwrap_or_default();
    let mut found = projects(&files, &|path| text(path).contains("mainImage"));
    if found.is_empty() {
        // Tabs that were moved to a host of their own have a `main` each.
        let has_main = |text: String| text.contains("void main") && !text.contains("gl_Position");
        found = projects(&files, &|path| has_main(text(path)));
        found.retain(|files| {
            files.iter().any(|it| matches!(Tab::of(it), Some((Tab::Buffer(_), _))))
        });
    }
    if found.is_empty() {
        let of_tabs = |path: &Path| {
            let tabs = manifest::files(path, &text(path), Path::is_file).into_iter();
            tabs.filter(|(tab, _)| *tab != Tab::Image).map(|(_, file)| file).collect()
        };
        let names = |path: &PathBuf| match export::may_be_one(path) {
            true => of_tabs(path),
            false => named_files(path, &text(path)),
        };
        let named: Vec<_> = files.iter().flat_map(names).collect();
        let is_named = |path: &Path| {
            named.iter().any(|other| same_file::is_same_file(path, other).unwrap_or(false))
        };
        let is_whole = |path: &Path| match text(path) {
            text if export::may_be_one(path) => export::is_one(&text),
            text => text.contains("mainImage") || text.contains("#iChannel"),
        };
        files.retain(|path| is_whole(path) && !is_named(path));
        // Beside an Image, the others are passes that it no longer reads.
        let is_image = |path: &PathBuf| Tab::of(path) == Some((Tab::Image, String::new()));
        if files.iter().any(|path| is_image(path) && !named_files(path, &text(path)).is_empty()) {
            files.retain(is_image);
        }
        found = files.into_iter().map(|file| vec![file]).collect();
    }
    let names: Vec<_> =
        found.iter().flat_map(|it| it.last()).map(|it| it.display().to_string()).collect();
    let complaint = match found.len() {
        1 => return Ok(found.remove(0)),
        0 => "this is a folder, not a file, and has no Shadertoy project in it".to_owned(),
        all => {
            let error = Finding::error(format!("this folder has {all} projects: name one"));
            return Err(names
                .into_iter()
                .fold(error, Finding::help)
                .in_file(folder.display())
                .into());
        }
    };
    Err(Finding::error(complaint).in_file(folder.display()).into())
}
