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
//! camera in the fixed-function matrices, and looks up no location, because built-in attributes
//! have none. It writes out the whole way from the files to the draw call. In other lessons,
//! `files.program`, `Model::new` and `frame.draw` make these same calls.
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
    array: VertexArray,
    indices: IndexBuffer,
    count: usize,
}

impl Lesson for Gouraud {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let vertex = Shader::compile(gl, Stage::Vertex, &files.text("08_gouraud/gouraud.vert")?)?;
        let fragment =
            Shader::compile(gl, Stage::Fragment, &files.text("08_gouraud/gouraud.frag")?)?;
        let program = Program::link(gl, &[vertex, fragment])?;

        let sphere = files.mesh("sphere.obj")?;
        let positions = VertexBuffer::new(gl, &sphere.positions)?;
        let normals = VertexBuffer::new(gl, &sphere.normals)?;
        let indices = IndexBuffer::new(gl, &sphere.indices)?;

        // The vertex array keeps these buffers alive, and feeds gl_Vertex and gl_Normal from them.
        let (fixed, mut array) = (gl.classic()?, VertexArray::new(gl)?);
        fixed.client_array(&mut array, ClientArray::Vertex, &positions);
        fixed.client_array(&mut array, ClientArray::Normal, &normals);
        Ok(Self { program, array, indices, count: sphere.indices.len() })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        // The sphere stays where it was modelled, so its model-view matrix is just the view matrix.
        let fixed = frame.gl.classic()?;
        fixed.load_matrix(classic::PROJECTION, frame.projection);
        fixed.load_matrix(classic::MODELVIEW, frame.view);

        self.program.bind();
        Ok(self.array.draw_elements(glow::TRIANGLES, &self.indices, 0..self.count)?)
    }
}

fn main() -> ExitCode {
    glprimer::run::<Gouraud>()
}
