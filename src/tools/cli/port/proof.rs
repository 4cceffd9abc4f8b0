//! Draws a program and its port just as `view` would, and compares the pictures.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::UVec2;

use super::output::Output;
use super::values::{self, Values};
use crate::finding::{Finding, Findings};
use crate::gl::Profile;
use crate::picture::Picture;
use crate::tools::glsl::upgrade::spellings;
use crate::tools::hlsl::tools::WorkDir;
use crate::tools::runner::reference::checksum;
use crate::tools::runner::{Config, Player, explain, with_context};
use crate::tools::session::FrameInput;

/// How far a channel may be off, out of 255.
pub const TOLERANCE: u8 = 3;
const SIZE: UVec2 = UVec2::new(480, 300);
/// At time 0, whatever is multiplied by the time goes unseen. So there is a second picture.
const LATER: f64 = 1.7;

/// What a program drew at each time.
pub struct Pictures {
    frames: Vec<(f64, Drawn)>,
    background: [u8; 3],
    /// The values that were chosen by drawing, under each name that a port may give them.
    guesses: BTreeMap<u32, f64>,
    /// What the uniforms held in the first picture.
    pub values: Values,
    /// The names of `--set` that a port does not get from its own initialisers.
    pub still_set: Vec<String>,
}

enum Drawn {
    Colors(Picture),
    /// For a program that writes no colour, whose picture is whatever the driver left there.
    Depths(Vec<f32>),
}

pub fn draw_original(config: &Config) -> Result<Pictures> {
    let start = config.settings.time;
    draw(config, &[start, start + LATER], None)
}

/// The kind of context to draw the port on. macOS has no ES.
pub fn context(for_es: bool) -> Profile {
    if !for_es {
        return Profile::Core;
    } else if with_context(Some(Profile::Es), |_| Ok(())).is_ok() {
        return Profile::Es;
    }
    Finding::warning("this driver has no ES context, so the port is drawn on a core one").print();
    Profile::Core
}

/// Draws from files in a temporary folder, so that a port which fails leaves nothing behind.
pub fn draw_port(
    original: &Config,
    outputs: &[Output],
    profile: Profile,
    before: &Pictures,
) -> Result<Pictures> {
    let (folder, mut config) = (WorkDir::new()?, original.clone());
    config.settings.profile = Some(profile);
    config.inputs.files.shaders.clear();
    for output in outputs {
        let path = folder.path().join(output.path.file_name().unwrap_or_default());
        std::fs::write(&path, &output.text)?;
        config.inputs.files.shaders.push((output.stage, path));
    }
    let inside = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
    let rename = |finding: Finding| Finding {
        file: finding.file.as_ref().map(|file| file.replace(&inside, "the ported ")),
        ..finding
    };
    let times: Vec<_> = before.frames.iter().map(|(time, _)| *time).collect();
    draw(&config, &times, Some(before)).map_err(|error| {
        Findings(Finding::from_error(&error).into_iter().map(rename).collect()).into()
    })
}

