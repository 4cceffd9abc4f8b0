//! Texture objects: images that a shader can sample.

use glam::{UVec2, UVec3};
use glow::{HasContext, PixelUnpackData};

use super::{Error, Gl, Result};

/// How a texel is stored, and how its bytes are laid out on the way in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub(super) internal: u32,
    channels: u32,
    component: u32,
    texel_bytes: usize,
}

impl Format {
    /// Colours from 0 to 1 in 256 steps.
    pub const RGBA8: Self = Self::new(glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE, 4);
    /// Half floats: light may be brighter than 1.
    pub const RGBA16F: Self = Self::new(glow::RGBA16F, glow::RGBA, glow::FLOAT, 16);
    /// Exactly what the shader wrote, NaN included.
    pub const RGBA32F: Self = Self::new(glow::RGBA32F, glow::RGBA, glow::FLOAT, 16);
    /// For an `isampler`.
    pub const RGBA8I: Self = Self::new(glow::RGBA8I, glow::RGBA_INTEGER, glow::BYTE, 4);
    /// For a `usampler`.
    pub const RGBA8UI: Self = Self::new(glow::RGBA8UI, glow::RGBA_INTEGER, glow::UNSIGNED_BYTE, 4);
    /// Depth, from 0 at the near plane to 1 at the far one.
    pub const DEPTH: Self =
        Self::new(glow::DEPTH_COMPONENT24, glow::DEPTH_COMPONENT, glow::UNSIGNED_INT, 4);

    const fn new(internal: u32, channels: u32, component: u32, texel_bytes: usize) -> Self {
        Self { internal, channels, component, texel_bytes }
    }
}

pub struct Texture {
    pub(super) gl: Gl,
    pub(super) id: glow::Texture,
    pub(super) target: u32,
    size: UVec3,
}

impl Texture {
    /// The usual kind: a 2D image that repeats and has mipmaps. The bottom row comes first.
    pub fn image(gl: &Gl, size: UVec2, rgba: &[u8]) -> Result<Self> {
        let texture = Self::new(gl, glow::TEXTURE_2D, Format::RGBA8, size.extend(1), Some(rgba))?;
        texture.set_wrap(glow::REPEAT);
        texture.generate_mipmaps();
        Ok(texture)
    }

    /// The same from ready-made mipmaps, with `glTexImage2D` for each. The first is the image, and
    /// each of the others is half as wide and high as the one before, down to one texel.
    pub fn from_mipmaps(gl: &Gl, levels: &[(UVec2, &[u8])]) -> Result<Self> {
        let mut texture = Self::new(gl, glow::TEXTURE_2D, Format::RGBA8, UVec3::ONE, None)?;
        // Told of the filter first, a driver makes room for all the levels at once.
        texture.set_filter(glow::LINEAR_MIPMAP_LINEAR, glow::LINEAR);
        texture.set_wrap(glow::REPEAT);
        for (level, &(size, rgba)) in (0..).zip(levels) {
            assert_eq!(rgba.len() as u64, 4 * u64::from(size.x) * u64::from(size.y));
            texture.size = texture.size.max(size.extend(1));
            let (target, [width, height]) = (texture.target, size.as_ivec2().to_array());
            let Format { internal, channels, component, .. } = Format::RGBA8;
            let texels = PixelUnpackData::Slice(Some(rgba));
            // SAFETY: the context is current, and the texels fill the level.
            texture.edit(|| unsafe {
                let raw = &gl.raw;
                raw.tex_image_2d(
                    target,
                    level,
                    internal as i32,
                    width,
                    height,
                    0,
                    channels,
                    component,
                    texels,
                );
            });
        }
        gl.check()?;
        Ok(texture)
    }

    /// Six square images, one after the other: +X, -X, +Y, -Y, +Z, -Z.
    pub fn cube_map(gl: &Gl, side: u32, rgba: &[u8]) -> Result<Self> {
        Self::new(gl, glow::TEXTURE_CUBE_MAP, Format::RGBA8, UVec3::new(side, side, 6), Some(rgba))
    }

    /// `glTexImage2DMultisample`: room for several colours in each texel, which a `sampler2DMS`
    /// fetches one by one. It has no filter and no mipmaps.
    pub fn multisampled(gl: &Gl, size: UVec2, samples: u32) -> Result<Self> {
        let (raw, target) = (&gl.raw, glow::TEXTURE_2D_MULTISAMPLE);
        let ([width, height], internal) = (size.as_ivec2().to_array(), glow::RGBA8 as i32);
        // SAFETY: the context is current, and the id is the one just made.
        unsafe {
            let texture =
                Self { gl: gl.clone(), id: raw.create_texture()?, target, size: size.extend(1) };
            texture.edit(|| {
                raw.tex_image_2d_multisample(target, samples as i32, internal, width, height, true)
            });
            gl.check().map(|()| texture)
        }
    }

