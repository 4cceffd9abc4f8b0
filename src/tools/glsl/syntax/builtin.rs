//! The types of GLSL's own variables and functions.

use super::{Base, Type};

/// The built-in variables by type. A type that ends in `[]` is an array.
const VARIABLES: &[(&str, &str)] = &[
    ("bool", "gl_FrontFacing gl_HelperInvocation"),
    (
        "int",
        "gl_VertexID gl_InstanceID gl_PrimitiveID gl_PrimitiveIDIn gl_InvocationID gl_Layer \
         gl_ViewportIndex gl_SampleID gl_VerticesIn gl_MaxLights gl_MaxClipPlanes \
         gl_MaxTextureUnits gl_MaxTextureCoords gl_MaxVertexAttribs gl_MaxDrawBuffers \
         gl_MaxVertexUniformComponents gl_MaxVaryingFloats gl_MaxVertexTextureImageUnits \
         gl_MaxCombinedTextureImageUnits gl_MaxTextureImageUnits gl_MaxFragmentUniformComponents",
    ),
    ("float", "gl_PointSize gl_FragDepth gl_FogCoord gl_FogFragCoord gl_NormalScale"),
    ("float[]", "gl_ClipDistance"),
    ("vec2", "gl_PointCoord gl_SamplePosition"),
    ("vec3", "gl_Normal"),
    (
        "vec4",
        "gl_Position gl_FragCoord gl_FragColor gl_Vertex gl_Color gl_SecondaryColor \
         gl_ClipVertex gl_FrontColor gl_BackColor gl_FrontSecondaryColor gl_BackSecondaryColor \
         gl_MultiTexCoord0 gl_MultiTexCoord1 gl_MultiTexCoord2 gl_MultiTexCoord3 \
         gl_MultiTexCoord4 gl_MultiTexCoord5 gl_MultiTexCoord6 gl_MultiTexCoord7",
    ),
    (
        "vec4[]",
        "gl_TexCoord gl_FragData gl_ClipPlane gl_TextureEnvColor gl_PositionIn gl_EyePlaneS \
         gl_EyePlaneT gl_EyePlaneR gl_EyePlaneQ gl_ObjectPlaneS gl_ObjectPlaneT gl_ObjectPlaneR \
         gl_ObjectPlaneQ",
    ),
    ("mat3", "gl_NormalMatrix"),
    (
        "mat4",
        "gl_ModelViewMatrix gl_ModelViewMatrixInverse gl_ModelViewMatrixTranspose \
         gl_ModelViewMatrixInverseTranspose gl_ProjectionMatrix gl_ProjectionMatrixInverse \
         gl_ProjectionMatrixTranspose gl_ProjectionMatrixInverseTranspose \
         gl_ModelViewProjectionMatrix gl_ModelViewProjectionMatrixInverse \
         gl_ModelViewProjectionMatrixTranspose gl_ModelViewProjectionMatrixInverseTranspose",
    ),
    (
        "mat4[]",
        "gl_TextureMatrix gl_TextureMatrixInverse gl_TextureMatrixTranspose \
         gl_TextureMatrixInverseTranspose",
    ),
    ("gl_PerVertex[]", "gl_in gl_out"),
    ("gl_DepthRangeParameters", "gl_DepthRange"),
    ("gl_PointParameters", "gl_Point"),
    ("gl_MaterialParameters", "gl_FrontMaterial gl_BackMaterial"),
    ("gl_LightSourceParameters[]", "gl_LightSource"),
    ("gl_LightModelParameters", "gl_LightModel"),
    ("gl_LightModelProducts", "gl_FrontLightModelProduct gl_BackLightModelProduct"),
    ("gl_LightProducts[]", "gl_FrontLightProduct gl_BackLightProduct"),
    ("gl_FogParameters", "gl_Fog"),
];

/// The built-in functions by what they return. `*` is the widest of the arguments' types, and
/// `?` is worked out in [`function`].
const FUNCTIONS: &[(&str, &str)] = &[
    (
        "*",
        "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log \
         exp2 log2 sqrt inversesqrt floor trunc round roundEven ceil fract mod modf mix step \
         smoothstep fma cross normalize faceforward reflect refract matrixCompMult inverse dFdx \
         dFdy fwidth dFdxFine dFdyFine dFdxCoarse dFdyCoarse abs sign min max clamp not",
    ),
    (
        "?",
        "lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual isnan isinf \
         floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat transpose outerProduct \
         textureSize texture textureProj textureLod textureOffset texelFetch texelFetchOffset \
         textureProjOffset textureLodOffset textureProjLod textureGrad textureGradOffset \
         textureProjGrad",
    ),
    ("float", "length distance dot determinant noise1"),
    ("bool", "any all"),
    ("uint", "packUnorm2x16 packSnorm2x16 packHalf2x16 packUnorm4x8 packSnorm4x8"),
    ("vec2", "noise2 unpackUnorm2x16 unpackSnorm2x16 unpackHalf2x16 textureQueryLod"),
    ("vec3", "noise3"),
    (
        "vec4",
        "noise4 ftransform unpackUnorm4x8 unpackSnorm4x8 textureGather texture1D texture1DProj \
         texture1DLod texture1DProjLod texture2D texture2DProj texture2DLod texture2DProjLod \
         texture3D texture3DProj texture3DLod texture3DProjLod textureCube textureCubeLod \
         texture2DRect texture2DRectProj texture2DArray texture2DLodEXT textureCubeLodEXT \
         shadow1D shadow1DProj shadow1DLod shadow1DProjLod shadow2D shadow2DProj shadow2DLod \
         shadow2DProjLod shadow2DRect shadow2DRectProj",
    ),
    ("void", "EmitVertex EndPrimitive"),
];

