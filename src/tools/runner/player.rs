//! Keeps one lesson going: loads it, reloads it, and draws it. Both hosts are built on this.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use anyhow::{Context, Result};
use glam::{Mat4, UVec2, Vec3, Vec4};

use super::canvas::Canvas;
use super::copier::Copier;
use super::divert::{Faces, StandIn};
use super::overlay::Painter;
use super::{Overlays, names, switches, watching};
use crate::camera::Camera;
use crate::finding::Finding;
use crate::gl::{Format, Framebuffer, Gl, Profile, Texture};
use crate::lesson::{
    Assets, Controls, Files, Frame, FrameInput, Inputs, Inspector, Lesson, Loading, Maker, Model,
    Program, UsageError,
};
use crate::picture::Picture;
use crate::tools::glsl::watch::Watch;

/// How to draw, whatever is drawn.
#[derive(Clone, Debug)]
pub struct Settings {
    /// `None` leaves it to the host.
    pub size: Option<UVec2>,
    /// The clock at the start, in seconds.
    pub time: f64,
    pub samples: u32,
    pub eye: Option<Vec3>,
    pub look_at: Option<Vec3>,
    pub fov: Option<f32>,
    pub background: Vec3,
    pub blend: bool,
    /// `None` takes the best that the driver has.
    pub profile: Option<Profile>,
    /// An expression to draw in place of the colour.
    pub watch: Option<Watch>,
    pub overlays: Overlays,
}

impl Settings {
    pub const SIZE: UVec2 = UVec2::new(960, 600);
}

impl Default for Settings {
    fn default() -> Self {
        let background = crate::palette::INK;
        Self {
            size: None,
            time: 0.0,
            samples: 4,
            eye: None,
            look_at: None,
            fov: None,
            background,
            blend: false,
            profile: None,
            watch: None,
            overlays: Overlays::NONE,
        }
    }
}

/// A lesson, with all that the user asked of it.
#[derive(Clone)]
pub struct Config {
    pub title: String,
    pub maker: Maker,
    pub assets: Assets,
    pub inputs: Inputs,
    pub settings: Settings,
}

pub struct Player {
    pub show: Config,
    pub files: Files,
    pub controls: RefCell<Controls>,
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
    pub(super) painter: Rc<Painter>,
    /// What draws the watched expression.
    watched: Vec<StandIn>,
    /// The last picture in floats, once something has asked for that.
    floats: Option<Framebuffer>,
    lesson: Option<Box<dyn Lesson>>,
    canvas: Option<Canvas>,
    copier: Copier,
    quad: OnceCell<Model>,
}

impl Player {
    /// `loading` holds whichever of the show's files are already being read.
    pub fn new(gl: &Gl, show: Config, loading: Loading) -> Self {
        let files = Files::new(gl, show.assets.clone(), show.inputs.clone(), loading);
        let controls = Controls {
            chosen: show.inputs.values.iter().cloned().collect(),
            ..Controls::default()
        };
        Self {
            show,
            files,
            controls: controls.into(),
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
            quad: OnceCell::new(),
        }
    }

    /// Runs the lesson's `new` and draws with the result. If either fails, the old lesson stays.
    pub fn load(&mut self, size: UVec2, moment: &FrameInput) -> Result<()> {
        let old_record = std::mem::take(&mut *self.files.record());
        let old_lesson = self.lesson.take();
        let old_watched = std::mem::take(&mut self.watched);
        self.painter = Rc::default();
        let outcome = self.start(size, moment, old_lesson.as_ref().map(|lesson| lesson.camera()));
        if outcome.is_err() && old_lesson.is_some() {
            *self.files.record() = old_record;
            (self.lesson, self.watched) = (old_lesson, old_watched);
        }
        outcome
    }

    fn start(
        &mut self,
        size: UVec2,
        moment: &FrameInput,
        old_camera: Option<Camera>,
    ) -> Result<()> {
        let is_first = old_camera.is_none();
        let lesson = self.lesson.insert((self.show.maker)(&self.files.gl, &self.files)?);
        // Where the mouse went in one scene means nothing in another.
        self.moved_camera.take_if(|_| old_camera.is_some_and(|old| old != lesson.camera()));
        self.controls.get_mut().sliders.clear();
        match self.watch(self.show.settings.watch.clone()) {
            // An edit may move the watched line, and that should not hold back the new picture.
            Err(complaint) if !is_first => self.files.report(Finding::warning(complaint.0)),
            watched => watched?,
        }
        self.draw(size, moment)?;
        // The command line is judged once. After that an edit may drop or retype a uniform.
        while let Some((name, complaint)) = self.controls.get_mut().misfit.take() {
            if is_first {
                return Err(complaint.into());
            }
            self.controls.get_mut().chosen.remove(&name);
            self.draw(size, moment)?;
        }
        if is_first && self.checks_names {
            self.files.check_swaps()?;
            names::check(&self.files, self.controls.get_mut())?;
        }
        Ok(())
    }

