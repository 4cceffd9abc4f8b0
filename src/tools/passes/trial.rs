//! The mouse where there is no window, and a measure of how much a trial shows.

use glam::{UVec2, Vec2, Vec4, vec2};

/// `iMouse` in a frame of a drag along a figure of eight. Each lap has its own click, since some
/// projects ignore an early one.
pub(super) fn drag(frame: f64, size: UVec2) -> Vec4 {
    // Many projects spend up to ten frames on their first state.
    const FIRST_CLICK: f64 = 12.0;
    const LAP: f64 = 60.0;
    let at = |step: f64| {
        let angle = (std::f64::consts::TAU * step / LAP) as f32;
        let way: Vec2 = vec2(0.3 * angle.sin(), 0.25 * (2.0 * angle).sin());
        ((0.5 + way) * size.as_vec2()).floor()
    };
    let step = (frame - FIRST_CLICK) % LAP;
    let (now, start) = (at(step), at(0.0));
    match step {
        ..0.0 => Vec4::ZERO,
        0.0 => Vec4::new(now.x, now.y, start.x, start.y),
        _ if step < LAP - 1.0 => Vec4::new(now.x, now.y, start.x, -start.y),
        _ => Vec4::new(now.x, now.y, -start.x, -start.y),
    }
}

/// `iMouse` in a frame, where `--mouse` has given this one. The button goes down after the frame in
/// which buffers get their first state, and stays down.
pub(super) fn held(frame: f64, given: Vec4) -> Vec4 {
    match frame {
        0.0 => given,
        1.0 => given.abs(),
        _ => given.with_z(given.z.abs()),
    }
}

/// The share of an RGBA picture that stands out from its median colour. A pixel counts in full
/// if it is a quarter of the range away.
pub fn detail(bytes: &[u8]) -> f32 {
    const FULL: u8 = 64;
    let pixels = bytes.as_chunks::<4>().0;
    // A prime step does not follow the columns.
    let step = if pixels.len() > 1 << 16 { 13 } else { 1 };
    let pixels: Vec<_> = pixels.iter().step_by(step).collect();
    let median = [0, 1, 2].map(|channel| {
        let mut levels: Vec<_> = pixels.iter().map(|pixel| pixel[channel]).collect();
        *levels.select_nth_unstable(pixels.len() / 2).1
    });
    let distance = |pixel: &&[u8; 4]| {
        let most = median.iter().zip(*pixel).map(|(a, b)| a.abs_diff(*b)).fold(0, u8::max);
        f32::from(most.min(FULL))
    };
    pixels.iter().map(distance).sum::<f32>() / f32::from(FULL) / pixels.len() as f32
}
