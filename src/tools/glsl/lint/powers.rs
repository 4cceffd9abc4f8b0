//! `pow` of a base that can be negative.

use super::{Budget, Unit, arithmetic, leaf};

use crate::tools::glsl::advice::Advice;
use crate::tools::glsl::names::Name;
use crate::tools::glsl::syntax::{Expr, ExprKind, Type};

pub fn check(unit: &Unit) -> Vec<Advice> {
    let advise = |(call, arguments): (&Expr, &[Expr])| {
        let [base, exponent] = arguments else { return None };
        if !goes_negative(unit, base) && !squares_a_difference(unit, base, exponent) {
            return None;
        }
        let advice = Advice::new(&call.span, "the base of this pow can be negative")
            .and("GLSL leaves that undefined, even for a whole power: many GPUs give NaN, which shows as black");
        // Light ends at the horizon, but a whole power of anything else is meant as in algebra.
        let power = match &exponent.kind {
            ExprKind::Construct(only) if only.len() == 1 => unit.syntax.constant(&only[0]),
            _ => unit.syntax.constant(exponent),
        };
        let is_light = is_dot_product(unit, base, &mut Budget::full());
        let (base, exponent) = (unit.spelling(base), unit.spelling(exponent));
        let advice = match power.map(|power| power.abs() % 2.0) {
            _ if is_light => advice.write(format!("pow(max({base}, 0.0), {exponent})")),
            Some(0.0) => advice.write(format!("pow(abs({base}), {exponent})")),
            Some(1.0) => advice.write(format!("(sign({base}) * pow(abs({base}), {exponent}))")),
            _ => advice.and("cut the base off at zero with `max`, or mirror it with `abs`"),
        };
        Some(advice.lesson("25_fresnel_rim"))
    };
    unit.calls("pow").filter_map(advise).collect()
}

/// Follows variables, parameters, signs and factors.
fn is_dot_product(unit: &Unit, expr: &Expr, budget: &mut Budget) -> bool {
    let sources = match &expr.kind {
        _ if budget.spend().is_none() => return false,
        ExprKind::Unary("-", _) | ExprKind::Binary("*" | "/", ..) | ExprKind::Construct(_) => {
            expr.children()
        }
        ExprKind::Variable { id: Some(id), .. } => match unit.accesses.value(expr) {
            Some(value) => vec![value],
            None => unit.accesses.variables[id.0].arguments.clone(),
        },
        _ => return expr.builtin_call("dot").is_some(),
    };
    sources.into_iter().any(|source| is_dot_product(unit, source, budget))
}

/// `pow(a - b, 2.0)` is written by someone who does not know which is the larger.
fn squares_a_difference(unit: &Unit, base: &Expr, exponent: &Expr) -> bool {
    let ExprKind::Binary("-", left, _) = &base.kind else { return false };
    unit.syntax.constant(exponent) == Some(2.0)
        && matches!(left.root().kind, ExprKind::Variable { .. })
        && unit.syntax.constant(left).is_none()
        && !base.walk().any(|inner| unit.accesses.is_tested(inner))
        && RangeAnalysis { unit, budget: Budget::full() }.range(base).is_none()
}

/// Whether the source shows that this goes below zero.
pub fn goes_negative(unit: &Unit, expr: &Expr) -> bool {
    RangeAnalysis { unit, budget: Budget::full() }.range(expr).is_some_and(|(low, _)| low < -1e-3)
}

/// What the vectors of a lighting formula are called.
const LIGHTING: &str = "l|v|h|r|e|light|view|eye|half|halfway|reflect|reflected|refl !color";

/// The least and the most that a value really takes. Where that is in doubt there is none.
type Range = (f64, f64);

struct RangeAnalysis<'a> {
    unit: &'a Unit<'a>,
    budget: Budget,
}

