//! Where the user has named no time and a still is nearly flat, other moments are tried.

use std::time::Instant;

use anyhow::Result;
use glam::{UVec2, Vec4};

use super::{Maker, Player, Settings};
use crate::finding::Finding;
use crate::tools::passes::{Passes, Schedule, detail};
use crate::tools::session::FrameInput;

/// Each is a time, and whether the mouse is dragged until then.
const MOMENTS: [(f64, bool); 5] =
    [(4.0, false), (DRAG, true), (10.0, false), (10.2, true), (20.0, false)];
/// The seconds in which a drag gets once around its figure of eight.
const DRAG: f64 = 2.2;
/// A picture with this much [`detail`] is left as it is.
const ENOUGH: f32 = 0.1;
/// One with this much is too, if the first seconds add nothing to it or its frames are heavy.
const SOME: f32 = 0.02;
/// The operations for all trials together, which is about 8 seconds on two cores with no GPU. A
/// heavy project gets fewer frames in each, and fewer trials.
const BUDGET: f64 = 4e11;
/// The lowest rate of a trial, and that of a drag, which needs 30 frames to get anywhere.
const LEAST_FPS: [f64; 2] = [2.0, 14.0];
const FLAT: &str = "the first picture is nearly flat";

/// Whether this is a still of a project with buffers, or one of `view` that depends on the time, and
/// the user asks for nothing in particular.
pub fn is_open(player: &Player, first: &FrameInput) -> bool {
    let Settings { still_time, pass, watch, .. } = &player.config.settings;
    let is_animated = matches!(player.config.maker, Maker::Tool(_)) && first.time_was_read.get();
    let is_free = still_time.is_none() && pass.is_none() && watch.is_none();
    player.is_still && (is_project(player) || is_animated) && is_free
}

fn is_project(player: &Player) -> bool {
    player.passes().is_some_and(|passes| !passes.scene_stands_alone())
}

/// The same as [`choose`] for one pass, which needs no earlier frames. Many animations start from
/// nothing, since `sin(0)` is 0.
fn choose_for_one_pass(
    player: &mut Player,
    size: UVec2,
    input_at: impl Fn(f64) -> FrameInput,
) -> Result<()> {
    // One colour that is not dark is more than none.
    let shown = |player: &mut Player| {
        let pixels = player.picture()?.pixels;
        let is_lit = pixels.as_chunks::<4>().0.iter().any(|it| it[..3].iter().any(|it| *it > 64));
        anyhow::Ok(detail(&pixels) + if is_lit { SOME / 4.0 } else { 0.0 })
    };
    let (first, usual) = (shown(player)?, player.config.settings.time);
    if first >= SOME {
        return Ok(());
    }
    for time in [1.3, 4.0, 10.0] {
        player.draw(size, &input_at(time))?;
        if shown(player)? > 3.0 * first + 0.002 {
            player.config.settings.time = time;
            tell(FLAT, &format!("this is the one at --time {time}"), usual);
            return Ok(());
        }
    }
    player.draw(size, &input_at(usual))
}

/// Leaves the player with the chosen picture and its time. `first` is the input of the picture
/// that it has, and `input_at` gives that for another time.
pub fn choose(
    player: &mut Player,
    size: UVec2,
    first: &FrameInput,
    input_at: impl Fn(f64) -> FrameInput,
) -> Result<()> {
    if !is_project(player) {
        return choose_for_one_pass(player, size, input_at);
    }
    let usual =
        if player.feeds_back() { player.schedule.start } else { player.config.settings.time };
    let (usual_fps, shown) = (player.schedule.fps, detail(&player.picture()?.pixels));
    let may_drag = first.mouse_was_read.get() && first.drag == Vec4::ZERO;
    let Some(best) = run_trials(player, size, shown, may_drag, input_at)? else { return Ok(()) };

    let Schedule { start, fps, drags, .. } = best;
    let rate = if fps == usual_fps { String::new() } else { format!(" --fps {fps}") };
    let moment = match drags {
        true => format!("this one is after {start} seconds of a made-up drag of the mouse"),
        false => format!("this is the one at --time {start}{rate}"),
    };
    tell(if shown < ENOUGH { FLAT } else { "nothing moves without the mouse" }, &moment, usual);
    let frames = player.passes().map_or(0, Passes::earlier_frames);
    if player.feeds_back() && frames < best.lead_in() {
        best.note(frames).print();
    }
    Ok(())
}

/// The moment that the player is left at, unless none shows more than the `most` that it does now.
fn run_trials(
    player: &mut Player,
    size: UVec2,
    mut most: f32,
    may_drag: bool,
    input_at: impl Fn(f64) -> FrameInput,
) -> Result<Option<Schedule>> {
    let (usual, usual_time) = (player.schedule, player.config.settings.time);
    let is_calm = may_drag && player.passes().is_some_and(Passes::is_at_rest);
    let work = player.passes().filter(|_| most < ENOUGH || is_calm).map_or(0.0, |it| it.work(size));
    let is_heavy = work * f64::from(usual.lead_in()) > BUDGET;
    let draw = |player: &mut Player, schedule: Option<Schedule>| {
        player.schedule = schedule.unwrap_or(usual);
        player.config.settings.time = schedule.map_or(usual_time, |it| it.start);
        player.draw(size, &input_at(player.config.settings.time))
    };
    let (mut best, mut left, started) = (None, BUDGET, Instant::now());
    // The buffers of the best picture, while another is in the player.
    let mut set_aside = None;
    for (seconds, drags) in MOMENTS.into_iter().filter(|(_, drags)| may_drag || !drags) {
        let enough = if is_heavy || best.is_none() && seconds >= 10.0 { SOME } else { ENOUGH };
        // Ripples over a picture show much, but not their effect, until something touches the water.
        let stirs = is_calm && best.is_none() && seconds == DRAG;
        // Each moment is as much later as the usual one is, where the buffers are slow to start.
        let start = (10.0 * (seconds + usual.start - Schedule::STILL)).round() / 10.0;
        // The work is often overestimated, so the first seconds are tried in any case.
        if most >= enough && !stirs || left <= 0.0 && seconds >= 10.0 {
            continue;
        } else if started.elapsed() > Schedule::PATIENCE {
            Finding::note("the picture is nearly flat, and there was no time to try more moments")
                .help(format!("give one, as in --time {start}"))
                .print();
            break;
        }
        // Half is kept for the other trials.
        let fps = (left / 2.0 / work / start).floor();
        let fps = fps.max(LEAST_FPS[usize::from(drags)]).min(usual.fps);
        left -= work * fps * start;
        let trial = Some(Schedule { start, fps, drags, ..usual });
        let last = player.passes().map(Passes::restart);
        set_aside = set_aside.or(last);
        draw(player, trial)?;
        let found = detail(&player.picture()?.pixels);
        let is_stirred =
            stirs && found > most / 2.0 && player.passes().is_some_and(Passes::is_moving);
        if is_stirred || found > 1.5 * most + 0.001 {
            (most, best, set_aside) = (found.max(most), trial, None);
        }
    }
    if let Some((passes, buffers)) = player.passes().zip(set_aside) {
        passes.resume(buffers);
        draw(player, best)?;
    }
    player.session.new_findings();
    Ok(best)
}

/// Says which moment was taken in place of the one at the `usual` time.
fn tell(reason: &str, moment: &str, usual: f64) {
    Finding::note(format!("{reason}, so {moment}"))
        .help(format!("--time {usual} gives the first"))
        .print();
}
