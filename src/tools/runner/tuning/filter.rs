//! Compares a filter's picture with the test image that it was given.

use super::adjust;
use super::sample::Sample;
use super::sampling::Sampling;
use crate::finding::Finding;
use crate::tools::bind::{Cutout, Image, OpenUniform};
use crate::tools::runner::Player;
use crate::tools::runner::explain::to_bytes;
use crate::tools::session::LinkedProgram;

/// How much a filter must change its picture to be seen without the original beside it.
const STRONG: f32 = 0.045;

impl Player {
    /// Makes a weak filter stronger, says if it still does nothing, and turns the test images over if
    /// it shows them upside down.
    pub(super) fn check_filter(
        &mut self,
        linked: &LinkedProgram,
        open: &[OpenUniform],
        sampling: &mut Sampling,
    ) -> Option<()> {
        self.apply(linked, &self.tuned);
        let is_sprite = linked.bindings.stand_ins.cutout == Some((Image::Color, Cutout::Sprite));
        let name = if is_sprite { "sprite.png" } else { "landscape.png" };
        let image = self.session.raster(&self.session.assets.find("models", name)).ok()?;
        let plain = sampling.places().map(|at| to_bytes(image.sample(at).truncate()));
        let plain = Sample::new(plain.collect(), None, to_bytes(self.config.settings.background));
        let mut drawn = sampling.draw(self)?;
        if drawn.difference(&plain) < STRONG
            && let Some(stronger) = self.strengthen(linked, open, &plain, sampling)
        {
            drawn = stronger;
        }
        let is_unchanged = drawn.resembles(&plain);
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

    /// Raises all the numbers of a weak filter together, since each may wait for another.
    fn strengthen(
        &mut self,
        linked: &LinkedProgram,
        open: &[OpenUniform],
        plain: &Sample,
        sampling: &mut Sampling,
    ) -> Option<Sample> {
        // A factor that begins at 1 is meant to change nothing.
        let numbers: Vec<_> =
            open.iter().filter(|it| !it.is_switch && it.values[it.first] != 1.0).collect();
        let mut values = self.tuned.clone();
        for _ in (0..3).filter(|_| !numbers.is_empty()) {
            for number in &numbers {
                let now = *values.get(&number.name).unwrap_or(&number.values[number.first]);
                let next = number.values.iter().find(|value| **value > now);
                values.insert(number.name.clone(), *next.unwrap_or(&now));
            }
            self.apply(linked, &values);
            let drawn = sampling.draw(self)?;
            if drawn.difference(plain) >= STRONG {
                let is_good = drawn.quality > 0.6 * plain.quality && drawn.white < 0.1;
                if is_good {
                    self.tuned = values;
                }
                return is_good.then_some(drawn);
            }
        }
        None
    }
}
