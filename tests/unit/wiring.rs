//! Fits the weights by which loose tabs are wired, to a folder of Shadertoy's exports.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::tools::passes::read::guess::clues;
use crate::tools::passes::read::guess::search::*;
use crate::tools::passes::read::stand_ins::medium;

/// A clue counts only if this many projects give it.
const LEAST_PROJECTS: usize = 20;
const ROUNDS: usize = 20;
const RATE: f32 = 0.3;
/// How hard each weight is pulled to zero, which keeps the table short.
const SHRINKING: f32 = 2.0;

/// A project without its wiring, and that wiring.
type Example = (Project, Vec<Choice>);

/// `None` for an export that has no buffer or an unused one, or is not in the API's form.
fn example(path: &Path) -> Option<Example> {
    let json: Value = serde_json::from_slice(&std::fs::read(path).ok()?).ok()?;
    let all = json.get("Shader").unwrap_or(&json)["renderpass"].as_array()?;
    let of_type = |ty: &'static str| all.iter().filter(move |pass| pass["type"] == ty);
    let number = |end: &Value| u8::try_from(end["id"].as_u64()?.checked_sub(257)?).ok();
    let mut passes: Vec<_> = of_type("buffer").collect();
    passes.sort_by_key(|pass| number(&pass["outputs"][0]));
    let buffers: Vec<_> =
        passes.iter().map(|it| number(&it["outputs"][0])).collect::<Option<_>>()?;
    passes.extend(of_type("image"));
    let common: String = of_type("common").filter_map(|pass| pass["code"].as_str()).collect();
    let read = |pass: &&Value| Some(clues::read(&common, pass["code"].as_str()?));
    let project = Project::new(&passes.iter().map(read).collect::<Option<Vec<_>>>()?, &buffers);
    let truth = |slot: &Slot| {
        let mut inputs = passes[slot.pass]["inputs"].as_array()?.iter();
        let input = inputs.find(|it| it["channel"] == slot.usage.channel).unwrap_or(&Value::Null);
        let kind = input["ctype"].as_str().unwrap_or("nothing");
        let buffer = buffers.iter().position(|it| kind == "buffer" && Some(*it) == number(input));
        let medium = medium(kind, input["src"].as_str().unwrap_or_default());
        buffer.map(Choice::Buffer).or(MEDIA.iter().position(|it| *it == medium).map(Choice::Medium))
    };
    let truth: Vec<_> = project.slots.iter().map(truth).collect::<Option<_>>()?;
    // Few authors save a buffer as a file if it has no effect.
    let is_whole = project.reached(&truth, None).count_ones() as usize > buffers.len();
    (is_whole && !buffers.is_empty()).then_some((project, truth))
}

fn examples(folder: &Path) -> Vec<Example> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths.iter().filter_map(|path| example(path)).collect()
}

/// A conditional random field, normalised over the beam, by AdaGrad with an L1 penalty.
fn fit(examples: &[Example]) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    for (project, _) in examples {
        let clues = project.slots.iter().flat_map(|slot| &slot.usage.clues);
        for clue in clues.collect::<std::collections::BTreeSet<_>>() {
            *counts.entry(clue).or_default() += 1;
        }
    }
    counts.retain(|_, count| *count >= LEAST_PROJECTS);
    let mut table: FxHashMap<_, _> = counts.keys().map(|clue| (*clue, [0.0; TRAITS])).collect();
    // For each weight, the sums of its gradients and of their squares.
    let (mut sums, mut squares) = (table.clone(), table.clone());
    for (step, (project, truth)) in std::iter::repeat_n(examples, ROUNDS).flatten().enumerate() {
        let mut beam = project.search(&table);
        beam.retain(|wiring| wiring.choices != *truth);
        let traits = |choices: &[Choice], at: usize| {
            project.traits(&choices[..at], choices[at]).collect::<Vec<_>>()
        };
        let gain = |(at, slot): (usize, &Slot)| {
            let weights = slot.weights(&table);
            traits(truth, at).iter().map(|it| weights[*it]).sum::<f32>()
        };
        let score = project.slots.iter().enumerate().map(gain).sum();
        beam.push(Wiring { choices: truth.clone(), score });
        let top = beam.iter().map(|it| it.score).fold(score, f32::max);
        let total: f32 = beam.iter().map(|it| (it.score - top).exp()).sum();
        for (at, slot) in project.slots.iter().enumerate() {
            let mut gradient = [0.0; TRAITS];
            for wiring in &beam {
                let pull = f32::from(wiring.choices == *truth) - (wiring.score - top).exp() / total;
                traits(&wiring.choices, at).iter().for_each(|it| gradient[*it] += pull);
            }
            for clue in slot.usage.clues.iter().filter(|clue| counts.contains_key(&***clue)) {
                let [row, sums, squares] =
                    [&mut table, &mut sums, &mut squares].map(|it| it.get_mut(&**clue).unwrap());
                let penalty = SHRINKING * (1 + step) as f32 / examples.len() as f32;
                for it in 0..TRAITS {
                    sums[it] += gradient[it];
                    squares[it] += gradient[it] * gradient[it];
                    let beyond = sums[it] - sums[it].clamp(-penalty, penalty);
                    row[it] = RATE * beyond / (0.1 + squares[it]).sqrt();
                }
            }
        }
    }
    let line = |clue: &&str| {
        let pairs = trait_names().zip(table[clue]).filter(|(_, weight)| weight.abs() >= 0.1);
        let pairs: String = pairs.map(|(name, weight)| format!(" {name}={weight:.1}")).collect();
        (!pairs.is_empty()).then(|| format!("{clue}{pairs}\n"))
    };
    counts.keys().filter_map(line).collect()
}

/// Prints, by the number of buffers, how many projects get every buffer into the right channels.
fn score(weights: &str, examples: &[Example]) {
    let (table, mut tally) = (read_weights(weights), BTreeMap::<_, [usize; 2]>::new());
    let buffer = |it: &Choice| matches!(it, Choice::Buffer(_)).then_some(*it);
    for (project, truth) in examples {
        let is_right =
            project.search(&table)[0].choices.iter().map(buffer).eq(truth.iter().map(buffer));
        for key in [Some(project.buffers), None] {
            let [right, all] = tally.entry(key).or_default();
            (*right, *all) = (*right + usize::from(is_right), *all + 1);
        }
    }
    for (buffers, [right, all]) in tally {
        println!("{} buffers: {right} of {all}", buffers.map_or("any".into(), |it| it.to_string()));
    }
}

#[test]
#[ignore = "rewrites weights.txt, from the folders `fit` and `score` in $EXPORTS"]
fn refit() {
    let Some(folder) = std::env::var_os("EXPORTS") else { return };
    let weights = fit(&examples(&Path::new(&folder).join("fit")));
    score(&weights, &examples(&Path::new(&folder).join("score")));
    std::fs::write("src/tools/passes/read/guess/weights.txt", weights).unwrap();
}
