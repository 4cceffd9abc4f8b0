//! What is known of the frame that is being drawn.

use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;

use glam::{Mat4, UVec2, Vec2, Vec2Swizzles, Vec4};

use super::Wiring;
use crate::camera::Camera;
use crate::gl::{VertexBuffer, classic};
use crate::lesson::Frame;
use crate::mesh::Mesh;
use crate::tools::bind::Clock;
use crate::tools::driver::DisplayList;
use crate::tools::intercept::Call;

/// The time and the mouse for one picture. It notes which were read, so that a window can rest
/// while the picture cannot change. Clones share those notes.
#[derive(Clone, Debug)]
pub struct FrameInput {
    time: f64,
    mouse: Option<Vec2>,
    /// See [`Clock::frame`] and [`Clock::drag`].
    pub frame: (f64, f64),
    pub drag: Vec4,
    pub time_was_read: Rc<Cell<bool>>,
    pub mouse_was_read: Rc<Cell<bool>>,
}

impl FrameInput {
    /// What `--fps` is unless it is given.
    pub const FPS: f64 = 30.0;

    /// `mouse` is in pixels from the bottom left, and is being dragged there. With `None` it is in
    /// the middle, and has never been clicked.
    pub fn new(time: f64, mouse: Option<Vec2>) -> Self {
        let drag = mouse.map_or(Vec4::ZERO, |at| Vec4::new(at.x, at.y, at.x, -at.y));
        let (frame, time_was_read, mouse_was_read) = Default::default();
        Self { time, mouse, frame, drag, time_was_read, mouse_was_read }.at_rate(Self::FPS)
    }

    /// The same mouse at another time, with the frame's number and the seconds since the last.
    pub fn at_frame(&self, time: f64, number: u32, delta: f64) -> Self {
        Self { time, frame: (number.into(), delta), ..self.clone() }
    }

    /// The same moment as the frame after another, unless the clock has stood still.
    pub fn following(self, last: &Self) -> Self {
        let step = self.time - last.time;
        Self { frame: if step > 0.0 { (last.frame.0 + 1.0, step) } else { last.frame }, ..self }
    }

    /// The same moment in a picture whose width and height are multiplied by `scale`.
    pub fn scaled(&self, scale: Vec2) -> Self {
        let (mouse, drag) = (self.mouse.map(|at| at * scale), self.drag * scale.xyxy());
        Self { mouse, drag, ..self.clone() }
    }

    /// The same moment as a frame of a film that began at time 0.
    pub fn at_rate(self, fps: f64) -> Self {
        Self { frame: ((self.time * fps).round(), fps.recip()), ..self }
    }
}

impl Default for FrameInput {
    fn default() -> Self {
        Self::new(0.0, None)
    }
}

impl Clock for FrameInput {
    fn seconds(&self) -> f64 {
        self.time_was_read.set(true);
        self.time
    }

    fn pointer(&self) -> Option<Vec2> {
        self.mouse_was_read.set(true);
        self.mouse
    }

    fn frame(&self) -> (f64, f64) {
        self.time_was_read.set(true);
        self.frame
    }

    fn drag(&self) -> Vec4 {
        self.mouse_was_read.set(true);
        self.drag
    }
}

/// The part of a [`Frame`] that says how a draw sees the scene.
#[derive(Clone, Copy, Default)]
pub struct Viewpoint {
    pub model: Mat4,
    pub view: Mat4,
    pub projection: Mat4,
    pub camera: Camera,
    pub size: UVec2,
}

impl Viewpoint {
    /// Whether the draw goes through no camera.
    pub fn is_flat(&self) -> bool {
        self.view == Mat4::IDENTITY && self.projection.z_axis == Vec4::Z
    }
}

impl From<&Frame<'_>> for Viewpoint {
    fn from(&Frame { model, view, projection, camera, size, .. }: &Frame) -> Self {
        Self { model, view, projection, camera, size }
    }
}

/// The attributes that a lesson added to a model, by name.
pub type Extras = Vec<(String, Rc<VertexBuffer>)>;

#[derive(Default)]
pub struct FrameState {
    pub input: FrameInput,
    /// Whether to warn of inputs that nothing feeds.
    pub checks_inputs: bool,
    pub viewpoint: Viewpoint,
    /// What the lesson has said that its next draw is of.
    pub model: Option<(Rc<Mesh>, Extras)>,
    /// The program in use.
    pub program: u32,
    /// The locations that `glVertexAttrib*` has given a value.
    pub constant_attributes: HashSet<u32>,
    /// The primitive between `glBegin` and `glEnd`, and the list that records it, if one does.
    pub immediate: Option<(u32, Option<DisplayList>)>,
    pub fixed: FixedState,
    /// `None` unless the frame has several passes.
    pub wiring: Option<Wiring>,
}

/// The fixed-function state that the lesson has set in this frame.
#[derive(Default)]
pub struct FixedState {
    /// `None` until the lesson loads one.
    pub model_view: Option<Mat4>,
    pub projection: Option<Mat4>,
    is_on_projection: bool,
    pushed: Vec<Option<Mat4>>,
    /// The unit that `glTexCoordPointer` is for.
    pub client_unit: u32,
    called: HashSet<&'static str>,
}

impl FixedState {
    pub fn has_called(&self, function: &str) -> bool {
        self.called.contains(function)
    }

    /// Follows a call that a core profile lacks.
    pub fn follow(&mut self, call: &Call) {
        self.called.insert(call.function.name);
        let given =
            || call.numbers(0).map(|numbers| glam::DMat4::from_cols_slice(&numbers).as_mat4());
        let top = if self.is_on_projection { &mut self.projection } else { &mut self.model_view };
        match call.function.name {
            "glMatrixMode" => self.is_on_projection = call.at(0) == classic::PROJECTION,
            "glLoadMatrixf" => *top = given(),
            "glMultMatrixf" => *top = given().map(|matrix| top.unwrap_or_default() * matrix),
            "glPushMatrix" => self.pushed.push(*top),
            "glPopMatrix" => *top = self.pushed.pop().unwrap_or(*top),
            "glClientActiveTexture" => self.client_unit = call.at(0).wrapping_sub(glow::TEXTURE0),
            _ => {}
        }
    }
}
