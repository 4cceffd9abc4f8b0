//! The add-ons of three.js that write part of a shader. What they would have written is put in,
//! and the result is an ordinary three.js shader.

use super::signs::{Code, fit};
use super::{Host, chunks};
use crate::tools::glsl::syntax::{Token, TokenKind, tokens, with_depth};
use crate::tools::glsl::upgrade::{after_main, before_main, on_top};
use crate::tools::glsl::{Shader, Stage};

/// CustomShaderMaterial's variables, each with its first value.
const VERTEX_OUTPUTS: [(&str, &str, &str); 4] = [
    ("vec3", "csm_Position", "position"),
    ("vec3", "csm_Normal", "normal"),
    ("vec4", "csm_PositionRaw", "projectionMatrix * modelViewMatrix * vec4(position, 1.0)"),
    ("float", "csm_PointSize", "1.0"),
];
const FRAGMENT_OUTPUTS: [(&str, &str, &str); 14] = [
    ("vec4", "csm_DiffuseColor", "vec4(1.0)"),
    ("vec4", "csm_FragColor", "vec4(1.0)"),
    ("vec3", "csm_Emissive", "vec3(0.0)"),
    ("vec3", "csm_FragNormal", "normalize(csm_normal_eye)"),
    ("vec3", "csm_Bump", "vec3(0.0)"),
    ("float", "csm_Roughness", "1.0"),
    ("float", "csm_Metalness", "0.0"),
    ("float", "csm_AO", "0.0"),
    ("float", "csm_Iridescence", "0.0"),
    ("float", "csm_Clearcoat", "0.0"),
    ("float", "csm_ClearcoatRoughness", "0.0"),
    ("float", "csm_Transmission", "0.0"),
    ("float", "csm_Thickness", "0.0"),
    ("float", "csm_DepthAlpha", "1.0"),
];

/// What the postprocessing library declares for an effect. Each may use those above it.
const EFFECT_INPUTS: [&str; 11] = [
    "varying vec2 vUv;",
    "uniform sampler2D inputBuffer;",
    "uniform sampler2D depthBuffer;",
    "uniform vec2 resolution;",
    "uniform vec2 texelSize;",
    "uniform float cameraNear;",
    "uniform float cameraFar;",
    "uniform float aspect;",
    "uniform float time;",
    "float readDepth(vec2 at) { return texture2D(depthBuffer, at).r; }",
    "float getViewZ(float depth) { return -1.0 / mix(1.0 / cameraNear, 1.0 / cameraFar, depth); }",
];

/// Completes those shaders of a program that are an add-on's. Each has its list of what was done.
pub fn complete(program: &mut [(Shader, Vec<String>)]) {
    let is_custom_material = program.iter().any(|(shader, _)| {
        let sign = "!#version !gl_Position ?csm_Position|?csm_PositionRaw|?csm_Normal|\
            ?csm_DiffuseColor|?csm_FragColor|?csm_Emissive|?csm_Roughness";
        shader.text.contains("csm_") && fit(&[&Code::new(tokens(&shader.text))], sign).is_some()
    });
    let is_alone = program.len() == 1;
    for (shader, done) in program {
        let completed = match () {
            _ if is_custom_material => Some(custom_material(shader)),
            _ => is_alone.then(|| effect(shader).or_else(|| computation(shader))).flatten(),
        };
        if let Some((completed, what)) = completed {
            *shader = Shader { host: Host::named("three.js"), ..completed };
            done.push(what);
        }
    }
}

/// The postprocessing library lets `mainUv` move the lookup, and `mainImage` change its colour.
fn effect(shader: &Shader) -> Option<(Shader, String)> {
    if !["mainImage", "mainUv"].iter().any(|entry| shader.text.contains(entry)) {
        return None;
    }
    let code = Code::new(tokens(&shader.text));
    fit(&[&code], "mainImage(const|mainImage(in|mainUv(inout !mainImage(out !main( !#version")?;
    let entry = code.tokens.iter().skip_while(|token| token.text != "mainImage");
    let parameters = entry.take_while(|token| token.text != ")");
    let change = match parameters.filter(|token| token.text == ",").count() {
        0 => "",
        3 => "effect_color(texture2D(inputBuffer, at), at, readDepth(at), color);",
        _ => "effect_color(texture2D(inputBuffer, at), at, color);",
    };
    let warp = if code.has("mainUv") { "mainUv(at);" } else { "" };
    let first = if change.is_empty() { "texture2D(inputBuffer, at)" } else { "vec4(0.0)" };
    let main = format!(
        "\n\nvoid main() {{ vec2 at = vUv; {warp} vec4 color = {first}; {change} gl_FragColor = color; }}\n"
    );
    let mut header = String::new();
    for line in EFFECT_INPUTS.iter().rev() {
        let name = line.split([';', '(']).next()?.rsplit(' ').next()?;
        let is_own = is_global(&code.tokens, name);
        if !is_own && (code.has(name) || main.contains(name) || header.contains(name)) {
            header.insert_str(0, &format!("{line}\n"));
        }
    }
    // Under its own name it would be taken for Shadertoy's.
    let entries = code.tokens.iter().filter(|token| token.text == "mainImage");
    let renamed = entries.map(|token| (token.span(), "effect_color".to_owned()));
    let end = shader.text.len();
    let shader = shader.edited(renamed.chain([(end..end, main)]));
    let common = chunks::named("common").and_then(|(_, text)| text).unwrap_or_default();
    let what = "added the inputs and the main of an effect for the postprocessing library".into();
    Some((on_top(&shader, &format!("{common}\n{header}")), what))
}

