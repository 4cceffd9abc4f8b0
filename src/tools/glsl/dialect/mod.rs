//! What a shader may leave out because its host fills it in: the version line, the host's own
//! names, and Shadertoy's `main`.

pub mod add_ons;
mod channels;
pub mod chunks;
mod foreign;
mod hosts;
pub mod sections;
mod signs;
pub mod webgl;
mod zeros;

pub use foreign::foreign;
pub use hosts::{HOSTS, Host};
pub use signs::Code;

use rustc_hash::FxHashSet;

use self::hosts::name_in;
use super::syntax::{
    Directive, ExprKind, Span, Syntax, Token, TokenKind, Type, directives, tokens, words,
};
use super::{Shader, Stage, Version, features};

/// The blank line ends a last comment that ends in a backslash.
const SHADERTOY_MAIN: &str = "

out vec4 shadertoy_color;
void main() {
    vec4 color = vec4(0.0);
    mainImage(color, gl_FragCoord.xy);
    shadertoy_color = vec4(color.rgb, 1.0);
}
";

type Edit = (Span, String);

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

/// What the files of a program decide for each other.
pub struct ProgramInfo {
    /// The version that one of them states.
    version: Option<Version>,
    /// Whether GLSL ES 1.00 has to give way to desktop GLSL, which has an extension built in.
    leaves_es: bool,
    stages_with_main: Vec<Stage>,
    host: Option<&'static Host>,
}

impl ProgramInfo {
    /// `host` is the one that the user has named.
    pub fn new(files: &[(&Shader, Code)], host: Option<&'static Host>) -> Self {
        let with_main = files.iter().filter(|(_, code)| defines(&code.tokens, "main"));
        let stages_with_main: Vec<_> = with_main.map(|(shader, _)| shader.stage).collect();
        let by_entry = || {
            let open = files.iter().filter(|(shader, _)| !stages_with_main.contains(&shader.stage));
            HOSTS.iter().find(|host| open.clone().any(|(_, code)| has_entry(host, code)))
        };
        let by_chunk = || files.iter().find_map(|(shader, _)| shader.host);
        let by_signs = || {
            let program: Vec<_> = files.iter().map(|(_, code)| code).collect();
            let fits = |sign: &&str| signs::fit(&program, sign).is_some();
            let is_classic = fits(&"ftransform|gl_Vertex|gl_TexCoord");
            let mut possible = HOSTS.iter().filter(|host| !(host.is_webgl && is_classic));
            possible.find(|host| host.signs.iter().any(fits))
        };
        let host = host.or_else(by_entry).or_else(by_chunk).or_else(by_signs);
        let version = files.iter().find_map(|(_, code)| Version::in_tokens(&code.tokens));
        let leaves_es = version.is_some_and(|version| version.number == 100)
            && files.iter().any(|(_, code)| webgl::asks_for_lod(&code.tokens));
        Self { version: version.filter(|_| !leaves_es), leaves_es, stages_with_main, host }
    }
}

/// The shortest shaders make their entry a macro.
fn has_entry(host: &Host, code: &Code) -> bool {
    let is_defined = |entry| defines(&code.tokens, entry) || defines_macro(&code.tokens, entry);
    host.entry.is_some_and(|entry| code.has(entry) && is_defined(entry))
}

fn defines_macro(tokens: &[Token], name: &str) -> bool {
    directives(tokens).any(|line| line.name == "define" && line.word(0) == name)
}

