//! GLSL 4.0's subroutines: a uniform that chooses a function. glow lacks the calls.

use std::ffi::{CString, c_char};

use super::classic::find;
use super::context::Loader;
use super::{Program, Stage};

pub(super) struct Subroutines {
    index: unsafe extern "system" fn(program: u32, stage: u32, name: *const c_char) -> u32,
    choose: unsafe extern "system" fn(stage: u32, count: i32, indices: *const u32),
}

impl Subroutines {
    pub fn load(loader: Loader) -> Option<Self> {
        // SAFETY: the signatures are the specification's.
        unsafe {
            let index = find(loader, c"glGetSubroutineIndex")?;
            Some(Self { index, choose: find(loader, c"glUniformSubroutinesuiv")? })
        }
    }
}

impl Program {
    /// `glGetSubroutineIndex` and `glUniformSubroutinesuiv`, for a stage with one subroutine
    /// uniform. The choice lasts only until the next `glUseProgram`.
    pub fn choose_subroutine(&self, stage: Stage, function: &str) {
        let (Some(calls), Ok(name)) = (&*self.gl.subroutines, CString::new(function)) else {
            return;
        };
        self.bind();
        // SAFETY: the context is current, the name ends in a zero, and there is one index.
        unsafe {
            let index = (calls.index)(self.id.0.get(), stage as u32, name.as_ptr());
            if index != glow::INVALID_INDEX {
                (calls.choose)(stage as u32, 1, &index);
            }
        }
    }
}
