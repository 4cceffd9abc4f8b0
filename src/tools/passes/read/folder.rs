//! The one project of a folder that the command line names.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Tab, export, manifest, may_be_shader, named_files, projects};
use crate::finding::Finding;
use crate::lesson::Asset;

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
    files.retain(|path| path.is_file() && (may_be_shader(path) || export::may_be_one(path)));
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
