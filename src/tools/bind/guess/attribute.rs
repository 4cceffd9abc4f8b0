//! What a vertex shader wants of the mesh.

use super::*;
use crate::tools::glsl::varying::Varying;

/// Attributes that a mesh at rest has no need of, with the value that changes nothing.
const AT_REST: &[(&str, &[f64])] = &[
    ("weight", &[1.0, 0.0, 0.0, 0.0]),
    ("bone|index|layer", &[0.0; 4]),
    ("size|scale|radius|opacity|life|lifetime|occlusion|ao|multiplier|factor !position", &[1.0; 4]),
    ("quaternion|orientation|rotation", &[0.0, 0.0, 0.0, 1.0]),
    ("start time", &[-0.5; 4]),
    ("offset|translation|center|time|angle", &[0.0, 0.0, 0.0, 1.0]),
    ("instance|particle position", &[0.0, 0.0, 0.0, 1.0]),
];

impl Guesser<'_> {
    pub(super) fn guess_attributes(&mut self) {
        if let Some((input, basis)) = self.position() {
            let is_own_pair = |fact: &Fact| fact.own.direct && fact.own.through.is_empty();
            let packed = input.size() == 4
                && self.attributes.iter().all(|other| other.size() != 2)
                && self.flow().facts(&input.key, Usage::SecondPair).any(is_own_pair)
                && (self.flow().color.iter().any(|it| *it.input == *input.key)
                    || self.flow().facts(&input.key, Usage::Coordinate).next().is_some());
            let role = if packed { Attribute::PositionAndUv } else { Attribute::Position };
            self.guesses.entry(input.key.clone()).or_insert((Role::Attribute(role), basis));
        }
        for index in 0..self.attributes.len() {
            let input = &self.attributes[index];
            let guess = self.attribute(input);
            self.guesses.entry(input.key.clone()).or_insert(guess);
        }
    }

    /// The attribute that puts the vertex in its place.
    fn position(&self) -> Option<(&Input<'_>, Basis)> {
        let is_told = self.has(|role| *role == Role::Attribute(Attribute::Position));
        let open = |input: &&Input| {
            !input.is_matrix() && input.size() > 1 && !self.guesses.contains_key(&input.key)
        };
        let candidates: Vec<_> = self.attributes.iter().filter(open).filter(|_| !is_told).collect();
        if let Some(corner) = self.billboard_corner().filter(|it| !is_told && open(it)) {
            return Some((corner, Basis::Use));
        }
        let says = |input: &Input| Varying::named(&input.name, input.size());
        let is_named = |input: &Input| {
            input.name.is("position|vertex")
                && says(input) == Some(Varying::Position)
                && input.name.look_up(AT_REST).is_none()
        };
        let named: Vec<_> = candidates.iter().filter(|input| is_named(input)).collect();
        if let [only] = named[..]
            && only.name.is("position")
        {
            return Some((only, Basis::Name));
        } else if candidates.is_empty() {
            return None;
        }
        let reaching = self.flow().clip.iter().filter_map(|dependency| {
            Some((
                *candidates.iter().find(|input| *input.key == *dependency.input)?,
                dependency.direct,
            ))
        });
        let doubt = |(input, direct): &(&Input, bool)| {
            (
                !direct,
                input.name.look_up(AT_REST).is_some(),
                !is_named(input),
                says(input).is_some(),
            )
        };
        match reaching.min_by_key(doubt) {
            Some((input, direct)) if direct || is_named(input) || !self.mentions("gl_Vertex") => {
                Some((input, if is_named(input) { Basis::Name } else { Basis::Use }))
            }
            _ => named.first().map(|input| (**input, Basis::Name)),
        }
    }

    /// The attribute that says how far to go along the camera's right axis.
    pub fn billboard_corner(&self) -> Option<&Input<'_>> {
        let right = self.uniforms.iter().find(|it| it.size() > 2 && it.leaf.is("right"))?;
        let factors = || self.flow().meetings(&right.key, Usage::Multiplied);
        let is_factor = |input: &&Input| factors().any(|(_, it)| *it.input == *input.key);
        self.attributes.iter().filter(|input| input.size() > 1).find(is_factor)
    }

    /// Whether more than the matrices has a say in where a vertex lands.
    pub fn moves_vertices(&self) -> bool {
        let is_usual = |it: &Dependency| {
            matches!(self.role(&it.input), Some(Role::Matrix(_)))
                || self.is_attribute(it, Attribute::Position) && it.scale == 1.0
        };
        self.mentions("EmitVertex")
            || !self.has_supplied_vertex_shader() && !self.flow().clip.iter().all(is_usual)
    }

    pub fn sizes_points_by_the_picture(&self) -> bool {
        let mut sizes = self.uniforms.iter().filter(|it| it.leaf.is("resolution|viewport|height"));
        sizes.any(|size| self.flow().is(&size.key, Usage::PointSize))
    }

    fn attribute(&self, input: &Input) -> Guess {
        if input.is_matrix() {
            return by_name(Role::Matrix(Transform::IDENTITY));
        }
        let from_mesh = |varying| {
            Some(Role::Attribute(match varying? {
                Varying::Position => Attribute::Position,
                Varying::Normal => Attribute::Normal,
                Varying::Uv => Attribute::Uv,
                Varying::Color => Attribute::Color,
                Varying::Tangent => Attribute::Tangent,
                Varying::Bitangent => Attribute::Bitangent,
                Varying::ToCamera | Varying::ToLight => return None,
            }))
        };
        let is = |usage| self.flow().is(&input.key, usage);
        let named = Varying::named(&input.name, input.size());
        // `vertexFoo` says only that it is an attribute.
        let named =
            named.filter(|&varying| varying != Varying::Position || input.name.is("position"));
        let at_rest =
            input.name.look_up(AT_REST).filter(|_| matches!(named, None | Some(Varying::Position)));
        if let Some(column) = self.column_of_instance(input) {
            by_use(Role::constant(&glam::DVec4::AXES[column].to_array()))
        } else if input.size() <= 2
            && named.is_none()
            && is(Usage::PointSize)
            && !input.name.is("life|age|time")
        {
            // A size that shrinks with distance is in the scene's units, and not in pixels.
            let mut factors =
                self.flow().facts(&input.key, Usage::Multiplied).flat_map(|f| &f.others);
            let shrinks = factors.any(|factor| self.is_attribute(factor, Attribute::Position));
            let is_size = |it: &Input| {
                it.leaf.is("size") && it.size() == 1 && self.flow().is(&it.key, Usage::PointSize)
            };
            by_use(Role::constant(&[match () {
                _ if self.sizes_points_by_the_picture() || self.uniforms.iter().any(is_size) => 1.0,
                _ if shrinks => 0.3,
                _ => POINT_SIZE.into(),
            }]))
        } else if input.name.is("random|rand|seed|noise") && !input.is_whole() {
            by_name(Role::Attribute(Attribute::Random))
        } else if input.size() > 2 && self.billboard_corner().is_some() && is(Usage::Clip) {
            // The centre of the billboard.
            by_use(Role::constant(&[0.0, 0.0, 0.0, 1.0][..input.size()]))
        } else if let Some(value) = at_rest {
            by_name(Role::constant(&value[..input.size()]))
        } else if input.name.is("velocity|vel") && input.size() > 2 {
            // Particles fly off the surface.
            by_name(Role::Attribute(Attribute::Normal))
        } else if let Some(role) = from_mesh(named) {
            // The mesh has one position, so a second is only a guess.
            let is_second = named == Some(Varying::Position) && self.has(|it| *it == role);
            match is_second {
                true if self.moves_an_instance(input) => by_use(Role::constant(&[0.0])),
                true if is(Usage::Coordinate)
                    && !is(Usage::Clip)
                    && !self.mentions("samplerCube") =>
                {
                    by_use(Role::Attribute(Attribute::Uv))
                }
                true => by_use(role),
                false => by_name(role),
            }
        } else if is(Usage::Index) {
            by_use(Role::constant(&[0.0]))
        } else if is(Usage::Clip) && !is(Usage::Coordinate) && !is(Usage::Dotted) {
            by_use(Role::constant(&[f64::from(!is(Usage::Summed))]))
        } else if let Some(role) = from_mesh(Varying::used(self.flow(), &input.key, input.size())) {
            by_use(role)
        } else if input.size() > 2 && is(Usage::Normalized) && is(Usage::Dotted) {
            by_use(Role::Attribute(Attribute::Normal))
        } else if is(Usage::Multiplied) || is(Usage::Output) || is(Usage::Divisor) {
            by_use(Role::constant(&[1.0]))
        } else {
            (Role::constant(&[if input.is_whole() { 1.0 } else { 0.5 }]), Basis::Nothing)
        }
    }

    /// Its place, if four attributes are the columns of a matrix.
    fn column_of_instance(&self, input: &Input) -> Option<usize> {
        let is_at = |it: &Input, at| it.size() == 4 && self.flow().is(&it.key, Usage::Axis(at));
        self.attributes.iter().filter(|it| it.size() == 4).nth(3)?;
        let is_whole = (0..4).all(|at| self.attributes.iter().any(|it| is_at(it, at)));
        (0..4).find(|&at| is_whole && is_at(input, at))
    }

    /// Whether it is added to the position, or is the translation in a matrix.
    fn moves_an_instance(&self, input: &Input) -> bool {
        let mut sums = self.flow().meetings(&input.key, Usage::Summed);
        [3, 12].into_iter().any(|at| self.flow().is(&input.key, Usage::Axis(at)))
            || sums.any(|(own, it)| {
                own.negated == it.negated && self.is_attribute(it, Attribute::Position)
            })
    }

    /// The matrices on that way.
    pub fn placing(&self) -> Vec<String> {
        if self.has_supplied_vertex_shader() {
            let is_whole =
                |role: &Role| *role == Role::Matrix(Transform::new(Space::Model, Space::Clip));
            let whole = self.guesses.iter().filter(|(_, (role, _))| is_whole(role));
            return whole.map(|(name, _)| name.clone()).collect();
        }
        let matrices =
            self.uniforms.iter().filter(|input| input.is_matrix()).map(|input| &input.key);
        let places = |key: &&String| {
            self.placed().is_none_or(|s| s.through.iter().any(|f| *f.matrix == ***key))
        };
        matrices.filter(places).cloned().collect()
    }

    /// A supplied shader's names say all, and spare a long fragment shader from being parsed.
    pub(super) fn has_supplied_vertex_shader(&self) -> bool {
        self.shaders
            .iter()
            .any(|shader| shader.supplied && shader.stage == crate::tools::glsl::Stage::Vertex)
    }

    /// The position's way to `gl_Position`.
    pub fn placed(&self) -> Option<&Dependency> {
        let is_position = |dependency: &&Dependency| {
            self.is_attribute(dependency, Attribute::Position)
                || self.is_attribute(dependency, Attribute::PositionAndUv)
        };
        self.flow()
            .clip
            .iter()
            .filter(is_position)
            .min_by_key(|s| (!s.direct, usize::MAX - s.through.len()))
    }
}
