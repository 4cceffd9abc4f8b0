//! What the window has to tell its user.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use glam::{UVec2, Vec4};

use super::Progress;
use crate::finding::Finding;

#[derive(Default)]
pub struct Status {
    /// From the last load, or the error that stopped it.
    pub findings: Vec<Finding>,
    /// From 0 to 1, while a mesh is being read.
    pub progress: Option<f32>,
    pub frame_time: Duration,
    pub is_paused: bool,
    pub is_hidden: bool,
    pub shows_keys: bool,
    /// Whether there are other lessons to go to.
    pub can_step: bool,
    pub exercises: Option<Rc<RefCell<Progress>>>,
    pub can_inspect: bool,
    pub readout: Option<Readout>,
    /// Why the expression that was last typed cannot be watched.
    pub watch_error: Option<String>,
}

/// The pixel under the cursor.
pub struct Readout {
    /// From the top left, as `--probe` counts.
    pub pixel: UVec2,
    pub value: Vec4,
    /// If not, it was read from the 8-bit picture.
    pub is_exact: bool,
}
