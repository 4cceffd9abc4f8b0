//! Every integration test, as modules of one binary so that it is linked once.

mod common;
mod glsl;
mod lessons;
mod mesh;
mod picture;
