//! Takes over a program's output: renames its `main`, and adds one that calls it and then writes
//! what `glprimer_see` was last given.

use super::NO_VALUE;
use super::gap::Edits;
use crate::tools::glsl::dialect::{after_extensions, defines};
use crate::tools::glsl::syntax::{Type, tokens, words};
use crate::tools::glsl::{Shader, Stage, Version};

/// False for every pixel, though no compiler knows it. Code behind it keeps the program's inputs
/// active, so that they are bound just as the original's are.
const NEVER: &str = "gl_FragCoord.x < -1.0";

/// In these, `@` stands where OpenGL ES wants a precision.
const GLOBALS: &str = "@vec4 glprimer_value; bool glprimer_seen; bool glprimer_done;\n";
const RESET: &str = "glprimer_value = vec4(0.0); glprimer_seen = false; glprimer_done = false;";
const SEE: (&str, &str) = (
    "void glprimer_see(@vec4 v)",
    "if (!glprimer_done) { glprimer_value = v; glprimer_seen = true; }",
);
/// It has no branch, because a driver's time and memory grow with the square of their number.
const CHECK_FINITE: (&str, &str) = (
    "void glprimer_check_finite(@vec4 v, @float n)",
    "@float finite = dot(vec4(lessThan(abs(v), vec4(3.4e38))), vec4(1.0));
    bool is_first = all(bvec2(finite < 3.5, !glprimer_done));
    glprimer_value.x += float(is_first) * n;
    glprimer_seen = any(bvec2(glprimer_seen, is_first));
    glprimer_done = any(bvec2(glprimer_done, is_first));",
);

pub struct Rewrite {
    shaders: Vec<Shader>,
    /// For each shader.
    pub edits: Vec<Edits>,
    /// What stands for `discard`, with the number of that one in `n`.
    pub on_discard: &'static str,
}

impl Rewrite {
    pub fn new(shaders: &[Shader]) -> Self {
        let mut shaders = shaders.to_vec();
        // The fixed fragment stage has no text to change.
        if shaders.iter().all(|shader| shader.stage != Stage::Fragment) {
            let version = shaders.first().map_or(Version::DEFAULT, Shader::version);
            shaders.push(Shader::new(
                "",
                Stage::Fragment,
                format!("{version}\nvoid main() {{}}\n"),
            ));
        }
        // A value that has been seen outlives a later `discard`.
        let on_discard = "if (!glprimer_seen) discard; glprimer_done = true;";
        Self { edits: vec![Edits::new(); shaders.len()], shaders, on_discard }
    }

    pub fn showing_fragment_value(mut self, blank: [f32; 3]) -> Vec<Shader> {
        let color = format!("glprimer_seen ? glprimer_value : {}", vec4(blank, NO_VALUE));
        self.fragment("", "glprimer_main();", &color);
        self.shaders
    }

    /// `first` and `last` are statements around the vertex shader's own.
    pub fn showing_vertex_value(mut self, blank: [f32; 3], first: &str, last: &str) -> Vec<Shader> {
        let varyings = "$ @vec4 glprimer_passed; $ @float glprimer_reached;\n";
        let main = format!(
            "{first} glprimer_main(); {last}
            glprimer_passed = glprimer_value; glprimer_reached = float(glprimer_seen);"
        );
        for index in self.indices(Stage::Vertex) {
            self.finish(index, varyings, &main);
        }
        let color =
            format!("glprimer_reached > 0.999 ? glprimer_passed : {}", vec4(blank, NO_VALUE));
        self.fragment(varyings, &format!("if ({NEVER}) glprimer_main();"), &color);
        self.shaders
    }

    pub fn showing_color(mut self, color: [f32; 3]) -> Vec<Shader> {
        // With it, llvmpipe scrambles a geometry shader's triangles when it draws them as lines.
        for index in self.indices(Stage::Fragment) {
            let all = tokens(&self.shaders[index].text).into_iter();
            let facing = all.filter(|token| token.text == "gl_FrontFacing");
            self.edits[index].extend(facing.map(|token| (token.span(), "true".to_owned())));
        }
        self.fragment("", &format!("if ({NEVER}) glprimer_main();"), &vec4(color, 1.0));
        self.shaders
    }

    fn indices(&self, stage: Stage) -> Vec<usize> {
        (0..self.shaders.len()).filter(|&index| self.shaders[index].stage == stage).collect()
    }

