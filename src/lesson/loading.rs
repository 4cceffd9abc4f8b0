//! Meshes that are being read on other threads, while the context is made or the window runs.

use std::collections::HashMap;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::Place;
use crate::finding::Finding;
use crate::mesh::{self, Loaded};

/// A smaller file is read before anyone could see a progress bar.
const WORTH_A_BAR: u64 = 20 << 20;

struct Job {
    thread: JoinHandle<Result<Loaded, Finding>>,
    bar: ProgressBar,
}

#[derive(Default)]
pub struct Loading {
    jobs: HashMap<PathBuf, Job>,
}

impl Loading {
    pub fn of(meshes: &[Place]) -> Self {
        let mut loading = Self::default();
        meshes.iter().for_each(|place| loading.start(place));
        loading
    }

    pub fn start(&mut self, place: &Place) {
        let (bar, owned) = (ProgressBar::hidden(), place.clone());
        let job = Job { bar: bar.clone(), thread: thread::spawn(move || read(&owned, &bar)) };
        self.jobs.insert(place.path().to_owned(), job);
    }

    /// From 0 to 1, while any mesh is still being read.
    pub fn progress(&self) -> Option<f32> {
        let job = self.jobs.values().find(|job| !job.thread.is_finished())?;
        Some(job.bar.position() as f32 / job.bar.length().unwrap_or(1).max(1) as f32)
    }

    /// Waits for a mesh, or reads it now if nobody has started to.
    pub fn finish(&mut self, place: &Place) -> Result<Loaded, Finding> {
        match self.jobs.remove(place.path()) {
            Some(job) => job.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            None => read(place, &ProgressBar::hidden()),
        }
    }
}

fn read(place: &Place, bar: &ProgressBar) -> Result<Loaded, Finding> {
    let path = match place {
        Place::Disk(path) => path,
        Place::Embedded(_, bytes) => return mesh::parse(&place.to_string(), bytes),
    };
    if path.metadata().is_ok_and(|file| file.len() > WORTH_A_BAR) {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes}");
        bar.set_style(style.expect("the template is valid"));
        bar.set_message(place.to_string());
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    let loaded = mesh::load(path, &|done, total| {
        bar.set_length(total);
        bar.set_position(done);
    });
    bar.finish_and_clear();
    loaded
}
