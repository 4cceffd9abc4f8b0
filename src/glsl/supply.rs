//! Writes the stage that a program lacks, to match the stage that it has.

use rustc_hash::FxHashSet;

use super::names::Name;
use super::syntax::{Qualifiers, Syntax, Type, Variable, words};
use super::varying::{Space, Varying};
use super::{Shader, Stage, Version};
use crate::finding::Finding;

/// What a supplied vertex shader may read. In the lines below, `$` marks one of these.
const INPUTS: [(&str, &str, &str); 11] = [
    ("attribute", "vec3", "position"),
    ("attribute", "vec3", "normal"),
    ("attribute", "vec2", "uv"),
    ("attribute", "vec4", "color"),
    ("attribute", "vec3", "tangent"),
    ("uniform", "mat4", "model_view_projection"),
    ("uniform", "mat4", "model_view"),
    ("uniform", "mat4", "model"),
    ("uniform", "mat4", "view"),
    ("uniform", "vec3", "camera_position_world"),
    ("uniform", "vec3", "light_position_world"),
];

/// A vertex shader for a program that has none, unless the driver's fixed stage will serve.
pub fn vertex(shaders: &[Shader]) -> Option<Shader> {
    let stage = shaders.iter().map(|shader| shader.stage).min().filter(|&s| s != Stage::Vertex)?;
    let readers: Vec<_> = shaders.iter().filter(|shader| shader.stage == stage).collect();
    let taken: FxHashSet<_> = shaders.iter().flat_map(|shader| words(&shader.text)).collect();
    let version = readers[0].version();
    let has_inputs = taken.contains("varying") || taken.contains("in") && version.has_in_out();
    let classic = taken.contains("gl_TexCoord") || taken.contains("gl_Color");
    if !has_inputs && !version.es && (classic || !version.has_in_out()) {
        return None;
    }
    let mut draft = Draft::new(version, Stage::Vertex);
    for syntax in readers.iter().filter(|_| has_inputs).filter_map(|shader| shader.syntax()) {
        let names: Vec<_> = syntax.inputs(stage).map(|input| Name::new(&input.name)).collect();
        // A name that states no space is in the space of the normal, as lighting needs.
        let normal = names.iter().filter(|name| name.has("normal")).find_map(Space::named);
        for input in syntax.inputs(stage).filter(|input| !input.name.starts_with("gl_")) {
            for (target, name, ty) in draft.declare(syntax, input, stage == Stage::Geometry) {
                let value = value(&Name::new(&name), &ty, normal.unwrap_or(Space::World));
                draft.body.push(format!("{target} = {value};"));
            }
        }
    }
    if taken.contains("gl_TexCoord") {
        draft.body.push("gl_TexCoord[0] = vec4($uv, 0.0, 1.0);".into());
    }
    if taken.contains("gl_Color") {
        draft.body.push("gl_FrontColor = $color;".into());
    }
    draft.body.push("gl_Position = $model_view_projection * vec4($position, 1.0);".into());
    for (index, (storage, ty, name)) in INPUTS.into_iter().enumerate().rev() {
        let mut free = name.to_owned();
        while taken.contains(free.as_str()) {
            free.insert_str(0, if storage == "uniform" { "u_" } else { "a_" });
        }
        let mark = regex_lite::Regex::new(&format!(r"\${name}\b")).ok()?;
        if draft.body.iter().any(|line| mark.is_match(line)) {
            let storage = if index < 5 && version.has_in_out() { "in" } else { storage };
            draft.declarations.insert(0, format!("{storage} {ty} {free};"));
            draft.body.iter_mut().for_each(|line| *line = mark.replace_all(line, &free).into());
        }
    }
    Some(draft.finish(readers[0], "supplied a vertex shader to match its inputs"))
}

