//! The matrices on the position's way to `gl_Position`. Their steps must add up to the whole way
//! from model space to clip space, and a name that says which step it is keeps that meaning.

use std::ops::Range;

use super::matrix::{AT_REST, SPACES, transform_named};
use super::*;
use crate::tools::glsl::Stage;
use crate::tools::glsl::flow::Factor;

/// Words that name a step beyond doubt, and words that add nothing. `camera` is neither: it is the
/// view matrix to some authors, and holds the projection as well to others.
const STEPS: &str = "model|world|view|projection|to|from|mv|vm|wv|vp|pv|mvp|wvp|pvm|pmv|mvpm";
const FILLERS: &str = "matrix|uniform|u|g|in|4|m|v|p|w";

struct Link {
    factor: Factor,
    /// The steps that its name or its role says, where the model matrix is step 0.
    steps: Option<Range<usize>>,
    /// Whether it can mean nothing else.
    is_certain: bool,
}

impl Guesser<'_> {
    /// Shares the way among the matrices. Those with no telling name take what is left.
    pub(super) fn guess_chain(&mut self) {
        if self.has_supplied_vertex_shader() || !self.mentions("gl_Position") {
            return;
        }
        let has_matrices = self.uniforms.iter().any(Input::is_matrix);
        if !has_matrices && !self.mentions("gl_ProjectionMatrix") {
            return;
        }
        let chain = self.chain();
        let is_out_of_order = self.warn_of_order(&chain);
        let lit_in_world =
            self.uniforms.iter().any(|input| input.name.is(vector::CAMERA) && !input.is_matrix());
        let mut at = 0;
        for (index, Link { factor, steps, is_certain }) in chain.iter().enumerate() {
            let later = &chain[index + 1..];
            let unnamed_next = later.iter().take_while(|link| link.steps.is_none()).count();
            let next_named = later.get(unnamed_next).and_then(|link| link.steps.clone());
            let limit = next_named.as_ref().map_or(3, |next| next.start).max(at);
            let to = match steps {
                None => limit.saturating_sub(unnamed_next),
                Some(steps) if unnamed_next > 0 => steps.end,
                // With a model and a projection matrix only, one of them must hold the view.
                Some(steps) if lit_in_world && next_named.is_some() => steps.end,
                Some(steps) => steps.end.max(limit),
            };
            let mut share = at..to.max(at);
            let name = &*factor.matrix;
            let is_open = self.role(name).is_none();
            if let Some(named) = steps.clone().filter(|_| *is_certain)
                && (!is_open
                    || is_out_of_order
                    || factor.inverted
                    || !self.fold(name, &named, &share))
            {
                share = named;
            }
            at = share.end;
            if is_open {
                let mut matrix = Transform::new(SPACES[share.start], SPACES[share.end]);
                if factor.inverted && !is_certain {
                    matrix = matrix.inverted();
                }
                let says_so = Name::new(name).is("transpose");
                matrix.transposed = factor.transposed && (says_so || self.transpose());
                let is_named = *is_certain || *steps == Some(share);
                let basis = if is_named { Basis::Name } else { Basis::Use };
                self.guesses.insert(name.to_owned(), (Role::Matrix(matrix), basis));
            }
        }
    }

    /// Lets a matrix stand for other steps than its name says, unless that is forbidden.
    fn fold(&mut self, name: &str, named: &Range<usize>, share: &Range<usize>) -> bool {
        let changed = (0..3).filter(|step| named.contains(step) != share.contains(step));
        let added = changed.clone().filter(|step| share.contains(step));
        let added: Vec<_> = added.map(|step| ["model", "view", "projection"][step]).collect();
        let note = match added.join(" or ") {
            none if none.is_empty() => format!("`{name}` leaves out what has been applied already"),
            missing => format!("there is no {missing} matrix, so `{name}` holds that too"),
        };
        let repairs: Vec<_> = changed.map(|step| Repair::MATRICES[step]).collect();
        let is_made = self.repair(&repairs);
        if is_made && !repairs.is_empty() {
            self.folded.push((name.into(), self.at_gl_position(Finding::note(note))));
        }
        is_made
    }

    fn transpose(&mut self) -> bool {
        let is_made = self.repair(&[Repair::Transpose]);
        let note = "the position is on the left of the matrices, so they are transposed";
        self.remarks.extend(is_made.then(|| self.at_gl_position(Finding::note(note))));
        is_made
    }

    /// Makes some repairs, or else warns of a fault that may not be repaired.
    fn repair(&mut self, repairs: &[Repair]) -> bool {
        let is_forbidden = |it: &&Repair| self.allowed.is_some_and(|allowed| !allowed.contains(it));
        if let Some(forbidden) = repairs.iter().find(is_forbidden) {
            self.remarks.push(self.at_gl_position(Finding::warning(forbidden.fault())));
            return false;
        }
        self.repairs.extend(repairs);
        true
    }

    /// Whether a matrix comes after one that has already left the space that it is for.
    fn warn_of_order(&mut self, chain: &[Link]) -> bool {
        let certain = chain.iter().filter(|link| link.is_certain);
        // A shader may undo a step on purpose, as for a billboard.
        if certain.clone().any(|link| link.factor.inverted) {
            return true;
        }
        let mut named: Vec<_> =
            certain.filter_map(|link| Some((link.steps.clone()?, &link.factor))).collect();
        let is_wrong = |[(first, _), (second, _)]: &&[(Range<usize>, _); 2]| {
            second.start < first.end && first.end > 1
        };
        let Some([(early, first), (late, second)]) = named.array_windows().find(is_wrong) else {
            return false;
        };
        let (first, second) = (&first.matrix, &second.matrix);
        let finding = if late.end > early.start {
            Finding::warning(format!("`{first}` and `{second}` overlap, so one step is made twice"))
        } else {
            let finding = Finding::warning(format!(
                "the matrices are in the wrong order: `{first}` is applied before `{second}`"
            ));
            named.sort_by_key(|(steps, _)| steps.start);
            let mut product: Vec<_> = named.iter().map(|(_, factor)| &*factor.matrix).collect();
            product.insert(0, "position");
            if !named[0].1.transposed {
                product.reverse();
            }
            finding.help(format!(
                "the matrix next to the position acts first, so the order is {}",
                product.join(" * ")
            ))
        };
        self.remarks.push(self.at_gl_position(finding));
        true
    }

    /// Points at the last use of `gl_Position`.
    fn at_gl_position(&self, finding: Finding) -> Finding {
        let mut vertex = self.shaders.iter().filter(|shader| shader.stage != Stage::Fragment);
        let pointed = vertex.find_map(|shader| {
            let token = tokens(&shader.text).into_iter().rfind(|t| t.text == "gl_Position")?;
            Some(shader.point(token.span(), finding.clone()))
        });
        pointed.unwrap_or(finding)
    }

    /// The matrices that can move the position, in the order in which they do.
    fn chain(&self) -> Vec<Link> {
        let mut chain: Vec<Link> = Vec::new();
        let factors = self.placed().map_or(&[][..], |dependency| &dependency.through);
        for factor in factors {
            let input = self.uniforms.iter().find(|input| *input.key == *factor.matrix);
            let (matrix, is_certain) = match (self.role(&factor.matrix), input) {
                (Some(Role::Matrix(matrix)), _) if matrix.from != matrix.to => {
                    (Some(matrix), matrix.from < matrix.to)
                }
                (None, Some(input))
                    if !input.name.is(AT_REST) || transform_named(&input.leaf).is_some() =>
                {
                    let is_cameras =
                        !input.name.is("light|shadow") || input.name.is("projection|view");
                    let named = transform_named(&input.leaf).filter(|_| is_cameras);
                    let is_forward = named.is_some_and(|matrix| matrix.from < matrix.to);
                    (named, is_forward && is_plain(&input.leaf, factors.len()))
                }
                _ => continue,
            };
            let steps = matrix.map(|m| m.from.min(m.to) as usize..m.from.max(m.to) as usize);
            let is_small =
                input.is_some_and(|input| input.variable.ty.columns < 4 && steps.is_none());
            if !is_small && !chain.iter().any(|earlier| earlier.factor.matrix == factor.matrix) {
                chain.push(Link { factor: factor.clone(), steps, is_certain });
            }
        }
        chain
    }
}

/// Whether a name says which steps it makes and nothing else. A lone `m` may be short for "matrix".
fn is_plain(name: &Name, matrices: usize) -> bool {
    let is_in = |list: &str, word: &str| list.split('|').any(|listed| listed == word);
    let is_between = name.is("to|from");
    name.0.iter().all(|word| is_between || is_in(STEPS, word) || is_in(FILLERS, word))
        && (name.is(STEPS) || matrices > 1)
}
