//! An open window: when to reload, when to draw, and what each action does.

mod inspect;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use glam::{UVec2, Vec2};
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::Window;

use super::clock::Clock;
use super::input::Input;
use super::pace::Pace;
use super::{Action, KEYS, Options};
use crate::finding::{Finding, Level};
use crate::lesson::{Asset, FrameInput, Inputs, Loading};
use crate::text::say;
use crate::tools::runner::context::{Screen, plainest};
use crate::tools::runner::panel::Panel;
use crate::tools::runner::status::Status;
use crate::tools::runner::watcher::Watcher;
use crate::tools::runner::{Config, Player, Settings, record};
use inspect::Inspection;

/// A save is several writes. This long after the last one, the file is taken to be whole.
const SETTLE: Duration = Duration::from_millis(4);

/// The fields that hold GL objects come before `screen`, so that they are dropped before it.
pub struct App {
    player: Player,
    /// A player that takes over once it has loaded: another lesson, or one with dropped files.
    successor: Option<Player>,
    panel: Panel,
    screen: Screen,
    options: Options,
    watcher: Watcher,
    input: Input,
    clock: Clock,
    pace: Pace,
    /// What the last picture depended on.
    moment: FrameInput,
    status: Status,
    inspection: Inspection,
    saved: BTreeSet<PathBuf>,
    dropped: Vec<PathBuf>,
    load_at: Option<Instant>,
    /// When the picture, and not just the panel, must next be drawn.
    draw_at: Option<Instant>,
    frames_shown: u32,
    pub is_done: bool,
}

impl App {
    pub fn open(
        event_loop: &ActiveEventLoop,
        show: Config,
        options: Options,
        loading: Loading,
        saves: EventLoopProxy<PathBuf>,
    ) -> Result<Self> {
        // A size that was asked for is in real pixels, so that the window matches a PNG.
        let size: Size = match show.settings.size {
            Some(size) => PhysicalSize::new(size.x, size.y).into(),
            None => LogicalSize::new(options.usual_size.x, options.usual_size.y).into(),
        };
        let attributes =
            Window::default_attributes().with_title(title(&show, &[])).with_inner_size(size);
        let screen = Screen::open(attributes, show.settings.profile, |builder, template| {
            builder.build(event_loop, template, plainest)
        })?;
        Ok(Self {
            clock: Clock::starting_at(show.settings.time),
            player: Player::new(&screen.gl, show, loading),
            successor: None,
            panel: Panel::new(event_loop, &screen),
            screen,
            // Sending fails only once the window has closed.
            watcher: Watcher::new(move |path| drop(saves.send_event(path)))?,
            input: Input::default(),
            pace: Pace::default(),
            moment: FrameInput::default(),
            status: Status {
                is_hidden: options.hide_panel,
                can_step: options.course.len() > 1,
                can_inspect: options.can_inspect,
                ..Status::default()
            },
            inspection: Inspection::default(),
            options,
            saved: BTreeSet::new(),
            dropped: Vec::new(),
            load_at: Some(Instant::now()),
            draw_at: None,
            frames_shown: 0,
            is_done: false,
        })
    }

    pub fn on_save(&mut self, reported: &Path) {
        for name in self.watcher.names_of(reported) {
            self.saved.insert(name.clone());
            self.load_at = Some(Instant::now() + SETTLE);
        }
    }

    pub fn on_event(&mut self, event: &WindowEvent) -> Result<()> {
        let taken = self.panel.on_event(&self.screen.window, event, &self.status);
        self.inspection.has_cursor |= matches!(event, WindowEvent::CursorMoved { .. });
        match event {
            WindowEvent::CursorLeft { .. } => self.inspection.has_cursor = false,
            WindowEvent::RedrawRequested => return self.redraw(),
            WindowEvent::Resized(_) => {
                self.screen.fit_surface();
                self.draw_at = Some(Instant::now());
            }
            WindowEvent::CursorMoved { .. } if self.moment.mouse_was_read.get() => {
                self.draw_at = Some(Instant::now())
            }
            WindowEvent::DroppedFile(path) => self.dropped.push(path.clone()),
            _ => {}
        }
        if let Some(action) = self.input.read(event, taken) {
            self.act(action);
        }
        Ok(())
    }

