//! Single numbers and switches.

use super::*;
use crate::gl::Scalar;

const LIVE: &[(&str, Role)] = &[
    ("millis|milliseconds|ms", Role::Time(1000.0)),
    ("time|seconds|secs|elapsed|clock|timer !speed|scale|factor", Role::Time(1.0)),
    ("frame|frames|tick|ticks !rate|width|height|size|max", Role::Time(60.0)),
    ("aspect", Role::Aspect),
    ("texel", Role::Texel),
    ("inverse|pixel width|height|size|resolution", Role::Texel),
    ("screen|viewport|window|win|canvas|resolution|texture|buffer|frame width|w|x", Role::Width),
    ("screen|viewport|window|win|canvas|resolution|texture|buffer|frame height|h|y", Role::Height),
    ("resolution", Role::Width),
    ("fog start|near|min", Role::Distance { factor: 0.6, power: 1 }),
    ("fog end|far|max|distance|dist", Role::Distance { factor: 1.3, power: 1 }),
    ("fog density", Role::Distance { factor: 1.5, power: -1 }),
    ("near", Role::Near),
    ("far", Role::Far),
    ("focus|focal !length", Role::Distance { factor: 0.8, power: 1 }),
    ("light|spot radius|range|distance|dist", Role::Distance { factor: 6.0, power: 1 }),
    ("linear|kl !depth|color", Role::Distance { factor: 20.0, power: -1 }),
    ("quadratic|kq", Role::Distance { factor: 5.0, power: -2 }),
    ("attenuation !constant", Role::Distance { factor: 5.0, power: -2 }),
    ("shininess|ns|hardness", Role::Shininess),
    ("specular|phong power|exponent|pow", Role::Shininess),
    ("opacity !test|ref|cutoff|threshold|func", Role::Opacity),
];

/// Numbers that would be taken for one of the [`LIVE`] ones.
const FIRST: &[(&str, f64)] = &[
    ("delta|step time|frame", 1.0 / 60.0),
    ("dt|timestep", 1.0 / 60.0),
    ("start|begin|birth|previous time", 0.0),
    ("lifetime|duration|period !inverse", 4.0),
    ("life|max time", 4.0),
    ("frame rate", 60.0),
    ("sample rate", 44100.0),
    ("mouse down|pressed|button", 0.0),
    ("mouse", 0.5),
];

const USUAL: &[(&str, f64)] = &[
    ("gamma !inverse", 2.2),
    ("metallic", 0.1),
    ("roughness", 0.4),
    ("ambient|ka !occlusion", 0.2),
    ("specular|ks", 0.5),
    ("constant|kc|ao|occlusion|exposure|diffuse|kd|white|speed", 1.0),
    ("eta|refraction|refractive|ratio !index", 0.67),
    ("ior|refraction|refractive", 1.5),
    ("opacity", 0.1),
    ("bias|epsilon|eps", 0.005),
    ("height|parallax|bump|displacement|depth|normal scale|amount|length|factor", 0.05),
    ("line|edge|outline|border width|thickness|size", 0.05),
    ("lod|mip|layer|level|slice !count|max", 0.0),
    ("levels|bands|steps|sides|segments", 5.0),
    ("frequency|freq", 6.0),
    ("hue", 0.33),
    ("low|lower|min threshold", 0.2),
    ("high|upper|max threshold", 0.8),
    ("min|minimum|lowest height|y|elevation", -1.0),
    ("max|maximum|highest height|y|elevation", 1.0),
    ("min|minimum", 0.0),
    ("tangent fov", 0.414),
    ("contrast|saturation", 0.5),
];

/// Switches that have to be on for much to show.
const WANTED: &str = "light|texture|color|colored|diffuse|specular|blinn|phong|shadow|hdr|visible|\
    active|enabled|on|gamma|first !inverse|disable|disabled|no|debug|only|flat|solid|show|flip";

