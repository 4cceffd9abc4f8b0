//! Shadertoy's tabs, saved as a file each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::common::{drafts, needs_nothing_of};
use super::file_names::{heading, siblings};
use super::{Draft, Tab, guess, manifest, projects};
use crate::finding::Finding;
use crate::lesson::Asset;
use crate::tools::glsl::syntax::{tokens, words};
use crate::tools::glsl::{Source, Stage, defines};
use crate::tools::session::Session;

/// The passes of these shaders, if they are tabs. One tab alone brings those beside it.
pub(super) fn read(session: &Session, given: &[Source]) -> Result<Option<Vec<Draft>>> {
    if given.iter().any(|source| source.stage != Stage::Fragment) {
        return Ok(None);
    }
    let source = |path: &PathBuf| session.source(Stage::Fragment, &Asset::on_disk(path));
    let wired = |tabs| {
        let mut drafts = drafts(session, tabs)?;
        guess::channels(session, &mut drafts)?;
        Ok(Some(drafts))
    };
    let mut sources = given.to_vec();
    let mut last = Tab::Image;
    if let [only] = given
        && let Some(tabs) = split(only)
    {
        return wired(tabs);
    } else if let [only] = given {
        let path = Path::new(&only.name);
        let has_channel = only.text.contains("iChannel");
        if !has_channel && Tab::of(path).is_none() {
            return Ok(None);
        }
        let all = siblings(path);
        if has_channel && let Some(files) = manifest::project(session, path, &all) {
            let tabs = files.iter().map(|(tab, path)| Ok((*tab, source(path)?)));
            return wired(tabs.collect::<Result<_>>()?);
        }
        // Directives name all the files that a shader needs.
        let is_open = !only.text.contains("#iChannel");
        let Some(project) = is_open.then(|| project_of(session, path, &all)).flatten() else {
            return Ok(None);
        };
        sources = project.iter().map(source).collect::<Result<_, _>>()?;
        if stands_alone(session, only, &sources) {
            return Ok(None);
        }
        let names: Vec<_> =
            sources.iter().map(|it| &*it.name).filter(|it| *it != only.name).collect();
        let note = format!("read the other tabs of its project: {}", names.join(", "));
        session.report(Finding::note(note).in_file(&only.name));
        last = Tab::among(path, &project).map_or(last, |(tab, _)| tab);
    }
    let Some(mut tabs) = sort(sources) else { return Ok(None) };
    if let Some(pair) = tabs.windows(2).find(|it| it[0].0 == it[1].0 && it[0].0 != Tab::Common) {
        let message = format!("this is {}, and so is {}", pair[1].0, pair[0].1.name);
        return Err(Finding::error(message).in_file(&pair[1].1.name).into());
    }
    // Authors save a file for each tab, and some of those have nothing in them.
    let is_blank = |(tab, source): &mut (Tab, Source)| {
        matches!(tab, Tab::Buffer(_) | Tab::Cube) && *tab != last && source.text.trim().is_empty()
    };
    for (_, blank) in tabs.extract_if(.., is_blank) {
        session.report(Finding::warning("left out: this file is empty").in_file(blank.name));
    }
    // A project has the name of its buffer, where that is the one file that was named.
    if matches!(last, Tab::Buffer(_)) {
        tabs.retain(|(tab, _)| *tab <= last);
    }
    wired(tabs)
}

