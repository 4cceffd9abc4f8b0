//! Stand-ins for the pieces of shader that three.js and Babylon.js keep for `#include <name>`.
//! They declare what the engine's piece does, for a scene with no fog, bones or instances.

const COMMON: &str = "\
#define PI 3.14159265359
#define PI2 (2.0 * PI)
#define PI_HALF (PI / 2.0)
#define RECIPROCAL_PI (1.0 / PI)
#define RECIPROCAL_PI2 (0.5 / PI)
#define EPSILON 0.000001
#ifndef saturate
#define saturate(x) clamp(x, 0.0, 1.0)
#endif
float pow2(float x) { return x * x; }
vec3 pow2(vec3 x) { return x * x; }
float pow3(float x) { return pow2(x) * x; }
float pow4(float x) { return pow2(pow2(x)); }
float max3(vec3 c) { return max(c.r, max(c.g, c.b)); }
float average(vec3 c) { return (c.r + c.g + c.b) / 3.0; }
float luminance(vec3 c) { return 0.2126 * c.r + 0.7152 * c.g + 0.0722 * c.b; }
float rand(vec2 p) { return fract(5113.7 * sin(91.3 * p.x + 47.9 * p.y)); }
vec3 transformDirection(vec3 d, mat4 m) { return normalize(vec3(m * vec4(d, 0.0))); }
vec3 inverseTransformDirection(vec3 d, mat4 m) { return normalize(vec3(vec4(d, 0.0) * m)); }";

const PACKING: &str = "\
vec3 packNormalToRGB(vec3 n) { return 0.5 + 0.5 * normalize(n); }
vec3 unpackRGBToNormal(vec3 c) { return 2.0 * (c - 0.5); }
vec4 packDepthToRGBA(float d) { return vec4(d, d, d, 1.0); }
float unpackRGBAToDepth(vec4 c) { return c.r; }
float viewZToOrthographicDepth(float z, float n, float f) { return (-z - n) / (f - n); }
float orthographicDepthToViewZ(float d, float n, float f) { return -mix(n, f, d); }
float viewZToPerspectiveDepth(float z, float n, float f) { return (1.0 + n / z) * f / (f - n); }
float perspectiveDepthToViewZ(float d, float n, float f) { return -1.0 / mix(1.0 / n, 1.0 / f, d); }";

const CHUNKS: [(&str, &str); 13] = [
    ("common", COMMON),
    ("packing", PACKING),
    ("begin_vertex", "vec3 transformed = position;"),
    ("beginnormal_vertex", "vec3 objectNormal = normal;"),
    ("defaultnormal_vertex", "vec3 transformedNormal = normalMatrix * objectNormal;"),
    ("normal_pars_vertex", "varying vec3 vNormal;"),
    ("normal_pars_fragment", "varying vec3 vNormal;"),
    ("normal_vertex", "vNormal = normalize(transformedNormal);"),
    (
        "project_vertex",
        "vec4 mvPosition = modelViewMatrix * vec4(transformed, 1.0);\n\
         gl_Position = projectionMatrix * mvPosition;",
    ),
    ("colorspace_fragment", "gl_FragColor.rgb = pow(max(gl_FragColor.rgb, 0.0), vec3(1.0 / 2.2));"),
    ("instancesDeclaration", "uniform mat4 world;"),
    ("instancesVertex", "mat4 finalWorld = world;"),
    (
        "sceneUboDeclaration",
        "uniform mat4 viewProjection, view, projection;\nuniform vec4 vEyePosition;",
    ),
];

/// The text for an include that is no file. An engine's other pieces are for features that are
/// off, and come to nothing.
pub fn named(name: &str) -> Option<&'static str> {
    let endings = ["_vertex", "_fragment", "Vertex", "Fragment", "Declaration"];
    let chunk = CHUNKS.iter().find(|(known, _)| *known == name).map(|(_, text)| *text);
    chunk.or(endings.iter().any(|ending| name.ends_with(ending)).then_some(""))
}
