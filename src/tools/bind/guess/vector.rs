//! Vectors: places and directions, which are in some space, and colours and sizes, which are not.

use super::*;

pub const CAMERA: &str =
    "camera|eye|view !light|color|direction|up|right|front|forward|target|size|at";
pub const LIGHT: &str = "light|spot|spotlight|directional";
const POINT: &str = "center|origin|focus|position";
const COLOR: &str = "color|ambient|diffuse|specular|emission|intensity|radiance|tint";

const PAIRS: &[(&str, Role)] = &[
    ("texel", Role::Texel),
    ("inverse|pixel|step resolution|size|screen|viewport|dimensions", Role::Texel),
    ("resolution|viewport|dimensions !scale|offset", Role::Resolution),
    ("filter area", Role::Resolution),
    ("texture|t|frame|buffer|render|input|output|source size", Role::Resolution),
    ("screen|window|canvas !position|offset|center|scale", Role::Resolution),
];

const VALUES: &[(&str, &[f64])] = &[
    ("attenuation", &[1.0, 0.0, 0.0, 0.0]),
    ("gravity|acceleration", &[0.0, -0.1, 0.0, 0.0]),
    ("clip|plane|quaternion !color", &[0.0, 0.0, 0.0, 1.0]),
];

const COLORS: &[(&str, &[f64])] = &[
    ("fog|sky|background", &[0.45, 0.55, 0.7, 1.0]),
    ("rim|fresnel|outline|line|edge", &[0.3, 0.8, 1.0, 1.0]),
    ("tint|warm", &[1.0, 0.7, 0.4, 1.0]),
    ("cool|water", &[0.1, 0.3, 0.8, 1.0]),
];

const PALETTE: [[f64; 4]; 4] =
    [[0.9, 0.45, 0.2, 1.0], [0.2, 0.5, 0.9, 1.0], [0.3, 0.75, 0.35, 1.0], [0.9, 0.8, 0.25, 1.0]];

const OF_CAMERA: &str = "camera|eye|view|position|world|local|model|space|point|coord|uniform|main";

