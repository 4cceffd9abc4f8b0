//! The likeliest inputs for all channels of a project together.
//!
//! An input has traits, such as being the pass's own buffer. Each pair of a clue and a trait has a
//! weight, and a beam search looks for the wiring with the greatest sum.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::clues::{Tab, Usage};

const BEAM_WIDTH: usize = 48;

/// What a channel may read that is no buffer.
pub const MEDIA: [&str; 8] =
    ["texture", "noise", "picture", "cubemap", "keyboard", "font", "music", "nothing"];
/// The traits after those of [`MEDIA`], in the order in which [`Project::traits`] tests for them.
pub const OTHER_TRAITS: [&str; 42] = [
    "buffer",
    "own",
    "previous",
    "later",
    "first",
    "last",
    "same_number",
    "named",
    "same_place",
    "same_word",
    "holds_state",
    "reads_none",
    "next",
    "before_previous",
    "writes_word",
    "opaque",
    "long",
    "short",
    "longest",
    "uses_frame",
    "uses_mouse",
    "uses_time",
    "uses_normalize",
    "reads_one",
    "alike",
    "only_word",
    "nearest_words",
    "unread",
    "unread_previous",
    "ascending",
    "twice",
    "same_elsewhere",
    "other_elsewhere",
    "own_elsewhere",
    "reaches",
    "all_reached",
    "no_feedback",
    "mutual",
    "other_number",
    "as_twin",
    "unlike_twin",
    "own_as_twin",
];
pub const TRAITS: usize = MEDIA.len() + OTHER_TRAITS.len();

/// For each trait, what it counts.
pub type Weights = [f32; TRAITS];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    /// An index into [`MEDIA`].
    Medium(usize),
    /// The index of the pass.
    Buffer(usize),
}

/// One channel of one pass.
pub struct Slot {
    pub pass: usize,
    pub usage: Usage,
    /// What the author says that it reads.
    pub stated: Option<Choice>,
    /// For each buffer, the traits that do not depend on other slots, as bits.
    traits: Vec<u64>,
    /// For each slot, whether it is in another pass and is used in much the same way.
    twins: Vec<bool>,
}

pub struct Project {
    /// From the last pass to the first, so that it shows which buffers are still unread.
    pub slots: Vec<Slot>,
    pub buffers: usize,
}

/// A choice for each slot, and the sum of their weights.
#[derive(Clone, Default)]
pub struct Wiring {
    pub choices: Vec<Choice>,
    pub score: f32,
}

fn bits(flags: impl IntoIterator<Item = bool>) -> u64 {
    flags.into_iter().enumerate().map(|(index, flag)| u64::from(flag) << index).sum()
}

/// The share of their members that two sets have in common.
fn likeness(a: &BTreeSet<String>, b: &BTreeSet<String>) -> f32 {
    a.intersection(b).count() as f32 / a.union(b).count().max(1) as f32
}

/// A usage with the further clues that its place among the passes and their channels gives.
fn among(own: &Usage, pass: usize, passes: &[&Vec<Usage>], buffers: usize) -> Usage {
    let place = match pass {
        _ if pass >= buffers => "image",
        0 => "first",
        _ => "later",
    };
    let (mut usage, channel, count) = (own.clone(), own.channel, passes[pass].len());
    usage.note("pass", "any");
    usage.note("pass", place);
    usage.note(place, format_args!("channel{channel}"));
    usage.note(place, format_args!("of{count}"));
    usage.note(place, format_args!("buffers{buffers}"));
    usage.note(place, format_args!("{channel}of{count}in{buffers}"));
    own.clues.iter().for_each(|clue| usage.note(place, clue));
    for (side, other) in [("previous", pass.wrapping_sub(1)), ("next", pass + 1)] {
        let mut others = passes.get(other).copied().into_iter().flatten();
        if others.any(|it| (it.channel, &it.clues) == (channel, &own.clues)) {
            usage.note(place, format_args!("like_{side}"));
        }
    }
    let others = || passes[pass].iter().filter(|it| it.channel != channel);
    let rank = |key: fn(&Usage) -> usize| others().filter(|it| key(it) < key(own)).count() + 1;
    usage.note("rank", format_args!("{}of{count}", rank(|it| it.channel)));
    usage.note(place, format_args!("lookups{}of{count}", rank(|it| it.lookups)));
    usage.note(place, format_args!("read{}of{count}", rank(|it| it.first)));
    let is_telling = |clue: &&String| {
        ["call", "under", "place", "swizzle"].iter().any(|kind| clue.starts_with(kind))
    };
    let lacking = others().flat_map(|it| it.clues.difference(&own.clues));
    lacking.filter(is_telling).for_each(|clue| usage.note("other", clue));
    usage
}

