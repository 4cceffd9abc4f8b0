//! A driver's info log as findings, each at the user's file and line.

use super::log_entry::{Entry, entries};
use super::{Shader, hint};
use crate::finding::Finding;

/// Drivers guess at this from the order of the lines. One of the lints follows the branches.
const UNWRITTEN: &str = "used uninitialized|before being initialized";

/// The findings in a compile log: its errors, each with the likely fix, or else its warnings.
pub fn read(log: &str, shader: &Shader) -> Vec<Finding> {
    in_shader(entries(log), shader)
}

fn in_shader(mut entries: Vec<Entry>, shader: &Shader) -> Vec<Finding> {
    entries.retain(|entry| !(entry.says(UNWRITTEN) && shader.syntax().is_some()));
    hint::compile(&entries, shader)
}

/// The findings in a link log, each at the line that caused it where that can be found.
pub fn read_link(log: &str, shaders: &[Shader]) -> Vec<Finding> {
    // NVIDIA finishes compiling here, and repeats its warnings. It names the stage, not the file.
    let mut late: Vec<Vec<Entry>> = shaders.iter().map(|_| Vec::new()).collect();
    let mut findings = hint::link(entries(log), shaders, |entry| {
        let mut of_stage = (0..shaders.len()).filter(|&at| Some(shaders[at].stage) == entry.stage);
        let (Some(_), Some(only), None) = (entry.line, of_stage.next(), of_stage.next()) else {
            return Some(entry);
        };
        late[only].push(entry);
        None
    });
    findings.extend(late.into_iter().zip(shaders).flat_map(|(its, shader)| in_shader(its, shader)));
    findings
}
