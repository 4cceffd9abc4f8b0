//! The process that does the checking. It keeps one context for all its jobs.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use glam::UVec2;

use super::outcome::{Mesh, Outcome, Progress};
use super::plan::{Job, Shaders};
use super::{Arguments, compare, page};
use crate::finding::{Finding, Level, UsageError};
use crate::gl::Gl;
use crate::tools::cli::Course;
use crate::tools::cli::pool::Message;
use crate::tools::glsl::syntax::words;
use crate::tools::marking::{Solution, Verdict};
use crate::tools::passes::Passes;
use crate::tools::runner::reference::{Difference, Reference};
use crate::tools::runner::{Config, Maker, Player, Settings, View, explain, with_context};
use crate::tools::session::{Assets, FrameInput, Inputs, LinkedProgram, Loading, Session, root};

const SIZE: UVec2 = UVec2::splat(256);

pub fn work(
    course: &Course,
    arguments: &Arguments,
    jobs: &mut dyn Iterator<Item = Job>,
) -> Result<()> {
    let scene = &arguments.scene;
    let config = scene.config("check", Maker::Tool(view), Assets::around_here(*course), &[])?;
    let reference = scene.reference()?;
    with_context(config.settings.profile, |gl| {
        let mut checker = Checker { gl, config, arguments, reference, solution: None, last: None };
        jobs.for_each(|job| Progress::Outcome(checker.check(&job).into()).send());
        Ok(())
    })
}

/// Says when the shaders have linked, in case drawing with them never ends.
fn view(session: &Rc<Session>) -> Result<Passes> {
    View::load(session).inspect(|_| Progress::Linked.send())
}

/// The names of uniforms and attributes on the command line, each with its option.
pub fn given_names(inputs: &Inputs) -> impl Iterator<Item = (&'static str, String)> {
    inputs.names().map(|(option, name)| (option, name.clone()))
}

struct Checker<'a> {
    gl: &'a Gl,
    /// What the options say.
    config: Config,
    arguments: &'a Arguments,
    reference: Option<Reference>,
    solution: Option<Solution>,
    /// The last program's session, whose meshes and images the next one is likely to want.
    last: Option<Rc<Session>>,
}

