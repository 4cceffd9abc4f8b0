//! What a program does with each of its inputs.
//!
//! The program is run once with names in place of numbers, from the vertex shader's `main` to the
//! fragment shader's. Every value is the set of inputs that it was made from, and every telling
//! operation is written down: this one reached `gl_Position` through those matrices, that one was
//! normalised and dotted with the other.

mod operations;
mod run;
mod value;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Shader;
use super::syntax::with_large_stack;

/// An attribute, a uniform or a built-in variable, without indices: `lights.color`. The size of
/// any texture is the input `textureSize`.
pub type Input = Arc<str>;

/// The last two components of `gl_FragCoord` are an input of their own.
pub const DEPTH: &str = "gl_FragCoord.z";

/// How a value depends on one input.
#[derive(Clone, Debug, PartialEq)]
pub struct Dependency {
    pub input: Input,
    /// Whether the value still is the input, however moved, scaled or added to. After `dot` or
    /// `length` it merely depends on it. What a sampler returns counts as the sampler itself.
    pub direct: bool,
    /// The matrices that it went through, first one first.
    pub through: Vec<Factor>,
    pub negated: bool,
    /// The product of the literal numbers that it was multiplied by.
    pub scale: f64,
    /// 1 where the value is the length of a vector made from the input, 2 for its square.
    pub distance_power: u8,
    /// Whether the value is the input's fourth component alone.
    pub is_alpha: bool,
    /// Whether the value is a `vec4` of which only the fourth component depends on the input.
    pub only_in_alpha: bool,
    pub share_of_y: ShareOfY,
    /// Whether its second component was negated, as in `1.0 - uv.y`.
    pub flips_y: bool,
}

/// How much of a value the input's second component is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ShareOfY {
    None,
    Part,
    All,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Factor {
    pub matrix: Input,
    pub inverted: bool,
    /// Also true of the matrix in `vector * matrix`.
    pub transposed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Usage {
    /// Reaches `gl_Position`.
    Clip,
    PointSize,
    /// Reaches the fragment's colour.
    Output,
    /// Says where the other is sampled.
    Coordinate,
    /// Is sampled at the others.
    Sampled,
    /// Is a matrix that multiplies the others.
    Transforms,
    Normalized,
    Dotted,
    /// Is dotted by `reflect` or `refract`.
    Reflected,
    Crossed,
    /// Is this argument of a matrix's constructor: a column, or one number.
    Axis(usize),
    /// Is added to the others, or one is taken from the other.
    Summed,
    Multiplied,
    Divisor,
    Exponent,
    /// Is the last argument of `mix`.
    Blend,
    /// Is an edge of `step` or `smoothstep`, or a bound of `clamp`: 0 the lower, 1 the upper.
    Edge(usize),
    Compared,
    /// Ends a loop.
    Bound,
    /// Has a say, however indirect, in how many turns a loop makes.
    Turns,
    /// Is the right operand of `%` or `mod`.
    Period,
    Index,
    /// Goes into `sin` or `cos`.
    Angle,
    /// Has its `zw` read as a pair.
    SecondPair,
    /// Goes into `floor`, `ceil` or `round`.
    Rounded,
    /// Goes into `fract`, or is the left operand of `mod`.
    Repeated,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub usage: Usage,
    pub own: Dependency,
    /// The other operand.
    pub others: Vec<Dependency>,
}

#[derive(Debug, Default)]
pub struct Flow {
    facts: FxHashMap<Input, Vec<Fact>>,
    /// What `gl_Position` is made of, leftmost first.
    pub clip: Vec<Dependency>,
    /// What the last colour to be written is made of.
    pub color: Vec<Dependency>,
    /// The inputs that are read at all. A driver also lists the unread members of a struct.
    pub read: FxHashSet<Input>,
    /// Whether something is raised to the power of 1 / gamma, and of gamma.
    pub encodes_gamma: bool,
    pub decodes_gamma: bool,
    /// Whether some loop is ended only by a `break` or a `return`.
    has_unbounded_loop: bool,
    /// The constants that each input is compared with, and whether that is for equality.
    tests: FxHashMap<Input, Vec<(f64, bool)>>,
}

impl Flow {
    /// Follows the inputs through those of the shaders that parse. A varying that no stage writes
    /// counts as an input.
    pub fn of<'a>(shaders: impl IntoIterator<Item = &'a Shader>) -> Self {
        let shaders: Vec<_> = shaders.into_iter().collect();
        with_large_stack(|| run::program(&shaders))
    }

    /// Each time that an input was used in this way.
    pub fn facts(&self, input: &str, usage: Usage) -> impl Iterator<Item = &Fact> {
        self.facts.get(input).into_iter().flatten().filter(move |fact| fact.usage == usage)
    }

    /// Whether the input itself, and not just something that depends on it, is used in this way.
    pub fn is(&self, input: &str, usage: Usage) -> bool {
        self.facts(input, usage).any(|fact| fact.own.direct)
    }

    /// The inputs that it directly meets in this way, each with its own dependency at that moment.
    pub fn meetings(
        &self,
        input: &str,
        usage: Usage,
    ) -> impl Iterator<Item = (&Dependency, &Dependency)> {
        self.facts(input, usage)
            .flat_map(|fact| fact.others.iter().map(move |other| (&fact.own, other)))
            .filter(|(own, other)| own.direct && other.direct && own.input != other.input)
    }

    /// Whether no value of the input could make a loop run for minutes, or read past an array's end.
    pub fn is_safe_to_vary(&self, input: &str) -> bool {
        !self.has_unbounded_loop
            && self.facts(input, Usage::Turns).next().is_none()
            && !self.is(input, Usage::Index)
    }

    /// If the input only chooses between branches, the values that reach each, in rising order.
    pub fn cases(&self, input: &str) -> Option<Vec<f64>> {
        let tests = self.tests.get(input)?;
        let mut uses = self.facts.get(input).into_iter().flatten();
        let is_quantity = uses.any(|fact| fact.own.direct && fact.usage != Usage::Compared);
        // `if (amount != 0.0)` only saves work.
        if is_quantity && tests.iter().all(|&(number, is_equality)| number == 0.0 || !is_equality) {
            return None;
        }
        let passing = |&(number, is_equality): &(f64, bool)| match is_equality {
            true => [number; 2],
            false => [number.floor(), number.floor() + 1.0],
        };
        let mut cases: Vec<_> = tests.iter().flat_map(passing).chain([0.0]).collect();
        cases.extend(cases.iter().all(|&case| case <= 0.0).then_some(1.0));
        cases.sort_by(f64::total_cmp);
        cases.dedup();
        Some(cases)
    }

    fn record(&mut self, usage: Usage, dependencies: &[Dependency], others: &[Dependency]) {
        /// The first few uses tell all that there is to tell.
        const KEPT: usize = 12;
        let indirect_counts = matches!(usage, Usage::Divisor | Usage::Coordinate | Usage::Clip)
            || matches!(usage, Usage::Turns | Usage::Period | Usage::Rounded | Usage::Repeated);
        for own in dependencies.iter().filter(|own| own.direct || indirect_counts) {
            let facts = self.facts.entry(own.input.clone()).or_default();
            let alike = || facts.iter().filter(|fact| fact.usage == usage);
            if alike().count() < KEPT && !alike().any(|f| f.own == *own && f.others == others) {
                facts.push(Fact { usage, own: own.clone(), others: others.to_vec() });
            }
        }
    }
}
