//! A course and a runner for OpenGL shaders, on a thin layer over [glow].
//!
//! The lessons are in `examples/`, and are written against [`lesson`] and the [`prelude`]. This
//! page is a tour of [`gl`], the layer beneath them, which keeps OpenGL's own nouns.
//!
//! # A tour of the thin layer
//!
//! **A context.** OpenGL is a state machine that belongs to one thread. [`gl::Gl`] is the handle
//! to it, and holds the switches, such as [`enable`](gl::Gl::enable) and
//! [`viewport`](gl::Gl::viewport). [`host::with_context`] makes one that needs no window.
//!
//! **Shaders and programs.** [`gl::Shader::compile`] turns GLSL into a shader object, and
//! [`gl::Program::link`] joins the stages. Both check the status, and an error carries the
//! driver's info log.
//!
//! **Uniforms** stay the same for a whole draw. [`gl::Program::uniform_location`] looks up a name,
//! also `a[2]` or `lights[0].color`, and [`gl::Gl::uniform`] stores a number, a [glam] value or an
//! array there. [`gl::Program::set`] does both, and refuses the wrong type.
//!
//! **Attributes** differ for each vertex. A [`gl::VertexBuffer`] holds the values of one, and a
//! [`gl::VertexArray`] says which buffer feeds which. With a [`gl::IndexBuffer`], triangles share
//! their corners.
//!
//! **Images.** A shader samples a [`gl::Texture`] and draws into a [`gl::Framebuffer`], whose own
//! texture the next pass can sample in turn.
//!
//! **OpenGL 1.x.** The matrix stack, lights, material, fog and `glBegin` are in [`gl::classic`].
//! They are the driver's own, and feed GLSL's built-ins such as `gl_ModelViewMatrix`.
//!
//! Every object frees itself when it is dropped, and [`gl::Gl::raw`] reaches any call that the
//! layer lacks.
//!
//! # A whole program
//!
//! This draws an orange triangle, and reads a pixel of it back.
//!
//! ```
//! use glam::{uvec2, vec2, vec4};
//! use glprimer::gl::{Format, Framebuffer, Program, Shader, Stage, VertexArray, VertexBuffer};
//!
//! const VERTEX: &str = "#version 330
//!     layout(location = 0) in vec2 position;
//!     void main() { gl_Position = vec4(position, 0.0, 1.0); }";
//! const FRAGMENT: &str = "#version 330
//!     uniform vec4 color;
//!     out vec4 frag;
//!     void main() { frag = color; }";
//!
//! fn main() -> anyhow::Result<()> {
//!     glprimer::host::with_context(None, |gl| {
//!         let vertex = Shader::compile(gl, Stage::Vertex, VERTEX)?;
//!         let fragment = Shader::compile(gl, Stage::Fragment, FRAGMENT)?;
//!         let program = Program::link(gl, &[vertex, fragment])?;
//!         let color = program.uniform_location("color");
//!
//!         let corners = VertexBuffer::new(gl, &[vec2(-0.8, -0.8), vec2(0.8, -0.8), vec2(0.0, 0.8)])?;
//!         let mut triangle = VertexArray::new(gl)?;
//!         triangle.attribute(0, &corners);
//!
//!         let target = Framebuffer::new(gl, uvec2(64, 64), Format::RGBA32F)?;
//!         target.bind();
//!         gl.clear(vec4(0.0, 0.0, 0.0, 1.0));
//!         program.bind();
//!         gl.uniform(color, vec4(1.0, 0.5, 0.0, 1.0));
//!         triangle.draw_arrays(glow::TRIANGLES, 0..3)?;
//!
//!         assert_eq!(target.read_floats()[32 * 64 + 32], vec4(1.0, 0.5, 0.0, 1.0));
//!         Ok(())
//!     })
//! }
//! ```

pub mod camera;
pub mod finding;
pub mod gl;
pub mod lesson;
pub mod mesh;
mod output;
pub mod palette;
pub mod picture;
pub mod prelude;
pub mod text;
mod threads;
#[cfg(feature = "tools")]
mod tools;
pub mod window;

/// A context for a program that is not a lesson.
pub mod host {
    pub use crate::window::with_context;
}

/// The `main` of a lesson: reads the command line, and shows the lesson in a window or writes it
/// to a file. This is the one place where the guide names the tools.
pub fn run<L: lesson::Lesson + 'static>() -> std::process::ExitCode {
    #[cfg(feature = "tools")]
    return tools::cli::run::<L>();
    #[cfg(not(feature = "tools"))]
    return window::run::<L>();
}

/// For the `glprimer` binary alone, which has to be a crate of its own.
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use tools::cli::binary;
