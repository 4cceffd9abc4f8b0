//! The framebuffers that a picture is drawn in. A window gets a copy, so it shows just what a
//! PNG would hold.

use anyhow::Result;
use glam::UVec2;

use super::copier::Copier;
use crate::finding::UsageError;
use crate::gl::{Format, Framebuffer, Gl};
use crate::picture::Picture;

pub struct Canvas {
    /// What is drawn in, where that is not `resolved`: it has several samples, or holds floats.
    source: Option<Framebuffer>,
    /// As many as were asked for. The driver may have fewer.
    pub samples: u32,
    pub holds_floats: bool,
    pub resolved: Framebuffer,
    /// If it holds a draft, the size of the picture that the draft stands for.
    pub draft_of: Option<UVec2>,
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
            return Err(UsageError(format!(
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
            draft_of: None,
        })
    }

    /// The size at which it is shown.
    pub fn full_size(&self) -> UVec2 {
        self.draft_of.unwrap_or(self.resolved.size())
    }

    pub fn target(&self) -> &Framebuffer {
        self.source.as_ref().unwrap_or(&self.resolved)
    }

    pub fn resolve(&self, copier: &Copier) -> Result<()> {
        match &self.source {
            Some(floats) if self.holds_floats => copier.copy(floats, &self.resolved)?,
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
