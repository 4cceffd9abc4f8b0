//! Keeps one lesson going: loads it, reloads it, and draws it. Both hosts are built on this.

use std::cell::{OnceCell, RefCell};

use anyhow::{Context, Result};
use glam::{Mat4, UVec2, Vec3, Vec4};

use super::canvas::{self, Canvas};
use super::names;
use crate::camera::Camera;
use crate::gl::{Format, Framebuffer, Gl, Profile};
use crate::lesson::{Controls, Files, Frame, Inputs, Lesson, Loading, Maker, Model, Moment, Shelf};
use crate::picture::Picture;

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
        }
    }
}

/// A lesson, with all that the user asked of it.
#[derive(Clone)]
pub struct Show {
    pub title: String,
    pub maker: Maker,
    pub shelf: Shelf,
    pub inputs: Inputs,
    pub settings: Settings,
}

pub struct Player {
    pub show: Show,
    pub files: Files,
    pub controls: RefCell<Controls>,
    /// Where the mouse has moved the camera to.
    pub moved_camera: Option<Camera>,
    lesson: Option<Box<dyn Lesson>>,
    canvas: Option<Canvas>,
    quad: OnceCell<Model>,
}

impl Player {
    /// `loading` holds whichever of the show's meshes are already being read.
    pub fn new(gl: &Gl, show: Show, loading: Loading) -> Self {
        let files = Files::new(gl, show.shelf.clone(), show.inputs.clone(), loading);
        let controls = Controls {
            chosen: show.inputs.values.iter().cloned().collect(),
            ..Controls::default()
        };
        Self {
            show,
            files,
            controls: controls.into(),
            moved_camera: None,
            lesson: None,
            canvas: None,
            quad: OnceCell::new(),
        }
    }

    /// Runs the lesson's `new` and draws with the result. If either fails, the old lesson stays.
    pub fn load(&mut self, size: UVec2, moment: &Moment) -> Result<()> {
        let old_record = std::mem::take(&mut *self.files.record());
        let old_lesson = self.lesson.take();
        let outcome = self.start(size, moment, old_lesson.is_none());
        if outcome.is_err() && old_lesson.is_some() {
            *self.files.record() = old_record;
            self.lesson = old_lesson;
        }
        outcome
    }

    fn start(&mut self, size: UVec2, moment: &Moment, is_first: bool) -> Result<()> {
        self.lesson = Some((self.show.maker)(&self.files.gl, &self.files)?);
        self.controls.get_mut().sliders.clear();
        self.draw(size, moment)?;
        // The command line is judged once. After that an edit may drop or retype a uniform.
        while let Some((name, complaint)) = self.controls.get_mut().misfit.take() {
            if is_first {
                return Err(complaint.into());
            }
            self.controls.get_mut().chosen.remove(&name);
            self.draw(size, moment)?;
        }
        if is_first {
            self.files.check_swaps()?;
            names::check(&self.files, self.controls.get_mut())?;
        }
        Ok(())
    }

    pub fn is_loaded(&self) -> bool {
        self.lesson.is_some()
    }

    /// Draws a picture, for [`Self::picture`] or [`Self::present`] to fetch.
    pub fn draw(&mut self, size: UVec2, moment: &Moment) -> Result<()> {
        let canvas = match self.canvas.take().filter(|canvas| canvas.resolved.size() == size) {
            Some(canvas) => canvas,
            None => Canvas::new(&self.files.gl, size, self.show.settings.samples)?,
        };
        let drawn = self.draw_into(canvas.target(), moment);
        canvas.resolve();
        self.canvas = Some(canvas);
        drawn
    }

    /// Draws into a float target: the colours just as the shader wrote them, bottom row first.
    pub fn draw_floats(&mut self, size: UVec2, moment: &Moment) -> Result<Vec<Vec4>> {
        let target = Framebuffer::new(&self.files.gl, size, Format::RGBA32F)?;
        self.draw_into(&target, moment)?;
        Ok(target.read_floats())
    }

    /// The last picture drawn.
    pub fn picture(&self) -> Result<Picture> {
        Ok(self.canvas.as_ref().context("nothing has been drawn yet")?.picture())
    }

    /// Copies the last picture to the window. False if there is none yet.
    pub fn present(&self) -> bool {
        self.canvas.as_ref().inspect(|canvas| canvas.resolved.blit(None)).is_some()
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

    fn draw_into(&mut self, target: &Framebuffer, moment: &Moment) -> Result<()> {
        let (gl, size) = (&self.files.gl, target.size());
        let camera = self.camera(size);
        let background = self.show.settings.background.extend(1.0);
        canvas::begin(gl, target, background, self.show.settings.blend);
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
