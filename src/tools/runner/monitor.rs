//! Notices when files are saved.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;
use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{EventKind, RecursiveMode, Watcher as _};
use same_file::Handle;

use crate::output::folder_of;

/// How often to look whether a folder has been made, or replaced by another.
const FOLDER_CHECK: Duration = Duration::from_millis(250);

pub struct Change {
    pub path: PathBuf,
    /// Whether the file has been closed or moved into place, and is not empty.
    pub is_finished: bool,
}

/// Many editors save by renaming a new file over the old one, after which the system reports
/// nothing more about that file. So this follows folders, and picks out the files that matter.
pub struct FileMonitor {
    notify: notify::RecommendedWatcher,
    /// Which folder each path led to when it was added, if to any. The system follows that folder
    /// and not the path, and says nothing when one above it is moved.
    folders: Arc<Mutex<HashMap<PathBuf, Option<Handle>>>>,
    /// From a path that gets reported to those by which the lesson knows the files there.
    files: HashMap<PathBuf, BTreeSet<PathBuf>>,
    working_folder: PathBuf,
}

impl FileMonitor {
    /// `changed` is called on another thread, for any file in a monitored folder, and for a
    /// folder that is no longer the same one.
    pub fn new(changed: impl Fn(Change) + Clone + Send + 'static) -> Result<Self> {
        let folders = Arc::new(Mutex::new(HashMap::<PathBuf, _>::new()));
        let (shared, replaced) = (Arc::downgrade(&folders), changed.clone());
        std::thread::spawn(move || {
            while let Some(folders) = shared.upgrade() {
                let folders = folders.lock().unwrap_or_else(PoisonError::into_inner);
                let others =
                    folders.iter().filter(|(path, known)| Handle::from_path(path).ok() != **known);
                others.for_each(|(path, _)| {
                    replaced(Change { path: path.clone(), is_finished: false })
                });
                drop(folders);
                std::thread::sleep(FOLDER_CHECK);
            }
        });
        let notify = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let Ok(event) = event else { return };
            let closed_after_writing = EventKind::Access(AccessKind::Close(AccessMode::Write));
            if !event.kind.is_access() || event.kind == closed_after_writing {
                let is_last = event.kind == closed_after_writing
                    || matches!(
                        event.kind,
                        EventKind::Modify(ModifyKind::Name(RenameMode::To | RenameMode::Both))
                    );
                for path in event.paths {
                    let is_finished = is_last && path.metadata().is_ok_and(|file| file.len() > 0);
                    changed(Change { path, is_finished });
                }
            }
        })?;
        let working_folder = std::env::current_dir().unwrap_or_default();
        Ok(Self { notify, folders, files: HashMap::new(), working_folder })
    }

    /// Follows a file, which need not exist yet. After a report, add it again.
    pub fn add(&mut self, path: &Path) -> Result<()> {
        let named = self.working_folder.join(path);
        // For a link, the file behind it is the one that gets saved.
        for file in [named.canonicalize().ok(), Some(named)].into_iter().flatten() {
            let (folder, real) = (folder_of(&file), folder_of(&file).canonicalize().ok());
            let reported = real.as_ref().zip(file.file_name()).map(|(real, name)| real.join(name));
            for key in reported.into_iter().chain([folder.to_owned()]) {
                self.files.entry(key).or_default().insert(path.to_owned());
            }
            let now = Handle::from_path(folder).ok();
            let mut folders = self.folders.lock().unwrap_or_else(PoisonError::into_inner);
            if folders.get(folder) != Some(&now) {
                folders.insert(folder.to_owned(), now);
                if let Some(real) = real {
                    let _ = self.notify.unwatch(&real);
                    self.notify.watch(&real, RecursiveMode::NonRecursive)?;
                }
            }
        }
        Ok(())
    }

    /// Stops looking at the folders of files that have left the picture, which nobody would add again.
    pub fn keep_only(&mut self, paths: &BTreeSet<PathBuf>) {
        self.files.retain(|_, names| !names.is_disjoint(paths));
        let mut folders = self.folders.lock().unwrap_or_else(PoisonError::into_inner);
        folders.retain(|folder, _| self.files.contains_key(folder));
    }

    /// A process stays in its working folder even when another has taken that one's place.
    pub fn return_to_working_folder(&self) {
        let _ = std::env::set_current_dir(&self.working_folder);
    }

    /// The names under which a reported path is being monitored.
    pub fn names_of(&self, reported: &Path) -> impl Iterator<Item = &PathBuf> {
        self.files.get(reported).into_iter().flatten()
    }
}
