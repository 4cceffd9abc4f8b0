//! Triangle meshes and their materials. No OpenGL here.
