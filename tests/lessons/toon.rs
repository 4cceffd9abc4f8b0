use std::collections::HashMap;

use glam::{Vec3, vec3};
use glprimer::palette::{INK, PAPER};

use crate::common::{Image, Sandbox, hit_sphere, ray};

const EYE: Vec3 = vec3(0.0, 0.0, 3.2);

/// Tones from blue to red, on green.
fn draw(options: &str) -> Image {
    Sandbox::new().draw(&format!(
        "run 12 --size 200x200 --samples 1 --background 0,1,0 \
         --set shadow_color=0,0,1 --set lit_color=1,0,0 {options}"
    ))
}

fn draw_sphere(options: &str) -> Image {
    draw(&format!("--mesh sphere --no-fit --eye 0,0,3.2 --look-at 0,0,0 {options}"))
}

#[test]
fn there_are_as_many_tones_as_were_asked_for() {
    for tones in [2, 4, 6] {
        let image = draw_sphere(&format!("--set tones={tones}"));
        let mut areas = HashMap::new();
        for (_, color) in image.pixels().filter(|(_, color)| color.y == 0.0) {
            *areas.entry(color.x.to_bits()).or_insert(0) += 1;
        }
        // The smoothed edges between tones are a pixel wide, and no colour there is common.
        assert_eq!(areas.values().filter(|&&area| area > 100).count(), tones);

        let steps = tones as f32 - 1.0;
        image.assert_is(|at| {
            let ray = ray(EYE, Vec3::ZERO, at, 1.0);
            let normal = hit_sphere(EYE, ray).filter(|normal| normal.dot(-ray) > 0.4)?;
            let to_light = vec3(0.48, 0.64, 0.6);
            let level = normal.dot(to_light) * steps;
            match ray.reflect(normal).angle_between(to_light).to_degrees() {
                ..17.0 => Some(PAPER),
                23.0.. if (level - level.round()).abs() > 0.04 * steps => {
                    Some(Vec3::Z.lerp(Vec3::X, level.ceil().max(0.0) / steps))
                }
                _ => None,
            }
        });
    }
}

#[test]
fn the_line_and_the_border_are_as_wide_as_was_asked() {
    let image = draw_sphere("--set width=0.06 --set border=0.08");
    for (radii, color) in [(1.005..1.05, INK), (1.065..1.13, PAPER), (1.145..9.0, Vec3::Y)] {
        let passes_at = |at| EYE.cross(ray(EYE, Vec3::ZERO, at, 1.0)).length();
        image.assert_is(|at| radii.contains(&passes_at(at)).then_some(color));
    }
}

#[test]
fn the_outline_is_closed() {
    for view in ["", "--eye 3,2,-2"] {
        let image = draw(&format!("--set border=0 --set width=0.025 {view}"));
        let mut edge = 0;
        for (x, y) in (1..199).flat_map(|x| (1..199).map(move |y| (x, y))) {
            let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            if image.at(x, y) != Vec3::Y && around.iter().any(|&(x, y)| image.at(x, y) == Vec3::Y) {
                assert!(image.at(x, y).abs_diff_eq(INK, 0.005), "a gap at {x},{y}");
                edge += 1;
            }
        }
        assert!(edge > 300, "{edge}");
    }
}
