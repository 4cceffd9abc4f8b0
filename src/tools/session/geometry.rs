//! A mesh in every form that a shader may ask for. Each is made when it is first wanted.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::hash::BuildHasher;
use std::rc::Rc;

use glam::{Vec2, Vec3, Vec4};
use rustc_hash::FxBuildHasher;

use crate::gl::{self, Gl, IndexBuffer, VertexBuffer};
use crate::mesh::{Mesh, box_around};
use crate::tools::bind::{Attribute, Primitive};

#[derive(Default)]
pub struct Geometry {
    pub mesh: Rc<Mesh>,
    bounds: OnceCell<(Vec3, f32)>,
    corners: OnceCell<Option<(Vec3, Vec3)>>,
    is_doubled: OnceCell<bool>,
    /// For each [`Attribute`], and for each [`Primitive`].
    buffers: [OnceCell<VertexBuffer>; 8],
    indices: RefCell<HashMap<Primitive, Rc<IndexBuffer>>>,
    flipped_uvs: OnceCell<VertexBuffer>,
    with_uvs: OnceCell<Box<Self>>,
    with_tangents: OnceCell<Box<Self>>,
}

impl Geometry {
    pub fn new(mesh: impl Into<Rc<Mesh>>) -> Self {
        Self { mesh: mesh.into(), ..Self::default() }
    }

    /// The centre and radius of a sphere around the mesh.
    pub fn bounds(&self) -> (Vec3, f32) {
        *self.bounds.get_or_init(|| self.mesh.bounds())
    }

    /// The lowest and highest corner of the box around the mesh.
    pub fn corners(&self) -> Option<(Vec3, Vec3)> {
        *self.corners.get_or_init(|| box_around(self.mesh.positions.iter().copied()))
    }

    /// Whether it has faces back to back.
    pub(super) fn is_doubled(&self) -> bool {
        *self.is_doubled.get_or_init(|| super::sides::is_doubled(&self.mesh))
    }

    /// This, or a copy with the uvs or tangents that it lacks.
    pub(super) fn having(&self, wanted: &[Attribute]) -> &Self {
        let wants_tangents =
            wanted.contains(&Attribute::Tangent) || wanted.contains(&Attribute::Bitangent);
        if wants_tangents && self.mesh.tangents.is_empty() {
            self.with_tangents.get_or_init(|| Self::new(self.mesh.with_tangents()).into())
        } else if wanted.contains(&Attribute::Uv) && self.mesh.uvs.is_empty() {
            self.with_uvs.get_or_init(|| Self::new(self.mesh.with_uvs()).into())
        } else {
            self
        }
    }

    pub(super) fn indices(&self, gl: &Gl, primitive: Primitive) -> gl::Result<Rc<IndexBuffer>> {
        if let Some(known) = self.indices.borrow().get(&primitive) {
            return Ok(known.clone());
        }
        let made = Rc::new(match primitive {
            Primitive::Triangles => IndexBuffer::new(gl, &self.mesh.indices),
            _ => IndexBuffer::new(gl, &primitive.indices(&self.mesh)),
        }?);
        self.indices.borrow_mut().insert(primitive, made.clone());
        Ok(made)
    }

    /// The uvs for a host that has v = 0 at the top.
    pub(super) fn flipped_uvs(&self, gl: &Gl) -> gl::Result<Option<&VertexBuffer>> {
        let flipped = self.mesh.uvs.iter().map(|uv| uv.with_y(1.0 - uv.y));
        let make = || VertexBuffer::new(gl, &flipped.collect::<Vec<_>>());
        (!self.mesh.uvs.is_empty()).then(|| once(&self.flipped_uvs, make)).transpose()
    }

    /// `None` if the mesh has no such values.
    pub(super) fn buffer(
        &self,
        gl: &Gl,
        attribute: Attribute,
    ) -> gl::Result<Option<&VertexBuffer>> {
        let Mesh { positions, normals, uvs, colors, tangents, .. } = &*self.mesh;
        let is_lacking = match attribute {
            Attribute::Position | Attribute::PositionAndUv | Attribute::Random => false,
            Attribute::Normal => normals.is_empty(),
            Attribute::Uv => uvs.is_empty(),
            Attribute::Color => colors.is_empty(),
            Attribute::Tangent | Attribute::Bitangent => tangents.is_empty(),
        };
        let make = || match attribute {
            Attribute::Position => VertexBuffer::new(gl, positions),
            Attribute::Normal => VertexBuffer::new(gl, normals),
            Attribute::Uv => VertexBuffer::new(gl, uvs),
            Attribute::Color => VertexBuffer::new(gl, colors),
            Attribute::Tangent => VertexBuffer::new(gl, tangents),
            Attribute::Bitangent => {
                let bitangent = |(n, t): (&Vec3, &Vec4)| n.cross(t.truncate()) * t.w;
                VertexBuffer::new(
                    gl,
                    &normals.iter().zip(tangents).map(bitangent).collect::<Vec<_>>(),
                )
            }
            Attribute::Random => {
                // They go by position, so that the mesh does not tear at a seam.
                let random = |place: &Vec3| {
                    let seed = (*place * 4096.0).round().as_ivec3();
                    let part = |part: u8| (FxBuildHasher.hash_one((seed, part)) >> 8) as u16;
                    Vec4::from_array([0, 1, 2, 3].map(|it| f32::from(part(it)) / 65536.0))
                };
                VertexBuffer::new(gl, &positions.iter().map(random).collect::<Vec<_>>())
            }
            Attribute::PositionAndUv => {
                let uvs = uvs.iter().chain(std::iter::repeat(&Vec2::ZERO));
                let packed =
                    positions.iter().zip(uvs).map(|(p, uv)| Vec4::new(p.x, p.y, uv.x, uv.y));
                VertexBuffer::new(gl, &packed.collect::<Vec<_>>())
            }
        };
        (!is_lacking).then(|| once(&self.buffers[attribute as usize], make)).transpose()
    }
}

/// `OnceCell::get_or_init`, for a `make` that can fail.
fn once<T, E>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}