/// The expression that a vertex shader would give to an output of this name and type.
fn value(name: &Name, ty: &Type, usual: Space) -> String {
    let varying = Varying::guess(name, ty);
    let space = match (varying, Space::named(name)) {
        // In `view_dir`, "view" names the vector and not its space.
        (Varying::ToCamera, Some(Space::Eye)) | (_, None) => usual,
        (_, Some(space)) => space,
    };
    let carried = |vector: &str, w: &str| match space {
        Space::Model => vector.to_owned(),
        Space::World => format!("($model * vec4({vector}, {w})).xyz"),
        Space::Eye => format!("($model_view * vec4({vector}, {w})).xyz"),
    };
    let position = carried("$position", "1.0");
    let (value, w) = match (varying, space) {
        (Varying::Uv, _) if *ty == Type::VEC2 => return "$uv".into(),
        (Varying::Uv, _) => ("vec3($uv, 0.0)".into(), "1.0"),
        (Varying::Color, _) if *ty == Type::VEC4 => return "$color".into(),
        (Varying::Color, _) => ("$color.rgb".into(), "1.0"),
        (Varying::Position, _) => (position, "1.0"),
        (Varying::Normal, _) => (carried("$normal", "0.0"), "0.0"),
        (Varying::Tangent, _) => (carried("$tangent", "0.0"), "1.0"),
        (Varying::Bitangent, _) => (carried("cross($normal, $tangent)", "0.0"), "0.0"),
        (Varying::ToCamera, Space::Eye) => (format!("-{position}"), "0.0"),
        (Varying::ToCamera, _) => (format!("$camera_position_world - {position}"), "0.0"),
        (Varying::ToLight, Space::Eye) => {
            (format!("($view * vec4($light_position_world, 1.0)).xyz - {position}"), "0.0")
        }
        (Varying::ToLight, _) => (format!("$light_position_world - {position}"), "0.0"),
        (Varying::Other, _) if *ty == Type::MAT3 && name.has("tbn tangent") => {
            let axes = ["$tangent", "cross($normal, $tangent)", "$normal"];
            return format!("mat3({})", axes.map(|axis| carried(axis, "0.0")).join(", "));
        }
        (Varying::Other, _) => return format!("{ty}(1)"),
    };
    match ty.size() {
        Some(4) => format!("{ty}({value}, {w})"),
        _ if *ty == Type::VEC3 => value,
        _ => format!("{ty}({value})"),
    }
}

/// A plain lit fragment shader for a program that has none, unless the fixed stage will serve.
pub fn fragment(shaders: &[Shader]) -> Option<Shader> {
    let writer = shaders.iter().max_by_key(|shader| shader.stage)?;
    if writer.stage == Stage::Fragment || words(&writer.text).contains("gl_FrontColor") {
        return None;
    }
    let version = writer.version();
    let mut draft = Draft::new(version, Stage::Fragment);
    let mut outputs = Vec::new();
    if let Some(syntax) = writer.syntax() {
        for output in syntax.outputs(writer.stage).filter(|output| !output.name.starts_with("gl_"))
        {
            outputs.extend(draft.declare(syntax, output, false));
        }
    }
    let first = |wanted| {
        let mut outputs = outputs.iter();
        outputs.find(|(_, name, ty)| Varying::guess(&Name::new(name), ty) == wanted).map(|o| &o.0)
    };
    let color = match (first(Varying::Color), first(Varying::Uv), first(Varying::Normal)) {
        (Some(color), ..) => format!("vec3({color})"),
        (None, Some(uv), None) => format!("vec3(vec2({uv}), 0.5)"),
        _ => "vec3(0.8)".into(),
    };
    let light = first(Varying::Normal).map_or(String::new(), |normal| {
        format!(" * (0.6 + 0.4 * dot(normalize(vec3({normal})), vec3(0.48, 0.6, 0.64)))")
    });
    let target = if version.has_in_out() { "supplied_color" } else { "gl_FragColor" };
    if version.has_in_out() {
        draft.declarations.push(format!("out vec4 {target};"));
    }
    draft.body.push(format!("{target} = vec4({color}{light}, 1.0);"));
    Some(draft.finish(writer, "supplied a plain fragment shader"))
}

struct Draft {
    version: Version,
    stage: Stage,
    declarations: Vec<String>,
    body: Vec<String>,
}

impl Draft {
    fn new(version: Version, stage: Stage) -> Self {
        Self { version, stage, declarations: Vec::new(), body: Vec::new() }
    }

    /// Declares this stage's end of the other stage's variable. Gives each plain value in it: how
    /// to reach it, its own name and its type.
    fn declare(
        &mut self,
        syntax: &Syntax,
        other: &Variable,
        per_vertex: bool,
    ) -> Vec<(String, String, Type)> {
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
        let mut values = match structure.filter(|_| other.block.is_none()) {
            Some(structure) => (structure.fields.iter())
                .map(|f| (format!("{}.{}", other.name, f.name), f.name.clone(), f.ty.clone()))
                .collect(),
            None => vec![(other.name.clone(), other.name.clone(), ty)],
        };
        values = values
            .into_iter()
            .flat_map(|(path, name, ty)| match ty {
                Type::Array(element, length) => (0..length.unwrap_or(0).min(64))
                    .map(|index| (format!("{path}[{index}]"), name.clone(), (*element).clone()))
                    .collect(),
                _ => vec![(path, name, ty)],
            })
            .collect();
        values.retain(|(.., ty)| ty.base().is_some());
        values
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
    let words = location.as_deref().into_iter().chain(qualifiers.interpolation);
    words.map(|word| format!("{word} ")).collect()
}

/// `vec2 taps[4]`, as every version of GLSL accepts it.
fn declarator(ty: &Type, name: &str) -> String {
    match ty {
        Type::Array(element, length) => format!("{element} {name}[{}]", length.unwrap_or(1)),
        _ => format!("{ty} {name}"),
    }
}
