//! A mesh in the GPU's memory.

use std::cell::OnceCell;
use std::rc::Rc;

use anyhow::Result;
use bytemuck::Pod;
use glam::{Mat4, Vec2, Vec3, Vec4};

use crate::gl::classic::ClientArray;
use crate::gl::{self, Gl, IndexBuffer, Uniform, VertexArray, VertexBuffer};
use crate::mesh::{Mesh, box_around};
use crate::tools::bind::{Attribute, Primitive};

/// A mesh with its buffers. Clones share them.
#[derive(Clone)]
pub struct Model {
    geometry: Rc<Geometry>,
    /// The attributes that a lesson added, by name.
    extras: Vec<(String, Rc<VertexBuffer>)>,
}

/// Everything but the indices is uploaded or worked out when a shader first wants it.
struct Geometry {
    gl: Gl,
    mesh: Mesh,
    tangents: Vec<Vec4>,
    indices: IndexBuffer,
    bounds: OnceCell<(Vec3, f32)>,
    corners: OnceCell<Option<(Vec3, Vec3)>>,
    buffers: [OnceCell<VertexBuffer>; 7],
    /// The indices for each [`Primitive`] but triangles.
    other_indices: [OnceCell<IndexBuffer>; 5],
    with_uvs: OnceCell<Model>,
    with_tangents: OnceCell<Model>,
}

impl Model {
    pub fn new(gl: &Gl, mesh: Mesh) -> Result<Self> {
        Self::upload(gl, mesh, Vec::new())
    }

    pub fn mesh(&self) -> &Mesh {
        &self.geometry.mesh
    }

    /// The centre and radius of a sphere around the mesh.
    pub fn bounds(&self) -> (Vec3, f32) {
        *self.geometry.bounds.get_or_init(|| self.mesh().bounds())
    }

    /// The lowest and highest corner of the box around the mesh.
    pub(crate) fn corners(&self) -> Option<(Vec3, Vec3)> {
        *self.geometry.corners.get_or_init(|| box_around(self.mesh().positions.iter().copied()))
    }

    /// A model matrix that scales the mesh about its centre and moves it by `offset` radii, so
    /// that one layout of copies suits a mesh of any size.
    pub fn arranged(&self, offset: Vec3, scale: Vec3) -> Mat4 {
        let (center, radius) = self.bounds();
        Mat4::from_translation(center + offset * radius)
            * Mat4::from_scale(scale)
            * Mat4::from_translation(-center)
    }

    /// Adds a buffer, with a value for each vertex, that feeds the attribute called `name`.
    pub fn with_attribute<T: Uniform + Pod>(mut self, name: &str, values: &[T]) -> Result<Self> {
        self.extras.push((name.to_owned(), Rc::new(VertexBuffer::new(&self.geometry.gl, values)?)));
        Ok(self)
    }

    /// Draws as OpenGL 1.1 did: through client arrays, with whatever program, matrices and
    /// lights are current.
    pub fn draw_classic(&self) -> Result<()> {
        let gl = &self.geometry.gl;
        let model = self.having(&[Attribute::Uv])?;
        let mut array = VertexArray::new(gl)?;
        for (which, attribute) in [
            (ClientArray::Vertex, Attribute::Position),
            (ClientArray::Normal, Attribute::Normal),
            (ClientArray::TexCoord(0), Attribute::Uv),
            (ClientArray::Color, Attribute::Color),
        ] {
            if let Some(values) = model.buffer(attribute)? {
                gl.classic()?.client_array(&mut array, which, values);
            }
        }
        Ok(array.draw_elements(glow::TRIANGLES, model.indices(), 0..model.mesh().indices.len())?)
    }

