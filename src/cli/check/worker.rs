//! The process that does the checking. It keeps one context, reads a job from each line of its
//! input, and answers in lines of JSON.

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::Result;
use glam::UVec2;
use serde::{Deserialize, Serialize};

use super::plan::Job;
use super::report::{Mesh, Outcome};
use crate::cli::Course;
use crate::cli::options::Scene;
use crate::finding::Finding;
use crate::gl::Gl;
use crate::host::headless::Reference;
use crate::host::{Player, Show, View, explain, with_context};
use crate::lesson::{Files, Inputs, Lesson, Loading, Moment, Place, WrongCall, make};
use crate::text::say;

const SIZE: UVec2 = UVec2::splat(256);

#[derive(Serialize, Deserialize)]
pub enum Message {
    /// The meshes have been read, and the time limit starts to count.
    Begun(Outcome),
    Linked,
    Done(Outcome),
    /// No job can be done.
    Unable(Vec<Finding>),
}

impl Message {
    fn send(&self) {
        say(serde_json::to_string(self).expect("a message holds nothing that JSON lacks"));
    }
}

pub fn serve(course: &Course, scene: &Scene) -> Result<()> {
    let (sender, jobs) = mpsc::channel();
    std::thread::spawn(move || {
        for line in std::io::stdin().lines().map_while(Result::ok) {
            let _ = sender.send(line);
        }
        drop(sender);
        // The parent is done or dead. If the main thread is still here, it is stuck in the driver.
        std::thread::sleep(Duration::from_millis(200));
        std::process::exit(1);
    });
    let work = || {
        let (show, reference) =
            (scene.show("check", view, course.shelf(), &[])?, scene.reference()?);
        with_context(show.settings.profile, |gl| {
            let mut checker = Checker { gl, show, reference, last: None };
            for line in jobs {
                Message::Done(checker.check(&serde_json::from_str(&line)?)).send();
            }
            Ok(())
        })
    };
    work().map_or_else(|error| Message::Unable(Finding::from_error(&error)).send(), drop);
    Ok(())
}

/// Says when the shaders have linked, in case drawing with them never ends.
fn view(gl: &Gl, files: &Files) -> Result<Box<dyn Lesson>> {
    make::<View>(gl, files).inspect(|_| Message::Linked.send())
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
    show: Show,
    reference: Option<Reference>,
    /// The last program's files, whose meshes and images the next one is likely to want.
    last: Option<Files>,
}

impl Checker<'_> {
    fn check(&mut self, job: &Job) -> Outcome {
        let mut outcome = Outcome::before(job);
        if let Err(error) = self.examine(job, &mut outcome) {
            outcome.is_wrong_call = error.is::<WrongCall>() && !job.is_one_of_many;
            outcome.findings.extend(Finding::from_error(&error));
        }
        let own = outcome.program.iter().flat_map(|program| program.files.last());
        let own = own.cloned().next();
        for finding in outcome.findings.iter_mut().filter(|_| job.is_one_of_many) {
            finding.file = finding.file.take().or_else(|| own.clone());
        }
        outcome
    }

    fn examine(&mut self, job: &Job, outcome: &mut Outcome) -> Result<()> {
        let mut show = self.show.clone();
        // The options are about the programs of a folder, and not about the meshes in it.
        let is_stray_mesh = job.shaders.is_empty() && job.is_one_of_many;
        if is_stray_mesh {
            (show.inputs, show.settings) = Default::default();
            outcome.lacks = given_names(&self.show.inputs).map(|(_, name)| name).collect();
        }
        show.inputs.shaders =
            job.shaders.iter().map(|(stage, path)| (*stage, path.into())).collect();
        job.others.iter().try_for_each(|path| show.inputs.add(&PathBuf::from(path)))?;
        let reference = self.reference.as_ref().filter(|_| !is_stray_mesh);

        let mut player = Player::new(self.gl, show, Loading::default());
        player.checks_names = !job.is_one_of_many;
        player.draws_floats = reference.is_none() && !player.show.settings.blend;
        if let Some(last) = self.last.take_if(|_| !is_stray_mesh) {
            player.files.inherit(last);
        }
        let examined = draw(&mut player, job, reference, outcome);
        if !is_stray_mesh {
            self.last = Some(player.files);
        }
        examined
    }
}

fn draw(
    player: &mut Player,
    job: &Job,
    reference: Option<&Reference>,
    outcome: &mut Outcome,
) -> Result<()> {
    // A mesh that all the programs of a folder share has a job of its own to speak for it.
    let reports_meshes = job.shaders.is_empty() || !job.is_one_of_many;
    for place in player.show.inputs.meshes.iter().filter(|_| reports_meshes) {
        outcome.meshes.extend(measure(&player.files, place, &mut outcome.findings));
    }
    let has_broken_mesh = !outcome.findings.is_empty();
    player.show.inputs.meshes.iter().filter(|_| !reports_meshes).for_each(|place| {
        let _ = player.files.model_at(place);
    });
    outcome.findings.extend(player.files.news().into_iter().filter(|_| reports_meshes));
    if job.shaders.is_empty() && has_broken_mesh {
        return Ok(());
    }
    Message::Begun(outcome.clone()).send();

    let settings = player.show.settings.clone();
    // A mesh alone is drawn only to have the images of its materials read.
    let usual = if job.shaders.is_empty() { UVec2::splat(32) } else { SIZE };
    let size = settings.size.or(reference.map(Reference::size)).unwrap_or(usual);
    let moment = Moment::new(settings.time, None);
    let loaded = player.load(size, &moment);
    outcome.findings.extend(player.files.news());

    let programs = player.files.record().programs.clone();
    if let (Some(entry), Some(program)) = (&mut outcome.program, programs.first()) {
        entry.linked = true;
        entry.unbound = program.bindings().unbound();
        entry
            .unbound
            .retain(|name| given_names(&player.show.inputs).all(|(_, given)| given != *name));
        let root = |name: &str| name.split(['[', '.']).next().unwrap_or_default().to_owned();
        let has = |name: &str| {
            program
                .shaders()
                .iter()
                .any(|s| crate::glsl::syntax::words(&s.text).contains(&*root(name)))
        };
        let names = given_names(&player.show.inputs).map(|(_, name)| name);
        outcome.lacks = names.filter(|name| job.is_one_of_many && !has(name)).collect();
    }
    if let (Some(entry), Some(_)) = (&mut outcome.program, reference) {
        entry.matches = Some(false);
    }
    loaded?;

    let picture = player.picture()?;
    let compared = reference.map(|reference| reference.check(&picture));
    if let Some(entry) = &mut outcome.program {
        outcome.findings.extend(player.explain(&moment));
        entry.visible = explain::is_visible(&picture, settings.background);
        entry.matches = compared.as_ref().map(Result::is_ok);
        entry.difference = reference.and_then(|reference| reference.difference(&picture));
    }
    Ok(compared.unwrap_or(Ok(()))?)
}

fn measure(files: &Files, place: &Place, findings: &mut Vec<Finding>) -> Option<Mesh> {
    let model = files.model_at(place).map_err(|error| findings.extend(Finding::from_error(&error)));
    let model = model.ok()?;
    let mesh = model.mesh();
    Some(Mesh { file: place.to_string(), triangles: mesh.triangles(), area: mesh.area() })
}
