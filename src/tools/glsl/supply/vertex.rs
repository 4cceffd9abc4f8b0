//! A vertex shader that gives each input of the next stage what it stands for.

use std::cell::LazyCell;
use std::ops::Deref;

use rustc_hash::FxHashSet;

use super::{ShaderBuilder, Slot};
use crate::tools::glsl::flow::{Fact, Flow, Usage};
use crate::tools::glsl::syntax::{Base, Type, words};
use crate::tools::glsl::varying::{Space, Varying};
use crate::tools::glsl::{Shader, Stage};

/// What a supplied vertex shader may read. In the lines below, `$` marks one of these.
const INPUTS: [(&str, &str, &str); 14] = [
    ("attribute", "vec3", "position"),
    ("attribute", "vec3", "normal"),
    ("attribute", "vec2", "uv"),
    ("attribute", "vec4", "color"),
    ("attribute", "vec3", "tangent"),
    ("uniform", "mat4", "model_view_projection"),
    ("uniform", "mat4", "model_view"),
    ("uniform", "mat4", "model"),
    ("uniform", "mat4", "view"),
    ("uniform", "mat4", "light_view_projection"),
    ("uniform", "mat4", "shadow_matrix"),
    ("uniform", "vec3", "camera_position_world"),
    ("uniform", "vec3", "light_position_world"),
    ("uniform", "vec2", "resolution"),
];

const LAMBERT: &str = "0.2 + 0.8 * max(dot(normalize(($model * vec4($normal, 0.0)).xyz), \
    normalize($light_position_world)), 0.0)";

/// A vertex shader for a program that has none, unless the driver's fixed stage will serve.
pub fn vertex(shaders: &[Shader]) -> Option<Shader> {
    let stage = shaders.iter().map(|shader| shader.stage).min();
    let stage = stage.filter(|stage| !matches!(stage, Stage::Vertex | Stage::Compute))?;
    let readers: Vec<_> = shaders.iter().filter(|shader| shader.stage == stage).collect();
    let taken: FxHashSet<_> = shaders.iter().flat_map(|shader| words(&shader.text)).collect();
    let version = readers[0].version();
    let has_inputs = taken.contains("varying") || taken.contains("in") && version.has_in_out();
    let classic = taken.contains("gl_TexCoord") || taken.contains("gl_Color");
    if !has_inputs && !version.es && (classic || !version.has_in_out()) {
        return None;
    }
    let mut builder = ShaderBuilder::new(version, Stage::Vertex);
    let mut slots = Vec::new();
    for syntax in readers.iter().filter(|_| has_inputs).map(|shader| shader.interface()) {
        for input in syntax.inputs(stage).filter(|input| !input.name.starts_with("gl_")) {
            slots.extend(builder.declare(&syntax, input, stage.is_optional()));
        }
    }
    let flow = LazyCell::new(|| Flow::of(shaders));
    let meanings = meanings(&slots, &flow);
    let usual = usual_space(&slots, &meanings, &flow);
    for (slot, &meaning) in slots.iter().zip(&meanings) {
        let mut of_host = readers[0].host.iter().flat_map(|host| host.varyings);
        let value = match of_host.find(|(name, _)| *name == slot.path) {
            Some((_, value)) if slot.ty == Type::VEC2 => value.to_string(),
            _ if let Some((x, y)) = neighbor(slot, &slots) => {
                format!("$uv + vec2({x}, {y}) / $resolution")
            }
            // What is a coordinate already runs from 0 to 1, and what is a position from -1.
            _ if slot.ty == Type::VEC4 && slot.name.is("shadow|light coord|uv") => {
                "$shadow_matrix * $model * vec4($position, 1.0)".into()
            }
            _ if slot.ty == Type::VEC4 && slot.name.is("light space|from") => {
                "$light_view_projection * $model * vec4($position, 1.0)".into()
            }
            _ if slot.ty == Type::VEC2
                && slot.name.is("center|touch|mouse !uv|coord")
                && slots.len() > 1 =>
            {
                "vec2(0.5)".into()
            }
            _ if is_lighting(slot, &flow) => format!("{}({LAMBERT})", slot.ty),
            // A shader that does not normalise a direction expects that to be done already.
            _ if matches!(meaning, Some(Varying::ToLight | Varying::ToCamera))
                && flow.is(&slot.path, Usage::Dotted)
                && !flow.is(&slot.path, Usage::Normalized) =>
            {
                format!("normalize({})", value(slot, meaning, usual, &taken))
            }
            _ => value(slot, meaning, usual, &taken),
        };
        builder.body.push(format!("{} = {value};", slot.path));
    }
    if taken.contains("gl_TexCoord") {
        builder.body.push("gl_TexCoord[0] = vec4($uv, 0.0, 1.0);".into());
    }
    if taken.contains("gl_Color") {
        builder.body.push("gl_FrontColor = $color;".into());
    }
    builder.body.push("gl_Position = $model_view_projection * vec4($position, 1.0);".into());
    for (index, (storage, ty, name)) in INPUTS.into_iter().enumerate().rev() {
        let mut free = name.to_owned();
        while taken.contains(free.as_str()) {
            free.insert_str(0, if storage == "uniform" { "u_" } else { "a_" });
        }
        let mark = regex_lite::Regex::new(&format!(r"\${name}\b")).ok()?;
        if builder.body.iter().any(|line| mark.is_match(line)) {
            let storage = if index < 5 && version.has_in_out() { "in" } else { storage };
            builder.declarations.insert(0, format!("{storage} {ty} {free};"));
            builder.body.iter_mut().for_each(|line| *line = mark.replace_all(line, &free).into());
        }
    }
    Some(builder.finish(readers[0], "supplied a vertex shader to match its inputs"))
}

