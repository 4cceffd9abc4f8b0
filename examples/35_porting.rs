//! # Porting
//!
//! You will see one mosaic four times along the top: in GLSL 1.20, GLSL 330, GLSL ES 3.00 and
//! HLSL. Below are four ways to get the HLSL wrong.
//!
//! ## Why it works
//!
//! An effect is its maths, and the dialects differ mostly in spelling. GLSL ES, for phones and
//! browsers, wants a precision for its floats and never turns an `int` into one unasked. HLSL, for
//! Direct3D, says `float3`, `lerp` and `frac` for `vec3`, `mix` and `fract`. A compiler finds all
//! of those for you. The traps are the changes that compile. From the left:
//!
//! 1. `fmod` is not `mod`. Its result has the sign of the first argument, so the beads survive
//!    only where x and y are both positive.
//! 2. `mul(matrix, vector)` is not `matrix * vector`. `matrix[0]` is a row in HLSL and a column in
//!    GLSL. With the same numbers, the same order gives the transpose, and a turn runs backwards.
//! 3. Direct3D's images have `v = 0` at the top, so a mesh made for OpenGL shows them upside down.
//! 4. OpenGL keeps clip-space z from `-w` to `w`, and Direct3D from 0 to `w`. With OpenGL's
//!    projection matrix, whatever is nearer than z = 0 is cut off.
//!
//! So a port is not done when it compiles, but when it draws the same pixels.
//!
//! No OpenGL driver reads HLSL. glprimer has `glslangValidator` and `spirv-cross` translate it,
//! and without those two it shows only the three GLSL cards.
//!
//! ## Try it
//!
//! Change the size of the beads in all four dialects at once. Then, in a copy of the course, have
//! `glprimer port shaders/35_porting/mosaic_120.* --to hlsl --out ported` do the work and prove it.
//!
//! ```sh
//! glprimer run porting --set tile=0.08
//! ```

use glprimer::lesson::NoTranslator;
use glprimer::prelude::*;

/// The uniforms that each switch one mistake on.
const TRAPS: [&str; 4] = ["with_fmod", "matrix_first", "top_row_first", "depth_from_zero"];

pub struct Porting {
    dialects: Vec<Program>,
    traps: Option<Program>,
    quad: Model,
    picture: Texture,
}

impl Lesson for Porting {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let mut dialects = vec![
            files.program(&["35_porting/mosaic_120.vert", "35_porting/mosaic_120.frag"])?,
            files.program(&["35_porting/mosaic_330.vert", "35_porting/mosaic_330.frag"])?,
            files.program(&["35_porting/mosaic_es.vert", "35_porting/mosaic_es.frag"])?,
        ];
        let mut traps = None;
        match files.program(&["35_porting/mosaic.vert.hlsl", "35_porting/mosaic.frag.hlsl"]) {
            Err(error) if error.is::<NoTranslator>() => {
                files.warn(format!("the HLSL cards are left out: {error}"));
            }
            hlsl => {
                dialects.push(hlsl?);
                let names = ["35_porting/traps.vert.hlsl", "35_porting/traps.frag.hlsl"];
                traps = Some(files.program(&names)?);
            }
        }
        let (quad, picture) =
            (Model::new(gl, files.mesh("quad.obj")?)?, files.texture("landscape.png")?);
        Ok(Self { dialects, traps, quad, picture })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let tile = frame.slider("tile", 0.125, 0.04..=0.5);
        // Turned a little, with the right side nearer than z = 0 and the left side further.
        let transform = Mat4::from_rotation_z(0.15)
            * Mat4::from_rotation_y(0.2)
            * Mat4::from_scale(Vec3::splat(0.88));
        let draw = |card: &Frame, program: &Program| {
            program.set("transform", transform)?;
            program.set("tile", tile)?;
            program.set_texture("picture", 0, &self.picture)?;
            card.draw(program, &self.quad)
        };

        let Some(traps) = &self.traps else {
            let cards = frame.cards::<3>(1);
            return cards.iter().zip(&self.dialects).try_for_each(|(card, glsl)| draw(card, glsl));
        };
        let cards = frame.cards::<8>(2);
        for (card, program) in cards.iter().zip(&self.dialects) {
            draw(card, program)?;
        }
        for (card, shown) in cards[4..].iter().zip(TRAPS) {
            for trap in TRAPS {
                traps.set(trap, trap == shown)?;
            }
            draw(card, traps)?;
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    glprimer::run::<Porting>()
}
