//! Marks an exercise by its pixels: the lesson is drawn with its own shader and with the learner's.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use glam::{UVec2, Vec2};

use super::Exercise;
use crate::camera::Camera;
use crate::finding::Finding;
use crate::gl::Gl;
use crate::lesson::Replacements;
use crate::lesson::frame::Widget;
use crate::tools::runner::{Config, Maker, Player, Settings};
use crate::tools::session::{Assets, Control, Course, FrameInput, Inputs, Loading};

const SIZE: UVec2 = UVec2::new(192, 120);

/// How far a channel may be off, out of 255. Two right answers round differently.
pub(super) const TOLERANCE: u8 = 3;

/// How many pixels may be off by more. Rounding moves a hard edge by a pixel here and there.
const STRAYS: usize = 12;

/// The time and the drag of the camera for each trial. The first is the lesson as it opens.
const TRIALS: [(f64, Vec2); 5] = [
    (0.0, Vec2::ZERO),
    (0.7, Vec2::new(0.09, -0.04)),
    (2.3, Vec2::new(-0.16, -0.07)),
    (5.9, Vec2::new(0.37, 0.02)),
    (13.1, Vec2::new(-0.61, -0.03)),
];

#[derive(Clone, Debug, serde::Serialize)]
pub struct Mark {
    /// Why it does not pass, if it does not.
    pub reason: Option<String>,
    /// Errors and warnings in the learner's file.
    pub findings: Vec<Finding>,
}

/// One lesson twice over.
pub struct Pair {
    pub exercise: &'static Exercise,
    pub target: Player,
    /// `None` if the learner's shader does not draw at all.
    pub yours: Option<Player>,
    /// The lesson's own.
    pub camera: Camera,
    findings: Vec<Finding>,
}

impl Pair {
    pub fn load(
        gl: &Gl,
        course: Course,
        exercise: &'static Exercise,
        folder: &Path,
        frame_limit: Option<Duration>,
    ) -> Result<Self> {
        let chapter = course.find(exercise.lesson())?;
        let player = |by_name| {
            let config = Config {
                title: chapter.name.to_owned(),
                maker: Maker::Lesson(chapter.new),
                // Not the learner's copies, which they are free to change.
                assets: Assets { folder: None, course: Some(course) },
                inputs: Inputs {
                    files: Replacements { by_name, ..Default::default() },
                    ..Inputs::default()
                },
                settings: Settings { samples: 1, ..Settings::default() },
            };
            Player::new(gl, config, Loading::default())
        };
        let file = folder.join(exercise.file());
        let (mut target, mut yours) =
            (player(vec![]), player(vec![(exercise.shader.to_owned(), file.clone())]));
        target.load(SIZE, &FrameInput::default())?;
        yours.frame_limit = frame_limit;
        let loaded = yours.load(SIZE, &FrameInput::default());

        let mut findings = loaded.as_ref().err().map(Finding::from_error).unwrap_or_default();
        let is_theirs = |finding: &Finding| finding.file.as_deref().map(Path::new) == Some(&file);
        findings.extend(yours.session.new_findings().into_iter().filter(is_theirs));
        Ok(Self {
            exercise,
            camera: target.camera(SIZE),
            target,
            yours: loaded.is_ok().then_some(yours),
            findings,
        })
    }

    pub fn mark(&mut self) -> Result<Mark> {
        Ok(Mark { reason: self.first_failure()?, findings: self.findings.clone() })
    }

    fn first_failure(&mut self) -> Result<Option<String>> {
        let Self { exercise, target, yours: Some(yours), camera, .. } = self else {
            return Ok(Some("it does not run yet".to_owned()));
        };
        let controls = target.session.controls.borrow_mut().offered.clone();
        let usual =
            TRIALS.into_iter().enumerate().map(|(trial, view)| (view, values(&controls, trial)));
        let corners = exercise
            .corners
            .iter()
            .map(|&(name, value)| (TRIALS[0], vec![(name.to_owned(), vec![value])]));

        for ((time, drag), values) in usual.chain(corners) {
            let mut camera = *camera;
            camera.turn(drag);
            let draw = |player: &mut Player| {
                player.moved_camera = Some(camera);
                player.session.controls.borrow_mut().chosen = values.iter().cloned().collect();
                player.draw(SIZE, &FrameInput::new(time, None))?;
                player.picture()
            };
            let (expected, drawn) = (draw(target)?, draw(yours)?);
            let wrong = drawn.differences(&expected).filter(|&gap| gap > TOLERANCE).count();
            if wrong > STRAYS {
                let share = 100.0 * wrong as f32 / SIZE.element_product() as f32;
                return Ok(Some(format!(
                    "{share:.1}% of the pixels differ{}",
                    circumstances(time, &values)
                )));
            }
        }
        Ok(None)
    }
}

/// A value for each control, away from the ends of its range, where right answers may disagree.
fn values(controls: &[Control], trial: usize) -> Vec<(String, Vec<f64>)> {
    // Steps of the golden ratio spread evenly, and are the same on every machine.
    let mut fraction = trial as f64 * 0.29;
    let mut pick = |widget: &Widget| {
        fraction = (fraction + 0.618).fract();
        match widget {
            Widget::Slider(range) => {
                let value = range.start() + (range.end() - range.start()) * (0.1 + 0.8 * fraction);
                (value * 1000.0).round() / 1000.0
            }
            Widget::Steps(range) => {
                (range.start() + (range.end() - range.start() + 1.0) * fraction).floor()
            }
            Widget::Color => (20.0 + 80.0 * fraction).round() / 100.0,
            Widget::Switch => fraction.round(),
        }
    };
    let value = |control: &Control| {
        (control.name.clone(), control.numbers.iter().map(|_| pick(&control.widget)).collect())
    };
    controls.iter().filter(|_| trial > 0).map(value).collect()
}

/// A trial in words, so that the learner can set the sliders and see it.
fn circumstances(time: f64, values: &[(String, Vec<f64>)]) -> String {
    let mut words = String::new();
    if time != 0.0 {
        words += &format!(" from another side, at {time} seconds");
    }
    for (nth, (name, numbers)) in values.iter().enumerate() {
        let numbers: Vec<_> = numbers.iter().map(f64::to_string).collect();
        words += &format!("{} {name}={}", if nth == 0 { ", with" } else { "" }, numbers.join(","));
    }
    words
}
