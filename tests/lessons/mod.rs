//! Each lesson's claim, in numbers from the driver.

mod bloom;
mod branches;
mod brdf;
mod bump_map;
mod cards;
mod color_grading;
mod compile_link;
mod coverage;
mod dissolve;
mod environment_map;
mod fog;
mod fresnel_rim;
pub mod gouraud;
mod morph;
mod multitexture;
mod noise;
mod particles;
mod precision;
mod scroll;
mod shadow_map;
mod skinning;
mod sprite_outline;
mod texgen;
mod tint;
mod vignette;
