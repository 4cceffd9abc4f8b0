//! The thin layer: OpenGL's objects as Rust values that free themselves.
//!
//! Each method names the C calls that it makes, so any OpenGL reference reads on from here.
//! A good order is [`Gl`], [`Shader`], [`Program`], [`VertexArray`], [`Texture`], [`Framebuffer`],
//! and then [`classic`] for the calls of OpenGL 1.x.
//!
//! OpenGL trusts its caller with addresses and lengths. Each safe function here checks them first.

#![allow(unsafe_code)]

mod buffer;
pub mod classic;
mod context;
mod error;
mod framebuffer;
mod program;
mod query;
mod shader;
mod state;
mod texture;
mod types;
mod uniform;
mod vertex_array;

pub use buffer::{IndexBuffer, VertexBuffer};
pub use classic::Classic;
pub use context::{Gl, Profile};
pub use error::{Error, Result};
pub use framebuffer::Framebuffer;
pub use glow::UniformLocation;
pub use program::{ActiveAttribute, Program, Variable};
pub use query::Query;
pub use shader::{Shader, Stage};
pub use texture::{Format, Texture};
pub use types::{GlslType, Scalar, Type};
pub use uniform::Uniform;
pub use vertex_array::VertexArray;
