//! The search for values at which a picture is good and each open uniform shows in it. No OpenGL
//! here.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::sample::{GOOD_QUALITY, Sample};
use crate::tools::bind::OpenUniform;

/// Differences between two pictures: one that is plain to see, and one that is more than rounding.
const PLAIN: f32 = 0.028;
const ANY: f32 = 0.001;

/// For each uniform, an index into its values.
pub type Choice = Vec<usize>;

/// Each step gives `None` once there are no more draws, and leaves the best choice so far.
pub struct Search<'a> {
    uniforms: &'a [OpenUniform],
    draw: &'a mut dyn FnMut(&Choice) -> Option<Sample>,
    samples: FxHashMap<Choice, Rc<Sample>>,
    pub choice: Choice,
    /// The uniforms of which every value gave the same picture.
    pub idle: Vec<usize>,
}

impl<'a> Search<'a> {
    pub fn run(
        uniforms: &'a [OpenUniform],
        draw: &'a mut dyn FnMut(&Choice) -> Option<Sample>,
    ) -> Self {
        let choice = uniforms.iter().map(|uniform| uniform.first).collect();
        let mut search =
            Self { uniforms, draw, samples: FxHashMap::default(), choice, idle: Vec::new() };
        search.take_steps();
        search
    }

    fn take_steps(&mut self) -> Option<()> {
        let (switches, mut numbers): (Vec<_>, Vec<_>) =
            (0..self.uniforms.len()).partition(|&uniform| self.uniforms[uniform].is_switch);
        // A picture that one change has brought back may need a second.
        if self.mend()? {
            self.mend()?;
        } else {
            self.mend_with_two(&switches)?;
        }
        for &switch in &switches {
            self.uncover(switch, &numbers)?;
        }
        // An amplitude that is too small to show would hide a frequency.
        let value = |&it: &usize| self.uniforms[it].values[self.choice[it]];
        numbers.sort_by(|a, b| value(a).total_cmp(&value(b)));
        for &number in &numbers {
            self.bring_out(number)?;
        }
        (0..self.uniforms.len()).try_for_each(|uniform| self.note_if_idle(uniform))
    }

    /// Makes the smallest change to one uniform that turns a poor picture into a good one, or else
    /// the one that brings most of an empty picture back. Says whether it made one.
    fn mend(&mut self) -> Option<bool> {
        let Sample { quality: now, is_framed, .. } = *self.sample(&[])?;
        if now >= GOOD_QUALITY {
            return Some(false);
        }
        let all = 0..self.uniforms.len();
        let mut changes: Vec<_> =
            all.flat_map(|it| self.others(it).into_iter().map(move |to| (it, to))).collect();
        changes.sort_by_key(|&(uniform, to)| self.distance(uniform, to));
        // Some pictures are meant to be flat, so a small gain is no reason for a change.
        let (mut best, mut most) =
            (None, if now < GOOD_QUALITY / 4.0 { now } else { GOOD_QUALITY });
        for change in changes.into_iter().take(48) {
            let Some(sample) = self.sample(&[change]) else { break };
            let quality = sample.quality;
            if quality > most.max(1.5 * now) && (sample.is_framed || !is_framed) {
                (best, most) = (Some(change), 1.2 * quality);
                if quality >= GOOD_QUALITY {
                    break;
                }
            }
        }
        Some(best.map(|(uniform, to)| self.choice[uniform] = to).is_some())
    }

    /// One switch may hide the effect, and another choose a mode in which there is none.
    fn mend_with_two(&mut self, switches: &[usize]) -> Option<()> {
        if self.sample(&[])?.quality >= GOOD_QUALITY / 2.0 {
            return Some(());
        }
        let cases = |&it: &usize| self.others(it).into_iter().map(move |to| (it, to));
        let cases: Vec<_> = switches.iter().flat_map(cases).collect();
        let pairs = cases.iter().flat_map(|a| cases.iter().map(move |b| [*a, *b]));
        for pair in pairs.filter(|[a, b]| a.0 < b.0).take(24) {
            if self.sample(&pair)?.quality >= GOOD_QUALITY {
                pair.iter().for_each(|&(switch, to)| self.choice[switch] = to);
                break;
            }
        }
        Some(())
    }

    /// Sets a switch to the case in which the most numbers have an effect.
    fn uncover(&mut self, switch: usize, numbers: &[usize]) -> Option<()> {
        let mut hidden = self.hidden(None, numbers)?;
        for to in self.others(switch) {
            let case = (switch, to);
            // One draw says whether any of the hidden ones shows in this case.
            let all: Vec<_> = hidden.iter().map(|&it| self.nudge(it)).chain([case]).collect();
            if !hidden.is_empty()
                && self.difference(&[case], &all)? > ANY
                && self.keeps_quality(case)?
                && let there = self.hidden(Some(case), numbers)?
                && there.len() < hidden.len()
            {
                (self.choice[switch], hidden) = (to, there);
            }
        }
        Some(())
    }

