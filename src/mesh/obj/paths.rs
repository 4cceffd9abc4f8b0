//! Finding the files that an OBJ or MTL names, whose author had another machine.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use rustc_hash::FxHashMap;

use super::names;

/// No file system allows more bytes than this in the name of one file.
const LONGEST_NAME: usize = 1024;

/// Lists each folder once, however many files are looked for in it.
#[derive(Default)]
pub struct Finder {
    /// The entries of each folder by their lower-case names, or `None` where several share one.
    listings: FxHashMap<PathBuf, FxHashMap<Vec<u8>, Option<OsString>>>,
}

impl Finder {
    /// The file that `written` most likely means, seen from `folder`.
    pub fn find(&mut self, folder: &Path, written: &[u8]) -> Option<PathBuf> {
        let spellings = [written, names::without_comment(written)]
            .map(unquoted)
            .map(|path| [path.to_vec(), path.replace("\\ ", " "), path.replace("%20", " ")]);
        let mut paths: Vec<_> = spellings.iter().flatten().map(|path| with_slashes(path)).collect();
        paths.dedup();
        let at_its_path = paths.iter().find_map(|path| self.follow(folder, path));
        at_its_path.or_else(|| {
            paths.iter().find_map(|path| {
                let separators = if path.is_utf8() { "/\\" } else { "/" };
                self.by_name(folder, path, separators)
            })
        })
    }

    /// For a path that [`Self::find`] could not follow, the file named after its last backslash.
    /// That is only a guess, since the backslash may be half of a character.
    pub fn guess(&mut self, folder: &Path, written: &[u8]) -> Option<PathBuf> {
        self.by_name(folder, unquoted(names::without_comment(written)), "/\\")
    }

    /// Looks for what follows the last of the `separators`, in `folder` and in its `textures`.
    fn by_name(&mut self, folder: &Path, path: &[u8], separators: &str) -> Option<PathBuf> {
        let name = &path[path.rfind_byteset(separators).map_or(0, |index| index + 1)..];
        self.follow(folder, name).or_else(|| self.follow(folder, &[b"textures/", name].concat()))
    }

    /// Follows a path as Windows would, where case does not matter.
    fn follow(&mut self, folder: &Path, path: &[u8]) -> Option<PathBuf> {
        // `//` starts a path from a Blender file's folder. On Windows it would name a server.
        let mut rest = path.trim_start_with(|c| c == '/' && path.starts_with(b"//"));
        let exact = rest.strip_prefix(b"./").unwrap_or(rest).to_path().map(|p| folder.join(p));
        if let Some(exact) = exact.ok().filter(|exact| exact.is_file()) {
            return Some(exact);
        }
        let mut found = if rest.starts_with(b"/") { Path::new("/") } else { folder }.to_owned();
        while !rest.is_empty() {
            // Each remaining backslash may end a folder's name or be part of it. The longest
            // name that exists is taken.
            let step = &rest[..rest.find_byte(b'/').unwrap_or(rest.len())];
            let backslashes = step[..step.len().min(LONGEST_NAME)].rfind_iter("\\");
            let mut ends = std::iter::once(step.len()).chain(backslashes);
            let (entry, end) =
                ends.find_map(|end| Some((self.entry(&found, &step[..end])?, end)))?;
            (found, rest) = (entry, rest.get(end + 1..).unwrap_or_default());
        }
        found.is_file().then_some(found)
    }

    fn entry(&mut self, folder: &Path, name: &[u8]) -> Option<PathBuf> {
        if matches!(name, b"" | b".") {
            return Some(folder.to_owned());
        }
        let exact = name.to_path().ok().map(|name| folder.join(name)).filter(|path| path.exists());
        exact.or_else(|| {
            let listing = self.listings.entry(folder.to_owned()).or_insert_with(|| {
                let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten();
                let files = entries.flatten().map(|entry| entry.file_name());
                names::unique(files.map(|file| (names::folded(file.as_encoded_bytes(), &[]), file)))
            });
            Some(folder.join(listing.get(&names::folded(name, &[]))?.as_ref()?))
        })
    }
}

fn unquoted(written: &[u8]) -> &[u8] {
    written.trim_with(|c| matches!(c, '"' | '\'' | '“' | '”'))
}

/// Replaces each backslash that is certain to be a separator.
fn with_slashes(path: &[u8]) -> Vec<u8> {
    let is_separator = |index| path[index] == b'\\' && !names::may_be_trail_byte(path, index);
    (0..path.len()).map(|index| if is_separator(index) { b'/' } else { path[index] }).collect()
}
