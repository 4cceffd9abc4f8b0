//! Stands in for the panel in a build without that feature. Messages still reach the terminal.

use std::time::Instant;

use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::Player;
use super::context::Screen;
use super::status::Status;
use super::window::Action;

pub struct Panel;

impl Panel {
    pub fn new(_: &ActiveEventLoop, _: &Screen) -> Self {
        Self
    }

    pub fn on_event(&mut self, _: &Window, _: &WindowEvent, _: &Status) -> bool {
        false
    }

    pub fn repaint_at(&self) -> Option<Instant> {
        None
    }

    pub fn draw(&mut self, _: &Window, _: &Player, _: &Status) -> Vec<Action> {
        Vec::new()
    }
}
