//! Runs a lesson with the tools attached, in a window or without one.

mod action;
mod canvas;
mod config;
mod copier;
mod divert;
pub mod explain;
pub mod headless;
mod labels;
mod moment;
mod monitor;
mod names;
mod overlay;
mod panel;
mod plain;
mod player;
mod progress;
mod record;
pub mod reference;
mod sky;
mod status;
mod trial;
mod tuning;
mod view;
mod watch;
pub mod window;

pub use config::{Config, Maker, Settings};
pub use overlay::Overlays;
pub use player::Player;
pub use progress::Progress;
pub use view::View;

use crate::gl::{Gl, Profile};

/// [`crate::window::with_context`], for a context whose calls the tools can observe.
pub fn with_context<T>(
    profile: Option<Profile>,
    work: impl FnOnce(&Gl) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    work(&crate::window::context::headless(profile, super::intercept::load)?)
}
