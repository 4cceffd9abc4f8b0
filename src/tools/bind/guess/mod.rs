//! Works out what each input of a program means, from its name, its type and its use.
//! No OpenGL here.
//!
//! The position comes first, then the matrices that it passes through, since they fix the spaces
//! in which everything else is measured.

mod attribute;
mod chain;
mod matrix;
mod sampler;
mod scalar;
#[cfg(test)]
#[path = "../../../../tests/unit/guess.rs"]
mod tests;
mod vector;

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

pub use sampler::image_named;

use super::repair::{Repair, Repairs};
use super::role::{Attribute, Image, Role, Space, Transform};
use crate::finding::Finding;
use crate::gl::{Scalar, Variable};
use crate::tools::glsl::Shader;
use crate::tools::glsl::flow::{Dependency, Fact, Flow, Usage};
use crate::tools::glsl::names::Name;
use crate::tools::glsl::syntax::{tokens, with_depth};
use crate::tools::glsl::upgrade::POINT_SIZE;

/// Why an input has its role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The user said so.
    Told,
    Name,
    Use,
    /// Nothing gave a hint. It has a harmless value of its type.
    Nothing,
}

pub const PIXEL: &str = "gl_FragCoord";

pub type Guess = (Role, Basis);

fn by_name(role: Role) -> Guess {
    (role, Basis::Name)
}

fn by_use(role: Role) -> Guess {
    (role, Basis::Use)
}

/// An active input, ready to be asked about.
pub struct Input<'a> {
    variable: &'a Variable,
    /// The name without its indices, as [`Flow`] has it.
    pub key: String,
    /// The words of the whole name, and those after its last dot.
    name: Name,
    pub leaf: Name,
}

impl<'a> Input<'a> {
    fn new(variable: &'a Variable) -> Self {
        let key = without_indices(&variable.name);
        let leaf = Name::new(key.rsplit('.').next().unwrap_or_default());
        Self { variable, name: Name::new(&key), leaf, key }
    }

    pub fn size(&self) -> usize {
        self.variable.ty.rows
    }

    pub fn is_whole(&self) -> bool {
        !matches!(self.variable.ty.scalar, Scalar::Float | Scalar::Double)
    }

    pub fn is_switch(&self) -> bool {
        self.variable.ty.scalar == Scalar::Bool || self.leaf.is("use|has|is|enable|enabled")
    }

    fn is_matrix(&self) -> bool {
        self.variable.ty.columns > 1
    }
}

/// `lights.color`, for `lights[2].color`.
pub fn without_indices(name: &str) -> String {
    name.split(['[', ']']).step_by(2).collect()
}

/// 2, for `lights[2].color`.
pub fn first_index(name: &str) -> usize {
    name.split(['[', ']']).nth(1).and_then(|index| index.parse().ok()).unwrap_or(0)
}

pub struct Guesser<'a> {
    shaders: &'a [Shader],
    /// Every token of the shaders, with the place of its first use.
    words: FxHashMap<&'a str, usize>,
    /// Not needed, and so not worked out, where the names say everything.
    flow: OnceCell<Flow>,
    attributes: Vec<Input<'a>>,
    uniforms: Vec<Input<'a>>,
    guesses: FxHashMap<String, Guess>,
    /// The repairs that may be made, if not all may.
    allowed: Option<&'a Repairs>,
    /// Those that were made, and what there is to say of them and of the order of the matrices.
    pub repairs: Repairs,
    pub remarks: Vec<Finding>,
    pub folded: Vec<(String, Finding)>,
}

