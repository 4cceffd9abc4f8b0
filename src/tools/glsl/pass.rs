//! What a shader needs as one pass of several: the text that its host puts before it, and the
//! directives of VS Code's shader-toy, which no driver knows.

use rustc_hash::FxHashSet;

use super::dialect::{Host, after_extensions, defines};
use super::preprocess::{Expanded, Preprocessor};
use super::syntax::{Span, Token, TokenKind, directives, tokens, words};
use super::upgrade::LEAD as STARTS_AS;
use super::{Shader, Source, Version, included_name};

/// What a host adds to the file of one pass.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prelude {
    /// Macros and declarations.
    pub lines: Vec<String>,
    /// Shadertoy's Common tab.
    pub common: Vec<Source>,
    /// Whether `mainImage` writes to a buffer, which keeps its alpha.
    pub is_buffer: bool,
    /// Whether its host declares Shadertoy's inputs even beside a `main`, as VS Code's shader-toy does.
    pub is_hosted: bool,
}

/// The inputs that the extension has beyond Shadertoy's.
const MORE_INPUTS: [&str; 8] = [
    "uniform sampler2D iChannel4",
    "uniform sampler2D iChannel5",
    "uniform sampler2D iChannel6",
    "uniform sampler2D iChannel7",
    "uniform sampler2D iChannel8",
    "uniform sampler2D iChannel9",
    "const vec4 iMouseButton = vec4(0.0)",
    "const mat4 iViewMatrix = mat4(1.0)",
];

/// The lines that are the extension's directives. Their URLs would read as comments.
pub fn editor_lines(text: &str) -> Vec<Span> {
    const NAMES: [&str; 6] = [
        "iChannel",
        "iUniform",
        "iVertex",
        "iKeyboard",
        "iFirstPersonControls",
        "StrictCompatibility",
    ];
    let is_one = |line: &str| {
        let name = line.trim_start().strip_prefix('#').unwrap_or_default();
        NAMES.iter().any(|start| name.starts_with(start))
    };
    if !text.lines().any(is_one) {
        return Vec::new();
    }
    let tokens = tokens(text);
    let starts = directives(&tokens).map(|directive| directive.span.start);
    let lines = starts.map(|at| at..at + text[at..].lines().next().map_or(0, str::len));
    lines.filter(|line| is_one(&text[line.clone()])).collect()
}

/// The shader with `lines` and then each of `common` before its own code.
pub(super) fn with_prelude(mut shader: Shader, lines: &[String], common: Vec<Shader>) -> Shader {
    if lines.is_empty() && common.is_empty() {
        return shader;
    }
    for part in common.into_iter().rev() {
        let at = after_extensions(&shader.text, &tokens(&shader.text));
        let first_line = shader.text[..at].matches('\n').count();
        shader = shader.edited([(at..at, format!("{}\n", part.text))]);
        shader.origins[first_line..].iter_mut().zip(part.origins).for_each(|(to, it)| *to = it);
    }
    let at = after_extensions(&shader.text, &tokens(&shader.text));
    shader.edited([(at..at, lines.iter().map(|line| format!("{line}\n")).collect())])
}

/// The shader with GLSL in place of the extension's directives. Adds a phrase to `done`.
pub(super) fn without_editor_lines(
    shader: Shader,
    is_hosted: bool,
    done: &mut Vec<String>,
) -> Shader {
    let lines = editor_lines(&shader.text);
    let Some(host) = Host::named("Shadertoy").filter(|_| is_hosted || !lines.is_empty()) else {
        return shader;
    };
    done.extend((!lines.is_empty()).then(|| "read it as VS Code's shader-toy does".into()));
    let (tokens, words) = (tokens(&shader.text), words(&shader.text));
    let is_es = Version::in_tokens(&tokens).is_some_and(|version| version.es);
    let has = |wanted: &str| lines.iter().any(|line| shader.text[line.clone()].contains(wanted));

    // The extension declares its inputs for a shader with a `main` of its own too.
    let live = live_tokens(&tokens);
    let has_main = defines(&live, "main");
    let (mut header, mut declared) = (String::new(), Vec::new());
    for declaration in host.declarations().filter(|_| has_main).chain(MORE_INPUTS) {
        let name = declaration.split([' ', '[']).nth(2).unwrap_or_default();
        if words.contains(name) && !is_declared(&live, name) {
            let ty = if has(&format!("{name}::Type")) && has("CubeMap") { "Cube" } else { "2D" };
            header += &format!("{};\n", with_precision(&declaration.replace("2D", ty), is_es));
            declared.push(name);
        }
    }
    done.extend((!declared.is_empty()).then(|| format!("declared {}", declared.join(", "))));
    let is_keyboard = |line: &&Span| shader.text[(*line).clone()].contains("#iKeyboard");
    if lines.iter().filter(is_keyboard).take(32).any(|line| is_live(&shader.text, line.end)) {
        let tests = ["Pressed", "Released", "Down", "Toggled"];
        header.extend(tests.map(|it| format!("bool isKey{it}(int key) {{ return false; }}\n")));
        let mut keys: Vec<_> = words.iter().filter(|word| word.starts_with("Key_")).collect();
        keys.retain(|key| !is_declared(&live, key));
        keys.sort();
        header.extend(keys.iter().zip(1..).map(|(key, n)| format!("const int {key} = {n};\n")));
    }
    let at = after_extensions(&shader.text, &tokens);
    // Each line becomes a comment, and so keeps its origin. Nothing may precede `#version`.
    let mut edits = Vec::new();
    for line in &lines {
        let mut glsl = as_glsl(&shader.text[line.clone()], is_es);
        if line.start < at {
            header += &(std::mem::take(&mut glsl) + "\n");
        }
        edits.push((line.start..line.start, glsl + "// "));
    }
    edits.insert(0, (at..at, header));
    Shader { host: Some(host), ..shader.edited(edits) }
}

