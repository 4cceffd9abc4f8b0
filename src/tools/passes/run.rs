//! Running the list once: each pass gets its inputs and its target, and draws.

use std::rc::Rc;

use anyhow::Result;
use glam::{Mat4, Vec4};

use super::own::Own;
use super::point_shadow::PointLight;
use super::surface::Capture;
use super::{Channel, Input, Kind, Passes, Size};
use crate::gl::Framebuffer;
use crate::lesson::Frame;
use crate::output::say;
use crate::tools::bind::{Clock, Image, Role, Subject};
use crate::tools::driver::{SamplerObject, Sampling};
use crate::tools::intercept::observing;
use crate::tools::session::{Draw, FrameInput, Inspector, LinkedProgram, Session, Wiring};

/// One run through the list.
pub struct Run<'a> {
    pub session: &'a Session,
    pub frame: &'a Frame<'a>,
    pub input: FrameInput,
    pub inspector: Option<Inspector>,
    /// What the scene starts with.
    pub switches: &'a [u32],
    pub now: &'a [Option<Framebuffer>],
    pub before: &'a [Option<Framebuffer>],
    pub multisampled: Option<&'a Framebuffer>,
    pub shown: Option<usize>,
    pub is_traced: bool,
}

impl Passes {
    /// Runs the first `count` passes.
    pub(super) fn run(&mut self, run: &Run, count: usize) -> Result<()> {
        let Run { session, frame, .. } = *run;
        let depth = self.index_of_kind(Kind::Depth).and_then(|index| run.now[index].as_ref());
        let capture = depth.map(|depth| Capture::new(frame, depth));
        let light = self.light(session, frame);
        let point_light = self.point_light(session, frame);
        for index in 0..count {
            let pass = &self.list[index];
            if pass.kind == Kind::Depth {
                continue;
            } else if run.is_traced {
                say(format_args!("// Pass: {}", pass.name));
            }
            let (kind, program) = (pass.kind, pass.program.clone());
            let target = match (&run.now[index], run.multisampled) {
                (Some(_), Some(multisampled)) if kind == Kind::Scene => frame.onto(multisampled),
                (Some(buffer), _) => frame.onto(buffer),
                (None, _) => *frame,
            };
            let (mut wiring, _bound) = self.wire(run, index, &pass.channels)?;
            wiring.roles.extend(light.iter().flat_map(|light| light.roles.clone()));
            wiring.roles.extend(point_light.iter().map(PointLight::role));
            if let (Kind::Fill, Size::Faces(side)) = (kind, pass.size) {
                let resolution = Role::constant(&[side.into(), side.into(), 1.0]);
                wiring.roles.push(("iResolution".into(), resolution));
            }
            // Lines drawn into a buffer that feeds back would stay there.
            wiring.takes_overlays = kind == Kind::Scene && index >= self.fed_back().len();
            let is_inspected = matches!(kind, Kind::Scene | Kind::Fill)
                && run.shown.is_none_or(|shown| shown == index);
            let inspector = run.inspector.clone().filter(|_| is_inspected);
            session.begin_pass(wiring, &run.input, inspector.clone());
            target.bind();
            match (kind, &program, &light) {
                (Kind::Scene, ..) => {
                    target.clear(frame.background);
                    run.switches.iter().for_each(|switch| frame.gl.enable(*switch));
                    if run.switches.contains(&glow::BLEND) {
                        frame.gl.blend_func(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA);
                    }
                    session.begin_scene(capture.as_ref().map(|it| it.around(&target, inspector)));
                    let drawn = self.scene.draw(&target);
                    session.end_scene();
                    drawn?;
                    if let (Some(buffer), Some(samples)) = (&run.now[index], run.multisampled) {
                        samples.blit(Some(buffer));
                    }
                }
                (Kind::Fill, Some(program), _) => {
                    // What a shader discards stays as it was.
                    let discards = program.reachable.iter().any(|it| it.text.contains("discard"));
                    match (&run.before[index], &run.now[index]) {
                        (Some(before), Some(now)) if discards => before.blit(Some(now)),
                        (None, Some(_)) => target.clear(Vec4::ZERO),
                        _ => {}
                    }
                    self.fill(session, &target, program)?;
                }
                (Kind::Shadow, _, Some(light)) => light.draw(&target, &mut *self.scene)?,
                (Kind::LightDepths, ..) if let Some(light) = &point_light => {
                    light.draw(&target, &mut *self.scene)?;
                }
                (Kind::LightDistances, ..) => {
                    self.fill_own(session, &target, Own::LightDistances)?
                }
                (Kind::Positions, ..) => self.fill_own(session, &target, Own::Positions)?,
                (Kind::Normals, ..) => {
                    self.fill_own(session, &target, Own::FacetNormals)?;
                    let program = self.own.get(session, Own::MeshNormals)?;
                    capture.iter().try_for_each(|it| it.draw_meshes(session, &program))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Copies the buffer that is to be seen into the picture.
    pub(super) fn show(&self, run: &Run) -> Result<()> {
        let index = run.shown.unwrap_or(self.list.len() - 1);
        if !self.has_buffer(index) {
            return Ok(());
        }
        let pass = &self.list[index];
        let channel = Channel::new(Own::INPUT, Input::Pass(pass.name.clone()));
        let channels = [Channel { sampling: Sampling::NEAREST, ..channel }];
        observing(None, || {
            let (wiring, _bound) = self.wire(run, self.list.len(), &channels)?;
            run.session.begin_pass(wiring, &run.input, None);
            run.frame.bind();
            let program = match pass.kind {
                Kind::Depth => Own::Distances,
                Kind::Shadow | Kind::LightDepths => Own::Grey,
                _ => Own::Copy,
            };
            self.fill_own(run.session, run.frame, program)
        })
    }

    /// Resets OpenGL, and binds what the pass at `reader` reads, until the objects are dropped.
    fn wire(
        &self,
        run: &Run,
        reader: usize,
        channels: &[Channel],
    ) -> Result<(Wiring, Vec<SamplerObject>)> {
        let (gl, mut wiring, mut bound) = (run.frame.gl, Wiring::default(), Vec::new());
        observing(None, || gl.reset());
        wiring.roles.extend(Own::roles());
        for Channel { sampler, input, sampling, texture, .. } in channels {
            let playing;
            let texture = match (input, texture) {
                (Input::Medium(medium), Some(_)) if medium.changes() => {
                    playing = self.playback.at(run.session, *medium, run.input.seconds())?;
                    &playing
                }
                (Input::Pass(name), cube) => {
                    let Some(index) = self.index_of(name) else { continue };
                    let buffers = if index < reader { run.now } else { run.before };
                    let Some(buffer) = &buffers[index] else { continue };
                    cube.iter().for_each(|cube| gl.copy_faces(buffer, cube));
                    let texture = cube.as_deref().unwrap_or(buffer.texture());
                    if sampling.has_mipmaps() {
                        texture.generate_mipmaps();
                    }
                    texture
                }
                (_, Some(texture)) => texture,
                (Input::File(path) | Input::TopRowFirst(path), _) => {
                    wiring.roles.push((sampler.clone(), Role::File(path.clone())));
                    continue;
                }
                _ => {
                    let image =
                        if let Input::StandIn(image) = input { *image } else { Image::Black };
                    wiring.roles.push((sampler.clone(), Role::Image(image)));
                    continue;
                }
            };
            bound.push(sampling.bind(gl, wiring.bind(sampler, texture))?);
        }
        Ok((wiring, bound))
    }

    fn fill_own(&self, session: &Session, target: &Frame, own: Own) -> Result<()> {
        self.fill(session, target, &self.own.get(session, own)?)
    }

    fn fill(&self, session: &Session, target: &Frame, linked: &Rc<LinkedProgram>) -> Result<()> {
        let flat = &target.seen_through(Mat4::IDENTITY, Mat4::IDENTITY);
        linked.program.bind();
        target.gl.enable_usual_features();
        // A vertex shader of VS Code's shader-toy places the three corners itself.
        if let Subject::Vertices(_) = linked.bindings.subject {
            let array = session.array_without_mesh(linked, 3)?;
            let call = || _ = array.draw_arrays(glow::TRIANGLES, 0..3);
            let draw = Draw { call: Some(&call), ..Draw::new(flat.into(), None) };
            return session.submit(&draw, Some(linked));
        }
        session.submit(&Draw::new(flat.into(), Some(self.own.quad())), Some(linked))
    }
}
