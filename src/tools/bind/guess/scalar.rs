//! Single numbers and switches.

use super::*;
use crate::tools::bind::open::is_share;
use crate::tools::glsl::syntax::{Expr, ExprKind};

/// Times that would be taken for the clock.
const TIMES: &[(&str, f64)] =
    &[("start time", 0.0), ("life|max time", 4.0), ("lifetime|duration", 4.0)];

const LIVE: &[(&str, Role)] = &[
    ("delta|step time|frame", Role::TimeStep),
    ("dt|timestep", Role::TimeStep),
    ("frame rate", Role::FrameRate),
    ("millis|milliseconds|ms", Role::Time(1000.0)),
    ("time|seconds|secs|elapsed|clock|timer !speed|scale|factor|multiplier", Role::Time(1.0)),
    ("frame|frames|tick|ticks !width|height|size|max", Role::Time(60.0)),
    ("aspect", Role::Aspect),
    ("texel", Role::Texel),
    ("inverse width|height|size|resolution", Role::Texel),
    ("fog start|near|min", Role::Distance { factor: 0.6, power: 1 }),
    ("fog end|far|max|distance|dist", Role::Distance { factor: 1.3, power: 1 }),
    ("fog density", Role::Distance { factor: 1.5, power: -1 }),
    ("near", Role::Near),
    ("far", Role::Far),
    ("light|spot|attenuation radius|range|distance|dist", Role::Distance { factor: 6.0, power: 1 }),
    ("linear|kl !depth|color", Role::Distance { factor: 20.0, power: -1 }),
    ("quadratic|kq", Role::Distance { factor: 5.0, power: -2 }),
    ("attenuation !constant|kc", Role::Distance { factor: 5.0, power: -2 }),
    ("shininess|ns", Role::Shininess),
    ("specular power|exponent", Role::Shininess),
    ("opacity !test|ref|cutoff|threshold|func", Role::Opacity),
    ("roughness", Role::Roughness),
    ("metallic", Role::Metallic),
];

/// Quantities that have a usual value, however little it shows.
const USUAL: &[(&str, f64)] = &[
    ("gamma !inverse", 2.2),
    ("ambient|ka !occlusion", 0.2),
    ("specular|ks", 0.5),
    ("constant|kc|ao|occlusion|exposure|diffuse|kd", 1.0),
    ("eta", 0.67),
    ("ior|refraction|refractive !strength|amount|scale", 1.5),
    ("bias|epsilon|eps", 0.005),
    ("pixel ratio", 1.0),
    ("lod|mip|layer !count|max", 0.0),
];

/// Switches that hide the effect, or that make up for another program's data.
const OFF: &str = "no|disable|disabled|debug|only|inverse";