/// `#iUniform float k = 1.0 in { 0.0, 5.0 }` declares a uniform. The others declare nothing.
fn as_glsl(line: &str, is_es: bool) -> String {
    let Some(rest) = line.strip_prefix("#iUniform") else { return String::new() };
    let is_part = |token: &&Token| {
        token.kind != TokenKind::Comment && !matches!(token.text, "in" | "step" | ";")
    };
    let end = tokens(rest).iter().take_while(is_part).last().map_or(0, Token::end);
    let rest = rest[..end].replace("color3 ", "vec3 ").replace("color3(", "vec3(");
    let declaration = with_precision(&format!("uniform {}", rest.trim()), is_es);
    match declaration.split_once('=').filter(|_| is_es) {
        // GLSL ES has no initialisers for uniforms.
        Some((head, value)) => format!("{head}{STARTS_AS}{} */; ", value.trim()),
        None => declaration + "; ",
    }
}

/// A declaration that may stand before the shader's `precision` line.
fn with_precision(declaration: &str, is_es: bool) -> String {
    let is_needed = is_es && !declaration.contains(" bool ") && !declaration.contains(" bvec");
    declaration.replacen(' ', if is_needed { " highp " } else { " " }, 1)
}

/// The shader without a `main` that is there for another host, in a branch which is not taken.
/// That would keep it from getting one.
pub(super) fn without_dead_main(shader: Shader) -> Shader {
    let text = &shader.text;
    if !text.contains("mainImage") || !text.contains("#if") || !text.contains("void main(") {
        return shader;
    }
    let tokens = tokens(text);
    if defines(&live_tokens(&tokens), "main") {
        return shader;
    }
    let mains = tokens.iter().filter(|token| token.text == "main" && token.is_code());
    shader.edited(mains.map(|token| (token.span(), "unused_main".to_owned())))
}

/// The files that a text includes, in the branches that are taken.
pub fn live_includes(text: &str) -> Vec<&str> {
    let all = tokens(text);
    let includes = directives(&all).filter_map(|line| Some((included_name(text, &line)?, line)));
    includes
        .take(32)
        .filter(|(_, line)| is_live(text, line.span.end))
        .map(|(name, _)| name)
        .collect()
}

/// Whether the line that ends here is in a branch that is taken.
fn is_live(text: &str, end: usize) -> bool {
    let marked = format!("{}\nmark", &text[..end]);
    live_tokens(&tokens(&marked)).last().is_some_and(|last| last.start > end)
}

/// The tokens that the compiler gets, as far as the preprocessor's limits allow.
pub fn preprocessed<'a>(tokens: &'a [Token<'a>]) -> Vec<Expanded<'a>> {
    let version = Version::in_tokens(tokens).unwrap_or(Version::desktop(330));
    let mut preprocessor = Preprocessor::new(tokens, version);
    std::iter::from_fn(|| preprocessor.next_token().ok()?).collect()
}

/// The code of the branches that are taken.
fn live_tokens<'a>(tokens: &'a [Token<'a>]) -> Vec<Token<'a>> {
    let live: FxHashSet<_> = preprocessed(tokens).iter().map(|token| token.span.start).collect();
    tokens.iter().filter(|token| live.contains(&token.start)).copied().collect()
}

fn is_declared(tokens: &[Token], name: &str) -> bool {
    let is_type = |token: &Token| super::syntax::Type::named(token.text).is_some();
    tokens.windows(2).any(|pair| pair[1].text == name && is_type(&pair[0]))
}

/// The completed shader, with a `main` that keeps the alpha which `mainImage` gives.
pub(super) fn keeping_alpha(shader: Shader) -> Shader {
    const OPAQUE: &str = "vec4(color.rgb, 1.0)";
    match shader.text.rfind(OPAQUE).filter(|at| shader.origin(*at).is_none()) {
        Some(at) => shader.edited([(at..at + OPAQUE.len(), "color".to_owned())]),
        None => shader,
    }
}

/// A text that is the same for two shaders only if they compile to the same. So an edit of a comment,
/// or of a branch that is not taken, mostly leaves it as it was.
pub fn live_code(shader: &Shader) -> String {
    let tokens = tokens(&shader.text);
    // Only the driver knows its extensions, and the preprocessor here does not count lines.
    let is_unsure = |token: &Token| {
        token.text == "__LINE__" || token.text.starts_with("GL_") && token.text != "GL_ES"
    };
    let mut preprocessor = Preprocessor::new(&tokens, shader.version());
    let live = std::iter::from_fn(|| preprocessor.next_token().transpose());
    let live: Result<String, _> = live.map(|it| it.map(|it| format!("{} ", it.text))).collect();
    // A port keeps initialisers and bindings in comments.
    let has_more = ["pragma", "binding", STARTS_AS].iter().any(|it| shader.text.contains(it));
    match live {
        Ok(code) if !has_more && !tokens.iter().any(is_unsure) => {
            format!("{}\n{code}", shader.version())
        }
        _ => shader.text.clone(),
    }
}
