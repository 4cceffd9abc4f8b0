//! The built-in variables that a core profile lacks, and the declarations that take their place.
//!
//! Each keeps its name, with `ff_` for "fixed function" in place of `gl_`. The prefix is as long
//! as the old one, so columns stay lined up, and the name alone tells `view` what to feed it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::place::code;
use super::{Target, initializers, remarks};
use crate::tools::glsl::syntax::{Token, Type, builtin};
use crate::tools::glsl::{Shader, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Constant,
    Struct,
    Uniform,
    Attribute,
    Varying,
    /// Written by a vertex shader for parts of the pipeline that are gone.
    Dropped,
    Output,
}

/// How many lights, clip planes and texture units there are.
const UNITS: usize = 8;
/// The fewest colour targets that OpenGL ES 3.0 allows.
const DRAW_BUFFERS: usize = 4;

/// What kind of thing a built-in name is, if a core profile lacks it.
pub fn kind(name: &str) -> Option<Kind> {
    let bare = name.strip_prefix("gl_")?;
    if builtin::members(name).next().is_some() {
        return Some(Kind::Struct);
    }
    let ty = builtin::variable(name)?;
    Some(match bare {
        "MaxLights" | "MaxClipPlanes" | "MaxTextureUnits" | "MaxTextureCoords" => Kind::Constant,
        "Vertex" | "Normal" | "Color" | "SecondaryColor" | "FogCoord" => Kind::Attribute,
        _ if bare.starts_with("MultiTexCoord") => Kind::Attribute,
        "FrontColor" | "FrontSecondaryColor" | "TexCoord" | "FogFragCoord" => Kind::Varying,
        "BackColor" | "BackSecondaryColor" | "ClipVertex" => Kind::Dropped,
        "FragColor" | "FragData" => Kind::Output,
        "NormalScale" | "TextureEnvColor" => Kind::Uniform,
        _ if bare.contains("Matrix") || bare.contains("Plane") => Kind::Uniform,
        _ if bare != "in" && matches!(ty.without_arrays(), Type::Struct(_)) => Kind::Uniform,
        _ => return None,
    })
}

/// The built-in that a word of this stage names, if the target lacks it. A fragment shader's
/// `gl_Color` is the vertex shader's `gl_FrontColor`.
pub fn lacking(word: &str, stage: Stage, target: Target) -> Option<&str> {
    match word {
        "gl_Color" if stage == Stage::Fragment => Some("gl_FrontColor"),
        "gl_SecondaryColor" if stage == Stage::Fragment => Some("gl_FrontSecondaryColor"),
        "gl_DepthRange" | "gl_DepthRangeParameters" if target != Target::ForHlsl => None,
        // In another stage it is a mistake, which the driver should see.
        _ => match kind(word)? {
            Kind::Attribute if stage != Stage::Vertex => None,
            Kind::Output if stage != Stage::Fragment => None,
            _ => Some(word),
        },
    }
}

pub fn new_name(built_in: &str) -> String {
    built_in.replacen("gl_", "ff_", 1)
}

/// `gl_LightSource[0].position` for `ff_LightSource[0].position`, and nothing for other names.
pub fn built_in_name(name: &str) -> Option<String> {
    let built_in = format!("gl_{}", name.strip_prefix("ff_")?);
    kind(built_in.split(['[', '.']).next()?).map(|_| built_in)
}

