//! Keeps one lesson going: loads it, reloads it, and draws it, for a window or for a file.

mod draft;
mod frame;
mod inspect;
mod load;
mod matte;
mod present;

use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use glam::{Quat, UVec2, Vec3};

use super::canvas::Canvas;
use super::config::{Config, Settings};
use super::copier::Copier;
use super::divert::{Faces, StandIn};
use super::labels::{self, Labeller};
use super::overlay::{Overlays, Painter};
use super::tuning::Tuned;
use super::watch;
use crate::camera::Camera;
use crate::finding::{Finding, UsageError};
use crate::gl::{Framebuffer, Gl, Texture};
use crate::lesson::frame::Label;
use crate::picture::Picture;
use crate::tools::glsl::watch::Watch;
use crate::tools::passes::{Aim, Passes, Schedule};
use crate::tools::session::{FrameInput, Inspector, LinkedProgram, Loading, Session};

pub struct Player {
    pub config: Config,
    pub session: Rc<Session>,
    /// Where the mouse has moved the camera to.
    pub moved_camera: Option<Camera>,
    /// How far `--turntable` has turned the camera, in radians.
    pub turn: f32,
    /// Whether a name on the command line that no shader has is an error.
    pub checks_names: bool,
    /// Whether to draw pictures in floats, with one sample, so that one draw also shows any NaN.
    pub draws_floats: bool,
    /// Whether there will be just one picture, to be explained as well.
    pub is_still: bool,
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
    lesson: Option<Passes>,
    pub schedule: Schedule,
    canvas: Option<Canvas>,
    pub(super) copier: Copier,
    pub tuned: Tuned,
    /// Those of the last picture. They stay out of the canvas, which the tools read.
    labels: Vec<Label>,
    labeller: Option<Labeller>,
    /// Where a picture for a file gets its labels.
    labelled: Option<Framebuffer>,
}

impl Player {
    /// `loading` holds whichever of the files are already being read.
    pub fn new(gl: &Gl, config: Config, loading: Loading) -> Self {
        Self {
            session: Session::new(gl, config.assets.clone(), config.inputs.clone(), loading).into(),
            frame_limit: None,
            is_fresh: false,
            is_traced: config.settings.trace,
            schedule: Schedule {
                start: config.settings.still_time.unwrap_or(Schedule::STILL),
                fps: FrameInput::FPS,
                leads_in: true,
                drags: false,
                patience: config.settings.still_time.is_none().then_some(Schedule::PATIENCE),
            },
            config,
            moved_camera: None,
            turn: 0.0,
            checks_names: true,
            draws_floats: false,
            is_still: false,
            painter: Rc::default(),
            watched: Vec::new(),
            floats: None,
            lesson: None,
            canvas: None,
            copier: Copier::new(gl),
            tuned: Tuned::new(),
            labels: Vec::new(),
            labeller: None,
            labelled: None,
        }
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
        let loses_nothing = !self.has_edges() && !self.blends();
        let is_small = size.as_vec2().element_product() <= 1e6;
        self.is_still
            && loses_nothing
            && is_small
            && self.session.gl.draws_floats()
            && self.session.record().programs.iter().any(is_long)
    }

    /// Whether the picture is blended, by the user's choice or for the shader's sake.
    pub(super) fn blends(&self) -> bool {
        self.config.settings.blend.unwrap_or(self.session.variation.borrow().adjustments.blends)
    }

    pub fn passes(&self) -> Option<&Passes> {
        self.lesson.as_ref()
    }

    /// Whether each frame depends on the last, so that it cannot be drawn again at another size.
    pub fn feeds_back(&self) -> bool {
        self.lesson.as_ref().is_some_and(Passes::feeds_back)
    }

    pub fn is_loaded(&self) -> bool {
        self.lesson.is_some()
    }

    /// How many samples a picture of this size is drawn with, and whether in floats.
    pub(super) fn kind_of_canvas(&self, size: UVec2) -> (u32, bool) {
        let samples = if self.has_edges() { self.config.settings.samples } else { 1 };
        let draws_floats = self.draws_floats && !self.blends();
        (samples, draws_floats || self.is_watching() || self.floats_save_time(size))
    }

