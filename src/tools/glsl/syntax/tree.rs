//! The tree of one shader.

use std::ops::Index;

use super::{Span, Type};

#[derive(Clone, Debug, Default)]
pub struct Syntax {
    /// Every variable, parameters and locals included. `syntax[id]` gives one.
    pub variables: Vec<Variable>,
    /// The declarations outside any function, in order.
    pub declarations: Vec<Statement>,
    /// A prototype and its later definition are one function.
    pub functions: Vec<Function>,
    /// Structs and interface blocks.
    pub structs: Vec<Struct>,
    /// Qualifiers that stand alone, as in `layout(triangles) in;`.
    pub layouts: Vec<Qualifiers>,
    /// The calls of macros that make more than one name or number, in order. Several nodes share
    /// each of these spans.
    pub macro_calls: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VariableId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FunctionId(pub usize);

impl Index<VariableId> for Syntax {
    type Output = Variable;
    fn index(&self, id: VariableId) -> &Variable {
        &self.variables[id.0]
    }
}

impl Index<FunctionId> for Syntax {
    type Output = Function;
    fn index(&self, id: FunctionId) -> &Function {
        &self.functions[id.0]
    }
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub id: VariableId,
    /// Empty for a parameter with no name.
    pub name: String,
    pub ty: Type,
    pub scope: Scope,
    pub qualifiers: Qualifiers,
    /// The interface block that it is a member of, where that block has no instance name.
    pub block: Option<String>,
    /// The value of a `const` scalar, where it can be worked out.
    pub constant: Option<f64>,
    pub name_span: Span,
    pub type_span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Global,
    Parameter(FunctionId),
    Local(FunctionId),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Qualifiers {
    pub storage: Storage,
    /// As written on the declaration itself.
    pub precision: Option<Precision>,
    /// `flat`, `smooth` or `noperspective`.
    pub interpolation: Option<&'static str>,
    /// `centroid` or `sample`.
    pub sampling: Option<&'static str>,
    /// `location = 2` is `("location", Some(2))`.
    pub layout: Vec<(String, Option<i64>)>,
    /// Of all the qualifiers together, and empty where there are none.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Storage {
    #[default]
    None,
    Const,
    In,
    Out,
    InOut,
    Attribute,
    Varying,
    Uniform,
    Buffer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    Low,
    Medium,
    High,
}

#[derive(Clone, Debug)]
pub struct Struct {
    pub name: String,
    pub fields: Vec<Field>,
    /// The qualifiers of an interface block. A struct has none.
    pub block: Option<Qualifiers>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub ty: Type,
    pub qualifiers: Qualifiers,
    pub name_span: Span,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub id: FunctionId,
    pub name: String,
    pub returns: Type,
    pub parameters: Vec<VariableId>,
    /// A block, or nothing where only the prototype is in this shader.
    pub body: Option<Statement>,
    pub name_span: Span,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// Variables with their initialisers.
    Declare(Vec<(VariableId, Option<Expr>)>),
    /// `precision mediump float;`
    Precision(Precision, Type),
    Expr(Expr),
    Block(Vec<Statement>),
    If {
        condition: Expr,
        then: Box<Statement>,
        otherwise: Option<Box<Statement>>,
    },
    /// `for`, and `while` and `do` with only a condition.
    Loop {
        init: Option<Box<Statement>>,
        condition: Option<Expr>,
        step: Option<Expr>,
        body: Box<Statement>,
        is_do: bool,
    },
    Switch {
        value: Expr,
        body: Vec<Statement>,
    },
    /// `default:` has no value.
    Case(Option<Expr>),
    Return(Option<Expr>),
    Break,
    Continue,
    Discard,
    /// A lone `;`, a prototype, and whatever else does nothing.
    Empty,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

/// Operators are spelt as in GLSL, so that `Binary("*", left, right)` is a pattern.
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A built-in or undeclared name has no `id`.
    Variable {
        name: String,
        id: Option<VariableId>,
    },
    Bool(bool),
    Int(i64),
    Float(f64),
    /// `-`, `+`, `!`, `~`, and `++` or `--` in front.
    Unary(&'static str, Box<Expr>),
    /// `++` or `--` behind.
    Postfix(&'static str, Box<Expr>),
    /// The comma is one too.
    Binary(&'static str, Box<Expr>, Box<Expr>),
    /// `=`, `+=` and the rest: the target, then the value.
    Assign(&'static str, Box<Expr>, Box<Expr>),
    Ternary(Box<Expr>, Box<Expr>, Box<Expr>),
    Index(Box<Expr>, Box<Expr>),
    /// A swizzle or a member.
    Field(Box<Expr>, String),
    /// A built-in or undeclared function has no `id`. `a.length()` is a call of `.length` on `a`.
    Call {
        name: String,
        name_span: Span,
        id: Option<FunctionId>,
        arguments: Vec<Expr>,
    },
    /// A constructor of the expression's type, or a `{ … }` initialiser.
    Construct(Vec<Expr>),
}
