//! From the sources of a program to one that has linked, with errors that point back into them.

mod lenience;

use std::rc::Rc;

use anyhow::Result;

use super::{LinkedProgram, Session};
use crate::finding::{Finding, Findings, Level};
use crate::gl::{self, Program};
use crate::tools::bind::ported_locations;
use crate::tools::driver::Block;
use crate::tools::glsl::upgrade::{after_main, starting_values};
use crate::tools::glsl::{self, Prelude, Shader, Source, Stage};
use crate::tools::intercept::observing;

/// A shader object that a lesson has made.
#[derive(Clone)]
pub(super) struct ShaderObject {
    /// OpenGL's number for it, or 0 if it was kept out of its program.
    pub id: u32,
    pub source: Source,
    /// False for a file from the command line.
    pub is_own: bool,
    /// Whether the driver compiled this very text.
    pub is_real: bool,
}

impl Session {
    /// Compiles and links shaders that no lesson was written for.
    pub fn build(&self, sources: Vec<Source>) -> Result<Rc<LinkedProgram>> {
        self.build_pass(sources, &Prelude::default())
    }

    /// The same for one pass of several.
    pub fn build_pass(&self, sources: Vec<Source>, prelude: &Prelude) -> Result<Rc<LinkedProgram>> {
        if let Some(source) = sources.iter().find(|source| source.stage == gl::Stage::Compute) {
            let error = Finding::error("this is a compute shader, which draws nothing by itself")
                .help("lesson 57 runs one, and takes yours in its place: `glprimer show 57`");
            return Err(error.in_file(&source.name).into());
        }
        let sources: Vec<_> = sources.into_iter().map(|source| (source, false)).collect();
        self.link(Program::empty(&self.gl)?, &sources, &[], prelude)
    }

    /// Links rewritten copies of a program's shaders, to be drawn in its place. What each input
    /// means is still read from the originals.
    pub fn variant(
        &self,
        original: &LinkedProgram,
        rewritten: &[Shader],
    ) -> Result<Rc<LinkedProgram>> {
        let compile = |shader: &Shader| {
            gl::Shader::compile(&self.gl, shader.stage, &shader.text).map_err(|error| match error {
                gl::Error::Compile { log } => Findings(compile_errors(&log, shader)).into(),
                other => other.into(),
            })
        };
        let objects = rewritten.iter().map(compile).collect::<Result<Vec<_>>>()?;
        // With the same locations, it can be drawn from the lesson's own vertex array.
        let attributes = original.program.attributes().iter();
        let program = Program::empty(&self.gl)?;
        program.link_with(
            &self.gl,
            &objects,
            attributes.filter_map(|a| Some((&*a.name, a.location?))),
        )?;
        initialize(&self.gl, &program, &original.shaders);
        let LinkedProgram { shaders, reachable, guessing, .. } = original;
        let bindings = self.bind(&program, reachable, &self.told_roles(&program)?);
        Ok(LinkedProgram::new(
            program,
            shaders.clone(),
            reachable.clone(),
            bindings,
            guessing.clone(),
        )
        .into())
    }

    /// Each source comes with whether it is the lesson's own. `attached` is in the program already.
    pub(super) fn link(
        &self,
        program: Program,
        sources: &[(Source, bool)],
        attached: &[ShaderObject],
        prelude: &Prelude,
    ) -> Result<Rc<LinkedProgram>> {
        let (sources, are_own): (Vec<_>, Vec<_>) = sources.iter().cloned().unzip();
        // For a dialect that is not GLSL, its name says more than the driver's errors do.
        self.read_program(&sources, prelude)
            .and_then(|completed| self.link_shaders(program, completed, &are_own, attached))
            .map_err(|error| sources.iter().find_map(glsl::foreign).map_or(error, Into::into))
    }

    fn link_shaders(
        &self,
        mut program: Program,
        completed: Vec<Shader>,
        are_own: &[bool],
        attached: &[ShaderObject],
    ) -> Result<Rc<LinkedProgram>> {
        let mut shaders = observing(None, || self.suit_to_context(completed.clone()))?;
        let link = |program: &Program, shaders: &[Shader]| {
            let clipped = self.inputs.is_proof.then(|| with_points_clipped(shaders)).flatten();
            self.compile_and_link(
                program,
                clipped.as_deref().unwrap_or(shaders),
                &completed,
                attached,
            )
        };
        let is_lenient = self.inputs.glsl.is_lenient && attached.is_empty();
        if is_lenient {
            self.match_by_name(&mut shaders);
        }
        if let Err(error) = link(&program, &shaders) {
            shaders = is_lenient.then(|| self.tolerated(&shaders)).flatten().ok_or(error)?;
            program = Program::empty(&self.gl)?;
            link(&program, &shaders)?;
        }
        if is_lenient && let Some(usual) = self.as_usually_run(&shaders) {
            (program, shaders) = (Program::empty(&self.gl)?, usual);
            link(&program, &shaders)?;
        }
        if is_lenient && let Some((filled, notes)) = Self::without_storage(&shaders) {
            let other = Program::empty(&self.gl)?;
            if link(&other, &filled).is_ok() {
                notes.into_iter().for_each(|note| self.report(note));
                filled.iter().for_each(|shader| self.print_source(shader));
                (program, shaders) = (other, filled);
            }
        }
        initialize(&self.gl, &program, &shaders);
        observing(None, || self.analyze(program, shaders, self.guessing(&completed, are_own)))
    }