/// A ported program as it read before, near enough that its own inputs are taken to mean the
/// same. This text is for reading, and no driver would take it.
pub fn as_built_in(shaders: &[Shader]) -> Option<Vec<Shader>> {
    let signs = ["ff_", remarks::SUPPLIED, initializers::LEAD];
    shaders.iter().find(|shader| signs.iter().any(|sign| shader.text.contains(sign)))?;
    let restore = |shader: &Shader| {
        let shader = initializers::restore(shader).unwrap_or_else(|| shader.clone());
        let lines = shader.text.split_inclusive('\n');
        let text: String = lines.filter(|line| !line.contains(remarks::UNDEFINED)).collect();
        let tokens = code(&text);
        let names = tokens.iter().filter_map(|t| Some((t.span(), built_in_name(t.text)?)));
        let mut restored = Shader::new(&shader.name, shader.stage, &*text).edited(names);
        restored.supplied = shader.supplied || text.contains(remarks::SUPPLIED);
        restored
    };
    Some(shaders.iter().filter(|s| !s.text.contains(remarks::FIXED)).map(restore).collect())
}

/// What a whole program does with the built-ins. Its files must all declare them alike.
#[derive(Default)]
pub struct Usage<'a> {
    /// The words that follow a dot.
    members: FxHashSet<&'a str>,
    constructed: FxHashSet<&'a str>,
    lengths: FxHashMap<&'a str, usize>,
}

impl<'a> Usage<'a> {
    pub fn of(shaders: &'a [Shader]) -> Self {
        let mut usage = Self::default();
        for shader in shaders {
            usage.read(&code(&shader.text));
        }
        usage
    }

    fn read(&mut self, tokens: &[Token<'a>]) {
        let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
        // The size that a shader gives to `gl_TexCoord` bounds any index that it works out.
        let mut stated = None;
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (text(index.wrapping_sub(1)), text(index + 1));
            if before == "." {
                self.members.insert(token.text);
            } else if after == "(" && token.text.starts_with("gl_") {
                self.constructed.insert(token.text);
            } else if matches!(token.text, "gl_TexCoord" | "gl_FragData") {
                let is_plain = after == "[" && text(index + 3) == "]";
                let number = text(index + 2).parse::<u8>().ok().filter(|_| is_plain);
                let length = match (before, number.map(usize::from), token.text) {
                    ("vec4", size, _) => {
                        stated = size;
                        size.unwrap_or(1)
                    }
                    (_, Some(index), _) => index + 1,
                    (_, None, "gl_FragData") => DRAW_BUFFERS,
                    (_, None, _) => stated.unwrap_or(UNITS),
                };
                let longest = self.lengths.entry(token.text).or_default();
                *longest = length.min(UNITS).max(*longest);
            }
        }
    }

    /// How many elements of `gl_TexCoord` or `gl_FragData` are in use.
    pub fn length(&self, array: &str) -> usize {
        self.lengths.get(array).copied().unwrap_or(0)
    }

    pub fn declaration(&self, name: &str, stage: Stage) -> String {
        let declarator = match builtin::variable(name).unwrap_or(Type::Unknown) {
            Type::Array(element, _) => {
                format!("{element} {name}[{}]", self.lengths.get(name).unwrap_or(&UNITS))
            }
            ty => format!("{ty} {name}"),
        };
        let declaration = match kind(name) {
            Some(Kind::Constant) => format!("const {declarator} = {UNITS};"),
            Some(Kind::Struct) => self.structure(name),
            Some(Kind::Uniform) => format!("uniform {declarator};"),
            Some(Kind::Varying) if stage == Stage::Vertex => format!("out {declarator};"),
            Some(Kind::Attribute | Kind::Varying) => format!("in {declarator};"),
            Some(Kind::Output) => format!("layout(location = 0) out {declarator};"),
            Some(Kind::Dropped) | None => format!("{declarator}; // Nothing reads this any more."),
        };
        declaration.replace("gl_", "ff_")
    }

    /// With only the members that the program uses.
    fn structure(&self, name: &str) -> String {
        let mut members: Vec<_> = builtin::members(name).collect();
        let is_used = |member: &&str| self.members.contains(member);
        if !self.constructed.contains(name) && members.iter().any(is_used) {
            members.retain(is_used);
        }
        let line = |member: &&str| format!("    {} {member};\n", builtin::member(member));
        format!("struct {name} {{\n{}}};", members.iter().map(line).collect::<String>())
    }
}