impl<'a> Guesser<'a> {
    /// Gives a role to every input that has a meaning. Those in `told` keep theirs, and inform the rest.
    pub fn new(
        shaders: &'a [Shader],
        attributes: &'a [Variable],
        uniforms: &'a [Variable],
        told: &[(String, Role)],
        allowed: Option<&'a Repairs>,
    ) -> Self {
        let inputs = |variables: &'a [Variable]| {
            let mut seen = FxHashSet::default();
            let own = variables.iter().filter(|variable| !variable.name.starts_with("gl_"));
            let mut inputs: Vec<_> = own.map(Input::new).collect();
            inputs.retain(|input| seen.insert(input.key.clone()));
            // Drivers list inputs in an order of their own.
            inputs.sort_by(|a, b| a.key.cmp(&b.key));
            inputs
        };
        let told =
            told.iter().map(|(name, role)| (without_indices(name), (role.clone(), Basis::Told)));
        let mut guesser = Self {
            shaders,
            words: FxHashMap::default(),
            flow: OnceCell::new(),
            attributes: inputs(attributes),
            uniforms: inputs(uniforms),
            guesses: told.collect(),
            allowed,
            repairs: Repairs::new(),
            remarks: Vec::new(),
            folded: Vec::new(),
        };
        guesser.read_tokens();
        guesser.guess_attributes();
        guesser.guess_chain();
        // Each kind may ask about the roles of those before it.
        guesser.each_uniform(|this, input| input.is_matrix().then(|| this.named_matrix(input))?);
        guesser.each_uniform(|this, input| {
            (input.size() > 2 && !input.is_matrix()).then(|| this.place(input))?
        });
        guesser.each_uniform(|this, input| input.is_matrix().then(|| this.other_matrix(input)));
        guesser.each_uniform(|this, input| {
            input.variable.ty.is_sampler().then(|| this.sampler(input))
        });
        guesser.each_uniform(|this, input| (input.size() > 1).then(|| this.vector(input))?);
        guesser.each_uniform(|this, input| (input.size() == 1).then(|| this.scalar(input))?);
        guesser
    }

    /// The role of an input, by the name that the driver has for it.
    pub fn guess(&self, name: &str) -> Option<&Guess> {
        self.guesses.get(&without_indices(name))
    }

    pub fn flow(&self) -> &Flow {
        self.flow.get_or_init(|| Flow::of(self.shaders))
    }

    pub fn never_reads(&self, key: &str) -> bool {
        self.shaders.iter().all(|shader| shader.syntax().is_some())
            && !self.flow().read.contains(key)
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.words.contains_key(word)
    }

    pub fn uses_once(&self, name: &str) -> bool {
        let syntaxes = self.shaders.iter().filter_map(Shader::syntax);
        syntaxes.flat_map(|it| it.expressions()).filter(|it| it.name() == Some(name)).count() == 1
    }

    /// A key that sorts inputs as the shaders declare them.
    pub fn order(&self, name: &str) -> Vec<usize> {
        let parts = name.split(['.', '[', ']']).filter(|part| !part.is_empty());
        parts.map(|part| part.parse().ok().or(self.words.get(part).copied()).unwrap_or(0)).collect()
    }

    /// Whether the program reads more of a mesh than where its vertices are.
    pub fn reads_surface(&self) -> bool {
        let has_uvs = self.has(|role| *role == Role::Attribute(Attribute::Uv));
        has_uvs || self.mentions("gl_MultiTexCoord0") || self.reads_normals()
    }

    pub fn reads_normals(&self) -> bool {
        self.has(|role| *role == Role::Attribute(Attribute::Normal)) || self.mentions("gl_Normal")
    }

    pub fn has(&self, is_it: impl Fn(&Role) -> bool) -> bool {
        self.roles().any(|(_, role)| is_it(role))
    }

    pub fn roles(&self) -> impl Iterator<Item = (&str, &Role)> {
        self.guesses.iter().map(|(key, (role, _))| (key.as_str(), role))
    }

    pub fn rectangle_textures(&self) -> impl Iterator<Item = &str> {
        let is_one = |it: &&Input| it.variable.ty.scalar == Scalar::Sampler(glow::SAMPLER_2D_RECT);
        self.uniforms.iter().filter(is_one).map(|it| it.key.as_str())
    }

    pub fn has_rectangle_texture(&self) -> bool {
        self.rectangle_textures().next().is_some()
    }

    /// Whether an input is the size of the picture or of an image, or a side of it.
    pub fn is_size(&self, input: &str) -> bool {
        use Role::{Height, ImageSize, Resolution, Width};
        input == "textureSize"
            || matches!(self.role(input), Some(Resolution | Width | Height | ImageSize(_)))
    }

    pub fn has_arrays(&self) -> bool {
        self.uniforms.iter().any(|it| it.variable.len > 1 || it.key != it.variable.name)
    }

    /// Whether a uniform multiplies an attribute, other than to add the product back to it.
    pub fn scales(&self, input: &Input, attribute: Attribute) -> bool {
        self.meets(input, Usage::Multiplied, attribute)
            && !self.meets(input, Usage::Summed, attribute)
    }

    /// The same for the uv or the position.
    pub fn scales_a_place(&self, input: &Input) -> bool {
        self.scales(input, Attribute::Uv) || self.scales(input, Attribute::Position)
    }

    /// Gathers the words, and finds the uniforms with an initialiser: that needs no parse.
    fn read_tokens(&mut self) {
        for shader in self.shaders {
            let tokens = tokens(&shader.text);
            for token in &tokens {
                let place = self.words.len();
                self.words.entry(token.text).or_insert(place);
            }
            let code: Vec<_> = tokens.iter().filter(|t| t.is_code()).map(|t| t.text).collect();
            for statement in code.split(|&text| text == ";") {
                let declaration = statement.iter().skip_while(|&&text| text != "uniform");
                let mut name = "";
                for (&text, depth) in with_depth(declaration, "([{") {
                    match text {
                        "(" | "[" | "{" | ")" | "]" | "}" => {}
                        "=" if depth == 0 => {
                            let own = self
                                .uniforms
                                .iter()
                                .filter(|u| u.key.split('.').next() == Some(name));
                            for uniform in own {
                                self.guesses
                                    .entry(uniform.key.clone())
                                    .or_insert(by_name(Role::Initializer(Vec::new())));
                            }
                        }
                        _ if depth == 0 => name = text,
                        _ => {}
                    }
                }
            }
        }
    }

    /// Asks for the role of each uniform that has none yet.
    pub fn each_uniform(&mut self, guess: impl Fn(&Self, &Input) -> Option<Guess>) {
        for index in 0..self.uniforms.len() {
            let input = &self.uniforms[index];
            if !self.guesses.contains_key(&input.key)
                && let Some(guess) = guess(self, input)
            {
                self.guesses.insert(input.key.clone(), guess);
            }
        }
    }

    /// The role of a dependency's input so far, built-in inputs included.
    pub fn role(&self, input: &str) -> Option<Role> {
        match input {
            "gl_Vertex" => Some(Role::Attribute(Attribute::Position)),
            "gl_Normal" => Some(Role::Attribute(Attribute::Normal)),
            "gl_TexCoord" | "gl_MultiTexCoord0" => Some(Role::Attribute(Attribute::Uv)),
            "gl_NormalMatrix" => Some(Role::Matrix(Transform::normals(Space::Eye))),
            _ if input.starts_with("gl_") && input.contains("Matrix") => {
                matrix::transform_named(&Name::new(input)).map(Role::Matrix)
            }
            _ => self.guesses.get(input).map(|(role, _)| role.clone()),
        }
    }

    pub fn is_attribute(&self, dependency: &Dependency, attribute: Attribute) -> bool {
        self.role(&dependency.input) == Some(Role::Attribute(attribute))
    }

    /// Whether it says where on the mesh or in the picture a fragment is.
    pub fn is_place(&self, it: &Dependency) -> bool {
        use Attribute::{Position, PositionAndUv, Uv};
        &*it.input == PIXEL
            || matches!(self.role(&it.input), Some(Role::Attribute(Uv | Position | PositionAndUv)))
    }

    /// Whether a uniform is set against `gl_FragCoord` as that stands, and so is in pixels.
    pub fn meets_pixels(&self, input: &Input) -> bool {
        let facts = |usage| self.flow().facts(&input.key, usage);
        let is_with_pixel = |Fact { own, others, .. }: &Fact| matches!(&others[..], [it] if &*it.input == PIXEL && it.direct && own.direct && it.scale == own.scale);
        let mut factors = facts(Usage::Multiplied).flat_map(|fact| &fact.others);
        [Usage::Summed, Usage::Compared, Usage::Divisor]
            .into_iter()
            .flat_map(facts)
            .any(is_with_pixel)
            && !factors.any(|it| Name::new(&it.input).is("resolution|size|width|height"))
    }

    /// Whether a uniform directly meets an attribute in this way.
    fn meets(&self, input: &Input, usage: Usage, attribute: Attribute) -> bool {
        self.flow()
            .meetings(&input.key, usage)
            .any(|(_, other)| self.is_attribute(other, attribute))
    }

    /// The space that a dependency's matrices have brought it to, where it went through any.
    fn space_reached(&self, dependency: &Dependency) -> Option<Space> {
        dependency.through.iter().rev().find_map(|factor| match self.role(&factor.matrix)? {
            Role::Matrix(matrix) if matrix.from != matrix.to => {
                // A transposed rotation runs backwards, just as an inverted one does.
                let backwards = factor.inverted ^ factor.transposed ^ matrix.transposed;
                Some(if backwards { matrix.from } else { matrix.to })
            }
            _ => None,
        })
    }

    /// The space that a dependency must start in for its first matrix to apply.
    fn space_left(&self, dependency: &Dependency) -> Option<Space> {
        let reversed = dependency.through.iter().rev().cloned().map(|mut factor| {
            factor.inverted ^= true;
            factor
        });
        self.space_reached(&Dependency { through: reversed.collect(), ..dependency.clone() })
    }
}
