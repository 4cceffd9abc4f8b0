//! The tools.

pub mod bind;
pub mod cli;
pub mod exercise;
pub mod glsl;
pub mod hlsl;
pub mod runner;
