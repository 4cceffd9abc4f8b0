//! The OpenGL calls that only the tools make, as further methods of the thin layer's types.

#![allow(unsafe_code)]

mod block;
mod linking;
mod sampling;
mod targets;
mod textures;
mod values;

use std::num::NonZero;

use glam::{DVec4, UVec2};
use glow::HasContext;

pub use block::Block;
pub use sampling::{Filter, SamplerObject, Sampling};

use crate::gl::classic::{self, Classic, ClientArray};
use crate::gl::{self, Gl, Profile, Scalar, VertexArray, VertexBuffer};

/// The place that `--probe` takes for the pixel at this index of a readback, which starts at the bottom.
pub fn from_top_left(index: usize, size: UVec2) -> UVec2 {
    let index = index as u32;
    UVec2::new(index % size.x, size.y - 1 - index / size.x)
}

impl Gl {
    /// Whether the driver is Mesa's software renderer, on which some things are faster done otherwise.
    pub(crate) fn is_llvmpipe(&self) -> bool {
        self.string(glow::RENDERER).contains("llvmpipe")
    }

    pub(crate) fn has_extension(&self, name: &str) -> bool {
        self.raw().supported_extensions().contains(name)
    }

    /// The calls of OpenGL 1.x, where they are the driver's own.
    pub(crate) fn fixed_function(&self) -> Option<&Classic> {
        self.classic().ok().filter(|_| self.profile() == Profile::Compatibility)
    }

    /// Turns on what tutorials take for granted, and what makes the three profiles behave alike.
    pub(crate) fn enable_usual_features(&self) {
        if self.profile() != Profile::Es {
            self.enable(glow::PROGRAM_POINT_SIZE);
            self.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
        }
        if self.profile() == Profile::Compatibility {
            self.enable(classic::POINT_SPRITE);
        }
    }

    /// Runs `draws` with these switches off, and then puts them back as they were.
    pub(crate) fn without<T>(&self, switches: &[u32], draws: impl FnOnce() -> T) -> T {
        let were_on: Vec<_> = switches.iter().filter(|switch| self.is_enabled(**switch)).collect();
        were_on.iter().for_each(|switch| self.disable(**switch));
        let outcome = draws();
        were_on.iter().for_each(|switch| self.enable(**switch));
        outcome
    }

    /// Runs `draws` with a polygon offset that makes them win where their depth ties with another.
    /// `switch` is `POLYGON_OFFSET_FILL` or `POLYGON_OFFSET_LINE`.
    pub(crate) fn pulled_forward<T>(&self, switch: u32, draws: impl FnOnce() -> T) -> T {
        if self.is_enabled(switch) { draws() } else { self.offset(switch, -1.0, draws) }
    }

    /// Runs `draws` so that they lose such a tie, unless they have an offset already.
    pub(crate) fn pushed_back<T>(&self, draws: impl FnOnce() -> T) -> T {
        let has_lines = self.profile() != Profile::Es && self.is_enabled(glow::POLYGON_OFFSET_LINE);
        let switch = glow::POLYGON_OFFSET_FILL;
        if has_lines || self.is_enabled(switch) { draws() } else { self.offset(switch, 1.0, draws) }
    }

    fn offset<T>(&self, switch: u32, amount: f32, draws: impl FnOnce() -> T) -> T {
        let raw = self.raw();
        // SAFETY: the context is current, and each answer is one number.
        unsafe {
            let [factor, units] = [glow::POLYGON_OFFSET_FACTOR, glow::POLYGON_OFFSET_UNITS]
                .map(|name| raw.get_parameter_f32(name));
            raw.polygon_offset(amount, amount);
            raw.enable(switch);
            let outcome = draws();
            raw.disable(switch);
            raw.polygon_offset(factor, units);
            outcome
        }
    }

