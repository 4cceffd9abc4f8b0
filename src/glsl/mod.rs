//! GLSL as text. No OpenGL here.
