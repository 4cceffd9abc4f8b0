//! Which files of a folder make a program together.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::lesson::Asset;
use crate::tools::glsl::names::split_words;
use crate::tools::glsl::syntax::{Token, TokenKind, directives, tokens, with_clamped_depth};
use crate::tools::glsl::{Stage, included_name};

pub type Files = Vec<(Stage, PathBuf)>;

/// Names of a shader that is meant to be shared.
const COMMON: [&str; 9] =
    ["", "base", "basic", "common", "default", "main", "passthrough", "shared", "simple"];

const OTHER_STAGES: [&str; 3] = ["gl_TessCoord", "gl_TessLevelOuter", "local_size_x"];

/// A file that holds GLSL. It is read as tokens, since a submission need not parse.
pub struct Candidate {
    pub path: PathBuf,
    stem: OsString,
    stage: Stage,
    /// Its name without what says the stage: `phong`, for `PhongVertexShader.glsl`.
    key: Vec<String>,
    /// Whether a word `main` is in it, if only in a comment or as `mainImage`.
    has_main: bool,
    is_shadertoy: bool,
    /// Whether it is for tessellation or compute, which glprimer does not run.
    pub is_of_other_stage: bool,
    includes: Vec<PathBuf>,
    outline: Outline,
}

impl Candidate {
    pub fn read(path: PathBuf) -> Option<Self> {
        let ending = path.extension()?.to_string_lossy().to_lowercase();
        let stem = path.file_stem()?.to_string_lossy();
        let mut key = split_words(&stem.replace("shader", "_shader").replace("Shader", "_shader"));
        key.retain(|word| !["shader", "glsl"].contains(&word.as_str()));
        let named = Stage::from_name(&path);
        if named.is_none() && !["glsl", "essl", "txt"].contains(&ending.as_str()) {
            return None;
        }
        let named = named.or_else(|| stage_of(key.last()?));
        if named.is_none() && ending == "txt" {
            return None;
        }
        // A file that cannot be read is still checked, which is what reports it.
        let read = Asset::on_disk(path.clone()).shader_text();
        let text = read.as_deref().unwrap_or("main");
        let stage = named.unwrap_or_else(|| Stage::from_content(text));
        key.retain(|word| stage_of(word) != Some(stage));
        static MAIN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?i)void\W+main(image)?\b").expect("it is valid"));
        let tokens = tokens(text);
        let outline = Outline::of(&tokens);
        let includes = directives(&tokens).filter_map(|line| included_name(text, &line));
        Some(Self {
            includes: includes.map(|name| path.with_file_name(name.replace('\\', "/"))).collect(),
            has_main: outline.defined.contains("main") || read.is_err() || MAIN.is_match(text),
            is_shadertoy: outline.defined.contains("mainImage"),
            is_of_other_stage: tokens.iter().any(|token| OTHER_STAGES.contains(&token.text)),
            stem: path.file_stem()?.into(),
            path,
            stage,
            key,
            outline,
        })
        .filter(|file| file.has_main || ending != "txt")
    }

    /// The folder in which it looks for partners. Those in `vertex/` and `fragment/` meet above.
    pub fn home(&self) -> PathBuf {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = name.trim_end_matches("shaders").trim_end_matches(['_', '-']);
        folder.parent().filter(|_| stage_of(name) == Some(self.stage)).unwrap_or(folder).to_owned()
    }

    /// The files that go by this one's name: those with its very stem, or else with its key.
    fn namesakes<'a>(&self, files: &[&'a Self]) -> Vec<&'a Self> {
        let pick = |same: &dyn Fn(&Self) -> bool| {
            files.iter().copied().filter(|other| same(other)).collect::<Vec<_>>()
        };
        let same_stem = pick(&|other| other.stem == self.stem);
        if same_stem.is_empty() { pick(&|other| other.key == self.key) } else { same_stem }
    }
}

fn stage_of(word: &str) -> Option<Stage> {
    let is_pixel = ["ps", "pixel"].contains(&word);
    Stage::from_name(&Path::new("a").with_extension(word)).or(is_pixel.then_some(Stage::Fragment))
}

/// The names that a file declares outside its functions.
#[derive(Default)]
struct Outline {
    /// Of varyings and blocks that it takes in, and of those that it hands on, as in `vec2 uv`.
    inputs: BTreeSet<String>,
    outputs: BTreeSet<String>,
    /// Of functions with a body, and of those with only a prototype.
    defined: BTreeSet<String>,
    promised: BTreeSet<String>,
}

impl Outline {
    fn of(tokens: &[Token]) -> Self {
        let mut outline = Self::default();
        let code: Vec<_> = tokens.iter().filter(|token| token.is_code()).collect();
        let (mut storage, mut ty, mut function) = ("", "", "");
        for ((token, depth), next) in with_clamped_depth(&code).zip(code.iter().skip(1)) {
            let (kind, token, next) = (token.kind, token.text, next.text);
            match (token, next) {
                _ if depth > 0 => {}
                (";" | "}", _) => (storage, ty, function) = ("", "", ""),
                ("in" | "out" | "varying", _) => storage = token,
                (")", "{") => drop(outline.defined.insert(function.into())),
                (")", ";") => drop(outline.promised.insert(function.into())),
                _ if kind != TokenKind::Word || token.starts_with("gl_") => {}
                (_, "(") => function = token,
                (_, ";" | "," | "[" | "{") => {
                    let is = |wanted| storage == wanted || storage == "varying";
                    outline.inputs.extend(is("in").then(|| format!("{ty} {token}")));
                    outline.outputs.extend(is("out").then(|| format!("{ty} {token}")));
                }
                _ => ty = token,
            }
        }
        outline
    }
}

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

/// Sorts the files of one folder into programs.
pub fn programs(files: &[Candidate]) -> Vec<Files> {
    let (libraries, shaders): (Vec<_>, Vec<_>) = files.iter().partition(|file| {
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
            let offer =
                Offer { is_free: !taken.contains(&vertex.path), is_only: vertices.len() == 1 };
            fit(vertex, fragment, offer).or(is_only_pair.then_some(Fit::default()))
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
    for geometry in of(Stage::Geometry) {
        let namesakes = geometry.namesakes(&[&vertices[..], &fragments].concat());
        let is_only = programs.len() == 1;
        let mut homes: Vec<_> = (programs.iter_mut())
            .filter(|files| files.iter().all(|file| file.stage != Stage::Geometry))
            .filter(|files| {
                is_only || namesakes.iter().any(|n| files.iter().any(|f| f.path == n.path))
            })
            .collect();
        homes.iter_mut().for_each(|files| files.push(geometry));
        if homes.is_empty() {
            programs.push(vec![geometry]);
        }
    }

    let mut programs: Vec<Files> = programs.iter().map(|files| linked(files, &libraries)).collect();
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
    let shared_words = vertex.key.iter().zip(&fragment.key).take_while(|(a, b)| a == b).count();
    let is_common = COMMON.contains(&vertex.key.concat().as_str());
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

/// The first of the files that fit best.
fn best<'a>(
    files: &[&'a Candidate],
    fit: impl Fn(&&'a Candidate) -> Option<Fit>,
) -> Option<&'a Candidate> {
    let fits = files.iter().rev().filter_map(|file| Some((fit(file)?, *file)));
    fits.max_by(|(a, _), (b, _)| a.cmp(b)).map(|(_, file)| file)
}
