//! WebGL's GLSL in desktop GLSL, which every driver has: its extensions, its functions, and the
//! names that it leaves free.

use rustc_hash::FxHashSet;

use super::signs::Code;
use super::{Edit, defines_macro};
use crate::tools::glsl::syntax::{Directive, Token, directives};
use crate::tools::glsl::{Expanded, Version, preprocessed};

/// The extensions of WebGL 1 that desktop GLSL has built in.
const EXTENSIONS: [&str; 4] = [
    "GL_OES_standard_derivatives",
    "GL_EXT_shader_texture_lod",
    "GL_EXT_frag_depth",
    "GL_EXT_draw_buffers",
];

/// The names that those extensions bring, and the functions of GLSL ES 3.00 that 3.30 lacks.
pub const PREDEFINED: &[&str] = &[
    "#define gl_FragDepthEXT gl_FragDepth",
    "#define texture2DLodEXT textureLod",
    "#define textureCubeLodEXT textureLod",
    "#define texture2DProjLodEXT textureProjLod",
    "#define texture2DGradEXT textureGrad",
    "#define textureCubeGradEXT textureGrad",
    "#define texture2DProjGradEXT textureProjGrad",
    "uint packUnorm2x16(vec2 v) {
    uvec2 bits = uvec2(round(clamp(v, 0.0, 1.0) * 65535.0));
    return bits.x | bits.y << 16;
}",
    "vec2 unpackUnorm2x16(uint p) { return vec2(p & 0xffffu, p >> 16) / 65535.0; }",
    "uint packSnorm2x16(vec2 v) {
    uvec2 bits = uvec2(ivec2(round(clamp(v, -1.0, 1.0) * 32767.0)));
    return bits.x & 0xffffu | bits.y << 16;
}",
    "vec2 unpackSnorm2x16(uint p) { return max(vec2(ivec2(p << 16, p) >> 16) / 32767.0, -1.0); }",
    "uint floatToHalfBits(float x) {
    uint bits = floatBitsToUint(abs(x));
    uint normal = min((bits - 0x38000000u + 0xfffu + (bits >> 13 & 1u)) >> 13, 0x7c00u);
    uint size = bits < 0x38800000u ? uint(roundEven(abs(x) * 16777216.0)) : normal;
    return floatBitsToUint(x) >> 16 & 0x8000u | (bits > 0x7f800000u ? 0x7e00u : size);
}",
    "uint packHalf2x16(vec2 v) { return floatToHalfBits(v.x) | floatToHalfBits(v.y) << 16; }",
    "float halfBitsToFloat(uint h) {
    uint exponent = h >> 10 & 31u, fraction = h & 1023u;
    uint normal = (exponent == 31u ? 255u : exponent + 112u) << 23 | fraction << 13;
    float size = exponent == 0u ? float(fraction) / 16777216.0 : uintBitsToFloat(normal);
    return (h & 0x8000u) == 0u ? size : -size;
}",
    "vec2 unpackHalf2x16(uint p) { return vec2(halfBitsToFloat(p), halfBitsToFloat(p >> 16)); }",
];

/// What desktop GLSL keeps for itself, and both versions of WebGL leave free.
const FREE: &str = "noise1 noise2 noise3 noise4 row_major ftransform texture1D shadow2D";
/// The same for WebGL 2 alone, and for WebGL 1 alone.
const FREE_IN_2: &str = "packed";
const FREE_IN_1: &str = "active centroid common filter layout noperspective partition smooth";

/// Mesa has WebGL's other extensions in GLSL ES 1.00, but not this one.
pub fn asks_for_lod(tokens: &[Token]) -> bool {
    directives(tokens).any(|line| line.name == "extension" && line.word(0) == EXTENSIONS[1])
}

/// Turns the requests for WebGL's extensions into comments, and makes the tests for them hold.
pub fn without_extensions(tokens: &[Token]) -> Vec<Edit> {
    let is_built_in = |name: &str| EXTENSIONS.contains(&name);
    let edits = directives(tokens).flat_map(|line| match line.name {
        "extension" if is_built_in(line.word(0)) => {
            vec![(line.span.start..line.span.start, "// ".into())]
        }
        name if name.contains("if") => settled(&line, is_built_in),
        _ => Vec::new(),
    });
    edits.collect()
}

/// Makes the tests on an `#if` line hold for extensions that the driver has and does not list.
pub fn settled(line: &Directive, is_built_in: impl Fn(&str) -> bool) -> Vec<Edit> {
    let (tokens, mut edits) = (line.arguments, Vec::new());
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| is_built_in(token.text)) {
        let (start, end, new) = match (line.name, &tokens[..index], tokens.get(index + 1)) {
            ("ifdef", ..) => (line.span.start, token.end(), "#if 1"),
            ("ifndef", ..) => (line.span.start, token.end(), "#if 0"),
            (_, [.., test], _) if test.text == "defined" => (test.start, token.end(), "1"),
            (_, [.., test, _], Some(close)) if test.text == "defined" && close.text == ")" => {
                (test.start, close.end(), "1")
            }
            _ => (token.start, token.end(), "1"),
        };
        edits.push((start..end, format!("{new} /* {} */", token.text)));
    }
    edits
}

/// Mesa refuses C's `#elifdef` even in a branch that is not taken, where some tabs have it.
pub fn without_elifdef(tokens: &[Token]) -> Vec<Edit> {
    let edit = |line: Directive| {
        let (_, not) =
            [("elifdef", ""), ("elifndef", "!")].into_iter().find(|it| it.0 == line.name)?;
        Some((line.span.start..line.arguments.first()?.start, format!("#elif {not}defined ")))
    };
    directives(tokens).filter_map(edit).collect()
}

/// WebGL keeps `-x` with `x` as `-1` for two signs, where Mesa's preprocessor joins them into `--`.
/// A space after the first sign keeps them apart.
pub fn parted_signs(tokens: &[Token]) -> Vec<Edit> {
    let is_sign = |text: &str| matches!(text, "-" | "+");
    // The names of the macros that have parameters, and those of the parameters.
    let mut names = FxHashSet::default();
    for line in directives(tokens).filter(|line| line.name == "define") {
        if let (Some(parameters), _) = line.macro_parts() {
            names.extend(parameters.into_iter().chain([line.word(0)]));
        }
    }
    let pairs = tokens.windows(2).filter(|pair| pair[0].end() == pair[1].start);
    let signs = pairs.filter(|pair| is_sign(pair[0].text) && names.contains(pair[1].text));
    let mut edits: Vec<_> = signs.map(|pair| (pair[1].start..pair[1].start, " ".into())).collect();
    let is_double = |pair: &[Expanded]| is_sign(&pair[0].text) && pair[0].text == pair[1].text;
    if !edits.is_empty() && !preprocessed(tokens).windows(2).any(is_double) {
        edits.clear();
    }
    edits
}

/// A macro for each of the shader's own names that desktop GLSL would refuse. The shader's lines
/// stay as they were written.
pub fn freed_names(code: &Code, version: Version, is_webgl_2: bool) -> Vec<(&'static str, String)> {
    let more = match () {
        _ if is_webgl_2 => FREE_IN_2,
        _ if !code.has("precision") => return Vec::new(),
        _ if version.number == 130 => FREE_IN_1,
        _ => "",
    };
    let is_own = |name: &&str| {
        code.has(name) && code.may_declare(name) && !defines_macro(&code.tokens, name)
    };
    let names = FREE.split(' ').chain(more.split_whitespace()).filter(is_own);
    names.map(|name| (name, format!("#define {name} own_{name}\n"))).collect()
}
