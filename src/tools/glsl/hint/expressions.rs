//! Values of the wrong type, members that are not there, and writes to what is read-only.

use rustc_hash::FxHashMap;

use super::conversions::{convert, unindexed};
use super::operators::operands;
use super::vocabulary::misspelt;
use super::{Code, Hint, calls, names};
use crate::tools::glsl::Stage;
use crate::tools::glsl::advice::{Advice, among};
use crate::tools::glsl::syntax::*;

/// The search for a near name is slow, so only this many names get one.
const NAMES: usize = 200;

pub fn hints(code: &Code, syntax: &Syntax) -> Vec<Hint> {
    let mut search = Search { code, syntax, hints: Vec::new(), named: FxHashMap::default() };
    for declaration in &syntax.declarations {
        search.statement(declaration, &Type::Void);
    }
    for function in &syntax.functions {
        for statement in function.body.iter().flat_map(Statement::walk) {
            search.statement(statement, &function.returns);
        }
    }
    // The tree keeps an array's length, but not the name that gave it.
    let mut lengths: Vec<_> = code
        .tokens
        .windows(4)
        .filter(|w| code.is_type(w[0].text) && w[2].text == "[")
        .map(|w| w[3])
        .collect();
    lengths.retain(|length| length.kind == TokenKind::Word && !code.macros.contains(length.text));
    for length in lengths.iter().take(NAMES).filter(|length| syntax.global(length.text).is_none()) {
        let advice = names::variable(code, syntax, length.text, &length.span());
        search.hints.push(Hint::from(advice).about(length.text));
    }
    search.hints
}

struct Search<'a> {
    code: &'a Code<'a>,
    syntax: &'a Syntax,
    hints: Vec<Hint>,
    /// The advice at the first use of each name that the shader does not declare.
    named: FxHashMap<&'a str, Advice>,
}

impl<'a> Search<'a> {
    fn statement(&mut self, statement: &'a Statement, returns: &Type) {
        let wanted = |value: &Expr| match &statement.kind {
            StatementKind::Declare(variables) => {
                let is_it = |given: &Option<Expr>| {
                    given.as_ref().is_some_and(|given| std::ptr::eq(given, value))
                };
                let variable = &self.syntax[variables.iter().find(|(_, given)| is_it(given))?.0];
                Some((variable.ty.clone(), format!("`{}`", variable.name)))
            }
            StatementKind::Return(_) => Some((returns.clone(), "this function's result".into())),
            StatementKind::If { .. } => Some((Type::BOOL, "`if`".into())),
            _ => None,
        };
        let values: Vec<_> =
            statement.own_expressions().into_iter().map(|value| (value, wanted(value))).collect();
        for (value, wanted) in values {
            if self.is_sound(value)
                && let Some((ty, taker)) = wanted
            {
                self.hints.extend(convert(self.code, value, &ty, &taker).map(Hint::from));
            }
        }
    }

    /// Adds the hints for an expression. Around a fault no type can be trusted, so none is sought.
    fn is_sound(&mut self, expr: &'a Expr) -> bool {
        let faulty = expr.children().into_iter().filter(|inner| !self.is_sound(inner)).count();
        let fault = if faulty == 0 { self.fault(expr) } else { None };
        let is_sound = faulty == 0 && fault.is_none();
        match fault {
            Some(fault) => self.hints.push(fault.into()),
            None => self.name(expr),
        }
        is_sound
    }

    /// Only the driver knows which built-in names it has, so each gets a hint in case it asks.
    fn name(&mut self, expr: &'a Expr) {
        let (code, syntax) = (self.code, self.syntax);
        let (name, span) = match &expr.kind {
            ExprKind::Variable { name, id: None } => (name, &expr.span),
            ExprKind::Call { name, name_span, id: None, .. } => (name, name_span),
            _ => return,
        };
        let span = &code.narrow(span, name);
        let advise = || match expr.kind {
            ExprKind::Variable { .. } => names::variable(code, syntax, name, span),
            _ => names::function(code, syntax, expr, name, span),
        };
        // One call of a built-in function may be wrong, and the others right.
        let advice = if matches!(expr.kind, ExprKind::Call { .. }) && builtin::is_function(name) {
            advise()
        } else if self.named.len() < NAMES || self.named.contains_key(name.as_str()) {
            self.named.entry(name).or_insert_with(advise).clone()
        } else {
            return;
        };
        let hint = Hint::from(advice).about(name.trim_start_matches('.'));
        self.hints.push(hint.noticed(expr.span.clone()));
    }

