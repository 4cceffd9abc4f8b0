//! A program that takes another's inputs and draws something else with them.

use std::rc::Rc;

use anyhow::Result;

use super::{Linked, Program, gl_stage, told_roles};
use crate::gl;
use crate::lesson::Files;
use crate::tools::bind::Bindings;
use crate::tools::glsl;

impl Program {
    /// Links rewritten copies of this program's shaders. What each input means is still read from
    /// the originals.
    pub(crate) fn twin(&self, files: &Files, rewritten: &[glsl::Shader]) -> Result<Self> {
        let compile = |shader: &glsl::Shader| {
            gl::Shader::compile(&files.gl, gl_stage(shader.stage), &shader.text).map_err(|error| {
                match error {
                    gl::Error::Compile { log } => shader.explain(&log),
                    other => other.into(),
                }
            })
        };
        let objects = rewritten.iter().map(compile).collect::<Result<Vec<_>>>()?;
        let program = gl::Program::link(&files.gl, &objects)?;
        Ok(Self(Rc::new(Linked {
            bindings: Bindings::new(&program, self.reachable(), &told_roles(files, &program)?),
            program,
            shaders: self.shaders().to_vec(),
            reachable: self.reachable().to_vec(),
            set_by_lesson: Default::default(),
            block_buffers: Default::default(),
        })))
    }

    /// Takes on the values that the lesson has given to `original`.
    pub(crate) fn imitate(&self, original: &Self) -> Result<()> {
        let names = original.0.set_by_lesson.borrow().clone();
        self.0.set_by_lesson.replace(names);
        for uniform in self.uniforms().iter().filter(|u| self.is_set_by_lesson(&u.name)) {
            for index in 0..uniform.len {
                let suffix = if uniform.len > 1 { format!("[{index}]") } else { String::new() };
                let name = uniform.name.clone() + &suffix;
                original.get(&name).map_or(Ok(()), |value| self.0.program.set(&name, value))?;
            }
        }
        for block in self.bindings().blocks.iter().filter(|b| self.is_set_by_lesson(&b.name)) {
            let same = original.bindings().blocks.iter().filter(|other| other.name == block.name);
            same.for_each(|other| self.share_block(block, other));
        }
        Ok(())
    }

    /// Whether the two are clones of one program.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
