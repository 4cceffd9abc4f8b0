//! Every integration test, as modules of one binary so that it is linked once.
//!
//! Those for Linux alone need Xvfb, `/proc` or a context on the test's own thread. Elsewhere a
//! context needs a window, and only the main thread can make one.

mod bind;
mod book;
mod check;
mod cli;
mod common;
// On macOS the upgrade turns some of the errors that these expect into warnings.
#[cfg(not(target_vendor = "apple"))]
mod diagnosis;
mod dialects;
mod documents;
#[cfg(target_os = "linux")]
mod drafts;
mod exercises;
mod explain;
mod gallery;
#[cfg(target_os = "linux")]
mod gl;
mod guesses;
mod hosts;
mod keeping;
mod lessons;
mod marking;
mod mesh;
#[cfg(target_os = "linux")]
mod output;
#[cfg(target_os = "linux")]
mod own_program;
mod passes;
mod picture;
mod port;
mod reachable;
mod stand_ins;
mod swapping;
#[cfg(target_os = "linux")]
mod systems;
mod trace;
mod unfed;
mod watch;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod without_tools;
#[cfg(target_os = "linux")]
mod xvfb;
