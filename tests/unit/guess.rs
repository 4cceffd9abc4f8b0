//! What the guesser makes of each name and each use. Nothing here needs OpenGL.

use super::*;
use crate::gl::Type;
use crate::tools::bind::open::{OpenUniform, first_value};
use crate::tools::glsl::Stage;

const FLAT: &str = "void main() { uv = texcoord; gl_Position = vec4(position, 1); }";
const LIT: &str = "uniform mat4 mvp; uniform vec3 lightPos; in vec3 normal; out float lit;
    void main() { uv = texcoord; lit = dot(normal, normalize(lightPos - position));
    gl_Position = mvp * vec4(position, 1); }";

fn variable(declaration: &str) -> Variable {
    let (ty, name) = declaration.split_once(' ').unwrap();
    let ty = match (ty, ty.chars().last().and_then(|last| last.to_digit(10))) {
        ("sampler2D", _) => Type::new(Scalar::Sampler(glow::SAMPLER_2D), 1, 1),
        ("int", _) => Type::new(Scalar::Int, 1, 1),
        ("bool", _) => Type::new(Scalar::Bool, 1, 1),
        ("mat4", _) => Type::new(Scalar::Float, 4, 4),
        (_, rows) => Type::new(Scalar::Float, 1, rows.unwrap_or(1) as usize),
    };
    Variable { name: name.into(), ty, len: 1 }
}

/// The role of the uniform that is declared, and the values to try if it is open. In `code`, `$`
/// stands for its name, and `image` is a sampler.
fn guess(vertex: &str, declaration: &str, code: &str) -> (String, Option<Vec<f64>>) {
    let uniform = variable(declaration);
    let code = code.replace('$', &uniform.name);
    let shaders = [
        (Stage::Vertex, format!("in vec3 position; in vec2 texcoord; out vec2 uv; {vertex}")),
        (
            Stage::Fragment,
            format!(
                "in vec2 uv; in float lit; out vec4 c; uniform sampler2D image;
                uniform {declaration}; void main() {{ {code} }}"
            ),
        ),
    ]
    .map(|(stage, text)| Shader::new("a", stage, format!("#version 330\n{text}")));
    assert!(shaders.iter().all(|shader| shader.syntax().is_some()), "{code}");
    let used = |declarations: &[&str]| {
        let all = declarations.iter().map(|declaration| variable(declaration));
        all.filter(|it| vertex.contains(&it.name) || code.contains(&it.name)).collect::<Vec<_>>()
    };
    let attributes = used(&["vec3 position", "vec2 texcoord", "vec3 normal"]);
    let mut uniforms = used(&["mat4 mvp", "vec3 lightPos", "sampler2D image"]);
    uniforms.push(uniform.clone());
    let mut guesser = Guesser::new(&shaders, &attributes, &uniforms, &[], None);
    guesser.each_uniform(first_value);
    let role = guesser.guess(&uniform.name).unwrap().0.to_string();
    (role, OpenUniform::of(&guesser, &uniform).map(|open| open.values))
}

#[test]
fn what_divides_a_place_on_a_lit_surface_is_not_the_resolution() {
    let code = "c = vec4(lit * fract(vec2(3) / $), 0, 1);";
    assert_ne!(guess(LIT, "vec2 BrickSize", code).0, "resolution");
    let code = "c = vec4(lit * gl_FragCoord.xy / $, 0, 1);";
    assert_eq!(guess(LIT, "vec2 k", code).0, "resolution");
}

#[test]
fn a_dot_product_says_which_way_a_light_points_whatever_reflect_says() {
    let vertex = "uniform vec3 sun; in vec3 normal; out float lit; void main() {
        vec3 l = -sun; lit = -reflect(l, normal).z + dot(normal, l); gl_Position = vec4(position, 1); }";
    assert_eq!(guess(vertex, "vec3 sun", "c = vec4(lit); $;").0, "light_direction");
}

