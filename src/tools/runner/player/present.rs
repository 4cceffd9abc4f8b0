//! The last picture with its labels, in the window or for a file.

use anyhow::Result;

use super::Player;
use crate::gl::{Format, Framebuffer};
use crate::picture::Picture;
use crate::tools::runner::labels::Labeller;

impl Player {
    /// Copies the last picture, if there is one yet, to the window, and labels it.
    pub fn present(&mut self) -> Result<()> {
        let Some(canvas) = &self.canvas else { return Ok(()) };
        self.copier.show(&canvas.resolved, canvas.full_size())?;
        self.paint_labels()
    }

    /// The last picture drawn, as the window shows it.
    pub fn labelled_picture(&mut self) -> Result<Picture> {
        if self.labels.is_empty() {
            return self.picture();
        }
        let size = self.canvas()?.resolved.size();
        let kept = self.labelled.take().filter(|copy| copy.size() == size);
        let copy =
            kept.map_or_else(|| Framebuffer::new(&self.session.gl, size, Format::RGBA8), Ok)?;
        self.copier.copy(&self.canvas()?.resolved, &copy)?;
        self.paint_labels()?;
        let pixels = self.labelled.insert(copy).read_bytes();
        Ok(Picture { width: size.x, height: size.y, pixels })
    }

    fn paint_labels(&mut self) -> Result<()> {
        if self.labels.is_empty() {
            return Ok(());
        }
        let sizes = (self.canvas()?.resolved.size(), self.canvas()?.full_size());
        let labeller = self.labeller.take().map_or_else(|| Labeller::new(&self.session.gl), Ok)?;
        self.labeller.insert(labeller).paint(&self.labels, sizes);
        Ok(())
    }
}
