//! An instructor's program, with the values that it gets in each trial and the pictures that it draws.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result};
use glam::{UVec2, Vec2};

use super::case::{Case, Source, Sources};
use super::values::is_parameter;
use super::{Comparison, Fractions, TOLERANCE, Trial};
use crate::finding::Finding;
use crate::gl::{Gl, Scalar, Type, Variable};
use crate::picture::Picture;
use crate::tools::bind::{Image, Role, Sampler, without_indices};
use crate::tools::runner::{Config, Player, explain};
use crate::tools::session::{FrameInput, Inputs, LinkedProgram, Loading, Staging};

const SIZE: UVec2 = UVec2::new(256, 160);

/// Images that tell one sampler from another, and from none.
const IMAGES: [Image; 5] =
    [Image::Color, Image::SecondColor, Image::Noise, Image::Ramp, Image::Matcap];

pub struct Solution {
    pub(super) linked: Rc<LinkedProgram>,
    pub(super) uniforms: Vec<Uniform>,
    pub(super) cases: Vec<Case>,
    /// Trials that a task may or may not call for, each with the options that rule it out.
    pub(super) stricter: Vec<(Case, Guesses)>,
    /// What the trials cannot see.
    pub warnings: Vec<Finding>,
    /// `--bind` from a student's name to the solution's.
    pub(super) pairs: Vec<(String, String)>,
    /// What a submission is loaded with, once it has its shaders.
    pub inputs: Inputs,
}

/// A uniform of the solution, with all the elements of an array as one.
pub(super) struct Uniform {
    pub name: String,
    pub ty: Type,
    pub is_array: bool,
    pub role: Role,
    /// For a sampler, what it is shown.
    pub image: Option<Role>,
}

/// Names of which the meaning was guessed, each with the option that would state it.
pub(super) type Guesses = Vec<(String, Option<String>)>;

impl Solution {
    pub fn load(gl: &Gl, mut config: Config) -> Result<Self> {
        config.settings.samples = 1;
        let (size, start) = (config.settings.size.unwrap_or(SIZE), config.settings.time);
        let load = |config: &Config, earlier: Option<Player>| {
            let mut player = Player::new(gl, config.clone(), Loading::default());
            player.checks_names = false;
            earlier.iter().for_each(|earlier| player.session.inherit(&earlier.session));
            player.load(size, &FrameInput::new(start, None))?;
            let linked = player.session.programs().pop().context("the solution has no program")?;
            anyhow::Ok((player, linked))
        };
        // A first look says which names are the solution's, and what it wants to be drawn on.
        let told = config.inputs.roles.clone();
        config.inputs.roles.retain(|(_, role)| Role::named(role).is_some());
        let (first, linked) = load(&config, None)?;
        let bindings = &linked.bindings;
        let is_own = |name: &str| {
            let mut uniforms = bindings.uniforms.iter();
            uniforms.any(|(it, _)| without_indices(&it.name) == without_indices(name))
        };
        let is_pair = |(name, to): &(String, String)| is_own(to) && !is_own(name);
        let pairs = told.iter().filter(|it| is_pair(it)).cloned().collect();
        config.inputs.roles = told;
        config.inputs.roles.retain(|it| !is_pair(it) || Role::named(&it.1).is_some());
        config.inputs.staging = Some(Staging {
            subject: bindings.subject,
            stand_ins: bindings.stand_ins,
            light_distance: bindings.light_distance,
        });
        config.inputs.files.images.clear();
        let images = first.session.images_of(&linked).to_vec();
        let tuned = first.tuned.clone();
        let (mut player, linked) = load(&config, Some(first))?;

        let mut inputs = config.inputs;
        inputs.repairs = Some(linked.bindings.repairs.clone());
        let mut uniforms = uniforms_of(&linked, &inputs, &images);
        for Uniform { name, role, .. } in &mut uniforms {
            tuned.get(name).into_iter().for_each(|&value| *role = Role::constant(&[value]));
        }
        let mut solution = Self {
            linked,
            uniforms,
            cases: Vec::new(),
            stricter: Vec::new(),
            warnings: Vec::new(),
            pairs,
            inputs,
        };
        let own = solution.uniforms.iter().enumerate();
        let own: Sources = own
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
        let shows = |case: &Case| explain::is_visible(&case.picture, background);
        if explain::writes_no_color(&solution.linked) || !solution.cases.iter().any(shows) {
            let blank =
                Finding::error("the solution shows nothing, so any empty picture would pass")
                    .help("look at it with `glprimer view`, and give it what it lacks with --set");
            return Err(blank.in_file(&solution.linked.shaders[0].name).into());
        }
        let mut draw = |case: &Case| solution.draw(case, &mut player, &solution.linked, &own);
        let (stricter, warnings) = (solution.stricter(&mut draw)?, solution.idle(&mut draw)?);
        Ok(Self { stricter, warnings, ..solution })
    }

