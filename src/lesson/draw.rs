//! Drawing a model: feeds a program all that the lesson left unset, and what the user overruled.

use anyhow::Result;
use glam::{DVec4, Vec4};

use super::feed::Feed;
use super::{Frame, Model, Program, is_llvmpipe};
use crate::gl::{Scalar, VertexArray};
use crate::tools::bind::{Input, Primitive, Slot};
use crate::tools::glsl::Shader;

impl Frame<'_> {
    /// Draws a model through a program.
    ///
    /// Attributes are fed by their meaning. So is each uniform that the lesson has not set, and,
    /// for GLSL 1.x, the built-in matrices, light and material.
    pub fn draw(&self, program: &Program, model: &Model) -> Result<()> {
        if let Some(inspect) = self.inspector {
            return inspect(&Self { inspector: None, ..*self }, program, Some(model));
        }
        let (attributes, primitive) =
            (&program.bindings().attributes, program.bindings().primitive);
        let model =
            model.having(&attributes.iter().filter_map(|input| input.role).collect::<Vec<_>>())?;
        let mut feed = Feed::begin(self, program)?;

        let mut array = VertexArray::new(self.gl)?;
        for input in attributes {
            let by_role = input.role.map(|role| model.buffer(role)).transpose()?.flatten();
            match (input.slot, model.extra(&input.name).or(by_role)) {
                (Slot::Location(location), Some(values)) => array.attribute(location, values),
                (Slot::Location(location), None) => self.hold_constant(location, input),
                (Slot::BuiltIn(which), Some(values)) => {
                    self.gl.classic()?.client_array(&mut array, which, values)
                }
                (Slot::BuiltIn(_), None) => self.gl.classic()?.color(Vec4::ONE),
            }
        }
        let mesh = model.mesh();
        if primitive == Primitive::Points {
            feed.material(mesh.materials.first())?;
            return Ok(array.draw_arrays(glow::POINTS, 0..mesh.positions.len())?);
        }
        let (batch, mut unflushed) =
            (self.batch_for(program, mesh.indices.len() * primitive.growth()), 0);
        for part in &mesh.parts {
            feed.material(part.material.map(|material| &mesh.materials[material]))?;
            let range =
                part.indices.start * primitive.growth()..part.indices.end * primitive.growth();
            for start in range.clone().step_by(batch) {
                if unflushed >= batch {
                    self.gl.flush();
                    unflushed = 0;
                }
                let end = range.end.min(start + batch);
                unflushed += end - start;
                array.draw_elements(primitive.mode(), model.indices_as(primitive)?, start..end)?;
            }
        }
        Ok(())
    }

    /// Does all that [`Self::draw`] does short of the attributes and the draw call, for a lesson
    /// that has a vertex array of its own.
    pub fn prepare(&self, program: &Program) -> Result<()> {
        if let Some(inspect) = self.inspector {
            return inspect(&Self { inspector: None, ..*self }, program, None);
        }
        Feed::begin(self, program)?.material(None)
    }

    pub(crate) fn draw_or_prepare(&self, program: &Program, model: Option<&Model>) -> Result<()> {
        model.map_or_else(|| self.prepare(program), |model| self.draw(program, model))
    }

    /// How many indices to draw at a time. Mesa's software renderer sorts a whole draw into tiles
    /// before it fills any, so in batches a large mesh takes less memory and uses a second core.
    fn batch_for(&self, program: &Program, indices: usize) -> usize {
        // A whole number of any kind of primitive.
        const BATCH: usize = 12 << 13;
        let counts_from_the_start = |shader: &Shader| shader.text.contains("gl_PrimitiveID");
        let is_one_draw = indices <= BATCH
            || !is_llvmpipe(self.gl)
            || program.shaders().iter().any(counts_from_the_start);
        if is_one_draw { indices.max(1) } else { BATCH }
    }

    /// Gives an attribute one value for all vertices. A matrix takes a location for each column.
    fn hold_constant(&self, location: u32, input: &Input) {
        for (location, column) in (location..).zip(input.otherwise.chunks(4)) {
            let column = DVec4::from_slice(column);
            match input.ty.scalar {
                Scalar::Int | Scalar::Uint => {
                    self.gl.vertex_attrib_integer(location, column.as_ivec4())
                }
                _ => self.gl.vertex_attrib(location, column.as_vec4()),
            }
        }
    }
}
