//! # Dissolve
//!
//! You will see a cloud of noise, and beside it a painting that burns away where the noise is
//! darkest.
//!
//! ## Why it works
//!
//! Read the noise as the height of a landscape, and `amount` as a rising flood. What lies under
//! the water is thrown away with `discard`, which ends a fragment without writing its colour or
//! its depth. The shore just above the water glows. Because the noise is smooth, holes open and
//! grow together as they do in burning paper.
//!
//! The craft is in the two ends. If the cut were simply `amount`, then at 0 the lowest ground would
//! already be shore, and a thing that should be whole would have glowing specks. So the cut starts
//! one `edge` below zero.
//!
//! At the other end it has to reach 1 exactly, or the white texels stay behind. On paper,
//! `amount * (1.0 + edge) - edge` does. In 32-bit floats, with an edge of 0.05, it comes to
//! 0.99999994, as the sum is rounded before the edge is taken off again. The shader multiplies the
//! edge by `1.0 - amount` instead, and zero times anything needs no rounding. Whenever an effect
//! has a slider, look at both of its ends.
//!
//! ## Try it
//!
//! Change the cut to plain `amount` in `dissolve.frag`, and find the specks at 0. Or turn fire into
//! frost:
//!
//! ```sh
//! glprimer run dissolve --set amount=0.6 --set edge=0.4 --set edge_color=0.7,0.9,1,1
//! ```

use glprimer::prelude::*;

pub struct Dissolve {
    dissolve: Program,
    show: Program,
    image: Texture,
    noise: Texture,
}

impl Lesson for Dissolve {
    fn new(_gl: &Gl, files: &Files) -> Result<Self> {
        let (image, noise) = (files.texture("landscape.png")?, files.texture("noise.png")?);
        // The painting does not tile, so its top must not be blended with its bottom.
        image.set_wrap(glow::CLAMP_TO_EDGE);
        Ok(Self {
            dissolve: files.program(&["22_tint/quad.vert", "24_dissolve/dissolve.frag"])?,
            show: files.program(&["22_tint/quad.vert", "22_tint/tint.frag"])?,
            image,
            noise,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let [left, right] = frame.cards(1);

        self.show.set_texture("tex", 0, &self.noise)?;
        self.show.set("tint", PAPER.extend(1.0))?;
        left.fill(&self.show)?;

        self.dissolve.set_texture("tex", 0, &self.image)?;
        self.dissolve.set_texture("noise_tex", 1, &self.noise)?;
        self.dissolve.set("amount", frame.slider("amount", 0.3, 0.0..=1.0))?;
        self.dissolve.set("edge", frame.slider("edge", 0.12, 0.01..=0.5))?;
        self.dissolve.set("edge_color", frame.color("edge_color", vec4(1.0, 0.85, 0.35, 1.0)))?;
        right.fill(&self.dissolve)
    }
}

fn main() -> ExitCode {
    glprimer::run::<Dissolve>()
}
