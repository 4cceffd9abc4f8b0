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
//! The Rust changes to match, so it is written out in full once more. Every attribute and uniform
//! now has a location. In later lessons, `frame.fill` draws this same quad.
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
    tex: Option<UniformLocation>,
    tint: Option<UniformLocation>,
    array: VertexArray,
    indices: IndexBuffer,
    count: usize,
    image: Texture,
}

impl Lesson for Tint {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let vertex = Shader::compile(gl, Stage::Vertex, &files.text("22_tint/quad.vert")?)?;
        let fragment = Shader::compile(gl, Stage::Fragment, &files.text("22_tint/tint.frag")?)?;
        let program = Program::link(gl, &[vertex, fragment])?;
        let (tex, tint) = (program.uniform_location("tex"), program.uniform_location("tint"));

        // The locations 0 and 1 are the ones that `layout` gives in quad.vert.
        let quad = files.mesh("quad.obj")?;
        let mut array = VertexArray::new(gl)?;
        array.attribute(0, &VertexBuffer::new(gl, &quad.positions)?);
        array.attribute(1, &VertexBuffer::new(gl, &quad.uvs)?);
        let (indices, count) = (IndexBuffer::new(gl, &quad.indices)?, quad.indices.len());

        Ok(Self { program, tex, tint, array, indices, count, image: files.texture("grid.png")? })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        let tint = frame.color("tint", vec4(0.85, 0.6, 1.0, 1.0));
        self.program.bind();

        // The sampler holds the number of the unit that the texture is bound to.
        self.image.bind(0);
        frame.gl.uniform(self.tex, 0);

        // A card is a square part of the picture. These two stand in one row.
        let [plain, tinted] = frame.cards(1);
        for (card, color) in [(plain, Vec4::ONE), (tinted, tint)] {
            // This is glViewport, which stretches the quad over the card.
            card.bind();
            frame.gl.uniform(self.tint, color);
            self.array.draw_elements(glow::TRIANGLES, &self.indices, 0..self.count)?;
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    glprimer::run::<Tint>()
}
