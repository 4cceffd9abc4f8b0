//! Runs a lesson, in a window or without one.

mod canvas;
mod context;
pub mod headless;
mod names;
#[cfg_attr(not(feature = "panel"), path = "no_panel.rs")]
mod panel;
mod player;
mod record;
mod status;
mod view;
mod watcher;
pub mod window;

pub use context::with_context;
pub use player::{Player, Settings, Show};
pub use view::View;
