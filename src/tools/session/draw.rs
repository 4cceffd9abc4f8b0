//! Making a draw: the lesson's own call where that will do, and otherwise the same mesh again.

use std::rc::Rc;

use anyhow::Result;
use glam::{Mat4, Vec3, Vec4};

use super::feed::Feed;
use super::sides::Side;
use super::state::{Extras, Viewpoint};
use super::{LinkedProgram, Session};
use crate::finding::Finding;
use crate::gl::VertexArray;
use crate::gl::classic::ClientArray;
use crate::mesh::{Material, Mesh, Part};
use crate::tools::bind::{Attribute, Input, Primitive, Slot};
use crate::tools::glsl::{Shader, Stage};
use crate::tools::intercept::observing;

#[derive(Clone)]
pub struct Draw<'a> {
    pub viewpoint: Viewpoint,
    /// The primitive, such as `TRIANGLES`.
    pub mode: u32,
    /// What is drawn, where that is known.
    pub mesh: Option<Rc<Mesh>>,
    /// Which of its parts, if not all.
    pub part: Option<usize>,
    pub extras: Extras,
    /// Makes the lesson's own call, with whichever program is in use.
    pub call: Option<&'a dyn Fn()>,
    /// Whether the vertices came between `glBegin` and `glEnd`.
    pub is_immediate: bool,
    /// Whether v is 0 at the top, both of the mesh and of the images.
    pub v_runs_down: bool,
}

impl Draw<'_> {
    pub fn new(viewpoint: Viewpoint, mesh: Option<Rc<Mesh>>) -> Self {
        Self {
            viewpoint,
            mode: glow::TRIANGLES,
            mesh,
            part: None,
            extras: Vec::new(),
            call: None,
            is_immediate: false,
            v_runs_down: false,
        }
    }
}

/// Makes the draws of a frame in the session's place, so that it can draw more or otherwise. It
/// gets no program for a draw by the fixed-function pipeline.
pub type Inspector = Rc<dyn Fn(&Session, &Draw, Option<&Rc<LinkedProgram>>) -> Result<()>>;

impl Session {
    /// Hands a draw to the inspector, if there is one. The program must be in use.
    pub fn submit(&self, draw: &Draw, linked: Option<&Rc<LinkedProgram>>) -> Result<()> {
        let Some(inspect) = self.inspector.borrow().clone() else {
            return self.execute(draw, linked.map(|linked| &**linked));
        };
        let drawn = inspect(self, draw, linked);
        linked.iter().for_each(|linked| linked.program.bind());
        drawn
    }

    /// Whether the tools have nothing to add to a draw with this program.
    pub(super) fn leaves_alone(&self, linked: &LinkedProgram) -> bool {
        let controls = self.controls.borrow();
        !linked.guessing.any
            && linked.guessing.told.is_empty()
            && linked.bindings.fixed.is_empty()
            && self.inspector.borrow().is_none()
            && self.inputs.textures.is_empty()
            && controls.chosen.keys().all(|name| controls.sliders.contains(name))
    }