#[test]
fn a_name_says_what_a_uniform_is() {
    for (expected, declarations) in [
        ("time", "float u_time, float elapsedSeconds"),
        ("milliseconds", "float millis"),
        ("frame", "int frameCount"),
        ("time_step", "float deltaTime, float dt"),
        ("frame_rate", "float frameRate"),
        ("date", "vec4 date"),
        ("width", "float screenWidth, float resolution, float u_viewport_w"),
        ("height", "float windowHeight, float resolutionY"),
        ("aspect", "float aspectRatio"),
        ("resolution", "vec2 screenSize, vec2 uResolution, vec2 canvas"),
        ("texel", "vec2 texelSize, vec2 inverseScreenSize, float invWidth"),
        ("mouse_fraction", "vec2 mouse"),
        ("near", "float zNear"),
        ("far", "float far_plane"),
        ("to the scale of the scene", "float fogStart, float fogDensity, float quadratic"),
        ("camera_position", "vec3 viewPos, vec3 eye, vec3 u_camera_position"),
        ("camera_up", "vec3 cameraUp"),
        ("target", "vec3 lookAt"),
        ("light_color", "vec3 sunColor, float lightIntensity, vec3 ambient, vec3 Ld"),
        ("diffuse", "vec3 Kd, vec4 baseColorFactor, vec3 albedo, vec3 objectColor"),
        ("specular", "vec3 specularColor, vec3 Ks"),
        ("emission", "vec3 emissiveFactor"),
        ("shininess", "float shininess, float specularPower"),
        ("opacity", "float alpha"),
        ("roughness", "float roughnessFactor"),
        ("metallic", "float metalness"),
        ("unlit", "bool unlit"),
        ("2.2", "float gamma"),
        ("0.2", "float ambientStrength"),
        ("1.5", "float ior, float refractiveIndex"),
        ("0.005", "float shadowBias"),
        ("1", "int numLights, float exposure, float pixelRatio"),
        ("0", "float startTime, bool flipY, bool disableFog, float lod"),
        ("0,0,0,1", "vec4 clipPlane"),
        ("0.45,0.55,0.7", "vec3 fogColor"),
    ] {
        for declaration in declarations.split(", ") {
            let guess = guess(FLAT, declaration, "c = vec4(0); $;");
            assert_eq!(guess, (expected.into(), None), "{declaration}");
        }
    }
}

#[test]
fn a_name_says_what_a_sampler_reads() {
    for (expected, names) in [
        ("color_map", "tex d_tex albedoMap p3d_Texture0 gAlbedoSpec screenTexture"),
        ("normal_map", "normalMap u_bump n_tex"),
        ("position_buffer", "gPosition p_tex"),
        ("depth_buffer", "tDepth"),
        ("specular_map", "texture_specular1 specularColorMap"),
        ("height_map", "dispMap"),
        ("opacity_map", "alphaMap texture_opacity map_d"),
        ("emission_map", "emissiveMap emissiveColorTexture map_Ke"),
        ("roughness_map", "roughnessMap map_Pr"),
        ("metallic_map", "metalnessMap map_Pm"),
        ("metallic_roughness_map", "metallicRoughnessTexture ormMap"),
        ("occlusion_map", "aoMap"),
        ("noise", "perlinTex u_mask"),
        ("sky", "equirectangularMap"),
        ("ramp", "lut"),
    ] {
        for name in names.split(' ') {
            let (role, _) = guess(FLAT, &format!("sampler2D {name}"), "c = texture($, uv);");
            assert_eq!(role, expected, "{name}");
        }
    }
}

