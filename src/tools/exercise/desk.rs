//! The exercise window: your picture, the target and their difference, side by side.

use std::cell::RefCell;
use std::collections::HashSet;

use anyhow::{Context, Result};
use glam::{UVec2, uvec2};

use super::mark::TOLERANCE;
use super::{Pair, wrap};
use crate::camera::Camera;
use crate::finding::Finding;
use crate::gl::Gl;
use crate::lesson::{Asset, Files, Frame, Lesson, Program};
use crate::text::say;
use crate::tools::glsl::{Source, Stage};
use crate::tools::runner::Settings;

thread_local! {
    /// The exercises that have passed, each with its text. `new` runs on every save, and this
    /// spares it marking them again.
    static PASSED: RefCell<HashSet<(&'static str, String)>> = RefCell::default();
}

pub struct ExerciseView {
    pair: Pair,
    program: Program,
}

impl Lesson for ExerciseView {
    /// Finds the first exercise that does not pass, and so moves on when a save mends one.
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let (folder, course) = files
            .assets
            .folder
            .as_ref()
            .zip(files.assets.course)
            .context("there are no exercises here")?;
        let program = Program::build(
            files,
            &[
                Source {
                    name: "desk.vert".into(),
                    stage: Stage::Vertex,
                    text: include_str!("desk.vert").into(),
                },
                Source {
                    name: "desk.frag".into(),
                    stage: Stage::Fragment,
                    text: include_str!("desk.frag").into(),
                },
            ],
        )?;

        for exercise in super::all() {
            let file = Asset::Disk(folder.join(exercise.file()));
            let attempt = (exercise.name, files.text_at(&file).unwrap_or_default());
            if PASSED.with_borrow(|passed| passed.contains(&attempt)) {
                continue;
            }
            let mut pair = Pair::load(gl, course, exercise, folder)?;
            let mark = pair.mark()?;
            let Some(reason) = mark.reason else {
                say(format_args!("done   {file}"));
                PASSED.with_borrow_mut(|passed| passed.insert(attempt));
                continue;
            };
            let legend = "Left: yours. Middle: the target. Right: where they differ.";
            files.report(
                Finding::warning(wrap(&reason))
                    .in_file(file)
                    .help(wrap(exercise.task))
                    .help(legend),
            );
            mark.findings.into_iter().for_each(|finding| files.report(finding));
            return Ok(Self { pair, program });
        }

        say("Every exercise passes.");
        let last = super::all().last().context("the course has no exercises")?;
        Ok(Self { pair: Pair::load(gl, course, last, folder)?, program })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        // Three cards in the lessons' own shape, in a row across the middle.
        let [left, middle, right] = frame.panes();
        let width =
            left.size.x.min(left.size.y * Settings::SIZE.x / Settings::SIZE.y).saturating_sub(8);
        let size = uvec2(width, width * Settings::SIZE.y / Settings::SIZE.x).max(UVec2::ONE);

        let Pair { target, yours, .. } = &mut self.pair;
        for player in yours.iter_mut().chain([&mut *target]) {
            player.moved_camera = Some(frame.camera);
            player.controls.get_mut().chosen = frame.controls.borrow().chosen.clone();
            player.draw(size, frame.moment)?;
        }
        frame.controls.borrow_mut().offered = target.controls.get_mut().offered.clone();

        frame.gl.disable(glow::BLEND);
        frame.gl.disable(glow::CULL_FACE);
        self.program.set_texture("target", 0, target.texture()?)?;
        self.program.set_texture("yours", 1, yours.as_ref().unwrap_or(target).texture()?)?;
        self.program.set("yours_draws", yours.is_some())?;
        self.program.set("tolerance", f32::from(TOLERANCE) / 255.0)?;
        for (card, pane) in [left, middle, right].into_iter().enumerate() {
            self.program.set("card", card as i32)?;
            let corner = pane.corner + pane.size.saturating_sub(size) / 2;
            Frame { corner, size, ..pane }.fill(&self.program)?;
        }
        Ok(())
    }

    fn camera(&self) -> Camera {
        self.pair.camera
    }
}
