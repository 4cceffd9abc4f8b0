//! Runs a lesson in a window. It draws only when something has changed, so a still picture
//! costs nothing.

mod app;
mod clock;
mod input;
mod pace;

use std::path::PathBuf;

use anyhow::Result;
use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::{Config, Settings};
use crate::lesson::{Loading, Maker, UsageError};
use app::App;
pub(super) use input::{Action, KEYS};

/// What only a window has a use for.
#[derive(Clone)]
pub struct Options {
    /// The lessons to step through, by title.
    pub course: Vec<(String, Maker)>,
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
            hide_panel: false,
            can_inspect: true,
            may_draft: false,
            frames: None,
            fps: 30.0,
            usual_size: Settings::SIZE,
            without_display: "add --out picture.png to draw into a file instead",
        }
    }
}

pub fn run(show: Config, options: Options) -> Result<()> {
    let loading = Loading::of(&show.inputs, &show.assets);
    let event_loop = EventLoop::with_user_event().build().map_err(|_| {
        UsageError(format!("there is no display to open a window on\n{}", options.without_display))
    })?;
    let saves = event_loop.create_proxy();
    let mut host =
        Host { waiting: Some((show, options, loading)), saves, app: None, outcome: Ok(()) };
    event_loop.run_app(&mut host)?;
    host.outcome
}

/// winit wants a window to be made from inside its loop, so the app starts late.
struct Host {
    waiting: Option<(Config, Options, Loading)>,
    saves: EventLoopProxy<PathBuf>,
    app: Option<App>,
    outcome: Result<()>,
}

impl Host {
    fn attempt(&mut self, event_loop: &ActiveEventLoop, step: impl FnOnce(&mut App) -> Result<()>) {
        let Some(app) = self.app.as_mut().filter(|_| !event_loop.exiting()) else { return };
        self.outcome = step(app);
        if self.outcome.is_err() || app.is_done {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<PathBuf> for Host {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((show, options, loading)) = self.waiting.take() else { return };
        match App::open(event_loop, show, options, loading, self.saves.clone()) {
            Ok(app) => self.app = Some(app),
            Err(error) => {
                self.outcome = Err(error);
                event_loop.exit();
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, saved: PathBuf) {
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
