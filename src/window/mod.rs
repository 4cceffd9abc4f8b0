//! The least that a lesson needs around it: a context, and a window or a PNG.
//!
//! [`run`] is all of a build without the tools. With them, they use the same context and mouse.

pub(crate) mod context;
pub(crate) mod event_loop;
pub(crate) mod mouse;
pub(crate) mod options;
mod runner;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

pub use context::with_context;

use crate::finding::{Finding, UsageError, exit_code};
use crate::lesson::Lesson;
use crate::output::Draft;
use crate::picture::Picture;
use options::{Options, SIZE};
use runner::Runner;

/// The `main` of a lesson that goes without the tools. Its calls go straight to the driver.
pub fn run<L: Lesson>() -> ExitCode {
    exit_code(Options::from_command_line().and_then(|options| match options {
        Some(options @ Options { out: None, .. }) => event_loop::run::<L>(name_of::<L>(), options),
        Some(ref options @ Options { out: Some(ref out), .. }) => write_png::<L>(options, out),
        None => Ok(()),
    }))
}

fn write_png<L: Lesson>(options: &Options, out: &Path) -> Result<()> {
    with_context(None, |gl| {
        let mut runner = Runner::<L>::new(gl, options)?;
        refuse_to_overwrite(out, &runner.files_read)?;
        let drawn = runner.draw(options.size.unwrap_or(SIZE), options.time, None)?;
        let (width, height) = drawn.size().into();
        let png = Picture { width, height, pixels: drawn.read_bytes() }.encode_png();
        Ok(write_file(out, &png[..])?)
    })
}

pub(crate) fn write_file(path: &Path, contents: impl Read) -> Result<(), Finding> {
    Draft::new(path, contents)
        .and_then(Draft::replace)
        .map_err(|error| Finding::unwritable(path, error))
}

pub(crate) fn refuse_to_overwrite<'a>(
    out: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), UsageError> {
    let is_out = |input: &PathBuf| same_file::is_same_file(input, out).unwrap_or(false);
    if out.exists() && inputs.into_iter().any(is_out) {
        let out = out.display();
        return Err(UsageError(format!("--out would overwrite {out}, which is an input")));
    }
    Ok(())
}

/// What a lesson is called in a window's title: the name of its crate.
pub(crate) fn name_of<L>() -> &'static str {
    std::any::type_name::<L>().split("::").next().unwrap_or_default()
}