    fn fault(&self, expr: &Expr) -> Option<Advice> {
        let code = self.code;
        match &expr.kind {
            ExprKind::Assign(operator, target, value) => self.read_only(target).or_else(|| {
                let taker = format!("`{}`", code.shader.spelling(&target.span));
                match (*operator, value.ty.size()) {
                    // `n *= int(0.5)` would be zero.
                    ("*=" | "/=" | "+=" | "-=", _)
                        if value.ty.base() > target.ty.base() && target.ty.base().is_some() =>
                    {
                        let why = format!("{taker} cannot hold the {} that this gives", value.ty);
                        Some(Advice::new(&expr.span, why))
                    }
                    ("=", _) | (_, Some(2..)) => convert(code, value, &target.ty, &taker),
                    (_, Some(_)) => convert(code, value, &Type::Scalar(target.ty.base()?), &taker),
                    _ => None,
                }
            }),
            ExprKind::Unary("++" | "--", target) | ExprKind::Postfix(_, target) => {
                self.read_only(target)
            }
            ExprKind::Binary(operator, left, right) => operands(code, expr, operator, left, right),
            ExprKind::Ternary(condition, left, right) => {
                convert(code, condition, &Type::BOOL, "`?`")
                    .or_else(|| operands(code, expr, "==", left, right))
            }
            ExprKind::Index(_, index) if index.ty.base() == Some(Base::Float) => {
                convert(code, index, &Type::INT, "an index")
            }
            ExprKind::Field(base, name) => self.member(expr, base, name),
            ExprKind::Construct(arguments) => calls::constructor(code, expr, arguments),
            ExprKind::Call { name, name_span, id: None, arguments }
                if builtin::is_function(name) =>
            {
                calls::built_in(code, name, name_span, arguments)
            }
            ExprKind::Call { name, name_span, arguments, .. } => {
                calls::own(code, self.syntax, name, name_span, arguments)
            }
            _ => None,
        }
    }

    fn read_only(&self, target: &Expr) -> Option<Advice> {
        let root = target.root();
        let (name, variable) = (root.name()?, root.variable().map(|id| &self.syntax[id]));
        let what = match variable.map(|variable| (variable.qualifiers.storage, variable.scope)) {
            Some((Storage::Const, _)) => "a constant",
            Some((Storage::Uniform, _)) => "a uniform",
            Some((Storage::In | Storage::Attribute, Scope::Global)) => "an input",
            Some((Storage::Varying, _)) if self.code.shader.stage == Stage::Fragment => "an input",
            None if among(name, "gl_FragCoord gl_PointCoord gl_Vertex gl_Normal gl_Color") => {
                "an input"
            }
            _ => return None,
        };
        let copy = format!("{} my_{} = {name};", root.ty, name.trim_start_matches("gl_"));
        let advice = Advice::new(&root.span, format!("`{name}` is {what}, which is read-only"));
        Some(advice.and(format!("change a local copy instead: `{copy}`")))
    }

    fn member(&self, whole: &Expr, base: &Expr, name: &str) -> Option<Advice> {
        let span = whole.span.end.saturating_sub(name.len())..whole.span.end;
        let text = self.code.shader.spelling(&base.span);
        match &base.ty {
            Type::Array(..) if name == "length" => {
                Some(Advice::new(&span, "an array's length is a method").write("length()"))
            }
            Type::Array(..) => Some(unindexed(&base.span, &text, format!("{text}[0]"))),
            Type::Struct(structure) if whole.ty == Type::Unknown => {
                let own = self.syntax.structure(structure).into_iter().flat_map(|it| &it.fields);
                let mut fields: Vec<&str> = builtin::members(structure).collect();
                fields.extend(own.map(|field| field.name.as_str()));
                fields.first()?;
                let advice = Advice::new(&span, format!("a {structure} has {}", fields.join(", ")));
                Some(misspelt(name, fields).into_iter().fold(advice, Advice::write))
            }
            Type::Scalar(_) if !self.code.since(420, u16::MAX) => Some(Advice::new(
                &span,
                format!("`{text}` is a single {}, with no components", base.ty),
            )),
            Type::Vector(_, size) => {
                let sets = SWIZZLES.map(|set| &set[..*size]);
                let fits = |set: &&str| name.chars().all(|letter| set.contains(letter));
                if name.len() <= 4 && sets.iter().any(fits) {
                    return None;
                }
                let [xyzw, rgba, stpq] = sets;
                let why = format!(
                    "`{text}` is a {}, which has `.{xyzw}`, also called `.{rgba}` or `.{stpq}`",
                    base.ty
                );
                let place =
                    |letter| sets.iter().find_map(|set| set.find(letter)).or("uv".find(letter));
                let letters = name.chars().map(|letter| xyzw.chars().nth(place(letter)?));
                let advice = Advice::new(&span, why);
                Some(match letters.collect::<Option<String>>().filter(|_| name.len() <= 4) {
                    Some(letters) => {
                        advice.and("one swizzle keeps to one of those sets").write(letters)
                    }
                    None => advice,
                })
            }
            _ => None,
        }
    }
}
