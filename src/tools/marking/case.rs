//! The values of one trial, and how a program that has other names gets them.

use std::collections::HashMap;

use anyhow::Result;
use glam::{DVec4, Mat4, Vec3};

use super::Trial;
use super::solution::{Solution, Uniform, is_grey};
use super::values::Values;
use crate::gl::{Scalar, Variable};
use crate::mesh::Material;
use crate::picture::Picture;
use crate::tools::bind::{Image, Repair, Role, Scene, Space, first_index, without_indices};
use crate::tools::runner::Player;
use crate::tools::session::{FrameInput, LinkedProgram, Variation};

/// A trial, with all that the solution got and drew in it.
#[derive(Clone)]
pub(super) struct Case {
    pub trial: Trial,
    pub variation: Variation,
    /// For each uniform and each of its elements.
    pub numbers: Vec<HashMap<usize, Vec<f64>>>,
    /// From world space to each of model, world and eye space.
    pub from_world: [Mat4; 3],
    /// Whether each grey image is replaced by one in colour.
    pub is_in_color: bool,
    pub picture: Picture,
}

/// Where a uniform's value comes from.
#[derive(Clone, PartialEq)]
pub(super) enum Source {
    /// This uniform of the solution, as this role has it: perhaps in another space, or reversed.
    Solution(usize, Role),
    /// The scene, as for any program.
    Scene(Role),
}

/// For each uniform, by its name without indices.
pub(super) type Sources = HashMap<String, Source>;

impl Source {
    pub fn index(&self) -> Option<usize> {
        if let Self::Solution(index, _) = self { Some(*index) } else { None }
    }
}

impl Solution {
    /// The values for one trial. The first has the usual ones.
    pub(super) fn case(&self, number: usize, trial: Trial, bounds: Option<(Vec3, f32)>) -> Case {
        let (bindings, camera) = (&self.linked.bindings, trial.camera);
        let elements = |name: &str| {
            let all = bindings.uniforms.iter().map(|(variable, _)| variable);
            let own = all.filter(|variable| without_indices(&variable.name) == name);
            own.flat_map(|it| indices(it).map(move |index| (it, index))).collect::<Vec<_>>()
        };
        let lengths = self.uniforms.iter().map(|uniform| elements(&uniform.name).len());
        let shortest = lengths.filter(|length| *length > 1).min().unwrap_or(usize::MAX);
        let mut values = Values::new(number, shortest as f64, camera.eye.distance(camera.target));

        let mut variation = Variation { material: Some(Material::default()), ..Default::default() };
        if number > 0 {
            // A solution with no model matrix cannot say where one belongs, and a quad that
            // glprimer's own vertex shader places must go on filling the picture.
            let fills = bounds.is_none() && bindings.repairs.contains(&Repair::VertexShader);
            if !bindings.repairs.contains(&Repair::Model) && !fills {
                variation.model = values.model(bounds);
            }
            let (material, lamp) = values.material_and_lamp();
            (variation.material, variation.lamp) = (Some(material), lamp);
        }
        let scene = Scene {
            resting_pointer: glam::Vec2::splat(0.5),
            depth_range: camera.depth_range(),
            model: variation.model,
            view: camera.view(),
            projection: camera.projection(trial.size.x as f32 / trial.size.y as f32),
            camera,
            size: trial.size,
            light_distance: bindings.light_distance,
            material: &Material::default(),
            lamp: variation.lamp,
            clock: &FrameInput::new(trial.time, trial.mouse),
        };
        let mut numbers_of = |Uniform { name, ty, role, .. }: &Uniform| {
            let mut all = HashMap::new();
            for (variable, index) in elements(name) {
                let usual = scene.value(role, variable);
                let nth = index - first_index(&variable.name);
                let mut numbers = usual.chunks(ty.components()).nth(nth).unwrap_or(&[]).to_vec();
                if number > 0 {
                    values.vary(&mut numbers, role, *ty);
                }
                all.insert(index, numbers);
            }
            // What the instructor has set stays as it is.
            for (set, numbers) in &self.inputs.values {
                let given = numbers.chunks(ty.components()).map(<[f64]>::to_vec);
                all.extend(
                    (first_index(set)..).zip(given).filter(|_| without_indices(set) == *name),
                );
            }
            all
        };
        let numbers = self.uniforms.iter().map(&mut numbers_of).collect();
        let from_world =
            [Space::Model, Space::World, Space::Eye].map(|to| scene.between(Space::World, to));
        Case {
            trial,
            variation,
            numbers,
            from_world,
            is_in_color: false,
            picture: Picture::from_fn(0, 0, |_, _| [0; 4]),
        }
    }

    /// Draws a program in one trial.
    pub(super) fn draw(
        &self,
        case: &Case,
        player: &mut Player,
        linked: &LinkedProgram,
        sources: &Sources,
    ) -> Result<Picture> {
        let (mut trial, mut variation) = (case.trial.clone(), case.variation.clone());
        trial.values.clone_from(&self.inputs.values);
        for (variable, _) in &linked.bindings.uniforms {
            let role = match sources.get(&without_indices(&variable.name)) {
                None => continue,
                Some(Source::Scene(role)) => role,
                Some(Source::Solution(index, role)) => match &self.uniforms[*index].image {
                    Some(image) if case.is_in_color && is_grey(image) => &Role::Image(Image::Color),
                    Some(image) => image,
                    // These depend on the draw: a quad has no camera, and an image has its size.
                    None if matches!(role, Role::ImageSize(_)) => continue,
                    None if matches!(role, Role::Matrix(matrix) if matrix.from != matrix.to) => {
                        role
                    }
                    None => {
                        let numbers = self.numbers(case, *index, role, variable);
                        trial.values.push((variable.name.clone(), numbers));
                        continue;
                    }
                },
            };
            variation.roles.insert(variable.name.clone(), role.clone());
        }
        player.session.variation.replace(variation.into());
        trial.draw(player)
    }

    /// The numbers of one of the solution's uniforms, as a variable of that role takes them.
    fn numbers(&self, case: &Case, index: usize, role: &Role, variable: &Variable) -> Vec<f64> {
        let own = &self.uniforms[index].role;
        let is_direction = matches!(own, Role::ToLight(_) | Role::LightDirection(_));
        let element = |element| {
            let mut numbers = case.numbers[index].get(&element).cloned().unwrap_or(vec![0.0; 16]);
            numbers.resize(numbers.len().max(4), f64::from(!is_direction));
            if let Some((from, to)) = own.space().zip(role.space()).filter(|_| own != role) {
                let [from, to] = [from, to].map(|space| case.from_world[space as usize].as_dmat4());
                let mut vector = to * from.inverse() * DVec4::from_slice(&numbers);
                if !own.is_same_in_any_space(role) {
                    vector = -vector;
                }
                numbers = vector.to_array().to_vec();
            }
            let is_whole = !matches!(variable.ty.scalar, Scalar::Float | Scalar::Double);
            let numbers = numbers.into_iter().take(variable.ty.components());
            numbers.map(move |number| if is_whole { number.round() } else { number })
        };
        indices(variable).flat_map(element).collect()
    }
}

fn indices(variable: &Variable) -> std::ops::Range<usize> {
    first_index(&variable.name)..first_index(&variable.name) + variable.len
}
