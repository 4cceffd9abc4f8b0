//! Drawing again for numbers: colours as floats, depths, and what a rewritten program gives.

use std::rc::Rc;

use anyhow::{Context, Result};
use glam::{UVec2, Vec4};

use super::Player;
use crate::gl::{Format, Framebuffer};
use crate::tools::passes::Aim;
use crate::tools::runner::canvas::Canvas;
use crate::tools::runner::config::Settings;
use crate::tools::runner::divert::{Diversion, Draws, Faces, StandIn};
use crate::tools::runner::overlay::Overlays;
use crate::tools::session::FrameInput;

impl Player {
    /// Draws into a float target: the colours just as the shader wrote them, bottom row first.
    pub fn draw_floats(&mut self, size: UVec2, input: &FrameInput) -> Result<Vec<Vec4>> {
        Ok(self.draw_float_target(size, input)?.read_floats())
    }

    fn draw_float_target(&mut self, size: UVec2, input: &FrameInput) -> Result<Framebuffer> {
        let target = Framebuffer::new(&self.session.gl, size, Format::RGBA32F)?;
        self.draw_into(Aim::Experiment, &target, input, None)?;
        Ok(target)
    }

    /// Draws into a depth buffer, and gives the depths, bottom row first.
    pub fn draw_depths(&mut self, size: UVec2, input: &FrameInput) -> Result<Vec<f32>> {
        let target = Framebuffer::new(&self.session.gl, size, Format::DEPTH)?;
        self.draw_frame(Aim::Experiment, &target, input, None, true)?;
        Ok(self.copier.read_depths(&target)?)
    }

    /// Runs the lesson on `screen`, but sends the draws of some programs through their stand-ins
    /// into `floats`, which must have the same size.
    pub(in crate::tools::runner) fn divert(
        &mut self,
        aim: Aim,
        stand_ins: Vec<StandIn>,
        faces: Faces,
        (screen, floats): (&Framebuffer, &Framebuffer),
        input: &FrameInput,
    ) -> Result<Draws> {
        let Settings { overlays, background, .. } = self.config.settings;
        let overlays = if self.is_watching() { overlays } else { Overlays::NONE };
        let painter = (self.painter.clone(), overlays);
        let diversion = Rc::new(Diversion::new(
            &self.session.gl,
            stand_ins,
            faces,
            painter,
            (screen, floats),
            background,
        ));
        let inspector = diversion.clone();
        self.draw_into(
            aim,
            screen,
            input,
            Some(Rc::new(move |session, draw, linked| inspector.draw(session, draw, linked))),
        )?;
        Ok(diversion.draws.get())
    }

    /// The last picture in floats, if it takes no draw to get that.
    pub fn floats(&self) -> Option<&Framebuffer> {
        let canvas = self.canvas.as_ref().filter(|canvas| canvas.holds_floats);
        canvas.map(Canvas::target).or(self.floats.as_ref())
    }

    /// A pixel of the last picture, which was drawn at `input`, just as the shader wrote it.
    /// It counts from the bottom left.
    pub fn probe(&mut self, pixel: UVec2, input: &FrameInput) -> Result<Vec4> {
        if self.floats().is_none() {
            let size = self.canvas()?.resolved.size();
            self.floats = Some(self.draw_float_target(size, input)?);
        }
        Ok(self.floats().context("there is no picture to probe")?.read_floats_at(pixel))
    }
}