impl RangeAnalysis<'_> {
    fn range(&mut self, expr: &Expr) -> Option<Range> {
        self.budget.spend()?;
        if let Some(number) = self.unit.syntax.constant(expr) {
            return Some((number, number));
        } else if let Some((operator, left, right)) = arithmetic(expr) {
            return self.binary(operator, left, right);
        }
        match &expr.kind {
            ExprKind::Variable { .. } if self.unit.accesses.is_tested(expr) => None,
            ExprKind::Variable { .. } if self.is_texture_coordinate(expr) => Some((0.0, 1.0)),
            ExprKind::Variable { id: Some(id), .. } if self.unit.accesses.is_never_written(*id) => {
                let arguments = self.unit.accesses.variables[id.0].arguments.iter().take(4);
                arguments.filter_map(|argument| self.range(argument)).find(|(low, high)| low < high)
            }
            ExprKind::Variable { .. } => self.range(self.unit.accesses.value(expr)?),
            ExprKind::Unary("-", operand) => self.range(operand).map(|(low, high)| (-high, -low)),
            ExprKind::Field(base, _) if base.ty.size().is_some() => self.range(base),
            ExprKind::Construct(arguments) => {
                let first = self.range(arguments.first()?)?;
                arguments[1..].iter().all(|other| self.range(other) == Some(first)).then_some(first)
            }
            ExprKind::Call { name, id: None, arguments, .. } => self.call(name, arguments),
            _ => None,
        }
    }

    fn binary(&mut self, operator: &str, left: &Expr, right: &Expr) -> Option<Range> {
        if operator == "/"
            && let Some(range) = screen_uv_range(left, right)
        {
            return Some(range);
        }
        let (a, b) = (self.range(left)?, self.range(right)?);
        // Two things that vary may vary together, as in `x - x * x`.
        let apply: fn(f64, f64) -> f64 = match operator {
            _ if a.0 != a.1 && b.0 != b.1 => return None,
            "+" => |a, b| a + b,
            "-" => |a, b| a - b,
            "*" => |a, b| a * b,
            "/" if b.0 == b.1 && b.0 != 0.0 => |a, b| a / b,
            _ => return None,
        };
        bounds([apply(a.0, b.0), apply(a.1, b.1)])
    }

    fn call(&mut self, name: &str, arguments: &[Expr]) -> Option<Range> {
        match (name, arguments) {
            ("fract" | "smoothstep" | "step", _) => Some((0.0, 1.0)),
            ("texture" | "texture2D", [Expr { ty: Type::Opaque(_), .. }, ..]) => Some((0.0, 1.0)),
            ("normalize", [vector]) => self.has_any_direction(vector).then_some((-1.0, 1.0)),
            ("dot", [a, b]) => {
                let tested =
                    |side: &Expr| side.walk().any(|inner| self.unit.accesses.is_tested(inner));
                let is_free =
                    !tested(a) && !tested(b) && self.unit.spelling(a) != self.unit.spelling(b);
                let is = |side, words| leaf(side).is_some_and(|name| Name::new(name).is(words));
                let has_direction = self.is_direction(a)
                    || self.is_direction(b)
                    || [a, b].iter().any(|side| is(side, "n"))
                    || [a, b].iter().all(|side| is(side, LIGHTING));
                (is_free && has_direction).then_some((-1.0, 1.0))
            }
            ("sin" | "cos", [angle]) => {
                let wave = if name == "sin" { f64::sin } else { f64::cos };
                match self.range(angle) {
                    Some((low, high)) if high - low < 7.0 => {
                        bounds((0..=32).map(|i| wave(low + (high - low) * f64::from(i) / 32.0)))
                    }
                    Some(_) => Some((-1.0, 1.0)),
                    None => self.covers_full_turn(angle).then_some((-1.0, 1.0)),
                }
            }
            ("abs", [value]) => {
                let (low, high) = self.range(value)?;
                bounds([low.abs(), high.abs(), 0.0_f64.clamp(low, high).abs()])
            }
            ("max" | "min", [a, b]) => {
                let (a, b) = (self.range(a)?, self.range(b)?);
                let pick = if name == "max" { f64::max } else { f64::min };
                (a.0 == a.1 || b.0 == b.1).then_some((pick(a.0, b.0), pick(a.1, b.1)))
            }
            ("clamp", [value, low, high]) => {
                let (value, low, high) =
                    (self.range(value)?, self.range(low)?.1, self.range(high)?.0);
                Some((value.0.max(low).min(high), value.1.max(low).min(high)))
            }
            _ => None,
        }
    }

    fn is_texture_coordinate(&self, variable: &Expr) -> bool {
        variable.ty == Type::VEC2
            && self.unit.is_input(variable)
            && variable.name().is_some_and(|name| Name::new(name).is("uv"))
    }

    fn is_direction(&mut self, expr: &Expr) -> bool {
        self.budget.spend().is_some()
            && match &expr.kind {
                ExprKind::Unary("-", inner) => self.is_direction(inner),
                ExprKind::Field(inner, _) if inner.ty.size().is_some() => self.is_direction(inner),
                ExprKind::Call { name, arguments, .. } if name == "normalize" => {
                    arguments.iter().all(|a| self.has_any_direction(a))
                }
                ExprKind::Call { name, .. } => name == "reflect" || Name::new(name).is("normal"),
                _ => match self.unit.accesses.value(expr) {
                    Some(value) => self.is_direction(value),
                    None => leaf(expr).is_some_and(|name| Name::new(name).is("normal|direction")),
                },
            }
    }

    /// A colour or an absolute value keeps to one side, however it is normalised, and so does a constant.
    fn has_any_direction(&self, vector: &Expr) -> bool {
        let is_positive = |inner: &Expr| match &inner.kind {
            ExprKind::Call { name, .. } => name == "abs" || name == "max",
            ExprKind::Field(_, name) | ExprKind::Variable { name, .. } => {
                Name::new(name).is("color")
            }
            _ => false,
        };
        vector.walk().any(|inner| inner.name().is_some()) && !vector.walk().any(is_positive)
    }

    /// Whether an angle grows with the clock, or is scaled to more than a turn.
    fn covers_full_turn(&mut self, angle: &Expr) -> bool {
        self.budget.spend().is_some()
            && match (arithmetic(angle), self.unit.accesses.value(angle.root())) {
                (Some(("+" | "-" | "*" | "/", left, right)), _) => {
                    let is_large =
                        |side| self.unit.syntax.constant(side).is_some_and(|n| n.abs() >= 6.0);
                    let scales = matches!(angle.kind, ExprKind::Binary("*", ..))
                        && (is_large(left) || is_large(right));
                    scales || self.covers_full_turn(left) || self.covers_full_turn(right)
                }
                (_, Some(value)) => self.covers_full_turn(value),
                _ => angle.name().is_some_and(|name| Name::new(name).is("time")),
            }
    }
}

/// `fragCoord / resolution`, and the same with the centre taken off first.
fn screen_uv_range(pixels: &Expr, size: &Expr) -> Option<Range> {
    let is = |expr: &Expr, words| expr.root().name().is_some_and(|name| Name::new(name).is(words));
    let holds = |expr: &Expr, words| expr.walk().any(|inner| is(inner, words));
    match &pixels.kind {
        _ if !is(size, "resolution") => None,
        ExprKind::Binary("-", pixel, centre) => {
            (holds(pixel, "fragment coord") && holds(centre, "resolution")).then_some((-0.5, 0.5))
        }
        _ => (is(pixels, "fragment coord") && pixels.ty == size.ty).then_some((0.0, 1.0)),
    }
}

fn bounds(values: impl IntoIterator<Item = f64>) -> Option<Range> {
    let ranges = values.into_iter().map(|value| (value, value));
    ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).filter(|(low, high)| low <= high)
}
