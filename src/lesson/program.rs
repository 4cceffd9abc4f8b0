//! A program as a lesson holds it: linked from files, with errors that point back into them.

mod twin;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ops::Deref;
use std::rc::Rc;

use anyhow::Result;

use super::{Files, UsageError, dialect};
use crate::finding::{Finding, Findings, Level};
use crate::gl::{self, Block, Buffer, Texture, Value};
use crate::tools::bind::{Bindings, Role, Transform};
use crate::tools::glsl::{self, Source};

/// A [`gl::Program`] that remembers which uniforms the lesson has set. [`super::Frame::draw`]
/// fills in the others, which is how a swapped-in shader gets what it needs.
#[derive(Clone)]
pub struct Program(Rc<Linked>);

struct Linked {
    program: gl::Program,
    shaders: Vec<glsl::Shader>,
    reachable: Vec<glsl::Shader>,
    bindings: Bindings,
    set_by_lesson: RefCell<HashSet<String>>,
    /// For the uniform blocks that the lesson has not bound.
    block_buffers: RefCell<HashMap<String, Buffer>>,
}

impl Program {
    /// Sets a uniform, as [`gl::Program::set`] does.
    pub fn set(&self, name: &str, value: impl Into<Value>) -> Result<()> {
        let name = &self.spelling(name);
        self.claim(name);
        Ok(self.0.program.set(name, value)?)
    }

    /// `glGetUniformLocation`, for a lesson that goes on to call `glUniform*` itself.
    pub fn locate(&self, name: &str) -> Option<glow::UniformLocation> {
        let name = &self.spelling(name);
        self.claim(name);
        self.uniform_location(name)
    }

    fn claim(&self, name: &str) {
        if let Some(uniform) = self.uniform(name) {
            self.0.set_by_lesson.borrow_mut().insert(uniform.name.clone());
        }
    }

    /// Binds a texture to a unit, and points a sampler at that unit. Units 0 to 7 are the lesson's.
    pub fn set_texture(&self, sampler: &str, unit: u32, texture: &Texture) -> Result<()> {
        texture.bind(unit);
        self.set(sampler, unit as i32)
    }

    /// Feeds a uniform block from a buffer, as [`gl::Program::bind_block`] does.
    pub fn bind_block(&self, block: &Block, buffer: &Buffer) {
        let members = block.members.iter().map(|member| member.variable.name.clone());
        self.0.set_by_lesson.borrow_mut().extend(members.chain([block.name.clone()]));
        self.0.program.bind_block(block, buffer);
    }

    /// Binds a block for the lesson, and keeps its buffer alive until the next.
    pub(super) fn hold_block(&self, block: &Block, buffer: Buffer) {
        self.0.program.bind_block(block, &buffer);
        self.0.block_buffers.borrow_mut().insert(block.name.clone(), buffer);
    }

    /// Compiles and links.
    pub fn build(files: &Files, sources: &[Source]) -> Result<Self> {
        let shaders = files.prepare(sources)?;
        // The lints need each shader's tree, which is read while the driver is at work.
        let program = std::thread::scope(|scope| {
            scope.spawn(|| glsl::reachable(&shaders).iter().for_each(|shader| _ = shader.syntax()));
            match gl::Program::link(&files.gl, &compile(files, &shaders)?) {
                Err(gl::Error::Link { log }) => Err(Self::explain(&log, &shaders)),
                linked => Ok(linked?),
            }
        })?;
        Self::adopt(files, program, shaders)
    }

    /// Turns the info log of a failed link into an error that points into the shaders.
    pub fn explain(log: &str, shaders: &[glsl::Shader]) -> anyhow::Error {
        Findings(at_least_one(glsl::log::read_link(log, shaders), "the program did not link"))
            .into()
    }

    /// Takes over from a lesson that compiled and linked `shaders` itself.
    pub fn adopt(files: &Files, program: gl::Program, shaders: Vec<glsl::Shader>) -> Result<Self> {
        let reachable = glsl::reachable(&shaders);
        let errors = glsl::hint::overlooked(&reachable);
        if !errors.is_empty() {
            return Err(Findings(errors).into());
        }
        dialect::initialize(&program, &shaders)?;
        let bindings = Bindings::new(&program, &reachable, &told_roles(files, &program)?);
        glsl::log::read_link(&program.log(), &shaders)
            .into_iter()
            .for_each(|warning| files.report(warning));
        // A driver that finds the program in its cache has no warnings, so the lints repeat some.
        let said = files.record().findings.clone();
        let place =
            |finding: &Finding| (finding.file.clone(), finding.line, finding.excerpt.clone());
        for lint in glsl::lint::program(&reachable, &steps(&bindings)) {
            if said.iter().all(|said| said.level == Level::Note || place(said) != place(&lint)) {
                files.report(lint);
            }
        }
        let program = Self(Rc::new(Linked {
            program,
            shaders,
            reachable,
            bindings,
            set_by_lesson: RefCell::default(),
            block_buffers: RefCell::default(),
        }));
        files.record().programs.push(program.clone());
        Ok(program)
    }

    pub(crate) fn shaders(&self) -> &[glsl::Shader] {
        &self.0.shaders
    }

    /// The shaders after [`glsl::reachable`].
    pub(crate) fn reachable(&self) -> &[glsl::Shader] {
        &self.0.reachable
    }

