//! Images in memory. No OpenGL here.
