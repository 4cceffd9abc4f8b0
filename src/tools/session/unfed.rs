//! The inputs of a lesson's own shaders that the lesson does not feed. They stay unfed, and get a
//! warning.

use super::feed::{is_for_the_panel, widget};
use super::program::{elements, root};
use super::{Draw, LinkedProgram, Session};
use crate::finding::Finding;
use crate::gl::Variable;
use crate::tools::bind::{Role, Sampler, without_indices};
use crate::tools::glsl::syntax::tokens;
use crate::tools::glsl::upgrade::built_in_name;

const FEEDS: &str =
    "`frame.draw` feeds position, normal, texcoord, uv, color and tangent, if the mesh has them";

impl Session {
    /// Puts the uniforms that nothing sets on the panel, at the values that they have.
    pub(super) fn offer_unset(&self, linked: &LinkedProgram) {
        if linked.is_fully_set.get() {
            return;
        }
        linked.is_fully_set.set(unset(linked).next().is_none());
        for (uniform, _) in unset(linked).filter(|(uniform, _)| is_for_the_panel(uniform)) {
            let is_slider = self.controls.borrow().sliders.contains(&uniform.name);
            if let Some(value) =
                linked.program.numbers(&self.gl, &uniform.name).filter(|_| !is_slider)
            {
                self.controls.borrow_mut().offer(&uniform.name, widget(uniform, &value), &value);
            }
        }
    }

    pub(super) fn warn_of_unfed(&self, linked: &LinkedProgram, draw: &Draw) {
        let warn = |name: &str, finding| self.report(at_first_mention(linked, name, finding));
        for (uniform, role) in unset(linked).filter(|(uniform, _)| !self.is_given(linked, uniform))
        {
            let has_location = linked.program.uniform_location(&uniform.name).is_some();
            if has_location && !matches!(role, Role::Initializer(_)) {
                warn(root(&uniform.name), never_set(linked, uniform));
            }
        }
        for uniform in linked.program.uniforms().iter().filter(|u| linked.is_set_by_lesson(&u.name))
        {
            let binding = Sampler::of(uniform.ty)
                .and_then(Sampler::binding)
                .filter(|_| !self.is_given(linked, uniform));
            let units = elements(uniform)
                .filter(|_| binding.is_some())
                .filter_map(|name| linked.program.numbers(&self.gl, &name));
            for unit in units.map(|unit| unit[0] as u32) {
                if binding.is_some_and(|binding| !self.gl.has_texture(unit, binding)) {
                    let message = format!(
                        "`{}` reads texture unit {unit}, and no texture of its kind is bound there",
                        uniform.name
                    );
                    warn(
                        root(&uniform.name),
                        Finding::warning(message).help("bind one in each frame, before the draw"),
                    );
                }
            }
        }
        let blocks = linked.bindings.blocks.iter().filter(|block| !linked.guesses_block(block));
        for block in blocks.clone() {
            let binding = block.binding(&self.gl, &linked.program);
            let is_bound =
                block.members.iter().any(|it| linked.is_set_by_lesson(&it.variable.name));
            let sharer = blocks.clone().find(|other| {
                other.index != block.index && other.binding(&self.gl, &linked.program) == binding
            });
            if let Some(other) = sharer.filter(|_| !is_bound) {
                let finding = Finding::warning(format!(
                    "the lesson gives the uniform block `{}` no binding point",
                    block.name
                ));
                warn(
                    &block.name,
                    finding.help(format!("so it reads the buffer of `{}`", other.name)),
                );
            }
            if !block.has_buffer(&self.gl, &linked.program) {
                warn(
                    &block.name,
                    Finding::warning(format!(
                        "no buffer is bound for the uniform block `{}`",
                        block.name
                    )),
                );
            }
        }
        // A stage that is left to fixed function reads whatever there is.
        let attributes = linked.bindings.attributes.iter().filter(|_| !linked.guessing.attributes);
        for input in
            attributes.filter(|input| !self.lesson_feeds(input, draw) && !self.has_constant(input))
        {
            let name = built_in_name(&input.name).unwrap_or_else(|| input.name.clone());
            let finding = Finding::warning(format!("nothing feeds the attribute `{name}`"))
                .help("no buffer is pointed at it, so it is the same for every vertex");
            let is_plain = draw.mesh.is_some() && !name.starts_with("gl_");
            warn(&input.name, if is_plain { finding.help(FEEDS) } else { finding });
        }
        for (name, what) in self.unset_built_ins(linked) {
            let finding = Finding::warning(format!(
                "`{name}` is read, but the lesson has not set {what} in this frame"
            ));
            warn(
                &name,
                finding.help("each frame starts with OpenGL's default, which the shader now gets"),
            );
        }
    }

