//! From the words of GLSL 1.x to those of 3.30: qualifiers, texture functions and built-ins.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;
use rustc_hash::FxHashMap;

use super::built_ins::{Kind, Usage, kind, lacking, new_name};
use super::place::{Edit, after_main, before_main, code, insert, on_top, refuse, remove};
use super::{POINT_SIZE, Target, remarks};
use crate::finding::Finding;
use crate::tools::glsl::dialect::webgl::settled;
use crate::tools::glsl::syntax::{
    Token, TokenKind, Type, builtin, closing_bracket, directives, tokens,
};
use crate::tools::glsl::{Shader, Stage, Version};

/// Extensions that GLSL 3.30 has built in, without their `GL_` and their maker.
const ABSORBED: &str = "compatibility draw_buffers draw_instanced explicit_attrib_location \
    frag_depth fragment_coord_conventions fragment_shader gpu_shader4 shader_bit_encoding \
    shader_objects shader_texture_lod shading_language_100 shadow_samplers standard_derivatives \
    texture_3D texture_array texture_multisample texture_rectangle uniform_buffer_object \
    vertex_shader";

/// The parts of an old texture function's name: what it does, to what, and how.
static LOOKUP: LazyLock<Regex> = LazyLock::new(|| {
    let name = "^(texture|shadow|texelFetch|textureSize)(?:[12]DArray|2DRect|[123]D|Cube|Buffer)\
                ((?:Proj)?(?:Lod|Grad)?(?:Offset)?)(ARB|EXT)?$";
    Regex::new(name).expect("the pattern is valid")
});

fn is_absorbed(extension: &str) -> bool {
    ABSORBED.split(' ').any(|name| extension.splitn(3, '_').nth(2) == Some(name))
}

/// A test for such an extension must still hold where the driver no longer lists it. The other
/// absorbed ones are WebGL's, which a desktop driver never listed.
fn was_listed(extension: &str) -> bool {
    is_absorbed(extension) && extension.starts_with("GL_ARB_")
        || matches!(extension, "GL_EXT_gpu_shader4" | "GL_EXT_texture_array")
}

/// Whether a shader uses a word that a core profile lacks. Mesa forgives several, and Apple does not.
pub fn has_old(shader: &Shader) -> bool {
    let tokens = code(&shader.text);
    let is_old = |pair: &&[Token]| match pair[0].text {
        "attribute" | "varying" | "ftransform" => true,
        word if word.starts_with("gl_") => lacking(word, shader.stage, Target::Core).is_some(),
        word => pair[1].text == "(" && LOOKUP.is_match(word),
    };
    let is_macro =
        |word| directives(&tokens).any(|line| line.name == "define" && line.word(0) == word);
    let old: BTreeSet<_> = tokens.windows(2).filter(is_old).map(|pair| pair[0].text).collect();
    !old.into_iter().all(is_macro)
}

