//! The ways in which a call to the driver can fail.

use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    /// `GL_COMPILE_STATUS` was false. The info log says why.
    Compile { log: String },
    /// `GL_LINK_STATUS` was false. The info log says why.
    Link { log: String },
    /// A uniform was given a value that does not fit its declaration.
    WrongType { name: String, declared: String, given: String },
    /// A call of OpenGL 1.x was wanted from a context that has none.
    NoClassic,
    /// Anything else that the driver refused, or would have.
    Refused(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Compile { log } => write!(f, "the shader did not compile:\n{log}"),
            Self::Link { log } => write!(f, "the program did not link:\n{log}"),
            Self::WrongType { name, declared, given } => {
                write!(f, "uniform `{name}` has type {declared}, but was given {given}")
            }
            Self::NoClassic => f.write_str(
                "this needs the fixed-function pipeline, which only a compatibility context has; \
                 core and ES contexts, such as the one on macOS, leave it out",
            ),
            Self::Refused(reason) => f.write_str(reason),
        }
    }
}

impl std::error::Error for Error {}

/// glow reports a failed `glCreate*` or `glGen*` as a string.
impl From<String> for Error {
    fn from(reason: String) -> Self {
        Self::Refused(reason)
    }
}
