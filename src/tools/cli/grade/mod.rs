//! `glprimer grade`: each answer is marked in a worker process, and [`report`] says what came of them.

mod report;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::exercise::{expect_course_folder, folder_around_here};
use super::pool::{self, Answer, Message};
use super::{Course, Reported, spreadsheet};
use crate::finding::Finding;
use crate::gl::Gl;
use crate::output::say_lines;
use crate::tools::exercise::{Exercise, Mark, Pair, Syllabus, answers_in};
use crate::tools::runner::with_context;
use report::Report;

const EXAMPLES: &str = "\
Examples:
  glprimer grade
  glprimer grade students/42 --json
  glprimer grade students/* --course mine --csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Folders that `glprimer init` wrote, one for each student [default: the one that you are in]
    #[arg(value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// The instructor's course folder, whose solutions/ holds the added exercises
    #[arg(long, value_name = "DIR")]
    course: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print a row for each student, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    limits: pool::Limits,
}

/// The index of a folder, and the name of an exercise.
type Job = (usize, String);

pub fn run(course: &Course, arguments: &Arguments) -> Result<()> {
    let Arguments { json, csv, limits, .. } = *arguments;
    let mut folders = arguments.folders.clone();
    folders.extend(folders.is_empty().then(|| folder_around_here(course)));
    let is_class = folders.len() > 1 || csv;
    // A learner alone is marked on the solutions in their own folder. A class never is.
    let own = (!is_class && arguments.course.is_none()).then_some(&*folders[0]);
    let syllabus = Syllabus::read(*course, arguments.course.as_deref().or(own));
    if pool::is_worker() {
        pool::serve(|jobs| work(&syllabus, &folders, own.is_some(), jobs));
        return Ok(());
    }
    let mut required = arguments.course.iter().chain(folders.iter().filter(|_| !is_class));
    required.try_for_each(|folder| expect_course_folder(folder))?;
    syllabus.findings.iter().for_each(Finding::print);

    let jobs_of = |index| syllabus.exercises.iter().map(move |one| (index, one.name.clone()));
    let jobs: Vec<Job> = (0..folders.len()).flat_map(jobs_of).collect();
    let (mut reports, mut marks) = (Vec::new(), Vec::new());
    pool::run(&jobs, limits, |&(index, _), answer| {
        let Answer { mut parts, stopped } = answer;
        marks.push(parts.pop().ok_or(stopped));
        if marks.len() == syllabus.exercises.len() {
            let report = Report::new(&syllabus, &folders[index], own.is_some(), marks.drain(..));
            if !json && !csv {
                if is_class { report.print_line() } else { report.print_in_full() }
            }
            reports.push(report);
        }
        Ok(())
    })?;

    if csv {
        let heading = Report::heading(&syllabus);
        spreadsheet::print([heading].into_iter().chain(reports.iter().map(Report::cells)))?;
    } else if json && is_class {
        say_lines(&serde_json::to_string_pretty(&report::Class { students: &reports })?);
    } else if json {
        say_lines(&serde_json::to_string_pretty(&reports[0])?);
    }
    if reports.iter().all(Report::is_complete) { Ok(()) } else { Err(Reported.into()) }
}

/// What a worker does. It keeps one context for all its jobs.
fn work(
    syllabus: &Syllabus,
    folders: &[PathBuf],
    has_own_solutions: bool,
    jobs: &mut dyn Iterator<Item = Job>,
) -> Result<()> {
    with_context(None, |gl| {
        for (index, name) in jobs {
            let exercise = syllabus.exercises.iter().find(|exercise| exercise.name == name);
            let exercise = exercise.with_context(|| format!("the solution of {name} has gone"))?;
            Message::<()>::Begun.send();
            let mark = match mark(gl, syllabus, exercise, &folders[index]) {
                Err(error) if has_own_solutions && exercise.added().is_some() => {
                    Mark::failed("its solution does not run", Finding::from_error(&error))
                }
                // A mistake of the instructor's must not cost every student a mark.
                mark => mark?,
            };
            Message::Part(mark).send();
        }
        Ok(())
    })
}

fn mark(gl: &Gl, syllabus: &Syllabus, exercise: &Exercise, folder: &Path) -> Result<Mark> {
    if !answers_in(folder).is_dir() {
        return Ok(Mark::failed("it was not handed in", Vec::new()));
    }
    match Mark::if_missing(exercise, folder) {
        Some(mark) => Ok(mark),
        None => Ok(Pair::load(gl, syllabus, exercise, folder, None)?.mark()),
    }
}
