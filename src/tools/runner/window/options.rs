//! The options that only a window has a use for.

use std::cell::RefCell;
use std::rc::Rc;

use glam::UVec2;

use crate::tools::runner::Progress;
use crate::tools::runner::config::{Maker, Settings};
use crate::window::event_loop::USE_OUT;

#[derive(Clone)]
pub struct Options {
    /// The lessons to step through, by title.
    pub course: Vec<(String, Maker)>,
    /// The exercises to step through instead.
    pub exercises: Option<Rc<RefCell<Progress>>>,
    pub hide_panel: bool,
    /// Offer watches and overlays, which make no sense on a picture of other pictures.
    pub can_inspect: bool,
    /// Leave out multisampling while the picture moves, if the driver is too slow for it.
    pub may_draft: bool,
    /// Close after this many frames, which are `1 / fps` apart on the lesson's clock.
    pub frames: Option<u32>,
    pub fps: f64,
    /// In logical pixels, for when no size was asked for.
    pub usual_size: UVec2,
    /// What to do instead where there is no display.
    pub without_display: &'static str,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            course: Vec::new(),
            exercises: None,
            hide_panel: false,
            can_inspect: true,
            may_draft: false,
            frames: None,
            fps: 30.0,
            usual_size: Settings::SIZE,
            without_display: USE_OUT,
        }
    }
}
