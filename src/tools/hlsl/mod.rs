//! HLSL, by way of SPIR-V. glslang and SPIRV-Cross do the translating, in both directions, and
//! this module puts back what they lose: names, defaults, and how the two stages meet.

mod from_glsl;
mod spirv;
mod to_glsl;
pub mod tools;
mod uniforms;

pub use from_glsl::from_glsl;
pub use to_glsl::to_glsl;

/// Whether a file of this name holds HLSL.
pub fn is_hlsl(name: &str) -> bool {
    name.to_lowercase().ends_with(".hlsl")
}
