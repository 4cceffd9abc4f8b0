//! The value at which the search for a uniform starts, from the way in which it is used.

use crate::tools::bind::guess::{Guess, Guesser, Input, PIXEL};
use crate::tools::bind::{Attribute, Basis, Image, Role};
use crate::tools::glsl::flow::{Dependency, Fact, Flow, Usage};
use crate::tools::glsl::upgrade::POINT_SIZE;

pub const TILING: &str = "tiling|tile|tiles|repeat";
const COUNTS: &str = "levels|bands|sides|segments|count|frequency|freq";

/// For a uniform that has no meaning in the scene.
pub fn first_value(guesser: &Guesser, input: &Input) -> Option<Guess> {
    let uniform = Uniform { guesser, input };
    let is_switch = input.is_switch() || guesser.flow().cases(&input.key).is_some();
    let (number, basis) = match is_switch.then(|| uniform.case()).or_else(|| uniform.number()) {
        Some(number) => (number, Basis::Use),
        None => (if input.is_whole() { 0.0 } else { 0.5 }, Basis::Nothing),
    };
    Some((Role::constant(&[if input.is_whole() { number.round() } else { number }]), basis))
}

/// Whether it is the last argument of `mix` as it stands, and so runs from 0 to 1.
pub fn is_share(flow: &Flow, key: &str) -> bool {
    let meets_another = |usage| flow.meetings(key, usage).next().is_some();
    flow.is(key, Usage::Blend) && !meets_another(Usage::Multiplied)
}

/// Whether it reaches both a `floor` and the position, as the frequency of a terrain's noise does.
pub fn scales_vertex_noise(flow: &Flow, key: &str) -> bool {
    [Usage::Clip, Usage::Rounded].into_iter().all(|usage| flow.facts(key, usage).next().is_some())
}

/// Every lookup in the images whose coordinates depend on a uniform.
fn lookups<'a>(flow: &'a Flow, key: &'a str) -> impl Iterator<Item = &'a Fact> {
    let samplers = flow.facts(key, Usage::Coordinate).flat_map(|fact| &fact.others);
    samplers.flat_map(|sampler| flow.facts(&sampler.input, Usage::Sampled))
}

/// Whether a uniform moves the only lookup in an image, as in a swirl or a ripple.
pub fn warps(guesser: &Guesser, key: &str) -> bool {
    let mut lookups = lookups(guesser.flow(), key);
    !guesser.mentions("for")
        && !guesser.reads_normals()
        && lookups.any(|it| guesser.uses_once(&it.own.input))
}

struct Uniform<'a> {
    guesser: &'a Guesser<'a>,
    input: &'a Input<'a>,
}

