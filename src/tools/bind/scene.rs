//! The value of each role at one moment.

use glam::{DVec2, Mat4, UVec2, Vec2, Vec3, Vec4};

use super::{Lamp, Role, Space, Transform, first_index};
use crate::camera::Camera;
use crate::gl::Variable;
use crate::mesh::Material;

/// Where the first few lights stand, in eye space and in units of the camera's distance, and how
/// bright they are. The first is over the viewer's right shoulder. Any further ones are off.
const LIGHTS: [(Vec3, f64); 3] = [
    (Vec3::new(0.6, 0.8, 0.2), 1.0),
    (Vec3::new(-1.2, 0.2, -0.1), 0.25),
    (Vec3::new(0.2, -1.3, -0.2), 0.1),
];

/// What changes by itself. It is asked only if the shader needs it, so that a still picture rests.
pub trait Clock {
    fn seconds(&self) -> f64;
    /// In pixels from the bottom left, or `None` if it has not moved.
    fn pointer(&self) -> Option<Vec2>;
    /// The number of this frame, and the seconds since the one before.
    fn frame(&self) -> (f64, f64);
    /// Where the pointer last was with the button down, and then where the button went down. All is
    /// zero until a click. `z` is negative once the button is up, and `w` after the click's frame.
    fn drag(&self) -> Vec4;
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub model: Mat4,
    pub view: Mat4,
    pub projection: Mat4,
    pub camera: Camera,
    /// The near and the far plane.
    pub depth_range: (f32, f32),
    pub size: UVec2,
    /// How far the lights stand from the camera's target, where 1 is the usual distance.
    pub light_distance: f32,
    /// Where the pointer rests until it is moved, from 0 to 1.
    pub resting_pointer: Vec2,
    pub material: &'a Material,
    pub lamp: Lamp,
    pub clock: &'a dyn Clock,
}