#[test]
fn a_use_gives_a_first_value() {
    for (declaration, code, expected) in [
        ("float k", "c = mix(vec4(0), vec4(1), $);", "0.5"),
        ("float k", "c = mix(vec4(0), vec4(1), uv.x * $);", "1"),
        ("float k", "c = mix(vec4(0), vec4(1), (uv.x + $) * gl_FragCoord.y);", "0.1"),
        ("float lineWidth", "c = vec4(uv.x + $);", "0.01"),
        ("float innerEdge", "c = vec4(uv.x < $);", "0.25"),
        ("float outerEdge", "c = vec4(uv.x < $);", "0.75"),
        ("float bands", "c = vec4(uv.x * $);", "5"),
        ("float tiling", "c = vec4(uv.x * $);", "2"),
        ("float k", "c = vec4(pow(uv.x, $));", "2"),
        ("float k", "c = vec4(smoothstep($, 1.0, uv.x));", "0.25"),
        ("float k", "c = (texture(image, uv) + $) * 1.2;", "0.1"),
        ("float k", "c = texture(image, uv) * $;", "0.7"),
        ("float k", "c = texture(image, uv + vec2($, 0));", "0.01"),
        ("float k", "c = texture(image, floor(uv * $) / $);", "20"),
        ("float k", "c = texture(image, floor(uv / $) * $);", "0.03"),
        ("float k", "c = texture(image, uv - mod(uv, $));", "0.03"),
        ("float k", "float d = 1.0 / $; c = texture(image, floor(uv / d) * d);", "20"),
        ("float k", "vec2 d = 1.0 / textureSize(image, 0); c = texture(image, uv + d * $);", "2"),
        ("float k", "vec2 d = $ / textureSize(image, 0); c = texture(image, uv + d);", "2"),
        ("float k", "c = vec4(sin(length(uv) * $));", "20"),
        ("float time", "c = vec4(sin($ * 0.001));", "milliseconds"),
        ("float t", "c = vec4(uv.x + $);", "time"),
        ("vec2 center", "c = vec4(distance(gl_FragCoord.xy, $));", "middle"),
        ("vec2 center", "c = vec4(distance(uv, $));", "0.5"),
        ("float centerX", "c = vec4(uv.x - $);", "0.5"),
        ("float shininess", "c = vec4(exp(-acos(uv.x) / $));", "roughness"),
        ("float k", "c = vec4(gl_FragCoord.x < $);", "100"),
        ("float k", "c = texture(image, uv) + texture(image, uv + (uv - 0.5) * $);", "0.01"),
        ("float k", "c = vec4(fract(uv * $), 0, 1);", "20"),
        ("vec2 brickSize", "c = vec4(fract(uv / $), 0, 1);", "0.2"),
        ("float k", "c = vec4(mod(gl_FragCoord.x, $));", "8"),
        ("float threshold1", "c = vec4(ceil(gl_FragCoord.z - $));", "0.25"),
        ("int maxSteps", "for (int i = 0; i < 99; i++) { if (i >= $) break; c += 0.1; }", "64"),
        ("int maxIterations", "for (int i = 0; i < $ && c.x < 1.0; i++) c += 0.1;", "64"),
        ("float ratio", "c = vec4(uv.x * $);", "aspect"),
        ("float alpha", "c = mix(texture(image, uv), vec4(1), $);", "0.5"),
        ("float attenuation", "c = texture(image, uv) * $;", "0.7"),
        ("int width", "for (int i = 0; i < $; i++) c += 1.0 / $;", "4"),
        ("mat4 viewportMatrix", "c = $ * vec4(uv, 0, 1);", "viewport_matrix"),
        ("vec4 inputClamp", "c = texture(image, clamp(uv, $.xy, $.zw));", "0,0,1,1"),
        ("float k", "if ($ == 3.0) c = vec4(1);", "3"),
        ("int k", "for (int i = 0; i < $; i++) c += 0.1;", "4"),
        ("vec4 diffuse", "c = texture(image, uv) + $;", "0"),
        ("vec4 diffuse", "c = texture(image, uv) * $ + 0.1;", "diffuse"),
        ("vec2 k", "c = vec4(gl_FragCoord.xy / $, 0, 1);", "resolution"),
        ("vec2 size", "c = vec4(gl_FragCoord.xy / $, uv / $);", "resolution"),
        ("vec2 u_mouse", "c = vec4(uv * ($ * 2.0 - 1.0), 0, 1);", "mouse_fraction"),
        ("vec2 u_mouse", "c = vec4(distance(uv, $));", "mouse_fraction"),
        ("vec2 u_mouse", "c = vec4(distance(gl_FragCoord.xy, $));", "mouse"),
        ("vec2 u_mouse", "c = vec4(uv + $ / 500.0, 0, 1);", "mouse"),
        ("sampler2D layer", "c = mix(texture(image, uv), vec4(0), texture($, uv).r);", "noise"),
        (
            "sampler2D layer",
            "float w = texture($, uv).r; c = texture(image, uv) * w + texture(image, uv.yx) * (1.0 - w);",
            "noise",
        ),
        ("sampler2D layer", "c = mix(texture(image, uv), texture($, uv), 0.5);", "second_image"),
        ("vec2 resolution", "c = texture(image, uv + $);", "texel"),
        ("vec2 resolution", "c = texture(image, uv) + (uv * $ - 0.5 * $).x;", "resolution"),
        ("float width", "c = texture(image, uv + 1.0 / $);", "width"),
        // Each holds a word for a side of the picture, and says more.
        ("float textureScaleX", "c = vec4(uv.x * $);", "1"),
        ("float maxHeight", "c = vec4(uv.y / $);", "1"),
    ] {
        assert_eq!(guess(FLAT, declaration, code).0, expected, "{declaration}: {code}");
    }
}

