//! An open window: when to reload, and when to draw.

mod actions;
mod draw;
mod inspect;
mod keep;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use glam::{UVec2, Vec2};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};

use super::clock::Clock;
use super::drag::Drag;
use super::options::Options;
use super::pace::Pace;
use crate::finding::{Finding, Level};
use crate::lesson::Replacements;
use crate::output::printable;
use crate::tools::intercept;
use crate::tools::passes::Schedule;
use crate::tools::runner::action::Action;
use crate::tools::runner::monitor::{Change, FileMonitor};
use crate::tools::runner::panel::Panel;
use crate::tools::runner::status::Status;
use crate::tools::runner::trial::{self, TooSlow};
use crate::tools::runner::{Config, Player, Settings};
use crate::tools::session::{FrameInput, Loading};
use crate::window::context::Screen;
use crate::window::mouse::Mouse;
use inspect::Inspection;

/// A save is several writes. Where the system does not say that it has finished, the file is taken
/// to be whole this long after the last one.
const SETTLE: Duration = Duration::from_millis(4);

pub struct App {
    player: Player,
    /// A player that takes over once it has loaded: another lesson, or one with dropped files.
    successor: Option<Player>,
    panel: Panel,
    screen: Screen,
    options: Options,
    monitor: FileMonitor,
    mouse: Mouse,
    drag: Drag,
    clock: Clock,
    pace: Pace,
    /// What the last picture depended on.
    input: FrameInput,
    status: Status,
    inspection: Inspection,
    saved: BTreeSet<PathBuf>,
    dropped: Vec<PathBuf>,
    load_at: Option<Instant>,
    /// When the picture, and not just the panel, must next be drawn.
    draw_at: Option<Instant>,
    /// The longest frame to begin without asking, and the one that was last refused for being longer.
    frame_limit: Duration,
    refused: Option<Duration>,
    frames_shown: u32,
    has_presented: bool,
    /// Whether the user has changed the picture since its command was last printed.
    has_changed: bool,
    pub is_done: bool,
}

impl App {
    pub fn open(
        event_loop: &ActiveEventLoop,
        config: Config,
        options: Options,
        loading: Loading,
        saves: EventLoopProxy<Change>,
    ) -> Result<Self> {
        // The size that was asked for is the picture's, and the panel comes on top of that.
        let scale = event_loop.primary_monitor().map_or(1.0, |monitor| monitor.scale_factor());
        let panel = |scale| UVec2::X * if options.hide_panel { 0 } else { panel_width(scale) };
        let size = config.settings.size.map(|size| size + panel(scale));
        let (title, sizes) = (title(&config, &[]), (size, Settings::SIZE + panel(1.0)));
        let screen =
            Screen::open(event_loop, &title, sizes, config.settings.profile, intercept::load)?;
        let mut panel = Panel::new(event_loop, &screen);
        panel.set_text(options.text_of(&config));
        let mut mouse = Mouse::default();
        mouse.cursor = options.mouse;
        let at = mouse.position(screen.size().unwrap_or_default().y);
        Ok(Self {
            clock: Clock::starting_at(config.settings.time, options.is_paused),
            player: Player::new(&screen.gl, config, loading),
            successor: None,
            panel,
            screen,
            // Sending fails only once the window has closed.
            monitor: FileMonitor::new(move |change| drop(saves.send_event(change)))?,
            mouse,
            drag: Drag::ended_at(at.unwrap_or_default()),
            pace: Pace::default(),
            input: FrameInput::default(),
            status: Status {
                is_hidden: options.hide_panel,
                can_step: options.course.len() > 1 || options.exercises.is_some(),
                exercises: options.exercises.clone(),
                can_inspect: options.can_inspect,
                ..Status::default()
            },
            inspection: Inspection::default(),
            options,
            saved: BTreeSet::new(),
            dropped: Vec::new(),
            load_at: Some(Instant::now()),
            draw_at: None,
            frame_limit: trial::USUAL_LIMIT,
            refused: None,
            frames_shown: 0,
            has_presented: false,
            has_changed: false,
            is_done: false,
        })
    }

