//! Runs a lesson with no window: to write pictures, to probe pixels, or to compare with a reference.

use std::path::{Path, PathBuf};

use anyhow::Result;
use glam::UVec2;
use serde::{Deserialize, Serialize};

use super::divert::has_value;
use super::{Config, Player, Settings, record, with_context};
use crate::finding::Finding;
use crate::finding::UsageError;
use crate::lesson::Asset;
use crate::output::say;
use crate::picture::Picture;
use crate::tools::session::FrameInput;
use crate::window::refuse_to_overwrite;

/// A GIF's length when none is asked for.
const GIF_FRAMES: u32 = 60;

/// What to do with the picture.
#[derive(Clone, Debug, Default)]
pub struct Job {
    pub out: Option<PathBuf>,
    pub frames: Option<u32>,
    pub fps: f64,
    /// Pixels to print, from the top left.
    pub probes: Vec<UVec2>,
    pub compare: Option<Reference>,
}

pub fn run(config: Config, job: &Job) -> Result<()> {
    // Making a context takes long enough to be worth reading the files meanwhile.
    let loading = config.start_loading();
    let Settings { size, time, profile, .. } = config.settings;
    let size = size.or(job.compare.as_ref().map(Reference::size)).unwrap_or(Settings::SIZE);
    if let Some(outside) = job.probes.iter().find(|probe| probe.cmpge(size).any()) {
        let complaint = format!(
            "--probe {},{} is outside the {}x{} picture",
            outside.x, outside.y, size.x, size.y
        );
        return Err(UsageError(complaint).into());
    }
    with_context(profile, |gl| {
        let mut player = Player::new(gl, config, loading);
        player.is_still = job.frames.is_none() && !job.out.as_deref().is_some_and(is_gif);
        let input = FrameInput::new(time, None);
        let loaded = player.load(size, &input);
        player.session.new_findings().iter().for_each(Finding::print);
        loaded?;
        player.explain(&input).iter().for_each(Finding::print);

        for &UVec2 { x, y } in &job.probes {
            let mut value = player.probe(UVec2::new(x, size.y - 1 - y), &input)?;
            if !has_value(&value) {
                let why = "nothing is drawn there, or it never gets to the watched line";
                Finding::warning(format!("{x},{y} has no value, and shows the background: {why}"))
                    .print();
                value.w = 1.0;
            }
            let [r, g, b, a] = value.to_array();
            say(format_args!("{x},{y}: {r:?} {g:?} {b:?} {a:?}"));
        }
        // A picture that differs is still written, so that one can look at it.
        let compared = job
            .compare
            .as_ref()
            .map_or(Ok(()), |reference| Ok(reference.check(&player.picture()?)?));
        if let Some(out) = &job.out {
            write(&mut player, size, out, job)?;
        }
        compared
    })
}

fn is_gif(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gif"))
}

fn write(player: &mut Player, size: UVec2, out: &Path, job: &Job) -> Result<()> {
    let paths = match job.frames {
        Some(frames) if !is_gif(out) => {
            (0..frames).map(|frame| record::numbered(out, frame)).collect()
        }
        _ => vec![out.to_owned()],
    };
    let mut inputs = player.session.touched();
    inputs.extend(job.compare.iter().map(|reference| reference.path.clone()));
    paths.iter().try_for_each(|path| refuse_to_overwrite(path, &inputs))?;

    let start = player.config.settings.time;
    let mut draw = |frame: u32| {
        // Loading drew the first one.
        if frame > 0 {
            player.draw(size, &FrameInput::new(start + f64::from(frame) / job.fps, None))?;
        }
        player.picture()
    };
    match job.frames {
        frames if is_gif(out) => {
            record::gif(out, size, frames.unwrap_or(GIF_FRAMES), job.fps, draw)
        }
        Some(frames) => record::sequence(out, frames, draw),
        None => record::png(out, &draw(0)?),
    }
}

/// The picture that `--compare` expects.
#[derive(Clone, Debug)]
pub struct Reference {
    pub path: PathBuf,
    picture: Picture,
    /// How far a channel may be off, out of 255.
    tolerance: u8,
}

impl Reference {
    pub fn load(path: &Path, tolerance: u8) -> Result<Self> {
        let picture = Asset::on_disk(path.to_owned()).picture(Picture::USUAL_LIMIT)?;
        Ok(Self { path: path.to_owned(), picture, tolerance })
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.picture.width, self.picture.height)
    }

    pub fn check(&self, drawn: &Picture) -> Result<(), Finding> {
        let (expected, path) = (&self.picture, self.path.display());
        let Some(Difference { pixels, largest, at: [x, y] }) = self.difference(drawn) else {
            let sizes =
                [drawn, expected].map(|picture| format!("{}x{}", picture.width, picture.height));
            return Err(Finding::error(format!(
                "the picture is {}, but {path} is {}",
                sizes[0], sizes[1]
            )));
        };
        let all = drawn.width * drawn.height;
        match pixels {
            0 => Ok(()),
            _ => Err(Finding::error(format!(
                "the picture differs from {path} in {pixels} of {all} pixels, by up to {largest}/255 at {x},{y}"
            ))),
        }
    }

    /// `None` if the sizes differ.
    pub fn difference(&self, drawn: &Picture) -> Option<Difference> {
        if UVec2::new(drawn.width, drawn.height) != self.size() {
            return None;
        }
        let gaps: Vec<_> = drawn.differences(&self.picture).collect();
        let (worst, &largest) = (0_u32..).zip(&gaps).max_by_key(|(_, gap)| **gap)?;
        let at = [worst % drawn.width, drawn.height - 1 - worst / drawn.width];
        Some(Difference {
            pixels: gaps.iter().filter(|gap| **gap > self.tolerance).count(),
            largest,
            at,
        })
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Difference {
    /// How many are off by more than the tolerance.
    pub pixels: usize,
    /// The most that a channel is off, out of 255, and where, from the top left.
    pub largest: u8,
    pub at: [u32; 2],
}