    fn compile_and_link(
        &self,
        program: &Program,
        shaders: &[Shader],
        completed: &[Shader],
        attached: &[ShaderObject],
    ) -> Result<()> {
        // The lints need each shader's tree, which is read while the driver is at work.
        std::thread::scope(|scope| {
            scope.spawn(|| glsl::reachable(shaders).iter().for_each(|shader| _ = shader.syntax()));
            let objects = self.compile(program, shaders, attached)?;
            completed.iter().flat_map(glsl::continued_comments).for_each(|f| self.report(f));
            let locations = ported_locations().into_iter().filter(|_| self.stands_in());
            program.link_with(&self.gl, &objects, locations).map_err(|error| match error {
                gl::Error::Link { log } => Findings(at_least_one(
                    glsl::log::read_link(&log, shaders),
                    "the program did not link",
                ))
                .into(),
                other => anyhow::Error::from(other),
            })
        })
    }

    /// The shaders that are not in the program yet, compiled. Those that they replace are detached.
    fn compile(
        &self,
        program: &Program,
        shaders: &[Shader],
        attached: &[ShaderObject],
    ) -> Result<Vec<gl::Shader>> {
        let (mut objects, mut errors, mut unused) = (Vec::new(), Vec::new(), attached.to_vec());
        let warn = |shader, log: &str| {
            glsl::log::read(log, shader).into_iter().for_each(|f| self.report(f))
        };
        for shader in shaders {
            let is_it = |object: &ShaderObject| {
                object.is_real
                    && object.source.stage == shader.stage
                    && object.source.text == shader.text
            };
            if let Some(index) = unused.iter().position(is_it) {
                warn(shader, &self.gl.shader_outcome(unused.remove(index).id).1);
                continue;
            }
            match gl::Shader::compile(&self.gl, shader.stage, &shader.text) {
                Ok(object) => {
                    let log = self.inputs.wants_fresh_logs.then(|| self.fresh_log(shader));
                    warn(shader, &log.flatten().unwrap_or_else(|| object.log()));
                    objects.push(object);
                }
                // A supplied shader comes last, and copies the mistakes of the one that it serves.
                Err(gl::Error::Compile { .. }) if shader.supplied && !errors.is_empty() => {}
                Err(gl::Error::Compile { log }) => errors.extend(compile_errors(&log, shader)),
                Err(other) => return Err(other.into()),
            }
        }
        unused.iter().for_each(|object| program.detach(&self.gl, object.id));
        if errors.is_empty() { Ok(objects) } else { Err(Findings(errors).into()) }
    }

    /// Mesa skips a shader that is in its cache, warnings and all. It has never seen this copy.
    fn fresh_log(&self, shader: &Shader) -> Option<String> {
        let copy = format!("{}\n// {:?}\n", shader.text, std::time::SystemTime::now());
        Some(gl::Shader::compile(&self.gl, shader.stage, &copy).ok()?.log())
    }
}

/// Does what the linker would have done for the initialisers and bindings that were taken out.
fn initialize(gl: &gl::Gl, program: &Program, shaders: &[Shader]) {
    let mut values: Vec<_> = shaders.iter().flat_map(starting_values).collect();
    for (name, first) in shaders.iter().flat_map(glsl::layout::bindings) {
        // The elements of an array take the bindings that follow.
        let mut blocks = Block::all(gl, program);
        blocks.retain(|block| block.name.split('[').next() == Some(name));
        blocks.iter().zip(first..).for_each(|(block, at)| block.set_binding(gl, program, at));
        let units = (first..).take(program.uniform(name).map_or(0, |sampler| sampler.len));
        values.push((name.into(), units.map(f64::from).collect()));
    }
    if !values.is_empty() {
        let in_use = gl.limit(glow::CURRENT_PROGRAM);
        program.bind();
        values.iter().for_each(|(name, numbers)| program.set_numbers(name, numbers));
        gl.use_program(in_use);
    }
}

/// A comment that hides a line may be the cause, so that warning does not wait.
pub(super) fn compile_errors(log: &str, shader: &Shader) -> Vec<Finding> {
    let otherwise = format!("{} did not compile", shader.name);
    [at_least_one(glsl::log::read(log, shader), &otherwise), glsl::continued_comments(shader)]
        .concat()
}

/// A driver may fail with no error in its log.
fn at_least_one(mut findings: Vec<Finding>, otherwise: &str) -> Vec<Finding> {
    if findings.iter().all(|finding| finding.level < Level::Error) {
        findings.insert(0, Finding::error(otherwise));
    }
    findings
}

/// A program of point sprites that leaves out each one whose centre is outside the picture. Desktop
/// OpenGL does that by itself, and OpenGL ES may not, which would spoil the proof of a port.
fn with_points_clipped(shaders: &[Shader]) -> Option<Vec<Shader>> {
    const CLIP: &str = "if (max(abs(gl_Position.x), abs(gl_Position.y)) > gl_Position.w) \
        gl_Position = vec4(0.0, 0.0, 2.0, 1.0);";
    let clip = |shader: &Shader| match shader.stage {
        Stage::Vertex => after_main(shader, &[CLIP.into()]),
        _ => shader.clone(),
    };
    let has_sprites =
        shaders.iter().any(|it| glsl::syntax::words(&it.text).contains("gl_PointCoord"));
    let has_two_stages = !shaders.iter().any(|it| it.stage.is_optional());
    (has_sprites && has_two_stages).then(|| shaders.iter().map(clip).collect())
}
