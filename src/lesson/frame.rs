//! All that a lesson needs to know to draw one picture.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::RangeInclusive;

use anyhow::Result;
use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec4};

use super::model::once;
use super::{Controls, Files, Model, Program, Widget};
use crate::camera::Camera;
use crate::gl::{Framebuffer, Gl, classic};
use crate::mesh::shapes;

/// What changes from one picture to the next. It notes what was read, so that a window can rest
/// while the picture cannot change.
#[derive(Debug, Default)]
pub struct FrameInput {
    time: f64,
    mouse: Option<Vec2>,
    pub time_was_read: Cell<bool>,
    pub mouse_was_read: Cell<bool>,
}

impl FrameInput {
    /// `mouse` is in pixels from the bottom left. With `None` it is in the middle.
    pub fn new(time: f64, mouse: Option<Vec2>) -> Self {
        Self { time, mouse, ..Self::default() }
    }
}

/// Makes a lesson's draws for it, so that a host can draw more or otherwise. It gets no model from
/// [`Frame::prepare`].
pub(crate) type Inspector<'a> = &'a dyn Fn(&Frame, &Program, Option<&Model>) -> Result<()>;

/// Where to draw, from which point of view, at what time and with which slider values.
///
/// Methods such as [`Self::placed`] and [`Self::onto`] give a copy with one thing changed.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub gl: &'a Gl,
    /// In pixels.
    pub size: UVec2,
    /// Model space to world space.
    pub model: Mat4,
    /// World space to eye space.
    pub view: Mat4,
    /// Eye space to clip space.
    pub projection: Mat4,
    pub camera: Camera,
    /// The colour that the picture was cleared to.
    pub background: Vec4,
    pub(crate) target: &'a Framebuffer,
    pub(crate) corner: UVec2,
    pub(crate) moment: &'a FrameInput,
    pub(crate) files: &'a Files,
    pub(crate) controls: &'a RefCell<Controls>,
    pub(crate) quad: &'a OnceCell<Model>,
    pub(crate) inspector: Option<Inspector<'a>>,
}

impl<'a> Frame<'a> {
    /// Seconds since the start.
    pub fn time(&self) -> f32 {
        self.exact_time() as f32
    }

    /// The same as an `f64`, which still tells milliseconds apart after years.
    pub fn exact_time(&self) -> f64 {
        self.moment.time_was_read.set(true);
        self.moment.time
    }

    /// The cursor, in pixels from the bottom left.
    pub fn mouse(&self) -> Vec2 {
        self.moment.mouse_was_read.set(true);
        self.moment.mouse.unwrap_or(self.size.as_vec2() / 2.0)
    }

    /// Width divided by height.
    pub fn aspect(&self) -> f32 {
        self.size.x as f32 / self.size.y as f32
    }

    /// The camera's position in world space.
    pub fn eye(&self) -> Vec3 {
        self.view.inverse().w_axis.truncate()
    }

    /// Model space to clip space: the three matrices in one.
    pub fn model_view_projection(&self) -> Mat4 {
        self.projection * self.view * self.model
    }

    /// Carries a normal from model space to world space, keeping it square to its surface even
    /// when the model is squashed.
    pub fn normal_matrix(&self) -> Mat3 {
        Mat3::from_mat4(self.model).inverse().transpose()
    }

    /// A number that the user can change, on the panel or with `--set NAME=V`.
    pub fn slider(&self, name: &str, default: f32, range: RangeInclusive<f32>) -> f32 {
        self.offer(name, slider(range), [default])[0]
    }

    /// Several numbers under one name, such as the parts of a vector.
    pub fn sliders<const N: usize>(
        &self,
        name: &str,
        default: [f32; N],
        range: RangeInclusive<f32>,
    ) -> [f32; N] {
        self.offer(name, slider(range), default)
    }

    /// A whole number that the user can change.
    pub fn steps(&self, name: &str, default: i32, range: RangeInclusive<i32>) -> i32 {
        let (first, last) = range.into_inner();
        let [chosen] =
            self.offer(name, Widget::Steps(first.into()..=last.into()), [default as f32]);
        (chosen as i32).clamp(first, last)
    }

    /// A colour that the user can change: a `Vec3`, or a `Vec4` with alpha.
    pub fn color<C: From<[f32; N]> + Into<[f32; N]>, const N: usize>(
        &self,
        name: &str,
        default: C,
    ) -> C {
        self.offer(name, Widget::Color, default.into()).into()
    }

