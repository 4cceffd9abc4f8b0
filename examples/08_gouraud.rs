//! # Gouraud shading
//!
//! You will see a red sphere with a white highlight, lit from the upper right.
//!
//! ## Why it works
//!
//! Two kinds of reflection make it look solid. Diffuse light scatters evenly, so it depends only
//! on how squarely the surface faces the light: the dot product of the normal and the direction
//! to the light. Specular light leaves as it would from a mirror, so it depends on how nearly
//! that bounce points at the eye; raising that to a power shrinks it to a highlight.
//!
//! Henri Gouraud's idea was to work the light out at the vertices only, and let the rasteriser
//! blend the results across each triangle. So all the thinking is in the vertex shader, and the
//! fragment shader just mixes two colours. The Rust sets no uniform, because GLSL 1.x finds the
//! camera in the fixed-function matrices.
//!
//! The formula is the plain, classic one, and has two quirks. The light goes through the
//! model-view matrix, so it is fixed to the model and turns with it. And nothing stops the
//! highlight where the surface faces away from the light: drag round to the back, and a ghost of
//! it shows on the rim. Lesson 9 mends both.
//!
//! ## Try it
//!
//! Raise `shininess` in `gouraud.vert` to `200.0`, and the highlight gives away the triangles. Or
//! light another model:
//!
//! ```sh
//! glprimer run gouraud --mesh knot
//! ```

use glprimer::prelude::*;

pub struct Gouraud {
    program: Program,
    sphere: Model,
}

impl Lesson for Gouraud {
    fn new(_gl: &Gl, files: &Files) -> Result<Self> {
        Ok(Self {
            program: files.program(&["08_gouraud/gouraud.vert", "08_gouraud/gouraud.frag"])?,
            sphere: files.model("sphere.obj")?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        frame.draw(&self.program, &self.sphere)
    }
}

fn main() -> ExitCode {
    glprimer::run::<Gouraud>()
}
