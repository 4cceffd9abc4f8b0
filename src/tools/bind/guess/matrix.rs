//! Matrices. Each is a step from one space to another.

use glam::DVec4;

use super::*;
use crate::tools::bind::Plane;

pub const SPACES: [Space; 4] = [Space::Model, Space::World, Space::Eye, Space::Clip];

/// Matrices that are the identity while nothing moves.
pub const AT_REST: &str = "bone|instance|uv|texture|color|morph|bind|pose";
const OF_LIGHT: &str = "light|shadow|depth|bias|projector|spot";

/// What a matrix's name says: `modelView`, `gWVP`, `cameraToClip`, `world_from_model`, `invProj`.
pub fn transform_named(name: &Name) -> Option<Transform> {
    let words: Vec<_> = name.0.iter().map(String::as_str).collect();
    let space = |word: &&str| match *word {
        "model" | "local" | "mesh" => Some(Space::Model),
        "world" => Some(Space::World),
        "view" | "camera" | "eye" => Some(Space::Eye),
        "clip" | "projection" | "screen" | "ndc" | "device" => Some(Space::Clip),
        _ => None,
    };
    let between =
        words.iter().position(|word| matches!(*word, "to" | "2" | "from")).and_then(|at| {
            let (before, after) =
                (words[..at].iter().rev().find_map(space)?, words[at..].iter().find_map(space)?);
            Some(if words[at] == "from" {
                Transform::new(after, before)
            } else {
                Transform::new(before, after)
            })
        });
    let mut transform = between.or_else(|| {
        let spelt: Vec<_> = words.iter().flat_map(|word| steps_of_word(word)).collect();
        // Beside real words, a lone letter is a prefix, as in `m_view`.
        let letters = words.iter().flat_map(|word| steps_of_letters(word));
        let steps = if spelt.is_empty() { letters.collect() } else { spelt };
        Some(Transform::new(SPACES[**steps.iter().min()?], SPACES[**steps.iter().max()? + 1]))
    })?;
    if name.is("inverse|it|ti|i") && !words.starts_with(&["i"]) {
        transform = transform.inverted();
    }
    Some(if name.is("transpose|it|ti") || name.is("inverse t|translation") {
        transform.transposed()
    } else {
        transform
    })
}

/// The model, view and projection matrices are steps 0, 1 and 2.
fn steps_of_word(word: &str) -> &'static [usize] {
    match word {
        "model" | "world" | "local" => &[0],
        "view" | "camera" | "eye" | "look" | "lookat" => &[1],
        "projection" | "clip" | "frustum" => &[2],
        "mv" | "vm" | "wv" => &[0, 1],
        "vp" | "pv" => &[1, 2],
        "mvp" | "wvp" | "pvm" | "pmv" | "mvpm" => &[0, 2],
        _ => &[],
    }
}

fn steps_of_letters(word: &str) -> &'static [usize] {
    match word {
        "m" | "w" => &[0],
        "v" => &[1],
        "p" => &[2],
        _ => &[],
    }
}

/// A colour matrix of this size that gives the luma a warm tint, and keeps the alpha.
fn sepia(size: usize) -> Role {
    let columns = [0.299, 0.587, 0.114].map(|weight| DVec4::new(1.15, 0.95, 0.7, 0.0) * weight);
    let columns = columns.into_iter().chain([DVec4::W]).take(size);
    Role::Constant(columns.flat_map(|it| it.to_array().into_iter().take(size)).collect())
}

