//! The thin layer: OpenGL's objects as Rust values that free themselves.
//!
//! Each method names the C calls that it makes, so any OpenGL reference reads on from here.
//! A good order is [`Gl`], [`Shader`], [`Program`], [`VertexArray`], [`Texture`], [`Framebuffer`],
//! and then [`classic`] for the calls of OpenGL 1.x.

#![allow(unsafe_code)]

mod block;
mod buffer;
pub mod classic;
mod compute;
mod context;
mod double;
mod error;
mod framebuffer;
mod program;
mod query;
mod shader;
mod state;
mod subroutine;
mod texture;
mod types;
mod uniform;
mod value;
mod vertex_array;

pub use block::{Block, Member};
pub use buffer::{Buffer, IndexBuffer, VertexBuffer};
pub use classic::Classic;
pub use context::{Gl, Profile};
pub use error::{Error, Result};
pub use framebuffer::Framebuffer;
pub use program::{Program, Variable};
pub use query::Query;
pub use shader::{Shader, Stage};
pub use texture::{Format, Texture};
pub use types::{Scalar, Type};
pub use value::{Uniform, Value};
pub use vertex_array::VertexArray;
