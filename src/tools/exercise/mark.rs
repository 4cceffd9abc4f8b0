//! Marks an exercise by its pixels: the lesson is drawn with its own shader and with the learner's.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::Exercise;
use crate::camera::Camera;
use crate::finding::Finding;
use crate::gl::Gl;
use crate::lesson::Replacements;
use crate::lesson::frame::Widget;
use crate::tools::marking::{Comparison, Fractions, SIZE, TOLERANCE, Trial};
use crate::tools::runner::{Config, Maker, Player, Settings};
use crate::tools::session::{Assets, Control, Course, FrameInput, Inputs, Loading};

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
                assets: Assets { course: Some(course), ..Assets::default() },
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
        let mut trials: Vec<_> = Trial::all(*camera).collect();
        for (number, trial) in trials.iter_mut().enumerate().skip(1) {
            trial.values = values(&controls, Fractions::for_trial(number));
        }
        for &(name, value) in exercise.corners {
            trials
                .push(Trial { values: vec![(name.to_owned(), vec![value])], ..trials[0].clone() });
        }
        for trial in trials {
            let comparison = Comparison::new(&trial.draw(yours)?, &trial.draw(target)?, TOLERANCE);
            if !comparison.agrees() {
                let (share, when) = (comparison.percent(), trial.circumstances());
                return Ok(Some(format!("{share:.1}% of the pixels differ{when}")));
            }
        }
        Ok(None)
    }
}

/// A value for each control, away from the ends of its range, where right answers may disagree.
fn values(controls: &[Control], mut fractions: Fractions) -> Vec<(String, Vec<f64>)> {
    let mut pick = |widget: &Widget| {
        let fraction = fractions.take();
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
    controls.iter().map(value).collect()
}