#[test]
fn a_switch_has_the_cases_that_it_is_tested_for() {
    let modes = "switch ($) { case 2: c = vec4(lit); break; case 5: c = vec4(1); }";
    for (vertex, declaration, code, first, cases) in [
        (FLAT, "bool k", "if ($) c = vec4(1);", "1", &[0.0, 1.0][..]),
        (FLAT, "float k", "if ($ > 0.5) c = vec4(1);", "1", &[0.0, 1.0]),
        (FLAT, "vec2 k", "if ($.x != 1) c = vec4(1);", "1", &[0.0, 1.0]),
        (FLAT, "int k", modes, "2", &[0.0, 2.0, 5.0]),
        (LIT, "int k", modes, "0", &[0.0, 2.0, 5.0]),
        (LIT, "int shadow_mode", modes, "2", &[0.0, 2.0, 5.0]),
    ] {
        assert_eq!(guess(vertex, declaration, code), (first.into(), Some(cases.into())), "{code}");
    }
}

#[test]
fn no_value_is_tried_that_could_make_a_loop_longer() {
    for (code, is_open) in [
        ("for (int i = 0; i < int($); i++) c += 0.1;", false),
        ("for (float t = 0.0; t < 1.0; t += $) c += 0.1;", false),
        ("float t = 0.0; while (t < 1.0) { t += 2.0 * $; c += 0.1; }", false),
        ("float t = 1.0; do { t *= $; c += t; } while (t > 0.1);", false),
        ("while (true) { c += $; if (c.x > 1.0) break; }", false),
        ("for (int i = 0; i < 8; i++) c += $;", true),
        ("for (int i = 0; i < 8 && c.x < 1.0; i++) c += $;", true),
    ] {
        assert_eq!(guess(FLAT, "float k", code).1.is_some(), is_open, "{code}");
    }
}

#[test]
fn a_use_settles_a_name_that_has_two_meanings() {
    let cone = "c = vec4(smoothstep($.y, $.x, lit));";
    let edges = [8.0, 11.0].map(|degrees: f64| degrees.to_radians().cos());
    assert_eq!(guess(LIT, "vec2 spotCutoff", cone).0, Role::constant(&edges).to_string());
    assert_eq!(guess(LIT, "float spotPower", "c = vec4(pow(lit, $));").0, "shininess");
    assert_eq!(guess(LIT, "float spotPower", "c = vec4(lit * $);").0, "light_color");
    assert_eq!(guess(LIT, "float glossiness", "c = vec4(lit * $);").0, "1");
    assert_eq!(guess(LIT, "mat4 invMatrix", "c = $ * vec4(lit);").0, "model_inverse");
}

#[test]
fn a_letter_before_a_term_of_the_lighting_says_whose_it_is() {
    let code = "c = vec4(lit * $, 1);";
    assert_eq!(guess(LIT, "vec3 Kdiff", code).0, "diffuse");
    assert_eq!(guess(LIT, "vec3 Kspec", code).0, "specular");
    assert_eq!(guess(LIT, "vec3 Ldiff", code).0, "light_color");
}

#[test]
fn a_mix_that_is_written_out_starts_half_way() {
    let code = "c = lit * ((1.0 - $) * texture(image, uv) + $ * texture(image, uv.yx));";
    assert_eq!(guess(LIT, "float k", code).0, "0.5");
}
