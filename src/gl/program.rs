//! A program object: shaders linked together, ready to draw with.

use glow::HasContext;

use super::{Error, Gl, Result, Shader, Type};

/// A uniform or attribute that the program really uses. The linker drops all others.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// An array goes by its bare name. A struct's members are listed one by one, as in
    /// `lights[0].color`.
    pub name: String,
    pub ty: Type,
    /// The number of elements, which is 1 unless it is an array.
    pub len: usize,
}

impl Variable {
    fn new(name: &str, ty: u32, len: i32) -> Self {
        let name = name.strip_suffix("[0]").unwrap_or(name).to_owned();
        Self { name, ty: Type::from_gl(ty), len: len as usize }
    }
}

pub struct Program {
    pub(super) gl: Gl,
    pub(super) id: glow::Program,
    uniforms: Vec<Variable>,
    attributes: Vec<Variable>,
}

impl Program {
    /// `glCreateProgram`, `glAttachShader` for each shader, and `glLinkProgram`.
    ///
    /// A stage may be made of several shaders, as a C program is made of several files. In a
    /// compatibility context a stage may also be left out, and fixed function stands in for it.
    pub fn link(gl: &Gl, shaders: &[Shader]) -> Result<Self> {
        // SAFETY: the context is current, the shaders are alive, and the id is the one just made.
        unsafe {
            let id = gl.raw.create_program()?;
            for shader in shaders {
                gl.raw.attach_shader(id, shader.id);
            }
            gl.raw.link_program(id);
            Self::from_raw(gl, id)
        }
    }

    /// Takes over a program on which `glLinkProgram` has been called: `glGetProgramiv` for the
    /// status, then `glGetActiveUniform` and `glGetActiveAttrib` to learn its inputs.
    ///
    /// # Safety
    ///
    /// `id` must be a program of this context that nothing else will delete.
    pub unsafe fn from_raw(gl: &Gl, id: glow::Program) -> Result<Self> {
        let mut program = Self { gl: gl.clone(), id, uniforms: vec![], attributes: vec![] };
        // SAFETY: the context is current, and the caller vouches for the id.
        unsafe {
            if !gl.raw.get_program_link_status(id) {
                return Err(Error::Link { log: program.log() });
            }
            program.uniforms = (0..gl.raw.get_active_uniforms(id))
                .filter_map(|index| gl.raw.get_active_uniform(id, index))
                .map(|active| Variable::new(&active.name, active.utype, active.size))
                .collect();
            program.attributes = (0..gl.raw.get_active_attributes(id))
                .filter_map(|index| gl.raw.get_active_attribute(id, index))
                .map(|active| Variable::new(&active.name, active.atype, active.size))
                .collect();
        }
        Ok(program)
    }

    /// `glGetProgramInfoLog`. Read it after a success too: that is where the warnings are.
    pub fn log(&self) -> String {
        // SAFETY: the context is current, and the id lives as long as `self`.
        unsafe { self.gl.raw.get_program_info_log(self.id) }
    }

    /// `glUseProgram`: draws go through this program from now on.
    pub fn bind(&self) {
        // SAFETY: the context is current, and the id lives as long as `self`.
        unsafe { self.gl.raw.use_program(Some(self.id)) }
    }

    /// The active uniforms, in the driver's order, with the built-in `gl_` ones that it lists.
    pub fn uniforms(&self) -> &[Variable] {
        &self.uniforms
    }

    /// The active attributes, with built-in ones such as `gl_Normal`.
    pub fn attributes(&self) -> &[Variable] {
        &self.attributes
    }

    /// `glGetAttribLocation`. `None` is C's -1: the attribute is unknown, unused or built in.
    pub fn attribute_location(&self, name: &str) -> Option<u32> {
        // SAFETY: the context is current, and the id lives as long as `self`.
        unsafe { self.gl.raw.get_attrib_location(self.id, name) }
    }
}

/// `glDeleteProgram`.
impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing uses the id after this.
        unsafe { self.gl.raw.delete_program(self.id) }
    }
}
