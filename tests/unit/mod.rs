//! The tests that reach into the tools, and so are compiled as a part of the library.

#[path = "../diagnosis/dialects.rs"]
mod dialects;
mod glsl;
#[cfg(target_os = "linux")]
mod lessons;
mod logs;
#[cfg(target_os = "linux")]
mod patience;
mod reachable;
#[cfg(target_os = "linux")]
mod tuning;
mod wiring;
