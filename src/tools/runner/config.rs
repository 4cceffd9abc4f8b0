//! What to run, and how to draw it.

use std::rc::Rc;

use anyhow::Result;
use glam::{UVec2, Vec3};

use super::overlay::Overlays;
use crate::gl::Profile;
use crate::tools::glsl::watch::Watch;
use crate::tools::passes::Passes;
use crate::tools::session::{Assets, Drawable, Inputs, Loading, NewLesson, Session};
use crate::window::options;

/// What makes the thing that draws.
#[derive(Clone)]
pub enum Maker {
    /// A lesson, which knows nothing of the tools. They observe its calls.
    Lesson(NewLesson),
    /// One of the tools, such as `view`, which calls on the session itself.
    Tool(fn(&Rc<Session>) -> Result<Passes>),
    /// A tool that keeps something from one load to the next.
    Stateful(Rc<Load>),
}

type Load = dyn Fn(&Rc<Session>) -> Result<Box<dyn Drawable>>;

/// How to draw, whatever is drawn.
#[derive(Clone, Debug)]
pub struct Settings {
    /// `None` leaves it to the window or the command.
    pub size: Option<UVec2>,
    /// The clock at the start, in seconds.
    pub time: f64,
    /// The same if the user has stated it. A still picture of buffers has its own default.
    pub still_time: Option<f64>,
    /// The pass to show in place of the last.
    pub pass: Option<String>,
    pub samples: u32,
    pub eye: Option<Vec3>,
    pub look_at: Option<Vec3>,
    pub up: Option<Vec3>,
    pub fov: Option<f32>,
    pub background: Vec3,
    /// The background's alpha, which only a PNG keeps.
    pub opacity: f32,
    /// `--blend` or `--no-blend`.
    pub blend: Option<bool>,
    pub labels: bool,
    /// `None` takes the best that the driver has.
    pub profile: Option<Profile>,
    /// An expression to draw in place of the colour.
    pub watch: Option<Watch>,
    pub overlays: Overlays,
    /// Print the calls of the first load and the first frame.
    pub trace: bool,
}

impl Settings {
    pub const SIZE: UVec2 = options::SIZE;

    pub fn has_alpha(&self) -> bool {
        self.opacity < 1.0
    }
}

impl Default for Settings {
    fn default() -> Self {
        let background = crate::palette::INK;
        Self {
            size: None,
            time: 0.0,
            still_time: None,
            pass: None,
            samples: options::SAMPLES,
            eye: None,
            look_at: None,
            up: None,
            fov: None,
            background,
            opacity: 1.0,
            blend: None,
            labels: true,
            profile: None,
            watch: None,
            overlays: Overlays::NONE,
            trace: false,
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

impl Config {
    /// Starts to read the files of the command line, on other threads.
    pub fn start_loading(&self) -> Loading {
        Loading::of(&self.inputs, &self.assets, matches!(self.maker, Maker::Tool(_)))
    }
}
