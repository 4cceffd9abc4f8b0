//! What is worked out about a program once it has linked: whose shaders it has, what its inputs
//! mean, and what the lints find.

use std::rc::Rc;

use anyhow::Result;

use super::program::{Guessing, spelling};
use super::{LinkedProgram, Session, Staging};
use crate::finding::{Finding, Findings, Level, UsageError};
use crate::gl::{self, Program, Stage};
use crate::tools::bind::{Bindings, Repair, Repairs, Role, Transform};
use crate::tools::glsl::syntax::words;
use crate::tools::glsl::{self, Shader};

impl Session {
    /// `shaders` are in the order of `are_own`, with a supplied one last.
    pub(super) fn guessing(&self, shaders: &[Shader], are_own: &[bool]) -> Guessing {
        let mut guessing = Guessing { supplied: supplied(shaders), ..Guessing::default() };
        for (index, shader) in shaders.iter().enumerate() {
            if are_own.get(index) != Some(&true) {
                guessing.any = true;
                guessing.attributes |= shader.stage == Stage::Vertex;
                continue;
            }
            let all = words(&shader.text).into_iter().map(str::to_owned);
            guessing.own_uniforms.extend(shader.interface().uniforms().map(|u| u.name.clone()));
            guessing.own_words.extend(all);
        }
        // With no shader of the lesson's, the fixed vertex stage is not the lesson's either.
        guessing.attributes |= !are_own.contains(&true);
        let requests = self.requests.borrow();
        for name in requests.names.iter().rev().filter(|_| guessing.any) {
            let (stage, file) =
                (Stage::from_name(name.as_ref()), self.assets.find("shaders", name));
            if let Some(stage) = stage.filter(|_| !requests.shaders.contains(&file.path)) {
                guessing
                    .replaced
                    .extend(file.shader_text().map(|text| Shader::new(name, stage, text)));
            }
        }
        guessing
    }

    /// Finds out what the inputs of a program mean, lints it, and puts it on record.
    pub(super) fn analyze(
        &self,
        program: Program,
        shaders: Vec<Shader>,
        mut guessing: Guessing,
    ) -> Result<Rc<LinkedProgram>> {
        let reachable = glsl::reachable(&shaders);
        let errors = glsl::hint::overlooked(&reachable);
        if !errors.is_empty() {
            return Err(Findings(errors).into());
        }
        reachable.iter().filter_map(Shader::parse_warning).for_each(|warning| self.report(warning));
        let told = self.told_roles(&program)?;
        guessing.attributes |=
            told.iter().any(|(name, _)| program.attribute_location(name).is_some());
        guessing.told = told.iter().map(|(name, _)| name.clone()).collect();
        let mut bindings = self.bind(&program, &reachable, &told);
        if guessing.attributes {
            bindings.remarks.iter().for_each(|remark| self.report(remark.clone()));
        }
        for &repair in &guessing.supplied {
            if self.inputs.repairs.as_ref().is_some_and(|allowed| !allowed.contains(&repair)) {
                let why = "glprimer supplies only what the reference needed too";
                return Err(Finding::error(repair.fault())
                    .help(why)
                    .in_file(&shaders[0].name)
                    .into());
            }
            bindings.repairs.insert(repair);
        }
        glsl::log::read_link(&program.log(), &shaders)
            .into_iter()
            .for_each(|warning| self.report(warning));
        // A driver that finds the program in its cache has no warnings, so the lints repeat some.
        let said = self.record().findings.clone();
        let place =
            |finding: &Finding| (finding.file.clone(), finding.line, finding.excerpt.clone());
        for lint in glsl::lint::program(&reachable, &steps(&bindings)) {
            if said.iter().all(|said| said.level == Level::Note || place(said) != place(&lint)) {
                self.report(lint);
            }
        }
        let linked = Rc::new(LinkedProgram::new(program, shaders, reachable, bindings, guessing));
        for shader in linked.reachable.iter().filter(|_| linked.guessing.any) {
            let unsupplied = linked.bindings.unsupplied(shader, |name| linked.is_guessed(name));
            unsupplied.into_iter().chain(shader.subroutine_choice()).for_each(|f| self.report(f));
        }
        self.record().programs.push(linked.clone());
        Ok(linked)
    }