    pub(crate) fn bindings(&self) -> &Bindings {
        &self.0.bindings
    }

    pub(crate) fn is_set_by_lesson(&self, uniform: &str) -> bool {
        self.0.set_by_lesson.borrow().contains(uniform)
    }
}

impl Deref for Program {
    type Target = gl::Program;

    fn deref(&self) -> &gl::Program {
        &self.0.program
    }
}

impl Files {
    /// The shaders of a program as the driver should get them, for a lesson that compiles them itself.
    pub fn shaders(&self, names: &[&str]) -> Result<Vec<glsl::Shader>> {
        self.prepare(&self.sources(names)?)
    }

    /// Passes on the warnings in the info log of a shader that compiled.
    pub fn report_log(&self, shader: &glsl::Shader, log: &str) {
        glsl::log::read(log, shader).into_iter().for_each(|warning| self.report(warning));
    }

    fn prepare(&self, sources: &[Source]) -> Result<Vec<glsl::Shader>> {
        let shaders = self.read_program(sources)?;
        // The string begins like `4.50`.
        let newest = self.gl.string(glow::SHADING_LANGUAGE_VERSION).replace('.', "");
        let newest = newest.get(..3).and_then(|digits| digits.parse().ok()).unwrap_or(u16::MAX);
        let shaders = shaders.into_iter().map(|shader| shader.at_most(newest)).collect();
        let shaders = self.suited_to_context(shaders)?;
        for shader in &shaders {
            shader.note.iter().for_each(|note| self.report(note.clone()));
            if self.inputs.print_source {
                crate::text::say(format_args!(
                    "// {} ({} shader)\n{}",
                    shader.name, shader.stage, shader.text
                ));
            }
        }
        Ok(shaders)
    }
}

impl glsl::Shader {
    /// The stage as `glCreateShader` takes it.
    pub fn gl_stage(&self) -> u32 {
        gl_stage(self.stage) as u32
    }

    /// Turns the info log of a failed compile into an error that quotes the line.
    pub fn explain(&self, log: &str) -> anyhow::Error {
        Findings(compile_errors(log, self)).into()
    }
}

/// The roles that `--bind` gives to inputs of this program.
fn told_roles(files: &Files, program: &gl::Program) -> Result<Vec<(String, Role)>, UsageError> {
    let mut told = Vec::new();
    for (name, word) in &files.inputs.roles {
        let attribute = program.attributes().iter().find(|attribute| attribute.name == *name);
        let input = attribute.or(program.uniform(&dialect::spelling(program, name)));
        let suits =
            |role: &Role| input.is_none_or(|input| role.suits(input.ty, attribute.is_some()));
        match Role::named(word).filter(suits) {
            Some(role) => told.extend(input.map(|input| (input.name.clone(), role))),
            None => {
                let all = Role::all();
                let choices =
                    all.iter().filter(|(_, role)| suits(role)).map(|(name, _)| name.as_str());
                let complaint = format!("--bind {name}: `{word}` is not a role that it can have");
                return Err(UsageError::unknown(complaint, word, choices));
            }
        }
    }
    Ok(told)
}

fn compile(files: &Files, shaders: &[glsl::Shader]) -> Result<Vec<gl::Shader>> {
    let (mut objects, mut errors) = (Vec::new(), Vec::new());
    for shader in shaders {
        match gl::Shader::compile(&files.gl, gl_stage(shader.stage), &shader.text) {
            Ok(object) => {
                let log = files.inputs.wants_fresh_logs.then(|| fresh_log(files, shader));
                files.report_log(shader, &log.flatten().unwrap_or_else(|| object.log()));
                objects.push(object);
            }
            // A supplied shader comes last, and copies the mistakes of the one that it serves.
            Err(gl::Error::Compile { .. }) if shader.supplied && !errors.is_empty() => {}
            Err(gl::Error::Compile { log }) => errors.extend(compile_errors(&log, shader)),
            Err(other) => return Err(other.into()),
        }
    }
    if errors.is_empty() { Ok(objects) } else { Err(Findings(errors).into()) }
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

fn compile_errors(log: &str, shader: &glsl::Shader) -> Vec<Finding> {
    at_least_one(glsl::log::read(log, shader), &format!("{} did not compile", shader.name))
}

/// A driver may fail with no error in its log.
fn at_least_one(mut findings: Vec<Finding>, otherwise: &str) -> Vec<Finding> {
    if findings.iter().all(|finding| finding.level < Level::Error) {
        findings.insert(0, Finding::error(otherwise));
    }
    findings
}

/// Mesa skips a shader that is in its cache, warnings and all. It has never seen this copy.
fn fresh_log(files: &Files, shader: &glsl::Shader) -> Option<String> {
    let copy = format!("{}\n// {:?}\n", shader.text, std::time::SystemTime::now());
    Some(gl::Shader::compile(&files.gl, gl_stage(shader.stage), &copy).ok()?.log())
}

pub(super) fn gl_stage(stage: glsl::Stage) -> gl::Stage {
    match stage {
        glsl::Stage::Vertex => gl::Stage::Vertex,
        glsl::Stage::Geometry => gl::Stage::Geometry,
        glsl::Stage::Fragment => gl::Stage::Fragment,
    }
}