    /// `glGenTextures` and `glTexImage1D`, `2D` or `3D`, as the target asks. With no `texels` it
    /// only makes room. The texture starts with linear filtering and clamped edges.
    pub fn new(
        gl: &Gl,
        target: u32,
        format: Format,
        size: UVec3,
        texels: Option<&[u8]>,
    ) -> Result<Self> {
        let limit = gl.limit(glow::MAX_TEXTURE_SIZE);
        if size.min_element() == 0 || size.max_element() > limit {
            let reason = format!(
                "a texture cannot be {}x{}: this driver allows 1 to {limit}",
                size.x, size.y
            );
            return Err(Error::Refused(reason));
        }
        let layer_bytes = size.x as usize * size.y as usize * format.texel_bytes;
        if texels.is_some_and(|texels| texels.len() != layer_bytes * size.z as usize) {
            return Err(Error::Refused("the texels do not fill the texture".to_owned()));
        }

        // SAFETY: the context is current.
        let id = unsafe { gl.raw.create_texture()? };
        let texture = Self { gl: gl.clone(), id, target, size };
        let [width, height, depth] = size.as_ivec3().to_array();
        let Format { internal, channels, component, .. } = format;
        let (raw, internal) = (&gl.raw, internal as i32);
        let from_layer = |layer: u32| {
            PixelUnpackData::Slice(texels.map(|all| &all[layer as usize * layer_bytes..]))
        };
        // SAFETY: the length was checked above, and rows of four-byte texels need no padding.
        texture.edit(|| unsafe {
            let image_2d = |target, data| {
                raw.tex_image_2d(target, 0, internal, width, height, 0, channels, component, data)
            };
            match target {
                glow::TEXTURE_1D => raw.tex_image_1d(
                    target,
                    0,
                    internal,
                    width,
                    0,
                    channels,
                    component,
                    from_layer(0),
                ),
                glow::TEXTURE_3D | glow::TEXTURE_2D_ARRAY | glow::TEXTURE_CUBE_MAP_ARRAY => {
                    raw.tex_image_3d(
                        target,
                        0,
                        internal,
                        width,
                        height,
                        depth,
                        0,
                        channels,
                        component,
                        from_layer(0),
                    );
                }
                glow::TEXTURE_CUBE_MAP => {
                    for face in 0..size.z {
                        image_2d(glow::TEXTURE_CUBE_MAP_POSITIVE_X + face, from_layer(face));
                    }
                }
                _ => image_2d(target, from_layer(0)),
            }
        });
        // OpenGL's own default filter wants mipmaps, and samples as black without them.
        texture.set_filter(glow::LINEAR, glow::LINEAR);
        texture.set_wrap(glow::CLAMP_TO_EDGE);
        gl.check()?;
        Ok(texture)
    }

    pub fn size(&self) -> UVec2 {
        self.size.truncate()
    }

    /// `glActiveTexture` and `glBindTexture`. A sampler uniform holds the number of a unit.
    pub fn bind(&self, unit: u32) {
        self.on_unit(unit, || ());
    }

    /// `glGenerateMipmap`: ever smaller copies, so that a far surface does not sparkle.
    pub fn generate_mipmaps(&self) {
        self.set_filter(glow::LINEAR_MIPMAP_LINEAR, glow::LINEAR);
        // SAFETY: the context is current.
        self.edit(|| unsafe { self.gl.raw.generate_mipmap(self.target) });
    }

    /// How to sample when a texel is smaller than a pixel, and when it is larger.
    pub fn set_filter(&self, minify: u32, magnify: u32) {
        self.set_parameter(glow::TEXTURE_MIN_FILTER, minify);
        self.set_parameter(glow::TEXTURE_MAG_FILTER, magnify);
    }

    /// What lies outside 0..1: `REPEAT`, `MIRRORED_REPEAT` or `CLAMP_TO_EDGE`.
    pub fn set_wrap(&self, mode: u32) {
        for axis in [glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T, glow::TEXTURE_WRAP_R] {
            self.set_parameter(axis, mode);
        }
    }

    /// `glTexParameteri`.
    pub fn set_parameter(&self, name: u32, value: u32) {
        // SAFETY: the context is current.
        self.edit(|| unsafe { self.gl.raw.tex_parameter_i32(self.target, name, value as i32) });
    }

    /// A texture can only be changed while it is bound. Doing that on the last unit leaves
    /// alone whatever was bound for drawing.
    fn edit(&self, calls: impl FnOnce()) {
        self.on_unit(self.gl.limit(glow::MAX_COMBINED_TEXTURE_IMAGE_UNITS) - 1, calls);
    }

    /// Unit 0 is active again afterwards, since the classic calls act on the active unit.
    fn on_unit(&self, unit: u32, calls: impl FnOnce()) {
        // SAFETY: the context is current, and the id lives as long as `self`.
        unsafe {
            self.gl.raw.active_texture(glow::TEXTURE0 + unit);
            self.gl.raw.bind_texture(self.target, Some(self.id));
            calls();
            self.gl.raw.active_texture(glow::TEXTURE0);
        }
    }
}

/// `glDeleteTextures`.
impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing uses the id after this.
        unsafe { self.gl.raw.delete_texture(self.id) }
    }
}
