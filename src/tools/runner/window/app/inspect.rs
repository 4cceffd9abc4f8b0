//! What the window finds out about its picture. Each of these takes extra draws, so it waits until
//! the picture is on the screen and the user has paused for a moment.

use std::time::{Duration, Instant};

use glam::{UVec2, Vec4};

use super::App;
use crate::finding::Finding;
use crate::tools::runner::status::Readout;

const REST: Duration = Duration::from_millis(120);

#[derive(Default)]
pub struct Inspection {
    pub explain_at: Option<Instant>,
    /// When the picture will have been still for long enough to be read exactly.
    pub read_at: Option<Instant>,
    pub drawn_at: Option<Instant>,
    pub has_cursor: bool,
    /// The one of the status's findings that explains the picture.
    explanation: Option<Finding>,
}

impl Inspection {
    pub fn on_load(&mut self, is_loaded: bool) {
        self.explanation = None;
        self.explain_at = is_loaded.then(|| Instant::now() + REST);
    }

    /// A slider or the camera may have cured what was explained.
    pub fn on_change(&mut self) {
        if self.explanation.is_some() {
            self.explain_at = Some(Instant::now() + REST);
        }
    }
}

impl App {
    pub(super) fn explain(&mut self) {
        // An error in drawing is shown when the next frame meets it.
        let Ok(()) = self.player.replace_draft(&self.input) else { return };
        let new = self.player.explain(&self.input);
        let old = std::mem::replace(&mut self.inspection.explanation, new.clone());
        if new != old {
            new.iter().filter(|_| old.is_none()).for_each(Finding::print);
            let others = self.status.findings.iter().filter(|other| old.as_ref() != Some(other));
            self.show_findings(others.cloned().chain(new).collect());
        }
    }

    /// The pixel under the cursor: exact if the picture is still or is in floats anyway.
    pub(super) fn read_cursor(&mut self) -> Option<Readout> {
        self.inspection.read_at = None;
        let is_wanted = self.inspection.has_cursor && !self.status.is_hidden;
        let size = self.player.canvas().ok().filter(|_| is_wanted)?.full_size();
        let cursor = self.mouse.cursor.filter(|cursor| cursor.min_element() >= 0.0)?;
        let pixel = Some(cursor.as_uvec2()).filter(|pixel| pixel.cmplt(size).all())?;
        let from_bottom = UVec2::new(pixel.x, size.y - 1 - pixel.y);

        let is_still = self.draw_at.is_none() && self.player.draft_scale().is_none();
        let still_at = self.inspection.drawn_at.filter(|_| is_still).map(|at| at + REST);
        if self.player.floats().is_some() || still_at.is_some_and(|at| at <= Instant::now()) {
            let value = self.player.probe(from_bottom, &self.input).ok()?;
            return Some(Readout { pixel, value, is_exact: true });
        }
        self.inspection.read_at = still_at;
        let drawn = &self.player.canvas().ok()?.resolved;
        let bytes = drawn.read_bytes_at(from_bottom * drawn.size() / size);
        Some(Readout { pixel, value: Vec4::from(bytes.map(f32::from)) / 255.0, is_exact: false })
    }

    /// Takes `FILE:LINE:EXPR`, or nothing to stop.
    pub(super) fn watch_expression(&mut self, text: &str) {
        let watch = Some(text.trim()).filter(|text| !text.is_empty()).map(str::parse).transpose();
        let watched = watch.and_then(|watch| self.player.watch(watch).map_err(|wrong| wrong.0));
        self.status.watch_error = watched.err();
    }
}