    /// Something that the user can turn on and off.
    pub fn switch(&self, name: &str, default: bool) -> bool {
        self.offer(name, Widget::Switch, [default.into()]) != [0.0]
    }

    /// Tells the user something about the first picture after a load, in the terminal.
    pub fn note(&self, text: impl Into<String>) {
        self.files.note(text);
    }

    /// With another model matrix.
    pub fn placed(&self, model: Mat4) -> Self {
        Self { model, ..*self }
    }

    /// From another point of view, such as a light's.
    pub fn seen_through(&self, view: Mat4, projection: Mat4) -> Self {
        Self { view, projection, ..*self }
    }

    /// With no camera: x and y run from -1 to 1 along the shorter side, and squares are square.
    pub fn flat(&self) -> Self {
        let scale = self.size.min_element() as f32 / self.size.as_vec2();
        self.seen_through(Mat4::IDENTITY, Mat4::from_scale(scale.extend(-0.1)))
    }

    /// Into a framebuffer, for a pass whose result is a texture.
    pub fn onto(&self, target: &'a Framebuffer) -> Self {
        Self { target, corner: UVec2::ZERO, size: target.size(), ..*self }
    }

    /// Splits the picture into columns, each with the whole scene in view.
    pub fn panes<const N: usize>(&self) -> [Self; N] {
        let size = (self.size / UVec2::new(N as u32, 1)).max(UVec2::ONE);
        let aspect = size.x as f32 / size.y as f32;
        let shrink = Vec2::splat(aspect.min(1.0)).extend(1.0);
        let projection = Mat4::from_scale(shrink) * self.camera.projection(aspect);
        std::array::from_fn(|pane| {
            let corner = self.corner + UVec2::new(pane as u32 * size.x, 0);
            Self { corner, size, projection, ..*self }
        })
    }

    /// Lays out square cards in `rows`, in reading order, each ready for [`Self::fill`].
    pub fn cards<const N: usize>(&self, rows: u32) -> [Self; N] {
        let grid = UVec2::new((N as u32).div_ceil(rows), rows);
        // A card is 16 gaps wide, and there is a gap all the way round it.
        let gap = (self.size / (17 * grid + 1)).min_element();
        let side = (self.size.saturating_sub(gap * (grid + 1)) / grid).min_element().max(1);
        let margin = self.size.saturating_sub((side + gap) * grid - gap) / 2;
        std::array::from_fn(|card| {
            let place = UVec2::new(card as u32 % grid.x, rows - 1 - card as u32 / grid.x);
            let corner = self.corner + margin + place * (side + gap);
            Self { corner, size: UVec2::splat(side), ..*self }.flat()
        })
    }

    /// Makes this frame's framebuffer and viewport current. [`Self::draw`] does so itself.
    pub fn bind(&self) {
        self.target.bind();
        self.gl.viewport(self.corner, self.size);
    }

    /// Clears the whole of this frame's framebuffer.
    pub fn clear(&self, color: Vec4) {
        self.bind();
        self.gl.clear(color);
    }

    /// Hands the three matrices to the fixed-function pipeline. [`Self::draw`] does so itself.
    pub fn load_matrices(&self) -> Result<()> {
        let classic = self.gl.classic()?;
        classic.load_matrix(classic::PROJECTION, self.projection);
        classic.load_matrix(classic::MODELVIEW, self.view * self.model);
        Ok(())
    }

    /// Runs a program on every pixel: draws a quad that fills the frame, with uv from 0 to 1.
    pub fn fill(&self, program: &Program) -> Result<()> {
        let quad = once(self.quad, || Model::new(self.gl, shapes::quad()))?;
        // The quad is a backdrop or an overlay, and not a thing at some depth in the scene.
        self.gl.disable(glow::DEPTH_TEST);
        let drawn = self
            .placed(Mat4::IDENTITY)
            .seen_through(Mat4::IDENTITY, Mat4::IDENTITY)
            .draw(program, quad);
        self.gl.enable(glow::DEPTH_TEST);
        drawn
    }

    fn offer<const N: usize>(&self, name: &str, widget: Widget, default: [f32; N]) -> [f32; N] {
        let controls = &mut *self.controls.borrow_mut();
        controls.sliders.insert(name.to_owned());
        let numbers = controls.offer(name, widget, &default.map(f64::from));
        std::array::from_fn(|index| numbers[index] as f32)
    }
}

fn slider(range: RangeInclusive<f32>) -> Widget {
    Widget::Slider(f64::from(*range.start())..=f64::from(*range.end()))
}
