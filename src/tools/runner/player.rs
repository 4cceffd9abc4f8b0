//! Keeps one lesson going: loads it, reloads it, and draws it, for a window or for a file.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use glam::{UVec2, Vec3, Vec4};

use super::canvas::Canvas;
use super::config::{Config, Maker, Settings};
use super::copier::Copier;
use super::divert::{Diversion, Draws, Faces, StandIn};
use super::overlay::{Overlays, Painter};
use super::{names, trial, watch};
use crate::camera::Camera;
use crate::finding::{Finding, UsageError};
use crate::gl::{Format, Framebuffer, Gl, Texture};
use crate::lesson::{Files, Frame};
use crate::output::{say, say_lines};
use crate::picture::Picture;
use crate::tools::glsl::watch::Watch;
use crate::tools::intercept::{Observer, Trace, observing};
use crate::tools::session::{Drawable, FrameInput, Inspector, LinkedProgram, Loading, Session};

pub struct Player {
    pub config: Config,
    pub session: Rc<Session>,
    /// Where the mouse has moved the camera to.
    pub moved_camera: Option<Camera>,
    /// Whether a name on the command line that no shader has is an error.
    pub checks_names: bool,
    /// Whether to draw pictures in floats, with one sample, so that one draw also shows any NaN.
    pub draws_floats: bool,
    /// Whether there will be just one picture, to be explained as well.
    pub is_still: bool,
    /// Draw without multisampling, for speed.
    pub is_draft: bool,
    /// With this, a load that would take longer than it for a frame fails with [`trial::TooSlow`].
    pub frame_limit: Option<Duration>,
    /// Whether the next frame is the first since a load, and whether its calls are printed.
    is_fresh: bool,
    is_traced: bool,
    painter: Rc<Painter>,
    /// What draws the watched expression.
    watched: Vec<StandIn>,
    /// The last picture in floats, once something has asked for that.
    floats: Option<Framebuffer>,
    lesson: Option<Box<dyn Drawable>>,
    canvas: Option<Canvas>,
    copier: Copier,
}

impl Player {
    /// `loading` holds whichever of the files are already being read.
    pub fn new(gl: &Gl, config: Config, loading: Loading) -> Self {
        Self {
            session: Session::new(gl, config.assets.clone(), config.inputs.clone(), loading).into(),
            frame_limit: None,
            is_fresh: false,
            is_traced: config.settings.trace,
            config,
            moved_camera: None,
            checks_names: true,
            draws_floats: false,
            is_still: false,
            is_draft: false,
            painter: Rc::default(),
            watched: Vec::new(),
            floats: None,
            lesson: None,
            canvas: None,
            copier: Copier::new(gl),
        }
    }

    /// Runs the lesson's `new` and draws with the result. If either fails, the old lesson stays.
    pub fn load(&mut self, size: UVec2, input: &FrameInput) -> Result<()> {
        let old_record = std::mem::take(&mut *self.session.record());
        let old_requests = self.session.requests.take();
        let old_lesson = self.lesson.take();
        let old_watched = std::mem::take(&mut self.watched);
        self.painter = Rc::default();
        let outcome = self.start(size, input, old_lesson.as_ref().map(|lesson| lesson.camera()));
        (self.is_fresh, self.is_traced) = (false, false);
        if outcome.is_err() && old_lesson.is_some() {
            *self.session.record() = old_record;
            self.session.requests.replace(old_requests);
        }
        if outcome.is_err() {
            (self.lesson, self.watched) = (old_lesson, old_watched);
        }
        outcome
    }

