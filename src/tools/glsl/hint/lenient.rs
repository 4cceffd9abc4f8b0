//! What a lenient driver or an engine makes of a shader that this driver has refused. Only `view`
//! asks, and it draws the result only if the driver takes all of it.

use rustc_hash::FxHashSet;

use super::directives::{DESKTOP, DIRECTIVES};
use super::engines::{common_macros, counts, locations, noise_functions};
use super::link::has_location;
use super::vocabulary::misspelt;
use super::{Code, Hint, Mend, overlap};
use crate::finding::Finding;
use crate::tools::glsl::advice::{Advice, among};
use crate::tools::glsl::syntax::{
    Directive, ExprKind, Span, Storage, TokenKind, Type, Variable, closing_bracket, directives,
    item_length, with_large_stack,
};
use crate::tools::glsl::{Shader, Stage, Version};

pub const NOT_PORTABLE: &str =
    "some drivers allow this, but it is not portable, and `check` refuses it";

/// The reserved words that NVIDIA's compiler takes as names.
const FREE_FOR_NVIDIA: &str = "input output filter active common partition class union enum \
    template this interface external fixed half packed gl_FragColor";

type Rule<'a> = &'a dyn Fn(&Code) -> Vec<Mend>;

/// The shader without the faults that are known to be forgiven, and a warning for each kind.
pub fn mended(shader: &Shader, has_extension: &dyn Fn(&str) -> bool) -> (Shader, Vec<Finding>) {
    let of_drivers: &[Rule] = &[
        &super::geometry_extension::in_glsl_150,
        &repeated_includes,
        &|code| extensions(code, has_extension),
        &own_directives,
        &words,
        &default_arguments,
        &interpolation,
        &older_qualifiers,
        &redeclared_position,
        &calls,
        &long_vectors,
    ];
    let of_engines: [Rule; 4] = [&counts, &locations, &common_macros, &noise_functions];
    let (mut shader, mut warnings) = (shader.clone(), Vec::new());
    let is_strict = shader.version().es || is_for_a_browser(&shader);
    for rule in of_drivers.iter().filter(|_| !is_strict).chain(&of_engines) {
        let (advice, edits): (Vec<_>, Vec<_>) = rule(&Code::new(&shader)).into_iter().unzip();
        warnings.extend(advice.iter().take(3).map(|it| it.alone(Finding::warning, &shader)));
        if !edits.is_empty() {
            shader = shader.edited(edits.concat());
        }
    }
    (shader, warnings)
}

/// The shader without each `location` or `smooth` that the other stage does not give that varying.
pub fn matched_by_name(shader: &Shader, all: &[Shader]) -> Option<(Shader, Vec<Finding>)> {
    let has_two_stages = !all.iter().any(|it| it.stage.is_optional());
    if !has_two_stages
        || !["location", "smooth "].iter().any(|word| shader.text.contains(word))
        || is_for_a_browser(shader)
        || shader.version().es
    {
        return None;
    }
    let varyings = |shader: &Shader| -> Vec<Variable> {
        let passed = match shader.stage {
            Stage::Vertex => Storage::Out,
            Stage::Fragment => Storage::In,
            _ => return Vec::new(),
        };
        let globals = shader.syntax().into_iter().flat_map(|syntax| syntax.globals());
        globals.filter(|it| it.qualifiers.storage == passed).cloned().collect()
    };
    let others: Vec<_> =
        all.iter().filter(|it| it.stage != shader.stage).flat_map(varyings).collect();
    let mends = varyings(shader).into_iter().filter_map(|own| {
        let other = others.iter().find(|it| it.name == own.name)?;
        let interpolations = [&own, other].map(|it| it.qualifiers.interpolation);
        let (word, what) = match () {
            _ if has_location(&own) && !has_location(other) => ("layout", "location"),
            // Later versions say that this is the same as no qualifier.
            _ if interpolations == [Some("smooth"), None] && shader.version().number < 440 => {
                ("smooth", "`smooth`")
            }
            _ => return None,
        };
        let code = Code::new(shader);
        let tokens = code.within(&own.qualifiers.span);
        let first = tokens.iter().position(|it| it.text == word)?;
        let last = if word == "layout" { closing_bracket(tokens, first + 1)? } else { first };
        let why = format!("the other stage gives `{}` no {what}", own.name);
        Some(replaced(tokens[first].start..tokens[last].end(), why, String::new()))
    });
    let (advice, edits): (Vec<_>, Vec<_>) = mends.unzip();
    let warnings = advice.iter().map(|it| it.alone(Finding::warning, shader));
    (!edits.is_empty()).then(|| (shader.edited(edits.concat()), warnings.collect()))
}

