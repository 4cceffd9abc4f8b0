//! What each attribute and uniform means, for shaders that no lesson was written for.
//!
//! [`Bindings::new`] gives each input a [`Role`], and a [`Scene`] gives each role its value.

mod fixed;
mod grade;
mod guess;
mod host;
mod image;
mod image_files;
pub mod layers;
mod open;
mod primitive;
mod repair;
mod role;
mod scene;
mod stand_ins;
mod subject;
mod table;
mod unsupplied;
mod video;

pub use fixed::{Lamp, ported_location, ported_locations};
pub use grade::{Blur, Grade};
pub use guess::{Basis, first_index, without_indices};
pub use image::{Sampler, Textures};
pub use image_files::share_images;
pub use open::OpenUniform;
pub use primitive::Primitive;
pub use repair::{Repair, Repairs};
pub use role::{Attribute, Image, Role, Space, Transform};
pub use scene::{Clock, Scene};
pub use stand_ins::{Cutout, Shape, StandIns};
pub use subject::Subject;
pub use video::Plane;

use crate::finding::{Finding, Level};
use crate::gl::classic::ClientArray;
use crate::gl::{self, Gl, Variable};
use crate::tools::driver::Block;
use crate::tools::glsl::{self, Stage};
use guess::Guesser;

/// How an attribute is fed.
#[derive(Clone, Copy, Debug)]
pub enum Slot {
    Location(u32),
    BuiltIn(ClientArray),
}

#[derive(Clone, Debug)]
pub struct Input {
    pub name: String,
    pub ty: gl::Type,
    pub slot: Slot,
    /// The mesh's values that it reads, if it reads any.
    pub role: Option<Attribute>,
    /// What it is where the mesh has none, column after column.
    pub otherwise: Vec<f64>,
}

pub struct Bindings {
    pub attributes: Vec<Input>,
    /// In the order of their declarations.
    pub uniforms: Vec<(Variable, Role)>,
    /// The `ff_` uniforms, which stand for the state of the fixed-function pipeline.
    pub fixed: Vec<Variable>,
    pub blocks: Vec<Block>,
    pub primitive: Primitive,
    /// The function for each stage's subroutine uniform.
    pub subroutines: Vec<(Stage, String)>,
    /// What to draw when the user names no mesh.
    pub subject: Subject,
    pub stand_ins: StandIns,
    /// The uniforms whose values are checked by drawing.
    pub open: Vec<OpenUniform>,
    /// The guessed colours that are added to something, without indices.
    pub added_colors: Vec<String>,
    pub textures: Textures,
    /// See [`Scene::light_distance`].
    pub light_distance: f32,
    pub repairs: Repairs,
    /// About the repairs, and the order of the matrices.
    pub remarks: Vec<Finding>,
    /// A note for each matrix that holds another. It is true only if the lesson does not set it.
    pub folded: Vec<(String, Finding)>,
    /// The program that the shaders were written for, if that was recognised.
    pub host: Option<&'static glsl::Host>,
    /// The inputs that have their role from the host.
    of_host: Vec<String>,
    /// The matrices on the position's way to `gl_Position`.
    placing: Vec<String>,
    /// One for each input, with all the elements of an array as one.
    rows: Vec<table::Row>,
}