impl Project {
    /// The first passes are the buffers, which have these numbers: 0 is Buffer A.
    pub fn new(tabs: &[Tab], buffers: &[u8]) -> Self {
        let passes: Vec<_> = tabs.iter().map(|tab| &tab.usages).collect();
        let usages = passes.iter().enumerate().rev();
        let usages: Vec<_> =
            usages.flat_map(|(pass, all)| all.iter().map(move |usage| (pass, usage))).collect();
        let slot = |&(pass, own): &(usize, &Usage)| {
            let rivals = |buffer| (0..buffers.len()).filter(move |it| ![pass, buffer].contains(it));
            let kinship =
                |buffer: usize| likeness(&tabs[buffer].vocabulary, &tabs[pass].vocabulary);
            let traits = |(buffer, number): (usize, &u8)| {
                let letter = char::from(b'a' + number).to_string();
                let shares = |set: fn(&Usage) -> &BTreeSet<String>| {
                    let is_shared =
                        |other| set(own).intersection(set(other)).any(|it| it.len() > 2);
                    buffer != pass && passes[buffer].iter().any(is_shared)
                };
                let is_only_there = |word: &String| {
                    word.len() > 2 && rivals(buffer).all(|it| !tabs[it].vocabulary.contains(word))
                };
                let tab = &tabs[buffer];
                bits([
                    true,
                    buffer == pass,
                    buffer + 1 == pass,
                    buffer > pass,
                    buffer == 0,
                    buffer + 1 == buffers.len(),
                    usize::from(*number) == own.channel,
                    own.words.contains(&letter),
                    shares(|it| &it.places),
                    shares(|it| &it.words),
                    passes[buffer].iter().any(|it| {
                        ["place.constant", "name.load"].iter().any(|clue| it.clues.contains(*clue))
                    }),
                    passes[buffer].is_empty(),
                    buffer == pass + 1,
                    buffer + 2 == pass,
                    own.words.intersection(&tab.words).any(|it| it.len() > 2),
                    tab.is_opaque,
                    tab.length > 1000,
                    tab.length < 150,
                    tabs.iter().all(|other| other.length <= tab.length),
                    tab.uses.contains(&"iFrame"),
                    tab.uses.contains(&"iMouse"),
                    tab.uses.contains(&"iTime"),
                    tab.uses.contains(&"normalize"),
                    tab.usages.len() == 1,
                    buffer != pass && tab.length.abs_diff(tabs[pass].length) * 8 < tab.length,
                    buffer != pass && own.words.intersection(&tab.vocabulary).any(is_only_there),
                    buffer != pass && rivals(buffer).all(|it| kinship(it) <= kinship(buffer)),
                ])
            };
            let traits = buffers.iter().enumerate().map(traits).collect();
            let is_twin = |(its_pass, it): &(usize, &Usage)| {
                *its_pass != pass
                    && (likeness(&it.clues, &own.clues) > 0.6
                        || likeness(&it.words, &own.words) > 0.5)
            };
            let (usage, twins) =
                (among(own, pass, &passes, buffers.len()), usages.iter().map(is_twin));
            Slot { pass, usage, stated: None, traits, twins: twins.collect() }
        };
        Self { slots: usages.iter().map(slot).collect(), buffers: buffers.len() }
    }

    /// The indices of a choice's traits, for the slot after those that have been `chosen`.
    pub fn traits(&self, chosen: &[Choice], choice: Choice) -> impl Iterator<Item = usize> {
        let slot = &self.slots[chosen.len()];
        let any = |test: &dyn Fn(&Slot, Choice) -> bool| {
            self.slots.iter().zip(chosen).any(|(other, its)| test(other, *its))
        };
        let is_alike = |other: &Slot| other.usage.channel == slot.usage.channel;
        let (own, buffer) = match choice {
            Choice::Medium(index) => (1 << index, None),
            Choice::Buffer(index) => (slot.traits[index] << MEDIA.len(), Some(index)),
        };
        let is_unread = buffer.is_some_and(|buffer| {
            buffer != slot.pass && !any(&|other, its| its == choice && other.pass != buffer)
        });
        let lower = buffer.and_then(|it| it.checked_sub(1)).map(Choice::Buffer);
        let is_last = chosen.len() + 1 == self.slots.len();
        let (before, after) = (self.reached(chosen, None), self.reached(chosen, Some(choice)));
        let is_back = |other: &Slot, its| matches!(its, Choice::Buffer(it) if it >= other.pass);
        let twins = || {
            let earlier = self.slots.iter().zip(chosen).zip(&slot.twins);
            earlier.filter_map(|(earlier, is_twin)| is_twin.then_some(earlier))
        };
        let joint = [
            is_unread,
            is_unread && buffer.map(|it| it + 1) == Some(slot.pass),
            any(&|other, its| other.pass == slot.pass && Some(its) == lower),
            buffer.is_some() && any(&|other, its| other.pass == slot.pass && its == choice),
            any(&|other, its| is_alike(other) && its == choice),
            any(&|other, its| !is_alike(other) && its == choice && other.pass != slot.pass),
            buffer == Some(slot.pass)
                && any(&|other, its| is_alike(other) && its == Choice::Buffer(other.pass)),
            before != after,
            is_last && after.trailing_ones() as usize > self.buffers,
            is_last && !is_back(slot, choice) && !any(&is_back),
            any(&|other, its| {
                Some(other.pass) == buffer
                    && other.pass != slot.pass
                    && its == Choice::Buffer(slot.pass)
            }),
            buffer.is_some()
                && any(&|other, its| {
                    is_alike(other) && its != choice && matches!(its, Choice::Buffer(_))
                }),
            twins().any(|(_, its)| *its == choice),
            twins().any(|(_, its)| *its != choice),
            buffer == Some(slot.pass) && twins().any(|(it, its)| *its == Choice::Buffer(it.pass)),
        ];
        let all = own | bits(joint) << (TRAITS - joint.len());
        // Each step clears the lowest bit.
        let rests = std::iter::successors(Some(all), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|rest| *rest != 0).map(|rest| rest.trailing_zeros() as usize)
    }

