//! The files of a port. Each ends with a checksum, which tells a later port if it has been edited.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::finding::{Finding, UsageError};
use crate::output::{Cleanup, Draft};
use crate::tools::glsl::{Shader, Stage};
use crate::tools::hlsl::tools::ending;
use crate::tools::session::Inputs;

const STAMP: &str = "// Ported by glprimer, which will not overwrite this file once it is edited: ";

pub struct Output {
    pub path: PathBuf,
    pub stage: Stage,
    pub text: String,
}

/// Names a file for each shader, and makes sure that writing it would lose nothing.
pub fn plan(shaders: &[Shader], hlsl: bool, folder: &Path, inputs: &Inputs) -> Result<Vec<Output>> {
    if folder.is_file() {
        return Err(UsageError(format!("--out: {} is not a folder", folder.display())).into());
    }
    // A stage that glprimer wrote is named after the file with the other stage's `main`.
    let own = || shaders.iter().filter(|shader| !shader.supplied);
    let has_main = |shader: &&Shader| shader.syntax().is_some_and(|s| s.function("main").is_some());
    let partner = own().find(has_main).or(own().next()).map_or("port", |shader| &shader.name);
    let mut outputs: Vec<Output> = Vec::new();
    for shader in shaders {
        let stem = stem(if shader.supplied { partner } else { &shader.name });
        let ending = format!("{}{}", ending(shader.stage), if hlsl { ".hlsl" } else { "" });
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let mut paths = [stem.clone()]
            .into_iter()
            .chain(numbered)
            .map(|s| folder.join(format!("{s}.{ending}")));
        let path = paths.find(|path| outputs.iter().all(|other| other.path != *path));
        let output = Output {
            path: path.unwrap_or_default(),
            stage: shader.stage,
            text: stamped(&shader.text),
        };
        refuse_to_lose(&output.path, inputs)?;
        outputs.push(output);
    }
    Ok(outputs)
}

/// Writes every file before any takes its place, since half of a port is of no use.
pub fn write(outputs: &[Output], folder: &Path) -> Result<()> {
    // A folder that is made for the files goes again if it stays empty.
    let new_folders = folder.ancestors().take_while(|folder| !folder.exists());
    let _cleanups: Vec<_> = new_folders
        .map(|new| Cleanup::add(&mut Cleanup::pending(), new, |new| std::fs::remove_dir(new)))
        .collect();
    std::fs::create_dir_all(folder).map_err(|error| Finding::unwritable(folder, error))?;
    let unwritable = |output: &Output, error| Finding::unwritable(&output.path, error);
    let draft = |output: &Output| {
        Draft::new(&output.path, output.text.as_bytes()).map_err(|error| unwritable(output, error))
    };
    let drafts = outputs.iter().map(draft).collect::<Result<Vec<_>, _>>()?;
    for (draft, output) in drafts.into_iter().zip(outputs) {
        draft.replace().map_err(|error| unwritable(output, error))?;
    }
    Ok(())
}

/// `light`, for `light.vs`, `light.vert.glsl` and `light.frag.hlsl`.
fn stem(name: &str) -> String {
    let once = Path::new(Path::new(name).file_stem().unwrap_or_default());
    let has_stage = once.extension().is_some() && Stage::from_name(once).is_some();
    let stem = if has_stage { once.file_stem().unwrap_or_default() } else { once.as_os_str() };
    stem.to_string_lossy().into_owned()
}

fn stamped(text: &str) -> String {
    let lines = text.split_inclusive('\n').filter(|line| !line.starts_with(STAMP));
    let text = lines.collect::<String>().trim_end().replace("\r\n", "\n");
    format!("{text}\n\n{STAMP}{:08x}\n", crc32fast::hash(text.as_bytes()))
}

fn refuse_to_lose(path: &Path, inputs: &Inputs) -> Result<(), Finding> {
    if !path.exists() {
        return Ok(());
    }
    let is_it = |input: &PathBuf| same_file::is_same_file(input, path).unwrap_or(false);
    let why = match std::fs::read_to_string(path) {
        _ if inputs.files.shaders.iter().any(|(_, input)| is_it(input)) => "it is an input",
        Ok(text) if text.replace("\r\n", "\n") == stamped(&text) => return Ok(()),
        Ok(text) if text.contains(STAMP) => "it has been edited since it was ported",
        _ => "glprimer did not write it",
    };
    let refusal = Finding::error(format!("will not overwrite this file: {why}"));
    Err(refusal.help("move it away, or choose another folder with --out").in_file(path.display()))
}
