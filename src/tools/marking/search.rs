//! Finds by drawing which of the solution's uniforms a student's doubtful names stand for.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::Comparison;
use super::case::{Case, Source, Sources};
use super::counterparts::Counterparts;
use crate::tools::bind::Space;

/// How many ways to pair doubtful names are listed.
const MOST_PAIRINGS: usize = 100;

/// A search must not use up a student's time. Where it is cut short, the mark is undecided anyway.
const LONGEST_SEARCH: Duration = Duration::from_secs(2);

/// Each pairing is tried as it stands, in world space and in eye space.
const SPACES: [Option<Space>; 3] = [None, Some(Space::World), Some(Space::Eye)];

/// The first pairing that passes every trial. Failing that, the one that comes nearest.
pub fn best(
    all: &[Counterparts],
    cases: &[Case],
    mut compare: impl FnMut(&Case, &Sources) -> Result<Comparison>,
) -> Result<Sources> {
    let (mut pairings, start) = (pairings(all), Instant::now());
    if pairings.len() == 1 {
        return Ok(pairings.remove(0));
    }
    // `None` if it passes. A pairing that leaves fewer out, or gets further, is nearer.
    let mut distance = |sources: &Sources| {
        for (number, case) in cases.iter().enumerate().rev() {
            let comparison = compare(case, sources)?;
            if !comparison.agrees() {
                let unpaired = sources.values().filter(|it| it.index().is_none()).count();
                return Ok(Some((unpaired, number, comparison.total)));
            }
        }
        anyhow::Ok(None)
    };
    let (mut best, mut least) = (pairings[0].clone(), Some((usize::MAX, 0, 0)));
    let mut tried = 0;
    // After the likeliest pairings come the neighbours of the best, for as long as one is better.
    while !pairings.is_empty() {
        let before = least;
        for sources in pairings {
            tried += 1;
            if least.is_none() || tried > SPACES.len() && start.elapsed() > LONGEST_SEARCH {
                return Ok(best);
            }
            let distance = distance(&sources)?;
            if distance < least {
                (best, least) = (sources, distance);
            }
        }
        pairings = if least < before { neighbours(all, &best) } else { Vec::new() };
    }
    Ok(best)
}

/// The pairings in which one uniform has another source, and whichever had that gets its old one.
fn neighbours(all: &[Counterparts], sources: &Sources) -> Vec<Sources> {
    let mut neighbours = Vec::new();
    for it in all.iter().filter(|it| it.sources.len() > 1) {
        let old = &sources[&it.name];
        for new in it.sources.iter().filter(|new| *new != old && new.index().is_some()) {
            let mut changed = sources.clone();
            for other in all.iter().filter(|other| sources[&other.name].index() == new.index()) {
                let freed = other.sources.iter().find(|source| source.index() == old.index());
                changed.extend(
                    freed.map(|source| (other.name.clone(), in_space(other, source, None))),
                );
            }
            changed.insert(it.name.clone(), in_space(it, new, None));
            neighbours.push(changed);
        }
    }
    neighbours
}

/// A source in the space that the uniform's name states, or else in the one that is asked for.
fn in_space(it: &Counterparts, source: &Source, space: Option<Space>) -> Source {
    let mut source = source.clone();
    let (Source::Solution(_, role) | Source::Scene(role)) = &mut source;
    *role = it.space.or(space).map_or(role.clone(), |space| role.in_space(space));
    source
}

/// The ways to give each uniform a source, with no two doubtful ones sharing. The likeliest come first.
fn pairings(all: &[Counterparts]) -> Vec<Sources> {
    let mut lists = vec![(0, Vec::<&Source>::new())];
    for it in all {
        let mut longer = Vec::new();
        for (doubt, list) in &lists {
            let is_free = |source: &&Source| {
                it.sources.len() == 1
                    || source
                        .index()
                        .is_none_or(|it| list.iter().all(|other| other.index() != Some(it)))
            };
            for (rank, source) in it.sources.iter().filter(is_free).enumerate() {
                let unpaired = if source.index().is_none() { 2 } else { 0 };
                longer.push((doubt + rank + unpaired, [&list[..], &[source]].concat()));
            }
        }
        longer.sort_by_key(|(doubt, _)| *doubt);
        longer.truncate(MOST_PAIRINGS);
        lists = longer;
    }
    // A program may light in world space or in eye space, unless a name says which.
    let mut pairings = Vec::new();
    for (_, list) in lists {
        let [first, others @ ..] = SPACES.map(|space| {
            let placed = all
                .iter()
                .zip(&list)
                .map(|(it, source)| (it.name.clone(), in_space(it, source, space)));
            placed.collect::<Sources>()
        });
        pairings.push(first.clone());
        pairings.extend(others.into_iter().filter(|other| *other != first));
    }
    pairings
}
