//! Uniforms whose type is known only at run time. An `f64` holds every `float`, `int` and `uint`
//! exactly, so each value is a list of those, column after column.

use std::ffi::{CString, c_char, c_void};

use glow::HasContext;

use super::function;
use crate::gl::{Gl, Program, Scalar, Stage, Type};

impl Program {
    /// The value that a uniform has now. After linking, that is its initialiser, or zero.
    pub(crate) fn numbers(&self, gl: &Gl, name: &str) -> Option<Vec<f64>> {
        let (location, ty) = (self.uniform_location(name)?, self.uniform(name)?.ty);
        let (raw, id) = (gl.raw(), self.raw());
        let (mut floats, mut ints, mut uints) = ([0.0; 16], [0; 16], [0; 16]);
        // SAFETY: the context is current, and no type has more than 16 components.
        let numbers = unsafe {
            match ty.scalar {
                Scalar::Float | Scalar::Double => {
                    raw.get_uniform_f32(id, &location, &mut floats);
                    floats.map(f64::from)
                }
                Scalar::Uint => {
                    raw.get_uniform_u32(id, &location, &mut uints);
                    uints.map(f64::from)
                }
                _ => {
                    raw.get_uniform_i32(id, &location, &mut ints);
                    ints.map(f64::from)
                }
            }
        };
        Some(numbers[..ty.components()].to_vec())
    }

    /// Sets a uniform of the program, which must be in use. Numbers beyond its end are dropped,
    /// since the linker may cut off the unused end of an array.
    pub(crate) fn set_numbers(&self, name: &str, numbers: &[f64]) {
        let (Some(location), Some(uniform)) = (self.uniform_location(name), self.uniform(name))
        else {
            return;
        };
        let Type { scalar, columns, rows } = uniform.ty;
        let (at, count) =
            (location.0 as i32, (numbers.len() / (columns * rows)).min(uniform.len) as i32);
        let word = |bytes: fn(f64) -> [u8; 4]| {
            numbers.iter().map(|&n| u32::from_ne_bytes(bytes(n))).collect()
        };
        // Bools and samplers travel as ints.
        let (suffix, words): (_, Vec<u32>) = match scalar {
            Scalar::Double => ("d", Vec::new()),
            Scalar::Float => ("f", word(|number| (number as f32).to_ne_bytes())),
            Scalar::Uint => ("ui", word(|number| (number as u32).to_ne_bytes())),
            _ => ("i", word(|number| (number as i32).to_ne_bytes())),
        };
        let values: *const c_void =
            if words.is_empty() { numbers.as_ptr().cast() } else { words.as_ptr().cast() };
        // SAFETY: the signatures are the specification's, and `values` holds `count` elements.
        unsafe {
            if columns == 1 {
                let name = format!("glUniform{rows}{suffix}v");
                function::<extern "system" fn(i32, i32, *const c_void)>(&name)(at, count, values);
            } else {
                let rows = if rows == columns { String::new() } else { format!("x{rows}") };
                let name = format!("glUniformMatrix{columns}{rows}{suffix}v");
                function::<extern "system" fn(i32, i32, u8, *const c_void)>(&name)(
                    at, count, 0, values,
                );
            }
        }
    }

    /// Chooses the function for a stage's one subroutine uniform, until the next `glUseProgram`.
    pub(crate) fn choose_subroutine(&self, stage: Stage, name: &str) {
        let Ok(name) = CString::new(name) else { return };
        // SAFETY: the signatures are the specification's, and there is one index.
        unsafe {
            let index_of = function::<extern "system" fn(u32, u32, *const c_char) -> u32>(
                "glGetSubroutineIndex",
            );
            let choose =
                function::<extern "system" fn(u32, i32, *const u32)>("glUniformSubroutinesuiv");
            let index = index_of(self.id(), stage.raw(), name.as_ptr());
            if index != glow::INVALID_INDEX {
                choose(stage.raw(), 1, &index);
            }
        }
    }
}
