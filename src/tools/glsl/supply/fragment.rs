//! A colour for a program that writes none.

use super::{ShaderBuilder, Slot};
use crate::finding::Finding;
use crate::tools::glsl::syntax::{Statement, StatementKind, Token, tokens, words};
use crate::tools::glsl::upgrade::{after_main, on_top};
use crate::tools::glsl::varying::Varying;
use crate::tools::glsl::{Shader, Stage};

/// A plain lit fragment shader for a program that has none, unless the fixed stage will serve.
pub fn fragment(shaders: &[Shader]) -> Option<Shader> {
    let writer = shaders.iter().max_by_key(|shader| shader.stage)?;
    if writer.stage >= Stage::Fragment || words(&writer.text).contains("gl_FrontColor") {
        return None;
    }
    let version = writer.version();
    let mut builder = ShaderBuilder::new(version, Stage::Fragment);
    let mut outputs = Vec::new();
    let syntax = writer.interface();
    for output in syntax.outputs(writer.stage).filter(|output| !output.name.starts_with("gl_")) {
        outputs.extend(builder.declare(&syntax, output, false));
    }
    let first = |wanted| {
        let mut outputs = outputs.iter();
        let means =
            |slot: &&Slot| Varying::named(&slot.name, slot.ty.size().unwrap_or(0)) == Some(wanted);
        outputs.find(means).map(|slot| &slot.path)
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
        builder.declarations.push(format!("out vec4 {target};"));
    }
    builder.body.push(format!("{target} = vec4({color}{light}, 1.0);"));
    Some(builder.finish(writer, "supplied a plain fragment shader"))
}

/// Makes a fragment shader that was written for another target than the picture show what it writes.
pub fn show_target(shaders: &mut [Shader]) {
    let [_, .., _] = shaders else { return };
    let mut fragments = shaders.iter_mut().filter(|shader| shader.stage == Stage::Fragment);
    let (Some(shader), None) = (fragments.next(), fragments.next()) else { return };
    if let Some((shown, what)) = depth_in_grey(shader).or_else(|| first_output(shader)) {
        let said: String = shader.note.iter().map(|note| format!("{}; ", note.message)).collect();
        let note = Some(Finding::note(said + &what).in_file(&shader.name));
        *shader = Shader { note, ..shown };
    }
}

/// The shader with its lowest output at location 0, where the picture is, if none is there.
fn first_output(shader: &Shader) -> Option<(Shader, String)> {
    let code: Vec<_> = tokens(&shader.text).into_iter().filter(Token::is_code).collect();
    let outputs = code.array_windows().filter(|[.., before, out]: &&[Token; 5]| {
        out.text == "out" && !matches!(before.text, "(" | "," | "const")
    });
    let locations = outputs.map(|[key, _, number, ..]| {
        Some((number.text.parse::<u32>().ok().filter(|_| key.text == "location")?, number.span()))
    });
    // `None` is the least, and stands for an output that states no location.
    let (location, span) = locations.min_by_key(|it| it.as_ref().map(|it| it.0))??;
    let what = format!("it has no output at location 0, so that at {location} is shown");
    (location > 0).then(|| (shader.edited([(span, "0".to_owned())]), what))
}

/// A depth pass is empty, only discards, or writes only `gl_FragDepth`.
fn depth_in_grey(shader: &Shader) -> Option<(Shader, String)> {
    let (words, version) = (words(&shader.text), shader.version());
    let has_target = ["out", "gl_FragColor", "gl_FragData"].iter().any(|word| words.contains(word));
    let is_empty =
        |body: &Statement| matches!(&body.kind, StatementKind::Block(all) if all.is_empty());
    let main = || shader.syntax()?.function("main")?.body.as_ref();
    let depth = match () {
        _ if has_target => return None,
        _ if words.contains("gl_FragDepth") => "gl_FragDepth",
        // In perspective nearly every depth is close to 1, so the distance is shown in its place.
        _ if main().is_some_and(is_empty) || words.contains("discard") => {
            "gl_FragCoord.w == 1.0 ? gl_FragCoord.z : 1.0 - exp2(-0.1 / pow(gl_FragCoord.w, 2.5))"
        }
        _ => return None,
    };
    let target = if version.has_in_out() { "supplied_color" } else { "gl_FragColor" };
    let precision = if version.es { "highp " } else { "" };
    let output = format!("out {precision}vec4 {target};");
    let shown = after_main(shader, &[format!("{target} = vec4(vec3({depth}), 1.0);")]);
    let what = "it writes no colour, as in a depth pass, so its depth is shown in grey".into();
    Some((on_top(&shown, if version.has_in_out() { &output } else { "" }), what))
}