    /// Draws a picture, for [`Self::picture`] or [`Self::present`] to fetch.
    pub fn draw(&mut self, size: UVec2, input: &FrameInput) -> Result<()> {
        self.draw_on_canvas(Aim::Picture, size, None, input)
    }

    /// A `draft` has no multisampling, and that size of its own.
    fn draw_on_canvas(
        &mut self,
        aim: Aim,
        size: UVec2,
        draft: Option<UVec2>,
        input: &FrameInput,
    ) -> Result<()> {
        let (samples, in_floats) = self.kind_of_canvas(size);
        let (own_size, samples) = draft.map_or((size, samples), |draft| (draft, 1));
        let fits = |canvas: &Canvas| {
            (canvas.resolved.size(), canvas.samples, canvas.holds_floats)
                == (own_size, samples, in_floats)
        };
        let mut canvas = match self.canvas.take().filter(fits) {
            Some(canvas) => canvas,
            None => Canvas::new(&self.session.gl, &self.copier, own_size, samples, in_floats)?,
        };
        canvas.draft_of = draft.and(Some(size));
        let drawn = if self.is_watching() {
            let targets = (&canvas.resolved, canvas.target());
            self.divert(aim, self.watched.clone(), Faces::AsTheyAre, targets, input).map(drop)
        } else {
            let (painter, overlays) = (self.painter.clone(), self.config.settings.overlays);
            let paint: Inspector =
                Rc::new(move |session, draw, linked| painter.draw(overlays, session, draw, linked));
            self.draw_into(
                aim,
                canvas.target(),
                input,
                (overlays != Overlays::NONE).then_some(paint),
            )
        };
        self.floats = None;
        self.labels = self.session.labels.take();
        self.labels.retain(|_| self.config.settings.labels && size.x >= labels::LEAST_WIDTH);
        drawn.and(self.canvas.insert(canvas).resolve(&self.copier))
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

    /// The mouse overrules the command line, which overrules the lesson.
    pub fn camera(&self, size: UVec2) -> Camera {
        let Settings { eye, look_at, up, fov, .. } = self.config.settings;
        let mut camera = self.lesson.as_ref().map(|lesson| lesson.camera()).unwrap_or_default();
        if let Some(fov) = fov {
            camera = camera.with_fov(fov).with_min_aspect(0.0);
        }
        if let Some(bounds) =
            self.session.record().framed.iter().map(|mesh| mesh.bounds()).reduce(enclose)
        {
            let adjustments = self.session.variation.borrow().adjustments;
            let room = adjustments.camera_distance * adjustments.mesh_size;
            camera = camera.framing((bounds.0, room * bounds.1), size.x as f32 / size.y as f32);
            if adjustments.looks_from_behind {
                camera = camera.turned(Quat::from_rotation_y(std::f32::consts::PI));
            }
        }
        if eye.is_some() || look_at.is_some() {
            let (eye, target) = (eye.unwrap_or(camera.eye), look_at.unwrap_or(camera.target));
            let target = if target == eye { eye + Vec3::NEG_Z } else { target };
            camera = Camera { eye, target, up: Camera::new(eye, target).up, ..camera };
        }
        if let Some(Camera { eye, target, up, .. }) = self.moved_camera {
            return Camera { eye, target, up, ..camera };
        }
        match up {
            Some(up) if eye.is_none() => {
                camera = camera.turned(Quat::from_rotation_arc(camera.up, up.normalize()));
            }
            Some(up) if (camera.eye - camera.target).cross(up).try_normalize().is_none() => {
                let why = "it lies along the line of sight";
                self.session.report(Finding::warning(format!("--up is left out: {why}")));
            }
            _ => camera.up = up.unwrap_or(camera.up),
        }
        if self.turn == 0.0 {
            return camera;
        }
        // After a drag, up leans away from the axis that the model stands along.
        let axis = up.map(Vec3::normalize).filter(|up| up.abs().max_element() == 1.0);
        camera.turned(Quat::from_axis_angle(axis.unwrap_or(Vec3::Y), self.turn))
    }
}

/// A sphere around two spheres.
fn enclose((a, a_radius): (Vec3, f32), (b, b_radius): (Vec3, f32)) -> (Vec3, f32) {
    let radius = ((a.distance(b) + a_radius + b_radius) / 2.0).max(a_radius).max(b_radius);
    (a.move_towards(b, radius - a_radius), radius)
}
