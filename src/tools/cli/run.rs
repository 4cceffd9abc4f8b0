//! `glprimer run`.

use std::path::PathBuf;

use anyhow::Result;

use super::{Course, Options};

const EXAMPLES: &str = "\
Examples:
  glprimer run 8
  glprimer run gouraud mine.vert teapot.obj
  glprimer run 08_gouraud --mesh knot --out knot.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A lesson, as 8, gouraud or 08_gouraud
    lesson: String,
    /// Shaders, meshes and images that replace the lesson's own
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub fn run(course: &Course, Arguments { lesson, files, options }: &Arguments) -> Result<()> {
    let chapter = course.find(lesson)?;
    let show = options.scene.show(chapter.name, chapter.maker, course.assets(), files)?;
    options.play(
        show,
        course.chapters.iter().map(|chapter| (chapter.name.to_owned(), chapter.maker)).collect(),
    )
}
