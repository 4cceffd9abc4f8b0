//! The JSON that Shadertoy exports, and that its API answers with.

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

use super::{Draft, Tab, common, stand_ins};
use crate::finding::Finding;
use crate::tools::driver::Sampling;
use crate::tools::glsl::{Source, Stage};
use crate::tools::passes::{Channel, Input};
use crate::tools::session::{Inputs, Session};

#[derive(Default, Deserialize)]
#[serde(default)]
struct RenderPass {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    code: String,
    inputs: Vec<Connection>,
    outputs: Vec<Connection>,
}

/// The API has other names than the export for two of these, and some archives have both.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Connection {
    id: Value,
    channel: usize,
    #[serde(rename = "type")]
    kind: Option<String>,
    ctype: Option<String>,
    filepath: Option<String>,
    src: Option<String>,
    sampler: Value,
}

pub(super) fn may_be_one(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"))
}

pub fn is_export(source: &Source) -> bool {
    may_be_one(Path::new(&source.name))
}

pub(super) fn is_one(text: &str) -> bool {
    text.contains("\"renderpass\"")
}

/// The channels that an export connects in each of these loose tabs, if they were saved from it:
/// it has the same tabs, and one of them has not been edited since.
pub(super) fn channels(
    session: &Session,
    file: &Source,
    tabs: &[Draft],
) -> Option<Vec<Vec<Channel>>> {
    let is_kept = |pass: &RenderPass| {
        tabs.iter()
            .any(|tab| tab.sources[0].text.split_whitespace().eq(pass.code.split_whitespace()))
    };
    let passes = render_passes(session, file).ok().filter(|all| all.iter().any(is_kept))?;
    let exported = drafts(session, file, &passes).ok()?;
    let has_same_tabs = exported.iter().map(|it| &it.name).eq(tabs.iter().map(|it| &it.name));
    let connected = |draft: Draft| {
        draft.channels.into_iter().filter(|it| !matches!(it.input, Input::Empty)).collect()
    };
    has_same_tabs.then(|| exported.into_iter().map(connected).collect())
}

pub(super) fn read(session: &Session, file: &Source) -> Result<Vec<Draft>> {
    let passes = render_passes(session, file).map_err(|error| error.in_file(&file.name))?;
    drafts(session, file, &passes)
}

fn drafts(session: &Session, file: &Source, passes: &[RenderPass]) -> Result<Vec<Draft>> {
    let mut with_tabs = Vec::new();
    for pass in passes {
        let named = Tab::of(Path::new(&pass.name)).map(|(tab, _)| tab);
        let so_far = with_tabs.iter().filter(|(tab, _)| matches!(tab, Tab::Buffer(_))).count();
        let tab = match (pass.kind.as_str(), pass.buffer().or(named)) {
            ("common", _) => Tab::Common,
            ("sound", _) => Tab::Sound,
            ("cubemap", _) => Tab::Cube,
            ("buffer", Some(tab @ Tab::Buffer(_))) => tab,
            ("buffer", _) => Tab::Buffer(so_far.min(25) as u8),
            _ => Tab::Image,
        };
        if with_tabs.iter().any(|(other, _)| *other == tab) {
            return Err(Finding::error(format!("it has {tab} twice")).in_file(&file.name).into());
        }
        with_tabs.push((tab, pass));
    }
    with_tabs.sort_by_key(|(tab, _)| *tab);
    let source = |(tab, pass): &(Tab, &RenderPass)| {
        let (name, text) = (format!("{}/{tab}", file.name), pass.code.clone());
        (*tab, Source { name, stage: Stage::Fragment, text })
    };
    let mut drafts = common::drafts(session, with_tabs.iter().map(source).collect())?;
    for (tab, pass) in &with_tabs {
        let Some(draft) = drafts.iter_mut().find(|it| it.name == tab.to_string()) else { continue };
        // A channel that nothing is connected to is black.
        let empty = |number| Channel::new(format!("iChannel{number}"), Input::Empty);
        draft.channels = (0..4).map(empty).collect();
        for input in pass.inputs.iter().filter(|input| input.channel < 4) {
            input.connect(session, Path::new(&file.name), &with_tabs, draft);
        }
    }
    Ok(drafts)
}

