//! Runs a lesson in a window. It draws only when something has changed, so a still picture
//! costs nothing.

mod app;
mod clock;
mod command;
mod drag;
mod options;
mod pace;
mod shell;

use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::Config;
use super::monitor::Change;
use crate::tools::session::Loading;
use crate::window::event_loop::no_display;
use app::App;
pub use options::Options;

pub fn run(config: Config, options: Options) -> Result<()> {
    let event_loop =
        EventLoop::with_user_event().build().map_err(|_| no_display(options.without_display))?;
    // Xlib has just read a long file, which takes it twice as long once there are other threads.
    let loading = config.start_loading();
    let saves = event_loop.create_proxy();
    let mut handler =
        Handler { waiting: Some((config, options, loading)), saves, app: None, outcome: Ok(()) };
    event_loop.run_app(&mut handler)?;
    handler.outcome
}

/// winit wants a window to be made from inside its loop, so the app starts late.
struct Handler {
    waiting: Option<(Config, Options, Loading)>,
    saves: EventLoopProxy<Change>,
    app: Option<App>,
    outcome: Result<()>,
}

impl Handler {
    fn attempt(&mut self, event_loop: &ActiveEventLoop, step: impl FnOnce(&mut App) -> Result<()>) {
        let Some(app) = self.app.as_mut().filter(|_| !event_loop.exiting()) else { return };
        self.outcome = step(app);
        if self.outcome.is_err() || app.is_done {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Change> for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((config, options, loading)) = self.waiting.take() else { return };
        match App::open(event_loop, config, options, loading, self.saves.clone()) {
            Ok(app) => self.app = Some(app),
            Err(error) => {
                self.outcome = Err(error);
                event_loop.exit();
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, saved: Change) {
        if let Some(app) = &mut self.app {
            app.on_save(&saved);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.attempt(event_loop, |app| app.on_event(&event));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(event_loop, |app| {
            event_loop
                .set_control_flow(app.tick()?.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
            Ok(())
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.app = None;
    }
}
