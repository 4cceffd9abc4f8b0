//! Pixels that are drawn and cannot be seen, and the inputs that may be to blame.

use anyhow::Result;
use glam::{Vec3, Vec4};

use super::{Inquiry, about, shaders_of, to_bytes};
use crate::finding::{Finding, Level};
use crate::gl::Variable;
use crate::tools::glsl::Stage;
use crate::tools::glsl::syntax::{Base, StatementKind, Syntax};
use crate::tools::runner::divert::Draws;
use crate::tools::session::LinkedProgram;

/// Each one costs a draw.
const MOST_TRIES: usize = 16;

/// `fragments` are the colours that the program wrote.
pub fn explain(
    program: &LinkedProgram,
    fragments: &[Vec4],
    draws: Draws,
    background: Vec3,
) -> Option<Finding> {
    let all = |test: fn(&Vec4) -> bool| !fragments.is_empty() && fragments.iter().all(test);
    let is_black = all(|color| to_bytes(color.truncate()) == [0; 3]);
    let finding = if let Some(finding) = unwritten_color(program) {
        finding
    } else if draws.blended && all(|color| color.w < 0.5 / 255.0) {
        Finding::warning("nothing shows: blending is on, and alpha is 0 in every fragment")
            .help("the colour's fourth number is its opacity: 1.0 is solid")
    } else if is_black {
        let colors = fragments.iter().map(|color| color.truncate());
        let most = colors.clone().fold(f32::MIN, |most, color| most.max(color.max_element()));
        let least = colors.fold(f32::MAX, |least, color| least.min(color.min_element()));
        // On a light background, a black shape may well be what was meant.
        let level = if background.max_element() > 0.5 { Level::Note } else { Level::Warning };
        Finding::new(level, "every pixel that is drawn is black").help(
            if writes_integers(program) {
                "the output is an integer, which only a target of integers can hold".into()
            } else if most > 0.0 {
                format!("the brightest channel is {most:?}, and colours run from 0 to 1")
            } else if least < 0.0 {
                format!(
                    "the colour is negative, down to {least:?}: a direction may point the wrong way"
                )
            } else {
                "the colour is exactly 0: find the factor that is zero with --watch FILE:LINE:EXPR"
                    .into()
            },
        )
    } else {
        return None;
    };
    Some(about(program, Stage::Fragment, finding))
}

/// What a fragment shader leaves unwritten is undefined: black on one driver, noise on another.
pub fn writes_no_color(program: &LinkedProgram) -> bool {
    let is_silent = |syntax: &Syntax| {
        let outputs: Vec<_> = syntax.outputs(Stage::Fragment).map(|output| output.id).collect();
        syntax.expressions().all(|expr| {
            !matches!(expr.name(), Some("gl_FragColor" | "gl_FragData"))
                && expr.variable().is_none_or(|id| !outputs.contains(&id))
        })
    };
    let mut own =
        program.reachable.iter().filter(|shader| shader.stage == Stage::Fragment).peekable();
    own.peek().is_some() && own.all(|shader| shader.syntax().is_some_and(is_silent))
}

/// A shader that only discards is left to the experiment that finds which `discard` it reaches.
pub fn unwritten_color(program: &LinkedProgram) -> Option<Finding> {
    let syntaxes = program.reachable.iter().filter_map(|shader| shader.syntax());
    let discards =
        || syntaxes.flat_map(Syntax::statements).any(|s| matches!(s.kind, StatementKind::Discard));
    let finding = Finding::warning("the fragment shader never writes a colour")
        .help("assign one to gl_FragColor or to an `out` variable, unless this is a depth pass");
    (writes_no_color(program) && !discards()).then(|| about(program, Stage::Fragment, finding))
}

