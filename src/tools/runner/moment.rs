//! Where the user has named no time and a project's still is nearly flat, other moments are tried.

use std::time::Instant;

use anyhow::Result;
use glam::{UVec2, Vec4};

use super::{Player, Settings};
use crate::finding::Finding;
use crate::tools::passes::{Schedule, detail};
use crate::tools::session::FrameInput;

/// Each is a time, and whether the mouse is dragged until then.
const MOMENTS: [(f64, bool); 5] =
    [(4.0, false), (2.2, true), (10.0, false), (10.2, true), (20.0, false)];
/// A picture with this much [`detail`] is left as it is.
const ENOUGH: f32 = 0.1;
/// One with this much is too, if the first seconds add nothing to it.
const SOME: f32 = 0.02;
/// No trial starts after this many seconds. A slow project gets fewer frames, to stay within them.
const BUDGET: f64 = 8.0;

/// Whether this is a still of a project with buffers, and the user asks for nothing in particular.
pub fn is_open(player: &Player) -> bool {
    let Settings { still_time, pass, watch, .. } = &player.config.settings;
    let is_project = player.passes().is_some_and(|passes| !passes.scene_stands_alone());
    player.is_still && is_project && still_time.is_none() && pass.is_none() && watch.is_none()
}

/// Leaves the player with the chosen picture and its time. `first` is the input of the picture
/// that it has, and `input_at` gives that for another time.
pub fn choose(
    player: &mut Player,
    size: UVec2,
    first: &FrameInput,
    input_at: impl Fn(f64) -> FrameInput,
) -> Result<()> {
    let (usual, usual_time) = (player.schedule, player.config.settings.time);
    let mut most = detail(&player.picture()?.pixels);
    let may_drag = first.mouse_was_read.get() && first.drag == Vec4::ZERO;
    let started = Instant::now();
    let draw = |player: &mut Player, schedule: Option<Schedule>| {
        player.schedule = schedule.unwrap_or(usual);
        player.config.settings.time = schedule.map_or(usual_time, |it| it.start);
        player.passes().iter().for_each(|passes| passes.restart());
        player.draw(size, &input_at(player.config.settings.time))?;
        anyhow::Ok(detail(&player.picture()?.pixels))
    };
    let (mut best, mut last) = (None, None);
    for (start, drags) in MOMENTS.into_iter().filter(|(_, drags)| may_drag || !drags) {
        let left = BUDGET - started.elapsed().as_secs_f64();
        let enough = if best.is_none() && start >= 10.0 { SOME } else { ENOUGH };
        if most >= enough || left <= 0.0 {
            break;
        }
        let cost = player.passes().map_or(0.0, |passes| passes.seconds_per_frame());
        // Half is kept for drawing the best again.
        let fps = (left / 2.0 / cost / start).floor().max(2.0).min(usual.fps);
        last = Some(Schedule { start, fps, drags, ..usual });
        let found = draw(player, last)?;
        if found > 1.5 * most + 0.005 {
            (most, best) = (found, last);
        }
    }
    if best != last {
        draw(player, best)?;
    }
    player.session.new_findings();
    if let Some(Schedule { start, fps, drags, .. }) = best {
        let rate = if fps == usual.fps { String::new() } else { format!(" --fps {fps}") };
        let moment = match drags {
            true => format!("this one is after {start} seconds of a made-up drag of the mouse"),
            false => format!("this is the one at --time {start}{rate}"),
        };
        let usual = if player.feeds_back() { usual.start } else { usual_time };
        Finding::note(format!("the first picture is nearly flat, so {moment}"))
            .help(format!("--time {usual} gives the first"))
            .print();
    }
    Ok(())
}
