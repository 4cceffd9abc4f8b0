//! The programs that shaders are written for, and what each of them takes for granted.

use super::chunks::{self, Chunks};

/// One host's conventions.
#[derive(Debug)]
pub struct Host {
    pub name: &'static str,
    /// The function that a shader defines in place of `main`.
    pub entry: Option<&'static str>,
    /// A program that fits any of these is the host's. [`super::signs`] says how they are written.
    pub signs: &'static [&'static str],
    /// Its attributes and uniforms: a whole declaration where the host writes that for the shader,
    /// and otherwise a name. Each has a role as `--bind` spells it, or numbers, or `size of` a
    /// sampler. One with none of these is left to be guessed.
    pub inputs: &'static [(&'static str, &'static str)],
    /// The macros and functions that it puts before a shader. Each may use those above it.
    pub predefined: &'static [&'static str],
    /// What its own vertex shader writes to a varying, where the name does not say.
    pub varyings: &'static [(&'static str, &'static str)],
    /// What it keeps for `#include <name>`.
    pub chunks: Chunks,
    /// Whether its shaders run in WebGL, where every variable starts at zero.
    pub is_webgl: bool,
    /// Whether v is 0 at the top of an image, and not at the bottom as in OpenGL.
    pub v_runs_down: bool,
    /// Whether y points down in eye space, and the projection turns the picture over.
    pub y_runs_down: bool,
}

const NONE: Host = Host {
    name: "none",
    entry: None,
    signs: &[],
    inputs: &[],
    predefined: &[],
    varyings: &[],
    chunks: Chunks::NONE,
    is_webgl: false,
    v_runs_down: false,
    y_runs_down: false,
};

