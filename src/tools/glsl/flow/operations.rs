//! What operators and built-in functions tell about their operands, and make of them.

use std::ops::Range;
use std::rc::Rc;

use super::Usage;
use super::run::Run;
use super::value::Value;
use crate::tools::glsl::names::Name;
use crate::tools::glsl::syntax::paths::Tracker;
use crate::tools::glsl::syntax::{Expr, ExprKind, Syntax, Type};

impl Run<'_> {
    /// Notes that two values meet, from the side of each.
    fn meet(&mut self, usage: Usage, a: &Value, b: &Value) {
        self.flow.record(usage, &a.dependencies, &b.dependencies);
        self.flow.record(usage, &b.dependencies, &a.dependencies);
    }

    pub fn binary(&mut self, operator: &str, left: &Expr, right: &Expr) -> Value {
        let (a, b) = (self.expr(left), self.expr(right));
        match operator {
            "," => b,
            "+" | "-" => {
                let b = if operator == "-" { self.negate(b) } else { b };
                self.meet(Usage::Summed, &a, &b);
                // `d * d + 0.001` is still a square, but `1.0 + d * d` is not.
                let is_tiny = |side| self.syntax().constant(side).is_some_and(|n| n.abs() < 0.1);
                let sum = a.with(b);
                if is_tiny(left) || is_tiny(right) {
                    sum
                } else {
                    sum.each(|s| s.distance_power = 0)
                }
            }
            "*" => self.multiply((left, a), (right, b)),
            "/" | "%" => {
                let usage = if operator == "/" { Usage::Divisor } else { Usage::Period };
                self.flow.record(usage, &b.dependencies, &a.dependencies);
                let divisor = self.literal(right);
                a.each(|dependency| dependency.scale /= divisor).with(b.derived())
            }
            _ => {
                self.meet(Usage::Compared, &a, &b);
                if matches!(operator, "==" | "!=" | "<" | ">" | "<=" | ">=") {
                    let is_equality = matches!(operator, "==" | "!=");
                    self.note_test(&a, right, is_equality);
                    self.note_test(&b, left, is_equality);
                }
                a.with(b).derived()
            }
        }
    }

    /// Notes that a value is compared with `other`, if it is one input and that is a constant.
    pub fn note_test(&mut self, value: &Value, other: &Expr, is_equality: bool) {
        if let [only] = &value.dependencies[..]
            && only.direct
            && let Some(number) = self.syntax().constant(other)
        {
            self.flow.tests.entry(only.input.clone()).or_default().push((number, is_equality));
        }
    }

    fn multiply(&mut self, (left, a): (&Expr, Value), (right, b): (&Expr, Value)) -> Value {
        let is_scalar = |side: &Expr| side.ty.size() == Some(1);
        if left.ty.is_matrix() && !is_scalar(right) {
            if !right.ty.is_matrix() {
                self.note_transform(&a, &b);
            }
            return b.transformed(a);
        } else if right.ty.is_matrix() && !is_scalar(left) {
            self.note_transform(&b, &a);
            return a.transformed(b.transposed());
        }
        self.meet(Usage::Multiplied, &a, &b);
        let number = self.literal(left) * self.literal(right);
        let product = match (is_scalar(left), is_scalar(right)) {
            (true, false) => b.with(a.derived()),
            (false, true) => a.with(b.derived()),
            _ => {
                let power = |input: &_| {
                    b.dependencies
                        .iter()
                        .find(|s| s.input == *input)
                        .map_or(0, |s| s.distance_power)
                };
                a.each(|s| s.distance_power = (s.distance_power + power(&s.input)).min(2)).with(b)
            }
        };
        let product = product.each(|dependency| dependency.scale *= number.abs());
        if number < 0.0 { self.negate(product) } else { product }
    }

    /// The number that an operand is, or that a constant vector begins with. Anything else counts as 1.
    fn literal(&self, operand: &Expr) -> f64 {
        let number = |expr| self.syntax().constant(expr);
        match &operand.kind {
            ExprKind::Construct(parts) if parts.iter().all(|part| number(part).is_some()) => {
                parts.first().and_then(number)
            }
            _ => number(operand),
        }
        .filter(|number| *number != 0.0)
        .unwrap_or(1.0)
    }

    fn note_transform(&mut self, matrix: &Value, vector: &Value) {
        for factor in &matrix.product {
            let own = Value::input(factor.matrix.clone(), true);
            self.flow.record(Usage::Transforms, &own.dependencies, &vector.dependencies);
        }
    }

    pub fn construct(&mut self, ty: &Type, arguments: &[Expr]) -> Value {
        let mut values: Vec<_> = arguments.iter().map(|argument| self.expr(argument)).collect();
        if let Type::Struct(name) = ty {
            let fields = self.syntax().structure(name).into_iter().flat_map(|s| &s.fields);
            let members = fields.map(|field| field.name.clone()).zip(values).collect();
            return Value { members: Rc::new(members), ..Value::default() };
        }
        let from_columns = ty.is_matrix() && !arguments.iter().any(|a| a.ty.is_matrix());
        if from_columns {
            for (column, value) in values.iter().enumerate() {
                self.flow.record(Usage::Axis(column), &value.dependencies, &[]);
            }
        }
        if *ty == Type::VEC4 && matches!(arguments, [_, .., last] if last.ty.size() == Some(1)) {
            let alpha = values.pop().map(|last| last.in_alpha(true));
            values.extend(alpha);
        }
        let whole = values.into_iter().fold(Value::default(), Value::with);
        if from_columns { whole.derived() } else { whole }
    }

    pub fn builtin(&mut self, name: &str, arguments: &[Expr], values: Vec<Value>) -> Value {
        let mut values = values.into_iter();
        let [a, b, c] = [(); 3].map(|()| values.next().unwrap_or_default());
        let samples = matches!(arguments, [Expr { ty: Type::Opaque(_), .. }, ..]);
        match name {
            "textureSize" => Value::input(name.into(), false).derived(),
            _ if samples => {
                self.flow.record(Usage::Coordinate, &b.dependencies, &a.dependencies);
                self.flow.record(Usage::Sampled, &a.dependencies, &b.dependencies);
                a
            }
            "ftransform" => Value::input("gl_Vertex".into(), false)
                .transformed(Value::input("gl_ModelViewProjectionMatrix".into(), true)),
            "inverse" => a.inverted(),
            "transpose" => a.transposed(),
            "normalize" => {
                self.flow.record(Usage::Normalized, &a.dependencies, &a.dependencies);
                a
            }
            "dot" if a.dependencies == b.dependencies => a.distance(2),
            "dot" => {
                self.meet(Usage::Dotted, &a, &b);
                a.with(b).derived()
            }
            // The first argument of these points at the surface, so against the normal.
            "reflect" | "refract" => {
                let a = a.negated();
                self.meet(Usage::Dotted, &a, &b);
                self.meet(Usage::Reflected, &a, &b);
                a.with(b).with(c).derived()
            }
            "cross" => {
                self.meet(Usage::Crossed, &a, &b);
                a.with(b).derived()
            }
            "length" => a.distance(1),
            "distance" => {
                let b = b.negated();
                self.meet(Usage::Summed, &a, &b);
                a.with(b).distance(1)
            }
            "pow" => {
                self.flow.record(Usage::Exponent, &b.dependencies, &a.dependencies);
                let power = arguments.get(1).and_then(|it| usual_power(self.syntax(), it));
                let is_within = |range: Range<f64>| power.is_some_and(|it| range.contains(&it));
                self.flow.encodes_gamma |= is_within(0.41..0.46);
                self.flow.decodes_gamma |= is_within(2.19..2.41);
                let squares = power == Some(2.0);
                a.each(|s| s.distance_power = u8::from(squares && s.distance_power == 1) * 2)
                    .with(b.derived())
            }
            "mix" => {
                self.flow.record(Usage::Blend, &c.dependencies, &[]);
                a.with(b).with(c.derived())
            }
            "step" => {
                self.meet(Usage::Compared, &a, &b);
                a.with(b).derived()
            }
            "smoothstep" => {
                self.flow.record(Usage::Edge(0), &a.dependencies, &c.dependencies);
                self.flow.record(Usage::Edge(1), &b.dependencies, &c.dependencies);
                a.with(b).with(c).derived()
            }
            "clamp" => {
                self.flow.record(Usage::Edge(0), &b.dependencies, &a.dependencies);
                self.flow.record(Usage::Edge(1), &c.dependencies, &a.dependencies);
                a.with(b.with(c).derived())
            }
            "mod" => {
                self.flow.record(Usage::Period, &b.dependencies, &a.dependencies);
                self.flow.record(Usage::Repeated, &a.dependencies, &a.dependencies);
                a.with(b.derived())
            }
            "sin" | "cos" => {
                self.flow.record(Usage::Angle, &a.dependencies, &[]);
                a.derived()
            }
            "floor" | "ceil" | "round" => {
                self.flow.record(Usage::Rounded, &a.dependencies, &a.dependencies);
                a
            }
            "fract" => {
                self.flow.record(Usage::Repeated, &a.dependencies, &a.dependencies);
                a
            }
            "min" | "max" | "abs" => a.with(b),
            "radians" => a.each(|dependency| dependency.scale = dependency.scale.to_radians()),
            _ => a.with(b).with(c).derived(),
        }
    }
}

/// The value of an exponent that is constant, or is made of a variable named for gamma.
fn usual_power(syntax: &Syntax, exponent: &Expr) -> Option<f64> {
    match &exponent.kind {
        _ if let Some(power) = syntax.constant(exponent) => Some(power),
        ExprKind::Construct(parts) => usual_power(syntax, parts.first()?),
        ExprKind::Binary("/", left, right) => {
            Some(syntax.constant(left)? / usual_power(syntax, right)?)
        }
        _ => Name::new(exponent.name()?).is("gamma !inverse").then_some(2.2),
    }
}
