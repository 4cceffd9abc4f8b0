//! A picture of one colour, from a program that is meant to show more.

use anyhow::Result;
use glam::{Vec3, Vec4};

use super::guesses::Fault;
use super::{Inquiry, about, to_bytes};
use crate::finding::Finding;
use crate::picture::Picture;
use crate::tools::glsl::Stage;
use crate::tools::runner::config::Maker;
use crate::tools::runner::divert::{Faces, has_value};

/// Whether these colours are the same to the eye.
pub fn are_alike(mut colors: impl Iterator<Item = [u8; 3]>) -> bool {
    let first = colors.next().unwrap_or_default();
    colors.all(|color| color.iter().zip(first).all(|(a, b)| a.abs_diff(b) <= 2))
}

/// A quick look at the pixels that have no background beside, above or below them. The others
/// may be on a smoothed outline.
fn looks_flat(picture: &Picture, background: Vec3) -> bool {
    let color = |x, y| {
        let [red, green, blue, _] = picture.pixel(x, y);
        [red, green, blue]
    };
    let background = to_bytes(background);
    let is_inner = |&(x, y): &(u32, u32)| {
        let around = [(x - 2, y), (x + 2, y), (x, y - 2), (x, y + 2), (x, y)];
        around.into_iter().all(|(x, y)| color(x, y) != background)
    };
    let along = |side: u32| (2..side.saturating_sub(2)).step_by(side as usize / 64 + 1);
    let places = along(picture.height).flat_map(|y| along(picture.width).map(move |x| (x, y)));
    let mut inner = places.filter(is_inner).map(|(x, y)| color(x, y)).peekable();
    inner.peek().is_some() && are_alike(inner)
}

impl Inquiry<'_> {
    pub(super) fn flat(&mut self, picture: &Picture) -> Result<Option<Finding>> {
        let config = &self.player.config;
        let ([program], Maker::Tool(_)) = (&self.programs.clone()[..], &config.maker) else {
            return Ok(None);
        };
        if !looks_flat(picture, config.settings.background) {
            return Ok(None);
        }
        let Some(input) = program.bindings.varying_input(&program.reachable) else {
            return Ok(None);
        };
        let (pixels, _) = self.alone(program, None, Faces::AsTheyAre)?;
        let colors: Vec<_> = pixels.into_iter().filter(has_value).map(Vec4::truncate).collect();
        if !are_alike(colors.iter().copied().map(to_bytes)) {
            return Ok(None);
        }
        let least = colors.iter().copied().reduce(Vec3::min).unwrap_or_default();
        let most = colors.iter().copied().reduce(Vec3::max).unwrap_or_default();
        let mut note = Finding::note(format!(
            "the picture has one colour, although that depends on `{input}`"
        ));
        if least != most {
            let channel = (most - least).max_position();
            let (name, least, most) =
                (["red", "green", "blue"][channel], least[channel], most[channel]);
            note = note.help(format!(
                "{name} runs from {least:?} to {most:?}, and a picture shows 0 to 1 in 255 steps"
            ));
        }
        let note = self.culprit(Fault::OneColor)?.into_iter().fold(note, Finding::help);
        Ok(Some(about(program, Stage::Fragment, note)))
    }
}
