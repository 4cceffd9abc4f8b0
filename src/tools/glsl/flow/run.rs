//! Running a program on symbolic values, as the walk of its paths comes to each expression.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::value::Value;
use super::{DEPTH, Flow, Usage};
use crate::tools::glsl::syntax::paths::{Tracker, Walk};
use crate::tools::glsl::syntax::*;
use crate::tools::glsl::{Shader, Stage};

/// Calls are followed into until this many expressions have been looked at.
const STEPS: usize = 100_000;

/// Nor are they followed deeper than this, which ends a recursion.
const MAX_CALLS: usize = 32;

/// Where a value is kept. Globals go by name, which is also how stages and files meet.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    Global(String),
    Local(usize, VariableId),
}

/// What a write leaves of the value that was there.
#[derive(Clone, Copy)]
enum OldValue {
    Gone,
    /// Only some components or elements are written.
    Partly,
    /// The write is in a branch, such as the one that flips a back face's normal.
    Usual,
}

impl OldValue {
    fn joined(self, old: Value, new: Value) -> Value {
        match self {
            Self::Gone => new,
            Self::Partly => new.with(old),
            Self::Usual => old.with(new),
        }
    }
}

pub struct Run<'a> {
    pub flow: Flow,
    stage: Stage,
    /// The files of the stage, and the one that is running.
    files: Vec<&'a Syntax>,
    file: usize,
    /// For each file, its subroutine uniform and the function that stands in for it.
    subroutines: Vec<Option<(&'a str, FunctionId)>>,
    values: FxHashMap<Place, Value>,
    returned: Value,
    walk: Walk<'a, ()>,
    calls: usize,
    steps: usize,
}

pub fn program<'a>(shaders: &[&'a Shader]) -> Flow {
    let (flow, files, file, subroutines, values, returned, walk, calls, steps) = Default::default();
    let stage = Stage::Vertex;
    let mut run =
        Run { flow, stage, files, file, subroutines, values, returned, walk, calls, steps };
    for stage in Stage::ALL {
        let files = shaders.iter().filter(|shader| shader.stage == stage);
        let read = |shader: &&'a Shader| {
            Some((shader.syntax()?, shader.subroutine().map(|(name, f)| (name, f.id))))
        };
        (run.stage, (run.files, run.subroutines)) = (stage, files.filter_map(read).unzip());
        run.values.retain(|place, _| matches!(place, Place::Global(_)));
        run.main();
    }
    let clip = run.values.remove(&Place::Global("gl_Position".into())).unwrap_or_default();
    run.flow.record(Usage::Clip, &clip.dependencies, &clip.dependencies);
    Flow { clip: clip.dependencies, ..run.flow }
}

impl<'a> Tracker<'a> for Run<'a> {
    /// All paths share the values: a write in a branch adds to what was there.
    type State = ();

    fn syntax(&self) -> &'a Syntax {
        self.files[self.file]
    }

    fn walk(&mut self) -> &mut Walk<'a, ()> {
        &mut self.walk
    }

    fn join((): (), (): ()) {}

    fn declare(&mut self, id: VariableId, initializer: Option<&'a Expr>) {
        let variable = &self.syntax()[id];
        if let Some(value) = initializer.filter(|_| variable.qualifiers.storage != Storage::Uniform)
        {
            let value = self.expr(value);
            self.values.insert(self.place(variable), value);
        } else if variable.scope != Scope::Global {
            self.values.remove(&self.place(variable));
        }
    }

    fn visit(&mut self, expr: &'a Expr) {
        self.expr(expr);
    }

    fn exit(&mut self, by: Option<&'a Statement>) {
        if let Some(StatementKind::Return(Some(value))) = by.map(|by| &by.kind) {
            let value = self.expr(value);
            self.returned = std::mem::take(&mut self.returned).with(value);
        }
    }

    fn switch(&mut self, value: &'a Expr, body: &'a [Statement]) {
        let value = self.expr(value);
        for part in body {
            if let StatementKind::Case(Some(label)) = &part.kind {
                self.note_test(&value, label, true);
            }
        }
    }

    fn loop_condition(&mut self, condition: &'a Expr) {
        if let ExprKind::Binary("&&", left, right) = &condition.kind {
            self.loop_condition(left);
            return self.loop_condition(right);
        }
        for side in condition.children() {
            let bound = self.expr(side);
            self.flow.record(Usage::Bound, &bound.dependencies, &[]);
        }
    }

    fn after_loop(&mut self, condition: Option<&'a Expr>) {
        self.flow.has_unbounded_loop |= condition.is_none();
        let end = condition.map(|condition| self.end_of_loop(condition)).unwrap_or_default();
        self.flow.record(Usage::Turns, &end.dependencies, &[]);
    }
}

