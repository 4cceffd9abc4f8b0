//! From the paths on the command line to a list of things to check.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use super::pairing::{self, Candidate};
use crate::finding::Finding;
use crate::tools::glsl::Stage;
use crate::tools::session::Inputs;

/// A program with what it is drawn on, or a mesh alone. Unlike a `PathBuf`, an `OsString` goes
/// through JSON even when it is not UTF-8.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Job {
    pub shaders: Vec<(Stage, OsString)>,
    /// Meshes and images.
    pub others: Vec<OsString>,
    /// Whether it was found in a folder, so that the options were not written for it alone.
    pub is_one_of_many: bool,
}

#[derive(Default)]
pub struct Plan {
    pub jobs: Vec<Job>,
    pub findings: Vec<Finding>,
}

/// `options` holds the shaders that `--vert`, `--frag` and `--geom` name.
pub fn make(paths: &[PathBuf], options: &Inputs) -> Plan {
    let mut plan = Plan::default();
    let (folders, files): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.is_dir());
    let mut given = Inputs::default();
    for file in files {
        match (given.add(file), Stage::from_name(file)) {
            (Ok(()), _) => {}
            // Its program still has an entry, and the worker will say what is wrong.
            (Err(_), Some(stage)) => given.files.shaders.push((stage, file.clone())),
            (Err(error), None) => plan.findings.push(error),
        }
    }
    let meshes = given.files.meshes.iter().map(|place| place.path.as_path());
    let others: Vec<OsString> =
        meshes.chain(given.files.images.iter().map(PathBuf::as_path)).map(Into::into).collect();
    let job = |shaders: Vec<(Stage, PathBuf)>, is_one_of_many| Job {
        shaders: shaders.into_iter().map(|(stage, path)| (stage, path.into())).collect(),
        others: others.clone(),
        is_one_of_many,
    };
    if folders.is_empty() {
        given.files.shaders.extend(options.files.shaders.iter().cloned());
        if !given.files.shaders.is_empty() || !others.is_empty() {
            plan.jobs.push(job(given.files.shaders, false));
        }
        return plan;
    }
    plan.jobs.extend(given.files.meshes.iter().map(|place| mesh_job(place.path.as_path())));
    let mut programs = vec![given.files.shaders.clone()];
    let mut meshes = Vec::new();
    for folder in folders {
        let (found_programs, found_meshes) = search(folder, &mut plan.findings);
        if found_programs.is_empty() && found_meshes.is_empty() {
            let nothing = Finding::error("there is nothing to check in this folder")
                .help("shaders end in .vert, .frag, .vs, .fs, .glsl and the like, meshes in .obj");
            plan.findings.push(nothing.in_file(folder.display()));
        }
        programs.extend(found_programs);
        meshes.extend(found_meshes);
    }
    for mut shaders in programs.into_iter().filter(|shaders| !shaders.is_empty()) {
        shaders.retain(|(stage, _)| options.files.shaders.iter().all(|(named, _)| named != stage));
        shaders.extend(options.files.shaders.iter().cloned());
        plan.jobs.push(job(shaders, true));
    }
    plan.jobs.extend(meshes.iter().map(|path| mesh_job(path)));
    plan
}

fn mesh_job(path: &Path) -> Job {
    Job { shaders: Vec::new(), others: vec![path.into()], is_one_of_many: true }
}

/// The programs and the meshes in a folder and below it, in the order of their names.
fn search(folder: &Path, findings: &mut Vec<Finding>) -> (Vec<pairing::Files>, Vec<PathBuf>) {
    let is_clutter = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() > 0 && (name.starts_with('.') || name == "__MACOSX")
    };
    let (mut candidates, mut meshes) = (Vec::new(), Vec::new());
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(|entry| !is_clutter(entry)) {
        match entry {
            Ok(entry) if !entry.file_type().is_file() => {}
            Ok(entry)
                if entry.path().extension().is_some_and(|e| e.eq_ignore_ascii_case("obj")) =>
            {
                meshes.push(entry.into_path())
            }
            Ok(entry) => candidates.extend(Candidate::read(entry.into_path())),
            // A link back to a folder that is being read has no error of its own.
            Err(error) => findings.extend(error.io_error().map(|cause| {
                Finding::error(format!("cannot read this: {cause}"))
                    .in_file(error.path().unwrap_or(folder).display())
            })),
        }
    }
    pairing::drop_included(&mut candidates);
    for other in candidates.extract_if(.., |file| file.is_of_other_stage) {
        let note = Finding::note("left out: glprimer runs no tessellation or compute shaders");
        findings.push(note.in_file(other.path.display()));
    }
    let mut neighbours = BTreeMap::<_, Vec<_>>::new();
    for candidate in candidates {
        neighbours.entry(candidate.home()).or_default().push(candidate);
    }
    (neighbours.values().flat_map(|files| pairing::programs(files)).collect(), meshes)
}
