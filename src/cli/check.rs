//! `glprimer check`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use glam::UVec2;
use serde::Serialize;

use super::options::Scene;
use super::{Course, Reported};
use crate::finding::{Finding, Level};
use crate::gl::Gl;
use crate::glsl::Stage;
use crate::host::headless::Reference;
use crate::host::{Player, Show, View, with_context};
use crate::lesson::{Loading, Moment, WrongCall, make};
use crate::text::say;

#[derive(clap::Args)]
pub struct Arguments {
    /// The files of one program, or folders whose files are paired by name
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: Scene,
}

#[derive(Default, Serialize)]
struct Report {
    findings: Vec<Finding>,
    meshes: Vec<MeshReport>,
    programs: Vec<ProgramReport>,
}

#[derive(Serialize)]
struct MeshReport {
    file: String,
    triangles: usize,
    area: f64,
}

#[derive(Serialize)]
struct ProgramReport {
    files: Vec<String>,
    linked: bool,
    visible: bool,
    unbound: Vec<String>,
}

pub fn run(course: &Course, Arguments { paths, json, scene }: &Arguments) -> Result<()> {
    let (folders, files): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(|path| path.is_dir());
    let mut groups = BTreeMap::new();
    folders.iter().try_for_each(|folder| pair(folder, &mut groups))?;
    let groups = groups.into_values().chain([files]).filter(|group| !group.is_empty());

    let (mut report, reference) = (Report::default(), scene.reference()?);
    with_context(scene.show("", make::<View>, course.shelf(), &[])?.settings.profile, |gl| {
        for files in groups {
            let show = scene.show("check", make::<View>, course.shelf(), &files);
            match show.and_then(|show| examine(gl, show, reference.as_ref(), &mut report)) {
                Err(error) if error.is::<WrongCall>() => return Err(error),
                Err(error) => report.findings.extend(Finding::from_error(&error)),
                Ok(()) => {}
            }
        }
        Ok(())
    })?;

    if *json {
        say(serde_json::to_string_pretty(&report)?);
    } else {
        report.findings.iter().for_each(Finding::print);
    }
    if report.findings.iter().any(|finding| finding.level == Level::Error) {
        Err(Reported.into())
    } else {
        Ok(())
    }
}

fn pair(folder: &Path, groups: &mut BTreeMap<PathBuf, Vec<PathBuf>>) -> Result<()> {
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.is_dir() {
            pair(&path, groups)?;
        } else if Stage::from_name(&path).is_some() {
            groups.entry(path.with_extension("")).or_default().push(path);
        }
    }
    Ok(())
}

fn examine(gl: &Gl, show: Show, reference: Option<&Reference>, report: &mut Report) -> Result<()> {
    let size = show.settings.size.or(reference.map(Reference::size)).unwrap_or(UVec2::splat(256));
    let mut player = Player::new(gl, show.clone(), Loading::default());
    let loaded = player.load(size, &Moment::new(show.settings.time, None));
    report.findings.extend(player.files.news());

    let picture = player.picture().ok().filter(|_| loaded.is_ok());
    let background =
        (show.settings.background * 255.0).round().to_array().map(|channel| channel as u8);
    let shows = |pixel: &[u8]| pixel[..3] != background && pixel[..3] != [0; 3];
    let record = player.files.record();
    for (place, model) in show.inputs.meshes.iter().zip(&record.models) {
        report.meshes.push(MeshReport {
            file: place.to_string(),
            triangles: model.mesh().triangles(),
            area: model.mesh().area(),
        });
    }
    if !show.inputs.shaders.is_empty() {
        report.programs.push(ProgramReport {
            files: show.inputs.shaders.iter().map(|(_, path)| path.display().to_string()).collect(),
            linked: !record.programs.is_empty(),
            visible: picture.iter().flat_map(|picture| picture.pixels.chunks(4)).any(shows),
            unbound: record
                .programs
                .iter()
                .flat_map(|program| program.bindings().unbound())
                .collect(),
        });
    }
    loaded?;
    Ok(reference.zip(picture).map_or(Ok(()), |(reference, picture)| reference.check(&picture))?)
}
