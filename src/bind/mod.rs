//! What each attribute and uniform means, for shaders that no lesson was written for.

use anyhow::Result;

use crate::gl::classic::ClientArray;
use crate::gl::{self, Scalar, Variable};
use crate::glsl::{self, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    Position,
    Normal,
    Uv,
    Color,
    Tangent,
    Bitangent,
}

/// How an attribute is fed.
#[derive(Clone, Copy, Debug)]
pub enum Slot {
    Location(u32),
    BuiltIn(ClientArray),
}

#[derive(Clone, Debug)]
pub struct Input {
    pub name: String,
    pub slot: Slot,
    pub role: Option<Attribute>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Model,
    View,
    Projection,
    ModelView,
    ViewProjection,
    ModelViewProjection,
    NormalToWorld,
    NormalToEye,
    Eye,
    Time,
    Resolution,
    Mouse,
    Diffuse,
    Image,
    /// A value of the shader's own, which starts as these numbers.
    Free(Vec<f64>),
}

pub struct Bindings {
    pub attributes: Vec<Input>,
    pub uniforms: Vec<(Variable, Role)>,
}

impl Bindings {
    pub fn new(
        program: &gl::Program,
        shaders: &[glsl::Shader],
        _roles: &[(String, String)],
    ) -> Result<Self> {
        let mut names: Vec<_> =
            program.attributes().iter().map(|input| input.name.as_str()).collect();
        if shaders.iter().all(|shader| shader.stage != Stage::Vertex) {
            names = vec!["gl_Vertex", "gl_Color", "gl_MultiTexCoord0"];
        }
        let attributes = names.into_iter().filter_map(|name| input(program, name)).collect();
        let mut uniforms: Vec<_> = (program.uniforms().iter())
            .filter(|uniform| !uniform.name.starts_with("gl_"))
            .map(|uniform| (uniform.clone(), role(program, uniform)))
            .collect();
        uniforms.sort_by_key(|(uniform, _)| {
            shaders.iter().find_map(|shader| shader.text.find(&format!(" {};", uniform.name)))
        });
        Ok(Self { attributes, uniforms })
    }

    /// The attributes that nothing feeds.
    pub fn unbound(&self) -> Vec<String> {
        self.attributes
            .iter()
            .filter(|input| input.role.is_none())
            .map(|input| input.name.clone())
            .collect()
    }
}

fn input(program: &gl::Program, name: &str) -> Option<Input> {
    let slot = match name {
        "gl_Vertex" => Slot::BuiltIn(ClientArray::Vertex),
        "gl_Normal" => Slot::BuiltIn(ClientArray::Normal),
        "gl_Color" => Slot::BuiltIn(ClientArray::Color),
        _ => match name.strip_prefix("gl_MultiTexCoord") {
            Some(unit) => Slot::BuiltIn(ClientArray::TexCoord(unit.parse().ok()?)),
            None => Slot::Location(program.attribute_location(name)?),
        },
    };
    let words = [
        ("bitangent", Attribute::Bitangent),
        ("tangent", Attribute::Tangent),
        ("norm", Attribute::Normal),
        ("col", Attribute::Color),
        ("uv", Attribute::Uv),
        ("coord", Attribute::Uv),
        ("pos", Attribute::Position),
        ("vertex", Attribute::Position),
    ];
    let role = words
        .into_iter()
        .find(|(word, _)| name.to_lowercase().contains(word))
        .map(|(_, role)| role);
    Some(Input { name: name.to_owned(), slot, role })
}

fn role(program: &gl::Program, uniform: &Variable) -> Role {
    let name = uniform.name.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    if uniform.ty.is_sampler() {
        Role::Image
    } else if uniform.ty.columns > 2 {
        match (has(&["model", "world"]), has(&["view", "eye"]), has(&["proj"])) {
            (_, true, _) if has(&["normal"]) => Role::NormalToEye,
            _ if has(&["normal"]) => Role::NormalToWorld,
            (true, false, false) => Role::Model,
            (false, true, false) => Role::View,
            (false, false, true) => Role::Projection,
            (true, true, false) => Role::ModelView,
            (false, true, true) => Role::ViewProjection,
            _ => Role::ModelViewProjection,
        }
    } else if has(&["time"]) {
        Role::Time
    } else if has(&["resolution"]) {
        Role::Resolution
    } else if has(&["mouse"]) {
        Role::Mouse
    } else if has(&["camera", "eye", "viewpos"]) {
        Role::Eye
    } else if has(&["diffuse"]) {
        Role::Diffuse
    } else {
        let initial = program
            .get(&uniform.name)
            .map_or(vec![0.0; uniform.ty.components()], |value| value.numbers);
        let is_color = has(&["col", "tint"]) && uniform.ty.scalar == Scalar::Float;
        Role::Free(if is_color && initial.iter().all(|n| *n == 0.0) {
            vec![1.0; initial.len()]
        } else {
            initial
        })
    }
}
