//! A program object: shaders linked together, ready to draw with.

use std::cell::OnceCell;

use glow::{HasContext, UniformLocation};

use super::context::Gl;
use super::error::{Error, Result};
use super::shader::{Shader, valid_text};
use super::texture::Texture;
use super::types::{GlslType, Type};
use super::uniform::Uniform;

/// A uniform that the program really uses. The linker drops all others.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// An array goes by its bare name. A struct's members are listed one by one, as in
    /// `lights[0].color`.
    pub name: String,
    pub ty: Type,
    /// The number of elements, which is 1 unless it is an array.
    pub len: usize,
}

/// An attribute that the program really uses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ActiveAttribute {
    pub name: String,
    pub ty: Type,
    /// A built-in attribute, such as `gl_Normal`, has none.
    pub location: Option<u32>,
}

pub struct Program {
    gl: Gl,
    id: glow::Program,
    is_owned: bool,
    /// The driver is asked for these when they are first wanted.
    uniforms: OnceCell<Vec<Variable>>,
    attributes: OnceCell<Vec<ActiveAttribute>>,
}

impl Program {
    /// `glCreateProgram`, `glAttachShader` for each shader, `glLinkProgram`, then
    /// `glGetProgramiv` for the status.
    ///
    /// A stage may be made of several shaders, as a C program is made of several files. In a
    /// compatibility context a stage may also be left out, and fixed function stands in for it.
    pub fn link(gl: &Gl, shaders: &[Shader]) -> Result<Self> {
        // SAFETY: the context is current, the shaders are alive, and the id is the one just made.
        unsafe {
            let program = Self::from_raw(gl, gl.raw.create_program()?);
            for shader in shaders {
                gl.raw.attach_shader(program.id, shader.raw());
            }
            gl.raw.link_program(program.id);
            if !gl.raw.get_program_link_status(program.id) {
                return Err(Error::Link { log: program.log() });
            }
            Ok(program)
        }
    }

    /// Takes over a program that was made with raw calls, and deletes it when dropped.
    ///
    /// # Safety
    ///
    /// `id` must be a program of this context that nothing else will delete.
    pub unsafe fn from_raw(gl: &Gl, id: glow::Program) -> Self {
        let (uniforms, attributes) = Default::default();
        Self { gl: gl.clone(), id, is_owned: true, uniforms, attributes }
    }

    /// The same for a program that other code will delete.
    ///
    /// # Safety
    ///
    /// `id` must be a program of this context for as long as the result is used.
    pub unsafe fn borrow_raw(gl: &Gl, id: glow::Program) -> Self {
        let (uniforms, attributes) = Default::default();
        Self { gl: gl.clone(), id, is_owned: false, uniforms, attributes }
    }

    /// The name that OpenGL knows it by, for raw calls.
    pub fn raw(&self) -> glow::Program {
        self.id
    }

    /// `glGetProgramInfoLog`. Read it after a success too: that is where the warnings are.
    pub fn log(&self) -> String {
        // SAFETY: the context is current, and the id lives as long as `self`.
        valid_text(unsafe { self.gl.raw.get_program_info_log(self.id) })
    }

    /// `glUseProgram`: draws go through this program from now on.
    pub fn bind(&self) {
        // SAFETY: the context is current, and the id lives as long as `self`.
        unsafe { self.gl.raw.use_program(Some(self.id)) }
    }

    /// `glGetAttribLocation`. `None` is C's -1: the attribute is unknown, unused or built in.
    pub fn attribute_location(&self, name: &str) -> Option<u32> {
        // SAFETY: the context is current, and the id lives as long as `self`.
        unsafe { self.gl.raw.get_attrib_location(self.id, name) }
    }

    /// `glGetUniformLocation`, which also takes `weights[2]` and `lights[0].color`. Look a location
    /// up once, and hand it to [`Gl::uniform`] in each frame.
    ///
    /// `None` is C's -1: the name is unknown, or the linker dropped a uniform that does not
    /// affect the picture.
    pub fn uniform_location(&self, name: &str) -> Option<UniformLocation> {
        // SAFETY: the context is current, and the id lives as long as `self`.
        unsafe { self.gl.raw.get_uniform_location(self.id, name) }
    }

    /// The short form of `glUseProgram`, `glGetUniformLocation` and `glUniform*`.
    ///
    /// As in C, a uniform with no location is passed over, so that commenting out a line of a
    /// shader does not break its caller. A value of the wrong type is an error.
    pub fn set<V: Uniform>(&self, name: &str, value: V) -> Result<()> {
        let (location, given) = (self.uniform_location(name), V::Element::TYPE);
        if let Some(Variable { ty, .. }) = location.and(self.uniform(name))
            && !ty.accepts(given)
        {
            let (declared, given) = (ty.to_string(), given.to_string());
            return Err(Error::WrongType { name: name.to_owned(), declared, given });
        }
        self.bind();
        self.gl.uniform(location, value);
        Ok(())
    }

    /// Binds a texture to a unit, and sets a sampler to the number of that unit.
    pub fn set_texture(&self, sampler: &str, unit: u32, texture: &Texture) -> Result<()> {
        texture.bind(unit);
        self.set(sampler, unit as i32)
    }

    /// The declaration that a name refers to: `weights[2]` is a part of `weights`.
    pub fn uniform(&self, name: &str) -> Option<&Variable> {
        let named = |name| self.uniforms().iter().find(|uniform| uniform.name == name);
        named(name).or_else(|| named(name.strip_suffix(']')?.rsplit_once('[')?.0))
    }

    /// `glGetActiveUniform` for each uniform, with the built-in `gl_` ones that the driver lists.
    pub fn uniforms(&self) -> &[Variable] {
        // SAFETY: the context is current, and each index is below the count that the driver gave.
        self.uniforms.get_or_init(|| unsafe {
            (0..self.gl.raw.get_active_uniforms(self.id))
                .filter_map(|index| self.gl.raw.get_active_uniform(self.id, index))
                .map(|glow::ActiveUniform { name, utype, size }| Variable {
                    name: name.strip_suffix("[0]").unwrap_or(&name).to_owned(),
                    ty: Type::from_gl(utype),
                    len: size as usize,
                })
                .collect()
        })
    }

    /// `glGetActiveAttrib` and `glGetAttribLocation` for each attribute.
    pub fn attributes(&self) -> &[ActiveAttribute] {
        // SAFETY: the context is current, and each index is below the count that the driver gave.
        self.attributes.get_or_init(|| unsafe {
            (0..self.gl.raw.get_active_attributes(self.id))
                .filter_map(|index| self.gl.raw.get_active_attribute(self.id, index))
                .map(|glow::ActiveAttribute { name, atype, .. }| ActiveAttribute {
                    location: self.attribute_location(&name),
                    name: name.strip_suffix("[0]").unwrap_or(&name).to_owned(),
                    ty: Type::from_gl(atype),
                })
                .collect()
        })
    }
}

/// `glDeleteProgram`.
impl Drop for Program {
    fn drop(&mut self) {
        if self.is_owned {
            // SAFETY: the context is current, and nothing uses the id after this.
            unsafe { self.gl.raw.delete_program(self.id) }
        }
    }
}