impl Guesser<'_> {
    /// A matrix off the position's way whose name leaves no doubt.
    pub(super) fn named_matrix(&self, input: &Input) -> Option<Guess> {
        if input.leaf.is("viewport !inverse") {
            return Some(by_name(Role::ViewportMatrix));
        }
        let moved = || self.flow().facts(&input.key, Usage::Transforms).flat_map(|it| &it.others);
        let moves_only =
            |is_it: &dyn Fn(&Dependency) -> bool| moved().next().is_some() && moved().all(is_it);
        let is_sampled = self.mentions("sampler2D") && !self.has_supplied_vertex_shader();
        if input.variable.ty.columns == 3
            && self.shows_video()
            && !input.name.is("uv|texture|coord")
        {
            return Some(by_use(Role::constant(&Plane::TO_RGB)));
        } else if is_sampled
            && moves_only(&|it| self.is_attribute(it, Attribute::Uv) && it.scale == 1.0)
        {
            return Some(by_use(Role::Matrix(Transform::IDENTITY)));
        } else if is_sampled
            && input.size() > 2
            && input.variable.ty.columns == input.size()
            && self.flow().color.iter().any(|it| self.is_graded_by(it, input))
            && transform_named(&input.leaf).is_none()
        {
            return Some(by_use(sepia(input.size())));
        }
        let mut named = transform_named(&input.leaf);
        let projects = || {
            let mut lookups = self.flow().facts(&input.key, Usage::Coordinate);
            let reads_shadow = |it: &Dependency| Name::new(&it.input).is("shadow|depth");
            (input.name.is("texture") || lookups.any(|it| it.others.iter().any(reads_shadow)))
                && self.meets(input, Usage::Transforms, Attribute::Position)
                && !self.is_in_chain(input)
        };
        let may_project = input.name.is("texture") || named.is_none();
        let is_turned = |it: &Dependency| {
            self.is_attribute(it, Attribute::Normal)
                || it.direct && Name::new(&it.input).is("light position|direction")
        };
        if input.name.is(OF_LIGHT) && named.is_none() && moves_only(&is_turned) {
            return Some(by_use(Role::Matrix(Transform::IDENTITY)));
        } else if (input.name.is(OF_LIGHT) || may_project && projects()) && !input.leaf.is("normal")
        {
            let applied_to =
                self.flow().facts(&input.key, Usage::Transforms).flat_map(|f| &f.others);
            let from = applied_to
                .filter(|dependency| dependency.direct)
                .find_map(|s| self.space_reached(s));
            let biased = input.name.is("bias|texture")
                || self.mentions("sampler2DShadow")
                || self.mentions("textureProj");
            return Some(by_name(match named {
                Some(matrix) if matrix.to != Space::Clip => Role::Matrix(Transform::IDENTITY),
                _ => Role::LightMatrix { from: from.unwrap_or(Space::Model), biased },
            }));
        } else if input.leaf.is("normal|n|nm") {
            // `normalModelToCamera` and `worldNormalMatrix` do say where to.
            named =
                named.map(|matrix| Transform::normals(matrix.to.max(matrix.from).min(Space::Eye)));
        } else if input.name.is(AT_REST) && named.is_none() {
            return Some(by_name(Role::Matrix(Transform::IDENTITY)));
        }
        let mut matrix = named?;
        // Where the position's matrices are the other way round, so are the rest.
        matrix.transposed ^= self.repairs.contains(&Repair::Transpose);
        Some(by_name(Role::Matrix(matrix)))
    }

    /// Whether a colour is a picture's, after this matrix alone.
    fn is_graded_by(&self, color: &Dependency, matrix: &Input) -> bool {
        color.direct
            && matches!(&color.through[..], [it] if *it.matrix == *matrix.key)
            && self.sampler_named(&color.input).is_some_and(Input::may_be_picture)
    }

    pub(super) fn other_matrix(&self, input: &Input) -> Guess {
        let applied_to = |attribute| self.meets(input, Usage::Transforms, attribute);
        let space = self.lighting_space();
        if input.leaf.is("normal|n|nm") {
            by_name(Role::Matrix(Transform::normals(space)))
        } else if self.is_in_chain(input) || applied_to(Attribute::Uv) {
            by_use(Role::Matrix(Transform::IDENTITY))
        } else if applied_to(Attribute::Position) {
            by_use(Role::Matrix(Transform::new(Space::Model, space)))
        } else if applied_to(Attribute::Normal) {
            by_use(Role::Matrix(Transform::normals(space)))
        } else if self.placed().is_none()
            && self.uniforms.iter().filter(|u| u.is_matrix()).count() == 1
            && (self.shaders.iter().any(|shader| shader.syntax().is_none())
                || self.flow().facts(&input.key, Usage::Clip).count() > 0)
        {
            // Where the position cannot be followed, a lone matrix is most likely the whole product.
            by_use(Role::Matrix(Transform::new(Space::Model, Space::Clip)))
        } else if input.leaf.is("inverse") && input.leaf.has_only("inverse|matrix") {
            // It takes a light into model space.
            by_name(Role::Matrix(Transform::new(Space::World, Space::Model)))
        } else if self.weighs_lookups(input) {
            let count = input.variable.ty.components();
            by_use(Role::Constant(vec![1.0 / count as f64; count]))
        } else if input.leaf.is("rotation|scale|translation|transform") {
            by_name(Role::Matrix(Transform::IDENTITY))
        } else {
            (Role::Matrix(Transform::IDENTITY), Basis::Nothing)
        }
    }

    /// Whether it is a filter's kernel: it transforms nothing, and makes a colour of an image's.
    fn weighs_lookups(&self, matrix: &Input) -> bool {
        let flow = self.flow();
        flow.facts(&matrix.key, Usage::Transforms).next().is_none()
            && flow.color.iter().any(|it| *it.input == *matrix.key)
            && flow.color.iter().any(|it| self.sampler_named(&it.input).is_some())
            && !self.reads_normals()
    }

    pub(super) fn is_in_chain(&self, matrix: &Input) -> bool {
        self.placed()
            .is_some_and(|dependency| dependency.through.iter().any(|f| *f.matrix == *matrix.key))
    }

    /// The space in which the shader does its lighting.
    pub(super) fn lighting_space(&self) -> Space {
        let positions = self.attributes.iter().map(|input| input.key.as_str()).chain(["gl_Vertex"]);
        let positions =
            positions.filter(|key| self.role(key) == Some(Role::Attribute(Attribute::Position)));
        let facts = positions.flat_map(|key| {
            [Usage::Normalized, Usage::Dotted]
                .into_iter()
                .flat_map(move |usage| self.flow().facts(key, usage))
        });
        let measured = facts
            .filter_map(|fact| self.space_reached(&fact.own))
            .filter(|&s| s < Space::Clip)
            .max();
        let steps = |from, to| self.has(|role| *role == Role::Matrix(Transform::new(from, to)));
        let separate = steps(Space::Model, Space::World) && !steps(Space::Model, Space::Eye);
        let world = separate || self.has(|role| *role == Role::CameraPosition(Space::World));
        measured.unwrap_or(if world { Space::World } else { Space::Eye })
    }
}