    /// Whether `--set` or `--texture` has a value for it.
    fn is_given(&self, linked: &LinkedProgram, uniform: &Variable) -> bool {
        let controls = self.controls.borrow();
        let values = controls.chosen.keys().filter(|name| !controls.sliders.contains(*name));
        let mut names = values.chain(self.inputs.textures.iter().map(|(name, _)| name));
        names.any(|name| linked.program.uniform(&linked.spelling(name)) == Some(uniform))
    }

    /// For each part of the fixed-function state that is read and not set, the first built-in
    /// that reads it.
    fn unset_built_ins(&self, linked: &LinkedProgram) -> Vec<(String, &'static str)> {
        let fixed = &self.state.borrow().fixed;
        let parts: [(_, &[&str], _); 5] = [
            (
                "the model-view matrix",
                &["gl_ModelView", "gl_NormalMatrix", "ftransform"],
                fixed.model_view.is_some(),
            ),
            (
                "the projection matrix",
                &["gl_Projection", "gl_ModelViewProjection", "ftransform"],
                fixed.projection.is_some(),
            ),
            (
                "any light",
                &["gl_LightSource", "gl_FrontLightProduct"],
                fixed.has_called("glLightfv"),
            ),
            (
                "the material",
                &["gl_FrontMaterial", "gl_FrontLightProduct"],
                fixed.has_called("glMaterialfv"),
            ),
            ("the fog", &["gl_Fog"], fixed.has_called("glFogfv")),
        ];
        let reader = |starts: &[&str]| {
            let words = linked.guessing.own_words.iter().filter(|word| !word.ends_with("Coord"));
            words.filter(|word| starts.iter().any(|start| word.starts_with(start))).min().cloned()
        };
        let unset = parts.into_iter().filter(|(.., is_set)| !is_set);
        unset.filter_map(|(what, starts, _)| Some((reader(starts)?, what))).collect()
    }
}

/// The uniforms of the lesson's own shaders that it has not set.
fn unset(linked: &LinkedProgram) -> impl Iterator<Item = &(Variable, Role)> {
    let uniforms = linked.bindings.uniforms.iter();
    uniforms.filter(|(u, _)| !linked.is_set_by_lesson(&u.name) && !linked.is_guessed(&u.name))
}

fn never_set(linked: &LinkedProgram, uniform: &Variable) -> Finding {
    let name = without_indices(&uniform.name);
    let finding = Finding::warning(format!("the lesson never sets the uniform `{name}`")).help(
        if uniform.ty.is_sampler() { "so it reads texture unit 0" } else { "so it stays at zero" },
    );
    let missed = linked.missed.borrow();
    let is_declared = |name: &&String| linked.guessing.own_uniforms.contains(root(name));
    let undeclared: Vec<_> =
        missed.iter().filter(|name| !is_declared(name)).map(|name| format!("`{name}`")).collect();
    match undeclared.len() {
        1..=4 => finding.help(format!(
            "it looks for {}, which no shader here declares",
            undeclared.join(" and ")
        )),
        _ => finding,
    }
}

fn at_first_mention(linked: &LinkedProgram, name: &str, finding: Finding) -> Finding {
    let ported = name.replacen("gl_", "ff_", 1);
    for shader in linked.shaders.iter().filter(|shader| !shader.supplied) {
        let mut mentions =
            tokens(&shader.text).into_iter().filter(|t| t.text == name || t.text == ported);
        if let Some(token) = mentions.find(|token| shader.origin(token.start).is_some()) {
            return shader.point(token.span(), finding);
        }
    }
    Finding { file: linked.shaders.first().map(|shader| shader.name.clone()), ..finding }
}