/// Whether it is the light that a vertex shader has worked out, and not the way to the light.
fn is_lighting(slot: &Slot, flow: &impl Deref<Target = Flow>) -> bool {
    slot.ty.base() == Some(Base::Float)
        && slot.ty.size().is_some_and(|size| size == 1 || slot.name.is("light"))
        && slot.name.is("light|diffuse|intensity|shade|brightness|dot !position|direction|space")
        && [Usage::Dotted, Usage::Normalized, Usage::Summed, Usage::Divisor, Usage::Coordinate]
            .into_iter()
            .all(|usage| slot.ty.size() == Some(1) || !flow.is(&slot.path, usage))
}

/// How many pixels away a coordinate is, where it is one of several that a filter reads around the
/// pixel. Its name says, as `uv_top_left`, `rgbNW` and `vR` do, or its place in an array.
fn neighbor(slot: &Slot, all: &[Slot]) -> Option<(isize, isize)> {
    let coordinates = || all.iter().filter(|other| other.ty == Type::VEC2);
    coordinates().nth(2).filter(|_| slot.ty == Type::VEC2)?;
    if let Some((array, index)) = slot.path.strip_suffix(']').and_then(|it| it.rsplit_once('[')) {
        let length = coordinates().filter(|it| it.path.starts_with(&format!("{array}["))).count();
        return Some((index.parse::<isize>().ok()? - length as isize / 2, 0))
            .filter(|_| length > 2);
    }
    let offset = |slot: &Slot| {
        let side = |words| isize::from(slot.name.is(words));
        let x = side("right|east|r|e|ne|se|tr|br") - side("left|west|l|w|nw|sw|tl|bl");
        let y = side("top|up|north|t|n|ne|nw|tl|tr") - side("bottom|down|south|b|s|se|sw|bl|br");
        Some((x, y)).filter(|offset| *offset != (0, 0))
    };
    // A single such name may mean anything.
    coordinates().filter_map(offset).nth(1).and(offset(slot))
}

