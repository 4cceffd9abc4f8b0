//! # Noise
//!
//! You will see a map come into being: soft blobs at first, then ever more ragged coasts as each
//! card adds an octave. The last card is four copies of the fifth, and they meet without a seam.
//!
//! ## Why it works
//!
//! Nature is irregular but not jumpy: two points close together have nearly the same height. A
//! random number for each pixel gives only static. Value noise puts random numbers at the corners
//! of a grid, and blends smoothly between them.
//!
//! A shader has no random numbers, and no memory to keep them in. It uses a hash instead, which
//! scrambles the coordinates of a corner, so that all the pixels around it find the same value.
//! This one works on integers, which every GPU multiplies alike. The popular `fract(sin(x) * big)`
//! magnifies the last bits of a sine, and those differ from one GPU to the next.
//!
//! One layer is too smooth for a coast. So add another with cells half as wide and half the weight,
//! and another. As in music, each doubling is an octave; the sum is called fractal noise, or fBm.
//! Stop when the cells are down to a pixel or two, since finer ones only sparkle.
//!
//! To make it tile, wrap the corners' numbers before the hash, so that the last column of corners
//! is the first one again.
//!
//! ## Try it
//!
//! In `noise.frag`, leave out the `smoothstep` of `blend` and look for the grid. See the bare
//! heights, or give the fine octaves more weight:
//!
//! ```sh
//! glprimer run noise --set colored=false
//! glprimer run noise --set gain=0.75 --set cells=3
//! ```

use glprimer::prelude::*;

/// For each card, the number of octaves and of tiles across.
const CARDS: [(i32, f32); 6] = [(1, 1.0), (2, 1.0), (3, 1.0), (4, 1.0), (5, 1.0), (5, 2.0)];

pub struct Noise {
    program: Program,
}

impl Lesson for Noise {
    fn new(_gl: &Gl, files: &Files) -> Result<Self> {
        Ok(Self { program: files.program(&["22_tint/quad.vert", "31_noise/noise.frag"])? })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        self.program.set("cells", frame.steps("cells", 4, 1..=16))?;
        self.program.set("gain", frame.slider("gain", 0.5, 0.0..=1.0))?;
        self.program.set("colored", frame.switch("colored", true))?;

        for (card, (octaves, tiles)) in frame.cards::<6>(2).iter().zip(CARDS) {
            self.program.set("octaves", octaves)?;
            self.program.set("tiles", tiles)?;
            card.fill(&self.program)?;
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    glprimer::run::<Noise>()
}
