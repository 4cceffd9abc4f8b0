//! Marks a task that says only where an effect starts and ends, and that it goes at an even pace.
//!
//! A right answer may start earlier or end later than the solution. Its picture at each value of
//! the slider is then the solution's at another value, and those values lie on a straight line.

use anyhow::Result;

use super::mark::difference;
use crate::picture::Picture;
use crate::tools::marking::{Comparison, TOLERANCE, Trial};
use crate::tools::runner::Player;

/// The answer is drawn at this many steps along the slider.
const STEPS: u8 = 10;

/// How far from the line a step may be, as a share of the slider.
const SLACK: f64 = 0.015;

/// Why the answer fails, if it does.
pub fn failure(
    slider: &str,
    trial: &Trial,
    yours: &mut Player,
    target: &mut Player,
) -> Result<Option<String>> {
    let at = |value: f64| {
        let mut trial = trial.clone();
        trial.values.retain(|(name, _)| name != slider);
        trial.values.push((slider.to_owned(), vec![value]));
        trial
    };
    for end in [0.0, 1.0] {
        if let Some(reason) = difference(&at(end), yours, target)? {
            return Ok(Some(reason));
        }
    }
    let (start, end) = (at(0.0).draw(target)?, at(1.0).draw(target)?);
    let reached = |player: &mut Player, value: f64| {
        anyhow::Ok(progress(&at(value.clamp(0.0, 1.0)).draw(player)?, &start, &end))
    };

    // Where each of the two is a third and two thirds of the way gives the line.
    let (first, last) = (progress(&start, &start, &end), progress(&end, &start, &end));
    let mut point = |thirds: u64| {
        let wanted = first + (last - first) * thirds / 3;
        let value_of = |player: &mut Player| bisect(|value| Ok(reached(player, value)? >= wanted));
        anyhow::Ok((value_of(yours)?, value_of(target)?))
    };
    let ((a, like_a), (b, like_b)) = (point(1)?, point(2)?);
    let line = |value: f64| like_a + (like_b - like_a) * (value - a) / (b - a);

    let middle = f64::midpoint(a, b);
    let mut is_even = a < b
        && Comparison::new(&at(middle).draw(yours)?, &at(line(middle)).draw(target)?, TOLERANCE)
            .agrees();
    for value in (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS)) {
        is_even = is_even
            && (reached(target, line(value) - SLACK)?..=reached(target, line(value) + SLACK)?)
                .contains(&reached(yours, value)?);
    }
    let reason =
        format!("it does not go through the target's pictures at an even pace as `{slider}` rises");
    Ok((!is_even).then_some(reason))
}

/// A number that rises as an effect goes on. Each pixel adds how far it is from its start, or the
/// most that it can once it is at its end.
fn progress(picture: &Picture, start: &Picture, end: &Picture) -> u64 {
    let gaps = picture.differences(start).zip(picture.differences(end));
    gaps.map(|(from_start, from_end)| if from_end == 0 { 255 } else { u64::from(from_start) }).sum()
}

/// The least value from 0 to 1 at which a condition holds.
fn bisect(mut holds: impl FnMut(f64) -> Result<bool>) -> Result<f64> {
    let (mut low, mut high) = (0.0, 1.0);
    while high - low > 2e-5 {
        let middle = f64::midpoint(low, high);
        *(if holds(middle)? { &mut high } else { &mut low }) = middle;
    }
    Ok(high)
}
