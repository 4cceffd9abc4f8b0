//! The words of GLSL's versions, and those that people bring from other languages.

use crate::finding::nearest;
use crate::tools::glsl::advice::among;
use crate::tools::glsl::syntax::Type;

pub const QUALIFIERS: &str = "uniform varying attribute const in out inout flat smooth \
    noperspective centroid invariant precision highp mediump lowp layout struct buffer shared \
    patch sample precise readonly writeonly coherent restrict subroutine";

pub const CONTROL: &str = "return if else for while do switch case default break continue discard";

pub const TYPES: &str = "void bool int uint float vec2 vec3 vec4 ivec2 ivec3 ivec4 bvec2 bvec3 \
    bvec4 uvec2 uvec3 uvec4 mat2 mat3 mat4 sampler1D sampler3D sampler2D samplerCube \
    sampler2DShadow sampler2DArray sampler2DRect samplerCubeShadow";

/// Words that make good names, but which some or all versions keep for themselves.
pub const RESERVED: &str = "input output filter half fixed active common partition class union \
    enum template this packed goto inline public extern external interface long short double \
    unsigned cast namespace using sizeof resource sample patch buffer shared smooth flat in out \
    default switch uniform varying attribute const precision layout";

/// A version that nothing has reached.
pub const NEVER: u16 = u16::MAX;

/// The first desktop and ES versions that have these keywords, functions and variables.
const ARRIVALS: &[(u16, u16, &str)] = &[
    (110, 300, "dFdx dFdy fwidth gl_FragDepth sampler3D sampler2DShadow"),
    (120, 100, "gl_PointCoord invariant"),
    (120, 300, "transpose outerProduct centroid"),
    (130, 100, "precision highp mediump lowp"),
    (
        130,
        300,
        "flat smooth uint uvec2 uvec3 uvec4 switch % %= << >> & | ^ gl_VertexID round roundEven \
         trunc sinh cosh tanh asinh acosh atanh isnan isinf modf texture textureLod textureProj \
         textureGrad textureOffset textureSize texelFetch sampler2DArray",
    ),
    (130, NEVER, "noperspective"),
    (140, 300, "inverse gl_InstanceID"),
    (150, 300, "determinant"),
    (330, 300, "layout floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat"),
    (400, 310, "textureGather packUnorm4x8 unpackUnorm4x8"),
    (400, 320, "fma"),
];

pub fn arrival(word: &str) -> Option<(u16, u16)> {
    ARRIVALS.iter().find(|(.., words)| among(word, words)).map(|&(desktop, es, _)| (desktop, es))
}

/// Each is a word of HLSL, Cg or C, then GLSL's.
const FOREIGN: &[(&str, &str, &str)] = &[
    ("HLSL", "lerp", "mix"),
    ("HLSL", "frac", "fract"),
    ("HLSL", "atan2", "atan"),
    ("HLSL", "rsqrt", "inversesqrt"),
    ("HLSL", "ddx", "dFdx"),
    ("HLSL", "ddy", "dFdy"),
    ("HLSL", "tex2D", "texture2D"),
    ("HLSL", "tex2Dproj", "texture2DProj"),
    ("HLSL", "tex3D", "texture3D"),
    ("HLSL", "texCUBE", "textureCube"),
    ("HLSL", "samplerCUBE", "samplerCube"),
    ("HLSL", "half", "float"),
    ("HLSL", "fixed", "float"),
    ("HLSL", "matrix", "mat4"),
    ("HLSL", "extern", "uniform"),
    ("C", "fabs", "abs"),
    ("C", "fmin", "min"),
    ("C", "fmax", "max"),
    ("C", "powf", "pow"),
    ("C", "sqrtf", "sqrt"),
    ("C", "sinf", "sin"),
    ("C", "cosf", "cos"),
    ("Vulkan", "gl_VertexIndex", "gl_VertexID"),
    ("Vulkan", "gl_InstanceIndex", "gl_InstanceID"),
];

/// The language that a word is from, and the GLSL for it.
pub fn foreign(word: &str) -> Option<(&'static str, String)> {
    if let Some((language, _, ours)) =
        FOREIGN.iter().find(|(_, theirs, _)| theirs.eq_ignore_ascii_case(word))
    {
        return Some((language, ours.to_string()));
    }
    let (base, shape) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
    let ours = match (base, shape.split_once('x')) {
        ("float" | "half" | "fixed", Some((rows, columns))) => format!("mat{columns}x{rows}"),
        ("float" | "half" | "fixed", None) => format!("vec{shape}"),
        ("int" | "uint" | "bool", None) => format!("{}vec{shape}", &base[..1]),
        _ => return None,
    };
    Some(("HLSL", Type::named(&ours)?.to_string()))
}

/// The word that this one is a slip for. The code is offered as a fix, so a mere likeness, such as
/// that of `extern` to `return` or of `light2` to `light1`, is not enough.
pub fn misspelt<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = word.to_lowercase();
    let stem = |word: &str| word.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let is_slip = |other: &&str| {
        let other = other.to_lowercase();
        let most = if other.get(..1) == lower.get(..1) { 1 + word.len() / 4 } else { 1 };
        let is_sibling = stem(word) < word.len() && other[..stem(&other)] == lower[..stem(&lower)];
        other == lower || !is_sibling && strsim::damerau_levenshtein(&lower, &other) <= most
    };
    nearest(word, known.into_iter().filter(is_slip))
}

/// What engines declare for their shaders, and which of them does.
pub fn engine_input(name: &str) -> Option<(&'static str, &'static str)> {
    Some(match name {
        "iTime" => ("Shadertoy", "float"),
        "iResolution" => ("Shadertoy", "vec3"),
        "iMouse" => ("Shadertoy", "vec4"),
        "iChannel0" | "iChannel1" | "iChannel2" | "iChannel3" => ("Shadertoy", "sampler2D"),
        "u_time" => ("glprimer", "float"),
        "u_resolution" | "u_mouse" => ("glprimer", "vec2"),
        "_Time" => ("Unity", "vec4"),
        _ => return None,
    })
}