impl Checker<'_> {
    fn check(&mut self, job: &Job) -> Outcome {
        let mut outcome = Outcome::before(job);
        if let Err(error) = self.examine(job, &mut outcome) {
            outcome.is_usage_error = error.is::<UsageError>() && !job.is_one_of_many;
            outcome.findings.extend(Finding::from_error(&error));
        }
        // Among many, a finding is of no use without a file.
        let own = job.shaders.last().map(|(_, path)| path.display().to_string());
        for finding in outcome.findings.iter_mut().filter(|_| job.is_one_of_many) {
            finding.file = finding.file.take().or_else(|| own.clone());
        }
        outcome
    }

    fn examine(&mut self, job: &Job, outcome: &mut Outcome) -> Result<()> {
        if job.shaders.is_empty() && job.others.is_empty() {
            return Ok(());
        }
        let mut config = self.config.clone();
        // The options are about the programs of a folder, and not about the meshes in it.
        let is_stray_mesh = job.shaders.is_empty() && job.is_one_of_many;
        if is_stray_mesh {
            (config.inputs, config.settings) = Default::default();
            outcome.lacks = given_names(&self.config.inputs).map(|(_, name)| name).collect();
        }
        let files =
            |shaders: &Shaders| shaders.iter().map(|(stage, path)| (*stage, path.into())).collect();
        config.inputs.files.shaders.clear();
        job.others.iter().try_for_each(|path| config.inputs.add(&PathBuf::from(path)))?;
        let reference = self.reference.as_ref().filter(|_| !is_stray_mesh);
        config.inputs.repairs = reference.and_then(Reference::repairs);
        config.inputs.guesses = reference.map(Reference::guesses);

        let is_marked = !job.solution.is_empty() && !job.shaders.is_empty();
        if is_marked && self.solution.is_none() {
            let mut config = Config { maker: Maker::Tool(View::load), ..config.clone() };
            config.inputs.files.shaders = files(&job.solution);
            // The first job of all is the solution itself, which has a time limit like any other.
            let is_solution = job.confinement.is_none();
            if is_solution {
                Message::<()>::Begun.send();
            }
            let solution = self.solution.insert(Solution::load(self.gl, config)?);
            outcome.findings.extend(solution.warnings.drain(..).filter(|_| is_solution));
        }
        let solution = self.solution.as_ref().filter(|_| is_marked);
        if let Some(solution) = solution {
            (config.inputs, config.settings.samples) = (solution.inputs.clone(), 1);
        }
        config.inputs.files.shaders = files(&job.shaders);
        config.assets.confinement.clone_from(&job.confinement);
        config.inputs.wants_fresh_logs = true;
        let mut player = Player::new(self.gl, config, Loading::default());
        player.checks_names = !job.is_one_of_many && !is_marked;
        player.draws_floats = reference.is_none() && !is_marked;
        if let Some(last) = self.last.take_if(|_| !is_stray_mesh) {
            player.session.inherit(&last);
        }
        read_meshes(&player.session, job, outcome);
        if job.shaders.is_empty() && outcome.meshes.len() < player.config.inputs.files.meshes.len()
        {
            return Ok(());
        }
        Progress::Outcome(outcome.clone().into()).send();
        Message::<()>::Begun.send();
        let size = reference.map(Reference::size);
        let examined = self.draw(&mut player, size, job, outcome);
        if !is_stray_mesh {
            self.last = Some(player.session);
        }
        examined
    }

    fn draw(
        &self,
        player: &mut Player,
        size: Option<UVec2>,
        job: &Job,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let Settings { time, background, .. } = player.config.settings;
        // A mesh alone is drawn only to have the images of its materials read.
        let usual = if outcome.program.is_some() { SIZE } else { UVec2::splat(32) };
        let input = FrameInput::new(time, None);
        let size = player.config.settings.size.or(size).unwrap_or(usual);
        // Until its loops are known to end, a student's program gets only a few pixels.
        let is_marked = self.solution.is_some();
        let loaded = player.load(if is_marked { UVec2::splat(8) } else { size }, &input);
        outcome.findings.extend(player.session.new_findings());
        let (Some(entry), Some(linked)) = (&mut outcome.program, player.session.programs().pop())
        else {
            loaded?;
            let reference = self.reference.as_ref().filter(|_| !job.is_one_of_many);
            return reference.map_or(Ok(()), |reference| Ok(reference.check(&player.picture()?)?));
        };
        let given: Vec<_> = given_names(&self.config.inputs).map(|(_, name)| name).collect();
        entry.linked = true;
        entry.unbound = linked.bindings.unbound();
        entry.unbound.retain(|name| !given.contains(name) && self.solution.is_none());
        if !player.checks_names {
            outcome.lacks = given.into_iter().filter(|name| !mentions(&linked, name)).collect();
        }
        loaded?;
        if let Some(endless) = job.confinement.as_ref().and_then(|_| player.endless_loop(&input)) {
            entry.stopped = true;
            return Err(endless.into());
        }

        let tolerance = self.arguments.scene.tolerance();
        let verdict = match (&self.solution, &self.reference) {
            (Some(solution), _) => Some(solution.mark(player, tolerance)?),
            (_, Some(reference)) => Some(compare::mark(reference, player, &linked)?),
            _ => None,
        };
        entry.visible = explain::is_visible(&player.picture()?, background)
            && !explain::writes_no_color(&linked);
        outcome.findings.extend(player.explain(&input));
        let Some(Verdict { matches, findings, options, drawn, expected }) = verdict else {
            return Ok(());
        };
        // The search may have found that the folder holds something that it must not.
        if job.findings.iter().all(|finding| finding.level < Level::Error) {
            (entry.matches, entry.undecided, entry.settle) = (matches, matches.is_none(), options);
        }
        entry.difference = Difference::of(&drawn, &expected, tolerance);
        outcome.findings.extend(findings);
        if let (Some(folder), Some(_)) = (&self.arguments.out, &job.confinement) {
            page::write_pictures(folder, job.number, [&drawn, &expected], tolerance)?;
            outcome.has_pictures = true;
        }
        Ok(())
    }
}

/// Reads the meshes ahead of the shaders, so that they are reported whatever becomes of those.
fn read_meshes(session: &Session, job: &Job, outcome: &mut Outcome) {
    let (mut meshes, mut findings) = (Vec::new(), Vec::new());
    for place in &session.inputs.files.meshes {
        match session.geometry_at(place) {
            Ok(model) => {
                let (triangles, area) = (model.mesh.triangles(), model.mesh.area());
                meshes.push(Mesh { file: place.to_string(), triangles, area });
            }
            Err(error) => findings.extend(Finding::from_error(&error)),
        }
    }
    findings.extend(session.new_findings());
    // A mesh that all the programs of a folder share has a job of its own to speak for it.
    if job.shaders.is_empty() || !job.is_one_of_many {
        outcome.meshes = meshes;
        outcome.findings.extend(findings);
    }
}

fn mentions(program: &LinkedProgram, name: &str) -> bool {
    program.shaders.iter().any(|shader| words(&shader.text).contains(root(name)))
}
