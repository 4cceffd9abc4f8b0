//! Every integration test, as modules of one binary so that it is linked once.

mod glsl;
mod mesh;
mod picture;
