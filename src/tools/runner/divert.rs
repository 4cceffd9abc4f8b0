//! Runs a lesson, but sends the draws of some programs through their twins into a float target.
//! What lands there is exact, whatever later passes would have done to it.

use std::cell::Cell;

use anyhow::Result;
use glam::Vec4;

use super::{Overlays, Player, switches};
use crate::gl::{Framebuffer, Profile};
use crate::lesson::{Frame, FrameInput, Model, Program};
use crate::tools::glsl::watch::NO_VALUE;

/// A program of the lesson, and the one that draws in its place.
#[derive(Clone)]
pub struct StandIn {
    pub original: Program,
    pub twin: Program,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Faces {
    AsTheyAre,
    Unculled,
    /// Only their corners, as points.
    Corners,
}

/// How the lesson made the draws that were diverted.
#[derive(Clone, Copy, Default)]
pub struct Draws {
    pub any: bool,
    pub blended: bool,
    pub culled: bool,
}

/// Whether a diverted draw put something in this pixel.
pub fn has_value(pixel: &Vec4) -> bool {
    pixel.w != NO_VALUE
}

impl Player {
    /// The lesson is given `screen` to draw on, which must have the size of `floats`.
    pub(super) fn divert(
        &mut self,
        stand_ins: &[StandIn],
        faces: Faces,
        (screen, floats): (&Framebuffer, &Framebuffer),
        moment: &FrameInput,
    ) -> Result<Draws> {
        let gl = self.files.gl.clone();
        let has_modes = faces == Faces::Corners && gl.profile() != Profile::Es;
        let set_mode = |mode| has_modes.then(|| gl.polygon_mode(mode));
        switches::begin(&gl, floats, self.show.settings.background.extend(NO_VALUE), false, true);
        let painter = self.painter.clone();
        let overlays =
            if self.is_watching() { self.show.settings.overlays } else { Overlays::NONE };
        let draws = Cell::new(Draws::default());

        let inspect = |frame: &Frame, program: &Program, model: Option<&Model>| {
            set_mode(glow::FILL);
            let is_on_screen = std::ptr::eq(frame.target, screen);
            // Nobody will look at the screen, but a later pass may read any other target.
            if !is_on_screen || model.is_none() {
                frame.draw_or_prepare(program, model)?;
            }
            let Some(StandIn { twin, .. }) = stand_ins.iter().find(|s| s.original.is(program))
            else {
                return Ok(());
            };
            let (blended, culled) = (gl.is_enabled(glow::BLEND), gl.is_enabled(glow::CULL_FACE));
            let so_far = draws.get();
            draws.set(Draws {
                any: true,
                blended: blended | so_far.blended,
                culled: culled | so_far.culled,
            });

            let onto =
                if is_on_screen { Frame { target: floats, ..*frame } } else { frame.onto(floats) };
            let mut off = vec![glow::BLEND];
            off.extend((faces != Faces::AsTheyAre).then_some(glow::CULL_FACE));
            set_mode(glow::POINT);
            twin.imitate(program)?;
            if model.is_none() {
                // The lesson's own draw call comes next, and must find things as they are now.
                off.into_iter().for_each(|switch| gl.disable(switch));
                return onto.prepare(twin);
            }
            let drawn = switches::without(&gl, &off, || painter.draw(overlays, &onto, twin, model));
            frame.bind();
            program.bind();
            drawn
        };
        let drawn = self.draw_into(screen, moment, Some(&inspect));
        set_mode(glow::FILL);
        drawn.map(|()| draws.get())
    }
}