pub fn modernize(shaders: &[Shader], target: Target) -> Result<Vec<Shader>, Finding> {
    let usage = Usage::of(shaders);
    let files: Vec<_> = shaders.iter().map(|shader| File::read(shader, &usage, target)).collect();
    let used_in = |stage| {
        let of_stage = files.iter().filter(move |file| file.shader.stage == stage);
        of_stage.flat_map(|file| &file.used)
    };
    let written: BTreeSet<_> = used_in(Stage::Vertex).map(|(_, name)| name.as_str()).collect();
    let interpolations: FxHashMap<_, _> = files.iter().flat_map(|f| f.qualified.clone()).collect();

    let mut modern = Vec::new();
    for file in &files {
        let (stage, mut used) = (file.shader.stage, file.used.clone());
        let (mut first, mut last) = (Vec::new(), Vec::new());
        if stage.is_optional() {
            file.refuse_old_geometry()?;
        } else if stage == Stage::Vertex && file.has_main() {
            used.extend(used_in(Stage::Fragment).filter(|(k, _)| *k == Kind::Varying).cloned());
            first = zeros(&files, &usage);
            // The fixed-function pipeline clamps colours between the stages.
            for color in ["gl_FrontColor", "gl_FrontSecondaryColor"] {
                if written.contains(color) {
                    used.insert((Kind::Varying, color.into()));
                    last.push(format!("{0} = clamp({0}, 0.0, 1.0);", new_name(color)));
                }
            }
            let mentions = |word| files.iter().flat_map(|f| &f.tokens).any(|t| t.text == word);
            if mentions("gl_PointCoord") && !mentions("gl_PointSize") {
                last.push(format!("gl_PointSize = {POINT_SIZE:?};"));
            }
        }
        let mut header = String::new();
        let mut previous = None;
        for (kind, name) in &used {
            let is_input = *kind >= Kind::Attribute;
            header += if previous.replace(is_input) == Some(!is_input) { "\n" } else { "" };
            header.extend(interpolations.get(name.as_str()).map(|word| format!("{word} ")));
            header += &(usage.declaration(name, stage) + "\n");
        }
        let shader = file.shader.edited(file.edits.clone());
        modern.push(after_main(&before_main(&on_top(&shader, &header), &first), &last));
    }
    Ok(modern)
}

/// A varying that is read and not wholly written is undefined. Mesa gives a built-in one zeros,
/// but would give the new one whatever lay in memory.
fn zeros(files: &[File], usage: &Usage) -> Vec<String> {
    let of = |stage| -> BTreeSet<_> {
        let files = files.iter().filter(|file| file.shader.stage == stage);
        files.flat_map(|file| file.varyings(usage)).collect()
    };
    let zero = |name: &String| if name == "gl_FogFragCoord" { "0.0" } else { "vec4(0.0)" };
    let (read, written) = (of(Stage::Fragment), of(Stage::Vertex));
    read.difference(&written)
        .map(|name| format!("{} = {}; {}", new_name(name), zero(name), remarks::UNDEFINED))
        .collect()
}

/// One file, with the edits that it needs and the built-ins that it uses.
struct File<'a> {
    shader: &'a Shader,
    tokens: Vec<Token<'a>>,
    edits: Vec<Edit>,
    used: BTreeSet<(Kind, String)>,
    /// The built-in varyings that it declares again, to say how they are interpolated.
    qualified: Vec<(&'a str, &'a str)>,
}

impl<'a> File<'a> {
    fn read(shader: &'a Shader, usage: &Usage, target: Target) -> Self {
        let (edits, used, qualified) = Default::default();
        let mut file = Self { shader, tokens: code(&shader.text), edits, used, qualified };
        file.directives(target);
        let version = shader.version();
        let mut index = 0;
        while index < file.tokens.len() {
            index = file.redeclaration(index, target).unwrap_or_else(|| {
                file.word(index, version, usage, target);
                index + 1
            });
        }
        file
    }

