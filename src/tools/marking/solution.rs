//! An instructor's program, with the values that it gets in each trial and the pictures that it draws.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context, Result};
use glam::{Mat4, UVec2, Vec2};

use super::values::Values;
use super::{Fractions, Trial};
use crate::finding::Finding;
use crate::gl::{Gl, Scalar, Type, Variable};
use crate::mesh::Material;
use crate::picture::Picture;
use crate::tools::bind::{
    Image, Repair, Role, Sampler, Scene, Space, first_index, without_indices,
};
use crate::tools::runner::{Config, Player, explain};
use crate::tools::session::{FrameInput, Inputs, LinkedProgram, Loading, Staging, Variation};

const SIZE: UVec2 = UVec2::new(256, 160);

/// Images that tell one sampler from another, and from none.
const IMAGES: [Image; 5] =
    [Image::Color, Image::SecondColor, Image::Noise, Image::Ramp, Image::Matcap];

pub struct Solution {
    pub(super) linked: Rc<LinkedProgram>,
    pub(super) uniforms: Vec<Uniform>,
    pub(super) cases: Vec<Case>,
    /// `--bind` from a student's name to the solution's.
    pub(super) pairs: Vec<(String, String)>,
    /// What a submission is loaded with, once it has its shaders.
    pub inputs: Inputs,
}

/// A uniform of the solution, with all the elements of an array as one.
pub(super) struct Uniform {
    pub name: String,
    pub ty: Type,
    pub role: Role,
    /// For a sampler, what it is shown.
    pub image: Option<Role>,
}

/// A trial, with all that the solution got and drew in it.
pub(super) struct Case {
    trial: Trial,
    variation: Variation,
    /// For each uniform and each of its elements.
    numbers: Vec<HashMap<usize, Vec<f64>>>,
    /// From world space to each of model, world and eye space.
    from_world: [Mat4; 3],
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

impl Solution {
    pub fn load(gl: &Gl, mut config: Config) -> Result<Self> {
        config.settings.samples = 1;
        let (size, start) = (config.settings.size.unwrap_or(SIZE), config.settings.time);
        let load = |config: &Config| {
            let mut player = Player::new(gl, config.clone(), Loading::default());
            player.checks_names = false;
            player.load(size, &FrameInput::new(start, None))?;
            let linked = player.session.programs().pop().context("the solution has no program")?;
            anyhow::Ok((player, linked))
        };
        // A first look says which names are the solution's, and what it wants to be drawn on.
        let told = config.inputs.roles.clone();
        config.inputs.roles.retain(|(_, role)| Role::named(role).is_some());
        let (first, linked) = load(&config)?;
        let bindings = &linked.bindings;
        let is_own = |name: &str| bindings.basis(name).is_some();
        let (pairs, roles) = told.into_iter().partition(|(name, to)| is_own(to) && !is_own(name));
        config.inputs.roles = roles;
        config.inputs.staging =
            Some(Staging { subject: bindings.subject, far_lights: bindings.far_lights });
        let images = std::mem::take(&mut config.inputs.files.images);
        drop(first);
        let (mut player, linked) = load(&config)?;

        let mut inputs = config.inputs;
        inputs.repairs = Some(linked.bindings.repairs.clone());
        let uniforms = uniforms_of(&linked, &inputs, images.into_iter().map(Role::File));
        let mut solution = Self { linked, uniforms, cases: Vec::new(), pairs, inputs };
        let own = solution.uniforms.iter().enumerate();
        let own: HashMap<_, _> = own
            .map(|(index, it)| (it.name.clone(), Source::Solution(index, it.role.clone())))
            .collect();

        let mut trials: Vec<_> = Trial::all(player.camera(size)).collect();
        if solution.uniforms.iter().any(|it| matches!(it.ty.scalar, Scalar::Bool | Scalar::Int)) {
            trials.extend_from_within(1..);
        }
        let bounds = player.session.record().framed.first().map(|mesh| mesh.bounds());
        for (number, mut trial) in trials.into_iter().enumerate() {
            // The shape changes too, for a program that has the size written into it.
            trial.size = size - UVec2::X * (size.x / 8 * (number as u32 % 2));
            trial.time += start;
            let mut fractions = Fractions::for_trial(number);
            let place = Vec2::from([(); 2].map(|()| 0.2 + 0.6 * fractions.take() as f32));
            trial.mouse = Some(place * trial.size.as_vec2());
            let mut case = solution.case(number, trial, bounds);
            case.picture = solution.draw(&case, &mut player, &solution.linked, &own)?;
            solution.cases.push(case);
        }
        let background = player.config.settings.background;
        if !solution.cases.iter().any(|case| explain::is_visible(&case.picture, background)) {
            let blank =
                Finding::error("the solution shows nothing, so any empty picture would pass")
                    .help("look at it with `glprimer view`, and give it what it lacks with --set");
            return Err(blank.in_file(&solution.linked.shaders[0].name).into());
        }
        Ok(solution)
    }

