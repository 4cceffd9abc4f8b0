//! What each key, button and dropped file does.

use std::path::PathBuf;
use std::time::Instant;

use super::App;
use crate::finding::Finding;
use crate::lesson::Replacements;
use crate::output::say;
use crate::tools::passes::Passes;
use crate::tools::passes::read::without_folders;
use crate::tools::runner::action::{Action, KEYS};
use crate::tools::runner::{Config, Maker, Player, Settings, record};
use crate::tools::session::Inputs;

impl App {
    pub(super) fn act(&mut self, action: Action) {
        let size = self.picture_size();
        if self.status.exercises.as_ref().is_some_and(|progress| progress.borrow_mut().act(&action))
        {
            // The camera and the sliders were those of another lesson.
            self.player.moved_camera = None;
            self.player.session.controls.borrow_mut().chosen.clear();
            self.load_at = Some(Instant::now());
        }
        self.has_changed |= action.changes_command();
        match &action {
            Action::Move(gesture) => {
                let mut camera = self.player.camera(size);
                gesture.apply(&mut camera, size.y);
                self.player.moved_camera = Some(camera);
            }
            Action::ResetCamera => self.player.moved_camera = None,
            Action::Pause => self.clock.toggle(),
            Action::Screenshot => self.screenshot(),
            Action::PrintCommand => self.print_command(),
            Action::TogglePanel => self.status.is_hidden ^= true,
            Action::ListKeys => {
                self.status.shows_keys ^= true;
                KEYS.iter()
                    .filter(|_| self.status.shows_keys)
                    .for_each(|(key, meaning)| say(format_args!("{key:24}{meaning}")));
            }
            Action::ToggleWireframe => self.player.config.settings.overlays.wireframe ^= true,
            Action::ToggleNormals => self.player.config.settings.overlays.normals ^= true,
            Action::Watch(text) => self.watch_expression(text),
            Action::ShowPass(name) => self.player.config.settings.pass.clone_from(name),
            Action::Restart => drop(self.player.passes().map(Passes::restart)),
            Action::Step(by) => self.step(*by),
            Action::Choose(name, numbers) => {
                self.player
                    .session
                    .controls
                    .borrow_mut()
                    .chosen
                    .insert(name.clone(), numbers.clone());
            }
            Action::Proceed => {
                // The next edit of a slow shader should not have to ask again.
                if let Some(time) = self.refused.take() {
                    (self.frame_limit, self.load_at) = (4 * time, Some(Instant::now()));
                }
            }
            Action::Quit => {
                if self.has_changed {
                    self.print_command();
                }
                self.is_done = true;
            }
        }
        self.inspection.on_change();
        self.draw_at = Some(Instant::now());
    }

    fn screenshot(&mut self) {
        let in_full = self.player.replace_draft(&self.input);
        let picture = in_full.and_then(|()| self.player.picture_with_alpha(&self.input));
        self.player.session.new_findings().iter().for_each(Finding::print);
        let has_alpha = self.player.config.settings.has_alpha();
        match picture
            .and_then(|picture| record::screenshot("glprimer", &record::png(&picture, has_alpha)))
        {
            Ok(path) => say(format_args!("saved {}", path.display())),
            Err(error) => Finding::from_error(&error).iter().for_each(Finding::print),
        }
    }

    /// Goes to another lesson. The files and values on the command line were for the first one.
    fn step(&mut self, by: isize) {
        let (course, current) =
            (&self.options.course, &self.successor.as_ref().unwrap_or(&self.player).config);
        let Some(index) = course.iter().position(|chapter| chapter.name == current.title) else {
            return;
        };
        let chapter = course[(index as isize + by).rem_euclid(course.len() as isize) as usize];
        let (title, maker) = (chapter.name.to_owned(), Maker::Lesson(chapter.new));
        let settings = Settings {
            eye: None,
            look_at: None,
            up: None,
            fov: None,
            watch: None,
            pass: None,
            trace: false,
            ..current.settings.clone()
        };
        let assets = current.assets.clone();
        self.succeed(Config { title, maker, assets, inputs: Inputs::default(), settings });
    }

    /// Files that are dropped together arrive one by one, and are taken here as a set.
    pub(super) fn take_dropped_files(&mut self) {
        let mut dropped = Inputs::default();
        let add = |files: Vec<PathBuf>| Ok(files.iter().try_for_each(|path| dropped.add(path))?);
        if let Err(error) = without_folders(&std::mem::take(&mut self.dropped)).and_then(add) {
            return self.show_error(&error);
        }
        // A vertex shader that did not link may be waiting for its fragment shader.
        let mut config = self.successor.as_ref().unwrap_or(&self.player).config.clone();
        let keeps_camera = dropped.files.meshes.is_empty();
        if !dropped.files.shaders.is_empty() {
            let files = Replacements { by_name: Vec::new(), ..config.inputs.files };
            let is_lenient = config.inputs.glsl.is_lenient;
            config.inputs = Inputs { files, posts: config.inputs.posts, ..Inputs::default() };
            config.inputs.glsl.is_lenient = is_lenient;
            (config.settings.watch, config.settings.pass) = (None, None);
        }
        config.inputs.replace_files(dropped.files);
        let (camera, chosen) =
            (self.player.moved_camera, self.player.session.controls.borrow_mut().chosen.clone());
        let keeps_values = config.inputs.files.shaders == self.player.config.inputs.files.shaders;
        config.settings.trace = false;
        let next = self.succeed(config);
        next.moved_camera = camera.filter(|_| keeps_camera);
        if keeps_values {
            next.session.controls.borrow_mut().chosen = chosen;
        }
    }

    fn succeed(&mut self, config: Config) -> &mut Player {
        let loading = config.start_loading();
        (self.load_at, self.has_changed) = (Some(Instant::now()), true);
        self.successor.insert(Player::new(&self.screen.gl, config, loading))
    }
}
