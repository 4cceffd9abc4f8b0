//! The wireframe and the normals, drawn over each model. Both go through the model's own vertex
//! shader, so they follow wherever it moves the surface.

use std::cell::RefCell;

use anyhow::Result;
use glam::Vec3;

use super::switches;
use crate::finding::Finding;
use crate::gl::Profile;
use crate::lesson::{Frame, Model, Program};
use crate::mesh::{Mesh, Part};
use crate::palette::{AMBER, TEAL};
use crate::tools::glsl::watch::experiments;

/// More lines than this are a solid fur, so a larger mesh shows an even share of its normals.
const MOST_NORMALS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlays {
    pub wireframe: bool,
    pub normals: bool,
}

impl Overlays {
    pub const NONE: Self = Self { wireframe: false, normals: false };
}

/// Draws overlays, and keeps what it has made for them from one frame to the next.
#[derive(Default)]
pub struct Painter {
    /// Each program with a colour, and its twin in that colour.
    twins: RefCell<Vec<(Program, Vec3, Program)>>,
    /// Each model with its normals, and whether this frame has used them.
    needles: RefCell<Vec<(Model, Model, bool)>>,
}

impl Painter {
    /// Makes one of the lesson's draws, and then the overlays for it.
    pub fn draw(
        &self,
        overlays: Overlays,
        frame: &Frame,
        program: &Program,
        model: Option<&Model>,
    ) -> Result<()> {
        frame.draw_or_prepare(program, model)?;
        let gl = frame.gl;
        // In a scene, the quad of a sky or a later pass is not one of the things to look at.
        let is_backdrop = |model: &&Model| {
            frame.quad.get().is_some_and(|quad| is_same(quad, model))
                && !frame.files.record().models.is_empty()
        };
        let model = model.filter(|model| overlays != Overlays::NONE && !is_backdrop(model));
        let Some(model) = model else { return Ok(()) };
        if gl.profile() == Profile::Es {
            let why = "OpenGL ES cannot draw triangles as lines, so there are no overlays";
            frame.files.report(Finding::warning(why));
            return Ok(());
        }
        let lines = || {
            if overlays.wireframe {
                // The edges lie exactly in the surface, and would fight it for each pixel.
                gl.polygon_offset(-1.0, -1.0);
                gl.enable(glow::POLYGON_OFFSET_LINE);
                let drawn = frame.draw(&self.twin(frame, program, AMBER)?, model);
                gl.disable(glow::POLYGON_OFFSET_LINE);
                drawn?;
            }
            // Lines that lacked a lesson's own attributes, such as bone weights, would go astray.
            let has_extras = program.attributes().iter().any(|a| model.extra(&a.name).is_some());
            if overlays.normals && !has_extras {
                frame.draw(&self.twin(frame, program, TEAL)?, &self.needles(frame, model)?)?;
            }
            Ok(())
        };
        gl.polygon_mode(glow::LINE);
        let drawn = switches::without(gl, &[glow::BLEND, glow::CULL_FACE], lines);
        gl.polygon_mode(glow::FILL);
        program.bind();
        drawn
    }

    /// Lets go of models that are no longer drawn, since a lesson may make one for every frame.
    pub fn end_frame(&self) {
        self.needles.borrow_mut().retain_mut(|(_, _, was_used)| std::mem::take(was_used));
    }

    fn twin(&self, frame: &Frame, program: &Program, color: Vec3) -> Result<Program> {
        let twins = &mut *self.twins.borrow_mut();
        let known = twins.iter().position(|(of, ink, _)| of.is(program) && *ink == color);
        if known.is_none() {
            let twin = program
                .twin(frame.files, &experiments::painted(program.shaders(), color.into()))?;
            twins.push((program.clone(), color, twin));
        }
        let (_, _, twin) = &twins[known.unwrap_or(twins.len() - 1)];
        twin.imitate(program)?;
        Ok(twin.clone())
    }

    fn needles(&self, frame: &Frame, model: &Model) -> Result<Model> {
        let all = &mut *self.needles.borrow_mut();
        if let Some((_, needles, was_used)) = all.iter_mut().find(|(of, ..)| is_same(of, model)) {
            *was_used = true;
            return Ok(needles.clone());
        }
        let (_, radius) = model.bounds();
        let needles = Model::new(frame.gl, needles(model.mesh(), 0.08 * radius))?;
        all.push((model.clone(), needles.clone(), true));
        Ok(needles)
    }
}

fn is_same(a: &Model, b: &Model) -> bool {
    std::ptr::eq(a.mesh(), b.mesh())
}

/// A very thin triangle along each normal, which suits any program that the mesh itself suits.
fn needles(mesh: &Mesh, length: f32) -> Mesh {
    let step = mesh.positions.len().div_ceil(MOST_NORMALS).max(1);
    let mut needles = Mesh::default();
    for (index, (&foot, &normal)) in
        mesh.positions.iter().zip(&mesh.normals).enumerate().step_by(step)
    {
        let aside = normal.any_orthogonal_vector() * 0.01;
        needles.positions.extend([foot, foot + normal * length, foot + (normal + aside) * length]);
        needles.normals.extend([normal; 3]);
        needles.uvs.extend(mesh.uvs.get(index).into_iter().flat_map(|uv| [*uv; 3]));
        needles.colors.extend(mesh.colors.get(index).into_iter().flat_map(|color| [*color; 3]));
    }
    needles.indices = (0..needles.positions.len() as u32).collect();
    needles.parts = vec![Part { indices: 0..needles.indices.len(), material: None }];
    needles
}