/// What each slot stands for: by its name, else by its use.
fn meanings(slots: &[Slot], flow: &impl Deref<Target = Flow>) -> Vec<Option<Varying>> {
    let size = |slot: &Slot| slot.ty.size().unwrap_or(0);
    let mut meanings: Vec<_> = slots.iter().map(|s| Varying::named(&s.name, size(s))).collect();
    for (slot, meaning) in slots.iter().zip(&mut meanings) {
        // A position in an image is a uv.
        let is_raw = |it: &Fact| it.own.direct && it.own.scale == 1.0;
        if *meaning == Some(Varying::Position)
            && size(slot) == 2
            && flow.facts(&slot.path, Usage::Coordinate).any(is_raw)
        {
            *meaning = Some(Varying::Uv);
        }
    }
    // An `n` has the first claim to be the normal.
    let mut unnamed: Vec<_> = (0..slots.len()).filter(|&index| meanings[index].is_none()).collect();
    unnamed.sort_by_key(|&index| !slots[index].name.is("n"));
    for index in unnamed {
        meanings[index] = match Varying::used(flow, &slots[index].path, size(&slots[index])) {
            Some(Varying::Normal) if meanings.contains(&Some(Varying::Normal)) => {
                Some(Varying::ToCamera)
            }
            None if size(&slots[index]) > 2 => Some(Varying::Position),
            used => used,
        };
    }
    meanings
}

/// The space for names that state none. Lighting needs them all in one: that of any which does
/// state it, or eye space where the shader takes the eye to be at the origin.
fn usual_space(
    slots: &[Slot],
    meanings: &[Option<Varying>],
    flow: &impl Deref<Target = Flow>,
) -> Space {
    let meaning = |wanted| slots.iter().zip(meanings).filter(move |(_, m)| **m == Some(wanted));
    let faces_origin = |slot: &Slot| {
        let mut facts = flow.facts(&slot.path, Usage::Normalized);
        facts.any(|fact| fact.own.negated && fact.others.len() == 1)
    };
    let lit_in_eye_space = |slot: &Slot| {
        let mut met =
            [Usage::Dotted, Usage::Summed].into_iter().flat_map(|u| flow.meetings(&slot.path, u));
        met.any(|(_, other)| other.input.starts_with("gl_LightSource"))
    };
    let mut vectors = meaning(Varying::Normal).chain(meaning(Varying::Position));
    let stated = vectors.clone().find_map(|(slot, _)| Space::named(&slot.name));
    let eye = meaning(Varying::Position).any(|(slot, _)| faces_origin(slot))
        || vectors.any(|(slot, _)| lit_in_eye_space(slot));
    stated.unwrap_or(if eye { Space::Eye } else { Space::World })
}

/// The expression that a vertex shader would give to this output.
fn value(slot: &Slot, meaning: Option<Varying>, usual: Space, words: &FxHashSet<&str>) -> String {
    let Slot { name, ty, .. } = slot;
    let space = match (meaning, Space::named(name)) {
        // In `view_dir`, "view" names the vector and not its space.
        (Some(Varying::ToCamera), Some(Space::Eye)) | (_, None) => usual,
        (_, Some(space)) => space,
    };
    let carried = |vector: &str, w: &str| match space {
        Space::Model => vector.to_owned(),
        Space::World => format!("($model * vec4({vector}, {w})).xyz"),
        Space::Eye | Space::Clip => format!("($model_view * vec4({vector}, {w})).xyz"),
    };
    let position = carried("$position", "1.0");
    let Some(meaning) = meaning else {
        let axes = ["$tangent", "cross($normal, $tangent)", "$normal"];
        return match *ty == Type::MAT3 && name.is("tbn|tangent") {
            true => format!("mat3({})", axes.map(|axis| carried(axis, "0.0")).join(", ")),
            false if ty.base() < Some(Base::Float) => format!("{ty}(0)"),
            false if name.is("depth|height|elevation|noise|displacement") => format!("{ty}($uv.y)"),
            false => format!("{ty}(1.0)"),
        };
    };
    let (value, w) = match (meaning, space) {
        (Varying::Position, _) if *ty == Type::VEC2 => return "$position.xy".into(),
        (Varying::Uv, _) if *ty == Type::VEC2 => return "$uv".into(),
        // A cube map is sampled by direction.
        (Varying::Uv, _) if words.contains("samplerCube") => ("$position".into(), "1.0"),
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
    };
    match ty.size() {
        Some(4) => format!("{ty}({value}, {w})"),
        _ if *ty == Type::VEC3 => value,
        _ => format!("{ty}({value})"),
    }
}
