//! Runs a lesson with no window: to write pictures, to probe pixels, or to compare with a reference.

use std::path::{Path, PathBuf};

use anyhow::Result;
use glam::{UVec2, Vec2};

use super::divert::has_value;
use super::reference::{Provenance, Reference};
use super::{Config, Maker, Player, Settings, moment, record, with_context};
use crate::finding::Finding;
use crate::finding::UsageError;
use crate::output::say;
use crate::tools::session::FrameInput;
use crate::window::{refuse_to_overwrite, write_file};

/// The length of a GIF or an MP4 when none is asked for.
const FILM_FRAMES: u32 = 60;

/// What to do with the picture.
#[derive(Clone, Debug, Default)]
pub struct Job {
    pub out: Option<PathBuf>,
    pub frames: Option<u32>,
    pub fps: f64,
    /// Turn the camera once over the frames.
    pub turntable: bool,
    /// In pixels from the top left.
    pub mouse: Option<Vec2>,
    /// Pixels to print, from the top left.
    pub probes: Vec<UVec2>,
    pub compare: Option<Reference>,
}

impl Job {
    fn input(&self, size: UVec2, start: f64, frame: u32) -> FrameInput {
        let mouse = self.mouse.map(|at| at.with_y(size.y as f32 - at.y));
        let mut input = FrameInput::new(start + f64::from(frame) / self.fps, mouse);
        // The button is up, as it is in a window that starts with `--mouse`.
        input.drag.z = -input.drag.z;
        input.at_rate(self.fps)
    }

    fn writes(&self, ending: &str) -> bool {
        let own = self.out.as_deref().and_then(Path::extension);
        own.is_some_and(|own| own.eq_ignore_ascii_case(ending))
    }

    /// Whether all the frames go into one file.
    fn is_one_film(&self) -> bool {
        self.writes("gif") || self.writes("mp4")
    }

    /// How many frames there are, or `None` for a still picture.
    pub fn length(&self) -> Option<u32> {
        self.frames.or(self.is_one_film().then_some(FILM_FRAMES))
    }
}

pub fn run(mut config: Config, job: &Job) -> Result<()> {
    if matches!(config.maker, Maker::Tool(_)) {
        config.inputs.repairs = job.compare.as_ref().and_then(Reference::repairs);
    }
    config.inputs.guesses = job.compare.as_ref().map(Reference::guesses);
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
        player.is_still = job.length().is_none();
        player.schedule.fps = job.fps;
        if !player.is_still {
            player.schedule.start = time;
        }
        let mut input = job.input(size, time, 0);
        let loaded = player.load(size, &input);
        player.session.new_findings().iter().for_each(Finding::print);
        loaded?;
        if job.probes.is_empty() && moment::is_open(&player, &input) {
            moment::choose(&mut player, size, &input, |time| job.input(size, time, 0))?;
            let time = player.config.settings.time;
            input = input.at_frame(time, 0, 0.0).at_rate(job.fps);
        }
        player.explain(&input).iter().for_each(Finding::print);

        probe(&mut player, size, job, &input)?;
        // A picture that differs is still written, so that one can look at it.
        let compared = job.compare.as_ref().map_or(Ok(()), |reference| {
            // The reference may have been drawn with labels or without.
            let labelled = reference.check(&player.picture_with_alpha(&input)?);
            labelled.or_else(|_| Ok(reference.check(&player.picture()?)?))
        });
        match &job.out {
            Some(out) => write(&mut player, size, out, job)?,
            None if job.probes.is_empty() => {}
            None => (1..job.frames.unwrap_or(1))
                .try_for_each(|frame| advance(&mut player, size, job, frame))?,
        }
        compared
    })
}

/// Draws a frame after the first, which loading drew.
fn advance(player: &mut Player, size: UVec2, job: &Job, frame: u32) -> Result<()> {
    let input = job.input(size, player.config.settings.time, frame);
    if let Some(length) = job.length().filter(|_| job.turntable) {
        player.turn = std::f32::consts::TAU * frame as f32 / length as f32;
    }
    player.draw(size, &input)?;
    if job.frames.is_some() { probe(player, size, job, &input) } else { Ok(()) }
}

/// Prints a line for each probe of the picture that was just drawn.
fn probe(player: &mut Player, size: UVec2, job: &Job, input: &FrameInput) -> Result<()> {
    for &UVec2 { x, y } in &job.probes {
        let mut value = player.probe(UVec2::new(x, size.y - 1 - y), input)?;
        if !has_value(&value) {
            let why = "nothing is drawn there, or it never gets to the watched line";
            Finding::warning(format!("{x},{y} has no value, and shows the background: {why}"))
                .print();
            value.w = 1.0;
        }
        let [r, g, b, a] = value.to_array();
        say(format_args!("{x},{y}: {r:?} {g:?} {b:?} {a:?}"));
    }
    Ok(())
}

fn write(player: &mut Player, size: UVec2, out: &Path, job: &Job) -> Result<()> {
    let paths = match job.frames {
        Some(frames) if !job.is_one_film() => {
            (0..frames).map(|frame| record::numbered(out, frame)).collect()
        }
        _ => vec![out.to_owned()],
    };
    let mut inputs = player.session.touched();
    inputs.extend(job.compare.iter().map(|reference| reference.path.clone()));
    paths.iter().try_for_each(|path| refuse_to_overwrite(path, &inputs))?;

    let viewed =
        player.session.programs().pop().filter(|_| matches!(player.config.maker, Maker::Tool(_)));
    let mut provenance = viewed.map(|linked| Provenance::of(&linked, &player.tuned));
    for pass in player.session.programs() {
        provenance.iter_mut().for_each(|it| it.repairs.extend(&pass.bindings.repairs));
    }
    let has_alpha = player.config.settings.has_alpha();
    if has_alpha && job.is_one_film() {
        Finding::note("a GIF or an MP4 is opaque, so it has the background's colour")
            .help("a sequence of PNGs keeps the alpha: --out f.png --frames N")
            .print();
        player.config.settings.opacity = 1.0;
    }
    let mut draw = |frame: u32| {
        if frame > 0 {
            advance(player, size, job, frame)?;
        }
        let picture =
            player.picture_with_alpha(&job.input(size, player.config.settings.time, frame));
        player.session.new_findings().iter().filter(|_| has_alpha).for_each(Finding::print);
        picture
    };
    match job.length() {
        Some(frames) if job.writes("gif") => record::gif(out, size, frames, job.fps, draw),
        Some(frames) if job.writes("mp4") => record::mp4(out, size, frames, job.fps, draw),
        Some(frames) => record::sequence(out, frames, has_alpha, draw),
        None => {
            let mut png = record::png(&draw(0)?, has_alpha);
            if let Some(provenance) = provenance {
                png = provenance.stamp(png)?;
            }
            Ok(write_file(out, &png[..])?)
        }
    }
}