    /// Makes a draw through the program in use, with all that the tools have to feed it.
    pub fn execute(&self, draw: &Draw, linked: Option<&LinkedProgram>) -> Result<()> {
        let Some(linked) =
            linked.filter(|linked| draw.call.is_none() || !self.leaves_alone(linked))
        else {
            draw.call.iter().for_each(|call| call());
            return Ok(());
        };
        let gl = &self.gl;
        let mut viewpoint = draw.viewpoint;
        let y_runs_down = draw.v_runs_down && linked.bindings.host.is_some_and(|it| it.y_runs_down);
        if y_runs_down && viewpoint.projection != Mat4::IDENTITY {
            let mirror = Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0));
            viewpoint.view = mirror * viewpoint.view;
            viewpoint.projection *= mirror;
        }
        if let Primitive::Patches(size) = linked.bindings.primitive
            && linked.guessing.any
        {
            gl.set_patch_vertices(size);
        }
        let mut feed = Feed::begin(self, linked, viewpoint);
        feed.v_runs_down = draw.v_runs_down;
        let mut make = || match (draw.call, self.mesh_to_draw(draw, linked)?) {
            (_, Some(mesh)) => {
                gl.keeping_vertex_array(|| self.draw_mesh(draw, linked, &mesh, &mut feed))
            }
            (call, None) => {
                let guessed =
                    linked.bindings.attributes.iter().filter(|_| linked.guessing.attributes);
                guessed
                    .filter(|input| !self.has_constant(input))
                    .for_each(|input| self.hold_constant(input));
                feed.material(None).map(|()| call.iter().for_each(|call| call()))
            }
        };
        // A pass that is blended over an earlier one needs the same depths, and another vertex
        // shader rounds them differently.
        let is_second_pass = draw.call.is_some()
            && linked.guessing.attributes
            && gl.is_enabled(glow::BLEND)
            && gl.limit(glow::DEPTH_FUNC) == glow::LEQUAL;
        let drawn = if is_second_pass {
            gl.pulled_forward(glow::POLYGON_OFFSET_FILL, make)
        } else {
            make()
        };
        feed.end();
        drawn
    }

    /// The mesh that the tools must draw themselves, where the lesson's call will not do.
    fn mesh_to_draw(&self, draw: &Draw, linked: &LinkedProgram) -> Result<Option<Rc<Mesh>>> {
        let (guessing, bindings) = (&linked.guessing, &linked.bindings);
        if let Some(mesh) = &draw.mesh {
            let needs_parts =
                !mesh.materials.is_empty() || bindings.primitive != Primitive::Triangles;
            let is_ours = draw.call.is_none() || guessing.attributes || guessing.any && needs_parts;
            return Ok(is_ours.then(|| mesh.clone()));
        }
        let mut positions =
            bindings.attributes.iter().filter(|input| input.role == Some(Attribute::Position));
        if !guessing.attributes || positions.all(|input| self.lesson_feeds(input, draw)) {
            return Ok(None);
        }
        self.report(Finding::note(
            "the lesson's vertices do not reach this shader, so it gets the sphere",
        ));
        Ok(Some(self.geometry_at(&self.assets.find("models", "sphere.obj"))?.mesh.clone()))
    }

    /// Whether the lesson's own draw gives an attribute a value for each vertex.
    pub(super) fn lesson_feeds(&self, input: &Input, draw: &Draw) -> bool {
        // In a compatibility context, location 0 is another name for `gl_Vertex`.
        let has_vertices = || {
            draw.is_immediate || !self.stands_in() && self.gl.has_client_array(ClientArray::Vertex)
        };
        match input.slot {
            Slot::Location(0) | Slot::BuiltIn(ClientArray::Vertex) if has_vertices() => true,
            _ if draw.is_immediate => false,
            Slot::Location(location) => self.gl.has_array(location),
            Slot::BuiltIn(ClientArray::Vertex) => self.gl.has_array(0),
            Slot::BuiltIn(which) => self.gl.has_client_array(which),
        }
    }

    /// Whether the lesson has given an attribute a current value.
    pub(super) fn has_constant(&self, input: &Input) -> bool {
        let state = self.state.borrow();
        match input.slot {
            Slot::Location(_) if input.name == "ff_Color" => true,
            Slot::Location(location) => state.constant_attributes.contains(&location),
            Slot::BuiltIn(ClientArray::Vertex) => false,
            Slot::BuiltIn(ClientArray::Normal) => state.fixed.has_called("glNormal3f"),
            Slot::BuiltIn(ClientArray::TexCoord(_)) => state.fixed.has_called("glTexCoord2f"),
            // It starts as white, which is a value that programs rely on.
            Slot::BuiltIn(ClientArray::Color) => true,
        }
    }

    fn hold_constant(&self, input: &Input) {
        if let Slot::Location(location) = input.slot {
            self.gl.hold_constant(location, input.ty.scalar, &input.otherwise);
        }
    }

    /// For a shader that makes this many vertices from `gl_VertexID`.
    pub fn array_without_mesh(&self, linked: &LinkedProgram, count: usize) -> Result<VertexArray> {
        let Some(input) = first_attribute(linked) else {
            return Ok(VertexArray::for_vertex_ids(&self.gl, count)?);
        };
        let mut array = VertexArray::new(&self.gl)?;
        array.repeat_at_zero(&self.gl, count, input.ty.scalar, &input.otherwise)?;
        Ok(array)
    }

    fn draw_mesh(
        &self,
        draw: &Draw,
        linked: &LinkedProgram,
        mesh: &Rc<Mesh>,
        feed: &mut Feed,
    ) -> Result<()> {
        let (gl, primitive) = (&self.gl, linked.bindings.primitive);
        let primitive = if linked.guessing.any { primitive } else { Primitive::Triangles };
        // What the lesson leaves unfed in its own vertex shader stays unfed.
        let is_fed = |input: &&Input| {
            linked.guessing.attributes || draw.call.is_none() || self.lesson_feeds(input, draw)
        };
        let inputs: Vec<_> = linked.bindings.attributes.iter().filter(is_fed).collect();
        // Making uvs or tangents splits vertices, which a lesson's own attributes would not follow.
        let roles = inputs.iter().filter_map(|input| input.role).filter(|_| draw.extras.is_empty());
        let geometry = self.geometry_of(mesh);
        // What a geometry shader makes of a triangle may face any way, or be a line.
        let has_sides = primitive == Primitive::Triangles
            && draw.mode == glow::TRIANGLES
            && linked.shaders.iter().all(|it| matches!(it.stage, Stage::Vertex | Stage::Fragment));
        let backs_first = has_sides && (feed.adjustments().blends || geometry.is_doubled());
        let geometry = geometry.having(&roles.collect::<Vec<_>>());

        let mut array = VertexArray::new(gl)?;
        for input in inputs {
            let extra = draw.extras.iter().find(|(name, _)| *name == input.name);
            let buffer = |role| match role {
                Attribute::Uv if draw.v_runs_down => geometry.flipped_uvs(gl),
                _ => geometry.buffer(gl, role),
            };
            let by_role = input.role.map(buffer).transpose()?.flatten();
            match (input.slot, extra.map(|(_, values)| &**values).or(by_role)) {
                (Slot::Location(location), Some(values)) => array.attribute(location, values),
                (Slot::BuiltIn(which), Some(values)) => {
                    gl.classic()?.client_array(&mut array, which, values)
                }
                (Slot::BuiltIn(_), None) if !self.state.borrow().fixed.has_called("glColor4f") => {
                    gl.classic()?.color(Vec4::ONE)
                }
                (Slot::Location(at), None)
                    if self.state.borrow().constant_attributes.contains(&at) => {}
                (Slot::Location(0), None) if !self.stands_in() => {
                    let count = geometry.mesh.positions.len();
                    self.hold_constant(input);
                    array.repeat_at_zero(gl, count, input.ty.scalar, &input.otherwise)?
                }
                (_, None) => self.hold_constant(input),
            }
        }
        // A strict driver needs an array there, even if the shader does not read it.
        if first_attribute(linked).is_none()
            && let Some(positions) = geometry.buffer(gl, Attribute::Position)?
        {
            array.attribute(0, positions);
        }
        let mesh = &geometry.mesh;
        if primitive == Primitive::Points {
            feed.material(mesh.materials.first())?;
            return Ok(array.draw_arrays(glow::POINTS, 0..mesh.positions.len())?);
        }
        let grown = |index: usize| index / 3 * primitive.per_triangle();
        let (batch, mut unflushed) = (self.batch_for(linked, grown(mesh.indices.len())), 0);
        // A mesh that a lesson made by hand may have no parts.
        let whole = [Part { indices: 0..mesh.indices.len(), material: None }];
        let parts = if mesh.parts.is_empty() { &whole[..] } else { &mesh.parts };
        // Beside parts that have materials, a test image would look like a fault.
        let plain = (!mesh.materials.is_empty()).then(Material::default);
        for part in draw.part.and_then(|part| parts.get(part..=part)).unwrap_or(parts) {
            let material = part.material.and_then(|material| mesh.materials.get(material));
            feed.material(material.or(plain.as_ref()))?;
            let range = grown(part.indices.start)..grown(part.indices.end);
            let mut draw_part = || {
                range.clone().step_by(batch).try_for_each(|start| {
                    if unflushed >= batch {
                        gl.flush();
                        unflushed = 0;
                    }
                    let end = range.end.min(start + batch);
                    unflushed += end - start;
                    array.draw_elements(
                        primitive.mode(),
                        &*geometry.indices(gl, primitive)?,
                        start..end,
                    )
                })
            };
            let sides = if has_sides { Side::all(gl, material, backs_first) } else { &[Side::Any] };
            sides.iter().try_for_each(|side| side.draw(gl, &mut draw_part))?;
        }
        Ok(())
    }

    /// How many indices to draw at a time. Mesa's software renderer sorts a whole draw into tiles
    /// before it fills any, so in batches a large mesh takes less memory and uses a second core.
    fn batch_for(&self, linked: &LinkedProgram, indices: usize) -> usize {
        // A whole number of any kind of primitive.
        const BATCH: usize = 12 << 13;
        let counts_from_the_start = |shader: &Shader| shader.text.contains("gl_PrimitiveID");
        let is_one_draw = indices <= BATCH
            || !observing(None, || self.gl.is_llvmpipe())
            || linked.shaders.iter().any(counts_from_the_start);
        if is_one_draw { indices.max(1) } else { BATCH }
    }
}

/// The attribute at location 0, or `gl_Vertex`, which is another name for it.
fn first_attribute(linked: &LinkedProgram) -> Option<&Input> {
    let mut inputs = linked.bindings.attributes.iter();
    inputs.find(|it| matches!(it.slot, Slot::Location(0) | Slot::BuiltIn(ClientArray::Vertex)))
}
