//! What `check` has found, for a person, as JSON or as CSV.

use std::collections::HashSet;

use serde::Serialize;

use super::outcome::{Mesh, Outcome, Program};
use super::plan::Job;
use crate::finding::{Finding, Level};
use crate::output::say;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Skipped,
    Ok,
    Warning,
    Undecided,
    Failed,
}

impl Grade {
    fn of<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let worst = findings.into_iter().map(|finding| finding.level).max();
        [Self::Ok, Self::Warning, Self::Failed][worst.unwrap_or(Level::Note) as usize]
    }

    pub fn word(self) -> &'static str {
        ["skipped", "ok", "warning", "undecided", "FAILED"][self as usize]
    }
}

/// One line of the report: a program, a mesh, or a folder that has neither.
pub struct Line {
    pub result: Grade,
    pub submission: String,
    pub files: Vec<String>,
    /// The finding that decided it.
    pub reason: String,
    /// The number in the names of its pictures, if it has any.
    pub pictures: Option<usize>,
    is_program: bool,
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
    pub lines: Vec<Line>,
    #[serde(skip)]
    pub is_usage_error: bool,
    /// Whether to print each thing as it comes.
    #[serde(skip)]
    is_aloud: bool,
    /// A shader that ten programs share has its say once.
    #[serde(skip)]
    printed: HashSet<String>,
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

    pub fn add(&mut self, job: &Job, outcome: Outcome) {
        let Outcome { program, meshes, findings, is_usage_error, has_pictures, .. } = outcome;
        let index = program.as_ref().map(|_| self.programs.len());
        for (nth, finding) in findings.iter().enumerate() {
            if !findings[..nth].contains(finding) {
                self.tell(finding.clone(), index);
            }
        }
        let line = |findings: &[&Finding], files: Vec<String>| {
            let result = Grade::of(findings.iter().copied());
            let worst = findings.iter().find(|it| Grade::of([**it]) == result);
            let reason = worst.filter(|_| result > Grade::Ok).map(|it| placed(it));
            let (submission, reason) = (job.submission.clone(), reason.unwrap_or_default());
            Line { result, submission, files, reason, pictures: None, is_program: false }
        };
        let all: Vec<_> = findings.iter().collect();
        for Mesh { file, triangles, area } in &meshes {
            let mut own = all.clone();
            own.retain(|finding| program.is_none() || finding.file.as_ref() == Some(file));
            let text = format!("{file}: {}, area {}", count(*triangles, "triangle"), *area as f32);
            self.print(line(&own, vec![file.clone()]), &text);
        }
        match (&program, job.others.first()) {
            (Some(program), _) => {
                let pictures = has_pictures.then_some(job.number);
                let mut line =
                    Line { pictures, is_program: true, ..line(&all, program.files.clone()) };
                if let Some(doubt) = findings.last().filter(|_| program.undecided) {
                    (line.result, line.reason) = (Grade::Undecided, doubt.message.clone());
                }
                self.print(line, &describe(program, job));
            }
            (None, None) => {
                let reason = findings.last().map(placed).unwrap_or_default();
                let line = Line { result: Grade::Skipped, reason, ..line(&[], Vec::new()) };
                self.print(line, &format!("{}: has no program", job.submission));
            }
            (None, Some(file)) if meshes.is_empty() => {
                let file = file.display().to_string();
                self.print(line(&all, vec![file.clone()]), &file);
            }
            (None, Some(_)) => {}
        }
        self.is_usage_error |= is_usage_error;
        self.programs.extend(program);
        self.meshes.extend(meshes);
    }

    fn print(&mut self, line: Line, text: &str) {
        if self.is_aloud {
            say(format_args!("{:8} {text}", line.result.word()));
        }
        self.lines.push(line);
    }

    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|entry| entry.finding.level == Level::Error)
    }

    /// What is wrong with the command, and is in no row of the table.
    pub fn general_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|entry| entry.program.is_none()).map(|entry| &entry.finding)
    }

    pub fn count(&self, grade: Grade) -> usize {
        self.lines.iter().filter(|line| line.result == grade).count()
    }

    pub fn summary(&self) -> String {
        let [skipped, ok, warned, undecided, failed] =
            [Grade::Skipped, Grade::Ok, Grade::Warning, Grade::Undecided, Grade::Failed]
                .map(|grade| self.count(grade));
        let programs = self.programs.len();
        let checked = match (programs, self.lines.len() - skipped - programs) {
            (0, 0) => return "nothing was checked".into(),
            (_, 0) => count(programs, "program"),
            (0, meshes) => count(meshes, "mesh"),
            (_, meshes) => format!("{} and {}", count(programs, "program"), count(meshes, "mesh")),
        };
        let undecided = if undecided > 0 { format!(" {undecided} undecided,") } else { "".into() };
        format!("{checked}: {ok} ok, {warned} with warnings,{undecided} {failed} failed")
    }

    /// A heading, and a row for each submission.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let mut lines: Vec<_> = self.lines.iter().filter(|line| line.is_program).collect();
        lines.sort_by_key(|line| &line.submission);
        let row = |lines: &[&Line]| {
            let worst = lines.iter().max_by_key(|line| line.result).expect("no chunk is empty");
            let passed = lines.iter().filter(|line| line.result <= Grade::Warning).count();
            // Of an old attempt and a new one, only the instructor knows which counts.
            let (result, reason) = match worst.result > Grade::Warning && passed > 0 {
                true => (Grade::Undecided, format!("{passed} of {} programs pass", lines.len())),
                false => (worst.result, worst.reason.replace('\n', "; ")),
            };
            let files: Vec<_> = lines.iter().map(|line| line.files.join(" ")).collect();
            vec![worst.submission.clone(), result.word().to_lowercase(), reason, files.join("; ")]
        };
        let heading = ["submission", "result", "reason", "files"].map(str::to_owned).to_vec();
        let rows = lines.chunk_by(|a, b| a.submission == b.submission).map(row);
        [heading].into_iter().chain(rows).collect()
    }
}

/// A message with the name of its file and its line in front, where it has a line.
fn placed(Finding { file, line, message, .. }: &Finding) -> String {
    let name = file.as_deref().and_then(|file| std::path::Path::new(file).file_name());
    name.zip(*line)
        .map_or(message.clone(), |(name, line)| format!("{}:{line}: {message}", name.display()))
}

fn describe(program: &Program, job: &Job) -> String {
    let files = program.files.join(" ");
    if program.stopped {
        return format!("{files}: did not finish");
    } else if job.shaders.is_empty() {
        return format!("{files}: has no program");
    }
    let remarks = [
        (!program.linked).then(|| "does not link".to_owned()),
        (program.linked && !program.visible).then(|| "shows nothing".to_owned()),
        (program.linked && program.matches == Some(false)).then(|| "differs".to_owned()),
        (!program.unbound.is_empty()).then(|| format!("unbound {}", program.unbound.join(", "))),
        (!program.settle.is_empty()).then(|| format!("settle with {}", program.settle.join(" "))),
    ];
    let remarks: Vec<_> = remarks.into_iter().flatten().collect();
    let colon = if remarks.is_empty() { "" } else { ": " };
    format!("{files}{colon}{}", remarks.join("; "))
}

fn count(number: usize, noun: &str) -> String {
    let ending = if noun.ends_with('h') { "es" } else { "s" };
    format!("{number} {noun}{}", if number == 1 { "" } else { ending })
}
