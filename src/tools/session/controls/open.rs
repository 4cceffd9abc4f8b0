//! The controls for a panel: those that a frame offers, and one for each other open uniform.
//!
//! The others are read back from the programs, so a picture with no panel pays nothing for them.

use std::ops::RangeInclusive;

use super::{Control, Controls};
use crate::gl::{Scalar, Variable};
use crate::lesson::frame::Widget;
use crate::mesh::Material;
use crate::tools::bind::{Lamp, Role, first_index};
use crate::tools::glsl::syntax::tokens;
use crate::tools::session::feed::{Feed, widget};
use crate::tools::session::program::elements;
use crate::tools::session::{LinkedProgram, Session};

/// How many elements of an array get a control.
const MOST_ELEMENTS: usize = 8;
const LAMP: [&str; 4] = ["position", "ambient", "diffuse", "specular"];

/// What holds a control's numbers in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limits {
    /// The slider's range is the lesson's.
    Suggested,
    /// The range is a guess, and grows when the slider reaches an end.
    Guessed,
    /// The shader states the range, and perhaps a step.
    Stated(Option<f64>),
    /// The first three numbers are a direction.
    UnitLength,
}

impl Session {
    pub fn panel_controls(&self) -> Vec<(Control, Limits)> {
        let Controls { offered, sliders, .. } = self.controls.borrow().clone();
        let limits =
            |name: &_| if sliders.contains(name) { Limits::Suggested } else { Limits::Guessed };
        let mut all: Vec<_> = offered.iter().map(|it| (it.clone(), limits(&it.name))).collect();
        for linked in self.programs() {
            for (control, limits) in self.open_controls(&linked) {
                if all.iter().all(|(other, _)| other.name != control.name) {
                    all.push((control, limits));
                }
            }
            let lines = linked.shaders.iter().flat_map(|it| it.text.split("#iUniform").skip(1));
            for stated in lines.filter_map(|rest| Stated::read(rest.lines().next()?)) {
                let own = all.iter_mut().find(|(control, _)| control.name == stated.name);
                own.into_iter().for_each(|(control, limits)| stated.apply(control, limits));
            }
        }
        all
    }

    fn open_controls(&self, linked: &LinkedProgram) -> Vec<(Control, Limits)> {
        let viewpoint = self.state.borrow().viewpoint;
        let (feed, material) = (Feed::new(self, linked, viewpoint), Material::default());
        let input = self.frame_input();
        let scene = feed.scene(&material, &input);
        let mut found = Vec::new();
        for (uniform, role) in feed.unset().filter(|(it, _)| it.ty.columns == 1) {
            let Some((kind, limits)) = kind_of(uniform, role) else { continue };
            let usual = scene.value(&feed.role(uniform, role), uniform);
            for (name, usual) in elements(uniform).zip(usual.chunks(uniform.ty.rows)) {
                if first_index(&name) >= MOST_ELEMENTS {
                    break;
                }
                // A member of a uniform block cannot be read back.
                let chosen = self.controls.borrow().chosen.get(&name).cloned();
                let numbers = (chosen.filter(|chosen| chosen.len() == usual.len()))
                    .or_else(|| linked.program.numbers(&self.gl, &name))
                    .unwrap_or(usual.to_vec());
                let widget = kind.clone().unwrap_or_else(|| widget(uniform, usual));
                found.push((Control { name, widget, numbers }, limits));
            }
        }
        if linked.guessing.any && !self.state.borrow().fixed.has_called("glLightfv") {
            let has = |name: String| linked.program.uniform(&linked.spelling(&name)).is_some();
            for member in LAMP.into_iter().filter(|member| has(lamp_name(member))) {
                let widget = match member {
                    "position" => Widget::Slider(-1.0..=1.0),
                    _ => Widget::Color,
                };
                let numbers = scene.lamp(0, member).as_dvec4().to_array().to_vec();
                found.push((Control { name: lamp_name(member), widget, numbers }, Limits::Guessed));
            }
        }
        found
    }
}