/// The shader under each later version, oldest first. NVIDIA's compiler takes most of every version
/// and extension in any other, and the compatibility profile's names in the core one.
pub fn in_later_versions(shader: &Shader, newest: u16, compatibility: bool) -> Vec<Shader> {
    let code = Code::new(shader);
    let line = directives(&code.all).find(|line| line.name == "version");
    let is_sound = line.as_ref().is_none_or(|line| {
        among(line.word(0), DESKTOP) && among(line.word(1), " core compatibility")
    });
    if !is_sound || is_for_a_browser(shader) {
        return Vec::new();
    }
    let numbers = [120, 130, 330, newest].into_iter().filter(|it| *it >= code.version.number);
    let later = numbers.map(|number| {
        let version =
            Version { compatibility: compatibility && number >= 330, ..Version::desktop(number) };
        match &line {
            Some(line) => shader.edited([(line.span.clone(), version.to_string())]),
            None => shader.edited([(0..0, format!("{version}\n"))]),
        }
    });
    later.collect()
}

/// Every browser is as strict as this driver is. glslViewer also runs on desktop drivers.
fn is_for_a_browser(shader: &Shader) -> bool {
    shader.host.is_some_and(|host| host.is_webgl && host.name != "glslViewer")
}

fn fault(span: &Span, why: String) -> Advice {
    Advice::new(span, why).and(NOT_PORTABLE)
}

fn replaced(span: Span, why: String, new: String) -> Mend {
    let advice = fault(&span, why);
    (if new.is_empty() { advice.remove() } else { advice.write(&new) }, vec![(span, new)])
}

/// An `#extension` that this driver lacks, which the shader may not need, or that follows code.
fn extensions(code: &Code, has_extension: &dyn Fn(&str) -> bool) -> Vec<Mend> {
    let first_code = code.tokens.first().map_or(usize::MAX, |token| token.start);
    let version = directives(&code.all).find(|line| line.name == "version");
    let next_line =
        |line: Directive| Some(line.span.end + code.shader.text[line.span.end..].find('\n')? + 1);
    let top = version.and_then(next_line).unwrap_or(0);
    let lines = directives(&code.all).filter(|line| line.name == "extension");
    let mends = lines.filter_map(|line| {
        let (name, span) = (line.word(0), line.span.clone());
        if line.word(2) == "require" && !has_extension(name) {
            return Some(replaced(span, format!("this driver has no {name}"), String::new()));
        }
        let moved = format!("{}\n", code.shader.text[span.clone()].trim_end());
        let advice = fault(&span, "`#extension` must come before all code".into());
        (span.start > first_code).then(|| (advice, vec![(top..top, moved), (span, String::new())]))
    });
    mends.collect()
}

/// A file with no guard that is included twice. Many engines include each file only once.
fn repeated_includes(code: &Code) -> Vec<Mend> {
    let origin = |offset| code.shader.origin(offset).map(|it| (&*it.file, it.line));
    let guards =
        directives(&code.all).filter(|line| line.name.starts_with("if") && line.word(0) != "GL_ES");
    let guarded: FxHashSet<_> =
        guards.filter_map(|line| Some(origin(line.span.start)?.0)).collect();
    let (mut seen, mut start, mut repeated) = (FxHashSet::default(), 0, Vec::new());
    for line in code.shader.text.split('\n') {
        let is_included =
            |(file, _): &(&str, usize)| *file != code.shader.name && !guarded.contains(file);
        if origin(start).filter(is_included).is_some_and(|origin| !seen.insert(origin))
            && !line.trim().is_empty()
        {
            repeated.push((start..start + line.len(), String::new()));
        }
        start += line.len() + 1;
    }
    let Some((first, _)) = repeated.first() else { return Vec::new() };
    let advice = Advice::new(first, "this file is included twice, so the second copy was left out");
    vec![(advice.and("begin it with `#pragma once`"), repeated)]
}

