//! # Bloom
//!
//! You will see a dark knot ringed with lamps, whose light spills into the air around them.
//!
//! ## Why it works
//!
//! A screen cannot show anything brighter than white. But a lens, or an eye, scatters a little of
//! all light, and around a very bright thing that little shows as a halo. Paint the halo, and the
//! viewer believes in the brightness.
//!
//! An ordinary framebuffer clamps at 1, and there a lamp and a sheet of paper look the same. So the
//! scene is also drawn into a float framebuffer, which keeps a 5 as 5. One pass takes from it only
//! what is over a threshold. Two more blur that, and the last adds the result to the picture.
//!
//! The blur is a Gaussian: a weighted average under a bell curve. Done directly, a square of 31 by
//! 31 texels takes 961 samples. But this bell is separable, a bell in x times a bell in y, so
//! blurring across and then up gives the same result with 62. Since a pass must not read the
//! texture that it writes, two framebuffers take turns, which is called ping-pong.
//!
//! A halo has no fine detail, so all of this happens in small framebuffers, and linear filtering
//! stretches the result. Their height is fixed, which keeps the halo the same share of the picture
//! in any window. Our scene is cheap enough to draw twice. A game would draw it once, in floats at
//! full size, and shrink that.
//!
//! ## Try it
//!
//! Change `RGBA16F` to `RGBA8` below and rebuild, and nothing is left above the threshold. Raising
//! the threshold above the lamps does the same; lowering it to 0 puts everything in a haze:
//!
//! ```sh
//! glprimer run bloom --set threshold=6
//! glprimer run bloom --set threshold=0 --set sigma=8
//! ```

use glam::IVec2;
use glprimer::prelude::*;

/// The height of the small framebuffers.
const ROWS: u32 = 120;

pub struct Bloom {
    neon: Program,
    bright: Program,
    blur: Program,
    add: Program,
    knot: Model,
    targets: [Framebuffer; 2],
}

fn float_targets(gl: &Gl, size: UVec2) -> Result<[Framebuffer; 2]> {
    let target = || Framebuffer::new(gl, size, Format::RGBA16F);
    Ok([target()?, target()?])
}

impl Lesson for Bloom {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        Ok(Self {
            neon: files.program(&["34_bloom/neon.vert", "34_bloom/neon.frag"])?,
            bright: files.program(&["22_tint/quad.vert", "34_bloom/bright.frag"])?,
            blur: files.program(&["22_tint/quad.vert", "34_bloom/blur.frag"])?,
            add: files.program(&["22_tint/quad.vert", "22_tint/tint.frag"])?,
            knot: Model::new(gl, files.mesh("knot.obj")?)?,
            targets: float_targets(gl, UVec2::ONE)?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let columns = (ROWS * frame.size.x / frame.size.y).clamp(1, 8 * ROWS);
        let size = UVec2::new(columns, ROWS);
        if self.targets[0].size() != size {
            self.targets = float_targets(frame.gl, size)?;
        }
        let [ping, pong] = &self.targets;

        frame.gl.enable(glow::CULL_FACE);
        self.neon.set("model_view", frame.view * frame.model)?;
        self.neon.set("projection", frame.projection)?;
        self.neon.set("power", frame.slider("power", 5.0, 0.0..=12.0))?;
        frame.onto(ping).clear(frame.background);
        frame.onto(ping).draw(&self.neon, &self.knot)?;

        self.bright.set_texture("source", 0, ping.texture())?;
        self.bright.set("threshold", frame.slider("threshold", 1.0, 0.0..=6.0))?;
        frame.onto(pong).fill(&self.bright)?;

        self.blur.set("sigma", frame.slider("sigma", 5.0, 0.5..=10.0))?;
        for (from, to, direction) in [(pong, ping, IVec2::X), (ping, pong, IVec2::Y)] {
            self.blur.set_texture("source", 0, from.texture())?;
            self.blur.set("direction", direction)?;
            frame.onto(to).fill(&self.blur)?;
        }

        frame.draw(&self.neon, &self.knot)?;

        frame.gl.enable(glow::BLEND);
        frame.gl.blend_func(glow::ONE, glow::ONE);
        self.add.set_texture("tex", 0, pong.texture())?;
        self.add.set("tint", Vec4::splat(frame.slider("strength", 1.2, 0.0..=2.0)))?;
        frame.fill(&self.add)
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 0.12, 3.9), vec3(0.0, 0.12, 0.0))
    }
}

fn main() -> ExitCode {
    glprimer::run::<Bloom>()
}
