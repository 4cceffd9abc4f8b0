//! Runs a lesson, in a window or without one.

mod canvas;
mod context;
mod copier;
mod divert;
pub mod explain;
pub mod headless;
mod names;
mod overlay;
#[cfg_attr(not(feature = "panel"), path = "no_panel.rs")]
mod panel;
mod player;
mod record;
mod status;
mod switches;
mod view;
mod watcher;
mod watching;
pub mod window;

pub use context::with_context;
pub use overlay::Overlays;
pub use player::{Config, Player, Settings};
pub use view::View;
