//! NaN and infinity, which an 8-bit picture turns into ordinary colours.

use anyhow::Result;
use glam::{UVec2, Vec4};

use super::{Inquiry, about, black, commonest};
use crate::finding::{Finding, Level};
use crate::picture::Picture;
use crate::tools::driver::from_top_left;
use crate::tools::glsl::Stage;
use crate::tools::glsl::watch::experiments;
use crate::tools::runner::divert::Faces;

/// The first look at a larger picture is at a copy about this many pixels across.
const GLANCE: u32 = 128;

impl Inquiry<'_> {
    pub(super) fn nan(&mut self, picture: &Picture) -> Result<Option<Finding>> {
        let Some(pixels) = self.suspect_floats(picture)? else { return Ok(None) };
        let mut bad: Vec<_> = (0..pixels.len()).filter(|&at| !pixels[at].is_finite()).collect();
        let infinite = bad.iter().filter(|&&at| !pixels[at].is_nan()).count();
        let what = match (bad.len() - infinite, infinite) {
            (0, 0) => return Ok(None),
            (_, 0) => "NaN (not a number)",
            (0, _) => "infinity",
            _ => "NaN or infinity",
        };
        let message =
            format!("the colour holds {what} in {} of {} pixels", bad.len(), pixels.len());
        let mut finding = self.trace(&bad, Finding::warning(message))?;
        if infinite < bad.len() {
            finding = finding.help(
                "NaN comes of 0.0 / 0.0, normalize of a zero vector, sqrt, log or pow of a negative \
                 number,\nacos or asin beyond 1, or a variable that was never given a value",
            );
            bad.retain(|&at| pixels[at].is_nan());
        } else {
            finding = finding.help("infinity comes of a division by zero, log(0.0) or an overflow");
        }
        // Dividing by a clock that starts at zero spoils only the first frame.
        if let Some((_, later)) = self.other_inputs().first()
            && self.player.draw_floats(self.size, later)?.iter().all(|pixel| pixel.is_finite())
        {
            finding =
                Finding { level: Level::Note, ..finding }.help("a moment later there is none");
        }
        let UVec2 { x: width, y: height } = self.size;
        let UVec2 { x, y } = from_top_left(bad[bad.len() / 2], self.size);
        Ok(Some(finding.help(format!("see one with --size {width}x{height} --probe {x},{y}"))))
    }

    /// The picture as floats, unless a cheaper look shows that there is nothing to find.
    fn suspect_floats(&mut self, picture: &Picture) -> Result<Option<Vec<Vec4>>> {
        if let Some(floats) = self.player.floats() {
            return Ok(Some(floats.read_floats()));
        }
        // NaN is stored as 0, and infinity as 0 or 255. Only blending could hide that.
        let is_extreme = |pixel: &[u8; 4]| {
            matches!(pixel, [0 | 255, ..] | [_, 0 | 255, ..] | [_, _, 0 | 255, _] | [.., 0])
        };
        if !self.player.blends() && !picture.pixels.as_chunks().0.iter().any(is_extreme) {
            return Ok(None);
        }
        let step = (self.size.max_element() / GLANCE).max(1);
        if !self.player.feeds_back() && !has_speck(picture, step as usize) {
            let glance = self.player.draw_floats((self.size / step).max(UVec2::ONE), self.input)?;
            if glance.iter().all(|pixel| pixel.is_finite()) {
                return Ok(None);
            }
        }
        self.player.draw_floats(self.size, self.input).map(Some)
    }

    /// Points at the first value to go wrong in most of the `bad` pixels.
    fn trace(&mut self, bad: &[usize], finding: Finding) -> Result<Finding> {
        let programs = self.programs.clone();
        for program in &programs {
            let (shaders, marks, checks_all) = experiments::first_nans(&program.reachable);
            let Ok((pixels, _)) = self.alone(program, Some(&shaders), Faces::AsTheyAre) else {
                continue;
            };
            if let Some((mark, _)) = commonest(&marks, bad.iter().map(|&at| pixels[at])) {
                let verdict = match checks_all {
                    true => "is the first value to go wrong",
                    false => "has gone wrong by here; the shader is too long to check every value",
                };
                let finding = finding.help(format!("`{}` {verdict}", mark.name));
                return Ok(program.reachable[mark.shader].point(mark.span.clone(), finding));
            }
        }
        let unwritten = programs.iter().flat_map(|program| black::unwritten_varyings(program));
        let finding = unwritten.fold(finding, Finding::help);
        Ok(programs.first().map_or(finding.clone(), |first| about(first, Stage::Fragment, finding)))
    }
}

/// Whether there is a black spot on a bright ground, so narrow that a look at every `step`th pixel
/// could miss it. Shading fades to black, but NaN has a sharp edge.
fn has_speck(picture: &Picture, step: usize) -> bool {
    let pixels = picture.pixels.as_chunks::<4>().0;
    let is_bright =
        |at: usize| pixels.get(at).is_some_and(|pixel| pixel[..3].iter().any(|&it| it >= 32));
    let mut black = (0..pixels.len()).filter(|&at| matches!(pixels[at], [0, 0, 0, _]));
    black.any(|at| {
        let is_enclosed = |apart| is_bright(at.wrapping_sub(apart)) && is_bright(at + step * apart);
        is_enclosed(1) || is_enclosed(picture.width as usize)
    })
}
