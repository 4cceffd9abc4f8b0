//! The framebuffers that a picture is drawn in. A window gets a copy, so it shows just what a
//! PNG would hold.

use anyhow::Result;
use glam::{UVec2, Vec4};

use super::copier::Copier;
use crate::gl::{Format, Framebuffer, Gl, Profile, classic};
use crate::lesson::WrongCall;
use crate::picture::Picture;

pub struct Canvas {
    /// What is drawn in, where that is not `resolved`: it has several samples, or holds floats.
    source: Option<Framebuffer>,
    /// As many as were asked for. The driver may have fewer.
    pub samples: u32,
    pub holds_floats: bool,
    pub resolved: Framebuffer,
}

impl Canvas {
    pub fn new(
        gl: &Gl,
        copier: &Copier,
        size: UVec2,
        samples: u32,
        holds_floats: bool,
    ) -> Result<Self> {
        let largest = gl.limit(glow::MAX_RENDERBUFFER_SIZE).min(gl.limit(glow::MAX_TEXTURE_SIZE));
        if size.max_element() > largest {
            return Err(WrongCall(format!(
                "this driver draws at most {largest} pixels along a side"
            ))
            .into());
        }
        let source = match samples.min(gl.limit(glow::MAX_SAMPLES)) {
            _ if holds_floats => Some(Framebuffer::new(gl, size, Format::RGBA32F)?),
            0 | 1 => None,
            samples => Some(copier.multisampled(size, samples)?),
        };
        Ok(Self {
            source,
            samples,
            holds_floats,
            resolved: Framebuffer::new(gl, size, Format::RGBA8)?,
        })
    }

    pub fn target(&self) -> &Framebuffer {
        self.source.as_ref().unwrap_or(&self.resolved)
    }

    pub fn resolve(&self, copier: &Copier) -> Result<()> {
        match &self.source {
            Some(floats) if self.holds_floats => copier.copy(floats, Some(&self.resolved))?,
            Some(samples) => copier.resolve(samples, &self.resolved),
            None => {}
        }
        Ok(())
    }

    pub fn picture(&self) -> Picture {
        let UVec2 { x: width, y: height } = self.resolved.size();
        Picture { width, height, pixels: self.resolved.read_bytes() }
    }
}

/// Runs `draws` with these switches off, and then puts them back as they were.
pub fn without<T>(gl: &Gl, switches: &[u32], draws: impl FnOnce() -> T) -> T {
    let were_on: Vec<_> = switches.iter().filter(|switch| gl.is_enabled(**switch)).collect();
    were_on.iter().for_each(|switch| gl.disable(**switch));
    let outcome = draws();
    were_on.iter().for_each(|switch| gl.enable(**switch));
    outcome
}

/// Undoes whatever the last frame or the panel switched, and clears the target.
pub fn begin(gl: &Gl, target: &Framebuffer, background: Vec4, blend: bool, has_depth: bool) {
    for switch in [glow::BLEND, glow::CULL_FACE, glow::SCISSOR_TEST, glow::DITHER] {
        gl.disable(switch);
    }
    gl.enable(glow::DEPTH_TEST);
    // With `LEQUAL`, a sky that a shader puts exactly on the far plane still shows.
    gl.depth_func(glow::LEQUAL);
    // With the mask off, a clear passes over the depth buffer too.
    gl.depth_mask(has_depth);
    gl.cull_face(glow::BACK);
    gl.blend_func(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA);
    if blend {
        gl.enable(glow::BLEND);
    }
    // These make the three profiles behave alike.
    if gl.profile() != Profile::Es {
        gl.enable(glow::PROGRAM_POINT_SIZE);
        gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
    }
    if let Ok(fixed) = gl.classic() {
        use classic::{
            COLOR_MATERIAL, FOG, LIGHT0, LIGHTING, NORMALIZE, TEXTURE_GEN_S, TEXTURE_GEN_T,
        };
        gl.enable(classic::POINT_SPRITE);
        let switches = [
            LIGHTING,
            COLOR_MATERIAL,
            NORMALIZE,
            FOG,
            glow::TEXTURE_2D,
            TEXTURE_GEN_S,
            TEXTURE_GEN_T,
        ];
        switches.into_iter().chain(LIGHT0..LIGHT0 + 8).for_each(|switch| gl.disable(switch));
        fixed.color(Vec4::ONE);
    }
    target.bind();
    gl.clear(background);
}
