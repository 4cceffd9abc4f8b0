//! Sampler objects, with which two units can read one texture in different ways.

use glow::HasContext;

use crate::gl::{self, Gl};

type Parameters = [(u32, Option<u32>); 6];

/// What overrules a texture's own parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sampling {
    /// Such as `REPEAT`.
    pub wrap: Option<u32>,
    pub filter: Option<Filter>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter {
    pub minify: u32,
    pub magnify: u32,
    /// `COMPARE_REF_TO_TEXTURE` for a shadow sampler, which compares a depth with the texel's.
    pub comparison: Option<u32>,
}

/// It is in force on its unit until it is dropped.
pub struct SamplerObject {
    gl: Gl,
    id: glow::Sampler,
}

impl Filter {
    pub const MIPMAPS: Self = Self { minify: glow::LINEAR_MIPMAP_LINEAR, ..Self::of(glow::LINEAR) };

    /// `NEAREST` or `LINEAR`, either without mipmaps.
    pub const fn of(filter: u32) -> Self {
        Self { minify: filter, magnify: filter, comparison: None }
    }
}

impl Sampling {
    pub const LINEAR: Self =
        Self { wrap: Some(glow::CLAMP_TO_EDGE), filter: Some(Filter::of(glow::LINEAR)) };
    pub const NEAREST: Self = Self { filter: Some(Filter::of(glow::NEAREST)), ..Self::LINEAR };
    pub const IMAGE: Self = Self { wrap: Some(glow::REPEAT), filter: Some(Filter::MIPMAPS) };

    /// With what `--wrap` and `--filter` say.
    pub fn overruled(self, wrap: Option<u32>, filter: Option<u32>) -> Self {
        let comparison = self.filter.and_then(|own| own.comparison);
        let filter = filter.map(|filter| Filter { comparison, ..Filter::of(filter) });
        Self { wrap: wrap.or(self.wrap), filter: filter.or(self.filter) }
    }

    pub fn has_mipmaps(&self) -> bool {
        self.filter.is_some_and(|it| !matches!(it.minify, glow::NEAREST | glow::LINEAR))
    }

    /// Applies to the texture that is bound to this unit and target, and leaves the rest as that has it.
    pub fn apply(self, gl: &Gl, unit: u32, target: u32) -> gl::Result<SamplerObject> {
        // SAFETY: the context is current, and each answer is one number.
        let parameters = unsafe {
            gl.raw().active_texture(glow::TEXTURE0 + unit);
            let own = |name| Some(gl.raw().get_tex_parameter_i32(target, name) as u32);
            let all = self.parameters().map(|(name, value)| (name, value.or_else(|| own(name))));
            gl.raw().active_texture(glow::TEXTURE0);
            all
        };
        SamplerObject::bind(gl, unit, parameters)
    }

    /// Applies to any texture on this unit, with OpenGL's defaults for the rest.
    pub fn bind(self, gl: &Gl, unit: u32) -> gl::Result<SamplerObject> {
        SamplerObject::bind(gl, unit, self.parameters())
    }

    fn parameters(self) -> Parameters {
        [
            (glow::TEXTURE_WRAP_S, self.wrap),
            (glow::TEXTURE_WRAP_T, self.wrap),
            (glow::TEXTURE_WRAP_R, self.wrap),
            (glow::TEXTURE_MIN_FILTER, self.filter.map(|it| it.minify)),
            (glow::TEXTURE_MAG_FILTER, self.filter.map(|it| it.magnify)),
            (glow::TEXTURE_COMPARE_MODE, self.filter.and_then(|it| it.comparison)),
        ]
    }
}

impl SamplerObject {
    fn bind(gl: &Gl, unit: u32, parameters: Parameters) -> gl::Result<Self> {
        // SAFETY: the context is current, and the id is the one just made.
        unsafe {
            let id = gl.raw().create_sampler()?;
            for (name, value) in parameters {
                value.inspect(|&value| gl.raw().sampler_parameter_i32(id, name, value as i32));
            }
            gl.raw().bind_sampler(unit, Some(id));
            Ok(Self { gl: gl.clone(), id })
        }
    }
}

/// `glDeleteSamplers`, which also takes it off its unit.
impl Drop for SamplerObject {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing uses the id after this.
        unsafe { self.gl.raw().delete_sampler(self.id) }
    }
}
