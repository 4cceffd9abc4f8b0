use glam::{Mat2, Vec2, Vec3, vec2, vec3};

use super::cards::{self, ramp, with_ramp};
use crate::common::{Image, Outcome};

const GROUT: Vec3 = vec3(0.17, 0.19, 0.25);

/// What the lesson's matrix does to x and y, if it turns by `turn` after narrowing the card.
fn placing(turn: f32) -> Mat2 {
    Mat2::from_angle(turn) * Mat2::from_diagonal(0.88 * vec2(0.2_f32.cos(), 1.0))
}

/// The mosaic with tiles half a unit wide, away from all edges. `change` gets each point of the
/// card with its right colour.
fn mosaic(at: Vec2, placing: Mat2, change: impl Fn(Vec2, Vec3) -> Option<Vec3>) -> Option<Vec3> {
    let place = placing.inverse() * (at * 2.0 - 1.0);
    let center = ((place / 0.5).floor() + 0.5) * 0.5;
    let radius = place.distance(center) / 0.5;
    let is_clear = place.abs().max_element() < 0.9 && (place - center).abs().max_element() < 0.19;
    let color = if radius < 0.3 { ramp(center * 0.5 + 0.5) } else { GROUT };
    change(place, color).filter(|_| is_clear && !(0.3..0.51).contains(&radius))
}

fn draw() -> [Image; 8] {
    cards::draw(&with_ramp(), "run porting ramp.png --set tile=0.5 --samples 1", 2)
}

#[test]
fn the_four_dialects_draw_one_picture() {
    let cards = draw();
    for card in &cards[..4] {
        card.assert_is(|at| mosaic(at, placing(0.15), |_, color| Some(color)));
        assert!(card.difference(&cards[0]) <= 1);
    }
}

#[test]
fn each_trap_does_what_the_text_says() {
    let [.., fmod, order, flipped, depth] = draw();
    let right = placing(0.15);
    let only_positive =
        |place: Vec2, color| Some(if place.min_element() > 0.0 { color } else { GROUT });
    fmod.assert_is(|at| mosaic(at, right, only_positive));
    order.assert_is(|at| mosaic(at, right.transpose(), |_, color| Some(color)));
    let upside_down =
        |_, color: Vec3| (color != GROUT).then(|| color.with_y(252.0 / 255.0 - color.y));
    flipped.assert_is(|at| mosaic(at, right, upside_down));
    let far_half = |place: Vec2, color| Some(if place.x < 0.0 { color } else { Vec3::ZERO });
    depth.assert_is(|at| mosaic(at, right, far_half));
}

#[test]
fn without_the_tools_it_shows_the_glsl_and_says_why() {
    let sandbox = with_ramp();
    let line = "run porting ramp.png --size 208x72 --out drawn.png";
    Outcome::of(sandbox.command(line).env("PATH", "")).expect(0, &["left out", "glslang-tools"]);
    let picture = Image::open(&sandbox.path("drawn.png"));
    let middles = [36, 104, 172].map(|x| picture.at(x + 2, 38));
    assert!(middles.iter().all(|color| *color == middles[0] && color.z > 0.4), "{middles:?}");
}
