//! Checks guesses by drawing: before the first picture, each open uniform is given a value at which
//! it shows, and the camera and the light are made to suit the shader.

pub(super) mod adjust;
mod filter;
mod plan;
mod sample;
mod sampling;
mod search;

use std::collections::BTreeMap;

use glam::UVec2;

use super::reference::checksum;
use super::{Maker, Player};
use crate::finding::Finding;
use crate::tools::bind::{OpenUniform, Role, without_indices};
use crate::tools::session::{LinkedProgram, Variation};
use plan::{Plan, is_light};
use sample::Sample;
use sampling::Sampling;
use search::{Choice, Search};

/// The values that drawing has chosen, by the uniforms' names without indices, and the adjustments.
pub type Tuned = BTreeMap<String, f64>;

impl Player {
    /// Chooses a value for each open uniform of `view` that has none yet. Says whether it drew.
    pub(super) fn tune(&mut self, size: UVec2, is_first: bool) -> bool {
        let (session, is_view) =
            (self.session.clone(), matches!(self.config.maker, Maker::Tool(_)));
        // A student's program gets the solution's values.
        let is_marked = session.inputs.staging.is_some();
        let Some(linked) = session.programs().pop().filter(|_| is_view && !is_marked) else {
            return false;
        };
        if let Some(given) = &session.inputs.guesses {
            let names = linked.bindings.uniforms.iter().map(|(it, _)| without_indices(&it.name));
            let names = names.chain(adjust::ALL.map(String::from));
            let values = names.filter_map(|name| Some((*given.get(&checksum(&name))?, name)));
            self.tuned = values.map(|(value, name)| (name, value)).collect();
            self.apply(&linked, &self.tuned);
            return false;
        }
        let all = &linked.bindings.open;
        self.tuned.retain(|name, value| {
            adjust::ALL.contains(&&**name)
                || all
                    .iter()
                    .any(|it| it.name == *name && (!it.is_switch || it.values.contains(value)))
        });
        let is_set = |name: &str| {
            session.controls.borrow().chosen.keys().any(|set| without_indices(set) == name)
        };
        let mut open = all.clone();
        open.retain(|it| !self.tuned.contains_key(&it.name) && !is_set(&it.name));
        let plan = Plan::new(&session, &self.config.settings, &linked.bindings);
        self.follow_the_source(&linked, &plan, is_first);
        // A save keeps the camera, the light and the images, or it would hide what the edit did.
        let plan = if is_first { plan } else { Plan::default() };
        // Without a sampling the first values stand. A driver's error is met again later.
        if (!open.is_empty() || plan != Plan::default())
            && let Ok(mut sampling) = Sampling::new(self, &linked, size)
        {
            if let Some(what) = plan.reversed {
                self.adjust(&linked, &mut sampling, |now, draw| adjust::reverse(what, now, draw));
            }
            if plan.may_expose {
                self.adjust(&linked, &mut sampling, adjust::expose);
            }
            if linked.bindings.has_any(is_light) {
                self.keep_lighting(&linked, &mut open, &mut sampling);
            }
            if !open.is_empty() {
                self.search(&linked, &open, &mut sampling);
            }
            for what in plan.dimmed {
                self.adjust(&linked, &mut sampling, |now, draw| adjust::dim(what, now, draw));
            }
            let outline = plan.may_frame.then(|| Sampling::of_outline(self, &linked, size).ok());
            let mut outline = outline.flatten();
            if let Some(outline) = &mut outline {
                self.adjust(&linked, outline, |now, draw| adjust::frame(true, now, draw));
            }
            if !plan.cures.is_empty() {
                self.adjust(&linked, &mut sampling, |now, draw| {
                    adjust::mend(&plan.cures, now, draw)
                });
            }
            if let Some(outline) = &mut outline
                && self.tuned.contains_key(adjust::MESH_SIZE)
            {
                self.adjust(&linked, outline, |now, draw| adjust::frame(false, now, draw));
            }
            if plan.checks_filter {
                self.check_filter(&linked, &open, &mut sampling);
            }
        }
        self.apply(&linked, &self.tuned);
        if session.inputs.print_table {
            adjust::notes(&self.tuned).for_each(|note| session.report(note));
        }
        !open.is_empty()
    }

    /// Makes the adjustments that need no drawing.
    fn follow_the_source(&mut self, linked: &LinkedProgram, plan: &Plan, is_first: bool) {
        let (stand_ins, may_blend) =
            (linked.bindings.stand_ins, self.config.settings.blend.is_none());
        let adds = may_blend && stand_ins.glows;
        let mut changes =
            vec![(adjust::BLENDS, may_blend && stand_ins.blends || adds), (adjust::ADDS, adds)];
        // What drawing found of a filter stays over a save.
        if is_first || !plan.checks_filter {
            changes.push((adjust::FLIPS_IMAGES, stand_ins.flips_v));
            changes.push((adjust::HDR_IMAGES, stand_ins.maps_tones && plan.checks_filter));
        }
        for (name, is_on) in changes {
            self.tuned.remove(name);
            self.tuned.extend(is_on.then(|| (name.to_owned(), 1.0)));
        }
    }

