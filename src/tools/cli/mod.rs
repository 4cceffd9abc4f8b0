//! The command line, with a file for each command.

mod check;
mod exercise;
mod grade;
mod init;
mod list;
mod options;
mod port;
mod run;
mod show;
mod values;
mod view;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::finding::{error_code, exit_code};
use crate::lesson::Lesson;
use crate::tools::runner::Maker;
use crate::tools::session::{Assets, Course, make};
use options::Options;

/// What `src/main.rs` needs.
pub mod binary {
    pub use super::main;
    pub use crate::tools::session::{Chapter, Course, make};
}

const EXAMPLES: &str = "\
Examples:
  glprimer list                                   the lessons
  glprimer run gouraud                            one of them, in a window
  glprimer run 8 mine.vert mine.frag              the same, with your shaders
  glprimer view a.vert a.frag model.obj           any shaders on any model
  glprimer view a.frag --out a.png                no window, just the picture
  glprimer check submissions/ --json              what is wrong with each program
  glprimer init course && glprimer exercise course   learn by doing";

/// A course and a runner for OpenGL shaders.
#[derive(Parser)]
#[command(name = "glprimer", version, after_help = EXAMPLES)]
enum Command {
    /// List the lessons
    List,
    /// Print a lesson: its text, its Rust and its shaders
    Show(show::Arguments),
    /// Run a lesson, with any of its files swapped for yours
    Run(run::Arguments),
    /// Draw any shaders, mesh and images
    View(view::Arguments),
    /// Compile, link, draw and diagnose files or folders
    Check(check::Arguments),
    /// Port shaders to GLSL 330, GLSL ES 3.00 or HLSL, and prove the result
    Port(port::Arguments),
    /// Write an editable copy of the course, with exercises
    Init(init::Arguments),
    /// Work on the next exercise in a window, which marks each save
    Exercise(exercise::Arguments),
    /// Mark the exercises
    Grade(grade::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(glprimer completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// The `main` of the `glprimer` binary.
pub fn main(course: &Course) -> ExitCode {
    finish(match Command::parse() {
        Command::List => list::run(course),
        Command::Show(arguments) => show::run(course, &arguments),
        Command::Run(arguments) => run::run(course, &arguments),
        Command::View(arguments) => view::run(course, &arguments),
        Command::Check(arguments) => check::run(course, &arguments),
        Command::Port(arguments) => port::run(course, &arguments),
        Command::Init(arguments) => init::run(course, &arguments),
        Command::Exercise(arguments) => exercise::run(course, &arguments),
        Command::Grade(arguments) => grade::run(course, &arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "glprimer", &mut script);
            crate::text::say(String::from_utf8_lossy(&script));
            Ok(())
        }
    })
}

/// The `main` of a lesson: reads the command line, and runs it in a window or into a file.
pub fn run<L: Lesson + 'static>() -> ExitCode {
    /// A lesson of glprimer.
    #[derive(Parser)]
    struct Example {
        /// Shaders, meshes and images that replace the lesson's own
        #[arg(value_name = "FILE")]
        files: Vec<std::path::PathBuf>,
        #[command(flatten)]
        options: Options,
    }
    let Example { files, options } = Example::parse();
    let title = crate::window::name_of::<L>();
    finish(
        options
            .scene
            .config(title, Maker::Lesson(make::<L>), Assets::checkout(), &files)
            .and_then(|config| options.play(config, Vec::new())),
    )
}

/// A failure whose findings have been printed already.
#[derive(Debug)]
struct Reported;

impl std::fmt::Display for Reported {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("see the messages above")
    }
}

impl std::error::Error for Reported {}

fn finish(outcome: Result<()>) -> ExitCode {
    match outcome {
        Err(error) if error.is::<Reported>() => error_code(&error),
        outcome => exit_code(outcome),
    }
}
