//! What the tools do when a lesson calls OpenGL, or asks its frame for something.

use std::rc::Rc;

use glam::{UVec2, Vec2, Vec4};

use super::state::{FrameInput, FrameState};
use super::{Draw, Inspector, LinkedProgram, Session};
use crate::finding::Finding;
use crate::gl::classic::ClientArray;
use crate::gl::{self, Profile};
use crate::lesson::frame::{Host, Label, Widget};
use crate::lesson::{Frame, Model};
use crate::mesh::Part;
use crate::tools::bind::{Clock, Primitive, ported_location};
use crate::tools::driver::DisplayList;
use crate::tools::intercept::{Argument, Call, Observer};

impl Observer for Session {
    fn call(&self, call: &Call, forward: &dyn Fn() -> Argument) -> Argument {
        let name = call.function.name;
        let done = Argument::Integer(0);
        match name {
            _ if !self.observes() => {}
            "glShaderSource" => self.on_source(call.at(0), call.source().unwrap_or_default()),
            "glCompileShader" => return self.on_compile(call.at(0), forward),
            "glAttachShader" if !self.on_attach(call.at(0), call.at(1)) => return done,
            "glLinkProgram" if self.on_link(call.at(0)) => return done,
            "glDeleteProgram" => {
                self.record().programs.retain(|linked| linked.program.id() != call.at(0))
            }
            "glUseProgram" => self.state.borrow_mut().program = call.at(0),
            "glViewport" => self.on_viewport(UVec2::new(call.at(2), call.at(3))),
            "glGetUniformLocation" => {
                if let (Some(linked), Some(name)) = (self.program(call.at(0)), call.string(1)) {
                    return Argument::Integer(
                        self.locate(&linked, &name).map_or(-1, |at| at.0.into()),
                    );
                }
            }
            // A lesson knows a built-in by its own name, and not by the one that it has in a port.
            "glGetActiveUniform" | "glGetActiveAttrib" if self.stands_in() => {
                forward();
                call.replace_prefix(b"ff_", b"gl_");
                return done;
            }
            "glBegin" | "glEnd" if !self.stands_in() => {
                self.on_immediate(call, forward);
                return done;
            }
            _ if !call.function.is_core => {
                self.state.borrow_mut().fixed.follow(call);
                if self.stands_in() {
                    self.stand_in_for(call);
                }
            }
            _ if is_draw(name) => {
                self.on_draw(call, &|| _ = forward());
                return done;
            }
            "glUniformBlockBinding" => {
                self.program(call.at(0)).inspect(|linked| linked.mark_block_set(call.at(1)));
            }
            "glUniformSubroutinesuiv" => {}
            _ if name.starts_with("glUniform") => {
                self.program_in_use().inspect(|linked| linked.mark_set(call.at(0)));
            }
            _ if name.starts_with("glProgramUniform") => {
                self.program(call.at(0)).inspect(|linked| linked.mark_set(call.at(1)));
            }
            _ if name.starts_with("glVertexAttrib") && name.contains(['1', '2', '3', '4']) => {
                self.state.borrow_mut().constant_attributes.insert(call.at(0));
            }
            _ => {}
        }
        forward()
    }
}

fn is_draw(function: &str) -> bool {
    function.starts_with("glMultiDraw")
        || function.starts_with("glDraw") && !function.starts_with("glDrawBuffer")
}

impl Session {
    /// `checks_inputs` asks for a warning about each input that nothing feeds.
    pub fn begin_frame(
        &self,
        input: &FrameInput,
        inspector: Option<Inspector>,
        checks_inputs: bool,
    ) {
        self.state.replace(FrameState {
            input: input.clone(),
            checks_inputs,
            ..Default::default()
        });
        self.inspector.replace(inspector);
        self.controls.borrow_mut().offered.clear();
        self.cache.borrow_mut().drop_unused_geometry();
        self.hold_white();
    }

    /// `gl_Color` starts as white.
    pub(super) fn hold_white(&self) {
        if self.stands_in() {
            self.gl.vertex_attrib(ported_location(ClientArray::Color), Vec4::ONE);
        }
    }

    pub fn frame_input(&self) -> FrameInput {
        self.state.borrow().input.clone()
    }

    /// Whether the context lacks the calls of OpenGL 1.x, so that the tools stand in for them.
    pub(super) fn stands_in(&self) -> bool {
        self.gl.profile() != Profile::Compatibility
    }

    /// Matrices and client arrays reach a ported shader. Nothing can stand in for the rest.
    fn stand_in_for(&self, call: &Call) {
        let size = call.named("size").unwrap_or(3) as u32;
        let point = |which, is_normalized| {
            let ty = call.named("type").unwrap_or_default() as u32;
            self.gl.point_attribute(ported_location(which), size, ty, is_normalized);
        };
        match call.function.name {
            "glVertexPointer" => point(ClientArray::Vertex, false),
            "glNormalPointer" => point(ClientArray::Normal, true),
            "glColorPointer" => point(ClientArray::Color, true),
            "glTexCoordPointer" => {
                point(ClientArray::TexCoord(self.state.borrow().fixed.client_unit), false)
            }
            "glColor4f" => {
                let color: Vec<_> =
                    call.arguments().iter().map(|channel| channel.float()).collect();
                self.gl.hold_constant(
                    ported_location(ClientArray::Color),
                    gl::Scalar::Float,
                    &color,
                );
            }
            name if ["Matrix", "Client", "Attrib"].iter().any(|word| name.contains(word)) => {}
            _ => self.fail(gl::Error::NoClassic),
        }
    }