impl<'a> Run<'a> {
    fn main(&mut self) {
        for file in 0..self.files.len() {
            self.file = file;
            self.syntax().declarations.iter().for_each(|part| self.statement(part));
        }
        if let Some((file, main)) = self.definition("main", 0) {
            self.enter(file, main, Vec::new());
        }
    }

    fn definition(&self, name: &str, arguments: usize) -> Option<(usize, &'a Function)> {
        let fits =
            |f: &&Function| f.name == name && f.parameters.len() == arguments && f.body.is_some();
        let mut files = self.files.iter().enumerate();
        files.find_map(|(file, syntax)| Some((file, syntax.functions.iter().find(fits)?)))
    }

    /// Runs a function. Gives what it returns and what its parameters end as.
    fn enter(
        &mut self,
        file: usize,
        function: &'a Function,
        arguments: Vec<Value>,
    ) -> (Value, Vec<Value>) {
        let places = || function.parameters.iter().map(|&id| Place::Local(file, id));
        self.values.extend(places().zip(arguments));
        let outer = (std::mem::replace(&mut self.file, file), std::mem::take(&mut self.returned));
        self.calls += 1;
        function.body.iter().for_each(|body| self.function(body));
        (self.file, self.calls) = (outer.0, self.calls - 1);
        let parameters = places().map(|place| self.values.remove(&place).unwrap_or_default());
        let parameters = parameters.collect();
        (std::mem::replace(&mut self.returned, outer.1), parameters)
    }

    fn call(&mut self, id: FunctionId, arguments: &[Expr], values: Vec<Value>) -> Value {
        let declared = &self.syntax()[id];
        let found = match declared.body {
            Some(_) => Some((self.file, declared)),
            None => self.definition(&declared.name, arguments.len()),
        };
        let Some((file, function)) = found.filter(|_| self.steps < STEPS && self.calls < MAX_CALLS)
        else {
            return values.into_iter().fold(Value::default(), Value::with).derived();
        };
        let (returned, parameters) = self.enter(file, function, values);
        for ((&id, argument), value) in function.parameters.iter().zip(arguments).zip(parameters) {
            if matches!(self.files[file][id].qualifiers.storage, Storage::Out | Storage::InOut) {
                self.store(argument, value, OldValue::Gone);
            }
        }
        returned
    }

    /// Either side of an `&&` is enough to end a loop, so the one with fewer inputs is taken.
    fn end_of_loop(&mut self, condition: &Expr) -> Value {
        let ExprKind::Binary("&&", left, right) = &condition.kind else {
            return self.expr(condition);
        };
        let (left, right) = (self.end_of_loop(left), self.end_of_loop(right));
        if left.dependencies.len() <= right.dependencies.len() { left } else { right }
    }

    pub fn expr(&mut self, expr: &Expr) -> Value {
        self.steps += 1;
        let value = self.evaluate(expr);
        let value = if expr.ty == Type::VEC4 { value } else { value.in_alpha(false) };
        if let (ExprKind::Variable { .. } | ExprKind::Field(..), [only]) =
            (&expr.kind, &value.dependencies[..])
        {
            self.flow.read.insert(only.input.clone());
        }
        value
    }