    fn text(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    /// The built-in varyings that it reads, or in a vertex shader assigns whole. Each element of
    /// `gl_TexCoord` counts by itself.
    fn varyings(&self, usage: &Usage) -> Vec<String> {
        let mut varyings = Vec::new();
        for (index, token) in self.tokens.iter().enumerate() {
            let name = lacking(token.text, self.shader.stage, Target::Core);
            let is_whole =
                || self.text(closing_bracket(&self.tokens, index + 1).unwrap_or(index) + 1) == "=";
            let is_use = Type::named(self.text(index.wrapping_sub(1))).is_none()
                && name.is_some()
                && (self.shader.stage == Stage::Fragment || is_whole());
            match name.filter(|name| is_use && kind(name) == Some(Kind::Varying)) {
                Some(name @ "gl_TexCoord") => {
                    let unit =
                        self.text(index + 2).parse().ok().filter(|_| self.text(index + 3) == "]");
                    let units = unit.map_or(0..usage.length(name), |unit: u8| {
                        unit.into()..usize::from(unit) + 1
                    });
                    varyings.extend(units.map(|unit| format!("{name}[{unit}]")));
                }
                name => varyings.extend(name.map(String::from)),
            }
        }
        varyings
    }

    fn has_main(&self) -> bool {
        crate::tools::glsl::dialect::defines(&self.tokens, "main")
    }

    fn directives(&mut self, target: Target) {
        let (text, old) = (&self.shader.text, self.shader.version());
        let number = if old.compatibility && target == Target::Core { old.number } else { 0 };
        let version = format!("#version {} core", number.max(330));
        match directives(&self.tokens).find(|line| line.name == "version") {
            Some(line) => self.edits.push((line.span, version)),
            None => self.edits.push(insert(0, version + "\n\n")),
        }
        for line in directives(&self.tokens).filter(|line| line.name == "extension") {
            if is_absorbed(line.word(0)) {
                self.edits.push(remove(text, line.span));
            }
        }
        let tests = directives(&self.tokens).filter(|line| line.name.contains("if") && !old.es);
        self.edits.extend(tests.flat_map(|line| settled(&line, was_listed)));
        // Drivers join lines at a backslash, but GLSL 3.30 does not promise it.
        let all = if target == Target::Es { Vec::new() } else { tokens(text) };
        for comment in all.iter().filter(|token| token.text.starts_with("/*")) {
            let ends = comment.text.match_indices('\\').map(|(at, _)| comment.start + at + 1);
            let ends = ends.filter(|&end| text[end..].starts_with(['\r', '\n']));
            self.edits.extend(ends.map(|end| insert(end, " ")));
        }
        for pair in all.windows(2) {
            if text[pair[0].end()..pair[1].start].contains('\\') && pair[1].in_directive {
                self.edits.push((pair[0].end()..pair[1].start, " ".into()));
            }
        }
    }

    /// Takes out a statement such as `varying vec4 gl_TexCoord[2];`, and says where it ended.
    fn redeclaration(&mut self, start: usize, target: Target) -> Option<usize> {
        let is_interpolation = |word| matches!(word, "flat" | "smooth" | "noperspective");
        let is_qualifier = |word| {
            is_interpolation(word)
                || matches!(word, "varying" | "in" | "out" | "invariant" | "centroid")
        };
        let ty = (start..).find(|&index| !is_qualifier(self.text(index)))?;
        Type::named(self.text(ty)).filter(|_| ty > start)?;
        let name = lacking(self.text(ty + 1), self.shader.stage, target)?;
        let end = (ty..self.tokens.len()).find(|&index| self.text(index) == ";")?;
        let interpolation = (start..ty).map(|i| self.text(i)).find(|word| is_interpolation(word));
        self.qualified.extend(interpolation.map(|word| (name, word)));
        self.edits
            .push(remove(&self.shader.text, self.tokens[start].start..self.tokens[end].end()));
        Some(end + 1)
    }

    fn word(&mut self, index: usize, version: Version, usage: &Usage, target: Target) {
        let (token, stage) = (self.tokens[index], self.shader.stage);
        let (before, after) = (self.text(index.wrapping_sub(1)), self.text(index + 1));
        let new = match token.text {
            _ if token.kind != TokenKind::Word => return,
            "varying" if matches!(after, "in" | "out") && !token.in_directive => {
                return self.edits.push((token.start..self.tokens[index + 1].start, String::new()));
            }
            "varying" if stage == Stage::Vertex => "out".into(),
            "attribute" if stage == Stage::Vertex => "in".into(),
            "varying" => "in".into(),
            "unsigned" if after == "int" => {
                return self.edits.push((token.start..self.tokens[index + 1].end(), "uint".into()));
            }
            // The same branches must be taken as before: those are the ones that are ported.
            "__VERSION__" if !before.ends_with("def") && before != "defined" => {
                format!("{} /* __VERSION__ */", version.number)
            }
            "ftransform" if after == "(" => return self.ftransform(index),
            "truncate" if self.shader.text.contains("GL_EXT_gpu_shader4") => "trunc".into(),
            "gl_FragDepthEXT" => "gl_FragDepth".into(),
            "gl_InstanceIDARB" => "gl_InstanceID".into(),
            "gl_MaxVaryingFloats" if target == Target::Es => {
                "(4 * gl_MaxVertexOutputVectors)".into()
            }
            "gl_MaxVertexUniformComponents" | "gl_MaxFragmentUniformComponents"
                if target == Target::Es =>
            {
                format!("(4 * {})", token.text.replace("Components", "Vectors"))
            }
            "gl_FragColor" | "gl_FragData" if self.has_own_output() => return,
            "gl_FragColor" if usage.length("gl_FragData") > 0 => self.need("gl_FragData") + "[0]",
            word => match lacking(word, stage, target) {
                Some(built_in) => self.need(built_in),
                None if after == "(" || token.in_directive => return self.lookup(index),
                None => return,
            },
        };
        self.edits.push((token.span(), new));
    }

    /// Then `gl_FragColor` is only in a branch for another version.
    fn has_own_output(&self) -> bool {
        let syntax = self.shader.text.contains("out").then(|| self.shader.syntax()).flatten();
        syntax.is_some_and(|syntax| syntax.outputs(Stage::Fragment).next().is_some())
    }

    /// Has a built-in declared, and gives its new name.
    fn need(&mut self, built_in: &str) -> String {
        if let Some(Type::Struct(name)) =
            builtin::variable(built_in).as_ref().map(Type::without_arrays)
        {
            self.used.insert((Kind::Struct, name.clone()));
        }
        self.used.extend(kind(built_in).map(|kind| (kind, built_in.to_owned())));
        new_name(built_in)
    }

    fn ftransform(&mut self, index: usize) {
        let Some(close) = closing_bracket(&self.tokens, index + 1) else { return };
        let (matrix, vertex) = (self.need("gl_ModelViewProjectionMatrix"), self.need("gl_Vertex"));
        let new = match (self.text(index.wrapping_sub(1)), self.text(close + 1)) {
            ("=", ";") => format!("{matrix} * {vertex}"),
            _ => format!("({matrix} * {vertex})"),
        };
        self.edits.push((self.tokens[index].start..self.tokens[close].end(), new));
    }

    fn lookup(&mut self, index: usize) {
        let token = self.tokens[index];
        let could_be = token.text.starts_with("tex") || token.text.starts_with("shadow");
        let Some(parts) = could_be.then(|| LOOKUP.captures(token.text)).flatten() else { return };
        if self.text(index.wrapping_sub(1)).ends_with("define") {
            // The old name is gone from the calls, and so it is from the macro that stood for it.
            return;
        }
        let new = format!("{}{}", parts[1].replace("shadow", "texture"), &parts[2]);
        let close = closing_bracket(&self.tokens, index + 1).filter(|_| &parts[1] == "shadow");
        // A shadow lookup gave a grey colour, and now gives one number. WebGL's always did.
        match close.filter(|_| !token.text.ends_with("EXT")) {
            Some(close)
                if self.text(close + 1) == "."
                    && "r g b x y z s t p".split(' ').any(|c| c == self.text(close + 2)) =>
            {
                let swizzle = self.tokens[close + 1].start..self.tokens[close + 2].end();
                self.edits.extend([(token.span(), new), (swizzle, String::new())]);
            }
            Some(close) => self.edits.extend([
                (token.span(), format!("vec4(vec3({new}")),
                insert(self.tokens[close].end(), "), 1.0)"),
            ]),
            None => self.edits.push((token.span(), new)),
        }
    }

    fn refuse_old_geometry(&self) -> Result<(), Finding> {
        let is_old = |token: &&Token| {
            token.text.contains("geometry_shader4")
                || kind(token.text).is_some_and(|kind| kind >= Kind::Attribute)
        };
        let why = "a geometry shader must be in GLSL 1.50 or later, with varyings of its own";
        self.tokens.iter().find(is_old).map_or(Ok(()), |t| Err(refuse(self.shader, t.span(), why)))
    }
}
