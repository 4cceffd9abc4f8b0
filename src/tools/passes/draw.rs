//! Drawing a frame, and when the buffers move on.
//!
//! A frame is worked out from the last frame's buffers, which it never changes. So it can be drawn
//! again at will, and only a picture for the user at a new time moves the buffers on.

use std::rc::Rc;
use std::time::Instant;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use super::buffers::Buffers;
use super::run::Run;
use super::{Kind, Passes, Schedule, trial};
use crate::gl::{Framebuffer, Profile};
use crate::lesson::Frame;
use crate::tools::bind::Clock;
use crate::tools::intercept::{Observer, observing};
use crate::tools::session::Session;

/// Marking draws in no order of time, so there each picture starts anew, this many frames earlier.
const MARKING_LEAD_IN: u32 = 3;

/// What a frame is drawn for.
#[derive(Clone, Copy)]
pub struct Purpose<'a> {
    pub aim: Aim,
    pub schedule: Schedule,
    /// The pass to show in place of the last.
    pub shown: Option<&'a str>,
    /// Whether the scene is a lesson, whose calls the session must observe.
    pub is_lesson: bool,
    /// Whether to print the name of each pass before its calls.
    pub is_traced: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Picture,
    /// A trial, a probe or a diagnosis, which leaves the buffers as they are.
    Experiment,
    /// The same with no pass but the scene.
    SceneAlone,
}