    /// Draws this expression from now on, or with `None` the colours again.
    pub fn watch(&mut self, watch: Option<Watch>) -> Result<(), UsageError> {
        let background = self.show.settings.background;
        let stand_ins =
            watch.as_ref().map(|watch| watching::stand_ins(&self.files, watch, background));
        self.watched = stand_ins.transpose()?.unwrap_or_default();
        self.show.settings.watch = watch;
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
        let is_long =
            |program: &Program| program.reachable().iter().any(|shader| shader.text.len() > 2000);
        let loses_nothing = !self.has_edges() && !self.show.settings.blend;
        let is_small = size.as_vec2().element_product() <= 1e6;
        self.is_still
            && loses_nothing
            && is_small
            && self.files.record().programs.iter().any(is_long)
    }

    pub fn is_loaded(&self) -> bool {
        self.lesson.is_some()
    }

    /// Draws a picture, for [`Self::picture`] or [`Self::present`] to fetch.
    pub fn draw(&mut self, size: UVec2, moment: &FrameInput) -> Result<()> {
        let in_floats = self.draws_floats || self.is_watching() || self.floats_save_time(size);
        let samples =
            if self.has_edges() && !self.is_draft { self.show.settings.samples } else { 1 };
        let fits = |canvas: &Canvas| {
            (canvas.resolved.size(), canvas.samples, canvas.holds_floats)
                == (size, samples, in_floats)
        };
        let canvas = match self.canvas.take().filter(fits) {
            Some(canvas) => canvas,
            None => Canvas::new(&self.files.gl, &self.copier, size, samples, in_floats)?,
        };
        let (painter, overlays) = (self.painter.clone(), self.show.settings.overlays);
        let drawn = if self.is_watching() {
            let targets = (&canvas.resolved, canvas.target());
            self.divert(&self.watched.clone(), Faces::AsTheyAre, targets, moment).map(drop)
        } else {
            let paint: Inspector =
                &|frame, program, model| painter.draw(overlays, frame, program, model);
            self.draw_into(canvas.target(), moment, (overlays != Overlays::NONE).then_some(paint))
        };
        painter.end_frame();
        self.floats = None;
        drawn.and(self.canvas.insert(canvas).resolve(&self.copier))
    }

    /// Draws into a float target: the colours just as the shader wrote them, bottom row first.
    pub fn draw_floats(&mut self, size: UVec2, moment: &FrameInput) -> Result<Vec<Vec4>> {
        Ok(self.draw_float_target(size, moment)?.read_floats())
    }

    fn draw_float_target(&mut self, size: UVec2, moment: &FrameInput) -> Result<Framebuffer> {
        let target = Framebuffer::new(&self.files.gl, size, Format::RGBA32F)?;
        self.draw_into(&target, moment, None)?;
        Ok(target)
    }

    /// The last picture in floats, if it takes no draw to get that.
    pub fn floats(&self) -> Option<&Framebuffer> {
        let canvas = self.canvas.as_ref().filter(|canvas| canvas.holds_floats);
        canvas.map(Canvas::target).or(self.floats.as_ref())
    }

    /// A pixel of the last picture, which was drawn at `moment`, just as the shader wrote it.
    /// It counts from the bottom left.
    pub fn probe(&mut self, pixel: UVec2, moment: &FrameInput) -> Result<Vec4> {
        if self.floats().is_none() {
            let size = self.canvas()?.resolved.size();
            self.floats = Some(self.draw_float_target(size, moment)?);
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
        let Settings { eye, look_at, fov, .. } = self.show.settings;
        let mut camera = self.lesson.as_ref().map(|lesson| lesson.camera()).unwrap_or_default();
        camera.fov = fov.unwrap_or(camera.fov);
        if let Some(bounds) = self.files.record().framed.iter().map(Model::bounds).reduce(enclose) {
            camera = camera.framing(bounds, size.x as f32 / size.y as f32);
        }
        if eye.is_some() || look_at.is_some() {
            let (eye, target) = (eye.unwrap_or(camera.eye), look_at.unwrap_or(camera.target));
            let target = if target == eye { eye + Vec3::NEG_Z } else { target };
            camera = Camera { fov: camera.fov, scene: camera.scene, ..Camera::new(eye, target) };
        }
        camera
    }

    pub(super) fn draw_into(
        &mut self,
        target: &Framebuffer,
        moment: &FrameInput,
        inspector: Option<Inspector>,
    ) -> Result<()> {
        let (gl, size) = (&self.files.gl, target.size());
        let camera = self.camera(size);
        let background = self.show.settings.background.extend(1.0);
        switches::begin(gl, target, background, self.show.settings.blend, self.has_edges());
        self.controls.get_mut().offered.clear();
        let frame = Frame {
            gl,
            size,
            model: Mat4::IDENTITY,
            view: camera.view(),
            projection: camera.projection(size.x as f32 / size.y as f32),
            camera,
            background,
            target,
            corner: UVec2::ZERO,
            moment,
            files: &self.files,
            controls: &self.controls,
            quad: &self.quad,
            inspector,
        };
        let drawn = self.lesson.as_mut().map_or(Ok(()), |lesson| lesson.draw(&frame));
        drawn.and(gl.check().map_err(Into::into))
    }
}

/// A sphere around two spheres.
fn enclose((a, a_radius): (Vec3, f32), (b, b_radius): (Vec3, f32)) -> (Vec3, f32) {
    let radius = ((a.distance(b) + a_radius + b_radius) / 2.0).max(a_radius).max(b_radius);
    (a.move_towards(b, radius - a_radius), radius)
}
