//! The mark under `--compare`, where all that is known of the solution is one picture.

use anyhow::Result;

use crate::finding::{Finding, Level};
use crate::tools::bind::{Basis, Repair, Role, Subject, without_indices};
use crate::tools::marking::Verdict;
use crate::tools::runner::Player;
use crate::tools::runner::reference::Reference;
use crate::tools::session::LinkedProgram;

pub fn mark(reference: &Reference, player: &Player, linked: &LinkedProgram) -> Result<Verdict> {
    let (drawn, bindings) = (player.picture()?, &linked.bindings);
    let mut findings = Vec::from_iter(reference.check(&drawn).err());
    let agrees = findings.is_empty();
    let mut options = Vec::new();
    let doubt = match &reference.provenance {
        // A lone fragment shader on a quad hides no mistake, and nor does a model matrix at rest.
        None if agrees => {
            let is_lone = bindings.repairs.contains(&Repair::VertexShader)
                && bindings.subject != Subject::Sphere;
            let repair = bindings.repairs.iter().find(|it| **it != Repair::Model && !is_lone);
            repair.map(|repair| {
                Finding::warning(format!("undecided: it matches, but {}", repair.fault())).help(
                    "the reference does not say whether its own program was like that\n\
                     to settle it, draw the reference again with `glprimer view --out`",
                )
            })
        }
        Some(provenance)
            if !agrees && bindings.remarks.iter().all(|it| it.level == Level::Note) =>
        {
            let mut names = Vec::new();
            for (uniform, role) in &bindings.uniforms {
                let name = without_indices(&uniform.name);
                let is_set =
                    player.config.inputs.values.iter().any(|(set, _)| *set == uniform.name);
                let is_known = match (bindings.basis(&name), role) {
                    (None | Some(Basis::Told), _) | (_, Role::Initializer(_)) => true,
                    (Some(Basis::Name), Role::Matrix(_)) => true,
                    (_, Role::Constant(_)) | (Some(Basis::Use | Basis::Nothing), _) => false,
                    _ => {
                        role.space().is_some()
                            || provenance.uniforms.values().any(|it| *it == role.to_string())
                    }
                };
                if !is_set && !is_known && !provenance.uniforms.contains_key(&name) {
                    options.push(format!("--bind {name}=ROLE"));
                    names.push(format!("`{name}`"));
                }
            }
            options.dedup();
            names.dedup();
            let doubt = format!("undecided: that may come of a guess at {}", names.join(", "));
            let advice = "settle it with --bind or --set, or mark with --against";
            (!names.is_empty()).then(|| Finding::warning(doubt).help(advice))
        }
        _ => None,
    };
    let matches = doubt.is_none().then_some(agrees);
    findings.extend(doubt);
    Ok(Verdict { matches, findings, options, drawn, expected: reference.picture.clone() })
}
