//! What a shader may leave out because its engine fills it in: the version line, the engine's own
//! names, and Shadertoy's `main`.

use rustc_hash::FxHashSet;

use super::syntax::{
    Expr, ExprKind, Syntax, Token, TokenKind, Type, directives, tokens, with_depth,
};
use super::{Shader, Stage, Version, features};

const SHADERTOY: &[&str] = &[
    "uniform vec3 iResolution",
    "uniform float iTime",
    "uniform float iGlobalTime",
    "uniform float iTimeDelta",
    "uniform float iFrameRate",
    "uniform int iFrame",
    "uniform vec4 iMouse",
    "uniform vec4 iDate",
    "uniform float iSampleRate",
    "uniform float iChannelTime[4]",
    "uniform vec3 iChannelResolution[4]",
    "uniform sampler2D iChannel0",
    "uniform sampler2D iChannel1",
    "uniform sampler2D iChannel2",
    "uniform sampler2D iChannel3",
];

const THREE: &[&str] = &[
    "uniform mat4 modelMatrix",
    "uniform mat4 modelViewMatrix",
    "uniform mat4 projectionMatrix",
    "uniform mat4 viewMatrix",
    "uniform mat3 normalMatrix",
    "uniform vec3 cameraPosition",
    "uniform bool isOrthographic",
    "attribute vec3 position",
    "attribute vec3 normal",
    "attribute vec2 uv",
    "attribute vec4 tangent",
    "attribute vec3 color",
    "attribute mat4 instanceMatrix",
    "attribute vec3 instanceColor",
];

/// The functions that three.js puts before every fragment shader.
const THREE_FUNCTIONS: [(&str, &str); 2] = [
    ("luminance", "float luminance(vec3 c) { return 0.2126 * c.r + 0.7152 * c.g + 0.0722 * c.b; }"),
    (
        "sRGBTransferOETF",
        "vec4 sRGBTransferOETF(vec4 c) { return vec4(pow(max(c.rgb, 0.0), vec3(1.0 / 2.2)), c.a); }",
    ),
];

/// The macros by which glslViewer tells a shader what the mesh has.
const GLSL_VIEWER: [&str; 4] =
    ["MODEL_VERTEX_NORMAL", "MODEL_VERTEX_TEXCOORD", "MODEL_VERTEX_COLOR", "MODEL_VERTEX_TANGENT"];

/// The blank line ends a last comment that ends in a backslash.
const SHADERTOY_MAIN: &str = "

out vec4 shadertoy_color;
void main() {
    vec4 color = vec4(0.0);
    mainImage(color, gl_FragCoord.xy);
    shadertoy_color = vec4(color.rgb, 1.0);
}
";

/// Whether the shader defines a function of this name, as in `void main(`.
pub fn defines(tokens: &[Token], function: &str) -> bool {
    let is_written = |token: &&Token| token.kind != TokenKind::Comment;
    (0..tokens.len()).filter(|&index| tokens[index].text == function).any(|index| {
        let (before, after) =
            (tokens[..index].iter().rfind(is_written), tokens[index + 1..].iter().find(is_written));
        before.is_some_and(|ty| Type::named(ty.text).is_some())
            && after.is_some_and(|open| open.text == "(")
    })
}

/// What the other files of the program decide for a shader.
#[derive(Clone, Copy)]
pub struct ProgramInfo {
    /// The version that one of them states.
    pub version: Option<Version>,
    /// Whether any file of this stage has a `main`.
    pub has_main: bool,
    /// Whether any has a name that only three.js uses.
    pub is_three: bool,
}

