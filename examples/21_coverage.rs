//! # Pixel coverage
//!
//! You will see a turning flower in a thin ring, drawn twice at 56 by 56 pixels and magnified. On
//! the left each pixel is in or out, so the edges are stairs and the ring falls apart. On the
//! right each pixel knows how much of it is covered.
//!
//! ## Why it works
//!
//! The shapes are not meshes. Each is a formula that is negative inside and positive outside.
//! Multisampling, which has smoothed our edges so far, is no help here: it tests several points
//! of a pixel against the *triangle*, but runs the fragment shader only once.
//!
//! A GPU shades pixels in blocks of two by two, in step. So it can tell a shader how much any value
//! differs in the pixel next door: `dFdx` across and `dFdy` up. These are its derivatives. If the
//! formula gives 0.03 here and changes by 0.1 from pixel to pixel, its zero is 0.3 of a pixel away.
//! That turns any smooth formula into a distance in pixels, at any zoom and under any perspective.
//!
//! An edge through the centre of a pixel covers half of it, and one that is half a pixel away
//! covers all or none. A straight ramp between those is so near the truth that the coverages add
//! up to the area of the shape. Crisp text and map lines are drawn this way.
//!
//! To let you see single pixels, the flower is drawn into a small texture, which is then shown
//! large. A place to draw into is called a framebuffer; lesson 27 has more on those.
//!
//! ## Try it
//!
//! Make the ring far thinner than a pixel: it grows faint but stays whole. Or blur the edges:
//!
//! ```sh
//! glprimer run coverage --set ring_width=0.008
//! glprimer run coverage --set softness=4
//! ```

use glprimer::prelude::*;

pub struct Coverage {
    flower: Program,
    magnify: Program,
    quad: Model,
    small: Framebuffer,
}

impl Lesson for Coverage {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let flower = files.program(&["21_coverage/place.vert", "21_coverage/flower.frag"])?;
        let magnify = files.program(&["21_coverage/place.vert", "21_coverage/magnify.frag"])?;
        let small = Framebuffer::new(gl, UVec2::splat(56), Format::RGBA8)?;
        // Any other filter would blur the very pixels that we came to look at.
        small.texture().set_filter(glow::NEAREST, glow::NEAREST);
        Ok(Self { flower, magnify, quad: Model::new(gl, files.mesh("quad.obj")?)?, small })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let flower = &self.flower;
        flower.set("turn", 0.1 * frame.time())?;
        flower.set("ring_width", frame.slider("ring_width", 0.025, 0.0..=0.1))?;
        flower.set("softness", frame.slider("softness", 1.0, 0.1..=6.0))?;
        flower.set("backdrop", frame.background.truncate())?;
        flower.set("petal_color", frame.color("petal_color", AMBER))?;
        flower.set("ring_color", frame.color("ring_color", PAPER))?;

        let [left, right] = frame.panes();
        for (pane, antialiased) in [(left, false), (right, true)] {
            flower.set("antialiased", antialiased)?;
            frame.onto(&self.small).fill(flower)?;
            self.magnify.set_texture("image", 0, self.small.texture())?;
            pane.flat().draw(&self.magnify, &self.quad)?;
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    glprimer::run::<Coverage>()
}
