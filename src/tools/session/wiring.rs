//! What one pass of several tells the session about the draws that it is about to make.

use std::rc::Rc;

use anyhow::Result;
use glam::UVec2;

use super::feed::Feed;
use super::samplers::FIRST_FREE_UNIT;
use super::state::FrameState;
use super::{FrameInput, Inspector, LinkedProgram, Session, Viewpoint};
use crate::gl::Texture;
use crate::mesh::Material;
use crate::tools::bind::{Role, Scene};
use crate::tools::glsl::Source;
use crate::tools::intercept::observing;

#[derive(Default)]
pub struct Wiring {
    /// The samplers that have their textures, in the order of the units, each with its size.
    textures: Vec<(String, UVec2)>,
    /// In place of the roles that these uniforms were given.
    pub roles: Vec<(String, Role)>,
    pub takes_overlays: bool,
    /// Whether the calls may be a lesson's. The tools' own need no observing.
    is_scene: bool,
}

impl Wiring {
    /// Binds the texture of a sampler to the next unit, and says which that is.
    pub fn bind(&mut self, sampler: &str, texture: &Texture) -> u32 {
        let unit = (FIRST_FREE_UNIT + self.textures.len()) as u32;
        texture.bind(unit);
        self.textures.push((sampler.to_owned(), texture.size()));
        unit
    }
}

impl Session {
    pub fn begin_pass(&self, wiring: Wiring, input: &FrameInput, inspector: Option<Inspector>) {
        let state = &mut *self.state.borrow_mut();
        let FrameState { checks_inputs, .. } = *state;
        let wiring = Some(wiring);
        *state = FrameState { input: input.clone(), checks_inputs, wiring, ..Default::default() };
        self.inspector.replace(inspector);
    }

    /// From now on the calls are the scene's. `inspector` takes the place of the pass's.
    pub fn begin_scene(&self, inspector: Option<Inspector>) {
        self.state.borrow_mut().wiring.iter_mut().for_each(|wiring| wiring.is_scene = true);
        inspector.into_iter().for_each(|it| drop(self.inspector.replace(Some(it))));
        self.hold_white();
    }

    pub fn end_scene(&self) {
        self.state.borrow_mut().wiring.iter_mut().for_each(|wiring| wiring.is_scene = false);
    }

    pub fn inspector(&self) -> Option<Inspector> {
        self.inspector.borrow().clone()
    }

    pub(super) fn observes(&self) -> bool {
        self.state.borrow().wiring.as_ref().is_none_or(|wiring| wiring.is_scene)
    }

    pub(super) fn wired_textures(&self) -> Vec<(String, UVec2)> {
        self.state.borrow().wiring.as_ref().map(|it| it.textures.clone()).unwrap_or_default()
    }

    /// Asks about the lights and spaces that a draw of this program would have.
    pub fn with_scene<T>(
        &self,
        linked: &LinkedProgram,
        viewpoint: Viewpoint,
        ask: impl FnOnce(Scene) -> T,
    ) -> T {
        let feed = Feed::new(self, linked, viewpoint);
        ask(feed.scene(&Material::default(), &FrameInput::default()))
    }

    pub fn takes_overlays(&self) -> bool {
        self.state.borrow().wiring.as_ref().is_none_or(|wiring| wiring.takes_overlays)
    }

    /// Links a program of glprimer's own, which no message and no diagnosis is about.
    pub fn build_unlisted(&self, name: &str, sources: Vec<Source>) -> Result<Rc<LinkedProgram>> {
        let record = self.record.take();
        let linked = observing(None, || Ok(self.reuse(name, self.build(sources)?)));
        self.record.replace(record);
        linked
    }
}
