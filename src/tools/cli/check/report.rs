//! What `check` has found, for a person or as JSON.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::plan::Job;
use crate::finding::{Finding, Level};
use crate::output::say;
use crate::tools::cli::pool::{Answer, Message};
use crate::tools::runner::headless::Difference;

/// What came of one job.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub program: Option<Program>,
    pub meshes: Vec<Mesh>,
    pub findings: Vec<Finding>,
    /// The names on the command line that this program does not have.
    pub lacks: Vec<String>,
    pub is_usage_error: bool,
    /// The mesh or image of a job that has no program.
    subject: String,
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
            outcome
                .findings
                .push(Finding { file: file.map(|path| path.display().to_string()), ..cause });
        }
        outcome
    }

    /// What is known of a job before any of it is done.
    pub fn before(job: &Job) -> Self {
        let files: Vec<_> =
            job.shaders.iter().map(|(_, path)| path.display().to_string()).collect();
        Self {
            program: (!files.is_empty()).then(|| Program { files, ..Program::default() }),
            subject: job.others.first().map(|path| path.display().to_string()).unwrap_or_default(),
            ..Self::default()
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Program {
    pub files: Vec<String>,
    pub linked: bool,
    pub visible: bool,
    pub unbound: Vec<String>,
    /// Whether it ran out of time or crashed the driver.
    pub stopped: bool,
    /// Whether the picture is the one that `--compare` names.
    pub matches: Option<bool>,
    pub difference: Option<Difference>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Mesh {
    pub file: String,
    pub triangles: usize,
    pub area: f64,
}

#[derive(Serialize)]
struct Entry {
    #[serde(flatten)]
    finding: Finding,
    /// An index into the report's programs.
    program: Option<usize>,
}

#[derive(Default, Serialize)]
pub struct Report {
    findings: Vec<Entry>,
    meshes: Vec<Mesh>,
    programs: Vec<Program>,
    #[serde(skip)]
    pub is_usage_error: bool,
    /// Whether to print each thing as it comes.
    #[serde(skip)]
    is_aloud: bool,
    /// A shader that ten programs share has its say once.
    #[serde(skip)]
    printed: HashSet<String>,
    /// The worst level of each job.
    #[serde(skip)]
    verdicts: Vec<Level>,
}

impl Report {
    pub fn new(is_aloud: bool) -> Self {
        Self { is_aloud, ..Self::default() }
    }

    pub fn tell(&mut self, finding: Finding, program: Option<usize>) {
        if self.is_aloud && self.printed.insert(finding.render(false)) {
            finding.print();
        }
        self.findings.push(Entry { finding, program });
    }

    pub fn add(&mut self, outcome: Outcome) {
        let Outcome { program, meshes, findings, subject, is_usage_error, .. } = outcome;
        let index = program.as_ref().map(|_| self.programs.len());
        let worst = findings.iter().map(|finding| finding.level).max().unwrap_or(Level::Note);
        for (nth, finding) in findings.iter().enumerate() {
            if !findings[..nth].contains(finding) {
                self.tell(finding.clone(), index);
            }
        }
        let mut lines = Vec::new();
        for Mesh { file, triangles, area } in &meshes {
            let own =
                findings.iter().filter(|f| program.is_none() || f.file.as_ref() == Some(file));
            let worst = own.map(|finding| finding.level).max().unwrap_or(Level::Note);
            let area = *area as f32;
            lines.push((worst, format!("{file}: {}, area {area}", count(*triangles, "triangle"))));
        }
        match &program {
            Some(program) => lines.push((worst, program.line())),
            None if meshes.is_empty() => lines.push((worst, subject)),
            None => {}
        }
        for (level, line) in lines {
            let verdict = ["ok", "warning", "FAILED"][level as usize];
            if self.is_aloud {
                say(format_args!("{verdict:8} {line}"));
            }
            self.verdicts.push(level);
        }
        self.is_usage_error |= is_usage_error;
        self.programs.extend(program);
        self.meshes.extend(meshes);
    }

    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|entry| entry.finding.level == Level::Error)
    }

    pub fn summary(&self) -> String {
        let [ok, warned, failed] = [Level::Note, Level::Warning, Level::Error]
            .map(|level| self.verdicts.iter().filter(|verdict| **verdict == level).count());
        let (programs, all) = (self.programs.len(), self.verdicts.len());
        let checked = match (programs, all - programs) {
            (0, 0) => return "nothing was checked".into(),
            (_, 0) => count(programs, "program"),
            (0, meshes) => count(meshes, "mesh"),
            (_, meshes) => format!("{} and {}", count(programs, "program"), count(meshes, "mesh")),
        };
        format!("{checked}: {ok} ok, {warned} with warnings, {failed} failed")
    }
}

impl Program {
    fn line(&self) -> String {
        if self.stopped {
            return format!("{}: did not finish", self.files.join(" "));
        }
        let remarks = [
            (!self.linked).then(|| "does not link".to_owned()),
            (self.linked && !self.visible).then(|| "shows nothing".to_owned()),
            (self.linked && self.matches == Some(false)).then(|| "differs".to_owned()),
            (!self.unbound.is_empty()).then(|| format!("unbound {}", self.unbound.join(", "))),
        ];
        let remarks: Vec<_> = remarks.into_iter().flatten().collect();
        let colon = if remarks.is_empty() { "" } else { ": " };
        format!("{}{colon}{}", self.files.join(" "), remarks.join("; "))
    }
}

fn count(number: usize, noun: &str) -> String {
    let ending = if noun.ends_with('h') { "es" } else { "s" };
    format!("{number} {noun}{}", if number == 1 { "" } else { ending })
}
