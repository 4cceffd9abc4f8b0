//! Deals out windows of vertices, with their faces, to the threads that read one file.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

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
}

impl Hand {
    pub fn new(table: &Arc<Mutex<Table>>, share: usize, shares: usize) -> Self {
        Self { table: table.clone(), share, shares, known: Vec::new() }
    }

    /// Whether the faces of this window are this thread's to parse.
    pub fn holds(&mut self, window: u32) -> bool {
        if let Some(&Some(holds)) = self.known.get(window as usize) {
            return holds;
        }
        let holds = self.owner(window) == self.share;
        self.known.resize(self.known.len().max(window as usize + 1), None);
        self.known[window as usize] = Some(holds);
        holds
    }

    /// The first thread to reach a window takes it, which lets a slower one catch up. In a shuffled
    /// file one thread is first to all of them, so there is a limit to its lead.
    fn owner(&self, window: u32) -> usize {
        let table = &mut *self.table.lock().unwrap_or_else(PoisonError::into_inner);
        *table.owners.entry(window).or_insert_with(|| {
            let count = |share: &usize| table.counts.get(share).copied().unwrap_or(0);
            let idlest = (0..self.shares).min_by_key(count).unwrap_or(self.share);
            let is_ahead = 2 * count(&self.share) > 3 * count(&idlest);
            let owner = if is_ahead { idlest } else { self.share };
            *table.counts.entry(owner).or_default() += 1;
            owner
        })
    }
}
