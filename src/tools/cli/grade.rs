//! `glprimer grade`.

use anyhow::Result;
use serde::Serialize;

use super::{Course, Reported};
use crate::finding::{Finding, Level};
use crate::output::{say, say_lines};
use crate::tools::exercise::{self, Mark, Pair, wrap};
use crate::tools::runner::with_context;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:\n  glprimer grade\n  glprimer grade students/42 --json")]
pub struct Arguments {
    #[command(flatten)]
    place: super::exercise::Arguments,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    passed: usize,
    total: usize,
    next: Option<&'static str>,
    exercises: &'a [Row],
}

#[derive(Serialize)]
struct Row {
    name: &'static str,
    file: String,
    lesson: &'static str,
    solution: String,
    task: &'static str,
    hint: &'static str,
    passed: bool,
    #[serde(flatten)]
    mark: Mark,
}

pub fn run(course: &Course, Arguments { place, json }: &Arguments) -> Result<()> {
    let folder = place.folder(course)?;
    let mut rows: Vec<Row> = Vec::new();
    with_context(None, |gl| {
        for exercise in exercise::all() {
            let mark = Pair::load(gl, *course, exercise, &folder, None)?.mark()?;
            let (file, passed) =
                (folder.join(exercise.file()).display().to_string(), mark.reason.is_none());
            if !json {
                let is_next = rows.iter().all(|row| row.passed);
                say(format_args!(
                    "{:7}{file}",
                    if passed {
                        "done"
                    } else if is_next {
                        "next"
                    } else {
                        "to do"
                    }
                ));
            }
            let exercise::Exercise { name, task, hint, shader, .. } = *exercise;
            let solution = format!("shaders/{shader}");
            rows.push(Row {
                name,
                file,
                lesson: exercise.lesson(),
                solution,
                task,
                hint,
                passed,
                mark,
            });
        }
        Ok(())
    })?;

    let next = rows.iter().find(|row| !row.passed);
    let (passed, total) = (rows.iter().filter(|row| row.passed).count(), rows.len());
    if *json {
        let report = Report { passed, total, next: next.map(|row| row.name), exercises: &rows };
        say_lines(&serde_json::to_string_pretty(&report)?);
    } else {
        // The right picture on this driver may still rest on something that another would refuse.
        let doubts = rows.iter().filter(|row| row.passed).flat_map(|row| &row.mark.findings);
        doubts.filter(|finding| finding.level == Level::Warning).for_each(Finding::print);
        say_lines(&format!("\n{passed} of {total} done."));
        if let Some(Row { file, task, mark, .. }) = next {
            say("");
            say(format_args!("Next is {file}: {}.", mark.reason.as_deref().unwrap_or_default()));
            say_lines(&wrap(task));
            mark.findings.iter().for_each(Finding::print);
        }
    }
    next.map_or(Ok(()), |_| Err(Reported.into()))
}
