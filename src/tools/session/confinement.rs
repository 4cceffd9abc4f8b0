//! The files that a student's work may read while it is marked.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::finding::Finding;
use crate::output::folder_of;

/// Files and folders, with no links in their paths.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Confinement(Vec<OsString>);

impl Confinement {
    /// Allows a file or a folder that the instructor has chosen, wherever its path leads.
    pub fn allow(&mut self, path: &Path) {
        self.0.extend(path.canonicalize().map(PathBuf::into_os_string));
    }

    /// Allows a file or a folder that a student has made, unless it is a link.
    pub fn allow_unless_link(&mut self, path: &Path) {
        if !path.is_symlink() {
            self.allow(path);
        }
    }

    /// The refusal is the same whether or not there is such a file.
    pub fn check(&self, path: &Path) -> Result<(), Finding> {
        let mut existing = path;
        while existing.symlink_metadata().is_err() && existing != folder_of(existing) {
            existing = folder_of(existing);
        }
        match existing.canonicalize() {
            Ok(real) if self.0.iter().any(|allowed| real.starts_with(allowed)) => Ok(()),
            _ => Err(Finding::error("this leads outside the work that is being marked")
                .in_file(path.display())),
        }
    }
}