/// A marker for an engine's own preprocessor.
fn own_directives(code: &Code) -> Vec<Mend> {
    let mends = directives(&code.all).filter_map(|line| {
        let word = line.name.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_known = among(word, DIRECTIVES) || misspelt(word, DIRECTIVES.split(' ')).is_some();
        let why = format!("GLSL has no `#{}`, so this line was left out", line.name);
        let advice = Advice::new(&line.span, why).and("its engine may give it a meaning");
        (!word.is_empty() && !is_known).then(|| (advice, vec![(line.span, String::new())]))
    });
    mends.collect()
}

/// `1f`, and a reserved word as a name.
fn words(code: &Code) -> Vec<Mend> {
    let mut mends = Vec::new();
    for (index, token) in code.tokens.iter().enumerate() {
        let digits = token.text.strip_suffix(['f', 'F']).filter(|it| it.parse::<u64>().is_ok());
        if let Some(digits) = digits {
            let why = format!("`{}` needs a decimal point", token.text);
            mends.push(replaced(token.span(), why, format!("{digits}.0")));
        }
        let before = code.word(index.wrapping_sub(1));
        let is_declared = token.kind == TokenKind::Word
            && among(token.text, FREE_FOR_NVIDIA)
            && (code.is_type(before) || before == "}" && among(code.word(index + 1), "; ["))
            && !code.macros.contains(token.text);
        let is_first =
            || !mends.iter().any(|(it, _): &Mend| code.shader.text[it.span.clone()] == *token.text);
        if is_declared && is_first() {
            let uses = code.all.iter().filter(|other| other.text == token.text);
            let new = format!("{}_", token.text.trim_start_matches("gl_"));
            let edits = uses.map(|it| (it.span(), new.clone())).collect();
            let why = format!("`{}` is a reserved word, so it was renamed `{new}`", token.text);
            mends.push((fault(&token.span(), why), edits));
        }
    }
    mends
}

/// Each call gets the default values that it leaves out, and the definition loses them.
fn default_arguments(code: &Code) -> Vec<Mend> {
    let tokens = &code.tokens;
    // The token ranges of the items between this `(` and its `)`.
    let items = |open: usize| {
        let (close, mut next) = (closing_bracket(tokens, open).unwrap_or(open), open + 1);
        std::iter::from_fn(move || {
            let item =
                next..next + item_length(tokens.get(next..close).filter(|it| !it.is_empty())?);
            next = item.end + 1;
            Some(item)
        })
    };
    let is_declared = |name: usize| code.is_type(code.word(name.wrapping_sub(1)));
    let named = || (0..tokens.len()).filter(|&name| code.word(name + 1) == "(");
    let mut mends = Vec::new();
    for name in named().filter(|&name| is_declared(name)) {
        let default = |item: std::ops::Range<usize>| {
            let sign = item.clone().find(|&at| code.word(at) == "=")?;
            Some(tokens[sign].start..tokens[item.end - 1].end())
        };
        let defaults: Vec<_> = items(name + 1).map(default).collect();
        let Some(first) = defaults.iter().flatten().next() else { continue };
        let mut edits: Vec<_> =
            defaults.iter().flatten().map(|it| (it.clone(), String::new())).collect();
        for call in named().filter(|&at| code.word(at) == code.word(name) && !is_declared(at)) {
            let (given, close) = (items(call + 1).count(), closing_bracket(tokens, call + 1));
            let at = close.map_or(0, |close| tokens[close].start);
            for (index, span) in defaults.iter().enumerate().skip(given) {
                let value = span.iter().map(|it| code.shader.spelling(&(it.start + 1..it.end)));
                let comma = if index == 0 { "" } else { ", " };
                edits.extend(value.map(|value| (at..at, format!("{comma}{value}"))));
            }
        }
        mends.push((fault(first, "GLSL has no default arguments".into()), edits));
    }
    mends
}