    /// The passes that have an effect on the Image, as bits.
    pub fn reached(&self, chosen: &[Choice], next: Option<Choice>) -> u64 {
        // Cube A, where there is one, comes between the buffers and the Image.
        let last = self.slots.first().map_or(0, |slot| slot.pass).max(self.buffers);
        let mut reached = 1 << self.buffers | 1 << last;
        for _ in 0..self.buffers {
            for (slot, choice) in self.slots.iter().zip(chosen.iter().chain(&next)) {
                if let (Choice::Buffer(index), 1) = (choice, reached >> slot.pass & 1) {
                    reached |= 1 << index;
                }
            }
        }
        reached
    }

    /// The best wirings, with the very best first.
    pub fn search(&self, table: &FxHashMap<&str, Weights>) -> Vec<Wiring> {
        let mut beam = vec![Wiring::default()];
        for slot in &self.slots {
            let weights = slot.weights(table);
            let media = (0..MEDIA.len()).map(Choice::Medium);
            let mut choices: Vec<_> = (0..self.buffers).map(Choice::Buffer).chain(media).collect();
            choices.retain(|choice| slot.allows(*choice));
            let mut longer = Vec::new();
            for wiring in &beam {
                for &choice in &choices {
                    let gain: f32 =
                        self.traits(&wiring.choices, choice).map(|it| weights[it]).sum();
                    longer.push((wiring.score + gain, wiring, choice));
                }
            }
            longer.sort_by(|a, b| b.0.total_cmp(&a.0));
            let whole = |&(score, wiring, choice): &(f32, &Wiring, Choice)| Wiring {
                choices: [&wiring.choices[..], &[choice]].concat(),
                score,
            };
            beam = longer.iter().take(BEAM_WIDTH).map(whole).collect();
        }
        beam
    }
}

impl Slot {
    /// A name such as `previous` keeps its meaning, and so is not for a later pass's buffer.
    fn allows(&self, choice: Choice) -> bool {
        let is_later = matches!(choice, Choice::Buffer(buffer) if buffer > self.pass);
        let is_ruled_out = is_later && self.usage.clues.contains("name.previous");
        self.stated.map_or(!is_ruled_out, |stated| stated == choice)
    }

    /// The sum over its clues.
    pub fn weights(&self, table: &FxHashMap<&str, Weights>) -> Weights {
        let rows = self.usage.clues.iter().filter_map(|clue| table.get(&**clue));
        rows.fold([0.0; TRAITS], |sum, row| std::array::from_fn(|it| sum[it] + row[it]))
    }
}

pub fn trait_names() -> impl Iterator<Item = &'static str> {
    MEDIA.into_iter().chain(OTHER_TRAITS)
}

/// Reads lines such as `name.previous own=1.5 later=-0.4`. Weights for the same pair add up.
pub fn read_weights(text: &str) -> FxHashMap<&str, Weights> {
    let mut table = FxHashMap::default();
    for (clue, pairs) in text.lines().filter_map(|line| line.split_once(' ')) {
        for (name, weight) in pairs.split(' ').filter_map(|pair| pair.split_once('=')) {
            let index = trait_names().position(|it| it == name).expect("it is a trait");
            let row = table.entry(clue).or_insert([0.0; TRAITS]);
            row[index] += weight.parse::<f32>().expect("it is a number");
        }
    }
    table
}