    /// A lesson that sets the viewport itself has no frame to say what shape its picture is.
    fn on_viewport(&self, size: UVec2) {
        let viewpoint = &mut self.state.borrow_mut().viewpoint;
        if size != viewpoint.size && size.min_element() > 0 {
            viewpoint.projection = viewpoint.camera.projection(size.x as f32 / size.y as f32);
            viewpoint.size = size;
        }
    }

    fn on_draw(&self, call: &Call, repeat: &dyn Fn()) {
        // Most draws are of a lesson's own program, with nothing to feed and nothing to report.
        let is_plain = |it: Rc<LinkedProgram>| it.is_fully_set.get() && self.leaves_alone(&it);
        if !self.state.borrow().checks_inputs && self.program_in_use().is_some_and(is_plain) {
            self.state.borrow_mut().model = None;
            return repeat();
        }
        // A swapped pair has no tessellation, and takes the lesson's patches as triangles.
        let wants_triangles = |linked: Rc<LinkedProgram>| {
            linked.guessing.attributes && linked.bindings.primitive == Primitive::Triangles
        };
        let mode = match call.at(0) {
            glow::PATCHES if self.program_in_use().is_some_and(wants_triangles) => glow::TRIANGLES,
            mode => mode,
        };
        // A lesson that writes out its draw says nothing of it, but draws all of a mesh's indices,
        // or all of one part's.
        let count = call
            .named("count")
            .filter(|_| call.function.name == "glDrawElements" && mode == glow::TRIANGLES);
        let mut draw = self.draw_of(mode, repeat);
        if let Some((mesh, extras)) = self.state.borrow_mut().model.take() {
            (draw.mesh, draw.extras) = (Some(mesh), extras);
        } else if let Some(count) = count.map(|count| count as usize) {
            let start = call.named("indices").unwrap_or_default() as usize / size_of::<u32>();
            let is_drawn = |part: &Part| part.indices == (start..start + count);
            let meshes = &self.requests.borrow().meshes;
            let whole = meshes.iter().find(|mesh| mesh.indices.len() == count);
            draw.mesh = whole
                .or_else(|| meshes.iter().find(|mesh| mesh.parts.iter().any(is_drawn)))
                .cloned();
            draw.part = draw.mesh.as_ref().and_then(|mesh| mesh.parts.iter().position(is_drawn));
        }
        self.observe(&draw);
    }

    /// If the tools may have to repeat the vertices, these are recorded and drawn at `glEnd`.
    fn on_immediate(&self, call: &Call, forward: &dyn Fn() -> Argument) {
        if call.function.name == "glBegin" {
            let is_inspected = self.inspector.borrow().is_some();
            let is_recorded =
                self.program_in_use().map_or(is_inspected, |linked| !self.leaves_alone(&linked));
            self.state.borrow_mut().immediate =
                Some((call.at(0), is_recorded.then(DisplayList::begin)));
            forward();
            return;
        }
        forward();
        let Some((mode, list)) = self.state.borrow_mut().immediate.take() else { return };
        list.iter().for_each(DisplayList::end);
        let repeat = || list.iter().for_each(DisplayList::draw);
        self.observe(&Draw { is_immediate: true, ..self.draw_of(mode, &repeat) });
    }

    fn draw_of<'a>(&self, mode: u32, repeat: &'a dyn Fn()) -> Draw<'a> {
        Draw { mode, call: Some(repeat), ..Draw::new(self.state.borrow().viewpoint, None) }
    }

    fn observe(&self, draw: &Draw) {
        let linked = self.program_in_use();
        if let Some(linked) = &linked {
            if linked.guessing.any {
                self.gl.enable_usual_features();
            }
            self.offer_unset(linked);
            if self.state.borrow().checks_inputs {
                self.warn_of_unfed(linked, draw);
            }
        } else if self.stands_in() && self.state.borrow().program == 0 {
            return self.fail(gl::Error::NoClassic);
        }
        self.submit(draw, linked.as_ref()).unwrap_or_else(|error| self.fail(error));
    }
}

impl Host for Session {
    fn time(&self) -> f64 {
        self.state.borrow().input.seconds()
    }

    fn mouse(&self) -> Option<Vec2> {
        self.state.borrow().input.pointer()
    }

    fn note(&self, text: String) {
        self.report(Finding::note(text));
    }

    fn label(&self, label: Label) {
        self.labels.borrow_mut().push(label);
    }

    fn control(&self, name: &str, widget: Widget, default: &[f64]) -> Vec<f64> {
        let controls = &mut *self.controls.borrow_mut();
        controls.sliders.insert(name.to_owned());
        controls.offer(name, widget, default)
    }

    fn did_bind(&self, frame: &Frame) {
        self.state.borrow_mut().viewpoint = frame.into();
    }

    fn will_draw(&self, model: &Model) {
        let is_the_meshs = |name: &str| match name {
            "color" => !model.mesh.colors.is_empty(),
            "tangent" => !model.mesh.tangents.is_empty(),
            _ => matches!(name, "position" | "normal" | "texcoord"),
        };
        let extras = model.buffers.iter().filter(|(name, _)| !is_the_meshs(name));
        let extras = extras.map(|(name, values)| (name.clone(), values.clone())).collect();
        self.state.borrow_mut().model = Some((model.mesh.clone(), extras));
    }
}
