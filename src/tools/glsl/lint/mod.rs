//! Warnings about what compiles, and then works on one GPU and fails on the next.
//!
//! A false alarm is worse than a miss. So a lint speaks only where the source shows the fault, and
//! says nothing of a value that it cannot trace.

mod accesses;
mod division;
mod indices;
mod nesting;
mod normals;
mod paths;
mod portability;
mod powers;
mod smoothstep;
mod spaces;
mod time;
mod unwritten;
mod webgl;

pub use spaces::Step;

use rustc_hash::FxHashSet;

use self::accesses::{Accesses, accesses};
use super::advice::Advice;
use super::hint::{forgiven, unwritten_position};
use super::syntax::{Expr, ExprKind, Syntax, VariableId, with_large_stack};
use super::{Shader, Stage, Version};
use crate::finding::Finding;

/// The most warnings of one kind in one shader.
const MAX_PER_KIND: usize = 5;

/// How many variables and operators a value is traced back through.
const MAX_STEPS: usize = 64;

/// One shader, with what the lints share.
struct Unit<'a> {
    shader: &'a Shader,
    syntax: &'a Syntax,
    version: Version,
    expressions: Vec<&'a Expr>,
    accesses: Accesses<'a>,
    inputs: FxHashSet<VariableId>,
    outputs: Vec<VariableId>,
}

/// The warnings for one program. `steps` says what its matrices do.
pub fn program(shaders: &[Shader], steps: &[Step]) -> Vec<Finding> {
    with_large_stack(|| warnings(shaders, steps))
}

/// The shader as most GPUs run it, with the warnings for that, if it relies on a variable's
/// starting at zero or on a `smoothstep` with equal edges. llvmpipe draws leftovers for both.
pub fn as_usually_run(shader: &Shader, is_whole_stage: bool) -> Option<(Shader, Vec<Finding>)> {
    let mut found = with_large_stack(|| {
        let unit = Unit::new(shader)?;
        Some([unwritten::reads(&unit, is_whole_stage), smoothstep::check(&unit)].concat())
    })?;
    found.retain(|advice| advice.usual.is_some() && shader.origin(advice.span.start).is_some());
    found.sort_by_key(|advice| advice.span.start);
    // Of a call within a call, only the outer is changed.
    found.dedup_by(|inner, outer| inner.span.start < outer.span.end);
    found.first()?;
    let warnings = found.iter().take(MAX_PER_KIND).map(|it| it.alone(Finding::warning, shader));
    let note = Finding::note("what GLSL leaves undefined here is drawn as most GPUs draw it");
    let findings = warnings.chain([note.in_file(&shader.name)]).collect();
    Some((shader.edited(found.into_iter().filter_map(|advice| advice.usual)), findings))
}

fn warnings(shaders: &[Shader], steps: &[Step]) -> Vec<Finding> {
    let is_upgraded = shaders.iter().any(|shader| shader.original.is_some());
    let shaders = &*Shader::originals(shaders);
    let units: Vec<_> =
        shaders.iter().filter(|shader| !shader.supplied).filter_map(Unit::new).collect();
    // With no fragment shader, the outputs may be meant for a buffer and not for the screen.
    let draws = units.iter().any(|unit| unit.shader.stage == Stage::Fragment);
    let position = unwritten_position(shaders).filter(|_| draws);
    let mut findings: Vec<_> =
        position.iter().map(|(shader, advice)| advice.alone(Finding::warning, shader)).collect();
    for shader in shaders.iter().filter(|shader| !shader.supplied) {
        let found = portability::borrowed_from_cg(shader).into_iter().take(MAX_PER_KIND);
        findings.extend(found.map(|advice| advice.alone(Finding::warning, shader)));
    }
    let is_version_100 = webgl::is_version_100(&units);
    for unit in &units {
        let is_es = is_version_100 || unit.version.es;
        // WebGL starts every output at zero.
        let starts_at_zero = is_es || unit.shader.host.is_some_and(|host| host.is_webgl);
        let is_whole_stage =
            shaders.iter().filter(|other| other.stage == unit.shader.stage).count() == 1;
        let kinds = [
            unwritten::reads(unit, is_whole_stage),
            unwritten::inputs(unit, &units),
            paths::results(unit),
            if starts_at_zero { Vec::new() } else { paths::outputs(unit, is_whole_stage) },
            paths::derivatives(unit),
            if is_version_100 { webgl::limits(unit) } else { Vec::new() },
            if is_es { webgl::precisions(unit, &units) } else { Vec::new() },
            division::check(unit),
            indices::check(unit),
            nesting::check(unit),
            smoothstep::check(unit),
            powers::check(unit),
            normals::check(unit, &units),
            spaces::check(unit, &units, steps),
            time::check(unit),
            portability::allowed_by_mesa(unit),
            portability::allowed_by_nvidia(unit),
        ];
        let mut found: Vec<Advice> =
            kinds.into_iter().flat_map(|kind| kind.into_iter().take(MAX_PER_KIND)).collect();
        if is_upgraded {
            let mut mistakes = forgiven(unit.shader, unit.syntax);
            mistakes.retain(|it| found.iter().all(|other| other.span.start != it.span.start));
            found.extend(mistakes.into_iter().take(MAX_PER_KIND));
        }
        found.retain(|advice| unit.shader.origin(advice.span.start).is_some());
        found.sort_by_key(|advice| advice.span.start);
        findings.extend(found.iter().map(|advice| advice.alone(Finding::warning, unit.shader)));
    }
    findings
}