impl Guesser<'_> {
    pub(super) fn scalar(&self, input: &Input) -> Guess {
        let (name, leaf) = (&input.name, &input.leaf);
        let number = |number: f64| Role::constant(&[number]);
        let is_whole = !matches!(input.variable.ty.scalar, Scalar::Float | Scalar::Double);
        if input.variable.ty.scalar == Scalar::Bool
            || is_whole && leaf.is("use|has|is|enable|enabled|active")
        {
            return by_name(number(f64::from(name.is(WANTED) && !leaf.is("normal|bump|parallax"))));
        } else if input.variable.len > 1 && leaf.is("weight|kernel|gauss|gaussian|coefficients") {
            return by_name(if is_whole { number(1.0) } else { Role::Shares });
        } else if let Some(value) = leaf.look_up(FIRST) {
            return by_name(number(value));
        } else if leaf.is("count|n|total light|bone") {
            return by_name(number(1.0));
        }
        // `fog.start` and `light.radius` need their owner's name, and `light.time` does not.
        let owners = LIVE.iter().filter(|(pattern, _)| pattern.contains(' '));
        let live = leaf
            .look_up(LIVE)
            .or_else(|| owners.clone().find(|(p, _)| name.is(p)).map(|l| l.1.clone()));
        if let Some(role) = live {
            by_name(role)
        } else if name.is("attenuation exponent") {
            by_name(Role::Distance { factor: 5.0, power: -2 })
        } else if leaf.is("cutoff|cone|inner|outer|angle|cos|limit")
            && (name.is(vector::LIGHT) || self.is_cone(input))
        {
            by_name(number(self.cone(input)))
        } else if leaf.is("fov|fovy !tangent") {
            by_name(number(self.angle(input, 45.0).unwrap_or(45f64.to_radians())))
        } else if name.is(vector::LIGHT)
            && leaf.is("power|intensity|strength|brightness !ambient|specular")
        {
            by_name(self.light(input, 1.0))
        } else if let Some(value) = leaf.look_up(USUAL) {
            by_name(number(value))
        } else if is_whole {
            self.whole_number(input)
        } else {
            self.number_by_use(input)
        }
    }

    /// Whether it has a say in where an image is sampled, along with the uv or the pixel.
    fn shifts_lookup(&self, key: &str) -> bool {
        let is_place = |s: &Dependency| {
            self.is_attribute(s, Attribute::Uv)
                || self.is_attribute(s, Attribute::Position)
                || &*s.input == "gl_FragCoord"
        };
        let samplers = self.flow().facts(key, Usage::Coordinate).flat_map(|fact| &fact.others);
        let mut lookups =
            samplers.flat_map(|sampler| self.flow().facts(&sampler.input, Usage::Sampled));
        lookups.any(|lookup| {
            lookup.others.iter().any(is_place) && lookup.others.iter().any(|s| &*s.input == key)
        })
    }

    fn is_cone(&self, input: &Input) -> bool {
        let uses = [Usage::Compared, Usage::Summed, Usage::Edge(0), Usage::Edge(1)].into_iter();
        let mut others = uses
            .flat_map(|usage| self.flow().facts(&input.key, usage))
            .flat_map(|fact| &fact.others);
        others.any(|other| matches!(self.role(&other.input), Some(Role::LightPosition(_))))
    }

    /// A spotlight's edge, so that it falls on the mesh: a cosine, unless it is used as an angle.
    fn cone(&self, input: &Input) -> f64 {
        let degrees = if input.leaf.is("outer") { 11.0 } else { 8.0 };
        self.angle(input, degrees).unwrap_or(f64::to_radians(degrees).cos())
    }

    /// If the input is used as an angle, that many degrees in the unit that it is in.
    fn angle(&self, input: &Input, degrees: f64) -> Option<f64> {
        let uses = [Usage::Angle, Usage::Compared].into_iter();
        let mut facts = uses.flat_map(|usage| self.flow().facts(&input.key, usage));
        facts.find_map(|fact| match fact.usage {
            _ if fact.own.scale < 0.02 => Some(degrees),
            Usage::Angle => Some(degrees.to_radians()),
            _ => self.mentions("acos").then(|| degrees.to_radians()),
        })
    }

    fn whole_number(&self, input: &Input) -> Guess {
        let is = |usage| self.flow().is(&input.key, usage);
        let number = if is(Usage::Bound) {
            // A loop over an array of uniforms is sure of its first element only.
            let has_arrays =
                self.uniforms.iter().any(|u| u.variable.len > 1 || u.key != u.variable.name);
            if has_arrays {
                1.0
            } else if input.leaf.is("iterations|iter|iters|max") {
                64.0
            } else {
                4.0
            }
        } else if input.leaf.is("width|height") {
            return by_name(if input.leaf.is("width") { Role::Width } else { Role::Height });
        } else if is(Usage::Divisor) || is(Usage::Multiplied) || is(Usage::Output) {
            if input.leaf.is("count|rows|columns|cols|size") { 4.0 } else { 1.0 }
        } else if input.leaf.is("type|mode|kind|style")
            || is(Usage::Index)
            || is(Usage::Compared)
            || is(Usage::Summed)
        {
            0.0
        } else {
            return (Role::constant(&[0.0]), Basis::Nothing);
        };
        by_use(Role::constant(&[number]))
    }

    fn number_by_use(&self, input: &Input) -> Guess {
        let (flow, key, leaf) = (self.flow(), input.key.as_str(), &input.leaf);
        let is = |usage| flow.is(key, usage);
        let reaches = |usage| flow.facts(key, usage).next().is_some();
        let scales = |attribute| {
            let mut met = flow.meetings(key, Usage::Multiplied);
            met.any(|(_, other)| self.is_attribute(other, attribute))
        };
        let is_side = leaf.is("width|height|w|h")
            && leaf.0.iter().filter(|word| word.len() > 2).count() < 2
            && (is(Usage::Divisor) || scales(Attribute::Uv));
        let divides_pixels =
            flow.meetings(key, Usage::Divisor).any(|(_, o)| &*o.input == "gl_FragCoord");
        let is_highlight =
            flow.facts(key, Usage::Exponent).flat_map(|fact| &fact.others).any(|base| {
                matches!(
                    self.role(&base.input),
                    Some(Role::LightPosition(_) | Role::ToLight(_) | Role::LightDirection(_))
                ) || base.input.starts_with("gl_LightSource")
            });
        let number = match () {
            _ if is_side || divides_pixels && leaf.is("x|y|size") => {
                return by_use(if leaf.is("height|h|y") { Role::Height } else { Role::Width });
            }
            _ if leaf.is("t|phase") && is(Usage::Angle) => return by_use(Role::Time(1.0)),
            _ if is_highlight => return by_use(Role::Shininess),
            _ if is(Usage::Exponent) => 2.0,
            _ if is(Usage::Blend) => 0.5,
            _ if leaf.is("threshold|progress|mix|blend|fade|cutoff|dissolve") => 0.5,
            _ if leaf.is("scale") => 1.0,
            _ if is(Usage::Angle) && leaf.is("angle|rotation|theta") => {
                self.angle(input, 30.0).unwrap_or(0.5)
            }
            _ if self.shifts_lookup(key) && !is(Usage::Divisor) && !scales(Attribute::Uv) => {
                // An offset from where it would have sampled, in texels or as a part of the image.
                let in_texels = self.has(|role| matches!(role, Role::Resolution | Role::Texel));
                if in_texels && is(Usage::Multiplied) {
                    2.0
                } else if leaf.is("amplitude|strength|amount") {
                    0.02
                } else {
                    0.004
                }
            }
            _ if reaches(Usage::Clip) && !is(Usage::Divisor) && !scales(Attribute::Position) => {
                if is(Usage::Angle) {
                    1.0
                } else if leaf.is("size|radius|width|length|thickness") {
                    0.03
                } else if is(Usage::Multiplied) {
                    0.1
                } else {
                    0.0
                }
            }
            _ if is(Usage::PointSize) => 6.0,
            _ if leaf.is("amount|radius") => 0.5,
            _ if is(Usage::Edge(0)) && !is(Usage::Edge(1)) => 0.2,
            _ if is(Usage::Edge(1)) && !is(Usage::Edge(0)) => 0.8,
            _ if is(Usage::Bound) => 4.0,
            _ if is(Usage::Multiplied) || is(Usage::Divisor) => 1.0,
            _ if is(Usage::Compared) || is(Usage::Output) && !is(Usage::Summed) => 0.5,
            _ if is(Usage::Summed) => 0.1,
            _ => return (Role::constant(&[0.5]), Basis::Nothing),
        };
        by_use(Role::constant(&[number]))
    }
}
