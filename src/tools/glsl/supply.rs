//! Writes the stage that a program lacks, to match the stage that it has.

mod fragment;
mod vertex;

use super::names::Name;
use super::syntax::{Qualifiers, Syntax, Type, Variable};
use super::{Shader, Stage, Version};
use crate::finding::Finding;
pub use fragment::{fragment, show_target};
pub use vertex::vertex;

/// One plain value that passes between the stages.
struct Slot {
    /// How the code reaches it: `normal`, `fs_in.taps[2]`.
    path: String,
    name: Name,
    ty: Type,
}

struct ShaderBuilder {
    version: Version,
    stage: Stage,
    declarations: Vec<String>,
    body: Vec<String>,
}

impl ShaderBuilder {
    fn new(version: Version, stage: Stage) -> Self {
        Self { version, stage, declarations: Vec::new(), body: Vec::new() }
    }

    /// Declares this stage's end of the other stage's variable.
    fn declare(&mut self, syntax: &Syntax, other: &Variable, per_vertex: bool) -> Vec<Slot> {
        let ty = if per_vertex { other.ty.element() } else { other.ty.clone() };
        let storage = match (self.version.has_in_out(), self.stage) {
            (false, _) => "varying",
            (true, Stage::Vertex) => "out",
            (true, _) => "in",
        };
        let structure = match (&other.block, ty.without_arrays()) {
            (Some(name), _) | (None, Type::Struct(name)) => syntax.structure(name),
            _ => None,
        };
        let declaration = match structure {
            None => {
                format!("{}{storage} {};", prefix(&other.qualifiers), declarator(&ty, &other.name))
            }
            Some(structure) => {
                let name = &structure.name;
                let fields = structure.fields.iter();
                let fields: String = fields
                    .map(|f| {
                        format!("    {}{};\n", prefix(&f.qualifiers), declarator(&f.ty, &f.name))
                    })
                    .collect();
                let instance = if other.block.is_some() { "" } else { &other.name };
                match &structure.block {
                    Some(block) => {
                        format!("{}{storage} {name} {{\n{fields}}} {instance};", prefix(block))
                    }
                    None => format!("{storage} struct {name} {{\n{fields}}} {instance};"),
                }
            }
        };
        if !self.declarations.contains(&declaration) {
            self.declarations.push(declaration);
        }
        let slots = |path: String, name: &str, ty: &Type| match ty {
            Type::Array(element, length) => (0..length.unwrap_or(0).min(64))
                .map(|index| (format!("{path}[{index}]"), (**element).clone()))
                .map(|(path, ty)| Slot { path, name: Name::new(name), ty })
                .collect(),
            _ => vec![Slot { path, name: Name::new(name), ty: ty.clone() }],
        };
        let mut slots: Vec<_> = match structure.filter(|_| other.block.is_none()) {
            Some(structure) => (structure.fields.iter())
                .flat_map(|f| slots(format!("{}.{}", other.name, f.name), &f.name, &f.ty))
                .collect(),
            None => slots(other.name.clone(), &other.name, &ty),
        };
        slots.retain(|slot| slot.ty.base().is_some());
        slots
    }

    fn finish(self, partner: &Shader, note: &str) -> Shader {
        let precision = if self.version.es { "precision highp float;\n" } else { "" };
        let (declarations, body) = (self.declarations.join("\n"), self.body.join("\n    "));
        let text = format!(
            "{}\n{precision}\n{declarations}\n\nvoid main() {{\n    {body}\n}}\n",
            self.version
        );
        let mut shader = Shader::new(format!("(supplied {} shader)", self.stage), self.stage, text);
        shader.supplied = true;
        shader.note = Some(Finding::note(note).in_file(&partner.name));
        shader
    }
}

/// The qualifiers that must be the same in both stages.
fn prefix(qualifiers: &Qualifiers) -> String {
    let location = qualifiers.location().map(|location| format!("layout(location = {location})"));
    let words =
        location.as_deref().into_iter().chain(qualifiers.interpolation).chain(qualifiers.sampling);
    words.map(|word| format!("{word} ")).collect()
}

/// `vec2 taps[4]`, as every version of GLSL accepts it.
fn declarator(ty: &Type, name: &str) -> String {
    match ty {
        Type::Array(element, length) => format!("{element} {name}[{}]", length.unwrap_or(1)),
        _ => format!("{ty} {name}"),
    }
}
