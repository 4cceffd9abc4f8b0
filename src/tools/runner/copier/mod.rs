//! Copies between framebuffers, which `glBlitFramebuffer` does well on all drivers but one.
//!
//! llvmpipe compiles each kind of blit anew in every process, and that takes as long as all the
//! rest of a launch. The shaders here do the same work, and come out of its cache.

use std::cell::OnceCell;

use glam::{UVec2, UVec3};

use crate::gl::{self, Format, Framebuffer, Gl, Program, Shader, Stage, Texture, VertexArray};

/// All that llvmpipe has, and what `average.comp` expects.
const SAMPLES: u32 = 4;

pub struct Copier {
    gl: Gl,
    average: OnceCell<Option<Program>>,
    copy: OnceCell<Option<Program>>,
    stretch: Option<Program>,
    /// The picture on its way to the window, in the window's order of bytes.
    bgra: Option<(Texture, Vec<u8>)>,
}

impl Copier {
    pub fn new(gl: &Gl) -> Self {
        let (average, copy) = Default::default();
        Self { gl: gl.clone(), average, copy, stretch: None, bgra: None }
    }

    /// A framebuffer for [`Self::resolve`].
    pub fn multisampled(&self, size: UVec2, samples: u32) -> gl::Result<Framebuffer> {
        match self.average() {
            Some(_) => Framebuffer::with_samples(&self.gl, size, Format::RGBA8, SAMPLES),
            None => Framebuffer::multisampled(&self.gl, size, samples),
        }
    }

    /// Averages the samples of each pixel.
    pub fn resolve(&self, source: &Framebuffer, target: &Framebuffer) {
        let Some(program) = self.average() else { return source.blit(Some(target)) };
        program.bind();
        source.texture().bind(0);
        let groups = UVec3::new(target.size().x.div_ceil(64), target.size().y, 1);
        self.gl.dispatch_into(target.texture(), groups);
        self.gl.use_no_program();
    }

    /// Copies a picture to another framebuffer, and leaves that bound.
    pub fn copy(&self, source: &Framebuffer, target: &Framebuffer) -> gl::Result<()> {
        let program =
            self.copy.get_or_init(|| self.blits_are_slow().then(|| self.link().ok()).flatten());
        let Some(program) = program else {
            source.blit(Some(target));
            return Ok(());
        };
        target.bind();
        self.draw(program, source.texture())
    }

    /// Stretches a picture over the bottom left of the window, and leaves the window bound.
    ///
    /// llvmpipe has a path for BGRA textures that is six times as fast as its usual one, which
    /// more than pays for reading the picture back in that order.
    pub fn show(&mut self, source: &Framebuffer, size: UVec2) -> gl::Result<()> {
        let link = || link(&self.gl, include_str!("copy.vert"), include_str!("stretch.frag"));
        let program = self.stretch.take().map_or_else(link, Ok)?;
        if self.blits_are_slow() {
            let kept = self.bgra.take().filter(|(texture, _)| texture.size() == source.size());
            let (texture, mut bytes) = match kept {
                Some(kept) => kept,
                None => (Texture::bgra(&self.gl, source.size())?, Vec::new()),
            };
            self.gl.copy_as_bgra(source, &mut bytes, &texture);
            let filter = if size == source.size() { glow::NEAREST } else { glow::LINEAR };
            texture.set_filter(filter, filter);
            self.bgra = Some((texture, bytes));
        }
        self.gl.bind_window(size);
        let drawn = self.draw(&program, self.bgra.as_ref().map_or(source.texture(), |it| &it.0));
        self.stretch = Some(program);
        drawn
    }

    /// The depths of a framebuffer of [`Format::DEPTH`]. OpenGL ES cannot read them directly.
    pub fn read_depths(&self, source: &Framebuffer) -> gl::Result<Vec<f32>> {
        let floats = Framebuffer::new(&self.gl, source.size(), Format::RGBA32F)?;
        source.texture().set_filter(glow::NEAREST, glow::NEAREST);
        floats.bind();
        self.draw(&self.link()?, source.texture())?;
        Ok(floats.read_floats().iter().map(|texel| texel.x).collect())
    }

    /// Fills the viewport.
    fn draw(&self, program: &Program, source: &Texture) -> gl::Result<()> {
        source.bind(0);
        program.bind();
        let triangle = VertexArray::for_vertex_ids(&self.gl, 3)?;
        // The panel may leave these on.
        self.gl.without(&[glow::BLEND, glow::SCISSOR_TEST], || {
            triangle.draw_arrays(glow::TRIANGLES, 0..3)
        })
    }

    fn link(&self) -> gl::Result<Program> {
        link(&self.gl, include_str!("copy.vert"), include_str!("copy.frag"))
    }

    fn average(&self) -> Option<&Program> {
        let link = || Program::compute(&self.gl, include_str!("average.comp")).ok();
        self.average.get_or_init(|| self.blits_are_slow().then(link).flatten()).as_ref()
    }

    fn blits_are_slow(&self) -> bool {
        let version = glow::HasContext::version(&**self.gl.raw());
        self.gl.is_llvmpipe() && (version.major, version.minor) >= (4, 3)
    }
}

/// Links two of the runner's own shaders, which are in GLSL 3.30 and also valid as GLSL ES 3.00.
pub fn link(gl: &Gl, vertex: &str, fragment: &str) -> gl::Result<Program> {
    let is_es = gl.profile() == gl::Profile::Es;
    let version = if is_es { "#version 300 es\nprecision highp float;" } else { "#version 330" };
    let compile =
        |stage, text: &str| Shader::compile(gl, stage, &text.replace("#version 330", version));
    Program::link(gl, &[compile(Stage::Vertex, vertex)?, compile(Stage::Fragment, fragment)?])
}