impl Passes {
    /// `frame` is bound and cleared.
    pub fn draw(&mut self, session: &Rc<Session>, frame: &Frame, purpose: Purpose) -> Result<()> {
        let is_alone = matches!(&self.list[..], [only] if only.channels.is_empty());
        if is_alone || purpose.aim == Aim::SceneAlone {
            return self.scene.draw(frame);
        }
        let (gl, input, inspector) = (frame.gl, session.frame_input(), session.inspector());
        let shown = purpose.shown.and_then(|name| self.index_of(name));
        let mut switches = vec![glow::BLEND, glow::DEPTH_TEST];
        observing(None, || switches.retain(|switch| gl.is_enabled(*switch)));
        if purpose.aim == Aim::Picture && self.has_alternatives() {
            observing(None, || self.choose_wiring(session, frame).map(|()| frame.bind()))?;
        }
        let shared = self.buffers.clone();
        let buffers = &mut *shared.borrow_mut();
        let (lead_in, spare) = observing(None, || {
            self.fit_multisampled(frame, buffers)?;
            anyhow::Ok(match purpose.aim {
                Aim::Picture => (self.move_on(session, frame, buffers, purpose.schedule)?, None),
                _ => (0, Some(self.spare_buffers(frame, buffers)?)),
            })
        })?;

        let bar = if lead_in > 0 {
            let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} earlier frames")?;
            ProgressBar::new(lead_in.into()).with_style(style)
        } else {
            ProgressBar::hidden()
        };
        let (schedule, started) = (purpose.schedule, Instant::now());
        let is_marked = session.inputs.staging.is_some();
        for to_go in (0..=lead_in).rev() {
            let is_late = schedule.patience.is_some_and(|limit| started.elapsed() > limit);
            // The first frame has the time of compiling in it.
            let to_go = if is_late && !is_marked && buffers.frame > 1 { 0 } else { to_go };
            let mut input = if self.feeds_back() {
                let time = input.seconds() + buffers.offset - f64::from(to_go) * buffers.delta;
                // Buffers often get their first state by the clock, so that starts at 0 anyway.
                let is_early = schedule.skips() && to_go > lead_in / 2 && !is_marked;
                let time = if is_early { f64::from(buffers.frame) * buffers.delta } else { time };
                // Rounding must not put the first frame before time 0.
                let time = if lead_in > 0 { time.max(0.0) } else { time };
                input.at_frame(time, buffers.frame, buffers.delta)
            } else {
                input.clone()
            };
            if schedule.drags {
                input.drag = trial::drag(input.frame.0, frame.size);
            } else if schedule.leads_in && !is_marked && self.feeds_back() {
                input.drag = trial::held(input.frame.0, input.drag);
            }
            let (now, before) = match &spare {
                Some((now, before)) => (now, before.as_ref().unwrap_or(&buffers.before)),
                None => (&buffers.now, &buffers.before),
            };
            let run = Run {
                session,
                frame,
                input,
                inspector: inspector.clone().filter(|_| to_go == 0),
                switches: &switches,
                now,
                before,
                multisampled: buffers.multisampled.as_ref().map(|(_, buffer)| buffer),
                shown,
                is_traced: purpose.is_traced && to_go == 0,
            };
            if to_go == 0 {
                bar.finish_and_clear();
                if lead_in > 0 && !is_marked {
                    session.report(schedule.note(buffers.frame));
                }
                return self.run(&run, self.list.len()).and_then(|()| self.show(&run));
            }
            let count = self.fed_back().len();
            let observer = purpose.is_lesson.then(|| session.clone() as Rc<dyn Observer>);
            observing(observer, || self.run(&run, count))?;
            observing(None, || gl.finish());
            bar.inc(1);
            buffers.advance(buffers.delta);
        }
        Ok(())
    }

    /// Brings the buffers to this frame, and says how many frames must be run before it.
    fn move_on(
        &self,
        session: &Session,
        frame: &Frame,
        buffers: &mut Buffers,
        schedule: Schedule,
    ) -> Result<u32> {
        let (gl, size, is_marked) = (frame.gl, frame.size, session.inputs.staging.is_some());
        let is_first = buffers.size != size || is_marked;
        if is_first {
            (buffers.now, buffers.before, buffers.size) = Default::default();
            buffers.now = self.make_buffers(gl, size, |index| self.has_buffer(index))?;
            buffers.before = self.make_buffers(gl, size, |index| self.is_read_back(index))?;
            buffers.size = size;
        }
        if !self.feeds_back() {
            return Ok(0);
        }
        let time = session.frame_input().seconds();
        let last_time = std::mem::replace(&mut buffers.time, time);
        if !is_first {
            if time != last_time {
                buffers.advance(time - last_time);
            }
            return Ok(0);
        }
        (buffers.frame, buffers.delta) = (0, schedule.fps.recip());
        if is_marked {
            return Ok(MARKING_LEAD_IN);
        }
        buffers.offset = schedule.start - time;
        Ok(schedule.lead_in())
    }

    /// Targets for a draw that must leave no trace. At another size, the last frame is all zeros.
    #[allow(clippy::type_complexity)]
    fn spare_buffers(
        &self,
        &Frame { gl, size, .. }: &Frame,
        buffers: &Buffers,
    ) -> Result<(Vec<Option<Framebuffer>>, Option<Vec<Option<Framebuffer>>>)> {
        let zeros = || self.make_buffers(gl, size, |index| self.is_read_back(index));
        let before = (buffers.size != size).then(zeros).transpose()?;
        Ok((self.make_buffers(gl, size, |index| self.has_buffer(index))?, before))
    }

    /// The scene gets as many samples in its buffer as it would have had in the picture.
    fn fit_multisampled(&self, frame: &Frame, buffers: &mut Buffers) -> Result<()> {
        let (gl, samples) = (frame.gl, frame.gl.limit(glow::SAMPLES));
        let has_buffer = self.index_of_kind(Kind::Scene).is_some_and(|it| self.has_buffer(it));
        let kept = &mut buffers.multisampled;
        kept.take_if(|(own, buffer)| (*own, buffer.size()) != (samples, frame.size));
        if kept.is_none() && has_buffer && samples > 1 && gl.profile() != Profile::Es {
            let format = gl.filterable_floats();
            *kept = Some((samples, Framebuffer::with_samples(gl, frame.size, format, samples)?));
        }
        Ok(())
    }

    /// The last pass draws straight into the picture, unless the next frame reads it.
    pub(super) fn has_buffer(&self, index: usize) -> bool {
        index + 1 < self.list.len() || self.is_read_back(index)
    }
}