impl Scene<'_> {
    /// The numbers for a uniform, for every element if it is an array.
    pub fn value(&self, role: &Role, uniform: &Variable) -> Vec<f64> {
        // `lights[2].color` is as much the third of its kind as the third element of `colors` is.
        let first = first_index(&uniform.name);
        let element = |index: usize| {
            let numbers = self.element(role, uniform, first + index);
            numbers.into_iter().cycle().take(uniform.ty.components())
        };
        (0..uniform.len).flat_map(element).collect()
    }

    /// The position of a light in eye space.
    pub fn light(&self, index: usize) -> Vec3 {
        // It is above the viewer even where a host's eye space has y pointing down.
        let usual =
            LIGHTS[index % LIGHTS.len()].0 * Vec3::new(1.0, self.projection.y_axis.y.signum(), 1.0);
        (usual * self.light_distance + Vec3::Z * (self.light_distance - 1.0)) * self.distance()
    }

    fn element(&self, role: &Role, uniform: &Variable, index: usize) -> Vec<f64> {
        let four = |vector: Vec4| vector.as_dvec4().to_array().to_vec();
        let from_eye = |space, vector: Vec4| self.between(Space::Eye, space) * vector;
        let to_light = self.light(index) - Vec3::NEG_Z * self.distance();
        let direction =
            |space, way: Vec3| four(from_eye(space, way.extend(0.0)).normalize_or_zero());
        let (size, material) = (self.size.as_dvec2(), self.material);
        let pointer = || self.clock.pointer().unwrap_or(self.size.as_vec2() * self.resting_pointer);
        match *role {
            Role::Matrix(transform) => fit(self.matrix(transform), uniform),
            Role::LightMatrix { from, biased } => fit(self.light_matrix(from, biased), uniform),
            Role::ViewportMatrix => {
                let half = (self.size.as_vec2() / 2.0).extend(0.5);
                fit(Mat4::from_translation(half) * Mat4::from_scale(half), uniform)
            }
            Role::CameraPosition(space) => four(from_eye(space, Vec4::W)),
            Role::CameraAxis(axis) => {
                direction(Space::World, [Vec3::X, Vec3::Y, Vec3::NEG_Z][axis])
            }
            Role::Near => vec![self.depth_range.0.into()],
            Role::Far => vec![self.depth_range.1.into()],
            Role::Target(space) => {
                four(self.between(Space::World, space) * self.camera.target.extend(1.0))
            }
            Role::LightPosition(space) => four(from_eye(space, self.light(index).extend(1.0))),
            Role::ToLight(space) => direction(space, to_light),
            Role::LightDirection(space) => direction(space, -to_light),
            Role::Light { strength, falloff } => {
                let share = LIGHTS.get(index).map_or(0.0, |(_, share)| *share);
                let grey =
                    strength * share * f64::from(0.85 * to_light.length()).powi(falloff.into());
                vec![grey, grey, grey, 1.0]
            }
            Role::Distance { factor, power } => {
                vec![(factor * f64::from(self.distance())).powi(power)]
            }
            Role::Tint if material.name.is_empty() => vec![1.0],
            Role::Diffuse | Role::Tint => four(material.diffuse.extend(material.opacity)),
            Role::Specular => four(material.specular.extend(1.0)),
            Role::Emission => four(material.emission.extend(1.0)),
            Role::Shininess => vec![material.shininess.max(1.0).into()],
            Role::Opacity => vec![material.opacity.into()],
            Role::Roughness => vec![material.roughness.into()],
            Role::Metallic => vec![material.metallic.into()],
            Role::Unlit => vec![material.unlit.into()],
            Role::Time(rate) => vec![self.clock.seconds() * rate],
            Role::FrameNumber => vec![self.clock.frame().0],
            Role::TimeStep => vec![self.clock.frame().1],
            Role::FrameRate => vec![self.clock.frame().1.recip()],
            // So that pictures repeat, the clock starts at noon on 1 January 2024.
            Role::Date => {
                vec![2024.0, 0.0, 1.0, (43200.0 + self.clock.seconds()).rem_euclid(86400.0)]
            }
            // As Shadertoy has it for three components, and as a viewport for four.
            Role::Resolution
                if uniform.ty.rows == 4 && uniform.name.to_lowercase().contains("viewport") =>
            {
                vec![0.0, 0.0, size.x, size.y]
            }
            // As PixiJS has a size and a corner.
            Role::Resolution if uniform.name.ends_with("Area") => vec![size.x, size.y, 0.0, 0.0],
            // As PixiJS and libretro have it.
            Role::Resolution if uniform.ty.rows == 4 && uniform.name.ends_with("Size") => {
                vec![size.x, size.y, size.x.recip(), size.y.recip()]
            }
            Role::Resolution | Role::ImageSize(_) => vec![size.x, size.y, 1.0, 1.0],
            Role::Middle => (size / 2.0).to_array().into(),
            Role::Width => vec![size.x],
            Role::Height => vec![size.y],
            Role::Aspect => vec![size.x / size.y, 1.0],
            Role::Texel | Role::ImageTexel => size.recip().to_array().to_vec(),
            Role::Mouse => four(pointer().extend(0.0).extend(0.0)),
            Role::MouseFraction => four((pointer() / self.size.as_vec2()).extend(0.0).extend(0.0)),
            Role::MouseDrag => four(self.clock.drag()),
            Role::Shares => vec![1.0 / uniform.len as f64],
            Role::Taps => {
                // A sunflower's seeds cover a disc evenly.
                let reach = (index as f64 / uniform.len as f64).sqrt();
                let tap = DVec2::from_angle(2.4 * index as f64) * reach;
                let tap = if uniform.ty.rows == 2 {
                    (4.0 * tap / size).extend(0.0)
                } else {
                    tap.extend(0.5)
                };
                tap.to_array().to_vec()
            }
            Role::Constant(ref numbers) | Role::Initializer(ref numbers) => numbers.clone(),
            Role::Attribute(_) | Role::Image(_) | Role::File(_) => vec![0.0],
        }
    }

    fn distance(&self) -> f32 {
        self.camera.eye.distance(self.camera.target)
    }

    pub fn between(&self, from: Space, to: Space) -> Mat4 {
        let steps = [self.model, self.view, self.projection];
        let steps = steps[from.min(to) as usize..from.max(to) as usize].iter();
        let product = steps.rev().copied().reduce(|a, b| a * b).unwrap_or(Mat4::IDENTITY);
        if from > to { product.inverse() } else { product }
    }

    fn matrix(&self, Transform { from, to, transposed }: Transform) -> Mat4 {
        let matrix = self.between(from, to);
        if transposed { matrix.transpose() } else { matrix }
    }

    fn light_matrix(&self, from: Space, biased: bool) -> Mat4 {
        let place = self.between(Space::Eye, Space::World).transform_point3(self.light(0));
        let light = Camera { scene: self.camera.scene, ..Camera::new(place, self.camera.target) };
        let bias = Mat4::from_translation(Vec3::splat(0.5)) * Mat4::from_scale(Vec3::splat(0.5));
        let bias = if biased { bias } else { Mat4::IDENTITY };
        bias * light.projection(1.0) * light.view() * self.between(from, Space::World)
    }
}

/// The top left corner of a matrix, as large as the uniform.
fn fit(matrix: Mat4, uniform: &Variable) -> Vec<f64> {
    let columns = matrix.as_dmat4().to_cols_array_2d().into_iter().take(uniform.ty.columns);
    columns.flat_map(|column| column.into_iter().take(uniform.ty.rows)).collect()
}
