//! The `#iChannel` and `#iVertex` lines of VS Code's shader-toy.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Draft, may_be_shader, stand_ins};
use crate::finding::Finding;
use crate::lesson::Asset;
use crate::tools::driver::Sampling;
use crate::tools::glsl::include::in_any_case;
use crate::tools::glsl::{Stage, editor_lines};
use crate::tools::passes::{Channel, Input};
use crate::tools::session::{Inputs, Session};

/// What `{}` stands for in the names of a cube map's faces, from +X to -Z.
const FACES: [[&str; 6]; 4] = [
    ["e", "w", "u", "d", "n", "s"],
    ["east", "west", "up", "down", "north", "south"],
    ["px", "nx", "py", "ny", "pz", "nz"],
    ["posx", "negx", "posy", "negy", "posz", "negz"],
];

/// `#iChannel0::WrapMode "Repeat"` as `iChannel0`, `WrapMode` and `Repeat`.
fn parts(line: &str) -> (&str, &str, &str) {
    let (head, rest) = line[1..].split_once(['"', '\'', ' ', '\t']).unwrap_or((&line[1..], ""));
    let (name, setting) = head.split_once("::").unwrap_or((head, ""));
    let value = rest.trim_start_matches([' ', '\t', '"', '\'']).split(['"', '\'']).next();
    (name, setting, value.unwrap_or_default().trim())
}

/// The file that an address names, unless that is on another machine.
pub(super) fn local(
    from: &Path,
    address: &str,
    is_there: impl Fn(&Path) -> bool,
) -> Option<PathBuf> {
    let name = ["file://", "buf://", "glsl://"].iter().find_map(|it| address.strip_prefix(it));
    let name = name.unwrap_or(address).replace('\\', "/");
    // On Windows, two slashes begin the name of a server.
    if name.contains("://") || name.starts_with("//") {
        return None;
    }
    // The extension also looks in the editor's folder, which is mostly one of those above.
    let name = name.trim_start_matches("./");
    let above = folders_above(from).map(|folder| folder.join(name));
    // A path on the author's own machine ends as the file's does here.
    let is_absolute = name.starts_with('/') || name.get(1..3) == Some(":/");
    let ends = name.match_indices('/').filter(|_| is_absolute).map(|(at, _)| &name[at + 1..]);
    let moved = ends.flat_map(|end| folders_above(from).map(move |folder| folder.join(end)));
    let exact = above.chain(moved);
    let mut places = exact.clone().chain(exact.filter_map(|path| in_any_case(&path)));
    Some(places.find(|path| is_there(path)).unwrap_or_else(|| from.with_file_name(name)))
}

/// A file's folder and each one above it, also beyond the working directory.
fn folders_above(file: &Path) -> impl Iterator<Item = PathBuf> + Clone {
    let depth = std::path::absolute(file).map_or(1, |path| path.ancestors().count() - 1);
    let up = |folder: &PathBuf| match folder.file_name() {
        Some(_) => folder.parent().map(Path::to_owned),
        None => Some(folder.join("..")),
    };
    std::iter::successors(file.parent().map(Path::to_owned), up).take(depth)
}

/// The other files that the directives of a shader name.
pub fn named_files(path: &Path, text: &str) -> Vec<PathBuf> {
    let lines = editor_lines(text).into_iter().map(|line| parts(&text[line]));
    let files = lines.filter(|(_, setting, _)| setting.is_empty());
    files
        .filter_map(|(.., address)| local(path, address, Path::is_file))
        .filter(|file| file != path)
        .collect()
}

