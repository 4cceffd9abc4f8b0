//! Exercises. Each is a lesson's own shader with something taken out or broken, so the lesson
//! is the answer, and the picture that it draws is the target.

mod classic;
mod mark;
mod modern;
mod view;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::tools::session::Course;
pub use mark::{Mark, Pair};
pub use view::ExerciseView;

pub struct Exercise {
    /// It begins with the number of its lesson.
    pub name: &'static str,
    /// The file of `shaders/` that the learner's takes the place of.
    pub shader: &'static str,
    pub task: &'static str,
    pub hint: &'static str,
    /// What turns the answer into the starter: a piece of text, in which `…` stands for anything,
    /// and its replacement.
    edits: &'static [(&'static str, &'static str)],
    /// Slider values at which a mistake is most likely to show, tried beside the usual ones.
    corners: &'static [(&'static str, f64)],
}

/// Every exercise, in the order of the lessons.
pub fn all() -> impl Iterator<Item = &'static Exercise> {
    classic::EXERCISES.iter().chain(modern::EXERCISES)
}

impl Exercise {
    /// The number of the lesson that it goes with.
    pub fn lesson(&self) -> &'static str {
        self.name[..2].trim_start_matches('0')
    }

    /// Where it is in a learner's folder.
    pub fn file(&self) -> PathBuf {
        let ending = Path::new(self.shader).extension().unwrap_or_default();
        Path::new("exercises").join(self.name).with_extension(ending)
    }

    /// The file that the learner starts from: the task, the shader, and far below it the hint.
    pub fn starter(&self, course: &Course) -> Result<String> {
        let answer = course.shaders.get_file(self.shader).and_then(|file| file.contents_utf8());
        let mut shader = answer.context("the exercise has no shader")?.to_owned();
        for (pattern, replacement) in self.edits {
            let range = find(&shader, pattern)
                .with_context(|| format!("`{pattern}` is not in {}", self.shader))?;
            shader.replace_range(range, replacement);
        }
        let read = format!(
            "Lesson {0} explains it: `glprimer show {0}`. There is a hint at the end.",
            self.lesson()
        );
        let (task, hint) =
            (comment(&format!("TASK: {}", self.task)), comment(&format!("HINT: {}", self.hint)));
        Ok(format!("{task}//\n{}\n{shader}{}{hint}", comment(&read), "\n".repeat(12)))
    }
}

fn find(text: &str, pattern: &str) -> Option<std::ops::Range<usize>> {
    let (opening, closing) = pattern.split_once('…').unwrap_or((pattern, ""));
    let start = text.find(opening)?;
    let rest = start + opening.len();
    Some(start..rest + text[rest..].find(closing)? + closing.len())
}

/// Wraps text into `//` lines.
fn comment(text: &str) -> String {
    wrap(text).lines().map(|line| format!("// {line}\n")).collect()
}

/// Breaks text into lines that fit a terminal.
pub fn wrap(text: &str) -> String {
    textwrap::fill(text, 90)
}