fn render_passes(session: &Session, file: &Source) -> Result<Vec<RenderPass>, Finding> {
    let json: Value = serde_json::from_str(&file.text).map_err(|error| {
        Finding::error(format!("this is not valid JSON: {error}")).at_line(error.line().max(1))
    })?;
    let inner = ["Shader", "shaders"].iter().find_map(|key| json.get(key)).unwrap_or(&json);
    let all = inner.as_array().map_or(std::slice::from_ref(inner), Vec::as_slice);
    if all.len() > 1 {
        let warning = format!("this holds {} projects, and only the first is drawn", all.len());
        session.report(Finding::warning(warning).in_file(&file.name));
    }
    let project = all.first().map(|first| first.get("Shader").unwrap_or(first));
    let other = |why: &dyn std::fmt::Display| {
        Finding::error(format!("this is no export from Shadertoy: {why}"))
    };
    let passes = project.and_then(|it| it.get("renderpass"));
    Vec::deserialize(passes.ok_or_else(|| other(&"it has no `renderpass`"))?)
        .map_err(|it| other(&it))
}

impl RenderPass {
    fn buffer(&self) -> Option<Tab> {
        self.outputs.first()?.buffer()
    }
}

impl Connection {
    /// The site has a fixed id for each buffer, as a word or as a number.
    fn buffer(&self) -> Option<Tab> {
        let ids = ["4dXGR8", "XsXGR8", "4sXGR8", "XdfGR8"];
        let is_it = |index: &u8| self.id == ids[*index as usize] || self.id == 257 + *index as u64;
        (0..4).find(is_it).map(Tab::Buffer)
    }

    fn connect(
        &self,
        session: &Session,
        json: &Path,
        tabs: &[(Tab, &RenderPass)],
        draft: &mut Draft,
    ) {
        let sampler = format!("iChannel{}", self.channel);
        let kind = self.kind.as_deref().or(self.ctype.as_deref()).unwrap_or_default();
        let address = self.filepath.as_deref().or(self.src.as_deref()).unwrap_or_default();
        match kind {
            "cubemap" => draft.prelude.lines.push(format!("uniform samplerCube {sampler};")),
            "volume" => draft.prelude.lines.push(format!("uniform sampler3D {sampler};")),
            _ => {}
        }
        let writes_it = |(tab, pass): &&(Tab, &RenderPass)| {
            matches!(tab, Tab::Buffer(_) | Tab::Cube)
                && (self.buffer() == Some(*tab) || pass.outputs.iter().any(|it| it.id == self.id))
        };
        // Only the file's own name counts, so an address leads nowhere but beside the export.
        let name = Path::new(address).file_name().unwrap_or_default();
        let local = [json.with_file_name(name), json.with_file_name("media").join("a").join(name)];
        let local = local
            .into_iter()
            .find(|path| Inputs::is_image(path) && path.is_file() && session.has_file(path));
        let written = tabs.iter().find(writes_it).map(|(tab, _)| Input::Pass(tab.to_string()));
        let input = match (kind, local) {
            ("buffer", _) => written.unwrap_or(Input::Empty),
            ("cubemap", _) if let Some(input) = written => input,
            (_, Some(path)) if self.sampler["vflip"] == "false" => Input::TopRowFirst(path),
            (_, Some(path)) => Input::File(path),
            _ => {
                let (input, note) = stand_ins::of(&sampler, kind, address);
                session.report(note.in_file(&draft.sources[0].name));
                input
            }
        };
        let filter = match self.sampler["filter"].as_str() {
            Some("nearest") => Sampling::NEAREST,
            Some("mipmap") => Sampling::IMAGE,
            _ => Sampling::LINEAR,
        };
        let wrap =
            if self.sampler["wrap"] == "repeat" { glow::REPEAT } else { glow::CLAMP_TO_EDGE };
        draft.connect(Channel {
            sampling: Sampling { wrap: Some(wrap), ..filter },
            ..Channel::new(sampler, input)
        });
    }
}
