//! Draws a program and its port just as `view` would, and compares the pictures.

use anyhow::Result;
use glam::UVec2;

use super::output::Output;
use crate::finding::{Finding, Findings};
use crate::gl::Profile;
use crate::lesson::{FrameInput, Loading};
use crate::picture::Picture;
use crate::tools::runner::{Config, Player, with_context};

/// How far a channel may be off, out of 255.
pub const TOLERANCE: u8 = 3;
const SIZE: UVec2 = UVec2::new(480, 300);
/// At time 0, whatever is multiplied by the time goes unseen. So there is a second picture.
const LATER: f64 = 1.7;

/// A picture for each moment, with its time.
pub struct Pictures(Vec<(f64, Picture)>, [u8; 3]);

pub fn draw_original(show: &Config) -> Result<Pictures> {
    let start = show.settings.time;
    draw(show, &[start, start + LATER], true)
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
    moments: Vec<f64>,
) -> Result<Pictures> {
    let (folder, mut show) = (tempfile::tempdir()?, original.clone());
    show.settings.profile = Some(profile);
    show.inputs.shaders.clear();
    for output in outputs {
        let path = folder.path().join(output.path.file_name().unwrap_or_default());
        std::fs::write(&path, &output.text)?;
        show.inputs.shaders.push((output.stage, path));
    }
    let inside = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
    let rename = |finding: Finding| Finding {
        file: finding.file.as_ref().map(|file| file.replace(&inside, "the ported ")),
        ..finding
    };
    draw(&show, &moments, false).map_err(|error| {
        Findings(Finding::from_error(&error).into_iter().map(rename).collect()).into()
    })
}

fn draw(show: &Config, times: &[f64], is_original: bool) -> Result<Pictures> {
    let loading = Loading::of(&show.inputs, &show.assets);
    let size = show.settings.size.unwrap_or(SIZE);
    let background = (show.settings.background * 255.0).round().to_array().map(|c| c as u8);
    with_context(show.settings.profile, |gl| {
        let mut player = Player::new(gl, show.clone(), loading);
        // Where an edge cuts a pixel, NVIDIA samples `gl_Color` at another point than a varying.
        player.show.settings.samples = 1;
        let first = FrameInput::new(times[0], None);
        let loaded = player.load(size, &first);
        player.files.new_findings().iter().filter(|_| is_original).for_each(Finding::print);
        loaded?;
        if is_original && gl.profile() != Profile::Compatibility {
            let why = "with no compatibility profile, any GLSL 1.x is upgraded in both pictures";
            Finding::note(format!("{why}, so their comparison says less")).print();
        }
        let mut pictures = vec![(times[0], player.picture()?)];
        for &time in times[1..].iter().filter(|_| first.time_was_read.get() || !is_original) {
            player.draw(size, &FrameInput::new(time, None))?;
            pictures.push((time, player.picture()?));
        }
        Ok(Pictures(pictures, background))
    })
}

impl Pictures {
    pub fn moments(&self) -> Vec<f64> {
        self.0.iter().map(|(time, _)| *time).collect()
    }

    /// What the comparison shows, unless it shows that the port is wrong.
    pub fn compare(&self, port: &Self, tolerance: u8) -> Result<String, Finding> {
        let gaps = self.0.iter().zip(&port.0).map(|((_, a), (_, b))| a.largest_difference(b));
        let gap = gaps.max().unwrap_or(0);
        let measure = format!("the largest pixel difference is {gap}/255");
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
        let mut pixels = self.0.iter().flat_map(|(_, picture)| picture.pixels.chunks(4));
        pixels.all(|pixel| pixel[..3] == self.1 || pixel[..3] == [0; 3])
    }
}