    pub fn size(&self) -> UVec2 {
        self.cases[0].trial.size
    }

    /// The values for one trial. The first has the usual ones.
    fn case(&self, number: usize, trial: Trial, bounds: Option<(glam::Vec3, f32)>) -> Case {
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
            // A solution with no model matrix cannot say where one belongs.
            if !bindings.repairs.contains(&Repair::Model) {
                variation.model = values.model(bounds);
            }
            let (material, lamp) = values.material_and_lamp();
            (variation.material, variation.lamp) = (Some(material), lamp);
        }
        let scene = Scene {
            model: variation.model,
            view: camera.view(),
            projection: camera.projection(trial.size.x as f32 / trial.size.y as f32),
            camera,
            size: trial.size,
            far_lights: bindings.far_lights,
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
            picture: Picture::from_fn(0, 0, |_, _| [0; 4]),
        }
    }

    /// Draws a program in one trial. `sources` goes by names without their indices.
    pub(super) fn draw(
        &self,
        case: &Case,
        player: &mut Player,
        linked: &LinkedProgram,
        sources: &HashMap<String, Source>,
    ) -> Result<Picture> {
        let (mut trial, mut variation) = (case.trial.clone(), case.variation.clone());
        trial.values.clone_from(&self.inputs.values);
        for (variable, _) in &linked.bindings.uniforms {
            let role = match sources.get(&without_indices(&variable.name)) {
                None => continue,
                Some(Source::Scene(role)) => role,
                Some(Source::Solution(index, role)) => match &self.uniforms[*index].image {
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
                let mut vector = to * from.inverse() * glam::DVec4::from_slice(&numbers);
                if is_direction {
                    let is_reversed = own.in_space(Space::World) != role.in_space(Space::World);
                    vector = vector.normalize_or_zero() * if is_reversed { -1.0 } else { 1.0 };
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

/// `spare` are the images on the command line that name no sampler.
fn uniforms_of(
    linked: &LinkedProgram,
    inputs: &Inputs,
    mut spare: impl Iterator<Item = Role>,
) -> Vec<Uniform> {
    let mut uniforms: Vec<Uniform> = Vec::new();
    for (Variable { name, ty, .. }, role) in &linked.bindings.uniforms {
        let name = without_indices(name);
        if uniforms.iter().all(|known| known.name != name) {
            uniforms.push(Uniform { name, ty: *ty, role: role.clone(), image: None });
        }
    }
    let mut samplers: Vec<_> = uniforms.iter_mut().filter(|it| it.ty.is_sampler()).collect();
    samplers.sort_by_key(|it| !matches!(it.role, Role::Image(Image::Color | Image::SecondColor)));
    let mut shown = Vec::new();
    for sampler in samplers {
        let named = inputs.textures.iter().rfind(|(name, _)| *name == sampler.name);
        let is_plain =
            matches!(sampler.role, Role::Image(Image::White | Image::Grey | Image::Black));
        let needs_another = (is_plain || shown.contains(&sampler.role))
            && Sampler::of(sampler.ty) == Some(Sampler::PLAIN);
        let another = IMAGES.map(Role::Image).into_iter().find(|image| !shown.contains(image));
        let image = named.map(|(_, path)| Role::File(path.clone())).or_else(|| spare.next());
        let image = image.or(another.filter(|_| needs_another)).unwrap_or(sampler.role.clone());
        sampler.image = Some(shown.push_mut(image).clone());
    }
    uniforms
}

fn indices(variable: &Variable) -> std::ops::Range<usize> {
    first_index(&variable.name)..first_index(&variable.name) + variable.len
}
