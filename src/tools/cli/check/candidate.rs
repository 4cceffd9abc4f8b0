//! A file of a folder that may be a shader, read just far enough to pair it.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::lesson::Asset;
use crate::tools::glsl::names::split_words;
use crate::tools::glsl::syntax::{Token, TokenKind, directives, tokens, with_clamped_depth};
use crate::tools::glsl::{Stage, included_name};
use crate::tools::passes::read::{Tab, named_files};
use crate::tools::session::Confinement;

const OTHER_STAGE: &str = "`check` runs no compute shaders";

/// A file that holds GLSL. It is read as tokens, since a submission need not parse.
#[derive(Clone)]
pub struct Candidate {
    pub path: PathBuf,
    stem: OsString,
    pub stage: Stage,
    /// All its stages, if it holds several and so is a whole program.
    pub stages: Vec<Stage>,
    /// Its name without what says the stage: `phong`, for `PhongVertexShader.glsl`.
    pub key: Vec<String>,
    /// Whether a word `main` is in it, if only in a comment or as `mainImage`.
    pub has_main: bool,
    pub is_shadertoy: bool,
    /// Whether it has the word `mainImage`, which may be in a macro.
    pub has_entry: bool,
    pub includes: Vec<PathBuf>,
    /// The files of the passes that it reads.
    pub passes: Vec<PathBuf>,
    pub outline: Outline,
}

impl Candidate {
    /// The error is why a file that looks like a shader is left out.
    pub fn read(
        path: &Path,
        confinement: Option<&Confinement>,
    ) -> Result<Self, Option<&'static str>> {
        let ending = path.extension().ok_or(None)?.to_string_lossy().to_lowercase();
        let stem = path.file_stem().ok_or(None)?.to_string_lossy();
        let mut key = split_words(&stem.replace("shader", "_shader").replace("Shader", "_shader"));
        key.retain(|word| !["shader", "glsl"].contains(&word.as_str()));
        let named = Stage::from_name(path);
        if ending == "comp" {
            return Err(Some(OTHER_STAGE));
        } else if named.is_none()
            && !["glsl", "essl", "txt", "shader", "json"].contains(&ending.as_str())
        {
            return Err(None);
        }
        let named = named.or_else(|| stage_of(key.last()?)).filter(|_| ending != "json");
        // A file that cannot be read is still checked, which is what reports it.
        let allowed = confinement.map_or(Ok(()), |confinement| confinement.check(path));
        let read = allowed.and_then(|()| Asset::on_disk(path).shader_text());
        let text = read.as_deref().unwrap_or("main");
        let is_export = ending == "json";
        if is_export && !text.contains("\"renderpass\"") {
            return Err(None);
        }
        // An export is a whole Shadertoy project.
        let text = if is_export { "void mainImage() {}" } else { text };
        let stage = named.unwrap_or_else(|| Stage::from_content(text));
        let stages = named.is_none().then(|| Stage::all_in(text)).filter(|all| all.len() > 1);
        key.retain(|word| stage_of(word) != Some(stage));
        static MAIN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?i)void\W+main(image)?\b").expect("it is valid"));
        let tokens = tokens(text);
        let outline = Outline::of(&tokens);
        let includes = directives(&tokens).filter_map(|line| included_name(text, &line));
        let has_main = outline.defined.contains("main") || MAIN.is_match(text);
        let is_glsl =
            tokens.iter().any(|token| token.text.starts_with("gl_") || token.text == "vec4");
        let is_tab = is_glsl && Tab::of(path).is_some() && !outline.defined.contains("main");
        if tokens.iter().any(|token| token.text == "local_size_x") {
            return Err(Some(OTHER_STAGE));
        } else if named.is_none()
            && ["txt", "shader"].contains(&ending.as_str())
            && !is_tab
            && stages.is_none()
        {
            let why = "its name does not say its stage, as .vert and .frag do";
            return Err((has_main && is_glsl).then_some(why));
        }
        Ok(Self {
            includes: includes.map(|name| path.with_file_name(name.replace('\\', "/"))).collect(),
            has_entry: text.contains("mainImage"),
            passes: named_files(path, text),
            has_main: has_main || read.is_err(),
            is_shadertoy: outline.defined.contains("mainImage") || text.contains("#iChannel"),
            stem: path.file_stem().ok_or(None)?.into(),
            path: path.to_owned(),
            stage,
            stages: stages.unwrap_or_default(),
            key,
            outline,
        })
    }

    /// Whether it is meant as a whole stage, and not as a part of others.
    pub fn is_whole(&self) -> bool {
        self.has_main || Stage::from_name(&self.path).is_some() && self.outline.defined.is_empty()
    }

    /// The folder in which it looks for partners. Those in `vertex/` and `fragment/` meet above.
    pub fn home(&self) -> PathBuf {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = name.trim_end_matches("shaders").trim_end_matches(['_', '-']);
        folder.parent().filter(|_| stage_of(name) == Some(self.stage)).unwrap_or(folder).to_owned()
    }

    /// The files that go by this one's name: those with its very stem, or else with its key.
    pub fn namesakes<'a>(&self, files: &[&'a Self]) -> Vec<&'a Self> {
        let pick = |same: &dyn Fn(&Self) -> bool| {
            files.iter().copied().filter(|other| same(other)).collect::<Vec<_>>()
        };
        let same_stem = pick(&|other| other.stem == self.stem);
        if same_stem.is_empty() { pick(&|other| other.key == self.key) } else { same_stem }
    }
}

pub fn stage_of(word: &str) -> Option<Stage> {
    let is_pixel = ["ps", "pixel"].contains(&word);
    let named = Stage::from_name(&Path::new("a").with_extension(word));
    named.filter(|&stage| stage != Stage::Compute).or(is_pixel.then_some(Stage::Fragment))
}

/// The names that a file declares outside its functions.
#[derive(Clone, Default)]
pub struct Outline {
    /// Of varyings and blocks that it takes in, and of those that it hands on, as in `vec2 uv`.
    pub inputs: BTreeSet<String>,
    pub outputs: BTreeSet<String>,
    /// Of functions with a body, and of those with only a prototype.
    pub defined: BTreeSet<String>,
    pub promised: BTreeSet<String>,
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
