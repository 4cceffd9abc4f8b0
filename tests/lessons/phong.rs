use glam::{Mat3, Quat, Vec2, Vec3, vec3};

use super::gouraud::CORNER;
use crate::common::{Image, Sandbox, ray};

const EYE: Vec3 = vec3(0.5, 1.0, 4.0);
const POSITIONS: [Vec3; 3] = [vec3(-1.0, -1.0, 0.0), vec3(1.0, -1.0, 0.0), vec3(-1.0, 1.0, 0.0)];
const NORMALS: [Vec3; 3] = [vec3(-0.6, 0.0, 0.8), vec3(0.36, 0.48, 0.8), vec3(0.0, 0.6, 0.8)];

fn light(lamp: Vec3, shininess: f32, position: Vec3, normal: Vec3) -> Vec3 {
    let to_light = (lamp - position).normalize();
    let facing = normal.dot(to_light);
    let bounce = 2.0 * facing * normal - to_light;
    let highlight = bounce.dot((EYE - position).normalize()).max(0.0).powf(shininess);
    let (paint, ambient) = (vec3(0.8, 0.4, 0.2), vec3(0.22, 0.22, 0.6));
    paint * ambient + if facing > 0.0 { paint * 0.85 * facing + highlight } else { Vec3::ZERO }
}

/// Checks both sides on one triangle, which has turned for `time` seconds under a still lamp.
fn assert_formula(lamp: Vec3, shininess: f32, time: f32) {
    let Vec3 { x, y, z } = lamp;
    let [gouraud, phong] = Sandbox::new()
        .write("corner.obj", CORNER)
        .draw(&format!(
            "run 9 corner.obj --no-fit --size 128x64 --samples 1 --eye 0.5,1,4 --look-at 0,0,0 --time {time} \
             --set paint=0.8,0.4,0.2 --set light_world={x},{y},{z} --set shininess={shininess}"
        ))
        .panes();
    let turn = Quat::from_rotation_y(0.25 * time);
    let [positions, normals] = [POSITIONS, NORMALS].map(|three| three.map(|v| turn * v));
    let blend = |[a, b, c]: [Vec3; 3], weights: Vec3| Mat3::from_cols(a, b, c) * weights;
    let weights = |at: Vec2| {
        let [a, b, c] = positions.map(|corner| corner - EYE);
        let weights = Mat3::from_cols(a, b, c).inverse() * ray(EYE, Vec3::ZERO, at, 1.0);
        Some(weights / weights.element_sum()).filter(|weights| weights.min_element() > 0.01)
    };
    let corners = [0, 1, 2].map(|n| light(lamp, shininess, positions[n], normals[n]));
    gouraud.assert_is(|at| Some(blend(corners, weights(at)?)));
    phong.assert_is(|at| {
        let [position, normal] = [positions, normals].map(|v| Some(blend(v, weights(at)?)));
        let (position, normal) = (position?, normal?.normalize());
        let is_clear = normal.dot((lamp - position).normalize()).abs() > 0.01;
        is_clear.then(|| light(lamp, shininess, position, normal))
    });
}

#[test]
fn one_side_blends_the_light_and_the_other_the_normal() {
    assert_formula(vec3(-1.0, 3.0, 4.0), 30.0, 0.0);
}

#[test]
fn the_lamp_stays_put_while_the_model_turns() {
    assert_formula(vec3(3.0, 3.0, 2.0), 30.0, 2.0);
}

#[test]
fn a_surface_that_faces_away_has_no_highlight() {
    // Here the bounce of light from behind still leans towards the eye.
    assert_formula(vec3(0.0, 3.0, -3.0), 1.0, 0.0);
}

#[test]
fn phong_keeps_the_highlight_that_gouraud_loses() {
    // On black paint the highlight is all there is.
    let peaks = |options: &str| {
        let line = format!("run 9 --size 256x128 --background 0,0,0 --set paint=0,0,0 {options}");
        let peak = |pane: Image| pane.pixels().map(|(_, color)| color.x).fold(0.0, f32::max);
        Sandbox::new().draw(&line).panes::<2>().map(peak)
    };
    let [gouraud, phong] = peaks("");
    assert!(gouraud < 0.1 && phong > 0.97, "{gouraud} {phong}");
    let [_, short_normal] = peaks("--set renormalize=0");
    assert!(short_normal < 0.3, "{short_normal}");
}