/// Connects the channels that a pass states. Gives those that are to read the pass of a file.
pub(super) fn read(session: &Session, draft: &mut Draft) -> Result<Vec<(String, PathBuf)>> {
    let may_have_some = |text: &str| {
        text.contains("#iChannel")
            || text.contains("#iVertex")
            || text.contains("iChannel") && text.contains("#include")
    };
    let Some(source) = draft.sources.iter().find(|source| may_have_some(&source.text)) else {
        return Ok(Vec::new());
    };
    let shader = session.expanded(source)?;
    let mut lines = editor_lines(&shader.text);
    lines.sort_by_key(|line| !parts(&shader.text[line.clone()]).1.is_empty());
    let mut files = Vec::new();
    for line in lines {
        let at = |finding| shader.point(line.clone(), finding);
        let from = shader.origin(line.start).map_or(&*shader.name, |origin| &origin.file);
        let (sampler, setting, value) = parts(&shader.text[line.clone()]);
        let path = local(Path::new(from), value, |path| session.assets.has_file(path));
        if sampler == "iVertex" {
            let remote = || at(Finding::error("glprimer fetches nothing: name a file on disk"));
            let file = Asset::on_disk(path.ok_or_else(remote)?);
            draft.sources.push(session.source(Stage::Vertex, &file)?);
        } else if !sampler.starts_with("iChannel") {
            continue;
        } else if !setting.is_empty() {
            let channel = draft.channels.iter_mut().find(|channel| channel.sampler == sampler);
            if channel.is_some_and(|channel| apply(&mut channel.sampling, setting, value).is_none())
            {
                session.report(at(Finding::warning(format!("{setting} cannot be `{value}`"))));
            }
        } else if value.is_empty() {
            return Err(at(Finding::error("this needs a file or \"self\", in quotes")).into());
        } else {
            let is_self = value.trim_start_matches("file://") == "self";
            // The extension runs any text, whatever its ending.
            let has_entry = |path: &Path| {
                let text = || session.assets.shader_text(&Asset::on_disk(path)).unwrap_or_default();
                !Inputs::is_image(path)
                    && kind_of(value) == "picture"
                    && text().contains("mainImage")
            };
            let is_shader = path.as_deref().is_some_and(|it| may_be_shader(it) || has_entry(it));
            let input = match path {
                _ if is_self => Input::Pass(draft.name.clone()),
                Some(path) if is_shader => {
                    session.text_at(&Asset::on_disk(&path)).map_err(|error| {
                        at(Finding::error(format!("{}: {}", path.display(), error.message)))
                    })?;
                    files.push((sampler.to_owned(), path));
                    Input::Pass(draft.name.clone())
                }
                path => path.and_then(|path| image(session, &path)).unwrap_or_else(|| {
                    let (input, note) = stand_ins::of(sampler, kind_of(value), value);
                    session.report(at(note));
                    input
                }),
            };
            let mut channel = Channel::new(sampler, input);
            channel.sampling.filter = Sampling::LINEAR.filter;
            draft.connect(channel);
        }
    }
    Ok(files)
}

/// Shadertoy's word for what an address holds.
fn kind_of(address: &str) -> &'static str {
    match address.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
        "mp3" | "ogg" | "wav" | "flac" | "m4a" => "music",
        "mp4" | "webm" | "ogv" | "mov" => "video",
        _ if address.contains("{}") => "cubemap",
        _ => "picture",
    }
}

fn image(session: &Session, path: &Path) -> Option<Input> {
    let is_there = |path: &Path| Inputs::is_image(path) && session.has_file(path);
    let name = path.to_string_lossy();
    if !name.contains("{}") {
        return is_there(path).then(|| Input::File(path.to_owned()));
    }
    let faces = FACES.map(|faces| faces.map(|face| PathBuf::from(name.replace("{}", face))));
    faces
        .into_iter()
        .find(|faces| faces.iter().all(|face| is_there(face)))
        .map(|it| Input::Faces(it.into()))
}

fn apply(sampling: &mut Sampling, setting: &str, value: &str) -> Option<()> {
    let filter = sampling.filter.as_mut()?;
    match (setting, value) {
        ("Type", "CubeMap" | "Texture2D") => {}
        ("WrapMode", "Repeat") => sampling.wrap = Some(glow::REPEAT),
        ("WrapMode", "Clamp") => sampling.wrap = Some(glow::CLAMP_TO_EDGE),
        ("WrapMode", "Mirror") => sampling.wrap = Some(glow::MIRRORED_REPEAT),
        ("MagFilter", "Nearest") => filter.magnify = glow::NEAREST,
        ("MagFilter", "Linear") => filter.magnify = glow::LINEAR,
        ("MinFilter", "Nearest") => filter.minify = glow::NEAREST,
        ("MinFilter", "Linear") => filter.minify = glow::LINEAR,
        ("MinFilter", "NearestMipMapNearest") => filter.minify = glow::NEAREST_MIPMAP_NEAREST,
        ("MinFilter", "NearestMipMapLinear") => filter.minify = glow::NEAREST_MIPMAP_LINEAR,
        ("MinFilter", "LinearMipMapNearest") => filter.minify = glow::LINEAR_MIPMAP_NEAREST,
        ("MinFilter", "LinearMipMapLinear") => filter.minify = glow::LINEAR_MIPMAP_LINEAR,
        _ => return None,
    }
    Some(())
}

/// Puts each pass that is just a file after those that it reads, as far as a cycle allows.
pub(super) fn sort(drafts: &mut Vec<Draft>) {
    fn place(index: usize, waiting: &mut Vec<Draft>, sorted: &mut Vec<Draft>) {
        let draft = waiting.remove(index);
        for name in draft.channels.iter().filter_map(Channel::pass) {
            let is_it = |other: &Draft| other.name == name && other.is_only_read;
            if let Some(index) = waiting.iter().position(is_it) {
                place(index, waiting, sorted);
            }
        }
        sorted.push(draft);
    }
    let mut waiting = std::mem::take(drafts);
    while let Some(index) = waiting.iter().position(|draft| !draft.is_only_read) {
        place(index, &mut waiting, drafts);
    }
}
