//! A dot product of vectors that are measured in two different spaces.

use super::{Budget, Unit, arithmetic, leaf};
use crate::tools::glsl::Stage;
use crate::tools::glsl::advice::Advice;
use crate::tools::glsl::names::Name;
use crate::tools::glsl::syntax::{Expr, ExprKind, Scope};
use crate::tools::glsl::varying::{Space, Varying};

/// What `matrix * vector` does to the vector.
#[derive(Clone, Debug)]
pub struct Step {
    pub matrix: String,
    pub from: Space,
    pub to: Space,
}

pub fn check<'a>(unit: &Unit<'a>, units: &[Unit<'a>], steps: &[Step]) -> Vec<Advice> {
    let carrying = |from, to| steps.iter().find(|step| (step.from, step.to) == (from, to));
    let advise = |(call, arguments): (&Expr, &'a [Expr])| {
        let [a, b] = arguments else { return None };
        let space = |side| SpaceAnalysis { units, steps, budget: Budget::full() }.space(unit, side);
        let (first, second) = (space(a)?, space(b)?);
        let (from, to) = (first.min(second), first.max(second));
        // With no model matrix, the model's space is the world's.
        if from == to || to == Space::Clip || to == Space::World && carrying(from, to).is_none() {
            return None;
        }
        let [first, second] = [(a, first), (b, second)]
            .map(|(side, space)| format!("`{}` is in {} space", unit.spelling(side), word(space)));
        let matrix = match (carrying(from, to), from, to) {
            (Some(step), ..) => format!("`mat3({})`", step.matrix),
            (None, Space::World, _) => "the view matrix".into(),
            (None, ..) => "the normal matrix".into(),
        };
        let advice = Advice::new(
            &call.span,
            format!("this dot product mixes two spaces: {first}, and {second}"),
        )
        .and("the light will shift when the camera or the model turns")
        .and(format!(
            "use one space for both: {matrix} takes a direction from {} space to {} space",
            word(from),
            word(to)
        ));
        Some(advice.lesson("09_phong"))
    };
    // One vector in the wrong space spoils every product that it is in.
    unit.calls("dot").find_map(advise).into_iter().collect()
}

fn word(space: Space) -> &'static str {
    ["model", "world", "eye", "clip"][space as usize]
}

struct SpaceAnalysis<'a, 'u> {
    units: &'u [Unit<'a>],
    steps: &'u [Step],
    budget: Budget,
}

impl<'a> SpaceAnalysis<'a, '_> {
    fn space(&mut self, unit: &Unit<'a>, expr: &Expr) -> Option<Space> {
        self.budget.spend().filter(|()| expr.ty.size() >= Some(3))?;
        match (&expr.kind, arithmetic(expr)) {
            (_, Some(("*", matrix, _))) if matrix.ty.is_matrix() => {
                Some(self.step(unit, matrix)?.1)
            }
            (_, Some(("*", _, matrix))) if matrix.ty.is_matrix() => {
                Some(self.step(unit, matrix)?.0)
            }
            (_, Some(("*" | "/", vector, scalar))) if scalar.ty.size() == Some(1) => {
                self.space(unit, vector)
            }
            (_, Some(("*", scalar, vector))) if scalar.ty.size() == Some(1) => {
                self.space(unit, vector)
            }
            (_, Some(("+" | "-", left, right))) => self.shared(unit, left, right),
            (ExprKind::Unary("-", inner), _) => self.space(unit, inner),
            (ExprKind::Field(inner, _), _) if inner.ty.size().is_some() => self.space(unit, inner),
            (ExprKind::Construct(parts), _) => self.space(unit, parts.first()?),
            (ExprKind::Call { name, id: None, arguments, .. }, _) => {
                match (name.as_str(), &arguments[..]) {
                    ("normalize", [vector]) => self.space(unit, vector),
                    ("reflect" | "cross", [a, b]) => self.shared(unit, a, b),
                    _ => None,
                }
            }
            _ => self.variable(unit, expr),
        }
    }

    /// What is added to a vector is taken to be in its space, unless it is known not to be.
    fn shared(&mut self, unit: &Unit<'a>, a: &Expr, b: &Expr) -> Option<Space> {
        match (self.space(unit, a), self.space(unit, b)) {
            (Some(a), Some(b)) => (a == b).then_some(a),
            (a, b) => a.or(b),
        }
    }

    fn variable(&mut self, unit: &Unit<'a>, expr: &Expr) -> Option<Space> {
        let name = leaf(expr)?;
        let words = Name::new(name);
        let declared = expr.root().variable();
        let is_input = unit.is_input(expr);
        if expr.root().name() == Some("gl_LightSource") {
            words.is("position|direction").then_some(Space::Eye)
        } else if matches!(name, "gl_Vertex" | "gl_Normal")
            || is_input && unit.shader.stage == Stage::Vertex
        {
            let is_geometry =
                matches!(Varying::named(&words, 3), Some(Varying::Position | Varying::Normal));
            (is_geometry && !words.is("instance|world|light")).then_some(Space::Model)
        } else if is_input {
            let (writer, value) = unit.source(expr, self.units)?;
            self.space(writer, value)
        } else {
            let value = unit.accesses.value(expr);
            let is_given = value.map_or(unit.accesses.is_never_written(declared?), |value| {
                value.walk().all(|inner| inner.name().is_none())
            });
            if is_given { stated(&words) } else { self.space(unit, value?) }
        }
    }

    /// The spaces that a matrix takes a vector from, and to.
    fn step(&mut self, unit: &Unit<'a>, matrix: &Expr) -> Option<(Space, Space)> {
        self.budget.spend()?;
        match &matrix.kind {
            ExprKind::Binary("*", left, right) if left.ty.is_matrix() && right.ty.is_matrix() => {
                Some((self.step(unit, right)?.0, self.step(unit, left)?.1))
            }
            ExprKind::Construct(only) if only.len() == 1 => self.step(unit, &only[0]),
            ExprKind::Call { name, arguments, .. } if name == "inverse" || name == "transpose" => {
                self.step(unit, arguments.first()?).map(|(from, to)| (to, from))
            }
            ExprKind::Variable { name, .. }
                if name == "gl_ModelViewMatrix" || name == "gl_NormalMatrix" =>
            {
                Some((Space::Model, Space::Eye))
            }
            _ => match unit.accesses.value(matrix) {
                Some(value) => self.step(unit, value),
                None => {
                    matrix
                        .root()
                        .variable()
                        .filter(|&id| unit.syntax[id].scope == Scope::Global)?;
                    let step =
                        self.steps.iter().find(|step| step.matrix == unit.spelling(matrix))?;
                    Some((step.from, step.to))
                }
            },
        }
    }
}

/// The space that the name of a uniform or a constant states beyond doubt.
fn stated(name: &Name) -> Option<Space> {
    match name.0.last()?.as_str() {
        _ if name.is("world") => Some(Space::World),
        "eye" if name.is("light !to") => Some(Space::Eye),
        _ => None,
    }
}