/// The shader with all that it takes for granted written out. Adds a phrase to `done` for each.
pub fn complete(
    shader: &Shader,
    (tokens, code): (&[Token], &Code),
    program: &ProgramInfo,
    done: &mut Vec<String>,
) -> Shader {
    let host = program.host;
    let stated = Version::in_tokens(tokens).filter(|_| !program.leaves_es);
    let needs_main = !program.stages_with_main.contains(&shader.stage)
        && host.is_some_and(|host| has_entry(host, code));
    let version = stated.unwrap_or_else(|| match program.version {
        // ES and desktop stages do not link together.
        Some(version) if version.es => version,
        _ => features::version_for(shader, tokens, needs_main),
    });
    let mut edits = Vec::new();
    match directives(tokens).find(|line| line.name == "version") {
        Some(line) if stated.is_none() => {
            edits.push((line.span, version.to_string()));
            done.push(format!("changed to {version}, which has WebGL's extensions built in"));
        }
        None if version != Version::DEFAULT => {
            edits.push((0..0, format!("{version}\n")));
            done.push(format!("added {version}"));
        }
        _ => {}
    }

    if code.has("samplerExternalOES") {
        edits.extend(without_external_images(tokens));
        done.push("took Android's external image for a sampler2D".into());
    }

    // A shader that states its version was not left to a host to complete.
    let is_bare = stated.is_none() || needs_main;
    let mut header = String::new();
    let mut add = |verb: &str, owner: &str, lines: Vec<(&str, String)>| {
        if !lines.is_empty() {
            let names: Vec<_> = lines.iter().map(|(name, _)| *name).collect();
            done.push(format!("{verb} {owner}'s {}", names.join(", ")));
            header.extend(lines.into_iter().map(|(_, line)| line));
        }
    };
    if is_bare && !version.es {
        edits.extend(webgl::without_extensions(tokens));
        add("defined", "WebGL", predefined(code, webgl::PREDEFINED, version));
        add("renamed", "the shader", webgl::freed_names(code, version, needs_main));
    }
    if let Some(host) = host {
        if is_bare {
            let lines = undeclared(shader, code, host).into_iter();
            add("declared", host.name, lines.map(|it| (name_in(it), spell(it, version))).collect());
        }
        add("defined", host.name, predefined(code, host.predefined, version));
    }
    if host.is_some_and(|host| host.name == "GameMaker") {
        let elements =
            code.tokens.array_windows::<4>().filter(|[array, ..]| array.text == "gm_Matrices");
        edits.extend(
            elements.map(|[array, _, index, end]| (array.start..end.end(), index.text.into())),
        );
    }
    if !header.is_empty() {
        let at = after_extensions(&shader.text, tokens);
        edits.push((at..at, header));
    }
    if host.is_some_and(|host| host.is_webgl) && (is_bare || version.es) {
        let zeros = zeros::edits(&code.tokens, version);
        done.extend((!zeros.is_empty()).then(|| "started variables at zero, as WebGL does".into()));
        edits.extend(zeros);
        let signs = webgl::parted_signs(tokens);
        done.extend(
            (!signs.is_empty()).then(|| "kept a macro's signs apart, as WebGL does".into()),
        );
        edits.extend(signs);
        let branches = webgl::without_elifdef(tokens);
        done.extend((!branches.is_empty()).then(|| "wrote #elifdef with #elif".into()));
        edits.extend(branches);
    }
    if needs_main {
        let main = match version.has_in_out() {
            true => SHADERTOY_MAIN.into(),
            false => (SHADERTOY_MAIN.replace("out vec4 shadertoy_color;\n", ""))
                .replace("shadertoy_color", "gl_FragColor"),
        };
        edits.push((shader.text.len()..shader.text.len(), main));
        done.push("added a main that calls mainImage".into());
    }
    let completed = if edits.is_empty() { shader.clone() } else { shader.edited(edits) };
    let completed = if needs_main { channels::with_types(completed) } else { completed };
    Shader { host, ..completed }
}

/// Android hands a camera's or a video's picture to a shader through an extension.
fn without_external_images(tokens: &[Token]) -> Vec<Edit> {
    let is_request = |line: &Directive| {
        line.name == "extension" && line.word(0).starts_with("GL_OES_EGL_image_external")
    };
    let requests = directives(tokens).filter(is_request).map(|line| (line.span, String::new()));
    let types = tokens.iter().filter(|token| token.text == "samplerExternalOES");
    requests.chain(types.map(|token| (token.span(), "sampler2D".into()))).collect()
}

