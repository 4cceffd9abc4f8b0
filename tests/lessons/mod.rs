//! Each lesson's claim, in numbers from the driver.

mod bloom;
mod branches;
mod cards;
mod color_grading;
mod compile_link;
mod dissolve;
mod fresnel_rim;
pub mod gouraud;
mod noise;
mod precision;
mod scroll;
mod sprite_outline;
mod tint;
mod vignette;