/// The shader with all that it takes for granted written out. Adds a phrase to `done` for each.
pub fn complete(
    shader: &Shader,
    tokens: &[Token],
    program: ProgramInfo,
    done: &mut Vec<String>,
) -> Shader {
    let words = tokens.iter().filter(|token| token.kind == TokenKind::Word);
    let words: FxHashSet<_> = words.map(|token| token.text).collect();
    let stated = Version::in_tokens(tokens);
    let shadertoy = !program.has_main && defines(tokens, "mainImage");
    let version = stated.unwrap_or_else(|| match program.version {
        // ES and desktop stages do not link together.
        Some(version) if version.es => version,
        _ => features::version_for(shader, tokens, shadertoy),
    });
    let mut edits = Vec::new();
    if stated.is_none() && version != Version::DEFAULT {
        edits.push((0..0, format!("{version}\n")));
        done.push(format!("added {version}"));
    }
    if stated.is_none() && !version.es {
        // Derivatives are an extension in WebGL 1 only.
        let derivatives = directives(tokens).filter(|d| d.word(0) == "GL_OES_standard_derivatives");
        for directive in derivatives.filter(|directive| directive.name == "extension") {
            edits.push((directive.span.start..directive.span.start, "// ".into()));
            done.push("left out a WebGL extension that desktop GLSL has built in".into());
        }
    }
    let is_defined =
        |name| directives(tokens).any(|line| line.name == "define" && line.word(0) == name);
    let macros: Vec<_> =
        GLSL_VIEWER.into_iter().filter(|name| words.contains(name) && !is_defined(*name)).collect();
    if !macros.is_empty() {
        let at = after_extensions(&shader.text, tokens);
        edits.push((at..at, macros.iter().map(|name| format!("#define {name}\n")).collect()));
        done.push(format!("defined glslViewer's {}", macros.join(", ")));
    }
    let engines = [("Shadertoy", SHADERTOY, shadertoy), ("three.js", THREE, stated.is_none())];
    for (engine, declarations, _) in engines.into_iter().filter(|engine| engine.2) {
        let missing = undeclared(shader, tokens, &words, declarations);
        // `color` or `uv` alone is more likely a slip than a sign of three.js.
        if missing.iter().all(|line| line.starts_with("attribute") && name_in(line) != "position") {
            continue;
        }
        let header: String =
            missing.iter().map(|line| spell(&with_sampler_type(shader, line), version)).collect();
        let at = after_extensions(&shader.text, tokens);
        edits.push((at..at, header));
        let names: Vec<_> = missing.iter().map(|line| name_in(line)).collect();
        done.push(format!("declared {engine}'s {}", names.join(", ")));
    }
    for (name, function) in THREE_FUNCTIONS.iter().filter(|_| program.is_three && !version.es) {
        let is_called = tokens.windows(2).any(|pair| [pair[0].text, pair[1].text] == [name, "("]);
        if is_called && !defines(tokens, name) {
            let at = after_extensions(&shader.text, tokens);
            edits.push((at..at, format!("{function}\n")));
            done.push(format!("defined three.js's {name}"));
        }
    }
    if shadertoy {
        let main = match version.has_in_out() {
            true => SHADERTOY_MAIN.into(),
            false => (SHADERTOY_MAIN.replace("out vec4 shadertoy_color;\n", ""))
                .replace("shadertoy_color", "gl_FragColor"),
        };
        edits.push((shader.text.len()..shader.text.len(), main));
        done.push("added a main that calls mainImage".into());
    }
    if edits.is_empty() { shader.clone() } else { shader.edited(edits) }
}

/// The names that [`complete`] would have declared for this shader, had it used them.
pub fn engine_names(shader: &Shader, syntax: &Syntax) -> Vec<&'static str> {
    let was_added = |offset| shader.origin(offset).is_none();
    let has_header = syntax.globals().any(|global| was_added(global.name_span.start));
    let tokens = tokens(&shader.text);
    let states_version =
        directives(&tokens).any(|line| line.name == "version" && !was_added(line.span.start));
    let lines = match syntax.function("mainImage") {
        Some(_) => SHADERTOY,
        None if states_version => &[],
        None => THREE,
    };
    let is_available = |line: &&&str| {
        line.starts_with("uniform")
            || shader.stage == Stage::Vertex && (has_header || name_in(line) == "position")
    };
    lines.iter().filter(is_available).map(|line| name_in(line)).collect()
}

