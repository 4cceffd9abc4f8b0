//! A mesh in the GPU's memory.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::Result;
use glam::{Mat4, Vec3, Vec4};

use crate::gl::classic::ClientArray;
use crate::gl::{ActiveAttribute, Gl, GlslType, IndexBuffer, VertexArray, VertexBuffer};
use crate::mesh::Mesh;

/// Each built-in attribute, its array, and the buffer that feeds it.
const BUILT_IN: [(&str, ClientArray, &str); 4] = [
    ("gl_Vertex", ClientArray::Vertex, "position"),
    ("gl_Normal", ClientArray::Normal, "normal"),
    ("gl_MultiTexCoord0", ClientArray::TexCoord(0), "texcoord"),
    ("gl_Color", ClientArray::Color, "color"),
];

/// A mesh with its buffers. Clones share them.
#[derive(Clone)]
pub struct Model {
    gl: Gl,
    pub(crate) mesh: Rc<Mesh>,
    pub(super) indices: Rc<IndexBuffer>,
    /// Each buffer, under the name of the attribute that it feeds.
    pub(crate) buffers: HashMap<String, Rc<VertexBuffer>>,
    /// Programs keep their attributes at different locations, so each needs its own vertex array.
    arrays: RefCell<HashMap<Vec<ActiveAttribute>, Rc<VertexArray>>>,
    bounds: OnceCell<(Vec3, f32)>,
}

impl Model {
    /// Copies the indices and each of the mesh's arrays into a buffer, as lesson 8 does.
    pub fn new(gl: &Gl, mesh: impl Into<Rc<Mesh>>) -> Result<Self> {
        let mesh: Rc<Mesh> = mesh.into();
        let mut buffers = HashMap::new();
        let mut add = |name: &str, values| buffers.insert(name.to_owned(), Rc::new(values));
        add("position", VertexBuffer::new(gl, &mesh.positions)?);
        if !mesh.normals.is_empty() {
            add("normal", VertexBuffer::new(gl, &mesh.normals)?);
        }
        if !mesh.uvs.is_empty() {
            add("texcoord", VertexBuffer::new(gl, &mesh.uvs)?);
        }
        if !mesh.colors.is_empty() {
            add("color", VertexBuffer::new(gl, &mesh.colors)?);
        }
        if !mesh.tangents.is_empty() {
            add("tangent", VertexBuffer::new(gl, &mesh.tangents)?);
        }
        let indices = Rc::new(IndexBuffer::new(gl, &mesh.indices)?);
        let (arrays, bounds) = Default::default();
        Ok(Self { gl: gl.clone(), mesh, indices, buffers, arrays, bounds })
    }

    /// Adds a buffer, with a value for each vertex, that feeds the attribute called `name`.
    pub fn with_attribute<T: GlslType>(mut self, name: &str, values: &[T]) -> Result<Self> {
        self.buffers.insert(name.to_owned(), Rc::new(VertexBuffer::new(&self.gl, values)?));
        self.arrays.get_mut().clear();
        Ok(self)
    }

    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// The centre and radius of a sphere around the mesh.
    pub fn bounds(&self) -> (Vec3, f32) {
        *self.bounds.get_or_init(|| self.mesh.bounds())
    }

    /// A model matrix that scales the mesh about its centre and moves it by `offset` radii, so
    /// that one layout of copies suits a mesh of any size.
    pub fn arranged(&self, offset: Vec3, scale: Vec3) -> Mat4 {
        let (center, radius) = self.bounds();
        Mat4::from_translation(center + offset * radius)
            * Mat4::from_scale(scale)
            * Mat4::from_translation(-center)
    }

    /// Draws as OpenGL 1.1 did: through the built-in attributes, with whatever program, matrices
    /// and lights are current.
    pub fn draw_classic(&self) -> Result<()> {
        let array = self.vertex_array(&[])?;
        Ok(array.draw_elements(glow::TRIANGLES, &self.indices, 0..self.mesh.indices.len())?)
    }

    /// Points each attribute at the buffer of its name, as lessons 8 and 22 do. An empty list
    /// stands for the fixed-function vertex stage, which reads the built-in attributes.
    pub(super) fn vertex_array(&self, attributes: &[ActiveAttribute]) -> Result<Rc<VertexArray>> {
        // A current value is no part of a vertex array, so it is given for each draw.
        let color = attributes.iter().find(|attribute| attribute.name == "color");
        if let Some(location) = color.and_then(|attribute| attribute.location) {
            self.gl.vertex_attrib(location, Vec4::ONE);
        }
        if let Some(array) = self.arrays.borrow().get(attributes) {
            return Ok(array.clone());
        }
        let mut array = VertexArray::new(&self.gl)?;
        for ActiveAttribute { name, location, .. } in attributes {
            let name =
                if name == "uv" && !self.buffers.contains_key(name) { "texcoord" } else { name };
            if let (Some(location), Some(values)) = (location, self.buffers.get(name)) {
                array.attribute(*location, values);
            }
        }
        for (built_in, which, name) in BUILT_IN {
            let is_read = attributes.is_empty() || attributes.iter().any(|a| a.name == built_in);
            if let Some(values) = self.buffers.get(name).filter(|_| is_read) {
                self.gl.classic()?.client_array(&mut array, which, values);
            }
        }
        let array = Rc::new(array);
        self.arrays.borrow_mut().insert(attributes.to_vec(), array.clone());
        Ok(array)
    }
}