    fn start(&mut self, size: UVec2, input: &FrameInput, old_camera: Option<Camera>) -> Result<()> {
        let is_first = old_camera.is_none();
        let lesson = self.make_lesson()?;
        let lesson = self.lesson.insert(lesson);
        // Where the mouse went in one scene means nothing in another.
        self.moved_camera.take_if(|_| old_camera.is_some_and(|old| old != lesson.camera()));
        self.session.controls.borrow_mut().sliders.clear();
        match self.watch(self.config.settings.watch.clone()) {
            // An edit may move the watched line, and that should not hold back the new picture.
            Err(complaint) if !is_first => self.session.report(Finding::warning(complaint.0)),
            watched => watched?,
        }
        self.try_first(size, input)?;
        self.is_fresh = true;
        self.draw(size, input)?;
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
            self.draw(size, input)?;
            self.session.gl.finish();
            Ok(start.elapsed())
        });
        (self.canvas, self.is_traced) = (canvas, is_traced);
        verdict
    }

    fn make_lesson(&self) -> Result<Box<dyn Drawable>> {
        let Session { gl, inputs, requests, .. } = &*self.session;
        gl.reset();
        self.session.begin_frame(&FrameInput::default(), None, false);
        let files = Files { gl, reader: &*self.session, given: &inputs.files, requests };
        let made = observing(self.observer("// Loading."), || match &self.config.maker {
            Maker::Lesson(new) => new(gl, &files).inspect(|_| files.warn_of_unused()),
            Maker::Tool(new) => new(&self.session),
            Maker::Stateful(new) => new(&self.session),
        });
        self.session.outcome_of(made)
    }

    /// Who is to see the lesson's calls. If they are traced, this prints the heading.
    fn observer(&self, heading: &str) -> Option<Rc<dyn Observer>> {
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

    /// Draws this expression from now on, or with `None` the colours again.
    pub fn watch(&mut self, watch: Option<Watch>) -> Result<(), UsageError> {
        let background = self.config.settings.background;
        let stand_ins =
            watch.as_ref().map(|watch| watch::stand_ins(&self.session, watch, background));
        self.watched = stand_ins.transpose()?.unwrap_or_default();
        self.config.settings.watch = watch;
        Ok(())
    }

    pub fn is_watching(&self) -> bool {
        !self.watched.is_empty()
    }

    fn has_edges(&self) -> bool {
        self.lesson.as_ref().is_some_and(|lesson| lesson.has_edges())
    }

    /// Looking for NaN takes floats, and llvmpipe compiles a shader anew for each kind of target.
    /// For a long shader that costs more than drawing the picture in floats to begin with.
    fn floats_save_time(&self, size: UVec2) -> bool {
        let is_long = |program: &Rc<LinkedProgram>| {
            program.reachable.iter().any(|shader| shader.text.len() > 2000)
        };
        let loses_nothing = !self.has_edges() && !self.config.settings.blend;
        let is_small = size.as_vec2().element_product() <= 1e6;
        self.is_still
            && loses_nothing
            && is_small
            && self.session.record().programs.iter().any(is_long)
    }

    pub fn is_loaded(&self) -> bool {
        self.lesson.is_some()
    }

    /// Draws a picture, for [`Self::picture`] or [`Self::present`] to fetch.
    pub fn draw(&mut self, size: UVec2, input: &FrameInput) -> Result<()> {
        let in_floats = self.draws_floats || self.is_watching() || self.floats_save_time(size);
        let samples =
            if self.has_edges() && !self.is_draft { self.config.settings.samples } else { 1 };
        let fits = |canvas: &Canvas| {
            (canvas.resolved.size(), canvas.samples, canvas.holds_floats)
                == (size, samples, in_floats)
        };
        let canvas = match self.canvas.take().filter(fits) {
            Some(canvas) => canvas,
            None => Canvas::new(&self.session.gl, &self.copier, size, samples, in_floats)?,
        };
        let drawn = if self.is_watching() {
            let targets = (&canvas.resolved, canvas.target());
            self.divert(self.watched.clone(), Faces::AsTheyAre, targets, input).map(drop)
        } else {
            let (painter, overlays) = (self.painter.clone(), self.config.settings.overlays);
            let paint: Inspector =
                Rc::new(move |session, draw, linked| painter.draw(overlays, session, draw, linked));
            self.draw_into(canvas.target(), input, (overlays != Overlays::NONE).then_some(paint))
        };
        self.floats = None;
        drawn.and(self.canvas.insert(canvas).resolve(&self.copier))
    }

    /// Draws into a float target: the colours just as the shader wrote them, bottom row first.
    pub fn draw_floats(&mut self, size: UVec2, input: &FrameInput) -> Result<Vec<Vec4>> {
        Ok(self.draw_float_target(size, input)?.read_floats())
    }

    fn draw_float_target(&mut self, size: UVec2, input: &FrameInput) -> Result<Framebuffer> {
        let target = Framebuffer::new(&self.session.gl, size, Format::RGBA32F)?;
        self.draw_into(&target, input, None)?;
        Ok(target)
    }

    /// Draws into a depth buffer, and gives the depths, bottom row first.
    pub fn draw_depths(&mut self, size: UVec2, input: &FrameInput) -> Result<Vec<f32>> {
        let target = Framebuffer::new(&self.session.gl, size, Format::DEPTH)?;
        self.draw_frame(&target, input, None, true)?;
        Ok(self.copier.read_depths(&target)?)
    }

    /// Runs the lesson on `screen`, but sends the draws of some programs through their stand-ins
    /// into `floats`, which must have the same size.
    pub(super) fn divert(
        &mut self,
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

    pub(super) fn canvas(&self) -> Result<&Canvas> {
        self.canvas.as_ref().context("nothing has been drawn yet")
    }

    /// The last picture drawn.
    pub fn picture(&self) -> Result<Picture> {
        Ok(self.canvas()?.picture())
    }

    /// The last picture drawn, for a shader to sample.
    pub fn texture(&self) -> Result<&Texture> {
        Ok(self.canvas()?.resolved.texture())
    }

    /// Copies the last picture to the window, if there is one yet.
    pub fn present(&self) -> Result<()> {
        Ok(self.canvas.iter().try_for_each(|canvas| self.copier.copy(&canvas.resolved, None))?)
    }

    /// The mouse overrules the command line, which overrules the lesson.
    pub fn camera(&self, size: UVec2) -> Camera {
        if let Some(camera) = self.moved_camera {
            return camera;
        }
        let Settings { eye, look_at, fov, .. } = self.config.settings;
        let mut camera = self.lesson.as_ref().map(|lesson| lesson.camera()).unwrap_or_default();
        camera.fov = fov.unwrap_or(camera.fov);
        if let Some(bounds) =
            self.session.record().framed.iter().map(|mesh| mesh.bounds()).reduce(enclose)
        {
            camera = camera.framing(bounds, size.x as f32 / size.y as f32);
        }
        if eye.is_some() || look_at.is_some() {
            let (eye, target) = (eye.unwrap_or(camera.eye), look_at.unwrap_or(camera.target));
            let target = if target == eye { eye + Vec3::NEG_Z } else { target };
            camera = Camera { fov: camera.fov, scene: camera.scene, ..Camera::new(eye, target) };
        }
        camera
    }

    fn draw_into(
        &mut self,
        target: &Framebuffer,
        input: &FrameInput,
        inspector: Option<Inspector>,
    ) -> Result<()> {
        self.draw_frame(target, input, inspector, self.has_edges())
    }

    fn draw_frame(
        &mut self,
        target: &Framebuffer,
        input: &FrameInput,
        inspector: Option<Inspector>,
        has_depth: bool,
    ) -> Result<()> {
        let heading =
            "\n// One frame. The viewport is set, the picture is cleared and the depth test is on.";
        let (observer, gl) = (self.observer(heading), self.session.gl.clone());
        let drawn = self.run_frame(target, input, (observer, inspector), has_depth);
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
        let _ = self.run_frame(target, input, (Some(observer), None), has_depth);
        Err(culprit
            .take()
            .map_or_else(|| anyhow!("{refusal}"), |call| anyhow!("{refusal}\nthe call was {call}")))
    }

    fn run_frame(
        &mut self,
        target: &Framebuffer,
        input: &FrameInput,
        (observer, inspector): (Option<Rc<dyn Observer>>, Option<Inspector>),
        has_depth: bool,
    ) -> Result<()> {
        let (session, camera) = (&*self.session, self.camera(target.size()));
        let (gl, Settings { background, blend, .. }) = (&session.gl, &self.config.settings);
        let frame = Frame::begin(
            gl,
            (session, &session.quad),
            target,
            camera,
            background.extend(1.0),
            has_depth,
        );
        session.begin_frame(input, inspector, self.is_fresh);
        frame.bind();
        if *blend {
            gl.enable(glow::BLEND);
            gl.blend_func(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA);
        }
        let drawn = observing(observer, || {
            self.lesson.as_mut().map_or(Ok(()), |lesson| lesson.draw(&frame))
        });
        // What the lesson has left on must not reach the copies that follow, or the panel.
        gl.reset();
        session.outcome_of(drawn)
    }
}

/// A sphere around two spheres.
fn enclose((a, a_radius): (Vec3, f32), (b, b_radius): (Vec3, f32)) -> (Vec3, f32) {
    let radius = ((a.distance(b) + a_radius + b_radius) / 2.0).max(a_radius).max(b_radius);
    (a.move_towards(b, radius - a_radius), radius)
}