impl Bindings {
    /// `told` holds the roles that the user has chosen, and `allowed` the only repairs to make.
    pub fn new(
        gl: &Gl,
        program: &gl::Program,
        shaders: &[glsl::Shader],
        told: &[(String, Role)],
        allowed: Option<&Repairs>,
    ) -> Self {
        let mut attributes = built_in_attributes(program, shaders);
        // A port is read as the program that it was, so that it gets the same inputs.
        let listed = program.attributes().iter();
        let listed: Vec<_> =
            listed.map(|a| Variable { name: a.name.clone(), ty: a.ty, len: 1 }).collect();
        let [all_attributes, all_uniforms] =
            [&listed[..], program.uniforms()].map(|all| fixed::as_before(all, shaders));
        let host = shaders.iter().find_map(|shader| shader.host);
        let mut settled = host.map_or(vec![], |it| host::roles(it, &all_attributes, &all_uniforms));
        settled.retain(|(name, _)| told.iter().all(|(bound, _)| bound != name));
        let of_host = settled.iter().map(|(name, _)| name.clone()).collect();
        let told = &[&settled, told].concat();
        let as_before = glsl::upgrade::as_built_in(shaders);
        let shaders = as_before.as_deref().unwrap_or(shaders);
        let mut guesser = Guesser::new(shaders, &all_attributes, &all_uniforms, told, allowed);
        guesser.each_uniform(open::first_value);
        let declared = |variables: &[Variable]| {
            let mut own: Vec<_> =
                variables.iter().filter(|v| !v.name.starts_with("gl_")).cloned().collect();
            own.sort_by_cached_key(|variable| guesser.order(&variable.name));
            own.into_iter()
                .filter_map(|variable| Some((guesser.guess(&variable.name)?.clone(), variable)))
        };
        let mut rows: Vec<table::Row> = Vec::new();
        for ((role, basis), variable) in declared(&all_attributes) {
            attributes.extend(attribute(program, &variable, &role));
            rows.push(table::Row { variable, role, basis });
        }
        let mut uniforms = Vec::new();
        let mut listed = rustc_hash::FxHashSet::default();
        for ((mut role, mut basis), variable) in declared(&all_uniforms) {
            if let (Role::Initializer(numbers), Some(value)) =
                (&mut role, program.numbers(gl, &variable.name))
            {
                *numbers = value;
            } else if variable.ty.is_sampler() && Sampler::of(variable.ty).is_none() {
                basis = Basis::Nothing;
            } else if let Some(noise) =
                host::noise(shaders, &variable).filter(|_| basis != Basis::Told)
            {
                (role, basis) = (Role::Image(noise), Basis::Use);
            }
            uniforms.push((variable.clone(), role.clone()));
            let key = without_indices(&variable.name);
            let is_idle = basis == Basis::Nothing && guesser.never_reads(&key);
            if !is_idle && listed.insert(key) {
                rows.push(table::Row { variable, role, basis });
            }
        }
        // The inputs of a supplied vertex shader are of no interest to the user.
        for shader in shaders.iter().filter(|shader| shader.supplied) {
            let words = glsl::syntax::words(&shader.text);
            rows.retain(|row| !words.contains(row.variable.name.as_str()));
        }
        let primitive = Primitive::wanted_by(shaders, &guesser);
        let subject = Subject::for_program(shaders, &guesser, &attributes, &uniforms, primitive);
        let listed = rows.iter().filter(|row| uniforms.iter().any(|(it, _)| *it == row.variable));
        Self {
            subject,
            stand_ins: StandIns::for_program(
                shaders,
                &guesser,
                &attributes,
                &uniforms,
                (subject, primitive),
            ),
            added_colors: listed
                .clone()
                .filter_map(|row| open::added_color(&guesser, row))
                .collect(),
            open: listed.filter_map(|row| OpenUniform::of(&guesser, &row.variable)).collect(),
            placing: guesser.placing(),
            light_distance: if guesser.has_fixed_power() { 2.0 } else { 1.0 },
            fixed: fixed::uniforms(program),
            blocks: Block::all(gl, program),
            subroutines: shaders
                .iter()
                .filter_map(|s| Some((s.stage, s.subroutine()?.1.name.clone())))
                .collect(),
            textures: Textures::default(),
            host,
            of_host,
            attributes,
            uniforms,
            primitive,
            rows,
            repairs: guesser.repairs,
            remarks: guesser.remarks,
            folded: guesser.folded,
        }
    }

    /// Whether some uniform has such a role.
    pub fn has_any(&self, is_it: impl Fn(&Role) -> bool) -> bool {
        self.uniforms.iter().any(|(_, role)| is_it(role))
    }

