//! The exercise window: your picture, the target and their difference, side by side.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use glam::{UVec2, uvec2};

use super::{Pair, wrap};
use crate::camera::Camera;
use crate::finding::Finding;
use crate::lesson::{Asset, Frame};
use crate::output::say;
use crate::tools::glsl::{Source, Stage};
use crate::tools::marking::TOLERANCE;
use crate::tools::runner::Settings;
use crate::tools::session::{Drawable, LinkedProgram, Session};

/// For a picture of the size that is marked, which is smaller than the one that is shown.
const FRAME_LIMIT: Duration = Duration::from_secs(1);

thread_local! {
    /// The exercises that have passed, each with its text. `load` runs on every save, and this
    /// spares it marking them again.
    static PASSED: RefCell<HashSet<(&'static str, String)>> = RefCell::default();
}

pub struct ExerciseView {
    pair: Pair,
    session: Rc<Session>,
    linked: Rc<LinkedProgram>,
}

impl ExerciseView {
    /// Finds the first exercise that does not pass, and so moves on when a save mends one.
    pub fn load(session: &Rc<Session>) -> Result<Box<dyn Drawable>> {
        let gl = &session.gl;
        let (folder, course) = session
            .assets
            .folder
            .as_ref()
            .zip(session.assets.course)
            .context("there are no exercises here")?;
        let linked = session.build(vec![
            Source {
                name: "view.vert".into(),
                stage: Stage::Vertex,
                text: include_str!("view.vert").into(),
            },
            Source {
                name: "view.frag".into(),
                stage: Stage::Fragment,
                text: include_str!("view.frag").into(),
            },
        ])?;

        for exercise in super::all() {
            let file = Asset::on_disk(folder.join(exercise.file()));
            let attempt = (exercise.name, session.text_at(&file).unwrap_or_default());
            if PASSED.with_borrow(|passed| passed.contains(&attempt)) {
                continue;
            }
            let mut pair = Pair::load(gl, course, exercise, folder, Some(FRAME_LIMIT))?;
            let mark = pair.mark()?;
            let Some(reason) = mark.reason else {
                say(format_args!("done   {file}"));
                PASSED.with_borrow_mut(|passed| passed.insert(attempt));
                continue;
            };
            let legend = "Left: yours. Middle: the target. Right: where they differ.";
            session.report(
                Finding::warning(wrap(&reason))
                    .in_file(file)
                    .help(wrap(exercise.task))
                    .help(legend),
            );
            mark.findings.into_iter().for_each(|finding| session.report(finding));
            return Ok(Box::new(Self { pair, session: session.clone(), linked }));
        }

        say("Every exercise passes.");
        let last = super::all().last().context("the course has no exercises")?;
        let pair = Pair::load(gl, course, last, folder, None)?;
        Ok(Box::new(Self { pair, session: session.clone(), linked }))
    }
}

impl Drawable for ExerciseView {
    fn draw(&mut self, frame: &Frame) -> Result<()> {
        // Three cards in the lessons' own shape, in a row across the middle.
        let [left, middle, right] = frame.panes();
        let width =
            left.size.x.min(left.size.y * Settings::SIZE.x / Settings::SIZE.y).saturating_sub(8);
        let size = uvec2(width, width * Settings::SIZE.y / Settings::SIZE.x).max(UVec2::ONE);

        let Pair { target, yours, .. } = &mut self.pair;
        for player in yours.iter_mut().chain([&mut *target]) {
            player.moved_camera = Some(frame.camera);
            player.session.controls.borrow_mut().chosen =
                self.session.controls.borrow().chosen.clone();
            player.draw(size, &self.session.frame_input())?;
        }
        self.session.controls.borrow_mut().offered =
            target.session.controls.borrow_mut().offered.clone();

        let program = &self.linked.program;
        program.set_texture("target", 0, target.texture()?)?;
        program.set_texture("yours", 1, yours.as_ref().unwrap_or(target).texture()?)?;
        program.set("yours_draws", yours.is_some())?;
        program.set("tolerance", f32::from(TOLERANCE) / 255.0)?;
        for (card, pane) in [left, middle, right].into_iter().enumerate() {
            program.set("card", card as i32)?;
            let corner = pane.corner + pane.size.saturating_sub(size) / 2;
            Frame { corner, size, ..pane }.fill(program)?;
        }
        Ok(())
    }

    fn camera(&self) -> Camera {
        self.pair.camera
    }

    fn has_edges(&self) -> bool {
        false
    }
}
