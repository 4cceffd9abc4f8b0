//! What each channel of a tab reads, where the files were saved without Shadertoy's menus.

pub mod clues;
pub mod search;

use std::path::Path;

use anyhow::Result;
use rustc_hash::FxHashSet;

use self::clues::{CHANNELS, Usage};
use self::search::{Choice, MEDIA, Project, Wiring};
use super::file_names::{buffer_number, siblings};
use super::{Draft, export, manifest, remarks, stand_ins};
use crate::tools::driver::Sampling;
use crate::tools::passes::{Channel, Input};
use crate::tools::session::Session;

/// The most wirings that are drawn to find one that shows something.
const MOST_TRIALS: usize = 12;
/// What is added to the fitted weights. A buffer in a stand-in's place mostly draws black, which the
/// trials find, but a stand-in in a buffer's place hides the scene. In doubt, channel 0 is Buffer A.
const LEANINGS: &str = "pass.any buffer=0.6 same_number=0.3\npass.image buffer=0.5";

/// Connects each channel as a remark or its name says, or else as is likeliest.
pub(super) fn channels(session: &Session, drafts: &mut [Draft]) -> Result<()> {
    let numbers: Vec<_> = drafts.iter().map_while(|draft| buffer_number(&draft.name)).collect();
    let names: Vec<_> = drafts[..numbers.len()].iter().map(|draft| draft.name.clone()).collect();
    if names.is_empty() && drafts.len() == 1 {
        return Ok(());
    }
    let mut passes = Vec::new();
    let image = Path::new(&drafts[drafts.len() - 1].sources[0].name);
    let beside = manifest::beside(session, image, &siblings(image));
    let (exports, beside): (Vec<_>, Vec<_>) =
        beside.iter().partition(|it| export::is_one(&it.text));
    let exported = exports.iter().find_map(|file| export::channels(session, file, drafts));
    let beside: Vec<_> = beside.iter().map(|file| manifest::remarks(&file.text)).collect();
    for index in 0..drafts.len() {
        drafts[index].channels = match &exported {
            Some(all) => all[index].clone(),
            None => remarks::channels(session, &drafts[index], (drafts, &beside), &names),
        };
        passes.push(read(session, &drafts[index])?);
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
    let text = [include_str!("weights.txt"), LEANINGS].concat();
    let weights = search::read_weights(&text);
    let mut wirings = project.search(&weights);
    // Wirings that differ only in their stand-ins are not worth a trial each, unless just one is an image.
    let mut seen = FxHashSet::default();
    let buffer =
        |choice: &Choice| if let Choice::Buffer(index) = *choice { Some(index) } else { None };
    let kind = |choice: &Choice| match *choice {
        Choice::Medium(index) => Err(matches!(MEDIA[index], "keyboard" | "music" | "nothing")),
        Choice::Buffer(index) => Ok(index),
    };
    wirings.retain(|it| seen.insert(it.choices.iter().map(kind).collect::<Vec<_>>()));
    // An Image that reads a stand-in in place of a buffer shows something, but not the scene.
    let image_buffers = |wiring: &Wiring| {
        let slots = project.slots.iter().zip(&wiring.choices);
        slots.filter(|(slot, choice)| slot.pass >= names.len() && buffer(choice).is_some()).count()
    };
    let least = image_buffers(&wirings[0]);
    wirings.retain(|it| image_buffers(it) >= least);
    wirings.truncate(MOST_TRIALS);
    for (place, slot) in project.slots.iter().enumerate() {
        let (draft, Usage { sampler, clues, words, .. }) = (&mut drafts[slot.pass], &slot.usage);
        // A name other than a channel's says more of the image that it wants.
        let is_image =
            buffer(&wirings[0].choices[place]).is_none() && !CHANNELS.contains(&&**sampler);
        if is_image || draft.channels.iter().any(|it| it.sampler == *sampler) {
            continue;
        }
        let mut inputs = wirings.iter().map(|wiring| match wiring.choices[place] {
            Choice::Buffer(index) => Input::Pass(names[index].clone()),
            Choice::Medium(_) if words.contains("dither") => stand_ins::of(sampler, "dither", "").0,
            // Most channels of this kind are a video or the webcam.
            Choice::Medium(index) if MEDIA[index] == "picture" => {
                stand_ins::of(sampler, "video", "").0
            }
            Choice::Medium(index) => stand_ins::of(sampler, MEDIA[index], "").0,
        });
        let mut channel = Channel::new(sampler, inputs.next().expect("the beam is never empty"));
        channel.alternatives = inputs.collect();
        if clues.contains("reads.mipmaps") {
            channel.sampling.filter = Sampling::IMAGE.filter;
        }
        draft.channels.push(Channel { is_guessed: true, ..channel });
    }
    Ok(())
}

fn read(session: &Session, draft: &Draft) -> Result<clues::Tab> {
    let defines = session.inputs.glsl.defines.iter();
    let mut text: String =
        defines.map(|(name, value)| format!("#define {name} {value}\n")).collect();
    for source in &draft.prelude.common {
        text += &(session.expanded(source)?.text + "\n");
    }
    Ok(clues::read(&text, &session.expanded(&draft.sources[0])?.text))
}