/// Whether a name is declared outside every function.
fn is_global(tokens: &[Token], name: &str) -> bool {
    with_depth(tokens, "({").any(|(token, depth)| depth == 0 && token.text == name)
}

/// GPUComputationRenderer declares `resolution`, and a sampler for each texture of the simulation.
fn computation(shader: &Shader) -> Option<(Shader, String)> {
    let text = &shader.text;
    if text.contains("#version") || !text.contains("resolution") || text.contains("precision") {
        return None;
    }
    let code = Code::new(tokens(text));
    fit(&[&code], "?resolution gl_FragCoord.xy/resolution")?;
    let sampled =
        code.tokens.windows(4).filter_map(|run| match [run[0].text, run[1].text, run[3].text] {
            ["texture" | "texture2D" | "texelFetch", "(", ","] => Some(run[2]),
            _ => None,
        });
    let mut names: Vec<_> =
        sampled.filter(|token| token.kind == TokenKind::Word).map(|token| token.text).collect();
    names.sort_unstable();
    names.dedup();
    names.retain(|name| !code.may_declare(name));
    // Without such a texture, the declaration of `resolution` has more likely been forgotten.
    names.first()?;
    let samplers: String =
        names.iter().map(|name| format!("uniform sampler2D {name};\n")).collect();
    let what = format!("declared GPUComputationRenderer's resolution, {}", names.join(", "));
    let mut statements = code.tokens.split(|token| matches!(token.text, ";" | "{" | "}"));
    let has = |statement: &[Token], word| statement.iter().any(|token| token.text == word);
    if !code.has("for") && !statements.any(|it| has(it, "const") && has(it, "resolution")) {
        return Some((on_top(shader, &format!("uniform vec2 resolution;\n{samplers}")), what));
    }
    // In three.js `resolution` is a constant, and a loop may visit every texel from each. So such a
    // simulation is kept small, and is enlarged to fill the picture.
    let coordinates = code.tokens.iter().filter(|token| token.text == "gl_FragCoord");
    let texel = "vec4(floor(simulation_uv * resolution) + 0.5, 0.0, 1.0)";
    let shader = shader.edited(coordinates.map(|token| (token.span(), texel.into())));
    let header =
        format!("const vec2 resolution = vec2(16.0);\nvarying vec2 simulation_uv;\n{samplers}");
    Some((on_top(&shader, &header), format!("{what}, for 16 by 16 texels")))
}

/// CustomShaderMaterial runs a shader's `main` inside one of three.js's materials. A white matte
/// material under one light stands in for that.
fn custom_material(shader: &Shader) -> (Shader, String) {
    let uses = |name| shader.text.contains(name);
    let (outputs, last): (&[_], _) = match shader.stage {
        Stage::Vertex => {
            let position = match uses("csm_PositionRaw") {
                true => "csm_PositionRaw",
                false => "projectionMatrix * modelViewMatrix * vec4(csm_Position, 1.0)",
            };
            let normal = "csm_normal_eye = normalMatrix * csm_Normal;".into();
            (&VERTEX_OUTPUTS, [normal, format!("gl_Position = {position};")])
        }
        _ => {
            let color = match uses("csm_FragColor") {
                true => "csm_FragColor",
                false => {
                    "vec4(csm_DiffuseColor.rgb * csm_light + csm_Emissive, csm_DiffuseColor.a)"
                }
            };
            let light = "float csm_light = \
                0.15 + 0.85 * max(dot(normalize(csm_FragNormal), vec3(0.48, 0.6, 0.64)), 0.0);";
            (
                &FRAGMENT_OUTPUTS,
                [light.into(), format!("gl_FragColor = linearToOutputTexel({color});")],
            )
        }
    };
    let shader = after_main(shader, &last);
    let outputs = outputs.iter().filter(|(_, name, _)| shader.text.contains(name));
    let first: Vec<_> =
        outputs.clone().map(|(_, name, value)| format!("{name} = {value};")).collect();
    let declarations: String = outputs.map(|(ty, name, _)| format!("{ty} {name};\n")).collect();
    let common = chunks::named("common").and_then(|(_, text)| text).unwrap_or_default();
    let header = format!("{common}\nvarying vec3 csm_normal_eye;\n{declarations}");
    let what = "added CustomShaderMaterial's variables, and a matte material".into();
    (on_top(&before_main(&shader, &first), &header), what)
}
