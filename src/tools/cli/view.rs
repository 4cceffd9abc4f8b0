//! `glprimer view`.

use std::path::PathBuf;

use anyhow::Result;

use super::{Course, Options};
use crate::finding::UsageError;
use crate::tools::passes::read::without_folders;
use crate::tools::runner::Maker;
use crate::tools::runner::View;
use crate::tools::session::Assets;

const EXAMPLES: &str = "\
Examples:
  glprimer view light.vert light.frag teapot.obj
  glprimer view waves.frag --out waves.gif --frames 90
  glprimer view tint.frag photo.jpg --set tint=1,0.5,0.5,1 --probe 10,10";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Shaders, meshes and images, in any order
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub fn run(course: &Course, Arguments { files, options }: &Arguments) -> Result<()> {
    let files = &without_folders(files)?;
    let mut config = options.scene.config(
        "view",
        Maker::Tool(View::load),
        Assets::around_here(*course),
        files,
    )?;
    if config.inputs.files.shaders.is_empty()
        && config.inputs.files.meshes.is_empty()
        && config.inputs.files.images.is_empty()
    {
        return Err(UsageError(
            "there is nothing to view\ngive a shader, a mesh or --mesh sphere".into(),
        )
        .into());
    }
    config.inputs.glsl.is_lenient = true;
    config.inputs.print_table = !config.inputs.files.shaders.is_empty();
    options.play(config, Vec::new())
}