impl Uniform<'_> {
    /// A switch starts on. Of several modes the first that is not 0 is taken, unless the program
    /// is lit: there the others tend to show one term of the lighting alone. The modes of a shadow
    /// are ways to filter it.
    fn case(&self) -> f64 {
        let cases = self.guesser.flow().cases(&self.input.key).unwrap_or_default();
        let leaf = &self.input.leaf;
        let is_mode = (cases.len() > 2 || leaf.is("type|mode")) && !leaf.is("shadow");
        match is_mode && self.guesser.has(|role| role.space().is_some()) {
            true => 0.0,
            false => cases.into_iter().find(|&case| case > 0.0).unwrap_or(1.0),
        }
    }

    fn number(&self) -> Option<f64> {
        let Self { guesser, input } = *self;
        let (flow, key, leaf) = (guesser.flow(), input.key.as_str(), &input.leaf);
        let is = |usage| flow.is(key, usage);
        let reaches = |usage| flow.facts(key, usage).next().is_some();
        let is_edge = |side: usize| is(Usage::Edge(side)) && !is(Usage::Edge(1 - side));
        let moves_vertices = reaches(Usage::Clip)
            && !reaches(Usage::Angle)
            && !guesser.scales(input, Attribute::Position);
        let is_image =
            |it: &Dependency| it.direct && matches!(guesser.role(&it.input), Some(Role::Image(_)));
        let is_filter = guesser.has(|role| *role == Role::Image(Image::Color))
            && !guesser.reads_normals()
            && !reaches(Usage::Clip);
        let is_level = guesser.mentions("gl_TessLevelOuter")
            && leaf.is("tess|tessellation|level|inner|outer !distance|dist|depth|water|sea");
        let is_limit = guesser.mentions("break") && is(Usage::Compared);
        Some(match () {
            // A loop over an array of uniforms is sure of its first element only.
            _ if is(Usage::Bound) && guesser.has_arrays() => 1.0,
            _ if is(Usage::Bound)
                && leaf.is("iterations|max|steps")
                && !guesser.moves_vertices() =>
            {
                64.0
            }
            // Two blurs of one radius would have no difference.
            _ if is(Usage::Bound) && leaf.is("1") => 2.0,
            _ if is(Usage::Bound) => 4.0,
            // WebGL 1 needs a constant bound, so its loops test such limits and break.
            _ if is_limit && leaf.is("iterations|steps") => 64.0,
            _ if is_limit && leaf.is("max distance|dist") => 50.0,
            _ if is(Usage::Index) => 0.0,
            // A tessellation level of 0 discards the patch.
            _ if is_level && leaf.is("min") => 4.0,
            _ if is_level => 16.0,
            // The `floor` of a noise function that moves vertices makes no cells in the picture.
            _ if let Some(size) = self.cell_size().filter(|_| !reaches(Usage::Clip)) => size,
            _ if self.sets_repeats(Usage::Multiplied) && !reaches(Usage::Clip) => 20.0,
            _ if self.sets_repeats(Usage::Divisor) => 0.2,
            _ if self.is_frequency() && !reaches(Usage::Clip) => 20.0,
            _ if input.size() > 1 && leaf.is("size|scale") => 1.0,
            _ if input.size() > 1 && leaf.is("offset|translation|shift|bias|add") => 0.0,
            _ if guesser.meets_pixels(input) => 100.0,
            _ if scales_vertex_noise(flow, key) && leaf.is(COUNTS) => 2.0,
            _ if leaf.is(COUNTS) || self.is_frequency() => 5.0,
            _ if leaf.is(TILING) || is(Usage::Exponent) => 2.0,
            _ if is_share(flow, key) => 0.5,
            _ if is(Usage::Blend) && flow.meetings(key, Usage::Summed).next().is_some() => 0.1,
            // A size that is multiplied by the picture's is in the scene's units.
            _ if is(Usage::PointSize) && guesser.sizes_points_by_the_picture() => 0.15,
            _ if is(Usage::PointSize) && !reaches(Usage::Clip) => POINT_SIZE.into(),
            _ if is(Usage::Angle) && !is(Usage::Multiplied) => guesser.angle(input, 30.0)?,
            _ if let Some(end) = self.end_of_range() => end,
            _ if is(Usage::Divisor) && (leaf.is("scale") || !is(Usage::Summed))
                || is(Usage::Period) =>
            {
                1.0
            }
            // What moves a lookup or a vertex starts small, and grows until it shows.
            _ if self.is_in_pixels() => 2.0,
            // Parallax moves a lookup along the direction of view.
            _ if self.shifts_lookup()
                && guesser.reads_normals()
                && flow
                    .meetings(key, Usage::Multiplied)
                    .any(|(_, it)| guesser.role(&it.input) == Some(Role::Image(Image::Height))) =>
            {
                0.03
            }
            _ if self.shifts_lookup()
                && !is(Usage::Angle)
                && (!guesser.scales_a_place(input) || self.spares_a_lookup()) =>
            {
                0.01
            }
            _ if moves_vertices && is(Usage::Multiplied) => 0.1,
            _ if moves_vertices => 0.0,
            _ if leaf.is("width|thickness") => 0.01,
            _ if leaf.is("low|min|inner") || leaf.is("threshold 1") || is_edge(0) => 0.25,
            _ if leaf.is("high|max|outer") || leaf.is("threshold 2") || is_edge(1) => 0.75,
            _ if self.meets_first(Usage::Summed, is_image) => 0.1,
            // A factor of 1 would leave a filter's picture as it was.
            _ if is(Usage::Multiplied) && is_filter => 0.7,
            _ if guesser.fades_images(input) => 0.5,
            _ if is(Usage::Multiplied) => 1.0,
            _ if is(Usage::Compared) || is(Usage::Output) && !is(Usage::Summed) => 0.5,
            _ if is(Usage::Summed) => 0.1,
            _ => return None,
        })
    }

    /// The `a` and `b` of `x / (b - a)` must begin apart.
    fn end_of_range(&self) -> Option<f64> {
        let flow = self.guesser.flow();
        let is_open = |key: &str| {
            flow.is(key, Usage::Divisor)
                && matches!(self.guesser.role(key), None | Some(Role::Constant(_)))
        };
        let mut sums = flow.facts(&self.input.key, Usage::Summed);
        let difference = sums.find(|Fact { own, others, .. }| {
            matches!(&others[..], [other] if other.direct && other.input != own.input
                && other.negated != own.negated && is_open(&other.input) && is_open(&own.input))
        })?;
        Some(if difference.own.negated { 0.25 } else { 0.75 })
    }

    /// If it cuts the picture into cells, as for a mosaic or a halftone, a value that gives many.
    fn cell_size(&self) -> Option<f64> {
        let (flow, key) = (self.guesser.flow(), &self.input.key);
        let mut cuts = flow.facts(key, Usage::Period).chain(flow.facts(key, Usage::Rounded));
        let (cut, place) = cuts.find_map(|cut| {
            Some((cut, cut.others.iter().find(|it| it.direct && self.guesser.is_place(it))?))
        })?;
        let meets_first = |usage| self.meets_first(usage, |it| it.input == place.input);
        let is_count = match cut.usage {
            Usage::Period => !cut.own.direct && flow.is(key, Usage::Divisor),
            _ if meets_first(Usage::Multiplied) => true,
            // In `uv / (1.0 / k)`, it is divided twice.
            _ => meets_first(Usage::Divisor).then(|| {
                let divides =
                    |direct| flow.facts(key, Usage::Divisor).any(|it| it.own.direct == direct);
                divides(true) && divides(false)
            })?,
        };
        let size = if &*place.input == PIXEL || self.is_in_pixels() { 8.0 } else { 0.03 };
        Some(if is_count { 20.0 } else { size })
    }

    /// Whether it is the `k` of `fract(uv * k)` or `fract(uv / k)`.
    fn sets_repeats(&self, usage: Usage) -> bool {
        let is_place = |it: &Dependency| it.direct && self.guesser.is_place(it);
        let mut repeats = self.guesser.flow().facts(&self.input.key, Usage::Repeated);
        // A sum of many inputs is more likely the argument of a noise function.
        repeats.any(|fact| fact.others.len() <= 3 && fact.others.iter().any(is_place))
            && self.meets_first(usage, is_place)
            && !self.shifts_lookup()
    }

    /// Whether it is the `k` of `sin(uv.x * k)` or `sin(length(uv) * k)`.
    fn is_frequency(&self) -> bool {
        let is_uv = |it: &Dependency| {
            (it.direct || it.distance_power == 1)
                && self.guesser.is_place(it)
                && &*it.input != PIXEL
        };
        self.guesser.flow().is(&self.input.key, Usage::Angle)
            && self.meets_first(Usage::Multiplied, is_uv)
    }

    /// Whether it has a say in where an image is sampled, along with the uv or the pixel.
    fn shifts_lookup(&self) -> bool {
        lookups(self.guesser.flow(), &self.input.key).any(|lookup| {
            lookup.others.iter().any(|it| self.guesser.is_place(it))
                && lookup.others.iter().any(|it| *it.input == *self.input.key)
        })
    }

    /// Whether that image is also sampled without it, as at the centre of a blur.
    fn spares_a_lookup(&self) -> bool {
        let key = &*self.input.key;
        let mut lookups = lookups(self.guesser.flow(), key);
        lookups.any(|lookup| lookup.others.iter().all(|it| *it.input != *key))
    }

    /// Whether it is divided by the size of the picture, or multiplied by that of a texel.
    fn is_in_pixels(&self) -> bool {
        let (flow, key) = (self.guesser.flow(), &*self.input.key);
        let is_texel = |fact: &Fact| {
            fact.others.iter().any(|it| match self.guesser.role(&it.input) {
                Some(Role::Texel | Role::ImageTexel) => it.direct,
                // `1.0 / size` depends on the size alone, and is no longer it.
                _ => {
                    fact.others.len() == 1
                        && !it.direct
                        && self.guesser.is_size(&it.input)
                        && flow.facts(&it.input, Usage::Divisor).next().is_some()
                }
            })
        };
        let divides_it = |size: &str| {
            let mut above = flow.facts(size, Usage::Divisor).flat_map(|fact| &fact.others);
            self.guesser.is_size(size) && above.any(|it| it.direct && &*it.input == key)
        };
        let mut inputs = self.guesser.roles().map(|(name, _)| name).chain(["textureSize"]);
        flow.facts(key, Usage::Multiplied).any(is_texel) || inputs.any(divides_it)
    }

    /// Whether it meets a value that it is not yet a part of: in `floor(uv * k) / k`, only the
    /// product counts.
    fn meets_first(&self, usage: Usage, is_it: impl Fn(&Dependency) -> bool) -> bool {
        let key = &*self.input.key;
        self.guesser.flow().facts(key, usage).any(|fact| {
            fact.others.iter().any(&is_it) && fact.others.iter().all(|it| *it.input != *key)
        })
    }
}
