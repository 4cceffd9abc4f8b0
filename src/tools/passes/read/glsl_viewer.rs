//! glslViewer's passes, each of which is the one fragment shader with another macro defined.

use std::collections::BTreeSet;

use anyhow::Result;
use glam::UVec2;

use super::Draft;
use crate::finding::Finding;
use crate::tools::driver::Sampling;
use crate::tools::glsl::syntax::{directives, tokens};
use crate::tools::glsl::{Prelude, Source, Stage};
use crate::tools::passes::{Channel, Input, Kind, Size, shadow};
use crate::tools::session::Session;

/// How the macros and the samplers of each kind of buffer begin, in the order in which they run.
const BUFFERS: [(&str, &str); 2] = [("BUFFER_", "u_buffer"), ("DOUBLE_BUFFER_", "u_doubleBuffer")];
const FILTER: &str = "POSTPROCESSING";

/// The scene, after the buffers and before the filter that its fragment shader tests for.
pub(super) fn read(session: &Session, mut scene: Draft) -> Result<Vec<Draft>> {
    let says = |words: &str| scene.sources.iter().any(|source| source.text.contains(words));
    if says("u_lightShadowMap") && says("LIGHT_SHADOWMAP") && !says("define LIGHT_SHADOWMAP") {
        let size = format!("#define LIGHT_SHADOWMAP_SIZE {}.0", shadow::SIZE.x);
        scene.prelude.lines = vec!["#define LIGHT_SHADOWMAP u_lightShadowMap".into(), size];
    }
    let fragments = || scene.sources.iter().filter(|source| source.stage == Stage::Fragment);
    let may_have_some =
        |it: &&Source| ["BUFFER_", FILTER, "uffer0"].iter().any(|word| it.text.contains(word));
    let Some(source) = fragments().find(may_have_some) else { return Ok(vec![scene]) };
    let shader = session.expanded(source)?;
    let tokens = tokens(&shader.text);
    let tests = directives(&tokens).filter(|line| line.name.contains("if"));
    let mut macros: BTreeSet<_> = tests.flat_map(|line| line.arguments).map(|it| it.text).collect();
    // What the shader or the user defines is a switch like any other.
    let own = directives(&tokens).filter(|line| line.name == "define").map(|line| line.word(0));
    for name in own.chain(session.inputs.glsl.defines.iter().map(|(name, _)| &**name)) {
        macros.remove(name);
    }

    let pass = |name: &str| {
        let prelude = Prelude { lines: vec![format!("#define {name} 1")], ..Prelude::default() };
        Draft { prelude, ..Draft::new(name, Kind::Fill, fragments().cloned().collect()) }
    };
    let (mut drafts, mut channels) = (Vec::new(), Vec::new());
    for (start, sampler) in BUFFERS {
        let numbers = macros.iter().filter_map(|name| name.strip_prefix(start)?.parse().ok());
        for number in numbers.collect::<BTreeSet<u32>>() {
            let (name, sampler) = (format!("{start}{number}"), format!("{sampler}{number}"));
            let size = size(&shader.text, &sampler).map_err(|it| it.in_file(&source.name))?;
            drafts.push(Draft { size, ..pass(&name) });
            let sampling = Sampling { wrap: Some(glow::REPEAT), ..Sampling::LINEAR };
            channels.push(Channel { sampling, ..Channel::new(sampler, Input::Pass(name)) });
        }
    }
    // Other engines have a macro of this name too, and no `u_scene`.
    let has_filter = macros.contains(FILTER) && shader.text.contains("u_scene");
    let filter = has_filter.then(|| Draft { is_filter: true, ..pass(FILTER) });
    drafts.push(scene);
    drafts.extend(filter);
    drafts.iter_mut().for_each(|draft| draft.channels.clone_from(&channels));
    Ok(drafts)
}

/// A comment after a buffer's sampler gives its size, as `// 256x256` or as a share like `// 0.5`.
fn size(text: &str, sampler: &str) -> Result<Size, Finding> {
    let comment = |line| str::split_once(line, &format!("{sampler};"))?.1.trim().strip_prefix("//");
    let word = text.lines().find_map(comment).and_then(|it| it.split_whitespace().next());
    let word = word.unwrap_or_default();
    let fixed =
        word.split_once('x').and_then(|(x, y)| Some(UVec2::new(x.parse().ok()?, y.parse().ok()?)));
    match (fixed, word.parse::<f32>()) {
        (Some(size), _) if size.min_element() > 0 => Ok(Size::Fixed(size)),
        (None, Ok(scale)) if scale > 0.0 => Ok(Size::Scaled(scale)),
        (None, Err(_)) => Ok(Size::Picture),
        _ => Err(Finding::error(format!("`{sampler}` cannot have the size {word}"))),
    }
}
