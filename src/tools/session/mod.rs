//! All that the tools know of one running lesson, and the two seams at which they attach to it.
//!
//! A [`Session`] is the lesson's reader, so it sees which files are asked for and can keep them
//! over a reload. It is also the observer of the lesson's OpenGL calls: there it completes shaders
//! at the link, feeds those that came from the command line, and notices what nothing feeds.

mod analysis;
mod assets;
mod cache;
mod compiling;
mod confinement;
mod controls;
mod course;
mod draw;
mod feed;
mod geometry;
mod hooks;
mod images;
mod inputs;
mod linking;
mod loading;
mod maps;
pub mod pages;
mod prepared;
mod program;
mod samplers;
mod sides;
mod stand_ins;
mod state;
mod suiting;
mod table;
mod unfed;
mod variation;
mod wiring;

use std::cell::{OnceCell, RefCell, RefMut};
use std::rc::Rc;

use anyhow::Result;

pub use assets::Assets;
pub use confinement::Confinement;
pub use controls::{Control, Controls, Limits};
pub use course::{Chapter, Course, Drawable, NewLesson, make};
pub use draw::{Draw, Inspector};
pub use geometry::Geometry;
pub use inputs::Inputs;
pub use loading::Loading;
pub use program::{LinkedProgram, root};
pub use state::{FrameInput, Viewpoint};
pub use variation::{Adjustments, Planes, Staging, Variation};
pub use wiring::Wiring;

use crate::finding::Finding;
use crate::gl::Gl;
use crate::lesson::Model;
use crate::lesson::files::Requests;
use crate::lesson::frame::Label;

pub struct Session {
    pub gl: Gl,
    pub inputs: Inputs,
    pub assets: Assets,
    pub controls: RefCell<Controls>,
    pub variation: RefCell<Rc<Variation>>,
    pub requests: RefCell<Requests>,
    /// Those that the lesson has given since they were last taken.
    pub labels: RefCell<Vec<Label>>,
    /// What `Frame::fill` draws.
    pub quad: OnceCell<Model>,
    cache: RefCell<cache::Cache>,
    loading: RefCell<Loading>,
    record: RefCell<Record>,
    compiling: RefCell<compiling::Compiling>,
    state: RefCell<state::FrameState>,
    inspector: RefCell<Option<Inspector>>,
    /// An observer cannot fail the call that it observes, so it leaves its error here.
    failure: RefCell<Option<anyhow::Error>>,
}

/// What has come up since a lesson's `new` began.
#[derive(Default)]
pub struct Record {
    pub programs: Vec<Rc<LinkedProgram>>,
    /// The meshes that the camera should frame, since the lesson's camera was not made for them.
    pub framed: Vec<Rc<Geometry>>,
    /// The samplers of the scene that a list of passes feeds, each with what it reads.
    pub channels: Vec<(String, String)>,
    findings: Vec<Finding>,
    /// How many of the findings have been handed on.
    told: usize,
}

impl Session {
    pub fn new(gl: &Gl, assets: Assets, inputs: Inputs, loading: Loading) -> Self {
        let chosen = inputs.values.iter().cloned().collect();
        Self {
            gl: gl.clone(),
            cache: cache::Cache::touching(inputs.paths()).into(),
            controls: Controls { chosen, ..Controls::default() }.into(),
            loading: loading.into(),
            inputs,
            assets,
            variation: RefCell::default(),
            requests: RefCell::default(),
            labels: RefCell::default(),
            quad: OnceCell::new(),
            record: RefCell::default(),
            compiling: RefCell::default(),
            state: RefCell::default(),
            inspector: RefCell::default(),
            failure: RefCell::default(),
        }
    }

    pub fn record(&self) -> RefMut<'_, Record> {
        self.record.borrow_mut()
    }

    pub fn programs(&self) -> Vec<Rc<LinkedProgram>> {
        self.record().programs.clone()
    }

    /// Passes on a warning or a note. Saying the same thing twice says it once.
    pub fn report(&self, finding: Finding) {
        let findings = &mut self.record().findings;
        if !findings.contains(&finding) {
            findings.push(finding);
        }
    }

    /// The findings that have come up since the last call.
    pub fn new_findings(&self) -> Vec<Finding> {
        let record = &mut *self.record();
        let told = std::mem::replace(&mut record.told, record.findings.len());
        record.findings[told..].to_vec()
    }

    /// The outcome of a lesson's `new` or `draw`, with the tools' own account of what went wrong.
    pub fn outcome_of<T>(&self, outcome: Result<T>) -> Result<T> {
        let link_error = std::mem::take(&mut *self.compiling.borrow_mut()).error;
        match self.failure.take() {
            Some(failure) => Err(failure),
            // A lesson may try a shader, and go on without it.
            None => outcome.map_err(|error| link_error.unwrap_or(error)),
        }
    }

    fn fail(&self, error: impl Into<anyhow::Error>) {
        self.failure.borrow_mut().get_or_insert(error.into());
    }
}
