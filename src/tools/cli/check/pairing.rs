//! Which files of a folder make a program together.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::PathBuf;

use super::candidate::Candidate;
use crate::tools::glsl::Stage;
use crate::tools::passes::read;

pub type Files = Vec<(Stage, PathBuf)>;

/// Names of a shader that is meant to be shared.
const COMMON: [&str; 9] =
    ["", "base", "basic", "common", "default", "main", "passthrough", "shared", "simple"];

/// A file that another includes is a part of that one, and no program.
pub fn drop_included(files: &mut Vec<Candidate>) {
    let mut included = BTreeSet::new();
    for file in files.iter() {
        let own = file.path.canonicalize().ok();
        let others = file.includes.iter().filter_map(|path| path.canonicalize().ok());
        included.extend(others.filter(|path| Some(path) != own.as_ref()));
    }
    // A whole shader that a variant of it includes is still a shader, if its name says so.
    files.retain(|file| {
        file.has_main && Stage::from_name(&file.path).is_some()
            || !file.path.canonicalize().is_ok_and(|path| included.contains(&path))
    });
}

/// So is a pass that another file names. Of files that name only each other, the first stays.
pub fn drop_passes(files: &mut Vec<Candidate>) {
    let names = |file: &Candidate, other: &Candidate| {
        file.passes.iter().any(|path| same_file::is_same_file(path, &other.path).unwrap_or(false))
    };
    let readers: Vec<_> = files.iter().filter(|file| !file.passes.is_empty()).cloned().collect();
    files.retain(|file| {
        let mut own = readers.iter().filter(|reader| names(reader, file));
        own.all(|reader| names(file, reader) && file.path <= reader.path)
    });
}

/// The Shadertoy projects among the files, each of which is one program.
pub fn projects(files: &[Candidate]) -> Vec<Files> {
    let with_entry = files.iter().filter(|file| file.has_entry);
    let with_entry: BTreeSet<_> = with_entry.map(|file| &*file.path).collect();
    let folders: BTreeSet<_> = with_entry.iter().map(|path| path.parent()).collect();
    let of_folder = |folder| {
        let paths = files.iter().map(|file| &file.path).filter(|path| path.parent() == folder);
        read::projects(&paths.cloned().collect::<Vec<_>>(), &|path| with_entry.contains(path))
    };
    let as_files =
        |paths: Vec<PathBuf>| paths.into_iter().map(|it| (Stage::Fragment, it)).collect();
    folders.into_iter().flat_map(of_folder).map(as_files).collect()
}

/// Sorts the files of one folder into programs.
pub fn programs(files: &[Candidate]) -> Vec<Files> {
    let (parts, whole): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.stages.is_empty());
    let (libraries, shaders): (Vec<_>, Vec<_>) = parts.into_iter().partition(|file| {
        let has_no_stage = Stage::from_name(&file.path).is_none();
        !file.has_main && (has_no_stage || files.iter().any(|user| needs(user, file)))
    });
    let of = |stage| shaders.iter().copied().filter(|file| file.stage == stage).collect::<Vec<_>>();
    let (vertices, fragments) = (of(Stage::Vertex), of(Stage::Fragment));

    let named: Vec<_> = fragments.iter().map(|fragment| fragment.namesakes(&vertices)).collect();
    let taken: BTreeSet<_> = named.iter().flatten().map(|vertex| &vertex.path).collect();
    let is_only_pair = vertices.len() == 1 && fragments.len() == 1;
    let mut programs: Vec<Vec<&Candidate>> = Vec::new();
    for (&fragment, namesakes) in fragments.iter().zip(&named) {
        let fits = |vertex: &&Candidate| {
            let is_nearer =
                |it: &&Candidate, of| shared_words(it, of) > shared_words(vertex, fragment);
            let as_near = |files: &[&Candidate], of| {
                files
                    .iter()
                    .filter(|it| shared_words(it, of) >= shared_words(vertex, fragment))
                    .count()
            };
            // `ada_1.vert` is not for `ben_2.frag`, when each has a nearer name to go with.
            let nearer_vertex = vertices.iter().any(|it| is_nearer(it, fragment));
            if nearer_vertex
                && fragments.iter().any(|it| is_nearer(it, vertex))
                && !is_common(vertex)
            {
                return None;
            }
            let offer =
                Offer { is_free: !taken.contains(&vertex.path), is_only: vertices.len() == 1 };
            let is_nearest =
                || as_near(&vertices, fragment) == 1 && as_near(&fragments, vertex) == 1;
            let is_meant = || {
                is_only_pair || offer.is_free && is_nearest() && !fragment.outline.inputs.is_empty()
            };
            fit(vertex, fragment, offer).or_else(|| is_meant().then(Fit::default))
        };
        let shared = || best(&vertices, fits).filter(|_| !fragment.is_shadertoy);
        let vertex = namesakes.first().copied().or_else(shared);
        programs.push(vertex.into_iter().chain([fragment]).collect());
    }
    let used: BTreeSet<_> = programs.iter().flatten().map(|file| file.path.clone()).collect();
    for &vertex in vertices.iter().filter(|vertex| !used.contains(&vertex.path)) {
        let offer = Offer { is_free: fragments.len() == 1, is_only: fragments.len() == 1 };
        let fits = |fragment: &&Candidate| {
            fit(vertex, fragment, offer).filter(|fit| fit.feeds_all && !fragment.is_shadertoy)
        };
        let fragment = best(&fragments, fits);
        programs.push([vertex].into_iter().chain(fragment).collect());
    }
    for shader in shaders.iter().copied().filter(|file| file.stage.is_optional()) {
        let namesakes = shader.namesakes(&[&vertices[..], &fragments].concat());
        let is_only = programs.len() == 1;
        let mut homes: Vec<_> = (programs.iter_mut())
            .filter(|files| files.iter().all(|file| file.stage != shader.stage))
            .filter(|files| {
                is_only || namesakes.iter().any(|n| files.iter().any(|f| f.path == n.path))
            })
            .collect();
        homes.iter_mut().for_each(|files| files.push(shader));
        if homes.is_empty() {
            programs.push(vec![shader]);
        }
    }

    let mut programs: Vec<Files> = programs.iter().map(|files| linked(files, &libraries)).collect();
    let stages = |file: &Candidate| file.stages.iter().map(|it| (*it, file.path.clone())).collect();
    programs.extend(whole.into_iter().map(stages));
    programs.sort();
    programs.sort_by(|a, b| a[0].1.cmp(&b[0].1));
    programs
}

