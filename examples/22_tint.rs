//! # Tint, and modern GLSL
//!
//! You will see a test card twice: on the left as it was painted, and on the right through violet.
//!
//! ## Why it works
//!
//! A tint is a multiplication, as in lesson 6, so it can only take light away. Violet holds back
//! green most of all, which is why the teal tiles turn blue.
//!
//! What is new is the language. From here on each shader opens with `#version 330 core`, which
//! every current desktop driver takes. The ideas are the ones you know, with fewer built-ins:
//!
//! | GLSL 1.x | GLSL 330 |
//! |---|---|
//! | `attribute` | `in`, in the vertex shader |
//! | `varying` | `out` in one stage, `in` in the next |
//! | `gl_FragColor` | an `out vec4` of your own |
//! | `texture2D`, `textureCube` | `texture`, for any kind of sampler |
//! | `gl_Vertex`, `gl_Normal`, `gl_Color` | attributes of your own |
//! | `gl_ModelViewMatrix`, `gl_LightSource` | uniforms of your own |
//! | a stage left to fixed function | both stages, always |
//!
//! The arrows on the card show which way `u` and `v` run. OpenGL puts the first row that it is
//! given at `v = 0`, and counts a framebuffer's rows from the bottom. Most image files begin with
//! their top row, so glprimer turns them over as it loads them. Direct3D, Metal and glTF have
//! `v = 0` at the top of the image: when a borrowed effect is upside down, try `1.0 - uv.y`.
//!
//! ## Try it
//!
//! In `quad.vert`, set `uv` to `vec2(texcoord.x, 1.0 - texcoord.y)` and watch the V. Then make
//! the two cards alike, or keep only the red:
//!
//! ```sh
//! glprimer run tint --set tint=1,1,1,1
//! glprimer run tint --set tint=1,0,0,1
//! ```

use glprimer::prelude::*;

pub struct Tint {
    program: Program,
    image: Texture,
}

impl Lesson for Tint {
    fn new(_gl: &Gl, files: &Files) -> Result<Self> {
        Ok(Self {
            program: files.program(&["22_tint/quad.vert", "22_tint/tint.frag"])?,
            image: files.texture("grid.png")?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let tint = frame.color("tint", vec4(0.85, 0.6, 1.0, 1.0));
        // A card is a square part of the picture. These two stand in one row.
        let [plain, tinted] = frame.cards(1);
        self.program.set_texture("tex", 0, &self.image)?;

        self.program.set("tint", Vec4::ONE)?;
        plain.fill(&self.program)?;

        self.program.set("tint", tint)?;
        tinted.fill(&self.program)
    }
}

fn main() -> ExitCode {
    glprimer::run::<Tint>()
}