    pub fn on_save(&mut self, change: &Change) {
        for name in self.monitor.names_of(&change.path) {
            self.saved.insert(name.clone());
            self.load_at = Some(Instant::now() + SETTLE * u32::from(!change.is_finished));
        }
    }

    pub fn on_event(&mut self, event: &WindowEvent) -> Result<()> {
        // egui learns where the cursor is only when it next draws, which a slow lesson delays.
        let is_on_panel =
            matches!(event, WindowEvent::MouseInput { .. } | WindowEvent::MouseWheel { .. })
                && self.mouse.cursor.is_some_and(|cursor| cursor.x >= self.picture_size().x as f32);
        let taken = self.panel.on_event(self.screen.window(), event, &self.status) || is_on_panel;
        self.inspection.has_cursor |= matches!(event, WindowEvent::CursorMoved { .. });
        match event {
            WindowEvent::CursorLeft { .. } => self.inspection.has_cursor = false,
            WindowEvent::RedrawRequested => return self.redraw(),
            WindowEvent::Resized(_) => {
                self.screen.fit_surface();
                self.draw_at = Some(Instant::now());
            }
            WindowEvent::CursorMoved { .. } if self.input.mouse_was_read.get() => {
                self.draw_at = Some(Instant::now())
            }
            WindowEvent::DroppedFile(path) => self.dropped.push(path.clone()),
            _ => {}
        }
        if let Some(action) =
            self.mouse.read(event, taken).map(Action::Move).or(Action::of(event, taken))
        {
            self.act(action);
        }
        if self.drag.read(event, self.pointer(), taken) && self.input.mouse_was_read.get() {
            self.draw_at = Some(Instant::now());
        }
        Ok(())
    }

    /// Does whatever is due, and says when to wake next.
    pub fn tick(&mut self) -> Result<Option<Instant>> {
        if !self.dropped.is_empty() {
            self.take_dropped_files();
        }
        if self.move_on_at().is_some_and(|due| due <= Instant::now()) {
            self.act(Action::Proceed);
        }
        if self.load_at.take_if(|due| *due <= Instant::now()).is_some() {
            self.load()?;
        }
        if self.inspection.explain_at.take_if(|due| *due <= Instant::now()).is_some() {
            self.explain();
        }
        let Inspection { explain_at, read_at, .. } = self.inspection;
        let redraw_at =
            [self.draw_at, self.panel.repaint_at(), read_at].into_iter().flatten().min();
        let now = Instant::now();
        if redraw_at.is_some_and(|due| due <= now) && self.screen.size().is_some() {
            self.screen.window().request_redraw();
        }
        let redraw_at = redraw_at.filter(|due| *due > now);
        Ok([redraw_at, self.load_at, explain_at, self.move_on_at()].into_iter().flatten().min())
    }

    /// What the panel leaves of the window. A window that has been made narrow is split in half.
    fn picture_size(&self) -> UVec2 {
        let Some(window) = self.screen.size() else { return Settings::SIZE };
        if self.status.is_hidden {
            return window;
        }
        let left = window.x.saturating_sub(panel_width(self.screen.window().scale_factor()));
        let asked = self.player.config.settings.size.unwrap_or(window);
        window.with_x(left.max(asked.x.min(window.x.div_ceil(2))))
    }

    fn move_on_at(&self) -> Option<Instant> {
        self.status.exercises.as_ref()?.borrow().move_on_at
    }