const STRUCTS: Table = &[
    ("gl_DepthRangeParameters", "near far diff"),
    (
        "gl_PointParameters",
        "size sizeMin sizeMax fadeThresholdSize distanceConstantAttenuation \
         distanceLinearAttenuation distanceQuadraticAttenuation",
    ),
    ("gl_MaterialParameters", "emission ambient diffuse specular shininess"),
    (
        "gl_LightSourceParameters",
        "ambient diffuse specular position halfVector spotDirection spotExponent spotCutoff \
         spotCosCutoff constantAttenuation linearAttenuation quadraticAttenuation",
    ),
    ("gl_LightModelParameters", "ambient"),
    ("gl_LightModelProducts", "sceneColor"),
    ("gl_LightProducts", "ambient diffuse specular"),
    ("gl_FogParameters", "color density start end scale"),
];

type Table = &'static [(&'static str, &'static str)];

fn entries(table: Table) -> impl Iterator<Item = (&'static str, &'static str)> {
    table.iter().flat_map(|(ty, names)| names.split_whitespace().map(move |name| (name, *ty)))
}

fn look_up(name: &str) -> Option<&'static str> {
    use std::sync::LazyLock;
    static TYPES: LazyLock<rustc_hash::FxHashMap<&str, &str>> =
        LazyLock::new(|| entries(VARIABLES).chain(entries(FUNCTIONS)).collect());
    TYPES.get(name).copied()
}

pub fn variable_names() -> impl Iterator<Item = &'static str> {
    entries(VARIABLES).map(|(name, _)| name)
}

pub fn function_names() -> impl Iterator<Item = &'static str> {
    entries(FUNCTIONS).map(|(name, _)| name)
}

pub fn is_function(name: &str) -> bool {
    !name.starts_with("gl_") && look_up(name).is_some()
}

fn spelt(name: &str) -> Type {
    match name.strip_suffix("[]") {
        Some(element) => Type::Array(Box::new(spelt(element)), None),
        None => Type::named(name).unwrap_or_else(|| Type::Struct(name.into())),
    }
}

pub fn variable(name: &str) -> Option<Type> {
    look_up(name).filter(|_| name.starts_with("gl_")).map(spelt)
}

/// The names of a built-in struct's members. Any other name has none.
pub fn members(structure: &str) -> impl Iterator<Item = &'static str> {
    entries(STRUCTS).filter(move |(_, owner)| *owner == structure).map(|(name, _)| name)
}

/// A member of a built-in struct. Members of one name have one type in all of them.
pub fn member(name: &str) -> Type {
    match name {
        "ambient" | "diffuse" | "specular" | "emission" | "position" | "halfVector" | "color"
        | "sceneColor" => Type::VEC4,
        "spotDirection" => Type::VEC3,
        _ => variable(name).unwrap_or(Type::FLOAT),
    }
}

/// What the built-in function returns for arguments of these types.
pub fn function(name: &str, arguments: &[&Type]) -> Option<Type> {
    let returns = look_up(name).filter(|_| !name.starts_with("gl_"))?;
    Some(match (returns, name, arguments) {
        ("*" | "?", _, []) => Type::Unknown,
        ("*", ..) if arguments.contains(&&Type::Unknown) => Type::Unknown,
        ("*", ..) => {
            let widest = arguments.iter().max_by_key(|ty| ty.size())?;
            let base = arguments.iter().filter_map(|ty| ty.base()).max()?;
            let keeps_base = matches!(name, "abs" | "sign" | "min" | "max" | "clamp" | "not");
            widest.with_base(if keeps_base { base } else { base.max(Base::Float) })
        }
        (_, "transpose", [Type::Matrix { columns, rows }]) => {
            Type::Matrix { columns: *rows, rows: *columns }
        }
        (_, "outerProduct", [Type::Vector(_, rows), Type::Vector(_, columns)]) => {
            Type::Matrix { columns: *columns, rows: *rows }
        }
        (_, "textureSize", [Type::Opaque(sampler), ..]) => {
            let sides = if sampler.contains("1D") || sampler.contains("Buffer") { 1 } else { 2 };
            let layered = sampler.contains("3D") || sampler.contains("Array");
            Type::vector(Base::Int, sides + usize::from(layered))
        }
        ("?", _, [Type::Opaque(sampler), ..]) => match sampler.as_bytes() {
            _ if sampler.ends_with("Shadow") => Type::FLOAT,
            [b'i', ..] => Type::Vector(Base::Int, 4),
            [b'u', ..] => Type::Vector(Base::Uint, 4),
            _ => Type::VEC4,
        },
        (_, "floatBitsToInt", [value]) => value.with_base(Base::Int),
        (_, "floatBitsToUint", [value]) => value.with_base(Base::Uint),
        (_, "intBitsToFloat" | "uintBitsToFloat", [value]) => value.with_base(Base::Float),
        ("?", _, [value, ..]) => value.with_base(Base::Bool),
        _ => spelt(returns),
    })
}
