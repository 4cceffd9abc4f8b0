use glam::{Vec2, vec2};

use super::cards::{self, SIDE, ramp};

/// The ramp, scrolled by this many widths. It turns back at each end.
fn scrolled(uv: Vec2, widths: f32) -> glam::Vec3 {
    let u = 1.0 - ((uv.x + widths) % 2.0 - 1.0).abs();
    let half_texel = 0.5 / SIDE as f32;
    ramp(vec2(u.clamp(half_texel, 1.0 - half_texel), uv.y))
}

#[test]
fn wrapped_time_holds_at_10_hours_and_at_a_year() {
    for time in [3.7, 365.0 * 86400.0 + 3.7] {
        let line = format!("run 30 ramp.png --time {time}");
        for card in &cards::draw::<6>(&cards::with_ramp(), &line, 2)[3..] {
            card.assert_is(|uv| Some(scrolled(uv, 0.37)));
        }
    }
}

#[test]
fn raw_time_in_half_floats_gives_16_strips_and_then_one() {
    let [_, minutes, hours, ..] = cards::draw::<6>(&cards::with_ramp(), "run 30 ramp.png", 2);
    minutes.assert_is(|uv| Some(scrolled(vec2((uv.x * 16.0).round() / 16.0, uv.y), 0.0)));
    hours.assert_is(|uv| Some(scrolled(vec2(0.0, uv.y), 0.0)));
}

#[test]
fn raw_time_in_full_floats_still_holds_at_10_hours() {
    let line = "run 30 ramp.png --time 3.7 --set half_floats=false";
    let [_, _, hours, ..] = cards::draw::<6>(&cards::with_ramp(), line, 2);
    hours.assert_is(|uv| Some(scrolled(uv, 0.37)));
}
