//! # Vignette: drawing into a texture
//!
//! You will see a knot on a flat teal ground that sinks into shadow towards the corners, as in a
//! photograph from an old lens.
//!
//! ## Why it works
//!
//! Some effects belong to the whole picture and not to any one model. They take two passes. The
//! first draws the scene as usual, but into a framebuffer object, whose pixels are a texture. The
//! second draws one quad over the screen, with a shader that reads that texture and changes it.
//! This is called post-processing. A pass must never read the texture that it is drawing into.
//!
//! A framebuffer of your own does not inherit the window's smooth edges. So the scene goes into a
//! multisampled one, with four samples for each pixel, and a copy called a blit averages those
//! into the texture.
//!
//! The vignette itself multiplies each pixel by a number that falls with its distance from the
//! middle. `smoothstep(a, b, x)` rises from 0 at `a` to 1 at `b`, and it is tempting to swap the
//! edges to make it fall. Many drivers go along with that, but GLSL leaves the result undefined
//! unless `a < b`. Write `1.0 - smoothstep(a, b, x)`, which is the same curve everywhere.
//!
//! ## Try it
//!
//! Any effect can go in `vignette.frag`: put `(1.0 - color)` in place of `color` in its last line
//! for a negative. Or turn the shade off, and then into a porthole:
//!
//! ```sh
//! glprimer run vignette --set strength=0
//! glprimer run vignette --set strength=1 --set radius=0.55 --set softness=0.02
//! ```

use glprimer::prelude::*;

pub struct Vignette {
    vignette: Program,
    lit: Program,
    knot: Model,
    targets: Targets,
}

struct Targets {
    multisampled: Framebuffer,
    resolved: Framebuffer,
}

impl Targets {
    fn new(gl: &Gl, size: UVec2) -> Result<Self> {
        Ok(Self {
            multisampled: Framebuffer::multisampled(gl, size, 4)?,
            resolved: Framebuffer::new(gl, size, Format::RGBA8)?,
        })
    }
}

impl Lesson for Vignette {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        Ok(Self {
            vignette: files.program(&["22_tint/quad.vert", "27_vignette/vignette.frag"])?,
            lit: files.program(&["25_fresnel_rim/world.vert", "25_fresnel_rim/body.frag"])?,
            knot: Model::new(gl, files.mesh("knot.obj")?)?,
            targets: Targets::new(gl, UVec2::ONE)?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        // A framebuffer does not grow with the window, and is too costly to make for each frame.
        if self.targets.resolved.size() != frame.size {
            self.targets = Targets::new(frame.gl, frame.size)?;
        }
        let Targets { multisampled, resolved } = &self.targets;

        let scene = frame.onto(multisampled);
        scene.clear(TEAL.extend(1.0));
        self.lit.set("model", scene.model)?;
        self.lit.set("view_projection", scene.projection * scene.view)?;
        self.lit.set("normal_matrix", scene.normal_matrix())?;
        self.lit.set("camera_world", scene.eye())?;
        self.lit.set("body_color", CORAL.lerp(AMBER, 0.25))?;
        scene.gl.enable(glow::CULL_FACE);
        scene.draw(&self.lit, &self.knot)?;
        multisampled.blit(Some(resolved));

        self.vignette.set_texture("scene", 0, resolved.texture())?;
        self.vignette.set("strength", frame.slider("strength", 0.9, 0.0..=1.0))?;
        self.vignette.set("radius", frame.slider("radius", 0.3, 0.0..=1.0))?;
        self.vignette.set("softness", frame.slider("softness", 0.7, 0.01..=1.0))?;
        frame.fill(&self.vignette)
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 0.12, 4.2), vec3(0.0, 0.12, 0.0))
    }
}

fn main() -> ExitCode {
    glprimer::run::<Vignette>()
}
