//! One frame of the window: the picture if it is due, and then the panel.

use std::time::Instant;

use anyhow::Result;
use glam::UVec2;

use super::App;
use crate::tools::runner::panel::Panel;
use crate::tools::session::FrameInput;
use crate::window::event_loop::SHORTEST_FRAME;

impl App {
    pub(super) fn redraw(&mut self) -> Result<()> {
        let Some(window) = self.screen.size() else { return Ok(()) };
        let size = self.picture_size();
        // An empty picture is worth drawing only while a mesh is being read, or under a message.
        if !self.player.is_loaded()
            && self.status.progress.is_none()
            && self.status.findings.is_empty()
        {
            return Ok(());
        }
        let is_due = self.draw_at.take_if(|due| *due <= Instant::now()).is_some();
        if is_due || !self.player.is_loaded() {
            self.draw_picture(size).unwrap_or_else(|error| self.show_error(&error));
        }
        self.status.readout = self.read_cursor();
        if size != window {
            self.screen.gl.reset();
            self.screen.gl.bind_window(window);
            self.screen.gl.clear(Panel::BACKGROUND);
        }
        self.player.present()?;
        // The first picture need not wait for the panel's fonts and shaders.
        if !std::mem::replace(&mut self.has_presented, true) {
            self.screen.window().request_redraw();
            return self.screen.present();
        }
        self.status.is_paused = self.clock.is_paused();
        let actions =
            self.panel.draw(self.screen.window(), window.x - size.x, &self.player, &self.status);
        self.screen.present()?;
        actions.into_iter().for_each(|action| self.act(action));
        Ok(())
    }

    fn draw_picture(&mut self, size: UVec2) -> Result<()> {
        let (started, input) = (Instant::now(), self.now());
        match self.pace.begin(started).filter(|_| self.options.may_draft) {
            Some(scale) => self.player.draw_draft(size, scale, &input)?,
            None => self.player.draw(size, &input)?,
        }
        self.drew(input, started);
        if !self.options.may_draft || !self.player.is_loaded() {
            return Ok(());
        }
        let old_scale = self.pace.scale();
        self.pace.record(self.status.frame_time);
        let scale = self.pace.scale();
        if scale < old_scale && !self.player.survives_scaling(scale, &self.input)? {
            self.pace.stop_scaling();
            self.player.replace_draft(&self.input)?;
        }
        let rest = self.pace.end(Instant::now());
        self.draw_at = self.draw_at.or(self.player.draft_scale().and(Some(rest)));
        Ok(())
    }

    /// Notes a finished picture, and plans the next if it moves.
    pub(super) fn drew(&mut self, input: FrameInput, started: Instant) {
        self.screen.gl.finish();
        self.status.frame_time = started.elapsed();
        self.frames_shown += u32::from(self.player.is_loaded());
        self.is_done |= self.options.frames.is_some_and(|frames| self.frames_shown >= frames);
        self.draw_at = if self.options.frames.is_some() {
            Some(started)
        } else {
            (input.time_was_read.get() && !self.clock.is_paused()).then(|| started + SHORTEST_FRAME)
        };
        if self.drag.was_seen() && input.mouse_was_read.get() {
            self.draw_at = self.draw_at.or(Some(started + SHORTEST_FRAME));
        }
        self.input = input;
        self.inspection.drawn_at = Some(Instant::now());
    }
}
