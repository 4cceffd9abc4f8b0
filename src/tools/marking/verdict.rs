//! Whether a student's program draws what the solution does.

use anyhow::{Context, Result};

use super::Comparison;
use super::case::{Case, Source, Sources};
use super::counterparts::{self, Counterparts, Doubt};
use super::search;
use super::solution::{Guesses, Solution};
use crate::finding::Finding;
use crate::picture::Picture;
use crate::tools::bind::{Basis, Role, Space, Transform};
use crate::tools::glsl::syntax::words;
use crate::tools::runner::Player;
use crate::tools::session::LinkedProgram;

pub struct Verdict {
    /// `None` if it would rest on a guess.
    pub matches: Option<bool>,
    /// Why it does not match. If it is undecided, the last one says why.
    pub findings: Vec<Finding>,
    /// The options that would settle it.
    pub options: Vec<String>,
    /// From the trial in which they differ most.
    pub drawn: Picture,
    pub expected: Picture,
}

impl Solution {
    /// Leaves the player with the picture of the first trial.
    pub fn mark(&self, player: &mut Player, tolerance: u8) -> Result<Verdict> {
        let linked = &*player.session.programs().pop().context("there is no program to mark")?;
        let all = counterparts::of(self, linked);
        let mut compare = |case: &Case, sources: &Sources| {
            let drawn = self.draw(case, player, linked, sources)?;
            anyhow::Ok((Comparison::new(&drawn, &case.picture, tolerance), drawn))
        };
        let best = search::best(&all, &self.cases, |case, sources| Ok(compare(case, sources)?.0))?;

        let mut strict = Vec::new();
        for (case, names) in &self.stricter {
            let (comparison, drawn) = compare(case, &best)?;
            if !comparison.agrees() {
                strict.push(((comparison, drawn, case), names));
            }
        }
        let compared = self
            .cases
            .iter()
            .rev()
            .map(|case| compare(case, &best).map(|(it, drawn)| (it, drawn, case)));
        let mut compared = compared.collect::<Result<Vec<_>>>()?;
        let failed = compared.iter().filter(|(comparison, ..)| !comparison.agrees()).count();
        let passes_at_rest = failed + 1 == compared.len() && compared[failed].0.agrees();
        let is_doubted = failed == 0 && !strict.is_empty();
        let mut guesses = self.guesses(&all, &best, failed == 0);
        if failed == 0 {
            for (difference, names) in strict {
                compared.push(difference);
                guesses.extend(names.clone());
            }
        } else if linked.bindings.has_fault() {
            guesses.clear();
        } else {
            guesses.extend(self.other_guesses(linked));
        }
        let worst = compared.into_iter().max_by(|a, b| a.0.percent().total_cmp(&b.0.percent()));
        let (comparison, drawn, case) = worst.context("there are no trials")?;

        let (share, trials) = (comparison.percent(), self.cases.len());
        let difference = format!(
            "differs from the solution in {failed} of {trials} trials, in up to {share:.1}% of the pixels"
        );
        let (names, options): (Vec<_>, Vec<_>) =
            guesses.into_iter().map(|(name, option)| (format!("`{name}`"), option)).unzip();
        let options: Vec<_> = options.into_iter().flatten().collect();
        let finding = match (names.is_empty(), failed) {
            (true, 0) => None,
            (true, _) if passes_at_rest => Some(Finding::error(format!("it {difference}")).help(
                "it agrees only with the first camera, the usual values and no model transform",
            )),
            (true, _) => Some(Finding::error(format!("it {difference}"))),
            (false, _) => {
                let outcome = match failed {
                    0 if is_doubted => {
                        "matches the solution, but only while directions have length 1 and grey images are grey"
                    }
                    0 => "matches the solution",
                    _ => &difference,
                };
                let names = names.join(", ");
                let finding =
                    Finding::warning(format!("undecided: with a guess at {names}, it {outcome}"));
                let advice = match &options[..] {
                    [] => "compare the two programs by eye".to_owned(),
                    _ => format!("if that is what is meant, settle it with {}", options.join(" ")),
                };
                Some(finding.help(advice))
            }
        };
        let expected = case.picture.clone();
        let matches = names.is_empty().then_some(failed == 0);
        Ok(Verdict { matches, findings: Vec::from_iter(finding), options, drawn, expected })
    }

    /// The uniforms on whose meaning the outcome rests, each with the option that would state it.
    fn guesses(&self, all: &[Counterparts], chosen: &Sources, agrees: bool) -> Guesses {
        // A program that agrees, where its name could stand for nothing else, rests on no guess.
        let had_no_choice = |it: &Counterparts| match (&it.sources[..], &chosen[&it.name]) {
            ([_], Source::Scene(Role::Matrix(matrix))) => {
                *matrix == Transform::new(Space::Model, Space::Clip)
            }
            ([_], Source::Scene(_)) => true,
            (_, source)
                if it.doubt == Doubt::Unknown
                    && source.index().is_some_and(|index| it.nearest == Some(index)) =>
            {
                true
            }
            ([only, _], _) if it.doubt == Doubt::Unknown => {
                let wants_it = |other: &&Counterparts| {
                    other.sources.iter().any(|source| source.index() == only.index())
                };
                all.iter().filter(wants_it).count() == 1
            }
            _ => false,
        };
        let doubtful =
            all.iter().filter(|it| it.doubt != Doubt::None && !(agrees && had_no_choice(it)));
        let option = |Counterparts { name, .. }: &Counterparts| match &chosen[name] {
            Source::Solution(index, role)
                if !role.is_same_in_any_space(&self.uniforms[*index].role) =>
            {
                format!("--bind {name}={role}")
            }
            Source::Solution(index, _) => format!("--bind {name}={}", self.uniforms[*index].name),
            Source::Scene(Role::Image(_)) => format!("--texture {name}=FILE"),
            Source::Scene(role) if super::values::is_parameter(role) => {
                format!("--set {name}=VALUE")
            }
            Source::Scene(role) => format!("--bind {name}={role}"),
        };
        doubtful.map(|it| (it.name.clone(), Some(option(it)))).collect()
    }

    /// What else might explain a difference, with the program still right.
    fn other_guesses(&self, linked: &LinkedProgram) -> Guesses {
        let mut guesses = Vec::new();
        for input in &linked.bindings.attributes {
            let is_guessed =
                matches!(linked.bindings.basis(&input.name), Some(Basis::Use | Basis::Nothing));
            let mut own = self.linked.bindings.attributes.iter();
            if is_guessed && !own.any(|it| it.name == input.name && it.role == input.role) {
                let role = input.role.map_or("ROLE".into(), |it| Role::Attribute(it).to_string());
                guesses.push((input.name.clone(), Some(format!("--bind {}={role}", input.name))));
            }
        }
        // The built-in light and material have other values than a program's own uniforms.
        let has_built_ins = |linked: &LinkedProgram| {
            let starts = ["gl_Light", "gl_FrontLight", "gl_FrontMaterial"];
            let is_one = |word: &&str| starts.iter().any(|start| word.starts_with(start));
            linked.reachable.iter().any(|shader| words(&shader.text).iter().any(is_one))
        };
        let has_own = |linked: &LinkedProgram| !linked.bindings.uniforms.is_empty();
        let pair = [linked, &*self.linked];
        if has_built_ins(pair[0]) != has_built_ins(pair[1])
            && pair.into_iter().all(|it| has_built_ins(it) || has_own(it))
        {
            guesses.push(("gl_LightSource".into(), None));
        }
        guesses
    }
}
