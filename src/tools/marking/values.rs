//! Other values for a trial. They stay near the usual ones, at which the solution shows its effect.

use glam::{DVec3, Mat4, Quat, Vec3};

use super::Fractions;
use crate::gl::{Scalar, Type};
use crate::mesh::Material;
use crate::tools::bind::{Lamp, Role, Transform};

/// Whether a uniform of this role is a program's to choose. The others follow from the scene.
pub fn is_parameter(role: &Role) -> bool {
    let is_chosen = matches!(
        role,
        Role::Constant(_) | Role::Initializer(_) | Role::Matrix(Transform::IDENTITY)
    );
    is_chosen
        || role.is_of_material()
        || matches!(role, Role::Light { .. } | Role::Distance { .. })
        || matches!(role, Role::Shares | Role::Taps)
}

pub struct Values {
    fractions: Fractions,
    trial: usize,
    /// How many whole numbers and switches have had a value.
    wholes: usize,
    /// The largest whole number that is safe as the length of a loop over an array.
    largest_count: f64,
    /// From the camera to what it looks at.
    distance: f64,
}

impl Values {
    pub fn new(trial: usize, largest_count: f64, distance: f32) -> Self {
        let fractions = Fractions::for_trial(trial);
        Self { fractions, trial, wholes: 0, largest_count, distance: distance.into() }
    }

    /// Changes one element of a uniform.
    pub fn vary(&mut self, numbers: &mut [f64], role: &Role, ty: Type) {
        let length = numbers.iter().map(|number| number * number).sum::<f64>().sqrt();
        let is_direction = matches!(role, Role::ToLight(_) | Role::LightDirection(_))
            || matches!(role, Role::Constant(_))
                && (2..=3).contains(&numbers.len())
                && (length - 1.0).abs() < 1e-3;
        match ty.scalar {
            _ if matches!(role, Role::LightPosition(_)) => {
                let reach = 0.12 * self.distance;
                numbers
                    .iter_mut()
                    .take(3)
                    .for_each(|number| *number += self.between(-reach, reach));
            }
            _ if !is_direction && !is_parameter(role) => {}
            Scalar::Bool | Scalar::Int | Scalar::Uint => {
                numbers.iter_mut().for_each(|number| *number = self.whole(*number, ty.scalar));
            }
            _ if is_direction => {
                let size = numbers.len().min(3);
                let numbers = &mut numbers[..size];
                numbers.iter_mut().for_each(|number| *number += self.between(0.02, 0.25));
                let length = numbers.iter().map(|number| number * number).sum::<f64>().sqrt();
                numbers.iter_mut().for_each(|number| *number /= length);
            }
            // The last row of a matrix stays, so that a point keeps its w.
            _ if ty.columns > 1 => (numbers.chunks_mut(ty.rows))
                .flat_map(|column| column.iter_mut().take(ty.rows.max(3) - 1))
                .for_each(|number| *number += self.between(-0.15, 0.15)),
            _ => numbers.iter_mut().for_each(|number| *number = self.number(*number, ty.rows > 2)),
        }
    }

    /// Turns, moves and unevenly scales a mesh within its bounds. What is flat stays in its plane.
    pub fn model(&mut self, bounds: Option<(Vec3, f32)>) -> Mat4 {
        let (center, radius) = bounds.unwrap_or((Vec3::ZERO, 1.0));
        let (mut turn, mut shift) = (self.vector(-0.7, 0.7), self.vector(0.08, 0.2) * radius);
        if bounds.is_none() {
            (turn, shift) = (Vec3::Z * turn.z, shift.with_z(0.0));
        }
        let mut scale = [1.05, 0.6, 0.8];
        scale.rotate_left(self.trial % 3);
        let rotation = Quat::from_scaled_axis(turn);
        Mat4::from_scale_rotation_translation(scale.into(), rotation, center + shift)
            * Mat4::from_translation(-center)
    }

    /// For the built-ins of GLSL 1.x.
    pub fn material_and_lamp(&mut self) -> (Material, Lamp) {
        let material = Material {
            ambient: self.vector(0.2, 0.6),
            diffuse: self.vector(0.3, 0.8),
            specular: self.vector(0.3, 0.9),
            emission: self.vector(0.02, 0.1),
            shininess: self.number(32.0, false) as f32,
            ..Material::default()
        };
        let [ambient, diffuse, specular] =
            [(0.1, 0.4), (0.5, 1.0), (0.5, 1.0)].map(|(least, most)| self.vector(least, most));
        (material, Lamp { position: None, ambient, diffuse, specular })
    }

    fn number(&mut self, usual: f64, is_color: bool) -> f64 {
        match usual {
            0.0 => self.between(0.03, 0.25),
            _ if is_color => usual * self.between(0.35, 1.0),
            // The cosines of a spotlight's inner and outer edges must stay in order.
            0.95..1.0 => 1.0 - (1.0 - usual) * self.between(0.75, 1.3),
            // Whole, since one program's exponent is a float where another's is an int.
            8.0.. => (usual * self.between(0.25, 2.0)).round(),
            _ => usual * self.between(0.7, 1.3),
        }
    }

    /// Switches count in binary from one trial to the next, so that they meet in all combinations.
    fn whole(&mut self, usual: f64, scalar: Scalar) -> f64 {
        let step = self.trial >> (self.wholes % 3);
        self.wholes += 1;
        if scalar == Scalar::Bool {
            return (usual + step as f64) % 2.0;
        }
        let least = (usual - 1.0).max(0.0).min(usual);
        let number = least + (usual - least + step as f64) % 4.0;
        number.min(self.largest_count.max(usual))
    }

    fn vector(&mut self, least: f64, most: f64) -> Vec3 {
        DVec3::from([(); 3].map(|()| self.between(least, most))).as_vec3()
    }

    fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.fractions.take()
    }
}
