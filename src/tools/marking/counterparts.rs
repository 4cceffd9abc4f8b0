//! Which of the solution's uniforms each of a student's stands for: the one of the same name or of
//! the same role, and otherwise any that is left over.

use std::cmp::Reverse;

use super::case::Source;
use super::solution::{Solution, Uniform, is_color_map};
use super::values::is_parameter;
use crate::gl::{Type, Variable};
use crate::tools::bind::{Basis, Role, Space, Transform, without_indices};
use crate::tools::glsl::names::Name;
use crate::tools::session::LinkedProgram;

/// One of a student's uniforms, and where its value may come from.
pub struct Counterparts {
    pub name: String,
    /// The likeliest first.
    pub sources: Vec<Source>,
    pub doubt: Doubt,
    /// The one uniform of the solution whose name is most like this one.
    pub nearest: Option<usize>,
    /// The space that its name or `--bind` states.
    pub space: Option<Space>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    None,
    /// Its name says nothing that glprimer understands.
    Unknown,
    /// Its name or its use says something else than the solution's does.
    Contrary,
}

pub fn of(solution: &Solution, linked: &LinkedProgram) -> Vec<Counterparts> {
    let mut all: Vec<Counterparts> = Vec::new();
    let mut open = Vec::new();
    for (variable, role) in &linked.bindings.uniforms {
        let name = without_indices(&variable.name);
        let Some(basis) = linked.bindings.basis(&name) else { continue };
        if all.iter().any(|known| known.name == name) {
            continue;
        }
        let is_camera = matches!(role, Role::CameraPosition(_));
        let leaf = Name::new(name.rsplit('.').next().unwrap_or_default());
        let space = match (basis, Space::named(&leaf)) {
            (Basis::Told, _) => role.space(),
            // `viewPos` and `eye` are the camera, in whichever space.
            (_, Some(Space::Eye)) if is_camera => None,
            (_, stated) => stated.filter(|_| variable.ty.columns == 1 || role.space().is_some()),
        };
        let (sources, doubt) = match settled(solution, variable, role, basis) {
            // A direction that seems to be reversed may not be.
            Some((Source::Solution(index, role), Doubt::Contrary)) => {
                let as_it_is = solution.uniforms[index].role.in_space_of(&role);
                (
                    [role, as_it_is].map(|role| Source::Solution(index, role)).to_vec(),
                    Doubt::Contrary,
                )
            }
            Some((source, doubt)) => (vec![source], doubt),
            None => {
                open.push((all.len(), variable, role));
                let is_named = basis != Basis::Use
                    && basis != Basis::Nothing
                    && is_telling(role)
                    && !is_color_map(role);
                (Vec::new(), if is_named { Doubt::Contrary } else { Doubt::Unknown })
            }
        };
        all.push(Counterparts { name, sources, doubt, nearest: None, space });
    }

    let taken: Vec<_> = all.iter().flat_map(|known| known.sources.first()?.index()).collect();
    for (at, &Variable { ty, len, .. }, role) in open {
        let it = &mut all[at];
        let likeness = |other: &Uniform| likeness(&it.name, &other.name);
        let mut free: Vec<_> = solution.uniforms.iter().enumerate().collect();
        free.retain(|(index, it)| {
            !taken.contains(index)
                && (it.is_array || len == 1)
                && fits(ty, it.ty)
                && (ty.columns == 1 || is_parameter(&it.role))
        });
        free.sort_by_key(|(_, other)| {
            // What is used as a place is more likely another place than a colour.
            let is_unlike = role.space().is_some() != other.role.space().is_some();
            (Reverse(likeness(other)), !is_same_kind(role, &other.role), is_unlike)
        });
        let most = free.first().map_or(0, |(_, other)| likeness(other));
        let nearest = free.iter().filter(|(_, other)| most > 0 && likeness(other) == most);
        it.nearest = only(nearest).map(|(index, _)| *index);
        if it.nearest.is_some() || free.iter().any(|(_, other)| is_same_kind(role, &other.role)) {
            it.doubt = Doubt::Unknown;
        } else if free.is_empty() && matches!(role, Role::Initializer(_)) {
            it.doubt = Doubt::None;
        }
        it.sources = free.into_iter().map(|(index, other)| paired(index, other, role)).collect();
        it.sources.push(Source::Scene(role.clone()));
    }
    all
}