    /// Does whatever is due, and says when to wake next.
    pub fn tick(&mut self) -> Result<Option<Instant>> {
        if !self.dropped.is_empty() {
            self.take_dropped_files();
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
        if redraw_at.is_some_and(|due| due <= Instant::now()) && self.size().is_some() {
            self.screen.window.request_redraw();
        }
        let redraw_at = redraw_at.filter(|due| *due > Instant::now());
        Ok([redraw_at, self.load_at, explain_at].into_iter().flatten().min())
    }

    /// Fails only if there never was a picture. After that, an error is just shown.
    fn load(&mut self) -> Result<()> {
        let (size, moment) = (self.size().unwrap_or(Settings::SIZE), self.now());
        for path in std::mem::take(&mut self.saved) {
            self.player.files.forget(&path);
            self.successor.iter().for_each(|next| next.files.forget(&path));
        }
        self.watch();
        self.screen.window.request_redraw();
        let is_first = !self.player.is_loaded();
        let player = self.successor.as_mut().unwrap_or(&mut self.player);
        self.status.progress = player.files.progress();
        if self.status.progress.is_some() {
            self.load_at = Some(Instant::now() + Duration::from_millis(30));
            return Ok(());
        }

        let started = Instant::now();
        player.is_draft = false;
        let loaded = player.load(size, &moment);
        let news = player.files.new_findings();
        self.watch();
        // A save need not repeat the notes that the last one gave.
        let is_stale = |finding: &&Finding| {
            finding.level == Level::Note && self.status.findings.contains(finding)
        };
        news.iter().filter(|finding| !is_stale(finding)).for_each(Finding::print);
        self.inspection.on_load(loaded.is_ok());
        match loaded {
            Ok(()) => {
                if let Some(next) = self.successor.take() {
                    self.player = next;
                }
                self.show_findings(news);
                self.drew(moment, started);
            }
            Err(error) if is_first => return Err(error),
            Err(error) => {
                self.show_error(&error);
                self.draw_at = Some(Instant::now());
            }
        }
        Ok(())
    }

    fn watch(&mut self) {
        for path in
            self.successor.iter().chain([&self.player]).flat_map(|player| player.files.touched())
        {
            if let Err(error) = self.watcher.watch(&path) {
                Finding::warning(format!("saving this file will not reload it: {error}"))
                    .in_file(path.display())
                    .print();
            }
        }
    }

    fn redraw(&mut self) -> Result<()> {
        let Some(size) = self.size() else { return Ok(()) };
        // An empty picture is worth drawing only while a mesh is being read.
        if !self.player.is_loaded() && self.status.progress.is_none() {
            return Ok(());
        }
        let started = Instant::now();
        let is_due = self.draw_at.take_if(|due| *due <= started).is_some();
        if is_due || !self.player.is_loaded() {
            let moment = self.now();
            self.player.is_draft = self.options.may_draft && self.pace.begin(started);
            match self.player.draw(size, &moment) {
                Ok(()) => {
                    self.drew(moment, started);
                    let in_full = self.pace.end(Instant::now(), self.status.frame_time);
                    self.draw_at = self.draw_at.or(in_full.filter(|_| self.player.is_draft));
                }
                Err(error) => self.show_error(&error),
            }
        }
        self.status.readout = self.read_cursor();
        self.player.present()?;
        self.status.is_paused = self.clock.is_paused();
        let actions = self.panel.draw(&self.screen.window, &self.player, &self.status);
        self.screen.present()?;
        actions.into_iter().for_each(|action| self.act(action));
        Ok(())
    }

    /// Notes a finished picture, and plans the next if it moves.
    fn drew(&mut self, moment: FrameInput, started: Instant) {
        self.screen.gl.finish();
        self.status.frame_time = started.elapsed();
        self.frames_shown += u32::from(self.player.is_loaded());
        self.is_done |= self.options.frames.is_some_and(|frames| self.frames_shown >= frames);
        self.draw_at = if self.options.frames.is_some() {
            Some(started)
        } else {
            // Where swapping does not wait for the monitor, this keeps the rate sane.
            (moment.time_was_read.get() && !self.clock.is_paused())
                .then(|| started + Duration::from_millis(8))
        };
        self.moment = moment;
        self.inspection.drawn_at = Some(Instant::now());
    }

    fn act(&mut self, action: Action) {
        let size = self.size().unwrap_or(Settings::SIZE);
        let mut camera = self.player.camera(size);
        match &action {
            Action::Turn(drag) => camera.turn(drag / size.y as f32),
            Action::Pan(drag) => camera.pan(drag / size.y as f32),
            Action::Zoom(steps) => camera.zoom(*steps),
            Action::ResetCamera => self.player.moved_camera = None,
            Action::Pause => self.clock.toggle(),
            Action::Screenshot => self.screenshot(size),
            Action::TogglePanel => self.status.is_hidden ^= true,
            Action::ListKeys => {
                self.status.shows_keys ^= true;
                KEYS.iter()
                    .filter(|_| self.status.shows_keys)
                    .for_each(|(key, meaning)| say(format_args!("{key:24}{meaning}")));
            }
            Action::ToggleWireframe => self.player.show.settings.overlays.wireframe ^= true,
            Action::ToggleNormals => self.player.show.settings.overlays.normals ^= true,
            Action::Watch(text) => self.watch_expression(text),
            Action::Step(by) => self.step(*by),
            Action::Choose(name, numbers) => {
                self.player.controls.get_mut().chosen.insert(name.clone(), numbers.clone());
            }
            Action::Quit => self.is_done = true,
        }
        if matches!(action, Action::Turn(_) | Action::Pan(_) | Action::Zoom(_)) {
            self.player.moved_camera = Some(camera);
        }
        self.inspection.on_change();
        self.draw_at = Some(Instant::now());
    }

    fn screenshot(&mut self, size: UVec2) {
        let is_draft = std::mem::take(&mut self.player.is_draft);
        let in_full = if is_draft { self.player.draw(size, &self.moment) } else { Ok(()) };
        let picture = in_full.and_then(|()| self.player.picture());
        match picture.and_then(|picture| record::screenshot("glprimer", &picture)) {
            Ok(path) => say(format_args!("saved {}", path.display())),
            Err(error) => Finding::from_error(&error).iter().for_each(Finding::print),
        }
    }

    /// Goes to another lesson. The files and values on the command line were for the first one.
    fn step(&mut self, by: isize) {
        let (course, current) =
            (&self.options.course, &self.successor.as_ref().unwrap_or(&self.player).show);
        let Some(index) = course.iter().position(|(title, _)| *title == current.title) else {
            return;
        };
        let (title, maker) =
            course[(index as isize + by).rem_euclid(course.len() as isize) as usize].clone();
        let settings = Settings {
            eye: None,
            look_at: None,
            fov: None,
            watch: None,
            ..current.settings.clone()
        };
        let assets = current.assets.clone();
        self.succeed(Config { title, maker, assets, inputs: Inputs::default(), settings });
    }

    /// Files that are dropped together arrive one by one, and are taken here as a set.
    fn take_dropped_files(&mut self) {
        let mut dropped = Inputs::default();
        if let Err(error) =
            std::mem::take(&mut self.dropped).iter().try_for_each(|path| dropped.add(path))
        {
            return self.show_error(&error);
        }
        // A vertex shader that did not link may be waiting for its fragment shader.
        let mut show = self.successor.as_ref().unwrap_or(&self.player).show.clone();
        let keeps_camera = dropped.meshes.is_empty();
        if !dropped.shaders.is_empty() {
            let Inputs { shaders, meshes, images, .. } = show.inputs;
            show.inputs = Inputs { shaders, meshes, images, ..Inputs::default() };
            show.settings.watch = None;
        }
        show.inputs.replace_files(dropped);
        let (camera, chosen) =
            (self.player.moved_camera, self.player.controls.get_mut().chosen.clone());
        let keeps_values = show.inputs.shaders == self.player.show.inputs.shaders;
        let next = self.succeed(show);
        next.moved_camera = camera.filter(|_| keeps_camera);
        if keeps_values {
            next.controls.get_mut().chosen = chosen;
        }
    }

    fn succeed(&mut self, show: Config) -> &mut Player {
        let loading = Loading::of(&show.inputs, &show.assets);
        self.load_at = Some(Instant::now());
        self.successor.insert(Player::new(&self.screen.gl, show, loading))
    }

    fn show_error(&mut self, error: &anyhow::Error) {
        let errors = Finding::from_error(error);
        if errors != self.status.findings {
            errors.iter().for_each(Finding::print);
        }
        self.show_findings(errors);
    }

    fn show_findings(&mut self, findings: Vec<Finding>) {
        self.screen.window.set_title(&title(&self.player.show, &findings));
        self.status.findings = findings;
        self.screen.window.request_redraw();
    }

    fn now(&self) -> FrameInput {
        let by_frame =
            self.player.show.settings.time + f64::from(self.frames_shown) / self.options.fps;
        let time = if self.options.frames.is_some() { by_frame } else { self.clock.seconds() };
        let height = self.size().unwrap_or_default().y as f32;
        FrameInput::new(
            time,
            self.input.cursor.map(|cursor| Vec2::new(cursor.x, height - cursor.y)),
        )
    }

    /// `None` while the window is minimised to nothing.
    fn size(&self) -> Option<UVec2> {
        let size = self.screen.window.inner_size();
        Some(UVec2::new(size.width, size.height)).filter(|size| size.min_element() > 0)
    }
}

fn title(show: &Config, findings: &[Finding]) -> String {
    let has_error = findings.iter().any(|finding| finding.level == Level::Error);
    let Inputs { shaders, meshes, .. } = &show.inputs;
    let paths = shaders.iter().map(|(_, path)| &**path).chain(meshes.iter().map(Asset::path));
    let names = paths.filter_map(Path::file_name).map(|name| format!(" {}", name.display()));
    let error = if has_error { " (error)" } else { "" };
    format!("glprimer: {}{}{error}", show.title, names.collect::<String>())
}
