//! Marks an exercise by its pixels: the lesson is drawn with the solution and with the answer.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Exercise, Rules, Solution, Syllabus, confinement, pace};
use crate::camera::Camera;
use crate::finding::{Finding, Level};
use crate::gl::{Gl, Stage};
use crate::lesson::Asset;
use crate::lesson::frame::Widget;
use crate::tools::marking::{Comparison, Fractions, SIZE, TOLERANCE, Trial};
use crate::tools::runner::{Config, Maker, Player, Settings};
use crate::tools::session::{Control, Controls, FrameInput, Inputs, Loading};

const DOES_NOT_RUN: &str = "it does not run yet";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mark {
    /// Why it does not pass, if it does not.
    pub reason: Option<String>,
    /// Errors and warnings in the learner's files.
    pub findings: Vec<Finding>,
}

impl Mark {
    pub fn failed(reason: &str, findings: Vec<Finding>) -> Self {
        Self { reason: Some(reason.to_owned()), findings }
    }

    /// The mark of a built-in exercise whose file is missing, which needs no drawing.
    pub fn if_missing(exercise: &Exercise, folder: &Path) -> Option<Self> {
        if exercise.added().is_some() || !exercise.is_missing(folder) {
            return None;
        }
        let error = Asset::on_disk(folder.join(&exercise.file)).open().err()?;
        let help = "`glprimer init .` in the course folder writes its starter";
        Some(Self::failed(DOES_NOT_RUN, vec![error.help(help)]))
    }
}

/// One lesson twice over.
pub struct Pair {
    pub target: Player,
    /// It is not loaded if the learner's shader does not draw at all.
    pub yours: Player,
    /// The lesson's own.
    pub camera: Camera,
    /// The opening values of the uniforms that a solution adds to its lesson. They are guessed from
    /// its text, so the answer is given the same ones.
    pub guessed: Vec<(String, Vec<f64>)>,
    rules: Rules,
    findings: Vec<Finding>,
}

impl Pair {
    /// An error is the solution's. What is wrong with the answer in `folder` goes into its mark.
    pub fn load(
        gl: &Gl,
        syllabus: &Syllabus,
        exercise: &Exercise,
        folder: &Path,
        frame_limit: Option<Duration>,
    ) -> Result<Self> {
        let chapter = syllabus.course.find(exercise.lesson())?;
        let player = |file: Option<&Path>, assets| {
            let mut inputs = Inputs::default();
            match (file, &exercise.shader) {
                (Some(file), Some(own)) => inputs.files.by_name.push((own.clone(), file.into())),
                (Some(file), None) => inputs
                    .files
                    .shaders
                    .extend(Stage::from_name(file).map(|stage| (stage, file.into()))),
                (None, _) => {}
            }
            let config = Config {
                title: chapter.name.to_owned(),
                maker: Maker::Lesson(chapter.new),
                assets,
                inputs,
                settings: Settings { samples: 1, ..Settings::default() },
            };
            Player::new(gl, config, Loading::default())
        };
        let mut assets = syllabus.solution_assets();
        if let Solution::BuiltIn(solution) = &exercise.solution {
            assets.substitute = exercise.shader.clone().zip(Some(solution.clone()));
        }
        let mut target = player(exercise.added(), assets);
        target.checks_names = false;
        target.load(SIZE, &FrameInput::default())?;
        target.session.check_swaps().map_err(|error| {
            Finding::error(error.0.replace("--swap", "REPLACES")).in_file(exercise.solution_name())
        })?;
        let mut yours =
            player(Some(&folder.join(&exercise.file)), syllabus.assets(confinement(folder)));
        yours.frame_limit = frame_limit;
        let loaded = yours.load(SIZE, &FrameInput::default());

        let mut findings = match Mark::if_missing(exercise, folder) {
            Some(mark) => mark.findings,
            None => loaded.as_ref().err().map(Finding::from_error).unwrap_or_default(),
        };
        let the_lessons = target.session.new_findings();
        let is_theirs =
            |finding: &Finding| finding.file.is_some() && !the_lessons.contains(finding);
        findings.extend(yours.session.new_findings().into_iter().filter(is_theirs));
        let Controls { offered, sliders, .. } = target.session.controls.borrow().clone();
        let added = offered.into_iter().filter(|control| !sliders.contains(&control.name));
        let guessed = added.map(|control| (control.name, control.numbers)).collect();
        Ok(Self {
            camera: target.camera(SIZE),
            target,
            yours,
            guessed,
            rules: exercise.rules,
            findings,
        })
    }

    pub fn mark(&mut self) -> Mark {
        let mut findings = self.findings.clone();
        let reason = self.first_failure().unwrap_or_else(|error| {
            findings.extend(Finding::from_error(&error));
            Some("it does not run in every trial".to_owned())
        });
        Mark { reason: reason.or_else(|| self.failed_lint()), findings }
    }

    fn first_failure(&mut self) -> Result<Option<String>> {
        let Self { target, yours, camera, guessed, rules, .. } = self;
        if !yours.is_loaded() {
            return Ok(Some(DOES_NOT_RUN.to_owned()));
        }
        let controls = target.session.controls.borrow_mut().offered.clone();
        let mut trials: Vec<_> = Trial::all(*camera).collect();
        trials[0].values = guessed.clone();
        for (number, trial) in trials.iter_mut().enumerate().skip(1) {
            trial.values = values(&controls, Fractions::for_trial(number));
            trial.values.retain(|(name, _)| rules.fixed != Some(name));
        }
        let ends = rules.paced.into_iter().flat_map(|name| [(name, 0.0), (name, 1.0)]);
        for (name, value) in rules.corners.iter().copied().chain(ends) {
            trials
                .push(Trial { values: vec![(name.to_owned(), vec![value])], ..trials[0].clone() });
        }
        for trial in trials {
            let reason = match (difference(&trial, yours, target)?, rules.paced) {
                (Some(_), Some(slider)) => pace::failure(slider, &trial, yours, target)?,
                (reason, _) => reason,
            };
            if reason.is_some() {
                return Ok(reason);
            }
        }
        Ok(None)
    }

    fn failed_lint(&self) -> Option<String> {
        let words = self.rules.lint?;
        let warnings = self.findings.iter().filter(|finding| finding.level == Level::Warning);
        let mut titles = warnings.filter_map(|warning| warning.message.lines().next());
        Some(format!("it looks right here, but {}", titles.find(|title| title.contains(words))?))
    }
}

/// How the two pictures of a trial differ, if they do.
pub(super) fn difference(
    trial: &Trial,
    yours: &mut Player,
    target: &mut Player,
) -> Result<Option<String>> {
    let comparison = Comparison::new(&trial.draw(yours)?, &trial.draw(target)?, TOLERANCE);
    let (share, when) = (comparison.percent(), trial.circumstances());
    Ok((!comparison.agrees()).then(|| format!("{share:.1}% of the pixels differ{when}")))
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