/// The one source that a uniform can have, if its name or its role leaves no choice.
fn settled(
    solution: &Solution,
    variable: &Variable,
    role: &Role,
    basis: Basis,
) -> Option<(Source, Doubt)> {
    let name = without_indices(&variable.name);
    let fitting =
        || solution.uniforms.iter().enumerate().filter(|(_, it)| fits(variable.ty, it.ty));
    let own = Source::Scene(role.clone());
    let is_sure = matches!(basis, Basis::Name | Basis::Told);
    let is_transform = variable.ty.columns > 1 && *role != Role::Matrix(Transform::IDENTITY);

    let told = solution.pairs.iter().rfind(|(from, _)| without_indices(from) == name);
    let told = told.and_then(|(_, to)| fitting().find(|(_, it)| it.name == without_indices(to)));
    let namesake = (fitting().find(|(_, it)| it.name == name))
        .or_else(|| only(fitting().filter(|(_, it)| essence(&it.name) == essence(&name))));
    // With another matrix beside it, a student's `view` may hold less than the solution's does.
    let namesake = namesake.filter(|_| !(is_transform && is_sure) && basis != Basis::Told);
    if let Some((index, it)) = told.or(namesake) {
        // Under the solution's name, a direction that is used backwards is a mistake.
        return Some((Source::Solution(index, it.role.in_space_of(role)), Doubt::None));
    } else if solution.is_set(&name)
        || solution.inputs.textures.iter().any(|(set, _)| without_indices(set) == name)
    {
        return Some((own, Doubt::None));
    } else if is_transform {
        return Some((own, if is_sure { Doubt::None } else { Doubt::Unknown }));
    }
    if !is_sure || !is_telling(role) || is_color_map(role) && fitting().count() > 1 {
        return None;
    }
    let kin = || fitting().filter(|(_, it)| is_same_kind(role, &it.role));
    if let Some((index, it)) = only(kin()) {
        let is_reversed = !role.is_same_in_any_space(&it.role) && role.space().is_some();
        let doubt = if is_reversed && basis != Basis::Told { Doubt::Contrary } else { Doubt::None };
        return Some((paired(index, it, role), doubt));
    }
    let follows_from_scene = !is_parameter(role) && !variable.ty.is_sampler();
    (follows_from_scene && kin().next().is_none()).then_some((own, Doubt::None))
}

/// A uniform of the solution, for a student's that has this role of its own.
fn paired(index: usize, uniform: &Uniform, role: &Role) -> Source {
    let keeps_own = role.space().is_some() && is_same_kind(role, &uniform.role);
    Source::Solution(index, if keeps_own { role.clone() } else { uniform.role.in_space_of(role) })
}

/// Whether a role says what a uniform is for, and not just what value would do.
fn is_telling(role: &Role) -> bool {
    !matches!(role, Role::Constant(_) | Role::Initializer(_) | Role::Matrix(Transform::IDENTITY))
}

fn is_same_kind(a: &Role, b: &Role) -> bool {
    let kind = |role: &Role| match role.in_space(Space::World) {
        Role::LightDirection(space) => Role::ToLight(space),
        // An ambient light is the weak one.
        Role::Light { strength, .. } => {
            Role::Light { strength: f64::from(strength > 0.25), falloff: 0 }
        }
        Role::ImageSize(_) => Role::ImageSize(String::new()),
        other => other,
    };
    is_telling(a) && kind(a) == kind(b)
}

/// A colour or a place may have three numbers in one program and four in another.
fn fits(a: Type, b: Type) -> bool {
    let is_plain = |ty: Type| ty.columns == 1 && !ty.is_sampler();
    a == b || is_plain(a) && is_plain(b) && a.rows.min(3) == b.rows.min(3)
}

/// The words of a name, apart from a prefix that only says that it is a uniform.
fn essence(name: &str) -> Vec<String> {
    let mut words = Name::new(name).0;
    if words.len() > 1 && ["u", "g", "in", "uniform"].contains(&words[0].as_str()) {
        words.remove(0);
    }
    words.sort();
    words
}

/// How many words two names share, if only cut short. `color` and its like say no more than the type does.
fn likeness(a: &str, b: &str) -> usize {
    let is_same =
        |a: &str, b: &str| a.len().min(b.len()) > 2 && (a.starts_with(b) || b.starts_with(a));
    let (a, b) = (Name::new(a).0, Name::new(b).0);
    let telling = a.iter().filter(|word| !["color", "texture"].contains(&word.as_str()));
    telling.filter(|word| b.iter().any(|other| is_same(word, other))).count()
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
