//! # Compiling and linking
//!
//! You will see a red knot, flat as a paper cut-out: every pixel of it is exactly (1, 0, 0).
//!
//! ## Why it works
//!
//! A model is a mesh of triangles, and each of their corners is a vertex. A shader is a small
//! program, in a language called GLSL, that runs on the graphics card, or GPU. The vertex shader
//! runs for each vertex, and says where on the screen it lands. Each pixel that a triangle covers
//! is a fragment, and the fragment shader says what colour that is.
//!
//! Shaders travel as text. The card's driver builds them while your Rust runs, in two steps: it
//! compiles each file, then links these stages into a program. Neither step stops you when it
//! fails. You have to ask for the status, and then for the info log, which holds the reason. Most
//! black screens begin with not asking. Here the calls are written out once, in full. Later lessons
//! leave them to `Shader::compile` and `Program::link`, or to `files.program`, which calls both.
//!
//! A draw needs two more things. The mesh has to be in the card's memory, in buffers, which lesson
//! 4 explains. And the vertex shader needs the camera, which it gets as two matrices.
//!
//! In every lesson, `new` runs when it loads and `draw` runs for each frame. The calls come from
//! the glow crate, which spells OpenGL's `glCreateShader` as `create_shader`. They act on a
//! context: one running copy of OpenGL, which glprimer has made for us. Add `--trace` to any
//! lesson's command to see its calls as C spells them.
//!
//! ## Try it
//!
//! Open `shaders/01_compile_link/red.frag` while the window is up, change the colour and save.
//! Then delete a semicolon and save again, to read an info log. The shaders do not care what
//! they draw:
//!
//! ```sh
//! glprimer run 1 --mesh torus --eye 0,3,2.5
//! glprimer run 1 --trace --out knot.png
//! ```

#![allow(unsafe_code)]

use anyhow::{Error, bail};
use glow::HasContext;
use glprimer::prelude::*;

pub struct CompileLink {
    program: Program,
    array: VertexArray,
    indices: IndexBuffer,
    count: usize,
}

/// Builds a program from the text of each stage.
fn build(gl: &Gl, stages: [(u32, String); 2]) -> Result<Program> {
    let raw = gl.raw();
    // SAFETY: the context is current, and each id is used only between its create and its delete.
    unsafe {
        let id = raw.create_program().map_err(Error::msg)?;
        // This calls glDeleteProgram when it is dropped, as it is after an error below.
        let program = Program::from_raw(gl, id);

        for (stage, text) in stages {
            let shader = raw.create_shader(stage).map_err(Error::msg)?;
            raw.shader_source(shader, &text);
            raw.compile_shader(shader);
            raw.attach_shader(id, shader);
            // Deleting only marks an attached shader: it goes when its program does.
            raw.delete_shader(shader);
            if !raw.get_shader_compile_status(shader) {
                bail!("a shader did not compile:\n{}", raw.get_shader_info_log(shader));
            }
        }

        // Linking checks that the stages fit together, so it has a status and a log of its own.
        raw.link_program(id);
        if !raw.get_program_link_status(id) {
            bail!("the program did not link:\n{}", raw.get_program_info_log(id));
        }
        Ok(program)
    }
}

impl Lesson for CompileLink {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let vertex = (glow::VERTEX_SHADER, files.text("01_compile_link/place.vert")?);
        let fragment = (glow::FRAGMENT_SHADER, files.text("01_compile_link/red.frag")?);
        let program = build(gl, [vertex, fragment])?;

        // One buffer holds the positions, and another says which three make each triangle.
        let knot = files.mesh("knot.obj")?;
        let positions = VertexBuffer::new(gl, &knot.positions)?;
        let indices = IndexBuffer::new(gl, &knot.indices)?;

        // A vertex array records which buffer feeds which input: here the positions feed gl_Vertex.
        // `classic` gives the calls of OpenGL 1.x, which glow leaves out.
        let mut array = VertexArray::new(gl)?;
        gl.classic()?.client_array(&mut array, ClientArray::Vertex, &positions);
        Ok(Self { program, array, indices, count: knot.indices.len() })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        // The shader reads the product of these two as gl_ModelViewProjectionMatrix.
        let fixed = frame.gl.classic()?;
        fixed.load_matrix(classic::PROJECTION, frame.projection);
        fixed.load_matrix(classic::MODELVIEW, frame.view);

        // This is glUseProgram: from here on, every draw goes through our shaders.
        self.program.bind();
        Ok(self.array.draw_elements(glow::TRIANGLES, &self.indices, 0..self.count)?)
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 0.0, 3.9), Vec3::ZERO)
    }
}

fn main() -> ExitCode {
    glprimer::run::<CompileLink>()
}
