//! A shadow map of the scene, and the matrices that lead into it.

use anyhow::Result;
use glam::camera::rh::proj::opengl;
use glam::{DVec3, Mat4, UVec2, Vec3, Vec4};

use super::{Kind, Passes};
use crate::camera::Camera;
use crate::gl::Variable;
use crate::lesson::Frame;
use crate::tools::bind::{Basis, Role, Space};
use crate::tools::glsl::flow::{Flow, Usage};
use crate::tools::glsl::syntax::{Token, tokens};
use crate::tools::session::{Drawable, LinkedProgram, Session};

pub const SIZE: UVec2 = UVec2::splat(1024);

pub struct Light {
    view: Mat4,
    projection: Mat4,
    /// The value of each of the scene's light matrices.
    pub roles: Vec<(String, Role)>,
}

impl Passes {
    /// `None` where there is no shadow map.
    pub(super) fn light(&self, session: &Session, frame: &Frame) -> Option<Light> {
        self.index_of_kind(Kind::Shadow)?;
        let linked = self.list[self.index_of_kind(Kind::Scene)?].program.as_ref()?;
        let frame = &frame.placed(session.variation.borrow().model);
        let (center, radius) = frame.camera.scene;
        let uniforms = &linked.bindings.uniforms;
        session.with_scene(linked, frame.into(), |scene| {
            let chosen = |(uniform, role): &(Variable, Role)| {
                let value = session.controls.borrow().chosen.get(&uniform.name)?.clone();
                let value = DVec3::from_slice(value.get(..3)?).as_vec3();
                let to_world = scene.between(role.space()?, Space::World);
                match role {
                    Role::LightPosition(_) => Some(to_world.transform_point3(value) - center),
                    Role::ToLight(_) => Some(to_world.transform_vector3(value)),
                    Role::LightDirection(_) => Some(to_world.transform_vector3(-value)),
                    _ => None,
                }
            };
            let usual = scene.between(Space::Eye, Space::World).transform_point3(scene.light(0));
            let to_light = uniforms.iter().find_map(chosen).unwrap_or(usual - frame.camera.target);

            // Parallel rays suit a shader whether or not it divides by w, and their depths are
            // linear, as the biases in tutorials expect. A vertex shader gets a little room.
            let reach = 1.1 * radius;
            let eye = center + 2.0 * reach * to_light.normalize_or(Vec3::Y);
            let view = Camera::new(eye, center).view();
            let projection = opengl::orthographic(-reach, reach, -reach, reach, reach, 3.0 * reach);
            let bias =
                Mat4::from_translation(Vec3::splat(0.5)) * Mat4::from_scale(Vec3::splat(0.5));
            let value = |(uniform, role): &(Variable, Role)| {
                let Role::LightMatrix { from, biased } = *role else { return None };
                let is_told = linked.bindings.basis(&uniform.name) == Some(Basis::Told);
                let biased = self.is_light_biased.filter(|_| !is_told).unwrap_or(biased);
                let matrix = projection * view * scene.between(from, Space::World);
                let matrix = if biased { bias * matrix } else { matrix };
                Some((uniform.name.clone(), Role::constant(&matrix.as_dmat4().to_cols_array())))
            };
            Some(Light { view, projection, roles: uniforms.iter().filter_map(value).collect() })
        })
    }
}

/// Clip space runs from -1 to 1 and a texture from 0 to 1, so either the shader halves the place at
/// which it samples the map, or the matrix must.
pub fn expects_bias(linked: &LinkedProgram, map: &str) -> Option<bool> {
    let halves_by_matrix = linked.reachable.iter().any(|shader| {
        let is_bias = |three: &[_]| {
            matches!(
                three,
                [Token { text: "mat4", .. }, _, Token { text: "0.5" | ".5" | "0.5f", .. }]
            )
        };
        tokens(&shader.text).windows(3).any(is_bias)
    });
    let is_light = |name: &str| {
        let mut uniforms = linked.bindings.uniforms.iter();
        uniforms.any(|(it, role)| it.name == name && matches!(role, Role::LightMatrix { .. }))
    };
    let flow = Flow::of(&linked.reachable);
    let places = flow.facts(map, Usage::Sampled).flat_map(|fact| &fact.others);
    let places = places.filter(|it| it.direct && it.through.iter().any(|it| is_light(&it.matrix)));
    let least = places.map(|it| it.scale).reduce(f64::min)?;
    [(1.0, !halves_by_matrix), (0.5, false)].into_iter().find(|it| it.0 == least).map(|it| it.1)
}

impl Light {
    /// Draws the scene through its own program, so that what that moves or discards casts truly.
    pub fn draw(&self, target: &Frame, scene: &mut dyn Drawable) -> Result<()> {
        target.clear(Vec4::ONE);
        target.gl.enable(glow::DEPTH_TEST);
        // Without this offset a surface would shade itself, in a shader that has no bias.
        target.gl.push_back();
        scene.draw(&target.seen_through(self.view, self.projection))
    }
}