/// The names that [`complete`] would have declared for this shader, had it used them.
pub fn engine_names(shader: &Shader, syntax: &Syntax) -> Vec<&'static str> {
    let was_added = |offset| shader.origin(offset).is_none();
    let has_header = syntax.globals().any(|global| was_added(global.name_span.start));
    let tokens = tokens(&shader.text);
    let states_version =
        directives(&tokens).any(|line| line.name == "version" && !was_added(line.span.start));
    // With one of its names misspelt, a three.js shader may not have been recognised.
    let host = match syntax.function("mainImage") {
        Some(_) => Host::named("Shadertoy"),
        None => Host::named("three.js").filter(|_| !states_version),
    };
    let is_available = |line: &&str| {
        line.starts_with("uniform")
            || shader.stage == Stage::Vertex && (has_header || name_in(line) == "position")
    };
    host.into_iter().flat_map(Host::declarations).filter(is_available).map(name_in).collect()
}

/// Those of these macros and functions that the shader needs and lacks, each with its name.
fn predefined(code: &Code, all: &[&'static str], version: Version) -> Vec<(&'static str, String)> {
    let mut needed: Vec<(&str, String)> = Vec::new();
    for text in all.iter().rev() {
        let name = text.split([' ', '(']).nth(1).unwrap_or_default();
        let is_macro = text.starts_with('#');
        let use_of_it = if is_macro { name.to_owned() } else { format!("{name}(") };
        let is_used = signs::fit(&[code], &use_of_it).is_some()
            || needed.iter().any(|it| it.1.contains(&use_of_it));
        let is_own = |pair: &[Token]| {
            pair[1].text == name
                && (Type::named(pair[0].text).is_some()
                    || pair[0].directive_name() == Some("define"))
        };
        if is_used && !code.tokens.windows(2).any(is_own) {
            let precision = if version.es && !is_macro { "precision highp float;\n" } else { "" };
            needed.insert(0, (name, format!("{precision}{text}\n")));
        }
    }
    needed
}

fn spell(declaration: &str, version: Version) -> String {
    let (storage, rest) = declaration.split_once(' ').unwrap_or_default();
    let storage = if storage == "attribute" && version.has_in_out() { "in" } else { storage };
    let precision = if version.es && !rest.starts_with("bool") { " highp" } else { "" };
    format!("{storage}{precision} {rest};\n")
}

/// Those of a host's declarations whose names the shader uses and does not declare.
fn undeclared(shader: &Shader, code: &Code, host: &Host) -> Vec<&'static str> {
    let macros = predefined(code, host.predefined, Version::DEFAULT);
    let macros: String =
        macros.into_iter().map(|it| it.1).filter(|it| it.starts_with('#')).collect();
    let in_macros = words(&macros);
    let is_used = |name| code.has(name) || in_macros.contains(name);
    let mut lines: Vec<_> = host.declarations().filter(|line| is_used(name_in(line))).collect();
    lines.retain(|line| shader.stage == Stage::Vertex || line.starts_with("uniform"));
    // The tokens spare a long Shadertoy shader a parse, since its names are seldom anything else.
    if lines.is_empty()
        || host.entry.is_some() && !lines.iter().any(|line| code.may_declare(name_in(line)))
    {
        return lines;
    }
    // The tree knows scopes.
    let modern = Shader::new("", shader.stage, format!("#version 330\n{macros}{}", shader.text));
    // The host's macros may hide declarations that are meant for an editor.
    let [first, second] = if macros.is_empty() { [shader, &modern] } else { [&modern, shader] };
    if let Some(syntax) = first.syntax().or_else(|| second.syntax()) {
        let free = syntax.expressions().filter_map(|expr| match &expr.kind {
            ExprKind::Variable { name, id: None } => Some(name.as_str()),
            _ => None,
        });
        let free: FxHashSet<_> = free.collect();
        lines.retain(|line| free.contains(name_in(line)));
    } else {
        lines.retain(|line| !code.may_declare(name_in(line)));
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
