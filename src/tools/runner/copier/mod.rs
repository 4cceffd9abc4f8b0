//! Copies between framebuffers, which `glBlitFramebuffer` does well on all drivers but one.
//!
//! llvmpipe compiles each kind of blit anew in every process, and that takes as long as all the
//! rest of a launch. The shaders here do the same work, and come out of its cache.

use std::cell::OnceCell;

use glam::{UVec2, UVec3};

use super::switches::without;
use crate::gl::{self, Format, Framebuffer, Gl, Program, Shader, Stage, VertexArray};
use crate::lesson::is_llvmpipe;

/// All that llvmpipe has, and what `average.comp` expects.
const SAMPLES: u32 = 4;

pub struct Copier {
    gl: Gl,
    average: OnceCell<Option<Program>>,
    copy: OnceCell<Option<Program>>,
}

impl Copier {
    pub fn new(gl: &Gl) -> Self {
        Self { gl: gl.clone(), average: OnceCell::new(), copy: OnceCell::new() }
    }

    /// A framebuffer for [`Self::resolve`].
    pub fn multisampled(&self, size: UVec2, samples: u32) -> gl::Result<Framebuffer> {
        match self.average() {
            Some(_) => Framebuffer::with_samples(&self.gl, size, SAMPLES),
            None => Framebuffer::multisampled(&self.gl, size, samples),
        }
    }

    /// Averages the samples of each pixel.
    pub fn resolve(&self, source: &Framebuffer, target: &Framebuffer) {
        let Some(program) = self.average() else { return source.blit(Some(target)) };
        program.bind();
        source.texture().bind(0);
        target.texture().bind_image(0, Format::RGBA8);
        self.gl.dispatch_compute(UVec3::new(target.size().x.div_ceil(64), target.size().y, 1));
        self.gl.use_no_program();
    }

    /// Copies a picture to another framebuffer, or with `None` to the window, and leaves that bound.
    pub fn copy(&self, source: &Framebuffer, target: Option<&Framebuffer>) -> gl::Result<()> {
        let gl = &self.gl;
        let stages = [
            (Stage::Vertex, include_str!("copy.vert")),
            (Stage::Fragment, include_str!("copy.frag")),
        ];
        // Unlike a blit, a draw heeds whatever the lesson has left on.
        let program = self.copy.get_or_init(|| self.link(&stages)).as_ref();
        let Some(program) = program.filter(|_| gl.limit(glow::POLYGON_MODE) == glow::FILL) else {
            source.blit(target);
            return Ok(());
        };
        let mut switches = vec![glow::BLEND, glow::CULL_FACE, glow::DEPTH_TEST, glow::STENCIL_TEST];
        switches.extend(glow::CLIP_DISTANCE0..=glow::CLIP_DISTANCE7);
        let unit = gl.limit(glow::MAX_COMBINED_TEXTURE_IMAGE_UNITS) - 1;
        source.texture().bind(unit);
        program.bind();
        program.set("picture", unit as i32)?;
        target.map_or_else(|| gl.bind_window(source.size()), Framebuffer::bind);
        without(gl, &switches, || VertexArray::new(gl)?.draw_arrays(glow::TRIANGLES, 0..3))
    }

    fn average(&self) -> Option<&Program> {
        let stages = [(Stage::Compute, include_str!("average.comp"))];
        self.average.get_or_init(|| self.link(&stages)).as_ref()
    }

    /// `None` where a blit is to be used.
    fn link(&self, stages: &[(Stage, &str)]) -> Option<Program> {
        let (gl, version) = (&self.gl, glow::HasContext::version(&**self.gl.raw()));
        if !is_llvmpipe(gl) || (version.major, version.minor) < (4, 3) {
            return None;
        }
        let shaders = stages.iter().map(|(stage, source)| Shader::compile(gl, *stage, source));
        Program::link(gl, &shaders.collect::<gl::Result<Vec<_>>>().ok()?).ok()
    }
}
