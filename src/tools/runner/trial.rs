//! Tries a picture on a few pixels first. A draw cannot be stopped once the driver has it, so a
//! loop that runs away would freeze the window for minutes.

use std::time::Duration;

use anyhow::Result;
use glam::UVec2;

/// The longest that a frame may be expected to take, unless the user has agreed to more.
pub const USUAL_LIMIT: Duration = Duration::from_secs(3);

/// A shorter time says more about the machine's other work than about the shader.
const TELLING: Duration = Duration::from_millis(100);

/// The error for a picture that was not drawn, with the time that it would take.
#[derive(Debug)]
pub struct TooSlow(pub Duration);

impl std::fmt::Display for TooSlow {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let seconds = self.0.as_secs_f64();
        write!(f, "a frame would take about {seconds:.0} seconds\nlook for a loop that never ends")
    }
}

impl std::error::Error for TooSlow {}

/// Times ever larger pictures with `draw`, until it is plain whether one of `size` is within the limit.
pub fn run(
    size: UVec2,
    limit: Duration,
    mut draw: impl FnMut(UVec2) -> Result<Duration>,
) -> Result<()> {
    let pixels = |size: UVec2| size.as_dvec2().element_product();
    let halved = |times: u32| (size >> times).max(UVec2::ONE);
    let smallest = (size.max_element() / 8).max(1).ilog2();
    // The driver compiles in the first draw.
    draw(halved(smallest))?;
    let mut before = (0.0, Duration::ZERO);
    for trial in (1..=smallest).rev().map(halved) {
        let mut time = draw(trial)?;
        if time.mul_f64(pixels(size) / pixels(trial)) < limit {
            return Ok(());
        } else if time > TELLING {
            time = time.min(draw(trial)?);
        }
        // The vertices cost the same at any size, so only the time that was added is scaled up.
        let (earlier_pixels, earlier_time) = std::mem::replace(&mut before, (pixels(trial), time));
        let added = time.saturating_sub(earlier_time);
        let share = (pixels(size) - pixels(trial)) / (pixels(trial) - earlier_pixels).max(1.0);
        let expected = if earlier_pixels == 0.0 { time } else { time + added.mul_f64(share) };
        if expected > limit && added > TELLING {
            return Err(TooSlow(expected).into());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The verdict on a frame of these costs, and the time that finding it takes.
    fn judge(vertices: f64, all_pixels: f64) -> (Option<f64>, f64) {
        let (size, mut spent) = (UVec2::new(960, 600), 0.0);
        let verdict = run(size, USUAL_LIMIT, |trial| {
            let seconds = vertices + all_pixels * f64::from(trial.element_product()) / 576_000.0;
            spent += seconds;
            Ok(Duration::from_secs_f64(seconds))
        });
        (verdict.err().map(|error| error.downcast::<TooSlow>().unwrap().0.as_secs_f64()), spent)
    }

    #[test]
    fn a_runaway_is_found_soon_and_a_heavy_mesh_is_not_taken_for_one() {
        for (vertices, all_pixels) in [(0.0, 240.0), (0.05, 20.0), (0.0, 5.0)] {
            let (expected, spent) = judge(vertices, all_pixels);
            assert!(
                (expected.unwrap() - vertices - all_pixels).abs() < 0.01 && spent < 1.5,
                "{expected:?} {spent}"
            );
        }
        for (vertices, all_pixels) in [(0.0, 0.01), (0.0, 2.5), (0.5, 0.1)] {
            assert_eq!(judge(vertices, all_pixels).0, None);
        }
        assert!(judge(0.0, 0.01).1 < 1e-4);
        assert!(judge(10.0, 0.0).0.is_some());
    }
}
