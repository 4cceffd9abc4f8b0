//! What the window has to tell its user.

use std::time::Duration;

use crate::finding::Finding;

#[derive(Default)]
#[cfg_attr(not(feature = "panel"), allow(dead_code))]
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
}
