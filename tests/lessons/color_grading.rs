use glam::{Vec3, vec3};
use glprimer::palette::{BLUE, INK, PAPER};

use super::cards::{self, ramp};

#[test]
fn neutral_changes_nothing() {
    let line =
        "run 28 ramp.png --set brightness=0 --set contrast=1 --set saturation=1 --set lookup=0";
    for card in cards::draw::<6>(&cards::with_ramp(), line, 2) {
        card.assert_is(|uv| Some(ramp(uv)));
    }
}

#[test]
fn each_step_follows_its_formula_and_the_table_follows_its_recipe() {
    let luma = |color: Vec3| color.dot(vec3(0.2126, 0.7152, 0.0722));
    let brighten = |color: Vec3| color + 0.1;
    let stretch = |color: Vec3| (color - 0.5) * 1.5 + 0.5;
    let fade = |color: Vec3| 0.4 * color + 0.6 * luma(color);
    let night = |color: Vec3| {
        0.9 * INK.lerp(BLUE, luma(color)).lerp(PAPER, luma(color).powi(4)) + 0.1 * color
    };
    let all = |color| night(fade(stretch(brighten(color))).saturate());
    let grades: [&dyn Fn(Vec3) -> Vec3; 6] =
        [&|color| color, &brighten, &stretch, &fade, &night, &all];

    let line = "run 28 ramp.png --set brightness=0.1 --set contrast=1.5 --set saturation=0.4";
    for (card, grade) in cards::draw::<6>(&cards::with_ramp(), line, 2).iter().zip(grades) {
        card.assert_is(|uv| Some(grade(ramp(uv))));
    }
}