/// The tabs of a file that has them all, each under a comment such as `// Buffer A`. Each keeps
/// the numbers of its lines.
fn split(file: &Source) -> Option<Vec<(Tab, Source)>> {
    file.text.match_indices("mainImage").nth(1)?;
    // Each tab's text, and the number of its last line.
    let mut tabs = BTreeMap::<Tab, (String, usize)>::new();
    let mut current = Tab::Common;
    for (number, line) in file.text.lines().enumerate() {
        let comment =
            line.strip_prefix("//").or(line.strip_prefix("/*").filter(|it| it.contains("*/")));
        current = comment
            .and_then(heading)
            .filter(|it| *it == Tab::Common || !tabs.contains_key(it))
            .unwrap_or(current);
        let (text, last) = tabs.entry(current).or_default();
        *text += &"\n".repeat(number - std::mem::replace(last, number));
        *text += line;
    }
    let is_pass = |tab: &Tab| matches!(tab, Tab::Buffer(_) | Tab::Image);
    let fits = |(tab, (text, _)): (&Tab, &(String, _))| {
        is_pass(tab) == defines(&tokens(text), "mainImage")
    };
    let source = |(tab, (text, _))| (tab, Source { text, ..file.clone() });
    (tabs.keys().filter(|it| is_pass(it)).count() > 1 && tabs.iter().all(fits))
        .then(|| tabs.into_iter().map(source).collect())
}

/// Whether a shader needs nothing of a project that has no other pass. A `common.glsl` beside it
/// may be for other shaders, and clash with this one.
fn stands_alone(session: &Session, shader: &Source, project: &[Source]) -> bool {
    let is_unneeded = |other: &Source| {
        matches!(Tab::of(Path::new(&other.name)), Some((Tab::Common, _)))
            && needs_nothing_of(session, shader, other)
    };
    project.iter().filter(|other| other.name != shader.name).all(is_unneeded)
}

fn project_of(session: &Session, file: &Path, all: &[PathBuf]) -> Option<Vec<PathBuf>> {
    let text = |path: &Path| session.assets.shader_text(&Asset::on_disk(path)).unwrap_or_default();
    projects(all, &|path| text(path).contains("mainImage"))
        .into_iter()
        .find(|project| project.iter().any(|path| path == file))
}

/// Each source with its tab, in their order. `None` if they are just the files of one program.
fn sort(sources: Vec<Source>) -> Option<Vec<(Tab, Source)>> {
    let names: Vec<_> = sources.iter().map(|source| source.name.clone()).collect();
    let named = |source: &Source| Tab::among(Path::new(&source.name), &names).map(|(tab, _)| tab);
    let has_buffer = sources.iter().any(|it| matches!(named(it), Some(Tab::Buffer(_))));
    let mains = sources.iter().filter(|it| has_buffer && defines(&tokens(&it.text), "main"));
    let entry = match sources.iter().any(|source| source.text.contains("mainImage")) {
        true => "mainImage",
        false if mains.count() > 1 => "main",
        false => return None,
    };
    let has_entry = |source: &Source| words(&source.text).contains(entry);
    let has_main = |source: &&Source| {
        let is_tab = Tab::of(Path::new(&source.name)).is_some() && has_entry(source);
        !is_tab && defines(&tokens(&source.text), "main")
    };
    let with_main = sources.iter().filter(has_main).count();
    // One `main` and one `mainImage` are linked together, and so is a library with its own header.
    let is_library =
        |it: &Source| named(it).is_none() && !has_entry(it) && it.text.contains("#version");
    if !has_buffer && (with_main == 1 || sources.iter().any(is_library)) {
        return None;
    }
    // Files whose names say nothing are taken in the order given, with the Image last.
    let mut taken: Vec<_> = sources.iter().filter_map(named).collect();
    let mut unnamed = sources.iter().filter(|it| named(it).is_none() && has_entry(it)).count();
    let mut tab_of = |source: &Source| {
        if named(source).is_some() || !has_entry(source) {
            return named(source).unwrap_or(Tab::Common);
        }
        unnamed -= 1;
        let image = [Tab::Image].into_iter().filter(|_| unnamed == 0);
        let free = image.chain((0..26).map(Tab::Buffer)).find(|tab| !taken.contains(tab));
        *taken.push_mut(free.unwrap_or(Tab::Image))
    };
    let mut tabs: Vec<_> = sources.into_iter().map(|source| (tab_of(&source), source)).collect();
    tabs.sort_by_key(|(tab, _)| *tab);
    Some(tabs)
}