fn writes_integers(program: &LinkedProgram) -> bool {
    let syntaxes = shaders_of(program, Stage::Fragment).filter_map(|shader| shader.syntax());
    let first = syntaxes.flat_map(|syntax| syntax.outputs(Stage::Fragment)).next();
    first.is_some_and(|output| matches!(output.ty.base(), Some(Base::Int | Base::Uint)))
}

impl Inquiry<'_> {
    /// Adds the uniforms that bring the picture back when they are not zero. Failing that, it adds
    /// the inputs that nothing feeds.
    pub(super) fn blame_inputs(
        &mut self,
        program: &LinkedProgram,
        mut finding: Finding,
    ) -> Result<Finding> {
        let is_zero = |uniform: &&Variable| {
            let value = program.program.numbers(&self.player.session.gl, &uniform.name);
            !uniform.ty.is_sampler()
                && value.is_some_and(|numbers| numbers.iter().all(|number| *number == 0.0))
        };
        let zeros: Vec<_> = program.program.uniforms().iter().filter(is_zero).collect();
        let singly = zeros.chunks(1).take(MOST_TRIES);
        for suspects in singly.chain((2..=4).contains(&zeros.len()).then_some(&zeros[..])) {
            if self.shows_with_ones(suspects)? {
                let names: Vec<_> = suspects.iter().map(|u| format!("`{}`", u.name)).collect();
                let option = |uniform: &&Variable| {
                    let numbers: Vec<_> = one(uniform).iter().map(f64::to_string).collect();
                    format!("--set {}={}", uniform.name, numbers.join(","))
                };
                let options: Vec<_> = suspects.iter().map(option).collect();
                let verb = if names.len() == 1 { "is" } else { "are" };
                let (names, options) = (names.join(" and "), options.join(" "));
                return Ok(
                    finding.help(format!("{names} {verb} zero, and it shows with {options}"))
                );
            }
        }
        finding = unwritten_varyings(program).into_iter().fold(finding, Finding::help);
        let unbound = program.bindings.unbound();
        for name in unbound
            .iter()
            .filter(|name| program.is_guessed(name) && !program.is_set_by_lesson(name))
            .take(4)
        {
            if !self.player.session.controls.borrow_mut().chosen.contains_key(name) {
                let option = match program.program.uniform(name) {
                    Some(uniform) if uniform.ty.is_sampler() => "--texture",
                    Some(_) => "--set",
                    None => "--bind",
                };
                finding =
                    finding.help(format!("nothing feeds `{name}` a real value: see {option}"));
            }
        }
        Ok(finding)
    }

    fn shows_with_ones(&mut self, uniforms: &[&Variable]) -> Result<bool> {
        let before = self.player.session.controls.borrow().chosen.clone();
        let ones = uniforms.iter().map(|uniform| (uniform.name.clone(), one(uniform)));
        self.player.session.controls.borrow_mut().chosen.extend(ones);
        let shows = self.shows_something(self.input);
        self.player.session.controls.borrow_mut().chosen = before;
        shows
    }
}

/// All ones, or for a matrix the identity.
fn one(Variable { ty, .. }: &Variable) -> Vec<f64> {
    (0..ty.components())
        .map(|at| f64::from(ty.columns == 1 || at / ty.rows == at % ty.rows))
        .collect()
}

/// A line for each varying that is read, and that the vertex shader declares but never mentions.
pub fn unwritten_varyings(program: &LinkedProgram) -> Vec<String> {
    let syntaxes = |stage| shaders_of(program, stage).filter_map(|shader| shader.syntax());
    let mentions = |stage, name| {
        syntaxes(stage).flat_map(Syntax::expressions).any(|expr| expr.name() == Some(name))
    };
    let outputs = syntaxes(Stage::Vertex).flat_map(|syntax| syntax.outputs(Stage::Vertex));
    let names = outputs.map(|output| output.name.as_str());
    names
        .filter(|name| mentions(Stage::Fragment, *name) && !mentions(Stage::Vertex, *name))
        .map(|name| format!("the vertex shader never writes `{name}`"))
        .collect()
}
