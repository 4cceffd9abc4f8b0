//! Checks guesses by drawing: before the first picture, each open uniform is given a value at which
//! it shows, and the camera and the light are made to suit the shader.

pub(super) mod adjust;
mod sample;
mod sampling;
mod search;

use std::collections::BTreeMap;

use glam::UVec2;

use super::config::Settings;
use super::explain::to_bytes;
use super::reference::checksum;
use super::{Maker, Player};
use crate::finding::Finding;
use crate::tools::bind::{Cutout, Image, OpenUniform, Role, Subject, without_indices};
use crate::tools::session::{LinkedProgram, Variation};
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
        let (stand_ins, files) = (linked.bindings.stand_ins, &session.inputs.files);
        let may_blend = self.config.settings.blend.is_none();
        // OpenGL ES may draw a point whose centre is outside the picture, which would spoil a proof.
        let adds = may_blend && stand_ins.glows && !session.inputs.is_proof;
        let blends = may_blend && stand_ins.blends || adds;
        let has_images = session.inputs.has_images();
        let filters_test_image = stand_ins.is_post_process
            && files.meshes.is_empty()
            && !has_images
            && linked.bindings.uniforms.iter().any(|(_, it)| *it == Role::Image(Image::Color));
        // What drawing found of a filter stays over a save, as the camera and the light do.
        let flips = match filters_test_image && !is_first {
            true => self.tuned.contains_key(adjust::FLIPS_IMAGES),
            false => stand_ins.flips_v,
        };
        for (name, is_on) in
            [(adjust::BLENDS, blends), (adjust::ADDS, adds), (adjust::FLIPS_IMAGES, flips)]
        {
            self.tuned.remove(name);
            self.tuned.extend(is_on.then(|| (name.to_owned(), 1.0)));
        }
        // A mesh or an image of the user's may be meant to be dark, and may be large.
        let is_made_up = files.meshes.is_empty() && linked.bindings.subject == Subject::Sphere;
        let Settings { eye, look_at, .. } = self.config.settings;
        let frames = is_made_up && stand_ins.moves_vertices && eye.or(look_at).is_none();
        let is_light = |role: &Role| matches!(role, Role::Light { .. } | Role::LightPosition(_));
        let exposes = is_made_up
            && !has_images
            && linked.bindings.uniforms.iter().any(|(_, role)| is_light(role));
        // A save keeps the camera and the light, or it would hide what the edit did.
        let (frames, exposes) = (frames && is_first, exposes && is_first);
        let orients = filters_test_image && is_first;

        let may_grow = is_made_up && stand_ins.depends_on_size && eye.or(look_at).is_none();
        let cures = [
            (filters_test_image, (adjust::REPEATS_IMAGES, 1.0)),
            (stand_ins.shows_depth, (adjust::TIGHT_DEPTH, 1.0)),
            (may_grow, (adjust::MESH_SIZE, 20.0)),
            (may_grow, (adjust::MESH_SIZE, 200.0)),
        ];
        let cures: Vec<_> = cures.iter().filter(|it| it.0 && is_first).map(|it| it.1).collect();

        let draws = !open.is_empty() || frames || exposes || !cures.is_empty();
        // Without a sampling the first values stand. A driver's error is met again later.
        if draws && let Ok(mut sampling) = Sampling::new(self, &linked, size) {
            if exposes {
                self.adjust(&linked, &mut sampling, adjust::expose);
            }
            if linked.bindings.uniforms.iter().any(|(_, role)| is_light(role)) {
                self.keep_lighting(&linked, &mut open, &mut sampling);
            }
            if !open.is_empty() {
                self.search(&linked, &open, &mut sampling);
            }
            if frames {
                self.adjust(&linked, &mut sampling, adjust::frame);
            }
            if !cures.is_empty() {
                self.adjust(&linked, &mut sampling, |now, draw| adjust::mend(&cures, now, draw));
            }
            if frames && self.tuned.contains_key(adjust::MESH_SIZE) {
                self.adjust(&linked, &mut sampling, adjust::frame);
            }
            if orients {
                self.orient(&linked, &mut sampling);
            }
        }
        self.apply(&linked, &self.tuned);
        if session.inputs.print_table {
            adjust::notes(&self.tuned).for_each(|note| session.report(note));
        }
        !open.is_empty()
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

    /// Turns the test images over if a filter shows them upside down, and says if it does nothing.
    fn orient(&mut self, linked: &LinkedProgram, sampling: &mut Sampling) -> Option<()> {
        self.apply(linked, &self.tuned);
        let is_sprite = linked.bindings.stand_ins.cutout == Some((Image::Color, Cutout::Sprite));
        let name = if is_sprite { "sprite.png" } else { "landscape.png" };
        let image = self.session.raster(&self.session.assets.find("models", name)).ok()?;
        let drawn = sampling.draw(self)?;
        let plain = sampling.places().map(|at| to_bytes(image.sample(at).truncate()));
        let is_unchanged = drawn.resembles(plain);
        if is_unchanged
            && linked.bindings.stand_ins.does_more_than_copy
            && self.session.inputs.print_table
        {
            let note = Finding::note("this filter hardly changes the test image");
            self.session.report(note.help(
                "it may need other values from --set, or an image with noise or jagged edges",
            ));
        }
        let likeness = |v: fn(f32) -> f32| {
            drawn.likeness(sampling.places().map(|at| image.sample(at.with_y(v(at.y))).truncate()))
        };
        if likeness(|v| 1.0 - v) > (likeness(|v| v) + 0.3).max(0.7)
            && self.tuned.remove(adjust::FLIPS_IMAGES).is_none()
        {
            self.tuned.insert(adjust::FLIPS_IMAGES.into(), 1.0);
        }
        Some(())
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
        let constants =
            linked.bindings.uniforms.iter().filter(|(_, it)| matches!(it, Role::Constant(_)));
        let roles = constants.filter_map(|(uniform, _)| {
            let value = values.get(&without_indices(&uniform.name))?;
            Some((uniform.name.clone(), Role::constant(&[*value])))
        });
        let adjustments = adjust::adjustments(values);
        let variation = Variation { roles: roles.collect(), adjustments, ..Variation::default() };
        self.session.variation.replace(variation.into());
    }
}
