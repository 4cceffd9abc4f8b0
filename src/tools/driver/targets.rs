//! The kinds of texture and framebuffer that no lesson uses.

use glam::{UVec2, UVec3, Vec4};
use glow::{HasContext, PixelPackData, PixelUnpackData};

use crate::gl::{self, Format, Framebuffer, Gl, Profile, Texture};

impl Format {
    /// For an `isampler` and a `usampler`.
    pub(crate) const RGBA8I: Self = Self::new(glow::RGBA8I, glow::RGBA_INTEGER, glow::BYTE, 4);
    pub(crate) const RGBA8UI: Self =
        Self::new(glow::RGBA8UI, glow::RGBA_INTEGER, glow::UNSIGNED_BYTE, 4);
}

impl Texture {
    /// Given no exact format, Mesa stores the bytes in the order in which they arrive.
    pub(crate) fn bgra(gl: &Gl, size: UVec2) -> gl::Result<Self> {
        let format = Format::new(glow::RGBA, glow::BGRA, glow::UNSIGNED_BYTE, 4);
        Self::new(gl, glow::TEXTURE_2D, format, size.extend(1), None)
    }
}

impl Framebuffer {
    /// One that is multisampled, and whose samples a `sampler2DMS` can fetch one by one.
    pub(crate) fn with_samples(
        gl: &Gl,
        size: UVec2,
        format: Format,
        samples: u32,
    ) -> gl::Result<Self> {
        let (raw, target) = (gl.raw(), glow::TEXTURE_2D_MULTISAMPLE);
        let [width, height] = size.as_ivec2().to_array();
        // SAFETY: the context is current, and the id is the one just made.
        let texture =
            unsafe { Texture::from_raw(gl, raw.create_texture()?, target, size.extend(1)) };
        texture.bind(0);
        // SAFETY: the context is current.
        unsafe {
            raw.tex_image_2d_multisample(
                target,
                samples as i32,
                format.internal as i32,
                width,
                height,
                true,
            )
        };
        gl.check()?;
        Self::around(gl, texture, format, samples)
    }

    /// One pixel, counting from the bottom left.
    pub(crate) fn read_bytes_at(&self, pixel: UVec2) -> [u8; 4] {
        self.read(glow::UNSIGNED_BYTE, pixel, UVec2::ONE)[0]
    }

    pub(crate) fn read_floats_at(&self, pixel: UVec2) -> Vec4 {
        self.read(glow::FLOAT, pixel, UVec2::ONE)[0]
    }
}

impl Gl {
    /// Runs the current compute program, which writes to `image` through image unit 0.
    pub(crate) fn dispatch_into(&self, image: &Texture, groups: UVec3) {
        let raw = self.raw();
        // SAFETY: the context is current, and the texture is alive.
        unsafe {
            raw.bind_image_texture(
                0,
                Some(image.raw()),
                0,
                false,
                0,
                glow::WRITE_ONLY,
                glow::RGBA8,
            );
            raw.dispatch_compute(groups.x, groups.y, groups.z);
            raw.memory_barrier(glow::ALL_BARRIER_BITS);
        }
    }

    /// Copies a picture, by way of `bytes`, into a texture of the same size.
    pub(crate) fn copy_as_bgra(&self, source: &Framebuffer, bytes: &mut Vec<u8>, target: &Texture) {
        let ([w, h], raw) = (source.size().as_ivec2().to_array(), self.raw());
        let (order, ty) = (glow::BGRA, glow::UNSIGNED_BYTE);
        bytes.resize(4 * w as usize * h as usize, 0);
        source.bind();
        target.bind(0);
        // SAFETY: the context is current, and there are four bytes for each pixel.
        unsafe {
            raw.read_pixels(0, 0, w, h, order, ty, PixelPackData::Slice(Some(bytes)));
            let bytes = PixelUnpackData::Slice(Some(bytes));
            raw.tex_sub_image_2d(glow::TEXTURE_2D, 0, 0, 0, w, h, order, ty, bytes);
        }
    }

    /// Fills a cube map from a picture that has its faces in two rows of three.
    pub(crate) fn copy_faces(&self, source: &Framebuffer, cube: &Texture) {
        let side = cube.size().x as i32;
        source.bind();
        cube.bind(0);
        for (target, face) in (glow::TEXTURE_CUBE_MAP_POSITIVE_X..).zip(0..6) {
            let (x, y) = (face % 3 * side, face / 3 * side);
            // SAFETY: the context is current.
            unsafe { self.raw().copy_tex_sub_image_2d(target, 0, 0, 0, x, y, side, side) };
        }
    }

    /// Runs `draws` so that they change no pixel outside a rectangle.
    pub(crate) fn within<T>(&self, corner: UVec2, size: UVec2, draws: impl FnOnce() -> T) -> T {
        let [[x, y], [width, height]] = [corner, size].map(|pair| pair.as_ivec2().to_array());
        // SAFETY: the context is current.
        unsafe { self.raw().scissor(x, y, width, height) };
        self.enable(glow::SCISSOR_TEST);
        let outcome = draws();
        self.disable(glow::SCISSOR_TEST);
        outcome
    }

    /// Draws land in the framebuffer of this number from now on, with the same viewport.
    pub(crate) fn draw_into(&self, framebuffer: u32) {
        let framebuffer = std::num::NonZero::new(framebuffer).map(glow::NativeFramebuffer);
        // SAFETY: the context is current.
        unsafe { self.raw().bind_framebuffer(glow::DRAW_FRAMEBUFFER, framebuffer) }
    }

    /// The bottom left corner of the viewport.
    pub(crate) fn viewport_corner(&self) -> UVec2 {
        let mut viewport = [0; 4];
        // SAFETY: the context is current, and a viewport is four numbers.
        unsafe { self.raw().get_parameter_i32_slice(glow::VIEWPORT, &mut viewport) };
        UVec2::new(viewport[0].max(0) as u32, viewport[1].max(0) as u32)
    }

    /// Draws land in the window from now on.
    pub(crate) fn bind_window(&self, size: UVec2) {
        // SAFETY: the context is current.
        unsafe { self.raw().bind_framebuffer(glow::FRAMEBUFFER, None) };
        self.viewport(UVec2::ZERO, size);
    }
}

impl Gl {
    /// The most exact format that can be sampled between its texels.
    pub(crate) fn filterable_floats(&self) -> Format {
        let has_full = self.profile() != Profile::Es
            || self.raw().supported_extensions().contains("GL_OES_texture_float_linear");
        if has_full { Format::RGBA32F } else { Format::RGBA16F }
    }

    /// Turns on a polygon offset away from the viewer, of a few texels' worth of slope.
    pub(crate) fn push_back(&self) {
        self.enable(glow::POLYGON_OFFSET_FILL);
        // SAFETY: the context is current.
        unsafe { self.raw().polygon_offset(2.5, 4.0) }
    }
}
