//! Whether a bad picture comes of one of glprimer's own guesses, and so is no fault of the shader.

use std::cell::LazyCell;

use anyhow::Result;
use glam::{UVec2, Vec4};

use super::flat::are_alike;
use super::{Inquiry, shows, to_bytes};
use crate::finding::{Finding, Level};
use crate::gl::{Scalar, Variable};
use crate::tools::bind::{Basis, Image, Role, without_indices};
use crate::tools::glsl::flow::Flow;
use crate::tools::session::{LinkedProgram, Variation};

/// Each one costs a draw, which is at most this many pixels across.
const MOST_TRIES: usize = 32;
const SIDE: u32 = 128;

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    NotFinite,
    NothingShows,
    OneColor,
}

impl Inquiry<'_> {
    /// Makes a warning a note, if the fault goes away with another value for a guessed input.
    pub(super) fn excuse(&mut self, finding: Finding, fault: Fault) -> Result<Finding> {
        let culprit = if finding.level == Level::Note { None } else { self.culprit(fault)? };
        Ok(match culprit {
            Some(culprit) => Finding { level: Level::Note, ..finding }.help(culprit),
            None => finding,
        })
    }

    /// A line that names the guesses with other values for which the fault goes away.
    pub(super) fn culprit(&mut self, fault: Fault) -> Result<Option<String>> {
        let programs = self.programs.clone();
        let guesses: Vec<_> = programs.iter().flat_map(|it| self.guesses(it, fault)).collect();
        if guesses.is_empty() || !self.has(fault, &[])? {
            return Ok(None);
        }
        let rounds = (0..4).flat_map(|round| {
            let other = move |&(uniform, role): &(&'_ Variable, &Role)| {
                Some((uniform.name.clone(), alternative(uniform, role, round)?))
            };
            let all: Vec<_> = guesses.iter().filter_map(other).collect();
            let singly: Vec<_> = all.iter().map(|change| vec![change.clone()]).collect();
            singly.into_iter().take(MOST_TRIES / 4 - 1).chain((all.len() > 1).then_some(all))
        });
        for changes in rounds {
            if !self.has(fault, &changes)? {
                let names: Vec<_> = changes.iter().take(4).map(|(name, _)| &**name).collect();
                let cause = format!("that comes of glprimer's guess at `{}`", names.join("`, `"));
                return Ok(Some(format!("{cause}: see --set and --texture")));
            }
        }
        Ok(None)
    }

    /// The uniforms that have a stand-in and not a real value.
    fn guesses<'p>(
        &self,
        program: &'p LinkedProgram,
        fault: Fault,
    ) -> Vec<(&'p Variable, &'p Role)> {
        let session = &self.player.session;
        let (controls, inputs) = (session.controls.borrow(), &session.inputs);
        let flow = LazyCell::new(|| Flow::of(&program.reachable));
        let is_guess = |(uniform, role): &&(Variable, Role)| {
            let name = &uniform.name;
            let mut given = controls.chosen.keys().chain(inputs.textures.iter().map(|(it, _)| it));
            let is_stand_in = match (role, program.bindings.basis(name)) {
                (_, None | Some(Basis::Told)) => false,
                // A NaN in an ordinary picture's colours would be there in the user's own too.
                (Role::Image(image), _) => {
                    inputs.files.images.is_empty()
                        && !(image.is_color() && fault == Fault::NotFinite)
                }
                // So would one in a branch that a switch turns on.
                _ if uniform.ty.scalar == Scalar::Bool && fault == Fault::NotFinite => false,
                (Role::Constant(_) | Role::Distance { .. } | Role::Shares | Role::Taps, _) => true,
                (_, basis) => basis != Some(Basis::Name) && uniform.ty.columns == 1,
            };
            is_stand_in
                && program.is_guessed(name)
                && !program.is_set_by_lesson(name)
                && !given.any(|given| without_indices(given) == without_indices(name))
                && flow.is_safe_to_vary(&without_indices(name))
        };
        program.bindings.uniforms.iter().filter(is_guess).map(|(it, role)| (it, role)).collect()
    }

    fn has(&mut self, fault: Fault, changes: &[(String, Role)]) -> Result<bool> {
        let session = self.player.session.clone();
        let mut variation = Variation::clone(&session.variation.borrow());
        variation.roles.extend(changes.iter().cloned());
        let before = session.variation.replace(variation.into());
        let size = (self.size / self.size.max_element().div_ceil(SIDE)).max(UVec2::ONE);
        let pixels = self.player.draw_floats(size, self.input);
        session.variation.replace(before);
        let background = to_bytes(self.player.config.settings.background);
        let is_seen = |pixel: &Vec4| shows(to_bytes(pixel.truncate()), background);
        Ok(match fault {
            Fault::NotFinite => !pixels?.iter().all(|pixel| pixel.is_finite()),
            Fault::OneColor => {
                let colors = pixels?.into_iter().map(|pixel| to_bytes(pixel.truncate()));
                are_alike(colors.filter(|color| *color != background))
            }
            Fault::NothingShows => !pixels?.iter().any(is_seen),
        })
    }
}

/// Another guess, for each of four rounds.
fn alternative(uniform: &Variable, role: &Role, round: usize) -> Option<Role> {
    match role {
        Role::Image(_) => {
            [Image::Noise, Image::White, Image::Black].get(round).copied().map(Role::Image)
        }
        _ => {
            let numbers: &[f64] = [&[1.0][..], &[0.0], &[0.3, 0.6, 0.2, 0.9], &[20.0]][round];
            (round < 2 || uniform.ty.scalar != Scalar::Bool).then(|| Role::constant(numbers))
        }
    }
}
