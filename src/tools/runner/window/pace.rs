//! Trades multisampling for frame rate while a picture moves on a slow driver.

use std::time::{Duration, Instant};

/// A draw that takes longer leaves too little of a thirtieth of a second for showing it.
const SLOW: Duration = Duration::from_millis(24);
/// With no draw for this long, the picture has come to rest.
const REST: Duration = Duration::from_millis(150);
/// The first draws include the driver's compiling, so it takes a few to judge.
const PATIENCE: u32 = 4;

#[derive(Default)]
pub struct Pace {
    slow_draws: u32,
    last_ended: Option<Instant>,
}

impl Pace {
    /// Whether a draw that starts now should go without multisampling.
    pub fn begin(&mut self, now: Instant) -> bool {
        if self.last_ended.is_some_and(|ended| now >= ended + REST) {
            self.slow_draws = 0;
        }
        self.slow_draws >= PATIENCE
    }

    /// Notes a finished draw. After a draft, it says when to draw again in full.
    pub fn end(&mut self, now: Instant, took: Duration) -> Option<Instant> {
        self.last_ended = Some(now);
        if self.slow_draws >= PATIENCE {
            return Some(now + REST);
        }
        self.slow_draws = if took > SLOW { self.slow_draws + 1 } else { 0 };
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_slow_motion_is_drafted_and_rest_brings_the_full_picture_back() {
        for (milliseconds, expected) in [(10, 0), (40, 6)] {
            let took = Duration::from_millis(milliseconds);
            let (mut pace, mut now, mut drafts, mut again) =
                (Pace::default(), Instant::now(), 0, None);
            for _ in 0..10 {
                drafts += u32::from(pace.begin(now));
                now += took;
                again = pace.end(now, took);
            }
            assert_eq!((drafts, again.is_some()), (expected, expected > 0));
            assert!(!pace.begin(again.unwrap_or(now)));
        }
    }
}
