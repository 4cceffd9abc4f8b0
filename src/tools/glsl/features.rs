//! The version that a shader with no version line was written for, told from what it uses.

use rustc_hash::FxHashSet;

use super::syntax::{ExprKind, Token, TokenKind, Type, directives, item_length, with_depth};
use super::{Shader, Stage, Version};

/// For each version, the words and then the functions that came with it.
const WORDS_330: &str = "gl_InstanceID gl_in";
const CALLS_330: &str = "inverse determinant floatBitsToInt floatBitsToUint intBitsToFloat \
    uintBitsToFloat packHalf2x16 unpackHalf2x16 packUnorm2x16 unpackUnorm2x16 packSnorm2x16 \
    unpackSnorm2x16";
const WORDS_130: &str =
    "precision highp mediump lowp uint uvec2 uvec3 uvec4 switch gl_VertexID % << >> & ^ |";
const CALLS_130: &str = "texture textureLod textureProj textureGrad textureSize texelFetch round \
    trunc tanh sinh cosh isnan isinf modf texture2DLodEXT textureCubeLodEXT texture2DProjLodEXT \
    texture2DGradEXT textureCubeGradEXT texture2DProjGradEXT";
const WORDS_120: &str =
    "gl_PointCoord invariant mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4";
const CALLS_120: &str = "transpose outerProduct";

/// What a core profile no longer has, apart from most names that begin with `gl_`.
const CLASSIC: &str = "varying attribute texture2D textureCube ftransform pc_fragColor glFragColor";
const CORE: &str = "gl_Position gl_FragCoord gl_FragDepth gl_FrontFacing gl_PointSize \
    gl_PointCoord gl_VertexID gl_InstanceID gl_in";

/// The oldest desktop version that has everything which the shader uses.
pub fn version_for(shader: &Shader, tokens: &[Token], is_shadertoy: bool) -> Version {
    let tokens = outside_es_branches(tokens);
    let code: Vec<_> = tokens.iter().map(|token| token.text).collect();
    let words: FxHashSet<_> = code.iter().copied().collect();
    let uses = |names: &str| names.split_whitespace().any(|name| words.contains(name));
    // A shader may have a `round` or an `inverse` of its own, just because its GLSL has none.
    let calls = |names: &str| {
        names.split_whitespace().filter(|name| words.contains(name)).any(|name| {
            let mut sites = code.windows(3).filter(|site| site[1..] == [name, "("]).peekable();
            sites.peek().is_some() && sites.all(|site| Type::named(site[0]).is_none())
        })
    };
    let outermost = outermost(&tokens);
    let declares = |is_it: fn(&[&str]) -> bool| outermost.split(|&text| text == ";").any(is_it);
    let in_out = declares(|line| {
        !line.contains(&"varying") && ["in", "out", "layout"].iter().any(|word| line.contains(word))
    });
    let block =
        code.windows(3).any(|site| site[0] == "uniform" && site[1] != "struct" && site[2] == "{");
    let suffixed = |token: &&Token| {
        token.kind == TokenKind::Number
            && token.text.contains('.')
            && token.text.ends_with(['f', 'F'])
    };
    if shader.stage.tessellates() {
        Version::desktop(410)
    } else if is_shadertoy || in_out || block || uses(WORDS_330) || calls(CALLS_330) {
        let is_core = |word: &str| CORE.split_whitespace().any(|core| core == word);
        let classic = uses(CLASSIC) || words.iter().any(|w| w.starts_with("gl_") && !is_core(w));
        // GLSL 3.30 has locations for attributes and for colour outputs only.
        let between_stages = if shader.stage == Stage::Vertex { "out" } else { "in" };
        let laid_out = |storage| outermost.windows(2).any(|pair| pair == ["layout", storage]);
        let number = match () {
            _ if laid_out("uniform") && code.windows(2).any(|pair| pair == ["binding", "="]) => 430,
            _ if uses("location") && laid_out("uniform") && !block => 430,
            _ if uses("location") && laid_out(between_stages) => 410,
            _ => 330,
        };
        Version { compatibility: classic, ..Version::desktop(number) }
    } else if uses(WORDS_130) || calls(CALLS_130) || declares(|line| line.starts_with(&["flat"])) {
        Version::desktop(130)
    } else if uses(WORDS_120)
        || calls(CALLS_120)
        || declares(|line| line.contains(&"uniform") && line.contains(&"="))
        || code.windows(2).any(|pair| pair == ["]", "("])
        || tokens.iter().any(suffixed)
        || code.split(|&text| text == ";").any(has_call_in_constant)
        || calls("mat2 mat3 mat4") && has_matrix_of_one(&code) && resizes_a_matrix(shader)
    {
        Version::desktop(120)
    } else {
        Version::DEFAULT
    }
}

/// `const float a = sqrt(3.0)`, which WebGL has always had and desktop GLSL only since 1.20.
fn has_call_in_constant(statement: &[&str]) -> bool {
    let declaration =
        statement.rsplit(|&text| matches!(text, "{" | "}")).next().unwrap_or_default();
    let is_call = |pair: &[&str]| {
        pair[1] == "(" && pair[0].starts_with(char::is_lowercase) && Type::named(pair[0]).is_none()
    };
    declaration.first() == Some(&"const") && declaration.windows(2).any(is_call)
}

/// Whether a matrix is made of a single argument, without which there is no need to parse.
fn has_matrix_of_one(code: &[&str]) -> bool {
    (0..code.len()).any(|index| {
        let ["mat2" | "mat3" | "mat4", "(", inside @ ..] = &code[index..] else { return false };
        inside.get(item_length(inside)) != Some(&",")
    })
}

/// Whether the shader makes one matrix of another, as in `mat3(model)`.
fn resizes_a_matrix(shader: &Shader) -> bool {
    shader.syntax().into_iter().flat_map(|syntax| syntax.expressions()).any(|expr| {
        match &expr.kind {
            // An argument of no known type is an engine's matrix.
            ExprKind::Construct(arguments) if expr.ty.is_matrix() => {
                matches!(&arguments[..], [only] if only.ty.size().is_none())
            }
            _ => false,
        }
    })
}

/// The code that stands outside all brackets.
fn outermost<'a>(tokens: &[&Token<'a>]) -> Vec<&'a str> {
    let code = with_depth(tokens.iter().filter(|token| token.is_code()), "({");
    let kept = code.filter_map(|(token, depth)| match (depth, token.text) {
        (0, "}") => Some(";"),
        (0, "(" | "{" | ")") => None,
        (0, text) => Some(text),
        _ => None,
    });
    kept.collect()
}

/// The code and the macros that a desktop driver reads: all but what is under `#ifdef GL_ES`.
fn outside_es_branches<'a>(tokens: &'a [Token<'a>]) -> Vec<&'a Token<'a>> {
    let mut lines = directives(tokens);
    // For each open `#if`, whether only ES takes the present branch.
    let mut branches = Vec::new();
    let mut in_define = false;
    let mut kept = Vec::new();
    for token in tokens {
        if let Some(line) = token.directive_name().and_then(|_| lines.next()) {
            let has = |text| line.arguments.iter().any(|token| token.text == text);
            match line.name {
                "if" | "ifdef" => branches.push(has("GL_ES") && !has("!")),
                "ifndef" => branches.push(false),
                "else" | "elif" => branches.last_mut().into_iter().for_each(|es| *es = false),
                "endif" => drop(branches.pop()),
                _ => {}
            }
            in_define = line.name == "define";
        } else if token.kind != TokenKind::Comment
            && (in_define || !token.in_directive)
            && !branches.contains(&true)
        {
            kept.push(token);
        }
    }
    kept
}
