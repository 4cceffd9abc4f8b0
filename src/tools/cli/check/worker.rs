//! The process that does the checking. It keeps one context for all its jobs.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use glam::UVec2;

use super::plan::Job;
use super::report::{Mesh, Outcome, Progress};
use crate::finding::Finding;
use crate::finding::UsageError;
use crate::gl::Gl;
use crate::tools::cli::Course;
use crate::tools::cli::options::Scene;
use crate::tools::cli::pool::Message;
use crate::tools::glsl::syntax::words;
use crate::tools::runner::headless::Reference;
use crate::tools::runner::{Config, Maker, Player, Settings, View, explain, with_context};
use crate::tools::session::{
    Assets, Drawable, FrameInput, Inputs, LinkedProgram, Loading, Session, root,
};

const SIZE: UVec2 = UVec2::splat(256);

pub fn work(course: &Course, scene: &Scene, jobs: &mut dyn Iterator<Item = Job>) -> Result<()> {
    let config = scene.config("check", Maker::Tool(view), Assets::around_here(*course), &[])?;
    let reference = scene.reference()?;
    with_context(config.settings.profile, |gl| {
        let mut checker = Checker { gl, config, reference, last: None };
        jobs.for_each(|job| Progress::Outcome(checker.check(&job).into()).send());
        Ok(())
    })
}

/// Says when the shaders have linked, in case drawing with them never ends.
fn view(session: &Rc<Session>) -> Result<Box<dyn Drawable>> {
    View::load(session).inspect(|_| Progress::Linked.send())
}

/// The names of uniforms and attributes on the command line, each with its option.
pub fn given_names(inputs: &Inputs) -> impl Iterator<Item = (&'static str, String)> {
    let values = inputs.values.iter().map(|(name, _)| ("--set", name.clone()));
    let textures = inputs.textures.iter().map(|(name, _)| ("--texture", name.clone()));
    values.chain(textures).chain(inputs.roles.iter().map(|(name, _)| ("--bind", name.clone())))
}

struct Checker<'a> {
    gl: &'a Gl,
    /// What the options say.
    config: Config,
    reference: Option<Reference>,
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
        let mut config = self.config.clone();
        // The options are about the programs of a folder, and not about the meshes in it.
        let is_stray_mesh = job.shaders.is_empty() && job.is_one_of_many;
        if is_stray_mesh {
            (config.inputs, config.settings) = Default::default();
            outcome.lacks = given_names(&self.config.inputs).map(|(_, name)| name).collect();
        }
        config.inputs.files.shaders =
            job.shaders.iter().map(|(stage, path)| (*stage, path.into())).collect();
        job.others.iter().try_for_each(|path| config.inputs.add(&PathBuf::from(path)))?;
        let reference = self.reference.as_ref().filter(|_| !is_stray_mesh);

        config.inputs.wants_fresh_logs = true;
        let mut player = Player::new(self.gl, config, Loading::default());
        player.checks_names = !job.is_one_of_many;
        player.draws_floats = reference.is_none() && !player.config.settings.blend;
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
        let examined = draw(&mut player, reference, outcome);
        if !is_stray_mesh {
            self.last = Some(player.session);
        }
        examined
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
        (outcome.meshes, outcome.findings) = (meshes, findings);
    }
}

fn draw(player: &mut Player, reference: Option<&Reference>, outcome: &mut Outcome) -> Result<()> {
    let Settings { size, time, background, .. } = player.config.settings;
    // A mesh alone is drawn only to have the images of its materials read.
    let usual = if outcome.program.is_some() { SIZE } else { UVec2::splat(32) };
    let input = FrameInput::new(time, None);
    let loaded = player.load(size.or(reference.map(Reference::size)).unwrap_or(usual), &input);
    outcome.findings.extend(player.session.new_findings());

    if let Some(entry) = &mut outcome.program {
        entry.matches = reference.map(|_| false);
        if let Some(program) = player.session.record().programs.first() {
            let given: Vec<_> = given_names(&player.config.inputs).map(|(_, name)| name).collect();
            entry.linked = true;
            entry.unbound = program.bindings.unbound();
            entry.unbound.retain(|name| !given.contains(name));
            if !player.checks_names {
                outcome.lacks = given.into_iter().filter(|name| !mentions(program, name)).collect();
            }
        }
    }
    loaded?;

    let picture = player.picture()?;
    let compared = reference.map(|reference| reference.check(&picture));
    if let Some(entry) = &mut outcome.program {
        outcome.findings.extend(player.explain(&input));
        entry.visible = explain::is_visible(&picture, background)
            && !player.session.programs().iter().any(|linked| explain::writes_no_color(linked));
        entry.matches = compared.as_ref().map(Result::is_ok);
        entry.difference = reference.and_then(|reference| reference.difference(&picture));
    }
    Ok(compared.unwrap_or(Ok(()))?)
}

fn mentions(program: &LinkedProgram, name: &str) -> bool {
    program.shaders.iter().any(|shader| words(&shader.text).contains(root(name)))
}
