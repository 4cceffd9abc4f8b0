//! Each lesson's claim, in numbers from the driver.

mod compile_link;
pub mod gouraud;
