//! What a lesson sees: the [`Lesson`] trait, the [`Files`] it loads from and the [`Frame`] it draws.

mod assets;
mod controls;
mod course;
mod dialect;
mod draw;
mod feed;
mod files;
mod frame;
mod inputs;
mod loading;
mod model;
mod prepared;
mod program;

pub use assets::{Asset, Assets};
pub use controls::{Control, Controls, Widget};
pub use course::{Chapter, Course};
pub use files::Files;
pub(crate) use frame::Inspector;
pub use frame::{Frame, FrameInput};
pub use inputs::{Inputs, UsageError};
pub use loading::Loading;
pub use model::Model;
pub use program::Program;

use anyhow::Result;

use crate::camera::Camera;
use crate::gl::Gl;

/// Something that draws. A host runs it in a window, into a PNG or under a test.
pub trait Lesson {
    /// Loads what the lesson needs. This runs again whenever one of its files is saved, and if it
    /// fails then, the old lesson goes on drawing.
    fn new(gl: &Gl, files: &Files) -> Result<Self>
    where
        Self: Sized;

    /// Draws one picture. It starts cleared, with the depth test on, and blending and culling off.
    fn draw(&mut self, frame: &Frame) -> Result<()>;

    /// Where the camera stands until the mouse or the command line moves it.
    fn camera(&self) -> Camera {
        Camera::default()
    }

    /// False if it only ever fills the picture, so that multisampling and a depth buffer would
    /// just cost time.
    fn has_edges(&self) -> bool {
        true
    }
}

/// The `new` of some lesson, for a host that does not care which.
pub type Maker = fn(&Gl, &Files) -> Result<Box<dyn Lesson>>;

/// `make::<L>` is the [`Maker`] of lesson `L`.
pub fn make<L: Lesson + 'static>(gl: &Gl, files: &Files) -> Result<Box<dyn Lesson>> {
    Ok(Box::new(L::new(gl, files)?))
}

/// Whether the driver is Mesa's software renderer, on which some things are faster done otherwise.
pub(crate) fn is_llvmpipe(gl: &Gl) -> bool {
    gl.string(glow::RENDERER).contains("llvmpipe")
}
