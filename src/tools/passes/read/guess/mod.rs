//! What each channel of a tab reads, where the files were saved without Shadertoy's menus.

pub mod clues;
pub mod search;

use std::path::Path;

use anyhow::Result;

use self::clues::{CHANNELS, Usage};
use self::search::{Choice, MEDIA, Project};
use super::{Draft, Tab, remarks, stand_ins};
use crate::tools::driver::Sampling;
use crate::tools::passes::{Channel, Input};
use crate::tools::session::Session;

/// Connects each channel as a remark or its name says, or else as is likeliest.
pub(super) fn channels(session: &Session, drafts: &mut [Draft]) -> Result<()> {
    let numbers: Vec<_> = drafts.iter().map_while(|draft| buffer_number(&draft.name)).collect();
    let names: Vec<_> = drafts[..numbers.len()].iter().map(|draft| draft.name.clone()).collect();
    if names.is_empty() {
        return Ok(());
    }
    let mut passes = Vec::new();
    for draft in drafts.iter_mut() {
        draft.channels = remarks::channels(session, draft, &names);
        passes.push(usages(session, draft)?);
    }
    let mut project = Project::new(&passes, &numbers);
    for slot in &mut project.slots {
        let sampler = &slot.usage.sampler;
        let remark = drafts[slot.pass].channels.iter().find(|it| it.sampler == *sampler);
        let buffer = match remark {
            Some(channel) => names.iter().position(|name| Some(&**name) == channel.pass()),
            None => numbers.iter().position(|number| Some(*number) == buffer_number(sampler)),
        };
        slot.stated = buffer.map(Choice::Buffer).or(remark.map(|_| Choice::Medium(0)));
    }
    let best = project.search(&search::read_weights(include_str!("weights.txt"))).remove(0);
    for (slot, choice) in project.slots.iter().zip(best.choices) {
        let (draft, Usage { sampler, clues, .. }) = (&mut drafts[slot.pass], &slot.usage);
        let input = match choice {
            _ if draft.channels.iter().any(|it| it.sampler == *sampler) => continue,
            Choice::Buffer(index) => Input::Pass(names[index].clone()),
            // Its name says more of the image that it wants.
            Choice::Medium(_) if !CHANNELS.contains(&&**sampler) => continue,
            Choice::Medium(index) => stand_ins::of(sampler, MEDIA[index], "").0,
        };
        let mut channel = Channel::new(sampler, input);
        if clues.contains("reads.mipmaps") {
            channel.sampling.filter = Sampling::IMAGE.filter;
        }
        draft.guessed.push(sampler.clone());
        draft.channels.push(channel);
    }
    Ok(())
}

/// 1 for `Buffer B` or `u_bufferB`.
fn buffer_number(name: &str) -> Option<u8> {
    let is_lettered = !name.to_lowercase().ends_with("buffer");
    match Tab::of(Path::new(name)) {
        Some((Tab::Buffer(number), _)) if is_lettered => Some(number),
        _ => (name.strip_prefix("Buffer ")?.bytes().next()?).checked_sub(b'A'),
    }
}

fn usages(session: &Session, draft: &Draft) -> Result<Vec<Usage>> {
    let defines = session.inputs.glsl.defines.iter();
    let mut text: String =
        defines.map(|(name, value)| format!("#define {name} {value}\n")).collect();
    for source in draft.prelude.common.iter().chain(&draft.sources) {
        text += &(session.expanded(source)?.text + "\n");
    }
    Ok(clues::usages(&text))
}
