//! The files of a folder, and whose they are.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::candidate::Candidate;
use crate::finding::Finding;
use crate::tools::glsl::Stage;
use crate::tools::session::Confinement;

/// One student's work, or all of a folder that is not being marked.
#[derive(Default)]
pub struct Submission {
    pub name: PathBuf,
    /// What it may read, if it is being marked.
    pub confinement: Option<Confinement>,
    pub shaders: Vec<Candidate>,
    /// All its other files, meshes too.
    pub others: Vec<PathBuf>,
    pub findings: Vec<Finding>,
}

impl Submission {
    /// Everything in a folder and below it, in the order of the names.
    pub fn of_folder(folder: &Path, confinement: Option<Confinement>) -> Self {
        let mut found = Self { name: folder.to_owned(), confinement, ..Self::default() };
        found.search(WalkDir::new(folder));
        found
    }

    fn search(&mut self, walk: WalkDir) {
        let mut entries = walk.follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(&self.name);
                    // A link back to a folder that is being read has no error of its own.
                    let cause = error.io_error().map(|cause| format!("cannot read this: {cause}"));
                    let unreadable =
                        cause.map(|cause| Finding::error(cause).in_file(path.display()));
                    self.findings.extend(self.refusal(path).or(unreadable));
                    continue;
                }
            };
            let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
            let is_hidden = entry.depth() > 0 && is_hidden(&entry);
            let refusal = self.refusal(path).filter(|_| is_folder && !is_hidden);
            if is_folder && (is_hidden || refusal.is_some()) {
                entries.skip_current_dir();
                self.findings.extend(refusal);
            } else if is_hidden {
                // macOS keeps a file's attributes in another that begins with `._`.
                let is_shader = Stage::from_name(path).is_some()
                    && !entry.file_name().as_encoded_bytes().starts_with(b"._");
                self.findings.extend(is_shader.then(|| left_out(path, "its name makes it hidden")));
            } else if entry.file_type().is_file() {
                match Candidate::read(path, self.confinement.as_ref()) {
                    Ok(shader) => self.shaders.push(shader),
                    Err(why) => {
                        self.findings.extend(why.map(|why| left_out(path, why)));
                        self.others.push(path.to_owned());
                    }
                }
            }
        }
    }

    fn refusal(&self, path: &Path) -> Option<Finding> {
        self.confinement.as_ref()?.check(path).err()
    }
}

pub fn left_out(path: &Path, why: &str) -> Finding {
    Finding::note(format!("left out: {why}")).in_file(path.display())
}

fn is_hidden(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || name == "__MACOSX"
}

/// The submissions of a class: each folder in it, and the files of each name that lie beside those.
/// Every one may also read `allowed`. `out` is where the results go, which is nobody's work.
pub fn class(root: &Path, allowed: &Confinement, out: Option<&Path>) -> Vec<Submission> {
    let only = |paths: &[&Path]| {
        let mut confinement = allowed.clone();
        paths.iter().for_each(|path| confinement.allow_unless_link(path));
        Some(confinement)
    };
    let mut everything = allowed.clone();
    everything.allow(root);
    let mut loose = Submission { name: root.into(), ..Submission::default() };
    loose.confinement = Some(everything.clone());
    loose.search(WalkDir::new(root).max_depth(1));

    let mut submissions = Vec::new();
    let entries = WalkDir::new(root).min_depth(1).max_depth(1).sort_by_file_name();
    for entry in entries.into_iter().flatten().filter(|entry| !is_hidden(entry)) {
        let folder = entry.path();
        let is_out = out.is_some_and(|out| same_file::is_same_file(out, folder).unwrap_or(false));
        if folder.is_dir() && !is_out {
            loose.findings.retain(|it| it.file != Some(folder.display().to_string()));
            let mut found = Submission::of_folder(folder, only(&[folder]));
            // `vertex/` and `fragment/` are no students.
            if !found.shaders.is_empty() && found.shaders.iter().all(|file| file.home() == root) {
                loose.shaders.append(&mut found.shaders);
                loose.findings.append(&mut found.findings);
            } else {
                submissions.push(found);
            }
        }
    }

    let count =
        |stage| loose.shaders.iter().filter(|it| it.is_whole() && it.stage == stage).count();
    let (vertices, fragments) = (count(Stage::Vertex), count(Stage::Fragment));
    let has_students = submissions.iter().flat_map(|it| &it.shaders).any(Candidate::is_whole);
    if vertices.max(fragments) == 1 && !has_students {
        return vec![Submission::of_folder(root, Some(everything))];
    }
    let mut owners = by_owner(root, loose, vertices, fragments);
    for owner in &mut owners {
        let files: Vec<_> = owner.shaders.iter().map(|file| &*file.path).collect();
        owner.confinement = only(&files);
    }
    owners.into_iter().chain(submissions).collect()
}

/// A course website puts a student's name first in each file's name, as in `ada_104_light.vert`.
/// The first that this gives is named after the folder, and has what is nobody's.
fn by_owner(
    root: &Path,
    mut loose: Submission,
    vertices: usize,
    fragments: usize,
) -> Vec<Submission> {
    if vertices.max(fragments) <= 1 {
        return vec![loose];
    }
    let wholes = loose.shaders.iter().filter(|file| file.is_whole());
    let names: Vec<_> = wholes.map(|file| fields(&file.path, &file.key)).collect();
    let is_shared =
        |at: &usize| names.iter().all(|name| name.len() > at + 1 && name[*at] == names[0][*at]);
    let shared = (0..).take_while(is_shared).count();
    let owner = |path: &Path, key: &[String]| {
        fields(path, key).get(..=shared).map(|fields| fields.join("_")).unwrap_or_default()
    };
    let has_fields =
        |path: &Path| path.file_name().is_some_and(|name| name.to_string_lossy().contains('_'));
    let stage_owners = |stage| -> BTreeSet<_> {
        let own = loose.shaders.iter().filter(|file| file.stage == stage && file.is_whole());
        own.map(|file| owner(&file.path, &file.key)).collect()
    };
    // What has nobody's name is the instructor's: a library, or the one vertex shader for all.
    let is_vertex_common =
        vertices == 1 && stage_owners(Stage::Vertex).is_disjoint(&stage_owners(Stage::Fragment));
    let is_common = |file: &mut Candidate| match file.is_whole() {
        true => is_vertex_common && file.stage == Stage::Vertex,
        false => !has_fields(&file.path),
    };
    let common: Vec<_> = loose.shaders.extract_if(.., is_common).collect();

    let mut owners = BTreeMap::<String, Submission>::new();
    for file in std::mem::take(&mut loose.shaders) {
        owners.entry(owner(&file.path, &file.key)).or_default().shaders.push(file);
    }
    for file in loose.others.extract_if(.., |path| has_fields(path)) {
        owners.entry(owner(&file, &[])).or_default().others.push(file);
    }
    let named = owners.into_iter().map(|(name, mut submission)| {
        submission.shaders.extend(
            common.iter().filter(|_| !submission.shaders.is_empty()).cloned().collect::<Vec<_>>(),
        );
        Submission { name: root.join(name), ..submission }
    });
    [loose].into_iter().chain(named).collect()
}

/// The parts of a name between its underscores, apart from any that says the stage.
fn fields(path: &Path, key: &[String]) -> Vec<String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if !name.contains('_') {
        return vec![key.concat()];
    }
    let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
    let fields = stem.split('_').filter(|field| super::candidate::stage_of(field).is_none());
    fields.map(str::to_owned).collect()
}
