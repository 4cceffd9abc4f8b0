//! Which tab a name stands for, and which files of a folder are one project by their names.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::output::folder_of;
use crate::tools::glsl::names::split_words;
use crate::tools::passes::cube;

/// In the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tab {
    Common,
    Sound,
    /// 0 is Buffer A.
    Buffer(u8),
    Cube,
    Image,
}

impl Tab {
    /// The tab that a file's name says, as in `Buffer A.glsl` or `waves_bufB.frag`, and the rest
    /// of the name, which all files of a project share.
    pub fn of(path: &Path) -> Option<(Self, String)> {
        let mut words = split_words(&path.file_name()?.to_string_lossy());
        let is_filler = |word: &str| {
            ["shader", "toy", "shadertoy", "tab", "pass", "cpp"].contains(&word)
                || ENDINGS.contains(&word)
        };
        words.retain(|word| !is_filler(word));
        let named = |word: &str| match word {
            "common" | "commons" => Some(Self::Common),
            "sound" => Some(Self::Sound),
            "cubea" | "cubemapa" => Some(Self::Cube),
            "image" | "mainimage" | "mainimg" | "main" | "img" => Some(Self::Image),
            _ => match ["buffer", "buff", "buf"].iter().find_map(|it| word.strip_prefix(it))? {
                "" => Some(Self::Buffer(0)),
                which => {
                    let [which] = *which.as_bytes() else { return None };
                    let place = |all: &[u8]| all.iter().position(|it| *it == which);
                    Some(Self::Buffer(place(b"abcd").or(place(b"01234"))? as u8))
                }
            },
        };
        let ends = (1..=words.len()).rev();
        let mut spans = ends.flat_map(|end| [end.saturating_sub(2)..end, end - 1..end]);
        let (tab, span) =
            spans.find_map(|span| Some((named(&words[span.clone()].concat())?, span)))?;
        words.drain(span);
        // A number only puts the files in order.
        words.retain(|word| word.parse::<u32>().is_err() || words_have_letters(path));
        Some((tab, words.concat()))
    }

    /// The same for one of several files, where a letter may be enough: `sea_a.glsl` beside
    /// `sea.glsl`, or `BA.glsl` beside `Image.glsl`.
    pub(super) fn among(path: &Path, all: &[impl AsRef<Path>]) -> Option<(Self, String)> {
        Self::of(path).or_else(|| {
            let has = |words: &[&str]| {
                let mut siblings =
                    all.iter().filter(|it| it.as_ref().extension() == path.extension());
                siblings.any(|it| stem(it.as_ref()) == words)
            };
            let words = stem(path);
            let words: Vec<_> = words.iter().map(String::as_str).collect();
            let (last, rest) = words.split_last()?;
            let letter = match *last.as_bytes() {
                [letter @ b'a'..=b'd'] if has(rest) && has(&[rest, &["a"]].concat()) => letter,
                [b'b', letter @ b'a'..=b'd'] if rest.is_empty() && has(&["image"]) => letter,
                _ => return None,
            };
            Some((Self::Buffer(letter - b'a'), rest.concat()))
        })
    }
}

/// The tab that is all that a text names, as in `Inputs of Buffer A (bufa.glsl):`.
pub(super) fn heading(text: &str) -> Option<Tab> {
    const FILLERS: &str = "in for of the set setup inputs channels settings reads uses";
    let mut words = split_words(Some(text).filter(|it| it.len() < 80)?);
    words.retain(|word| !FILLERS.split(' ').any(|it| it == word));
    let of = |text: &str| Tab::of(Path::new(text));
    let (tab, rest) = of(&format!(" {}", words.join(" ")))?;
    (rest.is_empty() || of(&rest) == Some((tab, String::new()))).then_some(tab)
}

/// 1 for `Buffer B`, `u_bufferB` or `u_channel1`.
pub(super) fn buffer_number(name: &str) -> Option<u8> {
    let name = &name.replace("u_channel", "buffer");
    let is_lettered = !name.to_lowercase().ends_with("buffer");
    match Tab::of(Path::new(name)) {
        Some((Tab::Buffer(number), _)) if is_lettered => Some(number),
        _ => (name.strip_prefix("Buffer ")?.bytes().next()?).checked_sub(b'A'),
    }
}

/// All that is in a file's folder, in order, and spelt as its path is.
pub(super) fn siblings(file: &Path) -> Vec<PathBuf> {
    let entries = folder_of(file).read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| file.with_file_name(entry.file_name())).collect();
    paths.sort();
    paths
}

