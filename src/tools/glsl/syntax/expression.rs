//! From glsl-lang's expressions to ours, each with its type.

use glsl_lang::ast;

use super::lower::Lowering;
use super::*;

impl Lowering {
    pub fn expr(&mut self, expr: &ast::Expr) -> Option<Expr> {
        let kind = self.deeper(|this| this.expr_kind(expr))?;
        let ty = match &expr.content {
            ast::ExprData::UIntConst(_) => Type::Scalar(Base::Uint),
            ast::ExprData::DoubleConst(_) => Type::Scalar(Base::Double),
            ast::ExprData::FunCall(callee, arguments) => match &callee.content {
                ast::FunIdentifierData::TypeSpecifier(ty) => match self.ty(ty)? {
                    Type::Array(element, None) => Type::Array(element, Some(arguments.len())),
                    ty => ty,
                },
                ast::FunIdentifierData::Expr(_) => self.type_of(&kind),
            },
            _ => self.type_of(&kind),
        };
        Some(Expr { kind, ty, span: self.span(expr) })
    }

    pub fn optional(&mut self, expr: Option<&ast::Expr>) -> Option<Option<Expr>> {
        expr.map_or(Some(None), |expr| self.expr(expr).map(Some))
    }

    pub fn initializer(&mut self, value: &ast::Initializer, ty: &Type) -> Option<Expr> {
        match &value.content {
            ast::InitializerData::Simple(value) => self.expr(value),
            ast::InitializerData::List(list) => self.deeper(|this| {
                let values = list.iter().map(|value| this.initializer(value, &ty.element()));
                let kind = ExprKind::Construct(values.collect::<Option<_>>()?);
                Some(Expr { kind, ty: ty.clone(), span: this.span(value) })
            }),
        }
    }

    fn boxed(&mut self, expr: &ast::Expr) -> Option<Box<Expr>> {
        self.expr(expr).map(Box::new)
    }

    fn expr_kind(&mut self, expr: &ast::Expr) -> Option<ExprKind> {
        use ast::ExprData as E;
        Some(match &expr.content {
            E::Variable(name) => {
                let id = self.scopes.iter().rev().find_map(|scope| scope.get(name.as_str()));
                ExprKind::Variable { name: name.as_str().into(), id: id.copied() }
            }
            E::BoolConst(value) => ExprKind::Bool(*value),
            E::IntConst(value) => ExprKind::Int((*value).into()),
            E::UIntConst(value) => ExprKind::Int((*value).into()),
            E::FloatConst(value) => ExprKind::Float((*value).into()),
            E::DoubleConst(value) => ExprKind::Float(*value),
            E::Unary(operator, a) => ExprKind::Unary(unary(operator), self.boxed(a)?),
            E::PostInc(a) => ExprKind::Postfix("++", self.boxed(a)?),
            E::PostDec(a) => ExprKind::Postfix("--", self.boxed(a)?),
            E::Binary(op, a, b) => ExprKind::Binary(binary(op), self.boxed(a)?, self.boxed(b)?),
            E::Comma(..) => {
                let (mut items, mut rest) = (Vec::new(), expr);
                while let E::Comma(before, last) = &rest.content {
                    items.push(&**last);
                    rest = before;
                }
                items.push(rest);
                items.reverse();
                self.sequence(&items)?.kind
            }
            E::Assignment(a, op, b) => ExprKind::Assign(assign(op), self.boxed(a)?, self.boxed(b)?),
            E::Ternary(a, b, c) => {
                ExprKind::Ternary(self.boxed(a)?, self.boxed(b)?, self.boxed(c)?)
            }
            E::Bracket(a, index) => ExprKind::Index(self.boxed(a)?, self.boxed(index)?),
            E::Dot(a, name) => ExprKind::Field(self.boxed(a)?, name.as_str().into()),
            E::FunCall(callee, arguments) => {
                let arguments = arguments.iter().map(|a| self.expr(a)).collect::<Option<_>>()?;
                self.call(callee, arguments)?
            }
        })
    }

    /// A list with commas has no limit on its length, so it becomes a balanced tree.
    fn sequence(&mut self, items: &[&ast::Expr]) -> Option<Expr> {
        if let [only] = items {
            return self.expr(only);
        }
        let (left, right) = items.split_at(items.len().div_ceil(2));
        let (left, right) = self.deeper(|this| this.sequence(left).zip(this.sequence(right)))?;
        let (ty, span) = (right.ty.clone(), left.span.start..right.span.end);
        Some(Expr { kind: ExprKind::Binary(",", left.into(), right.into()), ty, span })
    }

    fn call(&mut self, callee: &ast::FunIdentifier, mut arguments: Vec<Expr>) -> Option<ExprKind> {
        let ast::FunIdentifierData::Expr(callee) = &callee.content else {
            return Some(ExprKind::Construct(arguments));
        };
        let (name, name_span) = match &callee.content {
            ast::ExprData::Variable(name) => (name.as_str().to_owned(), self.span(name)),
            ast::ExprData::Dot(array, method) => {
                arguments.insert(0, self.expr(array)?);
                (format!(".{}", method.as_str()), self.span(method))
            }
            _ => (String::new(), self.span(callee)),
        };
        Some(ExprKind::Call { id: self.overload(&name, &arguments), name, name_span, arguments })
    }

