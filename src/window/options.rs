//! The command line of a lesson that runs without the tools.

use std::path::PathBuf;

use anyhow::Result;
use glam::UVec2;
use lexopt::prelude::*;

use crate::finding::{Finding, UsageError};
use crate::lesson::{Asset, Replacements};

pub const SIZE: UVec2 = UVec2::new(960, 600);
pub const SAMPLES: u32 = 4;

const LONGEST_SIDE: u32 = 16_384;
const MOST_PIXELS: u32 = 8192 * 8192;

const USAGE: &str = "\
A lesson of glprimer, without the tools.

  FILE...         Shaders, OBJ meshes and images that replace the lesson's own
  --out FILE.png  Draw with no window or display, into a PNG
  --size WxH      The size in pixels [default: 960x600]
  --time S        The clock at the start, in seconds
  --samples N     Samples for each pixel; 1 turns multisampling off [default: 4]";

#[derive(Default)]
pub struct Options {
    pub given: Replacements,
    pub out: Option<PathBuf>,
    pub size: Option<UVec2>,
    pub time: f64,
    pub samples: Option<u32>,
}

impl Options {
    /// `None` if the user asked for help, and has had it.
    pub fn from_command_line() -> Result<Option<Self>> {
        let usage = |error: lexopt::Error| UsageError(format!("{error}\n--help lists the options"));
        let Some((mut options, files)) = Self::parse().map_err(usage)? else { return Ok(None) };
        let no_stage = |file: &Asset| {
            let error = Finding::error("this name does not say what kind of file it is");
            Err(error.help("a shader's name ends in .vert, .geom or .frag").in_file(file))
        };
        files.iter().try_for_each(|path| options.given.add(path, no_stage))?;
        Ok(Some(options))
    }

    fn parse() -> Result<Option<(Self, Vec<PathBuf>)>, lexopt::Error> {
        let (mut options, mut files) = (Self::default(), Vec::new());
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Long("out") | Short('o') => options.out = Some(parser.value()?.parse_with(png)?),
                Long("size") => options.size = Some(parser.value()?.parse_with(size)?),
                Long("time") => options.time = parser.value()?.parse_with(finite)?,
                Long("samples") => options.samples = Some(parser.value()?.parse_with(samples)?),
                Long("help") | Short('h') => {
                    crate::output::say_lines(USAGE);
                    return Ok(None);
                }
                Value(path) => files.push(path.into()),
                _ => return Err(argument.unexpected()),
            }
        }
        Ok(Some((options, files)))
    }
}

fn png(text: &str) -> Result<PathBuf, &'static str> {
    text.to_lowercase().ends_with(".png").then(|| text.into()).ok_or("the name must end in .png")
}

pub fn samples(text: &str) -> Result<u32, &'static str> {
    text.parse().ok().filter(|count| (1..=64).contains(count)).ok_or("it must be from 1 to 64")
}

pub fn finite(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number: &f64| (*number as f32).is_finite());
    number.ok_or_else(|| format!("`{text}` is not a number"))
}

pub fn pair(text: &str, separators: &[char]) -> Option<UVec2> {
    let (x, y) = text.split_once(separators)?;
    Some(UVec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
}

pub fn size(text: &str) -> Result<UVec2, String> {
    let size =
        pair(text, &['x', 'X', '×']).ok_or("it takes a width and a height, such as 1280x720")?;
    if size.min_element() == 0
        || size.max_element() > LONGEST_SIDE
        || size.element_product() > MOST_PIXELS
    {
        return Err(format!(
            "the limits are 1 to {LONGEST_SIDE} pixels along a side, and 8192x8192 in all"
        ));
    }
    Ok(size)
}
