//! Deals out windows of vertices, with their faces, to the threads that read one file.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::faces::LONG_RUN;

/// Who has which window, and how many each share has.
#[derive(Default)]
pub struct Table {
    owners: FxHashMap<u32, usize>,
    counts: FxHashMap<usize, usize>,
}

/// One thread's view of the table.
#[derive(Default)]
pub struct Hand {
    table: Arc<Mutex<Table>>,
    share: usize,
    shares: usize,
    /// What the table has said so far, by window.
    known: Vec<Option<bool>>,
    /// How many faces have gone by since it last met a new window.
    run: usize,
}

impl Hand {
    pub fn new(table: &Arc<Mutex<Table>>, share: usize, shares: usize) -> Self {
        Self { table: table.clone(), share, shares, ..Self::default() }
    }

    /// Whether a face of this window is this thread's to parse.
    pub fn holds(&mut self, window: u32) -> bool {
        self.run += 1;
        if let Some(&Some(holds)) = self.known.get(window as usize) {
            return holds;
        }
        let holds = self.owner(window) == self.share;
        self.run = 0;
        self.known.resize(self.known.len().max(window as usize + 1), None);
        self.known[window as usize] = Some(holds);
        holds
    }

    /// The first thread to reach a window takes it, which lets a slower one catch up. In a shuffled
    /// file one thread is first to all of them, a few faces apart, and deals them out evenly.
    fn owner(&self, window: u32) -> usize {
        let table = &mut *self.table.lock().unwrap_or_else(PoisonError::into_inner);
        *table.owners.entry(window).or_insert_with(|| {
            let count = |share: &usize| table.counts.get(share).copied().unwrap_or(0);
            let idlest = (0..self.shares).min_by_key(count).unwrap_or(self.share);
            let owner = if self.run < LONG_RUN { idlest } else { self.share };
            *table.counts.entry(owner).or_default() += 1;
            owner
        })
    }
}