fn name_in(declaration: &str) -> &str {
    declaration.split([' ', '[']).nth(2).unwrap_or_default()
}

/// On Shadertoy a menu makes a channel a cube map. Here a lookup by direction does.
fn with_sampler_type(shader: &Shader, declaration: &str) -> String {
    let by_direction = |expr: &Expr| match &expr.kind {
        ExprKind::Call { name, arguments, .. }
            if matches!(&**name, "texture" | "textureLod" | "textureCube") =>
        {
            matches!(&arguments[..], [sampler, at, ..] if sampler.name() == Some(name_in(declaration)) && at.ty == Type::VEC3)
        }
        _ => false,
    };
    let is_cube = declaration.contains("sampler2D")
        && shader.syntax().is_some_and(|syntax| syntax.expressions().any(by_direction));
    if is_cube { declaration.replace("sampler2D", "samplerCube") } else { declaration.into() }
}

fn spell(declaration: &str, version: Version) -> String {
    let (storage, rest) = declaration.split_once(' ').unwrap_or_default();
    let storage = if storage == "attribute" && version.has_in_out() { "in" } else { storage };
    let precision = if version.es && !rest.starts_with("bool") { " highp" } else { "" };
    format!("{storage}{precision} {rest};\n")
}

/// Those of an engine's declarations whose names the shader uses and does not declare.
fn undeclared(
    shader: &Shader,
    tokens: &[Token],
    words: &FxHashSet<&str>,
    declarations: &[&'static str],
) -> Vec<&'static str> {
    let mut lines = declarations.to_vec();
    lines.retain(|line| words.contains(name_in(line)));
    lines.retain(|line| shader.stage == Stage::Vertex || line.starts_with("uniform"));
    if lines.is_empty() {
        return lines;
    }
    // Only a name that follows a type or a comma in a list can be declared. That much spares a
    // long Shadertoy shader a parse, since those names are seldom anything else.
    let mut declared = FxHashSet::default();
    for ((token, depth), next) in with_depth(tokens, "(").zip(tokens.iter().skip(1)) {
        if token.kind == TokenKind::Word && token.text != "return"
            || token.text == "," && depth == 0
        {
            declared.insert(next.text);
        }
    }
    if declarations == SHADERTOY && !lines.iter().any(|line| declared.contains(name_in(line))) {
        return lines;
    }
    // The tree knows scopes.
    let modern = Shader::new("", shader.stage, format!("#version 330\n{}", shader.text));
    if let Some(syntax) = shader.syntax().or_else(|| modern.syntax()) {
        let free = syntax.expressions().filter_map(|expr| match &expr.kind {
            ExprKind::Variable { name, id: None } => Some(name.as_str()),
            _ => None,
        });
        let free: FxHashSet<_> = free.collect();
        lines.retain(|line| free.contains(name_in(line)));
    } else {
        lines.retain(|line| !declared.contains(name_in(line)));
    }
    lines
}

/// The start of the first line where a declaration may stand: after `#version` and `#extension`,
/// and outside any `#if`.
pub fn after_extensions(text: &str, tokens: &[Token]) -> usize {
    let (mut end, mut depth, mut pending) = (None, 0usize, false);
    let code = tokens.iter().find(|token| token.is_code()).map_or(text.len(), |token| token.start);
    for directive in directives(tokens) {
        match directive.name {
            "if" | "ifdef" | "ifndef" => depth += 1,
            "endif" => depth = depth.saturating_sub(1),
            "version" => pending = true,
            "extension" => pending |= depth > 0 || directive.span.start < code || end.is_none(),
            _ => {}
        }
        if pending && depth == 0 {
            (end, pending) = (Some(directive.span.end), false);
        }
    }
    end.map_or(0, |end| text[end..].find('\n').map_or(text.len(), |at| end + at + 1))
}
