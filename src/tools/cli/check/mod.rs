//! `glprimer check`: [`plan`] turns the paths into jobs, [`pool`] hands them to processes that run
//! [`worker`], and [`report`] says what came of them.

mod pairing;
mod plan;
mod report;
mod worker;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::options::Scene;
use super::{Course, Reported, pool, values};
use crate::finding::Finding;
use crate::finding::UsageError;
use crate::output::say_lines;
use crate::threads::cores;
use crate::tools::runner::{Maker, View};
use crate::tools::session::Assets;
use report::{Outcome, Report};

const EXAMPLES: &str = "\
Examples:
  glprimer check light.vert light.frag            one program
  glprimer check shaders/                         every program and mesh in a folder
  glprimer check submissions/ teapot.obj --compare expected.png --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The files of one program, or folders whose files are paired by name
    #[arg(value_name = "PATH", required_unless_present_any = ["vert", "frag", "geom"])]
    paths: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Give up on a program after this many seconds
    #[arg(long, value_name = "S", default_value = "20", value_parser = values::seconds)]
    timeout: Duration,
    /// How many programs to check at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    #[command(flatten)]
    scene: Scene,
}

pub fn run(course: &Course, arguments: &Arguments) -> Result<()> {
    if pool::is_worker() {
        pool::serve(|jobs| worker::work(course, &arguments.scene, jobs));
        return Ok(());
    }
    let mut report = Report::new(!arguments.json);
    if let Err(error) = check(course, arguments, &mut report) {
        report.is_usage_error |= error.is::<UsageError>();
        Finding::from_error(&error).into_iter().for_each(|finding| report.tell(finding, None));
    }
    say_lines(&if arguments.json {
        serde_json::to_string_pretty(&report)?
    } else {
        report.summary()
    });
    match report.has_errors() {
        true if report.is_usage_error => {
            Err(anyhow::Error::new(UsageError(String::new())).context(Reported))
        }
        true => Err(Reported.into()),
        false => Ok(()),
    }
}

fn check(course: &Course, arguments: &Arguments, report: &mut Report) -> Result<()> {
    let Arguments { paths, timeout, jobs, scene, .. } = arguments;
    // What is wrong with the options is said once, and not by every worker.
    let inputs =
        scene.config("check", Maker::Tool(View::load), Assets::around_here(*course), &[])?.inputs;
    scene.reference()?;

    let plan = plan::make(paths, &inputs);
    plan.findings.into_iter().for_each(|finding| report.tell(finding, None));
    let mut unused: Vec<_> = worker::given_names(&inputs).collect();
    pool::run(&plan.jobs, jobs.map_or_else(cores, usize::from), *timeout, |job, answer| {
        let outcome = Outcome::of(job, answer);
        unused.retain(|(_, name)| outcome.lacks.contains(name));
        report.add(outcome);
        Ok(())
    })?;
    for (option, name) in unused.iter().filter(|_| !plan.jobs.is_empty()) {
        report.tell(Finding::warning(format!("{option}: no program has `{name}`")), None);
    }
    Ok(())
}