    /// The inputs of which neither the name nor the use said anything.
    pub fn unbound(&self) -> Vec<String> {
        let unbound = self.rows.iter().filter(|row| row.basis == Basis::Nothing);
        unbound.map(|row| row.variable.name.clone()).collect()
    }

    /// One of the inputs that reach the colour and differ over the picture, if there is any.
    pub fn varying_input(&self, shaders: &[glsl::Shader]) -> Option<String> {
        let varies = |name: &&str| {
            let is_attribute =
                |it: &Input| it.name == *name && it.role.is_some_and(|it| it != Attribute::Color);
            let is_image = |(uniform, role): &(Variable, Role)| {
                uniform.name == *name && matches!(role, Role::Image(it) if !it.is_uniform())
            };
            name.starts_with("gl_FragCoord")
                || self.attributes.iter().any(is_attribute)
                || self.uniforms.iter().any(is_image)
        };
        let flow = glsl::flow::Flow::of(shaders);
        let mut inputs = flow.color.iter().filter(|it| !it.only_in_alpha).map(|it| &*it.input);
        inputs.find(varies).map(String::from)
    }

    /// Whether a matrix is missing or out of place, which is wrong whatever the other names mean.
    pub fn has_fault(&self) -> bool {
        self.remarks.iter().any(|remark| remark.level > Level::Note)
    }

    /// Why an attribute or a uniform has its role. `None` for one that is not the user's.
    pub fn basis(&self, name: &str) -> Option<Basis> {
        let key = without_indices(name);
        let row = self.rows.iter().find(|row| without_indices(&row.variable.name) == key)?;
        // A host's name says what it is, and the user has said nothing.
        let is_named = self.of_host.contains(&key) && !matches!(row.role, Role::Constant(_));
        Some(if is_named { Basis::Name } else { row.basis })
    }

    /// Whether the position goes through this matrix on its way to `gl_Position`.
    pub fn places_vertices(&self, uniform: &Variable) -> bool {
        uniform.ty.columns > 1 && self.placing.contains(&without_indices(&uniform.name))
    }
}

fn attribute(program: &gl::Program, variable: &Variable, role: &Role) -> Option<Input> {
    let Variable { name, ty, .. } = variable.clone();
    let slot = Slot::Location(program.attribute_location(&name)?);
    let (role, otherwise) = match role {
        Role::Attribute(attribute) => (Some(*attribute), attribute.default_value()),
        Role::Constant(numbers) => (None, numbers.iter().copied().cycle().take(4).collect()),
        _ => (None, glam::DMat4::IDENTITY.to_cols_array()[..4 * ty.columns].to_vec()),
    };
    Some(Input { name, ty, slot, role, otherwise })
}

fn built_in_attributes(program: &gl::Program, shaders: &[glsl::Shader]) -> Vec<Input> {
    let mut names: Vec<_> = program.attributes().iter().map(|input| input.name.as_str()).collect();
    // The fixed vertex stage lists no attributes.
    if shaders.iter().all(|shader| shader.stage != Stage::Vertex) {
        names = vec!["gl_Vertex", "gl_Color", "gl_MultiTexCoord0"];
    }
    let built_in = |name: &str| {
        let (array, role) = match name {
            "gl_Vertex" => (ClientArray::Vertex, Attribute::Position),
            "gl_Normal" => (ClientArray::Normal, Attribute::Normal),
            "gl_Color" => (ClientArray::Color, Attribute::Color),
            _ => (
                ClientArray::TexCoord(name.strip_prefix("gl_MultiTexCoord")?.parse().ok()?),
                Attribute::Uv,
            ),
        };
        let (ty, slot) = (gl::Type::new(gl::Scalar::Float, 1, 4), Slot::BuiltIn(array));
        Some(Input {
            name: name.into(),
            ty,
            slot,
            role: Some(role),
            otherwise: role.default_value(),
        })
    };
    names.into_iter().filter_map(built_in).chain(fixed::attributes(program)).collect()
}