    fn upload(gl: &Gl, mesh: Mesh, tangents: Vec<Vec4>) -> Result<Self> {
        let geometry = Geometry {
            gl: gl.clone(),
            indices: IndexBuffer::new(gl, &mesh.indices)?,
            mesh,
            tangents,
            bounds: OnceCell::new(),
            corners: OnceCell::new(),
            buffers: Default::default(),
            other_indices: Default::default(),
            with_uvs: OnceCell::new(),
            with_tangents: OnceCell::new(),
        };
        Ok(Self { geometry: Rc::new(geometry), extras: Vec::new() })
    }

    /// This model, or a copy with the uvs or tangents that it lacks.
    pub(crate) fn having(&self, wanted: &[Attribute]) -> Result<&Self> {
        let Geometry { gl, mesh, with_uvs, with_tangents, .. } = &*self.geometry;
        // Making either one splits vertices, which a lesson's own attributes would not follow.
        if !self.extras.is_empty() {
            Ok(self)
        } else if wanted.contains(&Attribute::Tangent) || wanted.contains(&Attribute::Bitangent) {
            once(with_tangents, || {
                let (mesh, tangents) = mesh.with_tangents();
                Self::upload(gl, mesh, tangents)
            })
        } else if wanted.contains(&Attribute::Uv) && mesh.uvs.is_empty() {
            once(with_uvs, || Self::new(gl, mesh.with_uvs()))
        } else {
            Ok(self)
        }
    }

    pub(crate) fn indices(&self) -> &IndexBuffer {
        &self.geometry.indices
    }

    pub(crate) fn indices_as(&self, primitive: Primitive) -> gl::Result<&IndexBuffer> {
        let Geometry { gl, mesh, indices, other_indices, .. } = &*self.geometry;
        let make = || IndexBuffer::new(gl, &primitive.indices(mesh));
        if primitive == Primitive::Triangles {
            Ok(indices)
        } else {
            once(&other_indices[primitive as usize], make)
        }
    }

    pub(crate) fn extra(&self, name: &str) -> Option<&VertexBuffer> {
        self.extras.iter().find(|(extra, _)| extra == name).map(|(_, values)| &**values)
    }

    /// `None` if the mesh has no such values.
    pub(crate) fn buffer(&self, attribute: Attribute) -> gl::Result<Option<&VertexBuffer>> {
        let Geometry { gl, mesh, tangents, buffers, .. } = &*self.geometry;
        let bitangent =
            |(normal, tangent): (&Vec3, &Vec4)| normal.cross(tangent.truncate()) * tangent.w;
        let bitangents = || mesh.normals.iter().zip(tangents).map(bitangent).collect::<Vec<_>>();
        match attribute {
            Attribute::Position => once(&buffers[0], || VertexBuffer::new(gl, &mesh.positions)),
            Attribute::Normal => once(&buffers[1], || VertexBuffer::new(gl, &mesh.normals)),
            Attribute::Uv if !mesh.uvs.is_empty() => {
                once(&buffers[2], || VertexBuffer::new(gl, &mesh.uvs))
            }
            Attribute::Color if !mesh.colors.is_empty() => {
                once(&buffers[3], || VertexBuffer::new(gl, &mesh.colors))
            }
            Attribute::Tangent if !tangents.is_empty() => {
                once(&buffers[4], || VertexBuffer::new(gl, tangents))
            }
            Attribute::Bitangent if !tangents.is_empty() => {
                once(&buffers[5], || VertexBuffer::new(gl, &bitangents()))
            }
            Attribute::PositionAndUv => once(&buffers[6], || {
                let uvs = mesh.uvs.iter().chain(std::iter::repeat(&Vec2::ZERO));
                let packed =
                    mesh.positions.iter().zip(uvs).map(|(p, uv)| Vec4::new(p.x, p.y, uv.x, uv.y));
                VertexBuffer::new(gl, &packed.collect::<Vec<_>>())
            }),
            _ => return Ok(None),
        }
        .map(Some)
    }
}

/// `OnceCell::get_or_init`, for a `make` that can fail.
pub(super) fn once<T, E>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}
