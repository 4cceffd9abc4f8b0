//! Shaders in a dialect that this context does not speak, made into one that it does.

use anyhow::Result;

use super::{Files, Program};
use crate::finding::Finding;
use crate::gl::{self, Profile, Value};
use crate::tools::glsl::Shader;
use crate::tools::glsl::upgrade::{Target, spellings, starting_values, upgrade};

impl Files {
    /// The program as it is on a compatibility context, and elsewhere ported if it must be.
    pub(super) fn suited_to_context(&self, shaders: Vec<Shader>) -> Result<Vec<Shader>> {
        let (target, context) = match self.gl.profile() {
            Profile::Compatibility => return Ok(shaders),
            Profile::Core => (Target::Core, "a core"),
            Profile::Es => (Target::Es, "an ES"),
        };
        if shaders.is_empty() || target.accepts(&shaders) {
            return Ok(shaders);
        }
        let version = target.version();
        let note = format!("this is {context} context, so the shaders were upgraded to {version}");
        self.report(Finding::note(note).help("--print-source shows what the driver got"));
        Ok(upgrade(&shaders, target)?)
    }
}

impl Program {
    /// The name under which the program has a uniform. A port renames one whose name is reserved.
    pub(crate) fn spelling(&self, name: &str) -> String {
        spelling(self, name)
    }
}

pub(super) fn spelling(program: &gl::Program, name: &str) -> String {
    if program.uniform(name).is_some() {
        return name.to_owned();
    }
    let found = spellings(name).into_iter().find(|other| program.uniform(other).is_some());
    found.unwrap_or_else(|| name.to_owned())
}

/// Does for an ES port what the linker does for a uniform with an initialiser.
pub(super) fn initialize(program: &gl::Program, shaders: &[Shader]) -> Result<()> {
    for (name, numbers) in shaders.iter().flat_map(starting_values) {
        if let Some(uniform) = program.uniform(&name) {
            program.set(&name, Value::new(uniform.ty, numbers))?;
        }
    }
    Ok(())
}
