//! Everything that glprimer writes: lines for the terminal, and files.

use std::fmt::{Display, Write as _};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

static STDOUT_ERROR: OnceLock<io::Error> = OnceLock::new();

/// Prints one line of results, whatever is in the names that it holds.
pub fn say(line: impl Display) {
    note_stdout(writeln!(io::stdout().lock(), "{}", printable(&line.to_string())));
}

/// Prints a text that is meant to have several lines.
pub fn say_lines(text: &str) {
    text.lines().for_each(say);
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn complain(text: impl Display) {
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}

/// Remembers a failed write. It is no failure that a reader such as `head` has gone away.
pub fn note_stdout(written: io::Result<()>) {
    if let Some(error) = written.err().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
        STDOUT_ERROR.get_or_init(|| error);
    }
}

pub fn stdout_error() -> Option<&'static io::Error> {
    STDOUT_ERROR.get()
}

/// Whether a terminal would act on a character, or reorder the text around it, and not show it.
pub fn is_command(character: char) -> bool {
    character.is_control() && character != '\t'
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with such characters escaped as JSON escapes them, so that JSON stays valid too.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let _ = match character {
            '\n' => shown.write_str("\\n"),
            '\r' => shown.write_str("\\r"),
            _ if is_command(character) => write!(shown, "\\u{:04x}", u32::from(character)),
            _ => shown.write_char(character),
        };
    }
    shown
}

/// A file that has been written under another name. It takes its place whole, or not at all.
pub struct Draft {
    path: PathBuf,
    temporary: tempfile::TempPath,
    _cleanup: Cleanup,
}

impl Draft {
    pub fn new(path: &Path, mut contents: impl Read) -> io::Result<Self> {
        // It is the file behind a link that gets replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut pending = Cleanup::pending();
        let made = tempfile::Builder::new()
            .prefix(".glprimer")
            .make_in(folder_of(&path), |path| File::create_new(path));
        let (mut file, temporary) =
            made.map_err(|error| io::Error::from(error.kind()))?.into_parts();
        let _cleanup = Cleanup::add(&mut pending, &temporary, |path| fs::remove_file(path));
        drop(pending);
        io::copy(&mut contents, &mut file)?;
        Ok(Self { path, temporary, _cleanup })
    }

    /// Takes the place of any file of that name, and its permissions.
    pub fn replace(self) -> io::Result<()> {
        match self.path.metadata() {
            Ok(old) if old.permissions().readonly() => {
                return Err(ErrorKind::PermissionDenied.into());
            }
            Ok(old) if old.is_file() => fs::set_permissions(&self.temporary, old.permissions())?,
            // A device or a pipe has no contents to lose, and must stay what it is.
            Ok(_) => return fs::write(&self.path, fs::read(&self.temporary)?),
            Err(_) => {}
        }
        Ok(self.temporary.persist(&self.path)?)
    }
}

/// Writes a file unless there is one of that name, and says whether it did.
#[cfg(feature = "tools")]
pub fn write_new(path: &Path, contents: &[u8]) -> io::Result<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    let draft = Draft::new(path, contents)?;
    match draft.temporary.persist_noclobber(path) {
        Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        written => Ok(written.map(|()| true)?),
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

type Removal = (PathBuf, fn(&Path) -> io::Result<()>);

/// Removes a temporary file or folder when it is dropped, or when the program is interrupted.
pub struct Cleanup(pub PathBuf);

impl Cleanup {
    /// What has yet to be removed. Whoever makes a temporary file holds this meanwhile.
    pub fn pending() -> MutexGuard<'static, Vec<Removal>> {
        static PENDING: Mutex<Vec<Removal>> = Mutex::new(Vec::new());
        PENDING.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(
        pending: &mut Vec<Removal>,
        path: &Path,
        remove: fn(&Path) -> io::Result<()>,
    ) -> Self {
        pending.push((path.to_owned(), remove));
        Self(path.to_owned())
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        for (path, remove) in Self::pending().extract_if(.., |(path, _)| *path == self.0) {
            let _ = remove(&path);
        }
    }
}