/// Whether one file calls a function that it leaves to the other to define.
fn needs(user: &Candidate, library: &Candidate) -> bool {
    let mut missing = user.outline.promised.difference(&user.outline.defined);
    missing.any(|function| library.outline.defined.contains(function))
}

/// A program's shaders in the order of the pipeline, each with the libraries that it needs.
fn linked(shaders: &[&Candidate], libraries: &[&Candidate]) -> Files {
    let mut files = Files::new();
    for shader in shaders {
        let suits =
            |file: &&&Candidate| Stage::from_name(&file.path).is_none_or(|s| s == shader.stage);
        let needed = libraries.iter().filter(suits).filter(|library| needs(shader, library));
        files.extend([shader].into_iter().chain(needed).map(|f| (shader.stage, f.path.clone())));
    }
    files.sort_by_key(|(stage, _)| *stage);
    files
}

/// How a possible partner stands in its folder.
#[derive(Clone, Copy)]
struct Offer {
    /// No file goes by its name.
    is_free: bool,
    /// It is the only one of its stage.
    is_only: bool,
}

/// In the order of what counts most.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    feeds_all: bool,
    shared_words: usize,
    inputs_fed: usize,
    outputs_unread: Reverse<usize>,
    is_free: bool,
    is_common: bool,
}

/// How well two shaders of different names go together, if they do. Varyings that match are not
/// enough, since one student's `uv` matches another's.
fn fit(vertex: &Candidate, fragment: &Candidate, Offer { is_free, is_only }: Offer) -> Option<Fit> {
    let wanted = &fragment.outline.inputs;
    let inputs_fed = wanted.intersection(&vertex.outline.outputs).count();
    let feeds_all = inputs_fed == wanted.len();
    let shared_words = shared_words(vertex, fragment);
    let is_common = is_common(vertex);
    let is_family = shared_words > 0 && shared_words == vertex.key.len().min(fragment.key.len());
    let goes = match (wanted.is_empty(), feeds_all) {
        (true, _) if is_free => is_family || is_only || is_common,
        (true, _) => is_family || is_only && (is_common || shared_words > 0),
        (false, true) => is_free || is_only || is_common || shared_words > 0,
        // A misspelt varying should be reported, and not hidden by a supplied shader.
        (false, false) => is_free && (is_only || is_common || is_family),
    };
    let outputs_unread = Reverse(vertex.outline.outputs.len() - inputs_fed);
    goes.then_some(Fit { feeds_all, shared_words, inputs_fed, outputs_unread, is_free, is_common })
}

/// How many words two names begin with alike.
fn shared_words(a: &Candidate, b: &Candidate) -> usize {
    a.key.iter().zip(&b.key).take_while(|(a, b)| a == b).count()
}

fn is_common(file: &Candidate) -> bool {
    COMMON.contains(&file.key.concat().as_str())
}

/// The first of the files that fit best.
fn best<'a>(
    files: &[&'a Candidate],
    fit: impl Fn(&&'a Candidate) -> Option<Fit>,
) -> Option<&'a Candidate> {
    let fits = files.iter().rev().filter_map(|file| Some((fit(file)?, *file)));
    fits.max_by(|(a, _), (b, _)| a.cmp(b)).map(|(_, file)| file)
}
