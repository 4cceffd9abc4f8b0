//! Loading a lesson, with the old one kept until the new one has drawn.

use std::rc::Rc;
use std::time::Instant;

use anyhow::Result;
use glam::UVec2;

use super::Player;
use crate::finding::Finding;
use crate::lesson::Files;
use crate::tools::intercept::observing;
use crate::tools::passes::{Aim, Passes};
use crate::tools::runner::config::Maker;
use crate::tools::runner::{names, trial};
use crate::tools::session::{FrameInput, LinkedProgram, Session};

impl Player {
    /// Runs the lesson's `new` and draws with the result. If either fails, the old lesson stays.
    pub fn load(&mut self, size: UVec2, input: &FrameInput) -> Result<()> {
        let old_record = std::mem::take(&mut *self.session.record());
        let old_requests = self.session.requests.take();
        let old_lesson = self.lesson.take();
        let old_watched = std::mem::take(&mut self.watched);
        let old_guesses = (self.tuned.clone(), self.session.variation.borrow().clone());
        self.painter = Rc::default();
        let outcome = self.start(size, input, old_lesson.as_ref());
        (self.is_fresh, self.is_traced) = (false, false);
        if outcome.is_err() && old_lesson.is_some() {
            *self.session.record() = old_record;
            self.session.requests.replace(old_requests);
            (self.tuned, *self.session.variation.borrow_mut()) = old_guesses;
        }
        if outcome.is_err() {
            (self.lesson, self.watched) = (old_lesson, old_watched);
        }
        outcome
    }

    fn start(&mut self, size: UVec2, input: &FrameInput, old: Option<&Passes>) -> Result<()> {
        let is_first = old.is_none();
        let mut lesson = self.make_lesson()?;
        old.into_iter().for_each(|old| lesson.inherit(old));
        // An edit may take away the pass that is shown.
        let shown = self.config.settings.pass.as_ref().map(|word| lesson.find("--pass", word));
        self.config.settings.pass = match shown.transpose() {
            Err(complaint) if is_first && self.checks_names => return Err(complaint.into()),
            shown => shown.ok().flatten(),
        };
        if is_first && self.checks_names {
            lesson.check_names(&self.session)?;
        }
        if self.is_still && self.config.settings.still_time.is_none() {
            self.schedule.start = lesson.still_time(self.schedule.fps);
        }
        // A tessellated mesh has too many triangles to be drawn again and again.
        let tessellates =
            |it: &Rc<LinkedProgram>| it.shaders.iter().any(|it| it.stage.tessellates());
        let can_tune =
            lesson.scene_stands_alone() && !self.session.programs().iter().any(tessellates);
        let lesson = self.lesson.insert(lesson);
        // Where the mouse went in one scene means nothing in another.
        self.moved_camera.take_if(|_| old.is_some_and(|old| old.camera() != lesson.camera()));
        self.session.controls.borrow_mut().sliders.clear();
        match self.watch(self.config.settings.watch.clone()) {
            // An edit may move the watched line, and that should not hold back the new picture.
            Err(complaint) if !is_first => self.session.report(Finding::warning(complaint.0)),
            watched => watched?,
        }
        self.try_first(size, input)?;
        let is_traced = std::mem::take(&mut self.is_traced);
        let has_tuned = can_tune && self.tune(size, is_first);
        self.is_traced = is_traced;
        if has_tuned {
            // A switch may have turned a slow branch on.
            self.try_first(size, input)?;
        }
        // The first picture may change a guessed wiring, and the table must show the final one.
        let may_rewire = self.lesson.as_ref().is_some_and(Passes::has_alternatives);
        if !may_rewire {
            self.session.report_table(&self.tuned);
        }
        self.is_fresh = true;
        self.draw(size, input)?;
        if may_rewire {
            self.session.report_table(&self.tuned);
        }
        if self.session.controls.borrow_mut().take_back_early_values() {
            self.draw(size, input)?;
        }
        // The command line is judged once. After that an edit may drop or retype a uniform.
        let session = self.session.clone();
        let mismatch = || session.controls.borrow_mut().mismatch.take();
        while let Some((name, complaint)) = mismatch() {
            if is_first {
                return Err(complaint.into());
            }
            self.session.controls.borrow_mut().chosen.remove(&name);
            self.draw(size, input)?;
        }
        if let (Maker::Lesson(_), Some(lesson)) = (&self.config.maker, &self.lesson) {
            lesson.warn_of_swapped(&self.session);
        }
        if is_first && self.checks_names {
            self.session.check_swaps()?;
            names::check(&self.session)?;
        }
        Ok(())
    }

    fn try_first(&mut self, size: UVec2, input: &FrameInput) -> Result<()> {
        let Some(limit) = self.frame_limit else { return Ok(()) };
        if !self.session.programs().iter().any(|linked| linked.has_loop()) {
            return Ok(());
        }
        let (canvas, is_traced) = (self.canvas.take(), std::mem::take(&mut self.is_traced));
        let verdict = trial::run(size, limit, |size| {
            let start = Instant::now();
            self.draw_on_canvas(Aim::Experiment, size, None, input)?;
            self.session.gl.finish();
            Ok(start.elapsed())
        });
        (self.canvas, self.is_traced) = (canvas, is_traced);
        verdict
    }

    fn make_lesson(&self) -> Result<Passes> {
        let Session { gl, inputs, requests, .. } = &*self.session;
        gl.reset();
        self.session.begin_frame(&FrameInput::default(), None, false);
        let files = Files { gl, reader: &*self.session, given: &inputs.files, requests };
        let made = observing(self.observer("// Loading."), || match &self.config.maker {
            Maker::Lesson(new) => {
                new(gl, &files).inspect(|_| files.warn_of_unused()).map(Passes::from)
            }
            Maker::Tool(new) => new(&self.session),
            Maker::Stateful(new) => new(&self.session).map(Passes::from),
        });
        let mut passes = self.session.outcome_of(made)?;
        passes.finish(&self.session)?;
        Ok(passes)
    }
}
