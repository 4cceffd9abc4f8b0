//! Running the lesson's `draw` once, with its calls observed.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use anyhow::{Result, anyhow};

use super::Player;
use crate::gl::Framebuffer;
use crate::lesson::Frame;
use crate::output::{say, say_lines};
use crate::tools::intercept::{Observer, Trace, observing};
use crate::tools::passes::{Aim, Purpose};
use crate::tools::runner::config::{Maker, Settings};
use crate::tools::session::{FrameInput, Inspector};

impl Player {
    /// Who is to see the lesson's calls. If they are traced, this prints the heading.
    pub(super) fn observer(&self, heading: &str) -> Option<Rc<dyn Observer>> {
        let is_lesson = matches!(self.config.maker, Maker::Lesson(_));
        let session = is_lesson.then(|| self.session.clone() as Rc<dyn Observer>);
        if !self.is_traced {
            return session;
        }
        say_lines(heading);
        Some(self.tracing(session, |call| say(call)))
    }

    fn tracing(
        &self,
        next: Option<Rc<dyn Observer>>,
        listener: impl Fn(&str) + 'static,
    ) -> Rc<dyn Observer> {
        let session = self.session.clone();
        let uniform_at =
            move |program, location| Some(session.program(program)?.name_at(location)?.to_owned());
        Rc::new(Trace::new(next, uniform_at, listener))
    }

    pub(in crate::tools::runner) fn draw_into(
        &mut self,
        aim: Aim,
        target: &Framebuffer,
        input: &FrameInput,
        inspector: Option<Inspector>,
    ) -> Result<()> {
        self.draw_frame(aim, target, input, inspector, self.has_edges())
    }

    pub(super) fn draw_frame(
        &mut self,
        aim: Aim,
        target: &Framebuffer,
        input: &FrameInput,
        inspector: Option<Inspector>,
        has_depth: bool,
    ) -> Result<()> {
        let heading =
            "\n// One frame. The viewport is set, the picture is cleared and the depth test is on.";
        let (observer, gl) = (self.observer(heading), self.session.gl.clone());
        let drawn = self.run_frame(aim, target, input, (observer, inspector), has_depth);
        (self.is_fresh, self.is_traced) = (false, false);
        let (Ok(()), Err(refusal)) = (&drawn, gl.check()) else { return drawn };

        // OpenGL does not say which call it refused, so draw again and ask after each.
        let culprit = Rc::new(RefCell::new(None));
        let (found, is_in_begin) = (culprit.clone(), Cell::new(false));
        let ask = move |call: &str| {
            is_in_begin
                .set(call.starts_with("glBegin(") || is_in_begin.get() && call != "glEnd();");
            if !is_in_begin.get() && gl.check().is_err() {
                found.borrow_mut().get_or_insert(call.to_owned());
            }
        };
        let observer = self.tracing(self.observer(""), ask);
        let _ = self.run_frame(aim, target, input, (Some(observer), None), has_depth);
        Err(culprit
            .take()
            .map_or_else(|| anyhow!("{refusal}"), |call| anyhow!("{refusal}\nthe call was {call}")))
    }

    fn run_frame(
        &mut self,
        aim: Aim,
        target: &Framebuffer,
        input: &FrameInput,
        (observer, inspector): (Option<Rc<dyn Observer>>, Option<Inspector>),
        has_depth: bool,
    ) -> Result<()> {
        let (session, camera) = (&self.session, self.camera(target.size()));
        let (gl, Settings { background, blend, .. }) = (&session.gl, &self.config.settings);
        let frame = Frame::begin(
            gl,
            (&**session, &session.quad),
            target,
            camera,
            background.extend(1.0),
            has_depth,
        );
        session.begin_frame(input, inspector, self.is_fresh);
        session.labels.take();
        frame.bind();
        // Unless the user asks for blending, a probe reads what the shader wrote.
        if blend.unwrap_or(aim != Aim::Experiment && self.blends()) {
            gl.enable(glow::BLEND);
            gl.blend_func(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA);
        }
        let shown = self.config.settings.pass.as_deref();
        let is_lesson = matches!(self.config.maker, Maker::Lesson(_));
        let purpose =
            Purpose { aim, schedule: self.schedule, shown, is_lesson, is_traced: self.is_traced };
        let drawn = observing(observer, || {
            self.lesson.as_mut().map_or(Ok(()), |lesson| lesson.draw(session, &frame, purpose))
        });
        // What the lesson has left on must not reach the copies that follow, or the panel.
        gl.reset();
        session.outcome_of(drawn)
    }
}