impl<'a> Unit<'a> {
    fn new(shader: &'a Shader) -> Option<Self> {
        let syntax = shader.syntax()?;
        let expressions = syntax.expressions().collect();
        let inputs = syntax.inputs(shader.stage).map(|input| input.id).collect();
        let outputs = syntax.outputs(shader.stage).map(|output| output.id).collect();
        let (version, accesses) = (shader.version(), accesses(syntax));
        Some(Self { shader, syntax, version, expressions, accesses, inputs, outputs })
    }

    /// Each call of a built-in function, with its arguments.
    fn calls(&self, name: &'static str) -> impl Iterator<Item = (&'a Expr, &'a [Expr])> {
        self.expressions.iter().filter_map(move |&call| Some((call, call.builtin_call(name)?)))
    }

    fn spelling(&self, expr: &Expr) -> String {
        self.shader.spelling(&expr.span)
    }

    /// Whether this is one of the stage's inputs, or a part of one.
    fn is_input(&self, expr: &Expr) -> bool {
        expr.root().variable().is_some_and(|id| self.inputs.contains(&id))
    }

    fn stage_before(&self, units: &[Unit]) -> Option<Stage> {
        units.iter().map(|unit| unit.shader.stage).filter(|&stage| stage < self.shader.stage).max()
    }

    /// What the stage before assigns to an input of this one, if it does so in just one place.
    fn source<'u>(&self, input: &Expr, units: &'u [Unit<'a>]) -> Option<(&'u Unit<'a>, &'a Expr)> {
        let before = self.stage_before(units)?;
        let mut writes = units.iter().filter(|unit| unit.shader.stage == before).flat_map(|unit| {
            let outputs = unit.outputs.iter().flat_map(|&output| unit.accesses.assignments(output));
            outputs
                .filter(|(target, _)| leaf(target) == leaf(input))
                .map(move |(_, value)| (unit, value))
        });
        writes.next().filter(|_| writes.next().is_none())
    }
}

/// The name of a variable or of a struct's member: `normal`, for `fs_in.normal`.
fn leaf(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Field(base, name) if base.ty.size().is_none() => Some(name),
        _ => expr.name(),
    }
}

/// The operator and operands of `a + b`, and of `a += b`.
fn arithmetic(expr: &Expr) -> Option<(&str, &Expr, &Expr)> {
    match &expr.kind {
        ExprKind::Binary(operator, left, right) => Some((operator, left, right)),
        ExprKind::Assign(operator, left, right) => Some((operator.strip_suffix('=')?, left, right)),
        _ => None,
    }
}

/// Counts down from [`MAX_STEPS`], so that tracing a value takes a bounded time.
struct Budget(usize);

impl Budget {
    fn full() -> Self {
        Self(MAX_STEPS)
    }

    fn spend(&mut self) -> Option<()> {
        self.0 = self.0.checked_sub(1)?;
        Some(())
    }
}
