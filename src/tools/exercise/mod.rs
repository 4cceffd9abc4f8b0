//! Exercises. Each is a shader for a lesson with something taken out or broken. The target is the
//! picture that the lesson draws with the solution.

mod built_in;
mod classic;
mod folder;
mod mark;
mod modern;
mod pace;
mod view;
mod workbook;

use std::path::{Path, PathBuf};

pub use built_in::BuiltIn;
pub use folder::{Syllabus, confinement};
pub use mark::{Mark, Pair};
pub use workbook::Workbook;

pub struct Exercise {
    /// It begins with the number of its lesson.
    pub name: String,
    /// Where it is in a learner's folder.
    pub file: PathBuf,
    /// The lesson's shader that it takes the place of. `None` is the first of its stage.
    pub shader: Option<String>,
    /// An instructor's file. `None` is the lesson's own shader.
    pub solution: Option<PathBuf>,
    pub task: String,
    pub hint: String,
    rules: Rules,
}

/// How the marking of one exercise departs from the usual trials.
#[derive(Clone, Copy)]
struct Rules {
    /// Slider values at which a mistake is most likely to show, tried beside the usual ones.
    corners: &'static [(&'static str, f64)],
    /// A control that keeps its opening value, since right answers differ at any other.
    fixed: Option<&'static str>,
    /// A slider from 0 to 1 for which the task gives only the two ends and an even pace.
    paced: Option<&'static str>,
    /// Words of the warning that fails an answer, for a mistake that some GPUs hide.
    lint: Option<&'static str>,
}

impl Rules {
    const USUAL: Self = Self { corners: &[], fixed: None, paced: None, lint: None };
}

impl Exercise {
    /// The number of the lesson that it goes with.
    pub fn lesson(&self) -> &str {
        lesson_of(&self.name)
    }

    /// The file that holds the solution, for a report.
    pub fn solution_name(&self) -> String {
        match &self.solution {
            Some(path) => path.display().to_string(),
            None => format!("shaders/{}", self.shader.as_deref().unwrap_or_default()),
        }
    }
}

fn lesson_of(name: &str) -> &str {
    name.split(|letter: char| !letter.is_ascii_digit())
        .next()
        .unwrap_or_default()
        .trim_start_matches('0')
}

/// The folder of a course folder that holds the files that are marked.
pub fn answers_in(folder: &Path) -> PathBuf {
    folder.join("exercises")
}

/// Breaks text into lines that fit a terminal.
pub fn wrap(text: &str) -> String {
    textwrap::fill(text, 90)
}