    /// The shader's own function that takes these arguments: as they are, else once converted.
    fn overload(&self, name: &str, arguments: &[Expr]) -> Option<FunctionId> {
        let overloads = self.overloads.get(name)?;
        let taking = |fits: fn(&Type, &Type) -> bool| {
            overloads.iter().copied().find(|&id| {
                let parameters = &self.syntax[id].parameters;
                parameters.len() == arguments.len()
                    && parameters
                        .iter()
                        .zip(arguments)
                        .all(|(&p, a)| fits(&self.syntax[p].ty, &a.ty))
            })
        };
        taking(|wanted, given| wanted == given)
            .or_else(|| taking(|wanted, given| *wanted == given.with_base(Base::Float)))
            .or_else(|| taking(|_, _| true).filter(|_| !builtin::is_function(name)))
    }

    fn type_of(&self, kind: &ExprKind) -> Type {
        match kind {
            ExprKind::Variable { id: Some(id), .. } => self.syntax[*id].ty.clone(),
            ExprKind::Variable { name, .. } => builtin::variable(name).unwrap_or(Type::Unknown),
            ExprKind::Bool(_) => Type::BOOL,
            ExprKind::Int(_) => Type::INT,
            ExprKind::Float(_) => Type::FLOAT,
            ExprKind::Unary(_, a)
            | ExprKind::Postfix(_, a)
            | ExprKind::Assign(_, a, _)
            | ExprKind::Binary("<<" | ">>", a, _)
            | ExprKind::Binary(",", _, a) => a.ty.clone(),
            ExprKind::Binary("==" | "!=" | "<" | ">" | "<=" | ">=" | "&&" | "||" | "^^", ..) => {
                Type::BOOL
            }
            ExprKind::Binary(operator, a, b) => arithmetic(operator, &a.ty, &b.ty),
            ExprKind::Ternary(_, a, b) if a.ty == b.ty => a.ty.clone(),
            ExprKind::Ternary(_, a, b) => arithmetic("+", &a.ty, &b.ty),
            ExprKind::Index(a, _) => a.ty.element(),
            ExprKind::Field(a, name) => self.member(&a.ty, name).unwrap_or(Type::Unknown),
            ExprKind::Call { id: Some(id), .. } => self.syntax[*id].returns.clone(),
            ExprKind::Call { name, .. } if name == ".length" => Type::INT,
            ExprKind::Call { name, arguments, .. } => {
                let types: Vec<_> = arguments.iter().map(|argument| &argument.ty).collect();
                builtin::function(name, &types).unwrap_or(Type::Unknown)
            }
            ExprKind::Construct(_) => Type::Unknown,
        }
    }

    fn member(&self, of: &Type, name: &str) -> Option<Type> {
        match of {
            Type::Scalar(base) | Type::Vector(base, _) if name.len() <= 4 => {
                Some(Type::vector(*base, name.len()))
            }
            Type::Struct(structure) if structure.starts_with("gl_") => {
                let is_known =
                    name.starts_with("gl_") || builtin::members(structure).any(|it| it == name);
                is_known.then(|| builtin::member(name))
            }
            Type::Struct(structure) => {
                let fields = &self.syntax.structure(structure)?.fields;
                fields.iter().find(|field| field.name == name).map(|field| field.ty.clone())
            }
            _ => None,
        }
    }
}

fn arithmetic(operator: &str, left: &Type, right: &Type) -> Type {
    let (Some(a), Some(b)) = (left.base(), right.base()) else { return Type::Unknown };
    match (operator, left, right) {
        ("*", Type::Matrix { rows, .. }, Type::Matrix { columns, .. }) => {
            Type::Matrix { columns: *columns, rows: *rows }
        }
        ("*", Type::Matrix { rows: size, .. }, Type::Vector(..))
        | ("*", Type::Vector(..), Type::Matrix { columns: size, .. }) => {
            Type::Vector(a.max(b), *size)
        }
        (_, Type::Scalar(_), wider) | (_, wider, _) => wider.with_base(a.max(b)),
    }
}

fn unary(operator: &ast::UnaryOp) -> &'static str {
    use ast::UnaryOpData::*;
    match operator.content {
        Inc => "++",
        Dec => "--",
        Add => "+",
        Minus => "-",
        Not => "!",
        Complement => "~",
    }
}

fn binary(operator: &ast::BinaryOp) -> &'static str {
    use ast::BinaryOpData::*;
    match operator.content {
        Or => "||",
        Xor => "^^",
        And => "&&",
        BitOr => "|",
        BitXor => "^",
        BitAnd => "&",
        Equal => "==",
        NonEqual => "!=",
        Lt => "<",
        Gt => ">",
        Lte => "<=",
        Gte => ">=",
        LShift => "<<",
        RShift => ">>",
        Add => "+",
        Sub => "-",
        Mult => "*",
        Div => "/",
        Mod => "%",
    }
}

fn assign(operator: &ast::AssignmentOp) -> &'static str {
    use ast::AssignmentOpData::*;
    match operator.content {
        Equal => "=",
        Mult => "*=",
        Div => "/=",
        Mod => "%=",
        Add => "+=",
        Sub => "-=",
        LShift => "<<=",
        RShift => ">>=",
        And => "&=",
        Xor => "^=",
        Or => "|=",
    }
}
