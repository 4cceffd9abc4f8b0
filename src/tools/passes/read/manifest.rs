//! The files beside a project's tabs that say how it is set up: a README, or the JSON of a host.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::file_names::heading;
use super::{Tab, directives, export, may_be_shader};
use crate::lesson::Asset;
use crate::tools::glsl::{Source, Stage};
use crate::tools::session::Session;

const STEMS: [&str; 8] =
    ["readme", "inputs", "channels", "setup", "config", "project", "manifest", "meta"];

/// A string of a host's JSON that lies within a tab, and perhaps there within a channel. Each of
/// those is named by a key or by a field.
struct Entry<'a> {
    tab: Tab,
    channel: Option<u64>,
    value: &'a str,
    /// The filter and the wrapping of the objects that it is in.
    sampling: Vec<&'a str>,
}

/// Those of `all` in an Image's folder that have a usual name or the Image's own, and its one JSON file.
pub fn beside(session: &Session, image: &Path, all: &[PathBuf]) -> Vec<Source> {
    let namesakes =
        |path: &Path| all.iter().filter(|it| it.file_prefix() == path.file_prefix()).count();
    let is_only_json = all.iter().filter(|it| export::may_be_one(it)).count() == 1;
    let is_one = |path: &&PathBuf| {
        let stem = path.file_stem().unwrap_or_default();
        let is_its_json = export::may_be_one(path)
            && (stem == "shadertoy"
                || path.file_prefix() == image.file_prefix()
                || is_only_json && namesakes(path) == 1);
        let is_named = STEMS.iter().any(|it| stem.eq_ignore_ascii_case(it));
        (is_its_json || is_named) && session.assets.has_file(path)
    };
    let read = |path: &PathBuf| {
        let text = session.assets.shader_text(&Asset::on_disk(path)).ok()?;
        Some(Source { name: path.display().to_string(), stage: Stage::Fragment, text })
    };
    all.iter().filter(is_one).filter_map(read).collect()
}

/// The text of one of them. JSON becomes a line such as `Image: iChannel0 = buf_a` for each string.
pub fn remarks(text: &str) -> String {
    let Ok(json) = serde_json::from_str(text) else { return text.to_owned() };
    let line = |Entry { tab, channel, value, sampling }: Entry| {
        Some(format!("{tab}: iChannel{} = {value} {}\n", channel?, sampling.join(" ")))
    };
    entries(&json, None, None).into_iter().filter_map(line).collect()
}

/// The file that a host's JSON names for each tab, as in `{"BufferA": {"path": "move.glsl"}}`.
pub fn files(path: &Path, text: &str, is_there: impl Fn(&Path) -> bool) -> Vec<(Tab, PathBuf)> {
    if export::is_one(text) {
        return Vec::new();
    }
    let json = serde_json::from_str(text).unwrap_or_default();
    let file = |Entry { tab, channel, value, .. }: Entry| {
        let name = Path::new(value);
        let is_shader = channel.is_none() && name.extension().is_some() && may_be_shader(name);
        // `@/` is the editor's folder, which is one of those above.
        let address = Some(value.trim_start_matches("@/")).filter(|_| is_shader)?;
        Some((tab, directives::local(path, address, &is_there)?))
    };
    entries(&json, None, None).into_iter().filter_map(file).collect()
}

/// The tabs of the project whose Image this is, in their order, if a host's JSON names its buffers' files.
pub fn project(session: &Session, image: &Path, all: &[PathBuf]) -> Option<Vec<(Tab, PathBuf)>> {
    beside(session, image, all).iter().find_map(|json| {
        let (path, is_there) = (Path::new(&json.name), |it: &Path| session.assets.has_file(it));
        let mut tabs = files(path, &json.text, is_there);
        let named = tabs.extract_if(.., |(tab, _)| *tab == Tab::Image).last();
        let is_its_image = match named {
            Some((_, named)) => same_file::is_same_file(named, image).unwrap_or(false),
            None => path.file_prefix() == image.file_prefix(),
        };
        tabs.sort();
        let is_whole = tabs.iter().any(|(tab, _)| matches!(tab, Tab::Buffer(_)))
            && tabs.iter().all(|(_, file)| is_there(file))
            && tabs.is_sorted_by(|a, b| a.0 < b.0);
        tabs.push((Tab::Image, image.to_owned()));
        (is_its_image && is_whole).then_some(tabs)
    })
}

fn entries(json: &Value, tab: Option<Tab>, channel: Option<u64>) -> Vec<Entry<'_>> {
    match (json, tab) {
        (Value::String(value), Some(tab)) => {
            vec![Entry { tab, channel, value, sampling: Vec::new() }]
        }
        (Value::Array(all), _) => all.iter().flat_map(|it| entries(it, tab, channel)).collect(),
        (Value::Object(fields), _) => {
            let name = ["name", "id"].iter().find_map(|key| heading(fields.get(*key)?.as_str()?));
            let channel = channel.or_else(|| fields.get("channel")?.as_u64());
            let within = |(key, value): (&String, _)| {
                let number = key.to_lowercase().replace("ichannel", "").replace("channel", "");
                entries(value, tab.or(name).or(heading(key)), channel.or(number.parse().ok()))
            };
            let mut found: Vec<_> = fields.iter().flat_map(within).collect();
            let sampling = ["filter", "wrap"].iter().filter_map(|key| fields.get(*key)?.as_str());
            found.iter_mut().for_each(|entry| entry.sampling.extend(sampling.clone()));
            found
        }
        _ => Vec::new(),
    }
}
