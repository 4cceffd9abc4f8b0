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
    if shader.original.is_some() {
        entries.iter_mut().for_each(|entry| move_to_original(entry, shader));
    }
    hint::compile(&entries, shader.original())
}

/// Words a message as the driver would have for the shader before its upgrade. One about a line
/// that the upgrade added goes to the author's last line before that.
fn move_to_original(entry: &mut Entry, shader: &Shader) {
    let (Some(number), original) = (entry.line, shader.original()) else { return };
    let mut lines = (1..=number).rev().filter_map(|number| shader.driver_line(number));
    let found = lines.find_map(|line| Some((shader.in_original(&line, &entry.text)?, line)));
    entry.line = Some(1);
    let Some(((span, text), line)) = found else { return };
    (entry.line, entry.text) = (original.driver_number(span.start), text);
    let length = entry.line.and_then(|number| original.driver_line(number)).map(|it| it.len());
    entry.column.take_if(|_| length != Some(line.len()));
}

/// The findings in a link log, each at the line that caused it where that can be found.
pub fn read_link(log: &str, shaders: &[Shader]) -> Vec<Finding> {
    // NVIDIA finishes compiling here, and repeats its warnings. It names the stage, not the file.
    let mut late: Vec<Vec<Entry>> = shaders.iter().map(|_| Vec::new()).collect();
    let mut findings = hint::link(entries(log), &Shader::originals(shaders), |entry| {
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
