//! A course and a runner for OpenGL shaders.

pub mod camera;
pub mod finding;
pub mod gl;
pub mod glsl;
pub mod mesh;
pub mod picture;
pub mod text;
