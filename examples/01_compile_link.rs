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
//! black screens begin with not asking. Here the calls are written out once, in full; later lessons
//! leave them to `files.program`.
//!
//! In every lesson, `new` runs when it loads and `draw` runs for each frame. The calls come from
//! the glow crate, which spells OpenGL's `glCreateShader` as `create_shader`. They act on a
//! context: one running copy of OpenGL, which glprimer has made for us.
//!
//! ## Try it
//!
//! Open `shaders/01_compile_link/red.frag` while the window is up, change the colour and save.
//! Then delete a semicolon and save again, to read an info log. The shaders do not care what
//! they draw:
//!
//! ```sh
//! glprimer run 1 --mesh torus --eye 0,3,2.5
//! ```

#![allow(unsafe_code)]

use glow::HasContext;
use glprimer::prelude::*;

pub struct CompileLink {
    program: Program,
    knot: Model,
}

impl Lesson for CompileLink {
    fn new(gl: &Gl, files: &Files) -> Result<Self> {
        let sources = files.shaders(&["01_compile_link/place.vert", "01_compile_link/red.frag"])?;
        let raw = gl.raw();

        // SAFETY: the context is current, and each id is used only between its create and delete.
        let program = unsafe {
            let program = raw.create_program().map_err(anyhow::Error::msg)?;

            for source in &sources {
                let shader = raw.create_shader(source.gl_stage()).map_err(anyhow::Error::msg)?;
                raw.shader_source(shader, &source.text);
                raw.compile_shader(shader);
                let compiled = raw.get_shader_compile_status(shader);
                let log = raw.get_shader_info_log(shader);

                // Deleting only marks an attached shader: it goes when its program does.
                raw.attach_shader(program, shader);
                raw.delete_shader(shader);
                if !compiled {
                    raw.delete_program(program);
                    return Err(source.explain(&log));
                }
                // A log is worth reading after a success too: that is where the warnings are.
                files.report_log(source, &log);
            }

            // Linking checks that the stages fit together, so it has a status and a log of its own.
            raw.link_program(program);
            if !raw.get_program_link_status(program) {
                let log = raw.get_program_info_log(program);
                raw.delete_program(program);
                return Err(Program::explain(&log, &sources));
            }

            // From here on, every draw goes through these shaders.
            raw.use_program(Some(program));
            glprimer::gl::Program::from_raw(gl, program)?
        };

        Ok(Self {
            program: Program::adopt(files, program, sources)?,
            knot: files.model("knot.obj")?,
        })
    }

    fn draw(&mut self, frame: &Frame) -> Result<()> {
        frame.draw(&self.program, &self.knot)
    }

    fn camera(&self) -> Camera {
        Camera::new(vec3(0.0, 0.0, 3.9), Vec3::ZERO)
    }
}

fn main() -> ExitCode {
    glprimer::run::<CompileLink>()
}