/// The first whose signs fit is taken, so those with the surest signs come first.
pub static HOSTS: [Host; 11] = [
    Host {
        name: "GameMaker",
        signs: &["!#version ?gm_Matrices|?gm_BaseTexture"],
        inputs: &[
            // These are indices into `gm_Matrices` there, and each stands for its element here.
            ("uniform mat4 MATRIX_WORLD", "model"),
            ("uniform mat4 MATRIX_VIEW", "view"),
            ("uniform mat4 MATRIX_PROJECTION", "projection"),
            ("uniform mat4 MATRIX_WORLD_VIEW", "model_view"),
            ("uniform mat4 MATRIX_WORLD_VIEW_PROJECTION", "model_view_projection"),
            ("uniform sampler2D gm_BaseTexture", "color_map"),
        ],
        v_runs_down: true,
        ..NONE
    },
    Host {
        name: "cocos2d",
        signs: &["!#version ?CC_PMatrix|?CC_MVPMatrix|?CC_Texture0|?CC_Time"],
        inputs: &[
            ("uniform mat4 CC_MVMatrix", "model_view"),
            // A sprite's vertices come in eye space, so this one may have to hold the view.
            ("uniform mat4 CC_PMatrix", ""),
            ("uniform mat4 CC_MVPMatrix", "model_view_projection"),
            ("uniform mat3 CC_NormalMatrix", "normal_matrix"),
            ("uniform float CC_Seconds", "time"),
            ("uniform vec4 CC_Random01", "0.3,0.6,0.2,0.9"),
            ("uniform sampler2D CC_Texture0", "color_map"),
            ("uniform sampler2D CC_Texture1", ""),
            ("uniform sampler2D CC_Texture2", ""),
            ("uniform sampler2D CC_Texture3", ""),
        ],
        predefined: &[
            "#define CC_Time (CC_Seconds * vec4(0.1, 1.0, 2.0, 4.0))",
            "#define CC_SinTime vec4(CC_Seconds / vec3(8.0, 4.0, 2.0), sin(CC_Seconds))",
            "#define CC_CosTime vec4(CC_Seconds / vec3(8.0, 4.0, 2.0), cos(CC_Seconds))",
        ],
        v_runs_down: true,
        ..NONE
    },
    Host {
        name: "three.js",
        signs: &[
            "!#version ?position gl_Position",
            "!#version ?modelViewMatrix|?modelMatrix|?viewMatrix|?projectionMatrix|?normalMatrix",
            "!#version ?cameraPosition|?isOrthographic|tDiffuse|?pc_fragColor",
            "!#version modelViewMatrix projectionMatrix position precision",
            "?linearToOutputTexel|?sRGBTransferOETF|?sRGBTransferEOTF",
        ],
        inputs: &[
            ("uniform mat4 modelMatrix", "model"),
            ("uniform mat4 modelViewMatrix", "model_view"),
            ("uniform mat4 projectionMatrix", "projection"),
            ("uniform mat4 viewMatrix", "view"),
            ("uniform mat3 normalMatrix", "normal_matrix"),
            ("uniform vec3 cameraPosition", "camera_position"),
            ("uniform bool isOrthographic", "0"),
            ("attribute vec3 position", "position"),
            ("attribute vec3 normal", "normal"),
            ("attribute vec2 uv", "uv"),
            ("attribute vec2 uv1", "uv"),
            ("attribute vec2 uv2", "uv"),
            ("attribute vec4 tangent", "tangent"),
            ("attribute vec3 color", "color"),
            ("attribute mat4 instanceMatrix", "identity"),
            ("attribute vec3 instanceColor", "1"),
            ("toneMappingExposure", "1"),
        ],
        predefined: &[
            "#define pc_fragColor gl_FragColor",
            "float luminance(vec3 c) { return 0.2126 * c.r + 0.7152 * c.g + 0.0722 * c.b; }",
            "vec4 LinearTransferOETF(vec4 c) { return c; }",
            "vec4 sRGBTransferOETF(vec4 c) {
    vec3 curve = 1.055 * pow(max(c.rgb, 0.0), vec3(1.0 / 2.4)) - 0.055;
    return vec4(mix(curve, 12.92 * c.rgb, step(c.rgb, vec3(0.0031308))), c.a);
}",
            "vec4 sRGBTransferEOTF(vec4 c) {
    vec3 curve = pow((max(c.rgb, 0.0) + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(curve, c.rgb / 12.92, step(c.rgb, vec3(0.04045))), c.a);
}",
            "vec4 linearToOutputTexel(vec4 c) { return sRGBTransferOETF(c); }",
        ],
        chunks: chunks::THREE,
        is_webgl: true,
        ..NONE
    },
    Host {
        name: "Processing",
        signs: &[
            "PROCESSING_COLOR_SHADER|PROCESSING_TEXTURE_SHADER|PROCESSING_LIGHT_SHADER",
            "PROCESSING_TEXLIGHT_SHADER|PROCESSING_POLYGON_SHADER",
            "vertTexCoord texOffset|texMatrix|texMap",
            "vertColor transform|transformMatrix modelview|modelviewMatrix",
        ],
        inputs: &[
            ("transform", "model_view_projection"),
            ("transformMatrix", "model_view_projection"),
            ("modelview", "model_view"),
            ("modelviewMatrix", "model_view"),
            ("projection", "projection"),
            ("projectionMatrix", "projection"),
            ("normalMatrix", "normal_matrix"),
            ("texMatrix", "identity"),
            ("texOffset", "image_texel"),
            ("resolution", "resolution"),
            ("lightCount", "1"),
            ("lightPosition", "light_position_eye"),
            ("lightNormal", "light_direction_eye"),
            ("lightAmbient", "0"),
            ("lightDiffuse", "light_color"),
            ("lightSpecular", "0"),
            ("lightFalloff", "1,0,0"),
            ("lightSpot", "0"),
            ("vertex", "position"),
            ("texCoord", "uv"),
        ],
        ..NONE
    },
    Host {
        name: "p5.js",
        signs: &[
            "precision aPosition aTexCoord uModelViewMatrix uProjectionMatrix",
            "precision aPosition aTexCoord vTexCoord|tex0 !mat4",
            "precision vTexCoord tex0 !gl_Position",
        ],
        inputs: &[
            ("aPosition", "position"),
            ("aTexCoord", "uv"),
            ("aNormal", "normal"),
            ("aVertexColor", "color"),
            ("uModelMatrix", "model"),
            ("uViewMatrix", "view"),
            ("uModelViewMatrix", "model_view"),
            ("uProjectionMatrix", "projection"),
            ("uModelViewProjectionMatrix", "model_view_projection"),
            ("uNormalMatrix", "normal_matrix"),
            ("uMaterialColor", "tint"),
            ("texelSize", "texel"),
            ("canvasSize", "resolution"),
        ],
        is_webgl: true,
        v_runs_down: true,
        y_runs_down: true,
        ..NONE
    },
    Host {
        name: "Babylon.js",
        signs: &["!#version worldViewProjection position precision", "textureSampler vUV"],
        inputs: &[
            ("world", "model"),
            ("view", "view"),
            ("projection", "projection"),
            ("worldView", "model_view"),
            ("viewProjection", "view_projection"),
            ("worldViewProjection", "model_view_projection"),
            ("cameraPosition", "camera_position"),
            ("vEyePosition", "camera_position"),
            ("visibility", "1"),
        ],
        predefined: &["#define glFragColor gl_FragColor"],
        chunks: chunks::BABYLON,
        is_webgl: true,
        ..NONE
    },
    Host {
        name: "raylib",
        signs: &[
            "colDiffuse|matModel|matNormal fragTexCoord|vertexPosition",
            "fragTexCoord texture0 fragColor",
        ],
        inputs: &[
            ("vertexPosition", "position"),
            ("vertexTexCoord", "uv"),
            ("vertexTexCoord2", "uv"),
            ("vertexNormal", "normal"),
            ("vertexTangent", "tangent"),
            ("vertexColor", "color"),
            ("instanceTransform", "identity"),
            ("mvp", "model_view_projection"),
            ("matModel", "model"),
            ("matView", "view"),
            ("matProjection", "projection"),
            ("matNormal", "normal_matrix_world"),
            ("colDiffuse", "tint"),
        ],
        v_runs_down: true,
        ..NONE
    },
    Host {
        name: "GLSL Sandbox",
        signs: &[
            "!gl_Position surfacePosition|surfaceSize precision !#version",
            "!gl_Position time mouse resolution precision !#version \
             !mouse/resolution !mouse.xy/resolution !mouse.x/resolution",
        ],
        inputs: &[
            ("time", "time"),
            ("mouse", "mouse_fraction"),
            ("resolution", "resolution"),
            ("surfaceSize", "aspect"),
        ],
        varyings: &[("surfacePosition", "($uv - 0.5) * vec2($resolution.x / $resolution.y, 1.0)")],
        is_webgl: true,
        ..NONE
    },
    Host {
        name: "Shadertoy",
        entry: Some("mainImage"),
        signs: &[
            "iResolution iMouse|iDate|iFrame|iTimeDelta|iChannelResolution",
            // Before `mainImage`, the site's shaders had a `main`, and so do many editors' today.
            "!#version ?iResolution|?iGlobalTime|?iTime|?iChannel0",
        ],
        inputs: &[
            ("uniform vec3 iResolution", "resolution"),
            ("uniform float iTime", "time"),
            ("uniform float iGlobalTime", "time"),
            ("uniform float iTimeDelta", "time_step"),
            ("uniform float iFrameRate", "frame_rate"),
            ("uniform int iFrame", "frame_number"),
            ("uniform vec4 iMouse", "mouse_drag"),
            ("uniform vec4 iDate", "date"),
            ("uniform float iSampleRate", "44100"),
            ("uniform float iChannelTime[4]", "time"),
            ("uniform vec3 iChannelResolution[4]", "size of iChannel"),
            ("uniform sampler2D iChannel0", ""),
            ("uniform sampler2D iChannel1", ""),
            ("uniform sampler2D iChannel2", ""),
            ("uniform sampler2D iChannel3", ""),
            // shadertoy-to-video-with-FBO has these for the buffers and for images.
            ("uniform sampler2D u_channel0", ""),
            ("uniform sampler2D u_channel1", ""),
            ("uniform sampler2D u_channel2", ""),
            ("uniform sampler2D u_channel3", ""),
            ("uniform sampler2D iTexture0", ""),
            ("uniform sampler2D iTexture1", ""),
            ("uniform sampler2D iTexture2", ""),
            ("uniform sampler2D iTexture3", ""),
        ],
        predefined: &["#define HW_PERFORMANCE 1"],
        is_webgl: true,
        ..NONE
    },
    Host {
        name: "glslViewer",
        signs: &[
            "MODEL_VERTEX_NORMAL|MODEL_VERTEX_TEXCOORD|MODEL_VERTEX_COLOR|MODEL_VERTEX_TANGENT",
            "GLSLVIEWER|u_tex0Resolution",
            "u_modelViewProjectionMatrix a_position v_position",
            "!gl_Position u_resolution gl_FragCoord",
            "!gl_Position u_delta|u_frame|u_date",
        ],
        inputs: &[
            ("u_resolution", "resolution"),
            ("u_time", "time"),
            ("u_delta", "time_step"),
            ("u_frame", "frame_number"),
            ("u_date", "date"),
            ("u_mouse", "mouse"),
            ("u_pixelDensity", "1"),
            ("u_view2d", "identity"),
            ("u_tex0Resolution", "size of u_tex0"),
            ("u_tex1Resolution", "size of u_tex1"),
            ("u_modelMatrix", "model"),
            ("u_viewMatrix", "view"),
            ("u_projectionMatrix", "projection"),
            ("u_modelViewProjectionMatrix", "model_view_projection"),
            ("u_inverseViewMatrix", "view_inverse"),
            ("u_inverseProjectionMatrix", "projection_inverse"),
            ("u_normalMatrix", "normal_matrix"),
            ("u_camera", "camera_position"),
            ("u_cameraTarget", "target"),
            ("u_cameraNearClip", "near"),
            ("u_cameraFarClip", "far"),
            ("u_light", "light_position"),
            ("u_lightColor", "light_color"),
            ("u_lightIntensity", "1"),
            ("u_lightFalloff", "-1"),
            ("u_lightMatrix", "shadow_matrix"),
        ],
        predefined: &[
            "#define GLSLVIEWER 350",
            "#define MODEL_VERTEX_NORMAL v_normal",
            "#define MODEL_VERTEX_TEXCOORD v_texcoord",
            "#define MODEL_VERTEX_COLOR v_color",
            "#define MODEL_VERTEX_TANGENT v_tangent",
        ],
        is_webgl: true,
        ..NONE
    },
    NONE,
];

impl Host {
    /// Takes `p5`, `p5.js` and `glsl-sandbox`, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        let plain = |name: &str| name.to_lowercase().replace(".js", "").replace([' ', '-'], "");
        HOSTS.iter().find(|host| plain(host.name) == plain(name))
    }

    /// What an attribute or a uniform means here.
    pub fn meaning(&self, name: &str) -> Option<&'static str> {
        let (_, meaning) = self.inputs.iter().find(|(input, _)| name_in(input) == name)?;
        Some(*meaning).filter(|meaning| !meaning.is_empty())
    }

    /// The inputs that it declares for a shader.
    pub fn declarations(&self) -> impl Iterator<Item = &'static str> {
        self.inputs.iter().map(|(input, _)| *input).filter(|input| input.contains(' '))
    }
}

/// `a`, for `uniform float a[4]` or for `a`.
pub fn name_in(input: &str) -> &str {
    input.split('[').next().and_then(|start| start.rsplit(' ').next()).unwrap_or_default()
}
