//! What came of one job, on its way from a worker to the report.

use serde::{Deserialize, Serialize};

use super::plan::Job;
use crate::finding::{Finding, Level};
use crate::tools::cli::pool::{Answer, Message};
use crate::tools::runner::reference::Difference;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub program: Option<Program>,
    pub meshes: Vec<Mesh>,
    /// If the program is undecided, the last one says why.
    pub findings: Vec<Finding>,
    /// The names on the command line that this program does not have.
    pub lacks: Vec<String>,
    pub is_usage_error: bool,
    pub has_pictures: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Program {
    pub submission: String,
    pub files: Vec<String>,
    pub linked: bool,
    pub visible: bool,
    pub unbound: Vec<String>,
    /// Whether it ran out of time or crashed the driver.
    pub stopped: bool,
    /// Whether it draws what `--against` or `--compare` names.
    pub matches: Option<bool>,
    /// Whether that would rest on a guess, and the options that would settle it.
    pub undecided: bool,
    pub settle: Vec<String>,
    pub difference: Option<Difference>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Mesh {
    pub file: String,
    pub triangles: usize,
    pub area: f64,
}

/// What a worker has found so far.
#[derive(Serialize, Deserialize)]
pub enum Progress {
    Outcome(Box<Outcome>),
    Linked,
}

impl Progress {
    pub fn send(self) {
        Message::Part(self).send();
    }
}

impl Outcome {
    /// What is known of a job before any of it is done.
    pub fn before(job: &Job) -> Self {
        let mut files: Vec<_> =
            job.shaders.iter().map(|(_, path)| path.display().to_string()).collect();
        // A student who has handed in no program still has an entry.
        let has_error = job.findings.iter().any(|finding| finding.level == Level::Error);
        files.extend((files.is_empty() && has_error).then(|| job.submission.clone()));
        let program = Program {
            submission: job.submission.clone(),
            matches: (job.confinement.is_some() || has_error).then_some(false),
            files,
            ..Program::default()
        };
        let program = Some(program).filter(|program| !program.files.is_empty());
        Self { program, findings: job.findings.clone(), ..Self::default() }
    }

    pub fn of(job: &Job, Answer { parts, stopped }: Answer<Progress>) -> Self {
        let mut outcome = Self::before(job);
        for part in parts {
            match part {
                Progress::Outcome(so_far) => outcome = *so_far,
                Progress::Linked => outcome.program.iter_mut().for_each(|it| it.linked = true),
            }
        }
        if let Some(cause) = stopped {
            outcome.program.iter_mut().for_each(|entry| entry.stopped = true);
            let file = job.shaders.last().map(|(_, path)| path).or(job.others.first());
            let file = file.map(|path| path.display().to_string());
            outcome.findings.push(Finding { file, ..cause });
        }
        outcome
    }
}
