//! A course and a runner for OpenGL shaders.

pub mod finding;
pub mod glsl;
pub mod mesh;
pub mod picture;
pub mod text;
