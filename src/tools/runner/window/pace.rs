//! Trades multisampling, and then resolution, for frame rate while a picture moves on a slow driver.
//!
//! Level 0 is the full picture, and level 1 has no multisampling. Each further level divides the
//! number of pixels by the square root of 2.

use std::f64::consts::SQRT_2;
use std::time::{Duration, Instant};

/// A draw that takes longer leaves too little of a thirtieth of a second for showing it.
const SLOW: Duration = Duration::from_millis(29);
/// What a new level aims for. The gap between the two keeps the level from going back and forth.
const FAST: Duration = Duration::from_millis(24);
/// With no draw for this long, the picture has come to rest.
const REST: Duration = Duration::from_millis(150);
/// The first draws include the driver's compiling, so a level is judged by the median of at least
/// this many, which together take at least this long.
const EVIDENCE: (usize, Duration) = (3, Duration::from_millis(150));
/// A quarter of the width and height.
const LAST_LEVEL: u32 = 9;

#[derive(Default)]
pub struct Pace {
    level: u32,
    /// With no multisampling to leave out, level 1 is the full picture.
    first_level: u32,
    last_level: u32,
    /// The times of the draws since the level was last judged.
    times: Vec<Duration>,
    /// The level before the resolution was last lowered and its time, until the gain is known.
    before: Option<(u32, Duration)>,
    /// A time that fewer pixels have failed to shorten.
    tolerated: Duration,
    /// How many judgements in a row have found time to spare, and how often the level has gone
    /// back. Each time, the wait for the next is doubled.
    spare: u32,
    returns: u32,
    last_ended: Option<Instant>,
    is_moving: bool,
}

impl Pace {
    pub fn new(is_multisampled: bool, may_scale: bool) -> Self {
        let (level, last_level) =
            (u32::from(!is_multisampled), if may_scale { LAST_LEVEL } else { 1 });
        Self { level, first_level: level, last_level, ..Self::default() }
    }

    /// For a picture that has turned out to need all its pixels.
    pub fn stop_scaling(&mut self) {
        (self.level, self.last_level, self.before) = (1, 1, None);
    }

    /// The factor on the width and height while the picture moves.
    pub fn scale(&self) -> f32 {
        0.5_f32.powf(self.level.saturating_sub(1) as f32 / 4.0)
    }

    /// If a draw that starts now should be a draft, its scale.
    pub fn begin(&mut self, now: Instant) -> Option<f32> {
        self.is_moving = self.last_ended.is_some_and(|ended| now < ended + REST);
        (self.is_moving && self.level > self.first_level).then(|| self.scale())
    }

    /// Notes the end of a draw, and says when the picture will have come to rest.
    pub fn end(&mut self, now: Instant) -> Instant {
        *self.last_ended.insert(now) + REST
    }

    /// Notes how long a draw took, which may change the level.
    pub fn record(&mut self, took: Duration) {
        if self.is_moving {
            self.times.push(took);
        } else if took < FAST || self.level == 2 {
            // A picture that was only just too slow gets another try at its full resolution.
            self.level = if took < FAST { self.first_level } else { 1 };
            self.before = None;
            self.times.clear();
        }
        if self.times.len() >= EVIDENCE.0 && self.times.iter().sum::<Duration>() >= EVIDENCE.1 {
            let mut times = std::mem::take(&mut self.times);
            times.sort();
            self.judge(times[times.len() / 2]);
        }
    }

    fn judge(&mut self, time: Duration) {
        // The most that the level before this one can cost.
        let better = time.mul_f64(if self.level == 1 { 4.0 } else { SQRT_2 });
        self.spare = if better < FAST { self.spare + 1 } else { 0 };
        if let Some((level, old)) = self.before.take().filter(|(_, old)| time > old.mul_f64(0.9)) {
            // The time goes on vertices or on shadow maps, so the picture may as well be sharp.
            (self.level, self.tolerated) = (level, old.mul_f64(1.5));
        } else if time > SLOW.max(self.tolerated) && self.level < self.last_level {
            let steps = time.div_duration_f64(FAST).log(SQRT_2).ceil() as u32;
            self.before = (self.level > 0).then_some((self.level, time));
            self.level = if self.level == 0 { 1 } else { self.last_level.min(self.level + steps) };
        } else if self.level > self.first_level && self.spare >= 3 << self.returns.min(8) {
            (self.level, self.spare, self.returns) = (self.level - 1, 0, self.returns + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Draws without a pause, at these costs in milliseconds, and gives each draft that it turns to.
    fn changes(pace: &mut Pace, (fixed, pixels): (f32, f32), frames: u32) -> Vec<Option<f32>> {
        let (mut now, mut drafts) = (pace.last_ended.unwrap_or(Instant::now()), Vec::new());
        for frame in 0..frames {
            let draft = pace.begin(now);
            let share = draft.map_or(2.0 - pace.first_level as f32, |scale| scale * scale);
            // Times vary a little, and now and then a lot.
            let noise = if frame % 17 == 0 { 3.0 } else { 0.97 + (frame % 3) as f32 * 0.03 };
            let took = Duration::from_secs_f32((fixed + pixels * share) * noise / 1000.0);
            now += took;
            pace.record(took);
            pace.end(now);
            drafts.push(draft.map(|scale| (scale * 100.0).round()));
        }
        drafts.dedup();
        drafts
    }

    #[test]
    fn a_slow_picture_gives_up_no_more_than_it_must_and_then_stays_as_it_is() {
        for (is_multisampled, may_scale, cost, expected) in [
            (true, true, (0.0, 12.0), &[None][..]),
            (true, true, (0.0, 25.0), &[None, Some(100.0)]),
            (true, true, (0.0, 90.0), &[None, Some(100.0), Some(50.0)]),
            (true, false, (0.0, 90.0), &[None, Some(100.0)]),
            (false, false, (0.0, 90.0), &[None]),
            (false, true, (0.0, 45.0), &[None, Some(71.0)]),
            (false, true, (0.0, 2000.0), &[None, Some(25.0)]),
            (false, true, (60.0, 2.0), &[None, Some(59.0), None]),
        ] {
            let mut pace = Pace::new(is_multisampled, may_scale);
            assert_eq!(changes(&mut pace, cost, 2000), expected, "{cost:?}");
        }
    }

    #[test]
    fn rest_or_a_cheaper_picture_brings_the_full_one_back() {
        let mut pace = Pace::new(false, true);
        changes(&mut pace, (0.0, 45.0), 20);
        let rest = pace.end(pace.last_ended.unwrap());
        assert_eq!(pace.begin(rest), None);
        pace.record(2 * SLOW);
        pace.end(rest);
        // The next drag need not find its level again.
        assert_eq!(changes(&mut pace, (0.0, 10.0), 500), [Some(71.0), Some(84.0), None]);
    }
}