    pub(super) fn bind(
        &self,
        program: &Program,
        shaders: &[Shader],
        told: &[(String, Role)],
    ) -> Bindings {
        let mut bindings =
            Bindings::new(&self.gl, program, shaders, told, self.inputs.repairs.as_ref());
        if let Some(Staging { subject, stand_ins, light_distance }) = self.inputs.staging {
            (bindings.subject, bindings.light_distance) = (subject, light_distance);
            bindings.stand_ins = stand_ins;
        }
        bindings
    }

    /// The roles that `--bind` gives to inputs of this program, and `--set` to its attributes.
    pub(super) fn told_roles(&self, program: &Program) -> Result<Vec<(String, Role)>, UsageError> {
        let mut told = Vec::new();
        for (name, word) in &self.inputs.roles {
            let attribute = program.attributes().iter().find(|attribute| attribute.name == *name);
            let uniform = || program.uniform(&spelling(program, name)).map(|u| (&u.name, u.ty));
            let input = attribute.map(|attribute| (&attribute.name, attribute.ty)).or_else(uniform);
            let suits =
                |role: &Role| input.is_none_or(|(_, ty)| role.suits(ty, attribute.is_some()));
            match Role::named(word).filter(suits) {
                Some(role) => told.extend(input.map(|(name, _)| (name.clone(), role))),
                // In a class, it was meant for another student's input of this name.
                None if self.inputs.staging.is_some() && Role::named(word).is_some() => {}
                None => {
                    let all = Role::all();
                    let choices =
                        all.iter().filter(|(_, role)| suits(role)).map(|(name, _)| name.as_str());
                    let complaint =
                        format!("--bind {name}: `{word}` is not a role that it can have");
                    return Err(UsageError::unknown(complaint, word, choices));
                }
            }
        }
        for (name, numbers) in &self.inputs.values {
            let Some(it) = program.attributes().iter().find(|it| it.name == *name) else {
                continue;
            };
            if it.ty.columns > 1 || numbers.len() != it.ty.rows {
                let complaint = format!(
                    "--set {name}: this attribute is a {}, and takes one value for each component of a vector",
                    it.ty
                );
                return Err(UsageError(complaint));
            }
            told.push((name.clone(), Role::constant(numbers)));
        }
        Ok(told)
    }
}

/// What was added to a program's text, or is left to the fixed-function pipeline.
fn supplied(shaders: &[Shader]) -> Repairs {
    let written = || shaders.iter().filter(|shader| !shader.supplied);
    let lacks = |stage| written().all(|shader| shader.stage != stage);
    // WebGL 1 has no need of a version line.
    let was_completed =
        |shader: &Shader| shader.has_added_lines() && shader.version().number != 100;
    let all = [
        (Repair::VertexShader, lacks(Stage::Vertex)),
        (Repair::FragmentShader, lacks(Stage::Fragment)),
        (Repair::Declarations, written().any(was_completed)),
    ];
    all.into_iter().filter_map(|(repair, is_needed)| is_needed.then_some(repair)).collect()
}

/// What each bound matrix does to a direction. Transposed, it turns it back.
fn steps(bindings: &Bindings) -> Vec<glsl::lint::Step> {
    let step = |(uniform, role): &(gl::Variable, Role)| {
        let Role::Matrix(matrix) = role else { return None };
        let Transform { from, to, .. } =
            if matrix.transposed { matrix.inverted() } else { *matrix };
        (from != to).then(|| glsl::lint::Step { matrix: uniform.name.clone(), from, to })
    };
    bindings.uniforms.iter().filter_map(step).collect()
}