/// The words of a file's name, without its ending.
fn stem(path: &Path) -> Vec<String> {
    split_words(&path.file_stem().unwrap_or_default().to_string_lossy())
}

/// Whether a name starts with a letter, so that a number in it is part of the project's name.
fn words_have_letters(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(char::is_alphabetic))
}

impl fmt::Display for Tab {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Buffer(index) => write!(f, "Buffer {}", char::from(b'A' + index)),
            Self::Cube => f.write_str(cube::NAME),
            other => write!(f, "{other:?}"),
        }
    }
}

/// Some save GLSL as `.wgsl`, for their editor's sake.
const ENDINGS: [&str; 9] =
    ["glsl", "frag", "fs", "fsh", "fragment", "txt", "essl", "shader", "wgsl"];

pub(super) fn may_be_shader(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_known = |ending: &str| ENDINGS.contains(&ending) || ending == "shadertoy";
    !is_hidden
        && match path.extension() {
            Some(ending) if ending != "cpp" => is_known(&ending.to_string_lossy().to_lowercase()),
            // Some save tabs as C++ for their editor's sake. Then `main` is more likely a program.
            _ => {
                Tab::of(path).is_some()
                    && path.file_stem() != Some("main".as_ref())
                    && path.is_file()
            }
        }
}

/// The projects among the files of one folder, each with its Image last. `has_entry` says whether
/// a file has the word `mainImage`.
pub fn projects(files: &[PathBuf], has_entry: &dyn Fn(&Path) -> bool) -> Vec<Vec<PathBuf>> {
    let mut groups = BTreeMap::<String, BTreeMap<Tab, PathBuf>>::new();
    let mut others = Vec::new();
    // Beside other shaders, C++ is the code of their host.
    let is_cpp = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "cpp");
    let mut shaders: Vec<_> = files.iter().filter(|path| may_be_shader(path)).collect();
    if shaders.iter().any(|path| is_cpp(path))
        && shaders.iter().any(|path| !is_cpp(path) && has_entry(path))
    {
        shaders.retain(|path| !is_cpp(path));
    }
    for path in shaders {
        match Tab::among(path, files) {
            // These tabs have entries of other names, so this is a shader about sound or a cube.
            Some((Tab::Sound | Tab::Cube, _)) if has_entry(path) => others.push(path),
            Some((tab, key)) => {
                _ = groups.entry(key).or_default().entry(tab).or_insert(path.clone())
            }
            None => others.push(path),
        }
    }
    // A buffer with a remark in its name, such as `BufferA (scene)`, fills a gap in the one project.
    let with_image: Vec<_> =
        groups.keys().filter(|it| groups[*it].contains_key(&Tab::Image)).collect();
    if let [key] = with_image[..] {
        let key = key.clone();
        let last = groups[&key].keys().rfind(|it| matches!(it, Tab::Buffer(_))).copied();
        let mut project = groups.remove(&key).unwrap_or_default();
        groups.retain(|_, tabs| {
            let fills_gap = |(tab, path): (&Tab, &PathBuf)| {
                Some(*tab) < last && !project.contains_key(tab) && has_entry(path)
            };
            let joins = tabs.iter().all(fills_gap);
            project.extend(tabs.clone().into_iter().filter(|_| joins));
            !joins
        });
        groups.insert(key, project);
    }
    let is_alone = groups.len() == 1;
    let whole = |(key, mut tabs): (String, BTreeMap<Tab, PathBuf>)| {
        // The Image often has just the project's name.
        let namesake = others.iter().find(|path| stem(path).concat() == key);
        let has_buffer = tabs.keys().any(|tab| matches!(tab, Tab::Buffer(_)));
        let is_open =
            is_alone && (has_buffer || others.len() == 1) && !tabs.contains_key(&Tab::Image);
        let mut wholes = others.iter().filter(|path| is_open && has_entry(path));
        let only = wholes.next().filter(|_| wholes.next().is_none());
        if let Some(path) = namesake.or(only).filter(|path| has_entry(path)) {
            tabs.entry(Tab::Image).or_insert((*path).clone());
        }
        let is_project = tabs.len() > 1
            && tabs.contains_key(&Tab::Image)
            && tabs.values().any(|path| has_entry(path));
        is_project.then(|| tabs.into_values().collect())
    };
    groups.into_iter().filter_map(whole).collect()
}
