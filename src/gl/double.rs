//! `glUniform*dv`, the calls for GLSL 4.0's `double` uniforms, which glow lacks.

use std::ffi::{CStr, c_void};
use std::mem::transmute;

use super::Type;
use super::context::Loader;

type Vector = unsafe extern "system" fn(location: i32, count: i32, values: *const f64);
type Matrix =
    unsafe extern "system" fn(location: i32, count: i32, transpose: u8, values: *const f64);

const VECTORS: [&CStr; 4] = [c"glUniform1dv", c"glUniform2dv", c"glUniform3dv", c"glUniform4dv"];
const MATRICES: [[&CStr; 3]; 3] = [
    [c"glUniformMatrix2dv", c"glUniformMatrix2x3dv", c"glUniformMatrix2x4dv"],
    [c"glUniformMatrix3x2dv", c"glUniformMatrix3dv", c"glUniformMatrix3x4dv"],
    [c"glUniformMatrix4x2dv", c"glUniformMatrix4x3dv", c"glUniformMatrix4dv"],
];

pub(super) struct Doubles {
    vectors: [*const c_void; 4],
    matrices: [[*const c_void; 3]; 3],
}

impl Doubles {
    pub fn load(loader: Loader) -> Self {
        Self { vectors: VECTORS.map(loader), matrices: MATRICES.map(|names| names.map(loader)) }
    }

    /// # Safety
    ///
    /// The program in use must have a uniform of this type. Only a driver that has these
    /// functions can have linked one.
    pub unsafe fn uniform(&self, location: &glow::UniformLocation, ty: Type, numbers: &[f64]) {
        let (location, count) = (location.0 as i32, (numbers.len() / ty.components()) as i32);
        // SAFETY: the signatures are the specification's, and `numbers` holds `count` values.
        unsafe {
            if ty.columns == 1 {
                let call = transmute::<*const c_void, Vector>(self.vectors[ty.rows - 1]);
                call(location, count, numbers.as_ptr());
            } else {
                let call =
                    transmute::<*const c_void, Matrix>(self.matrices[ty.columns - 2][ty.rows - 2]);
                call(location, count, 0, numbers.as_ptr());
            }
        }
    }
}