impl Guesser<'_> {
    pub(super) fn scalar(&self, input: &Input) -> Option<Guess> {
        let (name, leaf) = (&input.name, &input.leaf);
        let number = |number: f64| Role::constant(&[number]);
        let is_off = leaf.is(OFF) || input.key.to_lowercase().contains("flip");
        // `fog.start` and `light.radius` need their owner's name, and `light.time` does not.
        let mut owners = LIVE.iter().filter(|(pattern, _)| pattern.contains(' '));
        let owned = || owners.find(|(pattern, _)| name.is(pattern)).map(|(_, role)| role.clone());
        let is_of_light = name.is(vector::LIGHT);
        Some(by_name(if leaf.is("unlit") {
            Role::Unlit
        } else if input.is_switch() || is_off && self.flow().cases(&input.key).is_some() {
            is_off.then(|| number(0.0))?
        } else if input.variable.len > 1 && leaf.is("weight|kernel|gauss|gaussian") {
            match () {
                _ if input.is_whole() => number(1.0),
                _ if self.is_half_kernel(input) => {
                    number(1.0 / (2 * input.variable.len - 1) as f64)
                }
                _ => Role::Shares,
            }
        } else if leaf.is("opacity|specular") && self.shapes_a_highlight(input) {
            Role::Shininess
        } else if let Some(value) = leaf.look_up(TIMES) {
            number(value)
        } else if leaf.is("count|n|total light|bone") {
            number(1.0)
        } else if let Some(role) = side(leaf).or_else(|| leaf.look_up(LIVE)).or_else(owned)
            && self.has_use_for(input, &role)
        {
            match role {
                Role::Time(1.0) if self.is_scaled_down(input) => Role::Time(1000.0),
                // The width of a Gaussian highlight.
                Role::Shininess
                    if self.flow().is(&input.key, Usage::Divisor) && self.mentions("acos") =>
                {
                    Role::Roughness
                }
                // An attenuation that divides a distance, or is added to one, is the light's range.
                Role::Distance { power: -2, .. } if self.is_range(input) => {
                    Role::Distance { factor: 6.0, power: 1 }
                }
                // The camera's far plane is much farther than a light reaches.
                Role::Far if self.divides_a_distance(input) => {
                    Role::Distance { factor: 1.6, power: 1 }
                }
                role => role,
            }
        } else if self.is_cone(input) {
            number(self.cone(input, leaf.is("outer")))
        } else if is_of_light
            && leaf.is("power|intensity|strength|brightness !ambient|specular|max")
            && !self.flow().is(&input.key, Usage::Exponent)
        {
            self.light(input, 1.0)
        } else if leaf.is("center x|y") {
            number(if self.meets(input, Usage::Summed, Attribute::Uv) { 0.5 } else { 0.0 })
        } else if let Some(value) = leaf.look_up(USUAL)
            && !(value == 1.0 && is_share(self.flow(), &input.key))
            && !(leaf.is("bias")
                && self.flow().color.iter().any(|it| it.direct && *it.input == *input.key))
        {
            number(value)
        } else {
            return self.scalar_by_use(input).map(by_use);
        }))
    }

    /// A name may have another meaning in a program that has no light, or that mixes two images.
    fn has_use_for(&self, input: &Input, role: &Role) -> bool {
        match role {
            Role::Distance { .. } if input.leaf.is("attenuation") => {
                self.has(|role| role.space().is_some()) || self.mentions("gl_LightSource")
            }
            // Some call the strength of a highlight so.
            Role::Shininess => {
                self.flow().facts(&input.key, Usage::Exponent).next().is_some()
                    || !self.flow().is(&input.key, Usage::Multiplied)
            }
            Role::Opacity => {
                let mut outputs = self.flow().color.iter().filter(|it| *it.input == *input.key);
                outputs.all(|it| it.only_in_alpha) || self.reads_normals()
            }
            _ => true,
        }
    }

    fn scalar_by_use(&self, input: &Input) -> Option<Role> {
        let (leaf, is) = (&input.leaf, |usage| self.flow().is(&input.key, usage));
        let measures = self.scales(input, Attribute::Uv) || input.is_whole();
        let is_side = leaf.is("width|height|w|h") && is(Usage::Divisor)
            || leaf.is("width|height") && measures;
        let is_of_image = input.is_whole() && self.has_rectangle_texture();
        if is_side && !is(Usage::Bound) && (leaf.has_only("width|height") || is_of_image) {
            Some(if leaf.is("height|h") { Role::Height } else { Role::Width })
        } else if leaf.is("ratio") && leaf.has_only("ratio") && self.scales_a_place(input) {
            Some(Role::Aspect)
        } else if leaf.is("t|phase") && is(Usage::Angle) || input.key == "t" && !is(Usage::Blend) {
            Some(Role::Time(1.0))
        } else {
            self.shapes_a_highlight(input).then_some(Role::Shininess)
        }
    }

    /// Whether it is the exponent of something that depends on where the light is.
    fn shapes_a_highlight(&self, input: &Input) -> bool {
        let mut bases = self.flow().facts(&input.key, Usage::Exponent).flat_map(|it| &it.others);
        bases.any(|base| {
            self.role(&base.input).is_some_and(|it| it.locates_light())
                || base.input.starts_with("gl_LightSource")
        })
    }

    fn divides_a_distance(&self, input: &Input) -> bool {
        let divisions = self.flow().facts(&input.key, Usage::Divisor).filter(|it| it.own.direct);
        divisions.flat_map(|it| &it.others).any(|it| it.distance_power == 1)
    }

    /// Whether the first weight is for the middle of a blur, and each other one for both sides.
    fn is_half_kernel(&self, weights: &Input) -> bool {
        let syntaxes = self.shaders.iter().filter_map(Shader::syntax);
        let indices = syntaxes.flat_map(|it| it.expressions()).filter_map(|it| match &it.kind {
            ExprKind::Index(array, index) if array.name() == Some(&weights.key) => Some(index),
            _ => None,
        });
        let indices: Vec<_> = indices.collect();
        let count = |is_it: fn(&Expr) -> bool| indices.iter().filter(|it| is_it(it)).count();
        let middles = count(|it| matches!(it.kind, ExprKind::Int(0)));
        count(|it| it.builtin_call("abs").is_some()) > 0
            || middles > 0 && count(|it| it.variable().is_some()) > 0
            || middles > 0 && count(|it| matches!(it.kind, ExprKind::Int(1))) > middles
    }

    fn is_range(&self, input: &Input) -> bool {
        let meets_distance = |usage| {
            let mut others = self.flow().facts(&input.key, usage).flat_map(|it| &it.others);
            others.any(|it| it.distance_power > 0)
        };
        self.divides_a_distance(input) && !self.flow().is(&input.key, Usage::Multiplied)
            || meets_distance(Usage::Summed) && !meets_distance(Usage::Multiplied)
    }

    /// Whether a clock is only ever used at about a thousandth of its value.
    fn is_scaled_down(&self, input: &Input) -> bool {
        let uses = [Usage::Angle, Usage::Summed, Usage::Repeated].into_iter();
        let mut uses = uses.flat_map(|usage| self.flow().facts(&input.key, usage)).peekable();
        uses.peek().is_some() && uses.all(|it| it.own.scale < 0.004)
    }

    pub(super) fn is_cone(&self, input: &Input) -> bool {
        input.leaf.is("cutoff|inner|outer|angle|cos|limit")
            && (input.name.is(vector::LIGHT) || self.meets_a_light(input))
    }

    fn meets_a_light(&self, input: &Input) -> bool {
        let uses = [Usage::Compared, Usage::Summed, Usage::Edge(0), Usage::Edge(1)].into_iter();
        let mut others = uses
            .flat_map(|usage| self.flow().facts(&input.key, usage))
            .flat_map(|fact| &fact.others);
        others.any(|other| matches!(self.role(&other.input), Some(Role::LightPosition(_))))
    }

    /// A spotlight's edge, so that it falls on the mesh: a cosine, unless it is used as an angle.
    pub(super) fn cone(&self, input: &Input, is_outer: bool) -> f64 {
        let degrees = if is_outer { 11.0 } else { 8.0 };
        self.angle(input, degrees).unwrap_or(f64::to_radians(degrees).cos())
    }

    /// If the input is used as an angle, that many degrees in the unit that it is in.
    pub fn angle(&self, input: &Input, degrees: f64) -> Option<f64> {
        let uses = [Usage::Angle, Usage::Compared, Usage::Edge(0), Usage::Edge(1)].into_iter();
        let mut facts = uses.flat_map(|usage| self.flow().facts(&input.key, usage));
        facts.find_map(|fact| match fact.usage {
            _ if fact.own.scale < 0.02 => Some(degrees),
            Usage::Compared if self.mentions("degrees") => Some(degrees),
            Usage::Angle => Some(degrees.to_radians()),
            _ => self.mentions("acos").then(|| degrees.to_radians()),
        })
    }
}

/// The width or the height of the picture, if a name says that and nothing else.
fn side(name: &Name) -> Option<Role> {
    const PICTURE: &str =
        "screen|viewport|window|win|canvas|resolution|texture|buffer|frame|render";
    let sides = [("height|h|y", Role::Height), ("width|w|x|resolution", Role::Width)];
    let says_no_more = name.has_only(&format!("{PICTURE}|width|height|size"));
    name.look_up(&sides).filter(|_| name.is(PICTURE) && says_no_more)
}
