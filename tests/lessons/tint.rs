use glam::vec3;

use super::cards::{self, ramp};

#[test]
fn white_changes_nothing_and_v_runs_upwards() {
    let [plain, tinted] = cards::draw(&cards::with_ramp(), "run 22 ramp.png --set tint=1,1,1,1", 1);
    tinted.assert_is(|uv| Some(ramp(uv)));
    assert_eq!(plain.difference(&tinted), 0);
}

#[test]
fn a_tint_multiplies_each_channel() {
    let line = "run 22 ramp.png --set tint=0.5,0.8,0.25,1";
    let [plain, tinted] = cards::draw(&cards::with_ramp(), line, 1);
    plain.assert_is(|uv| Some(ramp(uv)));
    tinted.assert_is(|uv| Some(ramp(uv) * vec3(0.5, 0.8, 0.25)));
}