    /// A direction may come with any length, and a grey image in colour. Only the task says.
    fn stricter(
        &self,
        draw: &mut impl FnMut(&Case) -> Result<Picture>,
    ) -> Result<Vec<(Case, Guesses)>> {
        let mut stricter = Vec::new();
        let mut grey = Guesses::new();
        for (index, Uniform { name, role, image, .. }) in self.open_uniforms() {
            if matches!(role, Role::ToLight(_) | Role::LightDirection(_)) {
                let mut case = self.cases[1].clone();
                case.numbers[index].values_mut().flatten().for_each(|number| *number *= 2.5);
                if Comparison::new(&draw(&case)?, &case.picture, TOLERANCE).agrees() {
                    stricter
                        .push((case, vec![(name.clone(), Some(format!("--set {name}=X,Y,Z")))]));
                }
            } else if image.as_ref().is_some_and(is_grey) {
                grey.push((name.clone(), Some(format!("--texture {name}=FILE"))));
            }
        }
        if !grey.is_empty() {
            let case = Case { is_in_color: true, ..self.cases[1].clone() };
            stricter.push((Case { picture: draw(&case)?, ..case }, grey));
        }
        Ok(stricter)
    }

    /// A warning for each uniform that could have had the value of another trial, in every trial.
    fn idle(&self, draw: &mut impl FnMut(&Case) -> Result<Picture>) -> Result<Vec<Finding>> {
        let mut warnings = Vec::new();
        'uniforms: for (index, uniform) in
            self.open_uniforms().filter(|(_, it)| is_parameter(&it.role))
        {
            for [before, case] in self.cases.array_windows() {
                let mut case = case.clone();
                case.numbers[index].clone_from(&before.numbers[index]);
                if !Comparison::new(&draw(&case)?, &case.picture, TOLERANCE).agrees() {
                    continue 'uniforms;
                }
            }
            let name = &uniform.name;
            let idle =
                format!("`{name}` changes no trial's picture, so a mistake with it could pass");
            let advice = "use --set to give it, or what hides it, a value at which it shows";
            warnings.push(Finding::warning(idle).help(advice));
        }
        Ok(warnings)
    }

    /// Whether `--set` gives a value to a uniform, or to any of its elements.
    pub(super) fn is_set(&self, name: &str) -> bool {
        self.inputs.values.iter().any(|(set, _)| without_indices(set) == name)
    }

    /// Those that the instructor has not set.
    fn open_uniforms(&self) -> impl Iterator<Item = (usize, &Uniform)> {
        let is_read = |name: &str| self.linked.bindings.basis(name).is_some();
        self.uniforms
            .iter()
            .enumerate()
            .filter(move |(_, it)| !self.is_set(&it.name) && is_read(&it.name))
    }
}

pub(super) fn is_color_map(role: &Role) -> bool {
    matches!(role, Role::Image(image) if image.is_color())
}

pub(super) fn is_grey(image: &Role) -> bool {
    matches!(image, Role::Image(Image::Noise | Image::Height | Image::Specular))
}

/// `images` are those on the command line that name no sampler, each with the one that it goes to.
fn uniforms_of(
    linked: &LinkedProgram,
    inputs: &Inputs,
    images: &[(String, PathBuf)],
) -> Vec<Uniform> {
    let mut uniforms: Vec<Uniform> = Vec::new();
    for (Variable { name, ty, len }, role) in &linked.bindings.uniforms {
        let is_array = *len > 1 || name.contains('[');
        let name = without_indices(name);
        if uniforms.iter().all(|known| known.name != name) {
            uniforms.push(Uniform { name, ty: *ty, is_array, role: role.clone(), image: None });
        }
    }
    let mut samplers: Vec<_> = uniforms.iter_mut().filter(|it| it.ty.is_sampler()).collect();
    samplers.sort_by_key(|it| !is_color_map(&it.role));
    let mut shown = Vec::new();
    for sampler in samplers {
        let named = inputs.textures.iter().rfind(|(name, _)| *name == sampler.name);
        let is_plain = matches!(sampler.role, Role::Image(image) if image.is_uniform());
        let needs_another = (is_plain || shown.contains(&sampler.role))
            && Sampler::of(sampler.ty) == Some(Sampler::PLAIN);
        let another = IMAGES.map(Role::Image).into_iter().find(|image| !shown.contains(image));
        let image = named.or(images.iter().find(|(name, _)| without_indices(name) == sampler.name));
        let image = image.map(|(_, path)| Role::File(path.clone()));
        let image = image.or(another.filter(|_| needs_another)).unwrap_or(sampler.role.clone());
        sampler.image = Some(shown.push_mut(image).clone());
    }
    uniforms
}
