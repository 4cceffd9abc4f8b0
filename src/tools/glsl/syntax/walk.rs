//! Walking the tree, and the questions that are often asked of it.

use super::*;
use crate::tools::glsl::Stage;

/// `roots` and all that lies under them, each parent before its children.
fn descend<'a, T>(
    mut roots: Vec<&'a T>,
    children: fn(&'a T) -> Vec<&'a T>,
) -> impl Iterator<Item = &'a T> {
    roots.reverse();
    std::iter::from_fn(move || {
        let node = roots.pop()?;
        roots.extend(children(node).into_iter().rev());
        Some(node)
    })
}

impl Syntax {
    pub fn globals(&self) -> impl Iterator<Item = &Variable> {
        self.variables.iter().filter(|variable| variable.scope == Scope::Global)
    }

    pub fn global(&self, name: &str) -> Option<&Variable> {
        self.globals().find(|variable| variable.name == name)
    }

    pub fn uniforms(&self) -> impl Iterator<Item = &Variable> {
        self.globals().filter(|variable| variable.qualifiers.storage == Storage::Uniform)
    }

    /// What this shader takes from the stage before it, or from the mesh.
    pub fn inputs(&self, stage: Stage) -> impl Iterator<Item = &Variable> {
        self.globals().filter(move |variable| match variable.qualifiers.storage {
            Storage::In | Storage::Attribute => true,
            Storage::Varying => stage == Stage::Fragment,
            _ => false,
        })
    }

    pub fn outputs(&self, stage: Stage) -> impl Iterator<Item = &Variable> {
        self.globals().filter(move |variable| match variable.qualifiers.storage {
            Storage::Out => true,
            Storage::Varying => stage != Stage::Fragment,
            _ => false,
        })
    }

    /// The function of that name which has a body.
    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.name == name && function.body.is_some())
    }

    pub fn structure(&self, name: &str) -> Option<&Struct> {
        self.structs.iter().rfind(|structure| structure.name == name)
    }

    /// Every statement: the global declarations, then each function's.
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        let bodies = self.functions.iter().filter_map(|function| function.body.as_ref());
        descend(self.declarations.iter().chain(bodies).collect(), Statement::children)
    }

    /// Every expression, the inner ones too.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.statements().flat_map(Statement::own_expressions).flat_map(Expr::walk)
    }

    /// Every variable that has an initialiser, with it.
    pub fn initializers(&self) -> impl Iterator<Item = (VariableId, &Expr)> {
        self.statements()
            .flat_map(|statement| match &statement.kind {
                StatementKind::Declare(variables) => variables.as_slice(),
                _ => &[],
            })
            .filter_map(|(id, value)| Some((*id, value.as_ref()?)))
    }

    /// The value of a scalar expression made of literals and `const` variables.
    pub fn constant(&self, expr: &Expr) -> Option<f64> {
        let value = match &expr.kind {
            ExprKind::Bool(value) => f64::from(*value),
            ExprKind::Int(value) => *value as f64,
            ExprKind::Float(value) => *value,
            ExprKind::Variable { id, .. } => self[(*id)?].constant?,
            ExprKind::Unary("-", operand) => -self.constant(operand)?,
            ExprKind::Unary("+", operand) => self.constant(operand)?,
            ExprKind::Construct(arguments) if arguments.len() == 1 => {
                self.constant(&arguments[0])?
            }
            ExprKind::Binary(operator, left, right) => {
                // A long chain leans to the left, so its right side gives the quicker answer.
                let (right, left) = (self.constant(right)?, self.constant(left)?);
                match *operator {
                    "+" => left + right,
                    "-" => left - right,
                    "*" => left * right,
                    "/" if right != 0.0 => left / right,
                    _ => return None,
                }
            }
            _ => return None,
        };
        match expr.ty {
            Type::Scalar(Base::Int | Base::Uint) => Some(value.trunc()),
            Type::Scalar(Base::Bool) => Some(f64::from(value != 0.0)),
            Type::Scalar(_) => Some(value),
            _ => None,
        }
    }
}

impl Qualifiers {
    pub fn location(&self) -> Option<i64> {
        self.layout.iter().find(|(name, _)| name == "location")?.1
    }
}

impl Statement {
    /// The statements directly inside this one.
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            StatementKind::Block(body) | StatementKind::Switch { body, .. } => {
                body.iter().collect()
            }
            StatementKind::If { then, otherwise, .. } => {
                [&**then].into_iter().chain(otherwise.as_deref()).collect()
            }
            StatementKind::Loop { init, body, .. } => {
                init.as_deref().into_iter().chain([&**body]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The outermost expressions of this statement, without those of the statements inside it.
    pub fn own_expressions(&self) -> Vec<&Expr> {
        match &self.kind {
            StatementKind::Declare(variables) => {
                variables.iter().filter_map(|(_, value)| value.as_ref()).collect()
            }
            StatementKind::Expr(expr)
            | StatementKind::If { condition: expr, .. }
            | StatementKind::Switch { value: expr, .. } => vec![expr],
            StatementKind::Loop { condition, step, .. } => condition.iter().chain(step).collect(),
            StatementKind::Case(value) | StatementKind::Return(value) => value.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The `i`, the `0`, the `<` and the `n` of `for (int i = 0; i < n; …)`.
    pub fn counting(&self) -> Option<(VariableId, &Expr, &str, &Expr)> {
        let StatementKind::Loop { init, condition, .. } = &self.kind else { return None };
        let StatementKind::Declare(declared) = &init.as_ref()?.kind else { return None };
        let [(id, Some(first))] = &declared[..] else { return None };
        let ExprKind::Binary(test, left, bound) = &condition.as_ref()?.kind else { return None };
        (left.variable() == Some(*id)).then_some((*id, first, test, bound))
    }

    /// This statement and every one inside it.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        descend(vec![self], Self::children)
    }

    /// Every expression anywhere in this statement.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.walk().flat_map(Self::own_expressions).flat_map(Expr::walk)
    }
}

impl Expr {
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Unary(_, a) | ExprKind::Postfix(_, a) | ExprKind::Field(a, _) => vec![a],
            ExprKind::Binary(_, a, b) | ExprKind::Assign(_, a, b) | ExprKind::Index(a, b) => {
                vec![a, b]
            }
            ExprKind::Ternary(a, b, c) => vec![a, b, c],
            ExprKind::Call { arguments, .. } | ExprKind::Construct(arguments) => {
                arguments.iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// This expression and every one inside it.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        descend(vec![self], Self::children)
    }

    /// The declared variable that this expression is.
    pub fn variable(&self) -> Option<VariableId> {
        match self.kind {
            ExprKind::Variable { id, .. } => id,
            _ => None,
        }
    }

    /// The name of the variable that this expression is, declared or not.
    pub fn name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Variable { name, .. } => Some(name),
            _ => None,
        }
    }

    /// What is left under any members, swizzles and indices: `a`, for `a[i].b.xy`.
    pub fn root(&self) -> &Self {
        match &self.kind {
            ExprKind::Field(base, _) | ExprKind::Index(base, _) => base.root(),
            _ => self,
        }
    }

    /// The arguments, if this calls the built-in function of that name.
    pub fn builtin_call(&self, function: &str) -> Option<&[Self]> {
        match &self.kind {
            ExprKind::Call { name, id: None, arguments, .. } if name == function => Some(arguments),
            _ => None,
        }
    }
}