    fn adjust(
        &mut self,
        linked: &LinkedProgram,
        sampling: &mut Sampling,
        step: impl Fn(&Sample, adjust::Draw) -> Option<adjust::Change>,
    ) {
        let kept = self.tuned.clone();
        let with = |change: Option<adjust::Change>| -> Tuned {
            kept.clone().into_iter().chain(change.map(|(name, by)| (name.into(), by))).collect()
        };
        let mut draw = |change| {
            self.apply(linked, &with(change));
            sampling.draw(self)
        };
        let change = draw(None).and_then(|now| step(&now, &mut draw));
        self.tuned = with(change);
    }

    /// Starts a switch off if the light has an effect only without it.
    fn keep_lighting(
        &mut self,
        linked: &LinkedProgram,
        open: &mut [OpenUniform],
        sampling: &mut Sampling,
    ) -> Option<()> {
        let kept = self.tuned.clone();
        let mut is_lit = |off: Option<&str>| {
            let mut values = kept.clone();
            values.extend(off.map(|name| (name.to_owned(), 0.0)));
            self.apply(linked, &values);
            let before = sampling.draw(self)?;
            for name in [adjust::LIGHT_DISTANCE, adjust::BRIGHTNESS] {
                *values.entry(name.into()).or_insert(1.0) *= 0.5;
            }
            self.apply(linked, &values);
            Some(before.difference(&sampling.draw(self)?) > 0.0)
        };
        // An unlit texture is as much the point of a shader as its lighting is.
        let is_on = |it: &&mut OpenUniform| {
            it.is_switch
                && it.values[0] == 0.0
                && it.first > 0
                && !it.name.to_lowercase().contains("tex")
        };
        let switches: Vec<_> = open.iter_mut().filter(is_on).collect();
        if switches.is_empty() || is_lit(None)? {
            return None;
        }
        for switch in switches {
            if is_lit(Some(&switch.name))? {
                switch.first = 0;
                break;
            }
        }
        Some(())
    }

    fn search(&mut self, linked: &LinkedProgram, open: &[OpenUniform], sampling: &mut Sampling) {
        let kept = self.tuned.clone();
        let values = |choice: &Choice| -> Tuned {
            let chosen = open.iter().zip(choice).map(|(it, &at)| (it.name.clone(), it.values[at]));
            chosen.chain(kept.clone()).collect()
        };
        let mut draw = |choice: &Choice| {
            self.apply(linked, &values(choice));
            sampling.draw(self)
        };
        let Search { choice, idle, .. } = Search::run(open, &mut draw);
        self.tuned = values(&choice);
        // They are tried again after the next save, which may give them an effect.
        let idle: Vec<_> = idle.iter().map(|&uniform| &*open[uniform].name).collect();
        self.tuned.retain(|name, _| !idle.contains(&&**name));
        // The search draws no shadow map, so it cannot tell what would change a shadow.
        let has_shadow = crate::tools::passes::has_shadow_map(&self.session, linked);
        if !idle.is_empty() && !has_shadow && self.session.inputs.print_table {
            let note =
                format!("no value of `{}` that was tried changes the picture", idle.join("`, `"));
            self.session.report(Finding::note(note).help(
                "another input may hide its effect, or the stand-in mesh or image may not show it",
            ));
        }
    }

    fn apply(&self, linked: &LinkedProgram, values: &Tuned) {
        let roles = linked.bindings.uniforms.iter().filter_map(|(uniform, role)| {
            let (Role::Constant(usual), name) = (role, without_indices(&uniform.name)) else {
                return None;
            };
            let dimmed = || {
                let factor = values.get(adjust::COLOR_BRIGHTNESS)?;
                let channels = usual.iter().cycle().zip([*factor, *factor, *factor, 1.0]);
                let color = channels.map(|(level, factor)| level * factor).take(uniform.ty.rows);
                linked.bindings.added_colors.contains(&name).then(|| color.collect())
            };
            let numbers = values.get(&name).map(|value| vec![*value]).or_else(dimmed)?;
            Some((uniform.name.clone(), Role::Constant(numbers)))
        });
        let adjustments = adjust::adjustments(values);
        let variation = Variation { roles: roles.collect(), adjustments, ..Variation::default() };
        self.session.variation.replace(variation.into());
    }
}
