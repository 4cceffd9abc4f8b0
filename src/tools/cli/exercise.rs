//! `glprimer exercise`.

use std::path::PathBuf;

use anyhow::Result;
use glam::UVec2;

use super::Course;
use crate::finding::UsageError;
use crate::tools::exercise::ExerciseView;
use crate::tools::runner::{Config, Maker, Settings, window};
use crate::tools::session::{Assets, Inputs};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  glprimer exercise course")]
pub struct Arguments {
    /// The folder that `glprimer init` wrote [default: the one that you are in]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl Arguments {
    pub fn folder(&self, course: &Course) -> Result<PathBuf, UsageError> {
        let folder =
            self.folder.clone().or(Assets::around_here(*course).folder).unwrap_or_default();
        if folder.join("exercises").is_dir() {
            return Ok(folder);
        }
        let missing = folder.join("exercises");
        Err(UsageError(format!(
            "there is no folder {}\n`glprimer init DIR` writes the exercises",
            missing.display()
        )))
    }
}

pub fn run(course: &Course, arguments: &Arguments) -> Result<()> {
    let config = Config {
        title: "exercises".to_owned(),
        maker: Maker::Tool(ExerciseView::load),
        assets: Assets { folder: Some(arguments.folder(course)?), ..Assets::around_here(*course) },
        inputs: Inputs::default(),
        settings: Settings {
            samples: 1,
            background: glam::Vec3::splat(0.18),
            ..Settings::default()
        },
    };
    let options = window::Options {
        can_inspect: false,
        usual_size: UVec2::new(1200, 700),
        without_display: "`glprimer grade` marks the exercises without one",
        ..window::Options::default()
    };
    window::run(config, options)
}
