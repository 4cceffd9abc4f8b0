//! HLSL, by way of SPIR-V. glslang and SPIRV-Cross do the translating, in both directions, and
//! this module puts back what they lose: names, defaults, and how the two stages meet.

mod back;
mod forth;
mod spirv;
pub mod tools;
mod uniforms;

pub use back::to_glsl;
pub use forth::from_glsl;

/// Whether a file of this name holds HLSL.
pub fn is_hlsl(name: &str) -> bool {
    name.to_lowercase().ends_with(".hlsl")
}
