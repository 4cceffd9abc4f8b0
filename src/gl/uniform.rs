//! Uniforms: the inputs of a program that stay the same for a whole draw.

use glow::{HasContext, UniformLocation};

use super::{Error, Gl, Program, Result, Scalar, Type, Value, Variable};

impl Program {
    /// `glGetUniformLocation`, which also takes `weights[2]` and `lights[0].color`.
    ///
    /// `None` is C's -1: the name is unknown, or the linker dropped a uniform that does not
    /// affect the picture.
    pub fn uniform_location(&self, name: &str) -> Option<UniformLocation> {
        // SAFETY: the context is current, and the id lives as long as `self`.
        unsafe { self.gl.raw.get_uniform_location(self.id, name) }
    }

    /// The declaration that a name refers to: `weights[2]` is a part of `weights`.
    pub fn uniform(&self, name: &str) -> Option<&Variable> {
        let named = |name| self.uniforms().iter().find(|uniform| uniform.name == name);
        named(name).or_else(|| named(name.strip_suffix(']')?.rsplit_once('[')?.0))
    }

    /// `glUseProgram`, `glGetUniformLocation`, and the `glUniform*` that fits the type.
    ///
    /// As in C, a uniform with no location is passed over, so that commenting out a line of a
    /// shader does not break its caller. A value of the wrong type is an error.
    pub fn set(&self, name: &str, value: impl Into<Value>) -> Result<()> {
        let (Some(location), Some(uniform)) = (self.uniform_location(name), self.uniform(name))
        else {
            return Ok(());
        };
        let Value { ty, numbers } = value.into();
        let elements = numbers.len() / ty.components();
        if !accepts(uniform.ty, ty) || elements == 0 || numbers.len() % ty.components() != 0 {
            let (declared, given) = (uniform.ty.to_string(), ty.to_string());
            return Err(Error::WrongType { name: name.to_owned(), declared, given });
        }
        // The linker may cut off the unused end of an array. What is meant for it is dropped.
        let numbers = &numbers[..elements.min(uniform.len) * ty.components()];
        self.bind();
        send(&self.gl, &location, uniform.ty, numbers);
        Ok(())
    }

    /// `glGetUniformfv`: the value that a uniform has now. After linking, that is its
    /// initialiser, or zero.
    pub fn get(&self, name: &str) -> Option<Value> {
        let (location, ty) = (self.uniform_location(name)?, self.uniform(name)?.ty);
        let mut numbers = [0.0; 16];
        // SAFETY: the context is current, and no type has more than 16 components.
        unsafe { self.gl.raw.get_uniform_f32(self.id, &location, &mut numbers) };
        Some(Value::new(ty, numbers.into_iter().take(ty.components())))
    }
}

/// Whether a uniform declared as one type may be set from a value of another.
fn accepts(declared: Type, given: Type) -> bool {
    let scalars_agree = match declared.scalar {
        // To Rust, a plain `1.0` is an `f64`.
        Scalar::Float | Scalar::Double => matches!(given.scalar, Scalar::Float | Scalar::Double),
        Scalar::Bool | Scalar::Sampler(_) => [declared.scalar, Scalar::Int].contains(&given.scalar),
        Scalar::Int | Scalar::Uint => declared.scalar == given.scalar,
    };
    scalars_agree && (declared.columns, declared.rows) == (given.columns, given.rows)
}

/// C has no overloading, so each type has a function of its own.
fn send(gl: &Gl, location: &UniformLocation, ty: Type, numbers: &[f64]) {
    let floats = || numbers.iter().map(|&number| number as f32).collect::<Vec<_>>();
    let ints = || numbers.iter().map(|&number| number as i32).collect::<Vec<_>>();
    let uints = || numbers.iter().map(|&number| number as u32).collect::<Vec<_>>();
    let (raw, at) = (&gl.raw, Some(location));
    // SAFETY: the context is current, and each call takes its count from the slice's length.
    unsafe {
        match (ty.scalar, ty.columns, ty.rows) {
            (Scalar::Double, ..) => gl.doubles.uniform(location, ty, numbers),
            (Scalar::Float, 1, 1) => raw.uniform_1_f32_slice(at, &floats()),
            (Scalar::Float, 1, 2) => raw.uniform_2_f32_slice(at, &floats()),
            (Scalar::Float, 1, 3) => raw.uniform_3_f32_slice(at, &floats()),
            (Scalar::Float, 1, _) => raw.uniform_4_f32_slice(at, &floats()),
            (Scalar::Float, 2, 2) => raw.uniform_matrix_2_f32_slice(at, false, &floats()),
            (Scalar::Float, 2, 3) => raw.uniform_matrix_2x3_f32_slice(at, false, &floats()),
            (Scalar::Float, 2, _) => raw.uniform_matrix_2x4_f32_slice(at, false, &floats()),
            (Scalar::Float, 3, 2) => raw.uniform_matrix_3x2_f32_slice(at, false, &floats()),
            (Scalar::Float, 3, 3) => raw.uniform_matrix_3_f32_slice(at, false, &floats()),
            (Scalar::Float, 3, _) => raw.uniform_matrix_3x4_f32_slice(at, false, &floats()),
            (Scalar::Float, _, 2) => raw.uniform_matrix_4x2_f32_slice(at, false, &floats()),
            (Scalar::Float, _, 3) => raw.uniform_matrix_4x3_f32_slice(at, false, &floats()),
            (Scalar::Float, _, _) => raw.uniform_matrix_4_f32_slice(at, false, &floats()),
            (Scalar::Uint, _, 1) => raw.uniform_1_u32_slice(at, &uints()),
            (Scalar::Uint, _, 2) => raw.uniform_2_u32_slice(at, &uints()),
            (Scalar::Uint, _, 3) => raw.uniform_3_u32_slice(at, &uints()),
            (Scalar::Uint, _, _) => raw.uniform_4_u32_slice(at, &uints()),
            // Bools and samplers travel as ints.
            (_, _, 1) => raw.uniform_1_i32_slice(at, &ints()),
            (_, _, 2) => raw.uniform_2_i32_slice(at, &ints()),
            (_, _, 3) => raw.uniform_3_i32_slice(at, &ints()),
            (_, _, _) => raw.uniform_4_i32_slice(at, &ints()),
        }
    }
}