    fn hidden(&mut self, case: Option<(usize, usize)>, numbers: &[usize]) -> Option<Vec<usize>> {
        let mut hidden = Vec::new();
        for &number in numbers {
            let nudged: Vec<_> = case.into_iter().chain([self.nudge(number)]).collect();
            if self.difference(case.as_slice(), &nudged)? <= ANY {
                hidden.push(number);
            }
        }
        Some(hidden)
    }

    /// Moves a number to the nearest value at which it shows plainly, or else to where it shows most.
    fn bring_out(&mut self, number: usize) -> Option<()> {
        let from = self.choice[number];
        let plain = if self.uniforms[number].warps { 4.0 * PLAIN } else { PLAIN };
        let (mut best, mut most) = (from, self.effect(number, from)?);
        for to in self.others(number) {
            if most >= plain {
                break;
            }
            let effect = self.effect(number, to)?;
            if effect > (2.0 * most).clamp(ANY, plain) && self.keeps_quality((number, to))? {
                (best, most) = (to, effect);
            }
        }
        self.choice[number] = best;
        Some(())
    }

    /// How much the picture changes on the way to both the next value below and the next above.
    /// It is small where a number is too small to show, and where it has saturated.
    fn effect(&mut self, number: usize, at: usize) -> Option<f32> {
        let values = &self.uniforms[number].values;
        if at == 0 || values[at] <= 0.0 || at + 1 == values.len() {
            return Some(0.0);
        }
        let mut toward = |next| self.difference(&[(number, at)], &[(number, next)]);
        Some(toward(at - 1)?.min(toward(at + 1)?))
    }

    fn note_if_idle(&mut self, uniform: usize) -> Option<()> {
        for to in self.others(uniform) {
            if self.difference(&[], &[(uniform, to)])? > 0.0 {
                return Some(());
            }
        }
        self.idle.push(uniform);
        Some(())
    }

    /// Whether a change neither spoils the picture, washes it out, nor takes the mesh out of it.
    fn keeps_quality(&mut self, change: (usize, usize)) -> Option<bool> {
        let (now, then) = (self.sample(&[])?, self.sample(&[change])?);
        Some(
            then.quality >= (0.75 * now.quality).min(1.5 * GOOD_QUALITY)
                && then.white <= now.white + 0.02
                && (then.is_framed || !now.is_framed),
        )
    }

    /// The change to its next value.
    fn nudge(&self, number: usize) -> (usize, usize) {
        (number, (self.choice[number] + 1) % self.uniforms[number].values.len())
    }

    /// The values that a uniform could have instead, nearest first.
    fn others(&self, uniform: usize) -> Vec<usize> {
        let now = self.choice[uniform];
        // Two that began apart, such as the edges of a ramp, may be divided by their difference.
        let own = &self.uniforms[uniform];
        let is_apart = |it: &OpenUniform| {
            !it.is_switch && !own.is_switch && it.values[it.first] != own.values[own.first]
        };
        let rivals = self.uniforms.iter().zip(&self.choice).filter(|(it, _)| is_apart(it));
        let taken: Vec<_> = rivals.map(|(it, &at)| it.values[at]).collect();
        let is_free = |&to: &usize| to != now && !taken.contains(&own.values[to]);
        let mut others: Vec<_> = (0..own.values.len()).filter(is_free).collect();
        others.sort_by_key(|&to| self.distance(uniform, to));
        others
    }

    /// Switches come first, and 0 and less come last, since they turn most effects off.
    fn distance(&self, uniform: usize, to: usize) -> usize {
        match &self.uniforms[uniform] {
            OpenUniform { is_switch: true, .. } => 0,
            OpenUniform { values, .. } if values[to] <= 0.0 => values.len(),
            _ => to.abs_diff(self.choice[uniform]),
        }
    }

    fn difference(&mut self, a: &[(usize, usize)], b: &[(usize, usize)]) -> Option<f32> {
        Some(self.sample(a)?.difference(&*self.sample(b)?))
    }

    /// The picture with some changes to the choice. None is drawn twice.
    fn sample(&mut self, changes: &[(usize, usize)]) -> Option<Rc<Sample>> {
        let mut choice = self.choice.clone();
        changes.iter().for_each(|&(uniform, to)| choice[uniform] = to);
        if !self.samples.contains_key(&choice) {
            let sample = (self.draw)(&choice)?;
            self.samples.insert(choice.clone(), sample.into());
        }
        Some(self.samples[&choice].clone())
    }
}