    /// Fails only at the start. After that, an error is just shown.
    fn load(&mut self) -> Result<()> {
        let (size, input) = (self.picture_size(), self.now());
        self.monitor.return_to_working_folder();
        for path in std::mem::take(&mut self.saved) {
            self.player.session.forget(&path);
            self.successor.iter().for_each(|next| next.session.forget(&path));
        }
        self.monitor_files();
        self.screen.window().request_redraw();
        let is_first = !self.player.is_loaded() && self.status.findings.is_empty();
        let player = self.successor.as_mut().unwrap_or(&mut self.player);
        self.status.progress = player.session.progress();
        if self.status.progress.is_some() {
            self.load_at = Some(Instant::now() + Duration::from_millis(30));
            return Ok(());
        }

        let started = Instant::now();
        let start = player.config.settings.time;
        player.schedule =
            Schedule { start, fps: self.options.fps, leads_in: false, ..player.schedule };
        player.frame_limit = self.options.frames.is_none().then_some(self.frame_limit);
        let loaded = player.load(size, &input);
        self.refused =
            loaded.as_ref().err().and_then(|error| error.downcast_ref()).map(|TooSlow(time)| *time);
        let findings = player.session.new_findings();
        self.monitor_files();
        // A save need not repeat the notes that the last one gave.
        let is_stale = |finding: &&Finding| {
            finding.level == Level::Note && self.status.findings.contains(finding)
        };
        findings.iter().filter(|finding| !is_stale(finding)).for_each(Finding::print);
        self.inspection.on_load(loaded.is_ok());
        match loaded {
            Ok(()) => {
                if let Some(next) = self.successor.take() {
                    self.panel.set_text(self.options.text_of(&next.config));
                    self.player = next;
                }
                self.pace = Pace::new(self.player.is_multisampled(), !self.player.feeds_back());
                self.show_findings(findings);
                self.drew(input, started);
            }
            Err(error) if is_first && self.refused.is_none() => return Err(error),
            Err(error) => {
                let advice = "or press Enter to draw it all the same";
                self.show_error(&if self.refused.is_some() {
                    anyhow!("{error}, {advice}")
                } else {
                    error
                });
                self.draw_at = Some(Instant::now());
            }
        }
        Ok(())
    }

    fn monitor_files(&mut self) {
        let players = self.successor.iter().chain([&self.player]);
        let paths = players.flat_map(|player| player.session.touched()).collect();
        self.monitor.keep_only(&paths);
        for path in paths {
            if let Err(error) = self.monitor.add(&path) {
                Finding::warning(format!("saving this file will not reload it: {error}"))
                    .in_file(path.display())
                    .print();
            }
        }
    }

    fn show_error(&mut self, error: &anyhow::Error) {
        let errors = Finding::from_error(error);
        if errors != self.status.findings {
            errors.iter().for_each(Finding::print);
        }
        self.show_findings(errors);
    }

    fn show_findings(&mut self, findings: Vec<Finding>) {
        self.screen.window().set_title(&title(&self.player.config, &findings));
        self.status.findings = findings;
        self.screen.window().request_redraw();
    }

    fn now(&self) -> FrameInput {
        let by_frame =
            self.player.config.settings.time + f64::from(self.frames_shown) / self.options.fps;
        let time = if self.options.frames.is_some() { by_frame } else { self.clock.seconds() };
        let mut input = FrameInput::new(time, self.pointer()).at_rate(self.options.fps);
        input.drag = self.drag.value();
        let runs_freely = self.options.frames.is_none() && self.frames_shown > 0;
        if runs_freely { input.following(&self.input) } else { input }
    }

    fn pointer(&self) -> Option<Vec2> {
        self.mouse.position(self.screen.size().unwrap_or_default().y)
    }
}

/// In real pixels.
fn panel_width(scale_factor: f64) -> u32 {
    (Panel::WIDTH * scale_factor).round() as u32
}

fn title(config: &Config, findings: &[Finding]) -> String {
    let has_error = findings.iter().any(|finding| finding.level == Level::Error);
    let Replacements { shaders, meshes, .. } = &config.inputs.files;
    let paths =
        shaders.iter().map(|(_, path)| &**path).chain(meshes.iter().map(|file| &*file.path));
    let names = paths.filter_map(Path::file_name).map(|name| format!(" {}", name.display()));
    let error = if has_error { " (error)" } else { "" };
    printable(&format!("glprimer: {}{}{error}", config.title, names.collect::<String>()))
}
