//! GLSL as text: reading it, completing it for the driver, and pointing back into it.
//! Nothing here calls OpenGL.

mod advice;
mod clean;
mod comments;
mod defines;
pub mod depth;
mod dialect;
mod features;
pub mod flow;
pub mod hint;
pub mod include;
pub mod layout;
pub mod limits;
pub mod lint;
pub mod log;
mod log_entry;
pub mod names;
mod pass;
mod prepare;
mod preprocess;
mod reachable;
mod shader;
mod stage;
pub mod storage;
mod subroutine;
mod supply;
pub mod syntax;
mod temporaries;
mod token;
pub mod upgrade;
pub mod varying;
mod version;
pub mod watch;

pub use comments::continued_comments;
pub use dialect::{Code, HOSTS, Host, defines, foreign};
pub use include::{expand, included_name};
pub use pass::{Prelude, editor_lines, live_code, live_includes, preprocessed};
pub use prepare::{Options, complete, prepare};
pub use preprocess::Expanded;
pub use reachable::reachable;
pub use shader::{Origin, Shader, Source};
pub use stage::Stage;
pub use version::Version;
