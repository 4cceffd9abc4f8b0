//! A course and a runner for OpenGL shaders.

pub mod bind;
pub mod camera;
pub mod cli;
pub mod finding;
pub mod gl;
pub mod glsl;
pub mod host;
pub mod lesson;
pub mod mesh;
pub mod palette;
pub mod picture;
pub mod prelude;
pub mod text;

pub use cli::run;