fn draw(config: &Config, times: &[f64], original: Option<&Pictures>) -> Result<Pictures> {
    let is_original = original.is_none();
    let loading = config.start_loading();
    let size = config.settings.size.unwrap_or(SIZE);
    let background = (config.settings.background * 255.0).round().to_array().map(|c| c as u8);
    with_context(config.settings.profile, |gl| {
        let mut config = config.clone();
        config.inputs.is_proof = true;
        // A search of the port's own could come to other values.
        config.inputs.guesses = original.map(|original| original.guesses.clone());
        // A port must show that it holds the values of `--set` itself.
        let mut set: Vec<_> = config.inputs.values.extract_if(.., |_| !is_original).collect();
        let mut player = Player::new(gl, config, loading);
        // Where an edge cuts a pixel, NVIDIA samples `gl_Color` at another point than a varying.
        player.config.settings.samples = 1;
        let first = FrameInput::new(times[0], None);
        let loaded = player.load(size, &first);
        player.session.new_findings().iter().filter(|_| is_original).for_each(Finding::print);
        loaded?;
        set.retain(|(name, _)| !values::is_initialized(&player.session, name));
        if !set.is_empty() {
            player.session.controls.borrow_mut().chosen.extend(set.clone());
            player.draw(size, &first)?;
        }
        let still_set = set.into_iter().map(|(name, _)| name).collect();
        if is_original && gl.profile() != Profile::Compatibility {
            let why = "with no compatibility profile, any GLSL 1.x is upgraded in both pictures";
            Finding::note(format!("{why}, so their comparison says less")).print();
        }
        let values = values::of(&player.session);
        let writes_no_color =
            || player.session.programs().iter().all(|linked| explain::writes_no_color(linked));
        let by_depth = original.map_or_else(writes_no_color, Pictures::are_depths);
        let times = if first.time_was_read.get() || !is_original { times } else { &times[..1] };
        let mut frames = Vec::new();
        for &time in times {
            let input = FrameInput::new(time, None);
            if by_depth {
                frames.push((time, Drawn::Depths(player.draw_depths(size, &input)?)));
                continue;
            } else if !frames.is_empty() {
                player.draw(size, &input)?;
            }
            frames.push((time, Drawn::Colors(player.picture()?)));
        }
        let guesses = player.tuned.iter().flat_map(|(name, &value)| {
            spellings(name).into_iter().map(move |name| (checksum(&name), value))
        });
        Ok(Pictures { frames, background, guesses: guesses.collect(), values, still_set })
    })
}

impl Drawn {
    /// The most that a pixel differs, out of 255. Depths crowd towards 1, so for them 255 is the
    /// way from the far plane to the nearest.
    fn largest_difference(&self, other: &Self) -> u8 {
        match (self, other) {
            (Self::Colors(a), Self::Colors(b)) => a.largest_difference(b),
            (Self::Depths(a), Self::Depths(b)) => {
                let range = a.iter().map(|depth| 1.0 - depth).fold(f32::EPSILON, f32::max);
                let gap = a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
                (255.0 * gap / range).round() as u8
            }
            _ => u8::MAX,
        }
    }
}

impl Pictures {
    fn are_depths(&self) -> bool {
        matches!(self.frames[..], [(_, Drawn::Depths(_)), ..])
    }

    /// What the comparison shows, unless it shows that the port is wrong.
    pub fn compare(&self, port: &Self, tolerance: u8) -> Result<String, Finding> {
        let gaps =
            self.frames.iter().zip(&port.frames).map(|((_, a), (_, b))| a.largest_difference(b));
        let gap = gaps.max().unwrap_or(0);
        let measure = match self.are_depths() {
            true => format!("it writes no colour, and the largest depth difference is {gap}/255"),
            false => format!("the largest pixel difference is {gap}/255"),
        };
        if gap > tolerance {
            let help = "nothing was written; --tolerance N accepts a difference of up to N";
            return Err(
                Finding::error(format!("the port draws another picture: {measure}")).help(help)
            );
        } else if self.is_empty() {
            let help = "give it a mesh, images or --set values with which it draws something";
            Finding::warning("the picture is empty, so it proves nothing").help(help).print();
            return Ok(format!("not proved: both pictures are empty, and {measure}"));
        }
        Ok(format!("proved: {measure}"))
    }

    /// Whether there is nothing but the background and black.
    fn is_empty(&self) -> bool {
        let is_blank = |pixel: &[u8]| pixel[..3] == self.background || pixel[..3] == [0; 3];
        self.frames.iter().all(|(_, drawn)| match drawn {
            Drawn::Colors(picture) => picture.pixels.chunks(4).all(is_blank),
            Drawn::Depths(depths) => depths.iter().all(|depth| *depth == 1.0),
        })
    }
}
