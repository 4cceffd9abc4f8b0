//! A window that shows a lesson, and draws it again whenever it may have changed.

use std::time::{Duration, Instant};

use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::WindowId;

use super::context::Screen;
use super::mouse::Mouse;
use super::options::{Options, SIZE};
use super::runner::Runner;
use crate::finding::UsageError;
use crate::gl::Gl;
use crate::lesson::Lesson;

/// Where swapping does not wait for the monitor, this keeps the frame rate sane.
pub const SHORTEST_FRAME: Duration = Duration::from_millis(8);

pub fn run<L: Lesson>(name: &str, options: Options) -> Result<()> {
    let event_loop = EventLoop::new().map_err(|_| no_display(USE_OUT))?;
    let (title, mouse, start) = (format!("glprimer: {name}"), Mouse::default(), Instant::now());
    let mut app =
        App::<L> { title, options, mouse, start, open: None, draw_at: None, outcome: Ok(()) };
    event_loop.run_app(&mut app)?;
    app.outcome
}

pub const USE_OUT: &str = "add --out picture.png to draw into a file instead";

pub fn no_display(advice: &str) -> UsageError {
    UsageError(format!("there is no display to open a window on\n{advice}"))
}

struct App<L> {
    title: String,
    options: Options,
    mouse: Mouse,
    start: Instant,
    /// winit wants a window to be made from inside its loop, so these come late.
    open: Option<(Runner<L>, Screen)>,
    draw_at: Option<Instant>,
    outcome: Result<()>,
}

impl<L: Lesson> App<L> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let screen =
            Screen::open(event_loop, &self.title, (self.options.size, SIZE), None, Gl::load)?;
        self.open = Some((Runner::new(&screen.gl, &self.options)?, screen));
        Ok(())
    }

    fn handle(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) -> Result<()> {
        let Some((runner, screen)) = &mut self.open else { return Ok(()) };
        let Some(size) = screen.size() else { return Ok(()) };
        if let Some(gesture) = self.mouse.read(event, false) {
            gesture.apply(&mut runner.camera, size.y);
        }
        match event {
            WindowEvent::RedrawRequested => {
                let now = Instant::now();
                let time = self.options.time + (now - self.start).as_secs_f64();
                runner.draw(size, time, self.mouse.position(size.y))?.blit(None);
                self.draw_at = runner.moves.then_some(now + SHORTEST_FRAME);
                return screen.present();
            }
            WindowEvent::Resized(_) => screen.fit_surface(),
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                if let Key::Named(NamedKey::Escape) | Key::Character("q") =
                    event.logical_key.as_ref()
                {
                    event_loop.exit();
                }
            }
            _ => {}
        }
        screen.window().request_redraw();
        Ok(())
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl<L: Lesson> ApplicationHandler for App<L> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let opened = if self.open.is_none() { self.open(event_loop) } else { Ok(()) };
        self.stop_on_error(event_loop, opened);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let handled = self.handle(event_loop, &event);
        self.stop_on_error(event_loop, handled);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.draw_at.take_if(|due| *due <= Instant::now()).is_some() {
            self.open.iter().for_each(|(_, screen)| screen.window().request_redraw());
        }
        event_loop.set_control_flow(self.draw_at.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}