    /// Runs `draws`, and then binds again the vertex array and the buffer that are bound now.
    pub(crate) fn keeping_vertex_array<T>(&self, draws: impl FnOnce() -> T) -> T {
        let raw = self.raw();
        // SAFETY: the context is current, and the objects are the ones that were bound.
        unsafe {
            let array = raw.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING);
            let buffer = raw.get_parameter_buffer(glow::ARRAY_BUFFER_BINDING);
            let outcome = draws();
            raw.bind_vertex_array(array);
            raw.bind_buffer(glow::ARRAY_BUFFER, buffer);
            outcome
        }
    }

    /// Runs `draws`, and then binds again the framebuffer and viewport that are current now.
    pub(crate) fn keeping_target<T>(&self, draws: impl FnOnce() -> T) -> T {
        let (raw, mut viewport) = (self.raw(), [0; 4]);
        // SAFETY: the context is current, a viewport is four numbers, and the objects were bound.
        unsafe {
            let [drawn, read] = [glow::DRAW_FRAMEBUFFER_BINDING, glow::READ_FRAMEBUFFER_BINDING]
                .map(|name| raw.get_parameter_framebuffer(name));
            raw.get_parameter_i32_slice(glow::VIEWPORT, &mut viewport);
            let [x, y, width, height] = viewport;
            let outcome = draws();
            raw.bind_framebuffer(glow::DRAW_FRAMEBUFFER, drawn);
            raw.bind_framebuffer(glow::READ_FRAMEBUFFER, read);
            raw.viewport(x, y, width, height);
            outcome
        }
    }

    /// Whether the vertex array that is bound feeds this location from a buffer.
    pub(crate) fn has_array(&self, location: u32) -> bool {
        let mut enabled = [0.0; 4];
        // SAFETY: the context is current, and no answer has more than four numbers.
        unsafe {
            self.raw().get_vertex_attrib_parameter_f32_slice(
                location,
                glow::VERTEX_ATTRIB_ARRAY_ENABLED,
                &mut enabled,
            )
        };
        enabled[0] != 0.0
    }

    /// The same for a built-in attribute. All texture units count as the one that was used last.
    pub(crate) fn has_client_array(&self, which: ClientArray) -> bool {
        self.is_enabled(match which {
            ClientArray::Vertex => classic::VERTEX_ARRAY,
            ClientArray::Normal => classic::NORMAL_ARRAY,
            ClientArray::Color => classic::COLOR_ARRAY,
            ClientArray::TexCoord(_) => classic::TEXTURE_COORD_ARRAY,
        })
    }

    /// `glVertexAttribPointer` and `glEnableVertexAttribArray`, in place of a client array.
    pub(crate) fn point_attribute(&self, location: u32, size: u32, ty: u32, normalized: bool) {
        // With no buffer bound, the last 0 would be an address.
        if self.limit(glow::ARRAY_BUFFER_BINDING) != 0 {
            // SAFETY: the context is current, and the thin layer has checked the size and the type.
            unsafe {
                self.raw().vertex_attrib_pointer_f32(location, size as i32, ty, normalized, 0, 0);
                self.raw().enable_vertex_attrib_array(location);
            }
        }
    }

    /// Gives an attribute one value for all vertices. A matrix takes a location for each column.
    pub(crate) fn hold_constant(&self, location: u32, scalar: Scalar, numbers: &[f64]) {
        for (location, column) in (location..).zip(numbers.chunks(4).map(DVec4::from_slice)) {
            let [x, y, z, w] = column.as_ivec4().to_array();
            match scalar {
                // SAFETY: the context is current.
                Scalar::Int | Scalar::Uint => unsafe {
                    self.raw().vertex_attrib_4_i32(location, x, y, z, w)
                },
                _ => self.vertex_attrib(location, column.as_vec4()),
            }
        }
    }

    /// Whether a texture is bound to a unit. `binding` is such as `TEXTURE_BINDING_2D`.
    pub(crate) fn has_texture(&self, unit: u32, binding: u32) -> bool {
        let active = self.limit(glow::ACTIVE_TEXTURE);
        // SAFETY: the context is current.
        let activate = |unit| unsafe { self.raw().active_texture(unit) };
        activate(glow::TEXTURE0 + unit);
        let is_bound = self.limit(binding) != 0;
        activate(active);
        is_bound
    }

    /// `glUseProgram`, by the number that OpenGL knows a program by.
    pub(crate) fn use_program(&self, id: u32) {
        // SAFETY: the context is current.
        unsafe { self.raw().use_program(NonZero::new(id).map(glow::NativeProgram)) }
    }
}

/// In a compatibility profile it is attribute 0 that makes a vertex, so a strict driver draws
/// nothing unless that attribute has an array.
impl VertexArray {
    /// For a shader with no attributes, which makes its vertices from `gl_VertexID`.
    pub(crate) fn for_vertex_ids(gl: &Gl, count: usize) -> gl::Result<Self> {
        let mut array = Self::new(gl)?;
        array.repeat_at_zero(gl, count, Scalar::Float, &[0.0; 4]).map(|()| array)
    }

    /// Gives attribute 0 an array of one value, where it needs an array.
    pub(crate) fn repeat_at_zero(
        &mut self,
        gl: &Gl,
        count: usize,
        scalar: Scalar,
        numbers: &[f64],
    ) -> gl::Result<()> {
        if gl.profile() == Profile::Compatibility {
            let value = DVec4::from_slice(numbers);
            let values = match scalar {
                Scalar::Int | Scalar::Uint => VertexBuffer::new(gl, &vec![value.as_ivec4(); count]),
                _ => VertexBuffer::new(gl, &vec![value.as_vec4(); count]),
            };
            self.attribute(0, &values?);
        }
        Ok(())
    }
}

/// A function that glow lacks.
///
/// # Safety
///
/// `Function` must be the pointer type of the function called `name`.
unsafe fn function<Function>(name: &str) -> Function {
    let address = super::intercept::address(name).expect("it is in the registry");
    // SAFETY: the caller vouches for the type.
    unsafe { std::mem::transmute_copy(&address) }
}

/// A display list, into which the calls from `glBegin` to `glEnd` go so that they can be repeated.
pub struct DisplayList(u32);

impl DisplayList {
    pub fn begin() -> Self {
        // SAFETY: the signatures are the specification's.
        unsafe {
            const COMPILE: u32 = 0x1300;
            let list = function::<extern "system" fn(i32) -> u32>("glGenLists")(1);
            function::<extern "system" fn(u32, u32)>("glNewList")(list, COMPILE);
            Self(list)
        }
    }

    pub fn end(&self) {
        // SAFETY: the signature is the specification's.
        unsafe { function::<extern "system" fn()>("glEndList")() }
    }

    pub fn draw(&self) {
        // SAFETY: the signature is the specification's.
        unsafe { function::<extern "system" fn(u32)>("glCallList")(self.0) }
    }
}

impl Drop for DisplayList {
    fn drop(&mut self) {
        // SAFETY: the signature is the specification's.
        unsafe { function::<extern "system" fn(u32, i32)>("glDeleteLists")(self.0, 1) }
    }
}