    fn evaluate(&mut self, expr: &Expr) -> Value {
        match &expr.kind {
            ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Float(_) => Value::default(),
            ExprKind::Variable { .. } => self.load(expr),
            ExprKind::Unary("-", operand) => {
                let value = self.expr(operand);
                self.negate(value)
            }
            ExprKind::Unary(_, operand) | ExprKind::Postfix(_, operand) => self.expr(operand),
            ExprKind::Binary(operator, left, right) => self.binary(operator, left, right),
            ExprKind::Assign(operator, target, source) => {
                let value = match operator.strip_suffix('=') {
                    Some("") | None => self.expr(source),
                    Some(operator) => self.binary(operator, target, source),
                };
                let old = if self.walk.branch.outer.is_some() && *operator == "=" {
                    OldValue::Usual
                } else {
                    OldValue::Gone
                };
                self.store(target, value.clone(), old);
                value
            }
            ExprKind::Ternary(condition, then, otherwise) => {
                self.expr(condition);
                self.expr(then).with(self.expr(otherwise))
            }
            ExprKind::Index(base, index) => {
                let (value, index) = (self.expr(base), self.expr(index));
                self.flow.record(Usage::Index, &index.dependencies, &value.dependencies);
                if base.ty.is_matrix() { value.derived() } else { value }
            }
            ExprKind::Field(base, name) => self.member(base, name),
            ExprKind::Construct(arguments) => self.construct(&expr.ty, arguments),
            ExprKind::Call { name, id, arguments, .. } => {
                let values = arguments.iter().map(|argument| self.expr(argument)).collect();
                let subroutine = self.subroutines[self.file].filter(|(uniform, _)| uniform == name);
                match id.or(subroutine.map(|(_, id)| id)) {
                    Some(id) => self.call(id, arguments, values),
                    None => self.builtin(name, arguments, values),
                }
            }
        }
    }

    /// In a branch, `1.0 - uv.y` mirrors a part of the picture and does not turn it over.
    pub fn negate(&self, value: Value) -> Value {
        if self.walk.branch.outer.is_some() { value.negated() } else { value.negated().flipped() }
    }

    fn member(&mut self, base: &Expr, name: &str) -> Value {
        let value = self.expr(base);
        match &base.ty {
            Type::Struct(block) if block == "gl_PerVertex" => {
                self.values.get(&Place::Global(name.into())).cloned().unwrap_or_default()
            }
            Type::Struct(structure) if structure.starts_with("gl_") => {
                let owner = base.root().name().unwrap_or_default();
                Value::input(format!("{owner}.{name}").into(), false)
            }
            Type::Struct(_) => value.members.get(name).cloned().unwrap_or_default(),
            _ if base.name() == Some("gl_FragCoord") && matches!(name, "z" | "w") => {
                Value::input(DEPTH.into(), false)
            }
            _ => {
                if matches!(name, "zw" | "pq") {
                    self.flow.record(Usage::SecondPair, &value.dependencies, &[]);
                }
                value.swizzled(name)
            }
        }
    }

    fn place(&self, variable: &Variable) -> Place {
        if variable.scope != Scope::Global {
            return Place::Local(self.file, variable.id);
        }
        // Stages may meet by location, and blocks meet by the block's name.
        let writer = match (variable.qualifiers.storage, self.stage) {
            (Storage::Out, stage) if stage != Stage::Fragment => true,
            (Storage::In, stage) if stage != Stage::Vertex => false,
            _ => return Place::Global(variable.name.clone()),
        };
        let named = Place::Global(match variable.ty.without_arrays() {
            Type::Struct(block) => format!("block {block}"),
            _ => variable.name.clone(),
        });
        let located =
            variable.qualifiers.location().map(|at| Place::Global(format!("location {at}")));
        located.filter(|place| writer || self.values.contains_key(place)).unwrap_or(named)
    }