/// `smooth` or `flat` on what does not pass between two stages.
fn interpolation(code: &Code) -> Vec<Mend> {
    let globals = code.shader.syntax().into_iter().flat_map(|syntax| syntax.globals());
    let mends = globals.filter_map(|global| {
        let what = match (code.shader.stage, global.qualifiers.storage) {
            (Stage::Vertex, Storage::In) => "an attribute",
            (Stage::Fragment, Storage::Out) => "a fragment shader's output",
            (_, Storage::Uniform) => "a uniform",
            _ => return None,
        };
        let word = global.qualifiers.interpolation?;
        let token = code.within(&global.qualifiers.span).iter().find(|token| token.text == word)?;
        Some(replaced(token.span(), format!("{what} is not interpolated"), String::new()))
    });
    mends.collect()
}

/// `attribute` or `varying` beside a qualifier that came with `in` and `out`.
fn older_qualifiers(code: &Code) -> Vec<Mend> {
    let mends = code.tokens.array_windows().filter_map(|[before, word]| {
        let (span, new) = match (before.text, word.text) {
            ("smooth", "varying") => (before.span(), ""),
            (")", "attribute") => (word.span(), "in"),
            _ => return None,
        };
        let why = format!("`{}` is older than the qualifier before it", word.text);
        Some(replaced(span, why, new.into()))
    });
    mends.collect()
}

/// `out vec4 gl_Position;`, which repeats what GLSL declares.
fn redeclared_position(code: &Code) -> Vec<Mend> {
    let lines = code.tokens.array_windows::<4>();
    let lines =
        lines.filter(|it| it.each_ref().map(|it| it.text) == ["out", "vec4", "gl_Position", ";"]);
    let why = || "`gl_Position` is built in, and needs no declaration".into();
    lines.map(|[first, .., last]| replaced(first.start..last.end(), why(), String::new())).collect()
}

/// A sampler that hides the function `texture`, and a `mix` of vectors by one bool.
fn calls(code: &Code) -> Vec<Mend> {
    let Some(syntax) = code.shader.syntax() else { return Vec::new() };
    let mends = syntax.expressions().filter_map(|expr| {
        let ExprKind::Call { name, name_span, arguments, .. } = &expr.kind else { return None };
        match (name.as_str(), &arguments[..]) {
            ("texture", [sampler, ..]) if syntax.global(name).is_some() => {
                let why = "a variable called `texture` hides the function of that name".into();
                let advice = fault(name_span, why).and("give the variable another name");
                let older = sampler.ty.to_string().replace("sampler", "texture");
                Some((advice, vec![(name_span.clone(), older)]))
            }
            ("mix", [first, _, choice]) if choice.ty == Type::BOOL && first.ty.size() > Some(1) => {
                let why = "`mix` of vectors takes a float or a vector of bools here".into();
                let new = format!("float({})", code.shader.spelling(&choice.span));
                Some(replaced(choice.span.clone(), why, new))
            }
            _ => None,
        }
    });
    mends.collect()
}

/// A vector where a shorter one is needed.
fn long_vectors(code: &Code) -> Vec<Mend> {
    let Some(syntax) = code.shader.syntax() else { return Vec::new() };
    let hints = with_large_stack(|| super::expressions::hints(code, syntax));
    let mut mends: Vec<Mend> = Vec::new();
    for Hint { advice, .. } in hints {
        let is_apart = |(other, _): &Mend| !overlap(&other.span, &advice.span);
        if let Some(edit) = advice.usual.clone().filter(|_| mends.iter().all(is_apart)) {
            mends.push((advice.and(NOT_PORTABLE), vec![edit]));
        }
    }
    mends
}
