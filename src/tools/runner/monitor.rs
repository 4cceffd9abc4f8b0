//! Notices when files are saved.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecursiveMode, Watcher as _};

/// Many editors save by renaming a new file over the old one, after which the system reports
/// nothing more about that file. So this follows folders, and picks out the files that matter.
pub struct FileMonitor {
    notify: notify::RecommendedWatcher,
    folders: HashSet<PathBuf>,
    /// From the path that the system reports to those by which the lesson knows the file.
    files: HashMap<PathBuf, BTreeSet<PathBuf>>,
}

impl FileMonitor {
    /// `changed` is called on another thread, for any file in a monitored folder.
    pub fn new(changed: impl Fn(PathBuf) + Send + 'static) -> Result<Self> {
        let notify = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let Ok(event) = event else { return };
            let closed_after_writing = EventKind::Access(AccessKind::Close(AccessMode::Write));
            if !event.kind.is_access() || event.kind == closed_after_writing {
                event.paths.into_iter().for_each(&changed);
            }
        })?;
        Ok(Self { notify, folders: HashSet::new(), files: HashMap::new() })
    }

    pub fn add(&mut self, path: &Path) -> Result<()> {
        let folder = Path::new(".").join(path.parent().unwrap_or(path)).canonicalize();
        let itself = folder.ok().zip(path.file_name()).map(|(folder, name)| folder.join(name));
        // For a link, the file behind it is the one that gets saved.
        for real in itself.into_iter().chain(path.canonicalize()) {
            if let Some(folder) =
                real.parent().filter(|folder| self.folders.insert(folder.to_path_buf()))
            {
                self.notify.watch(folder, RecursiveMode::NonRecursive)?;
            }
            self.files.entry(real).or_default().insert(path.to_owned());
        }
        Ok(())
    }

    /// The names under which a reported path is being monitored.
    pub fn names_of(&self, reported: &Path) -> impl Iterator<Item = &PathBuf> {
        self.files.get(reported).into_iter().flatten()
    }
}