    fn place_of(&self, expr: &Expr) -> Option<Place> {
        let name = match expr.name()? {
            "gl_PositionIn" => "gl_Position",
            "gl_Color" if self.stage == Stage::Fragment => "gl_FrontColor",
            name => name,
        };
        Some(
            expr.variable().map_or(Place::Global(name.into()), |id| self.place(&self.syntax()[id])),
        )
    }

    fn load(&mut self, expr: &Expr) -> Value {
        let (Some(place), Some(name)) = (self.place_of(expr), expr.name()) else {
            return Value::default();
        };
        if let Some(value) = self.values.get(&place) {
            return value.clone();
        }
        let is_input = expr.variable().is_none_or(|id| {
            let variable = &self.syntax()[id];
            variable.scope == Scope::Global
                && !matches!(
                    variable.qualifiers.storage,
                    Storage::None | Storage::Const | Storage::Out
                )
        });
        let value = if is_input { self.input(name, &expr.ty, 0) } else { Value::default() };
        self.values.insert(place, value.clone());
        value
    }

    fn input(&mut self, name: &str, ty: &Type, depth: usize) -> Value {
        self.steps += 1;
        let Type::Struct(structure) = ty.without_arrays() else {
            return Value::input(name.into(), ty.without_arrays().is_matrix());
        };
        let Some(structure) =
            self.syntax().structure(structure).filter(|_| depth < 8 && self.steps < STEPS)
        else {
            return Value::default();
        };
        // The driver knows a uniform block's members by the block's name, not the instance's.
        let is_uniform_block =
            structure.block.as_ref().is_some_and(|q| q.storage == Storage::Uniform);
        let owner = if is_uniform_block { &structure.name } else { name };
        let members = structure.fields.iter().map(|field| {
            (
                field.name.clone(),
                self.input(&format!("{owner}.{}", field.name), &field.ty, depth + 1),
            )
        });
        Value { members: Rc::new(members.collect()), ..Value::default() }
    }

    /// Writes to a variable or a part of one.
    fn store(&mut self, target: &Expr, value: Value, old: OldValue) {
        match &target.kind {
            ExprKind::Field(base, name) if matches!(base.ty, Type::Struct(_)) => {
                let mut whole = self.expr(base);
                let member = Rc::make_mut(&mut whole.members).entry(name.clone()).or_default();
                *member = old.joined(std::mem::take(member), value);
                self.store(base, whole, OldValue::Gone);
            }
            ExprKind::Field(base, name) if matches!(&**name, "a" | "w") => {
                self.store(base, value.in_alpha(true), OldValue::Partly)
            }
            ExprKind::Field(base, _) | ExprKind::Index(base, _) => {
                self.store(base, value, OldValue::Partly)
            }
            _ => {
                let Some(place) = self.place_of(target) else { return };
                let storage = target
                    .variable()
                    .map(|id| &self.syntax()[id])
                    .filter(|v| v.scope == Scope::Global);
                let mut is_color = false;
                match (target.name(), storage.map(|variable| variable.qualifiers.storage)) {
                    (Some("gl_PointSize"), _) => {
                        self.flow.record(Usage::PointSize, &value.dependencies, &[])
                    }
                    (Some("gl_FragColor" | "gl_FragData"), _) | (_, Some(Storage::Out))
                        if self.stage == Stage::Fragment =>
                    {
                        self.flow.record(Usage::Output, &value.dependencies, &[]);
                        is_color = true;
                    }
                    _ => {}
                }
                let held = self.values.remove(&place).unwrap_or_default();
                let value = old.joined(held, value);
                if is_color {
                    self.flow.color.clone_from(&value.dependencies);
                }
                self.values.insert(place, value);
            }
        }
    }
}
