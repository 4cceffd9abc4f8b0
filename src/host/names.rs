//! Checks the names given to `--set` and `--texture` against what the shaders have.

use crate::finding::Finding;
use crate::lesson::{Controls, Files, WrongCall};

pub fn check(files: &Files, controls: &Controls) -> Result<(), WrongCall> {
    let programs = files.record().programs.clone();
    let values = files.inputs.values.iter().map(|(name, _)| ("--set", name));
    let textures = files.inputs.textures.iter().map(|(name, _)| ("--texture", name));
    for (option, name) in values.chain(textures) {
        if controls.sliders.contains(name)
            || programs.iter().any(|program| program.uniform_location(name).is_some())
        {
            continue;
        }
        let root = name.split(['[', '.']).next().unwrap_or(name);
        let is_word = |text: &str| {
            text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == root)
        };
        if programs.iter().flat_map(|program| program.shaders()).any(|shader| is_word(&shader.text))
        {
            files.report(Finding::note(format!("{option} {name}: the driver optimised `{name}` away, since it does not affect the picture")));
            continue;
        }
        let uniforms =
            programs.iter().flat_map(|program| program.uniforms()).map(|uniform| &uniform.name);
        let known = uniforms
            .chain(&controls.sliders)
            .map(String::as_str)
            .filter(|name| !name.starts_with("gl_"));
        return Err(WrongCall::unknown(
            format!("{option}: there is no uniform `{name}`"),
            name,
            known,
        ));
    }
    Ok(())
}