/// `None` for a value that is no matter of taste, such as the time. A widget of `None` is left to
/// the uniform's name and value.
fn kind_of(uniform: &Variable, role: &Role) -> Option<(Option<Widget>, Limits)> {
    let (is_vector, either_way) = (uniform.ty.rows > 2, Some(Widget::Slider(-1.0..=1.0)));
    let is_color = matches!(
        role,
        Role::Light { .. } | Role::Diffuse | Role::Tint | Role::Specular | Role::Emission
    );
    Some(match role {
        _ if uniform.ty.is_sampler() => return None,
        Role::ToLight(_) | Role::LightDirection(_) if is_vector => (either_way, Limits::UnitLength),
        Role::ToLight(_) | Role::LightDirection(_) | Role::LightPosition(_) => {
            (either_way, Limits::Guessed)
        }
        _ if is_color && is_vector && uniform.ty.scalar == Scalar::Float => {
            (Some(Widget::Color), Limits::Guessed)
        }
        Role::Constant(_) | Role::Initializer(_) | Role::Distance { .. } | Role::Shares => {
            (None, Limits::Guessed)
        }
        _ if is_color || role.is_of_material() => (None, Limits::Guessed),
        _ => return None,
    })
}

fn lamp_name(member: &str) -> String {
    format!("gl_LightSource[0].{member}")
}

impl Controls {
    /// The first built-in light, with whatever the user has chosen for it.
    pub(crate) fn lamp(&self, usual: Lamp) -> Lamp {
        if self.chosen.is_empty() {
            return usual;
        }
        let [position, ambient, diffuse, specular] = LAMP.map(|member| {
            let numbers = self.chosen.get(&lamp_name(member))?.as_slice().try_into().ok()?;
            Some(glam::DVec4::from_array(numbers).as_vec4())
        });
        Lamp {
            position: position.or(usual.position),
            ambient: ambient.map_or(usual.ambient, |it| it.truncate()),
            diffuse: diffuse.map_or(usual.diffuse, |it| it.truncate()),
            specular: specular.map_or(usual.specular, |it| it.truncate()),
        }
    }
}

/// What follows `#iUniform`, as in `float k = 1.0 in { 0.0, 5.0 } step 0.5`.
#[derive(Debug, PartialEq)]
struct Stated<'a> {
    name: &'a str,
    is_color: bool,
    range: Option<RangeInclusive<f64>>,
    step: Option<f64>,
}

impl<'a> Stated<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let code: Vec<_> = tokens(line).into_iter().filter(|it| it.is_code()).collect();
        let code: Vec<_> = code.iter().map(|token| token.text).collect();
        let numbers_after = |word: &str| -> Vec<f64> {
            let rest = code.iter().skip(2).skip_while(|it| **it != word).skip(1);
            let rest: Vec<_> = rest.take_while(|it| !matches!(**it, "in" | "step")).collect();
            let number = |(at, text): (usize, &&&str)| {
                let size = text.trim_end_matches('f').parse::<f64>().ok()?;
                size.is_finite().then(|| if at > 0 && *rest[at - 1] == "-" { -size } else { size })
            };
            rest.iter().enumerate().filter_map(number).collect()
        };
        // The ends may be vectors, and then the range holds every component's.
        let ends = numbers_after("in").into_iter();
        let ends = ends.clone().reduce(f64::min).zip(ends.reduce(f64::max));
        Some(Self {
            name: code.get(1)?,
            is_color: code[0] == "color3",
            range: ends.filter(|(least, most)| least < most).map(|(least, most)| least..=most),
            step: numbers_after("step").first().copied().filter(|step| *step > 0.0),
        })
    }

    fn apply(&self, control: &mut Control, limits: &mut Limits) {
        (control.widget, *limits) = match (&control.widget, self.range.clone()) {
            _ if self.is_color => (Widget::Color, Limits::Guessed),
            (Widget::Switch, _) | (_, None) => return,
            (Widget::Steps(_), Some(range)) => (Widget::Steps(range), Limits::Stated(self.step)),
            (_, Some(range)) => (Widget::Slider(range), Limits::Stated(self.step)),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_directive_gives_its_range_and_its_step() {
        let read = |line| Stated::read(line).map(|it| (it.name, it.range, it.step));
        let full = " float k = 1.0 in { -2.5, 5. } step 0.5 // up to 9";
        assert_eq!(read(full), Some(("k", Some(-2.5..=5.0), Some(0.5))));
        let vectors = " vec2 at = vec2(7.0) in {vec2(-1.0, 0.0), vec2(3.0)}";
        assert_eq!(read(vectors), Some(("at", Some(-1.0..=3.0), None)));
        assert_eq!(read(" float k = 4.0 in { 1.0, 1.0 } step 0"), Some(("k", None, None)));
        assert_eq!(read(" float"), None);
    }
}
