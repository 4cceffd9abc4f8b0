//! Finding the files that an OBJ or MTL names, whose author had another machine.

use std::fs;
use std::path::{Path, PathBuf};

use super::words;

/// The file that `written` most likely means, seen from `folder`.
pub fn find(folder: &Path, written: &str) -> Option<PathBuf> {
    [written, words::without_comment(written)].into_iter().find_map(|written| {
        let written = written.trim_matches(['"', '\'', '“', '”']).replace("\\ ", " ");
        let written = written.replace('\\', "/");
        let name = written.rsplit('/').next()?;
        // `//` starts a path from a Blender file's folder. On Windows it would name a server.
        let path =
            if written.starts_with("//") { written.trim_start_matches('/') } else { &written };
        let places = [path, &path.replace("%20", " "), name, &format!("textures/{name}")];
        places.into_iter().find_map(|place| follow(folder, place))
    })
}

/// Follows a path as Windows would, where case does not matter.
fn follow(folder: &Path, path: &str) -> Option<PathBuf> {
    let start = if path.starts_with('/') { Path::new("/") } else { folder };
    let mut steps = path.split('/').filter(|step| !matches!(*step, "" | "."));
    let exact = Some(folder.join(path.trim_start_matches("./"))).filter(|path| path.is_file());
    exact.or_else(|| steps.try_fold(start.to_owned(), entry).filter(|path| path.is_file()))
}

fn entry(folder: PathBuf, name: &str) -> Option<PathBuf> {
    if folder.join(name).exists() {
        return Some(folder.join(name));
    }
    // Of a name that was written in some other encoding, only the ASCII has survived.
    let garbled = name.contains(char::REPLACEMENT_CHARACTER);
    let fold = |name: &str| name.to_lowercase().replace(|c: char| garbled && !c.is_ascii(), "");
    let entries = fs::read_dir(Path::new(".").join(&folder)).ok()?.flatten();
    let mut alike =
        entries.filter(|entry| fold(&entry.file_name().to_string_lossy()) == fold(name));
    let only = alike.next().filter(|_| alike.next().is_none())?;
    Some(folder.join(only.file_name()))
}