impl Guesser<'_> {
    /// The camera's or a light's position or direction, if that is what this is.
    pub(super) fn place(&self, input: &Input) -> Option<Guess> {
        let (name, leaf) = (&input.name, &input.leaf);
        if leaf.is(COLOR)
            || leaf.is("mouse|date|attenuation|gravity")
            || leaf.look_up(PAIRS).is_some()
        {
            return None;
        }
        let is_light =
            name.is(LIGHT) || leaf.is("l|lp|ld") && !self.flow().is(&input.key, Usage::Output);
        let axis = leaf.look_up(&[("right", 0), ("up", 1), ("direction|front|forward", 2)]);
        let is_flat = || self.meets_pixels(input) && !self.flow().is(&input.key, Usage::Normalized);
        if is_light && self.mentions(PIXEL) && is_flat() {
            return Some(by_use(Role::Middle));
        } else if is_light && leaf.is("target") {
            return Some(by_name(Role::Target(Space::World)));
        } else if !is_light && name.is("camera|eye|view|look") {
            if leaf.is("target|at|center") {
                return Some(by_name(Role::Target(Space::World)));
            } else if let Some(axis) = axis.filter(|_| self.facing(input).is_none()) {
                return Some(by_name(Role::CameraAxis(axis)));
            } else if leaf.is("position") && !leaf.has_only(OF_CAMERA) {
                // `cameraSpherePos` is something else's place, in the camera's space.
                return Some(by_name(Role::Target(Space::Eye)));
            } else if leaf.is("position") || name.is(CAMERA) {
                let stated = leaf.look_up(&[("world", Space::World), ("local", Space::Model)]);
                let space = self.measured_from(input).or(stated).unwrap_or(Space::World);
                return Some(by_name(Role::CameraPosition(space)));
            }
        }
        let stated = Space::named(leaf);
        // Where one matrix holds another, the spaces are not the ones that the author had.
        let kept = stated.filter(|_| self.repairs.is_empty());
        let basis = if is_light { Basis::Name } else { Basis::Use };
        let is_direction = leaf.is("direction|to !position");
        if let Some(space) = self.measured_from(input).filter(|_| !is_direction) {
            let is = |usage| self.flow().is(&input.key, usage);
            let aims = is(Usage::Normalized) && !is(Usage::Coordinate);
            if is_light || aims {
                return Some((Role::LightPosition(kept.unwrap_or(space)), basis));
            }
        }
        // Where the position that it is measured from cannot be followed, its name decides.
        let is_moved = leaf.is("position") && self.flow().is(&input.key, Usage::Summed);
        if let Some((space, toward)) = self.facing(input).filter(|_| !is_moved) {
            let space = kept.unwrap_or(space);
            let role = if toward { Role::ToLight(space) } else { Role::LightDirection(space) };
            return Some((role, basis));
        }
        let space = stated
            .unwrap_or(self.facing(input).map_or_else(|| self.usual_space(), |(space, _)| space));
        let role = match leaf.look_up(&[
            ("position|center|origin", 0),
            ("inverse|to", 1),
            ("direction", 2),
        ]) {
            Some(0) => Role::LightPosition(space),
            Some(1) => Role::ToLight(space),
            Some(_) => Role::LightDirection(space),
            None if leaf.is("light")
                && leaf.0.iter().filter(|word| word.len() > 1).count() == 1 =>
            {
                Role::LightPosition(space)
            }
            None => return None,
        };
        is_light.then(|| by_name(role))
    }

    /// For a light whose use cannot be followed: eye space where the shader has a matrix for it.
    fn usual_space(&self) -> Space {
        let to_eye =
            self.has(|role| *role == Role::Matrix(Transform::new(Space::Model, Space::Eye)));
        let has_camera =
            self.uniforms.iter().any(|input| !input.is_matrix() && input.name.is(CAMERA));
        if !has_camera && (to_eye || self.mentions("gl_NormalMatrix")) {
            Space::Eye
        } else {
            Space::World
        }
    }

    /// Whether the shader fades its light with the square of the distance, and has the light's
    /// power written into it. Such a power suits a light that stands well back.
    pub fn has_fixed_power(&self) -> bool {
        let places =
            self.guesses.iter().filter(|(_, (role, _))| matches!(role, Role::LightPosition(_)));
        !self.has(|role| matches!(role, Role::Light { .. }))
            && places
                .flat_map(|(key, _)| self.flow().facts(key, Usage::Divisor))
                .any(|fact| fact.own.distance_power == 2)
    }

    /// If the input is taken from the surface's position or the other way round, its space.
    fn measured_from(&self, input: &Input) -> Option<Space> {
        let mut met = self.flow().meetings(&input.key, Usage::Summed);
        let (own, position) = met.find(|(own, other)| {
            // A deferred pass reads the surface's position from a texture.
            let is_stored =
                self.uniforms.iter().any(|u| *u.key == *other.input && u.stores_places());
            own.negated != other.negated
                && (is_stored || self.is_attribute(other, Attribute::Position))
        })?;
        let space = self.space_left(own).or(self.space_reached(position));
        let unmoved = if self.is_attribute(position, Attribute::Position) {
            Space::Model
        } else {
            Space::World
        };
        Some(space.unwrap_or(unmoved).min(Space::Eye))
    }

    /// If the input is dotted with something that points at the light, which a lit normal does:
    /// its space, and whether it points that way too.
    fn facing(&self, input: &Input) -> Option<(Space, bool)> {
        let meetings = || self.flow().meetings(&input.key, Usage::Dotted);
        let is_normal = |other: &Dependency| {
            // What a light is dotted with is a normal, whatever its image is called.
            let is_map = Name::new(&other.input).is("normal|bump")
                || input.name.is(LIGHT) && self.sampler_named(&other.input).is_some();
            self.is_attribute(other, Attribute::Normal) || is_map
        };
        let is_light =
            |other: &Dependency| Name::new(&other.input).is(&format!("{LIGHT} position"));
        // Many write `-reflect(l, n)` for `reflect(-l, n)`, so a plain dot product is surer.
        let is_reflected =
            |it: &_| self.flow().meetings(&input.key, Usage::Reflected).any(|met| met == *it);
        let found = meetings().filter(|(_, other)| is_normal(other)).min_by_key(is_reflected);
        let (own, other) = found.or_else(|| meetings().find(|(_, other)| is_light(other)))?;
        let waits_for_a_role =
            other.through.iter().any(|factor| self.role(&factor.matrix).is_none());
        let space = match self.space_left(own).or(self.space_reached(other)) {
            Some(space) => space.min(Space::Eye),
            None if waits_for_a_role => self.lighting_space(),
            None if is_light(other) => {
                let light = self.uniforms.iter().find(|input| *input.key == *other.input);
                light.and_then(|light| self.measured_from(light)).unwrap_or(self.usual_space())
            }
            None => Space::World,
        };
        Some((space, own.negated == other.negated))
    }

    pub(super) fn vector(&self, input: &Input) -> Option<Guess> {
        let (flow, leaf, size) = (|| self.flow(), &input.leaf, input.size());
        let is = |usage| flow().is(&input.key, usage);
        let reaches = |usage| flow().facts(&input.key, usage).next().is_some();
        let sets_cells = || {
            reaches(Usage::Period)
                || reaches(Usage::Rounded)
                    && leaf.is("!texture")
                    && self.scales(input, Attribute::Uv)
        };
        let divides_a_place = || {
            let mut met = flow().meetings(&input.key, Usage::Divisor);
            is(Usage::Divisor) && met.all(|(_, other)| self.role(&other.input).is_none())
                || self.meets(input, Usage::Divisor, Attribute::Position)
        };
        let divides_pixels =
            || flow().meetings(&input.key, Usage::Divisor).any(|it| &*it.1.input == PIXEL);
        let is_amount = leaf.is("offset|translation|shift|bias|add|scale");
        let axis: &[f64] = if size == 2 { &[1.0, 0.0] } else { &[0.0, 1.0, 0.0, 0.0] };
        Some(match () {
            _ if input.is_switch() => return None,
            _ if let Some(sampler) = self.measured_image(input) => {
                by_name(Role::ImageSize(sampler))
            }
            _ if size == 2 && self.is_cone(input) => {
                by_name(Role::constant(&[false, true].map(|is_outer| self.cone(input, is_outer))))
            }
            _ if leaf.is("date") => by_name(Role::Date),
            _ if leaf.is("mouse|pointer|cursor|touch !color") => by_name(self.mouse(input)),
            _ if size == 2
                && !leaf.is("resolution|screen|viewport|texel")
                && sets_cells()
                && !divides_pixels() =>
            {
                return None;
            }
            _ if let Some(role) = leaf.look_up(PAIRS).filter(|_| !leaf.is(COLOR)) => {
                by_name(if self.is_reciprocal(input) { Role::Texel } else { role })
            }
            _ if input.variable.len > 1 && leaf.is("offset|samples|kernel|disk") => {
                (!is(Usage::Clip)).then(|| by_name(Role::Taps))?
            }
            _ if let Some(numbers) = leaf.look_up(VALUES) => {
                by_name(Role::constant(&numbers[..size]))
            }
            _ if size == 4 && leaf.is("clamp|rect|bounds|region") && !input.is_whole() => {
                by_name(Role::constant(&[0.0, 0.0, 1.0, 1.0]))
            }
            _ if is_amount && size == 3 && self.shows_video() => {
                by_use(Role::constant(&[0.0, -0.5, -0.5]))
            }
            _ if is_amount => return None,
            _ if size > 2
                && let Some(role) = self.color(input) =>
            {
                by_name(role)
            }
            _ if size == 2 && leaf.is(POINT) && self.meets_pixels(input) => by_use(Role::Middle),
            // On a lit surface, what divides a place is the size of a pattern.
            _ if size == 2 && (divides_pixels() || divides_a_place() && !self.reads_normals()) => {
                by_use(Role::Resolution)
            }
            _ if leaf.is("size") => return None,
            _ if leaf.is(POINT) => {
                by_name(Role::constant(&[if size == 2 && !is(Usage::Clip) { 0.5 } else { 0.0 }]))
            }
            // Whichever two components the shader takes, they point somewhere.
            _ if size > 2 && leaf.is("direction") => {
                by_name(Role::constant(&[0.6, 0.48, 0.64, -0.6][..size]))
            }
            _ if leaf.is("direction|axis|normal|up") => by_name(Role::constant(&axis[..size])),
            _ if size > 2 && is(Usage::Output) => by_use(self.next_color(input)),
            _ if size > 2 && is(Usage::Dotted) && !is(Usage::Clip) => {
                by_use(Role::ToLight(Space::World))
            }
            _ => return None,
        })
    }

    fn color(&self, input: &Input) -> Option<Role> {
        let (name, leaf) = (&input.name, &input.leaf);
        let of_light = name.is(LIGHT) && !name.is("material");
        let of_material = name.is("material|surface|local") || leaf.is("ka|k");
        if self.is_added_to_image(input)
            && (of_material || leaf.is("diffuse"))
            && !leaf.is("emission|ke")
        {
            return Some(Role::constant(&[0.0]));
        } else if leaf.is("ambient|la|ka") || name.is("ambient") && leaf.is("color|intensity") {
            // A shader with one ambient term has it stand for the light and the material together.
            let is_ambient = |other: &&Input| other.name.is("ambient|la|ka");
            let is_paired = of_material && self.uniforms.iter().filter(is_ambient).count() > 1;
            return Some(if is_paired { Role::Diffuse } else { self.light(input, Role::AMBIENT) });
        } else if of_light || leaf.is("l|ld|ls|intensity|radiance") {
            return Some(self.light(input, 1.0));
        }
        let material = [
            ("specular|ks|f0", Role::Specular),
            ("emission|ke", Role::Emission),
            ("diffuse|kd|base", Role::Diffuse),
            ("material|local|surface|model color", Role::Diffuse),
        ];
        let numbers = leaf.look_up(COLORS).or(name.look_up(COLORS).filter(|_| leaf.is("color")));
        let plain = leaf.is("color").then(|| self.next_color(input));
        leaf.look_up(&material).or(numbers.map(|n| Role::constant(&n[..input.size()]))).or(plain)
    }

    /// Whether it is the `k` of `texture(image, uv) + k`, which is for meshes that have no image.
    fn is_added_to_image(&self, input: &Input) -> bool {
        let sums = |key: &str| -> Vec<_> {
            let alone = self.flow().facts(key, Usage::Summed).filter(|it| it.others.len() == 1);
            alone.map(|fact| fact.others[0].input.clone()).collect()
        };
        self.has(|role| *role == Role::Image(Image::Color))
            && sums(&input.key).iter().any(|image| {
                self.role(image) == Some(Role::Image(Image::Color))
                    && sums(image).iter().any(|it| **it == *input.key)
            })
    }

    /// A colour with no known purpose: white where it tints an image, else each one different.
    fn next_color(&self, input: &Input) -> Role {
        let mut met = self.flow().meetings(&input.key, Usage::Multiplied);
        if met.any(|(_, other)| matches!(self.role(&other.input), Some(Role::Image(Image::Color))))
        {
            return Role::constant(&[1.0]);
        }
        let unused = |color: &&[f64; 4]| {
            !self.has(|role| matches!(role, Role::Constant(c) if c.starts_with(&color[..3])))
        };
        Role::constant(&PALETTE.iter().find(unused).unwrap_or(&PALETTE[0])[..input.size()])
    }

    /// A light's colour or power, made to come out at about `strength` on the mesh however many
    /// kinds of light there are and however they fade.
    pub(super) fn light(&self, input: &Input, strength: f64) -> Role {
        let owner = |key: &str| key.rsplit_once('.').map(|(owner, _)| owner.to_owned());
        let places = || self.guesses.iter().filter(|(_, (role, _))| role.locates_light());
        let kinds: FxHashSet<_> = places().map(|(key, _)| owner(key)).collect();
        let own = places()
            .filter(|(key, _)| owner(key).is_none_or(|owner| input.key.starts_with(&owner)));
        let divisions = own.flat_map(|(key, _)| self.flow().facts(key, Usage::Divisor));
        let falloff = divisions.map(|fact| fact.own.distance_power).max().unwrap_or(0);
        // The distance is made up for once: by the colour, or else by the power.
        let made_up =
            input.size() == 1 && self.has(|role| matches!(role, Role::Light { falloff: 1.., .. }));
        let falloff = if strength < 0.5 || made_up { 0 } else { falloff };
        // A physically based shader spreads its light over π.
        let physical = input.size() > 1
            && strength >= 0.5
            && self.uniforms.iter().any(|u| u.name.is("metallic|roughness"));
        let share = if input.size() > 1 { (kinds.len().max(1) as f64).powf(-0.7) } else { 1.0 };
        Role::Light { strength: strength * share * if physical { 3.0 } else { 1.0 }, falloff }
    }

    /// The sampler that `u_tex0Resolution` or `diffuseSize` is about.
    fn measured_image(&self, input: &Input) -> Option<String> {
        let endings = ["Resolution", "_resolution", "Size", "_size"];
        let stem = endings.iter().find_map(|ending| input.key.strip_suffix(ending))?;
        self.sampler_named(stem).map(|_| stem.into())
    }

    /// Some shaders call it `resolution`, and add it to the uv as the size of a texel.
    fn is_reciprocal(&self, input: &Input) -> bool {
        let is_uv = |it: &Dependency| self.is_attribute(it, Attribute::Uv);
        let is_it = |it: &Dependency| it.direct && *it.input == *input.key;
        let keys =
            self.attributes.iter().map(|it| &*it.key).chain(["gl_TexCoord", "gl_MultiTexCoord0"]);
        let mut sums = keys.flat_map(|key| self.flow().facts(key, Usage::Summed));
        self.mentions("sampler2D")
            && !self.meets(input, Usage::Multiplied, Attribute::Uv)
            && sums.any(|sum| {
                is_uv(&sum.own) && sum.others.iter().any(is_it) && !sum.others.iter().any(is_uv)
            })
    }

    /// The mouse is in pixels where the shader divides it. So is glslViewer's `u_mouse`, unless the
    /// shader computes with it and never scales it down or sets it against something in pixels.
    fn mouse(&self, input: &Input) -> Role {
        let divided = |other: &Input| {
            self.flow()
                .meetings(&other.key, Usage::Divisor)
                .any(|(_, above)| *above.input == *input.key)
        };
        let facts = |usage| self.flow().facts(&input.key, usage);
        let sums = || [Usage::Summed, Usage::Multiplied].into_iter().flat_map(facts);
        let tells_of_pixels = |fact: &Fact| {
            let is_size = |it: &Dependency| Name::new(&it.input).look_up(PAIRS).is_some();
            // What depends on both the pixel and the picture's size is their quotient.
            let has_pixel = fact.others.iter().any(|it| &*it.input == PIXEL);
            fact.own.scale < 0.1 || has_pixel != fact.others.iter().any(is_size)
        };
        let is_fraction = || {
            let later = [Usage::Compared, Usage::Output, Usage::Angle, Usage::Coordinate];
            let mut all = sums().chain(later.into_iter().flat_map(facts));
            sums().next().is_some() && !all.any(tells_of_pixels)
        };
        let is_with_resolution = |Fact { own, others, .. }: &Fact| {
            let is_resolution =
                |it: &Dependency| it.direct && Name::new(&it.input).is("resolution");
            own.direct && matches!(&others[..], [other] if is_resolution(other))
        };
        let in_pixels = self.uniforms.iter().any(divided)
            || self.meets_pixels(input)
            || facts(Usage::Summed).any(is_with_resolution)
            || input.key == "u_mouse" && !is_fraction();
        if in_pixels { Role::Mouse } else { Role::MouseFraction }
    }
}
