//! The files of a port. Each ends with a checksum, which tells a later port if it has been edited.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::finding::Finding;
use crate::finding::UsageError;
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

pub fn write(outputs: &[Output], folder: &Path) -> Result<()> {
    let write_one = |output: &Output| -> Result<()> {
        std::fs::create_dir_all(folder)?;
        Ok(std::fs::File::create(&output.path)?.write_all(output.text.as_bytes())?)
    };
    outputs.iter().try_for_each(|output| {
        write_one(output).with_context(|| format!("cannot write {}", output.path.display()))
    })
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
