//! `glprimer list`.

use anyhow::Result;

use super::Course;
use crate::output::say;

pub fn run(course: &Course) -> Result<()> {
    for chapter in course.chapters {
        say(format_args!("{:22}{}", chapter.name, chapter.title()));
    }
    Ok(())
}
