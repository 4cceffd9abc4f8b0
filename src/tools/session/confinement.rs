//! The files that a student's work may read while it is marked.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::finding::Finding;
use crate::output::folder_of;

/// Files and folders, with no links in their paths.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Confinement {
    allowed: Vec<OsString>,
    barred: Vec<OsString>,
}

impl Confinement {
    /// Allows a file or a folder that the instructor has chosen, wherever its path leads.
    pub fn allow(&mut self, path: &Path) {
        self.allowed.extend(path.canonicalize().map(PathBuf::into_os_string));
    }

    /// Allows a file or a folder that a student has made, unless it is a link.
    pub fn allow_unless_link(&mut self, path: &Path) {
        if !path.is_symlink() {
            self.allow(path);
        }
    }

    /// Keeps out a solution, even one that lies in a folder that is allowed.
    pub fn bar(&mut self, path: &Path) {
        self.barred.extend(path.canonicalize().map(PathBuf::into_os_string));
    }

    /// The refusal is the same whether or not there is such a file.
    pub fn check(&self, path: &Path) -> Result<(), Finding> {
        let mut existing = path;
        while existing.symlink_metadata().is_err() && existing != folder_of(existing) {
            existing = folder_of(existing);
        }
        let is_in = |list: &[OsString], real: &Path| list.iter().any(|it| real.starts_with(it));
        match existing.canonicalize() {
            Ok(real) if is_in(&self.allowed, &real) && !is_in(&self.barred, &real) => Ok(()),
            _ => Err(Finding::error("this leads outside the work that is being marked")
                .in_file(path.display())),
        }
    }
}
