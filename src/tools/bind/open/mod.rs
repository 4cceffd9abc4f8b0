//! The uniforms whose values are a matter of taste, each with the values that are worth a try.

mod first;

pub(super) use first::{TILING, first_value, is_share};

use super::guess::Guesser;
use super::table::Row;
use super::{Basis, Role, without_indices};
use crate::gl::{Scalar, Variable};
use crate::tools::glsl::flow::Usage;

/// They reach from a part of the picture to a number of pixels, and leave out the neutral 1.
const NUMBERS: [f64; 14] =
    [0.0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.7, 2.0, 5.0, 15.0, 50.0, 150.0, 400.0];
const WHOLE_NUMBERS: [f64; 8] = [0.0, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0, 256.0];

/// All the components of a vector and all the elements of an array get one value.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenUniform {
    /// Without indices.
    pub name: String,
    /// In rising order.
    pub values: Vec<f64>,
    /// The index of the value that its use suggests.
    pub first: usize,
    /// Whether its values are cases, with nothing in between.
    pub is_switch: bool,
    /// Whether it bends an image. That is hard to see without the original, so it takes more.
    pub warps: bool,
}

impl OpenUniform {
    pub(super) fn of(guesser: &Guesser, variable: &Variable) -> Option<Self> {
        let (Role::Constant(numbers), Basis::Use | Basis::Nothing) =
            guesser.guess(&variable.name)?
        else {
            return None;
        };
        let (&[first], name) = (&numbers[..], without_indices(&variable.name)) else { return None };
        let flow = guesser.flow();
        let is_color = variable.ty.rows > 2 && flow.is(&name, Usage::Output);
        if is_color || !flow.is_safe_to_vary(&name) || guesser.never_reads(&name) {
            return None;
        }
        let cases =
            flow.cases(&name).or((variable.ty.scalar == Scalar::Bool).then(|| vec![0.0, 1.0]));
        let is_switch = cases.is_some();
        let mut values = cases.unwrap_or_else(|| {
            let is_float = matches!(variable.ty.scalar, Scalar::Float | Scalar::Double);
            let all = if is_float { &NUMBERS[..] } else { &WHOLE_NUMBERS[..] };
            let is_apart = |value: f64| value < first / 1.6 || value > first * 1.6;
            let most = match () {
                _ if first::is_share(flow, &name) => 2.0,
                // Finer noise would fall between the vertices.
                _ if first::scales_vertex_noise(flow, &name) => 5.0,
                _ => f64::MAX,
            };
            let negative = (is_float && flow.is(&name, Usage::Summed)).then_some(-0.5);
            let others = all.iter().copied().filter(|&value| is_apart(value) && value <= most);
            negative.into_iter().chain(others).collect()
        });
        values.retain(|&value| value != first);
        let at = values.partition_point(|&value| value < first);
        values.insert(at, first);
        Some(Self { warps: first::warps(guesser, &name), name, values, first: at, is_switch })
    }
}

/// The name of a guessed colour that is added to another on its way to the output.
pub(super) fn added_color(guesser: &Guesser, row: &Row) -> Option<String> {
    let name = without_indices(&row.variable.name);
    let is_guessed = matches!(row.role, Role::Constant(_)) && row.basis != Basis::Told;
    let is = |usage| guesser.flow().is(&name, usage);
    (is_guessed && row.variable.ty.rows > 2 && is(Usage::Output) && is(Usage::Summed))
        .then_some(name)
}