    fn fragment(&mut self, declarations: &str, call: &str, color: &str) {
        let indices = self.indices(Stage::Fragment);
        let uses =
            |name: &str| indices.iter().any(|&i| words(&self.shaders[i].text).contains(name));
        let built_in = [("gl_FragColor", "gl_FragColor"), ("gl_FragData", "gl_FragData[0]")];
        let built_in = built_in.into_iter().find(|(name, _)| uses(name)).map(|(_, target)| target);
        let mut count = 0;
        for index in indices {
            let (shader, edits) = (&self.shaders[index], &mut self.edits[index]);
            for token in tokens(&shader.text).iter().filter(|token| token.text == "discard") {
                edits.push((token.span(), format!("glprimer_discard({count}.0)")));
                count += 1;
            }
            let mut kept = demote_outputs(shader, edits);
            let (target, output) = match built_in {
                Some(target) if kept.is_empty() => {
                    kept.push(target.into());
                    (target, "")
                }
                _ if shader.version().has_in_out() => {
                    ("glprimer_color", "out @vec4 glprimer_color;\n")
                }
                _ => ("gl_FragColor", ""),
            };
            let kept: String =
                kept.iter().map(|name| format!(" + glprimer_vec4({name})")).collect();
            let main = format!("{call} {target} = {NEVER} ? vec4(0.0){kept} : ({color});");
            self.finish(index, &format!("{declarations}{output}"), &main);
        }
    }

    /// Applies the edits, between the helpers above and the new `main` below. Of several files of a
    /// stage, the one with `main` defines the helpers.
    fn finish(&mut self, index: usize, declarations: &str, main: &str) {
        let (shader, mut edits) = (&self.shaders[index], std::mem::take(&mut self.edits[index]));
        let (tokens, version) = (tokens(&shader.text), shader.version());
        let has_main = defines(&tokens, "main");
        let mut helpers = conversions(version);
        helpers.extend([SEE, CHECK_FINITE].map(|(head, body)| (head.into(), body.into())));
        if shader.stage == Stage::Fragment {
            helpers.push(("void glprimer_discard(@float n)".into(), self.on_discard.into()));
        }
        let mut header = format!("{GLOBALS}{declarations}");
        for (head, body) in helpers {
            header +=
                &if has_main { format!("{head} {{ {body} }}\n") } else { format!("{head};\n") };
        }
        let varying = match (version.has_in_out(), shader.stage) {
            (false, _) => "varying",
            (true, Stage::Vertex) => "out",
            (true, _) => "in",
        };
        let header = header.replace('@', precision(version)).replace('$', varying);
        let (top, end) = (after_extensions(&shader.text, &tokens), shader.text.len());
        edits.insert(0, (top..top, header));
        let mains = tokens.iter().filter(|token| token.text == "main");
        edits.extend(mains.map(|token| (token.span(), "glprimer_main".into())));
        if has_main {
            edits.push((end..end, format!("\n\nvoid main() {{ {RESET}\n{main}\n}}\n")));
        }
        self.shaders[index] = shader.edited(edits);
        // An error can only be in what was added here.
        self.shaders[index].original = None;
    }
}

/// Makes plain globals of a fragment shader's outputs, which may have too few components or the
/// wrong type. Gives an expression for each.
fn demote_outputs(shader: &Shader, edits: &mut Edits) -> Vec<String> {
    let plain = precision(shader.version());
    let syntax = shader.interface();
    let mut names = Vec::new();
    for output in syntax.outputs(Stage::Fragment).filter(|output| !output.name.starts_with("gl_")) {
        let edit = (output.qualifiers.span.clone(), plain.to_owned());
        if !edits.contains(&edit) {
            edits.push(edit);
        }
        let element = if matches!(output.ty, Type::Array(..)) { "[0]" } else { "" };
        names.push(format!("{}{element}", output.name));
    }
    names
}

/// An overload of `glprimer_vec4` for every scalar and vector, so that the driver picks the type.
fn conversions(version: Version) -> Vec<(String, String)> {
    let has_doubles = version.number >= 400 && !version.es;
    let bases = [("@float", "@vec"), ("@int", "@ivec"), ("bool", "bvec")].into_iter();
    let bases = bases.chain(version.has_in_out().then_some(("@uint", "@uvec")));
    let bases = bases.chain(has_doubles.then_some(("double", "dvec")));
    let overloads = bases.flat_map(|(scalar, vector)| {
        [
            (scalar.to_owned(), "vec3(v), 1.0"),
            (format!("{vector}2"), "v, 0.0, 1.0"),
            (format!("{vector}3"), "v, 1.0"),
            (format!("{vector}4"), "v"),
        ]
    });
    overloads
        .map(|(ty, parts)| {
            (format!("@vec4 glprimer_vec4({ty} v)"), format!("return vec4({parts});"))
        })
        .collect()
}

fn precision(version: Version) -> &'static str {
    if version.es { "highp " } else { "" }
}

fn vec4([red, green, blue]: [f32; 3], alpha: f32) -> String {
    format!("vec4({red:?}, {green:?}, {blue:?}, {alpha:?})")
}
