//! A cube shadow map: the distance from a point light to the nearest surface in each direction.
//!
//! One pass draws the scene's depth into six faces, and the next turns the depths into distances.

use std::f32::consts::FRAC_PI_2;

use anyhow::Result;
use glam::camera::rh::proj::opengl;
use glam::{DVec3, Mat4, UVec2, Vec3, Vec4};

use super::own::Own;
use super::{Channel, Input, Kind, Pass, Passes, Size};
use crate::gl::Variable;
use crate::lesson::{Frame, cube_face_views};
use crate::tools::bind::{Role, Space};
use crate::tools::driver::Sampling;
use crate::tools::glsl::flow::{Flow, Usage};
use crate::tools::glsl::names::Name;
use crate::tools::session::{Drawable, LinkedProgram, Session};

const DEPTHS: &str = "light depths";
const DISTANCES: &str = "light distances";
const SIDE: u32 = 512;

pub struct PointLight {
    /// From world space to the space of the light's uniform, with the light at the origin.
    view: Mat4,
    near: f32,
    far: f32,
    /// The distance that is stored as 1.
    unit: f64,
}

impl Passes {
    /// Adds the two passes, and gives the channel that reads them.
    pub(super) fn add_point_shadow(&mut self, linked: &LinkedProgram, map: &Variable) -> Channel {
        let reading = |sampler: &str, pass: &str| Channel {
            sampling: Sampling::NEAREST,
            ..Channel::new(sampler, Input::Pass(pass.into()))
        };
        // The shader may scale what it reads by a number, as well as by its far plane.
        let flow = Flow::of(&linked.reachable);
        let scale = flow.facts(&map.name, Usage::Compared).next().map_or(1.0, |it| it.own.scale);
        let (size, channels) = (Size::Faces(SIDE), vec![reading(Own::INPUT, DEPTHS)]);
        self.list.push(Pass { size, ..Pass::new(DEPTHS, Kind::LightDepths) });
        self.list.push(Pass { size, channels, ..Pass::new(DISTANCES, Kind::LightDistances) });
        self.distance_scale = scale;
        reading(&map.name, DISTANCES)
    }

    /// `None` where there is no cube shadow map.
    pub(super) fn point_light(&self, session: &Session, frame: &Frame) -> Option<PointLight> {
        self.index_of_kind(Kind::LightDepths)?;
        let linked = self.list[self.index_of_kind(Kind::Scene)?].program.as_ref()?;
        let frame = &frame.placed(session.variation.borrow().model);
        let (center, radius) = frame.camera.scene;
        let find =
            |is_it: fn(&Role) -> bool| linked.bindings.uniforms.iter().find(|it| is_it(&it.1));
        session.with_scene(linked, frame.into(), |scene| {
            let value = |(uniform, role): &(Variable, Role)| {
                let chosen = session.controls.borrow().chosen.get(&uniform.name).cloned();
                chosen.unwrap_or_else(|| scene.value(role, uniform))
            };
            let light = find(|role| matches!(role, Role::LightPosition(_)))?;
            let position = DVec3::from_slice(value(light).get(..3)?).as_vec3();
            let view =
                Mat4::from_translation(-position) * scene.between(Space::World, light.1.space()?);
            let far_plane = linked.bindings.uniforms.iter().find(|(uniform, role)| {
                *role == Role::Far
                    || matches!(role, Role::Distance { .. })
                        && Name::new(&uniform.name).is("far !fog")
            });
            let far_plane = far_plane.map_or(1.0, |it| value(it)[0]);
            let far = view.transform_point3(center).length() + 2.0 * radius;
            Some(PointLight { view, near: far / 500.0, far, unit: far_plane * self.distance_scale })
        })
    }
}

impl PointLight {
    /// The uniform of the pass that works out the distances.
    pub fn role(&self) -> (String, Role) {
        let numbers = [self.near.into(), self.far.into(), self.unit, SIDE.into()];
        ("pass_light".into(), Role::constant(&numbers))
    }

    pub fn draw(&self, target: &Frame, scene: &mut dyn Drawable) -> Result<()> {
        target.clear(Vec4::ONE);
        let projection = opengl::perspective(FRAC_PI_2, 1.0, self.near, self.far);
        for (view, face) in cube_face_views(Vec3::ZERO).into_iter().zip(0..) {
            let view = view * self.view;
            let (corner, size) = (SIDE * UVec2::new(face % 3, face / 3), UVec2::splat(SIDE));
            let face = Frame { corner, size, ..target.seen_through(view, projection) };
            face.bind();
            target.gl.enable(glow::DEPTH_TEST);
            target.gl.push_back();
            scene.draw(&face)?;
        }
        Ok(())
    }
}
